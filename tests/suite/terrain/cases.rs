//! Inputs on which a kernel is likely to go wrong, with their right answers.

use std::cell::Cell as Counter;

use moveset::{
    Board, Cell, CellMap, Error, Grid, Limits, MoveSetExt, Offset, Rule, Stagger, astar, bfs,
};

use super::model::assert_near;
use crate::oracle;
use crate::random::for_seeds;
use crate::search::{ORIGIN, open};

pub fn digits(text: &str, rule: Rule) -> Board {
    Board::new(CellMap::from_digits(text).unwrap().to_grid(|&digit| Some(digit)), rule)
}

#[test]
fn a_move_pays_for_the_cell_that_it_enters() {
    let board = digits("191\n111", Rule::orthogonal());
    assert_eq!(astar(&board, ORIGIN).costs_within(4.0).unwrap().len(), 5);
    assert_eq!(board.flow_to([ORIGIN]).unwrap().cost(Cell::new(1, 0)), Some(1.0));
    assert_eq!(
        astar(&digits("1992", Rule::rook()), ORIGIN).cost_to(&Cell::new(3, 0)),
        Ok(Some(2.0))
    );
}

#[test]
fn no_flow_leads_up_a_ledge() {
    let board =
        open(20, 20, Rule::orthogonal()).allow(|from, _, to| (from.y, to.y) != (10, 9)).unwrap();
    let (flow, below) = (board.flow_to([ORIGIN]).unwrap(), Cell::new(3, 10));
    assert_eq!(
        (flow.cost(below), flow.next(below), flow.cost(Cell::new(3, 9))),
        (None, None, Some(12.0))
    );
}

#[test]
fn costs_are_exact_in_every_width() {
    for (cost, price) in [(9, 1), (300, 1), (65_535, 1), (65_535, 300), (65_535, 65_535)] {
        let ground = Grid::from_costs(400, 40, |_| Some(cost)).unwrap();
        let board = Board::new(ground, Rule::orthogonal().priced(|_| price));
        let (far, expected) =
            (Cell::new(399, 39), Some(438.0 * f64::from(cost) * f64::from(price)));
        assert_eq!(astar(&board, ORIGIN).cost_to(&far), Ok(expected));
        assert_eq!(astar(&board, ORIGIN).costs().unwrap().get(&far), expected);
        assert_eq!(board.flow_to([ORIGIN]).unwrap().cost(far), expected);
    }
    let corridor = Board::new(
        Grid::from_costs(2_200_000, 1, |_| Some(65_535)).unwrap(),
        Rule::offsets([(1, 0)]).priced(|_| 65_535),
    );
    let cost = |x| astar(&corridor, ORIGIN).cost_to(&Cell::new(x, 0));
    assert_eq!(cost(2_000_000), Ok(Some(2e6 * 65_535.0 * 65_535.0)));
    assert!(matches!(cost(2_199_999), Err(Error::CostOverflow { .. })));
}

#[test]
fn plain_diagonals_stay_exact_far_away() {
    let board = open(40_000, 12, Rule::octile());
    let (far, expected) = (Cell::new(39_999, 11), 39_988.0 + 11.0 * 2f64.sqrt());
    assert_near(board.flow_to([ORIGIN]).unwrap().cost(far), Some(&expected));
    assert_near(astar(&board, ORIGIN).cost_to_any(&[far, far]).unwrap(), Some(&expected));
    // 408 diagonals are 577 less 0.0009, and 985 are 1393 and 0.0004.
    let board = open(1000, 1000, Rule::octile());
    let is_within = |side, most| {
        astar(&board, ORIGIN).costs_within(most).unwrap().get(&Cell::new(side, side)).is_some()
    };
    assert!(is_within(408, 577.0) && !is_within(985, 1393.0));
}

