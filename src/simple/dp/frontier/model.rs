//! A guess at the number of states after some vertices are taken: a product over the frontier, of the ways
//! that each vertex there can be.

use std::ops::{AddAssign, SubAssign};

use crate::simple::network::{Arc, Network};
use crate::store::Id;

/// Some of a vertex's edges, and how many of those let a path in, and out.
#[derive(Clone, Copy, Default)]
pub struct Degree {
    pub edges: u32,
    pub ins: u32,
    pub outs: u32,
}

impl Degree {
    /// Of arcs from one vertex. In a symmetric network the source and the sink are as good as each other.
    pub fn of(network: &Network, arcs: impl Iterator<Item = Arc>) -> Self {
        let allows = |arc| u32::from(network.is_symmetric || network.allows(arc));
        let mut degree = Self::default();
        arcs.for_each(|arc| degree += Self { edges: 1, ins: allows(arc ^ 1), outs: allows(arc) });
        degree
    }

    #[inline]
    pub fn is_passable(self) -> bool {
        (self.edges > 1) & (self.ins > 0) & (self.outs > 0)
    }
}

impl AddAssign for Degree {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            edges: self.edges + other.edges,
            ins: self.ins + other.ins,
            outs: self.outs + other.outs,
        };
    }
}

impl SubAssign for Degree {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = Self {
            edges: self.edges - other.edges,
            ins: self.ins - other.ins,
            outs: self.outs - other.outs,
        };
    }
}

/// A vertex on the frontier.
#[derive(Clone, Copy)]
pub struct Member {
    pub vertex: Id,
    behind: Degree,
    log_ways: f32,
}

/// The beginning of an order.
#[derive(Clone, Default)]
pub struct Prefix {
    taken: Vec<u64>,
    pub frontier: Vec<Member>,
    pub log_states: f32,
    /// The states of all its steps together.
    pub cost: f64,
}

impl Prefix {
    #[inline]
    pub fn has_taken(&self, vertex: Id) -> bool {
        self.taken[vertex as usize / 64] >> (vertex % 64) & 1 == 1
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.taken.clone_from(&other.taken);
        self.frontier.clone_from(&other.frontier);
        (self.log_states, self.cost) = (other.log_states, other.cost);
    }
}

/// An added source or sink is beside too many vertices to be near any. It is left out, and comes last.
pub struct Model<'a> {
    pub network: &'a Network,
    /// For each vertex its neighbours, each with what the edge is to that neighbour.
    neighbours: Vec<Vec<(Id, Degree)>>,
    degrees: Vec<Degree>,
    /// By the number of ways to be no end, and to be one.
    logs: [[f32; 3]; 3],
    /// Where each vertex is on the frontier of the prefix that is in focus. Other entries are stale.
    focus: Vec<u32>,
}

impl<'a> Model<'a> {
    pub fn new(network: &'a Network) -> Self {
        let arcs = |vertex| {
            network
                .around(vertex)
                .iter()
                .copied()
                .filter(|&arc| !network.is_added(network.head(arc)))
        };
        let neighbour = |arc: Arc| (network.head(arc), Degree::of(network, [arc ^ 1].into_iter()));
        let vertices = 0..network.len() as Id;
        // An end counts for more than one way, since it has a mate to choose.
        let end = if network.is_symmetric { 1.0 } else { 1.5 };
        let log = |others: usize, ends: usize| (others as f32 + end * ends as f32).max(1.0).ln();
        Self {
            network,
            neighbours: vertices
                .clone()
                .map(|vertex| arcs(vertex).map(neighbour).collect())
                .collect(),
            degrees: vertices.map(|vertex| Degree::of(network, arcs(vertex))).collect(),
            logs: std::array::from_fn(|others| std::array::from_fn(|ends| log(others, ends))),
            focus: vec![0; network.len()],
        }
    }

    pub fn empty(&self) -> Prefix {
        Prefix { taken: vec![0; self.network.len().div_ceil(64)], ..Prefix::default() }
    }

    pub fn degree(&self, vertex: Id) -> usize {
        self.neighbours[vertex as usize].len()
    }

    /// Whether all its neighbours are taken, so that taking it adds nothing to the frontier.
    #[inline]
    pub fn is_enclosed(&self, member: &Member) -> bool {
        member.behind.edges == self.degrees[member.vertex as usize].edges
    }

    #[inline]
    fn log_ways(&self, vertex: Id, behind: Degree) -> f32 {
        let mut ahead = self.degrees[vertex as usize];
        ahead -= behind;
        if self.network.is_terminal(vertex) {
            return self.logs[1 + usize::from(ahead.edges > 0)][0];
        }
        let ends = usize::from((behind.ins > 0) & (ahead.outs > 0))
            + usize::from((behind.outs > 0) & (ahead.ins > 0));
        let is_full = behind.is_passable() | !(self.network.shape.is_tour() | ahead.is_passable());
        // More edges on both sides make more of those ways come true.
        let richness = 0.02 * behind.edges.min(ahead.edges).min(4) as f32;
        self.logs[usize::from(is_full) + usize::from(ahead.is_passable())][ends] + richness
    }

    pub fn focus_on(&mut self, prefix: &Prefix) {
        for (member, position) in prefix.frontier.iter().zip(0..) {
            self.focus[member.vertex as usize] = position;
        }
    }

    #[inline]
    fn position(&self, prefix: &Prefix, vertex: Id) -> Option<usize> {
        let position = self.focus[vertex as usize] as usize;
        prefix
            .frontier
            .get(position)
            .is_some_and(|member| member.vertex == vertex)
            .then_some(position)
    }

    /// What a neighbour is once `edge` is behind it, and what that adds to the logarithm of the states.
    #[inline]
    fn passed(&self, prefix: &Prefix, (vertex, edge): (Id, Degree)) -> (Member, f32) {
        let known = self.position(prefix, vertex).map(|position| prefix.frontier[position]);
        let mut behind = edge;
        behind += known.map(|known| known.behind).unwrap_or_default();
        let log_ways = self.log_ways(vertex, behind);
        (Member { vertex, behind, log_ways }, log_ways - known.map_or(0.0, |known| known.log_ways))
    }

    /// The logarithm of the states after `prefix`, which must be in focus, and then `vertex`.
    #[inline]
    pub fn log_states_after(&self, prefix: &Prefix, vertex: Id) -> f32 {
        let own = self
            .position(prefix, vertex)
            .map_or(0.0, |position| prefix.frontier[position].log_ways);
        let later =
            self.neighbours[vertex as usize].iter().filter(|&&(next, _)| !prefix.has_taken(next));
        later
            .fold(prefix.log_states - own, |log, &neighbour| log + self.passed(prefix, neighbour).1)
    }

    pub fn take(&mut self, prefix: &mut Prefix, vertex: Id) {
        self.focus_on(prefix);
        for &neighbour in &self.neighbours[vertex as usize] {
            if !prefix.has_taken(neighbour.0) {
                let (member, _) = self.passed(prefix, neighbour);
                match self.position(prefix, member.vertex) {
                    Some(position) => prefix.frontier[position] = member,
                    None => {
                        self.focus[member.vertex as usize] = prefix.frontier.len() as u32;
                        prefix.frontier.push(member);
                    }
                }
            }
        }
        if let Some(position) = self.position(prefix, vertex) {
            prefix.frontier.swap_remove(position);
        }
        prefix.taken[vertex as usize / 64] |= 1 << (vertex % 64);
        prefix.log_states = prefix.frontier.iter().map(|member| member.log_ways).sum();
        prefix.cost += f64::from(prefix.log_states).exp();
    }
}
