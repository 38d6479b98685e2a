//! Arithmetic on residues and on slices of them, for any `u64` modulus.
//!
//! The slice loops are vectorised for small moduli, and are always inlined so that they take the SIMD level of their caller.

use fearless_simd::{Simd, mask64x8, prelude::*, u64x8};
use num_integer::Integer;

use super::{Adder, WideModular};
use crate::{Error, Result};

const LOW_HALF: u64 = u32::MAX as u64;

/// The largest modulus whose products can be added up a few at a time in one word.
pub const NARROW: u64 = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub struct Modulus {
    value: u64,
    /// 2⁶⁴ over the value, which turns a remainder into two multiplications (Barrett).
    reciprocal: u64,
    /// The residue of 2³².
    high_unit: u64,
}

impl Modulus {
    #[inline]
    pub fn new(modulus: u64) -> Result<Self> {
        if modulus == 0 { Err(Error::ZeroModulus) } else { Ok(Self::of(modulus)) }
    }

    /// The modulus `base` to the power `exponent`, which divides this one.
    pub fn factor(self, base: u64, exponent: u32) -> Self {
        Self::of(base.pow(exponent))
    }

    fn of(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value, high_unit: (1 << 32) % value }
    }

    #[inline(always)]
    pub fn get(self) -> u64 {
        self.value
    }

    #[inline(always)]
    pub fn reduce(self, wide: u128) -> u64 {
        u64::try_from(wide)
            .map_or_else(|_| (wide % u128::from(self.value)) as u64, |word| self.reduce_word(word))
    }

    #[inline(always)]
    fn reduce_word(self, word: u64) -> u64 {
        let loose =
            word - ((u128::from(word) * u128::from(self.reciprocal)) >> 64) as u64 * self.value;
        loose.min(loose.wrapping_sub(self.value))
    }

    #[inline(always)]
    pub fn add(self, a: u64, b: u64) -> u64 {
        WideModular(self.value).add(a, b)
    }

    #[inline(always)]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        a.wrapping_sub(b).wrapping_add(if a < b { self.value } else { 0 })
    }

    #[inline(always)]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1 % self.value, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// The inverse of `a`, which must share no factor with the modulus.
    pub fn inverse(self, a: u64) -> u64 {
        let inverse = match i64::try_from(self.value) {
            Ok(modulus) => i128::from((a as i64).extended_gcd(&modulus).x),
            Err(_) => i128::from(a).extended_gcd(&self.value.into()).x,
        };
        inverse.rem_euclid(self.value.into()) as u64
    }

    /// The sum of the pairwise products, over the shorter slice.
    #[inline(always)]
    pub fn dot<S: Simd>(self, simd: S, a: &[u64], b: &[u64]) -> u64 {
        let len = a.len().min(b.len());
        let (a, b) = (&a[..len], &b[..len]);
        if self.value <= NARROW && len >= 8 {
            // The last vector overlaps the one before, and keeps only the lanes that are new.
            let last = mask64x8::from_bitmask(simd, 0xff00 >> (len % 8))
                .select(low_halves(simd, &a[len - 8..]), u64x8::splat(simd, 0));
            let mut sum = (last & LOW_HALF) * low_halves(simd, &b[len - 8..]);
            // Products are below 2⁶⁰ and a folded sum below 2⁶² + 2³², so eight more fit.
            let (a, b) = (a.as_chunks::<8>().0, b.as_chunks::<8>().0);
            for (number, (a, b)) in a.iter().zip(b).enumerate() {
                sum += low_halves(simd, a) * low_halves(simd, b);
                if number % 8 == 7 {
                    sum = self.fold(sum);
                }
            }
            self.reduce_word(self.fold(self.fold(sum)).reduce_sum())
        } else {
            let (mut sum, mut carries) = (0u128, 0u64);
            for (&a, &b) in a.iter().zip(b) {
                let (next, carry) = sum.overflowing_add(u128::from(a) * u128::from(b));
                (sum, carries) = (next, carries + u64::from(carry));
            }
            if self.value <= LOW_HALF {
                return self.reduce_word(
                    self.reduce_word((sum >> 32) as u64) << 32 | sum as u64 & LOW_HALF,
                );
            }
            let high = self.reduce(u128::from(carries) << 64 | sum >> 64);
            self.reduce(u128::from(high) << 64 | u128::from(sum as u64))
        }
    }

    /// Adds the product of two polynomials to `out`, as far as that reaches. `scratch` is overwritten.
    #[inline(always)]
    pub fn add_product<S: Simd>(
        self,
        simd: S,
        out: &mut [u64],
        a: &[u64],
        b: &[u64],
        scratch: &mut Vec<u64>,
    ) {
        scratch.clear();
        if self.value > NARROW {
            scratch.extend(b.iter().rev());
            for (power, out) in out.iter_mut().enumerate() {
                let (from_a, from_b) =
                    ((power + 1).saturating_sub(b.len()), b.len().saturating_sub(power + 1));
                *out = self.add(
                    *out,
                    self.dot(simd, a.get(from_a..).unwrap_or_default(), &scratch[from_b..]),
                );
            }
            return;
        }
        // The lanes are 16 powers of the product, so no sum runs across them.
        scratch.extend_from_slice(&[0; 15]);
        scratch.extend_from_slice(b);
        scratch.extend_from_slice(&[0; 15]);
        for (block, out) in out.chunks_mut(16).enumerate() {
            let used = (16 * block + 1).saturating_sub(b.len())..a.len().min(16 * block + 16);
            let Some(factors) = a.get(used.clone()).filter(|factors| !factors.is_empty()) else {
                continue;
            };
            let windows = scratch[16 * block + 16 - used.end..].windows(16);
            let (mut low, mut high) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
            for (number, (&factor, window)) in factors.iter().rev().zip(windows).enumerate() {
                let factor = u64x8::splat(simd, factor) & LOW_HALF;
                (low, high) = (
                    low + factor * low_halves(simd, &window[..8]),
                    high + factor * low_halves(simd, &window[8..]),
                );
                if number % 8 == 7 {
                    (low, high) = (self.fold(low), self.fold(high));
                }
            }
            for (out, sum) in out.iter_mut().zip([low.to_array(), high.to_array()].as_flattened()) {
                *out = self.reduce_word(*out + sum);
            }
        }
    }

    /// Smaller words with the same residues, for a narrow modulus.
    #[inline(always)]
    fn fold<S: Simd>(self, words: u64x8<S>) -> u64x8<S> {
        (words >> 32) * (self.high_unit & LOW_HALF) + (words & LOW_HALF)
    }

    /// Takes `factor` times `source` from `target`, with one division for the whole slice.
    #[inline(always)]
    pub fn sub_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        if self.value <= LOW_HALF {
            let (factor, modulus) = (factor & LOW_HALF, self.value & LOW_HALF);
            let ratio = ((factor << 32) / modulus) & LOW_HALF;
            for (target, &source) in target.iter_mut().zip(source) {
                let source = source & LOW_HALF;
                let loose = factor * source - ((ratio * source) >> 32) * modulus;
                *target = self.sub(*target, loose.min(loose.wrapping_sub(modulus)));
            }
        } else {
            let (factor, modulus) = (u128::from(factor), u128::from(self.value));
            let ratio = u128::from(((factor << 64) / modulus) as u64);
            for (target, &source) in target.iter_mut().zip(source) {
                let source = u128::from(source);
                let loose = factor * source - ((ratio * source) >> 64) * modulus;
                *target = self.sub(*target, loose.min(loose.wrapping_sub(modulus)) as u64);
            }
        }
    }
}

