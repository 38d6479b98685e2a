//! Listing moves on several threads, while the calling thread stores them in the usual order.
//!
//! Only the caller touches the store, so results are those of one thread.
//!
//! No thread waits for another, since a user's closure may need the pool itself. A worker that is too
//! far ahead leaves, to be spawned again, and the caller lists any chunk that it needs and lacks, even
//! one that a worker has begun.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

use super::sweep::{Admit, Jobs};
use super::{Batch, Id};
use crate::limits::keep_nested_queries_serial;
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

/// Hands out the numbers of the chunks, up to a limit that moves on as they are stored.
#[derive(Default)]
struct Claims {
    next: AtomicUsize,
    limit: AtomicUsize,
}

impl Claims {
    fn claim(&self) -> Option<usize> {
        let advance = |next| (next < self.limit.load(Relaxed)).then_some(next + 1);
        self.next.fetch_update(Relaxed, Relaxed, advance).ok()
    }

    fn available(&self) -> usize {
        self.limit.load(Relaxed).saturating_sub(self.next.load(Relaxed))
    }
}

pub fn list_in_order<R>(rules: &R, jobs: &Jobs<R::State>, admit: Admit<R>) -> Result<bool>
where
    R: MoveSet + Sync + ?Sized,
    R::State: Send + Sync,
    R::Move: Send,
{
    let chunks = jobs.states.len().div_ceil(CHUNK);
    let window = LOOKAHEAD * jobs.threads;
    let spares = Mutex::new(Vec::new());
    let list = |chunk: usize| {
        let mut first = chunk * CHUNK;
        let end = jobs.states.len().min(first + CHUNK);
        let mut batches = Vec::new();
        while first < end {
            let mut batch =
                spares.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_else(Batch::new);
            let listed = batch.list(rules, jobs.states[first..end].iter(), Some(MOST_MOVES));
            let first_id = jobs.first + first as Id;
            let backs = jobs.backs.get(first..).unwrap_or_default();
            batch.key(rules, jobs.keying, |owner, _, _, state| {
                Ok((first_id + owner as Id, backs.get(owner) != Some(state)))
            });
            batches.push(batch);
            first += listed;
        }
        (chunk, batches)
    };

    let claims = Claims::default();
    let workers = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let work = |_: &rayon::Scope| {
        let _serial = keep_nested_queries_serial();
        std::iter::from_fn(|| claims.claim()).for_each(|chunk| _ = sender.send(list(chunk)));
        workers.fetch_sub(1, Relaxed);
    };
    let _serial = keep_nested_queries_serial();
    rayon::in_place_scope(|scope| {
        let mut ready = BTreeMap::new();
        for chunk in 0..chunks {
            claims.limit.store(chunks.min(chunk + window), Relaxed);
            if claims.available() > window.min(chunks) / 2 {
                for _ in workers.load(Relaxed) + 1..jobs.threads {
                    workers.fetch_add(1, Relaxed);
                    scope.spawn(work);
                }
            }
            let batches = loop {
                ready.extend(receiver.try_iter().filter(|&(listed, _)| listed >= chunk));
                match ready.remove(&chunk) {
                    Some(batches) => break batches,
                    None => ready.extend([list(claims.claim().unwrap_or(chunk))]),
                }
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
