//! Counting walks on a board: each step adds shifted copies of the last layer, in SIMD lanes.
//!
//! A [`Frame`] is the rectangle that the walks can touch, and a [`Window`] lays it out as one flat
//! array in which each leap is a fixed distance. A layer has one such array for each plane that walks can be on.

mod cone;
mod frame;
mod layout;
mod lines;
mod phases;
mod step;
mod sum;
mod tables;

pub use frame::{Frame, Outline};
pub use layout::Window;
