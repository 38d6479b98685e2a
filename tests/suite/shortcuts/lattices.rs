//! On the endless plane, a goal outside the lattice of the leaps is absent without a search.

use moveset::{Board, Cell, Error, Grid, Limits, MoveSetExt, Rule, astar, bfs};
use num_integer::Integer;

use super::inputs::{self, extra_cells};
use super::{exhaustively, randomly};
use crate::random::pick;

type Vector = (i32, i32);

/// The greatest common divisors of the coordinates and of the 2×2 determinants. They stay the same
/// on adding a vector exactly if it is in the lattice already (Smith's normal form).
fn divisors(vectors: &[Vector]) -> (i128, i128) {
    let wide = || vectors.iter().map(|&(x, y)| (i128::from(x), i128::from(y)));
    let determinants = wide().flat_map(|a| wide().map(move |b| a.0 * b.1 - a.1 * b.0));
    (
        wide().fold(0, |divisor, (x, y)| x.gcd(&y).gcd(&divisor)),
        determinants.fold(0, |divisor, determinant| determinant.gcd(&divisor)),
    )
}

/// Whether a search that may meet no state has found its goal to be absent.
fn is_ruled_out<T>(found: moveset::Result<Option<T>>) -> bool {
    match found {
        Ok(found) => found.is_none(),
        Err(Error::Limit { .. }) => false,
        Err(error) => panic!("{error}"),
    }
}

fn check(offsets: &[Vector], starts: &[Cell], goals: &[Cell]) -> usize {
    let board = Board::new(Grid::unbounded(), Rule::offsets(offsets.to_vec()));
    let tolled = (&board).with_cost(|_, _, _| 2u32);
    let no_states = Limits::default().max_states(0);
    let search = bfs(&board, starts[0]).also_from(starts.to_vec()).limits(no_states.clone());
    let cheapest = astar(&tolled, starts[0]).also_from(starts.to_vec()).limits(no_states);
    let lattice = divisors(offsets);
    for goal in goals {
        let is_outside = starts.iter().all(|start| {
            divisors(&[offsets, &[(goal.x - start.x, goal.y - start.y)]].concat()) != lattice
        });
        let verdicts =
            [is_ruled_out(search.distance_to(goal)), is_ruled_out(cheapest.path_to(goal))];
        assert_eq!(verdicts, [is_outside; 2], "{starts:?} to {goal:?} by {offsets:?}");
    }
    goals.len()
}

fn square(reach: i32) -> Vec<Vector> {
    (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))).collect()
}

#[test]
fn for_every_three_short_leaps() {
    let offsets = &square(1 + extra_cells().div_ceil(2) as i32);
    let goals: Vec<Cell> = square(3).into_iter().map(|(x, y)| Cell::new(x, y)).collect();
    // Euclid's algorithm takes the leaps in turn, so each order is a case of its own.
    let pairs = offsets.iter().flat_map(|&a| offsets.iter().map(move |&b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| offsets.iter().map(move |&c| [a, b, c]));
    exhaustively(triples, |offsets| check(offsets, &[Cell::new(0, 0)], &goals));
}

#[test]
fn for_random_leaps() {
    randomly(1_000, |rng| {
        // Sums of two vectors make a lattice that misses most cells, however many leaps it has.
        let reach = pick(rng, &[2, 5, 40, 1 << 24]);
        let (a, b) = (inputs::offset(rng, reach), inputs::offset(rng, reach));
        let sum = |(i, j): Vector| (i * a.0 + j * b.0, i * a.1 + j * b.1);
        let offsets: Vec<Vector> = (0..rng.u8(..6)).map(|_| sum(inputs::offset(rng, 3))).collect();
        let cells: Vec<Cell> = (0..8)
            .map(|_| {
                let (x, y) = sum(inputs::offset(rng, 9));
                let noise = pick(rng, &[0, 0, 0, 1]);
                let (dx, dy) = inputs::offset(rng, noise);
                Cell::new(x + dx, y + dy)
            })
            .collect();
        check(&offsets, &inputs::starts(rng, &cells[..2]), &cells[2..])
    });
}
