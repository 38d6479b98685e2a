//! Several small numbers, as the digits of one.

use num_traits::ToPrimitive;

use super::product;
use crate::Result;
use sealed::{FromNumbers, ToNumbers};

/// Numbers states made of `N` small fields, each counting from 0 up to its own size. They come as an array
/// of numbers, or as a tuple of up to eight [`Field`]s.
///
/// ```
/// let cart = moveset::Fields::new([300, 300, 2])?; // x, y and whether it is loaded
/// assert_eq!(cart.index_len(), 180_000);
/// assert_eq!(cart.index([0, 3, 1]), 7);
/// assert_eq!(cart.index((0i32, 3usize, true)), 7);
/// assert_eq!(cart.unrank(7), Some((0i32, 3usize, true)));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fields<const N: usize> {
    sizes: [usize; N],
    len: usize,
}

impl<const N: usize> Fields<N> {
    /// The numbering of fields with these sizes.
    ///
    /// # Errors
    /// If the product of the sizes does not fit a `usize`.
    pub fn new(sizes: [usize; N]) -> Result<Self> {
        Ok(Self { sizes, len: if sizes.contains(&0) { 0 } else { product(sizes)? } })
    }

    /// How many combinations there are.
    pub fn index_len(&self) -> usize {
        self.len
    }

    /// The number of a combination, or `usize::MAX` if a value is negative or not below its size.
    #[inline]
    pub fn index(&self, values: impl ToNumbers<N>) -> usize {
        let (mut index, mut valid) = (0usize, true);
        for (value, &size) in values.to_numbers().into_iter().zip(&self.sizes) {
            valid &= value < size;
            index = index.wrapping_mul(size).wrapping_add(value);
        }
        if valid { index } else { usize::MAX }
    }

    /// The combination whose number is `index`, or `None` if there is none or a value does not fit its type.
    pub fn unrank<V: FromNumbers<N>>(&self, mut index: usize) -> Option<V> {
        if index >= self.len {
            return None;
        }
        let mut numbers = [0; N];
        for (number, size) in numbers.iter_mut().zip(self.sizes).rev() {
            *number = index % size;
            index /= size;
        }
        V::from_numbers(numbers)
    }
}

/// One of the values that [`Fields`] numbers: an integer, a `bool`, or a type of your own such as a heading.
pub trait Field: Sized {
    /// Its number, from 0, or `usize::MAX` if it has none.
    fn to_number(&self) -> usize;

    /// The value with this number, if there is one.
    fn from_number(number: usize) -> Option<Self>;
}

impl Field for bool {
    #[inline]
    fn to_number(&self) -> usize {
        usize::from(*self)
    }

    fn from_number(number: usize) -> Option<Self> {
        (number < 2).then_some(number == 1)
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Field for $integer {
            #[inline]
            fn to_number(&self) -> usize {
                self.to_usize().unwrap_or(usize::MAX)
            }

            fn from_number(number: usize) -> Option<Self> {
                num_traits::cast(number)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

mod sealed {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is no array of {N} numbers or tuple of {N} `Field`s"
    )]
    pub trait ToNumbers<const N: usize> {
        fn to_numbers(&self) -> [usize; N];
    }

    #[diagnostic::on_unimplemented(message = "`{Self}` is no array or tuple of {N} `Field`s")]
    pub trait FromNumbers<const N: usize>: Sized {
        fn from_numbers(numbers: [usize; N]) -> Option<Self>;
    }
}

impl<T: ToPrimitive, const N: usize> ToNumbers<N> for [T; N] {
    #[inline]
    fn to_numbers(&self) -> [usize; N] {
        // A float just below zero would be cut off to 0.
        let number = |value: &T| value.to_usize().filter(|_| value.to_f64() >= Some(0.0));
        std::array::from_fn(|place| number(&self[place]).unwrap_or(usize::MAX))
    }
}

impl<T: Field, const N: usize> FromNumbers<N> for [T; N] {
    fn from_numbers(numbers: [usize; N]) -> Option<Self> {
        numbers.into_iter().map(T::from_number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

macro_rules! tuples {
    ($($len:literal: ($($field:ident $place:tt),*))*) => {$(
        impl<$($field: Field),*> ToNumbers<$len> for ($($field,)*) {
            #[inline]
            fn to_numbers(&self) -> [usize; $len] {
                [$(self.$place.to_number()),*]
            }
        }

        impl<$($field: Field),*> FromNumbers<$len> for ($($field,)*) {
            fn from_numbers(numbers: [usize; $len]) -> Option<Self> {
                Some(($($field::from_number(numbers[$place])?,)*))
            }
        }
    )*};
}

tuples! {
    1: (A 0)
    2: (A 0, B 1)
    3: (A 0, B 1, C 2)
    4: (A 0, B 1, C 2, D 3)
    5: (A 0, B 1, C 2, D 3, E 4)
    6: (A 0, B 1, C 2, D 3, E 4, F 5)
    7: (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    8: (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
