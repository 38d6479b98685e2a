//! Counting one step at a time, with two layers of counts.

mod layer_pair;
mod limbs;
mod rows;
mod transfer;

pub use transfer::{Place, Transfer};

use dashu_int::UBig;
use foldhash::HashMap;

use super::run::heap_bytes;
use crate::Result;
use crate::limits::Budget;
use crate::number::{Adder, Arithmetic, NarrowModular, Plain, WideModular};
use layer_pair::LayerPair;
use limbs::Limbs;

/// Receives the count at the goals for each length in turn.
type Sink<'s> = &'s mut (dyn FnMut(UBig, &mut Budget) -> Result<()> + Send);

/// The counts after the last step.
enum Counts {
    Narrow(LayerPair<u32>),
    Wide(LayerPair<u64>),
    Limbs(Limbs),
}

impl Transfer<'_> {
    /// The count at the goals after `steps`. Modular counts here are left for the caller to reduce.
    pub fn count(&self, steps: u64, arithmetic: Arithmetic, budget: &mut Budget) -> Result<UBig> {
        if !self.has_goals(steps) {
            return Ok(UBig::ZERO);
        }
        Ok(match self.run(steps, arithmetic, budget, None)? {
            Counts::Narrow(layers) => layers.at_goals(self, steps).into(),
            Counts::Wide(layers) => layers.at_goals(self, steps).into(),
            Counts::Limbs(limbs) => limbs.at_goals(self, steps),
        })
    }

    pub fn each_count(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &mut Budget,
        sink: Sink,
    ) -> Result<()> {
        self.run(steps, arithmetic, budget, Some(sink)).map(drop)
    }

    /// The counts that are not zero after `steps`, at the goals or, if not `only_goals`, anywhere.
    pub fn table(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        only_goals: bool,
        budget: &mut Budget,
    ) -> Result<Vec<(Place, UBig)>> {
        let counts = self.run(steps, arithmetic, budget, None)?;
        let mut table = Vec::new();
        for position in self.positions(steps, only_goals) {
            let count: UBig = match &counts {
                Counts::Narrow(layers) => layers.now()[position].into(),
                Counts::Wide(layers) => layers.now()[position].into(),
                Counts::Limbs(limbs) => limbs.at(position),
            };
            budget.spend(count.as_words().len() as u64)?;
            if !count.is_zero() {
                budget.add_memory(heap_bytes(&count))?;
                budget.reserve(&mut table, 1)?;
                table.push((self.place(steps, position), count));
            }
        }
        Ok(table)
    }

    /// The exact count, as the walks to each midpoint times the walks from it.
    pub fn meet(&self, backwards: &Self, steps: u64, budget: &mut Budget) -> Result<UBig> {
        if !self.has_goals(steps) {
            return Ok(UBig::ZERO);
        }
        let exact = Arithmetic::UNBOUNDED;
        let there = self.table(steps / 2, exact, false, budget)?;
        budget.add_array::<(Place, UBig)>(2 * there.len())?;
        let there: HashMap<_, _> = there.into_iter().collect();
        let mut total = UBig::ZERO;
        for (place, onward) in backwards.table(steps - steps / 2, exact, false, budget)? {
            budget.spend(onward.as_words().len() as u64)?;
            total += there.get(&place).map_or(UBig::ZERO, |there| there * onward);
        }
        Ok(total)
    }

    /// Steps in the narrowest words that will do.
    fn run(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &mut Budget,
        sink: Option<Sink>,
    ) -> Result<Counts> {
        self.with_threads(budget, |threads, budget| {
            let run = Pass { transfer: self, steps, threads, budget, sink };
            match arithmetic {
                Arithmetic::Modulo(modulus) => {
                    let modulus = modulus.get();
                    let narrow = |times: u64| (times % modulus) as u32;
                    match (NarrowModular::new(modulus), u32::try_from(modulus)) {
                        (Some(adder), _) => run.in_words(adder, narrow).map(Counts::Narrow),
                        (_, Ok(modulus)) => {
                            run.in_words(WideModular(modulus), narrow).map(Counts::Narrow)
                        }
                        _ => run
                            .in_words(WideModular(modulus), |times| times % modulus)
                            .map(Counts::Wide),
                    }
                }
                Arithmetic::Exact { cap } => {
                    // No count is more than the fan-in times the largest of the layer before.
                    let most = self.starts().iter().map(|&(_, times)| times).max().unwrap_or(1);
                    let gain = (self.fan_in().max(1) as u64).checked_pow(steps.min(64) as u32);
                    match gain.and_then(|gain| gain.checked_mul(most)) {
                        Some(..=0xffff_ffff) => {
                            run.in_words(Plain::default(), |times| times as u32).map(Counts::Narrow)
                        }
                        Some(_) => run.in_words(Plain::default(), |times| times).map(Counts::Wide),
                        None => run.in_limbs(cap.map(|cap| cap.bits)).map(Counts::Limbs),
                    }
                }
            }
        })
    }
}

/// One pass from the starts.
struct Pass<'a, 's> {
    transfer: &'a Transfer<'a>,
    steps: u64,
    threads: usize,
    budget: &'a mut Budget,
    sink: Option<Sink<'s>>,
}

impl Pass<'_, '_> {
    #[inline]
    fn in_words<A: Adder>(
        mut self,
        adder: A,
        word: impl Fn(u64) -> A::Word,
    ) -> Result<LayerPair<A::Word>> {
        let mut layers = LayerPair::new(self.transfer, 1, self.budget)?;
        layers.seed(self.transfer, 1, word);
        // Small layers take many steps between two reports to the budget.
        let batch =
            if self.sink.is_some() { 1 } else { 1 + (1 << 16) / self.transfer.len() as u64 };
        let mut step = 0;
        loop {
            if let Some(sink) = &mut self.sink {
                sink(layers.at_goals(self.transfer, step).into(), self.budget)?;
            }
            if step == self.steps {
                return Ok(layers);
            }
            let until = step + batch.min(self.steps - step);
            let work = self.transfer.advance(
                adder,
                step..until,
                &mut layers.lend(&(step..until)),
                self.threads,
            );
            step = until;
            self.budget.set_depth(step);
            self.budget.spend(work)?;
        }
    }
}
