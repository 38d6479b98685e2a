//! A large layer, in blocks that stay in the cache and that threads can share out.
//!
//! States that differ in a part of the pattern that the next few steps leave alone cannot merge in them. So
//! they are dealt into blocks by that part, and each block takes those steps on its own. Blocks are made of
//! small chunks that are used again, so the memory is that of one layer and not of two.

use std::sync::Mutex;

use super::Shared;
use super::account::lock;
use super::layer::{Group, Layer};
use super::run::{BLOCK_WORDS, Forecast, Run, growth};
use super::worker::Worker;
use crate::Result;
use crate::simple::plan::ADVICE;

/// The words of the rows in a chunk.
const CHUNK_WORDS: usize = if cfg!(test) { 1 << 3 } else { 1 << 10 };
/// From a layer of so many words on, its growth is foreseen, and refused if a part of that is too much.
const TELLING_WORDS: usize = 1 << 22;
const CERTAIN_PART: f32 = 0.3;

/// The growth in a step that is expected of a layer that has just become large.
const FIRST_RATE: f32 = 1.2;

type Block = Vec<Layer>;

pub fn would_pay(layer: &Layer) -> bool {
    layer.words() > 2 * BLOCK_WORDS && layer.groups.len() > 16
}

/// What the threads take from and add to.
#[derive(Default)]
struct Pool {
    waiting: Vec<Block>,
    dealt: Vec<Block>,
    spare: Vec<Layer>,
    /// The memory of all the chunks.
    bytes: usize,
    paid: usize,
}

/// Deals one thread's states into the blocks of a run.
struct Dealer<'a, 'b> {
    run: Run,
    pool: &'a Mutex<Pool>,
    shared: &'a Shared<'a, 'b>,
    /// For each block the chunk being filled, and the memory that it had when it was taken.
    open: Vec<(Layer, usize)>,
}

impl Dealer<'_, '_> {
    fn deal(&mut self, layer: &Layer) -> Result<()> {
        let capacity = (CHUNK_WORDS / layer.width).max(1);
        for &Group { pattern, states } in &layer.groups {
            let block = self.run.block_of(pattern);
            let mut states = states.range();
            while !states.is_empty() {
                let chunk = &self.open[block].0;
                if chunk.len() >= capacity
                    || chunk.groups.len() >= CHUNK_WORDS / 4
                    || chunk.width != layer.width
                {
                    self.replace(block, layer.width)?;
                }
                let chunk = &mut self.open[block].0;
                let end = states.end.min(states.start + capacity - chunk.len());
                chunk.push(pattern, layer, states.start..end);
                states.start = end;
            }
        }
        Ok(())
    }

    /// Hands in the open chunk of a block, and opens one for rows of `width` unless that is 0.
    fn replace(&mut self, block: usize, width: usize) -> Result<()> {
        let mut pool = lock(self.pool);
        let mut chunk =
            if width > 0 { pool.spare.pop().unwrap_or_default() } else { Layer::default() };
        pool.bytes -= chunk.bytes();
        chunk.reset(width);
        if let Some(states) = CHUNK_WORDS.checked_div(width) {
            chunk.rows.reserve_exact(CHUNK_WORDS);
            chunk.matchings.reserve_exact(states);
        }
        let bytes = chunk.bytes();
        let (full, had) = std::mem::replace(&mut self.open[block], (chunk, bytes));
        pool.bytes += bytes + full.bytes() - had;
        if full.len() > 0 {
            pool.dealt[block].push(full);
        }
        self.shared.account.spend(0, pool.bytes, &mut pool.paid)
    }
}

/// Deals whatever `produce` gives its dealer.
fn deal(
    (run, pool, shared): (Run, &Mutex<Pool>, &Shared),
    produce: impl FnOnce(&mut Dealer) -> Result<()>,
) -> Result<()> {
    let open = (0..run.blocks).map(|_| Default::default()).collect();
    let mut dealer = Dealer { run, pool, shared, open };
    let outcome = produce(&mut dealer)
        .and_then(|()| (0..run.blocks).try_for_each(|block| dealer.replace(block, 0)));
    outcome.inspect_err(|_| lock(pool).waiting.clear())
}

/// Makes one layer of a block.
fn gather(mut block: Block, worker: &mut Worker, pool: &Mutex<Pool>) -> Result<()> {
    let width = block.iter().map(|chunk| chunk.width).fold(worker.layer.width, usize::max);
    worker.layer.reset(width);
    for chunks in block.chunks(64) {
        chunks.iter().for_each(|chunk| worker.layer.append(chunk));
        worker.spend(0)?;
    }
    lock(pool).spare.append(&mut block);
    Ok(())
}

