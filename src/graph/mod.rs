//! The bridge to petgraph, both ways.

mod as_move_set;
mod state_graph;

pub use state_graph::StateGraph;
