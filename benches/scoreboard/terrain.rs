//! Terrain and conditions, against the expert.

use std::cell::{LazyCell, RefCell};
use std::hint::black_box;

use moveset::{Board, Cell, Grid, Rule, astar, bfs, walks};

use crate::counting::one_thread;
use crate::expert::climb::Hills;
use crate::expert::terrain::Terrain;
use crate::expert::{self, Plane, Xy, inputs};
use crate::harness::Table;
use crate::inputs::{Map, real_maps, rng, seed};

const SIDE: usize = 1000;

fn cell((x, y): Xy) -> Cell {
    Cell::new(x as i32, y as i32)
}

fn xy(cell: Cell) -> Xy {
    (cell.x as usize, cell.y as usize)
}

fn board<const K: usize>(costs: &Plane<u8>) -> Board {
    let cost = |cell| Some(costs.at(xy(cell)).into()).filter(|&cost| cost > 0);
    let grid = Grid::from_costs(costs.width as u32, costs.height as u32, cost).unwrap();
    let rule = match K {
        4 => Rule::orthogonal(),
        6 => Rule::hex(),
        _ => Rule::octile().priced(|step| if step.dx * step.dy == 0 { 5 } else { 7 }),
    };
    Board::new(grid, rule)
}

fn flow<const K: usize>(table: &mut Table, name: &str, costs: &Plane<u8>) -> Vec<f64> {
    let name = format!("terrain `flow_to`, {name}, {K}-way");
    if !table.wants(&name) {
        return Vec::new();
    }
    let (board, expert) = (board::<K>(costs), RefCell::new(Terrain::<K>::new(costs)));
    let (goal, far) = inputs::trips(costs, 1, SIDE, seed())[0];
    let ours = || board.flow_to([cell(goal)]).unwrap();
    let theirs = || expert.borrow_mut().flow(&[goal]);
    let (flow, map) = (ours(), theirs());
    table.check(&name, || {
        board.grid().cells().all(|at| flow.cost(at) == map.get(xy(at)).map(f64::from))
    });
    let theirs = || theirs().get(far).unwrap().into();
    table.row(&name, &|| ours().cost(cell(far)).unwrap() as u64, &[("expert", &theirs)])
}

fn routes<const K: usize>(
    table: &mut Table,
    name: &str,
    costs: &Plane<u8>,
    [count, reach]: [usize; 2],
) -> Vec<f64> {
    let name = format!("terrain, {count} routes within {reach}, {name}, {K}-way");
    if !table.wants(&name) {
        return Vec::new();
    }
    let (board, expert) = (board::<K>(costs), RefCell::new(Terrain::<K>::new(costs)));
    let trips = inputs::trips(costs, count, reach, seed());
    let ours = |&(from, to): &(Xy, Xy)| {
        black_box(astar(&board, cell(from)).path_to(&cell(to))).unwrap().unwrap().cost() as u64
    };
    let theirs = |&(from, to): &(Xy, Xy)| u64::from(expert.borrow_mut().route(from, to).unwrap().0);
    table.row(
        &name,
        &|| trips.iter().map(ours).sum(),
        &[("expert", &|| trips.iter().map(theirs).sum())],
    )
}

/// Flows, long routes, and routes within 12 and 4 cells.
fn jobs<const K: usize>(table: &mut Table, name: &str, costs: &Plane<u8>) -> [Vec<f64>; 4] {
    let flow = flow::<K>(table, name, costs);
    let [long, short, shortest] =
        [[20, SIDE], [10_000, 12], [10_000, 4]].map(|trips| routes::<K>(table, name, costs, trips));
    [flow, long, short, shortest]
}

