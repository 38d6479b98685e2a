//! How users describe a puzzle: the traits, the buffer that moves go into, and the adaptors.

mod absorbing;
mod adaptors;
mod backward;
mod checks;
mod forward;
mod moves;
mod numbering;
pub(crate) mod relay;
pub(crate) mod sealed;
mod sketch;
mod symmetry;
mod unit_costs;

use std::hash::Hash;

pub(crate) use absorbing::Absorbing;
pub use adaptors::{
    Described, FilterMoves, FromFn, Indexed, MoveSetExt, Reversible, WithCost, from_fn,
};
pub use backward::WithBackward;
pub(crate) use backward::{Backward, check_backward, check_ways_back};
pub(crate) use checks::{audit_cost, check_cost, check_index, describe_or_debug};
pub use moves::{Moves, MovesIter};
pub use numbering::{Field, Fields, Permutations, Subsets};
pub(crate) use sealed::layout_of;
use sealed::{Layout, Metric, Token};
pub(crate) use sketch::sketch;
pub use symmetry::UpTo;
pub(crate) use symmetry::{
    canonicalise, check_canonical, check_class, class_of, has_symmetry, not_symmetric,
    refuse_symmetry,
};
pub use unit_costs::UnitCosts;

use crate::{Cost, Result};

/// What [`MoveSet::delegate`] returns.
pub type Delegate<'a, R> =
    Option<&'a dyn MoveSet<State = <R as MoveSet>::State, Move = <R as MoveSet>::Move>>;

/// What [`Weighted::cost_delegate`] returns.
pub type CostDelegate<'a, R> = Option<
    &'a dyn Weighted<
        State = <R as MoveSet>::State,
        Move = <R as MoveSet>::Move,
        Cost = <R as Weighted>::Cost,
    >,
>;

/// The rules of a puzzle: which moves lead where from each state.
///
/// ```
/// use moveset::{MoveSet, Moves, bfs};
///
/// struct Counter;
///
/// impl MoveSet for Counter {
///     type State = u32;
///     type Move = &'static str;
///
///     fn moves(&self, &n: &u32, out: &mut Moves<&'static str, u32>) {
///         out.push("+1", n + 1);
///         out.push("×2", n * 2);
///     }
/// }
///
/// let path = bfs(&Counter, 2).path_to(&10)?.unwrap();
/// assert_eq!(path.moves(), ["×2", "+1", "×2"]);
/// # Ok::<(), moveset::Error>(())
/// ```
pub trait MoveSet {
    /// A position of the puzzle.
    type State: Clone + Eq + Hash;
    /// A move's label: an offset, `"fill the jug"`, `(from, to)` or `()`.
    type Move: Clone;

    /// Lists every legal move from `from`, the same ones in the same order each time.
    fn moves(&self, from: &Self::State, out: &mut Moves<Self::Move, Self::State>);

    /// Rejects a start or goal that is no state of this puzzle, such as a cell inside a wall.
    ///
    /// # Errors
    /// Whatever describes the state's fault; [`Error::Invalid`](crate::Error::Invalid) takes any text.
    fn check_state(&self, state: &Self::State) -> Result<()> {
        self.delegate().map_or(Ok(()), |rules| rules.check_state(state))
    }

    /// How a state is shown in error messages. States need not be `Debug`, so the default shows the values that the
    /// state feeds to a hasher: `(3, 4)` for a pair or a cell.
    fn describe(&self, state: &Self::State) -> String {
        self.delegate().map_or_else(|| sketch(state), |rules| rules.describe(state))
    }

    /// Promises that [`index`](Self::index) gives each state its own number below this one. Searches can then use
    /// arrays in place of hash tables.
    fn index_len(&self) -> Option<usize> {
        self.delegate()?.index_len()
    }

