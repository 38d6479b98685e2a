//! Every call on random boards, before and after random edits.

use std::collections::HashMap;

use fastrand::Rng;
use moveset::{
    Astar, Bfs, Board, Cell, Limits, MoveSet, MoveSetExt, Offset, Route, Walks, Weighted, astar,
};

use super::model::{Graph, Model, assert_near, dijkstra, reversed};
use crate::oracle::{self, assert_legal};
use crate::random::{for_seeds, pick};

/// Runs `check` on a random board with some starts, and again after edits.
fn on_boards(
    seeds: u64,
    longest: u32,
    check: impl Fn(&mut Rng, &Model, &Board, &[Cell]) + std::panic::RefUnwindSafe,
) {
    for_seeds(seeds, |rng| {
        let (mut model, mut board) = Model::random(rng, longest);
        for edits in [0, pick(rng, &[1, 10, 200])] {
            (0..edits).for_each(|_| model.edit(rng, &mut board));
            let starts = Vec::from_iter(
                (0..pick(rng, &[1, 1, 1, 3, 40])).map(|_| model.open_cell(rng, &mut board)),
            );
            check(rng, &model, &board, &starts);
        }
    });
}

/// A limit on states that is below the cells rules out the sweeps.
fn any_kernel(rng: &mut Rng, board: &Board) -> Limits {
    let cells = board.index_len().unwrap() as u64;
    let has_wall = board.grid().cells().any(|cell| !board.grid().is_open(cell));
    Limits::default().max_states(if has_wall && rng.u8(..4) == 0 { cells - 1 } else { u64::MAX })
}

fn open_cells(rng: &mut Rng, model: &Model, count: usize) -> Vec<Cell> {
    (0..count).map(|_| model.any_cell(rng)).filter(|&cell| model.is_open[cell]).collect()
}

#[track_caller]
fn assert_route(
    graph: &Graph,
    route: Option<&Route<Cell, Offset, f64>>,
    starts: &[Cell],
    expected: Option<&f64>,
) {
    assert_near(route.map(Route::cost), expected);
    let Some(path) = route.map(Route::path) else { return };
    let cost = |(pair, &label): (&[Cell], &Offset)| {
        graph[pair[0]]
            .iter()
            .find(|step| (step.0, step.1) == (label, pair[1]))
            .expect("a legal move")
            .2
    };
    assert!(starts.contains(path.start()));
    assert_near(Some(path.states().windows(2).zip(path.moves()).map(cost).sum()), expected);
}

#[test]
fn moves_and_their_costs_are_the_models() {
    on_boards(100, 30, |_, model, board, _| {
        let graph = model.graph();
        for (cell, expected) in &graph {
            let mut moves = Vec::from_iter(board.moves_from(&cell));
            let mut expected = expected.clone();
            moves.sort_unstable();
            expected.sort_unstable_by_key(|&(way, to, _)| (way, to));
            assert_eq!((moves.len(), board.grid().cost(cell)), (expected.len(), model.cost(cell)));
            for (listed, (way, to, cost)) in moves.into_iter().zip(expected) {
                assert_eq!(listed, (way, to));
                assert_near(Some(board.cost(&cell, &way, &to)), Some(&cost));
                assert!(!board.is_reversible() || graph[to].iter().any(|back| back.1 == cell));
                assert!(to == cell || board.beside(to).contains(&cell));
            }
        }
        assert_eq!(board.grid().to_string().parse().as_ref(), Ok(board.grid()));
    });
}

#[test]
fn routes_are_cheapest() {
    on_boards(300, 110, |rng, model, board, starts| {
        let graph = model.graph();
        let costs = dijkstra(&graph, starts);
        let search = Astar::from_starts(board, starts).unwrap();
        let mut near = starts[0];
        for _ in 0..12 {
            near = graph[near].get(rng.usize(..4)).map_or(near, |step| step.1);
            let count = pick(rng, &[1, 1, 1, 2, 5, 30, 300]);
            let far = open_cells(rng, model, count);
            let beside = board.beside(model.any_cell(rng));
            for goals in [far, vec![near], beside] {
                let route = search.path_to_any(&goals).unwrap();
                let least =
                    goals.iter().filter_map(|goal| costs.get(goal)).min_by(|a, b| a.total_cmp(b));
                assert_route(&graph, route.as_ref(), starts, least);
                assert!(route.is_none_or(|route| goals.contains(route.path().end())));
            }
        }
    });
}

