//! Cheapest routes through the stencil kernels, where the moves and the costs are both a board's own.

use super::pricing::from_f64;
use super::{Route, RouteOf};
use crate::limits::Budget;
use crate::move_set::sealed::{Metric, Token};
use crate::number::{Length, Ranked, Scale};
use crate::query::{Goal, Query};
use crate::stencil::{CostSearch, Direction, Point, Settled, Stencil};
use crate::traverse::{LayoutOf, Want, nearest_on_stencil, points};
use crate::{MoveSet, Path, Result, Weighted};

type MetricOf<'r, R> = &'r dyn Metric<<R as MoveSet>::State, <R as MoveSet>::Move>;

/// What the cost kernel has settled, in the terms of the move set.
pub struct OnBoard<'r, R: Weighted + ?Sized> {
    pub settled: Settled<'r>,
    layout: LayoutOf<'r, R>,
    scale: Scale,
}

#[inline]
fn board<'r, R: Weighted + ?Sized>(
    query: &Query<'r, R>,
) -> Option<(LayoutOf<'r, R>, MetricOf<'r, R>)> {
    // A board's costs are floats, so for other types none of this need be compiled.
    if const { R::Cost::IS_INTEGER } { None } else { query.layout().zip(query.rules.metric(Token)) }
}

#[inline]
fn cost_search<'r, S, M>(
    stencil: Stencil<'r>,
    metric: &'r dyn Metric<S, M>,
) -> Option<CostSearch<'r>> {
    CostSearch::new(stencil, metric.tariff(stencil)?, Direction::Forwards)
}

/// The answer of a kernel, if one serves the query.
#[inline]
pub fn route_on_board<R: Weighted + ?Sized>(
    query: &Query<R>,
    goal: Goal<R::State>,
    has_estimate: bool,
    budget: &mut Budget,
) -> Result<Option<Option<RouteOf<R>>>> {
    let Some((layout, metric)) = board(query) else { return Ok(None) };
    // The kernels need no estimate, but for a goal that only the estimate can place.
    if metric.counts_moves() && (goal.listed().is_some() || !has_estimate) {
        let route = |(steps, path): (u64, Option<_>)| {
            Some(Route { cost: from_f64(steps as f64), path: path? })
        };
        let found = nearest_on_stencil(query, goal, u64::MAX, Want::Path, budget)?;
        return Ok(found.map(|found| found.and_then(route)));
    }
    let Some(goals) = goal.listed() else { return Ok(None) };
    let stencil = layout.stencil();
    if let (Scale::Exact, [start], [goal]) = (metric.scale(), &query.starts[..], goals)
        && let Some(jumps) = stencil.jumps().filter(|jumps| budget.has_room_for(2 * jumps.bytes()))
        && let Some(search) = cost_search(stencil, metric)
        && let (start, goal) = (layout.point(start), layout.point(goal))
        && !search.outruns_jumps(start, goal, budget)
    {
        let found = jumps.route(stencil.leaps(), start, goal, budget)?;
        let route = |(units, leaps): (u64, Vec<u32>)| {
            let path = Path::of_leaps(layout, leaps.len() as u64, || (start, leaps), budget)?;
            Ok(Route { path, cost: from_f64(Length::to_f64(units)) })
        };
        return found.map(route).transpose().map(Some);
    }
    let Some(found) = OnBoard::search(query, goals, None, budget)? else { return Ok(None) };
    found.settled.goal.map_or(Ok(None), |goal| found.route_to(goal, budget)).map(Some)
}

impl<'r, R: Weighted + ?Sized> OnBoard<'r, R> {
    /// Settles cells up to the nearest of `goals` and a cost of `most`, if the kernel serves the query.
    #[inline]
    pub fn search(
        query: &Query<'r, R>,
        goals: &[R::State],
        most: Option<R::Cost>,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let Some((layout, metric)) = board(query) else { return Ok(None) };
        let Some(search) = cost_search(layout.stencil(), metric) else { return Ok(None) };
        let scale = metric.scale();
        let (starts, goals) = (points(layout, &query.starts), points(layout, goals));
        let most = most.map_or(u64::MAX, |most| scale.short_allowance(most.roughly()));
        Ok(search.run(&starts, &goals, most, budget)?.map(|settled| Self {
            settled,
            layout,
            scale,
        }))
    }

    pub fn compact(self) -> Self {
        Self { settled: self.settled.compact(), ..self }
    }

    #[inline]
    pub fn get(&self, state: &R::State) -> Option<R::Cost> {
        self.settled
            .cost(self.layout.point(state))
            .map(|units| from_f64(self.scale.short_cost(units)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (R::State, R::Cost)> {
        self.settled.iter().map(|(point, units)| {
            (self.layout.state(point), from_f64(self.scale.short_cost(units)))
        })
    }

    pub fn route(&self, end: &R::State, budget: &mut Budget) -> Result<Option<RouteOf<R>>> {
        self.route_to(self.layout.point(end), budget)
    }

    #[inline]
    fn route_to(&self, end: Point, budget: &mut Budget) -> Result<Option<RouteOf<R>>> {
        let Some(units) = self.settled.cost(end) else { return Ok(None) };
        let (start, leaps) = self.settled.trace(end);
        let path = Path::of_leaps(self.layout, leaps.len() as u64, || (start, &leaps), budget)?;
        Ok(Some(Route { path, cost: from_f64(self.scale.short_cost(units)) }))
    }
}
