//! Which runs a route may go on with.

use super::stops::STRAIGHT;
use crate::stencil::Vector;

/// A set of runs: bits 0 to 3 are the straight directions, and bit 4 + d is the diagonal between
/// direction d and the next.
pub type Runs = u8;

/// How a point was reached: the number of a bit in [`Runs`], or this for the start.
pub const NO_HEADING: u8 = 8;

/// For each heading and each 3×3 neighbourhood, the runs that a diagonals-first route may go on with.
pub static ONWARD: [[Runs; 512]; 9] = {
    const fn is_open(around: usize, a: Vector, b: Vector) -> bool {
        around >> (4 + a.x + b.x + 3 * (a.y + b.y)) & 1 == 1
    }
    let (mut table, mut entry) = ([[0; 512]; 9], 0);
    while entry < 9 * 512 {
        let (heading, around) = (entry / 512, entry % 512);
        let (mut legal, mut corners, mut d) = (0, 0, 0);
        while d < 4 {
            let (this, next, still) = (STRAIGHT[d], STRAIGHT[(d + 1) % 4], Vector::new(0, 0));
            let straight = is_open(around, this, still);
            legal |= (straight as u8) << d;
            legal |= ((straight && is_open(around, next, still) && is_open(around, this, next))
                as u8)
                << (4 + d);
            // A turn to this side is called for only if the cell behind it is blocked.
            if d % 2 != heading % 2 && !is_open(around, this, STRAIGHT[(heading + 2) % 4]) {
                corners |= 1 << d | 1 << (4 + if (d + 1) % 4 == heading { d } else { heading % 4 });
            }
            d += 1;
        }
        table[heading][around] = legal
            & match heading {
                0..4 => 1 << heading | corners,
                4..8 => 1 << heading | 1 << (heading % 4) | 1 << ((heading + 1) % 4),
                _ => !0,
            };
        entry += 1;
    }
    table
};
