//! Cheapest routes: the meanings, and the traps.

use std::collections::HashMap;

use moveset::{
    Board, Cell, Error, Grid, Legend, Maze, MoveSet, MoveSetExt, Rule, astar, from_fn, ida_star,
    walks,
};

use crate::oracle::{self, assert_legal};
use crate::random::{self, Edges, for_seeds, pick};
use crate::search::{ORIGIN, open};

/// The cost and labels by both engines, which must agree.
#[track_caller]
fn cheapest<C: moveset::Cost>(
    edges: &[(u8, u8, C)],
    goal: u8,
) -> moveset::Result<Option<(C, Vec<usize>)>> {
    let graph = Edges(edges.to_vec());
    let route = astar(&graph, 0).path_to(&goal);
    assert_eq!(ida_star(&graph, 0).path_to(&goal), route);
    Ok(route?.map(|route| (route.cost(), route.path().moves().to_vec())))
}

#[test]
fn only_the_best_cost_must_fit() {
    assert_eq!(cheapest(&[(0, 1, 200u8), (1, 2, 100), (0, 2, 250)], 2), Ok(Some((250, vec![2]))));
    assert_eq!(cheapest(&[(0, 1, 200u8), (1, 2, 55)], 2), Ok(Some((255, vec![0, 1]))));
    assert_eq!(cheapest(&[(0, 1, u64::MAX - 1), (1, 2, 1)], 2), Ok(Some((u64::MAX, vec![0, 1]))));
    assert_eq!(
        cheapest(&[(0, 1, u128::MAX - 1), (0, 1, 1 << 70), (1, 2, 1)], 2),
        Ok(Some(((1 << 70) + 1, vec![1, 2])))
    );
    assert_eq!(
        cheapest(&[(0, 1, 200u8), (1, 2, 100)], 2),
        Err(Error::CostOverflow { type_name: "u8" })
    );
    assert_eq!(cheapest(&[(0, 1, 200u8), (1, 2, 100)], 3), Ok(None));
    assert_eq!(
        astar(&Edges(vec![(0, 1, 200u8), (1, 2, 100)]), 0).costs().unwrap_err(),
        Error::CostOverflow { type_name: "u8" }
    );
    assert_eq!(astar(&Edges(vec![(0, 1, 200u8), (1, 0, 100)]), 0).costs().unwrap().len(), 2);
}

#[test]
fn the_cheaper_of_parallel_moves_is_named() {
    assert_eq!(cheapest(&[(0, 1, 1), (0, 1, 9)], 1), Ok(Some((1, vec![0]))));
    assert_eq!(cheapest(&[(0, 1, 9.0), (0, 1, 1.0)], 1), Ok(Some((1.0, vec![1]))));
    assert_eq!(cheapest(&[(0, 1, 9)], 0), Ok(Some((0, vec![]))));
    assert_eq!(walks(&Edges(vec![(0, 1, 1), (0, 1, 9)]), 0).count(1), Ok(2u8));
}

#[test]
fn free_cycles_end_but_cannot_be_listed() {
    let edges = [(0, 1, 0), (1, 0, 0), (1, 2, 3)];
    assert_eq!(cheapest(&edges, 2), Ok(Some((3, vec![0, 2]))));
    assert_eq!(
        cheapest(&[(0, 1, 0), (1, 3, 0), (3, 0, 0), (3, 2, 3)], 2),
        Ok(Some((3, vec![0, 1, 3])))
    );
    assert_eq!(
        astar(&Edges(edges.to_vec()), 0).all_paths_to(&2).unwrap_err(),
        Error::Cycle { states: ["0", "1", "0"].map(String::from).into() }
    );
}

