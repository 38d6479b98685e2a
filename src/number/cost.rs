//! The types that a move's cost can have.

use std::fmt::{Debug, Display};

use num_traits::Zero;

/// The cost of a move: any primitive integer or float, with no wrapper.
pub trait Cost: sealed::Ranked + Zero + PartialOrd + Copy + Debug + Display + Send + Sync {}

pub mod sealed {
    /// What the searches need of a cost that is neither negative nor NaN.
    pub trait Ranked: Sized {
        const IS_INTEGER: bool;

        /// A cost and a tie-break, as integers that compare without branches.
        type Rank: Ord + Copy;

        /// The sum, unless it is past the type's finite values.
        fn plus(self, other: Self) -> Option<Self>;
        fn rank(self, tie: u64) -> Self::Rank;
        fn unrank(rank: Self::Rank) -> (Self, u64);
        fn roughly(self) -> f64;
    }
}

macro_rules! costs {
    ($($number:ty)*; $items:tt) => { $(costs!(@one $number, $items);)* };
    (@one $number:ty, { $($item:item)* }) => {
        impl Cost for $number {}

        impl sealed::Ranked for $number {
            $($item)*

            #[inline]
            fn roughly(self) -> f64 {
                self as f64
            }
        }
    };
}

costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize; {
    const IS_INTEGER: bool = true;
    type Rank = u128;
    #[inline] fn plus(self, other: Self) -> Option<Self> { self.checked_add(other) }
    #[inline] fn rank(self, tie: u64) -> u128 { (self as u128) << 64 | u128::from(tie) }
    #[inline] fn unrank(rank: u128) -> (Self, u64) { ((rank >> 64) as Self, rank as u64) }
});

costs!(u128 i128; {
    const IS_INTEGER: bool = true;
    type Rank = (Self, u64);
    #[inline] fn plus(self, other: Self) -> Option<Self> { self.checked_add(other) }
    #[inline] fn rank(self, tie: u64) -> (Self, u64) { (self, tie) }
    #[inline] fn unrank(rank: (Self, u64)) -> (Self, u64) { rank }
});

// Floats that are not negative sort as their bits do.
costs!(f32 f64; {
    const IS_INTEGER: bool = false;
    type Rank = u128;
    #[inline] fn plus(self, other: Self) -> Option<Self> { Some(self + other).filter(|&sum| sum < Self::INFINITY) }
    #[inline] fn rank(self, tie: u64) -> u128 { u128::from(self.to_bits()) << 64 | u128::from(tie) }
    #[inline] fn unrank(rank: u128) -> (Self, u64) { (Self::from_bits((rank >> 64) as _), rank as u64) }
});
