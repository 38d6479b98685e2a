//! The size of the tree of paths, from a sample of it.
//!
//! A path that is followed with some chance stands for one over that many. The chance is set so that each
//! depth gets a few samples, which unlike Knuth's random probes does not lose heart in dead ends
//! (Grassberger, "go with the winners").

use fastrand::Rng;

use super::{Step, Visitor, search};
use crate::Result;
use crate::limits::Budget;
use crate::simple::network::Network;
use crate::simple::plan::Question;
use crate::traverse::Control;

/// A sample stands for no less than one part in so many of what has been seen at its depth.
const SAMPLES_PER_DEPTH: f64 = 6.0;

struct Sample<'a> {
    network: &'a Network,
    counts_parallel_moves: bool,
    /// The paths that each prefix of the current one stands for.
    weights: Vec<f64>,
    by_depth: Vec<f64>,
    total: f64,
    enough: f64,
    visits_left: usize,
    rng: Rng,
}

impl Visitor for Sample<'_> {
    const REPEATS: bool = false;

    #[inline(always)]
    fn visit(&mut self, path: &[Step], is_complete: bool, _: &mut Budget) -> Result<Control> {
        let depth = path.len() - 1;
        self.weights.truncate(depth);
        let mut weight = self.weights.last().copied().unwrap_or(1.0);
        if self.counts_parallel_moves && depth > 0 {
            weight *= f64::from(self.network.times(path[depth].arc));
        }
        if is_complete {
            return Ok(Control::Prune);
        }
        let least = self.by_depth[depth] / SAMPLES_PER_DEPTH;
        self.by_depth[depth] += weight;
        self.total += weight;
        self.visits_left -= 1;
        if self.total > self.enough || self.visits_left == 0 {
            return Ok(Control::Break);
        }
        self.weights.push(weight.max(least));
        Ok(if self.rng.f64() * least < weight { Control::Continue } else { Control::Prune })
    }
}

/// About how many paths backtracking would extend, unless that is more than `enough`. It is more often too low than too high.
pub fn estimate(
    network: &Network,
    question: Question,
    enough: f64,
    budget: &mut Budget,
) -> Result<f64> {
    let mut sample = Sample {
        network,
        counts_parallel_moves: matches!(question, Question::Count(_)),
        weights: Vec::new(),
        by_depth: vec![0.0; network.len()],
        total: 0.0,
        enough,
        visits_left: 200_000 + 4 * network.len(),
        rng: Rng::with_seed(0),
    };
    budget.scoped(|budget| search(network, &mut sample, budget))?;
    Ok(sample.total)
}
