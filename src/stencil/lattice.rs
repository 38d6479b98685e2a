//! The cells that sums and differences of some leaps can reach.

use super::{Leap, Vector};

pub fn spans(leaps: &[Leap], way: Vector) -> bool {
    // Euclid's algorithm on x leaves one slanting vector, and one straight down of this height.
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
    let (x, y) = (i128::from(way.x), i128::from(way.y));
    let times = x.checked_div(slant.0).unwrap_or(0);
    let rest = y - times * slant.1;
    times * slant.0 == x && rest.checked_rem(height).unwrap_or(rest) == 0
}
