//! The states of a tree and their parents, and the innermost loop, which adds to them.
//!
//! A debug build gives each inlined copy of a state its own stack space, so there the loop is not inlined.

use std::hash::Hash;

use super::table::{Entry, Lookup};
use super::{Edge, HeapEstimate, Id, NONE, Visitor};
use crate::Result;
use crate::limits::Budget;

/// Slots are fetched this many moves ahead: enough look-ups to last one trip to memory.
const LOOKAHEAD: usize = 24;

/// Gives the state that stands for another's class. As a `dyn`, it lets move sets share the code of the loop.
pub type Canonical<'a, S> = &'a dyn Fn(&S) -> S;

/// A move whose target is to be stored.
pub struct Arrival<M, S> {
    pub from: Id,
    pub label: M,
    pub state: S,
}

/// A move that has been offered, and whose target the table cannot take as it is.
pub struct Unfit<O, S> {
    pub from: Id,
    pub offer: O,
    pub state: S,
}

pub struct Nodes<S> {
    pub states: Vec<S>,
    /// Empty if the table is bits and no parents are needed.
    pub parents: Vec<Id>,
    pub(super) keeps_parents: bool,
    pub(super) heap: HeapEstimate,
    pub(super) heap_bytes: u64,
}

impl<S: Hash> Nodes<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, state: S, parent: Id, budget: &mut Budget) -> Result<Id> {
        let id = self.states.len() as Id;
        let owned = self.heap.of(&state);
        self.states.push(state);
        if self.keeps_parents {
            self.parents.push(parent);
        }
        if std::mem::needs_drop::<S>() {
            self.heap_bytes += owned;
            budget.add_memory(owned)?;
        }
        Ok(id)
    }

    /// The nodes from `id` back to its root.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        std::iter::successors(Some(id), |&id| {
            Some(self.parents[id as usize]).filter(|&id| id != NONE)
        })
    }

    /// Stores the targets of `arrivals`, up to the first that is unfit. The table must have room.
    /// `keys` has the key of each, or none. A state that has its key is canonical already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn admit<M, V: Visitor<S, M>>(
        &mut self,
        canonical: Option<Canonical<S>>,
        arrivals: &mut impl ExactSizeIterator<Item = Arrival<M, S>>,
        keys: &[u64],
        lookup: &mut impl Lookup<S>,
        visitor: &mut V,
        budget: &mut Budget,
    ) -> Result<Option<Unfit<V::Offer, S>>> {
        visitor.reserve(arrivals.len(), budget)?;
        keys.iter().take(LOOKAHEAD).for_each(|&key| lookup.prefetch(key));
        let canonical = canonical.filter(|_| keys.is_empty());
        let mut keys = keys.iter();
        for Arrival { from, label, mut state } in arrivals {
            if let Some(&later) = keys.as_slice().get(LOOKAHEAD) {
                lookup.prefetch(later);
            }
            let key = keys.next().copied();
            let Some(offer) = visitor.offer(self, from, label, &state)? else { continue };
            if let Some(canonical) = canonical {
                state = canonical(&state);
            }
            let key = key.unwrap_or_else(|| lookup.key(&state));
            let (to, is_new) = match lookup.enter(&self.states, &state, key) {
                Entry::Known(to) => (to, false),
                Entry::New => (self.push(state, from, budget)?, true),
                Entry::Unfit => return Ok(Some(Unfit { from, offer, state })),
            };
            visitor.arrive(self, Edge { from, to, is_new }, offer)?;
        }
        Ok(None)
    }
}
