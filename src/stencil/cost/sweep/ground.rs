//! The exits and the costs of the cells, a window at a time.

use super::{Block, SIDE, extent, locate, tile_offset};
use crate::stencil::cost::tables::AROUND;
use crate::stencil::{Bitboard, Point, Vector};

/// With fewer exits than this for each cell, a window is entered too often for sweeps to pay.
const FEWEST_EXITS: f64 = 2.1;

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub exits: &'a ExitWindows,
    pub costs: Option<&'a CostWindows>,
}

impl Ground<'_> {
    pub fn bytes(field: &Bitboard, has_costs: bool) -> u64 {
        let costs = if has_costs { size_of::<Block<u16, 10>>() } else { 0 };
        (extent(field).1 * (size_of::<Block<u8>>() + costs)) as u64
    }
}

/// For each cell, a bit for each of the cells [`AROUND`] it to which a search may step.
#[derive(Clone)]
pub struct ExitWindows {
    pub(super) blocks: Vec<Block<u8>>,
    across: usize,
    /// The number of bits, the number of cells that have any, and the bits that have been seen.
    exits: u64,
    cells: u64,
    headings: u8,
}

impl ExitWindows {
    #[inline(always)]
    pub fn new(field: &Bitboard, exits_of_tile: impl Fn(Point) -> [u8; 64]) -> Self {
        let (across, len) = extent(field);
        let mut blocks = vec![Block([[[0; 16]; 8]; 8]); len];
        for corner in field.corners() {
            let (window, [.., lane]) = locate(across, corner);
            let cells = blocks[window].0.as_flattened_mut();
            for (lanes, exits) in cells.iter_mut().zip(exits_of_tile(corner)) {
                lanes[lane] = exits;
            }
        }
        let mut windows = Self { blocks, across, exits: 0, cells: 0, headings: 0 };
        for block in &windows.blocks {
            let all = block.0.as_flattened().as_flattened();
            let words = all.as_chunks().0.iter().map(|&eight| u64::from_ne_bytes(eight));
            windows.exits += words.map(|word| u64::from(word.count_ones())).sum::<u64>();
            windows.cells += u64::from(all.iter().map(|&exits| u16::from(exits != 0)).sum::<u16>());
            windows.headings = all.iter().fold(windows.headings, |seen, exits| seen | exits);
        }
        windows
    }

    pub fn is_corridors(&self) -> bool {
        // A rule that cannot turn back has few exits anywhere.
        self.headings.count_ones() > 3 && (self.exits as f64) < FEWEST_EXITS * self.cells as f64
    }

    #[inline]
    pub fn has(&self, cell: Point, heading: usize) -> bool {
        let (window, [y, x, lane]) = locate(self.across, cell);
        self.blocks[window].0[y][x][lane] >> heading & 1 == 1
    }

    pub fn flip(&mut self, cell: Point, heading: usize) {
        let (window, [y, x, lane]) = locate(self.across, cell);
        let exits = &mut self.blocks[window].0[y][x][lane];
        let old = std::mem::replace(exits, *exits ^ 1 << heading);
        self.exits = if *exits > old { self.exits + 1 } else { self.exits - 1 };
        self.cells = self.cells + u64::from(*exits != 0) - u64::from(old != 0);
        self.headings |= *exits;
    }
}

/// The cost of each cell. Each tile has a copy of the cells that surround it.
#[derive(Clone)]
pub struct CostWindows(pub(super) Vec<Block<u16, 10>>);

impl CostWindows {
    pub fn new(field: &Bitboard, costs: &[u16]) -> Self {
        let (across, len) = extent(field);
        let window = |number: usize| {
            let corner = Point::new(
                (number % across) as i64 * SIDE - 1,
                (number / across) as i64 * SIDE - 1,
            );
            let mut block = Block([[[0; 16]; 10]; 10]);
            for lane in 0..16 {
                let first = corner + tile_offset(lane);
                let (left, right) = (first.x.max(0), (first.x + 10).min(field.width));
                for y in (first.y.max(0)..(first.y + 10).min(field.height)).filter(|_| left < right)
                {
                    let row =
                        &costs[field.number(Point::new(left, y))..][..(right - left) as usize];
                    let cells = &mut block.0[(y - first.y) as usize][(left - first.x) as usize..];
                    cells.iter_mut().zip(row).for_each(|(lanes, &cost)| lanes[lane] = cost);
                }
            }
            block
        };
        Self((0..len).map(window).collect())
    }

    pub fn set(&mut self, field: &Bitboard, cell: Point, cost: u16) {
        for (x, y) in AROUND.into_iter().chain([(0, 0)]) {
            let beside = cell - Vector::new(x, y);
            if field.contains(beside) {
                let (window, [row, column, lane]) = locate(extent(field).0, beside);
                self.0[window].0[row + (y + 1) as usize][column + (x + 1) as usize][lane] = cost;
            }
        }
    }
}
