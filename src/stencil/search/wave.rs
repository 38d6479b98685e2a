//! Level-by-level search for any leaps.
//!
//! The front is a list of tiles, each with its newly reached cells. A level *spreads* them into
//! the waiting cells of their neighbours, then *settles* each woken tile: the waiting cells that
//! are open and unseen are the next front. Neither pass branches on the board's contents.

use std::sync::Arc;

use fearless_simd::Simd;

use super::Bundles;
use super::depths::Depths;
use super::marks::{GOALS, Mark, Marks, NOTE, SEEN, WAITING};
use super::planes::Planes;
use crate::Result;
use crate::limits::Budget;
use crate::simd::dispatch;
use crate::stencil::scratch::{Lease, Pool};
use crate::stencil::{Bitboard, Point, Stencil};

/// What a wave remembers of the cells behind its front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Seen,
    /// Enough to trace a path back.
    Trail,
    Depths,
}

pub struct Wave<'a> {
    pub(super) field: &'a Bitboard,
    pub(super) stencil: Stencil<'a>,
    /// It shares the pool, so that dropping a result needs no borrow of the board.
    pub(super) marks: Lease<Marks, Arc<Pool<Marks>>>,
    /// Empty where the plain loop serves.
    guard_masks: Vec<u64>,
    keep: Keep,
    pub(super) depths: Depths,
    /// The number of levels settled, so one more than the depth of the front.
    pub(super) levels: u64,
    pub(super) reached: u64,
}

impl<'a> Wave<'a> {
    /// A wave with no cells yet, if the board is bounded and the budget has room for its marks.
    #[inline]
    pub fn new(stencil: Stencil<'a>, keep: Keep, budget: &mut Budget) -> Option<Self> {
        let (field, pattern) = (stencil.field?, stencil.pattern);
        if !pattern.has_planes() {
            let tiles = if keep == Keep::Seen { 0 } else { field.tiles.len() };
            budget.check_memory(Marks::bytes(field) + Depths::bytes_for(tiles, tiles, 2)).ok()?;
            budget.add_memory(Marks::bytes(field)).ok()?;
        } else {
            budget.check_memory(2 * Bundles::bytes(pattern)).ok()?;
            budget.add_memory(Bundles::bytes(pattern)).ok()?;
        }
        let is_plain = pattern.is_flat() && pattern.spread.is_plain();
        Some(Self {
            field,
            stencil,
            marks: Lease::new(pattern.marks.clone(), || Marks::new(field, pattern.leaps.planes)),
            guard_masks: if is_plain { Vec::new() } else { pattern.spread.guard_masks() },

            keep,
            depths: Depths::default(),
            levels: 0,
            reached: 0,
        })
    }

    /// The memory of the depths and of the pages, which the budget has been checked for but not charged.
    pub fn bytes(&self) -> u64 {
        self.depths.bytes() + self.marks.planes.as_ref().map_or(0, Planes::bytes)
    }

    /// Adds a cell to the next level.
    #[inline]
    pub fn seed(&mut self, start: Point) {
        let (spot, marks) = (self.field.spot(start), &mut *self.marks);
        if let Some(planes) = &mut marks.planes {
            return planes.seed(start);
        }
        marks.woken[0].reserve(1);
        marks.woken[0].push_if(marks.tiles[spot.tile][WAITING] == 0, spot.tile as u64);
        marks.tiles[spot.tile][WAITING] |= spot.mask();
    }

    /// Advances until the front is at `last_depth`, or is empty.
    pub fn run(&mut self, last_depth: u64, budget: &mut Budget) -> Result<()> {
        self.dispatch::<false>(last_depth, budget)
    }

    /// As [`run`](Self::run), but stops at the nearest of `goals`, and gives it.
    pub fn run_to_any(
        &mut self,
        goals: &[Point],
        last_depth: u64,
        budget: &mut Budget,
    ) -> Result<Option<Point>> {
        let marks = &mut *self.marks;
        if let Some(planes) = &mut marks.planes {
            planes.set_goals(self.field, goals);
        } else {
            marks.woken[1].reserve(goals.len());
            for spot in goals.iter().map(|&goal| self.field.spot(goal)) {
                marks.woken[1].push_if(true, spot.tile as u64);
                marks.tiles[spot.tile][GOALS] |= spot.mask();
            }
        }
        self.run(last_depth, budget)?;
        Ok(goals.iter().copied().find(|&goal| self.contains(goal)))
    }

    /// Reaches all that can be reached. Each tile fills at once, so depths mean nothing.
    pub fn flood(&mut self, budget: &mut Budget) -> Result<()> {
        match self.stencil.pattern.has_planes() {
            true => self.run(u64::MAX, budget),
            false => self.dispatch::<true>(u64::MAX, budget),
        }
    }

    #[inline(always)]
    fn dispatch<const FLOOD: bool>(&mut self, last_depth: u64, budget: &mut Budget) -> Result<()> {
        if self.guard_masks.is_empty() {
            dispatch!(simd => self.advance::<_, true, FLOOD>(simd, last_depth, budget))
        } else {
            dispatch!(simd => self.advance::<_, false, FLOOD>(simd, last_depth, budget))
        }
    }

