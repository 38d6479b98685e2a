//! Costs, prices and masks, on each kernel and beside a model that knows nothing of boards.

mod cases;
mod kernels;
mod maps;
mod meanings;
mod model;
