//! A question about simple paths, in numbers.

use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::stencil::Vector;
use crate::store::{Id, NONE};

/// Which simple paths are meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    AnyLength,
    Exactly(u64),
    AtMost(u64),
    OpenTour,
    ClosedTour,
}

impl Shape {
    pub fn is_tour(self) -> bool {
        matches!(self, Self::OpenTour | Self::ClosedTour)
    }

    pub fn most_moves(self) -> Option<u64> {
        if let Self::Exactly(moves) | Self::AtMost(moves) = self { Some(moves) } else { None }
    }
}

/// What a move adds to the costliest path: an integer, or the bits of a float, which sort as it does.
pub type Gain = u128;

#[derive(Clone, Copy, Default)]
pub enum Addition {
    #[default]
    Whole,
    Float,
}

impl Addition {
    #[inline(always)]
    pub fn add(self, a: Gain, b: Gain) -> Gain {
        match self {
            Self::Whole => a.saturating_add(b),
            Self::Float => (f64::from_bits(a as u64) + f64::from_bits(b as u64)).to_bits().into(),
        }
    }
}

/// A guess at where a state lies, which only ever guides a heuristic.
pub type Place = [i32; 3];

pub struct Problem {
    pub shape: Shape,
    pub graph: Digraph,
    /// The starts are the nodes below this.
    pub starts: Id,
    /// In rising order.
    pub goals: Vec<Id>,
    /// Each node's distance from the starts.
    pub depths: Vec<u32>,
    pub places: Vec<Place>,
    /// One for each move, or none if each gains 1.
    pub gains: Vec<Gain>,
    pub addition: Addition,
    /// Whether the move set promises it.
    pub is_reversible: bool,
    /// The moves from every state, if these are the cells of the endless plane.
    pub offsets: Option<Vec<Vector>>,
}

impl Problem {
    pub fn nodes(&self) -> usize {
        self.graph.nodes()
    }

    /// The same question on these `nodes`, in rising order, of which one must be a start.
    pub fn restricted(&self, nodes: &[Id], budget: &mut Budget) -> Result<Self> {
        let mut numbers = vec![NONE; self.nodes()];
        nodes.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = number);
        let renumbered = |node: &Id| Some(numbers[*node as usize]).filter(|&number| number != NONE);
        budget.add_memory(self.graph.bytes() + 8 * self.nodes() as u64)?;
        let mut graph = Digraph::default();
        for &node in nodes {
            graph.push_row(self.graph.row(node).iter().filter_map(renumbered));
            budget.spend(self.graph.row(node).len() as u64)?;
        }
        let starts = nodes.partition_point(|&node| node < self.starts) as Id;
        Ok(Self {
            goals: self.goals.iter().filter_map(renumbered).collect(),
            depths: graph.breadth_first(0..starts, budget)?.1,
            places: budget.collect(nodes.iter().map(|&node| self.places[node as usize]))?,
            gains: Vec::new(),
            offsets: None,
            graph,
            starts,
            ..*self
        })
    }

    /// Where a closed tour is cut open. Any node would do, and one with few moves leaves the least to choose.
    pub fn anchor(&self) -> Id {
        (0..self.nodes() as Id).min_by_key(|&node| self.graph.row(node).len()).unwrap_or(0)
    }
}

/// The same closed tour, from `start` to `start`.
pub fn rotate(tour: &mut Vec<Id>, start: Id) {
    tour.pop();
    let position = tour.iter().position(|&node| node == start).unwrap_or(0);
    tour.rotate_left(position);
    tour.push(start);
}
