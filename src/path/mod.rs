//! Paths, one at a time and in sets too large to list.

mod set;
mod single;

pub(crate) use set::Diagram;
pub use set::{PathSet, Paths};
pub use single::Path;
