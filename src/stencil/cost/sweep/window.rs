//! Relaxing one window until it is stable.
//!
//! Each tile has a rim of one cell, which collects the steps that leave it. The rim then moves over to
//! the lane of the tile beside. What has no lane there stays in the rim, for the window beside.

use fearless_simd::{Simd, prelude::*};

use super::{Block, Ground, Lane};
use crate::simd::outlined;
use crate::stencil::cost::tables::AROUND;

/// The places in [`AROUND`] of the steps along a row.
const WEST: usize = 3;
const EAST: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Down,
    Up,
}

pub type Lanes<S, L> = <L as Lane>::Vector<S>;

/// The cells of one row of every tile, between the two of the rim.
type Row<S, L> = [Lanes<S, L>; 10];

pub struct Window<S: Simd, L: Lane> {
    pub(super) simd: S,
    /// Which of the steps [`AROUND`] there are.
    pub(super) has_step: [bool; 8],
    /// What each step costs from each cell.
    pub(super) weights: [[[Lanes<S, L>; 8]; 8]; 8],
    pub(super) costs: [Row<S, L>; 10],
}

/// The vector work on a window. A search takes it as `dyn`, and so is compiled once for all SIMD levels.
pub trait Sweep<L> {
    /// Works out the weights of the window with this `number`.
    fn weigh(&mut self, ground: Ground, number: usize, prices: [Option<u32>; 8], pays_ahead: bool);

    /// Becomes `block`, swept down and up until it is stable, and gives the number of passes.
    fn settle(&mut self, block: &Block<L>, heading: Heading) -> u64;

    /// Whether anything has left the window on one `side`.
    fn has_rim(&self, side: (i64, i64)) -> bool;

    /// Lowers the `block` on one `side` by the rim. Gives the least improved cost in each of its tiles, and
    /// a bit for each tile that has one.
    fn spill(&self, side: (i64, i64), block: &mut Block<L>) -> ([L; 16], u64);
}

impl<S: Simd, L: Lane> Sweep<L> for Window<S, L> {
    fn weigh(&mut self, ground: Ground, number: usize, prices: [Option<u32>; 8], pays_ahead: bool) {
        outlined!(self.simd, {
            let exits = &ground.exits.blocks[number].0;
            let costs = ground.costs.map(|costs| &costs.0[number].0);
            let (zero, illegal) = (self.splat(L::default()), self.splat(L::UNREACHED));
            for (step, (price, (dx, dy))) in prices.into_iter().zip(AROUND).enumerate() {
                let Some(price) = price else { continue };
                let (price, bit) =
                    (self.splat(L::clamped(price)), self.splat(L::from(1u8 << step)));
                let [dx, dy] =
                    [dx, dy].map(|by| if pays_ahead { (by + 1) as usize % 3 } else { 1 });
                for y in 0..8 {
                    for x in 0..8 {
                        let weight = match costs {
                            Some(costs) => self.widen(&costs[y + dy][x + dx]) * price,
                            None => price,
                        };
                        let is_illegal = (self.widen(&exits[y][x]) & bit).simd_eq(zero);
                        self.weights[step][y][x] = is_illegal.select(illegal, weight);
                    }
                }
            }
        })
    }

    fn settle(&mut self, block: &Block<L>, mut heading: Heading) -> u64 {
        outlined!(self.simd, {
            let unreached = self.splat(L::UNREACHED);
            self.costs[0] = [unreached; 10];
            self.costs[9] = [unreached; 10];
            for (row, stored) in self.costs[1..].iter_mut().zip(&block.0) {
                (row[0], row[9]) = (unreached, unreached);
                for (lanes, &stored) in row[1..].iter_mut().zip(stored) {
                    *lanes = Lanes::<S, L>::load_array(self.simd, stored);
                }
            }
            // A pass leaves its own steps relaxed, but for those from the tiles that it has just entered.
            let (mut passes, mut is_other_due) = (0, true);
            loop {
                let [has_changed, has_crossed] = match heading {
                    Heading::Down => self.pass::<true>(),
                    Heading::Up => self.pass::<false>(),
                };
                passes += 1;
                if !(is_other_due || has_changed || has_crossed) {
                    break;
                }
                is_other_due = has_crossed;
                heading = if heading == Heading::Down { Heading::Up } else { Heading::Down };
            }
            passes
        })
    }

    fn has_rim(&self, side: (i64, i64)) -> bool {
        outlined!(self.simd, {
            let mut least = self.splat(L::UNREACHED);
            for along in 0..if side.0 * side.1 == 0 { 8 } else { 1 } {
                least = least.min(self.rim(side, along).0);
            }
            least.simd_lt(L::UNREACHED).any_true()
        })
    }

    fn spill(&self, side: (i64, i64), block: &mut Block<L>) -> ([L; 16], u64) {
        outlined!(self.simd, {
            let mut least = self.splat(L::UNREACHED);
            for along in 0..if side.0 * side.1 == 0 { 8 } else { 1 } {
                let (rim, [y, x]) = self.rim(side, along);
                least = least.min(self.lower(&mut block.0[y][x], rim));
            }
            (least.to_array(), least.simd_lt(L::UNREACHED).to_bitmask())
        })
    }
}

