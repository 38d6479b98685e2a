//! Published counts, closed forms, and what a tour means.

use std::collections::HashSet;

use moveset::petgraph::graph::UnGraph;
use moveset::{
    BigCount, Board, Cell, Error, Grid, MoveSet, MoveSetExt, Rule, Tours, from_fn, simple_paths,
    tours,
};
use serde_json::Value;

use crate::search::{ORIGIN, open};

/// OEIS A007764, A001411, A165134 and A001230.
#[test]
fn published_counts() {
    let across = |side| {
        simple_paths(&open(side, side, Rule::orthogonal()), ORIGIN)
            .to(&Cell::new(side as i32 - 1, side as i32 - 1))
            .count_all::<u128>()
    };
    assert_eq!(across(8), Ok(789_360_053_252));
    assert_eq!(across(12), Ok(182_413_291_514_248_049_241_470_885_236));
    let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    assert_eq!(simple_paths(&plane, ORIGIN).count(20), Ok(897_697_164));
    let small = open(5, 5, Rule::knight());
    assert_eq!(Tours::from_starts(&small, small.grid().cells()).unwrap().count(), Ok(1728));
    assert_eq!(tours(&open(6, 6, Rule::knight()), Cell::new(2, 3)).closed().count(), Ok(2 * 9862));
}

#[test]
fn counts_of_many_words_are_exact_or_an_error() {
    // A ladder's paths from corner to corner take or skip each rung but one.
    let ladder = open(2, 700, Rule::orthogonal());
    let along = simple_paths(&ladder, ORIGIN).to(&Cell::new(1, 699));
    assert_eq!(along.count_all(), Ok(num_bigint::BigUint::from(2u8).pow(699)));
    assert!(matches!(along.count_all::<u128>(), Err(Error::CountOverflow { .. })));
    assert_eq!(along.count_all_mod(0), Err(Error::ZeroModulus));
    assert_eq!(along.count(700), Ok(700u16));

    let braid = from_fn(|&n: &u32, out| {
        out.extend((0..100).filter(|_| n < 90).map(|strand| (strand, n + 1)));
        out.extend(n.checked_sub(1).map(|back| (0, back)));
    });
    let power = format!("1{}", "0".repeat(180)).parse::<BigCount>();
    assert_eq!(tours(&braid, 0).count(), power);
    assert_eq!(simple_paths(&braid, 0).to(&90).all_paths().unwrap().count(), power);

    let complete = from_fn(|_: &u8, out| out.extend((0..15).map(|to| ((), to))));
    assert_eq!(tours(&complete, 0).closed().count(), Ok((1..15).product::<u64>()));
}

#[test]
fn a_tour_meets_every_cell_and_node_but_only_the_reachable_states_of_a_closure() {
    let ring = open(3, 3, Rule::knight());
    assert_eq!(tours(&ring, ORIGIN).closed().count(), Ok(0));
    assert_eq!(
        tours(&(&ring).with_cost(|_, _, _| 1).filter_moves(|_, _, _| true), ORIGIN).find(),
        Ok(None)
    );
    assert_eq!(tours(&from_fn(|from, out| ring.moves(from, out)), ORIGIN).closed().count(), Ok(2));

    let mut graph = UnGraph::<(), u8>::from_edges([(0, 1), (1, 2), (2, 0)]);
    assert_eq!(tours(&graph, 0.into()).closed().count(), Ok(2));
    graph.add_node(());
    assert_eq!(tours(&graph, 0.into()).closed().count(), Ok(0));

    assert!(matches!(tours(&ring, ORIGIN).closed().to(&ORIGIN).find(), Err(Error::Invalid(_))));
    let plane = Board::new(Grid::unbounded(), Rule::knight());
    assert!(matches!(tours(&plane, ORIGIN).find(), Err(Error::Unbounded { .. })));
    assert!(matches!(simple_paths(&plane, ORIGIN).costliest(), Err(Error::Unbounded { .. })));
}

