//! Listing moves on several threads, while the calling thread stores them in the usual order.
//!
//! Only the caller touches the store, so results are those of one thread.
//!
//! No thread waits for another, since a user's closure may need the pool itself. A worker that is too
//! far ahead leaves, to be spawned again, and the caller lists any chunk that it needs and lacks, even
//! one that a worker has begun.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

use super::batch::{Admit, Batch, Jobs, Verdict};
use crate::limits::{Budget, keep_nested_queries_serial};
use crate::move_set::relay;
use crate::store::Id;
use crate::{Error, MoveSet, Progress, Result};

/// States that a thread takes at a time.
const CHUNK: usize = 256;

/// Chunks that may wait to be stored, for each thread.
const LOOKAHEAD: usize = 32;

/// Hands out the numbers of the chunks, up to a limit that moves on as they are stored. A limit of 0
/// tells the workers to stop. After a state with more moves than a batch should hold, there are no more.
#[derive(Default)]
struct Claims {
    next: AtomicUsize,
    limit: AtomicUsize,
    is_closed: AtomicBool,
}

impl Claims {
    fn claim(&self) -> Option<usize> {
        let advance = |next| (next < self.open_limit()).then_some(next + 1);
        self.next.try_update(Relaxed, Relaxed, advance).ok()
    }

    fn available(&self) -> usize {
        self.open_limit().saturating_sub(self.next.load(Relaxed))
    }

    fn open_limit(&self) -> usize {
        if self.is_closed.load(Relaxed) { 0 } else { self.limit.load(Relaxed) }
    }
}

pub fn list_in_order<R>(
    rules: &R,
    jobs: &Jobs<R::State>,
    admit: Admit<R>,
    budget: &mut Budget,
) -> Verdict
where
    R: MoveSet + Sync + ?Sized,
    R::State: Send + Sync,
    R::Move: Send,
{
    let threads = budget.threads();
    let chunks = jobs.states.len().div_ceil(CHUNK);
    let window = LOOKAHEAD * threads;
    let states_of = |chunk: usize| chunk * CHUNK..jobs.states.len().min((chunk + 1) * CHUNK);
    let claims = Claims::default();
    let share = jobs.most_moves / window;
    let spares = Mutex::new(Vec::new());
    let list = |states: Range<usize>, poll: &mut dyn FnMut() -> Result<()>| {
        let mut batch =
            spares.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_else(Batch::default);
        let sources =
            states.map(|at| (jobs.first + at as Id, &jobs.states[at], jobs.backs.get(at)));
        batch.list(rules, jobs.keying, sources, share, poll);
        if batch.arrivals.len() > 2 * share + 16 {
            claims.is_closed.store(true, Relaxed);
        }
        batch.key(rules);
        batch
    };

    let workers = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let work = |_: &rayon::Scope| {
        let _serial = keep_nested_queries_serial();
        let mut poll = || match claims.limit.load(Relaxed) {
            0 => Err(Error::Cancelled { progress: Progress::default() }),
            _ => Ok(()),
        };
        while let Some(chunk) = claims.claim()
            && let Ok(batch) = relay::collect(|| Ok(list(states_of(chunk), &mut poll)))
        {
            _ = sender.send((chunk, batch));
        }
        workers.fetch_sub(1, Relaxed);
    };
    let mut store_all = |spawn: &dyn Fn()| {
        let mut ready = BTreeMap::new();
        for chunk in 0..chunks {
            claims.limit.store(chunks.min(chunk + window), Relaxed);
            if claims.available() > window.min(chunks) / 2 {
                (workers.load(Relaxed) + 1..threads).for_each(|_| spawn());
            }
            let mut batch = loop {
                ready.extend(receiver.try_iter().filter(|&(listed, _)| listed >= chunk));
                if let Some(batch) = ready.remove(&chunk) {
                    break batch;
                }
                let next = claims.claim().unwrap_or(chunk);
                ready.insert(next, list(states_of(next), &mut || budget.spend(0)));
            };
            // A chunk with too many moves for one batch is finished here.
            let mut rest = states_of(chunk);
            loop {
                rest.start += batch.listed;
                if admit(&mut batch, budget)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                _ = spares.lock().map(|mut spares| spares.push(batch));
                if rest.is_empty() {
                    break;
                }
                batch = list(rest.clone(), &mut || budget.spend(0));
            }
        }
        Ok(ControlFlow::Continue(()))
    };

    let _serial = keep_nested_queries_serial();
    rayon::in_place_scope(|scope| {
        let outcome = store_all(&|| {
            workers.fetch_add(1, Relaxed);
            scope.spawn(work);
        });
        claims.limit.store(0, Relaxed);
        outcome
    })
}
