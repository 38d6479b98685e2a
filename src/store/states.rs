//! Each state once, in the order met, and a table to find it again.
//!
//! The table starts out hashed. If the move set numbers its states, it becomes a flat array as soon
//! as the search is large enough to pay for one, so a short search never pays for a vast index.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::sift::{has_bit, put_bit, sift_bits, sift_hashed, sift_ids};
use super::slots::{self, Slots};
use super::zeroed::Zeroed;
use super::{Batch, Id, NONE};
use crate::limits::Budget;
use crate::move_set::{heap_bytes, sketch};
use crate::{Error, MoveSet, Resource, Result};

/// Clearing this many bytes of an array costs about as much as hashing one state.
const BYTES_PER_HASH: usize = 256;

/// An array this small is taken at once.
const SMALL_ARRAY: usize = 4096;

/// What a look-up must tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    /// Only whether the state has been met, which an index does in one bit.
    Membership,
    Id,
}

/// How a state becomes the key to the current table.
#[derive(Clone, Copy)]
pub enum Keying {
    Hash,
    Index(usize),
}

impl Keying {
    #[inline(always)]
    pub fn key<R: MoveSet + ?Sized>(self, rules: &R, state: &R::State) -> Result<u64> {
        match self {
            // That hasher is linear, so lattices of states would cluster without another round.
            Self::Hash => Ok(FxBuildHasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            Self::Index(len) => match rules.index(state) {
                index if index < len => Ok(index as u64),
                // Only a copy goes to the cold call, so the state itself can stay in registers.
                index => Err(Error::IndexOutOfRange { state: sketch(&state.clone()), index, len }),
            },
        }
    }
}

enum Table {
    Hashed(Slots),
    /// Each state's number plus one, by index.
    Ids(Zeroed<Id>),
    Bits(Zeroed<u64>),
}

pub struct Store<S> {
    states: Vec<S>,
    table: Table,
    lookup: Lookup,
    index_len: usize,
    /// The number of states at which to switch to an array.
    switch_at: usize,
    /// The number of states that fit without growing anything.
    room: usize,
    /// What the engine keeps for each state, beside the state.
    extra_bytes: usize,
    heap_bytes: u64,
}

impl<S: Clone + Eq + Hash> Store<S> {
    #[inline]
    pub fn new<R: MoveSet<State = S> + ?Sized>(
        rules: &R,
        lookup: Lookup,
        extra_bytes: usize,
    ) -> Self {
        let (table, switch_at) = match rules.index_len().map(|len| (len, array_bytes(lookup, len)))
        {
            Some((len, ..=SMALL_ARRAY)) => (array(lookup, len), usize::MAX),
            Some((_, bytes)) => (Table::Hashed(Slots::new()), bytes / BYTES_PER_HASH),
            None => (Table::Hashed(Slots::new()), usize::MAX),
        };
        Self {
            states: Vec::new(),
            table,
            lookup,
            index_len: rules.index_len().unwrap_or(0),
            switch_at,
            room: 0,
            extra_bytes,
            heap_bytes: 0,
        }
    }

    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn keying(&self) -> Keying {
        match &self.table {
            Table::Hashed(_) => Keying::Hash,
            _ => Keying::Index(self.index_len),
        }
    }

    /// Switches to an array if that now pays. Keys made before this are void.
    #[inline]
    pub fn adapt<R: MoveSet<State = S> + ?Sized>(
        &mut self,
        rules: &R,
        budget: &Budget,
    ) -> Result<()> {
        if self.len() >= self.switch_at { self.switch(rules, budget) } else { Ok(()) }
    }

    #[cold]
    fn switch<R: MoveSet<State = S> + ?Sized>(&mut self, rules: &R, budget: &Budget) -> Result<()> {
        self.switch_at = usize::MAX;
        let len = self.index_len;
        if !budget.has_room_for(self.bytes().saturating_add(array_bytes(self.lookup, len) as u64)) {
            return Ok(());
        }
        self.table = array(self.lookup, len);
        for (state, id) in self.states.iter().zip(1..) {
            let index = Keying::Index(len).key(rules, state)? as usize;
            match &mut self.table {
                Table::Ids(ids) => ids[index] = id,
                Table::Bits(bits) => _ = put_bit(bits, index),
                Table::Hashed(_) => {}
            }
        }
        Ok(())
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        self.bytes_with(self.capacity(), 0)
    }

    /// A vector of states without size claims endless room.
    fn capacity(&self) -> usize {
        if size_of::<S>() == 0 { 0 } else { self.states.capacity() }
    }

    #[inline]
    fn bytes_with(&self, capacity: usize, numbers: usize) -> u64 {
        let table = match &self.table {
            // While it grows, the old table is held too.
            Table::Hashed(slots) if numbers > slots.capacity() => {
                Slots::bytes_for(numbers) + 8 * slots.0.len() as u64
            }
            Table::Hashed(slots) => 8 * slots.0.len() as u64,
            _ => array_bytes(self.lookup, self.index_len) as u64,
        };
        table + self.heap_bytes + capacity as u64 * (size_of::<S>() + self.extra_bytes) as u64
    }

