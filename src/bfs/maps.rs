//! Everything that can be reached, with or without the distances.

use either::Either::{self, Left, Right};

use super::layers::Front;
use super::{Bfs, PathOf};
use crate::move_set::{layout_of, relay};
use crate::query::Goal;
use crate::stencil::CostSearch;
use crate::store::{Needs, result_face};
use crate::traverse::{BreadthFirst, OnBoard};
use crate::{Limits, MoveSet, Result, StateMap, StateSet};

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    /// The distance to every state that can be reached, and a path to each.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m) time and O(n) memory; see [`bfs`](crate::bfs).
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
            let (rules, limits) = (self.query.rules, self.query.limits.clone());
            if let Some(search) =
                self.query.layout().and_then(|layout| CostSearch::of_moves(layout.stencil()))
                && let Some(board) =
                    OnBoard::search(&self.query, search, (&[], self.within), budget)?
            {
                let (len, max) = board.settled.census();
                return Ok(Distances { found: Left(board), len, max: max.into(), rules, limits });
            }
            let mut search = BreadthFirst::new(&self.query, Needs::Ids, self.threads, budget)?;
            search.run(self.within, budget)?;
            let max = search.depth - u64::from(search.layer.is_empty());
            Ok(Distances { len: search.tree.len(), max, found: Right(search), rules, limits })
        })
    }

    /// The set of states that can be reached, the starts included.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// O(n + m) time and O(n) memory; see [`bfs`](crate::bfs).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// // A knight reaches every cell of a 3×3 board but the centre.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::knight());
    /// let reached = bfs(&board, Cell::new(0, 0)).reachable()?;
    /// assert_eq!((reached.len(), reached.contains(&Cell::new(1, 1))), (8, false));
    /// # Ok::<(), moveset::Error>(())
    /// ```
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

/// The distance of each reachable state; see [`Bfs::distances`].
pub struct Distances<'r, R: MoveSet + ?Sized> {
    found: Either<OnBoard<'r, R>, BreadthFirst<'r, R>>,
    len: usize,
    max: u64,
    rules: &'r R,
    limits: Limits,
}

#[expect(clippy::len_without_is_empty, reason = "a start is always there")]
impl<R: MoveSet + ?Sized> Distances<'_, R> {
    /// The fewest moves to `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &R::State) -> Option<u64> {
        match &self.found {
            Left(board) => board.settled.cost(board.point(state)).map(u64::from),
            Right(search) => Some(search.depth_of(search.tree.find(state)?)),
        }
    }

    /// The number of states reached.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The largest distance.
    pub fn max(&self) -> u64 {
        self.max
    }

    /// Each state with its distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::State, u64)> {
        match &self.found {
            Left(board) => Left(board.iter().map(|(state, moves)| (state, moves.into()))),
            Right(search) => Right(search.tree.states().iter().cloned().zip(search.depths())),
        }
    }

    /// A shortest path to `state`, if it was reached.
    ///
    /// # Errors
    /// If the path does not fit the query's limits. The moves along it are listed again to find their labels, so also
    /// if that fails or gives different moves.
    ///
    /// # Complexity
    /// O(d·b), for a path of d moves and at most b moves from a state.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let distances = bfs(&board, Cell::new(0, 0)).distances()?;
    /// assert_eq!(distances.path_to(&Cell::new(2, 1))?.unwrap().steps(), 3);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_to(&self, state: &R::State) -> Result<Option<PathOf<R>>> {
        let budget = &mut self.limits.start()?;
        match &self.found {
            Left(board) => Ok(board.path(board.point(state), budget)?.map(|(_, path)| path)),
            Right(search) => {
                let path =
                    |end| relay::collect(|| search.tree.path(end, None, |_, _, _| (), budget));
                search.tree.find(state).map(path).transpose()
            }
        }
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
            Front::Stencil(wave, _) => wave.contains(layout_of(self.rules).point(state)),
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
            Front::Stencil(wave, _) => {
                Left(wave.seen().map(|point| layout_of(self.rules).state(point)))
            }
            Front::Tree(search) => Right(search.tree.states().iter().cloned()),
        }
    }
}

result_face!(Reachable: MoveSet, R::State => StateSet<R::State>, |this, state| this.rules.describe(&state));