#[test]
fn costs_and_ranges_are_complete() {
    on_boards(200, 90, |rng, model, board, starts| {
        let graph = model.graph();
        let all = dijkstra(&graph, starts);
        let mut sorted = Vec::from_iter(all.values().copied());
        sorted.sort_unstable_by(f64::total_cmp);
        let edge = sorted[rng.usize(..sorted.len()) / pick(rng, &[1, 30])];
        let search = Astar::from_starts(board, starts).unwrap().limits(any_kernel(rng, board));
        for most in [f64::INFINITY, edge, (edge - 1e-3).max(0.0)] {
            let found = search.costs_within(most).unwrap();
            let expected: HashMap<_, _> =
                all.iter().filter(|(_, cost)| **cost <= most * (1.0 + 1e-13)).collect();
            assert_eq!(
                (found.len(), found.iter().count()),
                (expected.len(), expected.len()),
                "within {most}"
            );
            found
                .iter()
                .for_each(|(cell, cost)| assert_near(Some(cost), expected.get(&cell).copied()));
            for cell in open_cells(rng, model, 20) {
                assert_near(found.get(&cell), expected.get(&cell).copied());
                assert_route(
                    &graph,
                    found.path_to(&cell).unwrap().as_ref(),
                    starts,
                    expected.get(&cell).copied(),
                );
            }
        }
    });
}

#[test]
fn flows_lead_to_the_nearest_goal() {
    on_boards(250, 90, |rng, model, board, goals| {
        let graph = model.graph();
        let costs = dijkstra(&reversed(&graph), goals);
        let mut flow =
            board.flow_to_with(open_cells(rng, model, 2), any_kernel(rng, board)).unwrap();
        flow.refill(board, goals).unwrap();
        let mut ends_well = graph.map(|_| false);
        for (cell, moves) in &graph {
            assert_near(flow.cost(cell), costs.get(&cell));
            let Some(next) = flow.next(cell) else {
                assert!(goals.contains(&cell) || !costs.contains_key(&cell), "stuck at {cell}");
                continue;
            };
            let step =
                moves.iter().filter(|step| step.1 == next).map(|step| step.2).reduce(f64::min);
            assert_near(step.map(|step| step + costs[&next]), costs.get(&cell));
            assert!(!goals.contains(&cell));
            let way = std::iter::successors(Some(cell), |&cell| {
                flow.next(cell).filter(|&next| !ends_well[next])
            });
            let way = Vec::from_iter(way.take(costs.len() + 1));
            assert!(way.len() <= costs.len(), "a circle from {cell}");
            way.into_iter().for_each(|cell| ends_well[cell] = true);
        }
        if let Ok(backwards) = board.reversed() {
            let found = Astar::from_starts(&backwards, goals).unwrap().costs().unwrap();
            graph.iter().for_each(|(cell, _)| assert_near(found.get(&cell), costs.get(&cell)));
            assert_eq!(backwards.reversed().as_ref(), Ok(board));
        }
    });
}

