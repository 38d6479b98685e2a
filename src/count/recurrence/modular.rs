//! Recurrences modulo any number.
//!
//! Berlekamp–Massey needs to divide. Reeds and Sloane's form of it works modulo a prime power, and
//! here any base is treated as prime until a division fails. That failure is a factor, so the modulus
//! is split and the parts start again. Nothing is ever tested for primality.

use dashu_int::UBig;
use fearless_simd::Simd;
use num_integer::Integer;

use crate::Result;
use crate::limits::Budget;
use crate::number::Modulus;
use crate::simd::dispatch;

/// Products in one unit of work.
const PRODUCTS_PER_UNIT: u64 = 16;

pub enum Outcome {
    /// Coefficients q, with q₀ = 1, such that Σ qᵢ·a(n − i) = 0 wherever all those terms exist.
    Annihilator(Vec<u64>),
    /// A proper factor of the base.
    Factor(u64),
}

/// The term at `index` of a sequence that obeys a recurrence no longer than half of `terms`.
pub fn far_term(terms: &[UBig], index: u64, modulus: Modulus, budget: &mut Budget) -> Result<u64> {
    let (mut answer, mut settled) = (0, 1);
    let mut powers = Vec::from_iter((modulus.get() > 1).then_some((modulus.get(), 1)));
    while let Some((base, exponent)) = powers.pop() {
        let part = modulus.factor(base, exponent);
        let terms: Vec<u64> = terms.iter().map(|term| term % part.get()).collect();
        match shortest(&terms, base, exponent, part, budget)? {
            Outcome::Factor(factor) => {
                powers.extend(coprime_powers(part.get(), vec![factor, base / factor]))
            }
            Outcome::Annihilator(annihilator) => {
                let residue =
                    dispatch!(simd => jump(simd, annihilator, &terms, index, part, budget))?;
                let lift = part.mul(
                    part.sub(residue, answer % part.get()),
                    part.inverse(settled % part.get()),
                );
                (answer, settled) = (answer + settled * lift, settled * part.get());
            }
        }
    }
    Ok(answer)
}

/// Writes `number` as powers of coprime bases, given `factors` of which it is a product of powers.
fn coprime_powers(number: u64, mut factors: Vec<u64>) -> impl Iterator<Item = (u64, u32)> {
    let mut bases: Vec<u64> = Vec::new();
    while let Some(factor) = factors.pop() {
        match bases.iter().position(|base| base.gcd(&factor) > 1) {
            Some(clash) => {
                let base = bases.swap_remove(clash);
                let common = base.gcd(&factor);
                factors.extend([common, base / common, factor / common]);
            }
            None => bases.extend((factor > 1).then_some(factor)),
        }
    }
    bases.into_iter().map(move |base| (base, valuation(number, base).0))
}

/// How often `base` divides `number`, which is not 0, and what is left.
#[inline(always)]
fn valuation(mut number: u64, base: u64) -> (u32, u64) {
    let mut times = 0;
    while number >= base && number.is_multiple_of(base) {
        (number, times) = (number / base, times + 1);
    }
    (times, number)
}

/// A polynomial that failed at some term, kept to cancel later failures.
#[derive(Clone)]
struct Witness {
    coefficients: Vec<u64>,
    failed_at: usize,
    /// The inverse of its error, powers of the base aside.
    inverse: u64,
}

impl Witness {
    /// The greater this is, the less a correction lengthens a recurrence.
    fn merit(&self) -> usize {
        self.failed_at + 1 - self.coefficients.len()
    }
}

