//! The loops that engines run on, each written once: by layers, best first and depth first.

mod batch;
mod best_first;
mod breadth_first;
mod by_cost;
mod depth_first;
mod layered;
mod on_board;
mod on_stencil;
mod paths;
mod queue;
#[cfg(feature = "threads")]
mod threads;

pub use batch::{Batch, Threads};
pub use best_first::{BestFirst, Pricing};
pub use breadth_first::BreadthFirst;
pub use by_cost::{ByCost, push_closely};
pub use depth_first::{Children, Control, DepthFirst, Descent};
pub use layered::Layered;
pub use on_board::OnBoard;
pub use on_stencil::{Found, LayoutOf, Want, nearest_on_stencil, points, wave};
pub use paths::{IntoPaths, Paths};
pub use queue::Queue;
