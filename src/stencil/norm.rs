//! A lower bound on the price of any way, for any leaps.
//!
//! It is the greater of two norms, each as large as it can be while no leap costs less than it
//! measures. One charges for the longer side of the way and a little for the shorter, as the king, hex
//! and octile distances do. The other charges for both alike, which suits leapers. Being a norm, the
//! bound is consistent.

use super::{Bitboard, Vector, thinned};

/// The charges are fixed-point numbers below 2³², so no product with a distance overflows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Norm {
    /// The bits after the point.
    point: u32,
    longer: u64,
    /// Where x and y have one sign, and where they differ.
    shorter: [u64; 2],
    /// Zero if the other norm is never less.
    both: u64,
}

impl Norm {
    /// The norm of these offsets at their prices.
    pub fn of(field: Option<&Bitboard>, leaps: impl Iterator<Item = (Vector, u64)>) -> Self {
        let wraps = field.is_some_and(Bitboard::wraps);
        let fits = |Vector { x, y, .. }| {
            field.is_none_or(|field| field.contains(Vector::new(x.abs(), y.abs())))
        };
        let leaps = thinned(leaps.map(|(offset, price)| (offset.on(0), price)));
        let leaps = leaps.iter().filter(|&&(offset, _)| fits(offset));
        let leaps = leaps.map(|&(offset, price)| (sides(offset), price));
        let whole = leaps.clone().filter_map(|((long, ..), price)| price.checked_div(long)).min();
        let point = whole.map_or(0, |whole| whole.leading_zeros().saturating_sub(33));
        // The most that can be charged for a `side`, once `longer` is charged for the longer one.
        let most = |longer: u64, side: &dyn Fn(u64, u64, usize) -> u64| {
            let spare = leaps.clone().filter_map(|((long, short, slant), price)| {
                let spare = (u128::from(price) << point) - u128::from(longer * long);
                spare.checked_div(side(long, short, slant).into())
            });
            spare.min().map(|spare| spare.min(u32::MAX.into()) as u64)
        };
        let longer = most(0, &|long, _, _| long).unwrap_or(0);
        // Round a torus a way may slant either way.
        let shorter = [0, 1].map(|wanted| {
            most(longer, &|_, short, slant| short * u64::from(wraps || slant == wanted))
                .map_or(longer, |shorter| shorter.min(longer))
        });
        let both = most(0, &|long, short, _| long + short);
        let both = both.filter(|both| 2 * both > longer + shorter[0].min(shorter[1])).unwrap_or(0);
        Self { point, longer, shorter, both }
    }

    /// The bound, rounded up, since prices are whole.
    #[inline(always)]
    pub fn measure(&self, way: Vector) -> u64 {
        (self.unrounded(way) + ((1 << self.point) - 1)) >> self.point
    }

    #[inline(always)]
    pub fn unrounded(&self, way: Vector) -> u64 {
        let (long, short, slant) = sides(way);
        let by_longer = (self.longer * long).saturating_add(self.shorter[slant] * short);
        match self.both {
            0 => by_longer,
            both => by_longer.max((both * long).saturating_add(both * short)),
        }
    }
}

/// The longer side, the shorter, and 1 if their signs differ.
#[inline(always)]
fn sides(way: Vector) -> (u64, u64, usize) {
    let (x, y) = (way.x.unsigned_abs(), way.y.unsigned_abs());
    (x.max(y), x.min(y), usize::from(way.x ^ way.y < 0))
}
