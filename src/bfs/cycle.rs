//! The shortest way back to a start: one move, and then the nearest goal.

use foldhash::HashSet;

use super::{Bfs, PathOf};
use crate::limits::Budget;
use crate::query::Goal;
use crate::traverse::Want;
use crate::{MoveSet, MoveSetExt, Path, Result};

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// A shortest path of one move or more from a start back to the same start, or `None` if there is none. A move
    /// that is undone at once is a cycle of two. Under [`up_to`](MoveSetExt::up_to) it may end in any state that is
    /// equivalent to the start.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(s·(n + m)) for s starts: one [`bfs`](crate::bfs) search for each.
    ///
    /// ```
    /// use moveset::{bfs, from_fn};
    ///
    /// let dial = from_fn(|&at: &u32, out| out.extend([3, 5].map(|turn| (turn, (at + turn) % 16))));
    /// assert_eq!(bfs(&dial, 0).shortest_cycle()?.unwrap().states(), [0, 3, 6, 11, 0]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn shortest_cycle(&self) -> Result<Option<PathOf<R>>> {
        self.query.run(Goal::Anywhere, |budget| {
            let (mut shortest, mut within) = (None, self.within);
            let mut tried = HashSet::default();
            for start in self.query.starts.iter().filter(|&start| tried.insert(start)) {
                if let Some(cycle) =
                    budget.scoped(|budget| self.cycle_through(start, within, budget))?
                {
                    within = cycle.steps() - 1;
                    shortest = Some(cycle);
                }
                budget.carry_states();
            }
            Ok(shortest)
        })
    }

    fn cycle_through(
        &self,
        start: &R::State,
        within: u64,
        budget: &mut Budget,
    ) -> Result<Option<PathOf<R>>> {
        let mut first_moves = Vec::from_iter(self.query.rules.try_moves_from(start)?);
        budget.spend(1 + first_moves.len() as u64)?;
        if within == 0 || first_moves.is_empty() {
            return Ok(None);
        }
        let query = self.query.with_starts(first_moves.iter().map(|(_, to)| to.clone()).collect());
        let onward = Self {
            query,
            within: if within == u64::MAX { within } else { within - 1 },
            threads: self.threads,
        };
        let Some((_, Some(rest))) = onward.search(Goal::at(start), Want::Path, budget)? else {
            return Ok(None);
        };
        first_moves.retain(|(_, to)| to == rest.start());
        let (mut states, mut moves) = rest.into_parts();
        states.insert(0, start.clone());
        moves.insert(0, first_moves.swap_remove(0).0);
        Path::new(states, moves).map(Some)
    }
}
