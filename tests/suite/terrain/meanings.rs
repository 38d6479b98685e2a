//! What edits, clones and bad input mean.

use std::collections::HashSet;

use moveset::{
    Board, Cell, Error, FlowField, Grid, Limits, MoveSet, Offset, Picture, Rule, astar, bfs,
};

use super::cases::digits;
use crate::search::{ORIGIN, open};

#[test]
fn clones_and_flows_do_not_see_later_edits() {
    fn owned<T: Clone + Send + Sync + 'static>(value: T) -> T {
        value
    }
    let mut board = Board::new(Grid::from_costs(40, 40, |_| Some(2)).unwrap(), Rule::orthogonal());
    let goal = Cell::new(39, 39);
    let (clone, flow): (_, FlowField) = (board.clone(), owned(board.flow_to([goal]).unwrap()));
    board.set_cost(goal, Some(50)).unwrap();
    board.set_open(goal, false).unwrap();
    assert_eq!(board.grid().cost(goal), None);
    board.set_open(goal, true).unwrap();
    let cost = |board| astar::<Board>(board, ORIGIN).cost_to(&goal).unwrap();
    assert_eq!([cost(&board), cost(&clone), flow.cost(ORIGIN)], [204.0, 156.0, 156.0].map(Some));
}

#[test]
fn terrain_that_costs_one_is_plain() {
    let mut grid = Grid::from_costs(3, 3, |_| Some(1)).unwrap();
    assert_eq!(HashSet::from([grid.clone(), Grid::open(3, 3).unwrap()]).len(), 1);
    let diagonal = |grid: &Grid| {
        astar(&Board::new(grid.clone(), Rule::octile()), ORIGIN).cost_to(&Cell::new(1, 1))
    };
    assert_eq!(diagonal(&grid), Ok(Some(2f64.sqrt())));
    grid.set_cost(Cell::new(2, 2), Some(4)).unwrap();
    assert_eq!(diagonal(&grid), Ok(Some(99.0 / 70.0)));
}

#[test]
fn allow_asks_once_about_each_leap_on_the_board() {
    let mut asked = Vec::new();
    let board = Board::new(".#.".parse().unwrap(), Rule::orthogonal());
    let record = |from: Cell, _, to: Cell| {
        asked.push((from.x, to.x));
        true
    };
    assert!(board.allow(record).unwrap().is_reversible());
    asked.sort_unstable();
    assert_eq!(asked, [(0, 1), (1, 0), (1, 2), (2, 1)]);
}

#[test]
fn a_door_opens_one_way_at_a_time() {
    let (mut board, next) = (open(2, 1, Rule::orthogonal()), Cell::new(1, 0));
    board.set_allowed(ORIGIN, Offset::RIGHT, false).unwrap();
    assert_eq!((bfs(&board, ORIGIN).distance_to(&next), board.is_reversible()), (Ok(None), false));
    assert_eq!(board.regions().unwrap().sizes(), [2]);
    board.set_allowed(next, Offset::LEFT, false).unwrap();
    assert_eq!((board.regions().unwrap().sizes(), board.is_reversible()), (&[1, 1][..], true));
}

#[test]
fn bad_input_names_its_cause() {
    let mut board = Board::new(".#".parse().unwrap(), Rule::orthogonal());
    let plane = Board::new(Grid::unbounded(), Rule::king());
    let mut flow = board.flow_to([ORIGIN]).unwrap();
    let no_memory = Limits::default().max_memory(100_000);
    let errors = [
        (flow.refill(&board, [Cell::new(1, 0)]).err(), "(1, 0) is blocked"),
        (board.flow_to([Cell::new(2, 0)]).err(), "(2, 0) is off"),
        (board.set_cost(Cell::new(0, -1), Some(3)).err(), "(0, -1) is off"),
        (
            board.set_allowed(ORIGIN, Offset::new(1, 1), false).err(),
            "no step of (+1, +1) from cell (0, 0)",
        ),
        (board.set_allowed(ORIGIN, Offset::UP, false).err(), "from cell (0, 0) leaves the board"),
        (board.grid().for_unit(0, 2).err(), "0×2"),
        (plane.flow_to([ORIGIN]).err(), "bounded grid"),
        (plane.allow(|_, _, _| true).err(), "bounded grid"),
        (open(3, 3, Rule::rook()).allow(|_, _, _| true).err(), "slides"),
        (open(3, 3, Rule::offsets([(i32::MIN, 0)])).reversed().err(), "no opposite"),
        (open(999, 999, Rule::king()).flow_to_with([ORIGIN], no_memory).err(), "max_memory"),
    ];
    for (error, cause) in errors {
        assert!(
            error.as_ref().is_some_and(|error: &Error| error.to_string().contains(cause)),
            "{error:?}"
        );
    }
    assert_eq!([ORIGIN, Cell::new(-1, 0)].map(|cell| flow.cost(cell)), [Some(0.0), None]);
    assert_eq!(board.flow_to(Vec::<Cell>::new()).unwrap().cost(ORIGIN), None);
}

#[test]
fn pictures_show_terrain_costs_and_flows() {
    let board = digits("191\n111", Rule::octile());
    let picture = || Picture::of(board.grid()).unwrap();
    let (costs, flow) = (astar(&board, ORIGIN).costs().unwrap(), board.flow_to([ORIGIN]).unwrap());
    assert_eq!(picture().to_string(), "1 9 1\n1 1 1\n");
    assert_eq!(picture().costs(&costs).to_string(), "  0   9 2.8\n  1 1.4 2.4\n");
    assert_eq!(picture().flow(&flow).to_string(), "E ← ↙\n↑ ↖ ←\n");
    assert_eq!(picture().flow(&flow).origin_at_bottom().to_string(), "↓ ↙ ←\nE ← ↖\n");
    #[cfg(feature = "svg")]
    assert!(picture().flow(&flow).to_svg().contains("cost of a cell"));
}
