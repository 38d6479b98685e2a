//! The plain search, outward from the starts.

use super::{Bfs, Found, PathOf, Want};
use crate::limits::Budget;
use crate::store::{Id, Lookup, Sweep, Watch};
use crate::{MoveSet, Path, Result};

struct FirstGoal<F> {
    is_goal: F,
    found: Option<Id>,
}

impl<S, F: FnMut(&S) -> bool> Watch<S> for FirstGoal<F> {
    #[inline(always)]
    fn is_done(&mut self, states: &[S], first: Id) -> bool {
        self.found = states.iter().position(&mut self.is_goal).map(|at| first + at as Id);
        self.found.is_some()
    }
}

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// Whether any goal can be reached, as a side question of another engine.
    pub(crate) fn reaches(
        &self,
        is_goal: impl FnMut(&R::State) -> bool,
        budget: &mut Budget,
    ) -> Result<bool> {
        Ok(self.one_way(is_goal, Want::Distance, budget)?.is_some())
    }

    pub(super) fn one_way(
        &self,
        is_goal: impl FnMut(&R::State) -> bool,
        want: Want,
        budget: &mut Budget,
    ) -> Result<Found<R>> {
        let mut sweep = Sweep::new(&self.query, Lookup::Membership, want == Want::Path, budget)?;
        let mut watch = FirstGoal { is_goal, found: None };
        watch.is_done(sweep.store.states(), 0);
        let (mut layer, mut depth) = (0..sweep.store.len() as Id, 0);
        while watch.found.is_none() && !layer.is_empty() && depth < self.within {
            budget.set_depth(depth);
            sweep.expand(layer.clone(), &mut watch, budget)?;
            (layer, depth) = (layer.end..sweep.store.len() as Id, depth + 1);
        }
        let Some(goal) = watch.found else { return Ok(None) };
        Ok(Some((
            depth,
            (want == Want::Path).then(|| path_from_root(&sweep, goal, depth)).transpose()?,
        )))
    }
}

pub(super) fn path_from_root<R: MoveSet + ?Sized>(
    sweep: &Sweep<R>,
    end: Id,
    depth: u64,
) -> Result<PathOf<R>> {
    let mut states = Vec::with_capacity(depth as usize + 1);
    states.extend(sweep.ancestry(end).cloned());
    states.reverse();
    Path::replay(sweep.rules, states, |_, _, _| ())
}
