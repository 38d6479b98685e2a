//! The levels of a wave on several planes, a page of 32×32 cells at a time.
//!
//! Finding a tile of a plane takes longer than moving its cells. So sixteen tiles are found at once, and
//! each shift moves a row of four in one vector. Only the pages that the wave has reached take memory.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x4};

use super::bundles::{Bundles, Landing};
use super::marks::Buffer;
use crate::limits::Budget;
use crate::stencil::bitboard::Spot;
use crate::stencil::pages::Pages;
use crate::stencil::scratch::Scratch;
use crate::stencil::tile::tile_offset;
use crate::stencil::{Bitboard, Point, Stencil, Vector};
use crate::{Resource, Result};

/// Four rows of four tiles.
pub type Page = [[u64; 4]; 4];

type Rows<S> = [u64x4<S>; 4];

/// A page amid empty tiles, so that it can be read from any nearby column and row.
type Padded = [[u64; 12]; 10];

#[repr(align(32))]
struct PageMarks {
    /// The open cells that have not been reached, and those of them that wait to be.
    free: Page,
    waiting: Page,
    corner: Point,
    is_woken: bool,
    goals: Range<u32>,
}

/// A tile here is numbered by the place of its page, and then by its row and column.
pub struct Planes {
    across: i64,
    pages: Pages<PageMarks>,
    woken: Vec<u32>,
    front: Vec<(u32, Page)>,
    seeds: Vec<Point>,
    /// Sorted by their pages.
    goals: Vec<Point>,
}

impl Planes {
    pub fn new(field: &Bitboard, planes: usize) -> Self {
        let (across, down) = ((field.width + 31) / 32, (field.height + 31) / 32);
        let (woken, front, seeds, goals) = Default::default();
        Self {
            across,
            pages: Pages::new(planes, (across * down) as usize),
            woken,
            front,
            seeds,
            goals,
        }
    }

    pub fn seed(&mut self, start: Point) {
        self.seeds.push(start);
    }

    /// This must come before the first level.
    pub fn set_goals(&mut self, goals: &[Point]) {
        self.goals.extend(goals);
        self.goals.sort_unstable_by_key(|&goal| address(self.across, goal));
    }

