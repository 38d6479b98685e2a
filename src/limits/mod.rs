//! What a query may spend, and how it reports on the way.

mod budget;
mod clock;
#[cfg(feature = "threads")]
mod threads;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::derive::fieldwise;

pub(crate) use budget::Allowance;
pub use budget::Budget;
#[cfg(feature = "threads")]
pub(crate) use threads::keep_nested_queries_serial;

/// A quarter of a 32-bit address space leaves room for a table to be moved as it grows.
pub(crate) const DEFAULT_MEMORY: u64 = if usize::BITS > 32 { 4 << 30 } else { 1 << 30 };

/// The budget of one query. Every engine takes it through `.limits(..)`.
///
/// By default a query may hold 4 GiB, or 1 GiB on a 32-bit platform, and do 2×10¹⁰ units of work, which
/// takes a few minutes.
///
/// ```
/// use moveset::{Error, Limits, bfs, from_fn};
///
/// let line = from_fn(|&n: &u64, out| out.push((), n + 1));
/// let lost = bfs(&line, 1).limits(Limits::default().max_states(1_000)).path_to(&0);
/// assert!(matches!(lost, Err(Error::Limit { .. })));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    states: u64,
    memory: u64,
    work: u64,
    threads: usize,
    time: Option<Duration>,
    clock: Option<fn() -> Duration>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

fieldwise!(impl[] Debug for Limits { states, memory, work, threads, time });

impl Default for Limits {
    #[inline]
    fn default() -> Self {
        Self {
            states: u64::MAX,
            memory: DEFAULT_MEMORY,
            work: 20_000_000_000,
            threads: usize::MAX,
            time: None,
            clock: None,
            cancel: None,
            progress: None,
        }
    }
}

impl Limits {
    /// Stops after meeting this many states. IDA* counts a state each time that it comes by.
    pub fn max_states(self, states: u64) -> Self {
        Self { states, ..self }
    }

    /// Stops before holding more than this many bytes. On a 32-bit platform that is at most 1 GiB.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { memory: if usize::BITS > 32 { bytes } else { bytes.min(DEFAULT_MEMORY) }, ..self }
    }

    /// Stops after this much work. A unit is one move tried, or a few nanoseconds of arithmetic.
    pub fn max_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Stops once the query has run for this long.
    ///
    /// Rust has no clock on `wasm32-unknown-unknown`. There the time is estimated from the work done, unless
    /// you give a [`clock`](Self::clock).
    pub fn max_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Reads the time for [`max_time`](Self::max_time) from `now`, which may count from any moment. In a
    /// browser that may be `|| Duration::from_secs_f64(js_sys::Date::now() / 1000.0)`.
    pub fn clock(self, now: fn() -> Duration) -> Self {
        Self { clock: Some(now), ..self }
    }

    /// Uses at most this many threads, and at least one. The default is the size of rayon's pool.
    pub fn max_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops with [`Error::Cancelled`](crate::Error::Cancelled) soon after `flag` is set.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` at the start and after every thousand or more units of work; under
    /// [`max_time`](Self::max_time), also whenever the work is slow.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }
}

/// How far a query has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The states met so far.
    pub states: u64,
    /// The number of moves from the start at which the engine is working.
    pub depth: u64,
    /// The work done, in the units of [`Limits::max_work`].
    pub work: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after {} states at depth {}", self.states, self.depth)
    }
}

/// The part of a budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// [`Limits::max_states`]
    States,
    /// [`Limits::max_memory`], in bytes
    Memory,
    /// [`Limits::max_work`]
    Work,
    /// [`Limits::max_time`], in milliseconds
    Time,
}

impl Resource {
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::States => "states",
            Self::Memory => "bytes",
            Self::Work => "units of work",
            Self::Time => "ms",
        }
    }

    pub(crate) fn setter(self) -> &'static str {
        match self {
            Self::States => "max_states",
            Self::Memory => "max_memory",
            Self::Work => "max_work",
            Self::Time => "max_time",
        }
    }
}
