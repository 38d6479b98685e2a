//! States in order of cost, with no store: whoever takes them must know which it has had before.
//!
//! States of one cost share a bucket, and only the buckets are queued. With few distinct costs, as in most
//! puzzles, a waiting state then takes no more memory than its own.

use super::queue::Queue;
use crate::Result;
use crate::limits::Budget;
use crate::number::Ranked;
use crate::store::{Id, NONE};

/// So many buckets can be found by their cost. Any other cost gets a new one.
const RECENT: usize = 64;

pub struct ByCost<S, C: Ranked> {
    buckets: Vec<(C, Vec<S>)>,
    order: Queue<C>,
    recent: [Id; RECENT],
    free: Vec<Id>,
    len: usize,
}

impl<S, C: Ranked> ByCost<S, C> {
    pub fn new() -> Self {
        Self {
            buckets: Vec::new(),
            order: Queue::new(),
            recent: [NONE; RECENT],
            free: Vec::new(),
            len: 0,
        }
    }

    #[inline(always)]
    fn place(cost: C) -> usize {
        let key = if C::IS_INTEGER { cost.whole_part() } else { cost.roughly().to_bits() };
        // Fibonacci hashing, which spreads round numbers.
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize
    }

    #[inline(always)]
    pub fn push(&mut self, state: S, cost: C, budget: &mut Budget) -> Result<()> {
        self.len += 1;
        match self.buckets.get_mut(self.recent[Self::place(cost)] as usize) {
            Some((known, states)) if *known == cost => push_closely(states, state, budget),
            _ => self.open(state, cost, budget),
        }
    }

    #[inline(never)]
    fn open(&mut self, state: S, cost: C, budget: &mut Budget) -> Result<()> {
        let id = self.free.pop().unwrap_or(self.buckets.len() as Id);
        if id as usize == self.buckets.len() {
            budget.reserve(&mut self.buckets, 1)?;
            budget.add_memory(ALLOCATION + 2 * size_of::<Id>() as u64)?;
            self.buckets.push((cost, Vec::new()));
        }
        self.order.reserve(1, budget)?;
        self.order.push(id, cost, cost);
        self.recent[Self::place(cost)] = id;
        let (known, states) = &mut self.buckets[id as usize];
        *known = cost;
        push_closely(states, state, budget)
    }

    /// The number of states that wait.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Shows `keep` the states in order of cost, and drops those for which it fails.
    pub fn retain(
        &mut self,
        budget: &mut Budget,
        mut keep: impl FnMut(&S, &mut Budget) -> Result<bool>,
    ) -> Result<()> {
        let (mut level, mut kept) = (Vec::new(), Vec::new());
        while let Some(cost) = self.pop(&mut level, budget) {
            for state in level.drain(..) {
                if keep(&state, budget)? {
                    push_closely(&mut kept, (state, cost), budget)?;
                }
                budget.spend(1)?;
            }
        }
        budget.release_memory(
            (level.capacity() * size_of::<S>() + kept.capacity() * size_of::<(S, C)>()) as u64,
        );
        kept.into_iter().try_for_each(|(state, cost)| self.push(state, cost, budget))
    }

    /// Gives the least cost, and puts some of its states in place of `states`, which must be empty.
    #[inline]
    pub fn pop(&mut self, states: &mut Vec<S>, budget: &mut Budget) -> Option<C> {
        let id = self.order.pop()?;
        // A large list would otherwise stay with a bucket that may never need it.
        if states.capacity() > LONGEST_REUSED {
            budget.release_memory((std::mem::take(states).capacity() * size_of::<S>()) as u64);
        }
        let (cost, waiting) = &mut self.buckets[id as usize];
        std::mem::swap(states, waiting);
        self.len -= states.len();
        let recent = &mut self.recent[Self::place(*cost)];
        if *recent == id {
            *recent = NONE;
        }
        self.free.push(id);
        Some(*cost)
    }
}

/// What an allocator adds to a small block.
const ALLOCATION: u64 = 32;
const LONGEST_REUSED: usize = 256;

/// Buckets may be very many or very large, so they start at one state and grow by a quarter.
#[inline(always)]
pub fn push_closely<S>(states: &mut Vec<S>, state: S, budget: &mut Budget) -> Result<()> {
    if states.len() == states.capacity() {
        let more = states.len().min(64).max(states.len() / 4).max(1);
        budget.add_array::<S>(more)?;
        states.reserve_exact(more);
    }
    states.push(state);
    Ok(())
}
