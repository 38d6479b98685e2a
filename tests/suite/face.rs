//! What every engine has alike, and what an engine of one's own can use.

use std::collections::{HashMap, HashSet};

use moveset::{
    Astar, Bfs, Board, Cell, CostDelegate, Delegate, Error, Grid, IdaStar, Limits, MoveSet,
    MoveSetExt, Moves, Offset, Path, Rule, Walks, Weighted, astar, audit, bfs, from_fn, ida_star,
    walks,
};
use num_bigint::BigUint;

use crate::oracle;
use crate::random::{self, Edges, for_seeds, pick, tiers};
use crate::search::{ORIGIN, open};

#[test]
fn every_engine_takes_many_starts_and_goals() {
    for_seeds(300, |rng| {
        let graph = random::edges(rng, 24, |rng| rng.u32(1..4));
        let starts = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.u8(..24)));
        let goals = Vec::from_iter((0..pick(rng, &[0, 1, 3, 12])).map(|_| rng.u8(..24)));
        let is_goal = |node: &u8| goals.contains(node);
        let distance =
            goals.iter().filter_map(|goal| oracle::distances(&graph, &starts).remove(goal)).min();
        let cost =
            goals.iter().filter_map(|goal| oracle::costs(&graph, &starts).remove(goal)).min();

        let search = Bfs::from_starts(&graph, &starts).unwrap();
        assert_eq!(
            [search.distance_to_any(&goals), search.distance_where(is_goal)],
            [Ok(distance), Ok(distance)]
        );
        assert_eq!(
            search.all_paths_to_any(&goals).unwrap().map(|all| all.cost().unwrap()),
            distance
        );
        let best = Astar::from_starts(&graph, starts.clone()).unwrap();
        assert_eq!([best.cost_to_any(&goals), best.cost_where(is_goal)], [Ok(cost), Ok(cost)]);
        assert_eq!(best.all_paths_to_any(&goals).unwrap().map(|all| all.cost().unwrap()), cost);
        let deep = IdaStar::from_starts(&graph, &starts).unwrap();
        assert_eq!([deep.cost_to_any(&goals), deep.cost_where(is_goal)], [Ok(cost), Ok(cost)]);
        let last = oracle::walk_table(&graph, &starts, 6).remove(6);
        let count: BigUint =
            last.iter().filter(|(node, _)| is_goal(node)).map(|(_, count)| count).sum();
        assert_eq!(Walks::from_starts(&graph, &starts).unwrap().to_any(&goals).count(6), Ok(count));
    });
    let nobody: [u8; 0] = [];
    assert!(matches!(Bfs::from_starts(&Edges::<u8>(vec![]), nobody), Err(Error::Invalid(_))));
}

#[test]
fn every_engine_knows_a_goal_off_the_lattice() {
    let (plane, goal) = (Board::new(Grid::unbounded(), Rule::leaper(1, 1)), Cell::new(1, 0));
    let limits = || Limits::default().max_states(100);
    assert!(bfs(&plane, ORIGIN).limits(limits()).all_paths_to(&goal).unwrap().is_none());
    assert!(astar(&plane, ORIGIN).limits(limits()).all_paths_to(&goal).unwrap().is_none());
    assert_eq!(ida_star(&plane, ORIGIN).limits(limits()).path_to(&goal), Ok(None));
    let to_goal = walks(&plane, ORIGIN).limits(limits()).to(&goal);
    assert_eq!([to_goal.count_paths(), to_goal.count_at_most(1 << 40)], [Ok(0u8), Ok(0)]);
    assert!(to_goal.paths(1 << 40).unwrap().is_empty());
}

#[test]
fn multiplicities_weigh_every_count() {
    for_seeds(150, |rng| {
        let mut board = Board::new(random::grid(rng, 6), random::rule(rng));
        let mut start = |rng: &mut fastrand::Rng| {
            (random::cell(rng, &mut board), rng.u64(1..) >> pick(rng, &[2, 20, 61]) | 1)
        };
        let starts = [start(rng), start(rng), start(rng)];
        let goals = [random::cell(rng, &mut board), random::cell(rng, &mut board)];
        let (steps, modulus) = (pick(rng, &[0, 1, 3, 20, 270]), pick(rng, &crate::tiers::MODULI));
        let mut series = vec![BigUint::ZERO; steps as usize + 1];
        for (start, times) in starts {
            for (sum, layer) in series.iter_mut().zip(oracle::walk_table(&board, &[start], steps)) {
                *sum += layer
                    .iter()
                    .filter(|(cell, _)| goals.contains(cell))
                    .map(|(_, count)| count * times)
                    .sum::<BigUint>();
            }
        }
        let last = &series[steps as usize];
        for rules in &tiers(&board)[..2] {
            let query = Walks::from_multiset(rules, starts)
                .unwrap()
                .also_from([starts[0].0])
                .to_any(&goals);
            assert_eq!(query.counts::<BigUint>(steps).unwrap(), series);
            assert_eq!(query.count::<BigUint>(steps).unwrap(), *last);
            assert_eq!(oracle::unless_overflow(query.count::<u32>(steps)), last.try_into().ok());
            assert_eq!(BigUint::from(query.count_mod(steps, modulus).unwrap()), last % modulus);
            assert_eq!(query.count_at_most::<BigUint>(steps).unwrap(), series.iter().sum());
            assert_eq!(
                query
                    .table::<BigUint>(steps)
                    .unwrap()
                    .into_iter()
                    .map(|(_, count)| count)
                    .sum::<BigUint>(),
                *last
            );
            assert_eq!(
                oracle::unless_overflow(query.weighted_sum(steps, |_, _, _| 1u128)),
                last.try_into().ok()
            );
            assert_eq!(query.paths(steps).unwrap().count::<BigUint>().unwrap(), *last);
        }
    });
    let fork = Edges(vec![(0, 2, ()), (1, 2, ()), (1, 2, ())]);
    let query = Walks::from_multiset(&fork, [(0, 2), (1, 3)]).unwrap().to(&2);
    let paths = query.paths(1).unwrap();
    assert_eq!((query.count_paths(), paths.iter().count()), (Ok(8u8), 8));
    assert!(paths.iter().eq((0..9u8).map_while(|n| paths.nth(n).unwrap())));
}

