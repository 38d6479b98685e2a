//! Each state once, in the order met, and a table to find it again.
//!
//! The table starts out hashed. If the move set numbers its states, it becomes a flat array as soon
//! as the search is large enough to pay for one, so a short search never pays for a vast index.

use std::hash::{BuildHasher, Hash};

use fixedbitset::FixedBitSet;
use foldhash::fast::FixedState;

use super::slots::Slots;
use super::{Id, NONE};
use crate::limits::Budget;
use crate::move_set::{heap_bytes, sketch};
use crate::{Error, MoveSet, Resource, Result};

/// Clearing this many bytes of an array costs about as much as hashing one state.
const BYTES_PER_HASH: usize = 256;

/// An array this small is taken at once.
const SMALL_ARRAY: usize = 4096;

/// What a look-up must tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    /// Only whether the state has been met, which an index does in one bit.
    Membership,
    Id,
}

/// How a state becomes the key to the current table.
#[derive(Clone, Copy)]
pub enum Keying {
    Hash,
    Index(usize),
}

impl Keying {
    #[inline(always)]
    pub fn key<R: MoveSet + ?Sized>(self, rules: &R, state: &R::State) -> Result<u64> {
        match self {
            // The multiplication carries the low bits, which are the best mixed, to the top.
            Self::Hash => Ok(FixedState::default().hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            Self::Index(len) => match rules.index(state) {
                index if index < len => Ok(index as u64),
                index => Err(Error::IndexOutOfRange { state: sketch(state), index, len }),
            },
        }
    }
}

#[derive(Clone)]
enum Table {
    Hashed(Slots),
    /// Each state's number plus one, by index.
    Ids(Vec<Id>),
    Bits(FixedBitSet),
}

/// A state on its way into the store.
pub struct Arrival<S> {
    pub key: u64,
    pub from: Id,
    pub state: S,
}

#[derive(Clone)]
pub struct Store<S> {
    states: Vec<S>,
    table: Table,
    lookup: Lookup,
    /// The number of states at which to switch to an array.
    switch_at: usize,
    /// The number of states that fit without growing anything.
    room: usize,
    /// What the engine keeps for each state, beside the state.
    extra_bytes: usize,
    heap_bytes: u64,
}

impl<S: Eq + Hash> Store<S> {
    #[inline]
    pub fn new<R: MoveSet<State = S> + ?Sized>(rules: &R, lookup: Lookup, extra_bytes: usize) -> Self {
        let (table, switch_at) = match rules.index_len().map(|len| (len, array_bytes(lookup, len))) {
            Some((len, ..=SMALL_ARRAY)) => (array(lookup, len), usize::MAX),
            Some((_, bytes)) => (Table::Hashed(Slots::new()), bytes / BYTES_PER_HASH),
            None => (Table::Hashed(Slots::new()), usize::MAX),
        };
        Self { states: Vec::new(), table, lookup, switch_at, room: 0, extra_bytes, heap_bytes: 0 }
    }

    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn keying(&self) -> Keying {
        match &self.table {
            Table::Hashed(_) => Keying::Hash,
            Table::Ids(ids) => Keying::Index(ids.len()),
            Table::Bits(bits) => Keying::Index(bits.len()),
        }
    }

    /// Switches to an array if that now pays. Keys made before this are void.
    #[inline]
    pub fn adapt<R: MoveSet<State = S> + ?Sized>(&mut self, rules: &R, budget: &Budget) -> Result<()> {
        if self.len() >= self.switch_at { self.switch(rules, budget) } else { Ok(()) }
    }

