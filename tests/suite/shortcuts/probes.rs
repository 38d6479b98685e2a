//! A far goal is first tried by a short A*, which trusts a bound on the moves that are left.

use moveset::{Board, Cell, Grid, MoveSetExt, Rule, bfs};

use super::inputs::{self, open_cells};
use super::randomly;
use crate::oracle::{self, assert_legal};
use crate::random::{self, pick};

#[test]
fn on_long_boards() {
    randomly(12, |rng| {
        let (long, short) = (rng.u32(200..500), rng.u32(60..120));
        let (width, height) = pick(rng, &[(long, short), (short, long)]);
        let grids = inputs::wrappings(inputs::flat_grid(rng, width, height));
        let rule = match rng.bool() {
            true => pick(rng, &["king", "octile", "knight", "horse", "hex"]).parse().unwrap(),
            false => Rule::offsets((0..rng.u8(3..9)).map(|_| inputs::offset(rng, 2))),
        };
        let board = Board::new(pick(rng, &grids), rule);
        let cells = open_cells(&board);
        let starts = inputs::starts(rng, &cells);
        let distances = oracle::distances(&board, &starts);
        let search = bfs(&board, starts[0]).also_from(starts.clone());
        for goal in inputs::several(rng, &cells, 100) {
            let path = search.path_to(&goal).unwrap();
            let steps = path.inspect(|path| assert_legal(&board, path, &starts, &goal));
            let steps = steps.map(|path| path.steps());
            assert_eq!(steps.as_ref(), distances.get(&goal), "{starts:?} to {goal:?}");
            if let Some(steps @ 1..) = steps {
                assert_eq!(search.clone().within(steps - 1).distance_to(&goal), Ok(None));
            }
        }
        100
    });
}

#[test]
fn on_the_endless_plane() {
    const DEPTH: u64 = 12;
    randomly(100, |rng| {
        let rule = Rule::offsets((0..rng.u8(2..7)).map(|_| inputs::offset(rng, 3)));
        let plane = Board::new(Grid::unbounded(), random::pick(rng, &[rule, Rule::knight()]));
        let start = Cell::new(rng.i32(-9..9), rng.i32(-9..9));
        let unguided = (&plane).filter_moves(|_, _, _| true);
        let mut distances =
            Vec::from_iter(bfs(&unguided, start).within(DEPTH).distances().unwrap());
        distances.sort_unstable();
        for (goal, distance) in inputs::several(rng, &distances, 40) {
            let path = bfs(&plane, start).path_to(&goal).unwrap().unwrap();
            assert_legal(&plane, &path, &[start], &goal);
            assert_eq!(path.steps(), distance, "{start:?} to {goal:?} on {plane:?}");
        }
        40
    });
}

#[test]
fn the_edge_of_the_plane_is_no_wall() {
    let plane = Board::new(Grid::unbounded(), Rule::offsets([(1, -5), (-5, 1), (-1, -1)]));
    let from = |at: i32| bfs(&plane, Cell::new(at, at)).distance_to(&Cell::new(at - 24, at - 24));
    assert_eq!(from(0), Ok(Some(12)));
    assert!(matches!(from(i32::MAX), Err(moveset::Error::PlaneEdge { .. })));
}
