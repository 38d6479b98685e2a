//! The order in which the vertices are taken. Nothing else matters as much.
//!
//! The cheap candidates come first: by rows, by columns and as explored, each both ways. Beam searches follow,
//! each wider than the last, for as long as they look cheap beside the work that they might save. Those that
//! bring little raise that bar.

use super::model::{HOPELESS, Model};
use super::{MOST_SLOTS, beam};
use crate::Result;
use crate::limits::Budget;
use crate::simple::network::Network;
use crate::store::Id;

/// A beam is run if the best plan so far needs this much work for each step of each of its prefixes.
const WORK_PER_PREFIX: f64 = 3000.0;
const MOST_PREFIX_STEPS: usize = 1 << 18;

/// The model's product is too high, since the vertices are not independent: the true states are about this
/// power of it. They are fewer still in a tour, which is pruned, and where moves are one-way.
const POWER: f32 = 0.73;
const CONSTRAINED: f64 = 0.25;

#[derive(Clone, Default)]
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

impl Order {
    /// The best that is found. A state takes `work`, and the best other plan `rival` in all.
    pub fn find(network: &Network, [work, rival]: [f64; 2], budget: &mut Budget) -> Result<Self> {
        budget.add_memory((96 * network.len() + 32 * network.edges()) as u64)?;
        let mut model = Model::new(network);
        let (added, mut vertices): (Vec<Id>, Vec<Id>) =
            (0..network.len() as Id).partition(|&vertex| network.is_added(vertex));
        let mut best = Self { cost: f64::INFINITY, is_too_wide: true, ..Self::default() };
        best.improve(&model, &vertices, budget)?;
        for axis in 0..3 {
            let place = |&vertex: &Id| network.vertices[vertex as usize].place;
            if vertices.iter().any(|vertex| place(vertex)[axis] != 0) {
                vertices
                    .sort_by_key(|vertex| [0, 1, 2].map(|turn| place(vertex)[(axis + turn) % 3]));
                best.improve(&model, &vertices, budget)?;
            }
        }

        // A beam begins among the first vertices that it is given.
        vertices.sort_by_key(|&vertex| model.degree(vertex));
        let is_constrained = network.shape.is_tour() || !network.is_symmetric;
        let factor = (1 + 3 * added.len()) as f64 * if is_constrained { CONSTRAINED } else { 1.0 };
        let (mut width, mut doubt) = (1, 1.0);

        while let steps = width * (vertices.len() + vertices.len().pow(2) / 50_000)
            && (best.states * factor * work).min(rival) > WORK_PER_PREFIX * doubt * steps as f64
            && steps <= MOST_PREFIX_STEPS.max(16 * vertices.len())
            && let Some(order) =
                budget.scoped(|budget| beam::search(&mut model, &vertices, width, budget))?
        {
            let before = best.states;
            best.improve(&model, &order, budget)?;
            doubt = if width >= 16 && best.states > 0.95 * before { 3.0 * doubt } else { 1.0 };
            width *= 4;
        }
        best.vertices.extend(added);
        best.log_states.resize(network.len(), 0.0);
        let steps = network.len() as f64;
        Ok(Self { states: steps + best.states * factor, peak: best.peak * factor, ..best })
    }

    /// Becomes `vertices` or their reverse, if that is better.
    fn improve(&mut self, model: &Model, vertices: &[Id], budget: &mut Budget) -> Result<()> {
        for vertices in [vertices.to_vec(), vertices.iter().rev().copied().collect()] {
            let mut prefix = model.empty();
            let (mut log_states, mut widest) = (Vec::new(), 0);
            for &vertex in &vertices {
                log_states.push(POWER * prefix.log_states);
                model.take(&mut prefix, vertex);
                widest = widest.max(prefix.frontier.len());
                budget.spend((prefix.frontier.len() + 4 * model.degree(vertex)) as u64)?;
                if widest > HOPELESS {
                    break;
                }
            }
            // The source and the sink have slots all along.
            let is_too_wide = widest + 2 > MOST_SLOTS;
            if (is_too_wide, prefix.cost) < (self.is_too_wide, self.cost) {
                let layers = log_states.iter().map(|&log| f64::from(log).exp());
                let (states, peak) = (layers.clone().sum(), layers.fold(0.0, f64::max));
                *self = Self { vertices, log_states, states, peak, is_too_wide, cost: prefix.cost };
            }
        }
        Ok(())
    }
}
