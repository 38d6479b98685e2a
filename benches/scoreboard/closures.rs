//! A user's own closure over states of a few small integers, with the same rules on both sides.

use std::hash::Hash;
use std::hint::black_box;

use moveset::{MoveSetExt, astar, bfs, from_fn};
use pathfinding::prelude as peer;
use smallvec::SmallVec;

use crate::harness::Table;
use crate::inputs::{FOUR, KING, Map, Xy, rng};

trait Puzzle: Copy {
    type State: Copy + Eq + Hash;

    fn start(self) -> Self::State;
    fn moves(self, from: &Self::State, visit: impl FnMut(Self::State));
    fn index_len(self) -> usize;
    fn index(self, state: &Self::State) -> usize;
}

#[derive(Clone, Copy)]
struct King<'m>(&'m Map);

impl Puzzle for King<'_> {
    type State = Xy;

    fn start(self) -> Xy {
        (self.0.width / 2, self.0.height / 2)
    }

    #[inline(always)]
    fn moves(self, &(x, y): &Xy, mut visit: impl FnMut(Xy)) {
        for (dx, dy) in KING {
            if self.0.is_open((x + dx, y + dy)) {
                visit((x + dx, y + dy));
            }
        }
    }

    fn index_len(self) -> usize {
        self.0.open.len()
    }

    #[inline(always)]
    fn index(self, &at: &Xy) -> usize {
        self.0.at(at)
    }
}

/// A cell and a heading: go on, or turn on the spot.
#[derive(Clone, Copy)]
struct Facing<'m>(&'m Map);

impl Puzzle for Facing<'_> {
    type State = (Xy, u8);

    fn start(self) -> (Xy, u8) {
        (King(self.0).start(), 0)
    }

    #[inline(always)]
    fn moves(self, &((x, y), heading): &(Xy, u8), mut visit: impl FnMut((Xy, u8))) {
        let (dx, dy) = FOUR[usize::from(heading % 4)];
        if self.0.is_open((x + dx, y + dy)) {
            visit(((x + dx, y + dy), heading));
        }
        visit(((x, y), (heading + 1) % 4));
        visit(((x, y), (heading + 3) % 4));
    }

    fn index_len(self) -> usize {
        4 * self.0.open.len()
    }

    #[inline(always)]
    fn index(self, &(at, heading): &(Xy, u8)) -> usize {
        4 * self.0.at(at) + usize::from(heading)
    }
}

/// A cube, whose floors lie one below the other in the map.
#[derive(Clone, Copy)]
struct Voxels<'m>(&'m Map);

impl Puzzle for Voxels<'_> {
    type State = [i32; 3];

    fn start(self) -> [i32; 3] {
        [0; 3]
    }

    #[inline(always)]
    fn moves(self, &[x, y, z]: &[i32; 3], mut visit: impl FnMut([i32; 3])) {
        for to in [
            [x + 1, y, z],
            [x - 1, y, z],
            [x, y + 1, z],
            [x, y - 1, z],
            [x, y, z + 1],
            [x, y, z - 1],
        ] {
            if to.iter().all(|&at| (at as u32) < self.0.width as u32)
                && self.0.open[self.index(&to)]
            {
                visit(to);
            }
        }
    }

    fn index_len(self) -> usize {
        self.0.open.len()
    }

    #[inline(always)]
    fn index(self, &[x, y, z]: &[i32; 3]) -> usize {
        self.0.at((x, z * self.0.width + y))
    }
}

