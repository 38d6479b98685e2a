//! What the types that `serde` stores have in common.
//!
//! Each is written as a plain form of its meaning, and is built again through the checks of its constructors.
//! Every later release must go on reading these forms.

use std::any::type_name;

use serde::{Deserialize, Serialize};

/// The number of the format, which each form begins with.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub struct Version;

const VERSION: u32 = 1;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        let unknown = || {
            format!(
                "this is stored in format {version}, but this release of moveset reads only {VERSION}"
            )
        };
        (version == VERSION).then_some(Self).ok_or_else(unknown)
    }
}

/// A binary format stores values with no size as their number alone, which could be damaged to any other.
pub fn check_has_size<T>() -> Result<(), String> {
    let problem = || format!("`{}` holds nothing, so it cannot be stored", type_name::<T>());
    (size_of::<T>() > 0).ok_or_else(problem)
}

/// Stores a type as its form, which has the functions `of` and `restore`.
macro_rules! stored_as {
    ($type:ty, $form:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$form>::of(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$form>::deserialize(deserializer)?.restore().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as;
