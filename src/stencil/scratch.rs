//! Working memory that outlives a query, so that a short query never pays for the whole board.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use crate::derive::fieldwise;

/// Memory that a query leaves as it found it, in time for what it touched.
pub trait Scratch {
    fn clean(&mut self);
}

impl<T> Scratch for Vec<T> {
    fn clean(&mut self) {
        self.clear();
    }
}

/// The scratch memory that is not in use: as much as has been needed at once.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

fieldwise!(impl[T] Debug for Pool<T> {});
fieldwise!(impl[T] Default for Pool<T> { 0 });

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Scratch memory on loan from a pool, which `P` points to.
pub struct Lease<T: Scratch, P: Deref<Target = Pool<T>>> {
    pool: P,
    /// Taken only when the lease ends.
    scratch: Option<Box<T>>,
}

impl<T: Scratch, P: Deref<Target = Pool<T>>> Lease<T, P> {
    #[inline]
    pub fn new(pool: P, create: impl FnOnce() -> T) -> Self {
        let spare = pool.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Self { pool, scratch: Some(spare.unwrap_or_else(|| Box::new(create()))) }
    }
}

impl<T: Scratch, P: Deref<Target = Pool<T>>> Deref for Lease<T, P> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.scratch.as_ref().expect("the lease has not ended")
    }
}

impl<T: Scratch, P: Deref<Target = Pool<T>>> DerefMut for Lease<T, P> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.scratch.as_mut().expect("the lease has not ended")
    }
}

impl<T: Scratch, P: Deref<Target = Pool<T>>> Drop for Lease<T, P> {
    fn drop(&mut self) {
        self.clean();
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.scratch.take());
    }
}
