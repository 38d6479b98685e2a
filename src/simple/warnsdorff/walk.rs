//! One attempt: a path that grows, and rotates when it cannot.

use fastrand::Rng;

use super::chain::Chain;
use super::{Aim, Finder};
use crate::Result;
use crate::limits::Budget;
use crate::store::{Id, NONE};

/// After so many rotations in a row they are drawn towards a target, and given as many more for each move of
/// its distance before the next is picked.
const PATIENCE: usize = 8;
/// The first attempt ends when so many targets in a row have been missed. Later ones are more patient.
const TARGETS: usize = 16;
/// What a move of distance from the target weighs, against noise of up to 10.
const PULL: u32 = 4;

pub struct Walk<'a> {
    finder: &'a Finder<'a>,
    aim: &'a Aim,
    attempt: usize,
    rng: &'a mut Rng,
    path: Chain,
    /// For each node, the moves to it from nodes that are not on the path.
    entries: Vec<u32>,
    /// The distances from the latest target or end, as far as they were needed, and the nodes that have one.
    distances: Vec<u32>,
    measured: Vec<Id>,
}

/// The positions from which the path is to be turned round, one after another, and its end after that.
struct Rotation {
    cuts: [usize; 3],
    end: Id,
}

impl<'a> Walk<'a> {
    pub fn new(
        finder: &'a Finder,
        aim: &'a Aim,
        attempt: usize,
        rng: &'a mut Rng,
        budget: &mut Budget,
    ) -> Result<Self> {
        let nodes = finder.problem.nodes();
        let mut entries = vec![0; nodes];
        finder.problem.graph.for_each_edge(budget, |_, to| entries[to as usize] += 1)?;
        let (path, distances) = (Chain::new(nodes), vec![NONE; nodes]);
        Ok(Self { finder, aim, attempt, rng, path, entries, distances, measured: Vec::new() })
    }

    pub fn run(mut self, budget: &mut Budget) -> Result<Option<Vec<Id>>> {
        let mut next = self.aim.start;
        loop {
            self.path.push(next);
            self.row(next).iter().for_each(|&to| self.entries[to as usize] -= 1);
            budget.set_depth(self.path.len() as u64 - 1);
            budget.spend(self.row(next).len() as u64)?;
            let Some(end) = self.loosen(next, budget)? else { return Ok(None) };
            if self.path.len() >= self.aim.nodes {
                return Ok(Some(self.path.into_nodes()));
            }
            next = self.successor(end);
        }
    }

