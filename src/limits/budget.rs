//! The running account of one query against its [`Limits`].

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::clock::Clock;
use super::{Limits, Progress, Resource};
use crate::{Error, Result};

/// The most work between two polls of the clock, the flag and the callback: some microseconds.
const POLL_INTERVAL: u64 = 1024;

/// Each call of `spend` brings the next poll this much nearer, since it may stand for a slow closure.
const PER_CALL: u64 = 32;

/// After a longer time between two polls, each call polls until they are quick again.
const SLOW_LAP: Duration = Duration::from_millis(1);

/// What a side question may spend.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub states: u64,
    pub bytes: u64,
    pub work: u64,
}

impl Allowance {
    pub const ALL: Self = Self { states: u64::MAX, bytes: u64::MAX, work: u64::MAX };
}

/// What a query has spent of its [`Limits`]; see [`Limits::start`]. An engine of your own can keep one.
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    progress: Progress,
    /// The states of the query's earlier searches.
    carried_states: u64,
    memory: u64,
    clock: Option<Clock>,
    interval: u64,
    next_poll: u64,
    next_report: u64,
}

impl Limits {
    /// Opens the account of one query, and starts its clock.
    ///
    /// # Errors
    /// If the query is cancelled already.
    #[inline]
    pub fn start(&self) -> Result<Budget> {
        let mut budget = Budget::new(self);
        budget.start().map(|()| budget)
    }
}

impl Budget {
    /// An account that is yet to [start](Self::start). Made apart from that, it need not be moved.
    #[inline(always)]
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            progress: Progress::default(),
            carried_states: 0,
            memory: 0,
            clock: None,
            interval: u64::MAX,
            next_poll: limits.work,
            next_report: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn start(&mut self) -> Result<()> {
        let Limits { time, cancel, progress, .. } = &self.limits;
        if time.is_none() && cancel.is_none() && progress.is_none() {
            return Ok(());
        }
        self.clock = time.map(|_| Clock::start(self.limits.clock));
        self.interval = if time.is_some() { 0 } else { POLL_INTERVAL };
        self.poll()
    }

    /// Adds to the work done. Now and then it looks at the clock and the flag, and reports progress.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.progress.work = self.progress.work.saturating_add(work);
        self.next_poll = self.next_poll.saturating_sub(PER_CALL);
        if self.progress.work >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Records how many states have been met in all.
    #[inline]
    pub fn set_states(&mut self, states: u64) -> Result<()> {
        let states = states.saturating_add(self.carried_states);
        self.progress.states = states;
        if states > self.limits.states { Err(self.exceeded(Resource::States)) } else { Ok(()) }
    }

    /// Ends one of several searches, so that the states of the next add to those met so far.
    pub(crate) fn carry_states(&mut self) {
        self.carried_states = self.progress.states;
    }

    /// Records the depth, for reports.
    #[inline]
    pub fn set_depth(&mut self, depth: u64) {
        self.progress.depth = depth;
    }

    /// Adds to the memory held, before it is allocated.
    #[inline]
    pub fn add_memory(&mut self, bytes: u64) -> Result<()> {
        self.check_memory(bytes)?;
        self.memory = self.memory.saturating_add(bytes);
        Ok(())
    }

    /// Takes from the memory held.
    #[inline]
    pub fn release_memory(&mut self, bytes: u64) {
        self.memory = self.memory.saturating_sub(bytes);
    }

    #[inline]
    pub(crate) fn add_array<T>(&mut self, len: usize) -> Result<()> {
        self.add_memory((len as u64).saturating_mul(size_of::<T>() as u64))
    }

    /// Fails unless `bytes` more would fit. It adds nothing.
    #[inline]
    pub(crate) fn check_memory(&self, bytes: u64) -> Result<()> {
        if self.has_room_for(bytes) { Ok(()) } else { Err(self.exceeded(Resource::Memory)) }
    }

    #[inline]
    pub(crate) fn has_room_for(&self, bytes: u64) -> bool {
        bytes <= self.memory_left()
    }

