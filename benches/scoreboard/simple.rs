//! Paths that never revisit: counting them, finding tours, backtracking and the longest path.

use std::hash::RandomState;
use std::hint::black_box;

use moveset::petgraph::algo::all_simple_paths;
use moveset::petgraph::graph::UnGraph;
use moveset::{BigCount, Board, Cell, Grid, Limits, Rule, dfs, from_fn, simple_paths, tours};

use crate::expert::simple::frontier::{Limbs, closed_tours, paths};
use crate::expert::simple::{Graph, halves, queens, tour};
use crate::harness::Table;
use crate::inputs::{FOUR, KING, KNIGHT, Map, Xy, cell, rng};

const CORNER: Cell = Cell::new(0, 0);
const THREE_WAYS: [Xy; 3] = [(1, 0), (0, 1), (-1, -1)];
const FIVE_WAYS: [Xy; 5] = [(1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1)];

fn threads(most: usize) -> Limits {
    Limits::default().max_threads(most)
}

fn open(width: i32, height: i32) -> Map {
    Map::from_fn(width, height, |_, _| true)
}

fn graph(map: &Map, offsets: &[Xy]) -> Graph {
    Graph::of_board(map.width, map.height, |x, y| map.is_open((x, y)), offsets)
}

/// The peer is told how many words the count needs.
fn across<const WORDS: usize>(table: &mut Table, name: &str, map: &Map, offsets: &[Xy]) {
    let (board, graph) = (map.board(offsets), graph(map, offsets));
    let query = simple_paths(&board, CORNER).to(&cell(map.far_corner())).limits(threads(1));
    let ours = || &query.count_all::<BigCount>().unwrap() % (1 << 63);
    let theirs = || paths::<Limbs<WORDS>>(&graph, 0, Some(graph.vertices - 1)).0[0] % (1 << 63);
    table.row(&format!("simple paths, {name}"), &ours, &[("frontier DP", &theirs)]);
}

fn closed(table: &mut Table, name: &str, map: &Map, offsets: &[Xy]) {
    let (board, graph) = (map.board(offsets), graph(map, offsets));
    let on = |most| tours(&board, CORNER).closed().limits(threads(most)).count().unwrap();
    let theirs = || 2 * closed_tours::<Limbs<1>>(&graph).0[0];
    table.row(&format!("closed tours, {name}"), &|| on(1), &[("frontier DP", &theirs)]);
    table.row(
        &format!("closed tours, {name}, two threads"),
        &|| on(2),
        &[("one thread", &|| on(1))],
    );
}

fn counts(table: &mut Table) {
    across::<3>(table, "14×14 grid", &open(14, 14), &FOUR);
    across::<1>(table, "8×8 grid", &open(8, 8), &FOUR);
    across::<4>(table, "11×25 grid", &open(11, 25), &FOUR);
    across::<3>(table, "17×18 grid with holes", &Map::scattered(17, 18, 10), &FOUR);
    across::<2>(table, "9×9 king", &open(9, 9), &KING);
    across::<3>(table, "10×11 king with holes", &Map::scattered(10, 11, 20), &KING);
    across::<1>(table, "11×11, three one-way moves", &open(11, 11), &THREE_WAYS);
    across::<2>(table, "14×14, three one-way moves", &open(14, 14), &THREE_WAYS);
    across::<2>(table, "9×10, five moves, three one-way", &open(9, 10), &FIVE_WAYS);
    closed(table, "7×8 knight", &open(7, 8), &KNIGHT);
    let holed = Map::from_fn(6, 12, |x, y| ![(2, 4), (3, 8)].contains(&(x, y)));
    closed(table, "6×12 knight with holes", &holed, &KNIGHT);

    let board = open(8, 8).board(&KNIGHT);
    let on = |most| tours(&board, CORNER).closed().limits(threads(most)).count().unwrap();
    let name = "long: closed tours, 8×8 knight, two threads";
    table.check(name, || on(2) == 2 * 13_267_364_410_532);
    table.row(name, &|| on(2), &[("one thread", &|| on(1))]);
}

fn self_avoiding_walks(table: &mut Table) {
    for (name, offsets, steps) in [
        ("24 steps", &FOUR[..], 24),
        ("12 knight's moves", &KNIGHT, 12),
        ("22 one-way moves", &THREE_WAYS, 22),
    ] {
        let plane = Board::new(Grid::unbounded(), Rule::offsets(offsets.iter().copied()));
        let closure = from_fn(|&(x, y): &Xy, out| {
            out.extend(offsets.iter().map(|(dx, dy)| ((), (x + dx, y + dy))))
        });
        let theirs = || halves::plane_walks(offsets, steps as usize);
        let on_board = || simple_paths(&plane, CORNER).count(steps).unwrap();
        let on_closure = || simple_paths(&closure, (0, 0)).count(steps).unwrap();
        table.row(&format!("self-avoiding walks, {name}"), &on_board, &[("halves", &theirs)]);
        table.row(
            &format!("self-avoiding walks, {name}, closure"),
            &on_closure,
            &[("halves", &theirs)],
        );
    }
}

