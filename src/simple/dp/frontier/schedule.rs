//! Working out, for an order, everything about a step that is the same for all its patterns.

use super::lookahead::{Lookahead, Watched};
use super::model::Degree;
use super::{Extension, Frontier, Neighbour, Order, Pattern, Slots, Step};
use crate::Result;
use crate::limits::Budget;
use crate::simple::network::{Arc, Choice, Network};
use crate::store::{Id, NONE};

/// A vertex with more edges than this is never close to being cut off.
const MOST_WATCHED_EDGES: usize = 32;

struct Scheduler<'a> {
    network: &'a Network,
    /// Each vertex's place in the order, and the number that are taken.
    positions: Vec<u32>,
    taken: u32,
    slots: Vec<Slots>,
    frontier: Vec<Id>,
    freed: Slots,
    /// Each vertex's edges to those that are not taken.
    ahead: Vec<Degree>,
}

/// An edge to a later vertex, in one direction.
#[derive(Clone, Copy)]
struct Onward {
    arc: Arc,
    is_outward: bool,
    neighbour: Neighbour,
}

impl Frontier {
    pub fn new(network: &Network, order: &Order, budget: &mut Budget) -> Result<Self> {
        budget.add_array::<(Step, [u32; 5])>(network.len())?;
        let mut scheduler = Scheduler {
            network,
            positions: vec![0; network.len()],
            taken: 0,
            slots: vec![0; network.len()],
            frontier: Vec::new(),
            freed: 0,
            ahead: (0..network.len() as Id)
                .map(|vertex| Degree::of(network, network.around(vertex).iter().copied()))
                .collect(),
        };
        order
            .vertices
            .iter()
            .zip(0..)
            .for_each(|(&vertex, position)| scheduler.positions[vertex as usize] = position);
        let [source, sink] =
            [network.source, network.sink].map(|terminal| Pattern::from(scheduler.slot(terminal)));
        let mut steps = Vec::with_capacity(network.len());
        for (&vertex, &log_states) in order.vertices.iter().zip(&order.log_states) {
            steps.extend(scheduler.take(vertex, log_states, budget)?);
        }
        let start = source | if network.is_symmetric { sink } else { sink << 32 };
        Ok(Self { start, steps, is_tour: network.shape.is_tour() })
    }
}

