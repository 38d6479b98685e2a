//! Paths by their end and the set of vertices that they have met (Bellman; Held and Karp).
//!
//! A path never comes back to a strongly connected component, so it remembers only the vertices of the one
//! that it is in. That serves small dense graphs, and acyclic ones of any size. Components are taken level by
//! level, and a path that has gone on to a later level waits there.

use std::ops::Range;

use super::layer::Group;
use super::links::Links;
use super::splice::Splice;
use super::{DONE, Machine, Pattern};
use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::simple::network::{Choice, Network};
use crate::store::{Id, NONE};

struct Vertex {
    component: Id,
    level: u32,
    /// Its bit among those of its component.
    bit: Pattern,
    /// Its moves, among the choices of its level.
    choices: Range<u32>,
}

#[derive(Clone, Default)]
struct Level {
    choices: Vec<Choice>,
    vertices: u32,
    first_step: usize,
}

/// A pattern is the number of the last vertex, above the bits of the set.
pub struct Subsets<'a> {
    network: &'a Network,
    vertices: Vec<Vertex>,
    levels: Vec<Level>,
    /// The level of each step.
    steps: Vec<u32>,
    set_bits: u32,
    /// At most so many transitions in all, and about so many states at once.
    pub transitions: f64,
    pub peak: f64,
}

impl<'a> Subsets<'a> {
    /// `None` if a component is too large.
    pub fn new(network: &'a Network, budget: &mut Budget) -> Result<Option<Self>> {
        let set_bits = (network.len() as Pattern).leading_zeros();
        if network.is_symmetric && network.len() > 2 * set_bits as usize {
            return Ok(None);
        }
        let mut graph = Digraph::with_capacity(network.len(), network.edges());
        (0..network.len() as Id)
            .for_each(|vertex| graph.push_row(network.exits(vertex).map(|arc| network.head(arc))));
        budget.add_memory(2 * graph.bytes())?;
        let reversed = graph.reversed(budget)?;
        let components = graph.components(&reversed, budget)?;
        let members = Digraph::positions(components.clone(), network.len(), budget)?;
        let all = Vec::from_iter(0..network.len() as Id);
        if all.iter().any(|&component| members.row(component).len() > set_bits as usize) {
            return Ok(None);
        }
        let mut condensed = Digraph::default();
        for &component in &all {
            let targets = members.neighbours(component).flat_map(|vertex| graph.neighbours(vertex));
            condensed
                .push_row(targets.map(|to| components[to as usize]).filter(|&to| to != component));
        }
        let (_, levels) = condensed.topological(&all, budget)?;

        budget.add_memory((128 * network.len() + size_of::<Choice>() * graph.edges()) as u64)?;
        let vertex = |(&component, vertex): (&Id, Id)| {
            let bit = 1 << members.row(component).partition_point(|&other| other < vertex);
            Vertex { component, level: levels[component as usize], bit, choices: 0..0 }
        };
        let vertices = components.iter().zip(0..).map(vertex).collect();
        let (levels, steps) = Default::default();
        let mut subsets =
            Self { network, vertices, levels, steps, set_bits, transitions: 0.0, peak: 0.0 };
        subsets.schedule(budget)?;
        subsets.estimate(&members, [&graph, &reversed], budget)?;
        Ok(Some(subsets))
    }

    fn schedule(&mut self, budget: &mut Budget) -> Result<()> {
        let levels =
            1 + self.vertices.iter().map(|vertex| vertex.level as usize).max().unwrap_or(0);
        self.levels = vec![Level { choices: vec![Choice::NOTHING], ..Level::default() }; levels];
        let mut largest = vec![0; levels];
        for (vertex, number) in self.vertices.iter_mut().zip(0..) {
            let level = &mut self.levels[vertex.level as usize];
            let first = level.choices.len() as u32;
            level
                .choices
                .extend(self.network.exits(number).map(|arc| self.network.choice([arc, NONE])));
            vertex.choices = first..level.choices.len() as u32;
            level.vertices += 1;
            largest[vertex.level as usize] =
                (1 + vertex.bit.ilog2()).max(largest[vertex.level as usize]);
            budget.spend(vertex.choices.len() as u64)?;
        }
        for ((level, steps), number) in self.levels.iter_mut().zip(largest).zip(0..) {
            level.first_step = self.steps.len();
            self.steps.extend(std::iter::repeat_n(number, steps as usize));
        }
        Ok(())
    }

