//! Where each cell of a frame lies in a layer, and the masks of the open ones.

use std::ops::Range;

use smallvec::SmallVec;

use super::frame::{Axis, Frame};
use super::lines::Lines;
use crate::Result;
use crate::limits::Budget;
use crate::stencil::tile::{bits, columns_before};
use crate::stencil::{Direction, Leap, Point, Vector};

/// Positions that share one mask word. The kernel always does whole blocks.
pub const BLOCK: usize = 64;

pub(super) type Mask = SmallVec<[u64; 5]>;

#[inline(always)]
fn zeros(len: usize) -> Mask {
    if len <= 5 { Mask::from_buf_and_len([0; 5], len) } else { Mask::from_vec(vec![0; len]) }
}

/// The cells of one colour, which are the same on each plane.
#[derive(Default)]
pub(super) struct Colour {
    pub open: Mask,
    /// Margin positions, and the positions across the board that they stand for.
    pub copies: Vec<(usize, usize)>,
}

/// The moves into the cells of one colour on one plane.
#[derive(Default)]
pub(super) struct Sources {
    /// For each free leap, where its source lies, counted from `margin` before the target in the first slot.
    pub free: SmallVec<[usize; 8]>,
    /// The same for each guarded leap, with the targets that it may arrive at. Leaps that arrive
    /// nowhere make their number a multiple of four.
    pub guarded: Vec<(usize, Mask)>,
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
    first_sources: [Sources; 2],
    other_sources: Vec<[Sources; 2]>,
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

    pub fn lay_out(&mut self, budget: &mut Budget) -> Result<()> {
        budget.add_memory(self.frame.table_bytes() as u64)?;
        if self.frame.x.ring || self.frame.y.ring {
            self.place_copies();
        }
        let Frame { stencil, ref phases, .. } = *self.frame;
        [self.colours[0].open, self.colours[1].open] =
            self.raster(|corner| self.open_block(corner));
        let planes = phases.as_ref().map_or(&[0][..], |phases| &phases.planes);
        self.other_sources.resize_with(planes.len() - 1, Default::default);
        for (place, &plane) in planes.iter().enumerate() {
            let entries = stencil.pattern.exits(Direction::Backwards).of(plane);
            for alternatives in
                entries.chunk_by(|_, &next| stencil.leaps()[next as usize].is_alternative)
            {
                self.add_move(place, alternatives, budget)?;
            }
            for sources in
                self.sources_mut(place).iter_mut().filter(|sources| !sources.guarded.is_empty())
            {
                let nowhere = (0, zeros(sources.guarded[0].1.len()));
                sources.guarded.resize(sources.guarded.len().next_multiple_of(4), nowhere);
            }
        }
        for (field, &ray) in
            stencil.pattern.leaps.rays.iter().filter_map(|ray| Some((stencil.field?, ray)))
        {
            let lines = Lines::new(self, field, ray, budget)?;
            self.lines.push(lines);
        }
        Ok(())
    }

    /// Adds to the plane at `place` the move that any of these leaps makes.
    #[inline(always)]
    fn add_move(&mut self, place: usize, alternatives: &[u32], budget: &mut Budget) -> Result<()> {
        let Frame { stencil, ref phases, x, y, stride, two_colours, .. } = *self.frame;
        let leaps = alternatives.iter().map(|&number| &stencil.leaps()[number as usize]);
        let leap = &stencil.leaps()[alternatives[0] as usize];
        let fits = leap.offset.x.abs() <= x.reach && leap.offset.y.abs() <= y.reach;
        let slot = phases.as_ref().map_or(Some(0), |phases| phases.source_slot(leap));
        let Some(slot) = slot.filter(|_| fits) else { return Ok(()) };
        let (centre, distance) =
            (slot * self.pitch() + self.margin, leap.offset.y * stride + leap.offset.x);
        let [even, odd] = [0, 1].map(|colour| {
            (centre as i64 + ((colour - distance) >> u32::from(two_colours))) as usize
        });
        if leaps.clone().any(Leap::is_free) {
            let sources = self.sources_mut(place);
            sources[0].free.push(even);
            sources[1].free.push(odd);
            return Ok(());
        }
        let [even_mask, odd_mask] = self.raster(|corner| {
            let clear = leaps.clone().map(|leap| stencil.clear(leap, corner - leap.offset));
            self.open_block(corner) & clear.fold(0, |any, clear| any | clear)
        });
        let sources = self.sources_mut(place);
        sources[0].guarded.push((even, even_mask));
        sources[1].guarded.push((odd, odd_mask));
        budget.spend(self.blocks.len() as u64)
    }

