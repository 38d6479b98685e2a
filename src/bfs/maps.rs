//! Everything that can be reached, with or without the distances.

use either::Either::{self, Left, Right};

use super::layers::Front;
use super::{Bfs, PathOf};
use crate::limits::Budget;
use crate::move_set::relay;
use crate::query::Goal;
use crate::stencil::{CostSearch, Settled};
use crate::store::{Needs, result_face};
use crate::traverse::{BreadthFirst, LayoutOf, points};
use crate::{Limits, MoveSet, Path, Result, StateMap, StateSet};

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
        self.query.run(Goal::Anywhere, |budget| {
            let found = match self.on_board(budget)? {
                Some(board) => Left(board),
                None => {
                    let mut search =
                        BreadthFirst::new(&self.query, Needs::Ids, self.threads, budget)?;
                    search.run(self.within, budget)?;
                    Right(search)
                }
            };
            Ok(Distances { found, rules: self.query.rules, limits: self.query.limits.clone() })
        })
    }

    #[inline]
    fn on_board(&self, budget: &mut Budget) -> Result<Option<OnBoard<'r, R>>> {
        let Some(layout) = self.query.layout() else { return Ok(None) };
        let Some(search) = CostSearch::of_moves(layout.stencil()) else { return Ok(None) };
        let settled = search.run(&points(layout, &self.query.starts), &[], self.within, budget)?;
        Ok(settled.map(|settled| OnBoard { census: settled.census(), settled, layout }))
    }

    /// The set of states that can be reached, the starts included.
    pub fn reachable(&self) -> Result<Reachable<'r, R>> {
        self.query.run(Goal::Anywhere, |budget| {
            let mut front = Front::new(self, Needs::Membership, budget)?;
            match &mut front {
                Front::Stencil(wave, _) if self.within == u64::MAX => wave.flood(budget)?,
                front => front.run(self.within, budget)?,
            }
            Ok(Reachable { front, rules: self.query.rules })
        })
    }
}

struct OnBoard<'r, R: MoveSet + ?Sized> {
    settled: Settled<'r>,
    layout: LayoutOf<'r, R>,
    /// The number of cells, and the greatest distance.
    census: (usize, u32),
}

/// The distance of each reachable state; see [`Bfs::distances`].
pub struct Distances<'r, R: MoveSet + ?Sized> {
    found: Either<OnBoard<'r, R>, BreadthFirst<'r, R>>,
    rules: &'r R,
    limits: Limits,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: MoveSet + ?Sized> Distances<'_, R> {
    /// The fewest moves to `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &R::State) -> Option<u64> {
        match &self.found {
            Left(board) => board.settled.cost(board.layout.point(state)).map(u64::from),
            Right(search) => Some(search.depth_of(search.tree.find(state)?)),
        }
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.found.as_ref().either(|board| board.census.0, |search| search.tree.len())
    }

    /// The largest distance.
    pub fn max(&self) -> u64 {
        match &self.found {
            Left(board) => board.census.1.into(),
            Right(search) => search.depth - u64::from(search.layer.is_empty()),
        }
    }

    /// Each state with its distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::State, u64)> {
        match &self.found {
            Left(OnBoard { settled, layout, .. }) => {
                Left(settled.iter().map(|(point, moves)| (layout.state(point), moves.into())))
            }
            Right(search) => Right(search.tree.states().iter().cloned().zip(search.depths())),
        }
    }

    /// A shortest path to `state`, if it was reached.
    ///
    /// # Errors
    /// If the moves, which are listed again for their labels, fail or have changed, or the path is past
    /// the query's limits.
    pub fn path_to(&self, state: &R::State) -> Result<Option<PathOf<R>>> {
        let budget = &mut self.limits.start()?;
        match &self.found {
            Left(OnBoard { settled, layout, .. }) => self.get(state).map(|depth| {
                Path::of_leaps(*layout, depth, || settled.trace(layout.point(state)), budget)
            }),
            Right(search) => {
                let path =
                    |end| relay::collect(|| search.tree.path(end, None, |_, _, _| (), budget));
                search.tree.find(state).map(path)
            }
        }
        .transpose()
    }
}

result_face!(Distances: MoveSet, (R::State, u64) => StateMap<R::State, u64>,
    |this, (state, distance)| format!("{}: {distance}", this.rules.describe(&state)));

/// The states that can be reached; see [`Bfs::reachable`].
pub struct Reachable<'r, R: MoveSet + ?Sized> {
    front: Front<'r, R>,
    rules: &'r R,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: MoveSet + ?Sized> Reachable<'_, R> {
    /// Whether `state` was reached.
    #[inline]
    pub fn contains(&self, state: &R::State) -> bool {
        match &self.front {
            Front::Stencil(wave, layout) => wave.contains(layout.point(state)),
            Front::Tree(search) => search.tree.find(state).is_some(),
        }
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.front.reached() as usize
    }

    /// The states, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = R::State> {
        match &self.front {
            Front::Stencil(wave, layout) => Left(wave.seen().map(|point| layout.state(point))),
            Front::Tree(search) => Right(search.tree.states().iter().cloned()),
        }
    }
}

result_face!(Reachable: MoveSet, R::State => StateSet<R::State>, |this, state| this.rules.describe(&state));
