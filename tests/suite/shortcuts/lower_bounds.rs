//! A board guides A* and IDA* by the ground that one move can cover, also when moves are filtered.

use moveset::{Board, Cell, MoveSetExt, Offset, Rule, Weighted, astar, ida_star};

use super::inputs::{self, open_cells};
use super::{exhaustively, randomly};
use crate::oracle::{self, assert_cheapest};
use crate::random::{self, pick};

/// IDA* is asked only where the tree of walks that it may search is no larger than this.
const LARGEST_TREE: f64 = 300.0;

fn check<R>(rules: &R, cells: &[Cell], starts: &[Cell], goals: &[Cell]) -> usize
where
    R: Weighted<State = Cell, Move = Offset, Cost = f64>,
{
    let costs = oracle::costs(rules, starts);
    let branching = cells.iter().map(|cell| rules.moves_from(cell).count()).max().unwrap() as f64;
    for goal in goals {
        let expected = costs.get(goal).copied();
        let route = astar(rules, starts[0]).also_from(starts.to_vec()).path_to(goal);
        assert_cheapest(rules, route.unwrap(), starts, goal, expected);
        if expected.is_some_and(|cost| branching.powf(cost) <= LARGEST_TREE) {
            let route = ida_star(rules, starts[0]).also_from(starts.to_vec()).path_to(goal);
            assert_cheapest(rules, route.unwrap(), starts, goal, expected);
        }
    }
    goals.len()
}

#[test]
fn on_every_tiny_board() {
    exhaustively(inputs::tiny_boards(), |board| {
        // The filter hides the stencil, and leaves the bound.
        let rules = board.filter_moves(|_, _, _| true);
        let cells = open_cells(board);
        cells.iter().map(|&start| check(&rules, &cells, &[start], &cells)).sum()
    });
}

#[test]
fn on_random_boards() {
    randomly(1_000, |rng| {
        let rule = match rng.u8(..4) {
            0 => Rule::octile(),
            1 => Rule::octile().join(Rule::offsets([inputs::offset(rng, 2)])),
            _ => random::rule(rng),
        };
        let board = Board::new(inputs::grid(rng, 9), rule);
        let most = rng.u64(..) | rng.u64(..) | rng.u64(..);
        let kept = pick(rng, &[most, u64::MAX]);
        let rules = (&board).filter_moves(|from, _, to| {
            kept >> ((from.x + 9 * from.y + 5 * to.x + 23 * to.y) % 64) & 1 == 1
        });
        let cells = open_cells(&board);
        check(&rules, &cells, &inputs::starts(rng, &cells), &inputs::several(rng, &cells, 6))
    });
}
