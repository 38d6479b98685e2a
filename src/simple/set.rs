//! Simple paths to list, index and sample.

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::diagram::Diagram;
use super::explore::{Explored, explore};
use super::network::Network;
use super::plan::Question;
use super::problem::Shape;
use super::solve;
use crate::derive::fieldwise;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::number::to_count;
use crate::query::{Goal, Query};
use crate::store::Id;
use crate::{BigCount, Count, MoveSet, Path, Result};

/// A set of simple paths or tours that can be counted, indexed and sampled without being listed.
///
/// The order of the paths has no meaning, but is the same on every run.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, tours};
///
/// let board = Board::new(Grid::open(6, 6)?, Rule::knight());
/// let all = tours(&board, Cell::new(0, 0)).closed().all_paths()?;
/// assert_eq!(all.count::<u32>()?, 19_724);
/// assert!(all.iter().take(3).all(|tour| tour.steps() == 36));
/// let mut rng = fastrand::Rng::with_seed(7);
/// assert_eq!(all.sample(|| rng.u64(..))?.unwrap().end(), &Cell::new(0, 0));
/// # Ok::<(), moveset::Error>(())
/// ```
pub struct SimplePathSet<S, M>(Option<Arc<Contents<S, M>>>);

fieldwise!(impl[S, M] Clone for SimplePathSet<S, M> { 0 });

struct Contents<S, M> {
    states: Vec<S>,
    graph: Digraph,
    labels: Vec<M>,
    network: Network,
    diagram: Diagram,
    /// How many paths each of the diagram's stands for: a closed tour is one for each start.
    rotations: Id,
}

impl<S: Clone, M: Clone> SimplePathSet<S, M> {
    pub(super) fn of<R>(
        query: &Query<R>,
        wanted: (Goal<S>, Shape),
        budget: &mut Budget,
    ) -> Result<Self>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
    {
        let Some(Explored { states, problem, data: labels }) =
            explore(query, wanted, Question::List, |_, label, _| label, budget)?
        else {
            return Ok(Self(None));
        };
        let rotations = if problem.shape == Shape::ClosedTour { problem.starts } else { 1 };
        let listed = solve::list(&problem, budget)?;
        let graph = problem.graph;
        Ok(Self(listed.map(|(network, diagram)| {
            Arc::new(Contents { states, graph, labels, network, diagram, rotations })
        })))
    }

    /// Whether there are no paths.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The number of paths.
    ///
    /// # Errors
    /// If it does not fit `T`.
    ///
    /// # Complexity
    /// O(1) operations on big integers: the paths were counted when the set was made.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, tours};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(tours(&board, Cell::new(0, 0)).all_paths()?.count::<u64>()?, 2);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count<T: Count>(&self) -> Result<T> {
        to_count(self.total())
    }

    /// The path at position `n` of [`iter`](Self::iter), counting from 0, without making the earlier ones. `None` if
    /// there are too few.
    ///
    /// # Errors
    /// It never fails. It returns a `Result` to match [`PathSet::nth`](crate::PathSet::nth).
    ///
    /// # Complexity
    /// O(s + m) operations on big integers, for a board or graph of s states and m moves.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, tours};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let both_ways = tours(&board, Cell::new(0, 0)).all_paths()?;
    /// assert_eq!((both_ways.nth(1u8)?, both_ways.nth(2u8)?), (both_ways.iter().last(), None));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn nth(&self, n: impl Into<BigCount>) -> Result<Option<Path<S, M>>> {
        Ok(self.0.as_ref().and_then(|contents| contents.nth(&n.into().0)))
    }

    /// A path drawn uniformly, given a source of random 64-bit words such as `|| rng.next_u64()`.
    /// `None` if the set is empty.
    ///
    /// # Errors
    /// It never fails; see [`nth`](Self::nth).
    ///
    /// # Complexity
    /// As for [`nth`](Self::nth).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, tours};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let mut rng = fastrand::Rng::with_seed(7);
    /// assert_eq!(tours(&board, Cell::new(0, 0)).all_paths()?.sample(|| rng.u64(..))?.unwrap().steps(), 3);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn sample(&self, random: impl FnMut() -> u64) -> Result<Option<Path<S, M>>> {
        self.nth(BigCount::uniform_below(&self.total(), random))
    }

    /// The paths, made one at a time.
    pub fn iter(&self) -> SimplePathIter<S, M> {
        self.clone().into_iter()
    }

    fn total(&self) -> UBig {
        self.0.as_ref().map_or(UBig::ZERO, |contents| contents.diagram.count() * contents.rotations)
    }
}

impl<S: Clone, M: Clone> Contents<S, M> {
    fn nth(&self, n: &UBig) -> Option<Path<S, M>> {
        let (rank, start) = n.div_rem(self.rotations);
        if rank >= *self.diagram.count() {
            return None;
        }
        let (arcs, mut variant) = self.diagram.nth(rank);
        let nodes = solve::trace(&self.network, arcs, start);
        let mut labels = Vec::with_capacity(nodes.len() - 1);
        for (&from, &to) in nodes.iter().zip(&nodes[1..]) {
            let moves =
                self.graph.row(from).iter().zip(&self.labels[self.graph.edge_numbers(from)]);
            let mut parallel = moves.filter(|&(&target, _)| target == to);
            let mut which = 0;
            if !variant.is_zero() {
                (variant, which) = variant.div_rem(parallel.clone().count());
            }
            labels.push(parallel.nth(which)?.1.clone());
        }
        Path::new(nodes.iter().map(|&node| self.states[node as usize].clone()).collect(), labels)
            .ok()
    }
}

impl<S: Clone, M: Clone> fmt::Debug for SimplePathSet<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SimplePathSet")
            .field("paths", &BigCount(self.total()))
            .finish_non_exhaustive()
    }
}

/// An iterator over the paths of a [`SimplePathSet`]. Each takes the time of [`SimplePathSet::nth`].
#[must_use = "iterators are lazy"]
pub struct SimplePathIter<S, M> {
    set: SimplePathSet<S, M>,
    next: UBig,
}

fieldwise!(impl[S, M] Clone for SimplePathIter<S, M> { set, next });
fieldwise!(impl[S, M] Debug for SimplePathIter<S, M> { next });

impl<S: Clone, M: Clone> Iterator for SimplePathIter<S, M> {
    type Item = Path<S, M>;

    fn next(&mut self) -> Option<Path<S, M>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Path<S, M>> {
        self.next += skipped;
        let path = self.set.0.as_ref()?.nth(&self.next);
        self.next += 1u8;
        path
    }
}

impl<S: Clone, M: Clone> std::iter::FusedIterator for SimplePathIter<S, M> {}

impl<S: Clone, M: Clone> IntoIterator for &SimplePathSet<S, M> {
    type Item = Path<S, M>;
    type IntoIter = SimplePathIter<S, M>;

    fn into_iter(self) -> SimplePathIter<S, M> {
        self.iter()
    }
}

impl<S: Clone, M: Clone> IntoIterator for SimplePathSet<S, M> {
    type Item = Path<S, M>;
    type IntoIter = SimplePathIter<S, M>;

    fn into_iter(self) -> SimplePathIter<S, M> {
        SimplePathIter { set: self, next: UBig::ZERO }
    }
}
