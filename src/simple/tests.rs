//! Every plan against brute force, on seeded multigraphs.

use dashu_int::UBig;
use fastrand::Rng;

use super::colours::Colours;
use super::dp::{OrderSearch, Subsets};
use super::explore::{Explored, explore};
use super::network::Network;
use super::plan::{Plan, Question, rank};
use super::problem::{Gain, Problem, Shape};
use super::{solve, warnsdorff};
use crate::digraph::no_data;
use crate::limits::Budget;
use crate::number::Arithmetic;
use crate::query::{Goal, Query};
use crate::store::Id;
use crate::{Board, Cell, Grid, Limits, MoveSet, Rule, from_fn};

fn rounds() -> u64 {
    std::env::var("MOVESET_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn budget() -> Budget {
    Limits::default().start().unwrap()
}

/// Sparse or dense, two-way or not, with corridors, loops and parallel moves.
fn random_problem(rng: &mut Rng) -> Problem {
    let states = rng.usize(1..=13);
    let (is_symmetric, is_acyclic) = (rng.bool(), rng.u8(..8) == 0);
    let mut moves = Vec::new();
    let density = if is_symmetric { 2.0 } else { 3.5 } * if states < 8 { 2.0 } else { 1.0 };
    for _ in 0..(states as f64 * density * (0.4 + 0.8 * rng.f64())) as usize {
        let (from, to, gain) = (rng.usize(..states), rng.usize(..states), rng.u128(..9));
        moves.push(if is_acyclic { (from.min(to), from.max(to), gain) } else { (from, to, gain) });
        moves.extend(is_symmetric.then_some((to, from, gain)));
    }
    let rules = from_fn(|&state: &usize, out| {
        out.extend(moves.iter().filter(|known| known.0 == state).map(|&(_, to, gain)| (gain, to)));
    });
    let mut some =
        || Vec::from_iter((0..[1, 1, 2, 9][rng.usize(..4)]).map(|_| rng.usize(..states)));
    let (starts, goals) = (some(), some());
    let length = rng.u64(..=states as u64);
    let shapes = [
        Shape::AnyLength,
        Shape::Exactly(length),
        Shape::AtMost(length),
        Shape::OpenTour,
        Shape::ClosedTour,
    ];
    let shape = shapes[rng.usize(..shapes.len())];
    let goal = if shape == Shape::ClosedTour || rng.u8(..4) == 0 {
        Goal::Anywhere
    } else {
        Goal::AnyOf(&goals)
    };
    let query = Query::from_starts(&rules, starts.into_iter()).unwrap();
    let explored =
        explore(&query, (goal, shape), Question::List, |_, gain, _| gain, &mut budget()).unwrap();
    let Explored { problem, data, .. } = explored.unwrap();
    Problem { gains: if shape.is_tour() { Vec::new() } else { data }, ..problem }
}

/// The nodes and the gain of every path. A closed tour is listed from the first start only.
fn brute_force(problem: &Problem) -> Vec<(Vec<Id>, Gain)> {
    let starts = if problem.shape == Shape::ClosedTour { 1 } else { problem.starts };
    let mut waiting = Vec::from_iter((0..starts).map(|start| (vec![start], 0)));
    let mut paths = Vec::new();
    while let Some((path, gain)) = waiting.pop() {
        let (end, moves) = (path[path.len() - 1], path.len() as u64 - 1);
        let fits = match problem.shape {
            Shape::AnyLength => true,
            Shape::Exactly(length) => moves == length,
            Shape::AtMost(length) => moves <= length,
            Shape::OpenTour => path.len() == problem.nodes(),
            Shape::ClosedTour => false,
        };
        for (number, &to) in problem.graph.edge_numbers(end).zip(problem.graph.row(end)) {
            let longer =
                ([&path[..], &[to]].concat(), gain + problem.gains.get(number).unwrap_or(&0));
            if !path.contains(&to) {
                waiting.push(longer);
            } else if problem.shape == Shape::ClosedTour && to == 0 && path.len() == problem.nodes()
            {
                paths.push(longer);
            }
        }
        if fits && problem.goals.contains(&end) {
            paths.push((path, gain));
        }
    }
    paths.sort();
    paths
}

/// Each plan that can answer any question, with good and bad orders for the frontier.
fn plans(network: &Network) -> Vec<Plan<'_>> {
    let order = |effort| {
        Plan::Frontier(
            OrderSearch::new(network, &mut budget())
                .unwrap()
                .finish(effort, effort, &mut budget())
                .unwrap(),
        )
    };
    let subsets = Subsets::new(network, &mut budget()).unwrap().unwrap();
    vec![Plan::Backtrack, order(0.0), order(1e6), Plan::Subsets(subsets)]
}

fn check_counts(plan: &Plan, (problem, network): (&Problem, &Network), paths: &[(Vec<Id>, Gain)]) {
    let of_length = |moves| paths.iter().filter(|path| path.0.len() as u64 == moves + 1).count();
    let expected = match problem.shape {
        Shape::AtMost(length) => (0..=length).map(of_length).collect(),
        Shape::ClosedTour => vec![paths.len() * problem.starts as usize],
        _ => vec![paths.len()],
    };
    for arithmetic in [Arithmetic::UNBOUNDED, Arithmetic::modulo(7).unwrap()] {
        let mut found =
            solve::count_by(plan, (problem, network), arithmetic, &mut budget()).unwrap();
        found.resize(expected.len().max(found.len()), UBig::ZERO);
        let reduced = |counts: Vec<UBig>| {
            Vec::from_iter(counts.into_iter().map(|count| arithmetic.reduce(count)))
        };
        assert_eq!(reduced(found), reduced(expected.iter().map(|&count| count.into()).collect()));
    }
}

