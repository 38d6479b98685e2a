//! Cheapest costs by sweeping windows of 32×32 cells, sixteen cells at a time.
//!
//! A window is 4×4 tiles, and each tile is one lane: a vector holds the same cell of all sixteen. So a
//! sweep runs along the rows and down the columns of every tile at once, in the order that a scalar
//! loop would, and only the cells on a tile's edge change lanes. A window is swept until it is stable.
//! What leaves it then lowers its neighbours, and a heap takes the most promising of those next.

mod ground;
mod inflows;
mod lane;
mod leap;
mod planes;
mod window;

pub use ground::{CostWindows, ExitWindows, Ground};
pub use inflows::Inflows;
pub use lane::Lane;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Simd, prelude::*};

use super::goals::Goals;
use super::tables::AROUND;
use super::{CostSearch, Ending};
use crate::Result;
use crate::limits::Budget;
use crate::simd::dispatch;
use crate::stencil::pages::Pages;
use crate::stencil::scratch::Scratch;
use crate::stencil::tile::tile_offset;
use crate::stencil::{Bitboard, Point, Vector, bits};
use leap::Transfer;
use planes::Agenda;
use window::{Heading, Lanes, Window};

const SIDE: i64 = 32;

/// A value for each cell of a window: by row and column within the tile, and then by tile.
#[derive(Clone)]
#[repr(align(32))]
pub struct Block<T, const N: usize = 8>([[[T; 16]; N]; N]);

/// The number of windows in a row, and in all.
#[inline]
fn extent(field: &Bitboard) -> (usize, usize) {
    let [across, down] = [field.width, field.height].map(|len| (len + SIDE - 1) / SIDE);
    (across as usize, (across * down) as usize)
}

/// A cell's window, and its row, column and lane there.
#[inline(always)]
fn locate(across: usize, point: Point) -> (usize, [usize; 3]) {
    let (x, y) = (point.x as usize, point.y as usize);
    (y / 32 * across + x / 32, [y % 8, x % 8, y / 8 % 4 * 4 + x / 8 % 4])
}

/// A window of a plane that has been touched.
struct Visit {
    corner: Point,
    /// The priority at which it waits, or `u64::MAX`.
    priority: u64,
    /// The way that the last improvement was going.
    heading: Heading,
}

/// The costs so far. They take memory only where a search has been.
pub struct Windows<L> {
    across: usize,
    visits: Pages<Visit>,
    /// One for each visit, and then spare ones. Boxes grow without a second copy.
    #[allow(clippy::vec_box)]
    blocks: Vec<Box<Block<L>>>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// What is due within one window, if there are several planes.
    agenda: Option<Box<Agenda<L>>>,
    /// For whoever reads the rows.
    pub spare: Vec<L>,
}

impl<L: Lane> Windows<L> {
    pub fn new(field: &Bitboard, planes: usize) -> Self {
        let (across, len) = extent(field);
        Self {
            across,
            visits: Pages::new(planes, len),
            blocks: vec![],
            agenda: (planes > 1).then(|| Box::new(Agenda::new(len))),
            heap: BinaryHeap::new(),
            spare: vec![],
        }
    }

    pub fn bytes(&self) -> u64 {
        self.visits.bytes(size_of::<Block<L>>() + 32)
    }

    /// The cost so far of a cell on the board, or at least [`Lane::UNREACHED`].
    #[inline(always)]
    pub fn cost(&self, point: Point) -> u32 {
        let (window, [y, x, lane]) = locate(self.across, point);
        let block = self.blocks.get(self.visits.place(point.plane(), window));
        block.map_or(u32::MAX, |block| block.0[y][x][lane].into())
    }

    /// Each cell of each touched window, with its [`cost`](Self::cost).
    pub fn iter(&self) -> impl Iterator<Item = (Point, u32)> {
        self.blocks.iter().zip(&self.visits.pages).flat_map(|(block, visit)| {
            block.0.as_flattened().as_flattened().iter().enumerate().map(|(at, &cost)| {
                let within = Vector::new(at as i64 / 16 % 8, at as i64 / 128);
                (visit.corner + tile_offset(at % 16) + within, cost.into())
            })
        })
    }

    /// The number of cells that cost at most `limit`, and the greatest of those costs.
    pub fn census(&self, limit: u32) -> (usize, u32) {
        dispatch!(simd => self.census_with(simd, L::clamped(limit)))
    }

    #[inline(always)]
    fn census_with<S: Simd>(&self, simd: S, limit: L) -> (usize, u32) {
        let zero = Lanes::<S, L>::splat(simd, L::default());
        let (mut len, mut most) = (0, zero);
        for block in &self.blocks[..self.visits.pages.len()] {
            let mut counts = zero;
            for &costs in block.0.as_flattened() {
                let costs = Lanes::<S, L>::load_array(simd, costs);
                counts = costs.simd_le(limit).select(counts + L::from(1u8), counts);
                most = most.max(costs.simd_le(limit).select(costs, zero));
            }
            len += counts.reduce_sum().into() as usize;
        }
        (len, most.reduce_max().into())
    }

