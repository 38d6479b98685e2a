//! Taking the leaps from a batch of cells.
//!
//! Whether an entry is stale, and whether a leap improves on a cost, are hard to predict. So neither is
//! a branch: each pass writes everything down, and counts only some.

use smallvec::SmallVec;

use super::CellLabels;
use crate::Result;
use crate::limits::Budget;
use crate::stencil::cost::CostSearch;

/// A cell's number in the low half, and a cost in the high one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    #[inline(always)]
    pub fn new(cell: u32, cost: u32) -> Self {
        Self(u64::from(cost) << 32 | u64::from(cell))
    }

    #[inline(always)]
    pub fn cell(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn cost(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// An entry, and the rank of the leap that made it.
pub type Improvement = (Entry, u32);

/// The entries that were not stale, and the improvements that they made.
#[derive(Default)]
pub struct Tally {
    pub live: u32,
    pub improved: usize,
}

/// A leap, as a difference of cell numbers.
#[derive(Clone, Copy, Default)]
struct Stride {
    distance: u32,
    price: u32,
}

/// So many exits of a cell are taken with no test, since their number is hard to predict too.
const SURE_EXITS: usize = 2;

pub struct Relaxer<'a> {
    search: CostSearch<'a>,
    /// The flat table, which may be empty.
    exits: &'a [u8],
    /// For each eight leaps. Those past the eighth go nowhere, for an exit that is not there.
    strides: SmallVec<[[Stride; 16]; 1]>,
}

impl<'a> Relaxer<'a> {
    #[inline]
    pub fn new(search: CostSearch<'a>, exits: &'a [u8]) -> Self {
        let mut strides = SmallVec::<[[Stride; 16]; 1]>::new();
        let leaps = search.stencil.leaps().iter().zip(&search.tariff.prices);
        for (number, (leap, &price)) in leaps.enumerate().take_while(|_| !exits.is_empty()) {
            if number % 8 == 0 {
                strides.push(Default::default());
            }
            let distance = search.field.number(search.direction.offset(leap)) as u32;
            strides[number / 8][number % 8] = Stride { distance, price };
        }
        Self { search, exits, strides }
    }

    /// Lowers `labels`, and writes each improvement to `out`.
    #[inline(always)]
    pub fn relax(
        &self,
        entries: &[Entry],
        labels: &mut CellLabels,
        out: &mut Vec<Improvement>,
        budget: &Budget,
    ) -> Result<Tally> {
        let most = entries.len() * self.search.exits().longest + SURE_EXITS;
        if out.len() < most {
            out.resize(2 * most, Improvement::default());
        }
        let mut tally = Tally::default();
        for part in 0..self.strides.len() {
            let labels = &mut labels.complements[..];
            tally = match !self.search.costs.is_empty() && self.search.pays_ahead() {
                true => self.by_table::<true>(part, entries, labels, out, tally.improved),
                false => self.by_table::<false>(part, entries, labels, out, tally.improved),
            };
        }
        if self.strides.is_empty() || self.search.field.wraps() {
            return self.one_by_one(entries, labels, out, tally.improved, budget);
        }
        Ok(tally)
    }

    /// Takes the eight leaps of one part of the table.
    #[inline(always)]
    fn by_table<const PAYS_AHEAD: bool>(
        &self,
        part: usize,
        entries: &[Entry],
        labels: &mut [u32],
        out: &mut [Improvement],
        mut improved: usize,
    ) -> Tally {
        let (exits, strides) =
            (&self.exits[part * labels.len()..][..labels.len()], &self.strides[part]);
        let costs = if PAYS_AHEAD { &self.search.costs[..labels.len()] } else { self.search.costs };
        let mut live = 0;
        for entry in entries {
            let here = entry.cell() as usize;
            let own = if PAYS_AHEAD { 0 } else { costs.get(here).map_or(1, |&own| own) };
            let is_live = u32::from(labels[here] == !entry.cost());
            live += is_live;
            let (mut left, mut taken) = (u32::from(exits[here]) & is_live.wrapping_neg(), 0);
            while taken < SURE_EXITS || left != 0 {
                let leap = (left | 1 << 8).trailing_zeros() as usize;
                left &= left.wrapping_sub(1);
                taken += 1;
                let Stride { distance, price } = strides[leap % 16];
                let cell = entry.cell().wrapping_add(distance);
                let known = labels[cell as usize];
                let paid = if PAYS_AHEAD { costs[cell as usize] } else { own };
                let cost = entry.cost() + price * u32::from(paid);
                labels[cell as usize] = known.max(!cost);
                out[improved] = (Entry::new(cell, cost), (8 * part + leap) as u32);
                improved += usize::from(!cost > known);
            }
        }
        Tally { live, improved }
    }

    /// Takes the leaps that the table lacks.
    #[inline(never)]
    fn one_by_one(
        &self,
        entries: &[Entry],
        labels: &mut CellLabels,
        out: &mut [Improvement],
        mut improved: usize,
        budget: &Budget,
    ) -> Result<Tally> {
        let CostSearch { field, direction, stencil, .. } = self.search;
        let (exits, ranks) = (self.search.exits(), &self.search.entries().ranks[..]);
        let mut live = 0;
        for entry in entries {
            if labels.complements[entry.cell() as usize] != !entry.cost() {
                continue;
            }
            live += 1;
            let here = labels.point(entry.cell());
            for number in exits.of(here.plane()).iter().map(|&number| number as usize) {
                if (self.exits.is_empty()
                    || !field.contains(here + direction.offset(&stencil.leaps()[number])))
                    && let Some((there, price)) = self.search.step(number, here)
                {
                    let (cell, cost) = (labels.touch(there, budget)?, entry.cost() + price);
                    let known = labels.complements[cell];
                    labels.complements[cell] = known.max(!cost);
                    out[improved] = (Entry::new(cell as u32, cost), ranks[number]);
                    improved += usize::from(!cost > known);
                }
            }
        }
        Ok(Tally { live, improved })
    }
}