#[test]
fn results_can_be_kept_while_the_board_changes() {
    fn keep<T: Clone + Send + 'static>(value: T) -> T {
        value
    }
    let mut board = open(3, 1, Rule::orthogonal());
    let (middle, end) = (Cell::new(1, 0), Cell::new(2, 0));
    let borrowed = bfs(&board, ORIGIN).distances().unwrap();
    assert_eq!(format!("{borrowed:?}"), "Distances[3] {(0, 0): 0, (1, 0): 1, (2, 0): 2}");
    assert_eq!(HashMap::<_, _>::from_iter(&borrowed)[&end], 2);
    let distances = keep(bfs(&board, ORIGIN).distances().unwrap().into_owned());
    let costs = keep(astar(&board, ORIGIN).costs().unwrap().into_owned());
    let reachable = keep(bfs(&board, ORIGIN).reachable().unwrap().into_owned());
    board.set_open(middle, false).unwrap();
    assert_eq!(
        (distances.get(&end), costs.get(&end), reachable.contains(&end)),
        (Some(&2), Some(&2.0), true)
    );
    assert_eq!(
        HashSet::from_iter(bfs(&board, ORIGIN).reachable().unwrap()),
        HashSet::from([ORIGIN])
    );
}

#[test]
fn errors_show_states_as_they_are_described() {
    let flip = from_fn(|&on: &bool, out| out.push((), !on))
        .describe_with(|&on| if on { "on" } else { "off" }.into());
    let free = flip.with_cost(|_, _, _| 0);
    let cycle = Error::Cycle { states: ["off", "on", "off"].map(String::from).into() };
    assert_eq!(astar(&free, false).all_paths_to(&true).unwrap_err(), cycle);
    assert_eq!(walks(&free, false).count_paths::<u8>(), Err(cycle));
    let refund = astar(&flip.with_cost(|_, _, _| -1), false).cost_to(&true);
    assert!(refund.unwrap_err().to_string().contains("from off to on"));
}

struct Level(Board);

impl MoveSet for Level {
    type State = Cell;
    type Move = Offset;

    fn moves(&self, from: &Cell, out: &mut Moves<Offset, Cell>) {
        if from.x < 900 {
            self.0.moves(from, out);
        }
    }

    fn delegate(&self) -> Delegate<'_, Self> {
        Some(&self.0)
    }
}

impl Weighted for Level {
    type Cost = f64;

    fn cost(&self, from: &Cell, label: &Offset, to: &Cell) -> f64 {
        self.0.cost(from, label, to)
    }

    fn cost_delegate(&self) -> CostDelegate<'_, Self> {
        Some(&self.0)
    }
}

#[test]
fn a_delegate_lends_its_kernels_and_is_audited() {
    let (level, corner) = (Level(open(800, 800, Rule::octile())), Cell::new(799, 799));
    let little = |work| Limits::default().max_work(work);
    assert_eq!(bfs(&level, ORIGIN).limits(little(1_500_000)).distance_to(&corner), Ok(Some(799)));
    assert_eq!(
        astar(&level, ORIGIN).limits(little(1_000)).cost_to(&corner),
        Ok(Some(799.0 * 2f64.sqrt()))
    );
    assert!(matches!(bfs(&level, Cell::new(-1, 0)).reachable(), Err(Error::OffBoard { .. })));
    let false_promise = audit(&Level(open(901, 1, Rule::offsets([(0, 0), (1, 0)]))), ORIGIN, 1_000);
    assert!(false_promise.unwrap_err().to_string().contains("not those of the delegate"));
}

#[test]
fn a_failure_in_any_closure_ends_its_query() {
    let failure = Error::Invalid("no".into());
    let broken = from_fn(|_: &u8, out: &mut Moves<(), u8>| out.fail(failure.clone()));
    let graph = Edges(vec![(0, 1, 1)]);
    let is_stuck = |node: &u8| broken.moves_from(node).count() == 0;
    assert_eq!(bfs(&graph, 0).distance_where(is_stuck), Err(failure.clone()));
    assert_eq!(
        astar(&graph, 0).estimate(|node| is_stuck(node).into()).cost_to(&1),
        Err(failure.clone())
    );
    assert_eq!(Moves::new().refill(&broken, &0), Err(failure));
}

#[test]
fn paths_can_be_built() {
    let graph = Edges(vec![(0, 1, ()), (1, 2, ())]);
    assert_eq!(
        Path::through(&graph, vec![0, 1, 2]).unwrap(),
        Path::new(vec![0, 1, 2], vec![0, 1]).unwrap()
    );
    assert_eq!(
        Path::through(&graph, vec![0, 2]),
        Err(Error::Invalid("no move leads from 0 to 2".into()))
    );
    assert!(matches!(Path::through(&graph, vec![]), Err(Error::Invalid(_))));
}
