//! What is stored opens again, and what is damaged is refused.

use std::fmt::Debug;

use moveset::{
    Board, Cell, CellMap, FlowField, Grid, MoveSetExt, Offset, Path, Route, Rule, Stagger, astar,
    bfs,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::random::{self, for_seeds, pick};

trait Stored: Serialize + DeserializeOwned + Debug {}

impl<T: Serialize + DeserializeOwned + Debug> Stored for T {}

/// One of each type, as format 1 stores it. These files never change.
fn sample<T: Stored>(name: &str) -> [T; 2] {
    let file =
        |format| format!("{}/tests/interop/format-1/{name}.{format}", env!("CARGO_MANIFEST_DIR"));
    let read = |format| std::fs::read(file(format)).unwrap();
    [
        serde_json::from_slice(&read("json")).unwrap(),
        postcard::from_bytes(&read("postcard")).unwrap(),
    ]
}

fn copies<T: Stored>(value: &T) -> [T; 2] {
    let (text, bytes) = (serde_json::to_string(value).unwrap(), postcard::to_vec(value).unwrap());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

fn ways(flow: &FlowField) -> CellMap<(Option<f64>, Option<Cell>)> {
    CellMap::from_fn(flow.size().0, flow.size().1, |cell| (flow.cost(cell), flow.next(cell)))
        .unwrap()
}

/// Mud, a closed door that costs 7, and joined sides.
fn ground() -> Grid {
    let mut grid = CellMap::from_digits("1791\n1111").unwrap().to_grid(|&cost| Some(cost)).wrap_x();
    grid.set_open(Cell::new(1, 0), false).unwrap();
    grid
}

fn ledge() -> Board {
    Board::new(ground(), Rule::orthogonal())
        .allow(|from, step, _| step != Offset::UP || from.x == 2)
        .unwrap()
}

#[test]
fn format_1_opens() {
    #[track_caller]
    fn check<T: Stored + PartialEq>(name: &str, value: T) {
        sample(name).iter().for_each(|stored| assert_eq!(&value, stored));
    }
    let route = astar(&ledge(), Cell::new(1, 1)).path_to(&Cell::new(2, 0)).unwrap().unwrap();
    check("cell", Cell::new(3, -4));
    check("offset", Offset::new(-1, 2));
    check("stagger", Stagger::EvenColumns);
    check("map", CellMap::from_chars("ab\ncd").unwrap());
    check("grid", ground());
    check("plane", Grid::unbounded());
    check("rule", Rule::octile().join(Rule::rider([(2, 1)]).priced(|_| 5)));
    check("board", ledge().reversed().unwrap());
    check("path", route.path().clone());
    check("route", route);
    for flow in sample("flow") {
        assert_eq!(ways(&flow), ways(&ledge().flow_to([Cell::new(3, 0)]).unwrap()));
    }
    for mut grid in sample::<Grid>("grid") {
        grid.set_open(Cell::new(1, 0), true).unwrap();
        assert_eq!(grid.cost(Cell::new(1, 0)), Some(7));
    }
}

#[test]
fn a_copy_has_the_same_moves_and_answers() {
    for_seeds(300, |rng| {
        let mut board = Board::new(random::grid(rng, 12), random::rule(rng));
        let cells = Vec::from_iter(board.grid().cells());
        for _ in 0..rng.usize(..4) * cells.len() {
            board.set_cost(pick(rng, &cells), (rng.u8(..5) > 0).then(|| rng.u16(..9))).unwrap();
        }
        if rng.bool() {
            board = board.clone().allow(|_, _, _| rng.u8(..5) > 0).unwrap_or(board);
        }
        if rng.bool() {
            board = board.reversed().unwrap_or(board);
        }
        let goal = pick(rng, &cells);
        board.set_open(goal, true).unwrap();
        let flow = board.flow_to([goal]).unwrap();
        for (copy, copied_flow) in copies(&board).into_iter().zip(copies(&flow)) {
            assert_eq!(copy, board);
            assert!(cells.iter().all(|cell| copy.moves_from(cell).eq(board.moves_from(cell))));
            assert_eq!(ways(&copy.flow_to([goal]).unwrap()), ways(&flow));
            assert_eq!(ways(&copied_flow), ways(&flow));
        }
    });
}

#[track_caller]
fn assert_refused<T: Stored>(value: &T, pointer: &str, damage: Value, cause: &str) {
    let mut form = serde_json::to_value(value).unwrap();
    *form.pointer_mut(pointer).unwrap() = damage;
    let message = serde_json::from_value::<T>(form).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn damage_is_named() {
    let grid = ground();
    assert_refused(&grid, "/version", json!(2), "format 2");
    assert_refused(&grid, "/cells/bounded/rows", json!([]), "0×0");
    assert_refused(&grid, "/cells/bounded/rows/1", json!("..."), "row 1 has 3 cells");
    assert_refused(&grid, "/cells/bounded/rows/1", json!("..é"), "'é'");
    assert_refused(&grid, "/cells/bounded/costs", json!([[1]]), "differ in size");
    assert_refused(&CellMap::from_digits("1").unwrap(), "/rows", json!([[], []]), "0×2");
    assert_refused(&Rule::knight(), "/leaps/0/price", json!("root_two"), "no diagonal");
    assert_refused(&Rule::horse(), "/leaps/0/ways/0/0", json!([i64::MIN, 0]), "range of `i32`");
    let board = ledge();
    assert_refused(&board, "/allowed/0/from", json!(["."]), "each leap");
    assert_refused(&board, "/allowed/0/step", json!({"dx": 0, "dy": 1}), "each leap");
    assert_refused(&board, "/grid/cells", json!("unbounded"), "each leap");
    let route = astar(&board, Cell::new(0, 0)).path_to(&Cell::new(0, 1)).unwrap().unwrap();
    assert_refused(&route, "/cost", json!(-1), "not negative");

    let free = Board::new(Grid::from_costs(3, 1, |_| Some(0)).unwrap(), Rule::orthogonal());
    let flow = free.flow_to([Cell::new(0, 0)]).unwrap();
    assert_refused(&flow, "/rows/0/1/step/to/x", json!(2), "circle");
    assert_refused(&flow, "/rows/0/1/step/to/x", json!(1), "circle");
    assert_refused(&flow, "/rows/0/1/step/to/x", json!(-1), "no way on");
    assert_refused(&flow, "/rows/0/1/step/cost", json!(1), "below that of the next");
}

#[test]
fn an_endless_list_of_nothing_is_refused() {
    let endless = |before: &[u8]| [before, &[0xff; 9], &[1]].concat();
    assert!(postcard::from_bytes::<CellMap<()>>(&endless(&[1, 1])).is_err());
    assert!(postcard::from_bytes::<Path<(), ()>>(&endless(&[1])).is_err());
    let error = serde_json::to_string(&CellMap::from_fn(1, 1, |_| ()).unwrap()).unwrap_err();
    assert!(error.to_string().contains("holds nothing"), "{error}");
}

#[test]
fn no_damaged_byte_panics() {
    fn damaged<T: Stored>(rng: &mut fastrand::Rng, value: &T) -> Option<T> {
        let mut bytes = postcard::to_vec(value).unwrap();
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = rng.u8(..4),
            _ => _ = bytes.splice(at..=at, [0xff; 9][..rng.usize(..9)].iter().copied().chain([7])),
        }
        postcard::from_bytes(&bytes).ok()
    }
    let (start, end) = (Cell::new(0, 0), Cell::new(2, 1));
    for_seeds(5_000, |rng| {
        let board = &if rng.bool() {
            ledge()
        } else {
            Board::new(ground(), Rule::octile().join(Rule::rook()))
        };
        let flow = board.flow_to([end]).unwrap();
        let route = astar(board, start).path_to(&end).unwrap().unwrap();
        if let Some(board) = damaged(rng, board).filter(|board| board.grid().size().is_some()) {
            let by_moves = bfs(&board, start).distance_to(&end).map(|found| found.is_some());
            assert_eq!(astar(&board, start).cost_to(&end).map(|found| found.is_some()), by_moves);
        }
        if let Some(flow) = damaged(rng, &flow) {
            assert!(std::iter::successors(Some(start), |&cell| flow.next(cell)).nth(8).is_none());
        }
        let path: Option<Path<_, _>> = damaged(rng, &route).map(Route::into_path);
        assert!(path.is_none_or(|path| path.states().len() == path.moves().len() + 1));
    });
}
