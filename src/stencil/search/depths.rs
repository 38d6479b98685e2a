//! The depth of each reached cell, in as few bytes as it takes.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

/// For each byte of the depths, one block for each touched tile, in the order of touching.
#[derive(Default)]
pub struct Depths {
    digits: [Vec<[u8; 64]>; 5],
    /// The bytes in use. Higher ones are left out.
    width: usize,
}

impl Depths {
    /// The bytes that it takes to hold `depth`.
    #[inline]
    pub fn width_of(depth: u64) -> usize {
        1 + (depth | 1).ilog2() as usize / 8
    }

    /// The memory held once `reserve` has been called with these arguments.
    #[inline]
    pub fn bytes_for(tiles: usize, most_tiles: usize, width: usize) -> u64 {
        (capacity_for(tiles, most_tiles) * 64 * width) as u64
    }

    pub fn bytes(&self) -> u64 {
        self.digits.iter().map(|digits| 64 * digits.capacity() as u64).sum()
    }

    pub fn len(&self) -> usize {
        self.digits[0].len()
    }

    /// Makes room for `tiles` blocks of `width` bytes.
    #[inline(always)]
    pub fn reserve(&mut self, tiles: usize, most_tiles: usize, width: usize) {
        self.width = width;
        for digits in &mut self.digits[..width] {
            if tiles > digits.capacity() {
                digits.reserve_exact(capacity_for(tiles, most_tiles) - digits.len());
            }
            if tiles != digits.len() {
                digits.resize(tiles, [0; 64]);
            }
        }
    }

    /// Gives `depth` to some cells of each of some blocks.
    #[inline(always)]
    pub fn set<S: Simd>(
        &mut self,
        simd: S,
        blocks: impl Iterator<Item = (usize, u64)> + Clone,
        depth: u64,
    ) {
        for (digits, digit) in self.digits[..self.width].iter_mut().zip(depth.to_le_bytes()) {
            for (block, cells) in blocks.clone() {
                let (old, chosen) =
                    (u8x64::load_array(simd, digits[block]), mask8x64::from_bitmask(simd, cells));
                digits[block] = chosen.select(u8x64::splat(simd, digit), old).to_array();
            }
        }
    }

    #[inline]
    pub fn get(&self, block: usize, bit: usize) -> u64 {
        self.digits[..self.width]
            .iter()
            .rfold(0, |depth, digits| depth << 8 | u64::from(digits[block][bit]))
    }

    /// Whether a cell's depth is `depth`, as far as the kept bytes tell.
    #[inline]
    pub fn matches(&self, block: usize, bit: usize, depth: u64) -> bool {
        let is_digit =
            |place: usize| self.digits[place][block][bit] == (depth >> (8 * place)) as u8;
        is_digit(0) && (1..self.width).all(is_digit)
    }
}

/// A large vector takes its full size in one go, so that it is never held twice while it moves.
#[inline]
fn capacity_for(tiles: usize, most_tiles: usize) -> usize {
    if tiles < most_tiles / 64 { 2 * tiles } else { most_tiles }
}
