//! Shortest paths on boards, and reading them.

use std::cell::LazyCell;
use std::hint::black_box;

use moveset::{Board, Maze, Rule, bfs};

use crate::harness::Table;
use crate::inputs::{FOUR, KING, KNIGHT, Map, Xy, cell, real_maps};

const NO_PATH: u64 = 1 << 40;

pub fn distance(board: &Board, from: Xy, to: Xy) -> u64 {
    bfs(board, cell(from)).distance_to(&cell(to)).unwrap().unwrap_or(NO_PATH)
}

fn path(board: &Board, from: Xy, to: Xy) -> u64 {
    black_box(bfs(board, cell(from)).path_to(&cell(to)).unwrap())
        .map_or(NO_PATH, |path| path.steps())
}

#[inline(always)]
pub fn peer_path<const N: usize>(map: &Map, offsets: [Xy; N], from: Xy, to: Xy) -> u64 {
    pathfinding::prelude::bfs(&from, |&at| map.neighbours(at, offsets), |&at| at == to)
        .map_or(NO_PATH, |path| path.len() as u64 - 1)
}

/// A row for `distance_to` beside both peers. It is a macro so that their offsets are constants.
macro_rules! across {
    ($table:expr, $name:expr, $map:expr, $offsets:expr, $from:expr, $to:expr) => {{
        let input = LazyCell::new(|| {
            let map = $map;
            (map.board(&$offsets), map.padded(), map)
        });
        $table.row(
            concat!("`distance_to`, ", $name),
            &|| distance(&input.0, black_box($from), $to),
            &[
                ("hand-tuned", &|| {
                    input.1.distance($offsets, black_box($from), $to).unwrap_or(NO_PATH)
                }),
                ("`bfs`", &|| peer_path(&input.2, $offsets, black_box($from), $to)),
            ],
        );
    }};
}

pub fn rows(table: &mut Table) {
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
        let by_hand = || all(&|from, to| padded.distance(FOUR, from, to).unwrap_or(NO_PATH));
        distances.push(table.row(
            &format!("four-way `distance_to`, {name}"),
            &|| ours(distance),
            &[("hand-tuned", &by_hand)],
        ));
        paths.push(table.row(
            &format!("four-way `path_to`, {name}"),
            &|| ours(path),
            &[("`bfs`", &|| all(&|from, to| peer_path(&map, FOUR, from, to)))],
        ));
    }
    table.mean("four-way `distance_to`", &distances);
    table.mean("four-way `path_to`", &paths);

    const HEX: [Xy; 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];
    const ONE_WAY: [Xy; 3] = [(2, 1), (-1, 1), (0, -1)];
    across!(
        table,
        "knight, 4096², a quarter blocked",
        Map::scattered(4096, 4096, 25),
        KNIGHT,
        (0, 0),
        (4095, 4095)
    );
    across!(
        table,
        "knight, 1000², open",
        Map::scattered(1000, 1000, 0),
        KNIGHT,
        (0, 0),
        (999, 999)
    );
    across!(table, "knight, 8²", Map::scattered(8, 8, 0), KNIGHT, (0, 0), (7, 7));
    across!(table, "four-way, 21² maze", Map::scattered(21, 21, 25), FOUR, (0, 0), (20, 20));
    across!(
        table,
        "four-way, 10 steps on 4096²",
        Map::scattered(4096, 4096, 0),
        FOUR,
        (2048, 2048),
        (2054, 2052)
    );
    across!(
        table,
        "knight, 10 steps on 4096²",
        Map::scattered(4096, 4096, 0),
        KNIGHT,
        (2048, 2048),
        (2068, 2048)
    );
    across!(
        table,
        "king, 1000², a third blocked",
        Map::scattered(1000, 1000, 33),
        KING,
        (0, 0),
        (999, 999)
    );
    across!(
        table,
        "hex, 1000², a fifth blocked",
        Map::scattered(1000, 1000, 20),
        HEX,
        (0, 0),
        (999, 999)
    );
    across!(
        table,
        "one-way rule, 1000², a tenth blocked",
        Map::scattered(1000, 1000, 10),
        ONE_WAY,
        (0, 0),
        (500, 500)
    );
    across!(
        table,
        "four-way, 1×1,000,000 corridor",
        Map::scattered(1, 1_000_000, 0),
        FOUR,
        (0, 0),
        (0, 999_999)
    );
    across!(
        table,
        "king, 1×1,000,000 corridor",
        Map::scattered(1, 1_000_000, 0),
        KING,
        (0, 0),
        (0, 999_999)
    );
    across!(table, "four-way, 1001² spiral", Map::spiral(1001), FOUR, (0, 0), (500, 500));
    across!(table, "king, 1001² spiral", Map::spiral(1001), KING, (0, 0), (500, 500));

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
        black_box(open).len() as u64
    };
    let ours = || {
        text.parse::<Maze>()
            .unwrap()
            .grid()
            .size()
            .map_or(0, |(width, height)| u64::from(width * height))
    };
    table.row("reading a 4096² maze", &ours, &[("`lines` and a byte match", &by_lines)]);

    let middle = LazyCell::new(|| Map::scattered(1000, 1000, 10));
    for (name, offsets) in [("knight", &KNIGHT[..]), ("four-way", &FOUR)] {
        let boards = LazyCell::new(|| {
            (
                middle.board(offsets),
                Board::new(middle.grid().wrap_x().wrap_y(), Rule::offsets(offsets.iter().copied())),
            )
        });
        let everywhere = |board: &Board| {
            bfs(board, cell((500, 500))).distances().unwrap().len() as u64 / 100_000
        };
        table.row(
            &format!("wrapping `distances`, {name}, 1000²"),
            &|| everywhere(&boards.1),
            &[("bounded", &|| everywhere(&boards.0))],
        );
        let count = |board: &Board| {
            moveset::walks(board, cell((500, 500)))
                .limits(crate::counting::one_thread())
                .count_mod(2000, 1_000_000_007)
                .map_or(0, |_| 1)
        };
        table.row(
            &format!("wrapping `count_mod`, {name}, 1000²"),
            &|| count(&boards.1),
            &[("bounded", &|| count(&boards.0))],
        );
    }
    let boards = LazyCell::new(|| {
        (middle.board(&FOUR), Board::new(middle.grid().wrap_x().wrap_y(), Rule::orthogonal()))
    });
    table.row(
        "wrapping `distance_to`, four-way, 1000²",
        &|| distance(&boards.1, (500, 500), (999, 999)) / 100,
        &[("bounded", &|| distance(&boards.0, (500, 500), (999, 999)) / 100)],
    );
}
