//! The moves against the direction of a move set's own.

use foldhash::{HashMap, HashSet};

use super::forward::{Wrapper, forward, wrappers};
use super::sealed::{Layout, Metric, Token};
use super::{Delegate, MoveSet, MoveSetExt, Moves, Weighted};
use crate::limits::Budget;
use crate::{Error, Result};

/// Moves from each state `S` to those that have a move to it.
pub type Backward<'a, S> = &'a dyn MoveSet<State = S, Move = ()>;

/// See [`MoveSetExt::with_backward`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a move set does nothing until a query uses it"]
pub struct WithBackward<R, B> {
    rules: R,
    backward: Unlabelled<B>,
}

wrappers!(WithBackward<R, B>);

impl<R, B> WithBackward<R, B> {
    pub(super) fn new(rules: R, backward: B) -> Self {
        Self { rules, backward: Unlabelled(backward) }
    }
}

impl<R: MoveSet, B: MoveSet<State = R::State>> MoveSet for WithBackward<R, B> {
    type State = R::State;
    type Move = R::Move;

    forward!(moves describe check_state audit_cost index classes is_reversible stencil);

    #[inline]
    fn predecessors(&self, _: Token) -> Option<Backward<'_, R::State>> {
        Some(&self.backward)
    }
}

impl<R: Weighted, B: MoveSet<State = R::State>> Weighted for WithBackward<R, B> {
    forward!(costs);
}

#[derive(Clone, Copy, Debug)]
struct Unlabelled<B>(B);

impl<B: MoveSet> MoveSet for Unlabelled<B> {
    type State = B::State;
    type Move = ();

    fn moves(&self, from: &B::State, out: &mut Moves<(), B::State>) {
        out.extend(self.0.moves_from(from).map(|(_, state)| ((), state)));
    }
}

/// Checks that the moves out of `states` are among the backward ones, and the other way round.
pub fn check_backward<'s, R: MoveSet<State: 's> + ?Sized>(
    rules: &R,
    backward: Backward<R::State>,
    states: impl Iterator<Item = &'s R::State> + Clone,
    name: impl Fn(&R::State) -> String,
    budget: &mut Budget,
) -> Result<()> {
    if let Some((from, to)) = find_one_way(rules, backward, states.clone(), budget)? {
        return Err(Error::MissingBackwardMove { from: name(from), to: name(&to) });
    }
    match find_one_way(backward, rules, states, budget)? {
        Some((to, from)) => Err(Error::FalseBackwardMove { from: name(&from), to: name(to) }),
        None => Ok(()),
    }
}

/// Checks that each move out of `states` can be undone.
pub fn check_ways_back<'s, R: MoveSet<State: 's> + ?Sized>(
    rules: &R,
    states: impl Iterator<Item = &'s R::State>,
    name: impl Fn(&R::State) -> String,
    budget: &mut Budget,
) -> Result<()> {
    match find_one_way(rules, rules, states, budget)? {
        Some((from, to)) => Err(Error::NotReversible { from: name(from), to: name(&to) }),
        None => Ok(()),
    }
}

/// The ends of a move of `there`, out of one of `states`, that no move of `back` undoes.
fn find_one_way<'s, S: Clone + Eq + std::hash::Hash>(
    there: &(impl MoveSet<State = S> + ?Sized),
    back: &(impl MoveSet<State = S> + ?Sized),
    states: impl Iterator<Item = &'s S>,
    budget: &mut Budget,
) -> Result<Option<(&'s S, S)>> {
    // The moves of a hub are listed once, and not once for each of its neighbours.
    const HUB: usize = 64;
    let mut hubs = HashMap::<S, HashSet<S>>::default();
    let (mut out, mut returns) = (Moves::new(), Moves::new());
    for from in states {
        for (_, to) in out.refill(there, from)? {
            if hubs.get(to).is_some_and(|targets| targets.contains(from)) {
                continue;
            }
            if !returns.refill(back, to)?.iter().any(|(_, state)| state == from) {
                return Ok(Some((from, to.clone())));
            }
            budget.spend(returns.list.len() as u64)?;
            let bytes = 3 * size_of_val(&returns.list[..]) as u64;
            if returns.list.len() >= HUB && budget.has_room_for(4 * bytes) {
                budget.add_memory(bytes)?;
                hubs.insert(to.clone(), returns.drain().map(|(_, state)| state).collect());
            }
        }
    }
    Ok(None)
}
