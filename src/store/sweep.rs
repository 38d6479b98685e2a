//! Breadth-first search over a store, one layer at a time.
//!
//! Moves are listed and keyed for a batch of states before any is looked up. That keeps the user's
//! code and the table's cache misses in separate loops, and lets threads do the listing.

use std::ops::Range;

use super::states::Arrival;
use super::{Id, Keying, Lookup, NONE, Query, Store};
use crate::limits::Budget;
use crate::{MoveSet, Moves, Result};

/// Enough moves to overlap their cache misses, and few enough to stay in the first-level cache.
const BATCH: usize = 192;

/// What a search does with the moves and states that it meets.
pub trait Watch<S> {
    /// Whether to see the move back to a state's parent, which can find nothing new.
    const EVERY_MOVE: bool = false;

    #[inline(always)]
    fn arrive(&mut self, _from: Id, _to: Id) {}

    /// Looks at new states, numbered from `first`, and says whether to stop.
    #[inline(always)]
    fn is_done(&mut self, _states: &[S], _first: Id) -> bool {
        false
    }

    /// The memory that the watch holds.
    #[inline(always)]
    fn bytes(&self) -> u64 {
        0
    }
}

impl<S> Watch<S> for () {}

/// The moves out of some states, and the failure that cut the listing short.
pub struct Batch<S> {
    pub arrivals: Vec<Arrival<S>>,
    pub failure: Option<crate::Error>,
}

impl<S: Clone + Eq> Batch<S> {
    /// Adds the moves out of one state, less any to `back`. Says whether that went well.
    #[inline(always)]
    pub fn list<R: MoveSet<State = S> + ?Sized>(
        &mut self,
        (rules, keying): (&R, Keying),
        moves: &mut Moves<R::Move, S>,
        (from, state): (Id, &S),
        back: Option<&S>,
    ) -> bool {
        let listed = moves.refill(rules, state).and_then(|()| {
            moves.try_drain(|_, state| {
                if back != Some(&state) {
                    self.arrivals.push(Arrival { key: keying.key(rules, &state)?, from, state });
                }
                Ok(())
            })
        });
        listed.map_err(|failure| self.failure = Some(failure)).is_ok()
    }
}

/// States to expand, each with its parent, numbered from `first`.
#[cfg_attr(not(feature = "threads"), expect(dead_code))]
pub struct Jobs<S> {
    pub states: Vec<(S, Option<S>)>,
    pub first: Id,
    pub keying: Keying,
    pub threads: usize,
}

/// Lists the moves of the jobs on threads, and hands over the batches in order until told to stop.
/// As a pointer, it keeps `Sync` out of the engines' bounds.
pub type Threads<R> = fn(
    &R,
    &Jobs<<R as MoveSet>::State>,
    &mut dyn FnMut(&mut Batch<<R as MoveSet>::State>) -> Result<bool>,
) -> Result<bool>;

pub struct Sweep<'r, R: MoveSet + ?Sized> {
    pub rules: &'r R,
    pub store: Store<R::State>,
    /// The parents of the last states stored: of all, unless some have been dropped.
    parents: Vec<Id>,
    keeps_parents: bool,
    forgotten: u64,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    threads: Option<Threads<R>>,
    spare: Vec<Arrival<R::State>>,
}

impl<'r, R: MoveSet + ?Sized> Sweep<'r, R> {
    /// A sweep whose store holds the starts.
    #[inline]
    pub fn new(query: &Query<'r, R>, lookup: Lookup, keeps_parents: bool, budget: &mut Budget) -> Result<Self> {
        let extra_bytes = if keeps_parents { size_of::<Id>() } else { 1 };
        let mut sweep = Self {
            rules: query.rules,
            store: Store::new(query.rules, lookup, extra_bytes),
            parents: Vec::with_capacity(64),
            keeps_parents,
            forgotten: 0,
            threads: query.threads,
            spare: Vec::with_capacity(32),
        };
        for start in &query.starts {
            sweep.add_root(start.clone(), budget)?;
        }
        Ok(sweep)
    }

    /// Stores a state with no parent, and gives its number.
    pub fn add_root(&mut self, state: R::State, budget: &mut Budget) -> Result<Id> {
        let (id, is_new) = self.store.insert(self.rules, state, budget)?;
        if is_new {
            self.parents.push(NONE);
        }
        budget.reach(self.store.len() as u64).map(|()| id)
    }

    /// Stores the new states one move from `layer`. Says whether `watch` stopped it.
    #[inline]
    pub fn expand<W: Watch<R::State>>(&mut self, layer: Range<Id>, watch: &mut W, budget: &mut Budget) -> Result<bool> {
        self.store.adapt(self.rules, budget)?;
        if !self.keeps_parents {
            let wanted = if self.store.is_bits() { 0 } else { self.store.len() - layer.start as usize };
            self.parents.drain(..self.parents.len().saturating_sub(wanted));
        }
        #[cfg(feature = "threads")]
        if let Some(threads) = self.threads
            && layer.len() >= super::threads::SMALLEST_LAYER
            && budget.threads() > 1
        {
            return self.expand_on_threads(threads, layer, watch, budget);
        }
        let mut batch = Batch { arrivals: std::mem::take(&mut self.spare), failure: None };
        let (mut moves, mut next) = (Moves::new(), layer.start);
        while next < layer.end {
            // One loop for each kind of key.
            next = match self.store.keying() {
                Keying::Hash => self.fill::<W>(&mut batch, Keying::Hash, &mut moves, next..layer.end),
                Keying::Index(len) => self.fill::<W>(&mut batch, Keying::Index(len), &mut moves, next..layer.end),
            };
            if self.admit(&mut batch, watch, budget)? {
                return Ok(true);
            }
        }
        self.spare = batch.arrivals;
        Ok(false)
    }

