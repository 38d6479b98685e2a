//! The chessboard argument: where every move changes the colour, a path has as many of one as of the other,
//! or one more.

use super::problem::{Problem, Shape};
use crate::Result;
use crate::limits::Budget;
use crate::store::{Id, NONE};

pub struct Colours {
    is_dark: Vec<bool>,
    /// How many nodes are light, and how many dark.
    counts: [usize; 2],
}

impl Colours {
    /// The two colours, if the moves from the first start show that there are such.
    pub fn of(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>> {
        let graph = &problem.graph;
        let from_first =
            (problem.starts > 1).then(|| graph.breadth_first([0], budget)).transpose()?;
        let depths = from_first.as_ref().map_or(&problem.depths, |(_, depths)| depths);
        let is_dark =
            budget.collect(depths.iter().map(|&depth| depth != NONE && depth % 2 == 1))?;
        let mut is_proper = true;
        graph.for_each_edge(budget, |from, to| {
            is_proper &= (is_dark[from as usize] != is_dark[to as usize]) | (from == to);
        })?;
        let dark = is_dark.iter().filter(|&&is_dark| is_dark).count();
        Ok(is_proper.then(|| Self { counts: [is_dark.len() - dark, dark], is_dark }))
    }

    #[inline]
    pub fn of_node(&self, node: Id) -> usize {
        self.is_dark[node as usize].into()
    }

    /// The most nodes in a path from one colour to another.
    pub fn most_nodes(&self, first: usize, last: usize) -> usize {
        let (same, other) = (self.counts[first], self.counts[1 - first]);
        if first == last {
            (2 * same.min(other + 1)).saturating_sub(1)
        } else {
            2 * same.min(other)
        }
    }

    /// Whether the colours of the ends leave room for a path of the problem's shape.
    pub fn allow(&self, problem: &Problem) -> bool {
        let has_start =
            |&colour: &usize| (0..problem.starts).any(|start| self.of_node(start) == colour);
        let has_goal =
            |&colour: &usize| problem.goals.iter().any(|&goal| self.of_node(goal) == colour);
        let fits = |first, last| match problem.shape {
            Shape::AnyLength | Shape::AtMost(_) => true,
            Shape::Exactly(moves) => {
                (first != last) == (moves % 2 == 1) && moves < self.most_nodes(first, last) as u64
            }
            Shape::OpenTour => self.most_nodes(first, last) == problem.nodes(),
            Shape::ClosedTour => self.counts[0] == self.counts[1] || problem.nodes() == 1,
        };
        (0..2).filter(has_start).any(|first| (0..2).filter(has_goal).any(|last| fits(first, last)))
    }
}
