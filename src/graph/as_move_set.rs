//! petgraph's graphs as move sets.
//!
//! A state is a node and a label is an edge's id, so parallel edges stay apart. Undirected graphs are
//! reversible, and a graph whose edge weights are costs is [`Weighted`].

use std::hash::BuildHasher;

use petgraph::csr::Csr;
use petgraph::graph::{EdgeIndex, IndexType, NodeIndex};
use petgraph::graphmap::{GraphMap, NodeTrait};
use petgraph::stable_graph::StableGraph;
use petgraph::visit::{EdgeRef, NodeIndexable};
use petgraph::{EdgeType, Graph};

use crate::move_set::sealed::Token;
use crate::move_set::sketch;
use crate::{Cost, Error, MoveSet, Moves, Result, Weighted};

/// The edges of a larger graph are chased ahead, for many nodes at once.
const CACHED_EDGES: usize = 1 << 19;

fn check_node(is_there: bool, node: &impl std::hash::Hash) -> Result<()> {
    if is_there {
        Ok(())
    } else {
        Err(Error::Invalid(format!("node {} is not in the graph", sketch(node))))
    }
}

macro_rules! with_edge_indices {
    ($($graph:ident),*) => {$(
        impl<N, E, Ty: EdgeType, Ix: IndexType> MoveSet for $graph<N, E, Ty, Ix> {
            type State = NodeIndex<Ix>;
            type Move = EdgeIndex<Ix>;

            #[inline]
            fn moves(&self, &from: &NodeIndex<Ix>, out: &mut Moves<EdgeIndex<Ix>, NodeIndex<Ix>>) {
                self.edges(from).for_each(|edge| out.push(edge.id(), edge.target()));
            }

            #[inline]
            fn prefetch(&self, &from: &NodeIndex<Ix>, _: Token) {
                if self.edge_count() > CACHED_EDGES { std::hint::black_box(self.neighbors(from).last()); }
            }

            fn check_state(&self, node: &NodeIndex<Ix>) -> Result<()> {
                check_node(self.node_weight(*node).is_some(), node)
            }

            fn state_count(&self, _: Token) -> Option<usize> {
                Some(self.node_count())
            }

            fn index_len(&self) -> Option<usize> {
                Some(self.node_bound())
            }

            #[inline]
            fn index(&self, node: &NodeIndex<Ix>) -> usize {
                NodeIndex::index(*node)
            }

            fn is_reversible(&self) -> bool {
                !Ty::is_directed()
            }
        }

        impl<N, E: Cost, Ty: EdgeType, Ix: IndexType> Weighted for $graph<N, E, Ty, Ix> {
            type Cost = E;

            #[inline]
            fn cost(&self, _: &NodeIndex<Ix>, &edge: &EdgeIndex<Ix>, _: &NodeIndex<Ix>) -> E {
                self[edge]
            }
        }
    )*};
}
with_edge_indices!(Graph, StableGraph);

/// The label is the pair of nodes.
impl<N: NodeTrait, E, Ty: EdgeType, S: BuildHasher> MoveSet for GraphMap<N, E, Ty, S> {
    type State = N;
    type Move = (N, N);

    #[inline]
    fn moves(&self, &from: &N, out: &mut Moves<(N, N), N>) {
        self.neighbors(from).for_each(|to| out.push((from, to), to));
    }

    fn check_state(&self, node: &N) -> Result<()> {
        check_node(self.contains_node(*node), node)
    }

    fn state_count(&self, _: Token) -> Option<usize> {
        Some(self.node_count())
    }

    fn index_len(&self) -> Option<usize> {
        Some(self.node_count())
    }

    #[inline]
    fn index(&self, &node: &N) -> usize {
        if self.contains_node(node) { NodeIndexable::to_index(self, node) } else { usize::MAX }
    }

    fn is_reversible(&self) -> bool {
        !Ty::is_directed()
    }
}

impl<N: NodeTrait, E: Cost, Ty: EdgeType, S: BuildHasher> Weighted for GraphMap<N, E, Ty, S> {
    type Cost = E;

    #[inline]
    fn cost(&self, _: &N, &edge: &(N, N), _: &N) -> E {
        self[edge]
    }
}

/// The label is the edge's position among those of its source.
impl<N, E, Ty: EdgeType, Ix: IndexType> MoveSet for Csr<N, E, Ty, Ix> {
    type State = Ix;
    type Move = usize;

    #[inline]
    fn moves(&self, &from: &Ix, out: &mut Moves<usize, Ix>) {
        if from.index() < self.node_count() {
            out.extend(self.neighbors_slice(from).iter().copied().enumerate());
        }
    }

    fn check_state(&self, node: &Ix) -> Result<()> {
        check_node(node.index() < self.node_count(), node)
    }

    fn state_count(&self, _: Token) -> Option<usize> {
        Some(self.node_count())
    }

    fn index_len(&self) -> Option<usize> {
        Some(self.node_count())
    }

    #[inline]
    fn index(&self, node: &Ix) -> usize {
        node.index()
    }

    fn is_reversible(&self) -> bool {
        !Ty::is_directed()
    }
}

impl<N, E: Cost, Ty: EdgeType, Ix: IndexType> Weighted for Csr<N, E, Ty, Ix> {
    type Cost = E;

    #[inline]
    fn cost(&self, &from: &Ix, &position: &usize, _: &Ix) -> E {
        self.edges_slice(from)[position]
    }
}
