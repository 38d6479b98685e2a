//! Finding a state again on the path.
//!
//! The hash table of the path is brought up to date only when it is asked, so a search that never asks pays nothing.

use crate::Result;
use crate::limits::Budget;
use crate::store::OnPath;

#[derive(Default)]
pub struct PathIndex {
    on_path: OnPath,
    /// For each depth that the table has, the number of the visit to its state.
    visits: Vec<u64>,
}

impl PathIndex {
    /// Makes it the table of a path of `len` states, given the number of the visit and the hash at each depth.
    pub fn update(
        &mut self,
        len: usize,
        visit: impl Fn(usize) -> u64,
        hash: impl Fn(usize) -> u64,
        budget: &mut Budget,
    ) -> Result<()> {
        while let Some(&last) = self.visits.last()
            && let depth = self.visits.len() - 1
            && (depth >= len || last != visit(depth))
        {
            self.visits.pop();
            self.on_path.pop(depth);
        }
        for depth in self.visits.len()..len {
            budget.reserve(&mut self.visits, 1)?;
            self.visits.push(visit(depth));
            self.on_path.push(hash(depth) as u32, depth, budget)?;
        }
        Ok(())
    }

    /// Whether the depth of some state with this hash `matches`.
    pub fn contains(&self, hash: u64, matches: impl Fn(usize) -> bool) -> bool {
        self.on_path.contains(hash as u32, matches)
    }
}
