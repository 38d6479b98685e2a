//! Listing moves on several threads, while the calling thread stores them in the usual order.
//!
//! Only the caller touches the store, so results are those of one thread. It lists moves too
//! whenever the next batch is not ready.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;

use super::Id;
use super::sweep::{Batch, Jobs};
use crate::{MoveSet, Moves, Result};

/// A smaller layer is done before a sleeping thread would wake.
pub const SMALLEST_LAYER: usize = 2048;

/// How much of the store is copied for the threads at a time.
pub const SEGMENT_BYTES: usize = 8 << 20;

/// States in one batch.
const CHUNK: usize = 256;

/// Batches that may wait to be stored, for each thread.
const LOOKAHEAD: usize = 32;

pub fn list_in_order<R>(
    rules: &R,
    jobs: &Jobs<R::State>,
    admit: &mut dyn FnMut(&mut Batch<R::State>) -> Result<bool>,
) -> Result<bool>
where
    R: MoveSet + Sync + ?Sized,
    R::State: Send + Sync,
{
    let (chunks, claimed) = (jobs.states.len().div_ceil(CHUNK), AtomicUsize::new(0));
    let list_next = || {
        let chunk = claimed.fetch_add(1, Ordering::Relaxed);
        let states = jobs.states.chunks(CHUNK).nth(chunk)?;
        let mut batch = Batch { arrivals: Vec::with_capacity(4 * CHUNK), failure: None };
        let (mut moves, ids) = (Moves::new(), jobs.first + (chunk * CHUNK) as Id..);
        ids.zip(states).all(|(id, (state, back))| batch.list((rules, jobs.keying), &mut moves, (id, state), back.as_ref()));
        Some((chunk, batch))
    };
    rayon::in_place_scope(|scope| {
        // Both ends live in here, so that leaving early hangs up on the workers.
        let (sender, receiver) = sync_channel(LOOKAHEAD * jobs.threads);
        for _ in 1..jobs.threads {
            let sender = sender.clone();
            scope.spawn(move |_| _ = std::iter::from_fn(list_next).try_for_each(|listed| sender.send(listed)));
        }
        drop(sender);
        let mut ready = BTreeMap::new();
        for chunk in 0..chunks {
            let mut batch = loop {
                if let Some(batch) = ready.remove(&chunk) {
                    break batch;
                }
                let help = || if ready.len() < LOOKAHEAD { list_next() } else { None };
                match receiver.try_recv().ok().or_else(help).or_else(|| receiver.recv().ok()) {
                    Some((chunk, batch)) => ready.insert(chunk, batch),
                    // A worker panicked in the user's code, and the scope passes that on.
                    None => return Ok(true),
                };
            };
            if admit(&mut batch)? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}