/// The ratios of `reachable`, of that with an index, and of `costs`.
fn exhaust<P: Puzzle>(table: &mut Table, name: &str, puzzle: P) -> [Vec<f64>; 3] {
    let mut rng = rng();
    let tolls: Vec<u8> = (0..puzzle.index_len()).map(|_| rng.u8(1..=9)).collect();
    let toll = |state: &P::State| u32::from(tolls[puzzle.index(state)]);
    let plain = from_fn(|from, out| puzzle.moves(from, |to| out.push((), to)));
    let indexed = plain.indexed(puzzle.index_len(), |state| puzzle.index(state));
    let priced = plain.with_cost(|_, _, to| toll(to));
    let successors = |from: &P::State| {
        let mut list = SmallVec::<_, 8>::new();
        puzzle.moves(from, |to| list.push(to));
        list
    };
    let with_tolls = |from: &P::State| successors(from).into_iter().map(|to| (to, toll(&to)));
    let start = black_box(puzzle.start());

    // Each side sums over its whole answer.
    let number = |state: P::State| puzzle.index(&state) as u64;
    let by_reach = [(
        "`bfs_reach`",
        &(|| peer::bfs_reach(start, successors).map(number).sum()) as &dyn Fn() -> u64,
    )];
    let by_dijkstra =
        || peer::dijkstra_reach(&start, with_tolls).map(|item| u64::from(item.total_cost)).sum();
    [
        table.row(
            &format!("closure `reachable`, {name}"),
            &|| bfs(&plain, start).reachable().unwrap().iter().map(number).sum(),
            &by_reach,
        ),
        table.row(
            &format!("closure `reachable`, indexed, {name}"),
            &|| bfs(&indexed, start).reachable().unwrap().iter().map(number).sum(),
            &by_reach,
        ),
        table.row(
            &format!("closure `costs`, {name}"),
            &|| {
                astar(&priced, start).costs().unwrap().iter().map(|(_, cost)| u64::from(cost)).sum()
            },
            &[("`dijkstra_reach`", &by_dijkstra)],
        ),
    ]
}

fn short_routes(table: &mut Table, map: &Map, reach: i32) {
    let mut rng = rng();
    let tolls: Vec<u8> = map.open.iter().map(|_| rng.u8(1..=9)).collect();
    let toll = |at: Xy| u32::from(tolls[map.at(at)]);
    let pair = || {
        let (x, y) = (rng.i32(20..map.width - 20), rng.i32(20..map.height - 20));
        ((x, y), (x + rng.i32(-reach..=reach), y + rng.i32(-reach..=reach)))
    };
    let is_clear = |at: Xy| map.is_open(at) && map.neighbours(at, KING).count() == 8;
    let queries: Vec<_> = std::iter::repeat_with(pair)
        .filter(|&(from, to)| is_clear(from) && is_clear(to))
        .take(2000)
        .collect();
    let rules = from_fn(|&at: &Xy, out| map.neighbours(at, FOUR).for_each(|to| out.push((), to)));
    let rules = rules.with_cost(|_, _, &to| toll(to));
    let left = |at: &Xy, to: Xy| at.0.abs_diff(to.0) + at.1.abs_diff(to.1);
    let ours = |&(from, to): &(Xy, Xy)| {
        astar(&rules, from).estimate(|at| left(at, to)).path_to(&to).unwrap().unwrap().cost()
    };
    let successors = |&at: &Xy| map.neighbours(at, FOUR).map(|to| (to, toll(to)));
    let theirs = |&(from, to): &(Xy, Xy)| {
        peer::astar(&from, successors, |at| left(at, to), |&at| at == to).unwrap().1
    };
    table.row(
        &format!("closure, 2000 weighted routes within {reach} cells"),
        &|| queries.iter().map(ours).sum::<u32>().into(),
        &[("`astar`", &|| queries.iter().map(theirs).sum::<u32>().into())],
    );
}

pub fn rows(table: &mut Table) {
    let mut ratios = Vec::new();
    for [flat, facing, cube] in [[50, 25, 14], [330, 165, 48], [1000, 500, 100]] {
        ratios.push(exhaust(
            table,
            &format!("king {flat}²"),
            King(&Map::scattered(flat, flat, 10)),
        ));
        ratios.push(exhaust(
            table,
            &format!("cell and facing {facing}²"),
            Facing(&Map::scattered(facing, facing, 10)),
        ));
        ratios.push(exhaust(
            table,
            &format!("voxels {cube}³"),
            Voxels(&Map::scattered(cube, cube * cube, 10)),
        ));
    }
    for (column, name) in ["closure `reachable`", "closure `reachable`, indexed", "closure `costs`"]
        .into_iter()
        .enumerate()
    {
        table.mean(name, &Vec::from_iter(ratios.iter().map(|row| row[column].clone())));
    }
    let map = Map::scattered(1000, 1000, 10);
    [4, 12].into_iter().for_each(|reach| short_routes(table, &map, reach));
}