fn check_paths(plan: &Plan, network: &Network, paths: &[(Vec<Id>, Gain)]) {
    let best = solve::best_by(plan, network, &mut budget())
        .unwrap()
        .map(|arcs| solve::trace(network, arcs, 0));
    if network.shape.most_moves().is_none() {
        let greatest = paths.iter().map(|path| path.1).max();
        assert_eq!(best.is_some(), greatest.is_some());
        assert!(best.zip(greatest).is_none_or(|best| paths.contains(&best)));
    }
    if !matches!(network.shape, Shape::AtMost(_)) && paths.len() < 3000 {
        let diagram = solve::list_by(plan, network, &mut budget()).unwrap();
        let mut listed = Vec::new();
        if let Some(diagram) = diagram {
            assert_eq!(*diagram.count(), paths.len().into());
            let path = |rank: usize| diagram.nth(rank.into());
            listed.extend(
                (0..paths.len())
                    .map(path)
                    .map(|(arcs, variant)| (solve::trace(network, arcs, 0), variant)),
            );
        }
        listed.sort();
        listed.dedup();
        assert!(listed.iter().map(|path| &path.0).eq(paths.iter().map(|path| &path.0)));
    }
}

#[test]
fn every_plan_agrees_with_brute_force() {
    let check = |seed| {
        let rng = &mut Rng::with_seed(seed);
        let problem = random_problem(rng);
        let paths = brute_force(&problem);
        let Some(network) = solve::network(&problem, &mut budget()).unwrap() else {
            return assert!(paths.is_empty());
        };
        for plan in plans(&network) {
            check_counts(&plan, (&problem, &network), &paths);
            check_paths(&plan, &network, &paths);
        }
        if problem.shape.most_moves().is_some() {
            check_counts(
                &Plan::MeetInTheMiddle { tail: rng.usize(1..6) },
                (&problem, &network),
                &paths,
            );
        }
    };
    for seed in 0..2500 * rounds() {
        assert!(std::panic::catch_unwind(|| check(seed)).is_ok(), "seed {seed} fails");
    }
}

#[test]
fn what_the_heuristic_finds_is_a_tour_or_a_longest_path() {
    let mut found = 0;
    for seed in 0..6000 * rounds() {
        let problem = Problem { gains: Vec::new(), ..random_problem(&mut Rng::with_seed(seed)) };
        let network = solve::network(&problem, &mut budget()).unwrap();
        let Some(network) = network.filter(|_| problem.shape.most_moves().is_none()) else {
            continue;
        };
        let budget = &mut Limits::default().max_work(20_000).start().unwrap();
        let path = match problem.shape {
            Shape::AnyLength => solve::guess_longest(&problem, &network, budget),
            _ => warnsdorff::find(
                &problem,
                Colours::of(&problem, budget).unwrap().as_ref(),
                0..4,
                budget,
            ),
        };
        if let Ok(Some(path)) = path {
            let paths = brute_force(&problem);
            assert!(paths.iter().any(|known| known.0 == path), "seed {seed}");
            assert!(paths.iter().all(|known| known.0.len() <= path.len()), "seed {seed}");
            found += 1;
        }
    }
    assert!(found > 800, "{found}");
}

fn first_plan<R: MoveSet>(
    rules: &R,
    start: R::State,
    wanted: (Goal<R::State>, Shape),
) -> &'static str {
    let budget = &mut budget();
    let problem = explore(&Query::new(rules, start), wanted, Question::List, no_data, budget)
        .unwrap()
        .unwrap()
        .problem;
    let network = Network::of(&problem, budget).unwrap().unwrap();
    match rank(&network, Question::Count(Arithmetic::UNBOUNDED), budget).unwrap()[0].plan {
        Some(Plan::Backtrack) => "backtrack",
        Some(Plan::MeetInTheMiddle { .. }) => "halves",
        Some(Plan::Frontier(_)) => "frontier",
        Some(Plan::Subsets(_)) => "subsets",
        None => "none",
    }
}

#[test]
fn each_kind_of_job_gets_its_plan() {
    let on = |side, rule| Board::new(Grid::open(side, side).unwrap(), rule);
    let (corner, all) = (Cell::new(0, 0), (Goal::Anywhere, Shape::AnyLength));
    assert_eq!(first_plan(&on(3, Rule::knight()), corner, all), "backtrack");
    assert_eq!(first_plan(&on(10, Rule::orthogonal()), corner, all), "frontier");
    assert_eq!(
        first_plan(&on(8, Rule::knight()), corner, (Goal::Anywhere, Shape::ClosedTour)),
        "frontier"
    );
    assert_eq!(
        first_plan(&on(50, Rule::knight()), corner, (Goal::Anywhere, Shape::Exactly(10))),
        "halves"
    );
    assert_eq!(first_plan(&on(50, Rule::offsets([(1, 0), (0, 1)])), corner, all), "subsets");
    let complete = from_fn(|_: &u8, out| out.extend((0..17).map(|to| ((), to))));
    assert_eq!(first_plan(&complete, 0, (Goal::Anywhere, Shape::OpenTour)), "subsets");
}
