//! Jump points follow only the octile routes that take their diagonals first, and cut long runs.

use moveset::{Board, Cell, Grid, Rule, astar};

use super::inputs::{self, extra_cells, open_cells};
use super::{exhaustively, randomly};
use crate::oracle::{self, assert_cheapest};
use crate::random::{self, pick};

fn check(board: &Board, start: Cell, goals: &[Cell]) -> usize {
    let costs = oracle::costs(board, &[start]);
    for goal in goals {
        let route = astar(board, start).path_to(goal).unwrap();
        assert_cheapest(board, route, &[start], goal, costs.get(goal).copied());
    }
    goals.len()
}

#[test]
fn on_every_tiny_board() {
    let thin = inputs::flat_grids(1, 8 + extra_cells());
    let grids = thin.chain(inputs::flat_grids(3, 13 + extra_cells()));
    let rule = Rule::octile();
    exhaustively(grids.map(|grid| Board::new(grid, rule.clone())), |board| {
        let cells = open_cells(board);
        cells.iter().map(|&start| check(board, start, &cells)).sum()
    });
}

#[test]
fn on_random_boards() {
    randomly(1_000, |rng| {
        let longest = pick(rng, &[7, 10, 18]);
        let [width, height] = [(); 2].map(|()| rng.u32(3..=longest));
        let mut board = Board::new(inputs::flat_grid(rng, width, height), Rule::octile());
        // The stops are rewritten around each cell that changes.
        for _ in 0..rng.u8(..3) {
            let cell = random::cell(rng, &mut board);
            board.set_open(cell, false).unwrap();
        }
        let start = random::cell(rng, &mut board);
        check(&board, start, &inputs::several(rng, &open_cells(&board), 12))
    });
}

/// Only open ground has runs that are long enough to be cut.
#[test]
fn around_a_few_long_walls() {
    randomly(1, |rng| {
        let (width, height) = pick(rng, &[(320, 70), (70, 320), (150, 150)]);
        let mut board = Board::new(Grid::open(width, height).unwrap(), Rule::octile());
        for _ in 0..rng.u8(1..6) {
            let end = random::cell(rng, &mut board);
            let (dx, dy) = pick(rng, &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1)]);
            for cell in
                (0..rng.i32(1..140)).map(|far| Cell::new(end.x + far * dx, end.y + far * dy))
            {
                if board.grid().is_open(cell) {
                    board.set_open(cell, false).unwrap();
                }
            }
        }
        let start = random::cell(rng, &mut board);
        check(&board, start, &inputs::several(rng, &open_cells(&board), 100))
    });
}
