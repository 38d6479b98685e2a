//! Every shortest path: the moves that go one layer deeper.
//!
//! On a board whose moves can be undone, a wave from the goals first shows which of those lead anywhere.

use super::{Bfs, PathSetOf};
use crate::digraph::{Diagram, lift};
use crate::limits::Budget;
use crate::move_set::sealed::Layout;
use crate::number::Total;
use crate::query::Goal;
use crate::stencil::{Keep, Wave};
use crate::store::{Edge, Id, Needs, Nodes, Visitor};
use crate::traverse::{BreadthFirst, points, wave};
use crate::{MoveSet, Result};

struct Deeper<'r, S, M> {
    diagram: Diagram<M>,
    next_layer: Id,
    /// The distances to the goals, and the distance that is left after the next move.
    guide: Option<(Wave<'r>, &'r dyn Layout<S, M>)>,
    left: u64,
}

impl<S: Clone, M> Visitor<S, M> for Deeper<'_, S, M> {
    type Offer = M;

    #[inline(always)]
    fn reserve(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        self.diagram.reserve(moves, budget)
    }

    #[inline(always)]
    fn offer(&mut self, _: &Nodes<S>, _: Id, label: M, to: &S) -> Result<Option<M>> {
        // Only a copy goes to the layout, so the state itself can stay in registers.
        let leads_on = self.guide.as_ref().is_none_or(|(wave, layout)| {
            wave.depth_of(layout.point(&to.clone())) == Some(self.left)
        });
        Ok(leads_on.then_some(label))
    }

    #[inline(always)]
    fn arrive(&mut self, _: &mut Nodes<S>, edge: Edge, label: M) -> Result<()> {
        let Edge { from, to, is_new } = edge;
        if is_new {
            self.diagram.replace(from, label, to);
        } else if to >= self.next_layer {
            self.diagram.add(from, label, to);
        }
        Ok(())
    }
}

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    pub(super) fn all_paths(&self, goal: Goal<R::State>) -> Result<Option<PathSetOf<R>>> {
        self.query.find(goal, |budget| {
            let goals = goal.listed().filter(|_| self.query.rules.is_reversible());
            let mut guide = goals
                .and_then(|goals| wave(&self.query, goals, Keep::Depths, budget))
                .zip(self.query.layout());
            let mut distance = 0;
            if let Some((wave, layout)) = &mut guide {
                let starts = points(*layout, &self.query.starts);
                if wave.run_to_any(&starts, self.within, budget)?.is_none() {
                    return Ok(None);
                }
                budget.add_memory(wave.bytes())?;
                distance = wave.depth();
            }
            let is_goal = goal.test(self.query.rules, budget)?;
            let mut search = BreadthFirst::new(&self.query, Needs::Ids, self.threads, budget)?;
            let mut deeper = Deeper {
                diagram: Diagram::new(search.tree.len()),
                next_layer: 0,
                guide,
                left: distance,
            };
            let ends = loop {
                let ends = search.tree.select(search.layer.clone(), &is_goal, budget)?;
                if !ends.is_empty() {
                    break ends;
                }
                if !search.is_short_of(self.within) {
                    return Ok(None);
                }
                deeper.next_layer = search.layer.end;
                deeper.left = deeper.left.saturating_sub(1);
                search.advance(&mut deeper, budget)?;
            };
            let states = search.tree.into_states(budget);
            let (source, total) =
                ((self.query.rules, &states[..]), Total::Whole(search.depth.into()));
            let set =
                deeper.diagram.into_paths(source, |node| node, (&[], &ends), total, budget)?;
            let starts = self.query.starts.iter().map(|start| (start, 1));
            lift(set, self.query.rules, starts, |_, _, _| 0u8, budget).map(Some)
        })
    }
}
