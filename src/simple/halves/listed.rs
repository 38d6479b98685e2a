//! The halves on one side of a junction as a set of bits, and those on the other that strike them out.
//!
//! Halves are numbered depth first, so those through one node lie in a few ranges, and fill few blocks.

use super::Grower;
use crate::Result;
use crate::limits::Budget;
use crate::store::Id;
use crate::traverse::Control;

const BLOCK_BITS: usize = 512;

/// One cache line, and one vector where those are widest.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([u64; BLOCK_BITS / 64]);

impl Block {
    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self;
        for (word, other) in result.0.iter_mut().zip(other.0) {
            *word = operation(*word, other);
        }
        result
    }

    /// Adds the population of each word of `other` to the word in its place.
    #[inline(always)]
    fn tally(self, other: Self) -> Self {
        self.combine(other, |sum, word| sum + u64::from(word.count_ones()))
    }
}

/// The blocks of a set that are not empty, and their numbers.
#[derive(Clone, Default)]
struct Sparse {
    numbers: Vec<u32>,
    blocks: Vec<Block>,
}

pub struct Listed {
    len: usize,
    /// For each node, the halves through it.
    through: Vec<Sparse>,
    /// The nodes that have any.
    used: Vec<Id>,
    /// For each node of the half being listed, the first half through it.
    firsts: Vec<usize>,
    alive: Vec<Block>,
    struck: Vec<Block>,
}

impl Listed {
    pub fn new(nodes: usize, budget: &mut Budget) -> Result<Self> {
        budget.add_array::<Sparse>(nodes)?;
        let through = vec![Sparse::default(); nodes];
        let (used, firsts, alive, struck) = Default::default();
        Ok(Self { len: 0, through, used, firsts, alive, struck })
    }

    pub fn clear(&mut self) {
        for node in self.used.drain(..) {
            self.through[node as usize].numbers.clear();
            self.through[node as usize].blocks.clear();
        }
        self.len = 0;
    }

    pub fn striker(&mut self, budget: &mut Budget) -> Result<Striker<'_>> {
        self.alive.clear();
        budget.reserve(&mut self.alive, self.len.div_ceil(BLOCK_BITS))?;
        self.alive.resize(self.len.div_ceil(BLOCK_BITS), Block([!0; BLOCK_BITS / 64]));
        let Self { through, alive, struck, .. } = self;
        Ok(Striker {
            through,
            alive,
            struck,
            struck_len: 0,
            left: self.len as u64,
            earlier: Vec::new(),
            paths: 0,
        })
    }

    /// Notes that the halves from `first` on pass through `node`.
    #[inline(always)]
    fn mark(&mut self, node: Id, mut first: usize, budget: &mut Budget) -> Result<()> {
        let Sparse { numbers, blocks } = &mut self.through[node as usize];
        while first < self.len {
            let number = (first / BLOCK_BITS) as u32;
            if numbers.last() != Some(&number) {
                self.used.extend(numbers.is_empty().then_some(node));
                budget.reserve(blocks, 1)?;
                numbers.push(number);
                blocks.push(Block::default());
            }
            let end = self.len.min((first | 63) + 1);
            let last = blocks.len() - 1;
            blocks[last].0[first % BLOCK_BITS / 64] |=
                u64::MAX >> (64 - (end - first)) << (first % 64);
            first = end;
        }
        budget.spend(2)
    }
}

impl Grower for Listed {
    #[inline(always)]
    fn enter(&mut self, node: Id, is_complete: bool, budget: &mut Budget) -> Result<Control> {
        if is_complete {
            self.len += 1;
            return self.mark(node, self.len - 1, budget).map(|()| Control::Prune);
        }
        self.firsts.push(self.len);
        Ok(Control::Continue)
    }

    #[inline(always)]
    fn leave(&mut self, node: Id, budget: &mut Budget) -> Result<()> {
        self.firsts.pop().map_or(Ok(()), |first| self.mark(node, first, budget))
    }
}

pub struct Striker<'a> {
    through: &'a [Sparse],
    alive: &'a mut [Block],
    /// A stack of what the nodes of the current half have struck out.
    struck: &'a mut Vec<Block>,
    struck_len: usize,
    /// How many halves are alive, and how many were before each of those nodes.
    left: u64,
    earlier: Vec<u64>,
    pub paths: u128,
}

impl Grower for Striker<'_> {
    #[inline(always)]
    fn enter(&mut self, node: Id, is_complete: bool, budget: &mut Budget) -> Result<Control> {
        let Sparse { numbers, blocks } = &self.through[node as usize];
        budget.spend(4 + blocks.len() as u64 / 4)?;
        let mut hits = Block::default();
        if is_complete || self.left == 0 {
            for (&number, &block) in numbers.iter().zip(blocks) {
                hits = hits.tally(self.alive[number as usize].combine(block, |a, b| a & b));
            }
            self.paths += u128::from(self.left - hits.0.iter().sum::<u64>());
            return Ok(Control::Prune);
        }
        let top = self.struck_len;
        self.struck_len += blocks.len();
        if self.struck_len > self.struck.len() {
            budget.reserve(self.struck, self.struck_len - self.struck.len())?;
            self.struck.resize(self.struck_len, Block::default());
        }
        for ((&number, &block), struck) in numbers.iter().zip(blocks).zip(&mut self.struck[top..]) {
            let alive = &mut self.alive[number as usize];
            let hit = alive.combine(block, |a, b| a & b);
            *alive = alive.combine(hit, |a, b| a ^ b);
            *struck = hit;
            hits = hits.tally(hit);
        }
        self.earlier.push(self.left);
        self.left -= hits.0.iter().sum::<u64>();
        Ok(Control::Continue)
    }

    #[inline(always)]
    fn leave(&mut self, node: Id, _: &mut Budget) -> Result<()> {
        let numbers = &self.through[node as usize].numbers;
        self.struck_len -= numbers.len();
        for (&number, &struck) in numbers.iter().zip(&self.struck[self.struck_len..]) {
            let alive = &mut self.alive[number as usize];
            *alive = alive.combine(struck, |a, b| a | b);
        }
        self.left = self.earlier.pop().unwrap_or_default();
        Ok(())
    }
}
