//! Places, and the moves between them.

use std::ops::{Add, Neg, Sub};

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
    /// lists the leap is free. They are sorted, so equal conditions compare equal.
    pub ways: Vec<Vec<Vector>>,
}

impl Leap {
    pub fn free(offset: Vector) -> Self {
        Self { offset, ways: Vec::new() }
    }

    #[inline]
    pub fn is_free(&self) -> bool {
        self.ways.is_empty()
    }

    /// The leap that undoes this one under the same conditions.
    pub fn reversed(&self) -> Self {
        let shift = |way: &Vec<Vector>| way.iter().map(|&cell| cell - self.offset).collect();
        Self { offset: -self.offset, ways: self.ways.iter().map(shift).collect() }
    }

    /// The sources whose way is clear, given `open(v)`: the sources whose cell at `v` is open.
    #[inline(always)]
    pub fn clear(&self, open: impl Fn(Vector) -> u64) -> u64 {
        let mut any = if self.is_free() { !0 } else { 0 };
        for way in &self.ways {
            any |= way.iter().fold(!0, |all, &cell| all & open(cell));
        }
        any
    }
}
