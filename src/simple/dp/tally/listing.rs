//! Every path: each state is a node of a diagram, or one for each length, and each transition a branch.

use std::sync::Mutex;

use super::{Fit, Tally};
use crate::Result;
use crate::limits::Budget;
use crate::simple::diagram::{Branch, Diagram, Draft, ROOT};
use crate::simple::dp::account::lock;
use crate::simple::dp::merger::{ANY_WIDTH, Merge};
use crate::simple::dp::{Machine, run};
use crate::store::Id;

struct Listing {
    length: Option<usize>,
    /// Where each step's choices begin among those of the diagram.
    offsets: Vec<u32>,
    draft: Mutex<Draft>,
}

/// The paths of one `length`, or of all.
pub fn diagram(
    machine: &dyn Machine,
    length: Option<usize>,
    budget: &mut Budget,
) -> Result<Option<Diagram>> {
    let (mut choices, mut offsets) = (Vec::new(), Vec::new());
    for step in 0..machine.steps() {
        offsets.push(choices.len() as u32);
        budget.reserve(&mut choices, machine.choices(step).len())?;
        choices.extend(machine.choices(step));
    }
    let listing = Listing { length, offsets, draft: Mutex::new(Draft::new()) };
    let row = run(machine, &listing, budget)?;
    let end = row.map_or(0, |row| row[length.unwrap_or(0)] as Id);
    std::mem::replace(&mut *lock(&listing.draft), Draft::new()).finish(end, choices, budget)
}

impl Tally for Listing {
    fn start(&self) -> Vec<u64> {
        let mut row = vec![0; 1 + self.length.unwrap_or(0)];
        row[0] = ROOT.into();
        row
    }

    fn is_ordered(&self) -> bool {
        true
    }

    fn add(&self, step: usize, merge: Merge) -> Result<Fit> {
        let (mut draft, account) = (lock(&self.draft), &merge.shared.account);
        let choices = merge.choices(step);
        account.with(|budget| draft.reserve(merge.transitions() * merge.width(), budget))?;
        merge.run::<ANY_WIDTH>(|choice, source, target| {
            let shift = self.length.map_or(0, |_| choices[choice].length as usize);
            let choice = self.offsets[step] + choice as u32;
            for (&from, to) in
                source.iter().zip(target.iter_mut().skip(shift)).filter(|&(&from, _)| from != 0)
            {
                if *to == 0 {
                    *to = draft.new_node().into();
                }
                draft.branches.push(Branch { from: from as Id, to: *to as Id, choice });
            }
        })?;
        Ok(Fit::Fits)
    }
}
