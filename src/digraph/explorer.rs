//! The graph of a move set, written down a layer at a time.

use super::Digraph;
use crate::limits::Budget;
use crate::query::Query;
use crate::store::{Edge, Id, Needs, Nodes, Visitor};
use crate::traverse::{BreadthFirst, Threads};
use crate::{MoveSet, Result};

/// States in breadth-first order, the first `starts` of them the starts, and the moves between them.
pub struct Explorer<'r, R: MoveSet + ?Sized, E, F> {
    pub search: BreadthFirst<'r, R>,
    pub starts: Id,
    pub record: Record<E, F>,
}

/// The rows of the states expanded so far, and what `describe` made of each move.
pub struct Record<E, F> {
    pub graph: Digraph,
    pub data: Vec<E>,
    describe: F,
}

/// For an explorer that keeps only the targets.
pub fn no_data<S, M>(_: &S, _: M, _: &S) {}

impl<S, M, E, F: FnMut(&S, M, &S) -> E> Visitor<S, M> for Record<E, F> {
    type Offer = ();
    const NEEDS_EVERY_MOVE: bool = true;

    #[inline(always)]
    fn reserve(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        budget.reserve(&mut self.graph.targets, moves)?;
        budget.reserve(&mut self.data, moves)
    }

    #[inline(always)]
    fn offer(&mut self, nodes: &Nodes<S>, from: Id, label: M, to: &S) -> Result<Option<()>> {
        self.data.push((self.describe)(&nodes.states[from as usize], label, to));
        Ok(Some(()))
    }

    #[inline(always)]
    fn arrive(&mut self, _: &mut Nodes<S>, Edge { from, to, .. }: Edge, (): ()) -> Result<()> {
        while self.graph.nodes() < from as usize {
            self.graph.ends.push(self.graph.targets.len());
        }
        self.graph.targets.push(to);
        Ok(())
    }
}

impl<'r, R: MoveSet + ?Sized, E, F: FnMut(&R::State, R::Move, &R::State) -> E>
    Explorer<'r, R, E, F>
{
    pub fn new(
        query: &Query<'r, R>,
        threads: Threads<R>,
        describe: F,
        budget: &mut Budget,
    ) -> Result<Self> {
        let search = BreadthFirst::new(query, Needs::Ids, threads, budget)?;
        let record = Record { graph: Digraph::default(), data: Vec::new(), describe };
        Ok(Self { starts: search.layer.end, search, record })
    }

    /// Explores until it is `depth` moves deep, or has more than `size` states and moves.
    pub fn explore(&mut self, depth: u64, size: usize, budget: &mut Budget) -> Result<()> {
        while self.search.is_short_of(depth)
            && self.search.tree.len() + self.record.graph.edges() <= size
        {
            let layer = self.search.layer.clone();
            budget.reserve(&mut self.record.graph.ends, layer.len())?;
            self.search.advance(&mut self.record, budget)?;
            self.record.graph.end_rows(layer.end as usize, budget)?;
        }
        Ok(())
    }

    /// Whether every move so far leads one layer deeper.
    pub fn is_graded(&self) -> bool {
        let graph = &self.record.graph;
        let is_deeper = |from: Id, to: Id| self.search.depth_of(to) > self.search.depth_of(from);
        (0..graph.nodes() as Id)
            .all(|from| graph.neighbours(from).min().is_none_or(|to| is_deeper(from, to)))
    }

    /// As [`Digraph::breadth_first`] from the starts.
    pub fn layers(&self, budget: &mut Budget) -> Result<(Vec<Id>, Vec<u32>)> {
        budget.add_array::<[u32; 2]>(self.search.tree.len())?;
        let depths = self.search.depths().map(|depth| depth as u32);
        Ok(((0..self.search.layer.end).collect(), depths.collect()))
    }

    /// The states, the graph and the data of its moves. The states of the last layer have no moves.
    pub fn finish(self, budget: &mut Budget) -> Result<(Vec<R::State>, Digraph, Vec<E>)> {
        let Record { mut graph, data, .. } = self.record;
        let states = self.search.tree.into_states(budget);
        graph.end_rows(states.len(), budget)?;
        Ok((states, graph, data))
    }
}
