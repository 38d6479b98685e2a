//! Which cells of a bounded board are open, as 8×8 tiles.
//!
//! A ring of blocked tiles surrounds the board, so a neighbouring tile needs no bounds test.

use super::tile::{COLUMN, columns_before, rows_before};
use super::{Point, Vector};

/// A cell as its tile and its bit there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub tile: usize,
    pub bit: usize,
}

impl Spot {
    #[inline(always)]
    pub fn mask(self) -> u64 {
        1 << self.bit
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard {
    pub width: i64,
    pub height: i64,
    pub wrap_x: bool,
    pub wrap_y: bool,
    /// Tiles in a row. One blocked tile is both a row's right border and the next row's left.
    pub(super) stride: usize,
    pub(super) tiles: Vec<u64>,
}

impl Bitboard {
    pub fn blocked(width: u32, height: u32) -> Self {
        let stride = width.div_ceil(8) as usize + 1;
        let tiles = vec![0; (height.div_ceil(8) as usize + 2) * stride + 1];
        Self {
            width: width.into(),
            height: height.into(),
            wrap_x: false,
            wrap_y: false,
            stride,
            tiles,
        }
    }

    pub fn open(width: u32, height: u32) -> Self {
        let mut field = Self::blocked(width, height);
        for y in (0..field.height).step_by(8) {
            let first = field.spot(Point::new(0, y)).tile;
            let row = &mut field.tiles[first..][..field.stride - 1];
            row.fill(rows_before(field.height - y));
            row[field.stride - 2] &= columns_before((field.width - 1) % 8 + 1);
        }
        field
    }

    /// Asks about each cell, row by row.
    #[inline(always)]
    pub fn from_fn(width: u32, height: u32, mut is_open: impl FnMut(i32, i32) -> bool) -> Self {
        // Through `from_rows` the compiler would not ask about several cells at once.
        let mut field = Self::blocked(width, height);
        let mut flags = vec![0; width.next_multiple_of(8) as usize];
        for y in 0..height {
            for (flag, x) in flags[..width as usize].iter_mut().zip(0..) {
                *flag = is_open(x, y as i32).into();
            }
            field.open_row(y, &flags);
        }
        field
    }

    /// Has `fill` write each row, with 1 for an open cell and 0 for a blocked one.
    #[inline(always)]
    pub fn from_rows(width: u32, height: u32, mut fill: impl FnMut(i32, &mut [u8])) -> Self {
        let mut field = Self::blocked(width, height);
        let mut flags = vec![0; width.next_multiple_of(8) as usize];
        for y in 0..height {
            fill(y as i32, &mut flags[..width as usize]);
            field.open_row(y, &flags);
        }
        field
    }

    /// Joins more edges.
    pub fn wrapping(self, x: bool, y: bool) -> Self {
        Self { wrap_x: self.wrap_x || x, wrap_y: self.wrap_y || y, ..self }
    }

    /// A copy that wraps where `other` does.
    pub fn wrapping_as(&self, other: &Self) -> Self {
        Self { wrap_x: other.wrap_x, wrap_y: other.wrap_y, ..self.clone() }
    }

    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap_x || self.wrap_y
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        ((point.x as u64) < self.width as u64) & ((point.y as u64) < self.height as u64)
    }

    /// Carries a point across the edges that wrap.
    #[inline]
    pub fn wrap(&self, point: Point) -> Point {
        let wrap = |at: i64, len: i64, wraps: bool| {
            if wraps && at as u64 >= len as u64 { at.rem_euclid(len) } else { at }
        };
        Point {
            x: wrap(point.x, self.width, self.wrap_x),
            y: wrap(point.y, self.height, self.wrap_y),
            ..point
        }
    }

    /// The shortest vector that has the same effect.
    pub fn shortest_way(&self, vector: Vector) -> Vector {
        let half = Vector::new(self.width / 2, self.height / 2);
        self.wrap(vector + half) - half
    }

    /// Whether a cell is on the board and open. This does not wrap.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.contains(point) && self.has(self.spot(point))
    }

    #[inline(always)]
    pub(super) fn has(&self, spot: Spot) -> bool {
        self.tiles[spot.tile] & spot.mask() != 0
    }

    pub fn set_open(&mut self, point: Point, open: bool) {
        let spot = self.spot(point);
        self.tiles[spot.tile] = self.tiles[spot.tile] & !spot.mask() | u64::from(open) << spot.bit;
    }

    /// Opens the cells of row `y` whose `flags` are 1. They come in whole eights.
    #[inline]
    fn open_row(&mut self, y: u32, flags: &[u8]) {
        // The multiplication gathers the lowest bit of each byte in the top byte.
        let octet =
            |&eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let octets = flags.as_chunks().0.iter().map(octet);
        let first = self.spot(Point::new(0, y.into()));
        for (tile, octet) in self.tiles[first.tile..][..self.stride - 1].iter_mut().zip(octets) {
            *tile |= u64::from(octet) << first.bit;
        }
    }