    /// The cells in a row of windows.
    pub fn row_len(&self) -> usize {
        32 * self.across
    }

    /// Writes one more than each cost of row `y`, or 0 for a cell that has not been reached.
    #[inline(always)]
    pub fn read_row<S: Simd>(&self, simd: S, y: usize, row: &mut [L]) {
        let places = (0..self.across).map(|x| self.visits.place(0, y / 32 * self.across + x));
        for (out, place) in row.as_chunks_mut::<32>().0.iter_mut().zip(places) {
            let Some(block) = self.blocks.get(place) else {
                *out = [L::default(); 32];
                continue;
            };
            let mut halves = [[L::default(); 16]; 2];
            for (four, lanes) in
                halves.as_flattened_mut().as_chunks_mut::<4>().0.iter_mut().zip(&block.0[y % 8])
            {
                four.copy_from_slice(&lanes[y / 8 % 4 * 4..][..4]);
            }
            // From the order of columns to the order of tiles.
            let low = Lanes::<S, L>::load_array(simd, halves[0]);
            let (even, odd) = low.deinterleave(Lanes::<S, L>::load_array(simd, halves[1]));
            let (low, high) = even.deinterleave(odd);
            ((low + L::from(1u8)) & L::UNREACHED).store_slice(&mut out[..16]);
            ((high + L::from(1u8)) & L::UNREACHED).store_slice(&mut out[16..]);
        }
    }

    /// Settles the cells that cost at most `limit`, up to the nearest goal.
    pub fn search(
        &mut self,
        search: CostSearch,
        seeds: &[Point],
        goals: &Goals,
        limit: u32,
        budget: &mut Budget,
    ) -> Result<Ending> {
        budget.add_memory(search.ground_bytes())?;
        for &seed in seeds {
            self.lower(seed, 0, goals);
            budget.check_memory(self.bytes())?;
        }
        let has_step = search.headings().map(|leap| leap.is_some());
        let is_stable = dispatch!(simd => self.sweep(&mut Window::new(simd, has_step), search, goals, limit, budget))?;
        let goal = goals.cheapest(limit.into(), |goal| self.cost(goal));
        let is_cut = || !is_stable || self.census(L::UNREACHED.into() - 1).1 > limit;
        Ok(if goal.is_none() && is_cut() { Ending::AtLimit } else { Ending::Done(goal) })
    }

    /// Says whether no window is left waiting.
    #[inline(never)]
    fn sweep(
        &mut self,
        window: &mut dyn Transfer<L>,
        search: CostSearch,
        goals: &Goals,
        limit: u32,
        budget: &mut Budget,
    ) -> Result<bool> {
        let ground = (search.planes() == 1).then(|| search.ground());
        let prices = search.headings().map(|leap| leap.map(|leap| search.tariff.prices[leap]));
        let mut checked = budget.work_left();
        while let Some(Reverse((priority, place))) = self.heap.pop() {
            let visit = &mut self.visits.pages[place as usize];
            if visit.priority != priority {
                continue;
            }
            visit.priority = u64::MAX;
            let Visit { corner, heading, .. } = *visit;
            // A long list of goals is looked through only as often as the search has paid for.
            let is_due = checked - budget.work_left() >= goals.len() as u64;
            checked = if is_due { budget.work_left() } else { checked };
            if priority > limit.into()
                || is_due && goals.cheapest(priority, |goal| self.cost(goal)).is_some()
            {
                return Ok(false);
            }
            if let Some(ground) = ground {
                window.weigh(ground, locate(self.across, corner).0, prices, search.pays_ahead());
                let passes = window.settle(&self.blocks[place as usize], heading);
                window.land(&mut self.blocks[place as usize]);
                for (side, price) in AROUND.into_iter().zip(prices) {
                    // Only a diagonal step leads to a window at a corner.
                    if side.0 * side.1 == 0 || price.is_some() {
                        self.spill(search, window, side, corner, goals);
                    }
                }
                self.cross_edges(search, corner, goals, limit);
                budget.spend(64 * (passes + 2))?;
            } else {
                let visit = (place as usize, priority);
                self.settle_planes(window, search, visit, (goals, limit), budget)?;
            }
            budget.set_depth(priority / u64::from(search.steps[1]));
            budget.set_states(
                (1024 * self.visits.pages.len())
                    .min(search.field.cells().saturating_mul(search.planes()))
                    as u64,
            )?;
            budget.check_memory(self.bytes())?;
        }
        Ok(true)
    }

