//! Conversions to and from the integer vectors of game engines.

use super::{Cell, Offset};

macro_rules! converts {
    ($own:ident { $x:ident, $y:ident }, $theirs:ty) => {
        impl From<$theirs> for $own {
            #[inline]
            fn from(vector: $theirs) -> Self {
                Self::new(vector.x, vector.y)
            }
        }

        impl From<$own> for $theirs {
            #[inline]
            fn from(own: $own) -> Self {
                Self { x: own.$x, y: own.$y }
            }
        }
    };
}

#[cfg(feature = "glam")]
converts!(Cell { x, y }, glam::IVec2);
#[cfg(feature = "glam")]
converts!(Offset { dx, dy }, glam::IVec2);
#[cfg(feature = "mint")]
converts!(Cell { x, y }, mint::Point2<i32>);
#[cfg(feature = "mint")]
converts!(Cell { x, y }, mint::Vector2<i32>);
#[cfg(feature = "mint")]
converts!(Offset { dx, dy }, mint::Vector2<i32>);
