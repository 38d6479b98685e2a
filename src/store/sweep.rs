//! Breadth-first search over a store, one layer at a time.

use std::ops::Range;

use super::{Batch, Id, Keying, Lookup, NONE, Query, Store};
use crate::limits::Budget;
use crate::{MoveSet, Result};

/// A layer smaller than this does not repay the passes of a [`Batch`].
const SMALLEST_BATCH: usize = 24;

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

    /// The memory that a watch of every move holds.
    #[inline(always)]
    fn bytes(&self) -> u64 {
        0
    }
}

impl<S> Watch<S> for () {}

/// States to expand, numbered from `first`.
#[cfg_attr(not(feature = "threads"), expect(dead_code))]
pub struct Jobs<S> {
    pub states: Vec<S>,
    /// For each state, one that moves to it need not go back to. This may be empty.
    pub backs: Vec<S>,
    pub first: Id,
    pub keying: Keying,
    pub threads: usize,
}

/// Lists the moves of the jobs on threads, and hands over the batches in order until told to stop.
/// As a pointer, it keeps `Sync` out of the engines' bounds.
pub type Threads<R> = fn(&R, &Jobs<<R as MoveSet>::State>, Admit<R>) -> Result<bool>;

pub type Admit<'a, R> =
    &'a mut dyn FnMut(&mut Batch<<R as MoveSet>::Move, <R as MoveSet>::State>) -> Result<bool>;

pub struct Sweep<'r, R: MoveSet + ?Sized> {
    pub rules: &'r R,
    pub store: Store<R::State>,
    /// The parents of the last states stored: of all, unless some have been dropped.
    parents: Vec<Id>,
    keeps_parents: bool,
    forgotten: u64,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    threads: Option<Threads<R>>,
    batch: Batch<R::Move, R::State>,
}

impl<'r, R: MoveSet + ?Sized> Sweep<'r, R> {
    /// A sweep whose store holds the starts.
    #[inline]
    pub fn new(
        query: &Query<'r, R>,
        lookup: Lookup,
        keeps_parents: bool,
        budget: &mut Budget,
    ) -> Result<Self> {
        let extra_bytes = if keeps_parents { size_of::<Id>() } else { 1 };
        let mut sweep = Self {
            rules: query.rules,
            store: Store::new(query.rules, lookup, extra_bytes),
            parents: Vec::new(),
            keeps_parents,
            forgotten: 0,
            threads: query.threads,
            batch: Batch::new(),
        };
        for start in &query.starts {
            sweep.add_root(start.clone(), budget)?;
        }
        Ok(sweep)
    }

    /// Stores a state with no parent, and gives its number.
    pub fn add_root(&mut self, state: R::State, budget: &mut Budget) -> Result<Id> {
        let (id, is_new) = self.store.insert(self.rules, state, budget)?;
        if is_new && self.wants_parents() {
            self.parents.reserve(64);
            self.parents.push(NONE);
        }
        budget.set_states(self.store.len() as u64).map(|()| id)
    }

    /// Stores the new states one move from `layer`. Says whether `watch` stopped it.
    #[inline]
    pub fn expand<W: Watch<R::State>>(
        &mut self,
        layer: Range<Id>,
        watch: &mut W,
        budget: &mut Budget,
    ) -> Result<bool> {
        self.store.adapt(self.rules, budget)?;
        if !self.keeps_parents && self.parents.len() > 4 * layer.len() + 64 {
            self.parents.drain(..self.parents.len() - layer.len());
        }
        if layer.len() < SMALLEST_BATCH {
            return self.expand_singly(layer, watch, budget);
        }
        #[cfg(feature = "threads")]
        if let Some(threads) = self.threads
            && layer.len() >= super::threads::SMALLEST_LAYER
            && budget.threads() > 1
        {
            return self.expand_on_threads(threads, layer, watch, budget);
        }
        self.expand_in_batches(layer, watch, budget)
    }

    #[inline(always)]
    fn expand_singly<W: Watch<R::State>>(
        &mut self,
        layer: Range<Id>,
        watch: &mut W,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (keying, wants_parents) = (self.store.keying(), self.wants_parents());
        for from in layer {
            let (first, moves) = (self.store.len(), &mut self.batch.moves);
            moves.refill(self.rules, &self.store.states()[from as usize])?;
            let count = moves.list.len();
            self.store.reserve(count, budget)?;
            let stored = moves.try_drain(
                #[inline(always)]
                |_, state| {
                    let (to, is_new) = self.store.intern(keying.key(self.rules, &state)?, state);
                    if wants_parents && is_new {
                        self.parents.push(from);
                    }
                    watch.arrive(from, to);
                    Ok(())
                },
            );
            if self.review(first, count, watch, budget)? {
                return Ok(true);
            }
            stored?;
        }
        Ok(false)
    }

