//! What every engine is asked about: rules, starts, goals and limits.

mod goal;

pub use goal::{Goal, Goals, Test, shared};

use std::fmt;

use foldhash::HashSet;
use smallvec::SmallVec;

use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::move_set::sealed::{Layout, Token};
use crate::move_set::{check_canonical, check_class, check_index, class_of, has_symmetry, relay};
use crate::stencil::Lattice;
use crate::{Error, Limits, MoveSet, MoveSetExt, Result};

/// What an engine keeps for each start or goal, outside its tables.
const BYTES_PER_END: u64 = 40;
/// The real states, from the starts on, at which a symmetry is checked before a search.
const CHECKED_STATES: usize = 12;

pub struct Query<'r, R: MoveSet + ?Sized> {
    pub rules: &'r R,
    /// There is at least one.
    pub starts: SmallVec<R::State, 1>,
    pub limits: Limits,
}

fieldwise!(impl[R: MoveSet + ?Sized] Clone for Query<'_, R> { rules, starts, limits });

impl<'r, R: MoveSet + ?Sized> Query<'r, R> {
    #[inline]
    pub fn new(rules: &'r R, start: R::State) -> Self {
        Self { rules, starts: [start].into(), limits: Limits::default() }
    }

    pub fn from_starts(rules: &'r R, starts: impl Iterator<Item = R::State>) -> Result<Self> {
        let starts: SmallVec<_, 1> = starts.collect();
        if starts.is_empty() {
            return Err(Error::Invalid("a query needs at least one start".into()));
        }
        Ok(Self { rules, starts, limits: Limits::default() })
    }

    /// The same starts and limits under other rules.
    pub fn with_rules<'o, O: MoveSet<State = R::State>>(&self, rules: &'o O) -> Query<'o, O> {
        Query { rules, starts: self.starts.clone(), limits: self.limits.clone() }
    }

    /// The same rules and limits from other starts, of which there must be one.
    pub fn with_starts(&self, starts: SmallVec<R::State, 1>) -> Self {
        Self { rules: self.rules, starts, limits: self.limits.clone() }
    }

    /// Checks the starts and the goals, and starts a new `budget`.
    #[inline(always)]
    pub fn begin(&self, goal: Goal<R::State>, budget: &mut Budget) -> Result<()> {
        let goals = goal.listed().unwrap_or_default();
        let index_len = self.rules.index_len();
        budget.start()?;
        for states in [&self.starts[..], goals] {
            for state in states {
                self.rules.check_state(state)?;
                if has_symmetry(self.rules) {
                    check_canonical(self.rules, state, |state| self.rules.describe(state))?;
                }
                if let Some(len) = index_len {
                    check_index(self.rules, &class_of(self.rules, state), len)?;
                }
                if states.len() > 1 {
                    budget.spend(0)?;
                }
            }
        }
        if has_symmetry(self.rules) {
            self.check_first_moves(budget)?;
        }
        budget.add_memory((self.starts.len() + goals.len()) as u64 * BYTES_PER_END)
    }

    /// Searches list only the moves of canonical states, so a false symmetry is looked for on the way in.
    fn check_first_moves(&self, budget: &mut Budget) -> Result<()> {
        let mut near = Vec::from_iter(self.starts.iter().take(CHECKED_STATES).cloned());
        let mut checked = 0;
        while let Some(state) = near.get(checked) {
            check_class(self.rules, state, |_, _, _| 0u8, |state| self.rules.describe(state))?;
            if near.len() < CHECKED_STATES {
                for (_, to) in self.rules.try_moves_from(state)? {
                    if near.len() < CHECKED_STATES && !near.contains(&to) {
                        near.push(to);
                    }
                }
            }
            checked += 1;
            budget.spend(1)?;
        }
        Ok(())
    }

    /// Asks one question, with one budget.
    #[inline]
    pub fn run<T>(
        &self,
        goal: Goal<R::State>,
        question: impl FnOnce(&mut Budget) -> Result<T>,
    ) -> Result<T> {
        relay::collect(|| {
            let mut budget = Budget::new(&self.limits);
            self.begin(goal, &mut budget)?;
            question(&mut budget)
        })
    }

    /// As [`run`](Self::run), for a search that is needless where the goal is plainly absent.
    #[inline]
    pub fn find<T>(
        &self,
        goal: Goal<R::State>,
        search: impl FnOnce(&mut Budget) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.run(goal, |budget| if self.rules_out(goal) { Ok(None) } else { search(budget) })
    }

    #[inline]
    pub fn layout(&self) -> Option<&'r dyn Layout<R::State, R::Move>> {
        self.rules.stencil(Token)
    }

    /// Whether there is no goal, or none on the lattice that the starts reach on the endless plane.
    #[inline]
    pub fn rules_out(&self, goal: Goal<R::State>) -> bool {
        let Some(goals) = goal.listed() else { return false };
        let Some(layout) = self.layout().filter(|layout| layout.stencil().field.is_none()) else {
            return goals.is_empty();
        };
        let lattice = Lattice::of(layout.stencil().leaps());
        let coset = |state| lattice.coset(layout.point(state));
        let reached: HashSet<_> = self.starts.iter().map(coset).collect();
        !goals.iter().any(|goal| reached.contains(&coset(goal)))
    }

    pub fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.rules.describe(&self.starts[0]);
        f.debug_struct(name)
            .field("start", &format_args!("{first}"))
            .field("other_starts", &(self.starts.len() - 1))
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

/// What every query type has. It needs a `query` field, and a function `of` from a [`Query`].
macro_rules! query_face {
    ($name:ident: $bound:ident $(, $extra:ident)*) => {
        impl<'r, R: $crate::$bound + ?Sized> $name<'r, R> {
            /// Starts a query from each of `starts`, which may be states or references to them.
            /// A repeated start counts once.
            ///
            /// # Errors
            /// If there is none.
            pub fn from_starts(
                rules: &'r R,
                starts: impl IntoIterator<Item: std::borrow::Borrow<R::State>>,
            ) -> $crate::Result<Self> {
                let starts = starts.into_iter().map(|start| std::borrow::Borrow::borrow(&start).clone());
                $crate::query::Query::from_starts(rules, starts).map(Self::of)
            }
        }

        impl<R: $crate::$bound + ?Sized $(, $extra)*> $name<'_, R $(, $extra)*> {
            /// Adds more starts. A repeated start counts once.
            pub fn also_from(mut self, starts: impl IntoIterator<Item = R::State>) -> Self {
                self.query.starts.extend(starts);
                self
            }

            /// Replaces the default budget.
            pub fn limits(mut self, limits: $crate::Limits) -> Self {
                self.query.limits = limits;
                self
            }
        }

        impl<R: $crate::$bound + ?Sized $(, $extra)*> std::fmt::Debug for $name<'_, R $(, $extra)*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.query.debug(stringify!($name), f)
            }
        }
    };
}
pub(crate) use query_face;
