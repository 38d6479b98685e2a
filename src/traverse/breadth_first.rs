//! Breadth-first search over a tree, one layer at a time.

use std::ops::{ControlFlow, Range};

use super::batch::{Batch, Threads};
use crate::limits::Budget;
use crate::query::{Goal, Query};
use crate::store::{Id, Keying, Needs, Tree, Visitor};
use crate::{MoveSet, Moves, Result};

/// A layer smaller than this does not repay the passes of a [`Batch`].
const SMALLEST_BATCH: usize = 24;

/// An array is mostly walked in some order, so look-ups are likely to miss the cache only past this size.
const LARGE_ARRAY: u64 = 8 << 20;

/// Slots are fetched this many moves ahead: enough look-ups to last one trip to memory.
const LOOKAHEAD: usize = 24;

/// A smaller layer is done before a sleeping thread would wake.
#[cfg(feature = "threads")]
const SMALLEST_PARALLEL_LAYER: usize = 2048;
#[cfg(feature = "threads")]
const MOST_PARALLEL_BYTES: u64 = 64 << 20;

/// A test of each new state, and the first that passed.
struct Watch<'g, S> {
    is_goal: Option<&'g dyn Fn(&S) -> bool>,
    found: Option<Id>,
}

impl<S> Watch<'_, S> {
    /// Tests the states from `first` on. Unless that ends the search, it accounts for them, for
    /// `forgotten` ones and for `work`.
    #[inline(always)]
    fn review(
        &mut self,
        (states, first, forgotten): (&[S], usize, u64),
        work: u64,
        is_done: bool,
        budget: &mut Budget,
    ) -> Result<ControlFlow<()>> {
        if let Some(is_goal) = self.is_goal
            && let Some(at) = states[first..].iter().position(is_goal)
            // What lies past the limit goes unseen, so the answer does not depend on the batches.
            && ((first + at) as u64) < budget.max_states()
        {
            self.found = Some((first + at) as Id);
            return Ok(ControlFlow::Break(()));
        }
        if is_done {
            return Ok(ControlFlow::Break(()));
        }
        budget.set_states(forgotten + states.len() as u64)?;
        budget.spend(work).map(ControlFlow::Continue)
    }
}

pub struct BreadthFirst<'r, R: MoveSet + ?Sized> {
    pub tree: Tree<'r, R>,
    /// The states at `depth`, which are the next to be expanded.
    pub layer: Range<Id>,
    pub depth: u64,
    /// Where the layer before begins and, with [`Needs::Ids`], where each earlier one does.
    previous: Id,
    earlier: Vec<Id>,
    needs: Needs,
    forgotten: u64,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    threads: Threads<R>,
    moves: Moves<R::Move, R::State>,
    batch: Batch<R::Move, R::State>,
}

impl<'r, R: MoveSet + ?Sized> BreadthFirst<'r, R> {
    /// A search whose layer is the starts.
    #[inline]
    pub fn new(
        query: &Query<'r, R>,
        needs: Needs,
        threads: Threads<R>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let tree = Tree::new(query, needs, budget)?;
        let layer = 0..tree.len() as Id;
        Ok(Self {
            tree,
            layer,
            depth: 0,
            previous: 0,
            earlier: Vec::new(),
            needs,
            forgotten: 0,
            threads,
            moves: Moves::for_one_state(),
            batch: Batch::new(),
        })
    }

    /// Whether there may be more states within `depth` moves.
    #[inline]
    pub fn is_short_of(&self, depth: u64) -> bool {
        self.depth < depth && !self.layer.is_empty()
    }

    /// The number of states met, forgotten ones included.
    #[inline]
    pub fn reached(&self) -> u64 {
        self.forgotten + self.tree.len() as u64
    }

    pub fn layer_states(&self) -> &[R::State] {
        &self.tree.states()[self.layer.start as usize..self.layer.end as usize]
    }

    /// The depth of a state. Needs [`Needs::Ids`].
    #[inline]
    pub fn depth_of(&self, id: Id) -> u64 {
        if id >= self.layer.start {
            self.depth
        } else {
            self.earlier.partition_point(|&first| first <= id) as u64 - 1
        }
    }