    #[inline(always)]
    fn advance<S: Simd, const PLAIN: bool, const FLOOD: bool>(
        &mut self,
        simd: S,
        last_depth: u64,
        budget: &mut Budget,
    ) -> Result<()> {
        while self.levels <= last_depth {
            let reached_before = self.reached;
            let met_goal =
                if let Some(planes) = self.marks.planes.as_mut().filter(|_| !PLAIN && !FLOOD) {
                    planes.spread(simd, (self.field, self.stencil), budget)?;
                    let (reached, met_goal) = planes.settle(simd);
                    self.reached += reached;
                    met_goal
                } else {
                    self.spread::<S, PLAIN>(simd);
                    if !PLAIN {
                        self.slide(simd, budget)?;
                    }
                    self.settle::<PLAIN, FLOOD>()
                };
            if self.reached == reached_before {
                break;
            }
            if self.keep != Keep::Seen {
                self.record::<S, PLAIN>(simd, budget)?;
            }
            budget.set_depth(self.levels);
            self.levels += 1;
            budget.set_states(self.reached)?;
            if met_goal {
                break;
            }
            budget.spend(self.marks.front.len as u64 * self.stencil.pattern.spread.work())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn spread<S: Simd, const PLAIN: bool>(&mut self, simd: S) {
        let spread = &self.stencil.pattern.spread;
        let Marks { tiles, woken: [woken, _], front, .. } = &mut *self.marks;
        woken.reserve((front.len * spread.fan_out()).min(tiles.len() + 1));
        let (tiles, slots, mut len) = (&mut tiles[..], &mut woken.slots[..], woken.len);
        for &(tile, cells) in front.as_slice() {
            if !PLAIN && self.guard_masks.len() > 1 {
                let corner = self.field.corner(tile as usize);
                spread.load_guards(self.stencil, corner, &mut self.guard_masks);
            }
            let source = (tile as usize, cells);
            spread.apply::<S, PLAIN>(
                simd,
                self.field,
                source,
                &self.guard_masks,
                #[inline(always)]
                |tile, cells| {
                    let waiting = tiles[tile][WAITING];
                    tiles[tile][WAITING] = waiting | cells;
                    slots[len] = tile as u64;
                    len += usize::from((waiting == 0) & (cells != 0));
                },
            );
        }
        woken.len = len;
    }

    /// Says whether a goal is among the new cells.
    #[inline(always)]
    fn settle<const PLAIN: bool, const FLOOD: bool>(&mut self) -> bool {
        let spread = &self.stencil.pattern.spread;
        let Marks { tiles, touched, woken: [woken, _], front, .. } = &mut *self.marks;
        front.len = 0;
        front.reserve(woken.len);
        touched.reserve(woken.len);
        let (tiles, open) = (&mut tiles[..self.field.tiles.len()], &self.field.tiles[..]);
        let (fronts, mut front_len) = (&mut front.slots[..], 0);
        let (firsts, mut touched_len) = (&mut touched.slots[..], touched.len);
        let (mut reached, mut goals) = (self.reached, 0);
        for &tile in woken.as_slice() {
            let mark = &mut tiles[tile as usize];
            let seen = mark[SEEN];
            let free = open[tile as usize] & !seen;
            let mut new = std::mem::take(&mut mark[WAITING]) & free;
            if FLOOD && new != 0 {
                if !PLAIN {
                    let corner = self.field.corner(tile as usize);
                    spread.load_guards(self.stencil, corner, &mut self.guard_masks);
                }
                let mut latest = new;
                while latest != 0 {
                    latest = spread.inside::<PLAIN>(latest, &self.guard_masks) & free & !new;
                    new |= latest;
                }
            }
            mark[SEEN] = seen | new;
            goals |= new & mark[GOALS];
            reached += u64::from(new.count_ones());
            fronts[front_len] = (tile as u32, new);
            front_len += usize::from(new != 0);
            firsts[touched_len] = tile as u32;
            touched_len += usize::from((seen == 0) & (new != 0));
        }
        (front.len, touched.len, woken.len, self.reached) = (front_len, touched_len, 0, reached);
        goals != 0
    }

    #[inline(always)]
    fn record<S: Simd, const PLAIN: bool>(&mut self, simd: S, budget: &Budget) -> Result<()> {
        let Marks { tiles, touched, front, planes, .. } = &mut *self.marks;
        let planes = planes.as_ref().filter(|_| !PLAIN);
        let page_bytes = planes.map_or(0, Planes::bytes);
        // Where leaps can be undone, neighbours differ in depth by at most one: low bits will do.
        let exact = self.keep == Keep::Depths || !self.stencil.pattern.is_reversible;
        let width = if exact { Depths::width_of(self.levels) } else { 1 };
        let (blocks, most_blocks) =
            planes.map_or((touched.len, tiles.len()), |planes| (planes.tiles(), usize::MAX));
        budget.check_memory(Depths::bytes_for(blocks, most_blocks, width) + page_bytes)?;
        for block in self.depths.len()..touched.len {
            tiles[touched.slots[block] as usize][NOTE] = block as u64;
        }
        self.depths.reserve(blocks, most_blocks, width);
        if let Some(planes) = planes {
            planes.list_front(front);
        }
        let blocks =
            front.as_slice().iter().map(|&(tile, cells)| (block_of(tiles, tile as usize), cells));
        self.depths.set(simd, blocks, self.levels);
        Ok(())
    }
}

/// The block of a tile's depths. The tiles of pages have no marks, and are numbered as their blocks.
#[inline(always)]
pub fn block_of(marks: &[Mark], tile: usize) -> usize {
    marks.get(tile).map_or(tile, |mark| mark[NOTE] as usize)
}
