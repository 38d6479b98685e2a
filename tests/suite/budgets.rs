//! A budget holds whatever the job, and refuses none that is easy.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::Duration;

use moveset::{
    BigCount, Board, Cell, Error, Grid, Limits, MoveSetExt, Resource, Rule, astar, bfs, from_fn,
    walks,
};

use crate::oracle;
use crate::random::{self, for_seeds, pick};
use crate::search::{ORIGIN, open};

const FAR: u64 = 10u64.pow(18);
const PRIME: u64 = 1_000_000_007;

fn runs_out<T>(result: moveset::Result<T>, spent: Resource) -> bool {
    matches!(result, Err(Error::Limit { resource, .. } | Error::Refused { resource, .. }) if resource == spent)
}

#[test]
fn easy_counts_are_not_refused() {
    let modest = || Limits::default().max_work(200_000_000);
    let onward = open(300, 300, Rule::offsets([(1, 0), (0, 1), (1, 1)]));
    let delannoy = walks(&onward, ORIGIN).to(&Cell::new(299, 299)).limits(modest());
    assert_eq!(
        delannoy.count_at_most_mod(u64::MAX, PRIME).unwrap(),
        delannoy.count_at_most_mod(600, PRIME).unwrap()
    );
    assert!(delannoy.table_mod(FAR, PRIME).unwrap().is_empty());

    let stairs = from_fn(|&n: &u32, out| {
        out.extend([n + 1, n + 2].into_iter().filter(|&to| to <= 300_000).map(|to| ((), to)))
    });
    let fibonacci = (0..300_000).fold((1, 1), |(a, b), _| (b, (a + b) % PRIME)).0;
    assert_eq!(
        walks(&stairs, 0).to(&300_000).limits(modest()).count_at_most_mod(FAR, PRIME),
        Ok(fibonacci)
    );

    let rings = from_fn(|&(len, at): &(u32, u32), out| out.push((), (len, (at + 1) % len)));
    let both = walks(&rings, (2_000_000, 0)).also_from([(99_991, 0)]).limits(modest());
    assert_eq!(both.to_where(|&(_, at)| at == 0).count_mod(FAR, 97), Ok(1));
    let both = bfs(&rings, (100_003, 0)).also_from([(99_991, 0)]).limits(modest());
    let mut ends = both.reachable_in_exactly(FAR).unwrap();
    ends.sort_unstable();
    assert_eq!(ends, [99_991, 100_003].map(|len| (len, (FAR % u64::from(len)) as u32)));
    let absorbed = from_fn(|&n: &u32, out| out.push((), (n + 1).min(300_000)));
    assert_eq!(walks(&absorbed, 0).limits(modest()).count(FAR), Ok(1u8));

    // From 0 a walk stays, or falls for ever among a million states.
    let trap = from_fn(|&n: &u32, out| match n {
        0 => out.extend([((), 0), ((), 1)]),
        _ => out.extend([0, 1, 2].map(|digit| ((), 1 + (3 * n + digit) % 1_000_003))),
    });
    assert_eq!(walks(&trap, 0).to(&0).limits(modest()).count_mod(FAR, 97), Ok(1));

    let rising = from_fn(|&n: &u8, out| out.extend((n..4).map(|to| ((), to))));
    let last = walks(&rising, 0).limits(modest()).counts::<BigCount>(300_000).unwrap().pop();
    assert_eq!(last, Some(BigCount::from(300_003u64 * 300_002 * 300_001 / 6)));
}

#[test]
fn distant_starts_are_counted_apart() {
    for_seeds(40, |rng| {
        let plane = Board::new(Grid::unbounded(), pick(rng, &[Rule::knight(), Rule::hex()]));
        let near =
            |rng: &mut fastrand::Rng| pick(rng, &[0, 0, 100_000, -7_000_000]) + rng.i32(-3..3);
        let starts = Vec::from_iter((0..6).map(|_| Cell::new(near(rng), near(rng))));
        let expected = oracle::walk_table(&plane, &starts, 5).remove(5);
        let query = moveset::Walks::from_starts(&plane, &starts)
            .unwrap()
            .limits(Limits::default().max_work(200_000));
        assert_eq!(std::collections::HashMap::from_iter(query.table(5).unwrap()), expected);
        assert_eq!(
            query.counts(5).unwrap().pop(),
            Some(expected.into_values().sum::<num_bigint::BigUint>())
        );
    });
}

