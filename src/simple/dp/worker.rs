//! One step of one layer: for each new pattern, merging the states of the patterns that lead to it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Level, dispatch};

use super::Shared;
use super::account::lock;
use super::layer::Layer;
use super::links::{Link, Links};
use super::matchings::{CYCLE, Matching, Splice, Tables};
use super::tally::{Batch, Fit, Transition};
use crate::Result;
use crate::store::NONE;

/// Transitions are handed to the tally up to so many at a time, which stay in the nearest cache.
const BATCH: usize = 1024;
/// In units of work, against one for a transition.
const LINK_WORK: usize = 6;

pub struct Worker<'a, 'b> {
    shared: &'a Shared<'a, 'b>,
    pub layer: Layer,
    next: Layer,
    links: Links,
    tables: Tables,
    merger: Merger,
    paid: usize,
}

/// Numbers the states of the new layer. States are counted on from one step to the next, so that nothing
/// has to be cleared between patterns.
struct Merger {
    /// The latest state with each matching.
    latest: Vec<u32>,
    /// The first state of the layer, the first of the pattern at hand, and the next to be made.
    layer_start: u32,
    pattern_start: u32,
    next_state: u32,
    /// What the tally is yet to see, and the matchings of the states that are new in it.
    transitions: Box<[Transition; BATCH]>,
    transitions_len: usize,
    new_matchings: Box<[Matching; BATCH]>,
    batch_start: u32,
}

impl Merger {
    fn begin_layer(&mut self) {
        if self.next_state > 1 << 30 {
            self.latest[1..].fill(0);
            self.next_state = 1;
        }
        (self.layer_start, self.batch_start) = (self.next_state, self.next_state);
        self.transitions_len = 0;
    }

    /// Takes the states from `first` on, which have these `matchings`, for as long as `spliced` knows what
    /// becomes of them. Gives how many it took.
    #[inline(always)]
    fn merge(
        &mut self,
        first: usize,
        matchings: &[Matching],
        choice: u32,
        spliced: impl Fn(Matching) -> Matching,
    ) -> usize {
        let (mut next_state, mut len) = (self.next_state, self.transitions_len);
        let (pattern_start, batch_start, layer_start) =
            (self.pattern_start, self.batch_start, self.layer_start);
        let (latest, transitions, new_matchings) =
            (&mut self.latest[..], &mut *self.transitions, &mut *self.new_matchings);
        let mut taken = 0;
        // Whether a state is new is as good as random, so nothing branches on it.
        for &matching in matchings {
            let matching = spliced(matching);
            let Some(latest) = latest.get_mut(matching as usize) else { break };
            let is_new = *latest < pattern_start;
            let state = std::hint::select_unpredictable(is_new, next_state, *latest);
            *latest = state;
            new_matchings[(next_state - batch_start) as usize % BATCH] = matching;
            next_state += u32::from(is_new);
            transitions[len % BATCH] =
                Transition { source: (first + taken) as u32, target: state - layer_start, choice };
            len += usize::from(matching != CYCLE);
            taken += 1;
        }
        (self.next_state, self.transitions_len) = (next_state, len);
        taken
    }
}

impl<'a, 'b> Worker<'a, 'b> {
    pub fn new(shared: &'a Shared<'a, 'b>) -> Self {
        let merger = Merger {
            // A cycle is never new, and its transitions are overwritten.
            latest: vec![NONE, 0],
            layer_start: 1,
            pattern_start: 1,
            next_state: 1,
            transitions: Box::new([Transition::default(); BATCH]),
            transitions_len: 0,
            new_matchings: Box::new([0; BATCH]),
            batch_start: 1,
        };
        let (layer, next, links, tables) = Default::default();
        Self { shared, layer, next, links, tables, merger, paid: 0 }
    }

