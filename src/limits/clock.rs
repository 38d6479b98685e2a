//! The time that a query has taken.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// `Instant::now` panics in a browser.
const HAS_SYSTEM_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// What a unit of work is taken to last where there is no clock.
const NANOSECONDS_PER_UNIT: u64 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The user's own, if there is one.
    source: Option<fn() -> Duration>,
    started: Duration,
    pub elapsed: Duration,
    /// The time between the last two readings.
    pub lap: Duration,
}

impl Clock {
    pub fn start(source: Option<fn() -> Duration>) -> Self {
        Self { source, started: now(source, 0), elapsed: Duration::ZERO, lap: Duration::ZERO }
    }

    /// Takes a reading, after so much `work` in all.
    pub fn read(&mut self, work: u64) {
        let elapsed = now(self.source, work).saturating_sub(self.started);
        self.lap = elapsed.saturating_sub(self.elapsed);
        self.elapsed = elapsed;
    }
}

fn now(source: Option<fn() -> Duration>, work: u64) -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    match source {
        Some(now) => now(),
        None if HAS_SYSTEM_CLOCK => EPOCH.elapsed(),
        None => Duration::from_nanos(work.saturating_mul(NANOSECONDS_PER_UNIT)),
    }
}
