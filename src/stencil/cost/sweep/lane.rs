//! The two widths of a cost in a sweep.

use std::sync::Arc;

use fearless_simd::{Simd, SimdIntElement, prelude::*, u16x16, u32x16};
use num_traits::{WrappingAdd, WrappingMul};

use super::Windows;
use crate::stencil::cost::Tables;
use crate::stencil::cost::settled::{Held, Labels};
use crate::stencil::scratch::Pool;

pub trait Lane:
    SimdIntElement + WrappingAdd + WrappingMul + Default + From<u8> + From<u16> + Into<u32>
{
    type Vector<S: Simd>: SimdInt<S, Element = Self, Array = [Self; 16]>;

    /// The cost of a cell that has not been reached, and of a leap that is not legal.
    const UNREACHED: Self;

    fn clamped(cost: u32) -> Self;

    /// The sum, or at least [`UNREACHED`](Self::UNREACHED).
    fn plus<S: Simd>(a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;

    /// Moves the lanes of each four one place up, or down. The lane that is left means nothing.
    fn shift_up<S: Simd>(lanes: Self::Vector<S>) -> Self::Vector<S>;
    fn shift_down<S: Simd>(lanes: Self::Vector<S>) -> Self::Vector<S>;

    fn pool(tables: &Tables) -> &Arc<Pool<Windows<Self>>>;
    fn labels(windows: Held<Windows<Self>>) -> Labels<'static>;
}

macro_rules! lane {
    ($lane:ty, $vector:ident, $unreached:expr, $plus:expr, $last_in_block:literal, $pool:ident, $labels:ident) => {
        impl Lane for $lane {
            type Vector<S: Simd> = $vector<S>;
            const UNREACHED: Self = $unreached;

            #[inline(always)]
            fn clamped(cost: u32) -> Self {
                cost.min(Self::UNREACHED.into()) as Self
            }

            #[inline(always)]
            fn plus<S: Simd>(a: $vector<S>, b: $vector<S>) -> $vector<S> {
                $plus(a, b)
            }

            #[inline(always)]
            fn shift_up<S: Simd>(lanes: $vector<S>) -> $vector<S> {
                lanes.slide_within_blocks::<$last_in_block>(lanes)
            }

            #[inline(always)]
            fn shift_down<S: Simd>(lanes: $vector<S>) -> $vector<S> {
                lanes.slide_within_blocks::<1>(lanes)
            }

            fn pool(tables: &Tables) -> &Arc<Pool<Windows<Self>>> {
                &tables.$pool
            }

            fn labels(windows: Held<Windows<Self>>) -> Labels<'static> {
                Labels::$labels(windows)
            }
        }
    };
}

lane!(u16, u16x16, u16::MAX, SimdInt::saturating_add, 7, narrow, Narrow);
// Half of the range is kept spare, since few processors saturate words this wide.
lane!(u32, u32x16, u32::MAX / 2, std::ops::Add::add, 3, wide, Wide);
