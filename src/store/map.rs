//! Results that own their states.

use std::fmt;
use std::hash::Hash;
use std::sync::OnceLock;

use super::slots::{self, Slots};

/// A hash table over distinct states that are kept elsewhere. It is made by the first look-up, since
/// hashing can take longer than the search did.
#[derive(Default)]
pub struct LazyIndex(OnceLock<Slots>);

impl LazyIndex {
    pub fn find<T, S: Eq + Hash>(
        &self,
        items: &[T],
        state_of: impl Fn(&T) -> &S,
        state: &S,
    ) -> Option<usize> {
        let hashes = items.iter().map(|item| slots::hash(state_of(item)));
        let table = self.0.get_or_init(|| Slots::of(hashes, 0));
        let matches = |id| state_of(&items[id as usize]) == state;
        slots::probe(&table.0, slots::hash(state), matches).ok().map(|id| id as usize)
    }
}

impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A map from states `S` to values `V`: counts from [`Walks::table`](crate::Walks::table), or the distances or costs
/// from [`Distances::into_owned`](crate::Distances::into_owned) and [`Costs::into_owned`](crate::Costs::into_owned).
/// It borrows nothing, so it can be kept, cloned and sent while the rules change.
#[derive(Clone)]
pub struct StateMap<S, V> {
    entries: Vec<(S, V)>,
    index: LazyIndex,
}

impl<S, V> StateMap<S, V> {
    /// The states must be distinct.
    pub(crate) fn new(entries: Vec<(S, V)>) -> Self {
        Self { entries, index: LazyIndex::default() }
    }

    /// The value at `state`, if it has one. The first look-up builds a hash table, in O(n) for n states; later ones
    /// take O(1).
    pub fn get(&self, state: &S) -> Option<&V>
    where
        S: Eq + Hash,
    {
        self.index
            .find(&self.entries, |(state, _)| state, state)
            .map(|place| &self.entries[place].1)
    }

    /// The states with their values, in no particular order.
    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no states.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<S, V> IntoIterator for StateMap<S, V> {
    type Item = (S, V);
    type IntoIter = std::vec::IntoIter<(S, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<'a, S, V> IntoIterator for &'a StateMap<S, V> {
    type Item = (&'a S, &'a V);
    type IntoIter = std::iter::Map<std::slice::Iter<'a, (S, V)>, fn(&(S, V)) -> (&S, &V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.iter().map(|(state, value)| (state, value))
    }
}

/// Two maps are equal if they have the same entries, in any order.
///
/// ```
/// # use moveset::{Board, Cell, Grid, Rule, bfs};
/// let row = Board::new(Grid::open(2, 1)?, Rule::orthogonal());
/// let (left, right) = (Cell::new(0, 0), Cell::new(1, 0));
/// let from = |first, second| bfs(&row, first).also_from([second]).distances().map(|all| all.into_owned());
/// assert_eq!(from(left, right)?, from(right, left)?);
/// assert_ne!(from(left, left)?, from(right, right)?);
/// # Ok::<(), moveset::Error>(())
/// ```
impl<S: Eq + Hash, V: PartialEq> PartialEq for StateMap<S, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().all(|(state, value)| other.get(state) == Some(value))
    }
}

impl<S: Eq + Hash, V: Eq> Eq for StateMap<S, V> {}

impl<S: fmt::Debug, V: fmt::Debug> fmt::Debug for StateMap<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

/// A set of states that borrows nothing; see [`Reachable::into_owned`](crate::Reachable::into_owned).
#[derive(Clone)]
pub struct StateSet<S> {
    states: Vec<S>,
    index: LazyIndex,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<S> StateSet<S> {
    /// The states must be distinct.
    pub(crate) fn new(states: Vec<S>) -> Self {
        Self { states, index: LazyIndex::default() }
    }

    /// Whether `state` is in the set. The first look-up builds a hash table, in O(n) for n states; later ones take
    /// O(1).
    pub fn contains(&self, state: &S) -> bool
    where
        S: Eq + Hash,
    {
        self.index.find(&self.states, |state| state, state).is_some()
    }

    /// The states, in no particular order.
    pub fn iter(&self) -> std::slice::Iter<'_, S> {
        self.states.iter()
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.states.len()
    }
}

impl<S> IntoIterator for StateSet<S> {
    type Item = S;
    type IntoIter = std::vec::IntoIter<S>;

    fn into_iter(self) -> Self::IntoIter {
        self.states.into_iter()
    }
}

impl<'a, S> IntoIterator for &'a StateSet<S> {
    type Item = &'a S;
    type IntoIter = std::slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Two sets are equal if they have the same states, in any order.
///
/// ```
/// # use moveset::{Board, Cell, Rule, bfs};
/// let rooms = Board::new("..#..".parse()?, Rule::orthogonal());
/// let from = |x| bfs(&rooms, Cell::new(x, 0)).reachable().map(|room| room.into_owned());
/// assert_eq!(from(0)?, from(1)?);
/// assert_ne!(from(0)?, from(3)?);
/// # Ok::<(), moveset::Error>(())
/// ```
impl<S: Eq + Hash> PartialEq for StateSet<S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|state| other.contains(state))
    }
}

impl<S: Eq + Hash> Eq for StateSet<S> {}

impl<S: fmt::Debug> fmt::Debug for StateSet<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

/// What every result that borrows its rules has, given its `iter` and `len`, and how to show an item.
macro_rules! result_face {
    ($name:ident: $bound:ident, $item:ty => $owned:ty, |$this:ident, $entry:pat_param| $show:expr) => {
        impl<R: $crate::$bound + ?Sized> $name<'_, R> {
            /// Copies the entries into a value that does not borrow the move set. It cannot give paths.
            pub fn into_owned(self) -> $owned {
                let mut entries = Vec::with_capacity(self.len());
                self.iter().for_each(|entry| entries.push(entry));
                <$owned>::new(entries)
            }
        }

        /// This copies all the entries first. To avoid that, iterate over a reference.
        impl<R: $crate::$bound + ?Sized> IntoIterator for $name<'_, R> {
            type Item = $item;
            type IntoIter = std::vec::IntoIter<$item>;

            fn into_iter(self) -> Self::IntoIter {
                self.into_owned().into_iter()
            }
        }

        impl<'a, R: $crate::$bound + ?Sized> IntoIterator for &'a $name<'_, R> {
            type Item = $item;
            type IntoIter = Box<dyn Iterator<Item = $item> + 'a>;

            fn into_iter(self) -> Self::IntoIter {
                Box::new(self.iter())
            }
        }

        /// The size, and the first few entries.
        impl<R: $crate::$bound + ?Sized> std::fmt::Debug for $name<'_, R> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                const SHOWN: usize = 16;
                let $this = self;
                let shown: Vec<String> = self.iter().take(SHOWN).map(|$entry| $show).collect();
                let more = if self.len() > SHOWN { ", .." } else { "" };
                write!(f, "{}[{}] {{{}{more}}}", stringify!($name), self.len(), shown.join(", "))
            }
        }
    };
}
pub(crate) use result_face;
