//! What backtracking can find: the counts, the best path, and the diagram of all.

use super::{Step, Visitor, search};
use crate::Result;
use crate::limits::Budget;
use crate::simple::diagram::{Branch, Diagram, Draft, ROOT};
use crate::simple::network::{Arc, Network};
use crate::simple::problem::Gain;
use crate::store::{Id, NONE};
use crate::traverse::Control;

/// The number of paths of each length, up to the longest.
pub fn count(network: &Network, budget: &mut Budget) -> Result<Vec<u64>> {
    struct Counts(Vec<u64>);

    impl Visitor for Counts {
        const REPEATS: bool = true;

        #[inline(always)]
        fn visit(&mut self, path: &[Step], is_complete: bool, _: &mut Budget) -> Result<Control> {
            let length = path[path.len() - 1].length as usize;
            if length >= self.0.len() {
                self.0.resize(length + 1, 0);
            }
            self.0[length] += u64::from(is_complete);
            Ok(Control::Continue)
        }
    }

    let mut counts = Counts(Vec::new());
    search(network, &mut counts, budget).map(|()| counts.0)
}

/// The arcs of a path with the greatest gain. All tours count as equal.
pub fn best(network: &Network, budget: &mut Budget) -> Result<Option<Vec<Arc>>> {
    struct Best<'a> {
        network: &'a Network,
        /// The gain at each vertex of the current path.
        gains: Vec<Gain>,
        record: Option<Gain>,
        arcs: Vec<Arc>,
        /// How many of the record's arcs are still on the current path.
        shared: usize,
    }

    impl Visitor for Best<'_> {
        const REPEATS: bool = false;

        #[inline(always)]
        fn visit(&mut self, path: &[Step], is_complete: bool, _: &mut Budget) -> Result<Control> {
            let (network, depth) = (self.network, path.len() - 1);
            self.shared = self.shared.min(depth);
            self.gains.truncate(depth);
            let extended = |&gain: &Gain| network.addition.add(gain, network.gain(path[depth].arc));
            let gain = self.gains.last().map_or(0, extended);
            self.gains.push(gain);
            if is_complete && Some(gain) > self.record {
                self.record = Some(gain);
                self.arcs.truncate(self.shared);
                self.arcs.extend(path[self.shared..].iter().map(|step| step.arc));
                self.shared = path.len();
            }
            Ok(if is_complete && network.shape.is_tour() {
                Control::Break
            } else {
                Control::Continue
            })
        }
    }

    let mut best = Best { network, gains: Vec::new(), record: None, arcs: Vec::new(), shared: 0 };
    search(network, &mut best, budget)?;
    Ok(best.record.map(|_| best.arcs))
}

/// The tree of the paths' prefixes, with all its leaves made one.
pub fn diagram(network: &Network, budget: &mut Budget) -> Result<Option<Diagram>> {
    struct Trie {
        draft: Draft,
        end: Id,
        /// The nodes of as much of the current path as is in the diagram.
        nodes: Vec<Id>,
    }

    impl Visitor for Trie {
        const REPEATS: bool = false;

        fn visit(
            &mut self,
            path: &[Step],
            is_complete: bool,
            budget: &mut Budget,
        ) -> Result<Control> {
            self.nodes.truncate((path.len() - 1).max(1));
            if is_complete {
                self.draft.reserve(path.len() - self.nodes.len(), budget)?;
                for depth in self.nodes.len()..path.len() {
                    let to = if depth + 1 == path.len() { self.end } else { self.draft.new_node() };
                    self.draft.branches.push(Branch {
                        from: self.nodes[depth - 1],
                        to,
                        choice: path[depth].arc,
                    });
                    self.nodes.push(to);
                }
            }
            Ok(Control::Continue)
        }
    }

    let mut draft = Draft::new();
    let mut trie = Trie { end: draft.new_node(), draft, nodes: vec![ROOT] };
    search(network, &mut trie, budget)?;
    let mut choices = Vec::new();
    budget.reserve(&mut choices, 2 * network.edges())?;
    choices.extend((0..2 * network.edges() as Arc).map(|arc| network.choice([arc, NONE])));
    trie.draft.finish(trie.end, choices, budget)
}
