//! The states that a search for one path need not enter again.
//!
//! A state that has been left without success leads to a goal only through the current path, so no later
//! path can use it either. Under a limit on the depth, that holds unless it is met again nearer the start.

use crate::limits::Budget;
use crate::query::Query;
use crate::store::{Needs, Tree};
use crate::{Error, MoveSet, Resource, Result};

pub struct DeadStates<'r, R: MoveSet + ?Sized> {
    tree: Tree<'r, R>,
    /// The least depth at which each state has been entered.
    depths: Vec<u32>,
    /// Whether the limit on the depth has ended any path.
    pub heeds_depth: bool,
    /// The bytes that may yet be taken.
    allowance: u64,
}

impl<'r, R: MoveSet + ?Sized> DeadStates<'r, R> {
    pub fn new(query: &Query<'r, R>, budget: &mut Budget) -> Result<Self> {
        let tree = Tree::new(query, Needs::Ids, budget)?;
        let depths = vec![u32::MAX; tree.len()];
        Ok(Self { tree, depths, heeds_depth: false, allowance: budget.memory_left() / 3 })
    }

    /// Whether entering `state` at `depth` could find anything new. If so, it is noted.
    #[inline]
    pub fn enter(&mut self, state: &R::State, depth: usize, budget: &mut Budget) -> Result<bool> {
        let depth = depth as u32;
        if let Some(least) = self.tree.find(state).and_then(|id| self.depths.get_mut(id as usize)) {
            let is_worthwhile = *least == u32::MAX || self.heeds_depth && depth < *least;
            *least = depth.min(*least);
            return Ok(is_worthwhile);
        }
        if self.allowance > 0 {
            let before = budget.memory_left();
            match budget
                .reserve(&mut self.depths, 1)
                .and_then(|()| self.tree.add_root(state, budget))
            {
                Err(Error::Limit { resource: Resource::Memory, .. }) => self.allowance = 0,
                added => {
                    added?;
                    self.depths.push(depth);
                    self.allowance = (self.allowance + budget.memory_left()).saturating_sub(before);
                }
            }
        }
        Ok(true)
    }
}
