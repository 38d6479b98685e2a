//! Paths that share their beginnings.

use std::hash::Hash;

use super::Path;
use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::store::{HeapEstimate, Id, NONE};
use crate::{Resource, Result};

#[derive(Clone)]
struct Node<S, M> {
    state: S,
    /// The node before it and the move from there, unless it is a root.
    arrival: Option<(Id, M)>,
}

#[derive(Clone)]
pub struct PathTrees<S, M> {
    nodes: Vec<Node<S, M>>,
}

fieldwise!(impl[S, M] Default for PathTrees<S, M> { nodes });

impl<S: Clone + Hash, M: Clone> PathTrees<S, M> {
    pub fn add_root(&mut self, state: S, budget: &mut Budget) -> Result<Id> {
        self.push(Node { state, arrival: None }, budget)
    }

    pub fn add(&mut self, parent: Id, label: M, state: S, budget: &mut Budget) -> Result<Id> {
        self.push(Node { state, arrival: Some((parent, label)) }, budget)
    }

    fn push(&mut self, node: Node<S, M>, budget: &mut Budget) -> Result<Id> {
        if self.nodes.len() >= NONE as usize {
            return Err(budget.exceeded(Resource::States));
        }
        budget.reserve(&mut self.nodes, 1)?;
        budget.add_memory(HeapEstimate::for_type::<S>().of(&node.state))?;
        self.nodes.push(node);
        Ok(self.nodes.len() as Id - 1)
    }

    pub fn state(&self, node: Id) -> &S {
        &self.nodes[node as usize].state
    }

    /// The path from the root of `end` to it.
    pub fn path(&self, end: Id) -> Path<S, M> {
        let mut node = &self.nodes[end as usize];
        let mut steps = Vec::new();
        while let Some((parent, label)) = &node.arrival {
            steps.push((label, &node.state));
            node = &self.nodes[*parent as usize];
        }
        let mut path = Path::at(node.state.clone());
        steps.into_iter().rev().for_each(|(label, state)| path.push(label.clone(), state.clone()));
        path
    }
}
