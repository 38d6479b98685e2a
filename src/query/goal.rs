//! Where a search or a walk may end.

use std::cell::RefCell;
use std::hash::Hash;

use foldhash::{HashSet, HashSetExt};

use crate::Result;
use crate::limits::Budget;

/// Up to this many goals are compared one by one.
const FEW: usize = 8;

pub enum Goal<'g, S> {
    Anywhere,
    AnyOf(&'g [S]),
    Where(&'g dyn Fn(&S) -> bool),
}

impl<'g, S: Eq + Hash> Goal<'g, S> {
    #[inline]
    pub fn at(goal: &'g S) -> Self {
        Self::AnyOf(std::slice::from_ref(goal))
    }

    /// The goals, if they are given as a list.
    #[inline]
    pub fn listed(self) -> Option<&'g [S]> {
        if let Self::AnyOf(goals) = self { Some(goals) } else { None }
    }

    /// A test that takes constant time, however many goals there are.
    #[inline]
    pub fn test(self, budget: &mut Budget) -> Result<impl Fn(&S) -> bool + use<'g, S>> {
        let mut set = None;
        if let Some(goals) = self.listed().filter(|goals| goals.len() > FEW) {
            let set = set.insert(HashSet::with_capacity(goals.len()));
            for goal in goals {
                set.insert(goal);
                budget.spend(0)?;
            }
        }
        Ok(move |state: &S| match (self, &set) {
            (Self::AnyOf([goal]), _) => state == goal,
            (Self::Where(is_goal), _) => is_goal(state),
            (Self::Anywhere, _) => true,
            (_, Some(set)) => set.contains(state),
            (Self::AnyOf(goals), None) => goals.contains(state),
        })
    }
}

impl<S> Clone for Goal<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Goal<'_, S> {}

/// A user's `FnMut`, made fit for [`Goal::Where`].
#[inline]
pub fn shared<S>(is_goal: impl FnMut(&S) -> bool) -> impl Fn(&S) -> bool {
    let is_goal = RefCell::new(is_goal);
    move |state| is_goal.borrow_mut()(state)
}
