//! The graph that a count steps on, as far as it can be afforded.

use super::network::Network;
use super::plan::{self, Job, Question};
use super::problem::Problem;
use super::survey::Survey;
use crate::digraph::Explorer;
use crate::limits::Budget;
use crate::number::Arithmetic;
use crate::query::Goal;
use crate::store::Id;
use crate::{MoveSet, Result};

/// States and moves explored, in a fraction of a second, before asking whether the end is in reach.
const FIRST_CHECKPOINT: usize = 3 << 20;

/// The states within some depth, the network of those that matter, and the data of each move.
pub type Explored<S, E> = (Vec<S>, Network, Vec<E>);

impl<R: MoveSet + ?Sized> Problem<'_, R> {
    /// Explores as deep as `steps`, unless what it has met shows that no count could be afforded.
    pub fn explore<E>(
        &self,
        steps: u64,
        describe: impl FnMut(&R::State, R::Move, &R::State) -> E,
        budget: &mut Budget,
    ) -> Result<Explored<R::State, E>> {
        self.explore_on(Explorer::new(self.query, self.threads, describe, budget)?, steps, budget)
    }

    pub fn explore_on<E>(
        &self,
        mut explorer: Explorer<R, E, impl FnMut(&R::State, R::Move, &R::State) -> E>,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Explored<R::State, E>> {
        let is_goal = self.goal.test(self.query.rules, budget)?;
        let starts = self.weighted(0..explorer.starts);
        let mut checkpoint = FIRST_CHECKPOINT;
        explorer.explore(steps, checkpoint, budget)?;
        while explorer.search.is_short_of(steps) {
            let (tree, graph) = (&explorer.search.tree, &explorer.record.graph);
            if steps as f64 * (tree.len() + graph.edges()) as f64 / 4.0 > budget.work_left() as f64
            {
                // Where moves can be undone there are no dead ends, so all that is met will matter.
                let anywhere = Goal::Anywhere.test(self.query.rules, budget)?;
                let matters = if tree.rules.is_reversible() { &anywhere } else { &is_goal };
                budget.scoped(|budget| {
                    let goals = tree.select(0..tree.len() as Id, matters, budget)?;
                    let (graph, layers) =
                        (graph.copy(tree.len(), budget)?, explorer.layers(budget)?);
                    let part = Network::new(graph, layers, starts.clone(), goals, steps, budget)?;
                    check_part(part, steps, budget)
                })?;
            }
            checkpoint = checkpoint.saturating_mul(4);
            explorer.explore(steps, checkpoint, budget)?;
        }
        let goals = explorer.search.tree.select(0..explorer.search.layer.end, &is_goal, budget)?;
        let layers = explorer.layers(budget)?;
        let (states, graph, data) = explorer.finish(budget)?;
        Ok((states, Network::new(graph, layers, starts, goals, steps, budget)?, data))
    }
}

/// Refuses a count if even the cheapest kind is too much for this part of its graph.
fn check_part(network: Network, steps: u64, budget: &mut Budget) -> Result<()> {
    let job = Job { steps, question: Question::AtMost, arithmetic: Arithmetic::modulo(2)? };
    let mut survey = Survey::default();
    survey.add_network(network, job, budget)?;
    plan::choose(&survey, job, budget).map(drop)
}
