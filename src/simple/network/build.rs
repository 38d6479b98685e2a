//! From a problem to its network.

use super::{Edge, Network, Vertex};
use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::simple::problem::{Gain, Problem, Shape};
use crate::store::{Id, NONE};

impl Network {
    /// `None` if it turns out that there is no path.
    pub fn of(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>> {
        let Problem { shape, graph, starts, .. } = problem;
        let anchor = (*shape == Shape::ClosedTour).then(|| problem.anchor());
        let goals = if anchor.is_some() { anchor.as_slice() } else { &problem.goals };
        let to_goal = budget.scoped(|budget| {
            graph
                .reversed(budget)?
                .breadth_first(goals.iter().copied(), budget)
                .map(|(_, depths)| depths)
        })?;
        let most = shape.most_moves().unwrap_or(u64::MAX);
        let is_useful = |(&depth, &rest): (&u32, &u32)| {
            rest != NONE && u64::from(depth) + u64::from(rest) <= most
        };
        let mut kept: Vec<bool> = problem.depths.iter().zip(&to_goal).map(is_useful).collect();
        if !kept[..*starts as usize].contains(&true) || shape.is_tour() && kept.contains(&false) {
            return Ok(None);
        }

        let added = problem.nodes() as Id;
        let source = anchor.unwrap_or(if *starts == 1 { 0 } else { added });
        let sink = match *goals {
            [goal] if goal != source => goal,
            _ => added + 1,
        };
        kept.extend([source == added, sink == added + 1]);
        let mut edges = Edges::new(kept.len(), budget)?;
        for from in (0..added).filter(|&from| kept[from as usize] && from != sink) {
            edges.begin(from);
            for (number, &to) in graph.edge_numbers(from).zip(graph.row(from)) {
                let to = if Some(to) == anchor { sink } else { to };
                if kept[to as usize] && to != from && to != source {
                    edges.add(
                        [from, to],
                        1,
                        problem.gains.get(number).copied().unwrap_or(1),
                        budget,
                    )?;
                }
            }
            if anchor.is_none() && sink > added && to_goal[from as usize] == 0 {
                edges.add([from, sink], 0, 0, budget)?;
            }
            budget.spend(graph.row(from).len() as u64)?;
        }
        if source == added {
            (0..*starts).try_for_each(|start| edges.add([source, start], 0, 0, budget))?;
        }

        budget.add_array::<Vertex>(kept.len())?;
        let vertex = |(node, (&to_sink, &place))| Vertex { node, to_sink, place };
        let terminals =
            [NONE, anchor.unwrap_or(NONE)].map(|node| Vertex { node, to_sink: 0, place: [0; 3] });
        let mut network = Self {
            shape: *shape,
            vertices: (0..)
                .zip(to_goal.iter().zip(&problem.places))
                .map(vertex)
                .chain(terminals)
                .collect(),
            edges: edges.list,
            arcs: Digraph::default(),
            corridors: Vec::new(),
            source,
            sink,
            is_symmetric: false,
            addition: problem.addition,
        };
        if let Some(anchor) = anchor {
            network.vertices[sink as usize].place = problem.places[anchor as usize];
        }
        network.retain(&kept, budget)?;
        network.reduced(budget)
    }

    fn reduced(mut self, budget: &mut Budget) -> Result<Option<Self>> {
        let Some(block) = self.main_block(budget)? else { return Ok(None) };
        if block.contains(&false) {
            if self.shape.is_tour() {
                return Ok(None);
            }
            self.retain(&block, budget)?;
        }
        self.is_symmetric = self.edges.iter().all(|edge| {
            edge.ends.iter().any(|&end| self.is_terminal(end))
                || edge.times[0] == edge.times[1] && edge.gains[0] == edge.gains[1]
        });
        if !self.shape.is_tour() {
            self.contract(budget)?;
        }
        Ok(Some(self))
    }
}

/// Gathers moves into edges. Those out of one vertex must come together.
struct Edges {
    list: Vec<Edge>,
    /// For each vertex, its edge to the vertex at hand if it has one, and otherwise any number.
    to_current: Vec<u32>,
    /// For each vertex, the latest edge whose second end it is; for each edge, the one before.
    latest: Vec<u32>,
    earlier: Vec<u32>,
}

impl Edges {
    fn new(vertices: usize, budget: &mut Budget) -> Result<Self> {
        budget.add_array::<[u32; 2]>(vertices)?;
        let none = || vec![NONE; vertices];
        Ok(Self { list: Vec::new(), to_current: none(), latest: none(), earlier: Vec::new() })
    }

    fn begin(&mut self, vertex: Id) {
        let mut number = self.latest[vertex as usize];
        while let Some(edge) = self.list.get(number as usize) {
            self.to_current[edge.ends[0] as usize] = number;
            number = self.earlier[number as usize];
        }
    }

    fn add(
        &mut self,
        [from, to]: [Id; 2],
        length: u32,
        gain: Gain,
        budget: &mut Budget,
    ) -> Result<()> {
        let number = &mut self.to_current[to as usize];
        if self.list.get(*number as usize).is_none_or(|edge| !edge.ends.contains(&from)) {
            budget.reserve(&mut self.list, 1)?;
            budget.reserve(&mut self.earlier, 1)?;
            *number = self.list.len() as u32;
            self.list.push(Edge {
                ends: [from, to],
                times: [0; 2],
                gains: [0; 2],
                length,
                corridor: 0..0,
            });
            self.earlier.push(std::mem::replace(&mut self.latest[to as usize], *number));
        }
        let edge = &mut self.list[*number as usize];
        let side = usize::from(edge.ends[1] == from);
        edge.times[side] += 1;
        edge.gains[side] = edge.gains[side].max(gain);
        Ok(())
    }
}
