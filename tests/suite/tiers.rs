//! One corpus of random boards over every tier and engine.

use std::collections::{HashMap, HashSet};

use moveset::{
    BigCount, Board, Cell, Grid, Limits, MoveSet, MoveSetExt, Rule, Weighted, astar, bfs, ida_star,
    walks,
};
use num_bigint::BigUint;

use crate::oracle::{self, assert_cheapest, assert_legal, unless_overflow};
use crate::random::{self, Case, for_seeds, pick, tiers};
use crate::threads::{HAS_THREADS, run_shared};

pub const MODULI: [u64; 16] = [
    1,
    2,
    12,
    1_000_000_000,
    1_000_000_007,
    1 << 30,
    (1 << 30) + 1,
    (1 << 31) - 1,
    3_215_031_751, // a strong pseudoprime to bases 2, 3, 5 and 7
    u32::MAX as u64,
    1 << 32,
    (1 << 32) + 15,
    3_825_123_056_546_413_051, // and one to the primes up to 23
    1 << 63,
    u64::MAX - 58,
    u64::MAX,
];

#[test]
fn searches_agree_with_the_queue() {
    for_seeds(400, |rng| {
        let mut case = random::case(rng, 70);
        // Long slides make the oracle crawl.
        if case.board.moves_from(&case.goal).count() > 60 {
            case = random::case(rng, 16);
        }
        let Case { board, starts, goal } = case;
        let within = if rng.bool() { u64::MAX } else { rng.u64(..40) };
        let mut expected = oracle::distances(&board, &starts);
        expected.retain(|_, distance| *distance <= within);
        let other = *expected.keys().max().unwrap();
        for rules in tiers(&board) {
            let search = bfs(&rules, starts[0]).also_from(starts[1..].to_vec()).within(within);
            let distances = search.distances().unwrap();
            assert_eq!(distances.iter().collect::<HashMap<_, _>>(), expected);
            assert_eq!(
                (distances.len(), Some(&distances.max())),
                (expected.len(), expected.values().max())
            );
            for goal in [goal, other] {
                let distance = expected.get(&goal).copied();
                assert_eq!(
                    (search.distance_to(&goal).unwrap(), distances.get(&goal)),
                    (distance, distance)
                );
                for path in [
                    search.path_to(&goal),
                    search.path_where(|&cell| cell == goal),
                    distances.path_to(&goal),
                ] {
                    let path =
                        path.unwrap().inspect(|path| assert_legal(&board, path, &starts, &goal));
                    assert_eq!(path.map(|path| path.steps()), distance);
                }
            }
            let nearest = [goal, other].iter().filter_map(|goal| expected.get(goal)).min().copied();
            assert_eq!(
                search.path_to_any(&[goal, other]).unwrap().map(|path| path.steps()),
                nearest
            );

            let reachable = search.reachable().unwrap();
            assert_eq!(
                reachable.iter().collect::<HashSet<_>>(),
                expected.keys().copied().collect()
            );
            assert_eq!(
                (reachable.len(), reachable.contains(&goal)),
                (expected.len(), expected.contains_key(&goal))
            );
            let layers: Vec<_> = search.layers().map(Result::unwrap).collect();
            let by_layer = layers
                .iter()
                .zip(0..)
                .flat_map(|(layer, depth)| layer.iter().map(move |&cell| (cell, depth)));
            assert_eq!(by_layer.collect::<HashMap<_, _>>(), expected);
            assert_eq!(
                search.layer_sizes().unwrap(),
                layers.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>()
            );
        }
    });
}

