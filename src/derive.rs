//! What `#[derive]` would write, without its bounds on every type parameter.
//!
//! A procedural macro could do this, but would add its parser to every user's build.

/// Implements `Clone`, `Default` or `Debug` field by field. `Debug` shows only the fields that are named.
macro_rules! fieldwise {
    (impl[$($generics:tt)*] Clone for $type:ty { $($field:tt),* }) => {
        impl<$($generics)*> Clone for $type {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }
        }
    };
    (impl[$($generics:tt)*] Default for $type:ty { $($field:tt),* }) => {
        impl<$($generics)*> Default for $type {
            #[inline]
            fn default() -> Self {
                Self { $($field: Default::default()),* }
            }
        }
    };
    (impl[$($generics:tt)*] Debug for $name:ident $(<$($argument:tt),*>)? { $($field:ident),* }) => {
        impl<$($generics)*> std::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($field), &self.$field))*
                    .finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use fieldwise;
