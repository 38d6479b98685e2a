//! Best-first search over a tree. With no estimate it is Dijkstra's.
//!
//! A state whose cost improves is queued again, even if it has been expanded, so an estimate need only
//! be admissible.

use super::queue::Queue;
use crate::digraph::Diagram;
use crate::limits::Budget;
use crate::number::Ranked;
use crate::query::Query;
use crate::store::{Edge, Id, Needs, Nodes, Tree, Visitor};
use crate::{MoveSet, Moves, Result};

/// What a search adds up.
pub trait Pricing<S, M> {
    type Sum: Ranked;

    /// The price of the move at `position` among those from `from`, or `None` if it is forbidden.
    fn price(&self, from: &S, position: usize, label: &M, to: &S) -> Result<Option<Self::Sum>>;

    /// A lower bound on what is left to pay, or `None` if the state is hopeless.
    fn guess(&self, state: &S) -> Result<Option<Self::Sum>>;
}

type Stop<'a, S, C> = &'a mut dyn FnMut(&S, C) -> bool;

pub struct BestFirst<'r, 'p, R: MoveSet + ?Sized, P: Pricing<R::State, R::Move>> {
    pub tree: Tree<'r, R>,
    pub frontier: Frontier<'p, R::Move, P::Sum, P>,
    moves: Moves<R::Move, R::State>,
}

pub struct Frontier<'p, M, C: Ranked, P> {
    pricing: &'p P,
    /// The least cost so far of each state, and whether it waits to be expanded at that cost. Queue
    /// entries for any other are stale.
    labels: Vec<(C, bool)>,
    /// The moves that can arrive before anything has to grow.
    room: usize,
    queue: Queue<C>,
    /// Moves past this cost are ignored.
    pub allowance: Option<C>,
    /// Whether a move was dropped because its cost did not fit the type.
    pub has_overflowed: bool,
    /// Whether a state was left unexpanded for its estimate.
    pub has_pruned: bool,
    /// If it is set, every move that reaches its target at the least cost so far.
    pub ties: Option<Diagram<M>>,
    /// The cost of the state that is being expanded, and the number of its moves so far.
    spent: C,
    position: usize,
}

impl<M, C: Ranked, P> Frontier<'_, M, C, P> {
    #[inline]
    pub fn cost(&self, id: Id) -> C {
        self.labels[id as usize].0
    }

    pub fn keep_ties(&mut self) {
        self.ties = Some(Diagram::new(self.labels.len()));
        self.room = 0;
    }

    /// The cost of each state in turn.
    pub fn into_costs(self) -> impl Iterator<Item = C> {
        self.labels.into_iter().map(|(cost, _)| cost)
    }

    /// Takes the most promising state that waits, to be expanded next.
    #[inline(always)]
    fn pop(&mut self) -> Option<Id> {
        loop {
            let id = self.queue.pop()?;
            let (cost, is_open) = &mut self.labels[id as usize];
            if std::mem::take(is_open) {
                self.spent = *cost;
                self.position = 0;
                return Some(id);
            }
        }
    }

    #[inline(never)]
    fn grow(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        self.room = moves + (self.labels.len() / 16).clamp(96, 4096);
        budget.reserve(&mut self.labels, self.room)?;
        self.queue.reserve(self.room, budget)?;
        self.ties.as_mut().map_or(Ok(()), |ties| ties.reserve(self.room, budget))
    }

    #[inline(always)]
    fn sum(&mut self, a: C, b: Option<C>) -> Result<Option<C>> {
        let Some(b) = b else { return Ok(None) };
        let sum = a.plus_or_drop(b)?;
        if sum.is_none() {
            self.has_overflowed = true;
        }
        Ok(sum)
    }

    #[inline(always)]
    fn enqueue<S>(&mut self, id: Id, state: &S, cost: C) -> Result<()>
    where
        P: Pricing<S, M, Sum = C>,
    {
        match self.sum(cost, self.pricing.guess(state)?)? {
            Some(priority) => self.queue.push(id, priority, cost),
            None => self.has_pruned = true,
        }
        Ok(())
    }
}

