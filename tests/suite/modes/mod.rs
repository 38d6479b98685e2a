//! Modal boards and stacks, on each kernel and beside the same puzzle as a plain move set.

mod cases;
mod kernels;
mod model;
