//! The grids that steps name, each stored once.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::step::{Role, Step};
use crate::board::masks::MOST_BYTES;
use crate::stencil::{Bitboard, Guard};
use crate::{Error, Result};

pub struct Masks<'a> {
    field: Option<&'a Bitboard>,
    pub distinct: IndexSet<Arc<Bitboard>, RandomState>,
    /// The number of each grid met, by its address, which the weak reference keeps from being reused.
    by_address: HashMap<*const Bitboard, (u32, Weak<Bitboard>)>,
}

impl<'a> Masks<'a> {
    pub fn new(field: Option<&'a Bitboard>) -> Self {
        Self { field, distinct: IndexSet::default(), by_address: HashMap::default() }
    }

    pub fn guard(&mut self, step: &Step) -> Result<Guard> {
        let mut guard = Guard { ways: step.ways.clone(), ..Guard::default() };
        for (role, grid) in &step.grids {
            match (role, self.number(grid.as_ref())?) {
                (Role::Leaving, mask) => guard.leaving.extend(mask),
                (Role::Onto, mask) => guard.onto.extend(mask),
                (Role::Through, mask) => guard.ways_mask = mask.filter(|_| !step.ways.is_empty()),
            }
        }
        for masks in
            [&mut guard.leaving, &mut guard.onto].into_iter().filter(|masks| masks.len() > 1)
        {
            masks.sort_unstable();
            masks.dedup();
        }
        Ok(guard)
    }

    /// `None` for the endless plane, which forbids nothing.
    fn number(&mut self, grid: Option<&Arc<Bitboard>>) -> Result<Option<u32>> {
        let sizes = [grid.map(|grid| &**grid), self.field]
            .map(|field| field.map(|field| (field.width, field.height)));
        if sizes[0] != sizes[1] {
            let [own, ground] =
                sizes.map(|size| size.map_or("endless".into(), |(x, y)| format!("{x}×{y}")));
            return Err(Error::Invalid(format!(
                "a step names a grid that is {own}, but the ground is {ground}"
            )));
        }
        let Some((grid, field)) = grid.zip(self.field) else { return Ok(None) };
        let vacant = match self.by_address.entry(Arc::as_ptr(grid)) {
            Entry::Occupied(known) => return Ok(Some(known.get().0)),
            Entry::Vacant(vacant) => vacant,
        };
        let wraps_alike = (grid.wrap_x, grid.wrap_y) == (field.wrap_x, field.wrap_y);
        let (number, _) = self.distinct.insert_full(if wraps_alike {
            grid.clone()
        } else {
            grid.wrapping_as(field).into()
        });
        if number as u64 * field.bytes() > MOST_BYTES {
            return Err(Error::TooManyModes {
                limit: number,
                what: "different grids of this size",
            });
        }
        Ok(Some(vacant.insert((number as u32, Arc::downgrade(grid))).0))
    }
}
