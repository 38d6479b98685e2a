//! The two layers that stepping alternates between.

use std::ops::Range;

use super::Transfer;
use crate::Result;
use crate::limits::Budget;
use crate::number::{Adder, Word};

/// A vector that straddles two cache lines is stored at half the speed.
const LINE: usize = 64;

pub struct Layers<W> {
    words: Vec<W>,
    /// Where the current layer begins, and the other.
    firsts: [usize; 2],
    len: usize,
}

impl<W: Word> Layers<W> {
    /// Layers of zeros, but for `at_starts`.
    #[inline]
    pub fn new(transfer: &Transfer, at_starts: W, budget: &mut Budget) -> Result<Self> {
        let per_line = LINE / size_of::<W>();
        let len = transfer.len().next_multiple_of(per_line);
        budget.keep((2 * len * size_of::<W>()) as u64)?;
        let mut words = vec![W::default(); 2 * len + per_line];
        let first = words.as_ptr().align_offset(LINE).min(per_line);
        transfer.starts().iter().for_each(|&start| words[first + start] = at_starts);
        Ok(Self { words, firsts: [first, first + len], len })
    }

    #[inline]
    pub fn now(&self) -> &[W] {
        &self.words[self.firsts[0]..][..self.len]
    }

    #[inline]
    pub fn now_mut(&mut self) -> &mut [W] {
        &mut self.words[self.firsts[0]..][..self.len]
    }

    /// Goes from the layer of `steps.start` to that of `steps.end`. Returns the work done.
    #[inline]
    pub fn advance<A: Adder<Word = W>>(&mut self, transfer: &Transfer, adder: A, steps: Range<u64>, threads: usize) -> u64 {
        let both = self.words.get_disjoint_mut(self.firsts.map(|first| first..first + self.len));
        if (steps.end - steps.start) % 2 == 1 {
            self.firsts.reverse();
        }
        transfer.advance(adder, steps, &mut both.expect("the layers lie side by side"), threads)
    }
}
