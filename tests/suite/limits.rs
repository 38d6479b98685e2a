//! Every engine stops at every limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use moveset::{
    BigCount, Board, Cell, Error, Grid, Limits, MoveSetExt, Progress, Resource, Rule, astar, bfs,
    from_fn, ida_star, walks,
};

use crate::search::{ORIGIN, open};
use crate::threads::in_pool;

/// A cell of [`pillars`] that no path reaches.
const SEALED: Cell = Cell::new(1499, 1);

/// Two cells on either side of its wall, so near that octile routes take jump points.
const NEAR_WALL: [Cell; 2] = [Cell::new(1190, 1), Cell::new(1210, 1)];

/// A large board with many corners to go round.
fn pillars(rule: Rule) -> Board {
    let is_open = |cell: Cell| cell.x != 1200 && (cell.x % 4 + cell.y % 4 > 0 || cell == ORIGIN);
    Board::new(Grid::from_fn(1500, 1500, is_open).unwrap(), rule)
}

/// The errors of a runaway query on each engine and tier, each under fresh `limits`.
fn runaways(limits: impl Fn() -> Limits + Sync) -> Vec<(&'static str, Error)> {
    let tree = from_fn(|&n: &u64, out| {
        out.extend([((), n.wrapping_mul(3).wrapping_add(1)), ((), n.wrapping_mul(5) | 2)])
    });
    let line = from_fn(|&n: &u64, out| out.push((), n + 1)).with_cost(|_, _, _| 1u64);
    let four = pillars(Rule::orthogonal());
    let octile = pillars(Rule::octile());
    let knight = pillars(Rule::knight().priced(|_| 2));
    let plane = Board::new(Grid::unbounded(), Rule::knight());
    let far = Cell::new(1 << 30, 0);
    // This estimate sends IDA* straight down, so that its memory grows.
    let dive = |&n: &u64| (1 << 40) - n;
    let errors = [
        ("one way", bfs(&tree, 1).limits(limits()).path_where(|_| false).err()),
        ("two ways", bfs(&plane, ORIGIN).limits(limits()).path_to(&far).err()),
        ("threads", in_pool(|| bfs(&tree, 1).parallel().limits(limits()).layer_sizes().err())),
        ("all paths", bfs(&tree, 1).limits(limits()).all_paths_where(|_| false).err()),
        ("exact length", bfs(&tree, 1).limits(limits()).reachable_in_exactly(90).err()),
        ("export", bfs(&tree, 1).limits(limits()).to_graph().err()),
        ("detours", bfs(&four, ORIGIN).limits(limits()).path_to(&SEALED).err()),
        ("waves", bfs(&knight, ORIGIN).limits(limits()).distances().err()),
        ("graph count", walks(&tree, 1).limits(limits()).count_mod(90, 7).err()),
        ("board count", walks(&four, ORIGIN).limits(limits()).count_mod(3_000, 7).err()),
        ("exact count", walks(&four, ORIGIN).limits(limits()).count::<BigCount>(9_000).err()),
        ("any length", walks(&line, 1).limits(limits()).count_paths::<u64>().err()),
        ("A*", astar(&line, 1).limits(limits()).path_to(&0).err()),
        ("jump points", astar(&octile, NEAR_WALL[0]).limits(limits()).path_to(&NEAR_WALL[1]).err()),
        ("sweeps", astar(&octile, ORIGIN).limits(limits()).path_to(&SEALED).err()),
        ("buckets", astar(&knight, ORIGIN).limits(limits()).costs().err()),
        ("IDA*", ida_star(&line, 1).estimate(dive).limits(limits()).path_to(&(1 << 40)).err()),
    ];
    errors.map(|(name, error)| (name, error.unwrap_or_else(|| panic!("{name} ended")))).into()
}

/// Asserts that each engine runs out of `spent`, and not before it `has_run`.
fn assert_stopped(
    limits: impl Fn() -> Limits + Sync,
    spent: Resource,
    has_run: impl Fn(Progress) -> bool,
) {
    for (name, error) in runaways(limits) {
        assert!(
            matches!(error, Error::Limit { resource, progress, .. } if resource == spent && has_run(progress)),
            "{name}: {error:?}"
        );
    }
}

#[test]
fn the_limit_on_states_stops_each_engine() {
    let limits = || Limits::default().max_states(20_000);
    assert_stopped(limits, Resource::States, |progress| {
        (20_001..40_000).contains(&progress.states)
    });
}

#[test]
fn the_limit_on_work_stops_each_engine() {
    let limits = || Limits::default().max_work(50_000);
    assert_stopped(limits, Resource::Work, |progress| {
        (50_001..100_000).contains(&progress.work) && progress.states > 1_000
    });
}

