//! Cheapest routes.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::hint::black_box;

use moveset::{Board, Fields, MoveSetExt, Rule, astar, ida_star};
use pathfinding::prelude as peer;

use crate::harness::Table;
use crate::inputs::{FOUR, KING, Map, Xy, cell, real_maps, rng};
use crate::ours;
use crate::rules::{List, slide, sliding, solved};

/// A peer's user takes integers, which are faster than ordered floats and tie exactly.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;

pub fn peer_octile(map: &Map, from: Xy, to: Xy) -> u64 {
    let successors = |&(x, y): &Xy| {
        let is_legal = move |&(dx, dy): &Xy| {
            map.is_open((x + dx, y + dy))
                && (dx * dy == 0 || map.is_open((x + dx, y)) && map.is_open((x, y + dy)))
        };
        KING.into_iter()
            .filter(is_legal)
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let estimate = |&(x, y): &Xy| {
        let (dx, dy) = (u64::from(x.abs_diff(to.0)), u64::from(y.abs_diff(to.1)));
        dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
    };
    peer::astar(&from, successors, estimate, |&at| at == to).expect("a route").1
}

/// The cost in the peer's units.
fn octile(board: &Board, from: Xy, to: Xy) -> u64 {
    let route = black_box(astar(board, cell(from)).path_to(&cell(to)).unwrap()).expect("a route");
    let steps = route.path().steps();
    let diagonals = ((route.cost() - steps as f64) / (SQRT_2 - 1.0) + 0.5) as u64;
    (steps - diagonals) * STRAIGHT + diagonals * DIAGONAL
}

/// A float that is not negative, ordered by its bits.
#[derive(Clone, Copy, PartialEq)]
struct Float(f64);

impl Eq for Float {}

impl Ord for Float {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.to_bits().cmp(&other.0.to_bits())
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::ops::Add for Float {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl num_traits::Zero for Float {
    fn zero() -> Self {
        Self(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

/// Place, heading, and steps gone straight.
type Cart = (u16, u16, u8, u8);
const SIDE: u16 = 300;

#[inline(always)]
fn drive(&(x, y, heading, run): &Cart, mut visit: impl FnMut(Cart)) {
    for turn in [0, 1, 3] {
        let (heading, run) = ((heading + turn) % 4, if turn == 0 { run + 1 } else { 1 });
        let (dx, dy) = FOUR[usize::from(heading)];
        let (x, y) = (x.wrapping_add(dx as u16), y.wrapping_add(dy as u16));
        if run <= 3 && x < SIDE && y < SIDE {
            visit((x, y, heading, run));
        }
    }
}

pub fn rows(table: &mut Table) {
    let mut routes = Vec::new();
    for (name, map, queries) in real_maps() {
        let grid = map.grid();
        let ours = || {
            let board = Board::new(grid.clone(), Rule::octile());
            queries.iter().map(|&(from, to)| octile(&board, from, to)).sum()
        };
        routes.push(table.row(
            &format!("octile `path_to`, {name}"),
            &ours,
            &[("`astar`", &|| queries.iter().map(|&(from, to)| peer_octile(&map, from, to)).sum())],
        ));
    }
    table.mean("octile `path_to`", &routes);
    for percent in [0, 10] {
        let input = LazyCell::new(|| {
            let (map, mut rng) = (Map::scattered(4096, 4096, percent), rng());
            let pairs = std::iter::repeat_with(|| (rng.i32(10..4000), rng.i32(10..4000)))
                .map(|(x, y)| ((x, y), (x + 9, y - 4)));
            let queries: Vec<_> = pairs
                .filter(|&(from, to)| {
                    [from, to]
                        .iter()
                        .all(|&at| map.is_open(at) && map.neighbours(at, FOUR).count() == 4)
                })
                .take(1000)
                .collect();
            (Board::new(map.grid(), Rule::octile()), map, queries)
        });
        table.row(
            &format!("1000 short octile routes on 4096², {percent}% blocked"),
            &|| input.2.iter().map(|&(from, to)| octile(&input.0, from, to)).sum(),
            &[("`astar`", &|| {
                input.2.iter().map(|&(from, to)| peer_octile(&input.1, from, to)).sum()
            })],
        );
    }

    let mut rng = rng();
    let tolls: Vec<u8> = (0..u32::from(SIDE).pow(2)).map(|_| rng.u8(1..=9)).collect();
    let toll = |cart: &Cart| {
        u32::from(tolls[usize::from(cart.1) * usize::from(SIDE) + usize::from(cart.0)])
    };
    let is_home = |cart: &Cart| (cart.0, cart.1) == (SIDE - 1, SIDE - 1);
    let cart = ours!(Cart, drive).with_cost(|_, _, to| toll(to));
    let fields = Fields::new([SIDE.into(), SIDE.into(), 4, 4]).unwrap();
    let indexed = cart.indexed(fields.index_len(), |&(x, y, heading, run)| {
        fields.index([y, x, heading.into(), run.into()])
    });
    let dijkstra = || {
        let successors = |cart: &Cart| {
            let mut list = List::new();
            drive(cart, |next| list.push((next, toll(&next))));
            list
        };
        peer::dijkstra(&(0, 0, 0, 0), successors, is_home).unwrap().1.into()
    };
    table.row(
        "cart, 300², hashed",
        &|| astar(&cart, (0, 0, 0, 0)).path_where(is_home).unwrap().unwrap().cost().into(),
        &[("`dijkstra`", &dijkstra)],
    );
    table.row(
        "cart, 300², indexed",
        &|| astar(&indexed, (0, 0, 0, 0)).path_where(is_home).unwrap().unwrap().cost().into(),
        &[("`dijkstra`", &dijkstra)],
    );

    let map = Map::scattered(1024, 1024, 10);
    let mud: Vec<f64> = map.open.iter().map(|_| 1.0 + 8.0 * rng.f64()).collect();
    let muddy = map.board(&FOUR).with_cost(|_, _, to| mud[map.at((to.x, to.y))]);
    let successors = |&at: &Xy| map.neighbours(at, FOUR).map(|to| (to, Float(mud[map.at(to)])));
    table.row(
        "float costs on a 1024² board",
        &|| {
            astar(&muddy, cell((0, 0)))
                .path_to(&cell(map.far_corner()))
                .unwrap()
                .unwrap()
                .cost()
                .to_bits()
        },
        &[("`dijkstra`", &|| {
            peer::dijkstra(&(0, 0), successors, |&at| at == map.far_corner()).unwrap().1.0.to_bits()
        })],
    );

    let Some(instances) = crate::inputs::quick_korf() else { return };
    let gap = |square: usize, tile: usize| {
        if tile == 0 {
            0
        } else {
            ((square % 4).abs_diff(tile % 4) + (square / 4).abs_diff(tile / 4)) as u8
        }
    };
    let gaps: [[u8; 16]; 16] =
        std::array::from_fn(|square| std::array::from_fn(|tile| gap(square, tile)));
    let estimate = |tiles: &[u8; 16]| {
        gaps.iter()
            .zip(tiles)
            .map(|(gaps, &tile)| u32::from(gaps[usize::from(tile % 16)]))
            .sum::<u32>()
    };
    let puzzle = sliding::<4, 16>().with_cost(|_, _, _| 1u32);
    let successors = |tiles: &[u8; 16]| {
        let mut list = List::new();
        slide::<4, 16>(tiles, |next| list.push((next, 1)));
        list
    };
    table.row(
        "Korf's quick instances",
        &|| {
            instances
                .iter()
                .map(|&tiles| {
                    u64::from(
                        ida_star(&puzzle, tiles)
                            .estimate(estimate)
                            .path_to(&solved())
                            .unwrap()
                            .unwrap()
                            .cost(),
                    )
                })
                .sum()
        },
        &[("`idastar`", &|| {
            instances
                .iter()
                .map(|tiles| {
                    u64::from(
                        peer::idastar(tiles, successors, estimate, |tiles| *tiles == solved())
                            .unwrap()
                            .1,
                    )
                })
                .sum()
        })],
    );
}
