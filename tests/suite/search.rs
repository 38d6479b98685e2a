//! Breadth-first search: the meanings, and the traps.

use std::collections::HashMap;

use moveset::{Board, Cell, Error, Grid, Maze, MoveSet, MoveSetExt, Rule, audit, bfs, from_fn};

use crate::oracle::{self, assert_legal};
use crate::random::{for_seeds, tiers};

pub const ORIGIN: Cell = Cell::new(0, 0);

pub fn open(width: u32, height: u32, rule: Rule) -> Board {
    Board::new(Grid::open(width, height).unwrap(), rule)
}

/// The distance on every tier, which must agree.
#[track_caller]
fn distance(board: &Board, from: Cell, to: Cell) -> Option<u64> {
    let expected = bfs(board, from).distance_to(&to).unwrap();
    for rules in tiers(board) {
        let path = bfs(&rules, from)
            .path_to(&to)
            .unwrap()
            .inspect(|path| assert_legal(board, path, &[from], &to));
        assert_eq!(path.map(|path| path.steps()), expected);
    }
    expected
}

fn through(maze: &str, rule: Rule) -> Option<u64> {
    let maze: Maze = maze.replace('/', "\n").parse().unwrap();
    distance(&Board::new(maze.grid().clone(), rule), maze.starts()[0], maze.ends()[0])
}

#[test]
fn small_boards() {
    assert_eq!(distance(&open(1, 1, Rule::orthogonal()), ORIGIN, ORIGIN), Some(0));
    assert_eq!(distance(&open(3, 3, Rule::knight()), ORIGIN, Cell::new(1, 1)), None);
    assert_eq!(through("S#E/...", Rule::orthogonal()), Some(4));
    assert_eq!(
        [through("S#/#E", Rule::king()), through("S#/.E", Rule::king())],
        [Some(1), Some(1)]
    );
    assert_eq!(
        [through("S#/#E", Rule::octile()), through("S#/.E", Rule::octile())],
        [None, Some(2)]
    );
    assert_eq!(through("S..../...../....E", Rule::orthogonal()), Some(6));
    assert_eq!(through("wrap x y/S..../...../....E", Rule::orthogonal()), Some(2));
}

#[test]
fn a_path_may_cross_a_seam_and_come_back() {
    assert_eq!(through("wrap y/S#E/.#./.../...", Rule::orthogonal()), Some(4));
    assert_eq!(through("wrap x/...S/..##/...E", Rule::orthogonal()), Some(4));
    let cylinder = Grid::from_fn(1000, 1000, |cell| cell.x != 500 || cell.y >= 400).unwrap();
    let board = Board::new(cylinder.wrap_y(), Rule::orthogonal());
    assert_eq!(distance(&board, Cell::new(499, 0), Cell::new(501, 0)), Some(4));
}

#[test]
fn depths_pass_sixteen_bits() {
    for rule in [
        Rule::orthogonal(),
        Rule::king(),
        Rule::offsets([(1, 0), (-65_536, 0)]),
        Rule::offsets([(-65_535, 0), (1, 0)]),
    ] {
        let board = open(70_000, 1, rule);
        assert_eq!(distance(&board, ORIGIN, Cell::new(69_999, 0)), Some(69_999));
        assert_eq!(
            bfs(&board, ORIGIN).distances().unwrap().get(&Cell::new(69_000, 0)),
            Some(69_000)
        );
    }
}

#[test]
fn thousands_of_detours() {
    let grid = Grid::from_fn(3, 5_000, |cell| cell.x != 1 || cell.y == 4_999).unwrap();
    assert_eq!(
        distance(&Board::new(grid, Rule::orthogonal()), ORIGIN, Cell::new(2, 0)),
        Some(10_000)
    );
}

#[test]
fn three_hundred_offsets() {
    for_seeds(3, |rng| {
        let grid = Grid::from_fn(40, 33, |cell| cell == ORIGIN || rng.u8(..10) == 0).unwrap();
        let board = Board::new(grid, Rule::offsets((0..300).map(|n| (n % 20 - 8, n / 20 - 4))));
        assert_eq!(
            bfs(&board, ORIGIN).distances().unwrap().iter().collect::<HashMap<_, _>>(),
            oracle::distances(&board, &[ORIGIN])
        );
    });
}

#[test]
fn parallel_moves_are_told_apart() {
    let rules = from_fn(|&n: &u32, out| out.extend([("+1", n + 1), ("×2", n * 2)]));
    let paths = bfs(&rules, 1).all_paths_to(&2).unwrap().unwrap();
    assert_eq!(paths.iter().map(|path| path.moves()[0]).collect::<Vec<_>>(), ["+1", "×2"]);
    assert_eq!(bfs(&rules, 1).all_paths_where(|&n| n > 5).unwrap().unwrap().count(), Ok(4u8));
    assert!(bfs(&rules, 1).within(2).all_paths_to(&5).unwrap().is_none());
}

#[test]
fn a_path_set_is_indexed_as_it_is_listed_and_sampled_evenly() {
    let board = open(4, 3, Rule::orthogonal());
    let paths = bfs(&board, ORIGIN).all_paths_to(&Cell::new(3, 2)).unwrap().unwrap();
    let listed: Vec<_> = paths.iter().collect();
    assert_eq!((0..11u8).map_while(|n| paths.nth(n).unwrap()).collect::<Vec<_>>(), listed);
    let (mut rng, mut draws) = (fastrand::Rng::with_seed(7), HashMap::new());
    (0..5_000).for_each(|_| {
        *draws.entry(paths.sample(|| rng.u64(..)).unwrap().unwrap()).or_insert(0) += 1
    });
    assert!(
        draws.len() == 10 && draws.values().all(|draws| (420..580).contains(draws)),
        "{:?}",
        draws.values()
    );
    assert!(matches!(
        bfs(&open(20, 20, Rule::orthogonal()), ORIGIN)
            .all_paths_to(&Cell::new(19, 19))
            .unwrap()
            .unwrap()
            .count::<u32>(),
        Err(Error::CountOverflow { .. })
    ));
}

