//! Breadth-first search, 64 cells at a time.

mod bundles;
mod depths;
mod detour;
mod marks;
mod page;
mod planes;
mod probe;
mod reached;
mod slides;
mod spread;
mod wave;

pub use bundles::Bundles;
pub use detour::Detour;
pub use marks::Marks;
pub use spread::Spread;
pub use wave::{Keep, Wave};
