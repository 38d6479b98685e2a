//! The tools for hard puzzles: tables, IDA*, symmetry, and the searches that `pathfinding` also has.

#[path = "../../examples/sliding/frame.rs"]
mod frame;
#[path = "../../examples/sliding/solver.rs"]
mod solver;

use std::hint::black_box;

use moveset::{
    Bfs, Board, Cell, Grid, MoveSetExt, Rule, astar, bfs, from_fn, ida_star, sequence, walks,
};
use pathfinding::directed::cycle_detection::brent;
use pathfinding::prelude as peer;

use crate::expert::puzzles::fifteen::{self, Position};
use crate::expert::puzzles::pegs;
use crate::harness::Table;
use crate::inputs::{korf, quick_korf, rng};

pub fn rows(table: &mut Table) {
    databases(table);
    deepening(table);
    peg_solitaire(table);
    cheapest_paths(table);
    two_way(table);
    the_rest(table);
}

/// Checksums would take as long as some of the work, so the tables are compared beforehand.
fn databases(table: &mut Table) {
    let tiles = black_box([1, 2, 3, 6, 7]);
    let pattern =
        from_fn(|&pattern: &u32, out| fifteen::slides(pattern, |price, to| out.push(price, to)))
            .with_cost(|_, &price, _| price)
            .indexed(1 << 24, |&pattern| pattern as usize);
    let goal = fifteen::goal_pattern(tiles);

    let name = "tools: a 5-tile database by `bfs`";
    let plain = || bfs(&pattern, goal).table::<u8>().unwrap().into_vec();
    table.check(name, || plain() == fifteen::plain_database(tiles));
    table.row(
        name,
        &|| plain().len() as u64,
        &[("the expert", &|| fifteen::plain_database(tiles).len() as u64)],
    );

    let expert =
        [("the expert", &(|| fifteen::additive_database(tiles).len() as u64) as &dyn Fn() -> u64)];
    let name = "tools: an additive 5-tile database by `astar`, the blank last in the index";
    let blank_last =
        pattern.indexed(1 << 24, |&pattern| (pattern << 4 & 0xff_ffff | pattern >> 20) as usize);
    let additive = || {
        let by_placing = astar(&blank_last, goal).table::<u8>().unwrap().into_vec();
        Vec::from_iter(
            by_placing
                .as_chunks::<16>()
                .0
                .iter()
                .map(|costs| costs.iter().copied().fold(u8::MAX, u8::min)),
        )
    };
    table.check(name, || additive() == fifteen::additive_database(tiles));
    table.row(name, &|| additive().len() as u64, &expert);

    let name = "tools: the same, the blank first in the index";
    let additive = || {
        let by_blank = astar(&pattern, goal).table::<u8>().unwrap().into_vec();
        let mut least = vec![u8::MAX; 1 << 20];
        for placings in by_blank.chunks(1 << 20) {
            least.iter_mut().zip(placings).for_each(|(least, &cost)| *least = cost.min(*least));
        }
        least
    };
    table.check(name, || additive() == fifteen::additive_database(tiles));
    table.row(name, &|| additive().len() as u64, &expert);
}

fn by_manhattan(tiles: [u8; 16]) -> u64 {
    let rules = from_fn(|&position: &Position, out| {
        fifteen::beside(position.blank, |square| out.push((), position.slide(square)));
    });
    let search = ida_star(&rules, Position::new(tiles)).estimate(|position| position.manhattan);
    let unlimited = search.limits(moveset::Limits::default().max_work(u64::MAX));
    unlimited
        .cost_to(&Position::new(std::array::from_fn(|tile| tile as u8)))
        .unwrap()
        .unwrap()
        .into()
}

fn deepening(table: &mut Table) {
    let Some((instances, quick)) = korf().zip(quick_korf()) else { return };
    table.row(
        "tools: Korf's quick instances, Manhattan distance",
        &|| quick.into_iter().map(by_manhattan).sum(),
        &[("the expert", &|| {
            quick
                .into_iter()
                .map(|tiles| u64::from(fifteen::fewest_slides(Position::new(tiles))))
                .sum()
        })],
    );
    let with_databases = || {
        let solver = solver::Solver::new(frame::Frame::new(4, 16)).unwrap();
        let steps = |(tiles, fewest): &([u8; 16], u64)| {
            let steps = solver.solve(tiles).unwrap().unwrap().steps();
            assert_eq!(steps, *fewest);
            steps
        };
        instances.iter().map(steps).sum()
    };
    table.row("tools: Korf's 100, with building the databases", &with_databases, &[]);
    let alone = || instances.iter().map(|&(tiles, _)| by_manhattan(tiles)).sum();
    table.row(
        "long: Korf's 100, with building the databases",
        &with_databases,
        &[("Manhattan distance alone", &alone)],
    );
}

