//! Where a search or a walk may end.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::Hash;

use foldhash::{HashSet, HashSetExt};

use smallvec::SmallVec;

use crate::limits::Budget;
use crate::move_set::{class_of, has_symmetry, not_symmetric};
use crate::{MoveSet, Result};

/// Up to this many goals are compared one by one.
const FEW: usize = 8;

pub enum Goal<'g, S> {
    Anywhere,
    AnyOf(&'g [S]),
    Where(&'g dyn Fn(&S) -> bool),
}

impl<S> Copy for Goal<'_, S> {}

impl<S> Clone for Goal<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'g, S: Clone + Eq + Hash> Goal<'g, S> {
    #[inline]
    pub fn at(goal: &'g S) -> Self {
        Self::AnyOf(std::slice::from_ref(goal))
    }

    /// The goals, if they are given as a list.
    #[inline]
    pub fn listed(self) -> Option<&'g [S]> {
        if let Self::AnyOf(goals) = self { Some(goals) } else { None }
    }

    /// A test of the states that a tree keeps. It takes constant time, however many goals there are.
    #[inline]
    pub fn test<R>(self, rules: &R, budget: &mut Budget) -> Result<Test<'g, S>>
    where
        R: MoveSet<State = S> + ?Sized,
    {
        let Some(goals) = self.listed().filter(|goals| goals.len() > FEW || has_symmetry(rules))
        else {
            return Ok(Test { goal: self, set: None });
        };
        let mut set = HashSet::with_capacity(goals.len());
        for goal in goals {
            set.insert(class_of(rules, goal));
            budget.spend(0)?;
        }
        Ok(Test { goal: Self::AnyOf(&[]), set: Some(set) })
    }

    /// Checks that the real `end` of a path passes the test that its class has passed.
    #[inline]
    pub fn confirm<R: MoveSet<State = S> + ?Sized>(self, rules: &R, end: &S) -> Result<()> {
        match self {
            Self::Where(is_goal) if has_symmetry(rules) && !is_goal(end) => {
                Err(not_symmetric(rules, end, "goal tests", |state| rules.describe(state)))
            }
            _ => Ok(()),
        }
    }
}

pub struct Test<'g, S: Clone> {
    goal: Goal<'g, S>,
    /// In place of the listed goals, if they are many or stand for classes.
    set: Option<HashSet<Cow<'g, S>>>,
}

impl<S: Clone + Eq + Hash> Test<'_, S> {
    /// As [`passes`](Self::passes), for a state that need not be the one that stands for its class.
    #[inline(always)]
    pub fn passes_member<R: MoveSet<State = S> + ?Sized>(&self, rules: &R, state: &S) -> bool {
        match &self.set {
            Some(set) if has_symmetry(rules) => set.contains(&*class_of(rules, state)),
            _ => self.passes(state),
        }
    }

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
    AnyOf(SmallVec<S, 1>),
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
