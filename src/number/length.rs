//! Lengths of the form a + b√2, compared exactly as integers.
//!
//! A diagonal and a straight step are the two terms of a convergent of √2. No fraction with a
//! smaller denominator lies between it and √2, so two routes with fewer than 3×10⁹ diagonals
//! compare as their true lengths do.

use std::f64::consts::SQRT_2;

/// The units in which a bare board measures routes.
pub struct Length;

impl Length {
    pub const STRAIGHT: u64 = 3_166_815_962;
    pub const DIAGONAL: u64 = 4_478_554_083;

    /// The length of the shortest octile route over open ground.
    #[inline]
    pub fn octile(dx: u64, dy: u64) -> u64 {
        (dx.max(dy) * Self::STRAIGHT).saturating_add(dx.min(dy) * (Self::DIAGONAL - Self::STRAIGHT))
    }

    pub fn to_f64(units: u64) -> f64 {
        // DIAGONAL² − 2·STRAIGHT² = 1, so DIAGONAL is its own inverse modulo STRAIGHT.
        let diagonals = units % Self::STRAIGHT * (Self::DIAGONAL % Self::STRAIGHT) % Self::STRAIGHT;
        let straights = (units - diagonals * Self::DIAGONAL) / Self::STRAIGHT;
        straights as f64 + diagonals as f64 * SQRT_2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_units_solve_pells_equation() {
        assert_eq!(
            u128::from(Length::DIAGONAL).pow(2),
            2 * u128::from(Length::STRAIGHT).pow(2) + 1
        );
    }

    #[test]
    fn units_convert_back() {
        assert_eq!(Length::to_f64(Length::octile(1_000_000, 7)), 999_993.0 + 7.0 * SQRT_2);
    }
}
