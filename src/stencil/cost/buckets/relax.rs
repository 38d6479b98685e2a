//! Taking the leaps from a batch of cells.
//!
//! Whether an entry is stale, and whether a leap improves on a cost, are hard to predict. So neither is
//! a branch: each pass writes everything down, and counts only some.

use smallvec::SmallVec;

use crate::stencil::cost::CostSearch;
use crate::stencil::{Bitboard, Point};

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

/// An entry, and the leap that made it.
pub type Improvement = (Entry, u32);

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
    pub locator: Locator,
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
        Self { search, exits, strides, locator: Locator::new(search.field) }
    }

    /// Lowers the complements in `labels`. Gives the number of live entries and of improvements.
    #[inline(always)]
    pub fn relax(
        &self,
        entries: &mut [Entry],
        labels: &mut [u32],
        out: &mut Vec<Improvement>,
    ) -> (usize, usize) {
        let mut live = 0;
        for at in 0..entries.len() {
            let entry = entries[at];
            entries[live] = entry;
            live += usize::from(labels[entry.cell() as usize] == !entry.cost());
        }
        let most = live * self.search.stencil.leaps().len();
        if out.len() < most {
            out.resize(2 * most, Improvement::default());
        }
        let mut count = 0;
        for plane in 0..self.strides.len() {
            count += match (self.search.costs.is_empty(), self.search.pays_ahead()) {
                (false, true) => {
                    self.by_table::<true>(plane, &entries[..live], labels, &mut out[count..])
                }
                _ => self.by_table::<false>(plane, &entries[..live], labels, &mut out[count..]),
            };
        }
        if self.exits.is_empty() || self.search.field.wraps() {
            count += self.one_by_one(&entries[..live], labels, &mut out[count..]);
        }
        (live, count)
    }

    /// Takes the eight leaps of one plane of the table.
    #[inline(always)]
    fn by_table<const PAYS_AHEAD: bool>(
        &self,
        plane: usize,
        entries: &[Entry],
        labels: &mut [u32],
        out: &mut [Improvement],
    ) -> usize {
        let (exits, strides) =
            (&self.exits[plane * labels.len()..][..labels.len()], &self.strides[plane]);
        let costs = if PAYS_AHEAD { &self.search.costs[..labels.len()] } else { self.search.costs };
        let mut count = 0;
        for entry in entries {
            let own =
                if PAYS_AHEAD { 0 } else { costs.get(entry.cell() as usize).map_or(1, |&own| own) };
            let mut left = u32::from(exits[entry.cell() as usize]);
            let mut round = 0;
            while round < SURE_EXITS || left != 0 {
                round += 1;
                let leap = (left | 256).trailing_zeros() as usize;
                left &= left.wrapping_sub(1);
                let Stride { distance, price } = strides[leap % 16];
                let cell = entry.cell().wrapping_add(distance);
                let known = labels[cell as usize];
                let paid = if PAYS_AHEAD { costs[cell as usize] } else { own };
                let cost = entry.cost() + price * u32::from(paid);
                labels[cell as usize] = known.max(!cost);
                out[count] = (Entry::new(cell, cost), (8 * plane + leap) as u32);
                count += usize::from(!cost > known);
            }
        }
        count
    }

    /// Takes the leaps that the table lacks.
    #[inline(never)]
    fn one_by_one(&self, entries: &[Entry], labels: &mut [u32], out: &mut [Improvement]) -> usize {
        let CostSearch { field, direction, stencil, .. } = self.search;
        let mut count = 0;
        for entry in entries {
            let here = self.locator.point(entry.cell());
            for (number, leap) in stencil.leaps().iter().enumerate() {
                if (self.exits.is_empty() || !field.contains(here + direction.offset(leap)))
                    && let Some((there, price)) = self.search.step(number, here)
                {
                    let (cell, cost) = (field.number(there), entry.cost() + price);
                    let known = labels[cell];
                    labels[cell] = known.max(!cost);
                    out[count] = (Entry::new(cell as u32, cost), number as u32);
                    count += usize::from(!cost > known);
                }
            }
        }
        count
    }
}

/// Finds a cell from its number, by a multiplication in place of the division.
#[derive(Clone, Copy)]
pub struct Locator {
    width: u64,
    reciprocal: u64,
}

impl Locator {
    #[inline]
    pub fn new(field: &Bitboard) -> Self {
        let width = field.width as u64;
        Self { width, reciprocal: (1u64 << 63).div_ceil(width) }
    }

    #[inline(always)]
    pub fn point(self, cell: u32) -> Point {
        let y = ((u128::from(2 * u64::from(cell)) * u128::from(self.reciprocal)) >> 64) as u64;
        Point::new((u64::from(cell) - y * self.width) as i64, y as i64)
    }
}
