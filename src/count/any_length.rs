//! The number of paths to a goal, whatever their length.

use std::fmt::Debug;

use super::{Goal, Walks};
use crate::number::to_count;
use crate::store::{Explored, Explorer, Query};
use crate::{Count, Error, MoveSet, MoveSetExt, Result};

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The number of paths of any length that end on first reaching a goal. With no goal, the number
    /// of all walks. The states before the goal must be finitely many.
    ///
    /// # Errors
    /// [`Error::Cycle`] if a cycle lies on the way to a goal. One in a dead end does no harm.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, walks};
    ///
    /// let board = Board::new(Grid::open(4, 4)?, Rule::offsets([(1, 0), (0, 1), (1, 1)]));
    /// assert_eq!(walks(&board, Cell::new(0, 0)).to(&Cell::new(3, 3)).count_paths::<u32>()?, 63);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_paths<T: Count>(&self) -> Result<T>
    where
        R::State: Debug,
    {
        let budget = &mut self.begin()?;
        let has_goal = !matches!(self.goal, Goal::Anywhere);
        let until_goal = self.query.rules.filter_moves(|from, _, _| !(has_goal && self.is_goal(from)));
        let query = Query { rules: &until_goal, starts: self.query.starts.clone(), limits: self.query.limits.clone(), threads: None };
        let Explored { store, mut graph, starts } = Explorer::within(&query, u64::MAX, budget)?;
        let state = |node: u32| &store.states()[node as usize];
        let order = graph
            .order_between(starts, |node| self.is_goal(state(node)))
            .map_err(|cycle| Error::Cycle { states: cycle.into_iter().map(|node| format!("{:?}", state(node))).collect() })?;
        let onward = |node: usize| graph.neighbours(node as u32).map(|to| to as usize);
        let is_end = |node: usize| self.is_goal(state(node as u32));
        let order = order.into_iter().map(|node| node as usize);
        to_count(crate::path::count_through(graph.nodes(), 0..starts as usize, order, onward, is_end, budget)?)
    }
}
