//! A count covers only the cells that the starts can have reached and that can still reach the goal.
//!
//! The frame is always clipped, but each step only in a frame of some hundreds of cells, and each
//! row only if it is as wide. So these boards are larger than the others, or long and thin.

use fastrand::Rng;
use moveset::{Board, Cell, Grid, Rule};

use super::inputs::{self, open_cells};
use super::tally::Tally;
use super::{exhaustively, randomly};
use crate::random::pick;

/// A few leaps that mostly drift one way, so that the two cones differ.
fn lopsided(rng: &mut Rng, across: i32, down: i32) -> Rule {
    let offset = |rng: &mut Rng| (rng.i32(-across..=across), rng.i32(-down..=down));
    let rule = Rule::offsets((0..rng.u8(1..5)).map(|_| offset(rng)));
    match rng.u8(..6) {
        0 => rule.join(Rule::guarded(offset(rng), [offset(rng)])),
        1 => rule.join(Rule::orthogonal()),
        _ => rule,
    }
}

fn cells_near(rng: &mut Rng, centre: Cell, reach: i32) -> Vec<Cell> {
    let offsets = (0..8).map(|_| inputs::offset(rng, reach));
    offsets.map(|(dx, dy)| Cell::new(centre.x + dx, centre.y + dy)).collect()
}

#[test]
fn on_every_tiny_board() {
    exhaustively(inputs::tiny_boards(), |board| {
        let cells = open_cells(board);
        for &start in &cells {
            let tally = Tally::new(board, vec![start], 2, 1_000_000_007);
            tally.check_table();
            cells.iter().for_each(|goal| tally.check_series(goal));
        }
        cells.len().pow(2)
    });
}

/// As the steps grow, the frame goes from a part of the ring, on or off its seam, to all of it.
#[test]
fn on_every_short_ring() {
    let leaps = (-3..=3).flat_map(|a| (a..=3).map(move |b| [a, b]));
    let rings = leaps.flat_map(|leaps| {
        (1..=8 + 3 * inputs::extra_cells()).flat_map(move |len| {
            let across = Rule::offsets(leaps.map(|leap| (leap, 0)));
            let down = Rule::offsets(leaps.map(|leap| (0, leap)));
            [
                Board::new(Grid::open(len, 1).unwrap().wrap_x(), across),
                Board::new(Grid::open(1, len).unwrap().wrap_y(), down),
            ]
        })
    });
    exhaustively(rings, |board| {
        let cells = open_cells(board);
        for (&start, steps) in
            cells.iter().flat_map(|start| (0..6).map(move |steps| (start, steps)))
        {
            let tally = Tally::new(board, vec![start], steps, 1_000_000_007);
            tally.check_table();
            cells.iter().for_each(|goal| tally.check_count(goal, steps));
        }
        6 * cells.len().pow(2)
    });
}

#[test]
fn on_random_boards() {
    randomly(500, |rng| {
        let board = Board::new(inputs::grid(rng, 40), lopsided(rng, 4, 4));
        let steps = rng.u64(..10);
        Tally::check_all(rng, &board, &open_cells(&board), steps)
    });
}

#[test]
fn on_wide_boards() {
    randomly(100, |rng| {
        let (width, height) = (rng.u32(130..400), rng.u32(1..7));
        let grids = inputs::wrappings(inputs::flat_grid(rng, width, height));
        let grid = grids[pick(rng, &[0, 0, 0, 1, 2, 3])].clone();
        let board = Board::new(grid, lopsided(rng, 40, 1));
        let steps = rng.u64(3..10);
        Tally::check_all(rng, &board, &open_cells(&board), steps)
    });
}

#[test]
fn on_the_plane() {
    randomly(300, |rng| {
        let (across, down) = pick(rng, &[(2, 2), (4, 4), (30, 1), (1, 30)]);
        let board = Board::new(Grid::unbounded(), lopsided(rng, across, down));
        // An empty frame is put at the origin, so walks near it are a case of their own.
        let centre = pick(rng, &[Cell::new(0, 0), Cell::new(-1_000_001, 1 << 30)]);
        let cells = cells_near(rng, centre, 12);
        let steps = rng.u64(..8);
        Tally::check_all(rng, &board, &cells, steps)
    });
}

/// From 256 steps on, an exact count joins a pass from the starts to one from the goal.
#[test]
fn meeting_in_the_middle() {
    randomly(20, |rng| {
        let board = match rng.u8(..5) {
            0 => Board::new(Grid::unbounded(), Rule::offsets([0, 1].map(|_| (rng.i32(-2..=2), 0)))),
            1 => {
                let width = rng.u32(200..500);
                Board::new(inputs::flat_grid(rng, width, 2), lopsided(rng, 3, 1))
            }
            _ => Board::new(inputs::grid(rng, 8), lopsided(rng, 2, 2).join(Rule::leaper(0, 1))),
        };
        let cells = match board.grid().size() {
            Some(_) => open_cells(&board),
            None => cells_near(rng, Cell::new(0, 0), 1),
        };
        let steps = rng.u64(256..260);
        let tally = Tally::new(&board, inputs::starts(rng, &cells), steps, 1_000_000_007);
        let goals = tally.goals(rng, &cells);
        goals.iter().for_each(|goal| tally.check_count(goal, steps));
        goals.len()
    });
}
