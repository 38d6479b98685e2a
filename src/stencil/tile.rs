//! An 8×8 block of cells in one `u64`: bit `8y + x`.

use super::Vector;

/// The cells of the first column.
pub const COLUMN: u64 = 0x0101_0101_0101_0101;

/// The first `count` columns, clamped to the tile.
#[inline(always)]
pub fn columns_before(count: i64) -> u64 {
    ((1u64 << count.clamp(0, 8)) - 1) * COLUMN
}

/// The first `count` rows, clamped to the tile.
#[inline(always)]
pub fn rows_before(count: i64) -> u64 {
    let half = 4 * count.clamp(0, 8);
    (1u64 << half << half).wrapping_sub(1)
}

/// Where a tile lies in a square of sixteen, which are numbered row by row.
#[inline(always)]
pub fn tile_offset(number: usize) -> Vector {
    Vector::new(number as i64 % 4 * 8, number as i64 / 4 * 8)
}

/// Mirrors a tile in its main diagonal, by swapping ever smaller quarters.
pub fn transpose(mut tile: u64) -> u64 {
    for (distance, mask) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differing = (tile ^ tile >> distance) & mask;
        tile ^= differing | differing << distance;
    }
    tile
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// A move of a whole tile by less than its size, dropping the cells that leave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    pub up: u64,
    pub down: u64,
    pub landing: u64,
}

impl Shift {
    pub fn by(dx: i64, dy: i64) -> Self {
        let distance = dx + 8 * dy;
        let columns = columns_before(8 + dx) & !columns_before(dx);
        let rows = rows_before(8 + dy) & !rows_before(dy);
        Self {
            up: distance.max(0) as u64,
            down: (-distance).max(0) as u64,
            landing: columns & rows,
        }
    }

    #[inline(always)]
    pub fn apply(self, tile: u64) -> u64 {
        tile << self.up >> self.down & self.landing
    }
}