    /// The number of a state. The default is out of range, so implementing [`index_len`](Self::index_len) without
    /// this makes queries fail.
    fn index(&self, state: &Self::State) -> usize {
        self.delegate().map_or(usize::MAX, |rules| rules.index(state))
    }

    /// Promises that whenever a move leads from a to b, some move leads from b to a. Searches can then run from both
    /// ends, and [`Bfs::layer_sizes`](crate::Bfs::layer_sizes) can forget all but the latest states.
    fn is_reversible(&self) -> bool {
        self.delegate().is_some_and(MoveSet::is_reversible)
    }

    /// Promises that the moves are exactly those of another move set, such as a [`Board`](crate::Board) that this
    /// struct holds. That one's checks of starts and goals, its promises and any searches made for boards then apply
    /// to this one.
    ///
    /// ```
    /// use moveset::{Board, Cell, Delegate, MoveSet, Moves, Offset};
    ///
    /// struct Level { name: String, board: Board }
    ///
    /// impl MoveSet for Level {
    ///     type State = Cell;
    ///     type Move = Offset;
    ///
    ///     fn moves(&self, from: &Cell, out: &mut Moves<Offset, Cell>) { self.board.moves(from, out) }
    ///     fn delegate(&self) -> Delegate<'_, Self> { Some(&self.board) }
    /// }
    /// ```
    fn delegate(&self) -> Delegate<'_, Self> {
        None
    }

    /// Checks what `with_cost` makes of a move, for an audit, and gives that roughly.
    #[doc(hidden)]
    fn audit_cost(
        &self,
        _from: &Self::State,
        _position: usize,
        _move: &(Self::Move, Self::State),
        _: Token,
    ) -> Result<f64> {
        Ok(0.0)
    }

    /// Whether states come in classes, of which [`representative`](Self::representative) picks one each.
    #[doc(hidden)]
    #[inline]
    fn has_classes(&self, token: Token) -> bool {
        self.delegate().is_some_and(|rules| rules.has_classes(token))
    }

    #[doc(hidden)]
    fn representative(&self, state: &Self::State, token: Token) -> Self::State {
        self.delegate().map_or_else(|| state.clone(), |rules| rules.representative(state, token))
    }

    /// The moves against the direction of these, if they have been promised.
    #[doc(hidden)]
    #[inline]
    fn predecessors(&self, token: Token) -> Option<Backward<'_, Self::State>> {
        self.delegate()?.predecessors(token)
    }

    /// How many states a tour must meet, if that is not just those that can be reached.
    #[doc(hidden)]
    fn state_count(&self, token: Token) -> Option<usize> {
        self.delegate()?.state_count(token)
    }

    /// Starts to fetch what listing the moves from a state will read.
    #[doc(hidden)]
    #[inline(always)]
    fn prefetch(&self, _: &Self::State, _: Token) {}

    #[doc(hidden)]
    fn stencil(&self, token: Token) -> Option<&dyn Layout<Self::State, Self::Move>> {
        self.delegate()?.stencil(token)
    }
}

/// A move set whose moves have costs, for [`astar`](crate::astar) and [`ida_star`](crate::ida_star).
pub trait Weighted: MoveSet {
    /// A number, a `Duration`, a tuple of costs or a type of your own; see [`Cost`].
    type Cost: Cost;

    /// What a move costs. An infinite cost forbids the move, and a negative or NaN one is an error.
    fn cost(&self, from: &Self::State, label: &Self::Move, to: &Self::State) -> Self::Cost;

    /// As [`MoveSet::delegate`], for the costs: promises that each move is also a move of the other move set, at the
    /// same cost. If that is a board, searches then use its built-in estimate, and add costs without rounding error,
    /// so that equal routes tie exactly.
    fn cost_delegate(&self) -> CostDelegate<'_, Self> {
        None
    }

    #[doc(hidden)]
    fn metric(&self, token: Token) -> Option<&dyn Metric<Self::State, Self::Move>> {
        self.cost_delegate()?.metric(token)
    }
}
