//! The order in which the vertices are taken. Nothing else matters as much.
//!
//! The cheap candidates come first: by rows, by columns and as explored, each both ways. Beam searches follow,
//! each wider than the last, for as long as they look cheap beside the work that they might save.

use super::model::Model;
use super::{MOST_SLOTS, beam};
use crate::Result;
use crate::limits::Budget;
use crate::simple::network::Network;
use crate::store::Id;

/// A beam is run if the best plan so far needs this much work for each step of each of its prefixes.
const WORK_PER_PREFIX: f64 = 2000.0;
const MOST_PREFIX_STEPS: usize = 1 << 18;
/// A frontier twice too wide is not followed further.
const HOPELESS: usize = 2 * MOST_SLOTS;
/// By the model, a wide layer has about this many times its true states.
const EXCESS: f64 = 20.0;

#[derive(Clone, Default)]
pub struct Order {
    pub vertices: Vec<Id>,
    /// The model's, before each step.
    pub log_states: Vec<f32>,
    /// About how many states there are in all the layers, and in the largest.
    pub states: f64,
    pub peak: f64,
    pub is_too_wide: bool,
}

impl Order {
    /// The best that is found. A state takes `work`, and the best other plan `rival` in all.
    pub fn find(network: &Network, [work, rival]: [f64; 2], budget: &mut Budget) -> Result<Self> {
        budget.add_memory((96 * network.len() + 32 * network.edges()) as u64)?;
        let mut model = Model::new(network);
        let (added, mut vertices): (Vec<Id>, Vec<Id>) =
            (0..network.len() as Id).partition(|&vertex| network.is_added(vertex));
        let mut best = Self { states: f64::INFINITY, is_too_wide: true, ..Self::default() };
        best.improve(&mut model, &vertices, budget)?;
        for axis in 0..3 {
            let place = |&vertex: &Id| network.vertices[vertex as usize].place;
            if vertices.iter().any(|vertex| place(vertex)[axis] != 0) {
                vertices
                    .sort_by_key(|vertex| [0, 1, 2].map(|turn| place(vertex)[(axis + turn) % 3]));
                best.improve(&mut model, &vertices, budget)?;
            }
        }

        // A beam begins among the first vertices that it is given.
        vertices.sort_by_key(|&vertex| model.degree(vertex));
        let factor = (1 + 3 * added.len()) as f64 / EXCESS;
        let mut width = 1;
        while let steps = width * (vertices.len() + vertices.len().pow(2) / 50_000)
            && (best.states * factor * work).min(rival) > WORK_PER_PREFIX * steps as f64
            && steps <= MOST_PREFIX_STEPS.max(16 * vertices.len())
            && let Some(order) =
                budget.scoped(|budget| beam::search(&mut model, &vertices, width, budget))?
        {
            best.improve(&mut model, &order, budget)?;
            width *= 4;
        }
        best.vertices.extend(added);
        best.log_states.resize(network.len(), 0.0);
        let steps = network.len() as f64;
        Ok(Self { states: steps + best.states * factor, peak: best.peak * factor, ..best })
    }

    /// Becomes `vertices` or their reverse, if that is better.
    fn improve(&mut self, model: &mut Model, vertices: &[Id], budget: &mut Budget) -> Result<()> {
        for vertices in [vertices.to_vec(), vertices.iter().rev().copied().collect()] {
            let mut prefix = model.empty();
            let (mut log_states, mut widest) = (Vec::new(), 0);
            for &vertex in &vertices {
                log_states.push(prefix.log_states);
                model.take(&mut prefix, vertex);
                widest = widest.max(prefix.frontier.len());
                budget.spend((prefix.frontier.len() + 4 * model.degree(vertex)) as u64)?;
                if widest > HOPELESS {
                    break;
                }
            }
            // The source and the sink have slots all along.
            let is_too_wide = widest + 2 > MOST_SLOTS;
            if (is_too_wide, prefix.cost) < (self.is_too_wide, self.states) {
                let peak = f64::from(log_states.iter().copied().fold(0.0, f32::max)).exp();
                *self = Self { vertices, log_states, states: prefix.cost, peak, is_too_wide };
            }
        }
        Ok(())
    }
}
