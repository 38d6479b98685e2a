//! Best-first search over a store. With no estimate it is Dijkstra's.
//!
//! A state whose cost improves is queued again, even if it has been expanded, so an estimate need
//! only be admissible. That also lets a crowd of about equal priority be expanded as one [`Batch`].

use num_traits::Zero;

use super::pricing::Pricing;
use super::queue::Queue;
use super::{Route, RouteOf};
use crate::limits::Budget;
use crate::number::Ranked;
use crate::store::{Batch, Id, Keying, Lookup, NONE, Query, Store};
use crate::{MoveSetExt, Path, Result, Weighted};

/// The fewest and the most states in a batch.
const CROWD: std::ops::Range<usize> = 6..64;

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
    batch: Batch<R::Move, R::State>,
    /// The states of the batch, and the cost through each of its moves.
    crowd: Vec<Id>,
    costs: Vec<P::Sum>,
    /// Whether the last states led to others as urgent. Ties then go deep, one state at a time.
    is_diving: bool,
    next_report: usize,
    pub bounds: Bounds<P::Sum>,
}

/// Which sums a search goes on with.
pub struct Bounds<C> {
    /// Moves past this cost are ignored.
    pub allowance: Option<C>,
    /// Whether a move was dropped because its cost did not fit the type.
    pub has_overflowed: bool,
}

impl<C: Ranked> Bounds<C> {
    #[inline(always)]
    fn sum(&mut self, a: C, b: C) -> Option<C> {
        let sum = a.plus(b);
        if sum.is_none() {
            self.has_overflowed = true;
        }
        sum
    }

    /// The cost of the way through `from` and one more move, if the search goes on with it.
    #[inline(always)]
    fn admit(&mut self, nodes: &[Node<C>], from: Id, spent: C, price: Option<C>) -> Option<C> {
        let cost = self.sum(spent, price?)?;
        let terms = || ancestry(nodes, from).count();
        self.allowance.is_none_or(|most| !cost.exceeds(most, terms)).then_some(cost)
    }

