//! The types that an exact count can be asked in.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use num_traits::{FromPrimitive, Num};

use super::BigCount;
use crate::{Error, Result};

/// An integer type for an exact count: a primitive, [`BigCount`], or any other integer with the num-traits bounds
/// below, such as `num_bigint::BigUint`.
///
/// The engines do their own arithmetic and convert to this type at the end, so its speed does not matter. The trait
/// is sealed: it cannot be implemented by hand.
pub trait Count: sealed::Convert {}

impl<T: Num + FromPrimitive + Ord> Count for T {}
impl Count for BigCount {}

mod sealed {
    use super::{BigCount, FromPrimitive, Num, UBig};

    pub trait Convert: Sized {
        fn from_exact(count: UBig) -> Option<Self>;

        /// A power of two that is too large for the type, if it is bounded.
        fn too_many_bits() -> Option<usize>;
    }

    impl<T: Num + FromPrimitive + Ord> Convert for T {
        #[inline]
        fn from_exact(count: UBig) -> Option<Self> {
            match u64::try_from(&count) {
                Ok(word) => T::from_u64(word),
                // Hexadecimal text is the one linear-time way into a type through num-traits.
                Err(_) => T::from_str_radix(&format!("{count:x}"), 16).ok(),
            }
        }

        #[inline]
        fn too_many_bits() -> Option<usize> {
            // An integer that owns no memory has no more bits than its size.
            let sign_bits = || usize::from(T::from_i8(-1).is_some());
            (!std::mem::needs_drop::<T>()).then(|| (8 * size_of::<T>()).saturating_sub(sign_bits()))
        }
    }

    impl Convert for BigCount {
        fn from_exact(count: UBig) -> Option<Self> {
            Some(Self(count))
        }

        fn too_many_bits() -> Option<usize> {
            None
        }
    }
}

#[inline]
pub fn to_count<T: Count>(count: UBig) -> Result<T> {
    T::from_exact(count)
        .ok_or_else(|| Error::CountOverflow { type_name: std::any::type_name::<T>() })
}

/// The bound of a bounded count type, which lets an engine stop once overflow is certain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cap {
    /// No count of more bits fits.
    pub bits: usize,
    type_name: &'static str,
}

impl Cap {
    #[inline]
    pub fn of<T: Count>() -> Option<Self> {
        T::too_many_bits().map(|bits| Self { bits, type_name: std::any::type_name::<T>() })
    }

    /// Fails if the answer, being at least `count`, cannot fit.
    #[inline]
    pub fn check(cap: Option<Self>, count: &UBig) -> Result<()> {
        cap.filter(|cap| count.bit_len() > cap.bits).map_or(Ok(()), |cap| Err(cap.overflow()))
    }

    pub fn overflow(self) -> Error {
        Error::CountOverflow { type_name: self.type_name }
    }
}
