//! Spreading a wave from plane to plane.
//!
//! The leaps of a plane that share a target plane and a guard are a *bundle*, which one [`Spread`]
//! applies at once. Most planes have the same offsets, and so share their spreads.

use fearless_simd::Simd;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::marks::{GOALS, Marks, PAGE, WAITING};
use super::{Spread, Wave};
use crate::limits::Budget;
use crate::stencil::{Bitboard, Direction, Leap, Pattern, Vector};
use crate::{Resource, Result};

/// So many arrivals are gathered before their marks are looked up.
const BATCH: usize = 256;

#[derive(Clone, Copy, Debug)]
struct Bundle {
    to: u32,
    guard: u32,
    spread: u32,
}

#[derive(Clone, Debug)]
pub struct Bundles {
    spreads: Vec<Spread>,
    list: Vec<Bundle>,
    /// Where the bundles of each plane begin, and where the last end.
    firsts: Vec<usize>,
}

impl Bundles {
    fn new(field: &Bitboard, pattern: &Pattern) -> Self {
        let mut shapes = IndexSet::<Vec<Vector>, RandomState>::default();
        let (mut list, mut firsts) = (Vec::<Bundle>::new(), vec![0]);
        let (mut leaps, mut offsets) = (Vec::<&Leap>::new(), Vec::new());
        for plane in 0..pattern.leaps.planes {
            let numbers = pattern.exits(Direction::Forwards).of(plane);
            leaps.clear();
            leaps.extend(numbers.iter().map(|&number| &pattern.leaps()[number as usize]));
            leaps.sort_by_key(|leap| (leap.offset.z, leap.guard));
            for bundle in leaps.chunk_by(|a, b| (a.offset.z, a.guard) == (b.offset.z, b.guard)) {
                offsets.clear();
                offsets.extend(bundle.iter().map(|leap| leap.offset.on(0)));
                let latest = list.last().map(|last| last.spread as usize);
                let known = latest
                    .filter(|&shape| shapes[shape] == offsets)
                    .or_else(|| shapes.get_index_of(&offsets));
                let spread = known.unwrap_or_else(|| shapes.insert_full(offsets.clone()).0) as u32;
                list.push(Bundle {
                    to: bundle[0].target_plane() as u32,
                    guard: bundle[0].guard,
                    spread,
                });
            }
            firsts.push(list.len());
        }
        Self {
            spreads: shapes.iter().map(|offsets| Spread::free(field, offsets)).collect(),
            list,
            firsts,
        }
    }
}

impl Wave<'_> {
    /// Makes the open cells that are one leap from the front wait, along with the seeds.
    #[inline(always)]
    pub(super) fn spread_between_planes<S: Simd>(
        &mut self,
        simd: S,
        budget: &mut Budget,
    ) -> Result<()> {
        let (field, stencil) = (self.field, self.stencil);
        let bundles = stencil.pattern.bundles.get_or_init(|| Bundles::new(field, stencil.pattern));
        let mask = |&mask: &u32| &stencil.masks[mask as usize].tiles[..];
        for at in 0..self.marks.front.len {
            let (mark, cells) = self.marks.front.slots[at];
            let (plane, tile) = self.marks.owner(mark as usize);
            for bundle in &bundles.list[bundles.firsts[plane]..bundles.firsts[plane + 1]] {
                let guard = &stencil.pattern.leaps.guards[bundle.guard as usize];
                let cells = match guard.ways.is_empty() {
                    true => guard
                        .leaving
                        .iter()
                        .fold(cells, |cells, leaving| cells & mask(leaving)[tile]),
                    false => {
                        let corner = field.corner(tile);
                        cells & stencil.departures(guard, &|board, cell| board.block(corner + cell))
                    }
                };
                let (spread, arrivals) =
                    (&bundles.spreads[bundle.spread as usize], &mut self.marks.arrivals);
                arrivals.reserve(spread.fan_out());
                let (first, others) = guard
                    .onto
                    .split_first()
                    .map_or((&field.tiles[..], &[][..]), |(first, others)| (mask(first), others));
                let (open, slots, mut len) =
                    (&field.tiles[..first.len()], &mut arrivals.slots[..], arrivals.len);
                spread.apply::<S, false>(
                    simd,
                    field,
                    (tile, cells),
                    Spread::UNGUARDED,
                    #[inline(always)]
                    |tile, cells| {
                        let mut cells = cells & first[tile] & open[tile];
                        others.iter().for_each(|onto| cells &= mask(onto)[tile]);
                        slots[len] = (bundle.to, tile as u32, cells);
                        len += usize::from(cells != 0);
                    },
                );
                arrivals.len = len;
            }
            if self.marks.arrivals.len >= BATCH {
                self.deliver(budget)?;
            }
            budget.spend((bundles.firsts[plane + 1] - bundles.firsts[plane]) as u64 * 4)?;
        }
        self.deliver(budget)
    }

    /// Makes the arrivals wait.
    fn deliver(&mut self, budget: &Budget) -> Result<()> {
        let marks = &mut *self.marks;
        marks.woken[0].reserve(marks.arrivals.len);
        for at in 0..std::mem::take(&mut marks.arrivals.len) {
            let (plane, tile, cells) = marks.arrivals.slots[at];
            let mark = match marks.find(plane as usize, tile as usize) {
                Some(mark) => mark,
                None => marks.add_page(plane, tile, &self.goals, budget)?,
            };
            let waiting = &mut marks.tiles[mark][WAITING];
            marks.woken[0].push_if(*waiting == 0, mark as u64);
            *waiting |= cells;
        }
        Ok(())
    }
}

impl Marks {
    /// Adds the page for a tile, with its `goals`, and gives the tile's mark.
    #[inline(never)]
    fn add_page(
        &mut self,
        plane: u32,
        tile: u32,
        goals: &[(u32, u32, u64)],
        budget: &Budget,
    ) -> Result<usize> {
        budget.check_memory(self.page_bytes())?;
        let (first_mark, first) = (self.tiles.len(), tile / PAGE as u32 * PAGE as u32);
        let Some(pages) = self.pages.as_mut().filter(|_| first_mark + PAGE <= u32::MAX as usize)
        else {
            return Err(budget.exceeded(Resource::States));
        };
        pages.insert(plane as usize, tile as usize / PAGE, (plane, first));
        self.tiles.extend([[0; 4]; PAGE]);
        let later = &goals[goals.partition_point(|&goal| goal < (plane, first, 0))..];
        for &(_, tile, cell) in
            later.iter().take_while(|&&goal| goal < (plane, first + PAGE as u32, 0))
        {
            self.tiles[first_mark + tile as usize % PAGE][GOALS] |= cell;
        }
        Ok(first_mark + tile as usize % PAGE)
    }
}
