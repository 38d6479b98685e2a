//! Searches on a board, through the bit-parallel kernels.

use smallvec::SmallVec;

use crate::limits::Budget;
use crate::move_set::sealed::Layout;
use crate::query::{Goal, Query};
use crate::stencil::{CostSearch, Detour, Keep, Point, Wave};
use crate::{MoveSet, Path, Result};

/// On fewer cells than this, nothing beats a wave.
const SMALL_BOARD: usize = 4096;

pub type LayoutOf<'r, R> = &'r dyn Layout<<R as MoveSet>::State, <R as MoveSet>::Move>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Distance,
    Path,
}

/// The nearest goal's distance and, if it was wanted, the path.
type Reached<S, M> = Option<(u64, Option<Path<S, M>>)>;

pub type Found<R> = Reached<<R as MoveSet>::State, <R as MoveSet>::Move>;

#[inline]
pub fn points<S, M>(layout: &dyn Layout<S, M>, states: &[S]) -> SmallVec<Point, 8> {
    let mut points = SmallVec::new();
    states.iter().for_each(|state| points.push(layout.point(state)));
    points
}

/// A wave that is about to reach `seeds`, if the rules have a stencil that it can serve.
pub fn wave<'r, R: MoveSet + ?Sized>(
    query: &Query<'r, R>,
    seeds: &[R::State],
    keep: Keep,
    budget: &mut Budget,
) -> Option<Wave<'r>> {
    let layout = query.layout()?;
    let mut wave = Wave::new(layout.stencil(), keep, budget)?;
    seeds.iter().for_each(|seed| wave.seed(layout.point(seed)));
    Some(wave)
}

/// The nearest goal `within` so many moves, or `None` if no kernel serves these rules.
#[inline]
pub fn nearest_on_stencil<R: MoveSet + ?Sized>(
    query: &Query<R>,
    goal: Goal<R::State>,
    within: u64,
    want: Want,
    budget: &mut Budget,
) -> Result<Option<Found<R>>> {
    let Some(layout) = query.layout() else { return Ok(None) };
    if let (Some([goal]), [start]) = (goal.listed(), &query.starts[..]) {
        let by_detours = budget.scoped(|budget| {
            let start = layout.point(start);
            let Some(mut detour) = Detour::new(layout.stencil(), start, layout.point(goal), budget)
            else {
                return Ok(None);
            };
            let horizon = detour.horizon().filter(|&horizon| horizon <= within);
            match detour.distance(horizon.unwrap_or(within), budget)? {
                Some(distance) => {
                    answer(layout, want, distance, || (start, detour.trace(distance)), budget)
                }
                None => Ok(horizon.is_none().then_some(None)),
            }
        });
        if !matches!(by_detours, Ok(None)) {
            return by_detours;
        }
    }
    let stencil = layout.stencil();
    if let Some(goals) =
        goal.listed().filter(|_| stencil.field.is_none_or(|field| field.cells() >= SMALL_BOARD))
    {
        let (starts, goals) = (points(layout, &query.starts), points(layout, goals));
        if let [goal] = goals[..]
            && let Some(way) = stencil.probe(&starts, goal, within, budget)?
        {
            return answer(layout, want, way.1.len() as u64, || way, budget);
        }
        if let Some(search) = CostSearch::of_moves(stencil)
            && search.outruns_waves(&starts, &goals, budget)
            && let Some(settled) = search.run(&starts, &goals, within, budget)?
        {
            let found = settled.goal.and_then(|end| Some((end, settled.cost(end)?)));
            let Some((end, distance)) = found else { return Ok(Some(None)) };
            return answer(layout, want, distance.into(), || settled.trace(end), budget);
        }
    }

    let keep = if want == Want::Path { Keep::Trail } else { Keep::Seen };
    let Some(mut wave) = wave(query, &query.starts, keep, budget) else { return Ok(None) };
    let end = match goal {
        Goal::AnyOf(goals) => wave.run_to_any(&points(layout, goals), within, budget)?,
        Goal::Where(is_goal) => first_where(&mut wave, layout, is_goal, within, budget)?,
        Goal::Anywhere => return Ok(None),
    };
    let Some(end) = end else { return Ok(Some(None)) };
    budget.add_memory(wave.bytes())?;
    answer(layout, want, wave.depth(), || wave.trace(end, wave.depth()), budget)
}

/// A kernel's answer for a goal that it has reached. `trace` runs only if the path is wanted.
#[inline]
fn answer<S, M, L: AsRef<[u32]>>(
    layout: &dyn Layout<S, M>,
    want: Want,
    distance: u64,
    trace: impl FnOnce() -> (Point, L),
    budget: &mut Budget,
) -> Result<Option<Reached<S, M>>> {
    let path = (want == Want::Path).then(|| {
        budget.check_memory(distance * size_of::<u32>() as u64)?;
        let (start, leaps) = trace();
        Path::of_leaps(layout, start, leaps.as_ref(), budget)
    });
    Ok(Some(Some((distance, path.transpose()?))))
}

fn first_where<S, M>(
    wave: &mut Wave,
    layout: &dyn Layout<S, M>,
    is_goal: &dyn Fn(&S) -> bool,
    within: u64,
    budget: &mut Budget,
) -> Result<Option<Point>> {
    for depth in 0..=within {
        wave.run(depth, budget)?;
        let end = layout.find_in_front(wave, is_goal, budget)?;
        if end.is_some() || wave.is_spent() {
            return Ok(end);
        }
    }
    Ok(None)
}
