//! Arithmetic on residues and on slices of them, for any `u64` modulus.
//!
//! The slice loops are written for the compiler to vectorise when the modulus fits 32 bits, and
//! are always inlined so that they take the SIMD level of their caller.

use num_integer::Integer;

use super::{Adder, WideModular};
use crate::{Error, Result};

const LOW_HALF: u64 = u32::MAX as u64;

#[derive(Clone, Copy, Debug)]
pub struct Modulus(u64);

impl Modulus {
    #[inline]
    pub fn new(modulus: u64) -> Result<Self> {
        if modulus == 0 { Err(Error::ZeroModulus) } else { Ok(Self(modulus)) }
    }

    /// The modulus `base` to the power `exponent`, which divides this one.
    pub fn factor(self, base: u64, exponent: u32) -> Self {
        Self(base.pow(exponent))
    }

    #[inline(always)]
    pub fn get(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn reduce(self, wide: u128) -> u64 {
        (wide % u128::from(self.0)) as u64
    }

    #[inline(always)]
    pub fn add(self, a: u64, b: u64) -> u64 {
        WideModular(self.0).add(a, b)
    }

    #[inline(always)]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        a.wrapping_sub(b).wrapping_add(if a < b { self.0 } else { 0 })
    }

    #[inline(always)]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1 % self.0, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// The inverse of `a`, which must share no factor with the modulus.
    pub fn inverse(self, a: u64) -> u64 {
        let inverse = match i64::try_from(self.0) {
            Ok(modulus) => i128::from((a as i64).extended_gcd(&modulus).x),
            Err(_) => i128::from(a).extended_gcd(&self.0.into()).x,
        };
        inverse.rem_euclid(self.0.into()) as u64
    }

    /// The sum of the pairwise products, over the shorter slice.
    #[inline(always)]
    pub fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        if self.0 <= LOW_HALF {
            let (mut wrapped, mut high) = (0u64, 0u64);
            for (&a, &b) in a.iter().zip(b) {
                let product = (a & LOW_HALF) * (b & LOW_HALF);
                wrapped = wrapped.wrapping_add(product);
                high += product >> 32;
            }
            let low = wrapped.wrapping_sub(high << 32);
            self.reduce((u128::from(high) << 32) + u128::from(low))
        } else {
            let (mut sum, mut carries) = (0u128, 0u64);
            for (&a, &b) in a.iter().zip(b) {
                let (next, carry) = sum.overflowing_add(u128::from(a) * u128::from(b));
                (sum, carries) = (next, carries + u64::from(carry));
            }
            let high = self.reduce(u128::from(carries) << 64 | sum >> 64);
            self.reduce(u128::from(high) << 64 | u128::from(sum as u64))
        }
    }

    /// Takes `factor` times `source` from `target`, with one division for the whole slice.
    #[inline(always)]
    pub fn sub_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        if self.0 <= LOW_HALF {
            let (factor, modulus) = (factor & LOW_HALF, self.0 & LOW_HALF);
            let ratio = ((factor << 32) / modulus) & LOW_HALF;
            for (target, &source) in target.iter_mut().zip(source) {
                let source = source & LOW_HALF;
                let loose = factor * source - ((ratio * source) >> 32) * modulus;
                *target = self.sub(*target, loose.min(loose.wrapping_sub(modulus)));
            }
        } else {
            let (factor, modulus) = (u128::from(factor), u128::from(self.0));
            let ratio = u128::from(((factor << 64) / modulus) as u64);
            for (target, &source) in target.iter_mut().zip(source) {
                let source = u128::from(source);
                let loose = factor * source - ((ratio * source) >> 64) * modulus;
                *target = self.sub(*target, loose.min(loose.wrapping_sub(modulus)) as u64);
            }
        }
    }
}
