//! What a step does to the pairing of the loose ends.
//!
//! Ends are named by their rank among the ends, so a pairing means the same in every pattern that has as many.

use fearless_simd::{Simd, prelude::*, u8x32};

pub const MOST_ENDS: usize = 32;

/// The rank of each end's mate, and zeros past the last.
pub type Mates = [u8; MOST_ENDS];

/// A new piece of path between two places. Each is an old end, which is then none, or a new end.
#[derive(Clone, Copy, PartialEq)]
pub struct Splice {
    /// Half the number of ends before it.
    pub pairs: u8,
    /// Twice the rank of an old end before the splice; or one more than twice that of a new end after it.
    places: [u8; 2],
    /// Small for few ends, and different for each splice.
    pub number: u16,
}

impl Splice {
    pub const NOTHING: Self = Self { pairs: 0, places: [1, 1], number: 0 };

    #[inline(always)]
    pub fn new(pairs: u32, [a, b]: [u32; 2]) -> Self {
        // With p pairs there are fewer than 4(p + 1) places, and the squares below that add up to this.
        let first = 8 * pairs * (pairs + 1) * (2 * pairs + 1) / 3;
        let number = first + a.min(b) * 4 * (pairs + 1) + a.max(b);
        Self { pairs: pairs as u8, places: [a as u8, b as u8], number: number as u16 }
    }

    /// Whether it keeps all matchings apart, and closes no cycle: it does unless it joins two old ends.
    #[inline(always)]
    pub fn is_one_to_one(self) -> bool {
        (self.places[0] | self.places[1]) % 2 == 1
    }

    pub fn pairs_after(self) -> usize {
        usize::from(self.pairs + self.places[0] % 2 + self.places[1] % 2) - 1
    }

    /// A function from the mates before to those after, unless a cycle is closed.
    #[inline(always)]
    pub fn action<S: Simd>(self, simd: S) -> impl Fn(&Mates) -> Option<Mates> {
        let ranks =
            u8x32::simd_from(simd, std::array::from_fn::<u8, MOST_ENDS, _>(|rank| rank as u8));
        let splat = move |byte: u8| u8x32::splat(simd, byte);
        let [low, high] = [self.places[0].min(self.places[1]), self.places[0].max(self.places[1])];
        // Between the ranks before and after lie those of the ends that stay.
        let (mut new_ranks, mut old_ranks) = (ranks, ranks);
        for (kind, ranks) in [(0, &mut new_ranks), (1, &mut old_ranks)] {
            for place in [high, low].into_iter().filter(|place| place % 2 == kind) {
                *ranks = ranks.simd_gt(splat(place / 2)).select(*ranks - splat(1), *ranks);
            }
            for place in [low, high].into_iter().filter(|place| place % 2 != kind) {
                *ranks = ranks.simd_ge(splat(place / 2)).select(*ranks + splat(1), *ranks);
            }
        }
        let is_end = ranks.simd_lt(splat(2 * self.pairs_after() as u8));
        let renamed: Mates = new_ranks.into();
        #[inline(always)]
        move |mates: &Mates| {
            let mate = |place: u8| mates[usize::from(place / 2) % MOST_ENDS];
            let far_end = |place: u8| {
                if place % 2 == 1 {
                    place / 2
                } else {
                    renamed[usize::from(mate(place)) % MOST_ENDS]
                }
            };
            let [a, b] = [splat(far_end(low)), splat(far_end(high))];
            let kept = new_ranks.swizzle_dyn(u8x32::simd_from(simd, *mates).swizzle_dyn(old_ranks));
            let after = ranks.simd_eq(a).select(b, ranks.simd_eq(b).select(a, kept));
            (self.is_one_to_one() || mate(low) != high / 2)
                .then(|| is_end.select(after, splat(0)).into())
        }
    }
}
