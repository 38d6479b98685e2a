//! Breadth-first search, 64 cells at a time.

mod depths;
mod detour;
mod marks;
mod planes;
mod probe;
mod slides;
mod spread;
mod wave;

pub use detour::Detour;
pub use marks::Marks;
pub use planes::Bundles;
pub use spread::Spread;
pub use wave::{Keep, Wave};