impl<S: Simd, L: Lane> Window<S, L> {
    #[inline(always)]
    pub fn new(simd: S, has_step: [bool; 8]) -> Self {
        let unreached = Lanes::<S, L>::splat(simd, L::UNREACHED);
        Self { simd, has_step, weights: [[[unreached; 8]; 8]; 8], costs: [[unreached; 10]; 10] }
    }

    #[inline(always)]
    pub(super) fn splat(&self, value: L) -> Lanes<S, L> {
        Lanes::<S, L>::splat(self.simd, value)
    }

    #[inline(always)]
    pub(super) fn widen<T: Copy + Into<L>>(&self, values: &[T; 16]) -> Lanes<S, L> {
        let mut wide = [L::default(); 16];
        for (wide, &value) in wide.iter_mut().zip(values) {
            *wide = value.into();
        }
        Lanes::<S, L>::load_array(self.simd, wide)
    }

    /// Relaxes each row from the one before and along itself. Says whether that changed a cell, and
    /// whether a step out of the last row did.
    #[inline(always)]
    fn pass<const DOWN: bool>(&mut self) -> [bool; 2] {
        let zero = self.splat(L::default());
        let mut changes = [zero; 2];
        for turn in 0..8 {
            let y = if DOWN { turn } else { 7 - turn };
            let mut row = self.costs[y + 1];
            if turn > 0 {
                self.relax_from::<DOWN>(if DOWN { y - 1 } else { y + 1 }, &mut row);
            }
            let (east, west) = (&self.weights[EAST][y], &self.weights[WEST][y]);
            for x in 0..8 {
                row[x + 2] = row[x + 2].min(L::plus(row[x + 1], east[x]));
                row[7 - x] = row[7 - x].min(L::plus(row[8 - x], west[7 - x]));
            }
            self.cross_sideways(&mut row);
            for (&new, &old) in row[1..9].iter().zip(&self.costs[y + 1][1..9]) {
                changes[0] |= new ^ old;
            }
            self.costs[y + 1] = row;
        }

        let (last, rim, first) = if DOWN { (7, 9, 1) } else { (0, 0, 8) };
        let mut row = self.costs[rim];
        self.relax_from::<DOWN>(last, &mut row);
        self.cross_sideways(&mut row);
        self.costs[rim] = row;
        let unreached = self.splat(L::UNREACHED);
        for (x, lanes) in row.into_iter().enumerate() {
            let moved =
                if DOWN { unreached.slide::<12>(lanes) } else { lanes.slide::<4>(unreached) };
            let old = self.costs[first][x];
            self.costs[first][x] = old.min(moved);
            if (1..9).contains(&x) {
                changes[1] |= old ^ old.min(moved);
            }
        }
        [changes[0].simd_eq(zero).any_false(), changes[1].simd_eq(zero).any_false()]
    }

    /// Lowers `row` by the steps to it from row `y`.
    #[inline(always)]
    fn relax_from<const DOWN: bool>(&self, y: usize, row: &mut Row<S, L>) {
        for shift in 0..3 {
            let step = if DOWN { 5 + shift } else { shift };
            if self.has_step[step] {
                for x in 0..8 {
                    let arrival = L::plus(self.costs[y + 1][x + 1], self.weights[step][y][x]);
                    row[x + shift] = row[x + shift].min(arrival);
                }
            }
        }
    }

    /// Moves the two ends of the rim into the tiles beside.
    #[inline(always)]
    fn cross_sideways(&self, row: &mut Row<S, L>) {
        let unreached = self.splat(L::UNREACHED);
        row[1] = row[1].min(self.is_column(0).select(unreached, L::shift_up(row[9])));
        row[8] = row[8].min(self.is_column(3).select(unreached, L::shift_down(row[0])));
    }

    #[inline(always)]
    pub(super) fn is_column(&self, column: u8) -> <Lanes<S, L> as SimdBase<S>>::Mask {
        self.widen(&[0u8, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3]).simd_eq(L::from(column))
    }

    /// The costs that have left the window on one `side`, at one place `along` each tile's edge, in the
    /// lanes of the window there. With them are that place's row and column.
    #[inline(always)]
    fn rim(&self, (dx, dy): (i64, i64), along: usize) -> (Lanes<S, L>, [usize; 2]) {
        let unreached = self.splat(L::UNREACHED);
        let [(from_x, x), (from_y, y)] = [dx, dy].map(|way| match way {
            0 => (along + 1, along),
            1.. => (9, 0),
            _ => (0, 7),
        });
        let rim = self.costs[from_y][from_x];
        let rim = match dx {
            0 => rim,
            1.. => self.is_column(0).select(rim.slide::<3>(rim), unreached),
            _ => self.is_column(3).select(rim.slide::<13>(rim), unreached),
        };
        let rim = match dy {
            0 => rim,
            1.. => rim.slide::<12>(unreached),
            _ => unreached.slide::<4>(rim),
        };
        (rim, [y, x])
    }

    /// Lowers `stored` to `arrival`. Gives the costs that improve, and all ones in the other lanes.
    #[inline(always)]
    pub(super) fn lower(&self, stored: &mut [L; 16], arrival: Lanes<S, L>) -> Lanes<S, L> {
        let old = Lanes::<S, L>::load_array(self.simd, *stored);
        let new = old.min(arrival);
        *stored = new.to_array();
        new.simd_eq(old).select(!self.splat(L::default()), new)
    }
}