    /// The depth of each state in turn. Needs [`Needs::Ids`].
    pub fn depths(&self) -> impl Iterator<Item = u64> {
        let mut depth = 0;
        (0..self.layer.end).map(move |id| {
            depth += usize::from(
                id == *self.earlier.get(depth + 1).unwrap_or(&self.layer.start)
                    && depth < self.earlier.len(),
            );
            depth as u64
        })
    }

    /// Goes on to the nearest goal within `depth` moves, if there is one. It lies at `self.depth`.
    #[inline]
    pub fn find(
        &mut self,
        goal: Goal<R::State>,
        depth: u64,
        budget: &mut Budget,
    ) -> Result<Option<Id>> {
        let is_goal = goal.test(budget)?;
        let found =
            self.layer_states().iter().position(&is_goal).map(|at| self.layer.start + at as Id);
        let mut watch = Watch { is_goal: Some(&is_goal), found };
        while watch.found.is_none() && self.is_short_of(depth) {
            self.advance_watching(&mut (), &mut watch, budget)?;
        }
        Ok(watch.found)
    }

    /// Moves on to the next layer, which is incomplete if `visitor` says that it is done.
    #[inline]
    pub fn advance<V: Visitor<R::State, R::Move>>(
        &mut self,
        visitor: &mut V,
        budget: &mut Budget,
    ) -> Result<()> {
        self.advance_watching(visitor, &mut Watch { is_goal: None, found: None }, budget)
    }

    fn advance_watching<V: Visitor<R::State, R::Move>>(
        &mut self,
        visitor: &mut V,
        watch: &mut Watch<R::State>,
        budget: &mut Budget,
    ) -> Result<()> {
        if self.needs == Needs::Recent {
            self.forget(budget)?;
        }
        if self.needs == Needs::Ids {
            budget.reserve(&mut self.earlier, 1)?;
            self.earlier.push(self.layer.start);
        }
        budget.set_depth(self.depth);
        let first_new = self.tree.len() as Id;
        self.expand(visitor, watch, budget)?;
        self.previous = self.layer.start;
        self.layer = first_new..self.tree.len() as Id;
        self.depth += 1;
        Ok(())
    }

