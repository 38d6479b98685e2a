//! Where engines keep the states that they have met.
//!
//! A [`Tree`] numbers each state in the order of meeting and notes its parent. It finds a state again
//! through a table: a hash table, an array by the move set's index, or an array by the state's own fields.

mod by_index;
mod heap;
mod map;
mod nodes;
mod on_path;
mod packing;
mod slots;
mod table;
mod transpositions;
mod tree;
mod visitor;
mod zeroed;

pub use by_index::{Entry, Table};
pub use heap::HeapEstimate;
pub(crate) use map::{LazyIndex, result_face};
pub use map::{StateMap, StateSet};
pub use nodes::{Arrival, Nodes};
pub use on_path::OnPath;
pub use slots::hash;
pub use table::{Keying, Needs};
pub use transpositions::Transpositions;
pub use tree::Tree;
pub use visitor::{Edge, Visitor, VisitorOf};

/// The number of a stored state.
pub type Id = u32;

/// No state: the parent of a start, or the target of a move that is left out.
pub const NONE: Id = Id::MAX;
