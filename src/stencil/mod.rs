//! Boards as plain numbers, and the kernels that work on many cells at once.
//!
//! A stencil is a [`Bitboard`] of open cells, in one or more planes, and a [`Pattern`] of [`Leap`]s from
//! plane to plane, with masks that permit them and a [`Terrain`] that they pay for. Walls, a horse's leg,
//! slopes, headings, floors and wrapping edges are all data here, so no kernel names a piece.

mod bitboard;
mod cost;
mod jump;
mod lattice;
mod leap;
mod norm;
mod pages;
mod pattern;
mod ring;
mod scratch;
mod search;
mod terrain;
mod tile;
mod vector;
mod window;

pub use bitboard::Bitboard;
pub use cost::{CostSearch, Direction, Flow, Settled, Tariff};
pub use jump::Jumps;
pub use lattice::Lattice;
pub use leap::{Guard, Leap, Leaps, Slide};
pub use norm::Norm;
pub use pattern::Pattern;
pub use search::{Detour, Keep, Wave};
pub use terrain::Terrain;
pub use tile::bits;
pub use vector::{Point, Vector};
pub use window::{Frame, Window};

use std::sync::Arc;

/// A pattern on a field, or on the endless plane.
#[derive(Clone, Copy, Debug)]
pub struct Stencil<'a> {
    pub field: Option<&'a Bitboard>,
    /// Each has the shape of the field.
    pub masks: &'a [Arc<Bitboard>],
    pub terrain: Option<&'a Terrain>,
    pub pattern: &'a Pattern,
}

impl<'a> Stencil<'a> {
    #[inline]
    pub fn leaps(self) -> &'a [Leap] {
        self.pattern.leaps()
    }

    /// The shortest vector from one cell to another.
    #[inline(always)]
    pub fn way(self, from: Point, to: Point) -> Vector {
        match self.field {
            Some(field) if field.wraps() => field.shortest_way(to - from),
            _ => to - from,
        }
    }

    /// Where `leap` leads from an open cell, if it may be taken.
    #[inline(always)]
    pub fn target(self, leap: &Leap, from: Point) -> Option<Point> {
        self.open_cell(from + leap.offset).filter(|_| self.lets_through(leap, from))
    }

    /// The cell from which `leap` leads to an open one, if it may be taken.
    #[inline(always)]
    pub fn source(self, leap: &Leap, to: Point) -> Option<Point> {
        self.open_cell(to - leap.offset).filter(|&from| self.lets_through(leap, from))
    }

    #[inline(always)]
    fn open_cell(self, point: Point) -> Option<Point> {
        let Some(field) = self.field else {
            return i32::try_from(point.x).and(i32::try_from(point.y)).is_ok().then_some(point);
        };
        let point = if field.wraps() { field.wrap(point) } else { point };
        field.is_open(point).then_some(point)
    }

    /// Whether `leap` meets its conditions at `from`.
    #[inline(always)]
    pub fn lets_through(self, leap: &Leap, from: Point) -> bool {
        let read = |board: &Bitboard, cell| board.is_open(board.wrap(from + cell)).into();
        leap.is_free() || self.sources(leap, read) != 0
    }

    /// The same for the 8×8 cells from `corner` on.
    #[inline(always)]
    fn clear(self, leap: &Leap, corner: Point) -> u64 {
        self.sources(
            leap,
            #[inline(always)]
            |board, cell| board.block(corner + cell),
        )
    }

    /// The sources that meet a leap's guard, given `read(board, v)`: the sources for which `board` has
    /// the cell at `v`.
    #[inline(always)]
    fn sources(self, leap: &Leap, read: impl Fn(&Bitboard, Vector) -> u64) -> u64 {
        let guard = self.pattern.leaps.guard(leap);
        let mut sources = self.departures(guard, &read);
        for &mask in &guard.onto {
            sources &= read(&self.masks[mask as usize], leap.offset);
        }
        sources
    }

    /// The same, but for what the guard asks of the target.
    #[inline(always)]
    fn departures(self, guard: &Guard, read: &impl Fn(&Bitboard, Vector) -> u64) -> u64 {
        let Some(field) = self.field else { return !0 };
        let mut sources = if guard.ways.is_empty() { !0 } else { 0 };
        for way in &guard.ways {
            let walls = guard.ways_mask.map_or(field, |mask| &self.masks[mask as usize]);
            let mut all = !0;
            for &cell in way {
                all &= read(walls, cell);
            }
            sources |= all;
        }
        for &mask in &guard.leaving {
            sources &= read(&self.masks[mask as usize], Vector::default());
        }
        sources
    }

    pub fn jumps(self) -> Option<&'a Jumps> {
        self.pattern.jumps.as_ref()
    }
}

/// Tries the `last` leap, and then all `leaps`. Traced in this order, a path does not zigzag.
#[inline(always)]
fn straight_on_first<T>(
    last: usize,
    leaps: &[u32],
    attempt: impl Fn(usize) -> Option<T>,
) -> Option<T> {
    let leap = |turn: usize| leaps.get(turn.wrapping_sub(1)).map_or(last, |&leap| leap as usize);
    (0..leaps.len() + usize::from(!leaps.is_empty())).find_map(
        #[inline(always)]
        |turn| attempt(leap(turn)),
    )
}

/// The items without most repeats, since many planes have the same few leaps.
fn thinned<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.iter().take(16).any(|known| *known == item) {
            kept.push(item);
        }
    }
    kept
}
