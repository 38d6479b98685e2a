//! The two layers that stepping alternates between.

use std::ops::Range;

use super::Transfer;
use crate::Result;
use crate::limits::Budget;
use crate::number::Word;

/// A vector that straddles two cache lines is stored at half the speed.
const LINE: usize = 64;

pub struct LayerPair<W> {
    words: Vec<W>,
    /// Where the current layer begins, and the other.
    firsts: [usize; 2],
    len: usize,
}

impl<W: Word> LayerPair<W> {
    /// Layers of zeros with `lanes` words at each position.
    #[inline]
    pub fn new(transfer: &Transfer, lanes: usize, budget: &mut Budget) -> Result<Self> {
        let per_line = LINE / size_of::<W>();
        let len = (lanes * transfer.len()).next_multiple_of(per_line);
        budget.add_memory((2 * len * size_of::<W>()) as u64)?;
        let words = vec![W::default(); 2 * len + per_line];
        let first = words.as_ptr().align_offset(LINE).min(per_line);
        Ok(Self { words, firsts: [first, first + len], len })
    }

    /// Sets the first word at each start to what `word` makes of its multiplicity.
    #[inline]
    pub fn seed(&mut self, transfer: &Transfer, lanes: usize, word: impl Fn(u64) -> W) {
        // A start that is repeated has its multiplicity at its first place.
        transfer
            .starts()
            .iter()
            .rev()
            .for_each(|&(start, times)| self.now_mut()[lanes * start] = word(times));
    }

    /// The sum at the goals, where there is one word at each position.
    #[inline]
    pub fn at_goals(&self, transfer: &Transfer, step: u64) -> u128 {
        let now = self.now();
        transfer.at_goals(step, |position| now[position].into())
    }

    #[inline]
    pub fn now(&self) -> &[W] {
        &self.words[self.firsts[0]..][..self.len]
    }

    #[inline]
    pub fn now_mut(&mut self) -> &mut [W] {
        &mut self.words[self.firsts[0]..][..self.len]
    }

    /// Both layers, the current one first, for a kernel that is about to take `steps`.
    #[inline]
    pub fn lend(&mut self, steps: &Range<u64>) -> [&mut [W]; 2] {
        let ranges =
            [self.firsts[0]..self.firsts[0] + self.len, self.firsts[1]..self.firsts[1] + self.len];
        if (steps.end - steps.start) % 2 == 1 {
            self.firsts.reverse();
        }
        self.words.get_disjoint_mut(ranges).expect("the layers lie side by side")
    }
}
