//! Classes of states that are alike. The moves stay real, and the store keeps one state of each class.

use std::borrow::Cow;
use std::cmp::Ordering;

use foldhash::HashMap;

use super::forward::{Wrapper, forward, wrappers};
use super::sealed::Token;
use super::{MoveSet, MoveSetExt, Moves, Weighted};
use crate::{Cost, Error, Result};

/// See [`MoveSetExt::up_to`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct UpTo<R, F> {
    pub(super) rules: R,
    pub(super) canonical: F,
}

wrappers!(UpTo<R, F>);

impl<R: MoveSet, F: Fn(&R::State) -> R::State> MoveSet for UpTo<R, F> {
    type State = R::State;
    type Move = R::Move;

    forward!(moves describe check_state audit_cost index is_reversible predecessors);

    #[inline]
    fn has_classes(&self, _: Token) -> bool {
        true
    }

    #[inline]
    fn representative(&self, state: &R::State, _: Token) -> R::State {
        (self.canonical)(&class_of(&self.rules, state))
    }
}

// A board's estimate leads to one member of the goal's class, and another may be nearer.
impl<R: Weighted, F: Fn(&R::State) -> R::State> Weighted for UpTo<R, F> {
    type Cost = R::Cost;

    #[inline]
    fn cost(&self, from: &R::State, label: &R::Move, to: &R::State) -> R::Cost {
        self.rules.cost(from, label, to)
    }
}

#[inline(always)]
pub fn has_symmetry<R: MoveSet + ?Sized>(rules: &R) -> bool {
    rules.has_classes(Token)
}

/// The state that stands for the class of `state`.
#[inline(always)]
pub fn class_of<'s, R: MoveSet + ?Sized>(rules: &R, state: &'s R::State) -> Cow<'s, R::State> {
    match has_symmetry(rules) {
        true => Cow::Owned(rules.representative(state, Token)),
        false => Cow::Borrowed(state),
    }
}

/// Replaces `state` with the one that stands for its class. The rules must have a symmetry.
#[inline(always)]
pub fn canonicalise<R: MoveSet + ?Sized>(rules: &R, state: &mut R::State) {
    *state = rules.representative(state, Token);
}

/// Whether a path repeats a state cannot be told from its classes.
pub fn refuse_symmetry<R: MoveSet + ?Sized>(rules: &R, what: &str) -> Result<()> {
    match has_symmetry(rules) {
        true => Err(Error::Invalid(format!(
            "{what} must tell all states apart, and cannot run under `up_to`; leave that out"
        ))),
        false => Ok(()),
    }
}

#[cold]
pub fn not_symmetric<R: MoveSet + ?Sized>(
    rules: &R,
    state: &R::State,
    what: &'static str,
    name: impl Fn(&R::State) -> String,
) -> Error {
    Error::NotSymmetric { state: name(state), canonical: name(&class_of(rules, state)), what }
}

/// Checks that the state that stands for `state` is one of the puzzle's, and stands for itself.
pub fn check_canonical<R: MoveSet + ?Sized>(
    rules: &R,
    state: &R::State,
    name: impl Fn(&R::State) -> String,
) -> Result<()> {
    let canonical = class_of(rules, state);
    if *canonical == *state {
        Ok(())
    } else if rules.check_state(&canonical).is_err() && rules.check_state(state).is_ok() {
        Err(not_symmetric(rules, state, "answers from `check_state`", name))
    } else if class_of(rules, &canonical) != canonical {
        Err(not_symmetric(rules, state, "canonical states", name))
    } else {
        Ok(())
    }
}

/// Checks that `state` and the one that stands for it have as many moves into each class, at one `cost`.
pub fn check_class<R: MoveSet + ?Sized, C: Cost>(
    rules: &R,
    state: &R::State,
    cost: impl Fn(&R::State, &R::Move, &R::State) -> C,
    name: impl Fn(&R::State) -> String,
) -> Result<()> {
    let canonical = class_of(rules, state);
    if *canonical == *state {
        return Ok(());
    }
    check_canonical(rules, state, &name)?;
    let mut costs = HashMap::<R::State, [Vec<C>; 2]>::default();
    for (side, from) in [state, &canonical].into_iter().enumerate() {
        for (label, to) in rules.try_moves_from(from)? {
            // A cost that is NaN has an error of its own.
            let cost =
                Some(cost(from, &label, &to)).filter(|cost| cost.partial_cmp(cost).is_some());
            costs.entry(class_of(rules, &to).into_owned()).or_default()[side]
                .push(cost.unwrap_or(C::FREE));
        }
    }
    if costs.values().any(|[own, other]| own.len() != other.len()) {
        return Err(not_symmetric(rules, state, "moves", name));
    }
    for sides in costs.values_mut() {
        sides
            .iter_mut()
            .for_each(|side| side.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal)));
        if sides[0].iter().zip(&sides[1]).any(|(&own, &other)| own.differs_from(other)) {
            return Err(not_symmetric(rules, state, "costs", name));
        }
    }
    Ok(())
}
