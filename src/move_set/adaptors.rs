//! Move sets made from closures and from other move sets.

use std::hash::Hash;
use std::marker::PhantomData;

use super::forward::{Wrapper, forward, wrappers};
use super::sealed::{Layout, Metric, Token};
use super::{
    Delegate, MoveSet, Moves, MovesIter, UnitCosts, UpTo, Weighted, WithBackward, audit_cost,
};
use crate::{Cost, Result};

/// Makes a move set from a closure that pushes each legal move. Each costs 1, as a `u32`, until
/// [`with_cost`](MoveSetExt::with_cost) says otherwise.
///
/// ```
/// use moveset::{bfs, from_fn};
///
/// let stairs = from_fn(|&step: &u32, out| {
///     out.push("one", step + 1);
///     out.push("two", step + 2);
/// });
/// assert_eq!(bfs(&stairs, 0).distance_to(&9)?, Some(5));
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn from_fn<S, M, F>(moves: F) -> FromFn<S, M, F>
where
    S: Clone + Eq + Hash,
    M: Clone,
    F: Fn(&S, &mut Moves<M, S>),
{
    FromFn { moves, types: PhantomData }
}

/// See [`from_fn`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct FromFn<S, M, F> {
    moves: F,
    types: PhantomData<fn(&S) -> M>,
}

impl<S: Clone + Eq + Hash, M: Clone, F: Fn(&S, &mut Moves<M, S>)> MoveSet for FromFn<S, M, F> {
    type State = S;
    type Move = M;

    #[inline]
    fn moves(&self, from: &S, out: &mut Moves<M, S>) {
        (self.moves)(from, out);
    }
}

impl<S: Clone + Eq + Hash, M: Clone, F: Fn(&S, &mut Moves<M, S>)> Weighted for FromFn<S, M, F> {
    type Cost = u32;

    #[inline]
    fn cost(&self, _: &S, _: &M, _: &S) -> u32 {
        1
    }
}

/// Methods that every move set has. Most are *adaptors*, which wrap it to add costs, a filter or a promise. They take
/// `self`; write `(&rules).with_cost(..)` to keep it.
///
/// A *promise* is a fact about the moves that searches rely on to run faster. A false one can give a wrong answer, so
/// test yours with [`audit`](crate::audit).
pub trait MoveSetExt: MoveSet {
    /// The moves from one state, or the error with which listing them [failed](Moves::fail).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, MoveSetExt, Rule};
    ///
    /// let plane = Board::new(Grid::unbounded(), Rule::knight());
    /// assert_eq!(plane.try_moves_from(&Cell::new(0, 0))?.count(), 8);
    /// assert!(plane.try_moves_from(&Cell::new(i32::MAX, 0)).is_err());
    /// # Ok::<(), moveset::Error>(())
    /// ```
    #[inline]
    fn try_moves_from(&self, from: &Self::State) -> Result<MovesIter<Self::Move, Self::State>> {
        let mut moves = Moves::for_one_state();
        moves.refill(self, from)?;
        Ok(moves.into_iter())
    }

    /// As [`try_moves_from`](Self::try_moves_from), for use inside another move set's `moves`: a
    /// failure ends the query that called it. The moves of a bounded board never fail.
    ///
    /// # Panics
    /// If the moves fail where no query can return the error: outside one, or on a thread of your own.
    #[inline]
    #[track_caller]
    fn moves_from(&self, from: &Self::State) -> MovesIter<Self::Move, Self::State> {
        let mut moves = Moves::for_one_state();
        self.moves(from, &mut moves);
        moves.into_iter()
    }

    /// Promises that `index` gives each state its own number below `len`.
    /// [`Fields`](crate::Fields), [`Permutations`](crate::Permutations) and [`Subsets`](crate::Subsets) supply
    /// such numbers.
    fn indexed<F>(self, len: usize, index: F) -> Indexed<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> usize,
    {
        Indexed { rules: self, len, index }
    }