/// The shortest recurrence of `terms` modulo `modulus`, which is `base` to the `exponent`.
pub fn shortest(
    terms: &[u64],
    base: u64,
    exponent: u32,
    modulus: Modulus,
    budget: &mut Budget,
) -> Result<Outcome> {
    let backwards: Vec<u64> = terms.iter().rev().copied().collect();
    // One guess for each power of the base as the constant term, and one witness for each as the error.
    let mut guesses: Vec<Vec<u64>> = (0..exponent).map(|power| vec![base.pow(power)]).collect();
    let mut witnesses: Vec<Option<Witness>> = vec![None; exponent as usize];
    let mut fresh = Vec::new();
    dispatch!(simd => {
        for at in 0..terms.len() {
            for guess in &mut guesses {
                let error = modulus.dot(simd, guess, &backwards[terms.len() - 1 - at..]);
                budget.spend(1 + 2 * guess.len() as u64 / PRODUCTS_PER_UNIT)?;
                if error == 0 {
                    continue;
                }
                let (power, unit) = valuation(error, base);
                if let factor @ 2.. = unit.gcd(&base) {
                    return Ok(Outcome::Factor(factor));
                }
                if witnesses[power as usize].as_ref().is_none_or(|known| known.merit() < at + 1 - guess.len()) {
                    fresh.push((power, Witness { coefficients: guess.clone(), failed_at: at, inverse: modulus.inverse(unit) }));
                }
                let usable = (0..=power).filter_map(|own| Some((own, witnesses[own as usize].as_ref()?)));
                let Some((own, witness)) = usable.max_by_key(|(_, witness)| witness.merit()) else {
                    guess.resize(at + 2, 0);
                    continue;
                };
                let (factor, shift) = (modulus.mul(error / base.pow(own), witness.inverse), at - witness.failed_at);
                guess.resize(guess.len().max(shift + witness.coefficients.len()), 0);
                modulus.sub_multiple(&mut guess[shift..], factor, &witness.coefficients);
            }
            for (power, witness) in fresh.drain(..) {
                let known = &mut witnesses[power as usize];
                if known.as_ref().is_none_or(|known| known.merit() < witness.merit()) {
                    *known = Some(witness);
                }
            }
        }
        debug_assert!(2 * (guesses[0].len() - 1) <= terms.len(), "the shortest is within the bound");
        Ok(Outcome::Annihilator(guesses.swap_remove(0)))
    })
}

/// Bostan and Mori's halving: the series is P(x)/Q(x), and multiplying both by Q(−x) leaves only even
/// powers below, so that half of the numerator can go.
#[inline(always)]
fn jump<S: Simd>(
    simd: S,
    mut below: Vec<u64>,
    terms: &[u64],
    mut index: u64,
    modulus: Modulus,
    budget: &mut Budget,
) -> Result<u64> {
    let (mut above, scratch) = (vec![0; below.len() - 1], &mut Vec::new());
    modulus.add_product(simd, &mut above, &below, terms, scratch);
    let [mut above_even, mut above_odd, mut even, mut odd, mut negated_odd] =
        <[Vec<u64>; 5]>::default();
    while index > 0 && !above.is_empty() {
        split(&above, &mut above_even, &mut above_odd);
        split(&below, &mut even, &mut odd);
        negated_odd.clear();
        negated_odd.extend(odd.iter().map(|&value| modulus.sub(0, value)));
        // Powers past the index cannot matter.
        for polynomial in [&mut above, &mut below] {
            polynomial.truncate(usize::try_from(index / 2 + 1).unwrap_or(usize::MAX));
            polynomial.fill(0);
        }
        let (first, second, shift) = if index.is_multiple_of(2) {
            (&above_even, &above_odd, 1)
        } else {
            (&above_odd, &above_even, 0)
        };
        for (out, first, second, shift) in
            [(&mut above, first, second, shift), (&mut below, &even, &odd, 1)]
        {
            modulus.add_product(simd, out, first, &even, scratch);
            modulus.add_product(simd, &mut out[shift..], second, &negated_odd, scratch);
        }
        index /= 2;
        budget.spend((below.len() as u64).pow(2) / PRODUCTS_PER_UNIT)?;
    }
    Ok(above.first().copied().unwrap_or(0))
}

