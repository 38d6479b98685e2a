//! The ways in which the loose ends of a partial path are paired.
//!
//! Few matchings serve many states, so each gets a number, and each splice a table of numbers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::splice::{MOST_ENDS, Mates, Splice};
use crate::simd::dispatch;
use crate::store::NONE;

/// A number among the matchings of as many ends.
pub type Matching = u32;

/// What a splice gives if it closes a cycle too early.
pub const CYCLE: Matching = NONE - 1;
/// The one matching of two ends.
pub const FIRST: Matching = 0;

/// Mates in a form that is quick to hash.
type Key = (u128, u128);

fn key(mates: Mates) -> Key {
    bytemuck::cast::<_, [u128; 2]>(mates).into()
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
    spliced: Vec<(Key, Matching)>,
    pub bytes: usize,
    pub paid: usize,
}

impl Matchings {
    pub fn new() -> Self {
        let mut known = vec![IndexSet::default(); MOST_ENDS / 2 + 1];
        let mut pair = [0; MOST_ENDS];
        pair[0] = 1u8;
        known[1].insert(key(pair));
        Self { known, tables: Tables::default(), spliced: Vec::new(), bytes: 0, paid: 0 }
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
        // Apart from the work on the mates, the look-ups can wait for memory side by side.
        let (known, spliced) = (&self.known[before], &mut self.spliced);
        dispatch!(simd => {
            let action = splice.action(simd);
            for &matching in matchings.iter().filter(|&&matching| table[matching as usize].load(Relaxed) == NONE) {
                let (low, high) = known[matching as usize];
                match action(&bytemuck::cast([low, high])) {
                    Some(mates) => spliced.push((key(mates), matching)),
                    None => table[matching as usize].store(CYCLE, Relaxed),
                }
            }
        });
        let known_before = self.known[after].len();
        for (mates, matching) in spliced.drain(..) {
            table[matching as usize]
                .store(self.known[after].insert_full(mates).0 as Matching, Relaxed);
        }
        self.bytes += 72 * (self.known[after].len() - known_before);
        table.clone()
    }
}