    /// Gives every move a cost of 1, as a `u32`, for [`ida_star`](crate::ida_star) on a struct that has no costs.
    fn unit_costs(self) -> UnitCosts<Self>
    where
        Self: Sized,
    {
        UnitCosts(self)
    }

    /// Promises that every move can be undone by some move.
    fn reversible(self) -> Reversible<Self>
    where
        Self: Sized,
    {
        Reversible { rules: self }
    }

    /// Promises that `backward` leads from each state to exactly those states that have a move to it. Its labels are
    /// ignored. [`bfs`](crate::bfs) then searches from both ends, unless the goal is given as a closure.
    ///
    /// ```
    /// use moveset::{MoveSetExt, bfs, from_fn};
    ///
    /// let forward = from_fn(|&n: &u64, out| out.extend([("+1", n + 1), ("×3", n * 3)]));
    /// let backward = from_fn(|&n: &u64, out| {
    ///     out.extend(n.checked_sub(1).map(|less| ((), less)));
    ///     out.extend((n % 3 == 0).then_some(((), n / 3)));
    /// });
    /// assert_eq!(bfs(&forward.with_backward(backward), 1).distance_to(&1_000_000_000)?, Some(31));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    fn with_backward<B>(self, backward: B) -> WithBackward<Self, B>
    where
        Self: Sized,
        B: MoveSet<State = Self::State>,
    {
        WithBackward::new(self, backward)
    }

    /// Promises a symmetry. States that are equivalent, such as the rotations and reflections of a position, form a
    /// *class*, and `canonical` must give the same member for each of them, such as the least. Searches then keep one
    /// state for each class.
    ///
    /// The members of a class must have as many moves into each other class, at the same costs, and the same
    /// estimate. Any backward moves must agree too.
    ///
    /// Reaching any member of a goal's class counts as reaching the goal. A path consists of actual moves, from the
    /// start as it was given to such a member. A board that is wrapped in this loses its built-in estimate and the
    /// searches made for boards.
    ///
    /// ```
    /// use moveset::{MoveSetExt, bfs, from_fn};
    ///
    /// let heaps = from_fn(|&heaps: &[u8; 3], out| {
    ///     for heap in (0..3).filter(|&heap| heaps[heap] > 0) {
    ///         let mut next = heaps;
    ///         next[heap] -= 1;
    ///         out.push(heap, next);
    ///     }
    /// });
    /// let in_any_order = heaps.up_to(|&(mut heaps)| {
    ///     heaps.sort();
    ///     heaps
    /// });
    /// let search = bfs(&in_any_order, [2, 1, 2]);
    /// assert_eq!(search.reachable()?.len(), 9);
    /// assert_eq!(search.path_to(&[0, 2, 2])?.unwrap().states(), [[2, 1, 2], [2, 0, 2]]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    fn up_to<F>(self, canonical: F) -> UpTo<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> Self::State,
    {
        UpTo { rules: self, canonical }
    }

    /// Keeps the moves for which `keep(&from, &label, &to)` holds. The result is not reversible, and has
    /// no backward moves, unless you promise that again.
    fn filter_moves<F>(self, keep: F) -> FilterMoves<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State, &Self::Move, &Self::State) -> bool,
    {
        FilterMoves { rules: self, keep }
    }

    /// Gives each move the cost `cost(&from, &label, &to)`, in place of any that it had.
    fn with_cost<C, F>(self, cost: F) -> WithCost<Self, F>
    where
        Self: Sized,
        C: Cost,
        F: Fn(&Self::State, &Self::Move, &Self::State) -> C,
    {
        WithCost { rules: self, cost }
    }

    /// Makes errors show a state as `describe` writes it, such as `|state| format!("{state:?}")`.
    fn describe_with<F>(self, describe: F) -> Described<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> String,
    {
        Described { rules: self, describe }
    }
}

impl<R: MoveSet + ?Sized> MoveSetExt for R {}

/// See [`MoveSetExt::indexed`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct Indexed<R, F> {
    rules: R,
    len: usize,
    index: F,
}