#[test]
fn bad_costs_name_the_move() {
    let message = "move 1 from 0 to 2 costs -1; a cost must be a number that is not negative";
    assert_eq!(cheapest(&[(0, 1, 1), (0, 2, -1)], 1).unwrap_err().to_string(), message);
    assert!(
        matches!(cheapest(&[(0, 1, f32::NAN)], 1), Err(Error::BadCost { cost, .. }) if cost == "NaN")
    );
    assert!(matches!(
        astar(&Edges(vec![(0, 1, 1.0)]), 0).estimate(|_| f64::NAN).path_to(&1),
        Err(Error::BadEstimate { .. })
    ));
    let words = from_fn(|word: &(String, i8), out| out.push((), (format!("{}a", word.0), -2)))
        .with_cost(|_, _, _| -1);
    assert!(
        astar(&words, ("x".into(), 1))
            .costs()
            .unwrap_err()
            .to_string()
            .contains(r#"from ("x", 1) to ("xa", -2)"#)
    );
}

#[test]
fn an_inconsistent_estimate_reopens() {
    let graph = Edges(vec![(0, 1, 1), (0, 2, 4), (1, 2, 1), (2, 3, 5)]);
    assert_eq!(
        astar(&graph, 0)
            .estimate(|&node| if node == 1 { 6 } else { 0 })
            .path_to(&3)
            .unwrap()
            .unwrap()
            .cost(),
        7
    );
}

#[test]
fn a_range_holds_only_what_can_be_paid() {
    let maze = Maze::parse_with("S91\n111", &Legend::default().end("").keep("19")).unwrap();
    let toll = |cell| maze.symbol_at(cell).and_then(|digit| digit.to_digit(10)).unwrap_or(0);
    let board = Board::new(maze.grid().clone(), Rule::orthogonal()).with_cost(|_, _, &to| toll(to));
    let range = astar(&board, ORIGIN).costs_within(4).unwrap();
    assert_eq!(
        (range.len(), range.get(&Cell::new(2, 0)), range.get(&Cell::new(1, 0))),
        (5, Some(4), None)
    );
    let octile = open(9, 9, Rule::octile());
    assert!(
        astar(&octile, ORIGIN)
            .costs_within(1.0 + 2f64.sqrt())
            .unwrap()
            .get(&Cell::new(2, 1))
            .is_some()
    );
    assert!(matches!(astar(&octile, ORIGIN).costs_within(f64::NAN), Err(Error::Invalid(_))));
}

#[test]
fn ties_go_to_the_deeper_state() {
    let (board, expansions) = (open(20, 20, Rule::orthogonal()), std::cell::Cell::new(0));
    let counted = from_fn(|from, out| {
        expansions.set(expansions.get() + 1);
        board.moves(from, out);
    });
    let (goal, left) = (Cell::new(19, 19), |cell: &Cell| 38 - cell.x - cell.y);
    let (whole, float) = (counted.with_cost(|_, _, _| 1), counted.with_cost(|_, _, _| 1.0));
    assert_eq!(astar(&whole, ORIGIN).estimate(left).path_to(&goal).unwrap().unwrap().cost(), 38);
    let guided = astar(&float, ORIGIN).estimate(|cell| left(cell).into());
    assert_eq!(guided.path_to(&goal).unwrap().unwrap().cost(), 38.0);
    // Each search expands 38 states, and lists their moves once more for the labels.
    assert_eq!(expansions.get(), 4 * 38);
}

#[test]
fn octile_routes_tie_exactly() {
    let routes = astar(&open(40, 21, Rule::octile()), ORIGIN)
        .all_paths_to(&Cell::new(39, 20))
        .unwrap()
        .unwrap();
    assert_eq!(routes.count(), Ok(68_923_264_410u64)); // 39 choose 20
}

#[test]
fn long_open_runs_are_cut_and_resumed() {
    let board = Board::new(
        Grid::from_fn(1500, 1200, |cell| cell.x != 1400 || cell.y == 0).unwrap(),
        Rule::octile(),
    );
    let (start, goal) = (Cell::new(0, 1199), Cell::new(1499, 1100));
    let route = astar(&board, start).path_to(&goal).unwrap().unwrap();
    assert_legal(&board, route.path(), &[start], &goal);
    assert_eq!(route.cost(), 1204.0 + 1297.0 * 2f64.sqrt());
}

#[test]
fn a_blocked_goal_is_approached() {
    let (board, goal) = (Board::new("...#.".parse().unwrap(), Rule::king()), Cell::new(3, 0));
    let end = |goal: Cell| {
        *astar(&board, ORIGIN)
            .path_toward(&goal, |cell| cell.x.abs_diff(goal.x))
            .unwrap()
            .path()
            .end()
    };
    assert_eq!([end(goal), end(Cell::new(1, 0))], [Cell::new(2, 0), Cell::new(1, 0)]);
}

#[test]
fn random_graphs_agree_with_dijkstra() {
    for_seeds(500, |rng| {
        let costliest = pick(rng, &[2, 9, 300, 100_000]);
        let (graph, goal) = (random::edges(rng, 30, |rng| rng.u32(1..=costliest)), rng.u8(..30));
        let expected = oracle::costs(&graph, &[0, 1]);
        // Any share of the true cost is admissible, and seldom consistent.
        let guesses: Vec<u32> = (0..30)
            .map(|node| {
                rng.u32(..=oracle::costs(&graph, &[node]).get(&goal).copied().unwrap_or(u32::MAX))
            })
            .collect();
        let search =
            astar(&graph, 0).also_from([1, 0]).estimate(|&node| guesses[usize::from(node)]);
        assert_eq!(search.costs().unwrap().iter().collect::<HashMap<_, _>>(), expected);
        let route = search
            .path_to(&goal)
            .unwrap()
            .inspect(|route| assert_legal(&graph, route.path(), &[0, 1], &goal));
        assert_eq!(route.map(|route| route.cost()), expected.get(&goal).copied());

        let tight = (&graph)
            .filter_moves(|from, &label, to| expected[from] + graph.0[label].2 == expected[to]);
        let count =
            search.all_paths_to(&goal).unwrap().map_or(0u64, |routes| routes.count().unwrap());
        assert_eq!(Ok(count), walks(&tight, 0).also_from([1]).to(&goal).count_paths());
        if let Some(&cost) = expected.get(&goal).filter(|_| costliest < 10) {
            let deepened =
                ida_star(&graph, 0).also_from([1]).estimate(|&node| guesses[usize::from(node)]);
            assert_eq!(deepened.path_where(|&node| node == goal).unwrap().unwrap().cost(), cost);
        }
    });
}

/// Searches large enough to fill the queue's buckets.
#[test]
fn large_searches_agree_with_pathfinding() {
    for_seeds(40, |rng| {
        let spread =
            pick(rng, &[(1, 1), (0, 3), (1, 9), (50, 900), (1, 1 << 40), (1 << 50, (1 << 50) + 9)]);
        let tolls: Vec<u64> = (0..6400)
            .map(|_| rng.u64(spread.0..=spread.1) >> pick(rng, &[0, 0, 0, 0, 0, 0, 0, 1]))
            .collect();
        let toll = |cell: &Cell| tolls[(80 * cell.y + cell.x) as usize];
        let mut board = Board::new(
            Grid::from_fn(80, 80, |_| rng.u8(..10) > 0).unwrap(),
            pick(rng, &[Rule::king(), Rule::knight()]),
        );
        let (start, goal) = (random::cell(rng, &mut board), random::cell(rng, &mut board));
        let all_from = |cell, price: &dyn Fn(&Cell, &Cell) -> u64| {
            let reached = pathfinding::prelude::dijkstra_all(&cell, |&from| {
                board.moves_from(&from).map(move |(_, to)| (to, price(&from, &to)))
            });
            reached
                .into_iter()
                .map(|(cell, (_, cost))| (cell, cost))
                .chain([(cell, 0)])
                .collect::<HashMap<_, _>>()
        };
        let (expected, left) =
            (all_from(start, &|_, to| toll(to)), all_from(goal, &|from, _| toll(from)));
        let share = pick(rng, &[0, 1, 2]);
        let guess = |cell: &Cell| left.get(cell).map_or(0, |left| left >> (share * (cell.x % 3)));

        for rules in &random::tiers(&board)[1..3] {
            let integers = rules.with_cost(|_, _, to| toll(to));
            let search = astar(&integers, start).estimate(guess);
            assert_eq!(search.costs().unwrap().iter().collect::<HashMap<_, _>>(), expected);
            let route = search
                .path_to(&goal)
                .unwrap()
                .inspect(|route| assert_legal(&board, route.path(), &[start], &goal));
            assert_eq!(route.as_ref().map(|route| route.cost()), expected.get(&goal).copied());
            assert_eq!(
                route.map(|route| route.path().states()[1..].iter().map(toll).sum()),
                expected.get(&goal).copied()
            );
            let most = expected.get(&goal).copied().unwrap_or(0);
            assert_eq!(
                search.costs_within(most).unwrap().len(),
                expected.values().filter(|&&cost| cost <= most).count()
            );

            let wide = rules.with_cost(|_, _, to| u128::from(toll(to)) << 60);
            let cost = astar(&wide, start)
                .path_to(&goal)
                .unwrap()
                .map(|route| (route.cost() >> 60) as u64);
            assert_eq!(cost, expected.get(&goal).copied());
            if spread.0 < 1 << 50 {
                let floats = rules.with_cost(|_, _, to| toll(to) as f64 / 64.0);
                let cost = astar(&floats, start)
                    .path_to(&goal)
                    .unwrap()
                    .map(|route| (route.cost() * 64.0) as u64);
                assert_eq!(cost, expected.get(&goal).copied());
            }
            if spread.0 > 1 && expected.contains_key(&goal) {
                let tight =
                    rules.filter_moves(|from, _, to| expected[from] + toll(to) == expected[to]);
                let routes = search.all_paths_to(&goal).unwrap().unwrap();
                assert_eq!(
                    routes.count::<u128>().unwrap(),
                    walks(&tight, start).to(&goal).count_paths().unwrap()
                );
            }
        }
    });
}

#[test]
fn a_bad_cost_in_a_crowd_names_its_move() {
    let board = open(90, 90, Rule::orthogonal())
        .with_cost(|from, step, _| if (from.x, from.y, step.dx) == (60, 60, -1) { -1 } else { 1 });
    assert!(
        astar(&board, ORIGIN)
            .costs()
            .unwrap_err()
            .to_string()
            .starts_with("move 2 from (60, 60) to (59, 60)")
    );
}
