//! The running account of one query against its [`Limits`].

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::{Limits, Progress, Resource};
use crate::{Error, Result};

/// Work between two looks at the clock, the flag and the callback: some microseconds.
const POLL_INTERVAL: u64 = 1024;

/// What a side question may spend.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub states: u64,
    pub bytes: u64,
    pub work: u64,
}

#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    started: Option<Instant>,
    progress: Progress,
    next_poll: u64,
    /// Bytes that earlier phases of the query still hold.
    kept: u64,
}

impl Budget {
    #[inline]
    pub fn start(limits: &Limits) -> Result<Self> {
        let mut budget = Self {
            limits: limits.clone(),
            started: limits.time.map(|_| Instant::now()),
            progress: Progress::default(),
            next_poll: limits.work,
            kept: 0,
        };
        if limits.time.is_some() || limits.cancel.is_some() || limits.progress.is_some() {
            budget.poll()?;
        }
        Ok(budget)
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.progress.work = self.progress.work.saturating_add(work);
        if self.progress.work > self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Records how many states have been met in all.
    #[inline]
    pub fn set_states(&mut self, states: u64) -> Result<()> {
        self.progress.states = states;
        if states > self.limits.states { Err(self.exceeded(Resource::States)) } else { Ok(()) }
    }

    #[inline]
    pub fn set_depth(&mut self, depth: u64) {
        self.progress.depth = depth;
    }

    #[inline]
    pub fn has_room_for(&self, bytes: u64) -> bool {
        self.kept.saturating_add(bytes) <= self.limits.memory
    }

    /// Checks that the current phase may hold `bytes` in all.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        if self.has_room_for(bytes) { Ok(()) } else { Err(self.exceeded(Resource::Memory)) }
    }

    /// Sets `bytes` aside for the rest of the query.
    #[inline]
    pub fn add_memory(&mut self, bytes: u64) -> Result<()> {
        self.check_memory(bytes)?;
        self.kept = self.kept.saturating_add(bytes);
        Ok(())
    }

    #[inline]
    pub fn max_states(&self) -> u64 {
        self.limits.states
    }

    #[inline]
    pub fn work_left(&self) -> f64 {
        self.limits.work.saturating_sub(self.progress.work) as f64
    }

    /// Refuses a job whose estimated work or memory is past the limits.
    #[inline]
    pub fn check_estimate(&self, work: f64, bytes: f64, advice: &'static str) -> Result<()> {
        let (resource, needed) = if work > self.work_left() {
            (Resource::Work, work as u64)
        } else if !self.has_room_for(bytes as u64) {
            (Resource::Memory, self.kept.saturating_add(bytes as u64))
        } else {
            return Ok(());
        };
        Err(Error::Refused { resource, limit: self.limit(resource), needed, advice })
    }

    /// The threads that the query may use.
    #[cfg(feature = "threads")]
    pub fn threads(&self) -> usize {
        super::threads::available(self.limits.threads)
    }

    /// Runs a side question within `allowance`, and within half of the work that is left. The work
    /// is charged to this budget, and the memory is given back.
    ///
    /// The outer error is this budget's own: time has run out, or the query is cancelled.
    pub fn probe<T>(
        &mut self,
        allowance: Allowance,
        question: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T>> {
        let mut side = self.clone();
        side.limits.states = self.limits.states.min(allowance.states);
        side.limits.memory = self.limits.memory.min(self.kept.saturating_add(allowance.bytes));
        side.limits.work = self.progress.work + allowance.work.min(self.work_left() as u64 / 2);
        side.next_poll = side.next_poll.min(side.limits.work);
        let answer = question(&mut side);
        self.progress.work = side.progress.work.min(self.limits.work);
        self.poll().map(|()| answer)
    }

    #[cold]
    pub fn exceeded(&self, resource: Resource) -> Error {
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
        if let Some(report) = &self.limits.progress {
            report(self.progress);
        }
        if self.limits.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::Cancelled { progress: self.progress });
        }
        if self.started.zip(self.limits.time).is_some_and(|(start, time)| start.elapsed() >= time) {
            return Err(self.exceeded(Resource::Time));
        }
        if self.progress.work > self.limits.work {
            return Err(self.exceeded(Resource::Work));
        }
        self.next_poll = self.progress.work.saturating_add(POLL_INTERVAL).min(self.limits.work);
        Ok(())
    }
}
