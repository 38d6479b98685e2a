//! A move set as a petgraph graph.

use std::hash::Hash;
use std::sync::OnceLock;

use petgraph::Graph;
use petgraph::dot::Dot;
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use crate::move_set::heap_bytes;
use crate::store::{Explored, Explorer};
use crate::{Bfs, MoveSet, Moves, Result};

/// The reachable part of a move set, with states `S` on the nodes and labels `M` on the edges; see
/// [`Bfs::to_graph`].
#[derive(Clone, Debug)]
pub struct StateGraph<S, M> {
    graph: Graph<S, M>,
    /// Made by the first look-up.
    nodes: OnceLock<FxHashMap<S, NodeIndex>>,
}

impl<S: Clone + Eq + Hash, M> StateGraph<S, M> {
    /// The graph, for petgraph's algorithms. Nodes are in breadth-first order.
    pub fn graph(&self) -> &Graph<S, M> {
        &self.graph
    }

    /// The graph, without the look-up.
    pub fn into_graph(self) -> Graph<S, M> {
        self.graph
    }

    /// The node of `state`, if it was reached.
    pub fn node(&self, state: &S) -> Option<NodeIndex> {
        let index = || self.graph.node_weights().cloned().zip(self.graph.node_indices()).collect();
        self.nodes.get_or_init(index).get(state).copied()
    }

    /// The graph in Graphviz's DOT language. Whatever the names hold is shown as text.
    /// Tabs and line ends are kept; other control characters become U+FFFD.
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
        let (query, within) = self.parts();
        let (rules, budget) = (query.rules, &mut query.begin(&[])?);
        let Explored { store, graph: explored, .. } = Explorer::within(query, within, budget)?;
        let state_bytes: u64 = store
            .states()
            .iter()
            .map(|state| 2 * heap_bytes(state) + 4 * size_of::<(R::State, u32)>() as u64)
            .sum();
        budget.add_memory(state_bytes)?;

        let mut graph = Graph::with_capacity(store.len(), explored.edges());
        store.states().iter().for_each(|state| _ = graph.add_node(state.clone()));
        // The moves are listed again for their labels, and for those out of the deepest layer.
        let mut moves = Moves::new();
        for (state, from) in store.states().iter().zip(0..) {
            moves.refill(rules, state)?;
            budget.add_memory((moves.list.len() * (size_of::<R::Move>() + 16)) as u64)?;
            budget.spend(moves.list.len() as u64)?;
            for (place, (label, to)) in moves.list.iter().enumerate() {
                if let Some(to) =
                    explored.row(from).get(place).copied().or_else(|| store.find(rules, to))
                {
                    graph
                        .try_add_edge(from.into(), to.into(), label.clone())
                        .map_err(|error| crate::Error::Invalid(error.to_string()))?;
                }
            }
        }
        Ok(StateGraph { graph, nodes: OnceLock::new() })
    }
}
