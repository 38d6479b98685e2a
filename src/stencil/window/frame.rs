//! The geometry of a count, worked out before anything is allocated.

use std::borrow::Cow;

use super::cone::{Cone, Octagon, Span};
use crate::stencil::{Bitboard, Leap, Point, Stencil, Vector};

/// From this width on, a few spare columns cost less than aligning the loads gains.
const WIDE_STRIDE: i64 = 96;

/// One side of the rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub cells: Span,
    /// The longest leap along the axis that stays inside.
    pub reach: i64,
    /// Whether the rectangle goes all the way round. Its margins then copy the opposite edge.
    pub ring: bool,
}

/// What every frame needs to know about a set of leaps.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    octagon: Octagon,
    /// Whether every leap is an odd distance in a flat layout with an even stride, and an odd one.
    alternates: [bool; 2],
    guarded: usize,
}

impl Outline {
    pub fn of(field: Option<&Bitboard>, leaps: &[Leap]) -> Self {
        let fits = |offset: &Vector| {
            field.is_none_or(|field| offset.x.abs() < field.width && offset.y.abs() < field.height)
        };
        let offsets = || leaps.iter().map(|leap| leap.offset).filter(fits);
        Self {
            octagon: Octagon::around(offsets().chain([Vector::default()])),
            alternates: [0, 1].map(|stride| offsets().all(|offset| is_odd(offset, stride))),
            guarded: leaps.iter().filter(|leap| !leap.is_free()).count(),
        }
    }
}

#[inline]
fn is_odd(vector: Vector, stride: i64) -> bool {
    (vector.x ^ vector.y & stride) & 1 == 1
}

#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub(super) stencil: Stencil<'a>,
    pub(super) leaps: Cow<'a, [Leap]>,
    pub(super) cone: Cone,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) stride: i64,
    /// Whether every leap changes the parity of a cell's flat position, and the starts share one.
    /// The two colours then take turns, each packed densely.
    pub(super) two_colours: bool,
    guarded: usize,
}

impl<'a> Frame<'a> {
    /// The frame of the walks from `starts`, to `goals` if they are known. `None` if it passes the
    /// edge of `i32`.
    #[inline(always)]
    pub fn new(
        stencil: Stencil<'a>,
        starts: &[Point],
        goals: Option<&[Point]>,
        steps: u64,
    ) -> Option<Self> {
        Self::of_leaps(
            stencil,
            (stencil.leaps().into(), &stencil.pattern.outline),
            starts,
            goals,
            steps,
        )
    }

    /// The frame of the same walks taken backwards.
    pub fn backwards(
        stencil: Stencil<'a>,
        starts: &[Point],
        goals: &[Point],
        steps: u64,
    ) -> Option<Self> {
        let leaps: Vec<Leap> = stencil.leaps().iter().map(Leap::reversed).collect();
        let outline = Outline::of(stencil.field, &leaps);
        Self::of_leaps(stencil, (leaps.into(), &outline), goals, Some(starts), steps)
    }

