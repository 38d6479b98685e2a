//! Every engine stops at every limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use moveset::{
    BigCount, Board, Cell, Error, Grid, Limits, MoveSetExt, Resource, Rule, astar, bfs, from_fn,
    ida_star, walks,
};

use crate::search::{ORIGIN, open};

/// The errors of a runaway query on each engine and tier.
fn runaways(limits: &Limits) -> Vec<Error> {
    let tree = from_fn(|&n: &u64, out| {
        out.extend([((), n.wrapping_mul(3) + 1), ((), n.wrapping_mul(5) | 2)])
    });
    let line = from_fn(|&n: &u64, out| out.push((), n + 1)).with_cost(|_, _, _| 0u8);
    let (sealed, goal) = (
        Grid::from_fn(1500, 1500, |cell| {
            cell.x != 1498 && (cell.x % 4 + cell.y % 4 > 0 || cell == ORIGIN)
        })
        .unwrap(),
        Cell::new(1499, 1),
    );
    let [four, octile] =
        [Rule::orthogonal(), Rule::octile()].map(|rule| Board::new(sealed.clone(), rule));
    let limits = || limits.clone();
    [
        bfs(&tree, 1).limits(limits()).path_where(|_| false).err(),
        bfs(&tree, 1).parallel().limits(limits()).layer_sizes().err(),
        bfs(&tree, 1).limits(limits()).to_graph().err(),
        bfs(&four, ORIGIN).limits(limits()).path_to(&goal).err(),
        bfs(&octile, ORIGIN).limits(limits()).distances().err(),
        walks(&tree, 1).limits(limits()).count_mod(90, 7).err(),
        walks(&four, ORIGIN).limits(limits()).count::<BigCount>(9_000).err(),
        astar(&line, 1).limits(limits()).path_to(&0).err(),
        astar(&octile, ORIGIN).limits(limits()).path_to(&goal).err(),
        ida_star(&tree.with_cost(|_, _, _| 1u64), 1)
            .limits(limits().max_work(50_000))
            .path_where(|_| false)
            .err(),
    ]
    .into_iter()
    .enumerate()
    .map(|(number, error)| error.unwrap_or_else(|| panic!("query {number} ended")))
    .collect()
}

#[test]
fn each_limit_stops_each_engine() {
    for (limits, spent) in [
        (Limits::default().max_states(1_000), Resource::States),
        (Limits::default().max_memory(400), Resource::Memory),
        (Limits::default().max_work(10_000), Resource::Work),
        (Limits::default().max_time(Duration::ZERO), Resource::Time),
    ] {
        for error in runaways(&limits) {
            assert!(
                matches!(error, Error::Limit { resource, .. } | Error::Refused { resource, .. } if resource == spent),
                "{spent:?}: {error}"
            );
        }
    }
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let (flag, reports) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
    let (seen, stop) = (reports.clone(), flag.clone());
    let limits =
        Limits::default().max_work(u64::MAX).cancel_on(flag).on_progress(move |progress| {
            seen.fetch_add(1, Ordering::Relaxed);
            stop.store(progress.work > 5_000, Ordering::Relaxed);
        });
    for error in runaways(&limits) {
        assert!(
            matches!(error, Error::Cancelled { progress } if progress.work > 5_000 && progress.states > 0),
            "{error}"
        );
    }
    assert!(reports.load(Ordering::Relaxed) >= 20);
}

#[test]
fn a_limit_error_says_how_far_and_what_to_do() {
    let line = from_fn(|&n: &u64, out| out.push((), n + 1));
    let search = bfs(&line, 1).limits(Limits::default().max_states(1_000));
    let message = "stopped at the limit of 1000 states, after 1001 states at depth 999; raise it with `Limits::max_states`";
    assert_eq!(search.distance_to(&0).unwrap_err().to_string(), message);
    assert_eq!(search.distance_to(&1_000), Ok(Some(999)));
    assert_eq!(search.within(999).distance_to(&0), Ok(None));
}

#[test]
fn heap_data_counts_as_memory() {
    let pages = from_fn(|page: &Vec<u32>, out| out.push((), vec![page[0] + 1; 1_000]));
    let error =
        bfs(&pages, vec![0]).limits(Limits::default().max_memory(1 << 20)).reachable().unwrap_err();
    assert!(
        matches!(error, Error::Limit { resource: Resource::Memory, progress, .. } if (200..270).contains(&progress.states)),
        "{error}"
    );
}

