//! Float costs: ties, infinities, and what is no overflow.

use moveset::{
    Board, Cell, Error, Grid, Limits, MoveSetExt, Resource, Rule, Weighted, astar, audit, from_fn,
    ida_star,
};

use crate::random::{self, Edges, for_seeds, pick};
use crate::search::{ORIGIN, open};

/// The number of cheapest routes, or `None` if a free cycle makes them endless.
fn routes<R: Weighted>(rules: &R, start: R::State, goal: R::State) -> Option<u128> {
    match astar(rules, start).all_paths_to(&goal) {
        Err(Error::Cycle { .. }) => None,
        found => Some(found.unwrap().map_or(0, |routes| routes.count().unwrap())),
    }
}

#[test]
fn float_routes_tie_as_exact_ones_do() {
    for_seeds(200, |rng| {
        let grid = Grid::from_fn(30, 30, |_| rng.u8(..10) > 0).unwrap();
        let mut board = Board::new(grid, Rule::octile());
        let (start, goal) = (random::cell(rng, &mut board), random::cell(rng, &mut board));
        let wide = (&board).with_cost(|from, step, to| board.cost(from, step, to));
        let narrow = (&board).with_cost(|from, step, to| board.cost(from, step, to) as f32);
        let expected = routes(&board, start, goal);
        assert_eq!([routes(&wide, start, goal), routes(&narrow, start, goal)], [expected; 2]);

        // An estimate that is exact but for its rounding hides no tie.
        let left = astar(&wide, goal).costs().unwrap();
        let guided = astar(&wide, start).estimate(|cell| left.get(cell).unwrap_or(f64::INFINITY));
        let count = guided.all_paths_to(&goal).unwrap().map_or(0, |routes| routes.count().unwrap());
        assert_eq!(Some(count), expected);
    });
}

#[test]
fn decimal_costs_tie_as_their_numerators_do() {
    for_seeds(2_000, |rng| {
        let least = rng.u64(..2);
        let mut graph = random::edges(rng, 12, |rng| rng.u64(least..=4));
        // The first move may be so costly that the others are lost in its rounding.
        graph.0.push((12, 0, pick(rng, &[1, 10u64.pow(9), 10u64.pow(18)])));
        let goal = rng.u8(..12);
        let divisor = pick(rng, &[1.0, 3.0, 10.0, 1e9]);
        let wide = (&graph).with_cost(|_, &label, _| graph.0[label].2 as f64 / divisor);
        let narrow = (&graph).with_cost(|_, &label, _| (graph.0[label].2 as f64 / divisor) as f32);
        let expected = routes(&graph, 12, goal);
        assert_eq!([routes(&wide, 12, goal), routes(&narrow, 12, goal)], [expected; 2]);
    });
}

#[test]
fn a_real_difference_is_no_tie() {
    assert_eq!(routes(&Edges(vec![(0, 1, 1.0), (0, 1, 1.0 + 1e-14)]), 0, 1), Some(1));
    assert_eq!(routes(&Edges(vec![(0, 1, 1e7f32), (0, 1, 1e7 + 1.0)]), 0, 1), Some(1));
    for shortcut in [100.0, (0..1000).map(|_| 0.1).sum()] {
        let line = from_fn(|&n: &u32, out| out.extend([(0.1, n + 1), (shortcut, n + 1000)]));
        assert_eq!(routes(&line.with_cost(|_, &cost: &f64, _| cost), 0, 1000), Some(2));
    }
    let lost = open(4, 1, Rule::orthogonal())
        .with_cost(|from, _, _| [1e300, 1e150, 1.0, 1.0][from.x as usize]);
    assert_eq!(routes(&lost, ORIGIN, Cell::new(3, 0)), Some(1));
}

#[test]
fn a_float_estimate_guides_the_search_for_all_routes() {
    let plane = Board::new(Grid::unbounded(), Rule::orthogonal()).with_cost(|_, _, _| 0.1);
    let left = |cell: &Cell| 0.1 * f64::from(cell.x.abs_diff(500) + cell.y.abs_diff(1));
    let search = astar(&plane, ORIGIN).estimate(left).limits(Limits::default().max_states(5_000));
    assert_eq!(search.all_paths_to(&Cell::new(500, 1)).unwrap().unwrap().count(), Ok(501u32));
}

#[test]
fn a_range_forgives_only_rounding() {
    let line = from_fn(|&n: &u32, out| out.push((), n + 1));
    for steps in 0..300u32 {
        let most = f64::from(steps) / 10.0;
        let wide = astar(&line.with_cost(|_, _, _| 0.1), 0).costs_within(most).unwrap().len();
        let narrow =
            astar(&line.with_cost(|_, _, _| 0.1), 0).costs_within(most as f32).unwrap().len();
        assert_eq!([wide, narrow], [steps as usize + 1; 2]);
    }
    assert_eq!(astar(&Edges(vec![(0, 1, 1e7f32 + 1.0)]), 0).costs_within(1e7).unwrap().len(), 1);
}

#[test]
fn an_infinite_cost_forbids_its_move() {
    let graph = Edges(vec![(0, 1, f64::INFINITY), (0, 2, f64::MAX), (2, 0, f64::MAX), (2, 3, 0.0)]);
    let search = astar(&graph, 0);
    assert_eq!([search.path_to(&1), ida_star(&graph, 0).path_to(&1)], [Ok(None), Ok(None)]);
    assert_eq!(routes(&graph, 0, 1), Some(0));
    assert_eq!(
        [search.costs(), search.costs_within(f64::INFINITY)].map(|costs| costs.unwrap().len()),
        [3; 2]
    );
}