    fn estimate(
        &mut self,
        members: &Digraph,
        [graph, reversed]: [&Digraph; 2],
        budget: &mut Budget,
    ) -> Result<()> {
        let step_of =
            |vertex: Id| self.levels[self.vertices[vertex as usize].level as usize].first_step;
        for component in 0..members.nodes() as Id {
            let size = members.row(component).len() as f64;
            let is_inside = |&vertex: &Id| self.vertices[vertex as usize].component == component;
            let (mut paths, mut moves) = (size * size, 0.0);
            for vertex in members.neighbours(component) {
                let onward = Vec::from_iter(graph.neighbours(vertex).filter(is_inside));
                let has_way_back = reversed
                    .neighbours(vertex)
                    .filter(is_inside)
                    .all(|from| onward.contains(&from));
                paths *= (onward.len() as f64 - f64::from(has_way_back)).max(1.0);
                moves += graph.row(vertex).len() as f64;
                let earliest = reversed.neighbours(vertex).map(step_of).min().unwrap_or(usize::MAX);
                self.transitions += step_of(vertex).saturating_sub(earliest) as f64;
                budget.spend(graph.row(vertex).len() as u64)?;
            }
            let states = paths.min(size * size.exp2() / 2.0);
            self.transitions += states * (1.0 + moves / size.max(1.0) / 2.0);
            self.peak = self.peak.max(states / size.max(1.0).sqrt());
        }
        Ok(())
    }

    fn pattern(&self, vertex: Id, set: Pattern) -> Pattern {
        Pattern::from(vertex) << self.set_bits | set | self.vertices[vertex as usize].bit
    }
}

impl Machine for Subsets<'_> {
    fn start(&self) -> Pattern {
        self.pattern(self.network.source, 0)
    }

    fn steps(&self) -> usize {
        self.steps.len() + 1
    }

    fn choices(&self, step: usize) -> &[Choice] {
        self.steps
            .get(step)
            .map_or(&[Choice::NOTHING], |&level| &self.levels[level as usize].choices)
    }

    fn link(&self, step: usize, groups: &[Group], links: &mut Links) {
        let (network, choices) = (self.network, self.choices(step));
        for &Group { pattern, states } in groups {
            let mut add = |choice, target| links.add(states, choice, Splice::NOTHING, target);
            let last = self.vertices.get((pattern >> self.set_bits) as usize);
            let Some(here) = last.filter(|here| Some(&here.level) == self.steps.get(step)) else {
                add(0, pattern);
                continue;
            };
            let set = pattern & self.still_bits(step);
            // A tour misses no vertex of a level, and no level.
            let may_leave_for = |level: u32| {
                !network.shape.is_tour()
                    || level == here.level + 1
                        && set.count_ones() == self.levels[here.level as usize].vertices
            };
            for choice in here.choices.clone() {
                let next = network.head(choices[choice as usize].arcs[0]);
                let there = &self.vertices[next as usize];
                if there.component == here.component {
                    if set & there.bit == 0 {
                        add(choice, self.pattern(next, set));
                    }
                } else if may_leave_for(there.level) {
                    let is_last = there.level as usize + 1 == self.levels.len()
                        && self.levels[there.level as usize].vertices == 1;
                    if next != network.sink {
                        add(choice, self.pattern(next, 0));
                    } else if is_last || !network.shape.is_tour() {
                        add(choice, DONE);
                    }
                }
            }
        }
    }

    fn still_bits(&self, _: usize) -> Pattern {
        (1 << self.set_bits) - 1
    }

    fn longest_run(&self) -> usize {
        1
    }
}
