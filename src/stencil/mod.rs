//! Boards as plain numbers, and the kernels that work on many cells at once.
//!
//! A stencil is a [`Bitboard`] of open cells and a [`Pattern`] of [`Leap`]s, with masks that permit
//! them and a [`Terrain`] that they pay for. Walls, a horse's leg, slopes, corner cutting and wrapping
//! edges are all data here, so no kernel names a piece.

mod bitboard;
mod cost;
mod jump;
mod lattice;
mod leap;
mod norm;
mod pattern;
mod ring;
mod scratch;
mod search;
mod terrain;
mod tile;
mod window;

pub use bitboard::Bitboard;
pub use cost::{CostSearch, Direction, Flow, Settled, Tariff};
pub use jump::Jumps;
pub use lattice::Lattice;
pub use leap::{Leap, Permit, Point, Vector};
pub use norm::Norm;
pub use pattern::Pattern;
pub use search::{Detour, Keep, Wave};
pub use terrain::Terrain;
pub use tile::bits;
pub use window::{Frame, Window};

/// A pattern on a field, or on the endless plane.
#[derive(Clone, Copy, Debug)]
pub struct Stencil<'a> {
    pub field: Option<&'a Bitboard>,
    /// Each has the shape of the field.
    pub masks: &'a [Bitboard],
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
        leap.is_free() || self.field.is_none_or(|field| leap.clear(field, self.masks, read) != 0)
    }

    /// The same for the 8×8 cells from `corner` on.
    #[inline(always)]
    fn clear(self, leap: &Leap, corner: Point) -> u64 {
        let Some(field) = self.field else { return !0 };
        leap.clear(
            field,
            self.masks,
            #[inline(always)]
            |board, cell| board.block(corner + cell),
        )
    }

    pub fn jumps(self) -> Option<&'a Jumps> {
        self.pattern.jumps.as_ref()
    }
}

/// Tries the `last` leap, and then all. Traced in this order, a path does not zigzag.
#[inline(always)]
fn straight_on_first<T>(
    last: usize,
    leaps: usize,
    attempt: impl Fn(usize) -> Option<T>,
) -> Option<T> {
    (0..leaps + 1).find_map(
        #[inline(always)]
        |turn: usize| attempt(turn.checked_sub(1).unwrap_or(last)),
    )
}