    #[inline(always)]
    fn open_block(&self, corner: Point) -> u64 {
        self.frame.stencil.field.map_or(!0, |field| field.block(corner))
    }

    /// Those of the plane at `place` among the frame's.
    #[inline(always)]
    pub(super) fn sources(&self, place: usize) -> &[Sources; 2] {
        self.other_sources.get(place.wrapping_sub(1)).unwrap_or(&self.first_sources)
    }

    #[inline(always)]
    fn sources_mut(&mut self, place: usize) -> &mut [Sources; 2] {
        self.other_sources.get_mut(place.wrapping_sub(1)).unwrap_or(&mut self.first_sources)
    }

    /// The mask, for each colour, of the cells that `block` gives 8×8 at a time.
    #[inline(always)]
    fn raster(&self, block: impl Fn(Point) -> u64) -> [Mask; 2] {
        let Frame { x, y, stride, two_colours, .. } = *self.frame;
        let mut flat = zeros((self.blocks.end << u32::from(two_colours)) + 1);
        let words = flat.as_mut_slice();
        for top in (y.cells.low..y.cells.high + 1).step_by(8) {
            for left in (x.cells.low..x.cells.high + 1).step_by(8) {
                let corner = Point::new(left, top);
                let cells = block(corner) & columns_before(x.cells.high + 1 - left);
                let mut at = self.flat(corner) as usize;
                for row in &cells.to_le_bytes()[..(y.cells.high + 1 - top).min(8) as usize] {
                    words[at / 64] |= u64::from(*row) << (at % 64);
                    if at % 64 > 56 {
                        words[at / 64 + 1] |= u64::from(*row) >> (64 - at % 64);
                    }
                    at += stride as usize;
                }
            }
        }
        if !two_colours {
            return [flat, Mask::new()];
        }
        let mut masks = [zeros(self.blocks.end), zeros(self.blocks.end)];
        for (colour, mask) in masks.iter_mut().enumerate() {
            for (word, pair) in mask.iter_mut().zip(words.chunks_exact(2)).skip(self.blocks.start) {
                *word = even_bits(pair[0] >> colour) | even_bits(pair[1] >> colour) << 32;
            }
        }
        masks
    }

    fn place_copies(&mut self) {
        let Frame { x, y, .. } = *self.frame;
        let margin = |axis: Axis| if axis.ring { axis.reach } else { 0 };
        let inside =
            |at: i64, axis: Axis| if axis.ring { at.rem_euclid(axis.cells.len()) } else { at };
        let (left, right) = (x.cells.low - margin(x), x.cells.high + margin(x));
        for row in y.cells.low - margin(y)..=y.cells.high + margin(y) {
            let gap =
                if inside(row, y) == row { x.cells.low..x.cells.high + 1 } else { left..left };
            for column in (left..gap.start).chain(gap.end..right + 1) {
                let (colour, copy) = self.split(self.flat(Point::new(column, row)));
                let (_, original) =
                    self.split(self.flat(Point::new(inside(column, x), inside(row, y))));
                self.colours[colour].copies.push((copy, original));
            }
        }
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
        let slots = self.frame.phases.as_ref().map_or(1, |phases| phases.most_slots);
        (slots - 1) * self.pitch() + self.blocks.end * BLOCK + self.margin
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

/// Packs bits 0, 2, 4, … into the low half, by closing gaps of 1, 2, 4, … bits.
#[inline]
fn even_bits(word: u64) -> u64 {
    let mut word = word & (u64::MAX / 3);
    for gap in [1, 2, 4, 8, 16] {
        word = (word | word >> gap) & (u64::MAX / ((1 << (2 * gap)) + 1));
    }
    word
}
