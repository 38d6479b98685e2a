//! The depth of each reached cell, in two bytes for as long as that is enough.

use fearless_simd::{Simd, mask16x32, prelude::*, u16x32};

/// One block of 64 numbers for each touched tile, in the order of touching.
#[derive(Default)]
pub struct Depths {
    low: Vec<[u16; 64]>,
    high: Vec<[u16; 64]>,
}

impl Depths {
    /// The bytes held once `reserve` has been called with these arguments.
    pub fn bytes(tiles: usize, most_tiles: usize, high: bool) -> u64 {
        (capacity_for(tiles, most_tiles) * size_of::<[u16; 64]>()) as u64 * (1 + u64::from(high))
    }

    pub fn len(&self) -> usize {
        self.low.len()
    }

    /// Makes room for `tiles` blocks, with high halves if `high`.
    #[inline(always)]
    pub fn reserve(&mut self, tiles: usize, most_tiles: usize, high: bool) {
        for plane in [&mut self.low, &mut self.high].into_iter().take(1 + usize::from(high)) {
            if tiles > plane.capacity() {
                plane.reserve_exact(capacity_for(tiles, most_tiles) - plane.len());
            }
            plane.resize(tiles, [0; 64]);
        }
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, block: usize, cells: u64, depth: u64) {
        write(simd, &mut self.low[block], cells, depth as u16);
        if let Some(high) = self.high.get_mut(block) {
            write(simd, high, cells, (depth >> 16) as u16);
        }
    }

    #[inline]
    pub fn get(&self, block: usize, bit: usize) -> u64 {
        let high = self.high.get(block).map_or(0, |high| high[bit]);
        u64::from(high) << 16 | u64::from(self.low[block][bit])
    }

    /// Whether a cell's depth is `depth`, as far as the kept bits tell.
    #[inline]
    pub fn matches(&self, block: usize, bit: usize, depth: u64) -> bool {
        self.get(block, bit) == if self.high.is_empty() { depth & 0xffff } else { depth }
    }
}

/// A large plane takes its full size in one go, so that it is never held twice while it moves.
fn capacity_for(tiles: usize, most_tiles: usize) -> usize {
    if tiles < most_tiles / 64 { 2 * tiles } else { most_tiles }
}

#[inline(always)]
fn write<S: Simd>(simd: S, block: &mut [u16; 64], cells: u64, value: u16) {
    for (half, cells) in block.chunks_exact_mut(32).zip([cells, cells >> 32]) {
        let chosen = mask16x32::from_bitmask(simd, cells & u64::from(u32::MAX));
        chosen.select(u16x32::splat(simd, value), u16x32::from_slice(simd, half)).store_slice(half);
    }
}