    /// Lowers the window that lies to one `side` of the one at `corner`, which has just been swept.
    fn spill(
        &mut self,
        search: CostSearch,
        window: &dyn Transfer<L>,
        side: (i64, i64),
        corner: Point,
        goals: &Goals,
    ) {
        let corner = corner + Vector::new(SIDE * side.0, SIDE * side.1);
        if !search.field.contains(corner) {
            return;
        }
        let place = self.touch(corner);
        let (least, lanes) = window.spill(side, &mut self.blocks[place]);
        // The middle of the edge by which each tile was entered, and half of its length.
        let [x, y] = [side.0, side.1].map(|way| [(7, 0), (4, 4), (0, 0)][(way + 1) as usize]);
        let (middle, slack) = (corner + Vector::new(x.0, y.0), Vector::new(x.1, y.1));
        let mut priority = u64::MAX;
        for lane in bits(lanes) {
            let bound = goals.bound_near(middle + tile_offset(lane), slack);
            priority = priority.min(u64::from(least[lane].into()) + bound);
        }
        if self.wake(place, priority) && side.1 != 0 {
            self.visits.pages[place].heading = if side.1 > 0 { Heading::Down } else { Heading::Up };
        }
    }

    /// Takes the leaps from the window at `corner` that cross a wrapping edge.
    #[inline(always)]
    fn cross_edges(&mut self, search: CostSearch, corner: Point, goals: &Goals, limit: u32) {
        if search.field.wraps() {
            self.cross_seams(search, corner, goals, limit);
        }
    }

    #[inline(never)]
    fn cross_seams(&mut self, search: CostSearch, corner: Point, goals: &Goals, limit: u32) {
        let field = search.field;
        let last = Point::new(field.width - 1, field.height - 1);
        let [columns, rows] = [(corner.x, last.x), (corner.y, last.y)]
            .map(|(first, last)| first..=last.min(first + SIDE - 1));
        let on_sides = [0, last.x].into_iter().filter(|x| columns.contains(x));
        let on_ends = [0, last.y].into_iter().filter(|y| rows.contains(y));
        let on_sides = on_sides.flat_map(|x| rows.clone().map(move |y| Point::new(x, y)));
        let on_ends = on_ends.flat_map(|y| columns.clone().map(move |x| Point::new(x, y)));
        for here in on_sides.chain(on_ends).map(|here| here.on(corner.plane())) {
            let cost = self.cost(here);
            for &number in search.exits().of(here.plane()).iter().filter(|_| cost <= limit) {
                let number = number as usize;
                if !field.contains(here + search.direction.offset(&search.stencil.leaps()[number]))
                    && let Some((there, price)) = search.step(number, here)
                {
                    self.lower(there, cost + price, goals);
                }
            }
        }
    }

    fn lower(&mut self, point: Point, cost: u32, goals: &Goals) {
        let place = self.touch(Point { x: point.x & -SIDE, y: point.y & -SIDE, ..point });
        let [y, x, lane] = locate(self.across, point).1;
        let known = &mut self.blocks[place].0[y][x][lane];
        if L::clamped(cost) < *known {
            *known = L::clamped(cost);
            self.wake(place, u64::from(cost) + goals.bound_near(point, Vector::default()));
        }
    }

    /// The place of the window at `corner`.
    #[inline(always)]
    fn touch(&mut self, corner: Point) -> usize {
        let window = locate(self.across, corner).0;
        self.visits.get(corner.plane(), window).unwrap_or_else(|| self.add(corner, window))
    }

    #[inline(never)]
    fn add(&mut self, corner: Point, window: usize) -> usize {
        let unreached = || Block([[[L::UNREACHED; 16]; 8]; 8]);
        match self.blocks.get_mut(self.visits.pages.len()) {
            Some(spare) => **spare = unreached(),
            None => self.blocks.push(Box::new(unreached())),
        }
        let visit = Visit { corner, priority: u64::MAX, heading: Heading::Down };
        self.visits.insert(corner.plane(), window, visit)
    }

    /// Queues a window, and says so, unless it waits at a lower priority already.
    fn wake(&mut self, place: usize, priority: u64) -> bool {
        let visit = &mut self.visits.pages[place];
        let is_sooner = priority < visit.priority;
        if is_sooner {
            if let Some(agenda) = self.agenda.as_mut().filter(|_| visit.priority == u64::MAX) {
                agenda.waiting[locate(self.across, visit.corner).0].push(place as u32);
            }
            visit.priority = priority;
            self.heap.push(Reverse((priority, place as u32)));
        }
        is_sooner
    }
}

impl<L> Scratch for Windows<L> {
    fn clean(&mut self) {
        let window = |visit: &Visit| locate(self.across, visit.corner).0;
        if let Some(agenda) = &mut self.agenda {
            self.visits.pages.iter().for_each(|visit| agenda.waiting[window(visit)].clear());
            agenda.loaded = [None; 8];
        }
        self.visits.clean();
        self.heap.clear();
    }
}