#[test]
fn fewest_moves_and_regions_obey_masks() {
    on_boards(150, 120, |rng, model, board, starts| {
        let graph = model
            .graph()
            .map(|moves| Vec::from_iter(moves.iter().map(|&(way, to, _)| (way, to, 1.0))));
        let moves = dijkstra(&graph, starts);
        let within = pick(rng, &[u64::MAX, u64::MAX, 70, 9]);
        let expected = |cell: &Cell| {
            moves.get(cell).map(|&moves| moves as u64).filter(|&moves| moves <= within)
        };
        let search = Bfs::from_starts(board, starts).unwrap().within(within);
        let distances = search.distances().unwrap();
        assert_eq!(distances.len(), moves.keys().filter_map(expected).count());
        assert_eq!(Some(distances.max()), moves.keys().filter_map(expected).max());
        assert_eq!(search.reachable().unwrap().len(), distances.len());
        assert!(distances.iter().all(|(cell, distance)| expected(&cell) == Some(distance)));
        for goal in open_cells(rng, model, 15) {
            for path in [search.path_to(&goal), distances.path_to(&goal)].map(Result::unwrap) {
                let path = path.inspect(|path| assert_legal(board, path, starts, &goal));
                assert_eq!(path.map(|path| path.steps()), expected(&goal));
            }
            let beside = board.beside(goal);
            assert_eq!(
                search.distance_to_any(&beside),
                Ok(beside.iter().filter_map(expected).min())
            );
        }

        let mut both_ways = reversed(&graph);
        graph.iter().for_each(|(cell, moves)| both_ways[cell].extend(moves));
        let (regions, region) = (board.regions().unwrap(), dijkstra(&both_ways, &starts[..1]));
        assert!(
            graph.iter().all(|(cell, _)| (regions.get(cell) == regions.get(starts[0]))
                == region.contains_key(&cell))
        );
    });
}

#[test]
fn counts_obey_masks() {
    on_boards(60, 20, |rng, model, board, starts| {
        let steps =
            if model.steps.len() <= 9 && !model.slides() { pick(rng, &[3, 20, 256]) } else { 3 };
        let expected = oracle::walk_table(board, starts, steps).pop().unwrap();
        let walks = Walks::from_starts(board, starts).unwrap();
        assert_eq!(HashMap::from_iter(walks.table(steps).unwrap()), expected);
        for goal in open_cells(rng, model, 3) {
            let count = expected.get(&goal).cloned().unwrap_or_default();
            let modulus = pick(rng, &[1_000_000_007, u32::MAX.into(), u64::MAX - 58]);
            assert_eq!(
                walks.clone().to(&goal).count_mod(steps, modulus).map(Into::into),
                Ok(&count % modulus)
            );
            assert_eq!(walks.clone().to(&goal).count(steps), Ok(count));
        }
    });
}

#[test]
fn the_general_search_agrees() {
    on_boards(80, 24, |rng, model, board, starts| {
        let (graph, filtered) = (model.graph(), board.filter_moves(|_, _, _| true));
        let costs = dijkstra(&graph, &starts[..1]);
        for goal in open_cells(rng, model, 6) {
            assert_route(
                &graph,
                astar(&filtered, starts[0]).path_to(&goal).unwrap().as_ref(),
                starts,
                costs.get(&goal),
            );
            if let Ok(all) = astar(board, starts[0]).all_paths_to(&goal) {
                assert_near(all.map(|all| all.cost().unwrap()), costs.get(&goal));
            }
        }
    });
}

#[test]
fn the_way_toward_a_goal_has_the_least_gap() {
    on_boards(60, 200, |rng, model, board, starts| {
        if model.steps.len() > 30 {
            return;
        }
        let graph = model.graph();
        let costs = dijkstra(&graph, starts);
        for _ in 0..12 {
            let goal = model.any_cell(rng) + Offset::RIGHT * pick(rng, &[0, 0, 0, 0, 150]);
            let gaps: [fn(Cell, Cell) -> u64; 3] =
                [Cell::taxicab_distance, Cell::king_distance, |a, b| {
                    ((a.x - b.x).pow(2) + (a.y - b.y).pow(2)) as u64
                }];
            let gap = pick(rng, &gaps);
            let route = Astar::from_starts(board, starts)
                .unwrap()
                .path_toward(&goal, |&cell| gap(cell, goal))
                .unwrap();
            let best = costs
                .iter()
                .min_by_key(|&(&cell, cost)| (gap(cell, goal), cost.to_bits()))
                .unwrap();
            assert_eq!(gap(*route.path().end(), goal), gap(*best.0, goal));
            assert_route(&graph, Some(&route), starts, Some(best.1));
        }
    });
}
