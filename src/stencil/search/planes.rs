//! The levels of a wave on several planes, a page of 32×32 cells at a time.
//!
//! Finding a tile of a plane takes longer than moving its cells. So sixteen tiles are found at once, and
//! each shift moves them all. Only the pages that the wave has reached take memory.

use std::ops::Range;

use fearless_simd::Simd;

use super::bundles::{Bundle, Bundles, Landing};
use super::marks::Buffer;
use super::page::{Cells, Page};
use crate::limits::Budget;
use crate::stencil::bitboard::Spot;
use crate::stencil::pages::Pages;
use crate::stencil::scratch::Scratch;
use crate::stencil::tile::tile_offset;
use crate::stencil::{Bitboard, Guard, Point, Stencil};
use crate::{Resource, Result};

struct PageMarks {
    open: Page,
    /// The open cells that have not been reached, and the cells that leaps have just led to.
    free: Page,
    waiting: Page,
    corner: Point,
    is_woken: bool,
    goals: Range<u32>,
}

/// A plane and the number of a page there.
type Address = (usize, usize);

/// What a wave runs on.
#[derive(Clone, Copy)]
struct Ground<'a> {
    field: &'a Bitboard,
    stencil: Stencil<'a>,
    bundles: &'a Bundles,
}

impl Ground<'_> {
    #[inline(always)]
    fn open_cells(self, corner: Point) -> Page {
        let mut open = Page::clipped(self.field, corner);
        if let Some(mask) = self.bundles.mask_of(corner.plane()) {
            let mask = Page::of(&self.stencil.masks[mask as usize], corner);
            open.0.iter_mut().zip(mask.0).for_each(|(open, mask)| *open &= mask);
        }
        open
    }

    /// Those of some `cells` of the page at `corner` that are in all of the `masks`.
    #[inline(always)]
    fn masked<S: Simd>(
        self,
        simd: S,
        mut cells: Cells<S>,
        masks: &[u32],
        corner: Point,
    ) -> Cells<S> {
        for &mask in masks {
            cells = cells.and(Page::of(&self.stencil.masks[mask as usize], corner).load(simd));
        }
        cells
    }

    /// Those of some `tiles` of the page at `corner` from which a `guard` lets leaps depart.
    #[inline(always)]
    fn departures<S: Simd>(self, simd: S, tiles: &[u64], guard: &Guard, corner: Point) -> Cells<S> {
        if guard.ways.is_empty() {
            return self.masked(simd, Cells::load(simd, tiles), &guard.leaving, corner);
        }
        let mut page = Page::default();
        for lane in (0..16).filter(|&lane| tiles[lane] != 0) {
            let read = |board: &Bitboard, cell| board.block(corner + tile_offset(lane) + cell);
            page.0[lane] = tiles[lane] & self.stencil.departures(guard, &read);
        }
        page.load(simd)
    }
}

/// A tile here is numbered by the place of its page, and then by its row and column.
#[derive(Default)]
pub struct Planes {
    across: i64,
    pages: Pages<PageMarks>,
    /// The places of the pages with cells waiting, and of those in the front.
    woken: Buffer<u32>,
    front: Buffer<u32>,
    /// The tiles of the front, with a spare page before and after.
    front_tiles: Vec<u64>,
    seeds: Vec<Point>,
    /// Sorted, each with its lane and its bit.
    goals: Vec<(Address, usize, u64)>,
}

impl Planes {
    pub fn new(field: &Bitboard, planes: usize) -> Self {
        let (across, down) = ((field.width + 31) / 32, (field.height + 31) / 32);
        Self { across, pages: Pages::new(planes, (across * down) as usize), ..Self::default() }
    }

    pub fn seed(&mut self, start: Point) {
        self.seeds.push(start);
    }

    /// This must come before the first level.
    pub fn set_goals(&mut self, field: &Bitboard, goals: &[Point]) {
        let entry = |&goal: &Point| (self.address(goal), Page::lane(goal), field.spot(goal).mask());
        self.goals = goals.iter().map(entry).collect();
        self.goals.sort_unstable();
    }

