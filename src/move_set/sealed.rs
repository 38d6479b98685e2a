//! What a board hands to the engines. Users cannot name these, so they cannot get them wrong.

use crate::stencil::{Point, Stencil};

#[derive(Clone, Copy, Debug)]
pub struct Token;

/// A stencil, and the translation between its numbers and a move set's states and labels.
pub trait Layout<State, Move>: Sync {
    fn stencil(&self) -> Stencil<'_>;
    fn point(&self, state: &State) -> Point;
    fn state(&self, point: Point) -> State;
    /// The states and labels met on taking these of the stencil's leaps from `start`.
    fn follow(&self, start: Point, leaps: &[u32]) -> (Vec<State>, Vec<Move>);
}

/// A board's own costs, as exact integer [`Length`](crate::number::Length) units.
pub trait Metric<State, Move, Cost>: Sync {
    /// The units in a cost of 1.
    fn unit(&self) -> u64;
    fn units(&self, label: &Move) -> u64;
    /// No route between the two states is shorter than this.
    fn lower_bound(&self, from: &State, to: &State) -> u64;
    fn to_cost(&self, units: u64) -> Cost;
    /// The cost in units, not rounded.
    fn to_units(&self, cost: Cost) -> f64;
}