    /// The memory so far, in vectors that may be twice as large.
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.pages.bytes(0) * 3 / 2 + size_of_val(&self.front[..]) as u64
    }

    /// The number of tiles in the pages.
    #[inline]
    pub fn tiles(&self) -> usize {
        16 * self.pages.pages.len()
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.front.is_empty()
    }

    /// Makes the open cells that are one leap from the front wait, along with the seeds.
    #[inline(always)]
    pub fn spread<S: Simd>(
        &mut self,
        simd: S,
        (field, stencil): (&Bitboard, Stencil),
        budget: &mut Budget,
    ) -> Result<()> {
        while let Some(seed) = self.seeds.pop() {
            let mut cells = Page::default();
            cells.as_flattened_mut()[lane(seed)] = field.spot(seed).mask();
            let corner = Point { x: seed.x & -32, y: seed.y & -32, ..seed };
            self.wake(simd, field, corner, load(simd, &cells), budget)?;
        }
        let bundles = stencil.pattern.bundles.get_or_init(|| Bundles::new(field, stencil.pattern));
        let mut padded = Padded::default();
        for at in 0..self.front.len() {
            let corner = self.pages.pages[self.front[at].0 as usize].corner;
            let (mut is_padded, mut work) = (false, 1);
            for (bundle, landings) in bundles.of(corner.plane()) {
                let guard = &stencil.pattern.leaps.guards[bundle.guard];
                let mut sources = load(simd, &self.front[at].1);
                let is_guarded = !(guard.leaving.is_empty() && guard.ways.is_empty());
                if !guard.ways.is_empty() {
                    let mut cells = self.front[at].1;
                    for (lane, cells) in cells
                        .as_flattened_mut()
                        .iter_mut()
                        .enumerate()
                        .filter(|(_, cells)| **cells != 0)
                    {
                        *cells &= stencil.departures(guard, &|board, cell| {
                            board.block(corner + tile_offset(lane) + cell)
                        });
                    }
                    sources = load(simd, &cells);
                }
                for &mask in &guard.leaving {
                    sources = and(sources, read(simd, &stencil.masks[mask as usize], corner));
                }
                if is_guarded || !is_padded {
                    for (row, cells) in padded[3..].iter_mut().zip(sources) {
                        cells.store_slice(&mut row[4..8]);
                    }
                    is_padded = !is_guarded;
                }
                work += landings.len() as u64;
                for landing @ Landing { jump: [x, y], .. } in landings {
                    let target = (corner + Vector::new(32 * x, 32 * y)).on(bundle.to);
                    if !field.contains(target)
                        || is_empty(and(sources, load(simd, &landing.sources)))
                    {
                        continue;
                    }
                    let mut allowed = [u64x4::splat(simd, !0); 4];
                    for &mask in &guard.onto {
                        allowed = and(allowed, read(simd, &stencil.masks[mask as usize], target));
                    }
                    if !is_empty(allowed) {
                        self.wake(
                            simd,
                            field,
                            target,
                            and(allowed, shifted(simd, &padded, landing)),
                            budget,
                        )?;
                        work += 2 * landing.parts.len() as u64;
                    }
                }
            }
            budget.spend(work)?;
        }
        Ok(())
    }

    /// Makes those of some `cells` of the page at `corner` wait that are open and have not been reached.
    #[inline(always)]
    fn wake<S: Simd>(
        &mut self,
        simd: S,
        field: &Bitboard,
        corner: Point,
        cells: Rows<S>,
        budget: &Budget,
    ) -> Result<()> {
        let (plane, page) = address(self.across, corner);
        let place = match self.pages.get(plane, page) {
            Some(place) => place,
            None if is_empty(and(cells, load(simd, &open_cells(field, corner)))) => return Ok(()),
            None => self.add_page(field, corner, budget)?,
        };
        let marks = &mut self.pages.pages[place];
        let cells = and(cells, load(simd, &marks.free));
        for (waiting, cells) in marks.waiting.iter_mut().zip(cells) {
            *waiting = (u64x4::load_array(simd, *waiting) | cells).to_array();
        }
        // Whether a page is new to the list is hard to predict.
        let is_new = !marks.is_woken & !is_empty(cells);
        marks.is_woken |= is_new;
        let len = self.woken.len() + usize::from(is_new);
        self.woken.push(place as u32);
        self.woken.truncate(len);
        Ok(())
    }

    #[inline(never)]
    fn add_page(&mut self, field: &Bitboard, corner: Point, budget: &Budget) -> Result<usize> {
        budget.check_memory(self.bytes())?;
        if self.tiles() + 16 > u32::MAX as usize {
            return Err(budget.exceeded(Resource::States));
        }
        let own @ (plane, page) = address(self.across, corner);
        let first = self.goals.partition_point(|&goal| address(self.across, goal) < own);
        let len = self.goals[first..]
            .iter()
            .take_while(|&&goal| address(self.across, goal) == own)
            .count();
        let (free, goals) = (open_cells(field, corner), first as u32..(first + len) as u32);
        Ok(self.pages.insert(
            plane,
            page,
            PageMarks { free, waiting: Page::default(), corner, is_woken: false, goals },
        ))
    }

    /// Makes the waiting cells the front. Gives their number, and whether a goal is among them.
    #[inline(always)]
    pub fn settle(&mut self, field: &Bitboard) -> (u64, bool) {
        let (mut reached, mut has_goal) = (0, false);
        self.front.clear();
        for place in self.woken.drain(..) {
            let marks = &mut self.pages.pages[place as usize];
            let new = std::mem::take(&mut marks.waiting);
            for (free, new) in marks.free.as_flattened_mut().iter_mut().zip(new.as_flattened()) {
                *free &= !new;
                reached += u64::from(new.count_ones());
            }
            for &goal in &self.goals[marks.goals.start as usize..marks.goals.end as usize] {
                has_goal |= new.as_flattened()[lane(goal)] & field.spot(goal).mask() != 0;
            }
            marks.is_woken = false;
            self.front.push((place, new));
        }
        (reached, has_goal)
    }

    /// Lists the tiles of the front that have cells.
    #[inline(always)]
    pub fn list_front(&self, tiles: &mut Buffer<(u32, u64)>) {
        tiles.len = 0;
        for (place, page) in &self.front {
            tiles.reserve(16);
            let (slots, mut len) = (&mut tiles.slots[tiles.len..][..16], 0);
            for (&cells, tile) in page.as_flattened().iter().zip(16 * place..) {
                slots[len % 16] = (tile, cells);
                len += usize::from(cells != 0);
            }
            tiles.len += len;
        }
    }

    /// The cells of the latest level, by tile.
    pub fn front(&self) -> impl Iterator<Item = (u32, u64)> {
        self.front
            .iter()
            .flat_map(|(place, page)| (16 * place..).zip(page.as_flattened().iter().copied()))
    }

    /// The cells that have been reached, by tile.
    pub fn seen(&self, field: &Bitboard) -> impl Iterator<Item = (u32, u64)> {
        self.pages.pages.iter().zip(0..).flat_map(move |(marks, place)| {
            let open = open_cells(field, marks.corner);
            (0..16).map(move |lane| {
                (
                    16 * place + lane as u32,
                    open.as_flattened()[lane] & !marks.free.as_flattened()[lane],
                )
            })
        })
    }

    /// The spot of a point of the field, if it has been reached.
    #[inline]
    pub fn seen_spot(&self, field: &Bitboard, point: Point) -> Option<Spot> {
        let ((plane, page), spot) = (address(self.across, point), field.spot(point));
        let place = self.pages.get(plane, page)?;
        let is_free = self.pages.pages[place].free.as_flattened()[lane(point)] & spot.mask() != 0;
        (field.has(spot) && !is_free).then_some(Spot { tile: 16 * place + lane(point), ..spot })
    }

    /// The first cell of a tile.
    #[inline]
    pub fn corner(&self, tile: usize) -> Point {
        self.pages.pages[tile / 16].corner + tile_offset(tile % 16)
    }
}

