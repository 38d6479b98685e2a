//! A* on single cells, with a ring of buckets for a queue (Dial's algorithm).

mod labels;
mod relax;

pub use labels::CellLabels;

use super::goals::Goals;
use super::{CostSearch, Direction, Ending};
use crate::Result;
use crate::limits::Budget;
use crate::stencil::ring::Ring;
use crate::stencil::scratch::Scratch;
use crate::stencil::{Bitboard, Pattern, Point};
use relax::{Entry, Improvement, Relaxer};

/// Up to this cost of a move, a bucket has one priority. Past it, it is as wide as the cheapest move.
const COSTLIEST_FOR_EXACT_BUCKETS: u32 = 127;

/// Tolls scatter the costs, so a bucket is then so many of the cheapest moves wide. A few cells are taken
/// twice, but the batches are full.
const TOLL_BUCKET: u32 = 32;

/// So many of a bucket's latest entries are taken at once: few on the way to a goal, so that ties go deep.
const DEEP_BATCH: usize = 48;
const WIDE_BATCH: usize = 4096;
const MOST_IMPROVEMENTS: usize = 1 << 16;

/// Entries taken between two reports to the budget.
const REPORT_CELLS: u64 = 64;

/// The leap to a seed.
pub const NO_LEAP: u8 = u8::MAX;

pub struct Cells {
    pub labels: CellLabels,
    /// The cells with a label, some of them twice, unless they have become too many to list.
    touched: Vec<u32>,
    is_dense: bool,
    ring: Ring<Entry>,
    improved: Vec<Improvement>,
}

/// The memory that a search needs from the start.
pub fn bytes(search: CostSearch) -> u64 {
    match search.stencil.pattern.is_dense(search.field) {
        true => 6 * (search.planes() * search.field.cells()) as u64 + search.flat_bytes(),
        false => 0,
    }
}

impl Cells {
    pub fn new(field: &Bitboard, pattern: &Pattern) -> Self {
        let (touched, ring, improved) = Default::default();
        Self { labels: CellLabels::new(field, pattern), touched, is_dense: false, ring, improved }
    }

    /// The cells that have a cost, if they are few. Some may come twice.
    pub fn few(&self) -> Option<&[u32]> {
        (!self.is_dense).then_some(&self.touched)
    }

    /// Settles the cells that cost at most `limit`, and gives up after `most_cells`.
    pub fn search(
        &mut self,
        search: CostSearch,
        seeds: &[Point],
        goals: &Goals,
        (limit, most_cells): (u32, u64),
        budget: &mut Budget,
    ) -> Result<Ending> {
        budget.add_memory(bytes(search))?;
        let [cheapest, costliest] = search.steps;
        // A short query does not pay for a table of the whole board.
        let exits = if most_cells == u64::MAX && search.may_make_tables(budget) {
            search.polled_exits(|| budget.spend(search.field.cells() as u64 / 256))?
        } else {
            search.ready_exits()
        };
        let relaxer = Relaxer::new(search, exits);
        let keeps_leaps = search.has_free_moves() || search.direction == Direction::Backwards;
        self.labels.keep_leaps(keeps_leaps);
        self.is_dense = !search.stencil.pattern.is_dense(search.field);
        // A cell that is taken twice would count twice against a limit on states.
        let may_repeat = budget.max_states() == u64::MAX;
        let width = match costliest > COSTLIEST_FOR_EXACT_BUCKETS {
            true if !search.tariff.tolls.is_empty() && cheapest > 0 && may_repeat => {
                cheapest.saturating_mul(TOLL_BUCKET).min(costliest / 4).max(cheapest)
            }
            true => cheapest.max(1),
            false => 1,
        };
        let shift = width.ilog2();
        let first =
            seeds.iter().take_while(|_| goals.guides()).map(|&seed| goals.bound(seed)).min();
        // A bound below one toll tells nothing.
        let first =
            first.filter(|&first| search.tariff.tolls.is_empty() || first > costliest.into());
        let batch = if shift == 0 && first.is_some() { DEEP_BATCH } else { WIDE_BATCH };
        let batch = batch.min(1 + MOST_IMPROVEMENTS / search.exits().longest.max(1));
        self.ring.restart(first.unwrap_or(0) >> shift, (2 * costliest as usize) >> shift);

        let mut count = self.seed(seeds, budget)?;
        let turn =
            search.tariff.costliest_turn.filter(|_| search.stencil.pattern.is_dense(search.field));
        // Entries that only carry a slide are taken, but expand no state.
        let (mut taken, mut expanded, mut checked, mut reported) = (0, 0, 0, 0);
        let mut is_cut = false;
        let goal = loop {
            is_cut |= match first.is_some() {
                true => self.enqueue(
                    count,
                    keeps_leaps,
                    limit,
                    #[inline(always)]
                    |entry, labels| {
                        (u64::from(entry.cost()) + goals.bound(labels.point(entry.cell()))) >> shift
                    },
                ),
                false => self
                    .enqueue(count, keeps_leaps, limit, |entry, _| (entry.cost() >> shift).into()),
            };
            let cheapest_within =
                |cells: &Self, most| goals.cheapest(most, |goal| cells.labels.cost_at(goal));
            let Some(now) = self.ring.advance() else { break cheapest_within(self, limit.into()) };
            // A long list of goals is looked through only as often as the search has paid for.
            if expanded - checked
                >= (4 * goals.len().saturating_sub(1)).min(64 + goals.len() / 4) as u64
            {
                checked = expanded;
                if let goal @ Some(_) = cheapest_within(self, (now << shift).min(limit.into())) {
                    break goal;
                }
            }
            if taken - reported >= REPORT_CELLS {
                if expanded > most_cells {
                    return Ok(Ending::GaveUp);
                }
                budget.set_depth((now << shift) / u64::from(costliest.max(1)));
                budget.set_states(expanded)?;
                budget.check_memory(
                    self.ring.bytes()
                        + size_of_val(&self.improved[..]) as u64
                        + self.labels.page_bytes(),
                )?;
                budget.spend(
                    (taken - reported)
                        * search.stencil.leaps().len().div_ceil(search.planes()) as u64,
                )?;
                reported = taken;
            }
            let tally = self.ring.take(
                batch,
                #[inline(always)]
                |entries| {
                    taken += entries.len() as u64;
                    relaxer.relax(entries, &mut self.labels, &mut self.improved, budget)
                },
            )?;
            expanded += u64::from(tally.live);
            count = turn.map_or(tally.improved, |turn| self.drop_dominated(tally.improved, turn));
        };
        budget.set_states(expanded)?;
        Ok(if goal.is_none() && is_cut { Ending::AtLimit } else { Ending::Done(goal) })
    }

