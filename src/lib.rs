#![doc = include_str!(concat!(env!("OUT_DIR"), "/README.md"))]

mod bfs;
mod board;
mod count;
mod derive;
mod dfs;
mod digraph;
mod draw;
mod error;
mod graph;
mod limits;
mod move_set;
mod number;
mod path;
mod query;
mod sequence;
mod simd;
mod simple;
mod stencil;
mod store;
#[cfg(feature = "serde")]
mod stored;
mod traverse;
mod weighted;

pub use bfs::{Bfs, Distances, Layers, Reachable, audit, bfs};
pub use board::{
    Board, Cell, CellMap, Dungeon, FlowField, Grid, Legend, Maze, ModalBoard, Offset, Regions,
    Rule, Stagger, Step, moving_ai,
};
pub use count::{CountTable, Recurrence, Walks, walks};
pub use dfs::{Dfs, dfs};
pub use draw::Picture;
pub use error::{Error, Result};
pub use graph::{RouteGraph, StateGraph};
pub use limits::{Budget, Limits, Progress, Resource};
pub use move_set::{
    CostDelegate, Delegate, Described, Field, Fields, FilterMoves, FromFn, Indexed, MoveSet,
    MoveSetExt, Moves, MovesIter, Permutations, Reversible, Subsets, UnitCosts, UpTo, Weighted,
    WithBackward, WithCost, from_fn,
};
/// The version of num-traits whose traits bound counts, costs and weights.
pub use num_traits;
pub use number::{BigCount, Cost, Count, CustomCost};
pub use path::{Path, PathSet, Route};
/// The version of petgraph whose graphs are move sets.
pub use petgraph;
pub use sequence::{Cycle, Sequence, sequence};
pub use simple::{SimplePathIter, SimplePathSet, SimplePaths, Tours, simple_paths, tours};
pub use store::{Entry, StateMap, StateSet, Table};
pub use traverse::{IntoPaths, Paths};
pub use weighted::{Astar, Costs, IdaStar, astar, ida_star};

/// The manual, whose code runs with the tests.
#[cfg(any(doc, doctest))]
pub mod manual {
    macro_rules! pages {
        ($($name:ident: $file:literal),*) => {$(
            #[doc = include_str!(concat!(env!("OUT_DIR"), "/", $file, ".md"))]
            pub mod $name {}
        )*};
    }
    pages!(new_puzzle: "new-puzzle", examples: "examples", boards: "boards", files: "files");
    pages!(terrain: "terrain", modes: "modes", costs: "costs", counting: "counting");
    pages!(simple_paths: "simple-paths", hard_puzzles: "hard-puzzles", graphs: "graphs");
    pages!(limits: "limits", platforms: "platforms", extending: "extending");
    pages!(from_pathfinding: "from-pathfinding", design: "design", benchmarks: "benchmarks");
    // Its code needs the feature, but its text is linked to without it.
    #[cfg(any(feature = "serde", not(doctest)))]
    pages!(saving: "saving");
}
