//! Working memory that outlives a query, so that a short query never pays for the whole board.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

/// Memory that a query leaves as it found it, in time for what it touched.
pub trait Scratch {
    fn clean(&mut self);
}

/// The scratch memory that is not in use: as much as has been needed at once.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Scratch> Pool<T> {
    #[inline]
    pub fn lease(&self, create: impl FnOnce() -> T) -> Lease<'_, T> {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Lease { pool: self, scratch: Some(spare.unwrap_or_else(|| Box::new(create()))) }
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pool")
    }
}

pub struct Lease<'a, T: Scratch> {
    pool: &'a Pool<T>,
    /// Taken only when the lease ends.
    scratch: Option<Box<T>>,
}

impl<T: Scratch> Deref for Lease<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.scratch.as_ref().expect("the lease has not ended")
    }
}

impl<T: Scratch> DerefMut for Lease<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.scratch.as_mut().expect("the lease has not ended")
    }
}

impl<T: Scratch> Drop for Lease<'_, T> {
    fn drop(&mut self) {
        self.clean();
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.scratch.take());
    }
}
