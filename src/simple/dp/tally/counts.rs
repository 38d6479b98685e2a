//! The number of paths, in all or for each length.
//!
//! An exact count has as many words as it has needed so far. A row by length is the range of the lengths that
//! it has, then the lowest word for each length, then the next word for each, and so on.

use dashu_int::UBig;

use super::{Batch, Fit, Tally};
use crate::Result;
use crate::limits::Budget;
use crate::number::Arithmetic;
use crate::simple::dp::account::Account;
use crate::simple::dp::{Machine, run};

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
    /// Adds `times` the number whose words are `stride` apart in `source` to that in `target`, and gives what
    /// is carried out of it.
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
        (0..words).map(|word| word * stride).fold(0, |carry, at| {
            let sum = u128::from(source[at]) * u128::from(times)
                + u128::from(target[at])
                + u128::from(carry);
            target[at] = sum as u64;
            (sum >> 64) as u64
        })
    }

    /// The commonest case: exact counts of `N` words, and no parallel moves.
    #[inline(never)]
    fn add_plainly<const N: usize>(batch: Batch) -> u64 {
        let (sources, targets) =
            (batch.sources.as_chunks::<N>().0, batch.targets.as_chunks_mut::<N>().0);
        let mut carried = 0;
        for transition in batch.transitions {
            let (source, target) =
                (sources[transition.source as usize], &mut targets[transition.target as usize]);
            let mut carry = 0;
            for (word, more) in target.iter_mut().zip(source) {
                carry += u128::from(*word) + u128::from(more);
                *word = carry as u64;
                carry >>= 64;
            }
            carried |= carry as u64;
        }
        carried
    }

    fn add_in_all(&self, batch: Batch) -> u64 {
        let (choices, mut carried) = (batch.choices, 0);
        let is_plain = matches!(self.arithmetic, Arithmetic::Exact { .. })
            && choices.len() <= batch.transitions.len()
            && choices.iter().all(|choice| choice.times == 1);
        match batch.width {
            1 if is_plain => return Self::add_plainly::<1>(batch),
            2 if is_plain => return Self::add_plainly::<2>(batch),
            3 if is_plain => return Self::add_plainly::<3>(batch),
            4 if is_plain => return Self::add_plainly::<4>(batch),
            words => batch.for_each(|choice, source, target| {
                carried |=
                    self.add_number(target, source, [words, 1], choices[choice as usize].times);
            }),
        }
        carried
    }

    fn add_by_length(&self, batch: Batch, lengths: usize) -> u64 {
        let (choices, words) = (batch.choices, (batch.width - 1) / lengths);
        let mut carried = 0;
        batch.for_each(|choice, source, target| {
            let choice = &choices[choice as usize];
            let shift = choice.length as usize;
            let [first, end] = unpack(source[0]).map(|length| lengths.min(length + shift));
            if first < end {
                let known = if target[0] == 0 { [first, end] } else { unpack(target[0]) };
                target[0] = pack([first.min(known[0]), end.max(known[1])]);
                for at in first + 1..=end {
                    carried |= self.add_number(
                        &mut target[at..],
                        &source[at - shift..],
                        [words, lengths],
                        choice.times,
                    );
                }
            }
        });
        carried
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

    fn add(&self, batch: Batch, _: &Account) -> Result<Fit> {
        let (width, numbers) = (batch.width, self.lengths.unwrap_or(1));
        let carried = match self.lengths {
            Some(lengths) => self.add_by_length(batch, lengths),
            None => self.add_in_all(batch),
        };
        Ok(if carried == 0 {
            Fit::Fits
        } else {
            Fit::Needs(width + numbers * (1 + width / numbers / 16))
        })
    }
}