impl Scratch for Planes {
    fn clean(&mut self) {
        self.pages.clean();
        self.woken.clear();
        self.front.clear();
        self.seeds.clear();
        self.goals.clear();
    }
}

/// The plane and the page of a point.
#[inline(always)]
fn address(across: i64, point: Point) -> (usize, usize) {
    (point.plane(), ((point.y >> 5) * across + (point.x >> 5)) as usize)
}

/// The tile of a point within its page.
#[inline(always)]
fn lane(point: Point) -> usize {
    ((point.y >> 3 & 3) * 4 + (point.x >> 3 & 3)) as usize
}

#[inline(always)]
fn load<S: Simd>(simd: S, page: &Page) -> Rows<S> {
    let [a, b, c, d] = *page;
    [
        u64x4::load_array(simd, a),
        u64x4::load_array(simd, b),
        u64x4::load_array(simd, c),
        u64x4::load_array(simd, d),
    ]
}

/// The tiles of `board` from `corner` on. Those past its right edge mean nothing.
#[inline(always)]
fn tiles(board: &Bitboard, corner: Point) -> Page {
    let (first, mut page) = (board.spot(corner).tile, Page::default());
    for (y, row) in page.iter_mut().enumerate() {
        if let Some(tiles) =
            board.tiles.get(first + y * board.stride..).and_then(<[u64]>::first_chunk)
        {
            *row = *tiles;
        }
    }
    page
}

#[inline(always)]
fn read<S: Simd>(simd: S, board: &Bitboard, corner: Point) -> Rows<S> {
    load(simd, &tiles(board, corner))
}

#[inline(always)]
fn open_cells(field: &Bitboard, corner: Point) -> Page {
    let mut page = tiles(field, corner);
    for row in &mut page {
        for (tile, x) in row.iter_mut().zip(0..) {
            *tile = if corner.x + 8 * x < field.width { *tile } else { 0 };
        }
    }
    page
}

#[inline(always)]
fn and<S: Simd>([a, b, c, d]: Rows<S>, [e, f, g, h]: Rows<S>) -> Rows<S> {
    [a & e, b & f, c & g, d & h]
}

#[inline(always)]
fn is_empty<S: Simd>([a, b, c, d]: Rows<S>) -> bool {
    (a | b | c | d).simd_eq(0).all_true()
}

/// The cells that the parts of a `landing` reach.
#[inline(always)]
fn shifted<S: Simd>(simd: S, padded: &Padded, landing: &Landing) -> Rows<S> {
    let mut reached = [u64x4::splat(simd, 0); 4];
    for &(shift, [columns, rows]) in &landing.parts {
        let sources = &padded.as_flattened()[(12 * (3 - rows) + 4 - columns) as usize..][..40];
        let (up, down) = (u64x4::splat(simd, shift.up), u64x4::splat(simd, shift.down));
        for (y, reached) in reached.iter_mut().enumerate() {
            *reached |=
                (u64x4::from_slice(simd, &sources[12 * y..][..4]) << up >> down) & shift.landing;
        }
    }
    reached
}
