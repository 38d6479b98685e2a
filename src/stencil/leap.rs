//! Places, and the moves between them.

use std::ops::{Add, Neg, Sub};

use super::Bitboard;

/// A difference between cells. It is wide enough that sums of `i32` offsets cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub x: i64,
    pub y: i64,
}

/// A cell, as its vector from the origin.
pub type Point = Vector;

impl Vector {
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// A move by a fixed offset between two open cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leap {
    pub offset: Vector,
    /// Lists of cells, relative to the source, of which one list must be wholly open. With no
    /// lists any way will do. They are sorted, so equal conditions compare equal.
    pub ways: Vec<Vec<Vector>>,
    /// All of these must be given.
    pub permits: Vec<Permit>,
}

/// Is given where one of the stencil's masks has the cell that lies `at` from the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Permit {
    pub mask: usize,
    pub at: Vector,
}

impl Leap {
    pub fn free(offset: Vector) -> Self {
        Self { offset, ways: Vec::new(), permits: Vec::new() }
    }

    #[inline]
    pub fn is_free(&self) -> bool {
        self.ways.is_empty() & self.permits.is_empty()
    }

    /// The leap that undoes this one under the same conditions.
    pub fn reversed(&self) -> Self {
        let shift = |way: &Vec<Vector>| way.iter().map(|&cell| cell - self.offset).collect();
        let moved = |&Permit { mask, at }: &Permit| Permit { mask, at: at - self.offset };
        Self {
            offset: -self.offset,
            ways: self.ways.iter().map(shift).collect(),
            permits: self.permits.iter().map(moved).collect(),
        }
    }

    /// The sources that meet the conditions, given `read(board, v)`: the sources for which `board` has
    /// the cell at `v`.
    #[inline(always)]
    pub fn clear(
        &self,
        field: &Bitboard,
        masks: &[Bitboard],
        read: impl Fn(&Bitboard, Vector) -> u64,
    ) -> u64 {
        let mut clear = if self.ways.is_empty() { !0 } else { 0 };
        for way in &self.ways {
            let mut all = !0;
            for &cell in way {
                all &= read(field, cell);
            }
            clear |= all;
        }
        for permit in &self.permits {
            clear &= read(&masks[permit.mask], permit.at);
        }
        clear
    }
}