#[test]
fn an_infinite_estimate_is_hopeless() {
    let evens = from_fn(|&n: &u64, out| out.push((), n + 2)).with_cost(|_, _, _| 1.0);
    let left = |&n: &u64| if n < 4 { 0.0 } else { f64::INFINITY };
    assert_eq!(astar(&evens, 0).estimate(left).path_to(&7), Ok(None));
    assert_eq!(ida_star(&evens, 0).estimate(left).path_to(&7), Ok(None));
    assert!(astar(&evens, 0).estimate(left).all_paths_to(&7).unwrap().is_none());

    let plane = Board::new(Grid::unbounded(), Rule::offsets([(1, 0)]));
    let behind = Cell::new(-1, 0);
    assert_eq!(astar(&plane, ORIGIN).estimate(|_| f64::INFINITY).path_to(&behind), Ok(None));
    let not_a_number = astar(&plane, ORIGIN).estimate(|_| f64::NAN).path_to(&behind);
    assert!(matches!(not_a_number, Err(Error::BadEstimate { .. })));
}

#[test]
fn an_overflow_is_named_only_when_it_is_the_cause() {
    let sealed =
        Board::new(Grid::from_fn(2100, 2100, |cell| cell.x != 2098).unwrap(), Rule::orthogonal());
    let sealed = sealed.with_cost(|_, _, _| 1u8);
    assert_eq!(astar(&sealed, ORIGIN).path_to(&Cell::new(2099, 0)), Ok(None));

    let line = from_fn(|&n: &u64, out| out.push((), n + 1)).with_cost(|_, _, _| 100u8);
    let search = astar(&line, 0).limits(Limits::default().max_work(9_999));
    assert_eq!(search.path_to(&1_000), Err(Error::CostOverflow { type_name: "u8" }));
    assert!(matches!(search.path_to(&100_000), Err(Error::Limit { resource: Resource::Work, .. })));

    let graph = Edges(vec![(0, 1, 200u8), (1, 2, 200)]);
    let toward = |near: u8| astar(&graph, 0).path_toward(&9, |node| node.abs_diff(near));
    assert_eq!(toward(1).unwrap().cost(), 200);
    assert_eq!(toward(2), Err(Error::CostOverflow { type_name: "u8" }));
}

#[test]
fn ida_star_gives_up_on_few_states() {
    let limits = Limits::default().max_work(20_000_000);
    for (side, cost) in [(2, 1), (40, 1), (12, 0)] {
        let grid = Grid::from_fn(side + 2, side, |cell| cell.x != side as i32).unwrap();
        let board = Board::new(grid, Rule::orthogonal()).with_cost(|_, _, _| cost);
        let search = ida_star(&board, ORIGIN).limits(limits.clone());
        assert_eq!(search.path_to(&Cell::new(side as i32 + 1, 0)), Ok(None));
    }
    let endless = from_fn(|&n: &u64, out| out.push((), n + 1)).with_cost(|_, _, _| 1u32);
    let lost = ida_star(&endless, 1).limits(Limits::default().max_work(100_000)).path_to(&0);
    assert!(matches!(lost, Err(Error::Limit { resource: Resource::Work, .. })));
}

#[test]
fn an_audit_finds_bad_costs_and_estimates() {
    let ring = from_fn(|&n: &u8, out| out.push((), (n + 1) % 9));
    let refund = ring.with_cost(|&from, _, _| 6 - i32::from(from)).indexed(9, |&n| n.into());
    assert_eq!(audit(&refund, 0, 7), Ok(7));
    assert!(matches!(audit(&refund, 0, 9), Err(Error::BadCost { from, .. }) if from == "7"));
    let graph = Edges(vec![(0, 1, 1.0), (1, 2, f64::NAN)]);
    assert!(matches!(astar(&graph, 0).audit(|_| false, 9), Err(Error::BadCost { .. })));

    for_seeds(200, |rng| {
        let graph = random::edges(rng, 10, |rng| f64::from(rng.u8(..9)) / 10.0);
        let left = |node: &u8| crate::oracle::costs(&graph, &[*node]).get(&9).copied();
        let reached = crate::oracle::costs(&graph, &[0]);
        let (wrong, excess) = (rng.u8(..10), pick(rng, &[0.0, 0.001]));
        let guess =
            |node: &u8| left(node).unwrap_or(f64::INFINITY) + f64::from(*node == wrong) * excess;
        let audited = ida_star(&graph, 0).estimate(guess).audit(|&node| node == 9, 99);
        if excess > 0.0 && reached.contains_key(&wrong) && left(&wrong).is_some() {
            assert!(
                matches!(audited, Err(Error::Overestimate { state, .. }) if state == wrong.to_string())
            );
        } else {
            assert_eq!(audited, Ok(reached.len()));
        }
    });
}

#[test]
fn large_costs_tie_as_small_ones_do() {
    for (x, y) in (1..20u8).flat_map(|x| (1..20).map(move |y| (x, y))) {
        let graph = Edges(vec![(0, 1, x), (1, 2, y), (0, 2, x + y)]);
        for scale in [1e5 / 3.0, 1e7 / 3.0, 1e17 / 3.0, 1e18 / 7.0, 1e23] {
            let wide = (&graph).with_cost(|_, &label, _| f64::from(graph.0[label].2) * scale);
            let narrow =
                (&graph).with_cost(|_, &label, _| f32::from(graph.0[label].2) * scale as f32);
            assert_eq!(
                [routes(&wide, 0, 2), routes(&narrow, 0, 2)],
                [Some(2); 2],
                "{x} {y} {scale}"
            );
        }
    }
}
