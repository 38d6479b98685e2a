//! Counting with two layers of states, and no graph.
//!
//! Where each move leads one layer on, as when it takes a piece away, every move is made once either way, and a
//! graph only costs memory. Where states come again, a graph is far faster to step on. A sample of the states
//! shows which it is.

mod tallies;

use dashu_int::UBig;
use foldhash::HashSet;

use super::plan::{Job, Question};
use super::problem::Problem;
use super::run::{Answer, heap_bytes};
use crate::limits::Budget;
use crate::number::{Arithmetic, Cap};
use crate::query::Goal;
use crate::store::{Edge, HeapEstimate, Id, Needs, Nodes, Tree, Visitor, hash};
use crate::traverse::Layered;
use crate::{MoveSet, Result};
use tallies::Tallies;

/// The most states that are remembered.
const SAMPLES: usize = 800;
/// A new table for each layer costs as much as this many states, so thin layers are better off in a graph.
const STATES_PER_LAYER: u64 = 32;
const FREE_LAYERS: u64 = 1024;

/// Why layers are used.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    /// They look faster. They give up if that turns out to be wrong.
    Speed,
    /// The graph did not fit. They give up only if they are slow and the end is out of reach.
    Memory,
}

/// The `outcome` of counting on a graph or, if that did not fit, the answer `by_layers` if they do better.
#[inline]
pub fn or_by_layers<T>(
    outcome: Result<T>,
    by_layers: impl FnOnce() -> Result<Option<T>>,
) -> Result<T> {
    match outcome {
        Err(error) if error.is_out_of_memory() => match by_layers() {
            Err(again) if again.is_out_of_memory() => Err(error),
            answer => answer?.ok_or(error),
        },
        outcome => outcome,
    }
}

/// Passes the count of each move's source on to its target.
struct Onward<'a> {
    now: &'a Tallies,
    next: Tallies,
}

impl<S, M> Visitor<S, M> for Onward<'_> {
    type Offer = ();

    #[inline(always)]
    fn reserve(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        self.next.reserve(moves, budget)
    }

    #[inline(always)]
    fn offer(&mut self, _: &Nodes<S>, _: Id, _: M, _: &S) -> Result<Option<()>> {
        Ok(Some(()))
    }

    #[inline(always)]
    fn arrive(&mut self, _: &mut Nodes<S>, Edge { from, to, is_new }: Edge, (): ()) -> Result<()> {
        if is_new {
            self.next.push_zero();
        }
        self.next.add_from(to as usize, self.now, from as usize);
        Ok(())
    }
}

/// The hashes of some of the states met: ever fewer of them, so that it stays small.
#[derive(Default)]
struct Sample {
    hashes: HashSet<u64>,
    /// The bits that are clear in each of them.
    mask: u64,
    /// That of the first state of some layer, which shows even a cycle that has no sampled state.
    landmark: Option<u64>,
    has_repeat: bool,
}

impl Sample {
    fn add(
        &mut self,
        step: u64,
        layer: &[impl std::hash::Hash],
        budget: &mut Budget,
    ) -> Result<()> {
        for hash in layer.iter().map(hash) {
            self.has_repeat |=
                self.landmark == Some(hash) || hash & self.mask == 0 && !self.hashes.insert(hash);
            if self.has_repeat {
                break;
            } else if self.hashes.len() > SAMPLES {
                self.mask = 2 * self.mask + 1;
                self.hashes.retain(|hash| hash & self.mask == 0);
            }
            budget.spend(0)?;
        }
        if step.is_power_of_two() {
            self.landmark = layer.first().map(hash);
        }
        Ok(())
    }
}

