//! Modal puzzles with known answers, what they may cost, and bad input.

use moveset::{
    Board, Cell, CellMap, Error, Grid, Limits, ModalBoard, MoveSet, MoveSetExt, Offset, Picture,
    Rule, Step, astar, bfs, from_fn, walks,
};

use crate::search::{ORIGIN, open};

const STAY: Offset = Offset::new(0, 0);

/// Unit steps, on a clock of so many minutes.
fn clock(ground: Grid, minutes: u32) -> moveset::Result<ModalBoard<u32>> {
    let ticking = from_fn(|&now: &u32, out| {
        out.extend(Offset::ORTHOGONAL.map(|way| (Step::by(way), (now + 1) % minutes)));
    });
    ModalBoard::new(ground, &ticking, [0])
}

#[test]
fn two_steps_alike_are_one_move_at_the_cheaper_cost_allowed() {
    let road: Grid = "#.#".parse().unwrap();
    let steps = from_fn(|&(), out| {
        out.push(Step::by(Offset::RIGHT).toll(10), ());
        out.push(Step::by(Offset::RIGHT).onto(&road), ());
    });
    let board = ModalBoard::new(Grid::open(3, 1).unwrap(), &steps, [()]).unwrap();
    let (start, end) = ((ORIGIN, ()), (Cell::new(2, 0), ()));
    assert_eq!(astar(&board, start).cost_to(&end), Ok(Some(12.0)));
    assert_eq!(walks(&board, start).to(&end).count(2), Ok(1u8));
}

#[test]
fn turns_that_cost_much_stay_exact_in_a_large_maze() {
    // The corridor winds to and fro, with two turns at the end of each row.
    let is_open = |Cell { x, y }| y % 2 == 0 || x == if y % 4 == 1 { 299 } else { 0 };
    let running = from_fn(|&facing: &Offset, out| {
        out.push(Step::by(facing), facing);
        out.extend(
            [facing.turn_left(), facing.turn_right()]
                .map(|next| (Step::by(STAY).price(0).toll(1000), next)),
        );
    });
    let board =
        ModalBoard::new(Grid::from_fn(300, 301, is_open).unwrap(), &running, [Offset::RIGHT])
            .unwrap();
    let (search, end) = (astar(&board, (ORIGIN, Offset::RIGHT)), Cell::new(299, 300));
    let cost = f64::from(151 * 299 + 300 + 300 * 1000);
    assert_eq!(search.cost_to_any(&board.at(end)), Ok(Some(cost)));
    assert_eq!(search.cost_to(&(end, Offset::LEFT)), Ok(Some(cost + 2000.0)));
}

#[test]
fn a_rule_supplies_its_steps() {
    let ground = CellMap::from_digits("1913\n2141\n5111")
        .unwrap()
        .to_grid(|&digit| Some(digit).filter(|&digit| digit < 9));
    for rule in [
        Rule::octile(),
        Rule::horse(),
        Rule::king().priced(|step| 3 + step.dx.unsigned_abs() as u16),
    ] {
        let steps = rule.steps().unwrap();
        let one_mode = from_fn(|&(), out| out.extend(steps.iter().map(|step| (step.clone(), ()))));
        let (modal, board) = (
            ModalBoard::new(ground.clone(), &one_mode, [()]).unwrap(),
            Board::new(ground.clone(), rule),
        );
        let (found, expected) =
            (astar(&modal, (ORIGIN, ())).costs().unwrap(), astar(&board, ORIGIN).costs().unwrap());
        assert!(ground.cells().all(|cell| found.get(&(cell, ())) == expected.get(&cell)));
    }
    assert!(Rule::rook().steps().unwrap_err().to_string().contains("slide"));
}

