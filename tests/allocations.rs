//! What queries allocate. An allocator serves a whole program, so this is one of its own.

use moveset::{Board, Cell, Grid, Limits, Rule, astar, simple_paths};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// What `work` gives, and the most bytes that it held at once.
fn with_peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    ALLOCATOR.reset_peak_usage();
    let before = ALLOCATOR.current_usage();
    (work(), ALLOCATOR.peak_usage().saturating_sub(before))
}

/// One test, since the harness allocates when another ends.
#[test]
fn queries_allocate_no_more_than_they_say() {
    warm_queries_allocate_only_their_results();
    a_first_flow_keeps_near_its_limit_on_memory();
    the_frontier_method_accounts_for_its_memory();
}

fn warm_queries_allocate_only_their_results() {
    for rule in [Rule::orthogonal(), Rule::octile(), Rule::knight()] {
        let ground = Grid::from_costs(300, 200, |cell| Some(1 + (cell.x * cell.y % 7) as u16));
        let mut board = Board::new(ground.unwrap(), rule);
        let goals = Vec::from_iter((0..100).map(|x| Cell::new(x, 0)));
        let mut flow = board.flow_to(&goals).unwrap();
        assert!(with_peak(|| board.flow_to(&goals).unwrap()).1 <= 5 * 300 * 200 + 100);
        let edit_and_refill = || {
            board.set_cost(Cell::new(299, 199), Some(2)).unwrap();
            flow.refill(&board, &goals).unwrap();
        };
        assert_eq!(with_peak(edit_and_refill).1, 0);

        for goal in [Cell::new(52, 53), Cell::new(62, 60)] {
            let route = || astar(&board, Cell::new(50, 50)).path_to(&goal).unwrap().unwrap();
            let steps = route().path().steps() as usize;
            assert_eq!(with_peak(route).1, 16 * steps + 8);
        }
    }
}

fn a_first_flow_keeps_near_its_limit_on_memory() {
    for rule in [Rule::orthogonal(), Rule::octile()] {
        for limit in (1..=10).map(|part| part * 360_000) {
            let board = Board::new(Grid::open(600, 600).unwrap(), rule.clone());
            let limits = Limits::default().max_memory(limit);
            let (_, peak) = with_peak(|| board.flow_to_with([Cell::new(0, 0)], limits));
            assert!(peak as u64 <= limit / 4 * 5, "{rule:?}: {peak} of {limit}");
        }
    }
}

fn the_frontier_method_accounts_for_its_memory() {
    let board = Board::new(Grid::open(13, 13).unwrap(), Rule::orthogonal());
    let count = |bytes: usize| {
        let limits = Limits::default().max_threads(1).max_memory(bytes as u64);
        let across = simple_paths(&board, Cell::new(0, 0)).to(&Cell::new(12, 12)).limits(limits);
        with_peak(|| across.count_all_mod(1_000_000_007))
    };
    let (answer, needed) = count(1 << 30);
    assert_eq!(count(needed * 3 / 2).0, Ok(answer.unwrap()));
    for limit in (2..8).map(|eighths| needed * eighths / 8) {
        let (_, peak) = count(limit);
        assert!(peak <= limit / 4 * 5, "{peak} of {limit}");
    }
}
