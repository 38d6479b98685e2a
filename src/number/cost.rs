//! The types that a move's cost can have.

use std::fmt::{Debug, Display};

use num_traits::Zero;

/// The cost of a move: any primitive integer or float, with no wrapper.
pub trait Cost: sealed::Ranked + Zero + PartialOrd + Copy + Debug + Display + Send + Sync {}

pub mod sealed {
    /// What the searches need of a cost that is neither negative nor NaN.
    pub trait Ranked: Sized {
        /// A cost and a tie-break, as integers that compare without branches.
        type Rank: Ord + Copy;

        /// The sum, unless it is past the type's finite values.
        fn plus(self, other: Self) -> Option<Self>;
        fn rank(self, tie: u64) -> Self::Rank;
        fn tie_of(rank: Self::Rank) -> u64;
        /// The cost as a bucket number, if it is an integer that fits one.
        fn bucket(self) -> Option<u64>;
        fn bucket_of(rank: Self::Rank) -> Option<u64>;
        fn roughly(self) -> f32;
    }
}

macro_rules! costs {
    ($($number:ty)*; $methods:tt) => { $(costs!(@one $number, $methods);)* };
    (@one $number:ty, { $($method:item)* }) => {
        impl Cost for $number {}

        impl sealed::Ranked for $number {
            $($method)*

            #[inline]
            fn roughly(self) -> f32 {
                self as f32
            }
        }
    };
}

costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize; {
    type Rank = u128;
    #[inline] fn plus(self, other: Self) -> Option<Self> { self.checked_add(other) }
    #[inline] fn rank(self, tie: u64) -> u128 { (self as u128) << 64 | u128::from(tie) }
    #[inline] fn tie_of(rank: u128) -> u64 { rank as u64 }
    #[inline] fn bucket(self) -> Option<u64> { Some(self as u64) }
    #[inline] fn bucket_of(rank: u128) -> Option<u64> { Some((rank >> 64) as u64) }
});

costs!(u128 i128; {
    type Rank = (u128, u64);
    #[inline] fn plus(self, other: Self) -> Option<Self> { self.checked_add(other) }
    #[inline] fn rank(self, tie: u64) -> (u128, u64) { (self as u128, tie) }
    #[inline] fn tie_of(rank: (u128, u64)) -> u64 { rank.1 }
    #[inline] fn bucket(self) -> Option<u64> { self.try_into().ok() }
    #[inline] fn bucket_of(rank: (u128, u64)) -> Option<u64> { rank.0.try_into().ok() }
});

// Floats that are not negative sort as their bits do.
costs!(f32 f64; {
    type Rank = u128;
    #[inline] fn plus(self, other: Self) -> Option<Self> { Some(self + other).filter(|&sum| sum < Self::INFINITY) }
    #[inline] fn rank(self, tie: u64) -> u128 { u128::from(self.to_bits()) << 64 | u128::from(tie) }
    #[inline] fn tie_of(rank: u128) -> u64 { rank as u64 }
    #[inline] fn bucket(self) -> Option<u64> { None }
    #[inline] fn bucket_of(_: u128) -> Option<u64> { None }
});
