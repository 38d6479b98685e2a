//! A move set as a petgraph graph.

use std::hash::Hash;

use petgraph::Graph;
use petgraph::dot::Dot;
use petgraph::graph::NodeIndex;

use crate::digraph::Explorer;
use crate::query::Goal;
use crate::store::LazyIndex;
use crate::{Bfs, Error, MoveSet, Moves, Result};

/// The reachable part of a move set, with states `S` on the nodes and labels `M` on the edges; see
/// [`Bfs::to_graph`].
#[derive(Clone)]
pub struct StateGraph<S, M> {
    graph: Graph<S, M>,
    index: LazyIndex,
}

impl<S: std::fmt::Debug, M: std::fmt::Debug> std::fmt::Debug for StateGraph<S, M> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.graph.fmt(f)
    }
}

impl<S: Clone + Eq + Hash, M> StateGraph<S, M> {
    /// The graph, for petgraph's algorithms. Nodes are in breadth-first order.
    pub fn graph(&self) -> &Graph<S, M> {
        &self.graph
    }

    /// The graph alone, without the table that [`node`](Self::node) uses.
    pub fn into_graph(self) -> Graph<S, M> {
        self.graph
    }

    /// The node of `state`, if it was reached.
    pub fn node(&self, state: &S) -> Option<NodeIndex> {
        self.index.find(self.graph.raw_nodes(), |node| &node.weight, state).map(NodeIndex::new)
    }

    /// The graph in Graphviz's DOT language. Names are escaped, so Graphviz shows them as they are. Tabs and line
    /// ends are kept; other control characters become U+FFFD.
    pub fn to_dot(
        &self,
        name_state: impl Fn(&S) -> String,
        name_move: impl Fn(&M) -> String,
    ) -> String {
        // petgraph escapes quotes, backslashes and line ends, but Graphviz also reads HTML entities.
        let is_unprintable = |symbol: char| {
            symbol.is_control() && !matches!(symbol, '\n' | '\t')
                || matches!(symbol, '\u{fffe}' | '\u{ffff}')
        };
        let plain = |name: String| {
            let lines = name.replace("\r\n", "\n").replace('\r', "\n");
            lines.replace('&', "&amp;").replace(is_unprintable, "\u{fffd}")
        };
        Dot::new(
            &self
                .graph
                .map(|_, state| plain(name_state(state)), |_, label| plain(name_move(label))),
        )
        .to_string()
    }
}

impl<R: MoveSet + ?Sized> Bfs<'_, R> {
    /// The states that can be reached and every move between them, as a petgraph graph.
    ///
    /// # Errors
    /// As for [`bfs`](crate::bfs), and if there are 2³² − 1 moves or more, which petgraph cannot number.
    ///
    /// # Complexity
    /// O(n + m) time and memory; see [`bfs`](crate::bfs).
    ///
    /// ```
    /// use moveset::{bfs, from_fn, petgraph::algo::kosaraju_scc};
    ///
    /// let squaring = from_fn(|&n: &u32, out| out.push("square", n * n % 7));
    /// let states = bfs(&squaring, 3).to_graph()?;
    /// assert_eq!(kosaraju_scc(states.graph()).len(), 2);
    /// assert!(states.node(&4).is_some());
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn to_graph(&self) -> Result<StateGraph<R::State, R::Move>> {
        self.query.run(Goal::Anywhere, |budget| {
            let mut explorer =
                Explorer::new(&self.query, self.threads, |_: &_, label, _: &_| label, budget)?;
            explorer.explore(self.within, usize::MAX, budget)?;
            // The deepest layer has only the moves that stay among the states met.
            let tree = &explorer.search.tree;
            let (mut closing, mut moves) = (Vec::new(), Moves::new());
            for from in explorer.search.layer.clone() {
                moves.fill(tree.rules, &tree.states()[from as usize])?;
                budget.reserve(&mut closing, moves.list.len())?;
                budget.spend(moves.list.len() as u64)?;
                closing.extend(
                    moves.drain().filter_map(|(label, to)| Some((from, tree.find(&to)?, label))),
                );
            }

            let (states, explored, labels) = explorer.finish(budget)?;
            let edges = labels.len() + closing.len();
            if edges >= u32::MAX as usize {
                return Err(Error::Invalid(format!("petgraph cannot number {edges} edges")));
            }
            budget.add_array::<petgraph::graph::Node<R::State>>(states.len())?;
            budget.add_array::<petgraph::graph::Edge<R::Move>>(edges)?;
            let mut graph = Graph::with_capacity(states.len(), edges);
            states.into_iter().for_each(|state| _ = graph.add_node(state));
            let mut add = |(from, to, label): (u32, u32, R::Move)| {
                _ = graph.add_edge(from.into(), to.into(), label)
            };
            let mut labels = labels.into_iter();
            explored.for_each_edge(budget, |from, to| {
                if let Some(label) = labels.next() {
                    add((from, to, label));
                }
            })?;
            closing.into_iter().for_each(add);
            Ok(StateGraph { graph, index: LazyIndex::default() })
        })
    }
}
