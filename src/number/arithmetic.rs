//! What an engine counts in.

use dashu_int::UBig;

use super::{Cap, Count, Modulus};
use crate::Result;

#[derive(Clone, Copy)]
pub enum Arithmetic {
    /// A count past the `cap` only needs to come out as past it.
    Exact {
        cap: Option<Cap>,
    },
    Modulo(Modulus),
}

impl Arithmetic {
    pub const UNBOUNDED: Self = Self::Exact { cap: None };

    #[inline]
    pub fn of<T: Count>() -> Self {
        Self::Exact { cap: Cap::of::<T>() }
    }

    #[inline]
    pub fn modulo(modulus: u64) -> Result<Self> {
        Modulus::new(modulus).map(Self::Modulo)
    }

    #[inline]
    pub fn cap(self) -> Option<Cap> {
        if let Self::Exact { cap } = self { cap } else { None }
    }

    pub fn uncapped(self) -> Self {
        if let Self::Exact { .. } = self { Self::UNBOUNDED } else { self }
    }

    #[inline]
    pub fn is_unbounded(self) -> bool {
        matches!(self, Self::Exact { cap: None })
    }

    #[inline]
    pub fn reduce(self, count: UBig) -> UBig {
        match self {
            Self::Exact { .. } => count,
            Self::Modulo(modulus)
                if u64::try_from(&count).is_ok_and(|word| word < modulus.get()) =>
            {
                count
            }
            Self::Modulo(modulus) => (count % modulus.get()).into(),
        }
    }
}