fn peg_solitaire(table: &mut Table) {
    let game = from_fn(|&position: &u64, out| {
        pegs::jumps(position, |holes| out.push((), position ^ holes))
    })
    .up_to(|&position| pegs::least_image(position));
    let games = walks(&game, pegs::HOLES ^ pegs::CENTRE).to(&pegs::CENTRE);
    let expert = [("the expert", &pegs::central_games as &dyn Fn() -> u64)];
    table.row("long: peg solitaire, `count`", &|| games.count(31).unwrap(), &expert);
    table.row("long: peg solitaire, `count_paths`", &|| games.count_paths().unwrap(), &expert);
}

fn cheapest_paths(table: &mut Table) {
    for (side, k) in [(8, 5), (60, 50)] {
        let mut rng = rng();
        let tolls = Vec::from_iter((0..side * side).map(|_| rng.u16(1..=9)));
        let toll = |(x, y): (i32, i32)| u32::from(tolls[(y * side + x) as usize]);
        let successors = |&(x, y): &(i32, i32)| {
            let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
            around.filter(|&(x, y)| x.min(y) >= 0 && x.max(y) < side).map(|to| (to, toll(to)))
        };
        let rules = from_fn(|from, out| out.extend(successors(from).map(|(to, toll)| (toll, to))))
            .with_cost(|_, &toll, _| toll);
        let ground =
            Grid::from_costs(side as u32, side as u32, |cell| Some(toll((cell.x, cell.y)) as u16));
        let board = Board::new(ground.unwrap(), Rule::orthogonal());
        let checksum = |costs: &mut dyn Iterator<Item = u64>| {
            costs.fold(0, |sum: u64, cost| sum.rotate_left(7) ^ cost)
        };
        let goal = (side - 1, side - 1);
        let yen = || {
            checksum(
                &mut peer::yen(&(0, 0), successors, |&at| at == goal, k)
                    .iter()
                    .map(|route| route.1.into()),
            )
        };
        table.row(
            &format!("tools: the {k} cheapest paths, {side}², closure"),
            &|| {
                checksum(
                    &mut astar(&rules, (0, 0))
                        .k_paths_to(&goal, k)
                        .unwrap()
                        .iter()
                        .map(|route| route.cost().into()),
                )
            },
            &[("`yen`", &yen)],
        );
        let search = astar(&board, Cell::new(0, 0));
        table.row(
            &format!("tools: the {k} cheapest paths, {side}², `Board`"),
            &|| {
                checksum(
                    &mut search
                        .k_paths_to(&Cell::new(goal.0, goal.1), k)
                        .unwrap()
                        .iter()
                        .map(|route| route.cost() as u64),
                )
            },
            &[("`yen`", &yen)],
        );
    }
}

/// Times one search from both ends, for moves and backward moves that are given as functions.
fn two_way_row<S, F>(
    table: &mut Table,
    name: &str,
    (start, goal): (S, S),
    forward: impl Fn(&S) -> F,
    backward: impl Fn(&S) -> F,
) where
    S: Clone + Eq + std::hash::Hash,
    F: IntoIterator<Item = S>,
{
    let rules = from_fn(|from, out| out.extend(forward(from).into_iter().map(|to| ("on", to))))
        .with_backward(from_fn(|to, out| {
            out.extend(backward(to).into_iter().map(|from| ((), from)))
        }));
    table.row(
        &format!("tools: `with_backward`, {name}"),
        &|| bfs(&rules, start.clone()).path_to(&goal).unwrap().unwrap().steps(),
        &[("`bfs_bidirectional`", &|| {
            peer::bfs_bidirectional(&start, &goal, &forward, &backward).unwrap().len() as u64 - 1
        })],
    );
}