fn open_country(table: &mut Table) {
    let mut ratios = Vec::new();
    for (name, costs) in [
        ("patchy", inputs::patchy(SIDE, SIDE, seed())),
        ("digits", inputs::digits(SIDE, SIDE, seed())),
    ] {
        ratios.push(jobs::<4>(table, name, &costs));
        ratios.push(jobs::<6>(table, name, &costs));
        ratios.push(jobs::<8>(table, name, &costs));
    }
    let names = [
        "terrain `flow_to`",
        "terrain, long routes",
        "terrain, routes within 12",
        "terrain, routes within 4",
    ];
    for (column, name) in names.into_iter().enumerate() {
        table.mean(name, &Vec::from_iter(ratios.iter().map(|row| row[column].clone())));
    }
}

fn mazes(table: &mut Table) {
    let rooms = Map::maze(205);
    let line = |at: i32| at / 5 * 2 + i32::from(at % 5 == 4);
    let four_wide = Map::from_fn(512, 512, |x, y| rooms.is_open((line(x), line(y))));
    let real = real_maps().into_iter().map(|(name, map, _)| (name, map));
    for (name, map) in real
        .filter(|(name, _)| name.starts_with("maze"))
        .chain([("four-wide maze".into(), four_wide)])
    {
        let (width, height) = (map.width as usize, map.height as usize);
        let walls = Plane::from_fn(width, height, |(x, y)| map.open[y * width + x].into());
        let costs = inputs::walled(&inputs::patchy(width, height, seed()), &walls);
        flow::<4>(table, &name, &costs);
        flow::<8>(table, &name, &costs);
        routes::<4>(table, &name, &costs, [20, 512]);
        routes::<8>(table, &name, &costs, [20, 512]);
    }
}

fn conditions(table: &mut Table) {
    let heights = inputs::hills(SIDE, SIDE, seed());
    let open = |rule| Board::new(Grid::open(SIDE as u32, SIDE as u32).unwrap(), rule);
    let climbing = |rule| {
        open(rule).allow(|from, _, to| heights.at(xy(to)) <= heights.at(xy(from)) + 1).unwrap()
    };
    let (middle, corner) = ((SIDE / 2, SIDE / 2), (SIDE - 1, SIDE - 1));

    let name = "terrain: `distances` where a step climbs at most one";
    let (hills, expert) = (climbing(Rule::orthogonal()), RefCell::new(Hills::new(&heights)));
    let ours = || bfs(&hills, cell(middle)).distances().unwrap();
    let theirs = || expert.borrow_mut().distances(middle);
    table.check(name, || {
        let (ours, theirs): (_, expert::Map) = (ours(), theirs());
        let agrees = |at| ours.get(&at) == theirs.get(xy(at)).map(u64::from);
        ours.len() > SIDE * SIDE / 2 && hills.grid().cells().all(agrees)
    });
    let theirs = || theirs().get(corner).unwrap_or(0).into();
    table.row(name, &|| ours().get(&cell(corner)).unwrap_or(0), &[("expert", &theirs)]);

    // The sides count different walks, so they give no answer to compare.
    let count = |board: &Board| {
        black_box(
            walks(board, cell(middle)).limits(one_thread()).count_mod(1000, 1_000_000_007).unwrap(),
        );
        0
    };
    let (masked, bare) = (LazyCell::new(|| climbing(Rule::knight())), open(Rule::knight()));
    table.row(
        "terrain: knight `count_mod` under `allow`",
        &|| count(&masked),
        &[("bare board", &|| count(&bare))],
    );
    table.row(
        "terrain: building four masks",
        &|| climbing(Rule::orthogonal()).grid().is_open(cell(corner)).into(),
        &[],
    );
}

