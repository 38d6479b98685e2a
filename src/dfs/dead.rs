//! The states that a search for one path need not enter again.
//!
//! A state that has been left without success leads to a goal only through the current path, so no later
//! path can use it either. Under a limit on the depth, that holds unless it is met again nearer the start.

use crate::limits::Budget;
use crate::query::Query;
use crate::store::{Id, Needs, Tree};
use crate::{Error, MoveSet, Resource, Result};

#[derive(PartialEq)]
pub enum Met {
    /// It is dead, or on the path.
    Before,
    /// It is worth entering, and will be known again.
    Remembered,
    /// Nothing is known of it, and there is no room to change that.
    Forgotten,
}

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

    /// Notes that `state` is met at `depth`, if there is room.
    #[inline]
    pub fn meet(&mut self, state: &R::State, depth: usize, budget: &mut Budget) -> Result<Met> {
        let id = if self.allowance > 0 { self.add(state, budget)? } else { self.tree.find(state) };
        let Some(least) = id.and_then(|id| self.depths.get_mut(id as usize)) else {
            return Ok(Met::Forgotten);
        };
        let is_worthwhile = *least == u32::MAX || self.heeds_depth && (depth as u32) < *least;
        *least = (depth as u32).min(*least);
        Ok(if is_worthwhile { Met::Remembered } else { Met::Before })
    }

    #[inline]
    fn add(&mut self, state: &R::State, budget: &mut Budget) -> Result<Option<Id>> {
        let before = budget.memory_left();
        match budget.reserve(&mut self.depths, 1).and_then(|()| self.tree.add_root(state, budget)) {
            Ok(id) => {
                self.depths.resize(self.tree.len(), u32::MAX);
                self.allowance =
                    self.allowance.saturating_add(budget.memory_left()).saturating_sub(before);
                Ok(Some(id))
            }
            Err(Error::Limit { resource: Resource::Memory, .. }) => {
                self.allowance = 0;
                Ok(self.tree.find(state))
            }
            Err(error) => Err(error),
        }
    }
}
