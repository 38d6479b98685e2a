//! The search outward from the starts, a layer at a time, on whichever tier serves it.

use super::Bfs;
use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::move_set::{layout_of, relay};
use crate::query::Goal;
use crate::stencil::{Keep, Wave};
use crate::store::{HeapEstimate, Needs};
use crate::traverse::{BreadthFirst, wave};
use crate::{MoveSet, Result};

#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each query, and a box would slow tiny ones"
)]
pub(super) enum Front<'r, R: MoveSet + ?Sized> {
    Stencil(Wave<'r>, &'r R),
    Tree(BreadthFirst<'r, R>),
}

impl<'r, R: MoveSet + ?Sized> Front<'r, R> {
    #[inline]
    pub fn new(bfs: &Bfs<'r, R>, needs: Needs, budget: &mut Budget) -> Result<Self> {
        Ok(match wave(&bfs.query, &bfs.query.starts, Keep::Seen, budget) {
            Some(wave) => Self::Stencil(wave, bfs.query.rules),
            None => Self::Tree(BreadthFirst::new(&bfs.query, needs, bfs.threads, budget)?),
        })
    }

    /// Moves on to the layer at `depth`, or until there is none.
    pub fn run(&mut self, depth: u64, budget: &mut Budget) -> Result<()> {
        match self {
            Self::Stencil(wave, _) => wave.run(depth, budget),
            Self::Tree(search) => search.run(depth, budget),
        }
    }

    /// The number of states met.
    pub fn reached(&self) -> u64 {
        match self {
            Self::Stencil(wave, _) => wave.reached(),
            Self::Tree(search) => search.reached(),
        }
    }

    /// Moves on to the layer at `depth`, which is the next, and gives its size.
    pub fn size_at(&mut self, depth: u64, budget: &mut Budget) -> Result<u64> {
        let before = if depth == 0 { 0 } else { self.reached() };
        self.run(depth, budget).map(|()| self.reached() - before)
    }

    /// Shows `visit` each state of the latest layer, until it fails.
    #[inline]
    pub fn try_for_each(&self, mut visit: impl FnMut(&R::State) -> Result<()>) -> Result<()> {
        match self {
            Self::Stencil(wave, rules) => {
                let layout = layout_of(*rules);
                wave.front().flatten().try_for_each(|point| visit(&layout.state(point)))
            }
            Self::Tree(search) => search.layer_states().iter().try_for_each(visit),
        }
    }
}

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    /// The states at distance 0, 1, 2 and so on. Each of these layers is worked out when it is asked for.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs). An error is the iterator's last item.
    ///
    /// # Complexity
    /// O(n + m) for the layers taken so far; see [`bfs`](crate::bfs). Memory is as for
    /// [`layer_sizes`](Self::layer_sizes).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// let plane = Board::new(Grid::unbounded(), Rule::knight());
    /// let two_jumps_away = bfs(&plane, Cell::new(0, 0)).layers().nth(2).unwrap()?;
    /// assert_eq!(two_jumps_away.len(), 32);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn layers(&self) -> Layers<'r, R> {
        let start = || {
            let mut budget = Budget::new(&self.query.limits);
            self.query.begin(Goal::Anywhere, &mut budget)?;
            Ok((Front::new(self, Needs::Recent, &mut budget)?, budget))
        };
        Layers { search: Some(start()), depths: 0..=self.within }
    }

    /// How many states lie at distance 0, 1, 2 and so on. Such a count is called a *census*.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m) time and at most O(n) memory; see [`bfs`](crate::bfs). For a reversible move set it keeps only the
    /// last few layers, and for an indexed one two layers and one bit for each index.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// // From a corner, the layers are the diagonals.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).layer_sizes()?, [1, 2, 3, 2, 1]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn layer_sizes(&self) -> Result<Vec<u64>> {
        self.query.run(Goal::Anywhere, |budget| {
            let mut front = Front::new(self, Needs::Recent, budget)?;
            let mut sizes = Vec::new();
            for depth in 0..=self.within {
                let size @ 1.. = front.size_at(depth, budget)? else { break };
                budget.reserve(&mut sizes, 1)?;
                sizes.push(size);
            }
            Ok(sizes)
        })
    }
}

/// The states at each distance in turn; see [`Bfs::layers`].
#[must_use = "iterators are lazy"]
pub struct Layers<'r, R: MoveSet + ?Sized> {
    search: Option<Result<(Front<'r, R>, Budget)>>,
    depths: std::ops::RangeInclusive<u64>,
}

fieldwise!(impl[R: MoveSet + ?Sized] Debug for Layers<'_, R> { depths });

impl<R: MoveSet + ?Sized> Iterator for Layers<'_, R> {
    type Item = Result<Vec<R::State>>;

    fn next(&mut self) -> Option<Self::Item> {
        let (search, depth) = (self.search.as_mut()?, self.depths.next()?);
        let layer = relay::collect(|| {
            let (front, budget) = search.as_mut().map_err(|error| error.clone())?;
            let size @ 1.. = front.size_at(depth, budget)? else { return Ok(None) };
            let mut states = Vec::new();
            match front {
                Front::Stencil(wave, rules) => {
                    budget.check_memory(size * size_of::<R::State>() as u64)?;
                    states.reserve_exact(size as usize);
                    wave.front()
                        .flatten()
                        .for_each(|point| states.push(layout_of(*rules).state(point)));
                }
                Front::Tree(search) => {
                    budget.check_memory(HeapEstimate::of_many(
                        &search.layer_states()[0],
                        size as usize,
                    ))?;
                    states.extend_from_slice(search.layer_states());
                }
            }
            Ok(Some(states))
        });
        if !matches!(layer, Ok(Some(_))) {
            self.search = None;
        }
        layer.transpose()
    }
}

impl<R: MoveSet + ?Sized> std::iter::FusedIterator for Layers<'_, R> {}
