//! Recurrences over the integers.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::modular::{self, Outcome};
use crate::Result;
use crate::limits::Budget;
use crate::number::{Modulus, NARROW};

/// The coefficients of the shortest recurrence of a sequence that obeys one no longer than half of
/// `terms`. Primes only suggest it; it is returned once it holds exactly for every term.
pub fn shortest(terms: &[UBig], budget: &mut Budget) -> Result<Vec<IBig>> {
    let (mut coefficients, mut product) = (Vec::<IBig>::new(), UBig::ONE);
    let words: usize = terms.iter().map(|term| term.as_words().len()).sum();
    for candidate in (3..NARROW).rev().step_by(2) {
        let prime = Modulus::new(candidate)?;
        if prime.pow(2, candidate - 1) != 1 {
            continue;
        }
        budget.spend(words as u64)?;
        let residues: Vec<u64> = terms.iter().map(|term| term % candidate).collect();
        let settled = &product % candidate;
        let annihilator = match modular::shortest(&residues, candidate, 1, prime, budget)? {
            // An unlucky prime sees too short a recurrence, and a false one may share a factor.
            Outcome::Annihilator(found)
                if found.len() > coefficients.len()
                    && num_integer::gcd(settled, candidate) == 1 =>
            {
                found
            }
            _ => continue,
        };
        if annihilator.len() > coefficients.len() + 1 {
            (coefficients, product) = (vec![IBig::ZERO; annihilator.len() - 1], UBig::ONE);
        }
        let (inverse, mut is_stable) = (prime.inverse(&product % candidate), true);
        for (coefficient, &negated) in coefficients.iter_mut().zip(&annihilator[1..]) {
            let known = (&*coefficient % candidate as i64).rem_euclid(candidate as i64) as u64;
            let lift = prime.mul(prime.sub(prime.sub(0, negated), known), inverse) as i64;
            *coefficient += product.as_ibig()
                * if lift > candidate as i64 / 2 { lift - candidate as i64 } else { lift };
            is_stable &= lift == 0;
        }
        product *= candidate;
        if is_stable && holds(&coefficients, terms, budget)? {
            return Ok(coefficients);
        }
    }
    unreachable!("the primes below 2³⁰ multiply to more bits than a budget allows")
}

