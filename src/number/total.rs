//! A cost whose type has been forgotten.

use std::any::{Any, type_name};
use std::sync::Arc;

use num_traits::{NumCast, ToPrimitive};

use super::Cost;
use crate::{Error, Result};

#[derive(Clone)]
pub enum Total {
    Whole(u128),
    Float(f64),
    /// It is no number, so only its own type can hold it.
    Custom(Arc<dyn Any + Send + Sync>),
}

impl Total {
    #[inline]
    pub(super) fn of_number<C: Cost + ToPrimitive>(cost: C) -> Self {
        match cost.to_u128().filter(|_| C::IS_INTEGER || cost.roughly().fract() == 0.0) {
            Some(whole) => Self::Whole(whole),
            None => Self::Float(cost.roughly()),
        }
    }

    #[inline]
    pub(super) fn to_number<C: NumCast>(&self) -> Option<C> {
        match *self {
            Self::Whole(whole) => C::from(whole),
            Self::Float(float) => C::from(float),
            Self::Custom(_) => None,
        }
    }

    /// The cost as a `C`, which may round it only if it is a float.
    #[inline]
    pub fn to<C: Cost>(&self) -> Result<C> {
        match *self {
            Self::Float(float) if C::IS_INTEGER && float.fract() != 0.0 => {
                Err(Error::Invalid(format!("the cost {float} is not whole; ask for a float")))
            }
            _ => C::from_total(self)
                .filter(|cost| !cost.is_infinite())
                .ok_or_else(|| self.misfit::<C>()),
        }
    }

    #[cold]
    fn misfit<C: Cost>(&self) -> Error {
        let type_name = type_name::<C>();
        match self {
            Self::Whole(_) | Self::Float(_) if C::IS_INTEGER || C::IS_FLOAT => {
                Error::CostOverflow { type_name }
            }
            _ => Error::Invalid(format!(
                "the cost cannot be given as `{type_name}`; ask for the move set's own cost type"
            )),
        }
    }
}