#[test]
fn walks_leave_long_transients_behind() {
    for_seeds(150, |rng| {
        let cyclic = random::edges(rng, 5, |_| ());
        let (len, skips) = (rng.u32(1..200), rng.bool());
        // A chain, with shortcuts or without, leads into a small graph.
        let rules = from_fn(|&n: &u32, out| match n.checked_sub(len) {
            None => out.extend(
                [((), n + 1)]
                    .into_iter()
                    .chain((skips && n % 40 == 0).then_some(((), (n + 3).min(len)))),
            ),
            Some(node) => out
                .extend(cyclic.moves_from(&(node as u8)).map(|(_, to)| ((), len + u32::from(to)))),
        });
        let steps = rng.u64(..700);
        let table = oracle::walk_table(&rules, &[0], steps);
        let is_goal = |n: &u32| n % 3 != 1;
        let at_goals = |layer: &std::collections::HashMap<u32, _>| {
            layer.iter().filter(|(n, _)| is_goal(n)).map(|(_, count)| count).sum()
        };
        let series: Vec<num_bigint::BigUint> = table.iter().map(at_goals).collect();
        let query = walks(&rules, 0).to_where(is_goal);
        assert_eq!(query.count(steps).as_ref(), Ok(&series[steps as usize]));
        assert_eq!(query.count_at_most(steps), Ok(series.iter().sum::<num_bigint::BigUint>()));
        assert_eq!(&series[steps as usize] % PRIME, query.count_mod(steps, PRIME).unwrap().into());
        assert_eq!(query.counts(steps), Ok(series));
    });
}

#[test]
fn results_count_as_memory() {
    let memory = |bytes| Limits::default().max_memory(bytes);
    let (corridor, end) = (open(1_000_000, 8, Rule::orthogonal()), Cell::new(999_999, 0));
    let search = bfs(&corridor, ORIGIN).limits(memory(18 << 20));
    assert_eq!(search.distance_to(&end), Ok(Some(999_999)));
    assert!(runs_out(search.path_to(&end), Resource::Memory));
    assert!(runs_out(corridor.regions_with(memory(18 << 20)), Resource::Memory));
    assert!(runs_out(search.audit(usize::MAX), Resource::Memory));

    let skewed = from_fn(|&n: &u32, out| match n {
        0 => out.extend([((), 0); 16].into_iter().chain([((), 1)])),
        _ => out.extend((n < 300).then_some(((), n + 1))),
    });
    assert!(runs_out(
        walks(&skewed, 0).limits(memory(4 << 20)).counts::<BigCount>(30_000),
        Resource::Memory
    ));
}

#[test]
fn the_clock_is_looked_at_when_moves_turn_slow() {
    for quick in [0, 100_000] {
        let slow_calls = AtomicU32::new(0);
        let tree = from_fn(|&n: &u64, out| {
            if n > quick {
                slow_calls.fetch_add(1, Ordering::Relaxed);
                std::thread::sleep(Duration::from_millis(5));
            }
            out.extend([((), 2 * n), ((), 2 * n + 1)]);
        });
        let search = bfs(&tree, 1).limits(Limits::default().max_time(Duration::from_millis(50)));
        for search in [search.clone(), search.parallel()] {
            assert!(runs_out(search.distance_to(&0), Resource::Time));
            assert!(slow_calls.swap(0, Ordering::Relaxed) < 400);
        }
    }
    let (board, limits) =
        (open(2, 2, Rule::king()), Limits::default().max_time(Duration::from_millis(20)));
    assert!(runs_out(
        walks(&board, ORIGIN).limits(limits).weighted_sum(1 << 40, |_, _, _| BigCount::from(1u8)),
        Resource::Time
    ));
}

