//! A short try at a long way that is nearly straight.
//!
//! A wave covers the square of the distance, while A* that goes deep on ties covers little more than the
//! way itself, as long as it meets no large obstacle. So A* goes first, and gives up once it stops
//! gaining ground. With unit costs its priorities rise by at most two a move, so three stacks are its queue.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::Result;
use crate::limits::Budget;
use crate::stencil::{Direction, Point, Stencil, Vector};

/// The probe may visit one cell for so many that a wave would cover, which is a third of the wave's time.
const CELLS_PER_VISIT: u64 = 64;

/// Nearer goals are not worth a try. On the endless plane the other tier is no faster for each cell.
const NEAREST_ON_FIELD: u64 = 96;
const NEAREST_ON_PLANE: u64 = 6;

#[derive(Clone, Copy)]
struct Visit {
    at: Point,
    parent: u32,
    leap: u32,
}

const NONE: u32 = u32::MAX;

impl Stencil<'_> {
    /// The start and the leaps of a shortest path of at most `within` leaps, if one is easily found.
    #[inline]
    pub fn probe(
        self,
        starts: &[Point],
        goal: Point,
        within: u64,
        budget: &mut Budget,
    ) -> Result<Option<(Point, Vec<u32>)>> {
        let bound = |start| self.fewest_moves(start, goal);
        let distance = starts.iter().copied().map(bound).min().unwrap_or(0);
        if distance < self.field.map_or(NEAREST_ON_PLANE, |_| NEAREST_ON_FIELD)
            || !self.pattern.leaps.rays.is_empty()
        {
            return Ok(None);
        }
        let mut starts = Vec::from_iter(starts.iter().map(|&start| (Reverse(bound(start)), start)));
        starts.sort_unstable();
        self.descend(starts, goal, distance..=within, budget)
    }

    #[inline(always)]
    fn fewest_moves(self, from: Point, to: Point) -> u64 {
        let way = self.way(from, to);
        let moves = self.pattern.moves.norm.measure(way);
        moves + u64::from(self.pattern.changes_colour && (moves as i64 ^ way.x ^ way.y) & 1 == 1)
    }

    /// `starts` has the nearest last, and `lengths` begins with its bound.
    fn descend(
        self,
        mut starts: Vec<(Reverse<u64>, Point)>,
        goal: Point,
        lengths: std::ops::RangeInclusive<u64>,
        budget: &mut Budget,
    ) -> Result<Option<(Point, Vec<u32>)>> {
        let (distance, norm) = (*lengths.start(), &self.pattern.moves.norm);
        let exits = self.pattern.exits(Direction::Forwards);
        let most_visits = (self.field)
            .map_or(u64::from(NONE), |field| (field.width * field.height) as u64 / CELLS_PER_VISIT)
            .min(budget.max_states())
            .min(budget.memory_left() / (4 * size_of::<Visit>() * (exits.longest + 2)) as u64);
        let cells_per_visit = self.field.map_or(1, |_| CELLS_PER_VISIT);
        let (mut nearest, mut deadline) = (distance, distance / 4 + 16);
        let mut stacks: [Vec<Visit>; 3] = Default::default();
        let mut seen = HashMap::<(i32, i32, u32), u64>::default();
        let mut visits: Vec<Visit> = Vec::new();

        for length in lengths.take_while(|&length| length < most_visits) {
            while let Some((_, at)) = starts.pop_if(|start| start.0 == Reverse(length)) {
                stacks[0].push(Visit { at, parent: NONE, leap: NONE });
            }
            while let Some(visit @ Visit { at, .. }) = stacks[0].pop() {
                let tile =
                    seen.entry(((at.x >> 3) as i32, (at.y >> 3) as i32, at.z as u32)).or_default();
                let bit = 1 << ((at.y & 7) << 3 | at.x & 7);
                if std::mem::replace(tile, *tile | bit) & bit != 0 {
                    continue;
                }
                let parent = visits.len() as u32;
                visits.push(visit);
                if at == goal {
                    return Ok(Some(trace(&visits)));
                }
                let left = self.fewest_moves(at, goal);
                if left < nearest {
                    nearest = left;
                    let earned = distance.saturating_mul(distance - left + 16) / cells_per_visit;
                    deadline = earned.min(u64::from(parent) + 2 * distance + 64);
                }
                if u64::from(parent) >= deadline.min(most_visits) {
                    return Ok(None);
                }
                budget.set_states(parent.into())?;
                budget.set_depth(length - left);
                budget.spend(exits.of(at.plane()).len() as u64)?;

                let (first, mut is_hemmed_in) = (stacks[0].len(), false);
                for &number in exits.of(at.plane()) {
                    let Some(to) = self.target(&self.leaps()[number as usize], at) else {
                        if self.field.is_none() {
                            // The edge of the coordinates is an error, which the next tier reports.
                            return Ok(None);
                        }
                        is_hemmed_in = true;
                        continue;
                    };
                    let rise = self.fewest_moves(to, goal) + 1 - left;
                    stacks[rise as usize].push(Visit { at: to, parent, leap: number });
                }
                // In the open it keeps its heading. Among walls it aims where most ways are left.
                stacks[0][first..].sort_unstable_by_key(|next| {
                    let way @ Vector { x, y, .. } = self.way(next.at, goal);
                    let turns = is_hemmed_in || next.leap != visit.leap;
                    Reverse((norm.unrounded(way), turns, x.abs().max(y.abs()), next.leap))
                });
            }
            stacks.rotate_left(1);
            if stacks.iter().all(Vec::is_empty) {
                break;
            }
        }
        Ok(None)
    }
}

/// The start and the leaps that led to the last visit.
fn trace(visits: &[Visit]) -> (Point, Vec<u32>) {
    let (mut visit, mut leaps) = (&visits[visits.len() - 1], Vec::new());
    while let Some(parent) = visits.get(visit.parent as usize) {
        leaps.push(visit.leap);
        visit = parent;
    }
    leaps.reverse();
    (visit.at, leaps)
}