#[test]
fn large_tours_are_found() {
    for (width, height, rule) in [
        (200, 201, Rule::knight()),
        (3, 500, Rule::knight()),
        (101, 60, Rule::orthogonal()),
        (40, 40, Rule::leaper(2, 3)),
    ] {
        let board = open(width, height, rule);
        let tour = tours(&board, Cell::new(1, 7)).closed().find().unwrap().unwrap();
        assert_eq!([*tour.start(), *tour.end()], [Cell::new(1, 7); 2]);
        assert_eq!(
            [tour.moves().len(), HashSet::<_>::from_iter(&tour).len()],
            [(width * height) as usize; 2]
        );
    }
    // The corner can only come just before the goal, or be all that lies between it and the start.
    let board = open(40, 40, Rule::orthogonal());
    assert_eq!(
        tours(&board, Cell::new(1, 1)).to(&Cell::new(1, 0)).find().unwrap().unwrap().steps(),
        1599
    );
    assert_eq!(
        simple_paths(&board, Cell::new(0, 1))
            .to(&Cell::new(1, 0))
            .longest()
            .unwrap()
            .unwrap()
            .steps(),
        1598
    );
    let never_up = open(81, 81, Rule::offsets([(1, 0), (-1, 0), (0, 1)]));
    assert_eq!(tours(&never_up, ORIGIN).find().unwrap().unwrap().steps(), 81 * 81 - 1);
    assert_eq!(
        simple_paths(&board, ORIGIN).to(&Cell::new(39, 39)).longest().unwrap().unwrap().steps(),
        1598
    );
}

#[test]
fn costs_are_checked() {
    let line = from_fn(|&n: &u8, out| out.extend((n < 3).then_some(((), n + 1))));
    let dear = simple_paths(&line.with_cost(|_, _, _| 100u8), 0).costliest();
    assert!(matches!(dear, Err(Error::CostOverflow { .. })));
    let negative = simple_paths(&line.with_cost(|&n, _, _| 1 - i32::from(n)), 0).costliest();
    assert!(matches!(negative, Err(Error::BadCost { position: 0, .. })));
    let hills =
        Board::new(Grid::from_costs(3, 2, |cell| Some(1 + cell.x as u16)).unwrap(), Rule::octile());
    let route = simple_paths(&hills, ORIGIN).to(&Cell::new(0, 1)).costliest().unwrap().unwrap();
    assert!((route.cost() - (3.0 + 8.0 * 2f64.sqrt())).abs() < 1e-3, "{route:?}");
}

fn check_case<R: MoveSet + ?Sized>(
    case: &Value,
    rules: &R,
    state: impl Fn(&Value) -> R::State,
    tour_keys: &str,
) {
    let number = |value: &Value| value.as_str().map(|digits| digits.parse::<u128>().unwrap());
    let (mut paths, mut open) =
        (simple_paths(rules, state(&case["start"])), tours(rules, state(&case["start"])));
    let closed = open.clone().closed();
    if !case["goal"].is_null() {
        (paths, open) = (paths.to(&state(&case["goal"])), open.to(&state(&case["goal"])));
    }
    let name = &case["name"];
    assert_eq!(paths.count_all().ok(), number(&case["simple_paths"]), "{name}");
    assert_eq!(
        paths.longest().unwrap().map(|path| path.steps()),
        case["longest"].as_u64(),
        "{name}"
    );
    let mut by_length =
        Vec::from_iter(case["by_length"].as_array().unwrap().iter().filter_map(number));
    by_length.push(0);
    assert_eq!(paths.counts(by_length.len() as u64 - 1).as_ref(), Ok(&by_length), "{name}");
    for (steps, &count) in (0..).zip(&by_length) {
        assert_eq!(paths.count(steps), Ok(count), "{name}");
    }
    for (query, key) in [(open, "hamiltonian_paths"), (closed, "directed_hamiltonian_cycles")] {
        if let Some(count) = number(&case[format!("{key}{tour_keys}")]) {
            assert_eq!(
                (query.count(), query.find().unwrap().is_some()),
                (Ok(count), count > 0),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn independent_programs_agree() {
    let file = format!("{}/simple-paths.json", std::env::var("MOVESET_DATA").unwrap());
    let data: Value = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let pair =
        |value: &Value| (value[0].as_i64().unwrap() as i32, value[1].as_i64().unwrap() as i32);
    let cell = |value: &Value| Cell::new(pair(value).0, pair(value).1);
    for case in [list(&data["cases"]), list(&data["large_cases"])].concat() {
        let rows = list(&case["rows"]);
        let row = |y: i32| rows[y as usize].as_str().unwrap().as_bytes();
        let grid = Grid::from_fn(row(0).len() as u32, rows.len() as u32, |at| {
            row(at.y)[at.x as usize] == b'.'
        })
        .unwrap();
        let board = Board::new(grid, Rule::offsets(list(&case["offsets"]).iter().map(pair)));
        check_case(&case, &board, cell, "");
        check_case(&case, &from_fn(|from, out| board.moves(from, out)), cell, "_reachable");
    }
    for case in list(&data["graph_cases"]) {
        let moves = Vec::from_iter(list(&case["moves"]).iter().map(pair));
        let rules = from_fn(|&from: &i32, out| {
            out.extend(moves.iter().filter(|ends| ends.0 == from).map(|ends| ((), ends.1)))
        });
        check_case(&case, &rules, |value| value.as_i64().unwrap() as i32, "_reachable");
    }
}
