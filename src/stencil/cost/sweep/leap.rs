//! Taking one leap from a whole window: it [departs](Transfer::depart) from some planes, and
//! [lands](Transfer::land) on one.

use fearless_simd::{Simd, prelude::*};

use super::window::{Lanes, Sweep, Window};
use super::{Block, Lane};
use crate::simd::outlined;

/// The vector work between planes.
pub trait Transfer<L>: Sweep<L> {
    /// Writes what a `step` costs from each cell, given the cells of each tile from which it is `legal`.
    fn weigh_leap(
        &self,
        legal: [u64; 16],
        costs: Option<&Block<u16, 10>>,
        step: (i64, i64),
        terms: [u32; 2],
        weights: &mut Block<L>,
    );

    /// Sets what the step to one of the eight neighbours costs when it [settles](Sweep::settle), if there is one.
    fn set_weights(&mut self, step: usize, weights: Option<&Block<L>>);

    /// Becomes the least of `sources` plus the `weights`, moved by a `step`. Of the rim, only the
    /// sides that the step leads to mean anything.
    fn depart(&mut self, sources: &[&Block<L>], weights: &Block<L>, step: (i64, i64));

    /// Whether any cell has a cost.
    fn is_reached(&self) -> bool;

    /// Lowers `block`, and gives the least improved cost.
    fn land(&self, block: &mut Block<L>) -> L;
}

impl<S: Simd, L: Lane> Transfer<L> for Window<S, L> {
    fn weigh_leap(
        &self,
        legal: [u64; 16],
        costs: Option<&Block<u16, 10>>,
        step: (i64, i64),
        terms: [u32; 2],
        weights: &mut Block<L>,
    ) {
        outlined!(self.simd, {
            let [price, toll] =
                [self.splat(L::clamped(terms[0])), self.splat(L::clamped(terms[1]))];
            let (dx, dy) = ((step.0 + 1) as usize % 3, (step.1 + 1) as usize % 3);
            for y in 0..8 {
                let row = self.widen(&legal.map(|tile| (tile >> (8 * y)) as u8));
                for x in 0..8 {
                    let paid = match costs {
                        Some(costs) => self.widen(&costs.0[y + dy][x + dx]) * price,
                        None => price,
                    };
                    let is_illegal = (row & L::from(1u8 << x)).simd_eq(L::default());
                    weights.0[y][x] =
                        is_illegal.select(self.splat(L::UNREACHED), paid + toll).to_array();
                }
            }
        })
    }

    fn set_weights(&mut self, step: usize, weights: Option<&Block<L>>) {
        outlined!(self.simd, {
            if std::mem::replace(&mut self.has_step[step], weights.is_some()) || weights.is_some() {
                for (at, lanes) in self.weights[step].as_flattened_mut().iter_mut().enumerate() {
                    let weights =
                        weights.map_or([L::UNREACHED; 16], |weights| weights.0[at / 8][at % 8]);
                    *lanes = Lanes::<S, L>::load_array(self.simd, weights);
                }
            }
        })
    }

    fn depart(&mut self, sources: &[&Block<L>], weights: &Block<L>, (dx, dy): (i64, i64)) {
        outlined!(self.simd, {
            let unreached = self.splat(L::UNREACHED);
            let (left, top) = ((dx + 1) as usize % 3, (dy + 1) as usize % 3);
            for y in 0..8 {
                let mut least = [unreached; 8];
                for source in sources {
                    for (least, &costs) in least.iter_mut().zip(&source.0[y]) {
                        *least = least.min(Lanes::<S, L>::load_array(self.simd, costs));
                    }
                }
                let row = &mut self.costs[top + y];
                for x in 0..8 {
                    row[left + x] =
                        L::plus(least[x], Lanes::<S, L>::load_array(self.simd, weights.0[y][x]));
                }
            }
            self.cross((dx, dy));
        })
    }

    fn is_reached(&self) -> bool {
        outlined!(self.simd, {
            let mut least = self.splat(L::UNREACHED);
            for row in &self.costs[1..9] {
                for &costs in &row[1..9] {
                    least = least.min(costs);
                }
            }
            least.simd_lt(L::UNREACHED).any_true()
        })
    }

    fn land(&self, block: &mut Block<L>) -> L {
        outlined!(self.simd, {
            let mut least = self.splat(L::UNREACHED);
            for (row, stored) in self.costs[1..9].iter().zip(&mut block.0) {
                for (&arrival, stored) in row[1..9].iter().zip(stored) {
                    least = least.min(self.lower(stored, arrival));
                }
            }
            least.reduce_min()
        })
    }
}

impl<S: Simd, L: Lane> Window<S, L> {
    /// Moves the part of the rim that a `step` has filled into the tiles beside.
    #[inline(always)]
    fn cross(&mut self, (dx, dy): (i64, i64)) {
        let unreached = self.splat(L::UNREACHED);
        for y in 0..if dx == 0 { 0 } else { 10 } {
            let row = &self.costs[y];
            if dx > 0 {
                self.costs[y][1] = self.is_column(0).select(unreached, L::shift_up(row[9]));
            } else {
                self.costs[y][8] = self.is_column(3).select(unreached, L::shift_down(row[0]));
            }
        }
        for x in 0..if dy == 0 { 0 } else { 10 } {
            if dy > 0 {
                self.costs[1][x] = unreached.slide::<12>(self.costs[9][x]);
            } else {
                self.costs[8][x] = self.costs[0][x].slide::<4>(unreached);
            }
        }
    }
}