fn game(table: &mut Table) {
    let costs = inputs::patchy(SIDE, SIDE, seed());
    let theirs = || {
        black_box(Terrain::<8>::new(&costs));
        1
    };
    table.row(
        "terrain: building an 8-way board",
        &|| board::<8>(&costs).grid().size().is_some().into(),
        &[("expert", &theirs)],
    );

    let trips = inputs::trips(&costs, 500, 100, seed());
    let (plain, edited) = (board::<8>(&costs), RefCell::new(board::<8>(&costs)));
    let rng = RefCell::new(rng());
    let repaint = |&(at, _): &(Xy, Xy)| {
        edited.borrow_mut().set_cost(cell(at), Some(rng.borrow_mut().u16(1..6)))
    };
    table.row(
        "terrain: 500 calls of `set_cost`",
        &|| trips.iter().try_for_each(repaint).is_ok().into(),
        &[],
    );
    let set_all =
        |open| trips.iter().try_for_each(|&(at, _)| edited.borrow_mut().set_open(cell(at), open));
    table.row(
        "terrain: 1000 calls of `set_open`",
        &|| set_all(false).and(set_all(true)).is_ok().into(),
        &[],
    );

    let crowded = RefCell::new(board::<8>(&costs));
    for &(unit, _) in &trips {
        crowded.borrow_mut().set_open(cell(unit), false).unwrap();
    }
    let among_units = |&(from, to): &(Xy, Xy)| {
        let mut board = crowded.borrow_mut();
        board.set_open(cell(from), true).unwrap();
        let route = astar(&*board, cell(from)).path_to_any(&board.beside(cell(to))).unwrap();
        board.set_open(cell(from), false).unwrap();
        u64::from(route.is_some())
    };
    let alone = |&(from, to): &(Xy, Xy)| {
        u64::from(astar(&plain, cell(from)).path_to(&cell(to)).unwrap().is_some())
    };
    table.row(
        "terrain: 500 units route round each other",
        &|| trips.iter().map(among_units).sum(),
        &[("plain routes", &|| trips.iter().map(alone).sum())],
    );

    let bare = |rule| {
        Board::new(
            Grid::from_fn(SIDE as u32, SIDE as u32, |at| costs.at(xy(at)) > 0).unwrap(),
            rule,
        )
    };
    for (name, board) in [("four-way", bare(Rule::orthogonal())), ("octile", bare(Rule::octile()))]
    {
        let is_found = |route: moveset::Result<Option<_>>| u64::from(route.unwrap().is_some());
        let beside = |&(from, to): &(Xy, Xy)| {
            is_found(astar(&board, cell(from)).path_to_any(&board.beside(cell(to))))
        };
        let onto = |&(from, to): &(Xy, Xy)| is_found(astar(&board, cell(from)).path_to(&cell(to)));
        let name = format!("terrain: 500 routes to beside a cell, bare {name}");
        table.row(
            &name,
            &|| trips.iter().map(beside).sum(),
            &[("onto it", &|| trips.iter().map(onto).sum())],
        );
    }

    let (from, wall) = (Cell::new(500, 500), Cell::new(505, 500));
    let walled = Grid::from_fn(SIDE as u32, SIDE as u32, |at| at.king_distance(wall) != 1).unwrap();
    let octile = Board::new(walled, Rule::octile());
    let toward =
        || astar(&octile, from).path_toward(&wall, |at| at.taxicab_distance(wall)).unwrap();
    table.row("terrain: `path_toward` a walled-in goal", &|| toward().path().steps(), &[]);
    let king = Board::new(octile.grid().clone(), Rule::king());
    let by_bfs = || bfs(&king, from).distances().unwrap().len() as u64;
    for (name, board) in [("king", &king), ("octile", &octile)] {
        let costs = || astar(board, from).costs().unwrap().len() as u64;
        table.row(
            &format!("terrain: `costs` on a bare board, {name}"),
            &costs,
            &[("our `distances`", &by_bfs)],
        );
    }
    let by_bfs = || bfs(&king, from).within(6).distances().unwrap().len() as u64;
    let range = || astar(&king, from).costs_within(6.0).unwrap().len() as u64;
    table.row("terrain: `costs_within` 6 on a bare board", &range, &[("our `distances`", &by_bfs)]);
}

pub fn rows(table: &mut Table) {
    open_country(table);
    mazes(table);
    conditions(table);
    game(table);
}
