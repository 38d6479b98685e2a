//! Where each cell of a frame lies in a layer.

use std::ops::Range;

use smallvec::SmallVec;

use super::frame::Frame;
use super::lines::Lines;
use crate::stencil::tile::bits;
use crate::stencil::{Point, Vector};

/// Positions that share one mask word. The kernel always does whole blocks.
pub const BLOCK: usize = 64;

pub(super) type Mask = SmallVec<u64, 5>;

/// The cells of one colour, which are the same on each plane.
#[derive(Default)]
pub(super) struct Colour {
    pub open: Mask,
    /// Margin positions, and the positions across the board that they stand for.
    pub copies: Vec<(usize, usize)>,
}

impl Colour {
    #[inline(always)]
    pub fn fill_copies<W: Copy>(&self, plane: &mut [W]) {
        self.copies.iter().for_each(|&(copy, original)| plane[copy] = plane[original]);
    }

    #[inline(always)]
    pub fn clear_copies<W: Default>(&self, plane: &mut [W]) {
        self.copies.iter().for_each(|&(copy, _)| plane[copy] = W::default());
    }
}

/// The moves into the cells of one colour on one plane.
#[derive(Default)]
pub(super) struct Sources {
    /// For each free leap, where its source lies, counted from `margin` before the target in the first slot.
    pub free: SmallVec<usize, 8>,
    /// The same for each guarded leap, with the targets that it may arrive at. Leaps that arrive
    /// nowhere make their number a multiple of four.
    pub guarded: Vec<(usize, Mask)>,
}

impl Sources {
    /// The additions for each cell, of which clearing it counts as one.
    #[inline]
    pub fn len(&self) -> usize {
        (self.free.len() + self.guarded.len()).max(1)
    }
}

pub struct Window<'a> {
    pub(super) frame: &'a Frame<'a>,
    /// The flat position of the frame's first cell. A layer position is a flat one, halved if the
    /// colours take turns.
    base: i64,
    /// The colour of the starts.
    first_colour: usize,
    pub(super) colours: [Colour; 2],
    /// For the first of the frame's planes, and for the others. Apart, one plane needs no allocation.
    pub(super) first_sources: [Sources; 2],
    pub(super) other_sources: Vec<[Sources; 2]>,
    pub(super) lines: Vec<Lines>,
    /// No source is farther from its target, and no target is nearer an end of the layer.
    pub(super) margin: usize,
    /// The blocks that hold cells.
    pub(super) blocks: Range<usize>,
}

impl<'a> Window<'a> {
    /// A window that is yet to be [laid out](Self::lay_out). Made apart from that, it need not be moved.
    #[inline(always)]
    pub fn new(frame: &'a Frame<'a>, a_start: Point) -> Self {
        let (x, y, halving) = (frame.x, frame.y, u32::from(frame.two_colours));
        let farthest = y.reach * frame.stride + x.reach;
        let margin = (farthest as usize >> halving) + 1;
        let first = margin.div_ceil(BLOCK);
        let cells = ((y.cells.len() - 1) * frame.stride + x.cells.len()) as usize;
        let blocks = first..first + cells.div_ceil(BLOCK << halving);
        let base = ((first * BLOCK) << halving) as i64;
        let mut window = Self {
            frame,
            base,
            first_colour: 0,
            colours: Default::default(),
            first_sources: Default::default(),
            other_sources: Vec::new(),
            lines: Vec::new(),
            margin,
            blocks,
        };
        window.first_colour = window.split(window.flat(a_start)).0;
        window
    }

    /// Those of the plane at `place` among the frame's.
    #[inline(always)]
    pub(super) fn sources(&self, place: usize) -> &[Sources; 2] {
        self.other_sources.get(place.wrapping_sub(1)).unwrap_or(&self.first_sources)
    }

    #[inline]
    pub(super) fn flat(&self, point: Point) -> i64 {
        self.base + (point.y - self.frame.y.cells.low) * self.frame.stride + point.x
            - self.frame.x.cells.low
    }

    /// The row in which a block begins.
    #[inline]
    pub(super) fn row_of(&self, block: usize) -> i64 {
        self.frame.y.cells.low
            + ((block * BLOCK * self.period()) as i64 - self.base) / self.frame.stride
    }

