//! Cheapest routes through the stencil kernels, where the moves and the costs are both a board's own.

use std::ops::ControlFlow;

use super::pricing::from_f64;
use super::{Route, RouteOf};
use crate::limits::{Allowance, Budget};
use crate::move_set::layout_of;
use crate::move_set::sealed::{Metric, Token};
use crate::number::{Length, Ranked, Scale, Term};
use crate::query::{Goal, Query};
use crate::stencil::{CostSearch, Point};
use crate::traverse::{LayoutOf, OnBoard, Want, nearest_on_stencil};
use crate::{MoveSet, Path, Result, Weighted};

type MetricOf<'r, R> = &'r dyn Metric<<R as MoveSet>::State, <R as MoveSet>::Move>;

/// What the cost kernel has settled, and the scale of its units.
pub struct Priced<'r, R: ?Sized>(pub OnBoard<'r, R>, Scale);

#[inline]
fn board<'r, R: Weighted + ?Sized>(
    query: &Query<'r, R>,
) -> Option<(LayoutOf<'r, R>, MetricOf<'r, R>)> {
    // A board's costs are floats, so for other types none of this need be compiled.
    if const { R::Cost::IS_FLOAT } { query.layout().zip(query.rules.metric(Token)) } else { None }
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
    let stencil = layout.stencil();
    let goals = match (goal, metric.cost_search(stencil)) {
        (Goal::AnyOf(goals), _) => goals,
        (Goal::Where(is_goal), Some(search)) if !has_estimate => {
            let question =
                |side: &mut _| route_where(query, (search, metric.scale()), is_goal, side);
            // It looks past the goal, so the general search may do within limits that it passes.
            return Ok(budget.probe(Allowance::ALL, question)?.unwrap_or(None));
        }
        _ => return Ok(None),
    };
    if let (Scale::Exact, [start], [goal]) = (metric.scale(), &query.starts[..], goals)
        && let Some(jumps) = stencil.jumps().filter(|jumps| budget.has_room_for(2 * jumps.bytes()))
        && let Some(search) = metric.cost_search(stencil)
        && let (start, goal) = (layout.point(start), layout.point(goal))
        && !search.outruns_jumps(start, goal, budget)
    {
        let found = jumps.route(stencil.leaps(), start, goal, budget)?;
        let route = |(units, leaps): (u64, Vec<u32>)| {
            let path = Path::of_leaps(layout, start, &leaps, budget)?;
            Ok(Route { path, cost: from_f64(Length::to_f64(units)) })
        };
        return found.map(route).transpose().map(Some);
    }
    if let Some((search, parts)) = metric.shortcut(stencil, goals)
        && let Some(OnBoard { settled, .. }) =
            OnBoard::search(query, search, (goals, u64::MAX), budget)?
    {
        let route = |(end, units)| {
            let (start, leaps) = settled.trace(end);
            let leaps =
                Vec::from_iter(leaps.iter().flat_map(|&leap| &parts[leap as usize]).copied());
            let path = Path::of_leaps(layout, start, &leaps, budget)?;
            Ok(Route { path, cost: from_f64(metric.scale().short_cost(units)) })
        };
        return settled
            .goal
            .and_then(|end| Some((end, settled.cost(end)?)))
            .map(route)
            .transpose()
            .map(Some);
    }
    let Some(found) = Priced::search(query, goals, None, budget)? else { return Ok(None) };
    found.0.settled.goal.map_or(Ok(None), |goal| found.route(goal, budget)).map(Some)
}

/// The route to the cheapest state that passes a test, by searches within a range that doubles.
fn route_where<'r, R: Weighted + ?Sized>(
    query: &Query<'r, R>,
    (search, scale): (CostSearch<'r>, Scale),
    is_goal: &dyn Fn(&R::State) -> bool,
    budget: &mut Budget,
) -> Result<Option<Option<RouteOf<R>>>> {
    let mut untested = 0..2 * search.costliest_move() + 1;
    let is_watched = budget.can_be_interrupted();
    loop {
        let outcome = budget.scoped(|budget| {
            let Some(mut found) = OnBoard::search(query, search, (&[], untested.end - 1), budget)?
            else {
                return Ok(ControlFlow::Break(None));
            };
            found.settled.compact();
            let (mut wanted, mut nearest) = (untested.clone(), None);
            let mut polled = Ok(());
            found.settled.iter().for_each(|(point, cost)| {
                if wanted.contains(&cost.into()) && polled.is_ok() {
                    if is_goal(&layout_of(query.rules).state(point)) {
                        wanted.end = cost.into();
                        nearest = Some(point);
                    }
                    if is_watched {
                        polled = budget.spend(0);
                    }
                }
            });
            polled?;
            Result::<_>::Ok(match nearest {
                Some(end) => ControlFlow::Break(Some(Priced(found, scale).route(end, budget)?)),
                None if found.settled.is_complete => ControlFlow::Break(Some(None)),
                None => ControlFlow::Continue(()),
            })
        });
        if let ControlFlow::Break(answer) = outcome? {
            return Ok(answer);
        }
        untested = untested.end..2 * untested.end;
    }
}

impl<'r, R: Weighted + ?Sized> Priced<'r, R> {
    /// As [`OnBoard::search`], if the kernel serves the query.
    #[inline]
    pub fn search(
        query: &Query<'r, R>,
        goals: &[R::State],
        most: Option<R::Cost>,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let Some((layout, metric)) = board(query) else { return Ok(None) };
        let search = match metric.counts_moves() && goals.is_empty() {
            true => CostSearch::of_moves(layout.stencil()),
            false => metric.cost_search(layout.stencil()),
        };
        let Some(search) = search else { return Ok(None) };
        let most = most.map_or(u64::MAX, |most| metric.scale().short_allowance(most.roughly()));
        Ok(OnBoard::search(query, search, (goals, most), budget)?
            .map(|found| Self(found, metric.scale())))
    }

    #[inline]
    pub fn cost(&self, units: u32) -> R::Cost {
        from_f64(self.1.short_cost(units))
    }

    #[inline]
    pub fn route(&self, end: Point, budget: &mut Budget) -> Result<Option<RouteOf<R>>> {
        Ok(self.0.path(end, budget)?.map(|(units, path)| Route { path, cost: self.cost(units) }))
    }
}