#[test]
fn exact_lengths_repeat() {
    let cycles = from_fn(|&(len, at): &(u8, u8), out| out.push((), (len, (at + 1) % len)));
    let ends =
        bfs(&cycles, (3, 0)).also_from([(7, 0)]).reachable_in_exactly(10u64.pow(18)).unwrap();
    assert_eq!(ends, [(3, 1), (7, 1)]);
    assert_eq!(
        bfs(&open(3, 3, Rule::knight()), Cell::new(1, 1)).reachable_in_exactly(2),
        Ok(vec![])
    );
}

#[test]
fn broken_promises_are_errors() {
    let ring = from_fn(|&n: &u8, out| out.push((), (n + 1) % 10));
    let line = from_fn(|&n: &u8, out| out.extend((n < 3).then_some(((), n + 1))));
    let fork = from_fn(|&n: &u8, out| {
        out.extend(
            [(0, 1), (0, 2), (1, 3), (4, 3)]
                .iter()
                .filter(|edge| edge.0 == n)
                .map(|edge| ((), edge.1)),
        )
    });
    assert!(matches!(bfs(&fork.reversible(), 0).distance_to(&4), Err(Error::NotReversible { .. })));
    assert!(matches!(
        bfs(&ring.indexed(5, |&n| n.into()), 0).reachable(),
        Err(Error::IndexOutOfRange { index: 5, len: 5, .. })
    ));
    assert!(matches!(bfs(&line.reversible(), 0).path_to(&9), Err(Error::NotReversible { .. })));
    assert_eq!(
        audit(&ring.indexed(9, |&n| n.into()), 0, 99),
        Err(Error::IndexOutOfRange { state: "9".into(), index: 9, len: 9 })
    );
    assert_eq!(
        audit(&ring.indexed(9, |&n| usize::from(n % 9)), 0, 99),
        Err(Error::IndexCollision { first: "0".into(), second: "9".into(), index: 0 })
    );
    assert_eq!(audit(&ring.indexed(9, |&n| n.into()), 0, 9), Ok(9));

    struct HalfAPromise;
    impl MoveSet for HalfAPromise {
        type State = u8;
        type Move = ();
        fn moves(&self, _: &u8, _: &mut moveset::Moves<(), u8>) {}
        fn index_len(&self) -> Option<usize> {
            Some(usize::MAX)
        }
    }
    assert!(matches!(bfs(&HalfAPromise, 0).distance_to(&0), Err(Error::IndexOutOfRange { .. })));
}

#[test]
fn failures_pass_through_adaptors() {
    let failure = Error::Invalid("no such floor".into());
    let lift = from_fn(
        |&floor: &u8, out| {
            if floor < 3 { out.push((), floor + 1) } else { out.fail(failure.clone()) }
        },
    );
    let layered = from_fn(|floor, out| out.extend(lift.moves_from(floor)));
    assert_eq!(bfs(&lift.filter_moves(|_, _, _| true), 0).distance_to(&9), Err(failure.clone()));
    assert_eq!(bfs(&layered, 0).distance_to(&9), Err(failure.clone()));
    assert_eq!(bfs(&layered, 0).distance_to(&3), Ok(Some(3)));
    assert_eq!(
        bfs(&layered, 0).layers().collect::<Vec<_>>(),
        [Ok(vec![0]), Ok(vec![1]), Ok(vec![2]), Ok(vec![3]), Err(failure.clone())]
    );
}

#[test]
fn a_state_is_never_cloned_to_be_looked_up() {
    thread_local!(static CLONES: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    #[derive(PartialEq, Eq, Hash)]
    struct Counted(String);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            CLONES.set(CLONES.get() + 1);
            Self(self.0.clone())
        }
    }
    let words = from_fn(|word: &Counted, out| {
        out.extend(['a', 'b'].map(|letter| ((), Counted(format!("{}{letter}", &word.0[1..])))))
    });
    assert_eq!(bfs(&words, Counted("a".repeat(10))).reachable().unwrap().len(), 1024);
    assert_eq!(CLONES.get(), 1);
}

#[test]
fn a_state_may_have_no_size() {
    let still = from_fn(|_: &(), out| out.push((), ()));
    assert_eq!(bfs(&still, ()).layer_sizes(), Ok(vec![1]));
}

#[test]
fn a_move_set_may_take_the_buffer_apart() {
    let board = open(60, 60, Rule::knight());
    let rightward = from_fn(|from, out| {
        board.moves(from, out);
        let all = std::mem::take(out);
        out.extend(all.into_iter().filter(|(step, _)| step.dx > -2));
    });
    let distances = bfs(&rightward, ORIGIN).distances().unwrap();
    assert_eq!(
        distances.iter().collect::<HashMap<_, _>>(),
        oracle::distances(&rightward, &[ORIGIN])
    );
}

#[test]
fn a_large_index_is_taken_up_midway() {
    let board = open(900, 900, Rule::hex());
    let far = Cell::new(400, 300);
    assert_eq!(distance(&board, ORIGIN, far), Some(700));
    assert_eq!(
        bfs(&(&board).filter_moves(|_, _, _| true), ORIGIN).distances().unwrap().get(&far),
        Some(700)
    );
}
