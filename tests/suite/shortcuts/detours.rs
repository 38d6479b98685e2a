//! Detour levels ignore wrapping, and are trusted up to the shortest path that could cross a seam.

use moveset::{Board, Cell, Rule, astar, bfs};

use super::inputs::{self, extra_cells, open_cells};
use super::{exhaustively, randomly};
use crate::oracle::{self, assert_legal};
use crate::random::pick;

fn check(board: &Board, start: Cell, goals: &[Cell]) -> usize {
    let distances = oracle::distances(board, &[start]);
    for goal in goals {
        let expected = distances.get(goal).copied();
        let case = || format!("{start:?} to {goal:?} on {board:?}");
        let within = |depth| bfs(board, start).within(depth).distance_to(goal).unwrap();
        assert_eq!(within(u64::MAX), expected, "{}", case());
        if let Some(distance @ 1..) = expected {
            let around = [distance - 1, distance, distance + 1].map(within);
            assert_eq!(around, [None, expected, expected], "{}", case());
        }

        let path = bfs(board, start).path_to(goal).unwrap();
        let path = path.inspect(|path| assert_legal(board, path, &[start], goal));
        assert_eq!(path.map(|path| path.steps()), expected, "{}", case());
        let route = astar(board, start).path_to(goal).unwrap();
        let cost = expected.map(|steps| steps as f64);
        assert_eq!(route.map(|route| route.cost()), cost, "{}", case());
    }
    goals.len()
}

#[test]
fn on_every_tiny_board() {
    exhaustively(inputs::boards(vec![Rule::orthogonal()], 1, 8 + extra_cells()), |board| {
        let cells = open_cells(board);
        cells.iter().map(|&start| check(board, start, &cells)).sum()
    });
}

/// Crossing a seam and coming back first pays on 3×4 cells.
#[test]
fn across_every_tiny_seam() {
    exhaustively(inputs::boards(vec![Rule::orthogonal()], 3, 13 + extra_cells()), |board| {
        let cells = open_cells(board);
        for &start in &cells {
            let distances = oracle::distances(board, &[start]);
            for goal in &cells {
                let found = bfs(board, start).distance_to(goal).unwrap();
                assert_eq!(
                    found.as_ref(),
                    distances.get(goal),
                    "{start:?} to {goal:?} on {board:?}"
                );
            }
        }
        cells.len().pow(2)
    });
}

#[test]
fn on_random_boards() {
    randomly(4_000, |rng| {
        let longest = pick(rng, &[6, 6, 10, 20]);
        let board = Board::new(inputs::grid(rng, longest), Rule::orthogonal());
        let cells = open_cells(&board);
        check(&board, pick(rng, &cells), &inputs::several(rng, &cells, cells.len().min(6)))
    });
}
