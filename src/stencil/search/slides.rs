//! Slides in a wave, in time linear in the cells.
//!
//! A slide stops at a cell that has been reached, since that cell slides on for itself and no later.
//! So each cell is passed once in each direction.

use fearless_simd::Simd;

use super::marks::{Marks, SEEN, WAITING};
use super::{Spread, Wave};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::{Point, Slide};

impl Wave<'_> {
    /// Makes the cells that are one slide from the front wait.
    #[inline(always)]
    pub(super) fn slide<S: Simd>(&mut self, simd: S, budget: &mut Budget) -> Result<()> {
        let Marks { tiles, woken: [woken, _], front, sliding, .. } = &mut *self.marks;
        let open = &self.field.tiles[..];
        for ray in &self.stencil.pattern.slides {
            sliding.reserve(front.len);
            front.as_slice().iter().for_each(|&entry| sliding.push_if(true, entry));
            while sliding.len > 0 {
                sliding.len -= 1;
                let (here, entered) = sliding.slots[sliding.len];
                let here = here as usize;
                let free = open[here] & !tiles[here][SEEN];
                let (mut passed, mut latest) = (entered, entered);
                while latest != 0 {
                    latest = ray.inside::<true>(latest, &[]) & free;
                    passed |= latest;
                }
                woken.reserve(ray.fan_out());
                sliding.reserve(ray.fan_out());
                ray.apply::<S, false>(
                    simd,
                    self.field,
                    (here, passed),
                    Spread::UNGUARDED,
                    #[inline(always)]
                    |tile, cells| {
                        let mark = &mut tiles[tile];
                        let cells = cells & open[tile] & !mark[SEEN];
                        woken.push_if((mark[WAITING] == 0) & (cells != 0), tile as u64);
                        mark[WAITING] |= cells;
                        sliding.push_if((cells != 0) & (tile != here), (tile as u32, cells));
                    },
                );
                budget.spend(4)?;
            }
        }
        Ok(())
    }

    /// The cell at `depth` from which a slide leads to `end`. Its parts are added to `taken`, last first.
    pub(super) fn slide_back(&self, end: Point, depth: u64, taken: &mut Vec<u32>) -> Option<Point> {
        let leaps = &self.stencil.pattern.leaps;
        leaps.rays.iter().enumerate().find_map(|(number, &ray)| {
            let (mut from, mut passed) = (self.field.wrap(end - ray), 0);
            while from != end && self.lies_at(from, depth + 1) {
                from = self.field.wrap(from - ray);
                passed += 1;
            }
            self.lies_at(from, depth).then(|| {
                taken.push(leaps.number_of(number, Slide::Stop));
                taken.extend(std::iter::repeat_n(leaps.number_of(number, Slide::RunOn), passed));
                taken.push(leaps.number_of(number, Slide::Start));
                from
            })
        })
    }
}