    #[inline(always)]
    fn of_leaps(
        stencil: Stencil<'a>,
        (leaps, outline): (Cow<'a, [Leap]>, &Outline),
        starts: &[Point],
        goals: Option<&[Point]>,
        steps: u64,
    ) -> Option<Self> {
        let field = stencil.field;
        let sides = field.map(|field| [(field.width, field.wrap_x), (field.height, field.wrap_y)]);
        let mut cone = Cone {
            starts: Octagon::around(starts.iter().copied()),
            goals: match goals {
                Some(goals @ [_, ..]) if !field.is_some_and(Bitboard::wraps) => {
                    Octagon::around(goals.iter().copied())
                }
                _ => Octagon::ALL,
            },
            leaps: outline.octagon,
            steps,
        };
        let mut fit = |axis: usize| {
            let (wanted, leap) = (cone.extent(axis), cone.leaps.0[axis]);
            let (cells, ring) = match sides.map(|sides| sides[axis]) {
                Some((len, true)) if wanted.len() >= len => (Span { low: 0, high: len - 1 }, true),
                Some((len, false)) => (wanted.meet(Span { low: 0, high: len - 1 }), false),
                _ => (wanted, false),
            };
            if ring {
                cone.loosen(axis);
            }
            // With nothing to count, any one cell will do.
            let cells = if cells.len() == 0 { Span { low: 0, high: 0 } } else { cells };
            Axis { cells, ring, reach: leap.high.max(-leap.low).min(cells.len() - 1) }
        };
        let (x, y) = (fit(0), fit(1));
        let fits =
            |axis: Axis| i32::try_from(axis.cells.low).and(i32::try_from(axis.cells.high)).is_ok();
        if !(fits(x) && fits(y)) {
            return None;
        }

        // Blocked columns between two rows serve both; copies of the far edge do not.
        let narrowest = x.cells.len() + x.reach * (1 + i64::from(x.ring));
        let alternates = |stride: i64| {
            let turns_evenly = |axis: Axis, turn: Vector| !(axis.ring && is_odd(turn, stride));
            outline.alternates[stride as usize & 1]
                && starts.iter().all(|&start| !is_odd(start - starts[0], stride))
                && turns_evenly(x, Vector::new(x.cells.len(), 0))
                && turns_evenly(y, Vector::new(0, y.cells.len()))
        };
        let alternating = (narrowest..narrowest + 2).find(|&stride| alternates(stride));
        let (mut stride, two_colours) = (alternating.unwrap_or(narrowest), alternating.is_some());
        if stride >= WIDE_STRIDE {
            // A load that is not aligned to 32 bytes takes nearly twice as long, and the stride
            // decides which are. With two colours a distance of ±1 is aligned every other step.
            let period = 1 + i64::from(two_colours);
            let is_aligned =
                |distance: i64| (distance + period - 1).rem_euclid(8 * period) <= 2 * (period - 1);
            let misaligned = |stride: &i64| {
                leaps
                    .iter()
                    .filter(|leap| !is_aligned(leap.offset.x + leap.offset.y % 16 * stride))
                    .count()
            };
            stride = (0..8)
                .map(|wider| stride + wider * period)
                .min_by_key(misaligned)
                .unwrap_or(stride);
        }
        Some(Self { stencil, leaps, cone, x, y, stride, two_colours, guarded: outline.guarded })
    }

    /// Whether the colours rule out that the walks add up to `way`. Where the board wraps, several
    /// ways lead to one cell, so this does not tell.
    #[inline]
    pub fn has_wrong_colour(&self, way: Vector) -> bool {
        self.two_colours
            && !self.stencil.field.is_some_and(Bitboard::wraps)
            && is_odd(way, self.stride) != (self.cone.steps % 2 == 1)
    }

    #[inline]
    pub fn cells(&self) -> f64 {
        self.x.cells.len() as f64 * self.y.cells.len() as f64
    }

    /// The words in one layer, margins included.
    #[inline]
    pub fn words(&self) -> f64 {
        let rows = self.y.cells.len() + 2 * self.y.reach * (1 + i64::from(self.y.ring));
        self.stride as f64 * rows as f64 / if self.two_colours { 2.0 } else { 1.0 }
    }

    /// The most leaps into one cell.
    #[inline]
    pub fn fan_in(&self) -> usize {
        self.leaps.len()
    }

    /// The bytes of the masks and of the list of copies.
    #[inline]
    pub fn table_bytes(&self) -> f64 {
        let masks = 2 + self.guarded.next_multiple_of(4);
        let margin = |axis: Axis| (axis.cells.len() + 2 * axis.reach * i64::from(axis.ring)) as f64;
        self.words() * masks as f64 / 4.0 + 16.0 * (margin(self.x) * margin(self.y) - self.cells())
    }
}
