//! Breadth-first search over a tree, one layer at a time.

use std::ops::{ControlFlow, Range};

use super::batch::{Batch, BatchOf, Jobs, ListInOrder, Threads, Verdict};
use crate::limits::Budget;
use crate::move_set::Backward;
use crate::move_set::sealed::Token;
use crate::query::{Goal, Query, Test};
use crate::store::{Id, Keying, Needs, Tree, Visitor, VisitorOf};
use crate::{MoveSet, Moves, Result};

/// A layer smaller than this does not repay the passes of a [`Batch`].
const SMALLEST_BATCH: usize = 24;

/// An array is mostly walked in some order, so look-ups are likely to miss the cache only past this size.
const LARGE_ARRAY: u64 = 8 << 20;

/// A graph whose layers still grow fast at this width has no order, so no branch on it can be predicted.
const WIDE_LAYER: u64 = 1024;
/// Even then a search with a smaller array than this loses more to the passes than it gains.
const TINY_ARRAY: u64 = 4096;

/// What one layer is expanded with: a visitor, a test of each new state, and the first that passed.
struct Pass<'a, S: Clone, V> {
    visitor: &'a mut V,
    is_goal: Option<&'a Test<'a, S>>,
    found: Option<Id>,
    budget: &'a mut Budget,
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
    is_scattered: bool,
    threads: Threads<R>,
    moves: Moves<R::Move, R::State>,
    batch: BatchOf<R>,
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
            is_scattered: false,
            threads,
            moves: Moves::for_one_state(),
            batch: Batch::default(),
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
        let is_goal = goal.test(self.tree.rules, budget)?;
        let layer = self.layer_states().iter().zip(self.layer.clone());
        let found = budget.find(layer, |(state, _)| is_goal.passes(state))?.map(|(_, id)| id);
        let mut pass = Pass { visitor: &mut (), is_goal: Some(&is_goal), found, budget };
        while pass.found.is_none() && self.is_short_of(depth) {
            self.next_layer(&mut pass)?;
        }
        Ok(pass.found)
    }

    /// Moves on to the layer at `depth`, or until there is none.
    pub fn run(&mut self, depth: u64, budget: &mut Budget) -> Result<()> {
        while self.is_short_of(depth) {
            self.advance(&mut (), budget)?;
        }
        Ok(())
    }

    /// Moves on to the next layer, which is incomplete if `visitor` says that it is done.
    #[inline]
    pub fn advance(&mut self, visitor: &mut impl VisitorOf<R>, budget: &mut Budget) -> Result<()> {
        self.next_layer(&mut Pass { visitor, is_goal: None, found: None, budget })
    }

    /// As [`advance`](Self::advance), by other moves between the same states.
    pub fn advance_by(
        &mut self,
        (moves, batch): (Backward<R::State>, &mut Batch<(), R::State>),
        visitor: &mut impl Visitor<R::State, ()>,
        budget: &mut Budget,
    ) -> Result<()> {
        let first_new = self.begin_layer(budget)?;
        self.expand_in_batches(
            moves,
            batch,
            &mut Pass { visitor, is_goal: None, found: None, budget },
        )?;
        self.end_layer(first_new);
        Ok(())
    }

    fn next_layer<V: VisitorOf<R>>(&mut self, pass: &mut Pass<R::State, V>) -> Result<()> {
        let first_new = self.begin_layer(pass.budget)?;
        match self.threads.for_layer(self.layer.len(), pass.budget) {
            Some(list_in_order) => self.expand_on_threads(list_in_order, pass)?,
            None if self.suits_batches() => {
                let mut batch = std::mem::take(&mut self.batch);
                self.expand_in_batches(self.tree.rules, &mut batch, pass)?;
                self.batch = batch;
            }
            None => self.expand_in_turn(pass)?,
        }
        self.end_layer(first_new);
        Ok(())
    }

    /// Gives the number that the first new state will have.
    #[inline]
    fn begin_layer(&mut self, budget: &mut Budget) -> Result<Id> {
        if self.needs == Needs::Recent {
            self.forget(budget)?;
        }
        if self.needs == Needs::Ids {
            budget.reserve(&mut self.earlier, 1)?;
            self.earlier.push(self.layer.start);
        }
        budget.set_depth(self.depth);
        self.is_scattered |= self.layer.len() as u64 > WIDE_LAYER.max(self.reached() / 4);
        Ok(self.tree.len() as Id)
    }

    #[inline]
    fn end_layer(&mut self, first_new: Id) {
        self.previous = self.layer.start;
        self.layer = first_new..self.tree.len() as Id;
        self.depth += 1;
    }

    #[inline(always)]
    fn expand_in_turn<V: VisitorOf<R>>(&mut self, pass: &mut Pass<R::State, V>) -> Result<()> {
        let Pass { visitor, is_goal, found, budget } = pass;
        let (mut rest, mut first, forgotten) =
            (self.layer.clone(), self.tree.len(), self.forgotten);
        self.tree.expand(
            &mut self.moves,
            *visitor,
            budget,
            #[inline(always)]
            |nodes, visitor, work, budget| {
                let mut pass = Pass { visitor, is_goal: *is_goal, found: None, budget };
                let new = std::mem::replace(&mut first, nodes.states.len());
                if Self::review(&nodes.states, (new, forgotten), work, &mut pass)?.is_break() {
                    *found = pass.found;
                    return Ok(None);
                }
                Ok(rest.next())
            },
        )
    }

    /// Tests the `states` from `first` on. Unless that ends the search, it accounts for them and `work`.
    #[inline(always)]
    fn review<M, V: Visitor<R::State, M>>(
        states: &[R::State],
        (first, forgotten): (usize, u64),
        work: u64,
        pass: &mut Pass<R::State, V>,
    ) -> Verdict {
        if let Some(is_goal) = pass.is_goal
            && let new = states[first..].iter().zip(first as Id..)
            && let Some((_, id)) = pass.budget.find(new, #[inline(always)] |(state, _)| is_goal.passes(state))?
            // What lies past the limit goes unseen, so the answer does not depend on the batches.
            && u64::from(id) < pass.budget.max_states()
        {
            pass.found = Some(id);
            return Ok(ControlFlow::Break(()));
        }
        if pass.visitor.is_done() {
            return Ok(ControlFlow::Break(()));
        }
        pass.budget.set_states(forgotten + states.len() as u64)?;
        pass.budget.spend(work).map(ControlFlow::Continue)
    }

    #[inline]
    fn suits_batches(&self) -> bool {
        let table = self.tree.table();
        self.layer.len() >= SMALLEST_BATCH
            && match table.keying() {
                Keying::Hash => true,
                Keying::Index if self.is_scattered => table.bytes() > TINY_ARRAY,
                Keying::Index => table.bytes() > LARGE_ARRAY,
                Keying::OnArrival => false,
            }
    }

    #[inline(never)]
    fn expand_in_batches<L: MoveSet<State = R::State> + ?Sized, V: VisitorOf<L>>(
        &mut self,
        moves: &L,
        batch: &mut BatchOf<L>,
        pass: &mut Pass<R::State, V>,
    ) -> Result<()> {
        // A goal ends the search only after its batch, which in a small search must be small too.
        let most_moves = BatchOf::<R>::usual_len(&self.layer_states()[0])
            .min(SMALLEST_BATCH + self.reached() as usize / 4);
        let mut rest = self.layer.clone();
        while !rest.is_empty() {
            let coming = self.tree.states()[rest.start as usize..].iter().take(most_moves / 4);
            coming.for_each(|state| self.tree.rules.prefetch(state, Token));
            let source = |id: Id| {
                (id, &self.tree.states()[id as usize], self.way_back(id, V::NEEDS_EVERY_MOVE))
            };
            let keying = self.tree.table().keying();
            let poll = || pass.budget.spend(0);
            batch.list(moves, keying, rest.clone().map(source), most_moves, poll);
            batch.key(self.tree.rules);
            rest.start += batch.listed as Id;
            if self.admit(batch, pass)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The tree grows while the threads read, so they get copies, a bounded number at a time.
    #[inline(never)]
    fn expand_on_threads<V: VisitorOf<R>>(
        &mut self,
        list_in_order: ListInOrder<R>,
        pass: &mut Pass<R::State, V>,
    ) -> Result<()> {
        let (bytes, most_moves) =
            BatchOf::<R>::room_on_threads(&self.layer_states()[0], pass.budget);
        pass.budget.add_memory(bytes)?;
        let rules = self.tree.rules;
        for first in self.layer.clone().step_by(most_moves + 1) {
            let ids = first..first.saturating_add(most_moves as Id + 1).min(self.layer.end);
            let states = self.tree.states()[ids.start as usize..ids.end as usize].to_vec();
            // A start stands in for its own parent: a move that waits finds nothing new either.
            let back = |(id, own)| self.way_back(id, V::NEEDS_EVERY_MOVE).unwrap_or(own).clone();
            let backs = ids
                .zip(&states)
                .filter(|_| self.skips_ways_back(V::NEEDS_EVERY_MOVE))
                .map(back)
                .collect();
            let jobs =
                Jobs { states, backs, first, keying: self.tree.table().keying(), most_moves };
            let Pass { visitor, is_goal, found, budget } = pass;
            let mut admit = |batch: &mut _, budget: &mut _| {
                let mut part = Pass { visitor: *visitor, is_goal: *is_goal, found: None, budget };
                self.admit(batch, &mut part).inspect(|_| *found = part.found)
            };
            if list_in_order(rules, &jobs, &mut admit, budget)?.is_break() {
                break;
            }
        }
        pass.budget.release_memory(bytes);
        Ok(())
    }

    /// Skipping the move to a state's parent saves a cache miss in a hash table.
    #[inline(always)]
    fn skips_ways_back(&self, needs_every_move: bool) -> bool {
        !needs_every_move && self.tree.table().keying() == Keying::Hash
    }

    #[inline(always)]
    fn way_back(&self, id: Id, needs_every_move: bool) -> Option<&R::State> {
        let parent =
            self.skips_ways_back(needs_every_move).then(|| self.tree.nodes.parents[id as usize])?;
        self.tree.states().get(parent as usize)
    }

    #[inline(never)]
    fn admit<M, V: Visitor<R::State, M>>(
        &mut self,
        batch: &mut Batch<M, R::State>,
        pass: &mut Pass<R::State, V>,
    ) -> Verdict {
        let first = self.tree.len();
        if let Some(bits) = self.tree.table().bits().filter(|_| batch.keying == Keying::Index) {
            batch.drop_known(bits);
        }
        self.tree.pay_for_buffers(batch.arrivals.len(), pass.budget)?;
        let keys = (batch.keying, &batch.keys[..]);
        self.tree.admit(batch.arrivals.drain(..), keys, pass.visitor, pass.budget)?;
        let flow = Self::review(self.tree.states(), (first, self.forgotten), batch.work, pass)?;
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