impl<S: std::hash::Hash, M, C: Ranked, P: Pricing<S, M, Sum = C>> Visitor<S, M>
    for Frontier<'_, M, C, P>
{
    /// The label, its price, and the cost through it.
    type Offer = (M, C, C);

    #[inline(always)]
    fn reserve(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        if self.room < moves {
            self.grow(moves, budget)?;
        }
        self.room -= moves;
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, nodes: &Nodes<S>, from: Id, label: M, to: &S) -> Result<Option<(M, C, C)>> {
        let price = self.pricing.price(&nodes.states[from as usize], self.position, &label, to)?;
        self.position += 1;
        let Some((cost, price)) = self.sum(self.spent, price)?.zip(price) else { return Ok(None) };
        let is_too_costly = |most| cost.exceeds(most, || nodes.ancestry(from).count());
        Ok((!self.allowance.is_some_and(is_too_costly)).then_some((label, price, cost)))
    }

    #[inline(always)]
    fn arrive(&mut self, nodes: &mut Nodes<S>, edge: Edge, offer: (M, C, C)) -> Result<()> {
        let Edge { from, to, is_new } = edge;
        let (label, price, cost) = offer;
        if is_new {
            self.labels.push((cost, true));
        } else {
            let known = self.cost(to);
            if let Some(ties) = &mut self.ties
                && cost.ties(known)
            {
                // A price that even a precise sum has lost must not close a cycle.
                if cost != self.spent || price == C::FREE {
                    ties.add(from, label, to);
                }
                return Ok(());
            }
            if cost >= known {
                return Ok(());
            }
            self.labels[to as usize] = (cost, true);
            nodes.parents[to as usize] = from;
        }
        if let Some(ties) = &mut self.ties {
            ties.replace(from, label, to);
        }
        self.enqueue(to, &nodes.states[to as usize], cost)
    }
}

impl<'r, 'p, R: MoveSet + ?Sized, P: Pricing<R::State, R::Move>> BestFirst<'r, 'p, R, P> {
    #[inline]
    pub fn new(query: &Query<'r, R>, pricing: &'p P, budget: &mut Budget) -> Result<Self> {
        let tree = Tree::new(query, Needs::Ids, budget)?;
        let zero = P::Sum::FREE;
        let mut frontier = Frontier {
            pricing,
            labels: Vec::new(),
            room: 0,
            queue: Queue::new(),
            allowance: None,
            has_overflowed: false,
            has_pruned: false,
            ties: None,
            spent: zero,
            position: 0,
        };
        Visitor::<R::State, _>::reserve(&mut frontier, tree.len(), budget)?;
        for (start, id) in tree.states().iter().zip(0..) {
            frontier.labels.push((zero, true));
            frontier.enqueue(id, start, zero)?;
        }
        Ok(Self { tree, frontier, moves: Moves::for_one_state() })
    }

    /// Expands states in order until `stop` holds for one and its cost. That one is given unexpanded,
    /// and may be given back as `resumed` to go on.
    #[inline(never)]
    pub fn run(
        &mut self,
        mut resumed: Option<Id>,
        mut stop: Option<Stop<R::State, P::Sum>>,
        budget: &mut Budget,
    ) -> Result<Option<Id>> {
        let Self { tree, frontier, moves } = self;
        let mut next_depth_report = 256;
        let mut end = None;
        tree.expand(
            moves,
            frontier,
            budget,
            #[inline(always)]
            |nodes, frontier, work, budget| {
                budget.set_states(nodes.states.len() as u64)?;
                budget.spend(work)?;
                if resumed.is_some() {
                    return Ok(resumed.take());
                }
                let Some(id) = frontier.pop() else { return Ok(None) };
                if stop
                    .as_mut()
                    .is_some_and(|stop| stop(&nodes.states[id as usize], frontier.spent))
                {
                    end = Some(id);
                    return Ok(None);
                }
                if nodes.states.len() > next_depth_report {
                    // Depths are not stored, so one is traced now and then.
                    next_depth_report = nodes.states.len() / 4 * 5;
                    budget.set_depth(nodes.ancestry(id).count() as u64 - 1);
                }
                Ok(Some(id))
            },
        )?;
        Ok(end)
    }
}
