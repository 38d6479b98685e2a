//! The cells that sums and differences of some leaps can reach.

use super::{Leap, Point};

/// Its basis is one slanting vector, and one straight down of some height. Either may be zero.
pub struct Lattice {
    slant: (i128, i128),
    height: i128,
}

impl Lattice {
    /// By Euclid's algorithm on x.
    pub fn of(leaps: &[Leap]) -> Self {
        let (mut slant, mut height) = ((0i128, 0i128), 0i128);
        for leap in leaps {
            let mut other = (i128::from(leap.offset.x), i128::from(leap.offset.y));
            while other.0 != 0 {
                let times = slant.0 / other.0;
                (slant, other) = (other, (slant.0 - times * other.0, slant.1 - times * other.1));
            }
            height = num_integer::gcd(height, other.1);
            slant.1 = slant.1.checked_rem(height).unwrap_or(slant.1);
        }
        Self { slant, height }
    }

    /// The same for two points exactly if the way between them is on the lattice.
    pub fn coset(&self, point: Point) -> (i128, i128) {
        let (x, y) = (i128::from(point.x), i128::from(point.y));
        let times = x.checked_div_euclid(self.slant.0).unwrap_or(0);
        let rest = y - times * self.slant.1;
        (x - times * self.slant.0, rest.checked_rem_euclid(self.height).unwrap_or(rest))
    }
}