fn holds(coefficients: &[IBig], terms: &[UBig], budget: &mut Budget) -> Result<bool> {
    let words: usize = coefficients.iter().map(|coefficient| coefficient.bit_len() / 64).sum();
    for (at, term) in terms.iter().enumerate().skip(coefficients.len()) {
        budget.spend((4 * coefficients.len() + words * term.as_words().len() / 8) as u64)?;
        if dot(coefficients.iter(), terms[..at].iter().rev().map(UBig::as_ibig)) != *term.as_ibig()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn dot<'a>(a: impl Iterator<Item = &'a IBig>, b: impl Iterator<Item = &'a IBig>) -> IBig {
    a.zip(b).map(|(a, b)| a * b).sum()
}

/// The term at `index`. There must be twice as many `terms` as coefficients.
///
/// Reducing xᵐ by the recurrence writes any term as a combination of those m places before it
/// (Fiduccia). Applying that twice stands in for the last and largest squaring.
pub fn far_term(
    coefficients: &[IBig],
    terms: &[UBig],
    index: u64,
    budget: &mut Budget,
) -> Result<UBig> {
    let (order, half) = (coefficients.len(), index / 2);
    let mut power = vec![IBig::ONE];
    for bit in (0..u64::BITS - half.leading_zeros()).rev() {
        let words: u64 = power.iter().map(|value| 1 + value.bit_len() as u64 / 64).sum();
        budget.check_memory(128 * words)?;
        budget.spend_on_growing(words * (20 + order as u64))?;
        power = square(&power);
        if half >> bit & 1 == 1 {
            power.insert(0, IBig::ZERO);
        }
        // Long division from the top: each place takes its share of the quotient above it.
        for place in (0..power.len()).rev() {
            let nearest = order.max(place + 1);
            let above = power.get(nearest..).unwrap_or_default();
            let share = dot(coefficients.iter().skip(nearest - place - 1), above.iter());
            power[place] += share;
        }
        power.truncate(order);
    }
    let mut total = IBig::ZERO;
    for (shift, factor) in power.iter().enumerate().take(order) {
        budget.spend(factor.bit_len() as u64 / 4)?;
        total += factor
            * dot(terms[shift + (index % 2) as usize..].iter().map(UBig::as_ibig), power.iter());
    }
    Ok(total.unsigned_abs())
}

/// Squares a polynomial as one integer, its coefficients spaced widely enough not to meet (Kronecker).
fn square(polynomial: &[IBig]) -> Vec<IBig> {
    let Some(largest) = polynomial.iter().map(|value| value.unsigned_abs().bit_len()).max() else {
        return Vec::new();
    };
    let spacing = (2 * largest + polynomial.len().ilog2() as usize + 3).next_multiple_of(64);
    let [positive, negative] = [Sign::Positive, Sign::Negative].map(|sign| {
        let sizes: Vec<UBig> = polynomial
            .iter()
            .map(|value| if value.sign() == sign { value.unsigned_abs() } else { UBig::ZERO })
            .collect();
        IBig::from(UBig::from_chunks(sizes.iter(), spacing))
    });
    let mut chunks = (positive - negative).sqr().to_chunks(spacing).into_iter();
    // A negative coefficient has borrowed one from the next.
    let (span, mut borrowed) = (IBig::ONE << spacing, false);
    let next_coefficient = |_| {
        let chunk = chunks.next().unwrap_or_default() + u8::from(borrowed);
        borrowed = chunk.bit_len() >= spacing;
        if borrowed { IBig::from(chunk) - &span } else { chunk.into() }
    };
    (0..2 * polynomial.len() - 1).map(next_coefficient).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::Limits;

    /// The first two primes that [`shortest`] tries. Their multiples mislead it.
    const FIRST_PRIMES: [u64; 2] = [NARROW - 35, NARROW - 41];

    /// The weights of the walks from the first node to the last of a random graph, by length.
    fn sequence(rng: &mut Rng, nodes: usize, len: usize) -> Vec<UBig> {
        let [first, second] = FIRST_PRIMES;
        let weights =
            [0, 0, 0, 0, 1, 1, 1, 2, first, first + 1, second, first * second, rng.u64(..)];
        let kinds = rng.choice([7, 8, weights.len()]).unwrap();
        let matrix: Vec<u64> = (0..nodes * nodes).map(|_| weights[rng.usize(..kinds)]).collect();
        let mut layer: Vec<UBig> = (0..nodes).map(|node| u8::from(node == 0).into()).collect();
        let mut terms = Vec::new();
        for _ in 0..len {
            terms.push(layer[nodes - 1].clone());
            let arrivals =
                |to| (0..nodes).map(|from| &layer[from] * matrix[from * nodes + to]).sum();
            layer = (0..nodes).map(arrivals).collect();
        }
        terms
    }

    /// The rank of the Hankel matrix, which is the order of the shortest recurrence (Kronecker).
    fn hankel_rank(terms: &[UBig], size: usize) -> usize {
        let row = |first: usize| terms[first..][..size].iter().cloned().map(IBig::from).collect();
        let mut rows: Vec<Vec<IBig>> = (0..size).map(row).collect();
        for column in 0..size {
            let Some(place) = rows.iter().position(|row| !row[column].is_zero()) else { continue };
            let pivot = rows.swap_remove(place);
            for row in &mut rows {
                let factor = row[column].clone();
                for (entry, above) in row.iter_mut().zip(&pivot) {
                    *entry = &*entry * &pivot[column] - above * &factor;
                }
            }
        }
        size - rows.len()
    }

    #[test]
    fn recurrences_are_shortest_and_agree_with_stepping() {
        for seed in 0..1_000 {
            let rng = &mut Rng::with_seed(seed);
            let budget = &mut Limits::default().start().unwrap();
            let nodes = rng.usize(1..7);
            let terms = sequence(rng, nodes, 60);
            let known = &terms[..2 * nodes];
            let coefficients = shortest(known, budget).unwrap();
            assert_eq!(coefficients.len(), hankel_rank(known, nodes), "seed {seed}");
            for index in [rng.usize(..4), rng.usize(..60), 58, 59] {
                let found = far_term(&coefficients, known, index as u64, budget);
                assert_eq!(found.as_ref(), Ok(&terms[index]), "seed {seed}");
            }
        }
    }
}