/// Writes p(x) as even(x²) + x·odd(x²).
#[inline(always)]
fn split(polynomial: &[u64], even: &mut Vec<u64>, odd: &mut Vec<u64>) {
    let (pairs, last) = polynomial.as_chunks();
    even.clear();
    odd.clear();
    even.extend(pairs.iter().map(|&[even, _]| even));
    even.extend(last);
    odd.extend(pairs.iter().map(|&[_, odd]| odd));
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::Limits;

    fn budget() -> Budget {
        Limits::default().start().unwrap()
    }

    /// The term that the recurrence with these coefficients puts after `terms`.
    fn next(coefficients: &[u64], terms: &[u64], modulus: u64) -> u64 {
        let products = coefficients.iter().zip(terms.iter().rev());
        let modulus = u128::from(modulus);
        products.fold(0, |sum, (&a, &b)| (sum + u128::from(a) * u128::from(b)) % modulus) as u64
    }

    /// A sequence that obeys a recurrence of `order`. Zeros and zero divisors are common in both.
    fn sequence(rng: &mut Rng, order: usize, len: usize, modulus: u64) -> Vec<u64> {
        let mut residue = || {
            let factor = rng.choice([0, 1, 1, 1, 2, 3, 4, 30, 1 << 20]).unwrap();
            (u128::from(rng.u64(..)) * factor % u128::from(modulus)) as u64
        };
        let coefficients: Vec<u64> = (0..order).map(|_| residue()).collect();
        let mut terms: Vec<u64> = (0..order).map(|_| residue()).collect();
        while terms.len() < len {
            terms.push(next(&coefficients, &terms, modulus));
        }
        terms
    }

    fn holds(coefficients: &[u64], terms: &[u64], modulus: u64) -> bool {
        (coefficients.len()..terms.len())
            .all(|at| terms[at] == next(coefficients, &terms[..at], modulus))
    }

    #[test]
    fn no_shorter_recurrence_is_found_by_trying_all() {
        for seed in 0..1_000 {
            let rng = &mut Rng::with_seed(seed);
            let (base, exponent) = rng.choice([(2u64, 1), (5, 1), (2, 2), (2, 3), (3, 2)]).unwrap();
            let value = base.pow(exponent);
            let modulus = Modulus::new(value).unwrap();
            let order = rng.usize(..5);
            let terms = sequence(rng, order, 2 * order, value);
            let found = shortest(&terms, base, exponent, modulus, &mut budget()).unwrap();
            let Outcome::Annihilator(annihilator) = found else { panic!("{base} is prime") };
            assert_eq!(annihilator[0], 1);
            let coefficients = Vec::from_iter(annihilator[1..].iter().map(|q| (value - q) % value));
            assert!(holds(&coefficients, &terms, value), "seed {seed}");

            // Trailing zeros make any shorter recurrence one of this order.
            if let Some(shorter) = (coefficients.len() as u32).checked_sub(1) {
                for number in 0..value.pow(shorter) {
                    let digits = (0..shorter).map(|place| number / value.pow(place) % value);
                    assert!(!holds(&Vec::from_iter(digits), &terms, value), "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn far_terms_agree_with_stepping() {
        for seed in 0..2_000 {
            let rng = &mut Rng::with_seed(seed);
            let smooth = (0..rng.u8(..16)).map(|_| rng.choice([2, 2, 3, 5, 7]).unwrap()).product();
            let any = (rng.u64(..) >> rng.u8(..64)).max(1);
            let value =
                rng.choice([smooth, smooth, any, 1_000_000_007, 1 << 63, u64::MAX]).unwrap();
            let order = rng.choice([4, 12, 40]).map(|most| rng.usize(..most)).unwrap();
            let terms = sequence(rng, order, 300, value);
            let known: Vec<UBig> = terms[..2 * order].iter().map(|&term| term.into()).collect();
            let index = rng.usize(..terms.len());
            let found = far_term(&known, index as u64, Modulus::new(value).unwrap(), &mut budget());
            assert_eq!(found, Ok(terms[index]), "seed {seed}");
        }
    }
}
