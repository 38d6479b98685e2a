//! Carrying a failure from `moves_from`, whose iterator cannot return it, to the query that is
//! waiting on the same thread.

use std::cell::{Cell, RefCell};

use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
enum Listener {
    Absent,
    Waiting,
    /// Its failure is the last of [`FAILURES`].
    Failed,
}

thread_local! {
    static LISTENER: Cell<Listener> = const { Cell::new(Listener::Absent) };
    /// Queries can nest, and each may have one.
    static FAILURES: RefCell<Vec<Error>> = const { RefCell::new(Vec::new()) };
}

/// Puts the outer listener back, also when the user's code panics.
struct Outer(Listener);

impl Drop for Outer {
    #[inline(always)]
    fn drop(&mut self) {
        if LISTENER.replace(self.0) == Listener::Failed {
            take_failure();
        }
    }
}

/// Runs code that calls a user's, and gives the first failure that it relays in place of its result.
#[inline(always)]
pub fn collect<T>(code: impl FnOnce() -> Result<T>) -> Result<T> {
    let _outer = Outer(LISTENER.replace(Listener::Waiting));
    let mut result = code();
    if let Err(failure) = check() {
        result = Err(failure);
    }
    result
}

/// Takes the failure that has been relayed since [`collect`] began, if there is one.
#[inline(always)]
pub fn check() -> Result<()> {
    if LISTENER.get() == Listener::Failed { Err(take_own_failure()) } else { Ok(()) }
}

/// Hands `failure` to the query that is waiting.
///
/// # Panics
/// If there is none, since the moves would otherwise pass for complete.
#[cold]
#[track_caller]
pub fn relay(failure: Error) {
    match LISTENER.get() {
        Listener::Absent => panic!(
            "listing moves failed where no query can return the error; use `try_moves_from`: {failure}"
        ),
        Listener::Waiting => {
            FAILURES.with_borrow_mut(|failures| failures.push(failure));
            LISTENER.set(Listener::Failed);
        }
        Listener::Failed => {}
    }
}

#[cold]
fn take_own_failure() -> Error {
    LISTENER.set(Listener::Waiting);
    take_failure().expect("a failed listener has its failure")
}

#[cold]
fn take_failure() -> Option<Error> {
    FAILURES.with_borrow_mut(Vec::pop)
}
