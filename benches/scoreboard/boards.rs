//! Shortest paths on boards, and reading them.

use std::cell::LazyCell;
use std::hint::black_box;

use moveset::{Board, Maze, Rule, bfs, walks};
use rustc_hash::FxHashMap;

use crate::baselines::MODULUS;
use crate::counting::one_thread;
use crate::harness::Table;
use crate::inputs::{FOUR, HEX, KING, KNIGHT, Map, Xy, cell, real_maps, xy};
use crate::routes::{by_leaps, chebyshev, hex_distance, taxicab};
use crate::{leaper, oracles};

pub fn distance(board: &Board, from: Xy, to: Xy) -> u64 {
    bfs(board, cell(from)).distance_to(&cell(to)).unwrap().expect("a path")
}

fn path(board: &Board, from: Xy, to: Xy) -> u64 {
    black_box(bfs(board, cell(from)).path_to(&cell(to)).unwrap()).expect("a path").steps()
}

/// A row for `distance_to` beside both peers. It is a macro so that their offsets are constants.
macro_rules! across {
    ($table:expr, $name:expr, $map:expr, $offsets:expr, $estimate:expr, $from:expr, $to:expr) => {{
        let name = concat!("`distance_to`, ", $name);
        if $table.wants(name) {
            let map = $map;
            let board = map.board(&$offsets);
            let padded = map.padded();
            leaper!(&map, $offsets, $estimate).row(
                $table,
                name,
                &[($from, $to)],
                &|| distance(&board, black_box($from), $to),
                &[("hand-tuned", &|| padded.distance($offsets, black_box($from), $to).unwrap())],
            );
        }
    }};
}

pub fn rows(table: &mut Table) {
    on_real_maps(table);
    on_generated_maps(table);
    building(table);
    wrapping(table);
}

fn on_real_maps(table: &mut Table) {
    let (mut distances, mut paths) = (Vec::new(), Vec::new());
    for (name, map, queries) in real_maps() {
        let (grid, padded) = (map.grid(), map.padded());
        let all =
            |query: &dyn Fn(Xy, Xy) -> u64| queries.iter().map(|&(from, to)| query(from, to)).sum();
        // A fresh board each time, so that the queries pay for its working memory.
        let ours = |query: fn(&Board, Xy, Xy) -> u64| {
            let board = Board::new(grid.clone(), Rule::orthogonal());
            all(&|from, to| query(&board, from, to))
        };
        let by_hand = || all(&|from, to| padded.distance(FOUR, from, to).unwrap());
        distances.push(table.row(
            &format!("four-way `distance_to`, {name}"),
            &|| ours(distance),
            &[("hand-tuned", &by_hand)],
        ));
        paths.push(leaper!(&map, FOUR, taxicab).row(
            table,
            &format!("four-way `path_to`, {name}"),
            &queries,
            &|| ours(path),
            &[],
        ));
    }
    table.mean("four-way `distance_to`", &distances);
    table.mean("four-way `path_to`", &paths);
}

const ONE_WAY: [Xy; 3] = [(2, 1), (-1, 1), (0, -1)];

/// The fewest moves of [`ONE_WAY`] if they could be split: one bound for each side of their triangle.
fn one_way_estimate((dx, dy): Xy) -> u32 {
    dy.max(dx - dy).max(-2 * dx - dy) as u32
}

fn on_generated_maps(table: &mut Table) {
    across!(
        table,
        "knight, 4096², a quarter blocked",
        Map::scattered(4096, 4096, 25),
        KNIGHT,
        by_leaps::<1, 2>,
        (0, 0),
        (4095, 4095)
    );
    across!(
        table,
        "knight, 1000², open",
        Map::scattered(1000, 1000, 0),
        KNIGHT,
        by_leaps::<1, 2>,
        (0, 0),
        (999, 999)
    );
    across!(table, "knight, 8²", Map::scattered(8, 8, 0), KNIGHT, by_leaps::<1, 2>, (0, 0), (7, 7));
    across!(table, "four-way, 21² maze", Map::maze(21), FOUR, taxicab, (0, 0), (20, 20));
    across!(
        table,
        "four-way, 10 steps on 4096²",
        Map::scattered(4096, 4096, 0),
        FOUR,
        taxicab,
        (2048, 2048),
        (2054, 2052)
    );
    across!(
        table,
        "knight, 10 steps on 4096²",
        Map::scattered(4096, 4096, 0),
        KNIGHT,
        by_leaps::<1, 2>,
        (2048, 2048),
        (2068, 2048)
    );
    across!(
        table,
        "king, 1000², a third blocked",
        Map::scattered(1000, 1000, 33),
        KING,
        chebyshev,
        (0, 0),
        (999, 999)
    );
    across!(
        table,
        "hex, 1000², a fifth blocked",
        Map::scattered(1000, 1000, 20),
        HEX,
        hex_distance,
        (0, 0),
        (999, 999)
    );
    across!(
        table,
        "one-way rule, 1000², a tenth blocked",
        Map::scattered(1000, 1000, 10),
        ONE_WAY,
        one_way_estimate,
        (0, 0),
        (500, 500)
    );
    across!(
        table,
        "four-way, 1×1,000,000 corridor",
        Map::scattered(1, 1_000_000, 0),
        FOUR,
        taxicab,
        (0, 0),
        (0, 999_999)
    );
    across!(
        table,
        "king, 1×1,000,000 corridor",
        Map::scattered(1, 1_000_000, 0),
        KING,
        chebyshev,
        (0, 0),
        (0, 999_999)
    );
    across!(table, "four-way, 1001² spiral", Map::spiral(1001), FOUR, taxicab, (0, 0), (500, 500));
    across!(table, "king, 1001² spiral", Map::spiral(1001), KING, chebyshev, (0, 0), (500, 500));
}

