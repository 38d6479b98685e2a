//! What a board hands to the engines. Users cannot name these, so they cannot get them wrong.

use crate::limits::Budget;
use crate::number::Scale;
use crate::stencil::{CostSearch, Point, Stencil, Wave};
use crate::{MoveSet, Result};

#[derive(Clone, Copy, Debug)]
pub struct Token;

/// A stencil, and the translation between its numbers and a move set's states and labels.
pub trait Layout<State, Move> {
    fn stencil(&self) -> Stencil<'_>;
    fn point(&self, state: &State) -> Point;
    fn state(&self, point: Point) -> State;
    /// The states and labels met on taking these of the stencil's leaps from `start`.
    fn follow(&self, start: Point, leaps: &[u32]) -> (Vec<State>, Vec<Move>);

    /// The first cell of a wave's front whose state is a goal. Here `state` needs no `dyn` call.
    fn find_in_front(
        &self,
        wave: &Wave,
        is_goal: &dyn Fn(&State) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Point>> {
        let find = |tile| budget.find(tile, |&point| is_goal(&self.state(point))).transpose();
        wave.front().find_map(find).transpose()
    }
}

/// The layout of rules that have shown one. Results ask each time, so they are as `Send` as their rules.
#[inline(always)]
pub fn layout_of<R: MoveSet + ?Sized>(rules: &R) -> &dyn Layout<R::State, R::Move> {
    rules.stencil(Token).expect("a move set keeps its delegate")
}

/// A board's own costs, in the whole units of its scale.
pub trait Metric<State, Move> {
    fn scale(&self) -> Scale;
    /// Whether every move costs 1.
    fn counts_moves(&self) -> bool;
    fn units(&self, from: &State, label: &Move, to: &State) -> u64;
    /// No route between the two states is shorter than this.
    fn lower_bound(&self, from: &State, to: &State) -> u64;
    /// The search at these costs, if `stencil` is this board's and the kernel serves it.
    fn cost_search(&self, stencil: Stencil) -> Option<CostSearch<'_>>;

    /// A smaller search that finds routes to `goals` at the same costs.
    fn shortcut(&self, _: Stencil, _goals: &[State]) -> Option<Shortcut<'_>> {
        None
    }
}

/// A search, and the leaps of the board that each of its own stands for.
pub type Shortcut<'a> = (CostSearch<'a>, &'a [Vec<u32>]);