fn check_counts(case: &Case, steps: u64, modulus: u64) {
    let Case { board, starts, goal } = case;
    let table = oracle::walk_table(board, starts, steps);
    let (last, is_striped) = (&table[steps as usize], |cell: &Cell| cell.x % 3 == 0);
    // Most random goals are out of reach, and a count of zero shows little.
    let is_reached = table.iter().any(|layer| layer.contains_key(goal));
    let goal = if is_reached { goal } else { last.keys().max().unwrap_or(goal) };
    let series: Vec<BigUint> =
        table.iter().map(|layer| layer.get(goal).cloned().unwrap_or_default()).collect();
    let (expected, total) = (&series[steps as usize], series.iter().sum::<BigUint>());
    let reduced = |count: &BigUint| u64::try_from(count % modulus).unwrap();
    for rules in tiers(board).into_iter().take(3) {
        let anywhere = walks(&rules, starts[0]).also_from(starts[1..].to_vec());
        let to_goal = anywhere.clone().to(goal);
        assert_eq!(to_goal.count::<BigUint>(steps).unwrap(), *expected);
        assert_eq!(unless_overflow(to_goal.count::<u8>(steps)), expected.try_into().ok());
        assert_eq!(unless_overflow(to_goal.count::<i64>(steps)), expected.try_into().ok());
        assert_eq!(unless_overflow(to_goal.count::<u128>(steps)), expected.try_into().ok());
        assert_eq!(to_goal.count_mod(steps, modulus).unwrap(), reduced(expected));
        assert_eq!(to_goal.counts::<BigUint>(steps).unwrap(), series);
        assert_eq!(
            to_goal.counts_mod(steps, modulus).unwrap(),
            series.iter().map(reduced).collect::<Vec<_>>()
        );
        assert_eq!(to_goal.count_at_most::<BigUint>(steps).unwrap(), total);
        assert_eq!(to_goal.count_at_most_mod(steps, modulus).unwrap(), reduced(&total));
        assert_eq!(
            anywhere.count::<BigCount>(steps).unwrap().to_string(),
            last.values().sum::<BigUint>().to_string()
        );
        let found = anywhere.table::<BigUint>(steps).unwrap();
        assert_eq!(
            found.iter().map(|(&cell, count)| (cell, count.clone())).collect::<HashMap<_, _>>(),
            *last
        );
        assert_eq!(
            anywhere.table_mod(steps, modulus).unwrap().get(goal).copied().unwrap_or(0),
            reduced(expected)
        );
        let striped: BigUint =
            last.iter().filter(|(cell, _)| is_striped(cell)).map(|(_, count)| count).sum();
        assert_eq!(
            anywhere.to_where(is_striped).count_mod(steps, modulus).unwrap(),
            reduced(&striped)
        );
        let ends = bfs(&rules, starts[0])
            .also_from(starts[1..].to_vec())
            .reachable_in_exactly(steps)
            .unwrap();
        assert_eq!(ends.into_iter().collect::<HashSet<_>>(), last.keys().copied().collect());
    }
}

#[test]
fn short_counts_agree_with_the_table() {
    for_seeds(300, |rng| check_counts(&random::case(rng, 20), rng.u64(..30), pick(rng, &MODULI)));
}

#[test]
fn long_counts_agree_with_the_table() {
    for_seeds(60, |rng| check_counts(&random::case(rng, 7), rng.u64(250..400), pick(rng, &MODULI)));
}

#[test]
fn counts_on_wide_boards_agree_with_the_table() {
    for_seeds(40, |rng| {
        let grid = Grid::from_fn(rng.u32(260..400), rng.u32(3..9), |_| rng.u8(..10) > 0).unwrap();
        let grid = if rng.u8(..4) == 0 { grid.wrap_y() } else { grid };
        let rule = pick(
            rng,
            &[
                Rule::leaper(1, 12),
                Rule::leaper(2, 16).join(Rule::horse()),
                Rule::offsets([(19, 1), (-8, 0), (3, -2)]),
            ],
        );
        let mut board = Board::new(grid, rule);
        let (start, goal) = (random::cell(rng, &mut board), random::cell(rng, &mut board));
        check_counts(
            &Case { board, starts: vec![start], goal },
            rng.u64(12..30),
            pick(rng, &MODULI),
        );
    });
}

#[test]
fn counts_on_the_plane_agree_with_the_table() {
    for_seeds(60, |rng| {
        let rule = Rule::offsets((0..rng.usize(1..6)).map(|_| (rng.i32(-6..=6), rng.i32(-3..=3))));
        let (start, steps) = (Cell::new(rng.i32(-99..99), rng.i32(-99..99)), rng.u64(..14));
        let board = Board::new(Grid::unbounded(), rule);
        let goal = (0..steps)
            .fold(start, |cell, _| pick(rng, &board.moves_from(&cell).collect::<Vec<_>>()).1);
        check_counts(&Case { board, starts: vec![start], goal }, steps, pick(rng, &MODULI));
    });
}

#[test]
fn shortest_paths_are_the_first_walks() {
    for_seeds(200, |rng| {
        let Case { board, starts, goal } = random::case(rng, 6);
        let search = bfs(&board, starts[0]).also_from(starts[1..].to_vec());
        let to_goal = walks(&board, starts[0]).also_from(starts[1..].to_vec()).to(&goal);
        let counts = to_goal.counts::<BigUint>(36).unwrap();
        let first = counts.iter().position(|count| *count != BigUint::ZERO);
        assert_eq!(search.distance_to(&goal).unwrap(), first.map(|first| first as u64));
        let all = search.all_paths_to(&goal).unwrap();
        assert_eq!(all.map(|all| all.count().unwrap()), first.map(|first| counts[first].clone()));

        let distinct: HashSet<_> = starts.iter().collect();
        let listed: Vec<_> = to_goal
            .paths(3)
            .unwrap()
            .iter()
            .inspect(|path| assert_legal(&board, path, &starts, &goal))
            .collect();
        assert_eq!(
            listed.len() as u64,
            distinct
                .into_iter()
                .map(|start| oracle::walks_by_recursion(&board, start, &goal, 3))
                .sum::<u64>()
        );
        assert_eq!(listed.iter().collect::<HashSet<_>>().len(), listed.len());
    });
}

