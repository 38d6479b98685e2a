//! Best-first search over a store. With no estimate it is Dijkstra's.
//!
//! A state whose cost improves is queued again, even if it has been expanded, so an estimate need
//! only be admissible.

use num_traits::Zero;

use super::pricing::Pricing;
use super::queue::Queue;
use super::{Route, RouteOf};
use crate::limits::Budget;
use crate::number::Ranked;
use crate::store::{Id, Keying, Lookup, NONE, Query, Store};
use crate::{Cost, Moves, Path, Result, Weighted};

#[derive(Clone, Copy)]
pub struct Node<C> {
    pub cost: C,
    pub parent: Id,
    /// Whether it waits to be expanded at this cost. Queue entries for any other node are stale.
    pub is_open: bool,
}

pub struct BestFirst<'r, R: Weighted + ?Sized, P: Pricing<R>> {
    rules: &'r R,
    pub pricing: P,
    pub store: Store<R::State>,
    pub nodes: Vec<Node<P::Sum>>,
    pub starts: Id,
    queue: Queue<P::Sum>,
    moves: Moves<R::Move, R::State>,
    /// Moves past this cost are ignored.
    pub allowance: Option<P::Sum>,
    /// Whether a move was dropped because its cost did not fit the type.
    pub has_overflowed: bool,
}

impl<'r, R: Weighted + ?Sized, P: Pricing<R>> BestFirst<'r, R, P> {
    #[inline]
    pub fn new(query: &Query<'r, R>, pricing: P, budget: &mut Budget) -> Result<Self> {
        let mut search = Self {
            rules: query.rules,
            pricing,
            store: Store::new(query.rules, Lookup::Id, size_of::<Node<P::Sum>>()),
            nodes: Vec::with_capacity(64),
            starts: 0,
            queue: Queue::new(),
            moves: Moves::new(),
            allowance: None,
            has_overflowed: false,
        };
        for start in &query.starts {
            if let (id, true) = search.store.insert(query.rules, start.clone(), budget)? {
                let cost = P::Sum::zero();
                search.nodes.push(Node { cost, parent: NONE, is_open: true });
                search.queue.push(id, search.pricing.checked_guess(start)?, cost);
                search.starts += 1;
            }
        }
        Ok(search)
    }

    pub fn state(&self, id: Id) -> &R::State {
        &self.store.states()[id as usize]
    }

    /// Expands states in order until `stop` holds for one, which is given unexpanded.
    #[inline]
    pub fn run(&mut self, mut stop: impl FnMut(&R::State, P::Sum) -> bool, budget: &mut Budget) -> Result<Option<Id>> {
        while let Some(id) = self.queue.pop() {
            let node = &mut self.nodes[id as usize];
            if std::mem::take(&mut node.is_open) {
                if stop(&self.store.states()[id as usize], node.cost) {
                    return Ok(Some(id));
                }
                self.expand(id, budget)?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub fn expand(&mut self, id: Id, budget: &mut Budget) -> Result<()> {
        self.store.adapt(self.rules, budget)?;
        self.moves.refill(self.rules, &self.store.states()[id as usize])?;
        let count = self.moves.list.len();
        self.store.reserve(count, budget)?;
        // One loop for each kind of key.
        match self.store.keying() {
            Keying::Hash => self.relax(id, Keying::Hash),
            Keying::Index(len) => self.relax(id, Keying::Index(len)),
        }?;
        budget.reach(self.store.len() as u64)?;
        if id.is_multiple_of(1024) {
            budget.set_depth(self.depth_now_and_then(id));
            budget.hold(self.store.bytes() + 2 * self.queue.bytes())?;
        }
        budget.spend(count as u64 + 1)
    }

    /// Depths are not stored, so one is traced for reports, cut short to keep the search linear.
    fn depth_now_and_then(&self, id: Id) -> u64 {
        ancestry(&self.nodes, id).take(4096).count() as u64 - 1
    }

    #[inline(always)]
    fn relax(&mut self, from: Id, keying: Keying) -> Result<()> {
        let Self { rules, pricing, store, nodes, queue, moves, allowance, has_overflowed, .. } = self;
        let (spent, mut position) = (nodes[from as usize].cost, 0);
        moves.try_drain(#[inline(always)] |label, state| {
            let price = pricing.checked_price(&store.states()[from as usize], position, &label, &state)?;
            position += 1;
            let Some(cost) = spent.plus(price) else {
                *has_overflowed = true;
                return Ok(());
            };
            if allowance.is_some_and(|most| cost > most) {
                return Ok(());
            }
            let (id, is_new) = store.intern(keying.key(*rules, &state)?, state);
            let node = Node { cost, parent: from, is_open: true };
            if is_new {
                nodes.push(node);
            } else if cost < nodes[id as usize].cost {
                nodes[id as usize] = node;
            } else {
                return Ok(());
            }
            match cost.plus(pricing.checked_guess(&store.states()[id as usize])?) {
                Some(priority) => queue.push(id, priority, cost),
                None => *has_overflowed = true,
            }
            Ok(())
        })
    }

    pub fn route(&self, end: Id) -> Result<RouteOf<R>> {
        let cost = self.pricing.to_cost(self.nodes[end as usize].cost);
        route(self.rules, self.store.states(), &self.nodes, end, cost)
    }
}

fn ancestry<C>(nodes: &[Node<C>], id: Id) -> impl Iterator<Item = Id> {
    std::iter::successors(Some(id), |&id| Some(nodes[id as usize].parent).filter(|&parent| parent != NONE))
}

pub fn route<R: Weighted + ?Sized, C: Cost>(rules: &R, states: &[R::State], nodes: &[Node<C>], end: Id, cost: R::Cost) -> Result<RouteOf<R>> {
    let mut states: Vec<_> = ancestry(nodes, end).map(|id| states[id as usize].clone()).collect();
    states.reverse();
    Ok(Route { path: Path::replay(rules, states, |from, label, to| rules.cost(from, label, to))?, cost })
}