#[test]
fn modes_run_on_the_endless_plane() {
    let onward = from_fn(|&last: &Offset, out| {
        out.extend(
            Offset::ORTHOGONAL
                .into_iter()
                .filter(|&next| next != -last)
                .map(|next| (Step::by(next), next)),
        );
    });
    let board = ModalBoard::new(Grid::unbounded(), &onward, [STAY]).unwrap();
    assert_eq!(walks(&board, (ORIGIN, STAY)).count(30), Ok(4 * 3u64.pow(29)));
    assert_eq!(
        bfs(&board, (ORIGIN, Offset::RIGHT)).distance_to_any(&board.at(Cell::new(-1, 0))),
        Ok(Some(3))
    );
    assert_eq!(
        astar(&board, (ORIGIN, STAY)).cost_to(&(Cell::new(-900, 700), Offset::DOWN)),
        Ok(Some(1600.0))
    );
    let short = bfs(&board, (ORIGIN, STAY)).limits(Limits::default().max_work(1_000_000));
    assert_eq!(short.distance_to(&(Cell::new(3000, 0), Offset::RIGHT)), Ok(Some(3000)));
    let at_edge = bfs(&board, (Cell::new(i32::MAX, 0), STAY)).within(2).reachable();
    assert!(matches!(at_edge, Err(Error::PlaneEdge { .. })));
}

#[test]
fn planes_cost_what_is_touched() {
    let ground =
        Grid::from_costs(1500, 1500, |cell| Some(1 + (cell.x + cell.y) as u16 % 2)).unwrap();
    let board = clock(ground, 4096).unwrap();
    let (start, goal) = ((Cell::new(700, 700), 0), (Cell::new(730, 720), 50));
    let limits = Limits::default().max_memory(16 << 20).max_work(5_000_000);
    assert_eq!(
        bfs(&board, start).limits(limits.clone()).path_to(&goal).unwrap().unwrap().steps(),
        50
    );
    assert_eq!(astar(&board, start).limits(limits.clone()).cost_to(&goal), Ok(Some(75.0)));
    assert_eq!(
        astar(&board, start).limits(limits.clone()).cost_to_any(&board.at(goal.0)),
        Ok(Some(75.0))
    );
    assert_eq!(walks(&board, start).limits(limits).to(&goal).count(50), Ok(47_129_212_243_960u64));
}

#[test]
fn scattered_states_do_not_pay_for_the_size_of_the_grid() {
    let history = from_fn(|&last: &u32, out| {
        out.extend(
            Offset::ORTHOGONAL
                .into_iter()
                .zip(0..)
                .map(|(way, turn)| (Step::by(way), (4 * last + turn) % 4096)),
        );
    });
    let board = ModalBoard::new(Grid::open(8000, 8000).unwrap(), &history, [0]).unwrap();
    let (start, limits) = ((Cell::new(4010, 4010), 0), Limits::default().max_memory(24 << 20));
    let expected =
        bfs(&(&board).filter_moves(|_, _, _| true), start).within(6).reachable().unwrap().len();
    assert_eq!(bfs(&board, start).limits(limits).within(6).distances().unwrap().len(), expected);
}

#[test]
fn a_runaway_search_stops_at_its_memory() {
    let board = clock(Grid::from_costs(900, 900, |_| Some(2)).unwrap(), 60_001).unwrap();
    let limits = Limits::default().max_memory(8 << 20);
    let is_stopped =
        |error| matches!(error, Error::Limit { resource: moveset::Resource::Memory, .. });
    assert!(bfs(&board, (ORIGIN, 0)).limits(limits.clone()).distances().is_err_and(is_stopped));
    assert!(astar(&board, (ORIGIN, 0)).limits(limits).costs().is_err_and(is_stopped));
}

#[test]
fn slides_take_work_linear_in_the_cells() {
    let (rook, far) = (open(900, 900, Rule::rook()), Cell::new(899, 899));
    let limits = Limits::default().max_work(200 * 900 * 900).max_memory(128 << 20);
    assert_eq!(bfs(&rook, ORIGIN).limits(limits.clone()).distances().unwrap().max(), 2);
    assert_eq!(walks(&rook, ORIGIN).limits(limits.clone()).count(3), Ok(1798u64.pow(3)));
    assert_eq!(walks(&rook, ORIGIN).limits(limits.clone()).to(&far).count(3), Ok(6 * 898u64));
    let rough = Board::new(Grid::from_costs(900, 900, |_| Some(3)).unwrap(), Rule::rook());
    assert_eq!(astar(&rough, ORIGIN).limits(limits.clone()).costs().unwrap().get(&far), Some(6.0));
    assert_eq!(rough.flow_to_with([far], limits).unwrap().cost(ORIGIN), Some(6.0));
}

