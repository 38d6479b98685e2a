//! The raw material of a [`PathSet`]: labelled moves, of which only those that lead to an end are kept.

use std::sync::OnceLock;

use crate::limits::Budget;
use crate::number::Total;
use crate::path::Node;
use crate::store::{HeapEstimate, Id, NONE};
use crate::traverse::{Children, Control, DepthFirst, Descent};
use crate::{Error, MoveSet, PathSet, Resource, Result};

struct Edge<M> {
    from: Id,
    to: Id,
    /// The edge into `to` that was added before this one.
    previous: u32,
    is_useful: bool,
    label: M,
}

#[derive(Clone, Copy)]
struct Links {
    last_in: u32,
    /// Edges before this one are from an earlier expansion of the node, at a higher cost.
    first_out: u32,
    /// Its place in the set, or [`NONE`] or [`ON_PATH`] until it has one.
    place: Id,
}

const UNLINKED: Links = Links { last_in: NONE, first_out: NONE, place: NONE };
const ON_PATH: Id = NONE - 1;

/// The moves out of one node must be added together, and new nodes must come in order.
pub struct Diagram<M> {
    edges: Vec<Edge<M>>,
    nodes: Vec<Links>,
    /// Those that lead to an end, each before its targets.
    order: Vec<Id>,
    roots: usize,
}

impl<M> Diagram<M> {
    /// The memory of the roots is that of the query's starts.
    pub fn new(roots: usize) -> Self {
        Self { edges: Vec::new(), nodes: vec![UNLINKED; roots], order: Vec::new(), roots }
    }

    #[inline(always)]
    pub fn reserve(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        if self.edges.len() + moves >= ON_PATH as usize {
            return Err(budget.exceeded(Resource::States));
        }
        budget.reserve(&mut self.edges, moves)?;
        budget.reserve(&mut self.nodes, moves)
    }

    #[inline(always)]
    pub fn add(&mut self, from: Id, label: M, to: Id) {
        let number = self.edges.len() as u32;
        if self.edges.last().is_none_or(|last| last.from != from) {
            self.nodes[from as usize].first_out = number;
        }
        let previous = std::mem::replace(&mut self.nodes[to as usize].last_in, number);
        self.edges.push(Edge { from, to, previous, is_useful: false, label });
    }

    /// Adds the only edge so far into `to`, which may be the next new node.
    #[inline(always)]
    pub fn replace(&mut self, from: Id, label: M, to: Id) {
        match self.nodes.get_mut(to as usize) {
            Some(links) => links.last_in = NONE,
            None => self.nodes.push(UNLINKED),
        }
        self.add(from, label, to);
    }
}

impl<M: Clone> Diagram<M> {
    /// The paths from the roots to `ends`. A node stands for `states[state_of(node)]`, and a root counts
    /// as often as `multiplicities` says, or once.
    pub fn into_paths<R: MoveSet<Move = M> + ?Sized>(
        mut self,
        (rules, states): (&R, &[R::State]),
        state_of: impl Fn(Id) -> Id,
        (multiplicities, ends): (&[u64], &[Id]),
        total: Total,
        budget: &mut Budget,
    ) -> Result<PathSet<R::State, M>> {
        let mut search = DepthFirst::new();
        ends.iter().rev().for_each(|&end| search.start(end));
        let mut backwards = Backwards { diagram: &mut self, useful_edges: 0, budget };
        if let Some(path) = search.run(&mut backwards)? {
            let name = |node: Id| rules.describe(&states[state_of(node) as usize]);
            return Err(Error::Cycle { states: cycle(path).map(name).collect() });
        }
        let useful_edges = backwards.useful_edges;

        budget.add_array::<(M, Id)>(useful_edges)?;
        budget.add_array::<Node>(self.order.len())?;
        budget.add_array::<Id>(states.len())?;
        let most_states = self.order.len().min(states.len());
        budget.add_memory(HeapEstimate::of_many(&states[states.len() - 1], most_states))?;
        let place = |node: Id| self.nodes[node as usize].place;
        let root =
            |root: usize| (place(root as Id), multiplicities.get(root).map_or(1, |&times| times));
        let mut set = PathSet {
            states: Vec::with_capacity(most_states),
            nodes: Vec::with_capacity(self.order.len()),
            edges: Vec::with_capacity(useful_edges),
            roots: (0..self.roots).map(root).filter(|&(place, _)| place != NONE).collect(),
            total,
            limits: budget.limits().clone(),
            ways: OnceLock::new(),
        };
        let mut kept_as = vec![NONE; states.len()];
        for &node in &self.order {
            let state = &mut kept_as[state_of(node) as usize];
            if *state == NONE {
                *state = set.states.len() as Id;
                set.states.push(states[state_of(node) as usize].clone());
            }
            let first = set.edges.len() as u32;
            let row =
                self.edges.get(self.nodes[node as usize].first_out as usize..).unwrap_or_default();
            let useful =
                row.iter().take_while(|edge| edge.from == node).filter(|edge| edge.is_useful);
            set.edges.extend(useful.map(|edge| (edge.label.clone(), place(edge.to))));
            set.nodes.push(Node {
                state: *state,
                is_end: false,
                edges: first..set.edges.len() as u32,
            });
            budget.spend(1)?;
        }
        ends.iter().for_each(|&end| set.nodes[place(end) as usize].is_end = true);
        Ok(set)
    }
}

/// The search from the ends, which breaks at a node that closes a cycle.
struct Backwards<'a, M> {
    diagram: &'a mut Diagram<M>,
    useful_edges: usize,
    budget: &'a mut Budget,
}

impl<M> Descent for Backwards<'_, M> {
    type Node = Id;

    #[inline(always)]
    fn discover(&mut self, path: &[Id], sources: &mut Children<Id>) -> Result<Control> {
        let Diagram { edges, nodes, .. } = &mut *self.diagram;
        let links = &mut nodes[path[path.len() - 1] as usize];
        match links.place {
            NONE => links.place = ON_PATH,
            ON_PATH => return Ok(Control::Break),
            _ => return Ok(Control::Prune),
        }
        let mut number = links.last_in;
        while let Some(edge) = edges.get_mut(number as usize) {
            let source = nodes[edge.from as usize];
            if number >= source.first_out {
                edge.is_useful = true;
                self.useful_edges += 1;
                sources.reserve(1, self.budget)?;
                sources.push_if(source.place >= ON_PATH, edge.from);
            }
            number = edge.previous;
        }
        self.budget.spend(1).map(|()| Control::Continue)
    }

    #[inline(always)]
    fn finish(&mut self, node: Id, _: &[Id]) -> Result<()> {
        let Diagram { nodes, order, .. } = &mut *self.diagram;
        nodes[node as usize].place = order.len() as Id;
        self.budget.reserve(order, 1)?;
        order.push(node);
        Ok(())
    }
}

/// The cycle that the last node of a backward `path` closes: forwards, from its first node met to that again.
fn cycle(path: &[Id]) -> impl Iterator<Item = Id> {
    let (&last, before) = path.split_last().expect("the search broke at a node");
    let between = before.iter().rev().copied().take_while(|&node| node != last);
    let mut nodes: Vec<Id> = between.chain([last]).collect();
    let first = (0..nodes.len()).min_by_key(|&at| nodes[at]).unwrap_or(0);
    nodes.rotate_left(first);
    nodes.push(nodes[0]);
    nodes.into_iter()
}
