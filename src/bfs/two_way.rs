//! The search from both ends, for reversible moves.
//!
//! Both halves share one store, so a state is looked up once. They can first touch only at each
//! other's latest layer, which is a range of numbers.

use std::ops::Range;

use super::audit::check_way_back;
use super::{Bfs, Found};
use crate::limits::Budget;
use crate::store::{Id, Lookup, Sweep, Watch};
use crate::{MoveSet, Path, Result};

/// An absent goal has no path to replay, so this many states have their promise checked instead.
const SPOT_CHECKS: usize = 32;

struct Meeting {
    other_front: Range<Id>,
    found: Option<(Id, Id)>,
}

impl<S> Watch<S> for Meeting {
    #[inline(always)]
    fn arrive(&mut self, from: Id, to: Id) {
        if to.wrapping_sub(self.other_front.start) < self.other_front.end - self.other_front.start {
            self.found.get_or_insert((from, to));
        }
    }

    #[inline(always)]
    fn is_done(&mut self, _: &[S], _: Id) -> bool {
        self.found.is_some()
    }
}

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    pub(super) fn two_way(&self, goals: &[R::State], budget: &mut Budget) -> Result<Found<R>> {
        let rules = self.query.rules;
        let mut sweep = Sweep::new(&self.query, Lookup::Id, true, budget)?;
        let starts = sweep.store.len() as Id;
        for goal in goals {
            if sweep.add_root(goal.clone(), budget)? < starts {
                return Ok(Some((0, Some(Path::replay(rules, vec![goal.clone()], |_, _, _| ())?))));
            }
        }
        let mut fronts = [0..starts, starts..sweep.store.len() as Id];
        for depth in 0..self.within {
            let side = usize::from(fronts[1].len() < fronts[0].len());
            if fronts[side].is_empty() {
                let states = sweep.store.states();
                let mut spread_out = states.iter().step_by(states.len().div_ceil(SPOT_CHECKS));
                spread_out.try_for_each(|state| {
                    check_way_back(rules, state, crate::move_set::sketch, budget)
                })?;
                break;
            }
            let first_new = sweep.store.len() as Id;
            let mut meeting = Meeting { other_front: fronts[1 - side].clone(), found: None };
            budget.set_depth(depth);
            sweep.expand(fronts[side].clone(), &mut meeting, budget)?;
            if let Some((from, to)) = meeting.found {
                let (near, far) = if side == 0 { (from, to) } else { (to, from) };
                let mut states = Vec::with_capacity(depth as usize + 2);
                states.extend(sweep.ancestry(near).cloned());
                states.reverse();
                states.extend(sweep.ancestry(far).cloned());
                return Ok(Some((depth + 1, Some(Path::replay(rules, states, |_, _, _| ())?))));
            }
            fronts[side] = first_new..sweep.store.len() as Id;
        }
        Ok(None)
    }
}
