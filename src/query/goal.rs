//! Where a search or a walk may end.

use std::cell::RefCell;
use std::hash::Hash;

use derive_where::derive_where;
use foldhash::{HashSet, HashSetExt};

use smallvec::SmallVec;

use crate::Result;
use crate::limits::Budget;

/// Up to this many goals are compared one by one.
const FEW: usize = 8;

#[derive_where(Clone, Copy)]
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
    pub fn test(self, budget: &mut Budget) -> Result<Test<'g, S>> {
        let mut set = None;
        if let Some(goals) = self.listed().filter(|goals| goals.len() > FEW) {
            let set = set.insert(HashSet::with_capacity(goals.len()));
            for goal in goals {
                set.insert(goal);
                budget.spend(0)?;
            }
        }
        Ok(Test { goal: self, set })
    }
}

pub struct Test<'g, S> {
    goal: Goal<'g, S>,
    /// The goals, if they are many.
    set: Option<HashSet<&'g S>>,
}

impl<S: Eq + Hash> Test<'_, S> {
    #[inline(always)]
    pub fn passes(&self, state: &S) -> bool {
        match (self.goal, &self.set) {
            (Goal::AnyOf([goal]), _) => state == goal,
            (Goal::Where(is_goal), _) => is_goal(state),
            (Goal::Anywhere, _) => true,
            (_, Some(set)) => set.contains(state),
            (Goal::AnyOf(goals), None) => goals.contains(state),
        }
    }
}

/// The goals that a query keeps until it is asked a question.
#[derive(Clone)]
pub enum Goals<S, F> {
    Anywhere,
    AnyOf(SmallVec<[S; 1]>),
    Where(F),
}

impl<S, F: Fn(&S) -> bool> Goals<S, F> {
    #[inline]
    pub fn goal(&self) -> Goal<'_, S> {
        match self {
            Self::Anywhere => Goal::Anywhere,
            Self::AnyOf(goals) => Goal::AnyOf(goals),
            Self::Where(is_goal) => Goal::Where(is_goal),
        }
    }
}

/// A user's `FnMut`, made fit for [`Goal::Where`].
#[inline]
pub fn shared<S>(is_goal: impl FnMut(&S) -> bool) -> impl Fn(&S) -> bool {
    let is_goal = RefCell::new(is_goal);
    move |state| is_goal.borrow_mut()(state)
}