    /// Lists moves until the batch is full, and gives the first state left over.
    #[inline(always)]
    fn fill<W: Watch<R::State>>(
        &self,
        batch: &mut Batch<R::State>,
        keying: Keying,
        moves: &mut Moves<R::Move, R::State>,
        ids: Range<Id>,
    ) -> Id {
        for (id, state) in ids.clone().zip(&self.store.states()[ids.start as usize..]) {
            let listed = batch.list((self.rules, keying), moves, (id, state), self.way_back::<W>(id));
            if !listed || batch.arrivals.len() >= BATCH {
                return id + 1;
            }
        }
        ids.end
    }

    /// The parent of a state, if moves to it should be skipped. Testing a bit is cheaper than that.
    #[inline(always)]
    fn way_back<W: Watch<R::State>>(&self, id: Id) -> Option<&R::State> {
        if W::EVERY_MOVE || self.store.is_bits() {
            return None;
        }
        let parent = self.parents.get((id as usize + self.parents.len()).wrapping_sub(self.store.len()))?;
        self.store.states().get(*parent as usize)
    }

    #[inline(always)]
    fn admit<W: Watch<R::State>>(&mut self, batch: &mut Batch<R::State>, watch: &mut W, budget: &mut Budget) -> Result<bool> {
        let (first, moves) = (self.store.len(), batch.arrivals.len());
        self.store.reserve(moves, budget)?;
        let wants_parents = self.keeps_parents || !self.store.is_bits();
        self.store.intern_all(&mut batch.arrivals, #[inline(always)] |from, to, is_new| {
            if is_new && wants_parents {
                self.parents.push(from);
            }
            watch.arrive(from, to);
        });
        // What lies past the limit goes unseen, so the outcome does not depend on the batches.
        let allowed = budget.max_states().saturating_sub(self.forgotten).min(self.store.len() as u64);
        if watch.is_done(&self.store.states()[first.min(allowed as usize)..allowed as usize], first as Id) {
            return Ok(true);
        }
        budget.reach(self.forgotten + self.store.len() as u64)?;
        if let Some(failure) = batch.failure.take() {
            return Err(failure);
        }
        if watch.bytes() > 0 {
            budget.hold(self.store.bytes() + watch.bytes())?;
        }
        budget.spend(moves as u64 + 1).map(|()| false)
    }

    #[cfg(feature = "threads")]
    #[inline(never)]
    fn expand_on_threads<W: Watch<R::State>>(
        &mut self,
        list_in_order: Threads<R>,
        layer: Range<Id>,
        watch: &mut W,
        budget: &mut Budget,
    ) -> Result<bool> {
        // The store grows while the threads read, so they get copies, a bounded number at a time.
        let segment = super::threads::SEGMENT_BYTES / (self.store.bytes() as usize / self.store.len()).max(16) + 1;
        for first in layer.clone().step_by(segment) {
            let ids = first..first.saturating_add(segment as Id).min(layer.end);
            let job = |id| (self.store.states()[id as usize].clone(), self.way_back::<W>(id).cloned());
            let jobs = Jobs { states: ids.map(job).collect(), first, keying: self.store.keying(), threads: budget.threads() };
            if list_in_order(self.rules, &jobs, &mut |batch| self.admit(batch, watch, budget))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks up a state that a user asks about, whose index may be meaningless.
    #[inline]
    pub fn find(&self, state: &R::State) -> Option<Id> {
        self.store.find_checked(self.rules, state)
    }

    /// The states from `id` back to its root. Needs the parents.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = &R::State> {
        let parent = |&id: &Id| Some(self.parents[id as usize]).filter(|&parent| parent != NONE);
        std::iter::successors(Some(id), parent).map(|id| &self.store.states()[id as usize])
    }

    /// Drops the states before `layer` that no later move can need, when that is worth a pass over
    /// the table. `previous` is where the layer before it starts. Gives the number dropped.
    pub fn forget_behind(&mut self, previous: Id, layer: &Range<Id>) -> Id {
        let expected = layer.len() + layer.len() / 4;
        let count = if self.store.is_bits() {
            layer.start
        } else if self.rules.is_reversible() && self.store.is_crowded(expected) {
            previous
        } else {
            0
        };
        if count > 0 {
            self.store.forget(count as usize, expected);
            self.parents.iter_mut().for_each(|parent| *parent = parent.checked_sub(count).unwrap_or(NONE));
            self.forgotten += u64::from(count);
        }
        count
    }
}
