//! The number of paths, in all or for each length.
//!
//! An exact count has as many words as it has needed so far. A row by length is the range of the lengths that
//! it has, then the lowest word for each length, then the next word for each, and so on.

use dashu_int::UBig;

use super::{Fit, Tally};
use crate::Result;
use crate::limits::Budget;
use crate::number::Arithmetic;
use crate::simple::dp::merger::{ANY_WIDTH, Merge};
use crate::simple::dp::{Machine, run};
use crate::simple::network::Choice;

/// The highest word of a count stays below this, so that adding two needs no care.
const FULL: u64 = 1 << 63;

struct Counts {
    arithmetic: Arithmetic,
    /// How many lengths are told apart, if any are.
    lengths: Option<usize>,
}

/// The number of paths of each of the first `lengths`, or one number for all. No paths give no numbers.
pub fn count(
    machine: &dyn Machine,
    lengths: Option<usize>,
    arithmetic: Arithmetic,
    budget: &mut Budget,
) -> Result<Vec<UBig>> {
    let Some(row) = run(machine, &Counts { arithmetic, lengths }, budget)? else {
        return Ok(Vec::new());
    };
    let (words, stride) = lengths.map_or((&row[..], 1), |lengths| (&row[1..], lengths));
    let number = |length: usize| {
        let bytes = words[length..].iter().step_by(stride).flat_map(|word| word.to_le_bytes());
        UBig::from_le_bytes(&Vec::from_iter(bytes))
    };
    Ok((0..stride).map(number).collect())
}

impl Counts {
    /// Adds `times` the number whose words are `stride` apart in `source` to that in `target`, and gives 0
    /// if the sum fits.
    #[inline(always)]
    fn add_number(
        &self,
        target: &mut [u64],
        source: &[u64],
        [words, stride]: [usize; 2],
        times: u64,
    ) -> u64 {
        if let Arithmetic::Modulo(modulus) = self.arithmetic {
            target[0] = modulus
                .add(target[0], if times == 1 { source[0] } else { modulus.mul(source[0], times) });
            return 0;
        }
        let carry = (0..words).map(|word| word * stride).fold(0, |carry, at| {
            let sum = u128::from(source[at]) * u128::from(times)
                + u128::from(target[at])
                + u128::from(carry);
            target[at] = sum as u64;
            (sum >> 64) as u64
        });
        carry | target[(words - 1) * stride] & FULL
    }

    /// The commonest case: exact counts of `N` words, at most four, and no parallel moves.
    fn add_plainly<const N: usize>(merge: Merge, carried: &mut u64) -> Result<()> {
        merge.run::<N>(
            #[inline(always)]
            move |_, source, target| {
                let pair = |words: &[u64], at: usize| {
                    u128::from(words[at])
                        | u128::from(words.get(at + 1).copied().unwrap_or(0)) << 64
                };
                let mut carry = false;
                for at in (0..N).step_by(2) {
                    let (sum, is_carried) = pair(target, at).overflowing_add(pair(source, at));
                    let sum = sum + u128::from(carry);
                    target[at] = sum as u64;
                    if let Some(high) = target.get_mut(at + 1) {
                        *high = (sum >> 64) as u64;
                    }
                    carry = is_carried;
                }
                if target[N - 1] >= FULL {
                    *carried = 1;
                }
            },
        )
    }

    fn add_in_all(&self, merge: Merge, choices: &[Choice], carried: &mut u64) -> Result<()> {
        let is_exact = matches!(self.arithmetic, Arithmetic::Exact { .. });
        match (merge.width(), is_exact && choices.iter().all(|choice| choice.times == 1)) {
            (1, true) => Self::add_plainly::<1>(merge, carried),
            (2, true) => Self::add_plainly::<2>(merge, carried),
            (3, true) => Self::add_plainly::<3>(merge, carried),
            (4, true) => Self::add_plainly::<4>(merge, carried),
            (words, _) => merge.run::<ANY_WIDTH>(|choice, source, target| {
                *carried |= self.add_number(target, source, [words, 1], choices[choice].times);
            }),
        }
    }

    fn add_by_length(
        &self,
        merge: Merge,
        choices: &[Choice],
        lengths: usize,
        carried: &mut u64,
    ) -> Result<()> {
        let words = (merge.width() - 1) / lengths;
        merge.run::<ANY_WIDTH>(|choice, source, target| {
            let (shift, times) = (choices[choice].length as usize, choices[choice].times);
            let [first, end] = unpack(source[0]).map(|length| lengths.min(length + shift));
            if first < end {
                let known = if target[0] == 0 { [first, end] } else { unpack(target[0]) };
                target[0] = pack([first.min(known[0]), end.max(known[1])]);
                for at in first + 1..=end {
                    *carried |= self.add_number(
                        &mut target[at..],
                        &source[at - shift..],
                        [words, lengths],
                        times,
                    );
                }
            }
        })
    }
}

fn pack([first, end]: [usize; 2]) -> u64 {
    first as u64 | (end as u64) << 32
}

fn unpack(range: u64) -> [usize; 2] {
    [range as u32 as usize, (range >> 32) as usize]
}

impl Tally for Counts {
    fn start(&self) -> Vec<u64> {
        let one = self.arithmetic.reduce(UBig::ONE).is_one().into();
        let Some(lengths) = self.lengths else { return vec![one] };
        let mut row = vec![0; 1 + lengths];
        row[..2].copy_from_slice(&[pack([0, 1]), one]);
        row
    }

    fn is_ordered(&self) -> bool {
        false
    }

    fn add(&self, step: usize, merge: Merge) -> Result<Fit> {
        let (width, numbers) = (merge.width(), self.lengths.unwrap_or(1));
        let (choices, mut carried) = (merge.choices(step), 0);
        match self.lengths {
            Some(lengths) => self.add_by_length(merge, choices, lengths, &mut carried)?,
            None => self.add_in_all(merge, choices, &mut carried)?,
        }
        Ok(if carried == 0 {
            Fit::Fits
        } else {
            Fit::Needs(width + numbers * (1 + width / numbers / 16))
        })
    }
}