    /// The cells of the tile at `corner` that are on the board, open or not. This does not wrap.
    #[inline(always)]
    pub(super) fn inside(&self, corner: Point) -> u64 {
        let columns = columns_before(self.width - corner.x) & !columns_before(-corner.x);
        columns & rows_before(self.height - corner.y) & !rows_before(-corner.y)
    }

    /// The first cell of each tile.
    pub(super) fn corners(&self) -> impl Iterator<Item = Point> + use<> {
        let (width, rows) = (self.width, (0..self.height).step_by(8));
        rows.flat_map(move |y| (0..width).step_by(8).map(move |x| Point::new(x, y)))
    }

    /// A board of this shape whose tiles are what `block` makes of their corners.
    pub fn map_tiles(&self, block: impl Fn(Point) -> u64) -> Self {
        let mut new = Self { tiles: vec![0; self.tiles.len()], ..*self };
        for corner in self.corners() {
            new.tiles[self.spot(corner).tile] = block(corner) & self.inside(corner);
        }
        new
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.tiles[..]) as u64
    }

    /// The number of open cells.
    pub fn count(&self) -> u64 {
        self.tiles.iter().map(|tile| u64::from(tile.count_ones())).sum()
    }

    #[inline]
    pub fn cells(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// The number of a cell, row by row.
    #[inline(always)]
    pub fn number(&self, point: Point) -> usize {
        (point.y * self.width + point.x) as usize
    }

    /// The spot of a point that is at most one tile off the board.
    #[inline(always)]
    pub(super) fn spot(&self, Point { x, y, .. }: Point) -> Spot {
        let tile = ((y >> 3) + 1) as usize * self.stride + ((x >> 3) + 1) as usize;
        Spot { tile, bit: ((y & 7) << 3 | x & 7) as usize }
    }

    /// The first cell of a tile.
    #[inline(always)]
    pub(super) fn corner(&self, tile: usize) -> Point {
        let (tile, stride) = (tile as u32, self.stride as u32);
        Point::new(8 * (i64::from(tile % stride) - 1), 8 * (i64::from(tile / stride) - 1))
    }

    /// The 8×8 cells from `corner` on, wherever that is, continued across the edges that wrap.
    #[inline(always)]
    pub fn block(&self, corner: Point) -> u64 {
        if self.wraps() && !(self.contains(corner) && self.contains(corner + Vector::new(7, 7))) {
            return self.block_on_seam(corner);
        }
        self.flat_block(corner)
    }

    /// As [`block`](Self::block), without wrapping.
    #[inline(always)]
    pub fn flat_block(&self, corner: Point) -> u64 {
        if (corner.x + 8) as u64 >= self.width as u64 + 8
            || (corner.y + 8) as u64 >= self.height as u64 + 8
        {
            return 0;
        }
        let (first, dx, dy) = (self.spot(corner).tile, corner.x & 7, corner.y & 7);
        let stacked = |tile: usize| {
            let both =
                u128::from(self.tiles[tile + self.stride]) << 64 | u128::from(self.tiles[tile]);
            (both >> (8 * dy)) as u64
        };
        let from_left = columns_before(8 - dx);
        stacked(first) >> dx & from_left | stacked(first + 1) << (8 - dx) & !from_left
    }

    /// For the tile at `corner`, which cells have an open cell at each offset of at most one step:
    /// entry `4 + x + 3y`. This does not wrap.
    #[inline(always)]
    pub(super) fn neighbourhood(&self, corner: Point) -> [u64; 9] {
        let (tile, mut blocks) = (self.spot(corner).tile, [0; 9]);
        let row = |middle: usize| {
            let (left, here, right) =
                (self.tiles[middle - 1], self.tiles[middle], self.tiles[middle + 1]);
            [
                here << 1 & !COLUMN | left >> 7 & COLUMN,
                here,
                (here & !COLUMN) >> 1 | (right & COLUMN) << 7,
            ]
        };
        let (above, level, below) = (row(tile - self.stride), row(tile), row(tile + self.stride));
        for x in 0..3 {
            (blocks[x], blocks[3 + x], blocks[6 + x]) =
                (level[x] << 8 | above[x] >> 56, level[x], level[x] >> 8 | below[x] << 56);
        }
        blocks
    }

    #[inline(never)]
    fn block_on_seam(&self, corner: Point) -> u64 {
        let corner = self.wrap(corner);
        let copies = |at: i64, len: i64, wraps: bool| {
            std::iter::successors(Some(at), move |at| Some(at - len).filter(|&at| wraps && at > -8))
        };
        let mut block = 0;
        for y in copies(corner.y, self.height, self.wrap_y) {
            for x in copies(corner.x, self.width, self.wrap_x) {
                block |= self.flat_block(Point::new(x, y));
            }
        }
        block
    }
}
