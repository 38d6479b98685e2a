//! Every shortest path: the explored graph, less the moves that do not go one layer deeper.

use super::{Bfs, PathSetOf};
use crate::limits::Budget;
use crate::path::Diagram;
use crate::store::{Explored, Explorer, Id};
use crate::{MoveSet, PathSet, Result};

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    pub(super) fn all_paths(
        &self,
        mut budget: Budget,
        mut is_goal: impl FnMut(&R::State) -> bool,
    ) -> Result<Option<PathSetOf<R>>> {
        let mut explorer = Explorer::new(&self.query, &mut budget)?;
        // For each state, the number at which its layer ends.
        let mut layer_ends = Vec::new();
        let (last_layer, goals) = loop {
            let layer = explorer.last_layer();
            layer_ends.resize(layer.end as usize, layer.end);
            let goals: Vec<bool> =
                explorer.states()[layer.start as usize..].iter().map(&mut is_goal).collect();
            if goals.contains(&true) {
                break (layer.start, goals);
            }
            if !explorer.is_short_of(self.within) {
                return Ok(None);
            }
            explorer.deepen(&mut budget)?;
        };
        let Explored { store, mut graph, starts } = explorer.finish(&mut budget)?;
        graph.retain(|from, to| to >= layer_ends[from as usize]);
        let is_end = &|node: Id| node >= last_layer && goals[(node - last_layer) as usize];
        let diagram = Diagram { graph, roots: starts, state_of: &|node| node, is_end };
        PathSet::new(self.query.rules, store.states(), diagram, &self.query.limits, &mut budget)
            .map(Some)
    }
}