    /// Replaces the layer with that after `step`.
    pub fn advance(&mut self, step: usize) -> Result<()> {
        let Shared { machine, tally, account, .. } = self.shared;
        tally.prepare(step, &mut self.layer, account)?;
        self.links.reset(self.layer.patterns.len());
        for first in (0..self.layer.patterns.len()).step_by(BATCH) {
            let patterns =
                &self.layer.patterns[first..self.layer.patterns.len().min(first + BATCH)];
            let (work, before) = (patterns.len(), self.links.len());
            machine.link(step, patterns, first as u32, &mut self.links);
            self.spend(LINK_WORK * (work + self.links.len() - before))?;
        }
        let links = std::mem::take(&mut self.links);
        while let Fit::Needs(width) = dispatch!(Level::new(), _ => self.merge_all(step, &links))? {
            self.next.reset(width);
            self.next.append(&self.layer);
            std::mem::swap(&mut self.layer, &mut self.next);
        }
        self.links = links;
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }

    /// Spends `work`, and pays for what the buffers have grown by.
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spend_beside(work, self.links.bytes())
    }

    fn spend_beside(&mut self, work: usize, link_bytes: usize) -> Result<()> {
        let bytes =
            self.layer.bytes() + self.next.bytes() + link_bytes + 4 * self.merger.latest.len();
        self.shared.account.spend(work, bytes, &mut self.paid)
    }

    #[inline(always)]
    fn merge_all(&mut self, step: usize, links: &Links) -> Result<Fit> {
        self.next.reset(self.layer.width);
        self.merger.begin_layer();
        // Wide rows come in smaller batches, so that the budget hears of them in time.
        let batch = ((64 * BATCH) / self.layer.width).clamp(1, BATCH - 1);
        for (pattern, sources) in links.iter() {
            self.merger.pattern_start = self.merger.next_state;
            for link in sources {
                let mut states = self.layer.states(link.source as usize);
                while !states.is_empty() {
                    if self.merger.transitions_len == batch
                        && let Fit::Needs(width) = self.flush(step, links)?
                    {
                        return Ok(Fit::Needs(width));
                    }
                    let end = states.end.min(states.start + batch - self.merger.transitions_len);
                    states.start += self.merge(link, states.start..end);
                    if states.start < end {
                        self.learn(link.splice, states.start..end)?;
                    }
                }
            }
            if self.merger.next_state > self.merger.pattern_start {
                self.next.patterns.push(pattern);
                self.next.ends.push(self.merger.next_state - self.merger.layer_start);
            }
        }
        self.flush(step, links)
    }

    #[inline(always)]
    fn merge(&mut self, link: &Link, states: Range<usize>) -> usize {
        let (first, matchings) = (states.start, &self.layer.matchings[states]);
        if link.splice == Splice::NOTHING {
            return self.merger.merge(first, matchings, link.choice, |matching| matching);
        }
        let table = self.tables.get(link.splice);
        let spliced =
            |matching| table.get(matching as usize).map_or(NONE, |entry| entry.load(Relaxed));
        self.merger.merge(first, matchings, link.choice, spliced)
    }

    /// Finds out what `splice` does to these states.
    #[inline(never)]
    fn learn(&mut self, splice: Splice, states: Range<usize>) -> Result<()> {
        let mut matchings = lock(&self.shared.matchings);
        let work = 4 * states.len();
        if splice != Splice::NOTHING {
            *self.tables.entry(splice) =
                Some(matchings.table(splice, &self.layer.matchings[states]));
        }
        self.merger.latest.resize(matchings.bound(), 0);
        self.shared.account.spend(work, matchings.bytes, &mut matchings.paid)
    }

    #[inline(never)]
    fn flush(&mut self, step: usize, links: &Links) -> Result<Fit> {
        let Self { shared, layer, next, merger, .. } = self;
        let new_states =
            merger.next_state - std::mem::replace(&mut merger.batch_start, merger.next_state);
        next.matchings.extend_from_slice(&merger.new_matchings[..new_states as usize]);
        next.rows.resize(next.len() * next.width, 0);
        let transitions = &merger.transitions[..std::mem::take(&mut merger.transitions_len)];
        let work = transitions.len() * (4 + layer.width) / 4;
        let choices = shared.machine.choices(step);
        let batch = Batch {
            step,
            transitions,
            choices,
            sources: &layer.rows,
            targets: &mut next.rows,
            width: layer.width,
        };
        let fit = shared.tally.add(batch, &shared.account)?;
        self.spend_beside(work, links.bytes()).map(|()| fit)
    }
}