    #[cold]
    fn switch<R: MoveSet<State = S> + ?Sized>(&mut self, rules: &R, budget: &Budget) -> Result<()> {
        self.switch_at = usize::MAX;
        let fits = |&len: &usize| budget.fits(self.bytes().saturating_add(array_bytes(self.lookup, len) as u64));
        let Some(len) = rules.index_len().filter(fits) else { return Ok(()) };
        self.table = array(self.lookup, len);
        for (state, id) in self.states.iter().zip(1..) {
            let index = Keying::Index(len).key(rules, state)? as usize;
            match &mut self.table {
                Table::Ids(ids) => ids[index] = id,
                Table::Bits(bits) => bits.insert(index),
                Table::Hashed(_) => {}
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_with(self.capacity(), 0)
    }

    /// A vector of states without size claims endless room.
    fn capacity(&self) -> usize {
        if size_of::<S>() == 0 { 0 } else { self.states.capacity() }
    }

    fn bytes_with(&self, capacity: usize, numbers: usize) -> u64 {
        let table = match &self.table {
            // The quarter is the packed copy that a rebuild holds.
            Table::Hashed(slots) => Slots::bytes_for(numbers.max(slots.capacity())) / 4 * 5,
            Table::Ids(ids) => 4 * ids.len() as u64,
            Table::Bits(bits) => bits.len() as u64 / 8,
        };
        table + self.heap_bytes + capacity as u64 * (size_of::<S>() + self.extra_bytes) as u64
    }

    /// Makes room for `more` states, if the budget allows.
    #[inline]
    pub fn reserve(&mut self, more: usize, budget: &Budget) -> Result<()> {
        if self.len() + more > self.room {
            self.grow(self.len() + more, budget)
        } else if std::mem::needs_drop::<S>() {
            budget.hold(self.bytes())
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn grow(&mut self, wanted: usize, budget: &Budget) -> Result<()> {
        if wanted >= NONE as usize {
            return Err(budget.exceeded(Resource::States));
        }
        let mut capacity = self.capacity();
        if wanted > capacity {
            let doubled = wanted.next_power_of_two().max(64);
            capacity = if budget.fits(self.bytes_with(doubled, wanted)) { doubled } else { wanted + wanted / 8 };
        }
        budget.hold(self.bytes_with(capacity, wanted))?;
        self.states.reserve_exact(capacity - self.len());
        self.room = capacity.min(NONE as usize - 1);
        if let Table::Hashed(slots) = &mut self.table {
            if wanted > slots.capacity() {
                slots.rebuild(wanted, 0);
            }
            self.room = self.room.min(slots.capacity());
        }
        Ok(())
    }

    /// Stores a state unless it is known, after [`reserve`](Self::reserve). Gives its number, which
    /// is [`NONE`] if only membership is kept, and whether it is new.
    #[inline(always)]
    pub fn intern(&mut self, key: u64, state: S) -> (Id, bool) {
        let id = self.states.len() as Id;
        match &mut self.table {
            Table::Hashed(slots) => match slots.probe(key, |id| self.states[id as usize] == state) {
                Ok(known) => return (known, false),
                Err(empty) => slots.fill(empty, key, id),
            },
            Table::Ids(ids) => match &mut ids[key as usize] {
                empty @ 0 => *empty = id + 1,
                known => return (*known - 1, false),
            },
            Table::Bits(bits) => {
                if bits.put(key as usize) {
                    return (NONE, false);
                }
            }
        }
        self.heap_bytes += heap_bytes(&state);
        self.states.push(state);
        (id, true)
    }

    /// Stores a whole batch, after [`reserve`](Self::reserve), and calls `arrived` with the two
    /// numbers of each move and whether its target is new. If only membership is kept, it may skip
    /// the moves to known states.
    #[inline(always)]
    pub fn intern_all(&mut self, batch: &mut Vec<Arrival<S>>, mut arrived: impl FnMut(Id, Id, bool)) {
        match &mut self.table {
            Table::Bits(bits) => {
                // Sifting without a branch lets the cache misses overlap.
                let mut kept = 0;
                for at in 0..batch.len() {
                    let known = bits.put(batch[at].key as usize);
                    batch.swap(kept, at);
                    kept += usize::from(!known);
                }
                batch.truncate(kept);
                let first = self.states.len() as Id;
                self.states.extend(batch.drain(..).zip(first..).map(|(Arrival { from, state, .. }, id)| {
                    self.heap_bytes += heap_bytes(&state);
                    arrived(from, id, true);
                    state
                }));
                return;
            }
            Table::Hashed(slots) if slots.capacity() > 4096 => {
                std::hint::black_box(batch.iter().fold(0, |sum, arrival| sum ^ slots.touch(arrival.key)));
            }
            _ => {}
        }
        for Arrival { key, from, state } in batch.drain(..) {
            let (id, is_new) = self.intern(key, state);
            arrived(from, id, is_new);
        }
    }

    /// Stores one state that is not on a hot path.
    pub fn insert<R: MoveSet<State = S> + ?Sized>(&mut self, rules: &R, state: S, budget: &Budget) -> Result<(Id, bool)> {
        self.reserve(1, budget)?;
        Ok(self.intern(self.keying().key(rules, &state)?, state))
    }

    /// The number of a state that has been met; [`NONE`] if only membership is kept.
    #[inline]
    pub fn find<R: MoveSet<State = S> + ?Sized>(&self, rules: &R, state: &S) -> Option<Id> {
        let key = self.keying().key(rules, state).ok()?;
        match &self.table {
            Table::Hashed(slots) => slots.probe(key, |id| self.states[id as usize] == *state).ok(),
            Table::Ids(ids) => ids[key as usize].checked_sub(1),
            Table::Bits(bits) => bits.contains(key as usize).then_some(NONE),
        }
    }

    /// As [`find`](Self::find), for a state that may be no state of the puzzle, and so may have
    /// another's index.
    #[inline]
    pub fn find_checked<R: MoveSet<State = S> + ?Sized>(&self, rules: &R, state: &S) -> Option<Id> {
        if !matches!(self.table, Table::Hashed(_)) {
            rules.check_state(state).ok()?;
        }
        self.find(rules, state).filter(|&id| self.states.get(id as usize).is_none_or(|found| found == state))
    }

    /// Whether states can be told from new ones without being kept.
    pub fn is_bits(&self) -> bool {
        matches!(self.table, Table::Bits(_))
    }

    /// Drops the first `count` states and numbers the rest from 0. Needs [`Lookup::Membership`].
    pub fn forget(&mut self, count: usize, expected: usize) {
        self.heap_bytes -= self.states.drain(..count).map(|state| heap_bytes(&state)).sum::<u64>();
        if let Table::Hashed(slots) = &mut self.table {
            slots.rebuild(self.states.len() + expected, count as Id);
            self.room = 0;
        }
    }

    /// Whether `more` states would make the hash table grow.
    pub fn is_crowded(&self, more: usize) -> bool {
        matches!(&self.table, Table::Hashed(slots) if self.len() + more > slots.capacity())
    }
}

fn array_bytes(lookup: Lookup, len: usize) -> usize {
    match lookup {
        Lookup::Membership => len / 8,
        Lookup::Id => len.saturating_mul(size_of::<Id>()),
    }
}

fn array(lookup: Lookup, len: usize) -> Table {
    match lookup {
        Lookup::Membership => Table::Bits(FixedBitSet::with_capacity(len)),
        Lookup::Id => Table::Ids(vec![0; len]),
    }
}