    /// The priority of a state, unless it is hopeless.
    #[inline(always)]
    fn priority(&mut self, cost: C, guess: Option<C>) -> Option<C> {
        self.sum(cost, guess?)
    }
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
            batch: Batch::new(),
            crowd: Vec::new(),
            costs: Vec::new(),
            is_diving: false,
            next_report: 0,
            bounds: Bounds { allowance: None, has_overflowed: false },
        };
        for start in &query.starts {
            if let (id, true) = search.store.insert(query.rules, start.clone(), budget)? {
                search.nodes.push(Node { cost: P::Sum::zero(), parent: NONE, is_open: true });
                search.enqueue(id)?;
                search.starts += 1;
            }
        }
        Ok(search)
    }

    /// Frees the states of a search that has run out, and says whether it dropped any sum.
    pub fn finish(self) -> (P, bool) {
        (self.pricing, self.bounds.has_overflowed)
    }

    pub fn state(&self, id: Id) -> &R::State {
        &self.store.states()[id as usize]
    }

    /// Expands states in order until `stop` holds for one, which is given unexpanded.
    #[inline]
    pub fn run(
        &mut self,
        mut stop: impl FnMut(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Id>> {
        while let Some(id) = self.queue.pop() {
            if !std::mem::take(&mut self.nodes[id as usize].is_open) {
                continue;
            }
            if stop(self.state(id)) {
                return Ok(Some(id));
            }
            if self.is_diving || self.queue.crowd() < CROWD.start {
                self.expand(id, budget)?;
            } else {
                self.gather(id, &mut stop)?;
                self.expand_crowd(budget)?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub fn expand(&mut self, from: Id, budget: &mut Budget) -> Result<()> {
        self.store.adapt(self.rules, budget)?;
        self.batch.moves.refill(self.rules, &self.store.states()[from as usize])?;
        let count = self.batch.moves.list.len();
        self.store.reserve(count, budget)?;
        // One loop for each kind of key.
        match self.store.keying() {
            Keying::Hash => self.relax(from, Keying::Hash),
            Keying::Index(len) => self.relax(from, Keying::Index(len)),
        }?;
        self.account(from, count, budget)
    }

    #[inline(always)]
    fn relax(&mut self, from: Id, keying: Keying) -> Result<()> {
        let Self { rules, pricing, store, nodes, queue, batch, bounds, is_diving, .. } = self;
        let (spent, mut position) = (nodes[from as usize].cost, 0);
        *is_diving = false;
        batch.moves.try_drain(
            #[inline(always)]
            |label, state| {
                let price =
                    pricing.price(&store.states()[from as usize], || position, &label, &state)?;
                position += 1;
                let Some(cost) = bounds.admit(nodes, from, spent, price) else { return Ok(()) };
                let (id, is_new) = store.intern(keying.key(*rules, &state)?, state);
                let node = Node { cost, parent: from, is_open: true };
                if is_new {
                    nodes.push(node);
                } else if cost < nodes[id as usize].cost {
                    nodes[id as usize] = node;
                } else {
                    return Ok(());
                }
                if let Some(priority) =
                    bounds.priority(cost, pricing.guess(&store.states()[id as usize])?)
                {
                    *is_diving |= queue.push(id, priority, cost);
                }
                Ok(())
            },
        )
    }

    /// Takes `first` and the states next in the queue as the crowd. A goal goes back, since only the
    /// first in the queue is sure to have its final cost.
    #[inline(never)]
    fn gather(&mut self, first: Id, stop: &mut impl FnMut(&R::State) -> bool) -> Result<()> {
        self.crowd.clear();
        self.crowd.push(first);
        for _ in 0..self.queue.crowd().min(CROWD.end) {
            self.crowd.extend(self.queue.pop());
        }
        let mut kept = 1;
        for at in 1..self.crowd.len() {
            let id = self.crowd[at];
            self.crowd[kept] = id;
            let is_open = std::mem::take(&mut self.nodes[id as usize].is_open);
            if is_open && stop(self.state(id)) {
                self.nodes[id as usize].is_open = true;
                self.enqueue(id)?;
            } else {
                kept += usize::from(is_open);
            }
        }
        self.crowd.truncate(kept);
        Ok(())
    }

    #[inline(never)]
    fn expand_crowd(&mut self, budget: &mut Budget) -> Result<()> {
        self.store.adapt(self.rules, budget)?;
        let (mut done, mut urgent) = (0, 0);
        while done < self.crowd.len() {
            let Self { rules, pricing, store, nodes, batch, bounds, costs, .. } = self;
            let (crowd, states) = (&self.crowd[done..], store.states());
            done += batch.list(*rules, crowd.iter().map(|&id| &states[id as usize]), None);
            let count = batch.moves.list.len();
            costs.resize(count, P::Sum::zero());
            batch.key(
                *rules,
                store.keying(),
                #[inline(always)]
                |owner, place, label, state| {
                    let (from, source) = (crowd[owner], &states[crowd[owner] as usize]);
                    let price = pricing.price(
                        source,
                        || place.saturating_sub(first_place(*rules, &crowd[..owner], states)),
                        label,
                        state,
                    )?;
                    let cost = bounds.admit(nodes, from, nodes[from as usize].cost, price);
                    costs[place] = cost.unwrap_or_else(P::Sum::zero);
                    Ok((from, cost.is_some()))
                },
            );
            batch.failure.take().map_or(Ok(()), Err)?;
            store.intern_all(batch, budget)?;

            let improved = improve(nodes, batch, costs);
            for at in 0..improved {
                urgent += usize::from(self.enqueue(self.batch.targets[at])?);
            }
            self.account(self.crowd[0], count, budget)?;
        }
        self.is_diving = 2 * urgent > done;
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, id: Id) -> Result<bool> {
        let cost = self.nodes[id as usize].cost;
        let priority =
            self.bounds.priority(cost, self.pricing.guess(&self.store.states()[id as usize])?);
        Ok(priority.is_some_and(
            #[inline(always)]
            |priority| self.queue.push(id, priority, cost),
        ))
    }

    #[inline(always)]
    fn account(&mut self, latest: Id, moves: usize, budget: &mut Budget) -> Result<()> {
        if self.store.len() + self.queue.len() > self.next_report {
            // Depths are not stored, so one is traced now and then, for reports.
            self.next_report = (self.store.len() + self.queue.len()) / 8 * 9 + 256;
            budget.set_depth(ancestry(&self.nodes, latest).count() as u64 - 1);
            budget.check_memory(self.store.bytes() + self.queue.bytes())?;
        }
        budget.set_states(self.store.len() as u64)?;
        budget.spend(moves as u64 + 1)
    }

    pub fn route(&self, end: Id) -> Result<RouteOf<R>> {
        let cost = self.pricing.to_cost(self.nodes[end as usize].cost);
        route(self.rules, self.store.states(), &self.nodes, end, cost)
    }
}

/// Gives the batch's targets their new costs where those are lower, moves those targets to the front
/// of their list, and says how many they are.
#[inline(always)]
fn improve<M, S, C: Ranked>(
    nodes: &mut Vec<Node<C>>,
    batch: &mut Batch<M, S>,
    costs: &[C],
) -> usize {
    let Batch { arrivals, targets, fresh, .. } = batch;
    let offer = |arrival: usize| Node {
        cost: costs[arrivals[arrival].place as usize],
        parent: arrivals[arrival].from,
        is_open: true,
    };
    let known = nodes.len() as Id;
    nodes.extend(fresh.iter().map(|&arrival| offer(arrival as usize)));
    fresh.resize(targets.len(), 0);
    let mut count = 0;
    for (arrival, &target) in targets.iter().enumerate() {
        fresh[count] = arrival as u32;
        count += usize::from(offer(arrival).cost < nodes[target as usize].cost);
    }
    let mut improved = 0;
    for &arrival in &fresh[..count] {
        let (target, offer) = (targets[arrival as usize], offer(arrival as usize));
        if offer.cost < nodes[target as usize].cost {
            (nodes[target as usize], targets[improved]) = (offer, target);
            improved += usize::from(target < known);
        }
    }
    targets.truncate(improved);
    targets.extend(known..nodes.len() as Id);
    targets.len()
}

/// Where the moves after those of `earlier` begin in a batch, for an error message.
#[cold]
fn first_place<R: Weighted + ?Sized>(rules: &R, earlier: &[Id], states: &[R::State]) -> usize {
    earlier.iter().map(|&id| rules.moves_from(&states[id as usize]).count()).sum()
}

fn ancestry<C>(nodes: &[Node<C>], id: Id) -> impl Iterator<Item = Id> {
    std::iter::successors(Some(id), |&id| {
        Some(nodes[id as usize].parent).filter(|&parent| parent != NONE)
    })
}

pub fn route<R: Weighted + ?Sized, C: Ranked>(
    rules: &R,
    states: &[R::State],
    nodes: &[Node<C>],
    end: Id,
    cost: R::Cost,
) -> Result<RouteOf<R>> {
    let mut states: Vec<_> = ancestry(nodes, end).map(|id| states[id as usize].clone()).collect();
    states.reverse();
    Ok(Route {
        path: Path::replay(rules, states, |from, label, to| rules.cost(from, label, to))?,
        cost,
    })
}
