//! `simple_paths` and `tours` on seeded graphs and boards, against recursion and against each other.

use std::collections::HashSet;

use moveset::{
    BigCount, Board, Cell, Grid, Limits, MoveSet, MoveSetExt, Path, Rule, SimplePaths, Tours, bfs,
    simple_paths, tours,
};

use super::oracle::{PathOf, all_paths, extended};
use crate::random::{self, edges, for_seeds, pick, tiers};
use crate::search::{ORIGIN, open};
use crate::threads::in_pool;

fn assert_lists<S, M>(set: moveset::SimplePathSet<S, M>, expected: &[Path<S, M>])
where
    Path<S, M>: Eq + std::hash::Hash + std::fmt::Debug,
    S: Clone,
    M: Clone,
{
    assert_eq!((set.count(), set.is_empty()), (Ok(expected.len()), expected.is_empty()));
    let listed = Vec::from_iter(set.iter());
    assert_eq!(HashSet::<_>::from_iter(&listed), HashSet::from_iter(expected));
    assert_eq!(set.nth(listed.len() / 2).unwrap().as_ref(), listed.get(listed.len() / 2));
    assert_eq!(set.nth(listed.len()), Ok(None));
}

/// `states` is the number that a tour must meet.
fn check<R>(rules: &R, starts: &[R::State], goals: Option<&[R::State]>, states: usize)
where
    R: MoveSet<State: std::fmt::Debug, Move: Eq + std::hash::Hash + std::fmt::Debug> + ?Sized,
{
    let anywhere = all_paths(rules, starts, &|_| false);
    let paths = Vec::from_iter(
        anywhere
            .iter()
            .filter(|path| goals.is_none_or(|goals| goals.contains(path.end())))
            .cloned(),
    );
    let of_length = |steps: usize| {
        Vec::from_iter(paths.iter().filter(|path| path.moves().len() == steps).cloned())
    };
    let (mut query, mut open) = (
        SimplePaths::from_starts(rules, starts).unwrap(),
        Tours::from_starts(rules, starts).unwrap(),
    );
    let closed = open.clone().closed();
    if let Some(goals) = goals {
        (query, open) = (query.to_any(goals), open.to_any(goals));
    }

    assert_eq!(query.count_all(), Ok(paths.len()));
    assert_eq!(query.count_all_mod(5), Ok(paths.len() as u64 % 5));
    assert_eq!(
        query.counts(states as u64),
        Ok(Vec::from_iter((0..=states).map(|steps| of_length(steps).len())))
    );
    assert_eq!(query.count(states as u64 / 2), Ok(of_length(states / 2).len()));
    let longest = query.longest().unwrap();
    assert_eq!(longest.as_ref().map(Path::steps), paths.iter().map(Path::steps).max());
    assert!(longest.is_none_or(|longest| paths.contains(&longest)));
    assert_lists(query.all_paths().unwrap(), &paths);
    assert_lists(query.paths(states as u64 / 2).unwrap(), &of_length(states / 2));

    let closings = |path: &PathOf<R>| {
        let back = rules.moves_from(path.end()).filter(|(_, to)| to == path.start());
        Vec::from_iter(back.map(|(label, to)| extended(path, label, to)))
    };
    let cycles = Vec::from_iter(
        anywhere.iter().filter(|path| path.states().len() == states).flat_map(closings),
    );
    for (query, expected) in [(open, of_length(states - 1)), (closed, cycles)] {
        assert_eq!(query.count(), Ok(expected.len()));
        assert!(query.find().unwrap().map_or(expected.is_empty(), |tour| expected.contains(&tour)));
        assert_lists(query.all_paths().unwrap(), &expected);
    }
}

