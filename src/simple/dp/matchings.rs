//! The ways in which the loose ends of a partial path are paired, and what a step does to them.
//!
//! Ends are named by their rank among the ends, so a matching means the same in every pattern that has as
//! many. Few matchings serve many states, so each gets a number, and each splice a table of numbers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::store::NONE;

pub const MOST_ENDS: usize = 32;

/// A number among the matchings of as many ends.
pub type Matching = u32;

/// What a splice gives if it closes a cycle too early.
pub const CYCLE: Matching = NONE - 1;
/// The one matching of two ends.
pub const FIRST: Matching = 0;

/// The rank of each end's mate.
type Mates = [u8; MOST_ENDS];

/// The same bytes, in a form that is quick to hash.
type Key = (u128, u128);

fn key(mates: Mates) -> Key {
    bytemuck::cast::<_, [u128; 2]>(mates).into()
}

/// A new piece of path between two places. Each is an old end, which is then none, or a new end.
#[derive(Clone, Copy, PartialEq)]
pub struct Splice {
    /// Half the number of ends before it.
    pairs: u8,
    /// Twice the rank of an old end before the splice; or one more than twice that of a new end after it.
    places: [u8; 2],
    /// Small for few ends, and different for each splice.
    number: u16,
}

impl Splice {
    pub const NOTHING: Self = Self { pairs: 0, places: [1, 1], number: 0 };

    #[inline(always)]
    pub fn new(pairs: u32, [a, b]: [u32; 2]) -> Self {
        // With p pairs there are fewer than 4(p + 1) places, and the squares below that add up to this.
        let first = 8 * pairs * (pairs + 1) * (2 * pairs + 1) / 3;
        let number = first + a.min(b) * 4 * (pairs + 1) + a.max(b);
        Self { pairs: pairs as u8, places: [a as u8, b as u8], number: number as u16 }
    }

    /// Whether it keeps all matchings apart, and closes no cycle: it does unless it joins two old ends.
    #[inline(always)]
    pub fn is_one_to_one(self) -> bool {
        (self.places[0] | self.places[1]) % 2 == 1
    }

    fn pairs_after(self) -> usize {
        usize::from(self.pairs + self.places[0] % 2 + self.places[1] % 2) - 1
    }

    /// A function from the mates before to those after, unless a cycle is closed.
    fn action(self) -> impl Fn(&Mates) -> Option<Key> {
        let is_place = move |place: u8| self.places.contains(&place);
        let staying = (0..2 * self.pairs).filter(move |rank| !is_place(2 * rank));
        let mut new_ranks = [0; MOST_ENDS];
        let mut old_ranks = [0; MOST_ENDS];
        for (old, new) in staying.zip((0..).filter(|rank| !is_place(2 * rank + 1))) {
            new_ranks[usize::from(old)] = new;
            old_ranks[usize::from(new)] = old;
        }
        let ends = 2 * self.pairs_after();
        move |mates| {
            let mate = |rank: u8| mates[usize::from(rank) % MOST_ENDS];
            let renamed = |rank: u8| new_ranks[usize::from(rank) % MOST_ENDS];
            let [a, b] = self.places;
            if a % 2 == 0 && 2 * mate(a / 2) == b {
                return None;
            }
            let mut after = [0; MOST_ENDS];
            for (new_mate, &old) in after[..ends].iter_mut().zip(&old_ranks) {
                *new_mate = renamed(mate(old));
            }
            let [a, b] = [a, b]
                .map(|place| if place % 2 == 1 { place / 2 } else { renamed(mate(place / 2)) });
            after[usize::from(a)] = b;
            after[usize::from(b)] = a;
            Some(key(after))
        }
    }
}

/// What a splice makes of each matching, or [`NONE`] where that has not been needed.
pub type Table = Arc<[AtomicU32]>;

#[derive(Default)]
pub struct Tables(Vec<Table>);

impl Tables {
    #[inline(always)]
    pub fn get(&self, splice: Splice) -> &[AtomicU32] {
        self.0.get(usize::from(splice.number)).map_or(&[], |table| table)
    }

    pub fn entry(&mut self, splice: Splice) -> &mut Table {
        let number = usize::from(splice.number);
        self.0.resize_with(self.0.len().max(number + 1), Table::default);
        &mut self.0[number]
    }
}

/// Threads read their own handles to the tables, and come here only for what those lack.
pub struct Matchings {
    /// By their number of pairs.
    known: Vec<IndexSet<Key, RandomState>>,
    tables: Tables,
    pub bytes: usize,
    pub paid: usize,
}

impl Matchings {
    pub fn new() -> Self {
        let mut known = vec![IndexSet::default(); MOST_ENDS / 2 + 1];
        let mut pair = [0; MOST_ENDS];
        pair[0] = 1u8;
        known[1].insert(key(pair));
        Self { known, tables: Tables::default(), bytes: 0, paid: 0 }
    }

    /// Every matching is below this.
    pub fn bound(&self) -> usize {
        self.known.iter().map(IndexSet::len).max().unwrap_or(0)
    }

    /// The table of `splice`, with an entry for each of `matchings`.
    pub fn table(&mut self, splice: Splice, matchings: &[Matching]) -> Table {
        let (before, after) = (usize::from(splice.pairs), splice.pairs_after());
        let known = if splice == Splice::NOTHING { self.bound() } else { self.known[before].len() };
        let table = self.tables.entry(splice);
        if matchings.iter().any(|&matching| matching as usize >= table.len()) {
            let len = known.max(table.len() * 3 / 2);
            self.bytes += 4 * (len - table.len());
            let unknown =
                |matching| if splice == Splice::NOTHING { matching as Matching } else { NONE };
            let old = |matching| {
                table
                    .get(matching)
                    .map_or(unknown(matching), |entry: &AtomicU32| entry.load(Relaxed))
            };
            *table = (0..len).map(|matching| AtomicU32::new(old(matching))).collect();
        }
        let action = splice.action();
        let known_before = self.known[after].len();
        for &matching in matchings {
            let entry = &table[matching as usize];
            if entry.load(Relaxed) == NONE {
                let (low, high) = self.known[before][matching as usize];
                let mates = action(&bytemuck::cast([low, high]));
                let number = |mates| self.known[after].insert_full(mates).0 as Matching;
                entry.store(mates.map_or(CYCLE, number), Relaxed);
            }
        }
        self.bytes += 72 * (self.known[after].len() - known_before);
        table.clone()
    }
}