    #[inline(always)]
    fn expand<V: Visitor<R::State, R::Move>>(
        &mut self,
        visitor: &mut V,
        watch: &mut Watch<R::State>,
        budget: &mut Budget,
    ) -> Result<()> {
        #[cfg(feature = "threads")]
        if self.threads.0.is_some()
            && self.layer.len() >= SMALLEST_PARALLEL_LAYER
            && budget.threads() > 1
        {
            return self.expand_on_threads(visitor, watch, budget);
        }
        if self.suits_batches() {
            return self.expand_in_batches(visitor, watch, budget);
        }
        for from in self.layer.clone() {
            let first = self.tree.len();
            let work = self.tree.expand(from, &mut self.moves, visitor, budget)?;
            let new = (self.tree.states(), first, self.forgotten);
            if watch.review(new, work, visitor.is_done(), budget)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn suits_batches(&self) -> bool {
        let table = self.tree.table();
        self.layer.len() >= SMALLEST_BATCH
            && match table.keying() {
                Keying::Hash => true,
                Keying::Index => table.bytes() > LARGE_ARRAY,
                Keying::OnArrival => false,
            }
    }

    #[inline(never)]
    fn expand_in_batches<V: Visitor<R::State, R::Move>>(
        &mut self,
        visitor: &mut V,
        watch: &mut Watch<R::State>,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut batch = std::mem::replace(&mut self.batch, Batch::new());
        let most_moves = Batch::<R::Move, _>::usual_len(&self.layer_states()[0]);
        let mut rest = self.layer.clone();
        while !rest.is_empty() {
            let source = |id: Id| (id, &self.tree.states()[id as usize], self.way_back::<V>(id));
            let keying = self.tree.table().keying();
            batch.list(self.tree.rules, keying, rest.clone().map(source), most_moves, || {
                budget.spend(0)
            });
            batch.key(self.tree.rules);
            rest.start += batch.listed as Id;
            if self.admit(&mut batch, visitor, watch, budget)?.is_break() {
                break;
            }
        }
        self.batch = batch;
        Ok(())
    }

    /// The tree grows while the threads read, so they get copies, a bounded number at a time.
    #[cfg(feature = "threads")]
    #[inline(never)]
    fn expand_on_threads<V: Visitor<R::State, R::Move>>(
        &mut self,
        visitor: &mut V,
        watch: &mut Watch<R::State>,
        budget: &mut Budget,
    ) -> Result<()> {
        let Some(list_in_order) = self.threads.0 else { return Ok(()) };
        // Half is for the copies, and half for the moves that wait, whose vectors may be twice as large.
        let bytes = (budget.memory_left() / 8).min(MOST_PARALLEL_BYTES);
        budget.add_memory(bytes)?;
        let most_moves =
            (bytes / 4 / Batch::<R::Move, _>::bytes_per_move(&self.layer_states()[0])) as usize;
        for first in self.layer.clone().step_by(most_moves + 1) {
            let ids = first..first.saturating_add(most_moves as Id + 1).min(self.layer.end);
            let states = self.tree.states()[ids.start as usize..ids.end as usize].to_vec();
            // A start stands in for its own parent: a move that waits finds nothing new either.
            let back = |(id, own)| self.way_back::<V>(id).unwrap_or(own).clone();
            let backs = if self.skips_ways_back::<V>() {
                ids.zip(&states).map(back).collect()
            } else {
                Vec::new()
            };
            let jobs = super::batch::Jobs {
                states,
                backs,
                first,
                keying: self.tree.table().keying(),
                most_moves,
            };
            let rules = self.tree.rules;
            if list_in_order(
                rules,
                &jobs,
                &mut |batch, budget| self.admit(batch, visitor, watch, budget),
                budget,
            )?
            .is_break()
            {
                break;
            }
        }
        budget.release_memory(bytes);
        Ok(())
    }

    /// Skipping the move to a state's parent saves a cache miss in a hash table.
    #[inline(always)]
    fn skips_ways_back<V: Visitor<R::State, R::Move>>(&self) -> bool {
        !V::NEEDS_EVERY_MOVE && self.tree.table().keying() == Keying::Hash
    }

    #[inline(always)]
    fn way_back<V: Visitor<R::State, R::Move>>(&self, id: Id) -> Option<&R::State> {
        let parent = self.skips_ways_back::<V>().then(|| self.tree.nodes.parents[id as usize])?;
        self.tree.states().get(parent as usize)
    }

    #[inline(never)]
    fn admit<V: Visitor<R::State, R::Move>>(
        &mut self,
        batch: &mut Batch<R::Move, R::State>,
        visitor: &mut V,
        watch: &mut Watch<R::State>,
        budget: &mut Budget,
    ) -> Result<ControlFlow<()>> {
        let first = self.tree.len();
        if let Some(bits) = self.tree.table().bits().filter(|_| batch.keying == Keying::Index) {
            batch.drop_known(bits);
        }
        let mut arrivals = batch.arrivals.drain(..);
        let mut fetched = 0;
        while arrivals.len() > 0 {
            let ahead = arrivals.as_slice().iter().take(2 * LOOKAHEAD).skip(fetched);
            self.tree.table().prefetch(ahead.map(|arrival| arrival.key));
            fetched = LOOKAHEAD;
            self.tree.admit(arrivals.by_ref().take(LOOKAHEAD), batch.keying, visitor, budget)?;
        }
        let flow = watch.review(
            (self.tree.states(), first, self.forgotten),
            batch.work,
            visitor.is_done(),
            budget,
        )?;
        batch.failure.take().filter(|_| flow.is_continue()).map_or(Ok(flow), Err)
    }

    /// Drops the states that no later move can need, when that is worth a pass over the table.
    fn forget(&mut self, budget: &mut Budget) -> Result<()> {
        let expected = self.layer.len() + self.layer.len() / 4;
        let is_crowded = self.tree.len() + expected > self.tree.table().capacity();
        let count = match self.tree.table().keying() {
            Keying::Index => self.layer.start,
            Keying::Hash if is_crowded && self.tree.rules.is_reversible() => self.previous,
            _ => 0,
        };
        if count > 0 {
            self.tree.forget(count as usize, expected, budget)?;
            self.layer = self.layer.start - count..self.layer.end - count;
            self.forgotten += u64::from(count);
        }
        Ok(())
    }
}