#[test]
fn long_octile_routes_among_scattered_walls_are_cheapest() {
    for_seeds(3, |rng| {
        let percent = rng.u8(10..30);
        let grid = Grid::from_fn(220, 180, |cell| cell.x < 3 || rng.u8(..100) >= percent).unwrap();
        let board = Board::new(grid, Rule::octile());
        let general = (&board).filter_moves(|_, _, _| true);
        let costs = astar(&general, ORIGIN).costs().unwrap();
        for goal in (0..180)
            .map(|y| Cell::new(rng.i32(150..220), y))
            .filter(|&goal| board.grid().is_open(goal))
        {
            oracle::assert_cheapest(
                &board,
                astar(&board, ORIGIN).path_to(&goal).unwrap(),
                &[ORIGIN],
                &goal,
                costs.get(&goal),
            );
        }
    });
}

#[test]
fn the_way_toward_a_near_goal_does_not_flood() {
    let (start, goal) = (Cell::new(500, 500), Cell::new(505, 500));
    for (wall, end) in [(0, 504), (1, 503)] {
        for rule in [Rule::orthogonal(), Rule::octile()] {
            let ground = Grid::from_costs(1000, 1000, |cell| {
                (cell.king_distance(goal) != wall).then_some(2)
            });
            let board = Board::new(ground.unwrap(), rule);
            let mut asked = 0;
            let gap = |cell: &Cell| {
                asked += 1;
                cell.taxicab_distance(goal)
            };
            let route = astar(&board, start)
                .limits(Limits::default().max_work(20_000))
                .path_toward(&goal, gap);
            assert_eq!(*route.unwrap().path().end(), Cell::new(end, 500));
            assert!(asked < 400, "{asked}");
        }
    }
    // A gap that is no distance from the goal is noticed.
    let board = Board::new(Grid::from_fn(200, 200, |cell| cell != ORIGIN).unwrap(), Rule::king());
    let route = astar(&board, Cell::new(3, 3))
        .path_toward(&ORIGIN, |cell| (cell.x + cell.y).min(390 - cell.x - cell.y));
    assert_eq!(*route.unwrap().path().end(), Cell::new(199, 199));
}

#[test]
fn the_way_toward_an_absent_goal_is_one_search() {
    let calls = Counter::new(0);
    let line = moveset::from_fn(|&n: &u32, out| {
        calls.set(calls.get() + 1);
        out.extend((n < 999).then_some(((), n + 1)));
    });
    let route = astar(&line.with_cost(|_, _, _| 1), 0).path_toward(&5000, |&n| n.abs_diff(3));
    assert_eq!(route.unwrap().cost(), 3);
    assert!(calls.get() < 1010, "{}", calls.get());
}

#[test]
fn staggered_hexes_are_sheared_axial_ones() {
    for_seeds(20, |rng| {
        let (width, height) = (rng.u32(1..40), rng.u32(1..40));
        let costs = CellMap::from_fn(width, height, |cell| {
            (cell == ORIGIN || rng.u8(..5) > 0).then(|| rng.u16(1..9))
        })
        .unwrap();
        type Shear = fn(Cell) -> Cell;
        let layouts: [(_, Shear); 4] = [
            (Stagger::OddRows, |Cell { x, y }| Cell::new(20 + x - y / 2, y)),
            (Stagger::EvenRows, |Cell { x, y }| Cell::new(20 + x - (y + 1) / 2, y)),
            (Stagger::OddColumns, |Cell { x, y }| Cell::new(x, 20 + y - x / 2)),
            (Stagger::EvenColumns, |Cell { x, y }| Cell::new(x, 20 + y - (x + 1) / 2)),
        ];
        for (stagger, shear) in layouts {
            let board = Board::staggered(costs.to_grid(|&cost| cost), stagger).unwrap();
            let mut sheared = CellMap::from_fn(60, 60, |_| None).unwrap();
            costs.iter().for_each(|(cell, &cost)| sheared[shear(cell)] = cost);
            let axial = Board::new(sheared.to_grid(|&cost| cost), Rule::hex());
            let (expected, found) =
                (oracle::costs(&axial, &[shear(ORIGIN)]), astar(&board, ORIGIN).costs().unwrap());
            assert!(
                costs
                    .iter()
                    .all(|(cell, _)| found.get(&cell).as_ref() == expected.get(&shear(cell)))
            );
            assert!(moveset::MoveSet::is_reversible(&board));
        }
    });
    let odd_ring = Board::staggered(Grid::open(4, 5).unwrap().wrap_y(), Stagger::OddRows);
    assert!(odd_ring.unwrap_err().to_string().contains("5 staggered rows"));
}

