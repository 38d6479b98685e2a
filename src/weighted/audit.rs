//! A check of costs and estimates, for users' own tests.

use std::fmt::Debug;

use super::pricing::checked_guess;
use super::{Astar, IdaStar, astar};
use crate::move_set::audit_cost;
use crate::number::Ranked;
use crate::store::{Id, Lookup, Query, Store};
use crate::{Error, MoveSetExt, Moves, Result, Weighted, from_fn};

macro_rules! audits {
    ($($query:ident),*) => {$(
        impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> $query<'_, R, H> {
            /// Checks the cost of every move, and every estimate against the true cost to a goal.
            /// Gives the number of states checked: all that can be reached, or the nearest
            /// `most_states`. Then only the routes among those are known.
            ///
            /// # Errors
            /// [`Error::BadCost`], [`Error::BadEstimate`] or [`Error::Overestimate`], each with its state.
            ///
            /// ```
            #[doc = concat!("use moveset::{MoveSetExt, from_fn, ", audits!(@start $query), " as search};")]
            ///
            /// let line = from_fn(|&n: &u32, out| out.push((), n + 1)).with_cost(|_, _, _| 1);
            /// let greedy = search(&line, 0).estimate(|&n| 2 * 5u32.saturating_sub(n));
            /// assert_eq!(
            ///     greedy.audit(|&n| n == 5, 100).unwrap_err().to_string(),
            ///     "the estimate at 0 is 10, but a goal can be reached from there for 5",
            /// );
            /// ```
            pub fn audit(
                &self,
                is_goal: impl FnMut(&R::State) -> bool,
                most_states: usize,
            ) -> Result<usize>
            where
                R::State: Debug,
            {
                audit(&self.query, self.estimate.as_ref(), is_goal, most_states)
            }
        }
    )*};
    (@start Astar) => { "astar" };
    (@start IdaStar) => { "ida_star" };
}
audits!(Astar, IdaStar);

fn audit<R: Weighted<State: Debug> + ?Sized>(
    query: &Query<R>,
    estimate: Option<&impl Fn(&R::State) -> R::Cost>,
    mut is_goal: impl FnMut(&R::State) -> bool,
    most_states: usize,
) -> Result<usize> {
    let rules = query.rules;
    let budget = &mut query.begin(&[])?;
    // A false index must not hide a state.
    let unindexed = from_fn(|from, out| rules.moves(from, out));
    let mut store = Store::new(&unindexed, Lookup::Id, size_of::<Vec<()>>());
    for start in &query.starts {
        store.insert(&unindexed, start.clone(), budget)?;
    }
    let mut ways_in: Vec<Vec<(R::Cost, Id)>> = Vec::new();
    let mut moves = Moves::new();
    let mut checked = 0;
    while checked < store.len().min(most_states) {
        let from = store.states()[checked].clone();
        moves.refill(rules, &from)?;
        for (position, (label, to)) in moves.list.iter().enumerate() {
            let cost = audit_cost(|| rules.cost(&from, label, to), &from, position, to)?;
            let (target, _) = store.insert(&unindexed, to.clone(), budget)?;
            ways_in.resize_with(store.len(), Vec::new);
            ways_in[target as usize].push((cost, checked as Id));
        }
        budget.add_memory((2 * moves.list.len() * size_of::<(R::Cost, Id)>()) as u64)?;
        budget.set_states(store.len() as u64)?;
        budget.spend(moves.list.len() as u64)?;
        checked += 1;
    }
    budget.add_memory(store.bytes())?;

    // The costs to the goals are those from a root that leads to them all, with each move reversed.
    let states = store.states();
    let root = states.len() as Id;
    ways_in.resize_with(states.len(), Vec::new);
    let goals = (0..root).filter(|&id| is_goal(&states[id as usize]));
    ways_in.push(goals.map(|goal| (num_traits::zero(), goal)).collect());
    let reversed = from_fn(|&to: &Id, out| out.extend(ways_in[to as usize].iter().copied()))
        .with_cost(|_, &cost, _| cost);
    let (true_costs, _) = astar(&reversed, root).costs_up_to(None, budget)?;
    for (state, id) in states[..checked].iter().zip(0..) {
        let guess = checked_guess(estimate, state)?;
        if let Some(cost) = true_costs.get(&id)
            && guess.is_none_or(|guess| guess.exceeds(cost, || checked))
        {
            return Err(Error::Overestimate {
                state: format!("{state:?}"),
                estimate: guess.map_or("infinite".into(), |guess| guess.to_string()),
                cost: cost.to_string(),
            });
        }
    }
    Ok(checked)
}
