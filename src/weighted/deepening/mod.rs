//! Iterative deepening A*: depth-first searches within a bound that rises.
//!
//! The loop is its own, and not the shared depth-first one, which gives a state all its children at once. Here a
//! move is priced only when its turn comes, so the branches taken follow the path and the processor predicts them.

mod horizon;
mod level;
mod path_index;
mod skip;

use std::borrow::Cow;

pub use skip::Skip;

use super::pricing::PricingOf;
use super::{Route, RouteOf, cost_overflow};
use crate::limits::{Allowance, Budget};
use crate::move_set::class_of;
use crate::number::{Ranked, Term};
use crate::query::{Goal, Query, Test};
use crate::store::{Transpositions, hash};
use crate::traverse::Pricing;
use crate::{Error, MoveSet, Path, Resource, Result, Weighted};
use horizon::{Horizon, Slack};
use level::Level;
use path_index::PathIndex;
use skip::is_reachable_with;

/// Deepening never learns that it goes in circles. So now and then a breadth-first probe tries to
/// exhaust the states, of which it may meet one for every so many visits.
const FIRST_PROBE: u64 = 256;
const VISITS_PER_PROBED_STATE: u64 = 64;
const PROBE_BYTES: u64 = 16 << 20;
/// Unless there is a clock or a flag to watch, the budget is told of so many visits at once.
const VISITS_PER_ACCOUNT: u64 = 32;
/// So many empty levels lie above that of the start, which spares a test for it.
const ABOVE: usize = 2;
/// A path of this many moves may be going in circles.
const DEEP: usize = 128;
/// A round of fewer visits does without a table of entered states.
const FEWEST_PLACES: u64 = 32;

pub fn deepen<R: Weighted + ?Sized, P: PricingOf<R>>(
    query: &Query<R>,
    pricing: &P,
    skip: &impl Skip<R::Move>,
    goal: Goal<R::State>,
    budget: &mut Budget,
) -> Result<Option<RouteOf<R>>> {
    let mut search = Search {
        query,
        pricing,
        skip,
        goal,
        is_goal: goal.test(query.rules, budget)?,
        budget,
        levels: Vec::with_capacity(32),
        entered: Transpositions::new(),
        path_index: PathIndex::default(),
        horizon: Horizon::new(),
        visits: 0,
        earlier_visits: 0,
        unspent: 0,
        next_account: 0,
        next_probe: FIRST_PROBE,
    };
    search.levels.resize_with(ABOVE + 1, Level::new);
    while search.horizon.rise() {
        search.entered.clear();
        search.earlier_visits = search.visits;
        for start in &query.starts {
            if search.horizon.slack(Some(P::Sum::FREE), pricing.guess(start)?)?.is_some() {
                match search.run(start)? {
                    Outcome::Goal { depth } => return search.into_route(start, depth).map(Some),
                    Outcome::Unreachable => return Ok(None),
                    Outcome::Exhausted => {}
                }
            }
        }
    }
    // A sum that did not fit its type may have hidden a goal.
    match search.horizon.has_overflowed
        && is_reachable_with(skip, query, pricing, goal, search.budget)?
    {
        true => Err(cost_overflow::<R>()),
        false => Ok(None),
    }
}

type LevelOf<R, P> = Level<
    <R as MoveSet>::Move,
    <R as MoveSet>::State,
    <P as Pricing<<R as MoveSet>::State, <R as MoveSet>::Move>>::Sum,
>;

enum Outcome {
    Goal {
        depth: usize,
    },
    /// There is no goal within the horizon.
    Exhausted,
    Unreachable,
}

struct Search<'a, R: Weighted + ?Sized, P: PricingOf<R>, K: Skip<R::Move>> {
    query: &'a Query<'a, R>,
    pricing: &'a P,
    skip: &'a K,
    goal: Goal<'a, R::State>,
    is_goal: Test<'a, R::State>,
    budget: &'a mut Budget,
    levels: Vec<LevelOf<R, P>>,
    entered: Transpositions<R::State, K::Tag, P::Sum>,
    path_index: PathIndex,
    horizon: Horizon<P::Sum>,
    visits: u64,
    /// Those of the rounds before this one.
    earlier_visits: u64,
    /// The work that the budget has yet to be told of, and the visit at which it will be.
    unspent: u64,
    next_account: u64,
    next_probe: u64,
}

