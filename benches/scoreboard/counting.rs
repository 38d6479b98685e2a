//! Counting walks.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::hint::black_box;

use fearless_simd::{Level, dispatch};
use moveset::{BigCount, Board, Limits, Rule, walks};
use num_bigint::BigUint;

use crate::baselines::{MODULUS, plain_walks_mod};
use crate::harness::Table;
use crate::inputs::{KNIGHT, Map, Xy, cell};
use crate::rules::{slide, sliding, solved};

const LOPSIDED: [Xy; 8] = [(2, 1), (1, 2), (-1, 0), (0, -2), (1, 1), (-2, 1), (2, -2), (-1, -1)];
const FAR: u64 = 10u64.pow(18);

pub fn one_thread() -> Limits {
    Limits::default().max_threads(1)
}

/// Two buffers of big integers, added to in place.
fn big_dp(map: &Map, to: Xy, steps: u64) -> BigUint {
    let cells = (0..map.height).flat_map(|y| (0..map.width).map(move |x| (x, y)));
    let sources: Vec<Vec<usize>> =
        cells.map(|at| map.neighbours(at, KNIGHT).map(|from| map.at(from)).collect()).collect();
    let (mut now, mut next) =
        (vec![BigUint::ZERO; sources.len()], vec![BigUint::ZERO; sources.len()]);
    now[0] = 1u8.into();
    for _ in 0..steps {
        for (sum, sources) in next.iter_mut().zip(&sources) {
            sum.clone_from(&now[sources[0]]);
            sources[1..].iter().for_each(|&source| *sum += &now[source]);
        }
        std::mem::swap(&mut now, &mut next);
    }
    now.swap_remove(map.at(to))
}

/// The product with an `n`×`n` matrix. It skips zeros, and reduces a row only when its sums could
/// overflow. Always inlined, so that it takes the SIMD level of its caller.
#[inline(always)]
fn product<const M: u64>(rows: &[u32], matrix: &[u32], n: usize) -> Vec<u32> {
    let mut product = Vec::with_capacity(rows.len());
    let mut sums = vec![0u64; n];
    for row in rows.chunks(n) {
        let terms = row.iter().zip(matrix.chunks(n)).filter(|(factor, _)| **factor != 0);
        for (added, (&factor, onward)) in terms.enumerate() {
            for (sum, &entry) in sums.iter_mut().zip(onward) {
                *sum += u64::from(factor) * u64::from(entry);
            }
            if added % 8 == 7 {
                for sum in &mut sums {
                    *sum -= (*sum >> 63).wrapping_neg() & (8 * M * M);
                }
            }
        }
        product.extend(sums.iter_mut().map(|sum| (std::mem::take(sum) % M) as u32));
    }
    product
}

/// Repeated squaring.
fn matrix_power<const M: u64>(map: &Map, to: Xy, mut steps: u64) -> u64 {
    let n = map.open.len();
    let times =
        |rows: &[u32], matrix: &[u32]| dispatch!(Level::new(), _ => product::<M>(rows, matrix, n));
    let (mut matrix, mut counts) = (vec![0; n * n], vec![0; n]);
    counts[0] = 1;
    for from in 0..n as i32 {
        map.neighbours((from % map.width, from / map.width), KNIGHT)
            .for_each(|to| matrix[from as usize * n + map.at(to)] = 1);
    }
    while steps > 0 {
        counts = if steps % 2 == 1 { times(&counts, &matrix) } else { counts };
        steps /= 2;
        matrix = if steps > 0 { times(&matrix, &matrix) } else { matrix };
    }
    counts[map.at(to)].into()
}

