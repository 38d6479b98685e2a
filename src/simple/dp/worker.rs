//! What one thread needs to take a layer through a step.

use super::Shared;
use super::layer::Layer;
use super::links::Links;
use super::merger::Merger;
use super::tally::Fit;
use crate::Result;

/// Patterns linked between two reports to the budget.
const BATCH: usize = 1024;
/// In units of work, against one for a state that follows it.
const LINK_WORK: usize = 6;

pub struct Worker<'a, 'b> {
    shared: &'a Shared<'a, 'b>,
    pub layer: Layer,
    links: Links,
    merger: Merger,
}

impl<'a, 'b> Worker<'a, 'b> {
    pub fn new(shared: &'a Shared<'a, 'b>) -> Self {
        Self { shared, layer: Layer::default(), links: Links::default(), merger: Merger::default() }
    }

    /// Replaces the layer with that after `step`.
    pub fn advance(&mut self, step: usize) -> Result<()> {
        let Shared { machine, tally, account, .. } = self.shared;
        tally.prepare(step, &mut self.layer, account)?;
        self.layer.sort_by(!machine.still_bits(step), &mut self.merger.next.groups);
        self.links.reset(self.layer.groups.len());
        for groups in self.layer.groups.chunks(BATCH) {
            let before = self.links.len();
            machine.link(step, groups, &mut self.links);
            let work = LINK_WORK * (groups.len() + self.links.len() - before);
            self.merger.spend(work, (&self.layer, &self.links), account)?;
        }
        machine.prune(step, &mut self.links);
        while let Fit::Needs(width) =
            tally.add(step, self.merger.of(&self.layer, &self.links, self.shared))?
        {
            self.merger.next.reset(width);
            self.merger.next.append(&self.layer);
            std::mem::swap(&mut self.layer, &mut self.merger.next);
        }
        std::mem::swap(&mut self.layer, &mut self.merger.next);
        Ok(())
    }

    /// Spends `work`, and pays for what the buffers have grown by.
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.merger.spend(work, (&self.layer, &self.links), &self.shared.account)
    }
}

impl Drop for Worker<'_, '_> {
    fn drop(&mut self) {
        self.shared.account.with(|budget| budget.release_memory(self.merger.paid as u64));
    }
}
