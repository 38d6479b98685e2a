//! The targets of one layer's moves, in a tree of their own. Nothing older is kept, so a state may come again.

use std::ops::ControlFlow;

use super::batch::{Batch, BatchOf, Jobs, Threads, Verdict};
use crate::limits::Budget;
use crate::store::{Id, Needs, Tree, VisitorOf};
use crate::{MoveSet, Result};

pub struct Layered<'r, R: MoveSet + ?Sized> {
    rules: &'r R,
    threads: Threads<R>,
    batch: BatchOf<R>,
    /// The states of the layers so far.
    pub met: u64,
}

impl<'r, R: MoveSet + ?Sized> Layered<'r, R> {
    pub fn new(rules: &'r R, threads: Threads<R>) -> Self {
        Self { rules, threads, batch: Batch::default(), met: 0 }
    }

    /// The next layer. For `visitor`, sources are numbered as in `layer`, and targets as in the result.
    pub fn advance<V: VisitorOf<R>>(
        &mut self,
        layer: &[R::State],
        visitor: &mut V,
        budget: &mut Budget,
    ) -> Result<Vec<R::State>> {
        self.met += layer.len() as u64;
        let Some(sample) = layer.first() else { return Ok(Vec::new()) };
        let (rules, met) = (self.rules, self.met);
        let mut tree = Tree::empty(rules, Needs::Ids, budget)?;
        let mut admit =
            |tree: &mut Tree<R>, batch: &mut BatchOf<R>, budget: &mut Budget| -> Verdict {
                batch.failure.take().map_or(Ok(()), Err)?;
                tree.pay_for_buffers(batch.arrivals.len(), budget)?;
                tree.admit(batch.arrivals.drain(..), (batch.keying, &batch.keys), visitor, budget)?;
                budget.set_states(met + tree.len() as u64)?;
                budget.spend(batch.work).map(ControlFlow::Continue)
            };
        let on_threads = self.threads.for_layer(layer.len(), budget);
        let mut first = 0;
        while first < layer.len() {
            let (rest, keying) = (&layer[first..], tree.table().keying());
            if let Some(list_in_order) = on_threads {
                let (bytes, most_moves) = BatchOf::<R>::room_on_threads(sample, budget);
                budget.add_memory(bytes)?;
                let states = rest[..rest.len().min(most_moves + 1)].to_vec();
                let jobs =
                    Jobs { states, backs: Vec::new(), first: first as Id, keying, most_moves };
                _ = list_in_order(
                    rules,
                    &jobs,
                    &mut |batch, budget| admit(&mut tree, batch, budget),
                    budget,
                )?;
                budget.release_memory(bytes);
                first += jobs.states.len();
            } else {
                let sources = rest.iter().zip(first as Id..).map(|(state, id)| (id, state, None));
                self.batch.list(rules, keying, sources, BatchOf::<R>::usual_len(sample), || {
                    budget.spend(0)
                });
                self.batch.key(rules);
                first += self.batch.listed;
                _ = admit(&mut tree, &mut self.batch, budget)?;
            }
        }
        Ok(tree.into_states(budget))
    }
}
