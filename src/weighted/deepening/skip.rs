//! Skipping a move by the one before it.

use std::hash::Hash;

use crate::limits::Budget;
use crate::query::{Goal, Query};
use crate::store::Needs;
use crate::traverse::{BreadthFirst, Pricing, Threads};
use crate::weighted::{is_passable, is_reachable};
use crate::{MoveSetExt, Result, Weighted, from_fn};

/// Which moves `M` to skip: by a user's test of the move before or, for `()`, those back to the state before.
pub trait Skip<M> {
    const IS_GIVEN: bool;
    /// What tells a move from the others of its source, if the moves after it depend on that.
    type Tag: Copy + Eq + Hash;

    fn skips(&self, previous: &M, next: &M) -> bool;

    fn tag(position: usize) -> Self::Tag;
}

impl<M> Skip<M> for () {
    const IS_GIVEN: bool = false;
    type Tag = ();

    fn tag(_: usize) {}

    fn skips(&self, _: &M, _: &M) -> bool {
        false
    }
}

impl<M, F: Fn(&M, &M) -> bool> Skip<M> for F {
    const IS_GIVEN: bool = true;
    type Tag = usize;

    fn tag(position: usize) -> usize {
        position
    }

    #[inline(always)]
    fn skips(&self, previous: &M, next: &M) -> bool {
        self(previous, next)
    }
}

/// As [`is_reachable`], by the moves that are not skipped.
pub fn is_reachable_with<R: Weighted + ?Sized, K: Skip<R::Move>>(
    skip: &K,
    query: &Query<R>,
    pricing: &impl Pricing<R::State, R::Move>,
    goal: Goal<R::State>,
    budget: &mut Budget,
) -> Result<bool> {
    if const { !K::IS_GIVEN } {
        return is_reachable(query, pricing, goal, budget);
    }
    // Labels cannot be compared, so a state comes with the one before it and the position of the move from there.
    type Arrival<S> = (S, Option<(S, usize)>);
    let rules = query.rules;
    let arrivals = from_fn(|(here, source): &Arrival<R::State>, out| {
        let previous =
            source.as_ref().and_then(|(before, position)| rules.moves_from(before).nth(*position));
        for (position, (label, to)) in rules.moves_from(here).enumerate() {
            let is_skipped =
                previous.as_ref().is_some_and(|(previous, _)| skip.skips(previous, &label));
            if !is_skipped && is_passable(pricing, here, &label, &to) {
                out.push((), (to, Some((here.clone(), position))));
            }
        }
    });
    let query =
        Query::from_starts(&arrivals, query.starts.iter().map(|start| (start.clone(), None)))?;
    budget.scoped(|budget| {
        let test = goal.test(rules, budget)?;
        let is_goal = |(state, _): &Arrival<R::State>| test.passes_member(rules, state);
        let mut search = BreadthFirst::new(&query, Needs::Membership, Threads::ONE, budget)?;
        Ok(search.find(Goal::Where(&is_goal), u64::MAX, budget)?.is_some())
    })
}