    #[inline]
    fn row(&self, node: Id) -> &'a [Id] {
        self.finder.problem.graph.row(node)
    }

    #[inline]
    fn is_free(&self, node: Id) -> bool {
        !self.path.contains(node) & !self.aim.is_kept[node as usize]
    }

    /// Whether a path that ends at `end` could go on, or is finished.
    #[inline]
    fn is_promising(&self, end: Id) -> bool {
        match self.path.len() >= self.aim.nodes {
            true => self.aim.ends[end as usize],
            false => self.row(end).iter().any(|&next| self.is_free(next)),
        }
    }

    #[inline]
    fn successor(&mut self, end: Id) -> Id {
        // Floats that are not negative sort as their bits do. Every other attempt breaks ties by chance.
        let noise = if self.attempt.is_multiple_of(2) { 0 } else { self.rng.u32(..) };
        let rank = |next: Id| {
            let tie = self.finder.remoteness[next as usize].to_bits() ^ next.wrapping_mul(noise);
            // There is no coming back to a component.
            let leaves = self.finder.components.get(next as usize)
                != self.finder.components.get(end as usize);
            let rank = u64::from(leaves) << 62
                | u64::from(self.entries[next as usize]) << 32
                | u64::from(!tie);
            if self.is_free(next) { rank } else { u64::MAX }
        };
        self.row(end).iter().copied().min_by_key(|&next| rank(next)).unwrap_or(end)
    }

    /// Rotates until the path has a promising end, or gives up.
    #[inline]
    fn loosen(&mut self, mut end: Id, budget: &mut Budget) -> Result<Option<Id>> {
        let (mut patience, mut targets) = (PATIENCE, 0);
        while !self.is_promising(end) {
            if patience == 0 {
                if targets == TARGETS * (1 + self.attempt) {
                    return Ok(None);
                }
                targets += 1;
                patience = PATIENCE * (4 + self.pick_target(end, targets, budget)?);
            }
            patience -= 1;
            let Some(rotation) = self.best_rotation(end, targets > 0) else { return Ok(None) };
            for cut in rotation.cuts.into_iter().filter(|&cut| cut > 0) {
                budget.spend(2 * self.path.reverse_from(cut) as u64)?;
            }
            budget.spend(4 * self.row(end).len() as u64)?;
            end = rotation.end;
        }
        Ok(Some(end))
    }

    fn best_rotation(&mut self, end: Id, has_target: bool) -> Option<Rotation> {
        let (mut best, len) = (None, self.path.len());
        let mut rng = self.rng.fork();
        let far = self.measured.last().map_or(0, |&last| self.distances[last as usize] + 1);
        let mut offer = |rotation: Rotation| {
            let distance =
                if has_target { self.distances[rotation.end as usize].min(far) } else { 0 };
            let rank = (!self.is_promising(rotation.end), PULL * distance + rng.u32(..10));
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, rotation));
            }
        };
        let positions = |node: Id| self.row(node).iter().filter_map(|&to| self.path.position(to));
        for pivot in positions(end) {
            if self.finder.is_symmetric {
                if pivot + 2 < len {
                    offer(Rotation { cuts: [pivot + 1, 0, 0], end: self.path.at(pivot + 1) });
                }
            } else if pivot > 0 {
                // From the pivot on the path is a cycle, which the node before may enter elsewhere.
                for entry in positions(self.path.at(pivot - 1)).filter(|&entry| entry > pivot) {
                    offer(Rotation {
                        cuts: [entry, pivot, pivot + len - entry],
                        end: self.path.at(entry - 1),
                    });
                }
            }
        }
        best.map(|(_, rotation)| rotation)
    }

    /// Measures the distances from a promising node near `end`, and gives that of `end`. Each of a series of
    /// targets may be farther away.
    fn pick_target(&mut self, end: Id, number: usize, budget: &mut Budget) -> Result<usize> {
        let colour = |node| self.finder.colours.map(|colours| colours.of_node(node));
        let (mut to_skip, mut target) = (self.rng.usize(..number), end);
        self.measure(end, budget, |walk, node| {
            // No rotation changes the colour of the end.
            let is_fit =
                colour(node) == colour(end) && walk.path.contains(node) && walk.is_promising(node);
            target = if is_fit { node } else { target };
            to_skip = to_skip.wrapping_sub(is_fit.into());
            to_skip == usize::MAX
        })?;
        self.measure(target, budget, |walk, node| {
            walk.distances[node as usize] > walk.distances[end as usize].saturating_add(4)
        })?;
        Ok(self.distances[end as usize].min(self.measured.len() as u32) as usize)
    }

    /// Searches breadth first from `root` until some node `is_last`.
    fn measure(
        &mut self,
        root: Id,
        budget: &mut Budget,
        mut is_last: impl FnMut(&Self, Id) -> bool,
    ) -> Result<()> {
        self.measured.drain(..).for_each(|node| self.distances[node as usize] = NONE);
        self.measured.push(root);
        self.distances[root as usize] = 0;
        let mut next = 0;
        while let Some(&node) = self.measured.get(next).filter(|&&node| !is_last(self, node)) {
            for &to in self.row(node) {
                if self.distances[to as usize] == NONE {
                    self.distances[to as usize] = self.distances[node as usize] + 1;
                    self.measured.push(to);
                }
            }
            budget.spend(self.row(node).len() as u64)?;
            next += 1;
        }
        Ok(())
    }
}
