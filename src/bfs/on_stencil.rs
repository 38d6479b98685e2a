//! Searches on a board, through the bit-parallel kernels.

use super::{Bfs, Found, Goal, Want};
use crate::limits::Budget;
use crate::move_set::sealed::Layout;
use crate::stencil::{Detour, Keep, Point, Wave};
use crate::{MoveSet, Path, Result};

pub(super) type LayoutOf<'r, R> = &'r dyn Layout<<R as MoveSet>::State, <R as MoveSet>::Move>;

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    /// A wave that is about to reach the starts, if the rules have a stencil that it can serve.
    pub(super) fn wave(&self, keep: Keep, budget: &Budget) -> Option<(Wave<'r>, LayoutOf<'r, R>)> {
        let layout = self.query.layout()?;
        let mut wave = Wave::new(layout.stencil(), keep, budget)?;
        self.query.starts.iter().for_each(|start| wave.seed(layout.point(start)));
        Some((wave, layout))
    }

    /// `None` if no kernel serves this board.
    pub(super) fn on_stencil(
        &self,
        layout: LayoutOf<'r, R>,
        goal: &mut Goal<R::State>,
        want: Want,
        budget: &mut Budget,
    ) -> Option<Result<Found<R>>> {
        let path = |(start, leaps): (Point, Vec<u32>)| Path::of_leaps(layout, start, &leaps);
        if let (Goal::AnyOf([goal]), [start]) = (&goal, &self.query.starts[..])
            && let start = layout.point(start)
            && let Some(mut detour) =
                Detour::new(layout.stencil(), start, layout.point(goal), budget)
        {
            let found = detour.distance(self.within.min(detour.horizon()), budget);
            let answer = |distance| {
                (distance, (want == Want::Path).then(|| path((start, detour.trace(distance)))))
            };
            if found != Ok(None) || detour.horizon() == u64::MAX {
                return Some(found.map(|found| found.map(answer)));
            }
        }

        let (mut wave, _) =
            self.wave(if want == Want::Path { Keep::Trail } else { Keep::Seen }, budget)?;
        let end = match goal {
            Goal::AnyOf(goals) => {
                let goals: smallvec::SmallVec<[_; 1]> =
                    goals.iter().map(|goal| layout.point(goal)).collect();
                wave.run_to_any(&goals, self.within, budget)
            }
            Goal::Where(is_goal) => {
                self.first_where(&mut wave, |point| is_goal(&layout.state(point)), budget)
            }
        };
        let answer =
            |end| (wave.depth(), (want == Want::Path).then(|| path(wave.trace(end, wave.depth()))));
        Some(end.map(|end| end.map(answer)))
    }

    fn first_where(
        &self,
        wave: &mut Wave,
        mut is_goal: impl FnMut(Point) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Point>> {
        for depth in 0..=self.within {
            wave.run(depth, budget)?;
            let end = wave.front().find(|&point| is_goal(point));
            if end.is_some() || wave.is_spent() {
                return Ok(end);
            }
        }
        Ok(None)
    }
}