    #[inline(never)]
    fn expand_in_batches<W: Watch<R::State>>(
        &mut self,
        mut layer: Range<Id>,
        watch: &mut W,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut batch = std::mem::replace(&mut self.batch, Batch::new());
        while !layer.is_empty() {
            let (first, states) = (layer.start, self.store.states());
            layer.start +=
                batch.list(self.rules, states[first as usize..layer.end as usize].iter(), None)
                    as Id;
            match self.ways_back::<W>(first) {
                Some(parents) => {
                    batch.key(self.rules, self.store.keying(), |owner, _, _, state| {
                        Ok((
                            first + owner as Id,
                            states.get(parents[owner] as usize) != Some(state),
                        ))
                    })
                }
                None => batch.key(self.rules, self.store.keying(), |owner, _, _, _| {
                    Ok((first + owner as Id, true))
                }),
            }
            if self.admit(&mut batch, watch, budget)? {
                return Ok(true);
            }
        }
        self.batch = batch;
        Ok(false)
    }

    #[inline(always)]
    fn wants_parents(&self) -> bool {
        self.keeps_parents || !self.store.is_bits()
    }

    /// The parents of the states from `first` on, if moves to them should be skipped. That saves a
    /// cache miss in a hash table, but testing a bit is cheaper.
    #[inline(always)]
    fn ways_back<W: Watch<R::State>>(&self, first: Id) -> Option<&[Id]> {
        let skipped = (first as usize + self.parents.len()).checked_sub(self.store.len())?;
        (!W::EVERY_MOVE && !self.store.is_bits()).then(|| &self.parents[skipped..])
    }

    #[inline(never)]
    fn admit<W: Watch<R::State>>(
        &mut self,
        batch: &mut Batch<R::Move, R::State>,
        watch: &mut W,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (first, count) = (self.store.len(), batch.moves.list.len());
        self.store.intern_all(batch, budget)?;
        if self.wants_parents() {
            self.parents
                .extend(batch.fresh.iter().map(|&arrival| batch.arrivals[arrival as usize].from));
        }
        batch
            .arrivals
            .iter()
            .zip(&batch.targets)
            .for_each(|(arrival, &to)| watch.arrive(arrival.from, to));
        if self.review(first, count, watch, budget)? {
            return Ok(true);
        }
        batch.failure.take().map_or(Ok(false), Err)
    }

    /// Shows the states from `first` on to the watch, and accounts for them and for `moves`.
    #[inline(always)]
    fn review<W: Watch<R::State>>(
        &self,
        first: usize,
        moves: usize,
        watch: &mut W,
        budget: &mut Budget,
    ) -> Result<bool> {
        let met = self.forgotten + self.store.len() as u64;
        // What lies past the limit goes unseen, so the outcome does not depend on the batches.
        let new = &self.store.states()[first..];
        let allowed = (new.len() as u64).saturating_sub(met.saturating_sub(budget.max_states()));
        if watch.is_done(&new[..allowed as usize], first as Id) {
            return Ok(true);
        }
        budget.set_states(met)?;
        if W::EVERY_MOVE {
            budget.check_memory(self.store.bytes() + watch.bytes())?;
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
        let each = size_of::<R::State>()
            + crate::move_set::heap_bytes(&self.store.states()[layer.start as usize]) as usize;
        let segment = super::threads::SEGMENT_BYTES / each.max(16) + 1;
        for first in layer.clone().step_by(segment) {
            let states = self.store.states();
            let own = &states[first as usize..(first as usize + segment).min(layer.end as usize)];
            let parents =
                self.ways_back::<W>(first).map_or(&[][..], |parents| &parents[..own.len()]);
            // A start stands in for its own parent: a move that waits finds nothing new either.
            let backs = parents
                .iter()
                .zip(own)
                .map(|(&parent, own)| states.get(parent as usize).unwrap_or(own).clone());
            let jobs = Jobs {
                states: own.to_vec(),
                backs: backs.collect(),
                first,
                keying: self.store.keying(),
                threads: budget.threads(),
            };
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
            self.parents
                .iter_mut()
                .for_each(|parent| *parent = parent.checked_sub(count).unwrap_or(NONE));
            self.forgotten += u64::from(count);
        }
        count
    }
}