#[test]
fn the_limit_on_memory_stops_each_engine() {
    // The board kernels do not fit, and leave their queries to the stores.
    let limits = || Limits::default().max_memory(1 << 20);
    assert_stopped(limits, Resource::Memory, |progress| {
        progress.work > 500 && (500..1 << 20).contains(&progress.states)
    });
}

#[test]
fn jump_points_stop_when_they_outgrow_the_memory() {
    // Twice the table of four bytes a cell, which is enough for them to be chosen.
    let limits = Limits::default().max_memory(19_000_000);
    let error = astar(&pillars(Rule::octile()), NEAR_WALL[0])
        .limits(limits)
        .path_to(&NEAR_WALL[1])
        .unwrap_err();
    assert!(
        matches!(error, Error::Limit { resource: Resource::Memory, progress, .. } if (100_000..200_000).contains(&progress.states)),
        "{error:?}"
    );
}

#[test]
fn the_limit_on_time_stops_each_engine() {
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    // The time runs out at the first report after the start, however fast or busy the machine is.
    let limits = || {
        let now = || Duration::from_secs(SECONDS.load(Ordering::Relaxed));
        Limits::default().max_time(Duration::from_secs(1)).clock(now).on_progress(|progress| {
            SECONDS.fetch_add(2 * u64::from(progress.work > 0), Ordering::Relaxed);
        })
    };
    assert_stopped(limits, Resource::Time, |progress| progress.work > 300 && progress.states > 1);
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let reports = Arc::new(AtomicU64::new(0));
    let limits = || {
        let flag = Arc::new(AtomicBool::new(false));
        let reports = reports.clone();
        Limits::default().max_work(u64::MAX).cancel_on(flag.clone()).on_progress(move |progress| {
            reports.fetch_add(1, Ordering::Relaxed);
            flag.store(progress.work > 20_000, Ordering::Relaxed);
        })
    };
    let errors = runaways(limits);
    for (name, error) in &errors {
        assert!(
            matches!(error, Error::Cancelled { progress } if progress.work > 20_000 && progress.states > 1),
            "{name}: {error:?}"
        );
    }
    assert!(reports.load(Ordering::Relaxed) >= 5 * errors.len() as u64);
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
fn a_free_descent_takes_work_for_its_length() {
    let line = from_fn(|&n: &u64, out| out.push((), n + 1)).with_cost(|_, _, _| 0u8);
    let search = ida_star(&line, 1).limits(Limits::default().max_work(500_000));
    assert_eq!(search.cost_to(&100_000), Ok(Some(0)));
    assert!(matches!(search.path_to(&0), Err(Error::Limit { .. })));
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
        walks(&open(40, 40, Rule::king()), ORIGIN).table_mod(far, 7),
        Err(Error::Refused { .. })
    ));
    assert!(matches!(
        walks(&open(2, 2, Rule::king()), ORIGIN).paths(far),
        Err(Error::Refused { .. })
    ));
}

#[test]
fn an_endless_line_is_followed_to_the_limit() {
    let line = from_fn(|&n: &u64, out| out.push((), n + 1));
    let limits = Limits::default().max_states(5_000_000);
    assert!(matches!(
        walks(&line, 0).limits(limits).count_mod(1 << 60, 7),
        Err(Error::Limit { resource: Resource::States, .. })
    ));
}

#[test]
fn each_method_is_chosen_where_only_it_fits_the_work() {
    let within = |work| Limits::default().max_work(work);
    let (small, large) = (open(9, 10, Rule::knight()), open(200, 200, Rule::knight()));
    let by_recurrence = walks(&small, ORIGIN).limits(within(20_000_000)).count::<BigCount>(50_000);
    assert_eq!(
        walks(&small, ORIGIN).count_mod(50_000, 1_000_003),
        Ok(&by_recurrence.unwrap() % 1_000_003)
    );
    let on_graph = (&large).filter_moves(|_, _, _| true);
    assert_eq!(
        walks(&large, ORIGIN).limits(within(1_000_000)).count_mod(200, 1_000_003),
        Ok(walks(&on_graph, ORIGIN).count_mod(200, 1_000_003).unwrap())
    );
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

#[test]
fn a_flow_keeps_its_limits() {
    let board = pillars(Rule::octile());
    for limits in [Limits::default().max_work(50_000), Limits::default().max_states(20_000)] {
        let mut flow =
            crate::search::open(9, 9, Rule::king()).flow_to_with([ORIGIN], limits).unwrap();
        assert!(matches!(flow.refill(&board, [ORIGIN]), Err(Error::Limit { .. })));
        assert_eq!(flow.cost(Cell::new(8, 8)), Some(8.0));
    }
}
