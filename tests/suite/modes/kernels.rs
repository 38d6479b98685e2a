//! Every call on random modal boards.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use moveset::{
    Astar, Bfs, Limits, ModalBoard, MoveSet, MoveSetExt, Walks, Weighted, astar, bfs, ida_star,
    walks,
};

use super::model::{Model, State, wander};
use crate::oracle::{self, assert_cheapest, assert_legal};
use crate::random::{for_seeds, pick};

fn on_boards(
    seeds: u64,
    states: u32,
    check: impl Fn(&mut Rng, &Model, &ModalBoard<usize>, &[State]) + std::panic::RefUnwindSafe,
) {
    for_seeds(seeds, |rng| {
        let (model, board) = Model::random(rng, states);
        let starts =
            Vec::from_iter((0..pick(rng, &[1, 1, 1, 3, 30])).map(|_| model.any_state(rng)));
        check(rng, &model, &board, &starts);
    });
}

/// One state near the starts, some anywhere, or a cell in every mode.
fn goals(rng: &mut Rng, model: &Model, board: &ModalBoard<usize>, starts: &[State]) -> Vec<State> {
    match rng.u8(..5) {
        0 => vec![wander(rng, model, starts[0])],
        1 | 2 => (0..pick(rng, &[1, 1, 3, 100])).map(|_| model.any_state(rng)).collect(),
        _ => (0..pick(rng, &[1, 1, 2])).flat_map(|_| board.at(model.any_state(rng).0)).collect(),
    }
}

#[test]
fn moves_and_their_costs_are_the_models() {
    on_boards(150, 600, |rng, model, board, _| {
        let mut indices = HashMap::new();
        for state in (0..200).map(|_| model.any_state(rng)) {
            let mut moves = Vec::from_iter(board.moves_from(&state));
            moves.sort_unstable();
            assert_eq!(moves, Vec::from_iter(model.moves_from(&state)));
            for (label, to) in &moves {
                assert_eq!(board.cost(&state, label, to), model.cost(&state, label, to));
            }
            assert!(Some(board.index(&state)) < board.index_len());
            assert_eq!(*indices.entry(board.index(&state)).or_insert(state), state);
        }
    });
}

#[test]
fn fewest_moves_are_the_models() {
    on_boards(200, 30_000, |rng, model, board, starts| {
        let within = pick(rng, &[u64::MAX, u64::MAX, 70, 9]);
        let mut expected = oracle::distances(model, starts);
        expected.retain(|_, distance| *distance <= within);
        let search = Bfs::from_starts(board, starts).unwrap().within(within);
        let distances = search.distances().unwrap();
        assert_eq!(HashMap::from_iter(distances.iter()), expected);
        assert_eq!(
            (distances.len(), Some(&distances.max())),
            (expected.len(), expected.values().max())
        );
        let reached = search.reachable().unwrap();
        assert_eq!(HashSet::<State>::from_iter(reached.iter()), expected.keys().copied().collect());
        let mut sizes = vec![0; distances.max() as usize + 1];
        expected.values().for_each(|&distance| sizes[distance as usize] += 1);
        assert_eq!(search.layer_sizes(), Ok(sizes));
        for _ in 0..8 {
            let goals = goals(rng, model, board, starts);
            let least = goals.iter().filter_map(|goal| expected.get(goal).copied()).min();
            assert_eq!(search.distance_to_any(&goals), Ok(least));
            let paths =
                [search.path_to_any(&goals), search.path_where(|state| goals.contains(state))];
            for path in paths.map(Result::unwrap) {
                assert_eq!(path.as_ref().map(|path| path.steps()), least);
                path.inspect(|path| assert_legal(model, path, starts, path.end()))
                    .inspect(|path| assert!(goals.contains(path.end())));
            }
            let path = distances.path_to(&goals[0]).unwrap();
            let path = path.inspect(|path| assert_legal(model, path, starts, &goals[0]));
            assert_eq!(path.map(|path| path.steps()).as_ref(), expected.get(&goals[0]));
            assert_eq!(reached.contains(&goals[0]), expected.contains_key(&goals[0]));
        }
    });
}

#[test]
fn routes_are_cheapest() {
    on_boards(300, 30_000, |rng, model, board, starts| {
        let costs = model.dijkstra(starts);
        let search = Astar::from_starts(board, starts).unwrap();
        for _ in 0..8 {
            let goals = goals(rng, model, board, starts);
            let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
            let route = match rng.u8(..4) {
                0 => search.path_where(|state| goals.contains(state)).unwrap(),
                _ => search.path_to_any(&goals).unwrap(),
            };
            let end = route.as_ref().map_or(goals[0], |route| *route.path().end());
            assert!(goals.contains(&end));
            assert_cheapest(model, route, starts, &end, least);
        }
    });
}

