//! Many simple paths as a decision diagram: an acyclic graph whose own paths choose their edges.

use std::borrow::Cow;

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::network::{Arc, Choice};
use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::store::{Id, NONE};

/// No node is 0, which can therefore stand for none.
pub const ROOT: Id = 1;

#[derive(Clone, Copy)]
pub struct Branch {
    pub from: Id,
    pub to: Id,
    pub choice: u32,
}

/// A diagram being made. The branches into a node must come before those out of it.
pub struct Draft {
    nodes: Id,
    pub branches: Vec<Branch>,
}

impl Draft {
    pub fn new() -> Self {
        Self { nodes: ROOT + 1, branches: Vec::new() }
    }

    /// Makes room for so many branches, and for as many nodes.
    pub fn reserve(&mut self, more: usize, budget: &mut Budget) -> Result<()> {
        if self.branches.len() + more >= (NONE - 2 * ROOT) as usize {
            return Err(budget.exceeded(crate::Resource::States));
        }
        budget.reserve(&mut self.branches, more)
    }

    pub fn new_node(&mut self) -> Id {
        self.nodes += 1;
        self.nodes - 1
    }

    /// The diagram of the paths from the root to `end`, if there are any.
    pub fn finish(
        self,
        end: Id,
        choices: Vec<Choice>,
        budget: &mut Budget,
    ) -> Result<Option<Diagram>> {
        let Self { nodes, mut branches } = self;
        budget.add_array::<Id>(nodes as usize)?;
        let mut numbers = vec![NONE; nodes as usize];
        let mut ways = vec![UBig::ONE];
        numbers[end as usize] = 0;
        for branch in branches.iter_mut().rev() {
            branch.to = numbers[branch.to as usize];
            if branch.to != NONE {
                let number = &mut numbers[branch.from as usize];
                let onward = &ways[branch.to as usize] * choices[branch.choice as usize].times;
                if *number == NONE {
                    *number = ways.len() as Id;
                    budget.reserve(&mut ways, 1)?;
                    budget.add_memory(12 * onward.as_words().len().saturating_sub(2) as u64)?;
                    ways.push(UBig::ZERO);
                }
                branch.from = *number;
                ways[*number as usize] += onward;
            }
            budget.spend(1)?;
        }
        branches.retain(|branch| branch.to != NONE);
        branches.shrink_to_fit();
        let out = Digraph::positions(
            branches.iter().map(|branch| branch.from).collect(),
            ways.len(),
            budget,
        )?;
        let root = numbers[ROOT as usize];
        Ok((root != NONE).then_some(Diagram { root, out, branches, choices, ways }))
    }
}

pub struct Diagram {
    root: Id,
    /// The branches out of each node.
    out: Digraph,
    branches: Vec<Branch>,
    choices: Vec<Choice>,
    /// The number of ways to finish from each node.
    ways: Vec<UBig>,
}

impl Diagram {
    pub fn count(&self) -> &UBig {
        &self.ways[self.root as usize]
    }

    /// The arcs of the path with a `rank` below the count. Parallel moves give several paths the same arcs,
    /// and the number that comes with them tells which this is.
    pub fn nth(&self, mut rank: UBig) -> (Vec<Arc>, UBig) {
        let (mut arcs, mut variant) = (Vec::with_capacity(128), UBig::ZERO);
        let mut untried = self.out.row(self.root);
        while let [number, later @ ..] = untried {
            let Branch { to, choice, .. } = self.branches[*number as usize];
            let Choice { arcs: chosen, times, .. } = self.choices[choice as usize];
            let ways = &self.ways[to as usize];
            let ways = if times == 1 { Cow::Borrowed(ways) } else { Cow::Owned(ways * times) };
            if rank >= *ways {
                rank -= &*ways;
                untried = later;
                continue;
            }
            if times > 1 {
                let digit;
                (rank, digit) = rank.div_rem(times);
                variant = variant * times + digit;
            }
            arcs.extend(chosen);
            untried = self.out.row(to);
        }
        (arcs, variant)
    }
}
