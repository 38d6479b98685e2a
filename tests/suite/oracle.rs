//! The textbook algorithms, as plain as they can be written.

use std::collections::{HashMap, VecDeque};
use std::fmt::Debug;

use moveset::{Error, MoveSet, MoveSetExt, Path, Route, Weighted};
use num_bigint::BigUint;

pub fn distances<R: MoveSet + ?Sized>(rules: &R, starts: &[R::State]) -> HashMap<R::State, u64> {
    let mut distances: HashMap<_, _> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut queue: VecDeque<_> = starts.iter().cloned().collect();
    while let Some(state) = queue.pop_front() {
        for (_, next) in rules.moves_from(&state) {
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&state] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

pub fn walks_by_recursion<R: MoveSet + ?Sized>(
    rules: &R,
    from: &R::State,
    to: &R::State,
    steps: u64,
) -> u64 {
    match steps {
        0 => u64::from(from == to),
        _ => rules
            .moves_from(from)
            .map(|(_, next)| walks_by_recursion(rules, &next, to, steps - 1))
            .sum(),
    }
}

/// The walks to each state, for each number of steps.
pub fn walk_table<R: MoveSet + ?Sized>(
    rules: &R,
    starts: &[R::State],
    steps: u64,
) -> Vec<HashMap<R::State, BigUint>> {
    let mut table = vec![
        starts.iter().map(|start| (start.clone(), BigUint::from(1u8))).collect::<HashMap<_, _>>(),
    ];
    for step in 0..steps as usize {
        let mut next = HashMap::<_, BigUint>::new();
        for (state, count) in &table[step] {
            rules.moves_from(state).for_each(|(_, to)| *next.entry(to).or_default() += count);
        }
        table.push(next);
    }
    table
}

/// Dijkstra's search with a linear scan for a queue.
pub fn costs<R: Weighted<Cost: num_traits::Zero> + ?Sized>(
    rules: &R,
    starts: &[R::State],
) -> HashMap<R::State, R::Cost> {
    let mut open: Vec<_> =
        starts.iter().map(|start| (start.clone(), num_traits::zero::<R::Cost>())).collect();
    let mut settled = HashMap::new();
    while let Some(least) = (0..open.len()).reduce(|a, b| if open[b].1 < open[a].1 { b } else { a })
    {
        let (state, cost) = open.swap_remove(least);
        for (label, to) in
            rules.moves_from(&state).filter(|(_, to)| !settled.contains_key(to) && *to != state)
        {
            let cost = cost + rules.cost(&state, &label, &to);
            match open.iter_mut().find(|(known, _)| *known == to) {
                Some((_, known)) if cost < *known => *known = cost,
                Some(_) => {}
                None => open.push((to, cost)),
            }
        }
        settled.entry(state).or_insert(cost);
    }
    settled
}

#[track_caller]
pub fn assert_legal<R: MoveSet + ?Sized>(
    rules: &R,
    path: &Path<R::State, R::Move>,
    starts: &[R::State],
    end: &R::State,
) where
    R::State: Debug,
    R::Move: Debug + PartialEq,
{
    assert!(starts.contains(path.start()) && path.end() == end, "{path:?} has the wrong ends");
    assert_eq!(path.states().len() as u64, path.steps() + 1);
    for (pair, label) in path.states().windows(2).zip(path.moves()) {
        assert!(
            rules.moves_from(&pair[0]).any(|step| step == (label.clone(), pair[1].clone())),
            "{label:?} in {path:?}"
        );
    }
}

/// Asserts that `route` is legal and costs what is `expected`, both as stated and move by move.
#[track_caller]
pub fn assert_cheapest<R: Weighted<Cost = f64> + ?Sized>(
    rules: &R,
    route: Option<Route<R::State, R::Move, f64>>,
    starts: &[R::State],
    goal: &R::State,
    expected: Option<f64>,
) where
    R::State: Debug,
    R::Move: Debug + PartialEq,
{
    assert_eq!(route.is_some(), expected.is_some(), "{starts:?} to {goal:?}: {route:?}");
    if let Some((route, expected)) = route.zip(expected) {
        let path = route.path();
        assert_legal(rules, path, starts, goal);
        let moves = path.states().windows(2).zip(path.moves());
        let summed: f64 = moves.map(|(pair, label)| rules.cost(&pair[0], label, &pair[1])).sum();
        let is_right = |cost: f64| (cost - expected).abs() < 1e-9;
        assert!(is_right(route.cost()) && is_right(summed), "{route:?} for {expected}");
    }
}

/// The count, or `None` if it does not fit its type. Any other error fails the test.
#[track_caller]
pub fn unless_overflow<T>(count: moveset::Result<T>) -> Option<T> {
    match count {
        Ok(count) => Some(count),
        Err(Error::CountOverflow { .. }) => None,
        Err(error) => panic!("{error}"),
    }
}