#[test]
fn costs_and_ranges_are_complete() {
    on_boards(200, 20_000, |rng, model, board, starts| {
        let all = model.dijkstra(starts);
        let mut sorted = Vec::from_iter(all.values().copied());
        sorted.sort_unstable_by(f64::total_cmp);
        let edge = sorted[rng.usize(..sorted.len()) / pick(rng, &[1, 30])];
        // A limit on states that is below all of them rules out the sweeps.
        let len = board.index_len().unwrap();
        let most_states =
            if all.len() < len && rng.u8(..4) == 0 { len as u64 - 1 } else { u64::MAX };
        let search = Astar::from_starts(board, starts)
            .unwrap()
            .limits(Limits::default().max_states(most_states));
        for most in [f64::INFINITY, edge, (edge - 0.5).max(0.0)] {
            let (found, mut expected) = (search.costs_within(most).unwrap(), all.clone());
            expected.retain(|_, cost| *cost <= most);
            assert_eq!(found.len(), expected.len(), "within {most}");
            assert!(HashMap::from_iter(found.iter()) == expected, "within {most}");
            for state in (0..8).map(|_| model.any_state(rng)) {
                let cost = expected.get(&state).copied();
                assert_eq!(found.get(&state), cost);
                assert_cheapest(model, found.path_to(&state).unwrap(), starts, &state, cost);
            }
        }
    });
}

#[test]
fn counts_are_the_models() {
    on_boards(200, 2500, |rng, model, board, starts| {
        let steps = pick(rng, &[0, 1, 3, 8, 20, 45]);
        let table = oracle::walk_table(model, starts, steps);
        let walks = Walks::from_starts(board, starts).unwrap();
        let last = &table[steps as usize];
        assert!(&HashMap::from_iter(walks.table(steps).unwrap()) == last);
        assert_eq!(walks.count(steps), Ok(last.values().sum::<num_bigint::BigUint>()));
        for _ in 0..3 {
            let goals = goals(rng, model, board, starts);
            let to_goals = |layer: &HashMap<State, _>| {
                layer
                    .iter()
                    .filter(|(state, _)| goals.contains(state))
                    .map(|(_, count)| count)
                    .sum()
            };
            let counts: Vec<num_bigint::BigUint> = table.iter().map(to_goals).collect();
            let walks = walks.clone().to_any(&goals);
            let modulus = pick(rng, &[1_000_000_007, u32::MAX.into(), u64::MAX - 58]);
            assert_eq!(
                walks.count_mod(steps, modulus).map(Into::into),
                Ok(&counts[steps as usize] % modulus)
            );
            assert_eq!(walks.count(steps).as_ref(), Ok(&counts[steps as usize]));
            assert_eq!(walks.counts(steps), Ok(counts));
        }
    });
}

#[test]
fn the_other_calls_agree_with_the_model() {
    on_boards(100, 300, |rng, model, board, starts| {
        let (start, steps) = (starts[0], pick(rng, &[0, 2, 7, 300]));
        let goal = wander(rng, model, start);
        let far = pick(rng, &[1000, 10u64.pow(18)]);
        assert_eq!(
            walks(board, start).to(&goal).count_mod(far, 1_000_000_007),
            walks(model, start).to(&goal).count_mod(far, 1_000_000_007)
        );
        assert_eq!(
            HashSet::<State>::from_iter(bfs(board, start).reachable_in_exactly(steps).unwrap()),
            HashSet::from_iter(bfs(model, start).reachable_in_exactly(steps).unwrap())
        );
        assert_eq!(
            bfs(board, start).all_paths_to(&goal).unwrap().unwrap().count::<u128>(),
            bfs(model, start).all_paths_to(&goal).unwrap().unwrap().count::<u128>()
        );
        let costs = model.dijkstra(&[start]);
        let cost = Some(costs[&goal]);
        let filtered = board.filter_moves(|_, _, _| true);
        assert_cheapest(
            model,
            astar(&filtered, start).path_to(&goal).unwrap(),
            &[start],
            &goal,
            cost,
        );
        if let Ok(route) =
            ida_star(board, start).limits(Limits::default().max_work(100_000)).path_to(&goal)
        {
            assert_cheapest(model, route, &[start], &goal, cost);
        }
        if let Ok(all) = astar(board, start).all_paths_to(&goal) {
            assert_eq!(all.unwrap().cost().ok(), cost);
        }
        let aim = model.any_state(rng);
        let gap = |state: &State| 2 * state.0.taxicab_distance(aim.0) + u64::from(*state != aim);
        let route = astar(board, start).path_toward(&aim, gap).unwrap();
        assert_eq!(Some(gap(route.path().end())), costs.keys().map(gap).min());
    });
}
