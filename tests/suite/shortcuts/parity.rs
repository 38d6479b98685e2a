//! `reachable_in_exactly` looks only at parity where moves can be undone, and else skips periods.

use moveset::{Board, Cell, MoveSetExt, bfs};

use super::inputs::{self, open_cells};
use super::{exhaustively, randomly};
use crate::random;

/// The board has at most 64 open `cells`, so that a set of them is a word.
fn check(board: &Board, cells: &[Cell], starts: &[Cell], lengths: &[u64]) -> usize {
    let bit = |cell: &Cell| 1u64 << cells.iter().position(|other| other == cell).unwrap();
    let targets = |from| board.moves_from(from).fold(0, |set, (_, to)| set | bit(&to));
    let targets: Vec<u64> = cells.iter().map(targets).collect();

    // Each set decides the next, so they go round from the first that repeats.
    let mut sets = Vec::new();
    let mut set = starts.iter().fold(0, |set, start| set | bit(start));
    while !sets.contains(&set) {
        sets.push(set);
        let members = (0..cells.len()).filter(|&from| set >> from & 1 == 1);
        set = members.fold(0, |next, from| next | targets[from]);
    }
    let lead = sets.iter().position(|&earlier| earlier == set).unwrap() as u64;
    let period = sets.len() as u64 - lead;

    let search = bfs(board, starts[0]).also_from(starts.to_vec());
    for &steps in lengths {
        let place = if steps < lead { steps } else { lead + (steps - lead) % period };
        let ends = search.reachable_in_exactly(steps).unwrap();
        // A sum, unlike a union, shows a cell that is listed twice.
        let found: u64 = ends.iter().map(bit).sum();
        assert_eq!(found, sets[place as usize], "{steps} steps from {starts:?} on {board:?}");
    }
    lengths.len()
}

#[test]
fn on_every_tiny_board() {
    exhaustively(inputs::tiny_boards(), |board| {
        let cells = open_cells(board);
        let lengths = [0, 1, 2, 3, u64::MAX - 1, u64::MAX];
        cells.iter().map(|&start| check(board, &cells, &[start], &lengths)).sum()
    });
}

#[test]
fn on_random_boards() {
    randomly(1_000, |rng| {
        let board = Board::new(inputs::grid(rng, 8), random::rule(rng));
        let cells = open_cells(&board);
        let lengths = [3, 6, 12, 24, 100, u64::MAX].map(|most| rng.u64(..=most));
        check(&board, &cells, &inputs::starts(rng, &cells), &lengths)
    });
}
