//! Everything that can be reached, with or without the distances.

use super::on_stencil::LayoutOf;
use super::one_way::path_from_root;
use super::{Bfs, PathOf};
use crate::limits::Budget;
use crate::stencil::{Keep, Wave};
use crate::store::{Id, Lookup, Sweep, opaque_debug};
use crate::{MoveSet, Path, Result};

/// A finished search.
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each query, and a box would slow tiny ones"
)]
enum Searched<'r, R: MoveSet + ?Sized> {
    Stencil(Wave<'r>, LayoutOf<'r, R>),
    /// With the number at which each layer ends.
    Store(Sweep<'r, R>, Vec<Id>),
}

impl<R: MoveSet + ?Sized> Searched<'_, R> {
    fn len(&self) -> usize {
        match self {
            Self::Stencil(wave, _) => wave.reached() as usize,
            Self::Store(sweep, _) => sweep.store.len(),
        }
    }
}

/// Runs whichever of two iterators there is.
fn either<T>(
    a: Option<impl Iterator<Item = T>>,
    b: Option<impl Iterator<Item = T>>,
) -> impl Iterator<Item = T> {
    a.into_iter().flatten().chain(b.into_iter().flatten())
}

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    /// The distance to every state that can be reached, and a path to each.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// let board = Board::new(Grid::open(5, 1)?, Rule::orthogonal());
    /// let distances = bfs(&board, Cell::new(0, 0)).also_from([Cell::new(4, 0)]).distances()?;
    /// assert_eq!(distances.get(&Cell::new(3, 0)), Some(1));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn distances(&self) -> Result<Distances<'r, R>> {
        let budget = &mut self.query.begin(&[])?;
        let Some((mut wave, layout)) = self.wave(Keep::Depths, budget) else {
            return self.exhaust(Lookup::Id, budget).map(Distances);
        };
        wave.run(self.within, budget)?;
        Ok(Distances(Searched::Stencil(wave, layout)))
    }

    /// The set of states that can be reached, the starts included.
    pub fn reachable(&self) -> Result<Reachable<'r, R>> {
        let budget = &mut self.query.begin(&[])?;
        let Some((mut wave, layout)) = self.wave(Keep::Seen, budget) else {
            return self.exhaust(Lookup::Membership, budget).map(Reachable);
        };
        if self.within == u64::MAX { wave.flood(budget) } else { wave.run(self.within, budget) }?;
        Ok(Reachable(Searched::Stencil(wave, layout)))
    }

    fn exhaust(&self, lookup: Lookup, budget: &mut Budget) -> Result<Searched<'r, R>> {
        let has_depths = lookup == Lookup::Id;
        let mut sweep = Sweep::new(&self.query, lookup, has_depths, budget)?;
        let (mut layer, mut layer_ends) = (0..sweep.store.len() as Id, Vec::new());
        for depth in 0.. {
            if has_depths {
                layer_ends.push(layer.end);
            }
            if depth == self.within {
                break;
            }
            budget.set_depth(depth);
            sweep.expand(layer.clone(), &mut (), budget)?;
            layer = layer.end..sweep.store.len() as Id;
            if layer.is_empty() {
                break;
            }
        }
        Ok(Searched::Store(sweep, layer_ends))
    }
}

/// The distance of each reachable state; see [`Bfs::distances`].
pub struct Distances<'r, R: MoveSet + ?Sized>(Searched<'r, R>);

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: MoveSet + ?Sized> Distances<'_, R> {
    /// The fewest moves to `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &R::State) -> Option<u64> {
        match &self.0 {
            Searched::Stencil(wave, layout) => wave.depth_of(layout.point(state)),
            Searched::Store(sweep, ends) => Some(depth_of(ends, sweep.find(state)?)),
        }
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The largest distance.
    pub fn max(&self) -> u64 {
        match &self.0 {
            Searched::Stencil(wave, _) => wave.depth(),
            Searched::Store(_, ends) => ends.len() as u64 - 1,
        }
    }

    /// Each state with its distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::State, u64)> {
        match &self.0 {
            Searched::Stencil(wave, layout) => either(
                Some(
                    wave.seen()
                        .filter_map(|point| Some((layout.state(point), wave.depth_of(point)?))),
                ),
                None,
            ),
            Searched::Store(sweep, ends) => {
                let mut depth = 0;
                let entry = move |(state, id): (&R::State, Id)| {
                    depth += usize::from(id == ends[depth]);
                    (state.clone(), depth as u64)
                };
                either(None, Some(sweep.store.states().iter().zip(0..).map(entry)))
            }
        }
    }

    /// A shortest path to `state`, if it was reached.
    ///
    /// # Errors
    /// If the moves, which are listed again for their labels, fail or have changed.
    pub fn path_to(&self, state: &R::State) -> Result<Option<PathOf<R>>> {
        match &self.0 {
            Searched::Stencil(wave, layout) => Ok(self.get(state).map(|depth| {
                let (start, leaps) = wave.trace(layout.point(state), depth);
                Path::of_leaps(*layout, start, &leaps)
            })),
            Searched::Store(sweep, ends) => sweep
                .find(state)
                .map(|id| path_from_root(sweep, id, depth_of(ends, id)))
                .transpose(),
        }
    }
}

fn depth_of(layer_ends: &[Id], id: Id) -> u64 {
    layer_ends.partition_point(|&end| end <= id) as u64
}

/// The states that can be reached; see [`Bfs::reachable`].
pub struct Reachable<'r, R: MoveSet + ?Sized>(Searched<'r, R>);

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: MoveSet + ?Sized> Reachable<'_, R> {
    /// Whether `state` was reached.
    #[inline]
    pub fn contains(&self, state: &R::State) -> bool {
        match &self.0 {
            Searched::Stencil(wave, layout) => wave.contains(layout.point(state)),
            Searched::Store(sweep, _) => sweep.find(state).is_some(),
        }
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The states, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = R::State> {
        match &self.0 {
            Searched::Stencil(wave, layout) => {
                either(Some(wave.seen().map(|point| layout.state(point))), None)
            }
            Searched::Store(sweep, _) => either(None, Some(sweep.store.states().iter().cloned())),
        }
    }
}

opaque_debug!(Distances);
opaque_debug!(Reachable);
