//! The ways to find a stored state again.

use std::hash::Hash;

use super::packing::Packing;
use super::slots::{self, Slots};
use super::zeroed::Zeroed;
use super::{Id, NONE};
use crate::move_set::check_index;
use crate::{MoveSet, Result};

/// What a search needs of its tree. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    /// To tell new states from met ones, while old layers are forgotten.
    Recent,
    /// Whether a state has been met, which an index tells in one bit.
    Membership,
    Parents,
    /// The number of any state.
    Ids,
}

/// How a state becomes a key that a batch can carry.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Keying {
    Hash,
    Index,
    /// The key is quick to make, and may change at any move.
    #[default]
    OnArrival,
}

/// The arrays of numbers hold each state's number plus one.
pub enum Table {
    Hashed(Slots),
    Packed(Box<Packing>, Zeroed<Id>),
    Ids(Zeroed<Id>),
    /// With the length of the index.
    Bits(Zeroed<u64>, usize),
}

impl Table {
    pub fn index_bytes(needs: Needs, len: usize) -> u64 {
        if needs == Needs::Ids {
            (len as u64).saturating_mul(4)
        } else {
            len.div_ceil(64) as u64 * 8
        }
    }

    /// The array for an index of `len`.
    #[inline]
    pub fn indexed<R>(rules: &R, states: &[R::State], needs: Needs, len: usize) -> Result<Self>
    where
        R: MoveSet + ?Sized,
    {
        let indices = states.iter().map(|state| check_index(rules, state, len));
        if needs == Needs::Ids {
            let mut ids = Zeroed::new(len);
            for (index, id) in indices.zip(1..) {
                ids[index?] = id;
            }
            return Ok(Self::Ids(ids));
        }
        let mut bits = Zeroed::new(len.div_ceil(64));
        for index in indices {
            put_bit(&mut bits, index?);
        }
        Ok(Self::Bits(bits, len))
    }

    /// The array for `packing`, unless two of the states share a key.
    #[inline(never)]
    pub fn packed<S: Hash>(packing: Packing, states: &[S]) -> Option<Self> {
        let mut table = Zeroed::new(packing.len());
        let ids = &mut *table;
        let is_alone = |(state, id)| std::mem::replace(&mut ids[packing.key(state)], id) == 0;
        states.iter().zip(1..).all(is_alone).then(|| Self::Packed(Box::new(packing), table))
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Hashed(Slots(words)) | Self::Bits(words, _) => 8 * words.len() as u64,
            Self::Packed(_, ids) | Self::Ids(ids) => 4 * ids.len() as u64,
        }
    }

    /// How many states it can hold.
    #[inline]
    pub fn capacity(&self) -> usize {
        if let Self::Hashed(slots) = self { slots.capacity() } else { usize::MAX }
    }

    #[inline]
    pub fn keying(&self) -> Keying {
        match self {
            Self::Hashed(_) => Keying::Hash,
            Self::Packed(..) => Keying::OnArrival,
            Self::Ids(_) | Self::Bits(..) => Keying::Index,
        }
    }

    /// A bit for each index that has been met, if that is all that is kept.
    #[inline]
    pub fn bits(&self) -> Option<&[u64]> {
        if let Self::Bits(bits, _) = self { Some(bits) } else { None }
    }

    /// The number of a state that has been met; [`NONE`] if only bits are kept.
    #[inline]
    pub fn find<R>(&self, rules: &R, states: &[R::State], state: &R::State) -> Option<Id>
    where
        R: MoveSet + ?Sized,
    {
        let matches = |id: Id| states[id as usize] == *state;
        // What is no state of the puzzle may have another's index, or make `index` panic.
        let index = || rules.check_state(state).ok().map(|()| rules.index(state));
        match self {
            Self::Hashed(Slots(table)) => slots::probe(table, slots::hash(state), matches).ok(),
            Self::Packed(packing, ids) => {
                ids[packing.key(state)].checked_sub(1).filter(|&id| matches(id))
            }
            Self::Ids(ids) => ids.get(index()?)?.checked_sub(1).filter(|&id| matches(id)),
            Self::Bits(bits, len) => {
                let index = index().filter(|index| index < len)?;
                (bits[index / 64] >> (index % 64) & 1 != 0).then_some(NONE)
            }
        }
    }
}

/// What entering a state in a table finds.
pub enum Entry {
    Known(Id),
    New,
    /// Its index is out of range, or another state has its packed key.
    Unfit,
}

