//! The numbers that answers come in, and the arithmetic behind them.

mod adder;
mod big_count;
mod cost;
mod count;
mod length;
mod modulus;

pub(crate) use adder::{Adder, Lanes, NarrowModular, Plain, WideModular, Word};
pub use big_count::BigCount;
pub use cost::Cost;
pub(crate) use cost::sealed::Ranked;
pub use count::Count;
pub(crate) use count::to_count;
pub(crate) use length::Length;
pub(crate) use modulus::{Modulus, NARROW};