pub fn rows(table: &mut Table) {
    let small = Map::scattered(9, 10, 0);
    let (board, goal) = (small.board(&KNIGHT), cell((7, 7)));
    let by_count_paths = || {
        let onward = |&(at, left): &(Xy, u8)| {
            small.neighbours(at, KNIGHT).filter(move |_| left > 0).map(move |to| (to, left - 1))
        };
        pathfinding::prelude::count_paths((black_box((0, 0)), 10), onward, |&state| {
            state == ((7, 7), 0)
        }) as u64
    };
    table.row(
        "count: knight, 9×10, 10 steps",
        &|| walks(&board, black_box(cell((0, 0)))).to(&goal).count(black_box(10)).unwrap(),
        &[
            ("plain DP", &|| {
                plain_walks_mod(
                    &small.open,
                    small.width,
                    KNIGHT,
                    black_box((0, 0)),
                    (7, 7),
                    black_box(10),
                )
            }),
            ("`count_paths`", &by_count_paths),
        ],
    );

    let large = LazyCell::new(|| Map::scattered(1000, 1000, 10));
    let input = LazyCell::new(|| {
        (
            Board::new(large.grid(), Rule::knight()),
            large.board(&KNIGHT),
            large.board(&LOPSIDED),
            large.padded(),
        )
    });
    let count = |board: &Board, from: Xy, to: Xy, limits| {
        walks(board, cell(from)).to(&cell(to)).limits(limits).count_mod(1000, MODULUS).unwrap()
    };
    for (name, from, to) in
        [("corner to corner", (0, 0), (999, 999)), ("centre to centre", (500, 500), (501, 501))]
    {
        let vectorised = || input.3.walks_mod(KNIGHT, from, to, 1000);
        let plain = || plain_walks_mod(&large.open, large.width, KNIGHT, from, to, 1000);
        let work = format!("1000², 1000 steps, {name}");
        table.row(
            &format!("count: knight, {work}"),
            &|| count(&input.0, from, to, one_thread()),
            &[("vectorised DP", &vectorised), ("plain DP", &plain)],
        );
        table.row(
            &format!("count: knight as offsets, {work}"),
            &|| count(&input.1, from, to, one_thread()),
            &[("vectorised DP", &vectorised)],
        );
        table.row(
            &format!("count: lopsided, {work}"),
            &|| count(&input.2, from, to, one_thread()),
            &[("vectorised DP", &|| input.3.walks_mod(LOPSIDED, from, to, 1000))],
        );
        table.row(
            &format!("two threads, count: knight, {work}"),
            &|| count(&input.0, from, to, Limits::default()),
            &[("one thread", &|| count(&input.0, from, to, one_thread()))],
        );
    }

    let residue = |count: BigUint| u64::try_from(count % MODULUS).unwrap();
    let exact = |board: &Board, steps| {
        &walks(board, cell((0, 0))).to(&goal).limits(one_thread()).count::<BigCount>(steps).unwrap()
            % MODULUS
    };
    for (prefix, steps) in [("", 1_000), ("", 10_000), ("long: ", 100_000)] {
        table.row(
            &format!("{prefix}exact: 9×10, {steps} steps"),
            &|| exact(&board, steps),
            &[("big-integer DP", &|| residue(big_dp(&small, (7, 7), steps)))],
        );
    }
    table.row("exact: 9×10, 1000000 steps", &|| exact(&board, 1_000_000), &[]);
    let hundred = Map::scattered(100, 100, 0);
    let hundred_board = hundred.board(&KNIGHT);
    table.row(
        "exact: 100², 1000 steps",
        &|| exact(&hundred_board, 1000),
        &[("big-integer DP", &|| residue(big_dp(&hundred, (7, 7), 1000)))],
    );

    for (name, map) in [("far: 9×10", &small), ("long: far: 30²", &Map::scattered(30, 30, 0))] {
        let board = map.board(&KNIGHT);
        let far = |modulus| walks(&board, cell((0, 0))).to(&goal).count_mod(FAR, modulus).unwrap();
        table.row(
            &format!("{name}, 10¹⁸ steps mod 10⁹+7"),
            &|| far(MODULUS),
            &[("matrix power", &|| matrix_power::<MODULUS>(map, (7, 7), FAR))],
        );
        table.row(
            &format!("{name}, 10¹⁸ steps mod 10⁹"),
            &|| far(1_000_000_000),
            &[("matrix power", &|| matrix_power::<1_000_000_000>(map, (7, 7), FAR))],
        );
    }

    let by_hash_map = || {
        let (mut now, mut next) = (HashMap::from([(solved::<9>(), 1u64)]), HashMap::new());
        for _ in 0..200 {
            for (tiles, count) in now.drain() {
                slide::<3, 9>(&tiles, |to| *next.entry(to).or_insert(0) += count % MODULUS);
            }
            std::mem::swap(&mut now, &mut next);
        }
        now[&solved()] % MODULUS
    };
    table.row(
        "count: 8-puzzle, 200 steps, plain closure",
        &|| walks(&sliding::<3, 9>(), solved()).to(&solved()).count_mod(200, MODULUS).unwrap(),
        &[("`HashMap` DP", &by_hash_map)],
    );
}
