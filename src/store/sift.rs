//! Looking up a whole batch in each kind of table.
//!
//! Each function enters the new states in the table, numbered in order, lists their arrivals in
//! `fresh`, and says how many there are. Whether a state is new is all but random, so the arrays use
//! that as a number and do not branch on it.

use std::hint::select_unpredictable;

use super::Id;
use super::batch::Arrival;
use super::slots::{entry, prefetch, probe};

/// How far ahead slots are asked for: enough look-ups to last one trip to memory.
const LOOKAHEAD: usize = 24;

#[inline(never)]
pub fn sift_hashed<M, S: Eq>(
    slots: &mut [u64],
    states: &[S],
    moves: &[(M, S)],
    arrivals: &[Arrival],
    targets: &mut [Id],
    fresh: &mut [u32],
) -> usize {
    arrivals.iter().take(LOOKAHEAD).for_each(|arrival| prefetch(slots, arrival.key));
    let mut count = 0;
    for (number, (target, &Arrival { key, place, .. })) in
        targets.iter_mut().zip(arrivals).enumerate()
    {
        arrivals.get(number + LOOKAHEAD).into_iter().for_each(|later| prefetch(slots, later.key));
        let state_of = |id: Id| match states.get(id as usize) {
            Some(state) => state,
            None => &moves[arrivals[fresh[id as usize - states.len()] as usize].place as usize].1,
        };
        *target = probe(slots, key, |id| *state_of(id) == moves[place as usize].1).unwrap_or_else(
            |empty| {
                let id = (states.len() + count) as Id;
                slots[empty] = entry(key, id);
                (fresh[count], count) = (number as u32, count + 1);
                id
            },
        );
    }
    count
}

pub fn sift_ids(
    ids: &mut [Id],
    known: Id,
    arrivals: &[Arrival],
    targets: &mut [Id],
    fresh: &mut [u32],
) -> usize {
    // Reading first leaves the cache misses out of the chain of numbering.
    for (target, arrival) in targets.iter_mut().zip(arrivals) {
        *target = ids[arrival.key as usize].wrapping_sub(1);
    }
    let mut doubtful = 0;
    for (&target, number) in targets.iter().zip(0..) {
        fresh[doubtful] = number;
        doubtful += usize::from(target >= known);
    }
    let mut count = 0;
    for at in 0..doubtful {
        let number = fresh[at];
        let entry = &mut ids[arrivals[number as usize].key as usize];
        let is_new = *entry == 0;
        *entry = select_unpredictable(is_new, known + count as Id + 1, *entry);
        (targets[number as usize], fresh[count]) = (*entry - 1, number);
        count += usize::from(is_new);
    }
    count
}

pub fn sift_bits(bits: &mut [u64], arrivals: &[Arrival], fresh: &mut [u32]) -> usize {
    let mut doubtful = 0;
    for (arrival, number) in arrivals.iter().zip(0..) {
        fresh[doubtful] = number;
        doubtful += usize::from(!has_bit(bits, arrival.key as usize));
    }
    let mut count = 0;
    for at in 0..doubtful {
        fresh[count] = fresh[at];
        count += usize::from(!put_bit(bits, arrivals[fresh[at] as usize].key as usize));
    }
    count
}

#[inline(always)]
pub fn has_bit(bits: &[u64], index: usize) -> bool {
    bits[index / 64] >> (index % 64) & 1 != 0
}

/// Sets a bit, and says whether it was set before.
#[inline(always)]
pub fn put_bit(bits: &mut [u64], index: usize) -> bool {
    let was_set = has_bit(bits, index);
    bits[index / 64] |= 1 << (index % 64);
    was_set
}
