//! A guess at the number of states after some vertices are taken: a product over the frontier, of the ways
//! that each vertex there can be.

use std::ops::{Add, Sub};

use smallvec::SmallVec;

use crate::Result;
use crate::limits::Budget;
use crate::simple::network::{Arc, Network};
use crate::store::Id;

/// A frontier that is wider than this is followed no further.
pub const HOPELESS: usize = 2 * super::MOST_SLOTS;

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
        arcs.fold(Self::default(), |sum, arc| {
            sum + Self { edges: 1, ins: allows(arc ^ 1), outs: allows(arc) }
        })
    }

    #[inline]
    pub fn is_passable(self) -> bool {
        (self.edges > 1) & (self.ins > 0) & (self.outs > 0)
    }
}

impl Add for Degree {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            edges: self.edges + other.edges,
            ins: self.ins + other.ins,
            outs: self.outs + other.outs,
        }
    }
}

impl Sub for Degree {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let [edges, ins, outs] =
            [(self.edges, other.edges), (self.ins, other.ins), (self.outs, other.outs)]
                .map(|(a, b)| a.saturating_sub(b));
        Self { edges, ins, outs }
    }
}

/// An edge as one of its vertices sees it: by whether it leads only in, only out, or both ways.
const KINDS: [Degree; 3] = [
    Degree { edges: 1, ins: 1, outs: 0 },
    Degree { edges: 1, ins: 0, outs: 1 },
    Degree { edges: 1, ins: 1, outs: 1 },
];

/// A vertex that is not taken.
#[derive(Clone, Copy)]
pub struct Member {
    pub vertex: Id,
    behind: Degree,
    log_ways: f32,
    /// What one more edge behind it, of each kind, would add to that.
    rises: [f32; 3],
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
    network: &'a Network,
    /// For each vertex its neighbours, each with the kind of edge that it sees.
    neighbours: Vec<SmallVec<(Id, u8), 4>>,
    degrees: Vec<Degree>,
    /// By the number of ways to be no end, and to be one.
    logs: [[f32; 3]; 3],

    /// Each vertex with nothing behind it; and the same, but for a frontier while that is in focus.
    untouched: Vec<Member>,
    members: Vec<Member>,
}

impl<'a> Model<'a> {
    pub fn new(network: &'a Network, budget: &mut Budget) -> Result<Self> {
        let arcs = |vertex| {
            network
                .around(vertex)
                .iter()
                .copied()
                .filter(|&arc| !network.is_added(network.head(arc)))
        };
        let neighbour = |arc: Arc| {
            let Degree { ins, outs, .. } = Degree::of(network, [arc ^ 1].into_iter());
            (network.head(arc), (ins + 2 * outs - 1) as u8)
        };

        // An end counts for more than one way, since it has a mate to choose.
        let end = if network.is_symmetric { 1.1 } else { 1.8 };
        let log = |others: usize, ends: usize| (others as f32 + end * ends as f32).max(1.0).ln();
        let logs = std::array::from_fn(|others| std::array::from_fn(|ends| log(others, ends)));
        let (neighbours, degrees, untouched) = Default::default();
        let mut model = Self { network, neighbours, degrees, logs, untouched, members: Vec::new() };
        for vertex in 0..network.len() as Id {
            model.neighbours.push(arcs(vertex).map(neighbour).collect());
            model.degrees.push(Degree::of(network, arcs(vertex)));
            model.untouched.push(model.member(vertex, Degree::default(), 0.0));
            budget.spend(8 + 2 * model.degree(vertex) as u64)?;
        }
        Ok(Self { members: model.untouched.clone(), ..model })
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
        let ahead = self.degrees[vertex as usize] - behind;
        if self.network.is_terminal(vertex) {
            return self.logs[1 + usize::from(ahead.edges > 0)][0];
        }
        let ends = usize::from((behind.ins > 0) & (ahead.outs > 0))
            + usize::from((behind.outs > 0) & (ahead.ins > 0));
        let is_full = behind.is_passable() | !(self.network.shape.is_tour() | ahead.is_passable());
        // More edges on both sides make more of those ways come true.
        let richness = 0.06 * behind.edges.min(ahead.edges).min(4) as f32;
        self.logs[usize::from(is_full) + usize::from(ahead.is_passable())][ends] + richness
    }

    #[inline]
    fn member(&self, vertex: Id, behind: Degree, log_ways: f32) -> Member {
        let rise = |kind: Degree| self.log_ways(vertex, behind + kind) - log_ways;
        let rises = if self.network.is_symmetric { [rise(KINDS[2]); 3] } else { KINDS.map(rise) };
        Member { vertex, behind, log_ways, rises }
    }

    /// Runs `action` with the members of a prefix's frontier in their places.
    #[inline]
    pub fn in_focus(&mut self, prefix: &Prefix, action: impl FnOnce(&Self)) {
        prefix.frontier.iter().for_each(|member| self.members[member.vertex as usize] = *member);
        action(self);
        for &Member { vertex, .. } in &prefix.frontier {
            self.members[vertex as usize] = self.untouched[vertex as usize];
        }
    }

    /// The logarithm of the states after `prefix`, which must be in focus, and then `vertex`.
    #[inline]
    pub fn log_states_after(&self, prefix: &Prefix, vertex: Id) -> f32 {
        let rise = |&(next, kind): &(Id, u8)| {
            self.members[next as usize].rises[usize::from(kind)]
                * f32::from(!prefix.has_taken(next))
        };
        let rises: f32 = self.neighbours[vertex as usize].iter().map(rise).sum();
        prefix.log_states - self.members[vertex as usize].log_ways + rises
    }

    pub fn take(&self, prefix: &mut Prefix, vertex: Id) {
        let position = |prefix: &Prefix, vertex| {
            prefix.frontier.iter().position(|member| member.vertex == vertex)
        };
        let leave = |prefix: &mut Prefix, vertex: Id| {
            position(prefix, vertex)
                .map_or(self.untouched[vertex as usize], |at| prefix.frontier.swap_remove(at))
        };
        leave(prefix, vertex);
        prefix.taken[vertex as usize / 64] |= 1 << (vertex % 64);
        for &(next, kind) in &self.neighbours[vertex as usize] {
            if !prefix.has_taken(next) && prefix.frontier.len() <= HOPELESS {
                let (Member { behind, log_ways, rises, .. }, kind) =
                    (leave(prefix, next), usize::from(kind));
                prefix.frontier.push(self.member(
                    next,
                    behind + KINDS[kind],
                    log_ways + rises[kind],
                ));
            }
        }
        prefix.log_states = prefix.frontier.iter().map(|member| member.log_ways).sum();
        prefix.cost += f64::from(prefix.log_states).exp();
    }
}