#[test]
fn a_short_query_fits_a_small_budget_on_a_large_board() {
    let (board, limits) = (open(4096, 4096, Rule::octile()), Limits::default().max_memory(1 << 20));
    assert_eq!(
        bfs(&board, ORIGIN).limits(limits.clone()).distance_to(&Cell::new(9, 9)),
        Ok(Some(9))
    );
    assert_eq!(walks(&board, ORIGIN).limits(limits.clone()).count(2), Ok(18u8));
    assert_eq!(
        astar(&board, ORIGIN).limits(limits).path_to(&Cell::new(9, 0)).unwrap().unwrap().cost(),
        9.0
    );
}

#[test]
fn an_endless_free_descent_is_paid_for() {
    let line = from_fn(|&n: &u64, out| out.push((), n + 1)).with_cost(|_, _, _| 0u8);
    let error =
        ida_star(&line, 1).limits(Limits::default().max_work(500_000)).path_to(&0).unwrap_err();
    assert!(matches!(error, Error::Limit { progress, .. } if progress.depth < 1_001), "{error}");
}

#[test]
fn the_wrong_colour_costs_nothing() {
    let (board, limits) = (open(4096, 4096, Rule::knight()), Limits::default().max_work(0));
    assert_eq!(
        walks(&board, ORIGIN).to(&Cell::new(1, 2)).limits(limits).count_mod(1 << 60, 7),
        Ok(0)
    );
}

#[test]
fn hopeless_counts_are_refused() {
    let drift = Board::new(Grid::unbounded(), Rule::offsets([(1, 0), (0, 1)]));
    assert!(matches!(walks(&drift, ORIGIN).count::<u64>(100_000), Err(Error::Refused { .. })));
    let (plane, far) = (Board::new(Grid::unbounded(), Rule::knight()), 10u64.pow(18));
    assert!(matches!(walks(&plane, ORIGIN).count::<u64>(far), Err(Error::CountOverflow { .. })));
    assert!(matches!(walks(&plane, ORIGIN).count_mod(far, 7), Err(Error::Refused { .. })));
    assert!(matches!(
        walks(&open(2, 2, Rule::king()), ORIGIN).counts_mod(far, 7),
        Err(Error::Refused { .. })
    ));
    assert!(matches!(
        walks(&open(2, 2, Rule::king()), ORIGIN).table_mod(far, 7),
        Err(Error::Refused { .. })
    ));
    assert!(matches!(
        walks(&open(2, 2, Rule::king()), ORIGIN).paths(far),
        Err(Error::Refused { .. })
    ));
}

#[test]
fn a_line_too_long_to_store_is_refused() {
    let line = from_fn(|&n: &u64, out| out.push((), n + 1));
    let limits = Limits::default().max_states(5_000_000);
    assert!(matches!(
        walks(&line, 0).limits(limits).count_mod(1 << 60, 7),
        Err(Error::Refused { .. })
    ));
}

#[test]
fn each_method_is_chosen_where_only_it_fits_the_work() {
    let within = |work| Limits::default().max_work(work);
    let (small, large) = (open(9, 10, Rule::knight()), open(200, 200, Rule::knight()));
    let by_recurrence = walks(&small, ORIGIN).limits(within(20_000_000)).count::<BigCount>(50_000);
    assert_eq!(
        by_recurrence.map(|count| &count % 1_000_003),
        walks(&small, ORIGIN).count_mod(50_000, 1_000_003)
    );
    assert!(walks(&large, ORIGIN).limits(within(1_000_000)).count_mod(200, 7).is_ok());
    // 40,000 cells have 316,816 moves, which only the tiles get through in this much.
    assert_eq!(bfs(&large, ORIGIN).limits(within(60_000)).distances().unwrap().len(), 40_000);
}

#[test]
fn the_masks_of_a_count_are_in_its_estimate() {
    let guarded = (1..=64)
        .map(|far| Rule::guarded((far, 0), [(0, far)]))
        .fold(Rule::orthogonal(), Rule::join);
    let board = Board::new(Grid::unbounded(), guarded);
    // Two layers of this frame take about 2.4 MB, and its masks twice that.
    let refusal =
        walks(&board, ORIGIN).limits(Limits::default().max_memory(4_000_000)).count_mod(45, 7);
    assert!(matches!(
        refusal,
        Err(Error::Limit { resource: Resource::Memory, .. }
            | Error::Refused { resource: Resource::Memory, .. })
    ));
}
