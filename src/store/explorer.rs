//! The graph of a move set, written down a layer at a time.

use std::ops::Range;

use super::{Adjacency, Id, Lookup, Query, Store, Sweep, Watch};
use crate::limits::Budget;
use crate::{MoveSet, Result};

impl<S> Watch<S> for Adjacency {
    const EVERY_MOVE: bool = true;

    #[inline(always)]
    fn arrive(&mut self, from: Id, to: Id) {
        self.end_rows(from as usize);
        self.push(to);
    }

    /// Twice the graph, since whatever uses it makes a copy or two.
    fn bytes(&self) -> u64 {
        2 * self.bytes()
    }
}

pub struct Explorer<'r, R: MoveSet + ?Sized> {
    sweep: Sweep<'r, R>,
    graph: Adjacency,
    starts: Id,
    depth: u64,
}

/// States in breadth-first order, the first `starts` of them the starts, and the moves between them.
/// If exploring stopped at a depth, the states at that depth have no moves.
pub struct Explored<S> {
    pub store: Store<S>,
    pub graph: Adjacency,
    pub starts: Id,
}

impl<'r, R: MoveSet + ?Sized> Explorer<'r, R> {
    pub fn new(query: &Query<'r, R>, budget: &mut Budget) -> Result<Self> {
        let sweep = Sweep::new(query, Lookup::Id, false, budget)?;
        Ok(Self { starts: sweep.store.len() as Id, sweep, graph: Adjacency::default(), depth: 0 })
    }

    /// Everything within `depth` moves of the starts.
    pub fn within(
        query: &Query<'r, R>,
        depth: u64,
        budget: &mut Budget,
    ) -> Result<Explored<R::State>> {
        let mut explorer = Self::new(query, budget)?;
        while explorer.is_short_of(depth) {
            explorer.deepen(budget)?;
        }
        explorer.finish(budget)
    }

    pub fn states(&self) -> &[R::State] {
        self.sweep.store.states()
    }

    /// The rows written so far.
    pub fn graph(&self) -> &Adjacency {
        &self.graph
    }

    /// The states whose moves have yet to be listed.
    pub fn last_layer(&self) -> Range<Id> {
        self.graph.nodes() as Id..self.states().len() as Id
    }

    pub fn starts(&self) -> Id {
        self.starts
    }

    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// Whether there may be more states within `depth` moves.
    pub fn is_short_of(&self, depth: u64) -> bool {
        self.depth < depth && !self.last_layer().is_empty()
    }

    pub fn deepen(&mut self, budget: &mut Budget) -> Result<()> {
        let layer = self.last_layer();
        budget.set_depth(self.depth);
        self.sweep.expand(layer.clone(), &mut self.graph, budget)?;
        self.graph.end_rows(layer.end as usize);
        self.depth += 1;
        Ok(())
    }

    pub fn finish(mut self, budget: &mut Budget) -> Result<Explored<R::State>> {
        self.graph.end_rows(self.states().len());
        budget.add_memory(self.sweep.store.bytes() + 2 * self.graph.bytes())?;
        Ok(Explored { store: self.sweep.store, graph: self.graph, starts: self.starts })
    }
}