#[test]
fn one_query_has_one_budget() {
    let sealed =
        Board::new(Grid::from_fn(60, 60, |cell| cell.x != 50).unwrap(), Rule::orthogonal());
    let reported = Arc::new(AtomicU64::new(0));
    let limits = Limits::default().on_progress(move |progress| {
        assert!(progress.work >= reported.swap(progress.work, Ordering::Relaxed));
    });
    let toward = astar(&sealed.with_cost(|_, _, _| 2), ORIGIN)
        .limits(limits)
        .path_toward(&Cell::new(59, 0), |cell| 59 - cell.x + cell.y);
    assert_eq!(toward.unwrap().cost(), 98);
}

#[test]
fn far_tables_and_absorbed_sums_are_not_refused() {
    let ring = from_fn(|&n: &u32, out| out.push((), (n + 1) % 3));
    assert_eq!(Vec::from_iter(walks(&ring, 0).table::<u64>(1 << 40).unwrap()), [(1, 1)]);

    let stairs = from_fn(|&n: &u32, out| out.extend((n..=2.min(n + 1)).map(|to| ((), to))));
    let (steps, table) = (1u128 << 40, walks(&stairs, 0).table::<u128>(1 << 40).unwrap());
    assert_eq!(
        [0, 1, 2].map(|n| table.get(&n).copied()),
        [1, steps, steps * (steps - 1) / 2].map(Some)
    );

    let chain = from_fn(|&n: &u32, out| out.push((), (n + 1).min(50_000)));
    assert_eq!(
        walks(&chain, 0).weighted_sum(1 << 40, |&from, _, _| 1 + u64::from(from < 9)),
        Ok(512)
    );
}

#[test]
fn an_audit_lists_a_hub_once() {
    let star = from_fn(|&n: &u32, out| match n {
        0 => out.extend((1..20_000).map(|leaf| ((), leaf))),
        _ => out.push((), 0),
    });
    let limits = Limits::default().max_work(500_000);
    assert_eq!(bfs(&star.reversible(), 0).limits(limits).audit(usize::MAX), Ok(20_000));
}

#[test]
fn a_set_that_repeats_soon_is_not_split() {
    // Each ring is entered at its place 0. The short ones are fed at every step, and so fill up.
    let rules = from_fn(|&(len, at): &(u8, u8), out| match (len, at) {
        (0, 0) => out.extend([(0, 1), (41, 0), (43, 0), (47, 0)].map(|to| ((), to))),
        (0, 1) => out.extend([((), (0, 1)), ((), (0, 2))]),
        (0, _) => {
            out.extend([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].map(|len| ((), (len, 0))))
        }
        _ => out.push((), (len, (at + 1) % len)),
    });
    let search = bfs(&rules, (0, 0)).limits(Limits::default().max_work(1_000_000_000));
    assert_eq!(search.reachable_in_exactly(FAR).unwrap().len(), 202);
}

#[test]
fn the_clock_is_watched_between_the_goal_tests_of_one_state() {
    let board = open(500, 500, Rule::rook());
    let limits = Limits::default().max_time(Duration::from_millis(20));
    let mut calls = 0;
    let found = bfs(&board, ORIGIN).limits(limits).path_where(|_| {
        calls += 1;
        std::thread::sleep(Duration::from_millis(2));
        false
    });
    assert!(runs_out(found, Resource::Time) && calls < 100, "{calls}");
}

#[test]
fn long_lists_of_moves_are_paid_for() {
    let hub = from_fn(|_: &[u64; 8], out| out.extend((0..100_000).map(|_| ((), [1; 8]))));
    let search =
        |bytes| bfs(&hub, [0; 8]).limits(Limits::default().max_memory(bytes)).layer_sizes();
    assert!(runs_out(search(6_000_000), Resource::Memory));
    assert_eq!(search(60_000_000), Ok(vec![1, 1]));
}
