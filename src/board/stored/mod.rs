//! The forms in which `serde` stores boards and their parts.
//!
//! A form has an entry for each cell and names no size, so what is built from it is no larger than it is.

mod board;
mod flow;
mod grid;
mod map;
mod rule;