fn check_route<R: Weighted<State = Cell, Move = moveset::Offset, Cost = f64>>(
    rules: &R,
    starts: &[Cell],
    goal: Cell,
    expected: Option<f64>,
) {
    let search = astar(rules, starts[0]).also_from(starts[1..].to_vec());
    for route in [
        search.path_to(&goal),
        search.path_where(|&cell| cell == goal),
        search.costs().unwrap().path_to(&goal),
    ] {
        assert_cheapest(rules, route.unwrap(), starts, &goal, expected);
    }
}

#[test]
fn routes_agree_with_dijkstra() {
    for_seeds(300, |rng| {
        let Case { board, starts, goal } = random::case(rng, 24);
        let expected = oracle::costs(&board, &starts).get(&goal).copied();
        check_route(&board, &starts, goal, expected);
        check_route(&(&board).filter_moves(|_, _, _| true), &starts, goal, expected);
        check_route(
            &(&board).with_cost(|from, label, to| board.cost(from, label, to)),
            &starts,
            goal,
            expected,
        );
        if let Some(expected) = expected.filter(|&cost| cost < 3.5) {
            let route = ida_star(&board, starts[0]).also_from(starts[1..].to_vec()).path_to(&goal);
            assert_cheapest(&board, route.unwrap(), &starts, &goal, Some(expected));
        }
    });
}

#[test]
fn jump_points_agree_with_dijkstra_as_walls_change() {
    for_seeds(150, |rng| {
        let (walls, is_long) = (pick(rng, &[0, 2, 10, 20, 35]), rng.u8(..8) == 0);
        let (width, height) = if is_long {
            pick(rng, &[(900, 4), (3, 800)])
        } else {
            (rng.u32(1..70), rng.u32(1..70))
        };
        let mut board = Board::new(
            Grid::from_fn(width, height, |_| rng.u32(..if is_long { 9000 } else { 100 }) >= walls)
                .unwrap(),
            Rule::octile(),
        );
        for _ in 0..rng.usize(..40) {
            let cell = random::cell(rng, &mut board);
            board.set_open(cell, false).unwrap();
        }
        let cells: Vec<Cell> = (0..12).map(|_| random::cell(rng, &mut board)).collect();
        let expected = oracle::costs(&board, &cells[..1]);
        for goal in &cells {
            let route = astar(&board, cells[0]).path_to(goal).unwrap();
            assert_cheapest(&board, route, &cells[..1], goal, expected.get(goal).copied());
        }
    });
}

#[test]
fn threads_change_no_count() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut board = Board::new(
        Grid::from_fn(700, 600, |_| rng.u8(..10) > 0).unwrap(),
        Rule::leaper(9, 20).join(Rule::hex()),
    );
    let start = random::cell(&mut rng, &mut board);
    let query = |threads| walks(&board, start).limits(Limits::default().max_threads(threads));
    check_threads(|threads| query(threads).count_mod(60, 998_244_353).unwrap().into());
    check_threads(|threads| query(threads).count(40).unwrap());
}

fn check_threads(count: impl Fn(usize) -> BigCount + Sync) {
    let (alone, was_shared) = run_shared(|| count(1));
    assert!(!was_shared && alone != BigCount::default());
    // On a single core, another thread gets a part only if it happens to wake while one is on offer.
    let is_shared = (0..if HAS_THREADS { 100 } else { 1 }).any(|_| {
        let (together, was_shared) = run_shared(|| count(usize::MAX));
        assert_eq!(together, alone);
        was_shared
    });
    assert_eq!(is_shared, HAS_THREADS);
}

#[test]
fn a_board_lists_the_moves_that_its_rule_describes() {
    for_seeds(200, |rng| {
        let mut offset = || (rng.i32(-9..=9), rng.i32(-9..=9));
        let (jump, guarded, guard) = (offset(), offset(), offset());
        let mut board = Board::new(
            random::grid(rng, 12),
            Rule::offsets([jump]).join(Rule::guarded(guarded, [guard])),
        );
        let from = random::cell(rng, &mut board);
        let ((width, height), [wrap_x, wrap_y]) =
            (board.grid().size().unwrap(), board.grid().wraps());
        let wrap = |at: i32, len: u32, wraps| if wraps { at.rem_euclid(len as i32) } else { at };
        let open = |(dx, dy)| {
            Some(Cell::new(wrap(from.x + dx, width, wrap_x), wrap(from.y + dy, height, wrap_y)))
                .filter(|&to| board.grid().is_open(to))
        };
        let expected: Vec<_> = open(jump)
            .into_iter()
            .chain(open(guard).and(open(guarded)).filter(|_| guarded != jump))
            .collect();
        assert_eq!(board.moves_from(&from).map(|(_, to)| to).collect::<Vec<_>>(), expected);
        assert_eq!(board.index_len(), Some((width * height) as usize));
    });
}
