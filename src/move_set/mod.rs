//! How users describe a puzzle: the traits, the buffer that moves go into, and the adaptors.

mod adaptors;
mod moves;
mod numbering;
pub(crate) mod relay;
pub(crate) mod sealed;
mod sketch;

use std::hash::Hash;

pub use adaptors::{FilterMoves, FromFn, Indexed, MoveSetExt, Reversible, WithCost, from_fn};
pub use moves::{Moves, MovesIter};
pub use numbering::{Fields, Permutations};
use sealed::{Layout, Metric, Token};
pub(crate) use sketch::{heap_bytes, sketch};

use crate::{Cost, Error, Result};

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
    fn check_state(&self, _: &Self::State) -> Result<()> {
        Ok(())
    }

    /// Promises that [`index`](Self::index) gives each state its own number below this one.
    /// Arrays then take the place of hashing.
    fn index_len(&self) -> Option<usize> {
        None
    }

    /// The number of a state. The default is out of range, so half a promise is an error.
    fn index(&self, _: &Self::State) -> usize {
        usize::MAX
    }

    /// Promises that whenever a move leads from a to b, some move leads from b to a. Searches then
    /// run from both ends, and a census forgets old layers.
    fn is_reversible(&self) -> bool {
        false
    }

    /// What `with_cost` makes of a move, for an audit.
    #[doc(hidden)]
    fn audit_cost(
        &self,
        _from: &Self::State,
        _position: usize,
        _move: &(Self::Move, Self::State),
        _: Token,
    ) -> Result<()> {
        Ok(())
    }

    #[doc(hidden)]
    fn stencil(&self, _: Token) -> Option<&dyn Layout<Self::State, Self::Move>> {
        None
    }
}

/// A move set whose moves have costs, for [`astar`](crate::astar) and [`ida_star`](crate::ida_star).
pub trait Weighted: MoveSet {
    /// Any primitive integer or float.
    type Cost: Cost;

    /// What a move costs. An infinite cost forbids the move, and a negative or NaN one is an error.
    fn cost(&self, from: &Self::State, label: &Self::Move, to: &Self::State) -> Self::Cost;

    #[doc(hidden)]
    fn metric(&self, _: Token) -> Option<&dyn Metric<Self::State, Self::Move, Self::Cost>> {
        None
    }
}

/// Rejects a negative or NaN `cost` of the move at `position` among those from `from`.
#[inline(always)]
pub(crate) fn check_cost<S: Hash, C: Cost>(
    cost: C,
    from: &S,
    position: impl FnOnce() -> usize,
    to: &S,
) -> Result<()> {
    if cost >= C::zero() {
        return Ok(());
    }
    let (from, to) = (sketch(from), sketch(to));
    Err(Error::BadCost { from, to, position: position(), cost: cost.to_string() })
}

/// As [`check_cost`], and asks twice.
pub(crate) fn audit_cost<S: Hash, C: Cost>(
    cost: impl Fn() -> C,
    from: &S,
    position: usize,
    to: &S,
) -> Result<C> {
    let first = cost();
    check_cost(first, from, || position, to)?;
    if cost() == first { Ok(first) } else { Err(Error::UnstableMoves { state: sketch(from) }) }
}

/// Implements the named methods by asking `self.inner()`. An adaptor names what it can keep.
macro_rules! forward {
    ($($method:ident)*) => { $($crate::move_set::forward!(@$method);)* };
    (@moves) => {
        #[inline]
        fn moves(&self, from: &Self::State, out: &mut Moves<Self::Move, Self::State>) {
            self.inner().moves(from, out);
        }
    };
    (@check_state) => {
        #[inline]
        fn check_state(&self, state: &Self::State) -> Result<()> {
            self.inner().check_state(state)
        }
    };
    (@audit_cost) => {
        fn audit_cost(
            &self,
            from: &Self::State,
            position: usize,
            listed: &(Self::Move, Self::State),
            token: Token,
        ) -> Result<()> {
            self.inner().audit_cost(from, position, listed, token)
        }
    };
    (@index) => {
        #[inline]
        fn index_len(&self) -> Option<usize> {
            self.inner().index_len()
        }

        #[inline]
        fn index(&self, state: &Self::State) -> usize {
            self.inner().index(state)
        }
    };
    (@is_reversible) => {
        #[inline]
        fn is_reversible(&self) -> bool {
            self.inner().is_reversible()
        }
    };
    (@stencil) => {
        #[inline]
        fn stencil(&self, token: Token) -> Option<&dyn Layout<Self::State, Self::Move>> {
            self.inner().stencil(token)
        }
    };
    (@costs) => {
        type Cost = R::Cost;

        #[inline]
        fn cost(&self, from: &Self::State, label: &Self::Move, to: &Self::State) -> R::Cost {
            self.inner().cost(from, label, to)
        }

        #[inline]
        fn metric(&self, token: Token) -> Option<&dyn Metric<Self::State, Self::Move, R::Cost>> {
            self.inner().metric(token)
        }
    };
}
use forward;

/// The move set inside a pointer or an adaptor.
trait Wrapper {
    type Inner: ?Sized;

    fn inner(&self) -> &Self::Inner;
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<R: ?Sized> Wrapper for $pointer {
            type Inner = R;

            fn inner(&self) -> &R {
                self
            }
        }

        impl<R: MoveSet + ?Sized> MoveSet for $pointer {
            type State = R::State;
            type Move = R::Move;
            forward!(moves check_state audit_cost index is_reversible stencil);
        }

        impl<R: Weighted + ?Sized> Weighted for $pointer {
            forward!(costs);
        }
    )*};
}
pointers!(&R, Box<R>, std::rc::Rc<R>, std::sync::Arc<R>);
