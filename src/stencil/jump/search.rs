//! A* over jump points.
//!
//! Diagonal runs are followed on the spot, and only what their straight runs find is queued. The
//! queue is a ring of coarse buckets in no order inside; a point that is reached again more cheaply
//! is simply queued again, and the search ends when no bucket can beat the best route.

use fearless_simd::{Level, dispatch};

use super::Jumps;
use super::stops::{LONGEST_RUN, Place, STRAIGHT, Stops};
use crate::Result;
use crate::limits::Budget;
use crate::number::Length;
use crate::stencil::scratch::Scratch;
use crate::stencil::{Leap, Point, Vector};

/// A bucket is 2³² length units wide: about 1.4 steps.
const BUCKET_SHIFT: u32 = 32;

/// A diagonal run is put back in the queue once it looks this much worse than where it began.
const DIAGONAL_SLACK: u64 = 24 * Length::STRAIGHT;

const BUCKETS: usize = 1024;
const _: () = assert!((2 * (LONGEST_RUN as u64 + 2) * Length::STRAIGHT + DIAGONAL_SLACK) >> BUCKET_SHIFT < BUCKETS as u64 - 1);

const NONE: u32 = u32::MAX;

/// A set of runs: bits 0 to 3 are the straight directions, and bit 4 + d is the diagonal between
/// direction d and the next.
type Runs = u8;

/// How a point was reached: the number of a bit in [`Runs`], or this for the start.
const NO_HEADING: u8 = 8;

/// For each heading and each 3×3 neighbourhood, the runs that a diagonals-first route may go on with.
static ONWARD: [[Runs; 512]; 9] = {
    const fn is_open(around: usize, a: Vector, b: Vector) -> bool {
        around >> (4 + a.x + b.x + 3 * (a.y + b.y)) & 1 == 1
    }
    let (mut table, mut entry) = ([[0; 512]; 9], 0);
    while entry < 9 * 512 {
        let (heading, around) = (entry / 512, entry % 512);
        let (mut legal, mut corners, mut d) = (0, 0, 0);
        while d < 4 {
            let (this, next, still) = (STRAIGHT[d], STRAIGHT[(d + 1) % 4], Vector::new(0, 0));
            let straight = is_open(around, this, still);
            legal |= (straight as u8) << d;
            legal |= ((straight && is_open(around, next, still) && is_open(around, this, next)) as u8) << (4 + d);
            // A turn to this side is called for only if the cell behind it is blocked.
            if d % 2 != heading % 2 && !is_open(around, this, STRAIGHT[(heading + 2) % 4]) {
                corners |= 1 << d | 1 << (4 + if (d + 1) % 4 == heading { d } else { heading % 4 });
            }
            d += 1;
        }
        table[heading][around] = legal
            & match heading {
                0..4 => 1 << heading | corners,
                4..8 => 1 << heading | 1 << (heading % 4) | 1 << ((heading + 1) % 4),
                _ => !0,
            };
        entry += 1;
    }
    table
};

/// One arrival at a point. A cheaper arrival is a new one.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u64,
    by_rows: u32,
    x: i32,
    y: i32,
    parent: u32,
    next_in_bucket: u32,
    heading: u8,
    is_beaten: bool,
}

#[derive(Default)]
pub struct Trail {
    arrivals: Vec<Arrival>,
    /// The best arrival at each place. An entry counts only if that arrival points back at the
    /// place, so old entries need no clearing.
    best: Vec<u32>,
}

impl Scratch for Trail {
    fn clean(&mut self) {
        self.arrivals.clear();
    }
}

/// Where a run has got to.
#[derive(Clone, Copy)]
struct Cursor {
    place: Place,
    x: i32,
    y: i32,
    cost: u64,
}

struct Search<'a> {
    stops: &'a Stops,
    arrivals: &'a mut Vec<Arrival>,
    best: &'a mut [u32],
    buckets: [u32; BUCKETS],
    queued: usize,
    goal: Cursor,
    /// The arrival that is being expanded.
    parent: u32,
}

impl Jumps {
    /// The bytes that a search needs before it has met any point.
    pub fn bytes(&self) -> u64 {
        (self.stops.len() * size_of::<u32>()) as u64
    }

    /// The length of a cheapest route, and its steps as numbers among `leaps`.
    pub fn route(&self, leaps: &[Leap], start: Point, goal: Point, budget: &mut Budget) -> Result<Option<(u64, Vec<u32>)>> {
        budget.keep(self.bytes())?;
        let mut trail = self.trails.lease(|| Trail { arrivals: Vec::new(), best: vec![0; self.stops.len()] });
        let Trail { arrivals, best } = &mut *trail;
        let cursor = |point: Point, cost| Cursor { place: self.stops.place(point), x: point.x as i32, y: point.y as i32, cost };
        let mut search =
            Search { stops: &self.stops, arrivals, best, buckets: [NONE; BUCKETS], queued: 0, goal: cursor(goal, u64::MAX), parent: NONE };
        dispatch!(Level::new(), _ => search.run(cursor(start, 0), budget))?;
        Ok((search.goal.cost != u64::MAX).then(|| (search.goal.cost, search.steps(leaps))))
    }
}