    /// Makes room for `more` states, if the budget allows.
    #[inline]
    pub fn reserve(&mut self, more: usize, budget: &Budget) -> Result<()> {
        if self.len() + more > self.room {
            self.grow(self.len() + more, budget)
        } else if std::mem::needs_drop::<S>() {
            budget.check_memory(self.bytes())
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn grow(&mut self, wanted: usize, budget: &Budget) -> Result<()> {
        if wanted >= NONE as usize {
            return Err(budget.exceeded(Resource::States));
        }
        let mut capacity = self.capacity();
        if wanted > capacity {
            let doubled = wanted.next_power_of_two().max(64);
            capacity = if budget.has_room_for(self.bytes_with(doubled, wanted)) {
                doubled
            } else {
                wanted + wanted / 8
            };
        }
        budget.check_memory(self.bytes_with(capacity, wanted))?;
        self.states.reserve_exact(capacity - self.len());
        self.room = capacity.min(NONE as usize - 1);
        if let Table::Hashed(slots) = &mut self.table {
            if wanted > slots.capacity() {
                slots.rebuild(wanted, 0);
            }
            self.room = self.room.min(slots.capacity());
        }
        Ok(())
    }

    /// Stores a state unless it is known, after [`reserve`](Self::reserve). Gives its number, which
    /// is [`NONE`] if only membership is kept, and whether it is new.
    #[inline(always)]
    pub fn intern(&mut self, key: u64, state: S) -> (Id, bool) {
        let id = self.states.len() as Id;
        match &mut self.table {
            Table::Hashed(Slots(slots)) => {
                match slots::probe(slots, key, |id| self.states[id as usize] == state) {
                    Ok(known) => return (known, false),
                    Err(empty) => slots[empty] = slots::entry(key, id),
                }
            }
            Table::Ids(ids) => match &mut ids[key as usize] {
                empty @ 0 => *empty = id + 1,
                known => return (*known - 1, false),
            },
            Table::Bits(bits) => {
                if has_bit(bits, key as usize) {
                    return (NONE, false);
                }
                put_bit(bits, key as usize);
            }
        }
        self.heap_bytes += heap_bytes(&state);
        self.states.push(state);
        (id, true)
    }

    /// Stores the states of a batch's arrivals, and fills in its `targets` and `fresh`. If only
    /// membership is kept, the targets mean nothing.
    #[inline]
    pub fn intern_all<M>(&mut self, batch: &mut Batch<M, S>, budget: &Budget) -> Result<()> {
        let Batch { moves, arrivals, targets, fresh, .. } = batch;
        self.reserve(arrivals.len(), budget)?;
        targets.resize(arrivals.len(), NONE);
        fresh.resize(arrivals.len(), 0);
        let count = match &mut self.table {
            Table::Hashed(Slots(slots)) => {
                sift_hashed(slots, &self.states, &moves.list, arrivals, targets, fresh)
            }
            Table::Ids(ids) => sift_ids(ids, self.states.len() as Id, arrivals, targets, fresh),
            Table::Bits(bits) => sift_bits(bits, arrivals, fresh),
        };
        fresh.truncate(count);
        let places = fresh.iter().map(|&arrival| arrivals[arrival as usize].place as usize);
        if std::mem::needs_drop::<S>() {
            let (mut rest, mut passed) = (moves.list.drain(..), 0);
            for (_, state) in places
                .filter_map(|place| rest.nth(place - std::mem::replace(&mut passed, place + 1)))
            {
                self.heap_bytes += heap_bytes(&state);
                self.states.push(state);
            }
        } else {
            let moves = &moves.list[..];
            self.states.extend(places.map(|place| moves[place].1.clone()));
        }
        Ok(())
    }

    /// Stores one state that is not on a hot path.
    pub fn insert<R: MoveSet<State = S> + ?Sized>(
        &mut self,
        rules: &R,
        state: S,
        budget: &Budget,
    ) -> Result<(Id, bool)> {
        self.reserve(1, budget)?;
        Ok(self.intern(self.keying().key(rules, &state)?, state))
    }

    /// The number of a state that has been met; [`NONE`] if only membership is kept.
    #[inline]
    pub fn find<R: MoveSet<State = S> + ?Sized>(&self, rules: &R, state: &S) -> Option<Id> {
        let key = self.keying().key(rules, state).ok()?;
        match &self.table {
            Table::Hashed(Slots(slots)) => {
                slots::probe(slots, key, |id| self.states[id as usize] == *state).ok()
            }
            Table::Ids(ids) => ids[key as usize].checked_sub(1),
            Table::Bits(bits) => has_bit(bits, key as usize).then_some(NONE),
        }
    }

    /// As [`find`](Self::find), for a state that may be no state of the puzzle, and so may have
    /// another's index.
    #[inline]
    pub fn find_checked<R: MoveSet<State = S> + ?Sized>(&self, rules: &R, state: &S) -> Option<Id> {
        if !matches!(self.table, Table::Hashed(_)) {
            rules.check_state(state).ok()?;
        }
        self.find(rules, state)
            .filter(|&id| self.states.get(id as usize).is_none_or(|found| found == state))
    }

    /// Whether states can be told from new ones without being kept.
    pub fn is_bits(&self) -> bool {
        matches!(self.table, Table::Bits(_))
    }

    /// Drops the first `count` states and numbers the rest from 0. Needs [`Lookup::Membership`].
    pub fn forget(&mut self, count: usize, expected: usize) {
        self.heap_bytes -= self.states.drain(..count).map(|state| heap_bytes(&state)).sum::<u64>();
        if let Table::Hashed(slots) = &mut self.table {
            slots.rebuild(self.states.len() + expected, count as Id);
            self.room = 0;
        }
    }

    /// Whether `more` states would make the hash table grow.
    pub fn is_crowded(&self, more: usize) -> bool {
        matches!(&self.table, Table::Hashed(slots) if self.len() + more > slots.capacity())
    }
}

fn array_bytes(lookup: Lookup, len: usize) -> usize {
    match lookup {
        Lookup::Membership => len / 8,
        Lookup::Id => len.saturating_mul(size_of::<Id>()),
    }
}

fn array(lookup: Lookup, len: usize) -> Table {
    match lookup {
        Lookup::Membership => Table::Bits(Zeroed::new(len.div_ceil(64))),
        Lookup::Id => Table::Ids(Zeroed::new(len)),
    }
}
