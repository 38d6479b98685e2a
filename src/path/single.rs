//! One path.

use crate::limits::Budget;
use crate::move_set::sealed::{Layout, Token};
use crate::move_set::{check_class, class_of, has_symmetry, relay};
use crate::stencil::Point;
use crate::{Error, Limits, MoveSet, Moves, Result};

/// A sequence of states `S`, with the label `M` of the move between each two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<S, M> {
    states: Vec<S>,
    moves: Vec<M>,
}

/// What the target of a move must be, to fit a state of a path.
#[derive(Clone, Copy, PartialEq)]
enum Matching {
    States,
    Classes,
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

    /// Iterates over the states, from the start to the end.
    pub fn iter(&self) -> std::slice::Iter<'_, S> {
        self.states.iter()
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

    /// The path through `states` by `moves`.
    ///
    /// # Errors
    /// Unless there is one more state than there are moves.
    pub fn new(states: Vec<S>, moves: Vec<M>) -> Result<Self> {
        if states.len() == moves.len() + 1 {
            return Ok(Self { states, moves });
        }
        let (states, moves) = (states.len(), moves.len());
        Err(Error::Invalid(format!(
            "a path of {moves} moves has {} states, not {states}",
            moves + 1
        )))
    }

    /// The path through `states`. Between each two it takes the first move that `rules` lists from one to the other.
    ///
    /// # Errors
    /// If `states` is empty, `rules` rejects one of them, or no move leads from one to the next.
    ///
    /// # Complexity
    /// O(d·b), for d states and at most b moves from each.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Offset, Path, Rule};
    ///
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let path = Path::through(&board, vec![Cell::new(0, 0), Cell::new(1, 0)])?;
    /// assert_eq!(path.moves(), [Offset::RIGHT]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn through<R>(rules: &R, states: Vec<S>) -> Result<Self>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
        S: Clone + Eq,
    {
        states.iter().try_for_each(|state| rules.check_state(state))?;
        let budget = &mut Limits::default().max_memory(u64::MAX).max_work(u64::MAX).start()?;
        let missing = |from: &S, to: &S| {
            Error::Invalid(format!(
                "no move leads from {} to {}",
                rules.describe(from),
                rules.describe(to)
            ))
        };
        relay::collect(|| {
            Self::relabel(rules, states, Matching::States, |_, _, _| (), missing, budget)
        })
    }

    /// The path of no moves.
    pub(crate) fn at(start: S) -> Self {
        Self { states: vec![start], moves: Vec::new() }
    }

    pub(crate) fn push(&mut self, label: M, state: S) {
        self.moves.push(label);
        self.states.push(state);
    }

    pub(crate) fn truncate(&mut self, steps: usize) {
        self.moves.truncate(steps);
        self.states.truncate(steps + 1);
    }

    /// Finds the labels of a search's path by listing the moves again, which spares it from storing any.
    /// Of several moves between two states it takes the first with the least `price`. Under a symmetry, the
    /// states after the first stand for their classes, and give way to the real ones.
    pub(crate) fn replay<R, P: PartialOrd>(
        rules: &R,
        states: Vec<S>,
        price: impl Fn(&S, &M, &S) -> P,
        budget: &mut Budget,
    ) -> Result<Self>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
        S: Clone + Eq,
    {
        let missing = |from: &S, to: &S| {
            let (from, to) = (rules.describe(from), rules.describe(to));
            match rules.predecessors(Token) {
                _ if rules.is_reversible() => Error::NotReversible { from: to, to: from },
                Some(_) => Error::FalseBackwardMove { from, to },
                None => Error::UnstableMoves { state: from },
            }
        };
        let matching = if has_symmetry(rules) { Matching::Classes } else { Matching::States };
        Self::relabel(rules, states, matching, price, missing, budget)
    }

    #[inline]
    fn relabel<R, P: PartialOrd>(
        rules: &R,
        mut states: Vec<S>,
        matching: Matching,
        price: impl Fn(&S, &M, &S) -> P,
        missing: impl Fn(&S, &S) -> Error,
        budget: &mut Budget,
    ) -> Result<Self>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
        S: Clone + Eq,
    {
        budget.add_array::<M>(states.len())?;
        let mut moves = Vec::with_capacity(states.len());
        let mut listed = Moves::for_one_state();
        let by_class = matching == Matching::Classes && has_symmetry(rules);
        for step in 1..states.len() {
            let (from, to) = (&states[step - 1], &states[step]);
            if by_class {
                check_class(rules, from, |_, _, _| 0u8, |state| rules.describe(state))?;
            }
            listed.fill(rules, from)?;
            let fits = |(_, state): &(M, S)| {
                if by_class { *class_of(rules, state) == *to } else { state == to }
            };
            let cheaper = |best: (M, S), other: (M, S)| {
                if price(from, &other.0, &other.1) < price(from, &best.0, &best.1) {
                    other
                } else {
                    best
                }
            };
            let (label, real) =
                listed.drain().filter(fits).reduce(cheaper).ok_or_else(|| missing(from, to))?;
            moves.push(label);
            states[step] = real;
            budget.spend(0)?;
        }
        Self::new(states, moves)
    }

    /// The path of some leaps on a board.
    pub(crate) fn of_leaps(
        layout: &dyn Layout<S, M>,
        start: Point,
        leaps: &[u32],
        budget: &mut Budget,
    ) -> Result<Self> {
        budget.add_array::<(S, M, u32)>(leaps.len())?;
        let (states, moves) = layout.follow(start, leaps);
        Ok(Self { states, moves })
    }
}

/// The states, from the start to the end.
impl<S, M> IntoIterator for Path<S, M> {
    type Item = S;
    type IntoIter = std::vec::IntoIter<S>;

    fn into_iter(self) -> Self::IntoIter {
        self.states.into_iter()
    }
}

impl<'a, S, M> IntoIterator for &'a Path<S, M> {
    type Item = &'a S;
    type IntoIter = std::slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