fn building(table: &mut Table) {
    let large = LazyCell::new(|| Map::scattered(4096, 4096, 25));
    let grid = LazyCell::new(|| large.grid());
    let (near, next) = ((2046, 2046), (2050, 2050));
    table.row(
        "building a 4096² board",
        &|| distance(&large.board(&FOUR), near, next),
        &[("padded array", &|| large.padded().distance(FOUR, near, next).unwrap())],
    );
    table.row(
        "building a 4096² octile board from its grid",
        &|| distance(&Board::new(grid.clone(), Rule::octile()), near, next),
        &[],
    );

    let text =
        LazyCell::new(|| format!("4096 4096\nS{}E\n", &grid.to_string()[1..4096 * 4097 - 2]));
    let by_lines = || {
        let mut open = Vec::new();
        text.lines().skip(1).for_each(|line| {
            open.extend(line.bytes().map(|byte| matches!(byte, b'.' | b'S' | b'E')))
        });
        open
    };
    let name = "reading a 4096² maze";
    table.check(name, || {
        let maze: Maze = text.parse().unwrap();
        *maze.grid() == *grid
            && maze.starts() == [cell((0, 0))]
            && maze.ends() == [cell(large.far_corner())]
            && by_lines() == large.open
    });
    let ours = || {
        let (width, height) = text.parse::<Maze>().unwrap().grid().size().unwrap();
        u64::from(width * height)
    };
    table.row(name, &ours, &[("`lines` and a byte match", &|| black_box(by_lines()).len() as u64)]);
}

/// A torus beside the same board with edges. Their answers differ, so each is checked by itself.
fn wrapping(table: &mut Table) {
    const FROM: Xy = (500, 500);
    const STEPS: u64 = 2000;
    let map = LazyCell::new(|| Map::scattered(1000, 1000, 10));
    for (piece, offsets) in [("knight", &KNIGHT[..]), ("four-way", &FOUR)] {
        let bounded = LazyCell::new(|| map.board(offsets));
        let torus =
            LazyCell::new(|| Board::new(map.grid().wrap_x().wrap_y(), bounded.rule().clone()));
        let mut row =
            |call: &str, query: &dyn Fn(&Board), is_right: &dyn Fn(&Board, bool) -> bool| {
                let name = format!("wrapping `{call}`, {piece}, 1000²");
                table.check(&name, || is_right(&torus, true) && is_right(&bounded, false));
                let run = |board: &Board| {
                    query(board);
                    0
                };
                table.row(&name, &|| run(&torus), &[("bounded", &|| run(&bounded))]);
            };
        let distances = |wraps: bool| {
            oracles::distances(FROM, |&(x, y)| {
                let mut targets = map.neighbours_on_torus((x, y), offsets);
                targets.retain(|to| wraps || offsets.contains(&(to.0 - x, to.1 - y)));
                targets
            })
        };
        row(
            "distances",
            &|board| _ = black_box(bfs(board, cell(FROM)).distances().unwrap()),
            &|board, wraps| {
                let found = bfs(board, cell(FROM)).distances().unwrap();
                FxHashMap::from_iter(found.iter().map(|(at, far)| (xy(at), far)))
                    == distances(wraps)
            },
        );
        let count = |board: &Board| {
            walks(board, cell(FROM)).limits(one_thread()).count_mod(STEPS, MODULUS).unwrap()
        };
        row("count_mod", &|board| _ = black_box(count(board)), &|board, wraps| {
            count(board) == oracles::walks_mod(&map, wraps, offsets, FROM, STEPS)
        });
        if offsets == FOUR {
            let to = (999, 999);
            row(
                "distance_to",
                &|board| _ = black_box(distance(board, FROM, to)),
                &|board, wraps| distance(board, FROM, to) == distances(wraps)[&to],
            );
        }
    }
}
