//! A pool of several threads on any machine, and evidence that they took part.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, ThreadId};
use std::time::Duration;

use moveset::{MoveSet, Moves};

pub const HAS_THREADS: bool = cfg!(feature = "threads");

#[cfg(feature = "threads")]
pub fn in_pool<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap().install(job)
}

#[cfg(not(feature = "threads"))]
pub fn in_pool<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    job()
}

/// Runs `job` in a pool, and says whether other threads did any of it.
///
/// This sees into jobs that call no code of ours: the other threads are all kept in a loop that asks
/// rayon for work, and notes when it gets some.
#[cfg(feature = "threads")]
pub fn run_shared<T: Send>(job: impl Fn() -> T + Sync) -> (T, bool) {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    let is_done = AtomicBool::new(false);
    let was_shared = AtomicBool::new(false);
    let work = |context: rayon::BroadcastContext| {
        if context.index() == 0 {
            // A panic must end the others' loops too.
            let answer = catch_unwind(AssertUnwindSafe(&job));
            is_done.store(true, Ordering::Relaxed);
            return Some(answer.unwrap());
        }
        while !is_done.load(Ordering::Relaxed) {
            match rayon::yield_now() {
                Some(rayon::Yield::Executed) => was_shared.store(true, Ordering::Relaxed),
                _ => thread::sleep(Duration::from_micros(50)),
            }
        }
        None
    };
    let answer = in_pool(|| rayon::broadcast(work)).swap_remove(0);
    (answer.unwrap(), was_shared.into_inner())
}

#[cfg(not(feature = "threads"))]
pub fn run_shared<T: Send>(job: impl Fn() -> T + Sync) -> (T, bool) {
    (job(), false)
}

/// A move set that notes whether its moves are listed on any thread but the one that made it.
pub struct Watched<R> {
    rules: R,
    caller: ThreadId,
    calls: AtomicU64,
    was_shared: AtomicBool,
}

impl<R> Watched<R> {
    pub fn new(rules: R) -> Self {
        Self { rules, caller: thread::current().id(), calls: 0.into(), was_shared: false.into() }
    }

    /// Asserts that other threads have taken part since the last time, if the crate has any.
    #[track_caller]
    pub fn assert_shared(&self) {
        assert_eq!(self.was_shared.swap(false, Ordering::Relaxed), HAS_THREADS);
    }
}

impl<R: MoveSet> MoveSet for Watched<R> {
    type State = R::State;
    type Move = R::Move;

    fn moves(&self, from: &R::State, out: &mut Moves<R::Move, R::State>) {
        if HAS_THREADS && !self.was_shared.load(Ordering::Relaxed) {
            if thread::current().id() != self.caller {
                self.was_shared.store(true, Ordering::Relaxed);
            } else if self.calls.fetch_add(1, Ordering::Relaxed).is_multiple_of(512) {
                // On a single core the caller could otherwise do it all before another thread ran.
                thread::sleep(Duration::from_millis(1));
            }
        }
        self.rules.moves(from, out);
    }

    fn index_len(&self) -> Option<usize> {
        self.rules.index_len()
    }

    fn index(&self, state: &R::State) -> usize {
        self.rules.index(state)
    }

    fn is_reversible(&self) -> bool {
        self.rules.is_reversible()
    }
}
