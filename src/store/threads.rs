//! Listing moves on several threads, while the calling thread stores them in the usual order.
//!
//! Only the caller touches the store, so results are those of one thread. It lists moves too
//! whenever the next batch is not ready.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;

use super::sweep::{Admit, Jobs};
use super::{Batch, Id};
use crate::{MoveSet, Result};

/// A smaller layer is done before a sleeping thread would wake.
pub const SMALLEST_LAYER: usize = 2048;

/// How much of the store is copied for the threads at a time.
pub const SEGMENT_BYTES: usize = 8 << 20;

/// States that a thread takes at a time, and the moves at which it starts another batch.
const CHUNK: usize = 256;
const MOST_MOVES: usize = 2048;

/// Chunks that may wait to be stored, for each thread.
const LOOKAHEAD: usize = 32;

pub fn list_in_order<R>(rules: &R, jobs: &Jobs<R::State>, admit: Admit<R>) -> Result<bool>
where
    R: MoveSet + Sync + ?Sized,
    R::State: Send + Sync,
    R::Move: Send,
{
    let (chunks, claimed) = (jobs.states.len().div_ceil(CHUNK), AtomicUsize::new(0));
    let spares = Mutex::new(Vec::new());
    let list_next = || {
        let chunk = claimed.fetch_add(1, Ordering::Relaxed);
        let (mut states, mut first, mut batches) =
            (jobs.states.chunks(CHUNK).nth(chunk)?, chunk * CHUNK, Vec::new());
        while !states.is_empty() {
            let mut batch =
                spares.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_else(Batch::new);
            let listed = batch.list(rules, states.iter(), Some(MOST_MOVES));
            let (first_id, backs) =
                (jobs.first + first as Id, jobs.backs.get(first..).unwrap_or_default());
            batch.key(rules, jobs.keying, |owner, _, _, state| {
                Ok((first_id + owner as Id, backs.get(owner) != Some(state)))
            });
            batches.push(batch);
            (states, first) = (&states[listed..], first + listed);
        }
        Some((chunk, batches))
    };
    rayon::in_place_scope(|scope| {
        // Both ends live in here, so that leaving early hangs up on the workers.
        let (sender, receiver) = sync_channel(LOOKAHEAD * jobs.threads);
        for _ in 1..jobs.threads {
            let sender = sender.clone();
            scope.spawn(move |_| {
                _ = std::iter::from_fn(list_next).try_for_each(|listed| sender.send(listed))
            });
        }
        drop(sender);
        let mut ready = BTreeMap::new();
        for chunk in 0..chunks {
            let batches = loop {
                if let Some(batches) = ready.remove(&chunk) {
                    break batches;
                }
                let help = || if ready.len() < LOOKAHEAD { list_next() } else { None };
                match receiver.try_recv().ok().or_else(help).or_else(|| receiver.recv().ok()) {
                    Some((chunk, batches)) => ready.insert(chunk, batches),
                    // A worker panicked in the user's code, and the scope passes that on.
                    None => return Ok(true),
                };
            };
            for mut batch in batches {
                if admit(&mut batch)? {
                    return Ok(true);
                }
                if let Ok(mut spares) = spares.lock() {
                    spares.push(batch);
                }
            }
        }
        Ok(false)
    })
}