/// One kind of table, borrowed for a loop that enters states.
pub trait Lookup<S> {
    fn key(&self, state: &S) -> u64;

    #[inline(always)]
    fn prefetch(&self, _key: u64) {}

    /// Finds `state`, or enters it as the next of `states`.
    fn enter(&mut self, states: &[S], state: &S, key: u64) -> Entry;
}

/// Runs `$body` with `$lookup` bound to the table as a [`Lookup`]. It is compiled once for each kind.
macro_rules! with_lookup {
    ($table:expr, $rules:expr, |$lookup:ident| $body:expr) => {{
        use $crate::store::table::{ByBit, ByHash, ByIndex, ByPacking, Table};
        match $table {
            Table::Hashed(slots) => {
                let mut $lookup = ByHash(&mut slots.0);
                $body
            }
            Table::Packed(..) if std::mem::needs_drop::<R::State>() => {
                unreachable!("only plain data is packed")
            }
            Table::Packed(packing, ids) => {
                let mut $lookup = ByPacking(packing, ids);
                $body
            }
            Table::Ids(ids) => {
                let mut $lookup = ByIndex($rules, ids);
                $body
            }
            Table::Bits(bits, len) => {
                let mut $lookup = ByBit($rules, bits, *len);
                $body
            }
        }
    }};
}
pub(super) use with_lookup;

pub struct ByHash<'a>(pub &'a mut [u64]);
pub struct ByPacking<'a>(pub &'a Packing, pub &'a mut [Id]);
pub struct ByIndex<'a, R: ?Sized>(pub &'a R, pub &'a mut [Id]);
pub struct ByBit<'a, R: ?Sized>(pub &'a R, pub &'a mut [u64], pub usize);

impl<S: Eq + Hash> Lookup<S> for ByHash<'_> {
    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        slots::hash(state)
    }

    #[inline(always)]
    fn prefetch(&self, hash: u64) {
        slots::prefetch(self.0, hash);
    }

    #[inline(always)]
    fn enter(&mut self, states: &[S], state: &S, hash: u64) -> Entry {
        match slots::probe(self.0, hash, |id| states[id as usize] == *state) {
            Ok(id) => Entry::Known(id),
            Err(empty) => {
                self.0[empty] = slots::entry(hash, states.len() as Id);
                Entry::New
            }
        }
    }
}

impl<S: Eq + Hash> Lookup<S> for ByPacking<'_> {
    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        self.0.key(state) as u64
    }

    #[inline(always)]
    fn enter(&mut self, states: &[S], state: &S, key: u64) -> Entry {
        match put_id(self.1, key as usize, states.len()) {
            Entry::Known(id) if states[id as usize] != *state => Entry::Unfit,
            entry => entry,
        }
    }
}

impl<R: MoveSet + ?Sized> Lookup<R::State> for ByIndex<'_, R> {
    #[inline(always)]
    fn key(&self, state: &R::State) -> u64 {
        self.0.index(state) as u64
    }

    #[inline(always)]
    fn prefetch(&self, index: u64) {
        prefetch_index::prefetch_index(&*self.1, index as usize);
    }

    #[inline(always)]
    fn enter(&mut self, states: &[R::State], _: &R::State, index: u64) -> Entry {
        put_id(self.1, index as usize, states.len())
    }
}

impl<R: MoveSet + ?Sized> Lookup<R::State> for ByBit<'_, R> {
    #[inline(always)]
    fn key(&self, state: &R::State) -> u64 {
        self.0.index(state) as u64
    }

    #[inline(always)]
    fn enter(&mut self, _: &[R::State], _: &R::State, index: u64) -> Entry {
        if (index as usize) < self.2 { put_bit(self.1, index as usize) } else { Entry::Unfit }
    }
}

#[inline(always)]
fn put_id(ids: &mut [Id], index: usize, next: usize) -> Entry {
    match ids.get_mut(index) {
        Some(empty @ 0) => {
            *empty = next as Id + 1;
            Entry::New
        }
        Some(known) => Entry::Known(*known - 1),
        None => Entry::Unfit,
    }
}

#[inline(always)]
fn put_bit(bits: &mut [u64], index: usize) -> Entry {
    let (word, bit) = (&mut bits[index / 64], 1 << (index % 64));
    if *word & bit != 0 {
        return Entry::Known(NONE);
    }
    *word |= bit;
    Entry::New
}
