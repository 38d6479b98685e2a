//! A check of a move set's promises, for users' own tests.

use std::collections::HashMap;
use std::fmt::Debug;

use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::{Error, Limits, MoveSet, MoveSetExt, Moves, Result, bfs, from_fn};

/// Explores `rules` from `start` without trusting its promises, and checks them at every state.
/// It also checks the costs of [`with_cost`](crate::MoveSetExt::with_cost); for those of your own
/// [`Weighted`](crate::Weighted), and for estimates, see [`Astar::audit`](crate::Astar::audit).
/// Gives the number of states checked: all that can be reached, or the nearest `most_states`.
///
/// # Errors
/// [`Error::IndexOutOfRange`], [`Error::IndexCollision`], [`Error::NotReversible`] or
/// [`Error::BadCost`], each with the states involved.
///
/// ```
/// use moveset::{MoveSetExt, audit, from_fn};
///
/// let clock = from_fn(|&hour: &u8, out| out.push("tick", (hour + 1) % 12));
/// assert_eq!(audit(&clock.indexed(12, |&hour| hour.into()), 0, 1_000), Ok(12));
/// assert_eq!(
///     audit(&clock.reversible(), 0, 1_000).unwrap_err().to_string(),
///     "the move set claims to be reversible, but a move leads from 0 to 1 and none leads back",
/// );
/// ```
pub fn audit<R>(rules: &R, start: R::State, most_states: usize) -> Result<usize>
where
    R: MoveSet + ?Sized,
    R::State: Debug,
{
    rules.check_state(&start)?;
    let name = |state: &R::State| format!("{state:?}");
    let promising_nothing = from_fn(|from, out| rules.moves(from, out));
    let mut layers = bfs(&promising_nothing, start).layers();
    let (mut budget, mut owners) = (Budget::start(&Limits::default())?, HashMap::new());
    let mut checked = 0;
    while checked < most_states
        && let Some(layer) = layers.next()
    {
        for state in layer?.into_iter().take(most_states - checked) {
            for (position, listed) in rules.try_moves_from(&state)?.enumerate() {
                rules.audit_cost(&state, position, &listed, Token)?;
            }
            if rules.is_reversible() {
                check_way_back(rules, &state, name, &mut budget)?;
            }
            if let Some(len) = rules.index_len() {
                let index = rules.index(&state);
                if index >= len {
                    return Err(Error::IndexOutOfRange { state: name(&state), index, len });
                }
                if let Some(first) = owners.get(&index) {
                    return Err(Error::IndexCollision {
                        first: name(first),
                        second: name(&state),
                        index,
                    });
                }
                budget.add_memory(
                    3 * size_of::<(usize, R::State)>() as u64 + crate::move_set::heap_bytes(&state),
                )?;
                owners.insert(index, state);
            }
            checked += 1;
        }
    }
    Ok(checked)
}

/// Checks that each move out of `from` can be undone.
pub(super) fn check_way_back<R: MoveSet + ?Sized>(
    rules: &R,
    from: &R::State,
    name: impl Fn(&R::State) -> String,
    budget: &mut Budget,
) -> Result<()> {
    let (mut out, mut back) = (Moves::new(), Moves::new());
    out.refill(rules, from)?;
    for (_, to) in &out.list {
        back.refill(rules, to)?;
        if !back.list.iter().any(|(_, state)| state == from) {
            return Err(Error::NotReversible { from: name(from), to: name(to) });
        }
        budget.spend(back.list.len() as u64)?;
    }
    Ok(())
}
