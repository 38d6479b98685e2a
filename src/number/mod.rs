//! The numbers that answers come in, and the arithmetic behind them.

mod adder;
mod arithmetic;
mod ball;
mod big_count;
mod cost;
mod count;
mod custom_cost;
mod length;
mod modulus;
mod precise;
mod scale;
mod total;

pub(crate) use adder::{Adder, Lanes, NarrowModular, Plain, WideModular, Word};
pub(crate) use arithmetic::Arithmetic;
pub(crate) use ball::Ball;
use ball::two_sum;
pub use big_count::BigCount;
pub use cost::Cost;
pub(crate) use cost::sealed::{Ranked, Term};
pub use count::Count;
pub(crate) use count::{Cap, to_count};
pub use custom_cost::CustomCost;
pub(crate) use length::Length;
pub(crate) use modulus::{Modulus, NARROW};
pub(crate) use precise::Precise;
pub(crate) use scale::{Price, Scale};
pub(crate) use total::Total;
