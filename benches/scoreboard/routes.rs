//! The ways in which `pathfinding` finds a shortest path on a board. The peer is the fastest.

use std::hint::black_box;

use pathfinding::prelude as peer;

use crate::harness::{Side, Table};
use crate::inputs::Xy;

/// Each estimate takes the way to the goal, and gives no more than the moves that cover it.
pub fn taxicab((dx, dy): Xy) -> u32 {
    dx.unsigned_abs() + dy.unsigned_abs()
}

pub fn chebyshev((dx, dy): Xy) -> u32 {
    dx.unsigned_abs().max(dy.unsigned_abs())
}

pub fn hex_distance((dx, dy): Xy) -> u32 {
    chebyshev((dx, dy)).max((dx + dy).unsigned_abs())
}

pub fn by_leaps<const SHORT: u32, const LONG: u32>(way: Xy) -> u32 {
    chebyshev(way).div_ceil(LONG).max(taxicab(way).div_ceil(SHORT + LONG))
}

/// A piece as `pathfinding` wants it.
pub struct Piece<S, P, E> {
    pub successors: S,
    pub predecessors: P,
    pub estimate: E,
}

impl<S, P, E, I> Piece<S, P, E>
where
    S: Fn(&Xy) -> I,
    P: Fn(&Xy) -> I,
    E: Fn(Xy) -> u32,
    I: IntoIterator<Item = Xy>,
{
    /// A row whose answer is the sum of the distances of `queries`. Each must have a path.
    pub fn row(
        &self,
        table: &mut Table,
        name: &str,
        queries: &[(Xy, Xy)],
        ours: &dyn Fn() -> u64,
        others: &[Side],
    ) -> Vec<f64> {
        let Self { successors, predecessors, estimate } = self;
        let one_way = |from, to| peer::bfs(&from, successors, |&at| at == to);
        let guided = |from, to: Xy| {
            let steps = |at: &Xy| successors(at).into_iter().map(|next| (next, 1));
            let left = |&(x, y): &Xy| estimate((to.0 - x, to.1 - y));
            peer::astar(&from, steps, left, |&at| at == to).map(|(path, _)| path)
        };
        let two_way =
            |from: Xy, to: Xy| peer::bfs_bidirectional(&from, &to, successors, predecessors);
        let calls: [Side; 3] = [
            ("`bfs`", &|| total_steps(queries, one_way)),
            ("`astar`", &|| total_steps(queries, guided)),
            ("`bfs_bidirectional`", &|| total_steps(queries, two_way)),
        ];
        table.row_against_best(name, ours, others, &calls)
    }
}

fn total_steps(queries: &[(Xy, Xy)], search: impl Fn(Xy, Xy) -> Option<Vec<Xy>>) -> u64 {
    let paths = black_box(queries).iter().map(|&(from, to)| search(from, to).expect("a path"));
    paths.map(|path| path.len() as u64 - 1).sum()
}

/// The [`Piece`] that leaps by some offsets. It is a macro so that they are constants.
#[macro_export]
macro_rules! leaper {
    ($map:expr, $offsets:expr, $estimate:expr) => {{
        let map: &$crate::inputs::Map = $map;
        $crate::routes::Piece {
            successors: move |&at: &Xy| map.neighbours(at, $offsets),
            predecessors: move |&at: &Xy| map.neighbours(at, $offsets.map(|(dx, dy)| (-dx, -dy))),
            estimate: $estimate,
        }
    }};
}
