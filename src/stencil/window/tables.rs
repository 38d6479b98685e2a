//! Filling a window's tables: the masks of the open cells, the sources of each plane, and the copies
//! across seams.

use super::frame::{Axis, Frame};
use super::layout::{Mask, Sources, Window};
use super::lines::Lines;
use crate::Result;
use crate::limits::Budget;
use crate::stencil::tile::columns_before;
use crate::stencil::{Direction, Leap, Point};

impl Window<'_> {
    pub fn lay_out(&mut self, budget: &mut Budget) -> Result<()> {
        budget.add_memory(self.frame.table_bytes() as u64)?;
        if self.frame.x.ring || self.frame.y.ring {
            self.place_copies();
        }
        let Frame { stencil, ref phases, .. } = *self.frame;
        [self.colours[0].open, self.colours[1].open] =
            self.raster(|corner| self.open_block(corner));
        if stencil.pattern.is_flat()
            && stencil.leaps().iter().all(|leap| leap.is_free() && !leap.is_alternative)
        {
            for leap in stencil.leaps() {
                if let Some(places) = self.places_of_source(leap, 0) {
                    add_free(&mut self.first_sources, places);
                }
            }
            return Ok(());
        }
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
        let Frame { stencil, ref phases, .. } = *self.frame;
        let leaps = alternatives.iter().map(|&number| &stencil.leaps()[number as usize]);
        let leap = &stencil.leaps()[alternatives[0] as usize];
        let slot = phases.as_ref().map_or(Some(0), |phases| phases.source_slot(leap));
        let Some([even, odd]) = slot.and_then(|slot| self.places_of_source(leap, slot)) else {
            return Ok(());
        };
        if leaps.clone().any(Leap::is_free) {
            add_free(self.sources_mut(place), [even, odd]);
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

    /// Where a leap's source lies for each colour, if it can stay in the frame. Its plane has this `slot`.
    #[inline(always)]
    fn places_of_source(&self, leap: &Leap, slot: usize) -> Option<[usize; 2]> {
        let Frame { x, y, stride, two_colours, .. } = *self.frame;
        let fits = leap.offset.x.abs() <= x.reach && leap.offset.y.abs() <= y.reach;
        let centre = (slot * self.pitch() + self.margin) as i64;
        let distance = fits.then(|| leap.offset.y * stride + leap.offset.x)?;
        let place =
            |colour: i64| (centre + ((colour - distance) >> u32::from(two_colours))) as usize;
        Some([place(0), place(1)])
    }

    #[inline(always)]
    fn open_block(&self, corner: Point) -> u64 {
        match self.frame.stencil.field {
            Some(field) => field.block(corner),
            None => !0,
        }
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
            for (word, pair) in
                mask.iter_mut().zip(words.as_chunks::<2>().0).skip(self.blocks.start)
            {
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
}

#[inline(always)]
fn add_free(sources: &mut [Sources; 2], places: [usize; 2]) {
    sources[0].free.push(places[0]);
    sources[1].free.push(places[1]);
}

#[inline(always)]
fn zeros(len: usize) -> Mask {
    if len <= 5 { Mask::inline_with_length([0; 5], len) } else { vec![0; len].into() }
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
