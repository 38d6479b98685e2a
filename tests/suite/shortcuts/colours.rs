//! Where leaps alternate two colours, a layer holds only one, and a goal of the other counts zero.

use fastrand::Rng;
use moveset::{Board, Rule};

use super::inputs::{self, open_cells};
use super::tally::Tally;
use super::{exhaustively, randomly};
use crate::random::pick;

#[test]
fn on_every_tiny_board() {
    exhaustively(inputs::tiny_boards(), |board| {
        let cells = open_cells(board);
        let mut cases = 0;
        for &start in &cells {
            let tally = Tally::new(board, vec![start], 4, 1_000_000_007);
            for goal in &cells {
                (0..=4).for_each(|steps| tally.check_count(goal, steps));
            }
            cases += cells.len();
        }
        cases
    });
}

#[test]
fn from_every_two_starts() {
    let rules = vec![Rule::orthogonal(), Rule::leaper(1, 1), Rule::offsets([(1, 0), (0, 1)])];
    exhaustively(inputs::boards(rules, 1, 5 + inputs::extra_cells()), |board| {
        let cells = open_cells(board);
        for (&first, &second) in cells.iter().flat_map(|a| cells.iter().map(move |b| (a, b))) {
            let tally = Tally::new(board, vec![first, second], 3, 1_000_000_007);
            for goal in &cells {
                (2..=3).for_each(|steps| tally.check_count(goal, steps));
            }
        }
        cells.len().pow(3)
    });
}

/// Leaps that all change the colour of squares, of columns or of rows, and at times one that need not.
fn nearly_alternating(rng: &mut Rng) -> Rule {
    let (x_weight, y_weight) = pick(rng, &[(1, 1), (1, 1), (1, 0), (0, 1)]);
    let count = rng.usize(1..6);
    let offsets = std::iter::repeat_with(|| inputs::offset(rng, 3));
    let odd = offsets.filter(|(dx, dy)| (dx * x_weight + dy * y_weight) % 2 != 0);
    let rule = Rule::offsets(odd.take(count));
    match rng.u8(..10) {
        0 => rule.join(Rule::offsets([(0, 0)])),
        1 => rule.join(Rule::offsets([inputs::offset(rng, 9)])),
        2 => rule.join(Rule::guarded(inputs::offset(rng, 2), [inputs::offset(rng, 2)])),
        3 => pick(rng, &[Rule::orthogonal(), Rule::knight(), Rule::horse()]),
        _ => rule,
    }
}

#[test]
fn on_random_boards() {
    randomly(1_000, |rng| {
        let board = Board::new(inputs::grid(rng, 10), nearly_alternating(rng));
        let cells = open_cells(&board);
        let steps = rng.u64(..9);
        Tally::check_all(rng, &board, &cells, steps)
    });
}