#[test]
fn multigraphs_agree_with_recursion() {
    for_seeds(500, |rng| {
        let nodes = rng.u8(1..9);
        let mut rules =
            edges(rng, nodes, |rng| pick(rng, &[0.0, 0.5, 1.0, 2.0, 7.0, f64::INFINITY]));
        if rng.bool() {
            rules.0.truncate(14);
            rules.0.extend(rules.0.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
        }
        let mut some =
            |counts: &[usize]| Vec::from_iter((0..pick(rng, counts)).map(|_| rng.u8(..nodes)));
        let (starts, goals) = (some(&[1, 1, 3]), some(&[0, 1, 1, 1, 3]));
        let states = bfs(&rules, starts[0]).also_from(starts.clone()).reachable().unwrap().len();
        check(&rules, &starts, rng.bool().then_some(&goals), states);

        let cost = |path: &Path<u8, usize>| {
            path.moves().iter().map(|&label| rules.0[label].2).fold(0.0, |a, b| a + b)
        };
        let mut paths = all_paths(&rules, &starts, &|_| false);
        paths.retain(|path| goals.contains(path.end()) && cost(path).is_finite());
        let route = SimplePaths::from_starts(&rules, &starts)
            .unwrap()
            .to_where(|node| goals.contains(node))
            .costliest()
            .unwrap();
        assert_eq!(
            route.as_ref().map(|route| route.cost()),
            paths.iter().map(cost).reduce(f64::max)
        );
        assert!(
            route.is_none_or(
                |route| paths.contains(route.path()) && cost(route.path()) == route.cost()
            )
        );
    });
}

#[test]
fn boards_agree_with_recursion() {
    for_seeds(250, |rng| {
        let random::Case { board, starts, goal } = random::case(rng, 4);
        let few = Limits::default().max_work(20_000);
        if starts.iter().any(|&start| {
            moveset::dfs(&board, start).limits(few.clone()).count_where::<u8>(|_| false).is_err()
        }) {
            return;
        }
        let cells = board.grid().cells().filter(|&cell| board.grid().is_open(cell)).count();
        let goals = rng.bool().then_some([goal]);
        check(&board, &starts, goals.as_ref().map(|goals| &goals[..]), cells);
        check(&(&board).filter_moves(|_, _, _| true), &starts, None, cells);
    });
}

/// These are too many for recursion, so the frontier, the halves and the tallies check each other.
#[test]
fn larger_boards_agree_across_questions_and_threads() {
    for_seeds(14, |rng| {
        let one_way = Rule::offsets([(1, 0), (0, 1), (-1, -1), (0, -1)]);
        let (side, rule) = pick(
            rng,
            &[(9, Rule::orthogonal()), (7, Rule::king()), (6, Rule::knight()), (7, one_way)],
        );
        let (width, height) = (rng.u32(side - 1..=side), rng.u32(side - 1..=side + 1));
        let mut board =
            Board::new(Grid::from_fn(width, height, |_| rng.u8(..12) > 0).unwrap(), rule);
        let [start, goal] = [(); 2].map(|()| random::cell(rng, &mut board));
        let query = simple_paths(&board, start).to(&goal);
        let total: u128 = in_pool(|| query.count_all()).unwrap();
        let by_length: Vec<u128> =
            query.clone().limits(Limits::default().max_threads(1)).counts(100).unwrap();
        assert_eq!(by_length.iter().sum::<u128>(), total);
        assert_eq!(query.count_all_mod(1 << 40), Ok((total % (1 << 40)) as u64));
        let longest = by_length.iter().rposition(|&count| count > 0).map(|steps| steps as u64);
        assert_eq!(query.longest().unwrap().map(|path| path.steps()), longest);
        let steps = rng.usize(6..12);
        for rules in tiers(&board) {
            assert_eq!(
                simple_paths(&rules, start).to(&goal).count(steps as u64),
                Ok(by_length[steps])
            );
        }
    });
}

#[test]
fn the_plane_agrees_with_a_closure_and_with_recursion() {
    for_seeds(40, |rng| {
        let offsets =
            Vec::from_iter((0..rng.usize(2..6)).map(|_| (rng.i32(-2..=2), rng.i32(-1..=1))));
        let rule = pick(
            rng,
            &[
                Rule::orthogonal(),
                Rule::hex(),
                Rule::offsets(offsets.clone()),
                Rule::offsets(offsets),
            ],
        );
        let plane = Board::new(Grid::unbounded(), rule);
        let counts: Vec<u64> = simple_paths(&plane, Cell::new(5, -9)).counts(11).unwrap();
        assert_eq!(
            simple_paths(&(&plane).filter_moves(|_, _, _| true), ORIGIN).counts(11).as_ref(),
            Ok(&counts)
        );
        let short = all_paths(&plane, &[ORIGIN], &|path| path.steps() == 5);
        assert_eq!(short.iter().filter(|path| path.steps() == 5).count() as u64, counts[5]);
    });
}

#[test]
fn a_tour_is_found_just_where_one_is_counted() {
    for_seeds(150, |rng| {
        let one_way = Rule::offsets([(1, 0), (0, 1), (-1, -1), (-1, 0), (0, -2)]);
        let rule = pick(rng, &[Rule::orthogonal(), Rule::knight(), Rule::hex(), one_way]);
        let (width, height, holes) = (rng.u32(3..=5), rng.u32(3..=9), pick(rng, &[0, 1, 3]));
        let mut board =
            Board::new(Grid::from_fn(width, height, |_| rng.u8(..30) >= holes).unwrap(), rule);
        let [start, goal] = [(); 2].map(|()| random::cell(rng, &mut board));
        let cells = board.grid().cells().filter(|&cell| board.grid().is_open(cell)).count();
        let open = tours(&board, start);
        for (query, end) in [
            (open.clone().closed(), Some(start)),
            (open.clone().to(&goal), Some(goal)),
            (open, None),
        ] {
            let tour = query.find().unwrap();
            assert_eq!(tour.is_some(), query.count::<BigCount>() != Ok(0u8.into()));
            if let Some(tour) = tour {
                assert_eq!(Path::through(&board, tour.states().to_vec()).as_ref(), Ok(&tour));
                assert_eq!((HashSet::<_>::from_iter(&tour).len(), *tour.start()), (cells, start));
                assert!(tour.steps() <= cells as u64 && end.is_none_or(|end| *tour.end() == end));
            }
        }
    });
}

#[test]
fn samples_are_uniform() {
    let board = open(3, 3, Rule::orthogonal());
    let set = simple_paths(&board, ORIGIN).to(&Cell::new(2, 2)).all_paths().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let samples = Vec::from_iter((0..6000).map(|_| set.sample(|| rng.u64(..)).unwrap().unwrap()));
    assert_eq!(set.count(), Ok(12));
    for path in set {
        assert!((400..600).contains(&samples.iter().filter(|&sample| *sample == path).count()));
    }
}