#[test]
fn a_large_unit_needs_all_of_its_cells() {
    for_seeds(200, |rng| {
        let plain = crate::random::grid(rng, 12);
        let mut grid = plain.clone();
        for cell in plain.cells().filter(|&cell| plain.is_open(cell)) {
            grid.set_cost(cell, Some(rng.u16(1..5))).unwrap();
        }
        let ((columns, rows), [wrap_x, wrap_y]) = (grid.size().unwrap(), grid.wraps());
        let (width, height) = (rng.u32(1..6), rng.u32(1..6));
        let large = grid.for_unit(width, height).unwrap();
        for cell in grid.cells() {
            let along = |at: i32, len: u32, wraps| if wraps { at % len as i32 } else { at };
            let parts =
                Grid::open(width, height).unwrap().cells().map(|part| cell + (part - ORIGIN));
            let costs = parts.map(|at| {
                grid.cost(Cell::new(along(at.x, columns, wrap_x), along(at.y, rows, wrap_y)))
            });
            let costs =
                costs.collect::<Option<Vec<_>>>().filter(|_| width <= columns && height <= rows);
            assert_eq!(large.cost(cell), costs.and_then(|costs| costs.into_iter().max()));
        }
        assert_eq!(large.wraps(), grid.wraps());
    });
}

#[test]
fn routes_over_even_ground_do_not_zigzag() {
    let turns = |moves: &[Offset]| moves.windows(2).filter(|pair| pair[0] != pair[1]).count();
    for rule in [Rule::orthogonal(), Rule::king(), Rule::hex(), Rule::octile()] {
        for cost in [1, 2] {
            let board =
                Board::new(Grid::from_costs(300, 300, |_| Some(cost)).unwrap(), rule.clone());
            for goal in
                [(3, 2), (11, 7), (60, 25), (290, 170), (100, 290)].map(|(x, y)| Cell::new(x, y))
            {
                let route = astar(&board, Cell::new(0, 0)).path_to(&goal).unwrap().unwrap();
                assert!(turns(route.path().moves()) <= 2, "{rule:?} at {cost}: {route:?}");
                let route =
                    astar(&board, ORIGIN).path_where(|&cell| cell == goal).unwrap().unwrap();
                assert!(turns(route.path().moves()) <= 2, "{rule:?} at {cost}: {route:?}");
                let fewest = bfs(&board, ORIGIN).path_to(&goal).unwrap().unwrap();
                assert!(turns(fewest.moves()) <= 2, "{rule:?}: {fewest:?}");
                let flow = board.flow_to([goal]).unwrap();
                let cells =
                    Vec::from_iter(std::iter::successors(Some(ORIGIN), |&cell| flow.next(cell)));
                let moves = Vec::from_iter(cells.windows(2).map(|pair| pair[1] - pair[0]));
                assert!(turns(&moves) <= 2, "{rule:?} at {cost}: {moves:?}");
            }
        }
    }
}

#[test]
fn sweeps_report_their_depth_in_moves() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    let deepest = Arc::new(AtomicU64::new(0));
    let watched = deepest.clone();
    let limits = Limits::default().on_progress(move |at| _ = watched.fetch_max(at.depth, Relaxed));
    let ground = Grid::from_costs(200, 200, |cell| Some(9 + (cell.x % 2) as u16)).unwrap();
    let board = Board::new(ground, Rule::orthogonal());
    board.flow_to_with([ORIGIN], limits).unwrap();
    assert!((200..=398).contains(&deepest.load(Relaxed)), "{deepest:?}");
}