    /// The memory so far, in vectors that may be twice as large.
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.pages.bytes(0) * 3 / 2
            + (self.woken.len.max(self.front.len) * size_of::<Page>()) as u64
    }

    /// The number of tiles in the pages.
    #[inline]
    pub fn tiles(&self) -> usize {
        16 * self.pages.pages.len()
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.front.len == 0
    }

    /// Makes the cells that are one leap from the front wait, along with the seeds.
    #[inline(always)]
    pub fn spread<S: Simd>(
        &mut self,
        simd: S,
        (field, stencil): (&Bitboard, Stencil),
        budget: &mut Budget,
    ) -> Result<()> {
        let bundles = stencil.pattern.bundles.get_or_init(|| Bundles::new(field, stencil.pattern));
        let ground = Ground { field, stencil, bundles };
        while let Some(seed) = self.seeds.pop() {
            self.plant(ground, seed, budget)?;
        }
        let (front_tiles, mut departing) = (std::mem::take(&mut self.front_tiles), [0; 48]);
        for at in 0..self.front.len {
            let corner = self.pages.pages[self.front.slots[at] as usize].corner;
            let tiles = front_tiles[16 * at..].first_chunk().expect("the front has spare pages");
            let mut work = 1;
            for (&Bundle { to, guard, .. }, landings) in bundles.of(corner.plane()) {
                let guard = guard.map(|guard| &stencil.pattern.leaps.guards[guard as usize]);
                let tiles = match guard
                    .filter(|guard| !(guard.leaving.is_empty() && guard.ways.is_empty()))
                {
                    Some(guard) => {
                        ground
                            .departures(simd, &tiles[16..32], guard, corner)
                            .store(&mut departing[16..]);
                        &departing
                    }
                    None => tiles,
                };
                let onto = guard.map_or(&[][..], |guard| &guard.onto);
                work +=
                    self.land(simd, ground, (corner.on(to), tiles), (landings, onto), budget)?;
            }
            budget.spend(work)?;
        }
        self.front_tiles = front_tiles;
        Ok(())
    }

    /// Makes the cells wait that one bundle leads to from a page's `tiles`, and gives the work done.
    #[inline(always)]
    fn land<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground,
        (corner, tiles): (Point, &[u64; 48]),
        (landings, onto): (&[Landing], &[u32]),
        budget: &Budget,
    ) -> Result<u64> {
        let (sources, mut work) = (Cells::load(simd, &tiles[16..]), landings.len());
        self.woken.reserve(landings.len());
        for landing in landings {
            let target = corner + landing.jump;
            if !ground.field.contains(target) || sources.and(landing.sources.load(simd)).is_empty()
            {
                continue;
            }
            let allowed = ground.masked(simd, Cells::all(simd), onto, target);
            if !onto.is_empty() && allowed.is_empty() {
                continue;
            }
            work += landing.parts.len();
            let (cells, (plane, page)) =
                (landing.reached(simd, tiles).and(allowed), self.address(target));
            let place = match self.pages.get(plane, page) {
                Some(place) => place,
                None => match ground.open_cells(target) {
                    open if cells.and(open.load(simd)).is_empty() => continue,
                    open => self.add_page(target, &open, budget)?,
                },
            };
            let marks = &mut self.pages.pages[place];
            marks.waiting.load(simd).or(cells).store(&mut marks.waiting.0);
            self.woken.push_if(!std::mem::replace(&mut marks.is_woken, true), place as u32);
        }
        Ok(work as u64)
    }

    /// Makes a seed wait. It may lie outside the mask of its plane.
    fn plant(&mut self, ground: Ground, seed: Point, budget: &Budget) -> Result<()> {
        let (corner, (plane, page)) =
            (Point { x: seed.x & -32, y: seed.y & -32, ..seed }, self.address(seed));
        let place = match self.pages.get(plane, page) {
            Some(place) => place,
            None => self.add_page(corner, &ground.open_cells(corner), budget)?,
        };
        let (marks, lane, bit) =
            (&mut self.pages.pages[place], Page::lane(seed), ground.field.spot(seed).mask());
        marks.free.0[lane] |= bit & !marks.open.0[lane];
        marks.open.0[lane] |= bit;
        marks.waiting.0[lane] |= bit;
        self.woken.reserve(1);
        self.woken.push_if(!std::mem::replace(&mut marks.is_woken, true), place as u32);
        Ok(())
    }

    #[inline(always)]
    fn add_page(&mut self, corner: Point, &open: &Page, budget: &Budget) -> Result<usize> {
        budget.check_memory(self.bytes())?;
        if self.tiles() + 16 > u32::MAX as usize {
            return Err(budget.exceeded(Resource::States));
        }
        let address = self.address(corner);
        let first = self.goals.partition_point(|goal| goal.0 < address);
        let len = self.goals[first..].iter().take_while(|goal| goal.0 == address).count();
        let goals = first as u32..(first + len) as u32;
        let marks = PageMarks {
            open,
            free: open,
            waiting: Page::default(),
            corner,
            is_woken: false,
            goals,
        };
        Ok(self.pages.insert(address.0, address.1, marks))
    }

    /// Makes the free cells that wait the front. Gives their number, and whether a goal is among them.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S) -> (u64, bool) {
        self.front.len = 0;
        self.front.reserve(self.woken.len);
        self.front_tiles.resize(self.front_tiles.len().max(16 * (self.woken.len + 2)), 0);
        let mut goals = 0;
        for &place in self.woken.as_slice() {
            let marks = &mut self.pages.pages[place as usize];
            let free = marks.free.load(simd);
            let new = std::mem::take(&mut marks.waiting).load(simd).and(free);
            free.without(new).store(&mut marks.free.0);
            marks.is_woken = false;
            let tiles = &mut self.front_tiles[16 * (self.front.len + 1)..];
            new.store(tiles);
            for &(_, lane, bit) in &self.goals[marks.goals.start as usize..marks.goals.end as usize]
            {
                goals |= tiles[lane] & bit;
            }
            self.front.push_if(!new.is_empty(), place);
        }
        self.woken.len = 0;
        let tiles = &self.front_tiles[16..][..16 * self.front.len];
        (tiles.iter().map(|tile| u64::from(tile.count_ones())).sum(), goals != 0)
    }

    /// Lists the tiles of the front that have cells.
    #[inline(always)]
    pub fn list_front(&self, tiles: &mut Buffer<(u32, u64)>) {
        tiles.len = 0;
        for (place, page) in self.front_pages() {
            tiles.reserve(16);
            let (slots, mut len) = (&mut tiles.slots[tiles.len..][..16], 0);
            for (&cells, tile) in page.iter().zip(16 * place..) {
                slots[len % 16] = (tile, cells);
                len += usize::from(cells != 0);
            }
            tiles.len += len;
        }
    }

    #[inline(always)]
    fn front_pages(&self) -> impl Iterator<Item = (u32, &[u64; 16])> {
        self.front.as_slice().iter().copied().zip(self.front_tiles.as_chunks().0.iter().skip(1))
    }

    /// The cells of the latest level, by tile.
    pub fn front(&self) -> impl Iterator<Item = (u32, u64)> {
        self.front_pages().flat_map(|(place, &page)| (16 * place..).zip(page))
    }

    /// The cells that have been reached, by tile.
    pub fn seen(&self) -> impl Iterator<Item = (u32, u64)> {
        let tiles =
            self.pages.pages.iter().flat_map(|marks| marks.open.0.iter().zip(&marks.free.0));
        (0..).zip(tiles.map(|(open, free)| open & !free))
    }

    /// The spot of a point of the field, if it has been reached.
    #[inline]
    pub fn seen_spot(&self, field: &Bitboard, point: Point) -> Option<Spot> {
        let ((plane, page), spot, lane) =
            (self.address(point), field.spot(point), Page::lane(point));
        let place = self.pages.get(plane, page)?;
        let marks = &self.pages.pages[place];
        let seen = marks.open.0[lane] & !marks.free.0[lane];
        (seen & spot.mask() != 0).then_some(Spot { tile: 16 * place + lane, ..spot })
    }

    /// The first cell of a tile.
    #[inline]
    pub fn corner(&self, tile: usize) -> Point {
        self.pages.pages[tile / 16].corner + tile_offset(tile % 16)
    }

    #[inline(always)]
    fn address(&self, point: Point) -> Address {
        (point.plane(), ((point.y >> 5) * self.across + (point.x >> 5)) as usize)
    }
}

impl Scratch for Planes {
    fn clean(&mut self) {
        self.pages.clean();
        (self.woken.len, self.front.len) = (0, 0);
        self.seeds.clear();
        self.goals.clear();
    }
}
