//! Where each cell of a frame lies in a layer, and the masks of the open ones.

use std::ops::Range;

use smallvec::SmallVec;

use super::frame::{Axis, Frame};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::tile::{bits, columns_before};
use crate::stencil::{Leap, Point, Vector};

/// Positions that share one mask word. The kernel always does whole blocks.
pub const BLOCK: usize = 64;

pub(super) type Mask = SmallVec<[u64; 5]>;

#[inline(always)]
fn zeros(len: usize) -> Mask {
    if len <= 5 { Mask::from_buf_and_len([0; 5], len) } else { Mask::from_vec(vec![0; len]) }
}

/// How to compute the cells of one colour.
#[derive(Default)]
pub(super) struct Colour {
    pub open: Mask,
    /// For each free leap, where its source lies, counted from `margin` before the target.
    pub free: SmallVec<[usize; 8]>,
    /// The same for each guarded leap, with the targets that it may arrive at. Leaps that arrive
    /// nowhere make their number a multiple of four.
    pub guarded: Vec<(usize, Mask)>,
    /// Margin positions, and the positions across the board that they stand for.
    pub copies: Vec<(usize, usize)>,
}

pub struct Window<'a> {
    pub(super) frame: &'a Frame<'a>,
    /// The flat position of the frame's first cell. A layer position is a flat one, halved if the
    /// colours take turns.
    base: i64,
    /// The colour of the starts.
    first_colour: usize,
    pub(super) colours: [Colour; 2],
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
        let mut window =
            Self { frame, base, first_colour: 0, colours: Default::default(), margin, blocks };
        window.first_colour = window.split(window.flat(a_start)).0;
        window
    }

    pub fn lay_out(&mut self, budget: &mut Budget) -> Result<()> {
        budget.add_memory(self.frame.table_bytes() as u64)?;
        if self.frame.x.ring || self.frame.y.ring {
            self.place_copies();
        }
        let Frame { stencil, ref leaps, x, y, stride, two_colours, .. } = *self.frame;
        let block = |corner: Point| stencil.field.map_or(!0, |field| field.block(corner));
        [self.colours[0].open, self.colours[1].open] = self.raster(block);
        let fits = |leap: &&Leap| leap.offset.x.abs() <= x.reach && leap.offset.y.abs() <= y.reach;
        for leap in leaps.iter().filter(fits) {
            let distance = leap.offset.y * stride + leap.offset.x;
            let [even, odd] = [0, 1].map(|colour| {
                (self.margin as i64 + ((colour - distance) >> u32::from(two_colours))) as usize
            });
            if leap.is_free() {
                self.colours[0].free.push(even);
                self.colours[1].free.push(odd);
            } else {
                let [even_mask, odd_mask] =
                    self.raster(|corner| block(corner) & stencil.clear(leap, corner - leap.offset));
                self.colours[0].guarded.push((even, even_mask));
                self.colours[1].guarded.push((odd, odd_mask));
            }
        }
        for colour in self.colours.iter_mut().filter(|colour| !colour.guarded.is_empty()) {
            let nowhere = (0, zeros(colour.open.len()));
            colour.guarded.resize(colour.guarded.len().next_multiple_of(4), nowhere);
        }
        Ok(())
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

    /// The words in a layer.
    #[inline]
    pub fn len(&self) -> usize {
        self.live().end + self.margin
    }

    /// The positions that can hold counts.
    #[inline]
    pub fn live(&self) -> Range<usize> {
        self.blocks.start * BLOCK..self.blocks.end * BLOCK
    }

    /// The number of steps after which the layers have the same cells again.
    #[inline]
    pub fn period(&self) -> usize {
        1 + usize::from(self.frame.two_colours)
    }

    pub fn fan_in(&self) -> usize {
        self.frame.fan_in()
    }

    /// The phase, a step modulo the period, at which a cell is in the layer, and its position.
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
        Some((colour ^ self.first_colour, position))
    }

    /// The positions of the open cells in the layer of `step`.
    pub fn positions(&self, step: u64) -> impl Iterator<Item = usize> {
        let open = &self.colours[self.colour_at(step)].open;
        self.blocks.clone().flat_map(|block| bits(open[block]).map(move |bit| block * BLOCK + bit))
    }

    /// The cell at one of the [`positions`](Self::positions).
    pub fn point(&self, step: u64, position: usize) -> Point {
        let Frame { stencil, x, y, stride, .. } = *self.frame;
        let flat = (position * self.period() + self.colour_at(step)) as i64 - self.base;
        let point =
            Point::new(x.cells.low, y.cells.low) + Vector::new(flat % stride, flat / stride);
        stencil.field.map_or(point, |field| field.wrap(point))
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
