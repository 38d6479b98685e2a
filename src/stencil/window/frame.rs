//! The geometry of a count, worked out before anything is allocated.

use super::cone::{Cone, Octagon, Span};
use super::layout::BLOCK;
use super::phases::Phases;
use crate::stencil::{Bitboard, Direction, Leap, Point, Stencil, Vector};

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
    pub fn of(field: Option<&Bitboard>, offsets: &[Vector], leaps: &[Leap]) -> Self {
        let fits = |offset: &Vector| {
            field.is_none_or(|field| offset.x.abs() < field.width && offset.y.abs() < field.height)
        };
        let offsets = || offsets.iter().copied().filter(fits);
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
    /// `None` if there is one plane.
    pub(super) phases: Option<Box<Phases>>,
    pub(super) cone: Cone,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) stride: i64,
    /// Whether every leap changes the parity of a cell's flat position, and the starts share one.
    /// The two colours then take turns, each packed densely.
    pub(super) two_colours: bool,
}

impl<'a> Frame<'a> {
    /// The frame of the walks from `starts`, to `goals` if they are known. `None` if it passes the
    /// edge of `i32`, or if slides would be counted twice or are too many for the limbs.
    #[inline(always)]
    pub fn new(
        stencil: Stencil<'a>,
        starts: &[Point],
        goals: Option<&[Point]>,
        steps: u64,
    ) -> Option<Self> {
        let (leaps, outline) = (&stencil.pattern.leaps, &stencil.pattern.outline);
        let slides = !leaps.rays.is_empty();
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
        if slides {
            [0, 1].into_iter().for_each(|axis| cone.loosen(axis));
        }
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
        if !(fits(x) && fits(y)) || leaps.has_overlaps {
            return None;
        }

        // Blocked columns between two rows serve both; copies of the far edge do not.
        let narrowest = x.cells.len() + x.reach * (1 + i64::from(x.ring));
        let alternates = |stride: i64| {
            let turns_evenly = |axis: Axis, turn: Vector| !(axis.ring && is_odd(turn, stride));
            !slides
                && outline.alternates[stride as usize & 1]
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
                    .list
                    .iter()
                    .take(64)
                    .filter(|leap| !is_aligned(leap.offset.x + leap.offset.y % 16 * stride))
                    .count()
            };
            stride = (0..8)
                .map(|wider| stride + wider * period)
                .min_by_key(misaligned)
                .unwrap_or(stride);
        }
        let phases = stencil
            .pattern
            .has_planes()
            .then(|| Phases::new(stencil.pattern, starts, steps).into());
        let frame = Self { stencil, phases, cone, x, y, stride, two_colours };
        (!slides || frame.fan_in() <= 1 << 31).then_some(frame)
    }

    /// Whether the colours rule out that the walks add up to `way`. Where the board wraps, several
    /// ways lead to one cell, so this does not tell.
    #[inline]
    pub fn has_wrong_colour(&self, way: Vector) -> bool {
        self.two_colours
            && !self.stencil.field.is_some_and(Bitboard::wraps)
            && is_odd(way, self.stride) != (self.cone.steps % 2 == 1)
    }

    /// The cells of all the planes that walks reach.
    #[inline]
    pub fn cells(&self) -> f64 {
        self.area() * self.phases.as_ref().map_or(1, |phases| phases.planes.len()) as f64
    }

    #[inline]
    fn area(&self) -> f64 {
        self.x.cells.len() as f64 * self.y.cells.len() as f64
    }

    /// The words of one plane in a layer, margins included.
    #[inline]
    fn plane_words(&self) -> f64 {
        let rows = self.y.cells.len() + 2 * self.y.reach * (1 + i64::from(self.y.ring));
        let words = self.stride as f64 * rows as f64 / if self.two_colours { 2.0 } else { 1.0 };
        if self.phases.is_some() { words + 3.0 * BLOCK as f64 } else { words }
    }

    /// The words in one layer.
    #[inline]
    pub fn words(&self) -> f64 {
        self.plane_words() * self.planes_in_layer() as f64
    }

    #[inline]
    pub fn planes_in_layer(&self) -> usize {
        self.phases.as_ref().map_or(1, |phases| phases.most_slots)
    }

    /// The additions in lanes that a step takes. One along a ray is made alone, and takes as long as many.
    #[inline]
    pub fn additions(&self) -> f64 {
        let leaps = match &self.phases {
            Some(phases) => phases.leaps.max(phases.planes.len()).div_ceil(phases.len()),
            None => self.stencil.leaps().len().max(1),
        };
        self.plane_words() * (leaps + 32 * self.stencil.pattern.leaps.rays.len()) as f64
    }

    /// The most moves into one cell.
    #[inline]
    pub fn fan_in(&self) -> usize {
        let longest_line = |ray: &Vector| match self.stencil.field {
            Some(field) if field.wraps() && ray.x * ray.y != 0 => {
                num_integer::lcm(field.width, field.height) as usize
            }
            _ => self.x.cells.len().max(self.y.cells.len()) as usize,
        };
        let slides: usize = self.stencil.pattern.leaps.rays.iter().map(longest_line).sum();
        self.stencil.pattern.exits(Direction::Backwards).longest + slides
    }

    /// The bytes of the masks and of the list of copies.
    #[inline]
    pub fn table_bytes(&self) -> f64 {
        let guarded = self.stencil.pattern.outline.guarded;
        let (masks, lists) = match &self.phases {
            Some(phases) => {
                let guarded = guarded.min(phases.leaps);
                let masks = guarded + 3 * guarded.min(phases.planes.len());
                (masks, 16 * phases.leaps + 256 * (phases.planes.len() + masks))
            }
            None => (guarded.next_multiple_of(4), 0),
        };
        let margin = |axis: Axis| (axis.cells.len() + 2 * axis.reach * i64::from(axis.ring)) as f64;
        let copies = margin(self.x) * margin(self.y) - self.area();
        self.plane_words() * (2 + masks) as f64 / 4.0 + 16.0 * copies + lists as f64
    }
}
