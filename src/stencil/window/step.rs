//! Stepping a window: which blocks to compute, and on which threads.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::cone::{Octagon, Span};
use super::layout::{BLOCK, Window};
use super::sum::Sum;
use crate::number::Adder;
use crate::stencil::Point;

/// Below this many blocks a row, clipping each row costs more than it saves.
const WIDE_ROW: usize = 2;

/// Below this many blocks in all, so does clipping anything.
const SMALL_LAYER: usize = 4;

/// Each thread should have at least this many blocks a step, some microseconds of work.
#[cfg(feature = "threads")]
const THREAD_SHARE: usize = 512;

impl Window<'_> {
    /// How many threads could be kept busy.
    #[cfg(feature = "threads")]
    pub fn useful_threads(&self) -> usize {
        self.blocks.len() / THREAD_SHARE
    }

    /// Computes the layers of `steps`, each from the one before, starting from `now` and swapping
    /// the two buffers each time. Returns the work done.
    pub fn advance<A: Adder>(
        &self,
        adder: A,
        steps: Range<u64>,
        [now, next]: &mut [&mut [A::Word]; 2],
        threads: usize,
    ) -> u64 {
        let (pitch, live) = (self.pitch(), self.blocks.start * BLOCK..self.blocks.end * BLOCK);
        let mut work = 0;
        dispatch!(Level::new(), simd => for step in steps.start + 1..=steps.end {
                   let colour = self.colour_at(step);
                   let copies = &self.colours[self.colour_at(step - 1)].copies;
                   let filled = if copies.is_empty() { 0 } else { self.planes_at(step - 1).len() };
                   for slot in 0..filled {
        let slot = &mut now[slot * pitch..];
                       copies.iter().for_each(|&(copy, original)| slot[copy] = slot[original]);
                   }
                   for (slot, place) in self.planes_at(step).enumerate() {
                       let (open, sources) = (&self.colours[colour].open, &self.sources(place)[colour]);
                       let sum = Sum { adder, open, sources, now, margin: self.margin };
                       let out = &mut next[slot * pitch + live.start..slot * pitch + live.end];
                       let blocks = if self.blocks.len() <= SMALL_LAYER {
                           sum.blocks(simd, self.blocks.start, out)
                       } else {
                           self.band(sum, &self.frame.cone.at(step), self.blocks.start, out, threads)
                       };
                       work += blocks * (sources.free.len() + sources.guarded.len()).max(1);
                   }
                   for lines in &self.lines {
                       lines.add(adder, now, next);
                       work += 32 * self.blocks.len();
                   }
                   for slot in 0..filled {
        let slot = &mut now[slot * pitch..];
                       copies.iter().for_each(|&(copy, _)| slot[copy] = A::Word::default());
                   }
                   std::mem::swap(now, next);
               });
        (work * size_of::<A::Word>() / 4) as u64
    }

    /// Computes the blocks of `out`, which begins at block `first`, that have cells inside `cone`.
    /// Returns their number.
    #[inline(never)]
    fn band<A: Adder>(
        &self,
        sum: Sum<A>,
        cone: &Octagon,
        first: usize,
        out: &mut [A::Word],
        threads: usize,
    ) -> usize {
        let (columns, end) = (self.frame.x.cells, first + out.len() / BLOCK);
        let rows = Span { low: self.row_of(first), high: self.row_of(end) }
            .meet(self.frame.y.cells)
            .meet(cone.0[1]);
        let block_of =
            |x: i64, y: i64| (self.split(self.flat(Point::new(x, y))).1 / BLOCK).clamp(first, end);
        if rows.len() == 0 {
            return 0;
        }
        #[cfg(feature = "threads")]
        if threads > 1
            && let Some(y) = self.dividing_row(cone, rows, threads)
        {
            let middle = block_of(columns.low, y);
            let (low, high) = out.split_at_mut((middle - first) * BLOCK);
            let done = rayon::join(
                || self.band(sum, cone, first, low, threads / 2),
                || self.band(sum, cone, middle, high, threads - threads / 2),
            );
            return done.0 + done.1;
        }
        let _ = threads;
        let is_wide = columns.len() as usize > WIDE_ROW * BLOCK * self.period();
        dispatch!(Level::new(), simd => {
            let (mut done, mut run) = (0, first..first);
            if !is_wide {
                run = block_of(columns.low, rows.low)..end.min(block_of(columns.high, rows.high) + 1);
            }
            let mut rows = rows.low..if is_wide { rows.high + 1 } else { rows.low };
            loop {
                // Rows whose blocks touch are one run.
                let mut later = None;
                for y in rows.by_ref() {
                    let row = cone.row(y).meet(columns);
                    if row.len() > 0 {
                        let blocks = block_of(row.low, y)..end.min(block_of(row.high, y) + 1);
                        if blocks.start > run.end {
                            later = Some(blocks);
                            break;
                        }
                        run.end = blocks.end;
                    }
                }
                done += sum.blocks(simd, run.start, &mut out[(run.start - first) * BLOCK..(run.end - first) * BLOCK]);
                let Some(later) = later else { break done };
                run = later;
            }
        })
    }

    /// The row at which to share the cells between two groups of threads, if there are enough. It
    /// looks at few rows, because an idle thread soon falls asleep.
    #[cfg(feature = "threads")]
    fn dividing_row(&self, cone: &Octagon, rows: Span, threads: usize) -> Option<i64> {
        const SAMPLES: i64 = 32;
        let row = |sample: i64| rows.low + rows.len() * sample / (2 * SAMPLES);
        let width = |sample: i64| cone.row(row(2 * sample + 1)).meet(self.frame.x.cells).len();
        let total: i64 = (0..SAMPLES).map(width).sum();
        if total * rows.len() / SAMPLES < (2 * THREAD_SHARE * BLOCK * self.period()) as i64 {
            return None;
        }
        let mut left = total * (threads / 2) as i64 / threads as i64;
        (0..SAMPLES).map(|sample| (sample, width(sample))).find_map(|(sample, width)| {
            left -= width;
            (left < 0).then(|| row(2 * sample + 2) + left * rows.len() / (SAMPLES * width))
        })
    }
}
