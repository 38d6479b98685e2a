//! A count of any size.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Rem};
use std::str::FromStr;

use dashu_int::UBig;
use num_traits::{One, ToPrimitive, Zero};

use crate::Error;

/// A count with no upper bound. Prints in decimal, and converts through [`ToPrimitive`].
///
/// ```
/// use moveset::{BigCount, from_fn, walks};
///
/// let coin = from_fn(|_: &(), out| out.extend([("heads", ()), ("tails", ())]));
/// let tosses: BigCount = walks(&coin, ()).count(130)?;
/// assert_eq!(tosses.to_string(), "1361129467683753853853498429727072845824");
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigCount(pub(crate) UBig);

impl BigCount {
    /// A number below `total`, drawn uniformly from a source of random words.
    pub(crate) fn uniform_below(total: &UBig, mut random: impl FnMut() -> u64) -> Self {
        // With 128 bits to spare the bias is below 2⁻¹²⁸, and no source can keep this drawing for ever.
        let words = total.as_words().len() + 2;
        let bytes: Vec<u8> = (0..words).flat_map(|_| random().to_le_bytes()).collect();
        Self((UBig::from_le_bytes(&bytes) * total) >> (8 * bytes.len()))
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl FromStr for BigCount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(|_| Error::Invalid(format!("{text:?} is not a count")))
    }
}

macro_rules! from_unsigned {
    ($($word:ty)*) => {$(
        impl From<$word> for BigCount {
            fn from(count: $word) -> Self {
                Self(count.into())
            }
        }
    )*};
}
from_unsigned!(u8 u16 u32 u64 u128 usize);

impl ToPrimitive for BigCount {
    fn to_i64(&self) -> Option<i64> {
        (&self.0).try_into().ok()
    }

    fn to_u64(&self) -> Option<u64> {
        (&self.0).try_into().ok()
    }

    fn to_i128(&self) -> Option<i128> {
        (&self.0).try_into().ok()
    }

    fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }

    fn to_f64(&self) -> Option<f64> {
        Some(self.0.to_f64().value())
    }
}

impl Add for BigCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign<&Self> for BigCount {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

impl Mul for BigCount {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

/// The remainder.
///
/// # Panics
/// If the divisor is 0, as for the primitive integers.
impl Rem<u64> for &BigCount {
    type Output = u64;

    fn rem(self, modulus: u64) -> u64 {
        &self.0 % modulus
    }
}

impl Sum for BigCount {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::zero(), Add::add)
    }
}

impl Zero for BigCount {
    fn zero() -> Self {
        Self(UBig::ZERO)
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl One for BigCount {
    fn one() -> Self {
        Self(UBig::ONE)
    }
}