fn two_way(table: &mut Table) {
    // The first four tokens, the last four or all of them may be turned, one way only.
    #[inline(always)]
    fn turns<const N: usize, const BACK: bool>(order: &[u8; N]) -> [[u8; N]; 3] {
        let mut next = [*order; 3];
        for (next, (first, len)) in next.iter_mut().zip([(0, 4), (N - 4, 4), (0, N)]) {
            for place in 0..len {
                next[first + place] = order[first + (place + if BACK { len - 1 } else { 1 }) % len];
            }
        }
        next
    }
    fn tokens<const N: usize>(table: &mut Table) {
        let ends =
            (std::array::from_fn(|at| at as u8), std::array::from_fn(|at| (N - 1 - at) as u8));
        two_way_row(table, &format!("{N} tokens"), ends, turns::<N, false>, turns::<N, true>);
    }
    tokens::<7>(table);
    tokens::<10>(table);
    tokens::<11>(table);

    let inside = |&(x, y): &(i32, i32)| x.min(y) >= 0 && x.max(y) < 500;
    let leaps = |&(x, y): &(i32, i32), sign: i32| {
        [(1, 0), (0, 1), (-2, -1), (1, -2)]
            .map(|(dx, dy)| (x + sign * dx, y + sign * dy))
            .into_iter()
            .filter(inside)
    };
    two_way_row(
        table,
        "one-way leaps, 500²",
        ((20, 30), (480, 450)),
        |at| leaps(at, 1),
        |at| leaps(at, -1),
    );
}

fn the_rest(table: &mut Table) {
    let modulus = black_box(1_000_003);
    let steps = |&at: &u64| [at * 3 + 1, at * at + 7].map(|next| next % modulus);
    let rules = from_fn(|at, out| out.extend(steps(at).map(|next| ((), next))));
    table.row(
        "tools: `shortest_cycle`",
        &|| bfs(&rules, 7).shortest_cycle().unwrap().unwrap().steps(),
        &[("`bfs_loop`", &|| peer::bfs_loop(&7, steps).unwrap().len() as u64 - 1)],
    );

    let modulus = black_box(1_000_000_000_039);
    let next = |at: u64| ((u128::from(at) * u128::from(at) + 1) % modulus) as u64;
    table.row(
        "tools: the cycle of a sequence",
        &|| {
            sequence(2, |&at| next(at))
                .cycle()
                .map(|cycle| cycle.tail() << 32 | cycle.period())
                .unwrap()
        },
        &[("`brent`", &|| {
            let (period, _, tail) = brent(2, next);
            (tail << 32 | period) as u64
        })],
    );

    let side = 300;
    let around = |&(x, y): &(i32, i32)| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(move |&(x, y)| x.min(y) >= 0 && x.max(y) < side)
    };
    let toll = |(x, y): (i32, i32)| ((x * 7 + y * y * 13 + x * y) % 9 + 1) as u32;
    let tied = from_fn(|at, out| out.extend(around(at).map(|to| ((), to))))
        .with_cost(|_, _, &to| (toll(to), 1u32));
    let goal = (side - 1, side - 1);
    table.row(
        "tools: a pair as the cost, 300²",
        &|| {
            astar(&tied, (0, 0))
                .cost_to(&goal)
                .unwrap()
                .map(|(toll, steps)| u64::from(toll) << 32 | u64::from(steps))
                .unwrap()
        },
        &[("`dijkstra`, with the pair packed in a word", &|| {
            let successors = |at: &_| around(at).map(|to| (to, u64::from(toll(to)) << 32 | 1));
            peer::dijkstra(&(0, 0), successors, |&at| at == goal).unwrap().1
        })],
    );

    let mut rng = rng();
    let grid = Grid::from_fn(side as u32, side as u32, |cell| {
        rng.u8(..4) > 0 || cell.x % 60 == 30 && cell.y % 60 == 30
    })
    .unwrap();
    let points = Vec::from_iter((0..25).map(|point| (point % 5 * 60 + 30, point / 5 * 60 + 30)));
    let board = Board::new(grid.clone(), Rule::orthogonal());
    let search = Bfs::from_starts(&board, points.iter().map(|&(x, y)| Cell::new(x, y))).unwrap();
    let lengths_from = |start: &(i32, i32)| {
        let successors = |at: &(i32, i32)| {
            let goes_on = at == start || !points.contains(at);
            let grid = &grid;
            around(at)
                .filter(move |&(x, y)| goes_on && grid.is_open(Cell::new(x, y)))
                .map(|to| (to, 1u64))
        };
        let reached = peer::dijkstra_all(start, successors);
        points.iter().filter_map(|point| Some(reached.get(point)?.1)).sum::<u64>()
    };
    table.row(
        "tools: `route_graph` of 25 points, 300²",
        &|| search.route_graph().unwrap().graph().edge_weights().sum(),
        &[("`dijkstra_all`", &|| points.iter().map(lengths_from).sum())],
    );
}
