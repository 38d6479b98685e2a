//! Places, and the differences between them.

use std::ops::{Add, Neg, Sub};

/// A difference between cells. It is wide enough that sums of `i32` offsets cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub x: i64,
    pub y: i64,
    /// The plane, of which whatever has only one takes no notice.
    pub z: i64,
}

/// A cell, as its vector from the origin.
pub type Point = Vector;

impl Vector {
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y, z: 0 }
    }

    /// The same cell of another plane.
    #[inline]
    pub const fn on(self, plane: usize) -> Self {
        Self { z: plane as i64, ..self }
    }

    #[inline]
    pub const fn plane(self) -> usize {
        self.z as usize
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}