impl Search<'_> {
    #[inline(always)]
    fn run(&mut self, start: Cursor, budget: &mut Budget) -> Result<()> {
        self.arrive(start, NO_HEADING);
        let (mut bucket, mut expanded) = (self.bound(start) >> BUCKET_SHIFT, 0u64);
        while self.queued > 0 && bucket <= self.goal.cost >> BUCKET_SHIFT {
            let head = &mut self.buckets[bucket as usize % BUCKETS];
            let Some(&arrival) = self.arrivals.get(*head as usize) else {
                bucket += 1;
                continue;
            };
            (self.parent, *head, self.queued) = (*head, arrival.next_in_bucket, self.queued - 1);
            let Arrival { x, y, cost, .. } = arrival;
            let here = Cursor { place: self.stops.place(Point::new(x.into(), y.into())), x, y, cost };
            let bound = self.bound(here);
            if arrival.is_beaten || bound >= self.goal.cost {
                continue;
            }
            let runs = ONWARD[usize::from(arrival.heading)][self.stops.around(arrival.by_rows) as usize];
            for run in crate::stencil::tile::bits(runs.into()) {
                match run {
                    0 => self.straight(0, here),
                    1 => self.straight(1, here),
                    2 => self.straight(2, here),
                    3 => self.straight(3, here),
                    4 => self.diagonal(0, here, bound),
                    5 => self.diagonal(1, here, bound),
                    6 => self.diagonal(2, here, bound),
                    _ => self.diagonal(3, here, bound),
                }
            }
            expanded += 1;
            if expanded % 64 == 0 {
                budget.reach(self.arrivals.len() as u64)?;
                budget.hold(2 * size_of_val(&self.arrivals[..]) as u64)?;
                budget.spend(64 * 8)?;
            }
        }
        budget.reach(self.arrivals.len() as u64)?;
        budget.spend(expanded % 64 * 8)
    }

    /// No route to the goal through `at` costs less.
    #[inline(always)]
    fn bound(&self, at: Cursor) -> u64 {
        at.cost + Length::octile(at.x.abs_diff(self.goal.x).into(), at.y.abs_diff(self.goal.y).into())
    }

    #[inline(always)]
    fn moved(&self, from: Cursor, by: Vector, cost: u64) -> Cursor {
        let (x, y, [row, column]) = (by.x as i32, by.y as i32, self.stops.pitch.map(|pitch| pitch as i32));
        let place = [from.place[0].wrapping_add_signed(y * row + x), from.place[1].wrapping_add_signed(x * column + y)];
        Cursor { place, x: from.x + x, y: from.y + y, cost: from.cost + cost }
    }

    #[inline(always)]
    fn straight(&mut self, direction: usize, from: Cursor) {
        let (here, goal) = (from.place[direction % 2], self.goal.place[direction % 2]);
        let to_goal = if direction < 2 { goal.wrapping_sub(here) } else { here.wrapping_sub(goal) };
        let steps = self.stops.run(direction, from.place).min(to_goal);
        let by = Vector::new(STRAIGHT[direction].x * i64::from(steps), STRAIGHT[direction].y * i64::from(steps));
        let stop = self.moved(from, by, u64::from(steps) * Length::STRAIGHT);
        if self.stops.is_open(stop.place[0]) {
            self.arrive(stop, direction as u8);
        }
    }

    /// Runs diagonally between `first` and the next direction. The first step is known to be legal.
    #[inline(always)]
    fn diagonal(&mut self, first: usize, mut at: Cursor, bound: u64) {
        let second = (first + 1) % 4;
        let step = STRAIGHT[first] + STRAIGHT[second];
        for _ in 0..LONGEST_RUN {
            at = self.moved(at, step, Length::DIAGONAL);
            if at.place[0] == self.goal.place[0] || self.bound(at) > bound + DIAGONAL_SLACK {
                return self.arrive(at, 4 + first as u8);
            }
            self.straight(first, at);
            self.straight(second, at);
            let is_open = |by: Vector| self.stops.is_open(self.moved(at, by, 0).place[0]);
            if !(is_open(STRAIGHT[first]) & is_open(STRAIGHT[second]) & is_open(step)) {
                return;
            }
        }
        self.arrive(at, 4 + first as u8);
    }

    #[inline(always)]
    fn arrive(&mut self, at: Cursor, heading: u8) {
        let Cursor { place: [by_rows, _], x, y, cost } = at;
        let (bound, best) = (self.bound(at), &mut self.best[by_rows as usize]);
        if let Some(rival) = self.arrivals.get_mut(*best as usize).filter(|rival| rival.by_rows == by_rows) {
            if rival.cost <= cost {
                return;
            }
            rival.is_beaten = true;
        }
        *best = self.arrivals.len() as u32;
        let next_in_bucket = std::mem::replace(&mut self.buckets[(bound >> BUCKET_SHIFT) as usize % BUCKETS], *best);
        self.arrivals.push(Arrival { cost, by_rows, x, y, parent: self.parent, next_in_bucket, heading, is_beaten: false });
        self.queued += 1;
        if by_rows == self.goal.place[0] {
            self.goal.cost = cost;
        }
    }

    /// Every step of the route. From each point to the next it is diagonals, then a straight run.
    fn steps(&self, leaps: &[Leap]) -> Vec<u32> {
        let mut numbers = [0; 9];
        let slot = |x: i64, y: i64| (4 + 3 * y.signum() + x.signum()) as usize;
        leaps.iter().zip(0..).for_each(|(leap, number)| numbers[slot(leap.offset.x, leap.offset.y)] = number);
        let mut steps = Vec::with_capacity((self.goal.cost / Length::STRAIGHT) as usize);
        let mut to = &self.arrivals[self.best[self.goal.place[0] as usize] as usize];
        while let Some(from) = self.arrivals.get(to.parent as usize) {
            let (x, y) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
            let diagonals = x.abs().min(y.abs());
            let (rest_x, rest_y) = (x - diagonals * x.signum(), y - diagonals * y.signum());
            steps.extend(std::iter::repeat_n(numbers[slot(rest_x, rest_y)], (rest_x + rest_y).unsigned_abs() as usize));
            steps.extend(std::iter::repeat_n(numbers[slot(x, y)], diagonals as usize));
            to = from;
        }
        steps.reverse();
        steps
    }
}
