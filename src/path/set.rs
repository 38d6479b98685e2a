//! Many paths at once, as an acyclic graph in which they share their common parts.

use std::hash::Hash;
use std::ops::Range;
use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Path;
use crate::limits::Budget;
use crate::move_set::sketch;
use crate::number::{Cap, to_count};
use crate::store::{Adjacency, Id, NONE};
use crate::{BigCount, Count, Error, Limits, MoveSet, Moves, Result};

/// The raw material of a [`PathSet`]: its paths run from the first `roots` nodes to the ends.
pub struct Diagram<'a> {
    /// Each row has one entry for each move of its node's state, or is empty.
    pub graph: Adjacency,
    pub roots: Id,
    pub state_of: &'a dyn Fn(Id) -> Id,
    pub is_end: &'a dyn Fn(Id) -> bool,
}

#[derive(Clone, Debug)]
struct Node {
    state: Id,
    is_end: bool,
    edges: Range<usize>,
}

/// A set of paths that can be counted, searched and sampled without being listed.
///
/// Paths are ordered by start, then by the order in which moves are listed.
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
#[derive(Clone, Debug)]
pub struct PathSet<S, M> {
    states: Vec<S>,
    /// Each node comes before its targets, and lies on some path.
    nodes: Vec<Node>,
    edges: Vec<(M, Id)>,
    roots: Vec<Id>,
    limits: Limits,
    /// The number of ways to finish from each node.
    ways: OnceLock<Vec<UBig>>,
}

impl<S: Clone + Eq + Hash, M: Clone> PathSet<S, M> {
    pub(crate) fn new<R>(
        rules: &R,
        states: &[S],
        diagram: Diagram,
        limits: &Limits,
        budget: &mut Budget,
    ) -> Result<Self>
    where
        R: MoveSet<State = S, Move = M> + ?Sized,
    {
        let Diagram { mut graph, roots, state_of, is_end } = diagram;
        let state = |node: Id| &states[state_of(node) as usize];
        let order = graph.order_between(roots, is_end).map_err(|cycle| Error::Cycle {
            states: cycle.into_iter().map(|node| sketch(state(node))).collect(),
        })?;
        let edges = order.iter().map(|&node| graph.neighbours(node).count()).sum();
        budget
            .add_memory((order.len() * size_of::<Node>() + edges * size_of::<(M, Id)>()) as u64)?;

        let mut places = vec![NONE; graph.nodes()];
        order.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
        let mut set = Self {
            states: Vec::new(),
            nodes: Vec::with_capacity(order.len()),
            edges: Vec::with_capacity(edges),
            roots: places[..roots as usize]
                .iter()
                .copied()
                .filter(|&place| place != NONE)
                .collect(),
            limits: limits.clone(),
            ways: OnceLock::new(),
        };
        let (mut kept_as, mut moves) = (vec![NONE; states.len()], Moves::new());
        for node in order {
            let kept = &mut kept_as[state_of(node) as usize];
            if *kept == NONE {
                *kept = set.states.len() as Id;
                set.states.push(state(node).clone());
            }
            let (first, row) = (set.edges.len(), graph.row(node));
            if !row.is_empty() {
                moves.refill_again(rules, state(node), row.len())?;
                let used = moves.list.iter().zip(row).filter(|&(_, &to)| to != NONE);
                set.edges
                    .extend(used.map(|((label, _), &to)| (label.clone(), places[to as usize])));
            }
            set.nodes.push(Node {
                state: *kept,
                is_end: is_end(node),
                edges: first..set.edges.len(),
            });
            budget.spend(row.len() as u64)?;
        }
        Ok(set)
    }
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
    pub fn count<T: Count>(&self) -> Result<T> {
        let (mut budget, mut total) = (Budget::start(&self.limits)?, UBig::ZERO);
        let mut arrivals = vec![UBig::ZERO; self.nodes.len()];
        self.roots.iter().for_each(|&root| arrivals[root as usize] = UBig::ONE);
        // A count is dropped once it is passed on, so only the front holds large numbers.
        let mut front = self.roots.len() as u64;
        for (place, node) in self.nodes.iter().enumerate() {
            let here = std::mem::take(&mut arrivals[place]);
            // Every node lies on a path, so the total is no less.
            Cap::check(Cap::of::<T>(), &here)?;
            for &(_, to) in self.edges_of(node) {
                front += u64::from(arrivals[to as usize].is_zero());
                arrivals[to as usize] += &here;
            }
            let words = here.as_words().len() as u64;
            budget.check_memory(8 * words * front)?;
            budget.spend(node.edges.len() as u64 * (1 + words / 8))?;
            front -= 1;
            if node.is_end {
                total += here;
            }
        }
        to_count(total)
    }

