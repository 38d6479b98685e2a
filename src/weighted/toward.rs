//! The route that gets nearest to a goal which may be out of reach.
//!
//! In general that takes every reachable state. On a large board it takes only the cells around the
//! goal: those with a smaller gap than any on the edge of a square are all that there are, and a short
//! flood against the moves shows which of them are walled in.

use std::borrow::Cow;
use std::cmp::Ordering;

use either::Either;

use super::costs::InTree;
use super::on_board::Priced;
use super::pricing::{PricingOf, with_pricing};
use super::{Astar, Costs, RouteOf, cost_overflow, is_reachable, route};
use crate::limits::{Allowance, Budget};
use crate::move_set::class_of;
use crate::number::Ranked;
use crate::query::{Goal, shared};
use crate::stencil::{Bitboard, Keep, Point, Stencil, Vector, Wave};
use crate::traverse::{BestFirst, LayoutOf, points};
use crate::{Result, Weighted};

/// On a board of at most so many cells, every reachable cell is looked at.
const SMALL_BOARD: usize = 1 << 14;

/// An enclosure of so many cells is always found from inside, and larger ones if they are far away.
const SMALL_ENCLOSURE: u64 = 4096;

/// The gap is sampled on a lattice of so many cells a side, to see that it has no other dip.
const SAMPLES: i64 = 8;

/// The cost of every reachable state, and whether any sum overflowed.
type Exhausted<'r, R> = (Costs<'r, R>, bool);

type Gap<'a, S, K> = &'a mut dyn FnMut(&S) -> K;

impl<'r, R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'r, R, H> {
    /// A cheapest route to `goal` or, if that is blocked or cut off, to the reachable state that is closest to it.
    /// `gap` says how far a state is from the goal: the least gap wins, and of equal gaps the cheaper state.
    ///
    /// On a [`Board`](crate::Board) of more than 128×128 cells it looks for the closest cell only around the goal. It
    /// may then call `gap` on any cell of the board, blocked or not. Like a distance, `gap` must then grow away from
    /// the goal, with no other local minimum.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar), except that a goal which the move set rejects is no error.
    ///
    /// # Complexity
    /// O((n + m) log n); see [`astar`](crate::astar). If the goal cannot be reached, n is every reachable state,
    /// though usually far fewer on a large board.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// let board = Board::new(Grid::from_fn(9, 1, |cell| cell.x != 5)?, Rule::octile());
    /// let goal = Cell::new(8, 0);
    /// let route = astar(&board, Cell::new(0, 0)).path_toward(&goal, |cell| goal.x.abs_diff(cell.x))?;
    /// assert_eq!(*route.path().end(), Cell::new(4, 0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_toward<K: PartialOrd>(
        &self,
        goal: &R::State,
        mut gap: impl FnMut(&R::State) -> K,
    ) -> Result<RouteOf<R>> {
        let is_a_state = self.query.rules.check_state(goal).is_ok();
        let goal =
            &*if is_a_state { class_of(self.query.rules, goal) } else { Cow::Borrowed(goal) };
        let mut goals = if is_a_state { std::slice::from_ref(goal) } else { &[] };
        self.query.run(Goal::AnyOf(goals), |budget| {
            if let Some(layout) =
                self.query.layout().filter(|layout| !layout.stencil().pattern.has_planes())
                && let Some(field) =
                    layout.stencil().field.filter(|field| field.cells() > SMALL_BOARD)
            {
                let near =
                    |budget: &mut _| self.around((layout, field), goal, goals, &mut gap, budget);
                if let Some(route) = budget.scoped(near)? {
                    return Ok(route);
                }
                goals = &[];
            } else if self.query.rules_out(Goal::AnyOf(goals)) {
                goals = &[];
            }
            match self.route_or_costs(goals, budget)? {
                Either::Left(route) => Ok(route),
                Either::Right(costs) => self.route_to_least(costs, goal, &mut gap, budget),
            }
        })
    }

    /// The route to the goal, if there is one in `goals`, or else what the same search has found.
    fn route_or_costs(
        &self,
        goals: &[R::State],
        budget: &mut Budget,
    ) -> Result<Either<RouteOf<R>, Exhausted<'r, R>>> {
        let [goal] = goals else { return self.costs_up_to(None, budget).map(Either::Right) };
        if let Some(found) = Priced::search(&self.query, goals, None, budget)? {
            let route = found.route(found.0.point(goal), budget)?;
            return Ok(route.map_or_else(
                || Either::Right((self.result(Either::Left(found)), false)),
                Either::Left,
            ));
        }
        with_pricing!(self.given(), Goal::AnyOf(goals), |pricing| {
            let before = budget.memory_left();
            let mut search = BestFirst::new(&self.query, &pricing, budget)?;
            if let Some(end) = search.run(None, Some(&mut |state, _| state == goal), budget)? {
                let cost = pricing.to_cost(search.frontier.cost(end))?;
                return route(&search.tree, end, cost, budget).map(Either::Left);
            }
            if search.frontier.has_pruned {
                drop(search);
                budget.release_memory(before - budget.memory_left());
                return self.costs_up_to(None, budget).map(Either::Right);
            }
            let has_overflowed = search.frontier.has_overflowed;
            Ok(Either::Right((
                self.result(Either::Right(InTree::of(search, &pricing)?)),
                has_overflowed,
            )))
        })
    }

    fn route_to_least<K: PartialOrd>(
        &self,
        (costs, has_overflowed): Exhausted<'r, R>,
        goal: &R::State,
        gap: Gap<R::State, K>,
        budget: &mut Budget,
    ) -> Result<RouteOf<R>> {
        let mut nearest = self.query.starts[0].clone();
        let mut least = (gap(&nearest), R::Cost::FREE);
        for (state, cost) in costs.iter() {
            let key = (gap(&state), cost);
            if key < least || least.partial_cmp(&least).is_none() {
                (least, nearest) = (key, state);
            }
            budget.spend(0)?;
        }
        let is_nearer = shared(|state| state == goal || gap(state) < least.0);
        if has_overflowed
            && is_reachable(&self.query, &self.unguided(), Goal::Where(&is_nearer), budget)?
        {
            return Err(cost_overflow::<R>());
        }
        Ok(costs.route(&nearest, budget)?.expect("the state has a cost"))
    }

    /// The route, if the cells around the goal settle it. `goals` has the goal if it is open.
    fn around<K: PartialOrd>(
        &self,
        (layout, field): (LayoutOf<R>, &Bitboard),
        goal: &R::State,
        goals: &[R::State],
        gap: Gap<R::State, K>,
        budget: &mut Budget,
    ) -> Result<Option<RouteOf<R>>> {
        let aim = layout.point(goal);
        let centre = Point::new(aim.x.clamp(0, field.width - 1), aim.y.clamp(0, field.height - 1));
        let starts = points(layout, &self.query.starts);
        let distance = starts
            .iter()
            .map(|start| start.x.abs_diff(centre.x).max(start.y.abs_diff(centre.y)))
            .min();
        let states = SMALL_ENCLOSURE + distance.unwrap_or(0).pow(2) / 4;
        let pattern = layout.stencil().pattern.reversed(Some(field));
        let Some(mut flood) =
            Wave::new(Stencil { pattern: &pattern, ..layout.stencil() }, Keep::Seen, budget)
        else {
            return match goals {
                [] => Ok(None),
                _ => self.search(Goal::AnyOf(goals), budget),
            };
        };
        // Whether no start leads to these cells. After a no, the flood is of no more use.
        let mut is_walled_in = |cells: &[R::State], budget: &mut Budget| {
            cells.iter().for_each(|cell| flood.seed(layout.point(cell)));
            let allowance = Allowance { states: states + flood.reached(), ..Allowance::ALL };
            let has_ended = budget.probe(allowance, |side| flood.flood(side))?.is_ok();
            Ok(has_ended && !starts.iter().any(|&start| flood.contains(start)))
        };
        if !goals.is_empty() && !is_walled_in(goals, budget)? {
            return self.search(Goal::AnyOf(goals), budget);
        }

        let mut gap_at = |point| gap(&layout.state(point));
        for radius in (1..31).map(|power| 1 << power) {
            let Some(cells) = dip(field, centre, radius, &mut gap_at, budget)? else { break };
            for group in cells.chunk_by(|a, b| a.0 == b.0) {
                let cells = Vec::from_iter(group.iter().map(|&(_, point)| layout.state(point)));
                if !is_walled_in(&cells, budget)? {
                    let has_one_dip = samples(field).all(|point| {
                        gap_at(point) > group[0].0 || is_in_square(field, centre, radius, point)
                    });
                    return if has_one_dip {
                        self.search(Goal::AnyOf(&cells), budget)
                    } else {
                        Ok(None)
                    };
                }
            }
        }
        Ok(None)
    }
}

