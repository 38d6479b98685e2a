//! Checks of what a move set says, shared by the engines and the audits.

use std::fmt::Debug;

use super::{MoveSet, has_symmetry, sketch};

use crate::{Cost, Error, Result};

/// A state's index, if it is below `len`.
#[inline]
pub fn check_index<R: MoveSet + ?Sized>(rules: &R, state: &R::State, len: usize) -> Result<usize> {
    match rules.index(state) {
        index if index < len => Ok(index),
        index => Err(out_of_range(rules, &state.clone(), index, len)),
    }
}

#[cold]
fn out_of_range<R: MoveSet + ?Sized>(
    rules: &R,
    state: &R::State,
    index: usize,
    len: usize,
) -> Error {
    match (rules.check_state(state), rules.describe(state)) {
        (Err(fault), state) if has_symmetry(rules) => Error::Invalid(format!(
            "`up_to` gives {state}, which is no state of the puzzle: {fault}"
        )),
        (_, state) => Error::IndexOutOfRange { state, index, len },
    }
}

/// Rejects a negative or NaN `cost` of the move at `position` among those from `from`.
#[inline(always)]
pub fn check_cost<R: MoveSet + ?Sized, C: Cost>(
    rules: &R,
    cost: C,
    from: &R::State,
    position: usize,
    to: &R::State,
) -> Result<()> {
    // A tuple can be above zero and yet hold a NaN.
    if cost >= C::FREE && cost.partial_cmp(&cost).is_some() {
        return Ok(());
    }
    // Only a copy goes to the cold call, so the state itself can stay in registers.
    let (from, to) = (rules.describe(from), rules.describe(&to.clone()));
    Err(Error::BadCost { from, to, position, cost: cost.show() })
}

/// As [`check_cost`], and asks twice.
pub fn audit_cost<R: MoveSet + ?Sized, C: Cost>(
    rules: &R,
    cost: impl Fn() -> C,
    from: &R::State,
    position: usize,
    to: &R::State,
) -> Result<C> {
    let first = cost();
    check_cost(rules, first, from, position, to)?;
    if cost() == first {
        Ok(first)
    } else {
        Err(Error::UnstableMoves { state: rules.describe(from) })
    }
}

/// The move set's own description of a state if it has one, and otherwise its `Debug`.
pub fn describe_or_debug<R: MoveSet<State: Debug> + ?Sized>(rules: &R, state: &R::State) -> String {
    let described = rules.describe(state);
    if described == sketch(state) { format!("{state:?}") } else { described }
}
