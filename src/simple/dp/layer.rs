//! States, grouped by pattern.

use std::ops::Range;

use super::Pattern;
use super::matchings::{FIRST, Matching};

/// A pattern may come more than once, since the next step merges equal states anyway.
#[derive(Default)]
pub struct Layer {
    pub patterns: Vec<Pattern>,
    /// Where the states of each pattern end.
    pub ends: Vec<u32>,
    pub matchings: Vec<Matching>,
    /// `width` words for each state. More zeros at the end of a row leave its meaning as it is.
    pub rows: Vec<u64>,
    pub width: usize,
}

impl Layer {
    pub fn of_one(pattern: Pattern, row: Vec<u64>) -> Self {
        Self {
            patterns: vec![pattern],
            ends: vec![1],
            matchings: vec![FIRST],
            width: row.len(),
            rows: row,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.matchings.len()
    }

    pub fn bytes(&self) -> usize {
        12 * self.patterns.capacity() + 4 * self.matchings.capacity() + 8 * self.rows.capacity()
    }

    pub fn reset(&mut self, width: usize) {
        self.patterns.clear();
        self.ends.clear();
        self.matchings.clear();
        self.rows.clear();
        self.width = width;
    }

    /// The states of the pattern with this number.
    #[inline(always)]
    pub fn states(&self, number: usize) -> Range<usize> {
        self.ends.get(number.wrapping_sub(1)).map_or(0, |&first| first as usize)
            ..self.ends[number] as usize
    }

    /// Adds some `states` of a layer as wide, which have this `pattern`.
    #[inline(always)]
    pub fn push(&mut self, pattern: Pattern, other: &Self, states: Range<usize>) {
        self.rows
            .extend_from_slice(&other.rows[states.start * self.width..states.end * self.width]);
        self.matchings.extend_from_slice(&other.matchings[states]);
        self.patterns.push(pattern);
        self.ends.push(self.len() as u32);
    }

    /// Adds all the states of a layer that is no wider.
    pub fn append(&mut self, other: &Self) {
        let first = self.len() as u32;
        self.patterns.extend_from_slice(&other.patterns);
        self.ends.extend(other.ends.iter().map(|end| first + end));
        self.matchings.extend_from_slice(&other.matchings);
        if other.width == self.width {
            return self.rows.extend_from_slice(&other.rows);
        }
        for row in other.rows.chunks(other.width) {
            self.rows.extend_from_slice(row);
            self.rows.extend(std::iter::repeat_n(0, self.width - other.width));
        }
    }
}