/// With the high halves plainly zero, a product is one instruction.
#[inline(always)]
fn low_halves<S: Simd>(simd: S, words: &[u64]) -> u64x8<S> {
    u64x8::from_slice(simd, words) & LOW_HALF
}

#[cfg(test)]
mod tests {
    use crate::simd::dispatch;
    use fastrand::Rng;

    use super::*;

    /// Runs `check` on moduli of every size, and on those around each change of method.
    fn for_moduli(check: impl Fn(&mut Rng, Modulus, u128)) {
        let mut rng = Rng::with_seed(1);
        let edges = [3, NARROW, 1 << 31, 1 << 32, 1 << 63, u64::MAX - 2];
        let mut values: Vec<u64> = edges.into_iter().flat_map(|edge| edge - 2..=edge + 2).collect();
        values.extend((0..256).map(|shift| (rng.u64(..) >> (shift % 64)).max(1)));
        for value in values {
            (0..12).for_each(|_| check(&mut rng, Modulus::new(value).unwrap(), value.into()));
        }
    }

    /// Often all as large as can be, which is when sums overflow.
    fn residues(rng: &mut Rng, modulus: Modulus, len: usize) -> Vec<u64> {
        let largest = modulus.get() - 1;
        let least = if rng.bool() { 0 } else { largest.saturating_sub(1) };
        (0..len).map(|_| rng.u64(least..=largest)).collect()
    }

