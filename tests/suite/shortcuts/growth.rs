//! A long count is judged by the strongly connected components of its graph. Those that cannot serve
//! the length are cut, exponential growth is an overflow, and a recurrence gives the rest.

use fastrand::Rng;
use moveset::{BigCount, walks};

use super::inputs::extra_cells;
use super::{exhaustively, randomly};
use crate::oracle::unless_overflow;
use crate::random::{self, Edges, pick};

const PRIME: u64 = 1_000_000_007;

/// Stands for every count from itself up.
const SATURATED: u128 = u128::MAX;

/// A count that saturates, and its residue.
#[derive(Clone, Copy, Default)]
struct Entry {
    count: u128,
    residue: u64,
}

impl Entry {
    const ONE: Self = Self { count: 1, residue: 1 };

    fn add_product(&mut self, a: Self, b: Self) {
        self.count = self.count.saturating_add(a.count.saturating_mul(b.count));
        self.residue = (self.residue + a.residue * b.residue) % PRIME;
    }
}

type Matrix = Vec<Vec<Entry>>;

fn times(row: &[Entry], matrix: &Matrix) -> Vec<Entry> {
    let mut product = vec![Entry::default(); row.len()];
    for (&factor, onward) in row.iter().zip(matrix).filter(|(factor, _)| factor.count != 0) {
        product.iter_mut().zip(onward).for_each(|(sum, &entry)| sum.add_product(factor, entry));
    }
    product
}

/// Sets of nodes are bit masks.
struct Case {
    nodes: usize,
    graph: Edges<()>,
    starts: u32,
    goals: u32,
}

impl Case {
    /// The adjacency matrix to the powers 1, 2, 4, …. One more node collects the walks that have
    /// ended at a goal earlier.
    fn powers(&self) -> Vec<Matrix> {
        let ended = self.nodes;
        let mut matrix = vec![vec![Entry::default(); ended + 1]; ended + 1];
        let edges = self.graph.0.iter().map(|&(from, to, ())| (from.into(), to.into()));
        let endings = members(self.goals).map(|goal| (goal.into(), ended));
        for (from, to) in edges.chain(endings).chain([(ended, ended)]) {
            matrix[from][to].add_product(Entry::ONE, Entry::ONE);
        }
        let square = |matrix: &Matrix| Some(matrix.iter().map(|row| times(row, matrix)).collect());
        std::iter::successors(Some(matrix), square).take(64).collect()
    }

    /// The walks of exactly and of at most `steps` moves.
    fn expected(&self, powers: &[Matrix], steps: u64) -> (Entry, Entry) {
        let mut row = vec![Entry::default(); self.nodes + 1];
        members(self.starts).for_each(|start| row[usize::from(start)] = Entry::ONE);
        for bit in (0..64).filter(|bit| steps >> bit & 1 == 1) {
            row = times(&row, &powers[bit]);
        }
        let mut exactly = Entry::default();
        members(self.goals)
            .for_each(|goal| exactly.add_product(row[usize::from(goal)], Entry::ONE));
        let mut at_most = row[self.nodes];
        at_most.add_product(exactly, Entry::ONE);
        (exactly, at_most)
    }

    fn check(&self, lengths: &[u64]) -> usize {
        let Self { graph, starts, goals, .. } = self;
        let powers = self.powers();
        let query = walks(graph, starts.trailing_zeros() as u8)
            .also_from(members(*starts))
            .to_where(|node| goals >> node & 1 == 1);
        for &steps in lengths {
            let (exactly, at_most) = self.expected(&powers, steps);
            let case = || format!("{steps} steps from {starts:#b} to {goals:#b} in {:?}", graph.0);
            // The narrowest type meets the proved bits soonest.
            let narrow = unless_overflow(query.count::<u8>(steps));
            assert_eq!(narrow, exactly.count.try_into().ok(), "{}", case());
            let wide = unless_overflow(query.count::<i128>(steps));
            assert_eq!(wide, exactly.count.try_into().ok(), "{}", case());
            let total = unless_overflow(query.count_at_most::<u64>(steps));
            assert_eq!(total, at_most.count.try_into().ok(), "{}", case());
            assert_eq!(query.count_mod(steps, PRIME), Ok(exactly.residue), "{}", case());
            if exactly.count != SATURATED {
                assert_eq!(query.count(steps), Ok(BigCount::from(exactly.count)), "{}", case());
            }
        }
        lengths.len()
    }
}

fn members(set: u32) -> impl Iterator<Item = u8> {
    (0..32).filter(move |node| set >> node & 1 == 1)
}

#[test]
fn on_every_tiny_digraph() {
    let nodes = 3 + u8::from(extra_cells() >= 3);
    // Up to renaming, the goal is the start or the node after it.
    let cases = (0..1 << (nodes * nodes)).flat_map(|edges| {
        [0b01, 0b10].map(|goals| {
            let edges = members(edges).map(|edge| (edge / nodes, edge % nodes, ()));
            Case { nodes: nodes.into(), graph: Edges(edges.collect()), starts: 1, goals }
        })
    });
    // Three lengths in a row meet each class of the periods 2 and 3, which are all that a component
    // of several cycles can have here. The first two lie where a `u8` is first proved too small.
    let proved = u64::from(3 * nodes * nodes + 18 * nodes);
    let lengths = [proved - 1, proved, u64::MAX - 2, u64::MAX - 1, u64::MAX];
    exhaustively(cases, |case| case.check(&lengths));
}

/// Cycles of several lengths, some with a second way round, and a few edges onward from each.
fn linked_cycles(rng: &mut Rng, nodes: u8) -> Edges<()> {
    let mut edges = Vec::new();
    let mut first = 0;
    while first < nodes {
        let end = rng.u8(first + 1..=nodes);
        let next = |node: u8| if node + 1 == end { first } else { node + 1 };
        if rng.u8(..4) > 0 {
            edges.extend((first..end).map(|node| (node, next(node), ())));
        }
        let from = rng.u8(first..end);
        match rng.u8(..4) {
            0 => edges.push((from, next(from), ())),
            1 => edges.push((from, rng.u8(first..end), ())),
            _ => {}
        }
        if end < nodes {
            edges.extend((0..rng.u8(1..4)).map(|_| (rng.u8(..end), rng.u8(end..nodes), ())));
        }
        first = end;
    }
    Edges(edges)
}

#[test]
fn on_random_multigraphs() {
    randomly(500, |rng| {
        let nodes = rng.u8(1..10);
        let graph = match rng.u8(..3) {
            0 => random::edges(rng, nodes, |_| ()),
            _ => linked_cycles(rng, nodes),
        };
        let [starts, goals] = [0, nodes - 1].map(|end| {
            let others = [0, 0, 1 << rng.u8(..nodes), rng.u32(..1 << nodes)];
            1 << end | pick(rng, &others)
        });
        let bounds = [20, 100, 400, 3_000, 1 << 20, 1 << 33, u64::MAX, u64::MAX];
        let lengths = bounds.map(|most| rng.u64(..=most));
        Case { nodes: nodes.into(), graph, starts, goals }.check(&lengths)
    });
}
