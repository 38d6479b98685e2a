//! The order in which the vertices are taken. Nothing else matters as much.
//!
//! The cheap candidates come first: as explored, by rows, by columns and by subtrees, each both ways. Beam searches follow,
//! each wider than the last, for as long as they look cheap beside the work that they might save. Those that
//! bring little raise that bar.

use super::model::{HOPELESS, Model};
use super::{MOST_SLOTS, beam, subtrees};
use crate::Result;
use crate::limits::Budget;
use crate::simple::network::Network;
use crate::store::Id;

/// A beam is run if the best plan so far needs this much work for each step of each of its prefixes.
const WORK_PER_PREFIX: f64 = 2000.0;
const MOST_PREFIX_STEPS: usize = 1 << 18;

/// The model's product is too high, since the vertices are not independent: the true states are about this
/// power of it. They are fewer still in a tour, which is pruned, and where moves are one-way.
const POWER: f32 = 0.73;
const CONSTRAINED: f64 = 0.25;

#[derive(Default)]
pub struct Order {
    pub vertices: Vec<Id>,
    /// Before each step, up to a constant.
    pub log_states: Vec<f32>,
    /// About how many states there are in all the layers, and in the largest.
    pub states: f64,
    pub peak: f64,
    pub is_too_wide: bool,
    /// By the model.
    cost: f64,
}

pub struct OrderSearch<'a> {
    model: Model<'a>,
    /// The vertices to be ordered, and the added ones that follow them.
    vertices: Vec<Id>,
    added: Vec<Id>,
    /// What the states are multiplied by, whatever the order.
    factor: f64,
    pub best: Order,
}

impl<'a> OrderSearch<'a> {
    /// Tries the cheap candidates.
    pub fn new(network: &'a Network, budget: &mut Budget) -> Result<Self> {
        budget.add_memory((128 * network.len() + 32 * network.edges()) as u64)?;
        let (added, mut vertices): (Vec<Id>, Vec<Id>) =
            (0..network.len() as Id).partition(|&vertex| network.is_added(vertex));
        let is_constrained = network.shape.is_tour() || !network.is_symmetric;
        let factor = (1 + 3 * added.len()) as f64 * if is_constrained { CONSTRAINED } else { 1.0 };
        let best = Order { cost: f64::INFINITY, is_too_wide: true, ..Order::default() };
        let mut search =
            Self { model: Model::new(network, budget)?, vertices: Vec::new(), added, factor, best };
        search.offer(&vertices, budget)?;
        for axis in 0..3 {
            let place = |&vertex: &Id| network.vertices[vertex as usize].place;
            if vertices.iter().any(|vertex| place(vertex)[axis] != 0) {
                vertices.sort_by_cached_key(|vertex| {
                    [0, 1, 2].map(|turn| place(vertex)[(axis + turn) % 3])
                });
                search.offer(&vertices, budget)?;
            }
        }
        let by_subtrees = budget.scoped(|budget| subtrees::order(network, budget))?;
        search.offer(&by_subtrees, budget)?;
        // A beam begins among the first vertices that it is given.
        vertices.sort_by_cached_key(|&vertex| search.model.degree(vertex) as u64);
        Ok(Self { vertices, ..search })
    }

    /// Runs the beams that are worth it, if a state takes `work` and the best other plan `rival` in all.
    pub fn finish(mut self, work: f64, rival: f64, budget: &mut Budget) -> Result<Order> {
        let len = self.vertices.len() + self.added.len();
        let (mut width, mut doubt) = (1, 1.0);
        // A prefix has a bit for each vertex, which is copied at each step.
        while let steps = width * len.saturating_mul(1 + len / 50_000)
            && (self.best.states * work).min(rival) > WORK_PER_PREFIX * doubt * steps as f64
            && steps <= MOST_PREFIX_STEPS.max(16 * len)
        {
            let before = self.best.states;
            match budget
                .scoped(|budget| beam::search(&mut self.model, &self.vertices, width, budget))?
            {
                Some(order) => self.offer(&order, budget)?,
                None if width >= 64 => break,
                None => {}
            }
            doubt = if width >= 16 && self.best.states > 0.95 * before { 3.0 * doubt } else { 1.0 };
            width *= 4;
        }
        Ok(self.best)
    }

    /// Keeps `vertices` or their reverse, if that is the best so far.
    fn offer(&mut self, vertices: &[Id], budget: &mut Budget) -> Result<()> {
        for mut vertices in [vertices.to_vec(), vertices.iter().rev().copied().collect()] {
            let mut prefix = self.model.empty();
            let (mut log_states, mut widest) = (Vec::new(), 0);
            for &vertex in &vertices {
                log_states.push(POWER * prefix.log_states);
                self.model.take(&mut prefix, vertex);
                widest = widest.max(prefix.frontier.len());
                budget.spend((prefix.frontier.len() + 4 * self.model.degree(vertex)) as u64)?;
                if widest > HOPELESS || !self.best.is_too_wide && prefix.cost >= self.best.cost {
                    break;
                }
            }
            // The source and the sink have slots all along.
            let is_too_wide = widest + 2 > MOST_SLOTS;
            if (is_too_wide, prefix.cost) < (self.best.is_too_wide, self.best.cost) {
                log_states.push(POWER * prefix.log_states);
                let layers = log_states.iter().map(|&log| self.factor * f64::from(log).exp());
                let (states, peak) = (layers.clone().sum(), layers.fold(0.0, f64::max));
                vertices.extend(&self.added);
                log_states.resize(vertices.len(), 0.0);
                self.best =
                    Order { vertices, log_states, states, peak, is_too_wide, cost: prefix.cost };
            }
        }
        Ok(())
    }
}