    /// The colour and the layer position of a flat position.
    #[inline]
    pub(super) fn split(&self, flat: i64) -> (usize, usize) {
        let halving = usize::from(self.frame.two_colours);
        (flat as usize & halving, flat as usize >> halving)
    }

    #[inline]
    pub(super) fn colour_at(&self, step: u64) -> usize {
        (self.first_colour ^ step as usize) & usize::from(self.frame.two_colours)
    }

    /// From the slot of one plane in a layer to the next.
    #[inline]
    pub(super) fn pitch(&self) -> usize {
        (self.blocks.end + self.blocks.start) * BLOCK
    }

    /// The places among the frame's planes of those in the layer of `step`.
    #[inline]
    pub(super) fn planes_at(&self, step: u64) -> Range<usize> {
        self.frame.phases.as_ref().map_or(0..1, |phases| phases.range(step))
    }

    /// The words in a layer.
    #[inline]
    pub fn len(&self) -> usize {
        (self.frame.planes_in_layer() - 1) * self.pitch() + self.blocks.end * BLOCK + self.margin
    }

    /// The positions that can hold counts at `step`.
    #[inline]
    pub fn live(&self, step: u64) -> Range<usize> {
        let Some(last) = self.planes_at(step).len().checked_sub(1) else { return 0..0 };
        self.blocks.start * BLOCK..last * self.pitch() + self.blocks.end * BLOCK
    }

    /// The same for two steps exactly if their layers have the same cells.
    #[inline]
    pub fn phase(&self, step: u64) -> usize {
        let of_planes = self.frame.phases.as_ref().map_or(0, |phases| phases.at(step));
        2 * of_planes + (step as usize & (self.period() - 1))
    }

    /// A step for each phase.
    pub fn cycle(&self) -> Range<u64> {
        let of_planes = self.frame.phases.as_ref().map_or(1, |phases| phases.len());
        0..num_integer::lcm(of_planes, self.period()) as u64
    }

    /// The number of colours that take turns.
    #[inline]
    pub(super) fn period(&self) -> usize {
        1 + usize::from(self.frame.two_colours)
    }

    pub fn fan_in(&self) -> usize {
        self.frame.fan_in()
    }

    /// The [phase](Self::phase) at which a cell is in the layer, and its position.
    #[inline(always)]
    pub fn locate(&self, point: Point) -> Option<(usize, usize)> {
        let Frame { stencil, x, y, .. } = *self.frame;
        let corner = Point::new(x.cells.low, y.cells.low);
        let inside = match stencil.field {
            Some(field) if field.wraps() => field.wrap(point - corner),
            _ => point - corner,
        };
        let is_inside =
            (0..x.cells.len()).contains(&inside.x) && (0..y.cells.len()).contains(&inside.y);
        let (colour, position) = self.split(is_inside.then(|| self.flat(corner + inside))?);
        let (phase, slot) = self
            .frame
            .phases
            .as_ref()
            .map_or(Some((0, 0)), |phases| phases.locate(point.plane()))?;
        Some((2 * phase + (colour ^ self.first_colour), slot * self.pitch() + position))
    }

    /// The positions of the open cells in the layer of `step`.
    pub fn positions(&self, step: u64) -> impl Iterator<Item = usize> {
        let open = &self.colours[self.colour_at(step)].open;
        let within = || {
            self.blocks
                .clone()
                .flat_map(|block| bits(open[block]).map(move |bit| block * BLOCK + bit))
        };
        (0..self.planes_at(step).len())
            .flat_map(move |slot| within().map(move |position| slot * self.pitch() + position))
    }

    /// The cell at one of the [`positions`](Self::positions).
    #[inline(always)]
    pub fn point(&self, step: u64, position: usize) -> Point {
        let Frame { stencil, x, y, stride, .. } = *self.frame;
        let (plane, position) = self.frame.phases.as_ref().map_or((0, position), |phases| {
            (
                phases.planes[phases.range(step).start + position / self.pitch()],
                position % self.pitch(),
            )
        });
        let flat = (position * self.period() + self.colour_at(step)) as i64 - self.base;
        let point =
            Point::new(x.cells.low, y.cells.low) + Vector::new(flat % stride, flat / stride);
        stencil.field.map_or(point, |field| field.wrap(point)).on(plane)
    }
}
