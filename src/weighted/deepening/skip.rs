//! Skipping a move by the one before it.

/// Which moves `M` to skip: by a user's test of the move before or, for `()`, those back to the state before.
pub trait Skip<M> {
    const IS_GIVEN: bool;

    fn skips(&self, previous: &M, next: &M) -> bool;
}

impl<M> Skip<M> for () {
    const IS_GIVEN: bool = false;

    fn skips(&self, _: &M, _: &M) -> bool {
        false
    }
}

impl<M, F: Fn(&M, &M) -> bool> Skip<M> for F {
    const IS_GIVEN: bool = true;

    #[inline(always)]
    fn skips(&self, previous: &M, next: &M) -> bool {
        self(previous, next)
    }
}
