//! A* over jump points.
//!
//! Diagonal runs are followed on the spot, and only what their straight runs find is queued. The
//! queue is a ring of coarse buckets in no order inside; a point that is reached again more cheaply
//! is simply queued again, and the search ends when no bucket can beat the best route.

use super::Jumps;
use super::onward::{NO_HEADING, ONWARD, Runs};
use super::stops::{LONGEST_RUN, STRAIGHT, Stops};
use crate::Result;
use crate::limits::Budget;
use crate::number::Length;
use crate::simd::dispatch;
use crate::stencil::ring::Ring;
use crate::stencil::scratch::{Lease, Scratch};
use crate::stencil::tile::bits;
use crate::stencil::{Leap, Point, Vector};

/// A diagonal run is put back in the queue once it looks this much worse than where it began.
const DIAGONAL_SLACK: u64 = 64 * Length::STRAIGHT;

/// A bucket is 2³⁰ length units wide: about a third of a step.
const BUCKET_SHIFT: u32 = 30;

const NONE: u32 = u32::MAX;

/// Points expanded between two reports to the budget.
const BATCH: u64 = 64;

/// One visit to a point. A cheaper visit is a new one.
#[derive(Clone, Copy)]
struct Visit {
    cost: u64,
    /// Its bit in the first plane.
    bit: u32,
    x: i32,
    y: i32,
    parent: u32,
    /// Worked out on arriving, so that branches on it are settled early.
    runs: Runs,
}

impl Visit {
    #[inline(always)]
    fn point(&self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

pub struct Trail {
    visits: Vec<Visit>,
    /// The best visit at each cell, counted from `base`. Each search starts past the numbers of the
    /// last, so old entries need no clearing.
    best: Vec<u32>,
    base: u32,
    buckets: Ring<u32>,
}

impl Scratch for Trail {
    fn clean(&mut self) {
        self.base = self.base.saturating_add(self.visits.len() as u32);
        if self.base > u32::MAX / 2 {
            self.best.fill(0);
            self.base = 1;
        }
        self.visits.clear();
    }
}

struct Search<'a> {
    stops: &'a Stops,
    visits: &'a mut Vec<Visit>,
    best: &'a mut [u32],
    base: u32,
    buckets: &'a mut Ring<u32>,
    /// A step in each direction, in bits of the first plane.
    strides: [i64; 4],
    goal: Point,
    goal_bits: [usize; 4],
    /// The cost of the best route so far.
    cheapest: u64,
}

impl Jumps {
    /// The bytes that a search needs before it has met any point.
    pub fn bytes(&self) -> u64 {
        (self.stops.len() * size_of::<u32>()) as u64
    }

    /// The length of a cheapest route, and its steps as numbers among `leaps`.
    pub fn route(
        &self,
        leaps: &[Leap],
        start: Point,
        goal: Point,
        budget: &mut Budget,
    ) -> Result<Option<(u64, Vec<u32>)>> {
        budget.add_memory(self.bytes())?;
        let stops = &self.stops;
        let mut trail = Lease::new(&self.trails, || Trail {
            visits: Vec::new(),
            best: vec![0; stops.len()],
            base: 1,
            buckets: Ring::default(),
        });
        let Trail { visits, best, base, buckets } = &mut *trail;
        let strides = STRAIGHT.map(|step| stops.planes[0].distance(step));
        let goal_bits = [0, 1, 2, 3].map(|direction| stops.planes[direction].bit(goal));
        let mut search = Search {
            stops,
            visits,
            best,
            base: *base,
            buckets,
            strides,
            goal,
            goal_bits,
            cheapest: u64::MAX,
        };
        dispatch!(_ => search.run(start, budget))?;
        if search.cheapest == u64::MAX {
            return Ok(None);
        }
        budget.add_memory(size_of_val(&search.visits[..]) as u64)?;
        budget.add_array::<u32>((search.cheapest / Length::STRAIGHT) as usize)?;
        Ok(Some((search.cheapest, search.steps(leaps))))
    }
}

impl Search<'_> {
    #[inline(always)]
    fn run(&mut self, start: Point, budget: &mut Budget) -> Result<()> {
        self.buckets.restart(self.bound(start, 0) >> BUCKET_SHIFT, 250);
        self.note(start, self.stops.planes[0].bit(start), 0, NONE, NO_HEADING);
        let mut expanded = 0u64;
        while self.buckets.advance().is_some_and(|now| now <= self.cheapest >> BUCKET_SHIFT) {
            let number = self.buckets.take(1, |latest| latest[0]);
            let visit = self.visits[number as usize];
            let bound = self.bound(visit.point(), visit.cost);
            if self.best[visit.bit as usize] == self.base + number && bound < self.cheapest {
                self.expand(&visit, bound, number);
                expanded += 1;
                if expanded.is_multiple_of(BATCH) {
                    budget.set_states(self.visits.len() as u64)?;
                    budget.check_memory(2 * size_of_val(&self.visits[..]) as u64)?;
                    budget.spend(8 * BATCH)?;
                }
            }
        }
        budget.set_states(self.visits.len() as u64)?;
        budget.spend(8 * (expanded % BATCH))
    }

    #[inline(always)]
    fn best_at(&self, bit: usize) -> Option<&Visit> {
        self.visits.get(self.best[bit].wrapping_sub(self.base) as usize)
    }

    /// No route to the goal through `at` costs less.
    #[inline(always)]
    fn bound(&self, at: Point, cost: u64) -> u64 {
        cost + Length::octile(at.x.abs_diff(self.goal.x), at.y.abs_diff(self.goal.y))
    }