impl<R: MoveSet, F: Fn(&R::State) -> usize> MoveSet for Indexed<R, F> {
    type State = R::State;
    type Move = R::Move;
    forward!(moves describe check_state audit_cost classes is_reversible predecessors stencil);

    #[inline]
    fn index_len(&self) -> Option<usize> {
        Some(self.len)
    }

    #[inline]
    fn index(&self, state: &R::State) -> usize {
        (self.index)(state)
    }
}

impl<R: Weighted, F: Fn(&R::State) -> usize> Weighted for Indexed<R, F> {
    forward!(costs);
}

/// See [`MoveSetExt::reversible`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct Reversible<R> {
    rules: R,
}

impl<R: MoveSet> MoveSet for Reversible<R> {
    type State = R::State;
    type Move = R::Move;
    forward!(moves describe check_state audit_cost index classes predecessors stencil);

    #[inline]
    fn is_reversible(&self) -> bool {
        true
    }
}

impl<R: Weighted> Weighted for Reversible<R> {
    forward!(costs);
}

/// See [`MoveSetExt::filter_moves`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct FilterMoves<R, F> {
    rules: R,
    keep: F,
}

impl<R: MoveSet, F: Fn(&R::State, &R::Move, &R::State) -> bool> MoveSet for FilterMoves<R, F> {
    type State = R::State;
    type Move = R::Move;
    forward!(describe check_state audit_cost index classes);

    #[inline]
    fn moves(&self, from: &R::State, out: &mut Moves<R::Move, R::State>) {
        // The caller may be another move set, which has pushed moves of its own.
        let first = out.list.len();
        self.rules.moves(from, out);
        let list = out.list.as_mut_slice();
        let mut kept = first;
        for position in first..list.len() {
            let (label, to) = &list[position];
            if (self.keep)(from, label, to) {
                if kept != position {
                    list.swap(kept, position);
                }
                kept += 1;
            }
        }
        out.list.truncate(kept);
    }
}

// Removing moves makes no route shorter, so a board's lower bound still holds.
impl<R: Weighted, F: Fn(&R::State, &R::Move, &R::State) -> bool> Weighted for FilterMoves<R, F> {
    forward!(costs);
}

/// See [`MoveSetExt::with_cost`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct WithCost<R, F> {
    rules: R,
    cost: F,
}

impl<R: MoveSet, C: Cost, F: Fn(&R::State, &R::Move, &R::State) -> C> MoveSet for WithCost<R, F> {
    type State = R::State;
    type Move = R::Move;
    forward!(moves describe check_state index classes is_reversible predecessors stencil);

    fn audit_cost(
        &self,
        from: &R::State,
        position: usize,
        (label, to): &(R::Move, R::State),
        _: Token,
    ) -> Result<f64> {
        audit_cost(self, || (self.cost)(from, label, to), from, position, to).map(C::roughly)
    }
}

impl<R: MoveSet, C: Cost, F: Fn(&R::State, &R::Move, &R::State) -> C> Weighted for WithCost<R, F> {
    type Cost = C;

    #[inline]
    fn cost(&self, from: &R::State, label: &R::Move, to: &R::State) -> C {
        (self.cost)(from, label, to)
    }
}

/// See [`MoveSetExt::describe_with`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct Described<R, F> {
    rules: R,
    describe: F,
}

impl<R: MoveSet, F: Fn(&R::State) -> String> MoveSet for Described<R, F> {
    type State = R::State;
    type Move = R::Move;
    forward!(moves check_state audit_cost index classes is_reversible predecessors stencil);

    fn describe(&self, state: &R::State) -> String {
        (self.describe)(state)
    }
}

impl<R: Weighted, F: Fn(&R::State) -> String> Weighted for Described<R, F> {
    forward!(costs);
}

wrappers!(Indexed<R, F>, Reversible<R>, FilterMoves<R, F>, WithCost<R, F>, Described<R, F>);
