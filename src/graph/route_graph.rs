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

/// A graph whose nodes are chosen states `S`, the *points*, and whose edges are the cheapest routes from one point to
/// another that pass no third. Each edge has a cost `C` and a path; see [`Bfs::route_graph`]. It borrows nothing.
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

    /// The node of `point`, or `None` if it is not one of the points. Under [`up_to`](MoveSetExt::up_to), of several
    /// equivalent points only the first that was given has a node.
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
    /// Condenses the move set to a graph whose nodes are the starts, such as the keys and doors of a maze. An edge
    /// leads from each start to every other that it can reach without passing a third. Its weight is the fewest moves
    /// of such a path.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs).
    ///
    /// # Complexity
    /// At most O(s·(n + m) log n) for s starts; see [`bfs`](crate::bfs). There is one search from each, which does
    /// not go past the others.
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
    ///
    /// # Errors
    /// As for [`astar`](crate::astar).
    ///
    /// # Complexity
    /// O(s·(n + m) log n) for s starts: one [`astar`](crate::astar) search from each.
    ///
    /// ```
    /// # use moveset::{Astar, Board, Cell, CellMap, Rule};
    /// let ground = CellMap::from_digits("191\n111")?.to_grid(|&cost| Some(cost));
    /// let board = Board::new(ground, Rule::orthogonal());
    /// let routes = Astar::from_starts(&board, [Cell::new(0, 0), Cell::new(2, 0)])?.route_graph()?;
    /// assert!(routes.graph().edge_weights().eq(&[4.0, 4.0]));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn route_graph(&self) -> Result<RouteGraphOf<R, R::Cost>> {
        self.route_graph_up_to(None)
    }

    /// As [`route_graph`](Self::route_graph), with only the edges that cost at most `most`.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar), and if `most` is negative or NaN.
    ///
    /// # Complexity
    /// As for [`route_graph`](Self::route_graph), where each search meets only the states within `most`.
    ///
    /// ```
    /// # use moveset::{Astar, Board, Cell, Grid, Rule};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let points = Astar::from_starts(&board, [Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 2)])?;
    /// // Only the two neighbours are joined, once each way.
    /// assert_eq!(points.route_graph_within(2.0)?.graph().edge_count(), 2);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn route_graph_within(&self, most: R::Cost) -> Result<RouteGraphOf<R, R::Cost>> {
        self.route_graph_up_to(check_range(most)?)
    }

    fn route_graph_up_to(&self, most: Option<R::Cost>) -> Result<RouteGraphOf<R, R::Cost>> {
        self.query
            .run(Goal::Anywhere, |budget| RouteGraph::of(legs(&self.query, most, budget)?, budget))
    }
}
