//! What leaps cost.

use super::Direction;
use crate::stencil::{Bitboard, Leap, Norm, Vector};

/// Each price multiplies the cost of a cell, if the tariff charges for one. A toll is added to that.
#[derive(Clone, Debug, Default)]
pub struct Tariff {
    pub(super) prices: Vec<u32>,
    /// Empty if there are none. Only the kernels for several planes charge them.
    pub(super) tolls: Vec<u32>,
    /// The price and the toll of the cheapest leap, and of the costliest.
    pub(super) extremes: [[u32; 2]; 2],
    /// It measures prices or, where there are tolls, whole costs.
    pub norm: Norm,
    /// The end of a leap whose cell is paid for: the one that a search in this direction arrives at.
    pub paid_end: Option<Direction>,
    /// Sums past this would not compare truly.
    pub ceiling: u32,
    /// The most that it can cost to change planes in one cell, if only cells are goals.
    pub costliest_turn: Option<u32>,
}

impl Tariff {
    pub fn new(field: Option<&Bitboard>, leaps: &[Leap], prices: Vec<u32>) -> Self {
        let ends = [prices.iter().min(), prices.iter().max()];
        let priced = leaps.iter().zip(&prices).map(|(leap, &price)| (leap.offset, price.into()));
        Self {
            extremes: ends.map(|end| [end.map_or(1, |&end| end), 0]),
            norm: Norm::of(field, priced),
            prices,
            ceiling: u32::MAX,
            ..Self::default()
        }
    }

    /// A price of one for each of so many leaps, which have these offsets.
    pub fn of_moves(field: Option<&Bitboard>, offsets: &[Vector], leaps: usize) -> Self {
        let norm = Norm::of(field, offsets.iter().map(|&offset| (offset, 1)));
        Self {
            prices: vec![1; leaps],
            extremes: [[1, 0]; 2],
            norm,
            ceiling: u32::MAX,
            ..Self::default()
        }
    }

    /// With a price and a toll for each leap, on cells whose least and greatest costs never change.
    pub fn with_tolls(
        field: Option<&Bitboard>,
        leaps: &[Leap],
        terms: &[[u32; 2]],
        [least, most]: [u64; 2],
    ) -> Self {
        let cheapest = terms.iter().min_by_key(|&&terms| charge(terms, least));
        let costliest = terms.iter().max_by_key(|&&terms| charge(terms, most));
        let priced =
            leaps.iter().zip(terms).map(|(leap, &terms)| (leap.offset, charge(terms, least)));
        Self {
            prices: terms.iter().map(|&[price, _]| price).collect(),
            tolls: terms.iter().map(|&[_, toll]| toll).collect(),
            extremes: [cheapest, costliest].map(|terms| terms.map_or([1, 0], |&terms| terms)),
            norm: Norm::of(field, priced),
            ceiling: u32::MAX,
            ..Self::default()
        }
    }

    /// What the norm is to be multiplied by, where no cell costs less than `least`.
    #[inline]
    pub fn norm_factor(&self, least: u64) -> u64 {
        if self.tolls.is_empty() { least } else { 1 }
    }

    #[inline(always)]
    pub(super) fn toll(&self, leap: usize) -> u32 {
        self.tolls.get(leap).map_or(0, |&toll| toll)
    }
}

#[inline]
pub fn charge([price, toll]: [u32; 2], cost: u64) -> u64 {
    u64::from(price) * cost + u64::from(toll)
}
