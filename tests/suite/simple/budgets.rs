//! What is hopeless is refused, what is easy is not, and long work can be watched and stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use moveset::{
    BigCount, Board, Cell, Error, Grid, Limits, MoveSetExt, Resource, Rule, SimplePaths, from_fn,
    simple_paths, tours,
};

use crate::search::{ORIGIN, open};
use crate::threads::in_pool;

fn work(units: u64) -> Limits {
    Limits::default().max_work(units)
}

#[test]
fn what_is_hopeless_is_refused_with_little_work() {
    let watch = Limits::default().on_progress(|progress| assert!(progress.work < 50_000_000));
    let board = open(40, 40, Rule::orthogonal());
    let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    for refusal in [
        simple_paths(&board, ORIGIN).limits(watch.clone()).count_all::<BigCount>(),
        tours(&board, ORIGIN).closed().limits(watch.clone()).count(),
        simple_paths(&plane, ORIGIN).limits(watch).count(100),
    ] {
        assert!(
            matches!(refusal, Err(Error::Refused { needed, .. }) if needed > 10u64.pow(15)),
            "{refusal:?}"
        );
    }
}

#[test]
fn plain_obstacles_to_a_tour_are_proved_in_linear_work() {
    let linear = || work(400 * 200 * 200);
    let odd = open(199, 199, Rule::knight());
    assert_eq!(tours(&odd, ORIGIN).closed().limits(linear()).find(), Ok(None));
    assert_eq!(tours(&odd, Cell::new(0, 1)).limits(linear()).find(), Ok(None));
    assert_eq!(tours(&odd, ORIGIN).to(&Cell::new(0, 1)).limits(linear()).count(), Ok(0));
    for walls in
        [&[(0, 1), (1, 0), (1, 1)][..], &[(0, 1), (1, 1)], &[(2, 0), (2, 1), (0, 2), (1, 2)]]
    {
        let grid = Grid::from_fn(200, 200, |at| {
            !walls.contains(&(at.x, at.y))
                && (walls.len() < 4 || ![(3, 1), (1, 3)].contains(&(at.x, at.y)))
        });
        let board = Board::new(grid.unwrap(), Rule::king());
        assert_eq!(tours(&board, Cell::new(50, 50)).closed().limits(linear()).find(), Ok(None));
    }
}

#[test]
fn easy_jobs_are_not_refused() {
    let modest = || work(100_000_000);
    let onward = open(60, 60, Rule::offsets([(1, 0), (0, 1)]));
    let binomial = (1..60u128).fold(1, |count, k| count * (59 + k) / k);
    assert_eq!(
        simple_paths(&onward, ORIGIN).to(&Cell::new(59, 59)).limits(modest()).count_all(),
        Ok(binomial)
    );
    let never_up = open(30, 20, Rule::offsets([(1, 0), (-1, 0), (0, 1)]));
    assert_eq!(
        simple_paths(&never_up, ORIGIN).to(&Cell::new(0, 19)).limits(modest()).count_all(),
        Ok(30u128.pow(19))
    );
    let tree = from_fn(|&n: &u32, out| {
        out.extend(
            [n / 2, 2 * n, 2 * n + 1]
                .into_iter()
                .filter(|to| (1..50_000).contains(to))
                .map(|to| ((), to)),
        )
    });
    assert_eq!(simple_paths(&tree, 7).limits(modest()).count_all(), Ok(49_999));
    let sapling = tree.filter_moves(|_, _, &to| to < 1 << 13);
    let from_all =
        SimplePaths::from_starts(&sapling, 1..1 << 13).unwrap().limits(work(1_000_000_000));
    assert_eq!(from_all.count_all(), Ok(8191u64.pow(2)));
    let star = from_fn(|&n: &u32, out| {
        out.extend(if n == 0 { 1..20_001 } else { 0..1 }.map(|to| ((), to)))
    });
    let pairs = SimplePaths::from_starts(&star, 0..20_001).unwrap().limits(modest()).counts(3);
    assert_eq!(pairs, Ok(vec![20_001, 40_000, 20_000 * 19_999, 0u64]));
    let endless = from_fn(|&n: &i64, out| out.extend([((), n + 1), ((), n + 1)]));
    assert_eq!(simple_paths(&endless, 0).to(&40).limits(modest()).count_all(), Ok(1u64 << 40));
    let large = open(1000, 1000, Rule::knight());
    assert_eq!(
        simple_paths(&large, Cell::new(500, 500)).limits(modest()).paths(3).unwrap().count(),
        Ok(392)
    );
    assert_eq!(simple_paths(&open(5, 5, Rule::king()), ORIGIN).count(u64::MAX), Ok(0));
}

#[test]
fn the_frontier_reports_and_obeys_its_limits() {
    let board = open(7, 8, Rule::knight());
    let query = tours(&board, ORIGIN).closed();
    let flag = Arc::new(AtomicBool::new(false));
    let halfway = flag.clone();
    let limits = Limits::default()
        .cancel_on(flag)
        .on_progress(move |progress| halfway.store(progress.states > 100_000, Relaxed));
    let cancelled = in_pool(|| query.clone().limits(limits).count::<u64>());
    assert!(
        matches!(cancelled, Err(Error::Cancelled { progress }) if (5..56).contains(&progress.depth))
    );
    let cramped = query.limits(Limits::default().max_memory(8 << 20)).count::<u64>();
    assert!(matches!(
        cramped,
        Err(Error::Limit { resource: Resource::Memory, .. }
            | Error::Refused { resource: Resource::Memory, .. })
    ));
}

#[test]
fn a_tree_of_small_blocks_is_easy() {
    // Each block is four nodes that are all joined, of which one is in an earlier block.
    let mut rng = fastrand::Rng::with_seed(1);
    let blocks = Vec::from_iter(
        (0..600).map(|block| [rng.u32(..=3 * block), 3 * block + 1, 3 * block + 2, 3 * block + 3]),
    );
    let pairs =
        |block: [u32; 4]| (1..4).flat_map(move |a| (0..a).map(move |b| (block[a], block[b])));
    let graph = moveset::petgraph::graph::UnGraph::<(), ()>::from_edges(
        blocks.iter().copied().flat_map(pairs),
    );
    let mut onward = vec![1u128; graph.node_count()];
    for &[first, ref others @ ..] in blocks.iter().rev() {
        onward[first as usize] +=
            others.iter().map(|&other| 5 * onward[other as usize]).sum::<u128>();
    }
    assert_eq!(
        simple_paths(&graph, 0.into()).limits(work(1_000_000_000)).count_all(),
        Ok(onward[0])
    );
}

#[test]
#[cfg(feature = "threads")]
fn many_threads_do_not_use_up_the_memory() {
    let board = open(7, 8, Rule::knight());
    let query = tours(&board, ORIGIN).closed().limits(Limits::default().max_memory(256 << 20));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(32).build().unwrap();
    assert_eq!(pool.install(|| query.count()), Ok(2 * 34_524_432_316u64));
}
