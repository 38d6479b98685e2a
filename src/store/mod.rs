//! Where engines keep the states that they have met.
//!
//! A [`Store`] gives each state a number in the order of meeting. A [`Sweep`] fills one a layer at
//! a time, and an [`Explorer`] also writes down the moves, as a graph of those numbers.

mod adjacency;
mod batch;
mod explorer;
mod sift;
mod slots;
mod states;
mod sweep;
#[cfg(feature = "threads")]
mod threads;
mod zeroed;

pub use adjacency::Adjacency;
pub use batch::Batch;
pub use explorer::{Explored, Explorer};
pub use states::{Keying, Lookup, Store};
pub use sweep::{Sweep, Watch};

use smallvec::{SmallVec, smallvec};

use crate::limits::Budget;
use crate::move_set::sealed::{Layout, Token};
use crate::stencil::Point;
use crate::{Limits, MoveSet, Result};

/// The number of a stored state.
pub type Id = u32;

/// No state: the parent of a start, or the target of a move that is left out.
pub const NONE: Id = Id::MAX;

/// What every engine is asked about: rules, starts and a budget.
pub struct Query<'r, R: MoveSet + ?Sized> {
    pub rules: &'r R,
    pub starts: SmallVec<[R::State; 1]>,
    pub limits: Limits,
    pub threads: Option<sweep::Threads<R>>,
}

impl<'r, R: MoveSet + ?Sized> Query<'r, R> {
    #[inline]
    pub fn new(rules: &'r R, start: R::State) -> Self {
        Self { rules, starts: smallvec![start], limits: Limits::default(), threads: None }
    }

    /// Checks the starts and `goals`, and opens the account.
    #[inline]
    pub fn begin(&self, goals: &[R::State]) -> Result<Budget> {
        for state in self.starts.iter().chain(goals) {
            self.rules.check_state(state)?;
            if let Some(len) = self.rules.index_len() {
                Keying::Index(len).key(self.rules, state)?;
            }
        }
        Budget::start(&self.limits)
    }

    #[inline]
    pub fn layout(&self) -> Option<&'r dyn Layout<R::State, R::Move>> {
        self.rules.stencil(Token)
    }

    #[inline]
    pub fn start_points(&self, layout: &dyn Layout<R::State, R::Move>) -> SmallVec<[Point; 1]> {
        let mut points = SmallVec::new();
        self.starts.iter().for_each(|start| points.push(layout.point(start)));
        points
    }

    /// Whether the geometry of the endless plane shows that `goal` cannot be reached.
    #[inline]
    pub fn rules_out(&self, goal: &R::State) -> bool {
        let Some(layout) = self.layout() else { return false };
        let stencil = layout.stencil();
        stencil.field.is_none()
            && self
                .starts
                .iter()
                .all(|start| !stencil.spans(layout.point(goal) - layout.point(start)))
    }

    pub fn use_threads(&mut self)
    where
        R: Sync,
        R::State: Send + Sync,
        R::Move: Send,
    {
        #[cfg(feature = "threads")]
        self.threads.replace(threads::list_in_order);
    }
}

impl<R: MoveSet + ?Sized> Clone for Query<'_, R> {
    fn clone(&self) -> Self {
        Self { starts: self.starts.clone(), limits: self.limits.clone(), ..*self }
    }
}

/// The builder methods that every query has, for a type with a `query` field.
macro_rules! query_methods {
    () => {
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
    };
    (parallel) => {
        /// Lists the moves of large layers on several threads. Every result stays the same, down
        /// to which path comes back. Without the `threads` feature this does nothing.
        pub fn parallel(mut self) -> Self
        where
            R: Sync,
            R::State: Send + Sync,
            R::Move: Send,
        {
            self.query.use_threads();
            self
        }
    };
}
pub(crate) use query_methods;

/// `Debug` by name alone, for types that hold closures or a user's states.
macro_rules! opaque_debug {
    ($name:ident $(, $extra:ident)*) => {
        $crate::store::opaque_debug!($name: MoveSet $(, $extra)*);
    };
    ($name:ident: $bound:ident $(, $extra:ident)*) => {
        impl<R: $crate::$bound + ?Sized $(, $extra)*> std::fmt::Debug for $name<'_, R $(, $extra)*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use opaque_debug;
