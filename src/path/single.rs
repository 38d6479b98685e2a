//! One path.

use crate::move_set::sealed::Layout;
use crate::move_set::sketch;
use crate::stencil::Point;
use crate::{Error, MoveSet, Moves, Result};

/// A sequence of states `S`, with the label `M` of the move between each two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<S, M> {
    states: Vec<S>,
    moves: Vec<M>,
}

impl<S, M> Path<S, M> {
    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// Every state from the start to the end: one more than there are moves.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The labels of the moves, in order.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The first state.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// The last state.
    pub fn end(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// The states and the labels.
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
    }

    pub(super) fn new(states: Vec<S>, moves: Vec<M>) -> Self {
        Self { states, moves }
    }

    pub(crate) fn of_leaps(layout: &dyn Layout<S, M>, start: Point, leaps: &[u32]) -> Self {
        let (states, moves) = layout.follow(start, leaps);
        Self { states, moves }
    }
}

impl<S: Eq + std::hash::Hash, M: Clone> Path<S, M> {
    /// Finds the labels by listing the moves again, which spares searches from storing any. Of
    /// several moves between two states it takes the first with the least `price`.
    pub(crate) fn replay<R, P>(
        rules: &R,
        states: Vec<S>,
        price: impl Fn(&S, &M, &S) -> P,
    ) -> Result<Self>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
        P: PartialOrd,
    {
        let (mut listed, mut moves) = (Moves::new(), Vec::with_capacity(states.len() - 1));
        for (from, to) in states.iter().zip(&states[1..]) {
            listed.refill(rules, from)?;
            let labels =
                listed.list.iter().filter(|(_, state)| state == to).map(|(label, _)| label);
            let cheapest = labels.reduce(|best, label| {
                if price(from, label, to) < price(from, best, to) { label } else { best }
            });
            moves.push(cheapest.cloned().ok_or_else(|| match rules.is_reversible() {
                true => Error::NotReversible { from: sketch(to), to: sketch(from) },
                false => Error::UnstableMoves { state: sketch(from) },
            })?);
        }
        Ok(Self { states, moves })
    }
}