impl<R: Weighted + ?Sized, P: PricingOf<R>, K: Skip<R::Move>> Search<'_, R, P, K> {
    #[inline(never)]
    fn run(&mut self, start: &R::State) -> Result<Outcome> {
        let rules = self.query.rules;
        let mut depth = 0;
        loop {
            if depth + ABOVE + 1 == self.levels.len() {
                self.lengthen()?;
            }
            let [_, above, level] = &mut self.levels[depth..][..ABOVE + 1] else { unreachable!() };
            let here = above.target(start);
            if self.is_goal.passes_member(rules, here) {
                return Ok(Outcome::Goal { depth });
            }
            self.unspent += level.list(rules, here, self.budget)? as u64;
            self.visits += 1;
            level.visit = self.visits;
            if self.visits >= self.next_account {
                self.account(start, depth)?;
                if self.visits >= self.next_probe && self.proves_unreachable()? {
                    return Ok(Outcome::Unreachable);
                }
            }
            let mut first = 0;
            while !self.take_move(start, depth, first)? {
                if depth == 0 {
                    return Ok(Outcome::Exhausted);
                }
                depth -= 1;
                first = self.levels[ABOVE + depth].taken + 1;
            }
            depth += 1;
        }
    }

    /// Takes the next move at `depth`, from position `first` on, that is worth following. Says whether there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_move(&mut self, start: &R::State, depth: usize, first: usize) -> Result<bool> {
        let [before, above, level, _] = &self.levels[depth..][..ABOVE + 2] else { unreachable!() };
        let rules = self.query.rules;
        // A start stands in for its own parent, since a move that stays put leads nowhere either.
        let (parent, here, spent) = (before.target(start), above.target(start), level.cost);
        for position in first..level.moves().len() {
            let (label, state) = &level.moves()[position];
            let is_skipped = match K::IS_GIVEN {
                true => above.label().is_some_and(|previous| self.skip.skips(previous, label)),
                false => state == parent,
            };
            if is_skipped {
                continue;
            }
            let Some(price) = self.pricing.price(here, position, label, state)? else { continue };
            let cost = spent.plus_or_drop(price)?;
            let Some((slack, cost)) =
                self.horizon.slack(cost, self.pricing.guess(state)?)?.zip(cost)
            else {
                continue;
            };
            // Going round a cycle mostly soon costs too much. If it may not, the cycle has to be seen.
            let may_circle =
                cost == spent || depth >= DEEP || !(R::Cost::IS_INTEGER || R::Cost::IS_FLOAT);
            let path = &self.levels[ABOVE - 1..=ABOVE + depth];
            if may_circle
                && Self::closes_cycle(
                    rules,
                    (start, path),
                    position,
                    &mut self.path_index,
                    self.budget,
                )?
            {
                continue;
            }
            // Without slack, what lies beyond a state is mostly too little to repay a look-up.
            if slack == Slack::Zero && cost != spent
                || self.entered.insert(
                    &Self::key(rules, if K::IS_GIVEN { here } else { state }),
                    K::tag(position),
                    cost,
                )
            {
                self.levels[depth + ABOVE + 1].cost = cost;
                self.levels[depth + ABOVE].taken = position;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is remembered of a state. With a user's test it matters how a state was met, so then a move is remembered
    /// in place of its target: as its real source and its tag.
    #[inline(always)]
    fn key<'s>(rules: &R, state: &'s R::State) -> Cow<'s, R::State> {
        if K::IS_GIVEN { Cow::Borrowed(state) } else { class_of(rules, state) }
    }

    /// Whether the path has met what the move at `position`, in the last of `levels`, leads to.
    #[inline(never)]
    fn closes_cycle(
        rules: &R,
        (start, levels): (&R::State, &[LevelOf<R, P>]),
        position: usize,
        index: &mut PathIndex,
        budget: &mut Budget,
    ) -> Result<bool> {
        // The first level is empty, and stands for the move to the start.
        let (state, level) =
            (|depth: usize| levels[depth].target(start), |depth: usize| &levels[depth + 1]);
        let last = levels.len() - 2;
        let key = |state| Self::key(rules, state);
        index.update(
            last + 1,
            |depth| level(depth).visit,
            |depth| hash(&key(state(depth))),
            budget,
        )?;
        let wanted = key(if K::IS_GIVEN { state(last) } else { &level(last).moves()[position].1 });
        Ok(index.contains(hash(&wanted), |depth| {
            let is_same_move = depth < last && level(depth).taken == position;
            (is_same_move || !K::IS_GIVEN) && key(state(depth)) == wanted
        }))
    }

    fn into_route(mut self, start: &R::State, depth: usize) -> Result<RouteOf<R>> {
        let mut path = Path::at(start.clone());
        for level in &mut self.levels[ABOVE..][..depth] {
            let (label, state) = level.remove_taken();
            path.push(label, state);
        }
        Ok(Route { path, cost: self.pricing.to_cost(self.levels[ABOVE + depth].cost)? })
    }

    #[cold]
    fn lengthen(&mut self) -> Result<()> {
        // The route is made beside the levels, and a buffer has room for at least four moves.
        self.budget.add_array::<(R::Move, R::State)>(4)?;
        self.budget.reserve(&mut self.levels, 1)?;
        self.levels.push(Level::new());
        Ok(())
    }

    /// Spends on the visits since the last time, and lets the table of entered states keep up with them.
    #[cold]
    fn account(&mut self, start: &R::State, depth: usize) -> Result<()> {
        // With a place for each visit, the table is cleared in less time than the round takes.
        let places = self.visits - self.earlier_visits;
        if places >= FEWEST_PLACES {
            self.entered.grow(places, self.levels[ABOVE - 1 + depth].target(start), self.budget)?;
        }
        let visits = if self.budget.can_be_interrupted() { 1 } else { VISITS_PER_ACCOUNT };
        self.next_account = (self.visits + visits).min(self.budget.max_states());
        self.budget.set_depth(depth as u64);
        self.budget.set_states(self.visits)?;
        self.budget.spend(std::mem::take(&mut self.unspent))
    }

    #[cold]
    fn proves_unreachable(&mut self) -> Result<bool> {
        let states = (self.visits / VISITS_PER_PROBED_STATE).max(16);
        let allowance = Allowance { states, bytes: PROBE_BYTES, work: u64::MAX };
        let question =
            |side: &mut _| is_reachable_with(self.skip, self.query, self.pricing, self.goal, side);
        let answer = self.budget.probe(allowance, question)?;
        self.next_probe = match answer {
            Err(Error::Limit { resource: Resource::States, .. }) => 4 * self.next_probe,
            _ => u64::MAX,
        };
        Ok(answer == Ok(false))
    }
}
