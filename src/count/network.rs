//! An explored move set as a bare graph, cut down to the nodes that some counted walk passes.

use num_integer::Integer;

use super::estimate::Size;
use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::store::{Id, NONE};

pub struct Network {
    /// The moves out of each node. Those to nodes that do not matter are left out.
    pub out: Digraph,
    /// The moves into each node. Those from nodes that do not matter are left out.
    pub into: Digraph,
    /// Each with its multiplicity.
    pub starts: Vec<(Id, u64)>,
    /// In rising order.
    pub goals: Vec<Id>,
    /// The nodes that matter, nearest to the starts first.
    pub order: Vec<Id>,
    /// Each node's distance from the starts, or [`NONE`] if it does not matter.
    pub depths: Vec<u32>,
    /// Each node's distance to the goals.
    pub to_goal: Vec<u32>,
    /// Every walk to a node has the node's depth, modulo this. At 0 it has exactly that.
    pub period: u32,
    pub edges: usize,
    /// Once they are found, the transient nodes, to which no cycle leads, each before its targets.
    pub transients: Vec<Id>,
    /// Then also the longest walk to each of them, and [`NONE`] for the others.
    longest: Vec<u32>,
}

impl Network {
    /// Keeps what lies on the walks of at most `steps` moves from `starts` to `goals`. It is given
    /// the nodes in breadth-first order, and their depths.
    pub fn new(
        mut out: Digraph,
        (mut order, mut depths): (Vec<Id>, Vec<u32>),
        mut starts: Vec<(Id, u64)>,
        mut goals: Vec<Id>,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut into = out.reversed(budget)?;
        let to_goal = if goals.len() == out.nodes() {
            budget.add_array::<u32>(goals.len())?;
            vec![0; goals.len()]
        } else {
            into.breadth_first(goals.iter().copied(), budget)?.1
        };
        for (depth, &rest) in depths.iter_mut().zip(&to_goal) {
            if rest == NONE || u64::from(*depth) + u64::from(rest) > steps {
                *depth = NONE;
            }
        }
        let matters = |node: &Id| depths[*node as usize] != NONE;
        order.retain(matters);
        if order.len() < out.nodes() {
            starts.retain(|(start, _)| matters(start));
            goals.retain(matters);
            out.retain(budget, |from, to| matters(&from) && matters(&to))?;
            into.retain(budget, |to, from| matters(&from) && matters(&to))?;
        }
        // The period divides what each move adds to the depth, less one. Most such slacks are 0 or the
        // period itself, which one well-predicted test lets by.
        let (mut period, mut edges) = (0, 0);
        out.for_each_edge(budget, |from, to| {
            let slack = depths[from as usize] + 1 - depths[to as usize];
            if slack.min(slack ^ period) != 0 {
                period = slack.gcd(&period);
            }
            edges += 1;
        })?;
        let (transients, longest) = Default::default();
        Ok(Self {
            out,
            into,
            starts,
            goals,
            order,
            depths,
            to_goal,
            period,
            edges,
            transients,
            longest,
        })
    }

    pub fn start_nodes(&self) -> impl Iterator<Item = Id> {
        self.starts.iter().map(|&(start, _)| start)
    }

    /// The same walks taken backwards, each once.
    pub fn backwards(&self, steps: u64, budget: &mut Budget) -> Result<Self> {
        let starts = self.goals.iter().map(|&goal| (goal, 1)).collect();
        let layers = self.into.breadth_first(self.goals.iter().copied(), budget)?;
        let goals = self.start_nodes().collect();
        Self::new(self.into.copy(0, budget)?, layers, starts, goals, steps, budget)
    }

    /// The number of classes of nodes, of which each step touches one.
    pub fn phases(&self) -> usize {
        match self.period {
            0 => self.order.last().map_or(0, |&deepest| self.depths[deepest as usize] as usize) + 1,
            period => period as usize,
        }
    }

    #[inline]
    pub fn phase_of(&self, node: Id) -> usize {
        match (self.depths[node as usize], self.period) {
            (_, 1) => 0,
            (depth, period) => depth.checked_rem(period).unwrap_or(depth) as usize,
        }
    }

    /// The goals at which the period and the longest walk allow a walk of `steps` to end.
    pub fn ends_after(&self, steps: u64) -> impl Iterator<Item = Id> {
        let phase = steps.checked_rem(self.period.into()).unwrap_or(steps);
        self.goals.iter().copied().filter(move |&goal| {
            self.phase_of(goal) as u64 == phase && self.last_step_at(goal) >= steps
        })
    }

    pub fn may_end_after(&self, steps: u64) -> bool {
        self.ends_after(steps).next().is_some()
    }

    pub fn find_transients(&mut self, budget: &mut Budget) -> Result<()> {
        (self.transients, self.longest) =
            self.out.topological(&Vec::from_iter(self.start_nodes()), budget)?;
        Ok(())
    }

    /// No walk is at `node` after this step, as far as is known.
    #[inline]
    pub fn last_step_at(&self, node: Id) -> u64 {
        self.longest
            .get(node as usize)
            .filter(|&&longest| longest != NONE)
            .map_or(u64::MAX, |&longest| longest.into())
    }

    /// The nodes that are not known to be transient.
    pub fn recurrent(&self) -> impl Iterator<Item = Id> {
        self.order.iter().copied().filter(|&node| self.last_step_at(node) == u64::MAX)
    }

    /// After so many steps no walk is at a transient node, if those have been found.
    pub fn transient_steps(&self) -> Option<u64> {
        (!self.longest.is_empty())
            .then(|| self.transients.last().map_or(0, |&last| self.last_step_at(last) + 1))
    }

    /// The most moves in any walk, if it is known that there are no cycles.
    pub fn longest_walk(&self) -> Option<u64> {
        self.transient_steps().filter(|_| self.transients.len() == self.order.len())?.checked_sub(1)
    }

    pub fn size(&self) -> Size {
        Size::of_graph(self.order.len(), self.edges, self.phases() as f64)
    }

    /// The mean size over `steps`. Stepping skips a node once the walks have left it and all before it.
    pub fn size_over(&self, steps: u64) -> Size {
        let (mut last, mut busy) = (0, 0.0);
        for &node in self.order.iter().take_while(|_| !self.transients.is_empty()) {
            last = self.last_step_at(node).min(steps).max(last);
            busy += last.saturating_sub(self.depths[node as usize].into()) as f64 + 1.0;
        }
        let share =
            if busy > 0.0 { busy / self.order.len() as f64 / (steps as f64 + 1.0) } else { 1.0 };
        let Size { work, .. } = self.size();
        Size { work: work.map(|work| work * share), ..self.size() }
    }
}
