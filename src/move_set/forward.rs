//! Move sets that pass questions on to one inside them.

use super::sealed::{Layout, Metric, Token};
use super::{Delegate, MoveSet, Moves, Weighted};
use crate::Result;

/// Implements the named methods by asking `self.inner()`. An adaptor names what it can keep.
macro_rules! forward {
    ($($method:ident)*) => { $(forward!(@$method);)* };
    (@moves) => {
        #[inline]
        fn moves(&self, from: &Self::State, out: &mut Moves<Self::Move, Self::State>) {
            self.inner().moves(from, out);
        }

        #[inline]
        fn prefetch(&self, from: &Self::State, token: Token) {
            self.inner().prefetch(from, token);
        }
    };
    (@describe) => {
        fn describe(&self, state: &Self::State) -> String {
            self.inner().describe(state)
        }
    };
    (@check_state) => {
        #[inline]
        fn check_state(&self, state: &Self::State) -> Result<()> {
            self.inner().check_state(state)
        }

        fn state_count(&self, token: Token) -> Option<usize> {
            self.inner().state_count(token)
        }
    };
    (@audit_cost) => {
        fn audit_cost(
            &self,
            from: &Self::State,
            position: usize,
            listed: &(Self::Move, Self::State),
            token: Token,
        ) -> Result<f64> {
            self.inner().audit_cost(from, position, listed, token)
        }
    };
    (@index) => {
        #[inline]
        fn index_len(&self) -> Option<usize> {
            self.inner().index_len()
        }

        #[inline]
        fn index(&self, state: &Self::State) -> usize {
            self.inner().index(state)
        }
    };
    (@is_reversible) => {
        #[inline]
        fn is_reversible(&self) -> bool {
            self.inner().is_reversible()
        }
    };
    (@classes) => {
        #[inline]
        fn has_classes(&self, token: Token) -> bool {
            self.inner().has_classes(token)
        }

        #[inline]
        fn representative(&self, state: &Self::State, token: Token) -> Self::State {
            self.inner().representative(state, token)
        }
    };
    (@predecessors) => {
        #[inline]
        fn predecessors(&self, token: Token) -> Option<$crate::move_set::Backward<'_, Self::State>> {
            self.inner().predecessors(token)
        }
    };
    (@stencil) => {
        #[inline]
        fn delegate(&self) -> Delegate<'_, Self> {
            self.inner().delegate()
        }

        #[inline]
        fn stencil(&self, token: Token) -> Option<&dyn Layout<Self::State, Self::Move>> {
            self.inner().stencil(token)
        }
    };
    (@costs) => {
        type Cost = R::Cost;

        #[inline]
        fn cost(&self, from: &Self::State, label: &Self::Move, to: &Self::State) -> R::Cost {
            self.inner().cost(from, label, to)
        }

        #[inline]
        fn metric(&self, token: Token) -> Option<&dyn Metric<Self::State, Self::Move>> {
            self.inner().metric(token)
        }
    };
}
pub(super) use forward;

/// The move set inside a pointer or an adaptor.
pub trait Wrapper {
    type Inner: ?Sized;

    fn inner(&self) -> &Self::Inner;
}

/// Makes each adaptor a [`Wrapper`] of its field `rules`.
macro_rules! wrappers {
    ($($adaptor:ident<R $(, $closure:ident)?>),*) => {$(
        impl<R $(, $closure)?> Wrapper for $adaptor<R $(, $closure)?> {
            type Inner = R;

            fn inner(&self) -> &R {
                &self.rules
            }
        }
    )*};
}
pub(super) use wrappers;

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<R: ?Sized> Wrapper for $pointer {
            type Inner = R;

            fn inner(&self) -> &R {
                self
            }
        }

        impl<R: MoveSet + ?Sized> MoveSet for $pointer {
            type State = R::State;
            type Move = R::Move;
            forward!(moves describe check_state audit_cost index classes is_reversible predecessors stencil);
        }

        impl<R: Weighted + ?Sized> Weighted for $pointer {
            forward!(costs);
        }
    )*};
}
pointers!(&R, Box<R>, std::rc::Rc<R>, std::sync::Arc<R>);