    #[inline(always)]
    fn expand(&mut self, from: &Visit, bound: u64, number: u32) {
        let (here, by_rows) = (from.point(), from.bit as usize);
        let runs = from.runs;
        for direction in bits((runs & 15).into()).map(|direction| direction % 4) {
            self.straight(
                direction,
                (here, self.stops.planes[direction].bit(here), by_rows),
                from.cost,
                number,
            );
        }
        // The diagonal toward the goal goes first, since it may settle the matter.
        let toward =
            [[0, 1], [3, 2]][usize::from(self.goal.y < here.y)][usize::from(self.goal.x < here.x)];
        for turn in bits((u64::from(runs >> 4) * 0x11) >> toward & 15) {
            if bound < self.cheapest {
                // With the direction a constant, most of the arithmetic on it folds away.
                match (toward + turn) % 4 {
                    0 => self.diagonal(0, from, bound, number),
                    1 => self.diagonal(1, from, bound, number),
                    2 => self.diagonal(2, from, bound, number),
                    _ => self.diagonal(3, from, bound, number),
                }
            }
        }
    }

    /// Runs from `from`, which is at `bit` in this direction's plane and at `by_rows` in the first.
    #[inline(always)]
    fn straight(
        &mut self,
        direction: usize,
        (from, bit, by_rows): (Point, usize, usize),
        cost: u64,
        parent: u32,
    ) {
        let steps = self.stops.run(bit).min(self.goal_bits[direction].wrapping_sub(bit)) as i64;
        let stop = by_rows.wrapping_add_signed((steps * self.strides[direction]) as isize);
        if self.stops.is_open(stop) {
            let at =
                from + Vector::new(STRAIGHT[direction].x * steps, STRAIGHT[direction].y * steps);
            self.note(at, stop, cost + steps as u64 * Length::STRAIGHT, parent, direction as u8);
        }
    }

    /// Runs diagonally between `first` and the next direction. The first step is known to be legal.
    #[inline(always)]
    fn diagonal(&mut self, first: usize, from: &Visit, bound: u64, parent: u32) {
        let (second, mut at, mut cost) = ((first + 1) % 4, from.point(), from.cost);
        let (step, planes) = (
            STRAIGHT[first] + STRAIGHT[second],
            [self.stops.planes[first], self.stops.planes[second]],
        );
        let (one, other) = (self.strides[first] as isize, self.strides[second] as isize);
        let (mut by_rows, mut bits) = (from.bit as usize, [planes[0].bit(at), planes[1].bit(at)]);
        let poor = self.cheapest.min(bound + DIAGONAL_SLACK);
        for taken in 1.. {
            (at, cost, by_rows) =
                (at + step, cost + Length::DIAGONAL, by_rows.wrapping_add_signed(one + other));
            bits = [0, 1]
                .map(|side| bits[side].wrapping_add_signed(planes[side].distance(step) as isize));
            if (self.bound(at, cost) >= poor)
                | (by_rows == self.goal_bits[0])
                | (taken == LONGEST_RUN)
            {
                return self.note(at, by_rows, cost, parent, 4 + first as u8);
            }
            self.straight(first, (at, bits[0], by_rows), cost, parent);
            self.straight(second, (at, bits[1], by_rows), cost, parent);
            let is_open = |by: isize| self.stops.is_open(by_rows.wrapping_add_signed(by));
            if !(is_open(one) & is_open(other) & is_open(one + other)) || self.cheapest == bound {
                return;
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, at: Point, bit: usize, cost: u64, parent: u32, heading: u8) {
        let (bound, number) = (self.bound(at, cost), self.visits.len() as u32);
        if bound >= self.cheapest || self.best_at(bit).is_some_and(|rival| rival.cost <= cost) {
            return;
        }
        self.best[bit] = self.base + number;
        self.buckets.extend([(bound >> BUCKET_SHIFT, number)].into_iter());
        self.visits.push(Visit {
            cost,
            bit: bit as u32,
            x: at.x as i32,
            y: at.y as i32,
            parent,
            runs: ONWARD[usize::from(heading)][self.stops.around(bit)],
        });
        if bit == self.goal_bits[0] {
            self.cheapest = cost;
        }
    }

    /// Every step of the route. From each point to the next it is diagonals, then a straight run.
    fn steps(&self, leaps: &[Leap]) -> Vec<u32> {
        let mut numbers = [0; 9];
        let slot = |x: i64, y: i64| (4 + 3 * y.signum() + x.signum()) as usize;
        leaps
            .iter()
            .zip(0..)
            .for_each(|(leap, number)| numbers[slot(leap.offset.x, leap.offset.y)] = number);
        let mut steps = Vec::with_capacity((self.cheapest / Length::STRAIGHT) as usize);
        let mut to = self.best_at(self.goal_bits[0]).expect("the goal was reached");
        while let Some(from) = self.visits.get(to.parent as usize) {
            let (x, y) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
            let diagonals = x.abs().min(y.abs());
            let (rest_x, rest_y) = (x - diagonals * x.signum(), y - diagonals * y.signum());
            steps.extend(std::iter::repeat_n(
                numbers[slot(rest_x, rest_y)],
                (rest_x + rest_y).unsigned_abs() as usize,
            ));
            steps.extend(std::iter::repeat_n(numbers[slot(x, y)], diagonals as usize));
            to = from;
        }
        steps.reverse();
        steps
    }
}
