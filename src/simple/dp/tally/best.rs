//! The path with the greatest gain.
//!
//! A row has the choices of its path as a string of bits. Whenever a word of those is full it goes to an
//! archive, and the row keeps its place there.

use std::sync::Mutex;

use super::{Fit, Tally};
use crate::Result;
use crate::limits::Budget;
use crate::simple::dp::account::{Account, lock};
use crate::simple::dp::layer::Layer;
use crate::simple::dp::merger::Merge;
use crate::simple::dp::{Machine, run};
use crate::simple::network::Arc;
use crate::simple::problem::{Addition, Gain};

/// Where a row has its place in the archive, which is never 0, and its latest choices. The gain comes first.
const PLACE: usize = 2;
const CHOICES: usize = 3;

struct Best {
    addition: Addition,
    /// For each step, the bits that its choice takes and whether they begin a new word.
    fields: Vec<(u32, bool)>,
    /// Each entry is the place of the one before, and a word of choices.
    archive: Mutex<Vec<[u64; 2]>>,
}

/// The arcs of a path with the greatest gain.
pub fn best(
    machine: &dyn Machine,
    addition: Addition,
    budget: &mut Budget,
) -> Result<Option<Vec<Arc>>> {
    let mut used = 0;
    let field = |step| {
        let bits = machine.choices(step).len().next_power_of_two().ilog2();
        let is_new_word = used + bits > u64::BITS;
        used = if is_new_word { bits } else { used + bits };
        (bits, is_new_word)
    };
    let fields = (0..machine.steps()).map(field).collect();
    let best = Best { addition, fields, archive: Mutex::new(vec![[0; 2]; 2]) };
    let Some(row) = run(machine, &best, budget)? else { return Ok(None) };

    let archive = lock(&best.archive);
    let [mut place, mut choices] = [row[PLACE], row[CHOICES]];
    let mut arcs = Vec::new();
    for (step, &(bits, is_new_word)) in best.fields.iter().enumerate().rev() {
        arcs.extend(machine.choices(step)[(choices % (1 << bits)) as usize].arcs);
        choices >>= bits;
        if is_new_word {
            [place, choices] = archive[place as usize];
        }
    }
    Ok(Some(arcs))
}

impl Tally for Best {
    fn start(&self) -> Vec<u64> {
        vec![0, 0, 1, 0]
    }

    fn is_ordered(&self) -> bool {
        true
    }

    fn prepare(&self, step: usize, layer: &mut Layer, account: &Account) -> Result<()> {
        if self.fields[step].1 {
            let mut archive = lock(&self.archive);
            account.with(|budget| budget.reserve(&mut archive, layer.len()))?;
            for row in layer.rows.chunks_mut(layer.width) {
                archive.push([row[PLACE], row[CHOICES]]);
                (row[PLACE], row[CHOICES]) = (archive.len() as u64 - 1, 0);
            }
        }
        Ok(())
    }

    fn add(&self, step: usize, merge: Merge) -> Result<Fit> {
        let (choices, bits) = (merge.choices(step), self.fields[step].0);
        let gain_of = |row: &[u64]| Gain::from(row[0]) | Gain::from(row[1]) << 64;
        merge.run::<{ CHOICES + 1 }>(|choice, source, target| {
            let gain = self.addition.add(gain_of(source), choices[choice].gain);
            let offer = [
                gain as u64,
                (gain >> 64) as u64,
                source[PLACE],
                source[CHOICES] << bits | choice as u64,
            ];
            let is_better = (target[PLACE] == 0) | (gain > gain_of(target));
            for (word, offered) in target.iter_mut().zip(offer) {
                *word = std::hint::select_unpredictable(is_better, offered, *word);
            }
        })?;
        Ok(Fit::Fits)
    }
}
