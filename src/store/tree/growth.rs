//! How a tree makes room.
//!
//! Its table starts out hashed, so that a short search never pays for a vast array. Whenever that has to
//! grow, an array takes its place if one pays: by the move set's index, or else by a [`Packing`].

use super::Tree;
use crate::limits::Budget;
use crate::store::packing::Packing;
use crate::store::slots::{self, Slots};
use crate::store::table::{Keying, Needs, Table};
use crate::store::{Id, NONE, Nodes};
use crate::{MoveSet, Resource, Result};

/// Clearing this many bytes of an array costs about as much as hashing one state.
const BYTES_PER_HASH: u64 = 256;

/// Up to this size a hash table grows fourfold, which spares half of the passes over it.
const SMALL_HASH_TABLE: u64 = 256 << 10;

impl<R: MoveSet + ?Sized> Tree<'_, R> {
    #[inline(always)]
    pub fn reserve(&mut self, more: usize, budget: &mut Budget) -> Result<()> {
        if self.len() + more > self.room { self.grow(more, budget) } else { Ok(()) }
    }

    #[inline(never)]
    fn grow(&mut self, more: usize, budget: &mut Budget) -> Result<()> {
        if self.len() + more >= NONE as usize {
            return Err(budget.exceeded(Resource::States));
        }
        if self.len() + more > self.table.capacity() {
            // A census of reversible moves forgets old layers, which a packed array cannot.
            let forgets = self.needs == Needs::Recent && self.rules.is_reversible();
            let may_pack = !(std::mem::needs_drop::<R::State>() || forgets);
            let may_pack = may_pack && self.paying_index(self.len() + more, budget).is_none();
            let packing = may_pack.then(|| Packing::fit(self.states(), most_keys(self.len())));
            self.replace_table(more, packing.flatten(), budget)?;
        }
        if matches!(self.table, Table::Packed(..))
            && budget.memory_left() < self.table.bytes() / 8
            && Slots::bytes_for(self.len() + more) < self.table.bytes()
        {
            self.replace_table(more, None, budget)?;
        }
        let Nodes { states, parents, keeps_parents, .. } = &mut self.nodes;
        budget.reserve(states, more)?;
        self.room = states.capacity().min(self.table.capacity()).min(NONE as usize - 1);
        if *keeps_parents {
            budget.reserve(parents, more)?;
            self.room = self.room.min(parents.capacity());
        }
        Ok(())
    }

    /// The length of the index, if its array pays for so many `states`.
    fn paying_index(&self, states: usize, budget: &Budget) -> Option<usize> {
        self.index_len.filter(|&len| {
            let bytes = Table::index_bytes(self.needs, len);
            bytes <= BYTES_PER_HASH * states as u64 && budget.has_room_for(bytes)
        })
    }

    /// Moves to the best table with room for `more` states.
    #[inline(never)]
    pub(super) fn replace_table(
        &mut self,
        more: usize,
        packing: Option<Packing>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (states, needs) = (&self.nodes.states, self.needs);
        let wanted = states.len() + more;
        let old_bytes = self.table.bytes();
        if let Some(len) = self.paying_index(wanted, budget) {
            self.table = Table::indexed(self.rules, states, needs, len)?;
        } else if let Some(packed) = packing
            .filter(|packing| budget.has_room_for(8 * packing.len() as u64))
            .and_then(|packing| Table::packed(packing, states))
        {
            self.table = packed;
        } else if let Table::Hashed(slots) = &mut self.table {
            let ample = Slots::bytes_for(2 * wanted);
            let wanted = if ample <= SMALL_HASH_TABLE && budget.has_room_for(16 * ample) {
                2 * wanted
            } else {
                wanted
            };
            budget.check_memory(Slots::bytes_for(wanted))?;
            slots.rebuild(wanted, 0);
        } else {
            // The states have all that the array knew, so it can go first.
            budget.check_memory(Slots::bytes_for(wanted).saturating_sub(old_bytes))?;
            self.table = Table::Hashed(Slots::new());
            self.table = Table::Hashed(Slots::of(states.iter().map(slots::hash), more));
        }
        if needs < Needs::Parents && self.table.keying() == Keying::Index {
            budget.release_memory(4 * std::mem::take(&mut self.nodes.parents).capacity() as u64);
            self.nodes.keeps_parents = false;
        }
        self.room = self.room.min(self.table.capacity());
        budget.release_memory(old_bytes);
        budget.add_memory(self.table.bytes())?;
        budget.spend(states.len() as u64 / 4)
    }

    /// Drops the first `count` states and numbers the rest from 0, leaving room for `more`. Needs
    /// [`Needs::Recent`], and a table that is not packed.
    pub fn forget(&mut self, count: usize, more: usize, budget: &mut Budget) -> Result<()> {
        let nodes = &mut self.nodes;
        let share = (nodes.heap_bytes as f64 * count as f64 / nodes.states.len() as f64) as u64;
        nodes.heap_bytes -= share;
        budget.release_memory(share);
        nodes.states.drain(..count);
        nodes.parents.drain(..count.min(nodes.parents.len()));
        for parent in nodes.parents.iter_mut().filter(|parent| **parent != NONE) {
            *parent = parent.checked_sub(count as Id).unwrap_or(NONE);
        }
        let old_bytes = self.table.bytes();
        if let Table::Hashed(slots) = &mut self.table {
            let wanted = nodes.states.len() + more;
            budget.add_memory(Slots::bytes_for(wanted))?;
            slots.rebuild(wanted, count as Id);
            budget.release_memory(old_bytes);
            self.room = 0;
        }
        Ok(())
    }
}

/// The most keys that a packing of so many states may have. A ball fills a sixth of its box in three
/// dimensions, and each side may be rounded up to nearly twice its length.
pub fn most_keys(states: usize) -> usize {
    (64 * states).min(1 << 22).max(states.saturating_mul(16)) + 4096
}