fn one_tour(table: &mut Table) {
    for (width, height) in [(1000, 1000), (600, 700), (30, 31)] {
        let map = open(width, height);
        let (board, graph) = (map.board(&KNIGHT), graph(&map, &KNIGHT));
        let ours = || tours(&board, CORNER).closed().find().unwrap().unwrap().steps();
        let theirs = || tour::find(&graph, 0, true).unwrap().len() as u64;
        table.row(
            &format!("a closed tour, {width}×{height} knight"),
            &ours,
            &[("finder, given its graph", &theirs)],
        );
    }
}

fn backtracking(table: &mut Table) {
    let row = (1u32 << black_box(13)) - 1;
    let rules = from_fn(|&(columns, left, right): &(u32, u32, u32), out| {
        let mut free = row & !(columns | left | right);
        while free != 0 {
            let queen = free.isolate_lowest_one();
            free ^= queen;
            out.push((), (columns | queen, (left | queen) << 1, (right | queen) >> 1));
        }
    });
    let theirs = || queens::count(black_box(13));
    for (name, search) in
        [("", dfs(&rules, (0, 0, 0))), (", `acyclic`", dfs(&rules, (0, 0, 0)).acyclic())]
    {
        let ours = || search.count_where(|state| state.0 == row).unwrap();
        table.row(&format!("13 queens, `dfs`{name}"), &ours, &[("bitmask recursion", &theirs)]);
    }

    let map = Map::scattered(1000, 1000, 10);
    let next = |&at: &Xy| map.neighbours(at, FOUR);
    let closure = from_fn(|at: &Xy, out| out.extend(next(at).map(|to| ((), to))));
    let ours = || dfs(&closure, (0, 0)).path_to(&(-1, -1)).unwrap().is_some().into();
    let theirs = || pathfinding::prelude::dfs((0, 0), next, |&at| at == (-1, -1)).is_some().into();
    table.row("`dfs` to a walled-off goal, 1000², closure", &ours, &[("`dfs`", &theirs)]);
}

/// Six rows of six junctions, joined by corridors that each make one detour; and the same as a graph.
fn junction_maze() -> (Map, UnGraph<(), u64>) {
    let (mut rng, mut map) = (rng(), Map::from_fn(141, 141, |_, _| false));
    let mut edges = Vec::new();
    for (row, column) in (0..6).flat_map(|row| (0..5).map(move |column| (row, column))) {
        for is_turned in [false, true] {
            let turn = |(a, b)| if is_turned { (b, a) } else { (a, b) };
            let number = |column| turn((column, row)).0 as u32 + 6 * turn((column, row)).1 as u32;
            let detour = rng.i32(-8..=8);
            let (mut x, mut y) = (10 + 24 * column, 10 + 24 * row);
            for (dx, dy) in [(11, 0), (0, detour), (2, 0), (0, -detour), (11, 0)] {
                for _ in 0..dx + dy.abs() {
                    let cells = [(x, y), (x + dx.signum(), y + dy.signum())];
                    for at in cells.map(|at| map.at(turn(at))) {
                        map.open[at] = true;
                    }
                    (x, y) = cells[1];
                }
            }
            edges.push((
                number(column),
                number(column + 1),
                24 + 2 * u64::from(detour.unsigned_abs()),
            ));
        }
    }
    (map, UnGraph::from_edges(edges))
}

fn longest_path(table: &mut Table) {
    let (map, graph) = junction_maze();
    let board = map.board(&FOUR);
    let ours = || {
        simple_paths(&board, cell((10, 10)))
            .to(&cell((130, 130)))
            .longest()
            .unwrap()
            .unwrap()
            .steps()
    };
    let theirs = || {
        let length = |path: Vec<_>| {
            path.windows(2).map(|ends| graph[graph.find_edge(ends[0], ends[1]).unwrap()]).sum()
        };
        all_simple_paths::<_, _, RandomState>(&graph, 0.into(), 35.into(), 0, None)
            .map(length)
            .max()
            .unwrap()
    };
    table.row(
        "the longest path, 141² maze of 36 junctions",
        &ours,
        &[("`all_simple_paths`, contracted", &theirs)],
    );
}

pub fn rows(table: &mut Table) {
    counts(table);
    self_avoiding_walks(table);
    one_tour(table);
    backtracking(table);
    longest_path(table);
}
