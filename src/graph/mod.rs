//! The bridge to petgraph, both ways.

mod as_move_set;
mod route_graph;
mod state_graph;

pub use route_graph::RouteGraph;
pub use state_graph::StateGraph;
