//! A square of 4×4 tiles, which moves in two vectors.

use fearless_simd::{Simd, prelude::*, u64x8};

use crate::stencil::{Bitboard, Point};

/// The tiles, row by row.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Page(pub [u64; 16]);

impl Page {
    /// The tiles of `board` from `corner` on. Those past its right edge mean nothing.
    #[inline(always)]
    pub fn of(board: &Bitboard, corner: Point) -> Self {
        let (first, mut page) = (board.spot(corner).tile, Self::default());
        for (y, row) in page.0.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let tiles = board.tiles.get(first + y * board.stride..);
            if let Some(tiles) = tiles.and_then(<[u64]>::first_chunk) {
                *row = *tiles;
            }
        }
        page
    }

    /// The same, with nothing past the edge.
    #[inline(always)]
    pub fn clipped(board: &Bitboard, corner: Point) -> Self {
        let mut page = Self::of(board, corner);
        for (tile, lane) in page.0.iter_mut().zip(0..) {
            *tile = if corner.x + 8 * (lane % 4) < board.width { *tile } else { 0 };
        }
        page
    }

    /// The tile of a point within its page.
    #[inline(always)]
    pub fn lane(point: Point) -> usize {
        ((point.y >> 3 & 3) * 4 + (point.x >> 3 & 3)) as usize
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Cells<S> {
        Cells::load(simd, &self.0)
    }
}

/// A page in registers.
#[derive(Clone, Copy)]
pub struct Cells<S: Simd>([u64x8<S>; 2]);

impl<S: Simd> Cells<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self([u64x8::splat(simd, 0); 2])
    }

    #[inline(always)]
    pub fn all(simd: S) -> Self {
        Self([u64x8::splat(simd, !0); 2])
    }

    /// The first sixteen `tiles`.
    #[inline(always)]
    pub fn load(simd: S, tiles: &[u64]) -> Self {
        let tiles = &tiles[..16];
        Self([u64x8::from_slice(simd, &tiles[..8]), u64x8::from_slice(simd, &tiles[8..])])
    }

    #[inline(always)]
    pub fn store(self, tiles: &mut [u64]) {
        let tiles = &mut tiles[..16];
        self.0[0].store_slice(&mut tiles[..8]);
        self.0[1].store_slice(&mut tiles[8..]);
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.and(Self([!other.0[0], !other.0[1]]))
    }

    /// Each tile shifted `up`, and then `down`.
    #[inline(always)]
    pub fn shifted(self, simd: S, up: u64, down: u64) -> Self {
        let (up, down) = (u64x8::splat(simd, up), u64x8::splat(simd, down));
        Self([self.0[0] << up >> down, self.0[1] << up >> down])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.0[0] | self.0[1]).simd_eq(0).all_true()
    }
}
