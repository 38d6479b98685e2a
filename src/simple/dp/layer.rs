//! States, grouped by pattern.

use std::ops::Range;

use super::Pattern;
use super::links::hash;
use super::matchings::{FIRST, Matching};

/// A range of states.
#[derive(Clone, Copy, Default)]
pub struct Span(u32, u32);

impl Span {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

#[derive(Clone, Copy, Default)]
pub struct Group {
    pub pattern: Pattern,
    pub states: Span,
}

impl Group {
    #[inline(always)]
    pub fn new(pattern: Pattern, states: Range<usize>) -> Self {
        Self { pattern, states: Span(states.start as u32, states.end as u32) }
    }
}

/// A pattern may come more than once, since the next step merges equal states anyway.
#[derive(Default)]
pub struct Layer {
    pub groups: Vec<Group>,
    pub matchings: Vec<Matching>,
    /// `width` words for each state. More zeros at the end of a row leave its meaning as it is.
    pub rows: Vec<u64>,
    pub width: usize,
}

impl Layer {
    pub fn of_one(pattern: Pattern, row: Vec<u64>) -> Self {
        Self {
            groups: vec![Group::new(pattern, 0..1)],
            matchings: vec![FIRST],
            width: row.len(),
            rows: row,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.matchings.len()
    }

    /// About the words that a step touches for it. A group has links and a place in a hash table.
    pub fn words(&self) -> usize {
        self.rows.len() + self.len() / 2 + 8 * self.groups.len()
    }

    pub fn bytes(&self) -> usize {
        16 * self.groups.capacity() + 4 * self.matchings.capacity() + 8 * self.rows.capacity()
    }

    pub fn reset(&mut self, width: usize) {
        self.groups.clear();
        self.matchings.clear();
        self.rows.clear();
        self.width = width;
    }

    /// Brings together the groups that agree in the `bits` of their patterns. A step treats those alike, so
    /// its branches can then be predicted. Large groups have few branches, and are best read in their order.
    pub fn sort_by(&mut self, bits: Pattern, scratch: &mut Vec<Group>) {
        const CLASSES: usize = 256;
        if self.groups.len() < CLASSES || self.len() > 4 * self.groups.len() {
            return;
        }
        let class = |group: &Group| (hash(group.pattern & bits) >> (64 - CLASSES.ilog2())) as usize;
        let mut places = [0u32; CLASSES];
        self.groups.iter().for_each(|group| places[class(group)] += 1);
        places.iter_mut().fold(0, |sum, place| sum + std::mem::replace(place, sum));
        scratch.resize(self.groups.len(), Group::default());
        for group in &self.groups {
            let place = &mut places[class(group)];
            scratch[*place as usize] = *group;
            *place += 1;
        }
        std::mem::swap(&mut self.groups, scratch);
    }

    /// Adds or drops states at the end, which belong to no pattern.
    pub fn resize(&mut self, len: usize) {
        self.matchings.resize(len, 0);
        self.rows.resize(len * self.width, 0);
    }

    /// Adds some `states` of a layer as wide, which have this `pattern`.
    #[inline(always)]
    pub fn push(&mut self, pattern: Pattern, other: &Self, states: Range<usize>) {
        self.groups.push(Group::new(pattern, self.len()..self.len() + states.len()));
        self.rows
            .extend_from_slice(&other.rows[states.start * self.width..states.end * self.width]);
        self.matchings.extend_from_slice(&other.matchings[states]);
    }

    /// Adds all the states of a layer that is no wider.
    pub fn append(&mut self, other: &Self) {
        let first = self.len() as u32;
        let moved = |&Group { pattern, states }| Group {
            pattern,
            states: Span(first + states.0, first + states.1),
        };
        self.groups.extend(other.groups.iter().map(moved));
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