    fn product(a: u64, b: u64, modulus: u128) -> u128 {
        u128::from(a) * u128::from(b) % modulus
    }

    #[test]
    fn residues_agree_with_wide_division() {
        for_moduli(|rng, modulus, m| {
            let [a, b] = residues(rng, modulus, 2)[..] else { unreachable!() };
            assert_eq!(u128::from(modulus.add(a, b)), (u128::from(a) + u128::from(b)) % m);
            assert_eq!(u128::from(modulus.sub(a, b)), (u128::from(a) + m - u128::from(b)) % m);
            assert_eq!(u128::from(modulus.mul(a, b)), product(a, b, m));
            for wide in [rng.u128(..), rng.u64(..).into(), u64::MAX.into(), u128::MAX, m] {
                assert_eq!(u128::from(modulus.reduce(wide)), wide % m);
            }
            let exponent = rng.u64(..70);
            let power = (0..exponent).fold(1 % m, |power, _| product(power as u64, a, m));
            assert_eq!(u128::from(modulus.pow(a, exponent)), power);
            if a.gcd(&modulus.get()) == 1 {
                assert_eq!(product(a, modulus.inverse(a), m), 1 % m);
            }
        });
    }

    #[test]
    fn slices_agree_with_plain_loops() {
        for_moduli(|rng, modulus, m| {
            let longest = rng.choice([10, 40, 200]).unwrap();
            let [a, b, out] = [(); 3].map(|()| {
                let len = rng.usize(..longest);
                residues(rng, modulus, len)
            });
            let dot = a.iter().zip(&b).map(|(&a, &b)| product(a, b, m)).sum::<u128>() % m;
            let found = dispatch!(simd => modulus.dot(simd, &a, &b));
            assert_eq!(u128::from(found), dot, "modulo {m}");

            let mut expected = out.clone();
            for (i, &a) in a.iter().enumerate() {
                for (sum, &b) in expected.iter_mut().skip(i).zip(&b) {
                    *sum = ((u128::from(*sum) + product(a, b, m)) % m) as u64;
                }
            }
            let mut found = out.clone();
            let scratch = &mut vec![7; 3];
            dispatch!(simd => modulus.add_product(simd, &mut found, &a, &b, scratch));
            assert_eq!(found, expected, "modulo {m}");

            let factor = residues(rng, modulus, 1)[0];
            let mut expected = out.clone();
            for (rest, &a) in expected.iter_mut().zip(&a) {
                *rest = ((u128::from(*rest) + m - product(factor, a, m)) % m) as u64;
            }
            let mut found = out;
            modulus.sub_multiple(&mut found, factor, &a);
            assert_eq!(found, expected, "modulo {m}");
        });
    }
}