    /// Makes room for `more` items, and adds the memory that takes.
    #[inline(always)]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        if items.capacity() - items.len() < more { self.grow(items, more) } else { Ok(()) }
    }

    #[inline(never)]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        let wanted = items.len().saturating_add(more);
        let doubled = wanted.max(2 * items.capacity()).max((2048 / size_of::<T>().max(1)).min(128));
        // Near the limit, doubling one vector would leave nothing for the others.
        let is_roomy =
            self.has_room_for((doubled as u64).saturating_mul(2 * size_of::<T>() as u64));
        let capacity = if is_roomy { doubled } else { wanted.saturating_add(wanted / 8) };
        self.add_array::<T>(capacity - items.capacity())?;
        items.reserve_exact(capacity - items.len());
        Ok(())
    }

    /// The first of `items` that passes a user's `test`, which may be slow.
    #[inline(always)]
    pub(crate) fn find<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut test: impl FnMut(&T) -> bool,
    ) -> Result<Option<T>> {
        let is_watched = self.interval != u64::MAX;
        for item in items {
            if test(&item) {
                return Ok(Some(item));
            } else if is_watched {
                self.spend(0)?;
            }
        }
        Ok(None)
    }

    /// Collects `items`, which are too many to go unwatched, and adds their memory.
    #[inline]
    pub(crate) fn collect<T>(
        &mut self,
        mut items: impl ExactSizeIterator<Item = T>,
    ) -> Result<Vec<T>> {
        self.add_array::<T>(items.len())?;
        let mut all = Vec::with_capacity(items.len());
        while items.len() > 0 {
            let len = items.len().min(4 * POLL_INTERVAL as usize);
            all.extend(items.by_ref().take(len));
            self.spend(len as u64 / 4)?;
        }
        Ok(all)
    }

    /// Runs `phase`, whose memory is all freed when it ends.
    #[inline]
    pub(crate) fn scoped<T>(&mut self, phase: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.memory;
        let result = phase(self);
        self.memory = before;
        result
    }

    /// Runs a side question within `allowance`, and within half of the work that is left. Its work is
    /// charged to this budget, and so is its memory if it succeeds.
    ///
    /// The outer error is this budget's own: time has run out, or the query is cancelled.
    pub(crate) fn probe<T>(
        &mut self,
        allowance: Allowance,
        question: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T>> {
        let mut side = self.clone();
        side.limits.states = self.limits.states.min(allowance.states);
        side.limits.memory = self.memory + self.memory_left().min(allowance.bytes);
        side.limits.work = self.progress.work + allowance.work.min(self.work_left() / 2);
        side.next_poll = side.next_poll.min(side.limits.work);
        let answer = question(&mut side);
        self.progress =
            Progress { work: side.progress.work.min(self.limits.work), ..side.progress };
        self.memory = if answer.is_ok() { side.memory } else { self.memory };
        self.poll().map(|()| answer)
    }

    /// Spends on one of a series of operations that cannot be interrupted, each a few times longer
    /// than the last. It stops now if the next would end well past the time limit.
    pub(crate) fn spend_on_growing(&mut self, work: u64) -> Result<()> {
        self.spend(work)?;
        match self.clock.zip(self.limits.time) {
            Some((clock, time))
                if clock.lap.saturating_mul(3).saturating_sub(50 * SLOW_LAP)
                    > time.saturating_sub(clock.elapsed) =>
            {
                Err(self.exceeded(Resource::Time))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a job whose estimated work or memory is past the limits.
    #[inline]
    pub(crate) fn check_estimate(&self, work: f64, bytes: f64, advice: &'static str) -> Result<()> {
        let (resource, needed) = if work > self.work_left() as f64 {
            (Resource::Work, self.progress.work.saturating_add(work as u64))
        } else if !self.has_room_for(bytes as u64) {
            (Resource::Memory, self.memory.saturating_add(bytes as u64))
        } else {
            return Ok(());
        };
        Err(Error::Refused { resource, limit: self.limit(resource), needed, advice })
    }

    #[inline]
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Whether there is a clock or a flag to watch.
    #[inline]
    pub(crate) fn can_be_interrupted(&self) -> bool {
        self.limits.time.is_some() || self.limits.cancel.is_some()
    }

    #[inline]
    pub(crate) fn max_states(&self) -> u64 {
        self.limits.states.saturating_sub(self.carried_states)
    }

    #[inline]
    pub(crate) fn work_left(&self) -> u64 {
        self.limits.work.saturating_sub(self.progress.work)
    }

    #[inline]
    pub(crate) fn memory_left(&self) -> u64 {
        self.limits.memory - self.memory
    }

    /// The threads that the query may use.
    pub(crate) fn threads(&self) -> usize {
        #[cfg(feature = "threads")]
        return super::threads::available(self.limits.threads);
        #[cfg(not(feature = "threads"))]
        1
    }

    #[cold]
    pub(crate) fn exceeded(&self, resource: Resource) -> Error {
        Error::Limit { resource, limit: self.limit(resource), progress: self.progress }
    }

    fn limit(&self, resource: Resource) -> u64 {
        match resource {
            Resource::States => self.limits.states.min(u32::MAX.into()),
            Resource::Memory => self.limits.memory,
            Resource::Work => self.limits.work,
            Resource::Time => self.limits.time.map_or(u64::MAX, |time| time.as_millis() as u64),
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        let mut is_slow = false;
        if let Some(clock) = &mut self.clock {
            clock.read(self.progress.work);
            is_slow = clock.lap > SLOW_LAP;
            self.interval = if is_slow { 0 } else { (2 * self.interval + 1).min(POLL_INTERVAL) };
        }
        if let Some(report) = &self.limits.progress
            && (is_slow || self.progress.work >= self.next_report)
        {
            self.next_report = self.progress.work.saturating_add(POLL_INTERVAL);
            report(self.progress);
        }
        if self.limits.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::Cancelled { progress: self.progress });
        }
        if self.clock.zip(self.limits.time).is_some_and(|(clock, time)| clock.elapsed >= time) {
            return Err(self.exceeded(Resource::Time));
        }
        if self.progress.work > self.limits.work {
            return Err(self.exceeded(Resource::Work));
        }
        self.next_poll = self.progress.work.saturating_add(self.interval).min(self.limits.work);
        Ok(())
    }
}
