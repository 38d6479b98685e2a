//! The types that a move's cost can have.

use std::fmt::Debug;

use super::Total;

/// The cost of a move: any primitive integer or float, a [`Duration`](std::time::Duration), a tuple of costs whose
/// later parts break ties, or a [`CustomCost`](crate::CustomCost) of your own. This trait is sealed; implement that
/// one instead.
pub trait Cost: sealed::Term + Debug + Send + Sync + 'static {}

pub mod sealed {
    use super::Total;
    use crate::Result;

    /// What the searches need of a sum of costs, which is finite and not negative.
    pub trait Ranked: PartialOrd + Copy {
        const FREE: Self;
        const IS_INTEGER: bool;

        /// A cost and a tie-break, as integers that compare without branches.
        type Rank: Ord + Copy;

        /// The sum, unless it is past the type's finite values.
        fn plus(self, other: Self) -> Option<Self>;

        /// As [`plus`](Self::plus), for a search that drops the sums that do not fit.
        ///
        /// # Errors
        /// If such a sum might be less than one that fits, as when only a tie-break overflows; or if a
        /// sum is less than its first term.
        #[inline(always)]
        fn plus_or_drop(self, other: Self) -> Result<Option<Self>> {
            Ok(self.plus(other))
        }

        fn rank(self, tie: u64) -> Self::Rank;
        fn unrank(rank: Self::Rank) -> (Self, u64);
        fn roughly(self) -> f64;

        /// The whole part, or the largest `u64`.
        #[inline]
        fn whole_part(self) -> u64 {
            self.roughly() as u64
        }

        /// Undoes [`whole_part`](Self::whole_part), for an integer.
        fn whole(_: u64) -> Self {
            Self::FREE
        }

        /// Whether the two are equal, or differ only by rounding.
        #[inline]
        fn ties(self, other: Self) -> bool {
            self == other
        }

        /// No sum above this one [`ties`](Self::ties) with it.
        #[inline]
        fn ceiling(self) -> Self {
            self
        }

        /// Whether this sum of `terms()` costs is above `limit` by more than its rounding.
        #[inline(always)]
        fn exceeds(self, limit: Self, _terms: impl FnOnce() -> usize) -> bool {
            self > limit
        }
    }

    /// What they need of one move's cost.
    pub trait Term: Ranked {
        /// The gap between 1 and the next value, or 0 if this is no float.
        const EPSILON: f64 = 0.0;
        const IS_FLOAT: bool = Self::EPSILON > 0.0;

        fn to_total(self) -> Total;

        /// `None` if the total does not fit. An integer may drop its fraction.
        fn from_total(total: &Total) -> Option<Self>;

        /// Whether the two differ by more than the rounding of a short calculation.
        fn differs_from(self, other: Self) -> bool {
            let (a, b) = (self.roughly(), other.roughly());
            self != other && !(Self::IS_FLOAT && (a - b).abs() <= a.min(b) * Self::EPSILON.sqrt())
        }

        /// The cost as errors show it.
        fn show(self) -> String;

        #[inline(always)]
        fn is_infinite(self) -> bool {
            false
        }

        /// Whether the value is taken to be meant as it stands, as 3 and 0.25 are, and not to be
        /// the rounding of another, as 0.1 and √2 are. A float so large that all are whole may be either.
        #[inline]
        fn is_exact(self) -> bool {
            true
        }
    }
}

macro_rules! costs {
    ($($number:ty)*; $ranked:tt $term:tt) => { $(costs!(@one $number, $ranked $term);)* };
    (@one $number:ty, { $($ranked:item)* } { $($term:item)* }) => {
        impl Cost for $number {}

        impl sealed::Term for $number {
            $($term)*

            #[inline]
            fn to_total(self) -> Total {
                Total::of_number(self)
            }

            #[inline]
            fn from_total(total: &Total) -> Option<Self> {
                total.to_number()
            }

            fn show(self) -> String {
                self.to_string()
            }
        }

        impl sealed::Ranked for $number {
            const FREE: Self = 0 as Self;
            $($ranked)*

            #[inline]
            fn roughly(self) -> f64 {
                self as f64
            }
        }
    };
}

costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize; {
    const IS_INTEGER: bool = true;
    #[inline] fn whole_part(self) -> u64 { num_traits::cast(self).unwrap_or(u64::MAX) }
    fn whole(value: u64) -> Self { value as Self }
    type Rank = u128;
    #[inline] fn plus(self, other: Self) -> Option<Self> { self.checked_add(other) }
    #[inline] fn rank(self, tie: u64) -> u128 { (self as u128) << 64 | u128::from(tie) }
    #[inline] fn unrank(rank: u128) -> (Self, u64) { ((rank >> 64) as Self, rank as u64) }
} {});

costs!(u128 i128; {
    const IS_INTEGER: bool = true;
    #[inline] fn whole_part(self) -> u64 { u64::try_from(self).unwrap_or(u64::MAX) }
    fn whole(value: u64) -> Self { value as Self }
    type Rank = (Self, u64);
    #[inline] fn plus(self, other: Self) -> Option<Self> { self.checked_add(other) }
    #[inline] fn rank(self, tie: u64) -> (Self, u64) { (self, tie) }
    #[inline] fn unrank(rank: (Self, u64)) -> (Self, u64) { rank }
} {});

// Floats that are not negative sort as their bits do.
costs!(f32 f64; {
    const IS_INTEGER: bool = false;
    type Rank = u128;
    #[inline] fn plus(self, other: Self) -> Option<Self> { Some(self + other).filter(|&sum| sum < Self::INFINITY) }
    #[inline] fn rank(self, tie: u64) -> u128 { u128::from(self.to_bits()) << 64 | u128::from(tie) }
    #[inline] fn unrank(rank: u128) -> (Self, u64) { (Self::from_bits((rank >> 64) as _), rank as u64) }

    #[inline(always)]
    fn exceeds(self, limit: Self, terms: impl FnOnce() -> usize) -> bool {
        let excess = self - limit;
        excess > 0.0
            && (excess > limit * Self::EPSILON.sqrt()
                || sealed::Term::is_exact(self) && sealed::Term::is_exact(limit)
                || excess > limit * Self::EPSILON * (1.0 + terms() as Self / 2.0))
    }
} {
    const EPSILON: f64 = Self::EPSILON as _;
    #[inline(always)] fn is_infinite(self) -> bool { self == Self::INFINITY }

    #[inline]
    fn is_exact(self) -> bool {
        let is_short = self.to_bits().trailing_zeros() >= Self::MANTISSA_DIGITS * 2 / 3;
        is_short || self.fract() == 0.0 && self.abs() <= 2.0 / Self::EPSILON
    }
});