    /// Gives the number of distinct seeds, which are the first improvements.
    fn seed(&mut self, seeds: &[Point], budget: &Budget) -> Result<usize> {
        self.improved.resize(self.improved.len().max(seeds.len()), Improvement::default());
        let mut count = 0;
        for &seed in seeds {
            let cell = self.labels.touch(seed, budget)?;
            self.improved[count] = (Entry::new(cell as u32, 0), NO_LEAP.into());
            count += usize::from(std::mem::replace(&mut self.labels.complements[cell], !0) == 0);
        }
        Ok(count)
    }

    /// Drops those of the first `count` improvements that a `turn` from another plane would beat, and
    /// gives the number left.
    #[inline(always)]
    fn drop_dominated(&mut self, count: usize, turn: u32) -> usize {
        if !self.is_dense {
            self.touched.extend(self.improved[..count].iter().map(|(entry, _)| entry.cell()));
        }
        let (planes, mut kept) = (self.labels.planes, 0);
        for at in 0..count {
            let improvement @ (entry, _) = self.improved[at];
            let first = (entry.cell() - planes.div_rem(entry.cell()).1) as usize;
            let least = !self.labels.complements[first..][..planes.value]
                .iter()
                .fold(0, |most, &other| most.max(other));
            self.improved[kept] = improvement;
            kept += usize::from(entry.cost() - least <= turn);
        }
        kept
    }

    /// Records and queues the first `count` improvements. Says whether any is past the `limit`.
    #[inline(always)]
    fn enqueue(
        &mut self,
        count: usize,
        keeps_leaps: bool,
        limit: u32,
        priority: impl Fn(Entry, &CellLabels) -> u64,
    ) -> bool {
        self.is_dense |= self.touched.len() + count > self.labels.complements.len() / 8;
        let (is_dense, mut is_cut) = (self.is_dense, false);
        self.ring.extend(self.improved[..count].iter().filter_map(
            #[inline(always)]
            |&(entry, leap)| {
                if !is_dense {
                    self.touched.push(entry.cell());
                }
                if keeps_leaps {
                    self.labels.leaps[entry.cell() as usize] = leap as u8;
                }
                is_cut |= entry.cost() > limit;
                (entry.cost() <= limit).then(|| (priority(entry, &self.labels), entry))
            },
        ));
        is_cut
    }
}

impl Scratch for Cells {
    fn clean(&mut self) {
        if std::mem::take(&mut self.is_dense) {
            self.labels.clear();
        }
        self.touched.drain(..).for_each(|cell| self.labels.complements[cell as usize] = 0);
    }
}
