//! A check of a move set's promises, for users' own tests.

use std::fmt::Debug;

use foldhash::HashMap;

use super::Bfs;
use crate::move_set::sealed::Token;
use crate::move_set::{
    check_backward, check_class, check_ways_back, class_of, describe_or_debug, has_symmetry,
    not_symmetric,
};
use crate::query::Goal;
use crate::store::{Id, Needs};
use crate::traverse::{BreadthFirst, Threads};
use crate::{Error, MoveSet, MoveSetExt, Moves, Result, bfs, from_fn};

/// Checks the promises of `rules`, for use in your tests: its index, its symmetry, its backward moves, its delegate
/// and that it is reversible. It explores from `start` without relying on any of them.
///
/// Gives the number of states checked: all that can be reached, or the nearest `most_states`. It also checks the
/// costs of [`with_cost`](crate::MoveSetExt::with_cost); for those of your own [`Weighted`](crate::Weighted), and for
/// estimates, see [`Astar::audit`](crate::Astar::audit).
///
/// # Errors
/// [`Error::IndexOutOfRange`], [`Error::IndexCollision`], [`Error::NotReversible`], [`Error::NotSymmetric`],
/// [`Error::FalseBackwardMove`], [`Error::MissingBackwardMove`] or [`Error::BadCost`], each with the states involved.
/// [`Error::Invalid`] if the moves are not those of the delegate. Otherwise as for [`bfs`](crate::bfs).
///
/// # Complexity
/// At most O(n + m·b), for n states met, m moves out of them, and at most b moves to or from a state.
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
    bfs(rules, start).audit(most_states)
}

impl<R: MoveSet<State: Debug> + ?Sized> Bfs<'_, R> {
    /// As [`audit`](crate::audit), from this query's starts, within its depth and its limits.
    ///
    /// # Errors
    /// As for [`audit`](crate::audit).
    ///
    /// # Complexity
    /// As for [`audit`](crate::audit).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// // The corner and its two neighbours.
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).within(1).audit(1_000)?, 3);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn audit(&self, most_states: usize) -> Result<usize> {
        let rules = self.query.rules;
        self.query.starts.iter().try_for_each(|start| rules.check_state(start))?;
        let name = |state: &R::State| describe_or_debug(rules, state);
        let promising_nothing = from_fn(|from, out| rules.moves(from, out));
        let query = self.query.with_rules(&promising_nothing);
        query.run(Goal::Anywhere, |budget| {
            let mut search = BreadthFirst::new(&query, Needs::Membership, Threads::ONE, budget)?;
            while search.is_short_of(self.within) && search.tree.len() < most_states {
                search.advance(&mut (), budget)?;
            }
            let states = &search.tree.states()[..search.tree.len().min(most_states)];
            let index_len = rules.index_len();
            let mut owners = HashMap::<usize, Id>::default();
            let (mut own, mut delegated) = (Moves::new(), Moves::new());
            for (state, id) in states.iter().zip(0..) {
                let moves = own.refill(rules, state)?;
                for (position, listed) in moves.iter().enumerate() {
                    rules.audit_cost(state, position, listed, Token)?;
                }
                budget.spend(1 + moves.len() as u64)?;
                if let Some(delegate) = rules.delegate() {
                    let targets = delegated.refill(delegate, state)?.iter().map(|(_, to)| to);
                    if !targets.eq(moves.iter().map(|(_, to)| to)) {
                        let state = name(state);
                        return Err(Error::Invalid(format!(
                            "the moves from {state} are not those of the delegate"
                        )));
                    }
                }
                if has_symmetry(rules) {
                    let cost = |from: &_, label: &R::Move, to: &R::State| {
                        rules
                            .audit_cost(from, 0, &(label.clone(), to.clone()), Token)
                            .unwrap_or(0.0) as f32
                    };
                    check_class(rules, state, cost, name)?;
                }
                if let Some(len) = index_len {
                    let state = &*class_of(rules, state);
                    let index = rules.index(state);
                    if index >= len {
                        return Err(Error::IndexOutOfRange { state: name(state), index, len });
                    }
                    budget.add_array::<(usize, Id)>(3)?;
                    if let Some(first) = owners.insert(index, id)
                        && let first = class_of(rules, &states[first as usize])
                        && *first != *state
                    {
                        let first = name(&first);
                        return Err(Error::IndexCollision { first, second: name(state), index });
                    }
                }
            }
            if rules.is_reversible() {
                check_ways_back(rules, states.iter(), name, budget)?;
            }
            if let Some(backward) = rules.predecessors(Token) {
                check_backward(rules, backward, states.iter(), name, budget)?;
                let classes = backward.up_to(|state| class_of(rules, state).into_owned());
                for state in states.iter().take_while(|_| has_symmetry(rules)) {
                    check_class(&classes, state, |_, _, _| 0u8, name)
                        .map_err(|_| not_symmetric(rules, state, "backward moves", name))?;
                    budget.spend(1)?;
                }
            }
            Ok(states.len())
        })
    }
}