/// Takes the first worker's layer on from `step` until it is small again, and gives the step after that.
pub fn run<'a, 'b>(
    step: usize,
    workers: &mut Vec<Worker<'a, 'b>>,
    shared: &'a Shared<'a, 'b>,
) -> Result<usize> {
    let machine = shared.machine;
    let threads =
        if shared.tally.is_ordered() { 1 } else { shared.account.with(|budget| budget.threads()) };
    let mut forecast = Forecast { step, words: workers[0].layer.words() as f32, rate: FIRST_RATE };
    let mut run = Run::new(machine, step, forecast);
    let pool = Mutex::new(Pool {
        dealt: Vec::from_iter((0..run.blocks).map(|_| Vec::new())),
        ..Pool::default()
    });
    deal((run, &pool, shared), |dealer| dealer.deal(&workers[0].layer))?;
    loop {
        let mut blocks = std::mem::take(&mut lock(&pool).dealt);
        let words: usize = blocks.iter().flatten().map(Layer::words).sum();
        shared
            .account
            .report(machine.depth(run.first), blocks.iter().flatten().map(Layer::len).sum())?;
        if words <= BLOCK_WORDS || run.first == run.end {
            gather(blocks.into_iter().flatten().collect(), &mut workers[0], &pool)?;
            shared.account.with(|budget| budget.release_memory(lock(&pool).paid as u64));
            return Ok(run.first);
        }
        if words >= TELLING_WORDS {
            let coming = (run.first..machine.steps())
                .map(|step| CERTAIN_PART * growth(machine, run.first, step));
            let work = coming.clone().sum::<f32>() * words as f32;
            let more = (coming.fold(0.0, f32::max) - 1.0) * lock(&pool).bytes as f32;
            shared
                .account
                .with(|budget| budget.check_estimate(work.into(), more.into(), ADVICE))?;
        }
        if run.first > forecast.step {
            let rate =
                (words as f32 / forecast.words).powf(1.0 / (run.first - forecast.step) as f32);
            forecast = Forecast { step: run.first, words: words as f32, rate };
        }
        let next = Run::new(machine, run.end, forecast);
        // The largest go first, so that the threads finish together.
        blocks.retain(|block| !block.is_empty());
        blocks.sort_by_cached_key(|block| block.len() as u64);
        let active = affordable_threads(&blocks, next, shared).min(threads).min(blocks.len());
        workers.resize_with(active, || Worker::new(shared));
        lock(&pool).waiting = blocks;
        lock(&pool).dealt.resize_with(next.blocks, Vec::new);
        on_each(workers, |worker| {
            deal((next, &pool, shared), |dealer| {
                loop {
                    let Some(block) = lock(&pool).waiting.pop() else { return Ok(()) };
                    gather(block, worker, &pool)?;
                    (run.first..run.end).try_for_each(|step| worker.advance(step))?;
                    dealer.deal(&worker.layer)?;
                }
            })
        })?;
        run = next;
    }
}

/// A thread holds a chunk for each block of the `next` run, and a block before and after a step. Those past
/// the first get a part of the memory that is left, so that more cores do not end a count that fewer finish.
fn affordable_threads(blocks: &[Block], next: Run, shared: &Shared) -> usize {
    let largest: usize = blocks.last().into_iter().flatten().map(Layer::bytes).sum();
    let each = 16 * CHUNK_WORDS * next.blocks + 4 * largest;
    1 + (shared.account.with(|budget| budget.memory_left()) / 4 / each as u64) as usize
}

/// Gives each worker a thread, the first this one.
fn on_each<'a, 'b>(
    workers: &mut [Worker<'a, 'b>],
    job: impl Fn(&mut Worker<'a, 'b>) -> Result<()> + Sync,
) -> Result<()> {
    #[cfg(feature = "threads")]
    if let [first, others @ ..] = workers
        && !others.is_empty()
    {
        let job = |worker| {
            let _serial = crate::limits::keep_nested_queries_serial();
            job(worker)
        };
        let mut outcomes = vec![Ok(()); others.len()];
        rayon::in_place_scope(|scope| {
            for (worker, outcome) in others.iter_mut().zip(&mut outcomes) {
                scope.spawn(|_| *outcome = job(worker));
            }
            job(first)
        })?;
        return outcomes.into_iter().collect();
    }
    job(&mut workers[0])
}