    /// The paths, made one at a time.
    pub fn iter(&self) -> Paths<'_, S, M> {
        Paths { set: self, roots: self.roots.iter(), root: 0, trail: Vec::new(), is_fresh: true }
    }

    /// The path that [`iter`](Self::iter) gives after `n` others, without making those.
    ///
    /// # Errors
    /// If the table of counts, which the first call makes, is past the query's limits.
    pub fn nth(&self, n: impl Into<BigCount>) -> Result<Option<Path<S, M>>> {
        let (ways, mut rest) = (self.ways()?, n.into().0);
        let holds = |rest: &mut UBig, node: Id| {
            let is_inside = *rest < ways[node as usize];
            if !is_inside {
                *rest -= &ways[node as usize];
            }
            is_inside
        };
        let Some(&root) = self.roots.iter().find(|&&root| holds(&mut rest, root)) else {
            return Ok(None);
        };
        let (mut node, mut trail) = (&self.nodes[root as usize], Vec::new());
        while !(node.is_end && rest.is_zero()) {
            rest -= u8::from(node.is_end);
            let edge = node.edges.clone().find(|&edge| holds(&mut rest, self.edges[edge].1));
            let edge = edge.expect("a node's ways are those of its targets");
            trail.push(edge);
            node = &self.nodes[self.edges[edge].1 as usize];
        }
        Ok(Some(self.path(root, trail.into_iter())))
    }

    /// A path drawn uniformly, given a source of random 64-bit words such as `|| rng.next_u64()`.
    /// `None` if the set is empty.
    ///
    /// # Errors
    /// As [`nth`](Self::nth).
    pub fn sample(&self, mut random: impl FnMut() -> u64) -> Result<Option<Path<S, M>>> {
        let ways = self.ways()?;
        let total: UBig = self.roots.iter().map(|&root| &ways[root as usize]).sum();
        // With 128 bits to spare the bias is below 2⁻¹²⁸, and no source can keep this drawing for ever.
        let bytes: Vec<u8> =
            (0..total.bit_len().div_ceil(64) + 2).flat_map(|_| random().to_le_bytes()).collect();
        self.nth(BigCount((UBig::from_le_bytes(&bytes) * total) >> (8 * bytes.len())))
    }

    fn ways(&self) -> Result<&[UBig]> {
        if let Some(ways) = self.ways.get() {
            return Ok(ways);
        }
        let mut budget = Budget::start(&self.limits)?;
        let mut ways = vec![UBig::ZERO; self.nodes.len()];
        for (place, node) in self.nodes.iter().enumerate().rev() {
            let onward: UBig = self.edges_of(node).iter().map(|&(_, to)| &ways[to as usize]).sum();
            budget.add_memory((size_of::<UBig>() + onward.bit_len() / 7) as u64)?;
            budget.spend((node.edges.len() * (1 + onward.bit_len() / 512)) as u64)?;
            ways[place] = onward + u8::from(node.is_end);
        }
        Ok(self.ways.get_or_init(|| ways))
    }

    fn edges_of(&self, node: &Node) -> &[(M, Id)] {
        &self.edges[node.edges.clone()]
    }

    fn path(&self, root: Id, trail: impl Iterator<Item = usize> + Clone) -> Path<S, M> {
        let nodes = std::iter::once(root).chain(trail.clone().map(|edge| self.edges[edge].1));
        let states =
            nodes.map(|node| self.states[self.nodes[node as usize].state as usize].clone());
        Path::new(states.collect(), trail.map(|edge| self.edges[edge].0.clone()).collect())
    }
}

impl<'a, S: Clone, M: Clone> IntoIterator for &'a PathSet<S, M> {
    type Item = Path<S, M>;
    type IntoIter = Paths<'a, S, M>;

    fn into_iter(self) -> Paths<'a, S, M> {
        self.iter()
    }
}

/// The paths of a [`PathSet`], each made in time for its length.
#[derive(Clone, Debug)]
pub struct Paths<'a, S, M> {
    set: &'a PathSet<S, M>,
    roots: std::slice::Iter<'a, Id>,
    root: Id,
    /// For each move of the latest path, its edge and then its later siblings.
    trail: Vec<Range<usize>>,
    is_fresh: bool,
}

impl<'a, S: Clone, M: Clone> Paths<'a, S, M> {
    fn tip(&self) -> &'a Node {
        &self.set.nodes
            [self.trail.last().map_or(self.root, |edges| self.set.edges[edges.start].1) as usize]
    }

    /// Moves to the next node in depth-first order.
    fn advance(&mut self) -> Option<()> {
        if !std::mem::take(&mut self.is_fresh) {
            let mut edges = Some(self.tip().edges.clone());
            while let Some(untried) = edges {
                if !untried.is_empty() {
                    self.trail.push(untried);
                    return Some(());
                }
                edges = self.trail.pop().map(|tried| tried.start + 1..tried.end);
            }
        }
        let root = self.roots.next();
        self.is_fresh = root.is_none();
        root.map(|&root| self.root = root)
    }
}

impl<S: Clone, M: Clone> Iterator for Paths<'_, S, M> {
    type Item = Path<S, M>;

    fn next(&mut self) -> Option<Path<S, M>> {
        self.advance()?;
        while !self.tip().is_end {
            self.advance()?;
        }
        Some(self.set.path(self.root, self.trail.iter().map(|edges| edges.start)))
    }
}