#[test]
fn a_queen_counts_round_an_uneven_torus() {
    let queen = Board::new(Grid::open(100, 101).unwrap().wrap_x().wrap_y(), Rule::queen());
    let moves: u64 = 2 * 99 + 2 * 100 + 4 * (100 * 101 - 1);
    assert_eq!(
        walks(&queen, ORIGIN).limits(Limits::default().max_work(5_000_000)).count(3),
        Ok(moves.pow(3))
    );
}

#[test]
fn bad_modes_are_errors_that_name_the_cause() {
    let ground = Grid::open(4, 3).unwrap();
    let message = |error: Error| error.to_string();
    assert_eq!(clock(ground.clone(), 65_536).unwrap().modes().len(), 65_536);
    for minutes in [65_537, u32::MAX] {
        assert!(
            message(clock(ground.clone(), minutes).unwrap_err())
                .contains("65536 modes; for more, write the puzzle as a closure")
        );
    }
    let board = clock(ground.clone(), 2).unwrap();
    assert!(message(bfs(&board, (ORIGIN, 7)).reachable().unwrap_err()).contains("the mode 7"));
    assert!(matches!(
        astar(&board, (ORIGIN, 0)).cost_to(&(Cell::new(4, 0), 0)),
        Err(Error::OffBoard { .. })
    ));

    let other = Grid::open(3, 4).unwrap();
    let masked = from_fn(|&(), out| out.push(Step::by(STAY).onto(&other), ()));
    assert!(
        message(ModalBoard::new(ground.clone(), &masked, [()]).unwrap_err())
            .contains("3×4, but the ground is 4×3")
    );
    assert!(
        message(ModalBoard::new(ground.clone(), &masked, []).unwrap_err())
            .contains("at least one mode")
    );
    let failing = from_fn(|&(), out| out.fail(Error::Invalid("no steps".into())));
    assert_eq!(message(ModalBoard::new(ground, &failing, [()]).unwrap_err()), "no steps");
}

#[test]
fn bad_stacks_are_errors_that_name_the_cause() {
    let (floor, rule) = (".#".parse::<Grid>().unwrap(), Rule::king());
    let message = |floors: &[&Grid], stairs| {
        ModalBoard::stack_with_stairs(floors.iter().copied(), &rule, [stairs])
            .unwrap_err()
            .to_string()
    };
    assert!(message(&[], (ORIGIN, 0)).contains("at least one floor"));
    assert!(message(&[&floor, &Grid::open(3, 1).unwrap()], (ORIGIN, 0)).contains("floor 1 is 3×1"));
    assert!(message(&[&Grid::unbounded()], (ORIGIN, 0)).contains("bounded"));
    assert!(message(&[&floor, &floor], (ORIGIN, 1)).contains("no floor above"));
    assert!(message(&[&floor, &floor], (Cell::new(2, 0), 0)).contains("off the 2×1 board"));
    assert!(message(&[&floor, &floor], (Cell::new(1, 0), 0)).contains("blocked on floor 0"));
    assert!(
        message(&[&floor, &floor.clone().wrap_x()], (ORIGIN, 0)).contains("floor 1 does not wrap")
    );
    assert!(matches!(
        ModalBoard::stack(std::iter::repeat(&floor), &rule),
        Err(Error::TooManyModes { .. })
    ));
    let stack = ModalBoard::stack([&floor, &floor], &rule).unwrap();
    assert_eq!(stack.check_state(&(Cell::new(1, 0), 1)), Err(Error::Blocked { x: 1, y: 0 }));
    assert!(stack.check_state(&(ORIGIN, 2)).unwrap_err().to_string().contains("no floor 2"));
    for cell in [Cell::new(1, 0), Cell::new(9, 0)] {
        assert!(bfs(&stack, (ORIGIN, 0)).distance_to_any(&stack.at(cell)).is_err());
    }
    assert_eq!(stack.moves_from(&(ORIGIN, 2)).count(), 0);
}

#[test]
fn a_modal_path_is_drawn_on_its_cells() {
    let board = clock(".#.\n...".parse().unwrap(), 2).unwrap();
    let path = bfs(&board, (ORIGIN, 0)).path_to_any(&board.at(Cell::new(2, 0))).unwrap().unwrap();
    let picture = || Picture::of(board.grid()).unwrap();
    assert_eq!(picture().path(&path).to_string(), "S#E\n***\n");
    assert_eq!(picture().path_in(&path, &1).to_string(), ".#.\n*.*\n");
}
