//! The query's budget, for any of its threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Result;
use crate::limits::Budget;

/// A lock is poisoned only by a panic in a user's progress report, which ends the query anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a lock that is held for some microseconds, which is less than going to sleep and waking takes.
pub fn lock_busily<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 4096;
    let attempt = |_| mutex.try_lock().inspect_err(|_| std::hint::spin_loop()).ok();
    (0..TRIES).find_map(attempt).unwrap_or_else(|| lock(mutex))
}

pub struct Account<'a>(Mutex<&'a mut Budget>);

impl<'a> Account<'a> {
    pub fn new(budget: &'a mut Budget) -> Self {
        Self(Mutex::new(budget))
    }

    pub fn with<T>(&self, action: impl FnOnce(&mut Budget) -> T) -> T {
        action(&mut lock(&self.0))
    }

    /// Spends `work`, and pays for as much of `bytes` as has not been `paid` yet.
    pub fn spend(&self, work: usize, bytes: usize, paid: &mut usize) -> Result<()> {
        let more = bytes.saturating_sub(*paid);
        *paid += more;
        self.with(|budget| {
            budget.add_memory(more as u64)?;
            budget.spend(work as u64)
        })
    }

    pub fn report(&self, steps: usize, states: usize) -> Result<()> {
        self.with(|budget| {
            budget.set_depth(steps as u64);
            budget.set_states(states as u64)
        })
    }
}
