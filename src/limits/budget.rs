//! The running account of one query against its [`Limits`].

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::{Limits, Progress, Resource};
use crate::{Error, Result};

/// Work between two looks at the clock, the flag and the callback: some microseconds.
const POLL_INTERVAL: u64 = 1024;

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
    pub fn reach(&mut self, states: u64) -> Result<()> {
        self.progress.states = states;
        if states > self.limits.states { Err(self.exceeded(Resource::States)) } else { Ok(()) }
    }

    #[inline]
    pub fn set_depth(&mut self, depth: u64) {
        self.progress.depth = depth;
    }

    #[inline]
    pub fn fits(&self, bytes: u64) -> bool {
        self.kept.saturating_add(bytes) <= self.limits.memory
    }

    /// Checks that the current phase may hold `bytes` in all.
    #[inline]
    pub fn hold(&self, bytes: u64) -> Result<()> {
        if self.fits(bytes) { Ok(()) } else { Err(self.exceeded(Resource::Memory)) }
    }

    /// Sets `bytes` aside for the rest of the query.
    #[inline]
    pub fn keep(&mut self, bytes: u64) -> Result<()> {
        self.hold(bytes)?;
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
    pub fn afford(&self, work: f64, bytes: f64, advice: &'static str) -> Result<()> {
        let (resource, needed) = if work > self.work_left() {
            (Resource::Work, work as u64)
        } else if !self.fits(bytes as u64) {
            (Resource::Memory, self.kept.saturating_add(bytes as u64))
        } else {
            return Ok(());
        };
        Err(Error::Refused { resource, limit: self.limit(resource), needed, advice })
    }

    /// The threads that the query may use. Asking starts rayon's pool, so small jobs do not ask.
    #[cfg(feature = "threads")]
    pub fn threads(&self) -> usize {
        match self.limits.threads {
            0 | 1 => 1,
            most => most.min(rayon::current_num_threads()),
        }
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