impl<R: MoveSet + ?Sized> Problem<'_, R> {
    /// The answer to `job`, unless the layers give up.
    pub fn solve_by_layers(
        &self,
        job: Job,
        reason: Reason,
        budget: &mut Budget,
    ) -> Result<Option<Answer<R::State>>> {
        self.by_layers(job, false, reason, budget)
    }

    /// The number of paths that end on first reaching a goal, unless the layers give up.
    pub fn count_paths_by_layers(
        &self,
        cap: Option<Cap>,
        reason: Reason,
        budget: &mut Budget,
    ) -> Result<Option<UBig>> {
        let job = Job {
            steps: u64::MAX,
            question: Question::AtMost,
            arithmetic: Arithmetic::Exact { cap },
        };
        let ends_at_goal = !matches!(self.goal, Goal::Anywhere);
        Ok(self.by_layers(job, ends_at_goal, reason, budget)?.map(|answer| answer.total))
    }

    fn by_layers(
        &self,
        Job { steps, question, arithmetic }: Job,
        ends_at_goal: bool,
        reason: Reason,
        budget: &mut Budget,
    ) -> Result<Option<Answer<R::State>>> {
        let is_goal = self.goal.test(self.query.rules, budget)?;
        let mut layer = Tree::new(self.query, Needs::Ids, budget)?.into_states(budget);
        let mut counts = Tallies::new(arithmetic);
        counts.reserve(layer.len(), budget)?;
        for (place, times) in self.weighted(0..layer.len()) {
            counts.push_zero();
            counts.add(place, &times.into());
        }
        let mut answer = Answer::default();
        if question == Question::Series {
            budget.add_array::<UBig>(usize::try_from(steps).unwrap_or(usize::MAX))?;
            answer.series = vec![UBig::ZERO; steps as usize + 1];
        }
        let (mut layers, mut sample) =
            (Layered::new(self.query.rules, self.threads), Sample::default());
        for step in 0..=steps {
            if step == steps || matches!(question, Question::AtMost | Question::Series) {
                for place in (0..layer.len()).rev() {
                    if is_goal.passes(&layer[place]) {
                        answer.add(
                            question,
                            step,
                            (&layer[place], counts.get(place)),
                            arithmetic,
                            budget,
                        )?;
                        if ends_at_goal {
                            layer.swap_remove(place);
                            counts.swap_remove(place);
                        }
                    }
                    budget.spend(0)?;
                }
            }
            if step == steps || layer.is_empty() {
                break;
            }
            sample.add(step, &layer, budget)?;
            let is_slow = sample.has_repeat || step > FREE_LAYERS + layers.met / STATES_PER_LAYER;
            let work_to_end = (steps - step).saturating_mul(layer.len() as u64 + STATES_PER_LAYER);
            if is_slow && (reason == Reason::Speed || work_to_end > budget.work_left() / 8) {
                return Ok(None);
            }
            budget.set_depth(step);
            budget.spend(STATES_PER_LAYER)?;
            let held = HeapEstimate::of_many(&layer[0], layer.len()) + counts.bytes();
            let mut onward = Onward { now: &counts, next: Tallies::new(arithmetic) };
            layer = budget.scoped(|budget| {
                budget.add_memory(held)?;
                layers.advance(&layer, &mut onward, budget)
            })?;
            layer.shrink_to_fit();
            counts = onward.next;
        }
        Ok(Some(answer))
    }
}

impl<S: Clone + std::hash::Hash> Answer<S> {
    /// Adds the `count` of the walks of `step` moves to a `goal`.
    fn add(
        &mut self,
        question: Question,
        step: u64,
        (goal, count): (&S, UBig),
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<()> {
        budget.spend(count.as_words().len() as u64 / 8)?;
        let total = match question {
            Question::Exactly | Question::AtMost => &mut self.total,
            Question::Series => &mut self.series[step as usize],
            Question::Table if count.is_zero() => return Ok(()),
            Question::Table => {
                budget.reserve(&mut self.table, 1)?;
                budget.add_memory(heap_bytes(&count) + HeapEstimate::for_type::<S>().of(goal))?;
                self.table.push((goal.clone(), count));
                return Ok(());
            }
        };
        budget.release_memory(heap_bytes(total));
        *total += count;
        budget.add_memory(heap_bytes(total))?;
        Cap::check(arithmetic.cap(), total)
    }
}
