//! Many paths at once, as an acyclic graph in which they share their common parts.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{Path, count_acyclic};
use crate::number::{Arithmetic, Total, to_count};
use crate::store::Id;
use crate::{BigCount, Cost, Count, Limits, Result};

#[derive(Clone)]
pub struct Node {
    pub state: Id,
    pub is_end: bool,
    pub edges: Range<u32>,
}

/// A set of paths that can be counted, indexed and sampled without being listed.
///
/// It is stored as a graph in which paths share their common parts, so its size is that of the search that made it,
/// however many paths there are. Paths are ordered by start, then by the order in which moves are listed.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, bfs};
///
/// let board = Board::new(Grid::open(20, 20)?, Rule::orthogonal());
/// let paths = bfs(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(19, 19))?.unwrap();
/// assert_eq!(paths.count::<u64>()?, 35_345_263_800);
/// assert_eq!(paths.states().len(), 400);
/// assert_eq!(paths.nth(35_000_000_000u64)?.unwrap().steps(), 38);
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone)]
pub struct PathSet<S, M> {
    pub(crate) states: Vec<S>,
    /// Each node comes before its targets, and lies on some path.
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<(M, Id)>,
    /// Each with the number of times that its paths are in the set.
    pub(crate) roots: Vec<(Id, u64)>,
    pub(crate) total: Total,
    pub(crate) limits: Limits,
    /// The number of ways to finish from each node.
    pub(crate) ways: OnceLock<Vec<UBig>>,
}

impl<S: Clone, M: Clone> PathSet<S, M> {
    /// Whether there are no paths.
    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    /// The states that lie on any of the paths, each once.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The number of paths.
    ///
    /// # Errors
    /// If it does not fit `T`, or the query's limits run out.
    ///
    /// # Complexity
    /// O(e) additions of big integers, for e edges in the set's graph.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let paths = bfs(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(2, 1))?.unwrap();
    /// // The move down comes first, second or third.
    /// assert_eq!(paths.count::<u64>()?, 3);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count<T: Count>(&self) -> Result<T> {
        let targets = |node: &Node| self.edges_of(node).iter().map(|&(_, to)| to);
        let order = self.nodes.iter().zip(0..).map(|(node, id)| (id, node.is_end, targets(node)));
        let budget = &mut self.limits.start()?;
        to_count(count_acyclic(
            self.nodes.len(),
            &self.roots,
            order,
            Arithmetic::of::<T>(),
            budget,
        )?)
    }

    /// What each of the paths costs: the cheapest cost for `astar`, and otherwise the number of moves.
    ///
    /// # Errors
    /// If it does not fit `C`, or has a fraction and `C` is an integer. A cost that is not a primitive number, such
    /// as a tuple, can only be asked for in its own type.
    pub fn cost<C: Cost>(&self) -> Result<C> {
        self.total.to()
    }

    /// The path at position `n` of [`iter`](Self::iter), counting from 0, without making the earlier ones. `None` if
    /// there are too few.
    ///
    /// # Errors
    /// If the table of counts, which the first call makes, does not fit the query's limits.
    ///
    /// # Complexity
    /// The first call takes the time of [`count`](Self::count). Each then takes O(s + d·b) operations on big
    /// integers, for s starts, a path of d moves and at most b moves from a state.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let both_ways = bfs(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(1, 1))?.unwrap();
    /// assert_eq!((both_ways.nth(1u8)?, both_ways.nth(2u8)?), (both_ways.iter().last(), None));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn nth(&self, n: impl Into<BigCount>) -> Result<Option<Path<S, M>>> {
        let (ways, mut rest) = (self.ways()?, n.into().0);
        let holds = |rest: &mut UBig, ways: &UBig| {
            let is_inside = *rest < *ways;
            if !is_inside {
                *rest -= ways;
            }
            is_inside
        };
        let mut roots = self.roots.iter();
        let Some(&(root, _)) =
            roots.find(|&&(root, times)| holds(&mut rest, &(&ways[root as usize] * times)))
        else {
            return Ok(None);
        };
        rest %= &ways[root as usize];
        let (mut node, mut trail) = (&self.nodes[root as usize], Vec::new());
        while !(node.is_end && rest.is_zero()) {
            rest -= u8::from(node.is_end);
            let edge = node
                .edges
                .clone()
                .find(|&edge| holds(&mut rest, &ways[self.edges[edge as usize].1 as usize]));
            let edge = edge.expect("a node's ways are those of its targets");
            trail.push(edge);
            node = &self.nodes[self.edges[edge as usize].1 as usize];
        }
        self.path(root, trail.into_iter()).map(Some)
    }

    /// A path drawn uniformly, given a source of random 64-bit words such as `|| rng.next_u64()`.
    /// `None` if the set is empty.
    ///
    /// # Errors
    /// As for [`nth`](Self::nth).
    ///
    /// # Complexity
    /// As for [`nth`](Self::nth).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let paths = bfs(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(2, 2))?.unwrap();
    /// let mut rng = fastrand::Rng::with_seed(7);
    /// assert_eq!(paths.sample(|| rng.u64(..))?.unwrap().steps(), 4);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn sample(&self, random: impl FnMut() -> u64) -> Result<Option<Path<S, M>>> {
        let ways = self.ways()?;
        let total: UBig =
            self.roots.iter().map(|&(root, times)| &ways[root as usize] * times).sum();
        self.nth(BigCount::uniform_below(&total, random))
    }

    fn ways(&self) -> Result<&[UBig]> {
        if let Some(ways) = self.ways.get() {
            return Ok(ways);
        }
        let mut budget = self.limits.start()?;
        budget.add_array::<UBig>(self.nodes.len())?;
        let mut ways = vec![UBig::ZERO; self.nodes.len()];
        for (place, node) in self.nodes.iter().enumerate().rev() {
            let onward: UBig = self.edges_of(node).iter().map(|&(_, to)| &ways[to as usize]).sum();
            budget.add_memory(onward.bit_len() as u64 / 7)?;
            budget.spend((node.edges.len() * (1 + onward.bit_len() / 512)) as u64)?;
            ways[place] = onward + u8::from(node.is_end);
        }
        Ok(self.ways.get_or_init(|| ways))
    }

    pub(crate) fn edges_of(&self, node: &Node) -> &[(M, Id)] {
        &self.edges[node.edges.start as usize..node.edges.end as usize]
    }

    pub(crate) fn path(
        &self,
        root: Id,
        trail: impl Iterator<Item = u32> + Clone,
    ) -> Result<Path<S, M>> {
        let edges = trail.map(|edge| &self.edges[edge as usize]);
        let nodes = std::iter::once(root).chain(edges.clone().map(|&(_, to)| to));
        let states =
            nodes.map(|node| self.states[self.nodes[node as usize].state as usize].clone());
        Path::new(states.collect(), edges.map(|(label, _)| label.clone()).collect())
    }
}

impl<S: Clone + fmt::Debug, M: Clone> fmt::Debug for PathSet<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count::<u128>().map_or("too many".into(), |count| count.to_string());
        let starts = self
            .roots
            .iter()
            .map(|&(root, _)| &self.states[self.nodes[root as usize].state as usize]);
        let mut fields = f.debug_struct("PathSet");
        fields.field("paths", &format_args!("{count}"));
        if let Ok(cost) = self.cost::<f64>() {
            fields.field("cost", &cost);
        }
        fields
            .field("starts", &starts.collect::<Vec<_>>())
            .field("states", &self.states.len())
            .finish()
    }
}
