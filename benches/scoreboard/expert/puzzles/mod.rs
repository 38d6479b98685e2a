//! Pattern databases, IDA* and a count by layers, each for one puzzle.

pub mod fifteen;
pub mod pegs;
