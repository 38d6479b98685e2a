//! The difference between two cells, and arithmetic on both.
//!
//! It knows of no grid, so nothing wraps. Results stop at the edge of `i32`.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::Cell;
use crate::stencil::Vector;

/// The label of a move on a board: how far it goes. On a wrapping board this is the rule's offset,
/// not the difference between the two cells; a slide too long for `i32` leaves out whole turns.
///
/// Sums, differences and multiples do not wrap round a grid, and stop at the edge of `i32`.
///
/// ```
/// use moveset::{Cell, Offset};
///
/// let ahead = Cell::new(5, 5) + Offset::UP.turn_right() * 3;
/// assert_eq!(ahead - Cell::new(0, 5), Offset::new(8, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// The change in `x`.
    pub dx: i32,
    /// The change in `y`.
    pub dy: i32,
}

impl Offset {
    /// One row toward the top of a text, where `y` is less.
    pub const UP: Self = Self::new(0, -1);
    /// One row toward the bottom of a text.
    pub const DOWN: Self = Self::new(0, 1);
    /// One column back.
    pub const LEFT: Self = Self::new(-1, 0);
    /// One column on.
    pub const RIGHT: Self = Self::new(1, 0);
    /// Right, down, left and up: each is a right turn from the one before.
    pub const ORTHOGONAL: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::LEFT, Self::UP];

    /// The offset of `dx` columns and `dy` rows.
    #[inline]
    pub const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy }
    }

    /// A quarter turn clockwise, as a text shows it.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::new(self.dy.saturating_neg(), self.dx)
    }

    /// A quarter turn anticlockwise, as a text shows it.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::new(self.dy, self.dx.saturating_neg())
    }

    #[inline]
    pub(super) fn vector(self) -> Vector {
        Vector::new(self.dx.into(), self.dy.into())
    }

    /// `None` if a part is past `i32`.
    #[inline]
    pub(super) fn of(vector: Vector) -> Option<Self> {
        Some(Self::new(vector.x.try_into().ok()?, vector.y.try_into().ok()?))
    }
}

macro_rules! shifts {
    ($($shifted:ident { $x:ident, $y:ident }),*) => {$(
        shifts!(@ $shifted { $x, $y }: Add add, AddAssign add_assign, saturating_add);
        shifts!(@ $shifted { $x, $y }: Sub sub, SubAssign sub_assign, saturating_sub);
    )*};
    (@ $shifted:ident { $x:ident, $y:ident }: $Op:ident $op:ident, $Assign:ident $assign:ident, $by:ident) => {
        impl $Op<Offset> for $shifted {
            type Output = Self;

            #[inline]
            fn $op(self, offset: Offset) -> Self {
                Self::new(self.$x.$by(offset.dx), self.$y.$by(offset.dy))
            }
        }

        impl $Assign<Offset> for $shifted {
            #[inline]
            fn $assign(&mut self, offset: Offset) {
                *self = self.$op(offset);
            }
        }
    };
}
shifts!(Cell { x, y }, Offset { dx, dy });

impl Sub for Cell {
    type Output = Offset;

    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.x, self.y) - Offset::new(other.x, other.y)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.dx.saturating_mul(times), self.dy.saturating_mul(times))
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:+}, {:+})", self.dx, self.dy)
    }
}
