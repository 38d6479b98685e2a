//! The routes between points of interest, as a petgraph graph.

use std::fmt;
use std::hash::Hash;

use petgraph::Graph;
use petgraph::graph::{EdgeIndex, NodeIndex};

use crate::limits::Budget;
use crate::path::PathTrees;
use crate::query::Goal;
use crate::store::{Id, LazyIndex};
use crate::weighted::{Legs, check_range, legs};
use crate::{Astar, Bfs, Error, MoveSet, MoveSetExt, Path, Result, Weighted};

/// Some states `S`, and the cheapest routes between them that pass no other, each with its cost `C` and its
/// path; see [`Bfs::route_graph`]. It borrows nothing.
#[derive(Clone)]
pub struct RouteGraph<S, M, C> {
    graph: Graph<S, C>,
    index: LazyIndex,
    paths: PathTrees<S, M>,
    /// Where each edge's path ends.
    ends: Vec<Id>,
}

type RouteGraphOf<R, C> = RouteGraph<<R as MoveSet>::State, <R as MoveSet>::Move, C>;

impl<S: fmt::Debug, M, C: fmt::Debug> fmt::Debug for RouteGraph<S, M, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.graph.fmt(f)
    }
}

impl<S: Clone + Eq + Hash, M: Clone, C> RouteGraph<S, M, C> {
    /// The graph, which is itself a [`Weighted`] move set. Nodes are in the order of the points.
    pub fn graph(&self) -> &Graph<S, C> {
        &self.graph
    }

    /// The graph, without the paths.
    pub fn into_graph(self) -> Graph<S, C> {
        self.graph
    }

    /// The node of `point`, if it is one. Under [`up_to`](MoveSetExt::up_to), that is the first given of its class.
    pub fn node(&self, point: &S) -> Option<NodeIndex> {
        self.index.find(self.graph.raw_nodes(), |node| &node.weight, point).map(NodeIndex::new)
    }

    /// The path that `edge` stands for, if the graph has such an edge.
    pub fn path(&self, edge: EdgeIndex) -> Option<Path<S, M>> {
        self.ends.get(edge.index()).map(|&end| self.paths.path(end))
    }

    fn of(Legs { points, legs, paths }: Legs<S, M, C>, budget: &mut Budget) -> Result<Self> {
        if legs.len() >= u32::MAX as usize {
            return Err(Error::Invalid(format!("petgraph cannot number {} edges", legs.len())));
        }
        budget.add_array::<(petgraph::graph::Edge<C>, Id)>(legs.len())?;
        let mut graph = Graph::with_capacity(points.len(), legs.len());
        points.into_iter().for_each(|point| _ = graph.add_node(point));
        let mut ends = Vec::with_capacity(legs.len());
        for leg in legs {
            graph.add_edge(NodeIndex::new(leg.from), NodeIndex::new(leg.to), leg.cost);
            ends.push(leg.end);
        }
        Ok(Self { graph, index: LazyIndex::default(), paths, ends })
    }
}

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// A graph of the starts, as points of interest. An edge leads from each to every other that it can reach
    /// without passing a third, and weighs the fewest moves of such a path.
    ///
    /// # Complexity
    /// One search from each point, as far as the others let it go.
    ///
    /// ```
    /// use moveset::{Bfs, Board, Cell, Grid, Rule};
    ///
    /// let corridor = Board::new(Grid::open(9, 1)?, Rule::orthogonal());
    /// let routes = Bfs::from_starts(&corridor, [0, 3, 8].map(|x| Cell::new(x, 0)))?.route_graph()?;
    /// assert_eq!(routes.graph().edge_count(), 4);
    /// let edge = routes.graph().find_edge(1.into(), 2.into()).unwrap();
    /// assert_eq!((routes.graph()[edge], routes.path(edge).unwrap().states()[1]), (5, Cell::new(4, 0)));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn route_graph(&self) -> Result<RouteGraphOf<R, u64>> {
        let counted = self.query.rules.with_cost(|_, _, _| 1);
        let query = self.query.with_rules(&counted);
        query.run(Goal::Anywhere, |budget| {
            RouteGraph::of(legs(&query, Some(self.within), budget)?, budget)
        })
    }
}

impl<R: Weighted + ?Sized, H> Astar<'_, R, H> {
    /// As [`Bfs::route_graph`], with the cheapest routes. Any estimate is ignored.
    pub fn route_graph(&self) -> Result<RouteGraphOf<R, R::Cost>> {
        self.route_graph_up_to(None)
    }

    /// As [`route_graph`](Self::route_graph), with only the edges that cost at most `most`.
    pub fn route_graph_within(&self, most: R::Cost) -> Result<RouteGraphOf<R, R::Cost>> {
        self.route_graph_up_to(check_range(most)?)
    }

    fn route_graph_up_to(&self, most: Option<R::Cost>) -> Result<RouteGraphOf<R, R::Cost>> {
        self.query
            .run(Goal::Anywhere, |budget| RouteGraph::of(legs(&self.query, most, budget)?, budget))
    }
}
