//! How many threads a query may use.

use std::cell::Cell;

thread_local! {
    static IS_IN_PARALLEL_SEARCH: Cell<bool> = const { Cell::new(false) };
}

/// At most `most`. Asking starts rayon's pool, so small jobs do not ask.
pub fn available(most: usize) -> usize {
    if most <= 1 || IS_IN_PARALLEL_SEARCH.get() {
        1
    } else {
        most.min(rayon::current_num_threads())
    }
}

/// Until the guard drops, queries that start on this thread stay on it. The pool is busy with the
/// search whose closure started them, and may be waiting for a lock that the closure holds.
pub fn keep_nested_queries_serial() -> impl Drop {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_IN_PARALLEL_SEARCH.set(self.0);
        }
    }
    Restore(IS_IN_PARALLEL_SEARCH.replace(true))
}