/// The open cells of a square whose gaps are less than any on its edge, least first. `None` if the
/// square has no edge on the board, or gaps cannot be compared.
fn dip<K: PartialOrd>(
    field: &Bitboard,
    centre: Point,
    radius: i64,
    gap: &mut impl FnMut(Point) -> K,
    budget: &mut Budget,
) -> Result<Option<Vec<(K, Point)>>> {
    let span = |at: i64, len: i64, wraps: bool| match wraps {
        true => (-radius).max(-len / 2)..=radius.min((len - 1) / 2),
        false => (-radius).max(-at)..=radius.min(len - 1 - at),
    };
    let (mut cells, mut least_on_edge) = (Vec::new(), None);
    for y in span(centre.y, field.height, field.wrap_y) {
        for x in span(centre.x, field.width, field.wrap_x) {
            let point = field.wrap(centre + Vector::new(x, y));
            let gap = gap(point);
            budget.spend(1)?;
            if gap.partial_cmp(&gap).is_none() {
                return Ok(None);
            } else if x.abs().max(y.abs()) == radius {
                least_on_edge = least_on_edge.filter(|least| *least <= gap).or(Some(gap));
            } else if field.is_open(point) {
                budget.reserve(&mut cells, 1)?;
                cells.push((gap, point));
            }
        }
    }
    let Some(least_on_edge) = least_on_edge else { return Ok(None) };
    cells.retain(|(gap, _)| *gap < least_on_edge);
    cells.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    Ok(Some(cells))
}

fn is_in_square(field: &Bitboard, centre: Point, radius: i64, point: Point) -> bool {
    let way = field.shortest_way(point - centre);
    way.x.abs().max(way.y.abs()) <= radius
}

fn samples(field: &Bitboard) -> impl Iterator<Item = Point> {
    let at = |sample: i64, len: i64| sample * (len - 1) / (SAMPLES - 1);
    (0..SAMPLES * SAMPLES).map(move |sample| {
        Point::new(at(sample % SAMPLES, field.width), at(sample / SAMPLES, field.height))
    })
}
