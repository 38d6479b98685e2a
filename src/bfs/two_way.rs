//! The search from both ends, for moves that are reversible or whose backward moves are known.
//!
//! Both halves share one tree, so a state is looked up once. They can first touch only at each
//! other's latest layer, which is a range of numbers.

use std::ops::Range;

use super::Bfs;
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::move_set::{check_backward, check_ways_back};
use crate::store::{Edge, Id, Needs, Nodes, Visitor};
use crate::traverse::{Batch, BreadthFirst, Found};
use crate::{MoveSet, Result};

/// An absent goal has no path to replay, so this many states have their promise checked instead.
const SPOT_CHECKS: usize = 32;
/// A path replays even if backward moves are missing, so one of its states is checked for every so many met.
const STATES_PER_CHECK: usize = 1024;

struct Meeting {
    other_front: Range<Id>,
    found: Option<(Id, Id)>,
}

impl<S, M> Visitor<S, M> for Meeting {
    type Offer = ();

    #[inline(always)]
    fn offer(&mut self, _: &Nodes<S>, _: Id, _: M, _: &S) -> Result<Option<()>> {
        Ok(Some(()))
    }

    #[inline(always)]
    fn arrive(&mut self, _: &mut Nodes<S>, Edge { from, to, .. }: Edge, (): ()) -> Result<()> {
        if to.wrapping_sub(self.other_front.start) < self.other_front.end - self.other_front.start {
            self.found.get_or_insert((from, to));
        }
        Ok(())
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.found.is_some()
    }
}

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    pub(super) fn two_way(&self, goals: &[R::State], budget: &mut Budget) -> Result<Found<R>> {
        let mut search = BreadthFirst::new(&self.query, Needs::Ids, self.threads, budget)?;
        let starts = search.layer.end;
        for goal in goals {
            let root = search.tree.add_root(goal, budget)?;
            if root < starts {
                return Ok(Some((0, Some(search.tree.path(root, None, |_, _, _| (), budget)?))));
            }
        }
        let mut meeting = Meeting { other_front: starts..search.tree.len() as Id, found: None };
        let mut is_forward = true;
        let rules = self.query.rules;
        let backward = rules.predecessors(Token).filter(|_| !rules.is_reversible());
        let mut batch = Batch::default();
        while search.is_short_of(self.within) {
            // The smaller front goes on, and of equal ones the forward.
            if (meeting.other_front.len(), is_forward) < (search.layer.len(), !is_forward) {
                std::mem::swap(&mut search.layer, &mut meeting.other_front);
                is_forward = !is_forward;
            }
            match backward.filter(|_| !is_forward) {
                Some(backward) => {
                    search.advance_by((backward, &mut batch), &mut meeting, budget)?
                }
                None => search.advance(&mut meeting, budget)?,
            }
            if let Some((from, to)) = meeting.found {
                let (near, far) = if is_forward { (from, to) } else { (to, from) };
                let path = search.tree.path(near, Some(far), |_, _, _| (), budget)?;
                if let Some(backward) = backward {
                    let checks = (1 + search.tree.len() / STATES_PER_CHECK).min(SPOT_CHECKS);
                    let sample = path.states()[..path.moves().len()]
                        .iter()
                        .step_by(path.moves().len().div_ceil(checks));
                    check_backward(rules, backward, sample, |state| rules.describe(state), budget)?;
                }
                return Ok(Some((search.depth, Some(path))));
            }
        }
        if search.layer.is_empty() {
            let states = search.tree.states();
            let sample = states.iter().step_by(states.len().div_ceil(SPOT_CHECKS));
            let name = |state: &R::State| rules.describe(state);
            match backward {
                Some(backward) => check_backward(rules, backward, sample, name, budget)?,
                None => check_ways_back(rules, sample, name, budget)?,
            }
        }
        Ok(None)
    }
}
