//! Taking the leaps from a batch of cells.
//!
//! Whether an entry is stale, and whether a leap improves on a cost, are hard to predict. So neither is
//! a branch: each pass writes everything down, and counts only some.

use prefetch_index::prefetch_index;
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

/// The states that were expanded, and the improvements that they made.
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
    toll: u32,
    rank: u32,
}

/// So many exits of a cell are taken with no test, since their number is hard to predict too.
const SURE_EXITS: usize = 2;

/// Past so many labels, what an entry and its first leap will read is fetched so many entries ahead.
const CACHED_LABELS: usize = 1 << 20;
const LOOKAHEAD: usize = 12;

pub struct Relaxer<'a> {
    search: CostSearch<'a>,
    /// The flat table, which may be empty.
    exits: &'a [u8],
    /// For each eight leaps, and each plane. Those past the eighth go nowhere, for an exit that is not there.
    strides: SmallVec<[Stride; 16], 1>,
}

impl<'a> Relaxer<'a> {
    #[inline]
    pub fn new(search: CostSearch<'a>, exits: &'a [u8]) -> Self {
        let mut strides = SmallVec::<[Stride; 16], 1>::new();
        let (planes, parts) = (
            search.planes(),
            if exits.is_empty() { 0 } else { search.exits().longest.div_ceil(8) },
        );
        strides.resize(parts * planes, Default::default());
        for plane in (0..planes).take_while(|_| parts > 0) {
            for (at, number) in
                search.exits().of(plane).iter().map(|&number| number as usize).enumerate()
            {
                let offset = search.direction.offset(&search.stencil.leaps()[number]);
                strides[at / 8 * planes + plane][at % 8] = Stride {
                    distance: search
                        .field
                        .number(offset)
                        .wrapping_mul(planes)
                        .wrapping_add(offset.plane()) as u32,
                    price: search.tariff.prices[number],
                    toll: search.tariff.toll(number),
                    rank: search.entries().ranks[number],
                };
            }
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
        let pays_ahead = !self.search.costs.is_empty() && self.search.pays_ahead();
        for part in
            0..if self.exits.is_empty() { 0 } else { self.search.exits().longest.div_ceil(8) }
        {
            tally = match (pays_ahead, self.search.planes() > 1) {
                (true, false) => {
                    self.by_table::<true, false>(part, entries, labels, out, tally.improved)
                }
                (false, false) => {
                    self.by_table::<false, false>(part, entries, labels, out, tally.improved)
                }
                (true, true) => {
                    self.by_table::<true, true>(part, entries, labels, out, tally.improved)
                }
                (false, true) => {
                    self.by_table::<false, true>(part, entries, labels, out, tally.improved)
                }
            };
        }
        if self.strides.is_empty() || self.search.field.wraps() {
            return self.one_by_one(entries, labels, out, tally.improved, budget);
        }
        Ok(tally)
    }

    /// Takes the eight leaps of one part of the table.
    #[inline(always)]
    fn by_table<const PAYS_AHEAD: bool, const HAS_PLANES: bool>(
        &self,
        part: usize,
        entries: &[Entry],
        labels: &mut CellLabels,
        out: &mut [Improvement],
        mut improved: usize,
    ) -> Tally {
        let (planes, labels) = (labels.planes, &mut labels.complements[..]);
        let (exits, strides) = (
            &self.exits[part * labels.len()..][..labels.len()],
            &self.strides[part * planes.value..],
        );
        let costs = if PAYS_AHEAD && !HAS_PLANES {
            &self.search.costs[..labels.len()]
        } else {
            self.search.costs
        };
        // A cell's number on the field, and its plane.
        let split = |cell: u32| match HAS_PLANES {
            true => <[u32; 2]>::from(planes.div_rem(cell)).map(|part| part as usize),
            false => [cell as usize, 0],
        };
        let ground = |[number, plane]: [usize; 2]| number + plane * self.search.pitch;
        let cells = self.search.field.cells();
        let state_planes = self.search.state_planes();
        let mut live = 0;
        for (at, entry) in entries.iter().enumerate() {
            if let Some(later) =
                entries.get(at + LOOKAHEAD).filter(|_| HAS_PLANES && labels.len() > CACHED_LABELS)
            {
                let [number, plane] = split(later.cell());
                let next = later.cell().wrapping_add(strides[plane][0].distance);
                prefetch_index(&*labels, later.cell() as usize);
                prefetch_index(&*labels, next as usize);
                prefetch_index(exits, plane * cells + number);
                prefetch_index(costs, ground(split(next)));
            }
            let (here, [number, plane]) = (entry.cell() as usize, split(entry.cell()));
            let strides = &strides[plane];
            let own = if PAYS_AHEAD {
                0
            } else {
                costs.get(ground([number, plane])).map_or(1, |&own| own)
            };
            let is_live = u32::from(labels[here] == !entry.cost());
            live += is_live & u32::from(!HAS_PLANES || plane < state_planes);
            let (mut left, mut taken) =
                (u32::from(exits[plane * cells + number]) & is_live.wrapping_neg(), 0);
            while taken < SURE_EXITS || left != 0 {
                let leap = (left | 1 << 8).trailing_zeros() as usize;
                left &= left.wrapping_sub(1);
                taken += 1;
                let Stride { distance, price, toll, rank } = strides[leap % 16];
                let cell = entry.cell().wrapping_add(distance);
                let known = labels[cell as usize];
                let paid = if PAYS_AHEAD { costs[ground(split(cell))] } else { own };
                let cost =
                    entry.cost() + price * u32::from(paid) + if HAS_PLANES { toll } else { 0 };
                labels[cell as usize] = known.max(!cost);
                out[improved] = (Entry::new(cell, cost), rank);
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
            let here = labels.point(entry.cell());
            live += u32::from(here.plane() < self.search.state_planes());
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
