//! What the cost kernel has settled, in the terms of the move set.

use super::points;
use crate::limits::Budget;
use crate::move_set::layout_of;
use crate::path::PathOf;
use crate::query::Query;
use crate::stencil::{CostSearch, Point, Settled};
use crate::{MoveSet, Path, Result};

/// Costs are in the units of the search.
pub struct OnBoard<'r, R: ?Sized> {
    pub settled: Settled<'r>,
    pub rules: &'r R,
}

impl<'r, R: MoveSet + ?Sized> OnBoard<'r, R> {
    /// Settles cells up to the nearest of `goals` and a cost of `most`, unless the kernel declines.
    #[inline]
    pub fn search(
        query: &Query<'r, R>,
        search: CostSearch<'r>,
        (goals, most): (&[R::State], u64),
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let (rules, layout) = (query.rules, layout_of(query.rules));
        let settled =
            search.run(&points(layout, &query.starts), &points(layout, goals), most, budget)?;
        Ok(settled.map(|settled| Self { settled, rules }))
    }

    #[inline]
    pub fn point(&self, state: &R::State) -> Point {
        layout_of(self.rules).point(state)
    }

    pub fn iter(&self) -> impl Iterator<Item = (R::State, u32)> {
        self.settled.iter().map(|(point, cost)| (layout_of(self.rules).state(point), cost))
    }

    /// The cost of `end` and the path to it, if it is settled.
    #[inline]
    pub fn path(&self, end: Point, budget: &mut Budget) -> Result<Option<(u32, PathOf<R>)>> {
        let Some(cost) = self.settled.cost(end) else { return Ok(None) };
        let (start, leaps) = self.settled.trace(end);
        Ok(Some((cost, Path::of_leaps(layout_of(self.rules), start, &leaps, budget)?)))
    }
}