impl Scheduler<'_> {
    fn live(&self) -> Slots {
        self.slots_where(|_| true)
    }

    fn slots_where(&self, test: impl Fn(Id) -> bool) -> Slots {
        self.frontier
            .iter()
            .filter(|&&vertex| test(vertex))
            .map(|&vertex| self.slots[vertex as usize])
            .sum()
    }

    fn is_ahead(&self, vertex: Id) -> bool {
        self.positions[vertex as usize] >= self.taken
    }

    /// A vertex keeps one slot for as long as it is on the frontier.
    fn slot(&mut self, vertex: Id) -> Slots {
        if self.slots[vertex as usize] == 0 {
            self.slots[vertex as usize] = 1 << self.live().trailing_ones();
            self.frontier.push(vertex);
        }
        self.slots[vertex as usize]
    }

    /// A vertex with no edges left is full in every pattern, and leaves its slot to the next step.
    fn take(&mut self, vertex: Id, log_states: f32, budget: &mut Budget) -> Result<Option<Step>> {
        let network = self.network;
        let own = self.slots[vertex as usize];
        self.frontier.retain(|&other| other != vertex);
        self.taken += 1;
        let arcs = Vec::from_iter(
            network.around(vertex).iter().copied().filter(|&arc| self.is_ahead(network.head(arc))),
        );
        self.freed |= own;
        if arcs.is_empty() && own != 0 && (self.taken as usize) < network.len() {
            return Ok(None);
        }
        let mut touched = 0;
        for &arc in &arcs {
            touched |= self.slot(network.head(arc));
            let ahead = &mut self.ahead[network.head(arc) as usize];
            *ahead = *ahead - Degree::of(network, [arc ^ 1].into_iter());
        }
        let mut onward = Vec::from_iter(arcs.iter().flat_map(|&arc| self.directions(arc)));
        onward.sort_by_cached_key(|edge| u64::from(edge.neighbour.slot));
        budget.spend(32)?;

        let mut step = Step {
            own,
            freed: std::mem::take(&mut self.freed),
            taken_before: self.taken - 1,
            extensions: Default::default(),
            choices: vec![Choice::NOTHING],
            lookahead: self.lookahead(),
            still: self.live() & !touched,
            log_states,
        };
        budget.add_array::<Watched>(step.lookahead.watched.capacity())?;
        for &edge in &onward {
            // No path passes through the source or the sink, or comes straight back.
            let others = onward.partition_point(|other| other.neighbour.slot < edge.neighbour.slot);
            let others = &onward[..if network.is_terminal(vertex) { 0 } else { others }];
            budget.add_array::<[(Extension, Choice); 2]>(2 + others.len())?;
            budget.spend(4 * (1 + others.len()) as u64)?;
            // A vertex with a move in needs one out, and the other way round.
            self.extend(&mut step, if edge.is_outward { 1 } else { 2 }, None, edge);
            for &other in others
                .iter()
                .filter(|other| network.is_symmetric || other.is_outward != edge.is_outward)
            {
                self.extend(&mut step, 0, Some(other), edge);
            }
        }
        Ok(Some(step))
    }

    fn directions(&self, arc: Arc) -> impl Iterator<Item = Onward> {
        let (network, next) = (self.network, self.network.head(arc));
        let earlier = self
            .slots_where(|other| self.positions[other as usize] < self.positions[next as usize]);
        let neighbour = Neighbour { slot: self.slots[next as usize], earlier };
        let allowed = [arc, arc ^ 1].into_iter().filter(|&way| network.allows(way));
        let onward = move |way| Onward {
            arc: way,
            is_outward: way == arc || network.is_symmetric,
            neighbour,
        };
        allowed.take(if network.is_symmetric { 1 } else { 2 }).map(onward)
    }

    fn extend(&self, step: &mut Step, own_bits: usize, other: Option<Onward>, edge: Onward) {
        let bit = |edge: Onward| {
            Pattern::from(edge.neighbour.slot) << if edge.is_outward { 0 } else { 32 }
        };
        let sets = bit(edge) | other.map_or(0, bit);
        step.extensions[own_bits].push(Extension {
            choice: step.choices.len() as u32,
            forbids: if self.network.is_symmetric { sets << 32 } else { sets },
            sets,
            neighbours: [other.map(|other| other.neighbour).unwrap_or_default(), edge.neighbour],
        });
        step.choices.push(self.network.choice([other.map_or(NONE, |other| other.arc), edge.arc]));
    }

    fn lookahead(&self) -> Lookahead {
        let lacking = |lacks: fn(Degree) -> bool| {
            self.slots_where(|vertex| lacks(self.ahead[vertex as usize]))
        };
        let is_tour = self.network.shape.is_tour();
        Lookahead {
            live: self.live(),
            no_in: lacking(|ahead| ahead.ins == 0),
            no_out: lacking(|ahead| ahead.outs == 0),
            impassable: lacking(|ahead| !ahead.is_passable()),
            is_tour,
            has_met_all: self.taken as usize + self.frontier.len() == self.network.len(),
            watched: if is_tour { self.watched() } else { Vec::new() },
        }
    }

    fn watched(&self) -> Vec<Watched> {
        let network = self.network;
        let is_small = |&vertex: &Id| network.around(vertex).len() <= MOST_WATCHED_EDGES;
        let later = |vertex| network.neighbours(vertex).filter(|&next| self.is_ahead(next));
        let mut near =
            Vec::from_iter(self.frontier.iter().copied().filter(is_small).flat_map(later));
        near.extend(&self.frontier);
        near.sort_unstable();
        near.dedup();
        let watch = |vertex: Id| {
            let slots = || later(vertex).map(|next| self.slots[next as usize]);
            let beyond = slots().filter(|&slot| slot == 0).count() as u32;
            (beyond < 2).then(|| Watched {
                slot: self.slots[vertex as usize],
                beside: slots().sum(),
                beyond,
            })
        };
        near.into_iter().filter(is_small).filter_map(watch).collect()
    }
}
