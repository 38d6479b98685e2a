//! Modes and slides. `pathfinding` gets the same natural model, and the expert has remodelled the puzzle.
//!
//! Our time includes `ModalBoard::new`, but not building the grids that it is given.

use std::cell::RefCell;

use moveset::{
    Board, Cell, Grid, ModalBoard, MoveSet, Offset, Rule, Step, astar, bfs, from_fn, walks,
};
use pathfinding::prelude as peer;
use rustc_hash::FxHashMap;

use crate::counting::one_thread;
use crate::expert::{self, HEADINGS, Plane, inputs};
use crate::harness::Table;
use crate::inputs::{FOUR, KING, Map, Xy, cell, seed};
use crate::routes::taxicab;

const PRIME: u64 = 1_000_000_007;

fn heading(number: u8) -> Offset {
    Offset::ORTHOGONAL[usize::from(number)]
}

fn ahead((x, y): Xy, heading: u8) -> Xy {
    let (dx, dy) = HEADINGS[usize::from(heading)];
    (x + dx, y + dy)
}

fn ground(costs: &Plane<u8>) -> Grid {
    let cost =
        |at: Cell| Some(costs.at((at.x as usize, at.y as usize)).into()).filter(|&cost| cost > 0);
    Grid::from_costs(costs.width as u32, costs.height as u32, cost).unwrap()
}

fn open_cells(costs: &Plane<u8>) -> Map {
    Map::from_fn(costs.width as i32, costs.height as i32, |x, y| {
        costs.at((x as usize, y as usize)) > 0
    })
}

fn cart(table: &mut Table, name: &str, costs: &Plane<u8>, [shortest, longest]: [u8; 2]) {
    let name = format!("modes: cart, {name} {}², runs of {shortest} to {longest}", costs.width);
    let (ground, map) = (ground(costs), open_cells(costs));
    let next_modes = |(heading, run): (u8, u8)| {
        let turns = [(0, run < longest), (1, run >= shortest), (3, run >= shortest)];
        let legal = turns.into_iter().filter(|&(_, is_legal)| is_legal);
        legal.map(move |(turn, _)| ((heading + turn) % 4, if turn == 0 { run + 1 } else { 1 }))
    };
    // With its run at the longest, it sets off east or south by turning.
    let (first, end) = ([(0, longest), (1, longest)], map.far_corner());
    let ours = || {
        let driving = from_fn(|&mode, out| {
            out.extend(next_modes(mode).map(|next| (Step::by(heading(next.0)), next)))
        });
        let cart = ModalBoard::new(ground.clone(), &driving, first).unwrap();
        let mut goals = cart.at(cell(end));
        goals.retain(|&(_, (_, run))| run >= shortest);
        let search = astar(&cart, (cell((0, 0)), first[0])).also_from([(cell((0, 0)), first[1])]);
        search.path_to_any(&goals).unwrap().unwrap().cost() as u64
    };
    // It takes one start, which stands for both.
    const START: (Xy, (u8, u8)) = ((0, 0), (0, 0));
    let successors = |&(at, mode): &(Xy, (u8, u8))| {
        let (map, own) = (&map, if mode.1 == 0 { (0, longest) } else { mode });
        let states = next_modes(own)
            .chain((mode.1 == 0).then_some((0, 1)))
            .map(move |next| (ahead(at, next.0), next));
        states
            .filter(|&(to, _)| map.is_open(to))
            .map(|state| (state, u32::from(costs.cells[map.at(state.0)])))
    };
    let is_end = |&(at, (_, run)): &(Xy, (u8, u8))| at == end && run >= shortest;
    let left = |&((x, y), _): &(Xy, _)| taxicab((end.0 - x, end.1 - y));
    let expert = || expert::cart::cheapest(costs, shortest.into(), longest.into()).unwrap().into();
    table.row_against_best(
        &name,
        &ours,
        &[("expert", &expert)],
        &[
            ("`dijkstra`", &|| peer::dijkstra(&START, successors, is_end).unwrap().1.into()),
            ("`astar`", &|| peer::astar(&START, successors, left, is_end).unwrap().1.into()),
        ],
    );
}

fn turns(table: &mut Table, side: usize, toll: u32) {
    let maze = inputs::maze(side, 11, seed());
    let map = open_cells(&maze);
    let (grid, start, end) = (map.grid(), (1, side as i32 - 2), (side as i32 - 2, 1));
    let ours = || {
        let running = from_fn(|&facing: &u8, out| {
            out.push(Step::by(heading(facing)), facing);
            out.extend([1, 3].map(|turn| {
                (Step::by(Offset::new(0, 0)).price(0).toll(toll), (facing + turn) % 4)
            }));
        });
        let runner = ModalBoard::new(grid.clone(), &running, [0]).unwrap();
        astar(&runner, (cell(start), 0)).path_to_any(&runner.at(cell(end))).unwrap().unwrap().cost()
            as u64
    };
    let successors = |&(at, facing): &(Xy, u8)| {
        let step = map.is_open(ahead(at, facing)).then_some(((ahead(at, facing), facing), 1));
        step.into_iter().chain([1, 3].map(|turn| ((at, (facing + turn) % 4), toll)))
    };
    let is_end = |&(at, _): &(Xy, u8)| at == end;
    let left = |&((x, y), _): &(Xy, u8)| taxicab((end.0 - x, end.1 - y));
    table.row_against_best(
        &format!("modes: a {side}² maze where a turn costs {toll}"),
        &ours,
        &[("expert", &|| expert::turns::cheapest(&maze, toll).unwrap().into())],
        &[
            ("`dijkstra`", &|| peer::dijkstra(&(start, 0), successors, is_end).unwrap().1.into()),
            ("`astar`", &|| peer::astar(&(start, 0), successors, left, is_end).unwrap().1.into()),
        ],
    );
}

fn turns_on_terrain(table: &mut Table, side: usize, toll: u32) {
    let costs = inputs::digits(side, side, seed());
    let (ground, map) = (ground(&costs), open_cells(&costs));
    let turns =
        |facing: u8| [(0, 0), (1, toll), (3, toll)].map(|(turn, toll)| ((facing + turn) % 4, toll));
    let ours = || {
        let steering = from_fn(|&facing, out| {
            out.extend(turns(facing).map(|(next, toll)| (Step::by(heading(next)).toll(toll), next)))
        });
        let board = ModalBoard::new(ground.clone(), &steering, [0]).unwrap();
        astar(&board, (cell((0, 0)), 0))
            .cost_where(|&(at, _)| at == cell(map.far_corner()))
            .unwrap()
            .unwrap() as u64
    };
    let successors = |&(at, facing): &(Xy, u8)| {
        let moves =
            turns(facing).into_iter().map(move |(next, toll)| ((ahead(at, next), next), toll));
        moves
            .filter(|((to, _), _)| map.is_open(*to))
            .map(|(state, toll)| (state, toll + u32::from(costs.cells[map.at(state.0)])))
    };
    let theirs = || {
        peer::dijkstra(&((0, 0), 0), successors, |&(at, _)| at == map.far_corner())
            .unwrap()
            .1
            .into()
    };
    table.row(
        &format!("modes: `cost_where` on {side}² digits, a turn costs {toll}"),
        &ours,
        &[("`dijkstra`", &theirs)],
    );
}

fn blizzards(table: &mut Table, [width, height, period]: [usize; 3], trips: usize) {
    let name = format!("modes: blizzards, {width}×{height}, {trips} of 3 crossings");
    if !table.wants(&name) {
        return;
    }
    let valley = inputs::valley(width, height, seed());
    // The doors add a row at the top and one at the bottom.
    let doors = [(0, 0), (width as i32 - 1, height as i32 + 1)];
    let safe_at = |minute| {
        Map::from_fn(width as i32, height as i32 + 2, |x, y| {
            doors.contains(&(x, y))
                || (1..=height as i32).contains(&y)
                    && expert::blizzards::is_clear(&valley, (x as usize, y as usize - 1), minute)
        })
    };
    let maps: Vec<Map> = (0..period).map(safe_at).collect();
    let grids: Vec<Grid> = maps.iter().map(Map::grid).collect();
    let ground = Grid::open(width as u32, height as u32 + 2).unwrap();
    const STEPS: [Xy; 5] = [(1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)];
    let minutes = |cross: &dyn Fn(Xy, Xy, usize) -> usize| {
        (0..trips)
            .fold(0, |now, trip| now + cross(doors[trip % 2], doors[1 - trip % 2], now % period))
            as u64
    };
    let ours = || {
        let clock = from_fn(|&minute: &usize, out| {
            let next = (minute + 1) % period;
            out.extend(
                STEPS.map(|(dx, dy)| (Step::by(Offset::new(dx, dy)).onto(&grids[next]), next)),
            );
        });
        let board = ModalBoard::new(ground.clone(), &clock, [0]).unwrap();
        minutes(&|from, to, now| {
            bfs(&board, (cell(from), now)).distance_to_any(&board.at(cell(to))).unwrap().unwrap()
                as usize
        })
    };
    let successors = |&(at, minute): &(Xy, usize)| {
        let next = (minute + 1) % period;
        maps[next].neighbours(at, STEPS).map(move |to| (to, next))
    };
    let by_bfs =
        |from, to, now| peer::bfs(&(from, now), successors, |&(at, _)| at == to).unwrap().len() - 1;
    let by_astar = |from, to: Xy, now| {
        let left = |&((x, y), _): &(Xy, usize)| taxicab((to.0 - x, to.1 - y));
        peer::astar(
            &(from, now),
            |state| successors(state).map(|next| (next, 1)),
            left,
            |&(at, _)| at == to,
        )
        .unwrap()
        .1 as usize
    };
    let expert = expert::blizzards::Valley::new(&valley);
    table.row_against_best(
        &name,
        &ours,
        &[("expert", &|| expert.minutes(trips).unwrap() as u64)],
        &[("`bfs`", &|| minutes(&by_bfs)), ("`astar`", &|| minutes(&by_astar))],
    );
}

fn voxels(table: &mut Table, side: usize, height: usize) {
    let name = format!("modes: `distances` through voxels, {side}² × {height}");
    if !table.wants(&name) {
        return;
    }
    let cave = inputs::cave(side, height, seed());
    let floor = |floor: &Plane<bool>| {
        Map::from_fn(side as i32, side as i32, |x, y| floor.at((x as usize, y as usize)))
    };
    let maps: Vec<Map> = cave.iter().map(floor).collect();
    let floors: Vec<Grid> = maps.iter().map(Map::grid).collect();
    let (middle, z) = (side / 2, height / 2);
    let start = (cell((middle as i32, middle as i32)), z);
    let stack = || ModalBoard::stack(&floors, &Rule::orthogonal()).unwrap();
    let expert = RefCell::new(expert::voxels::Cave::new(&cave));
    let theirs = || expert.borrow_mut().distances((middle, middle), z);
    table.check(&name, || {
        let (stack, depths) = (stack(), theirs());
        let found = bfs(&stack, start).distances().unwrap();
        found.iter().all(|((at, z), depth)| {
            depths.get((at.x as usize, at.y as usize), z) == Some(depth as u32)
        })
    });
    let successors = |&(at, z): &(Xy, usize)| {
        let maps = &maps;
        let climbs = [z + 1, z.wrapping_sub(1)]
            .into_iter()
            .filter(move |&z| maps.get(z).is_some_and(|map| map.is_open(at)));
        maps[z].neighbours(at, FOUR).map(move |to| (to, z)).chain(climbs.map(move |z| (at, z)))
    };
    table.row(
        &name,
        &|| bfs(&stack(), start).distances().unwrap().len() as u64,
        &[
            ("expert", &|| theirs().reached as u64),
            ("`bfs_reach`", &|| {
                peer::bfs_reach(((start.0.x, start.0.y), z), successors).count() as u64
            }),
        ],
    );
}

fn non_reversing(table: &mut Table, side: i32, steps: u64) {
    let map = Map::scattered(side, side, 10);
    let (grid, middle) = (map.grid(), (side / 2, side / 2));
    // Mode 4 is that of the start, which has no heading yet.
    let onward = |last: u8| (0..4).filter(move |next| last == 4 || (next + 2) % 4 != last);
    let ours = || {
        let walking = from_fn(|&last, out| {
            out.extend(onward(last).map(|next| (Step::by(heading(next)), next)))
        });
        let board = ModalBoard::new(grid.clone(), &walking, [4]).unwrap();
        walks(&board, (cell(middle), 4)).limits(one_thread()).count_mod(steps, PRIME).unwrap()
    };
    let by_map = || {
        let (mut now, mut next) = (FxHashMap::from_iter([((middle, 4), 1)]), FxHashMap::default());
        for _ in 0..steps {
            for ((at, last), count) in now.drain() {
                for state in onward(last)
                    .map(|next| (ahead(at, next), next))
                    .filter(|state| map.is_open(state.0))
                {
                    let sum: &mut u64 = next.entry(state).or_default();
                    *sum = (*sum + count).min((*sum + count).wrapping_sub(PRIME));
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        now.values().sum::<u64>() % PRIME
    };
    table.row(
        &format!("modes: non-reversing walks, {side}², {steps} steps"),
        &ours,
        &[("map DP", &by_map)],
    );
}

/// Keys lie about a map, and a door bars the goal until all are held.
fn keys(table: &mut Table, side: i32, keys: usize) {
    let map = Map::scattered(side, side, 20);
    let reached: Vec<Xy> = peer::bfs_reach((0, 0), |&at| map.neighbours(at, FOUR)).collect();
    let spots = crate::inputs::rng().choose_multiple(reached[1..].iter().copied(), keys);
    let only = |is_it: bool| {
        Vec::from_iter(
            spots
                .iter()
                .map(|&spot| Map::from_fn(side, side, |x, y| ((x, y) == spot) == is_it).grid()),
        )
    };
    let (grid, on_key, off_key) = (map.grid(), only(true), only(false));
    let (all, end) = ((1u32 << keys) - 1, map.far_corner());
    let ours = || {
        let rings = from_fn(|&ring: &u32, out| {
            let missing = || (0..keys).filter(move |key| ring >> key & 1 == 0);
            for step in Offset::ORTHOGONAL.map(Step::by) {
                out.push(missing().fold(step.clone(), |step, key| step.onto(&off_key[key])), ring);
                out.extend(missing().map(|key| (step.clone().onto(&on_key[key]), ring | 1 << key)));
            }
        });
        let board = ModalBoard::new(grid.clone(), &rings, [0]).unwrap();
        bfs(&board, (cell((0, 0)), 0)).distance_to(&(cell(end), all)).unwrap().unwrap()
    };
    let mut bits = vec![0u32; map.open.len()];
    spots.iter().enumerate().for_each(|(key, &spot)| bits[map.at(spot)] = 1 << key);
    let successors = |&(at, ring): &(Xy, u32)| {
        let (map, bits) = (&map, &bits);
        map.neighbours(at, FOUR).map(move |to| (to, ring | bits[map.at(to)]))
    };
    let theirs = || {
        peer::bfs(&((0, 0), 0), successors, |&state| state == (end, all)).unwrap().len() as u64 - 1
    };
    table.row(&format!("modes: {keys} keys on {side}²"), &ours, &[("`bfs`", &theirs)]);
}

fn slides(table: &mut Table) {
    let map = Map::scattered(600, 600, 20);
    let glide = |&(x, y): &Xy| {
        let map = &map;
        KING.into_iter().flat_map(move |(dx, dy)| {
            (1..).map(move |far| (x + far * dx, y + far * dy)).take_while(|&to| map.is_open(to))
        })
    };
    let toll = |(x, y): Xy| 1 + (x * 7 + y * 13) as u16 % 9;
    let rough =
        Grid::from_costs(600, 600, |at| map.is_open((at.x, at.y)).then(|| toll((at.x, at.y))))
            .unwrap();
    let queen = Board::new(rough, Rule::queen());
    let priced = |at: &Xy| glide(at).map(|to| (to, u32::from(toll(to))));
    table.row(
        "slides: queen on terrain, 600²",
        &|| astar(&queen, cell((0, 0))).cost_to(&cell((599, 599))).unwrap().unwrap() as u64,
        &[("`dijkstra`", &|| {
            peer::dijkstra(&(0, 0), priced, |&at| at == (599, 599)).unwrap().1.into()
        })],
    );
    for side in [300, 950] {
        let rook = Board::new(Grid::open(side, side).unwrap(), Rule::rook());
        let distances = || bfs(&rook, cell((0, 0))).distances().unwrap().max();
        table.row(&format!("slides: rook `distances`, open {side}²"), &distances, &[]);
        let count = || walks(&rook, cell((0, 0))).limits(one_thread()).count(3).unwrap();
        table.row(&format!("slides: rook walks of 3 moves, open {side}²"), &count, &[]);
    }
}

/// The distances over one map, by each way to say how a piece moves.
fn ways_to_say(table: &mut Table) {
    let map = Map::scattered(500, 500, 10);
    let hills = inputs::hills(500, 500, seed());
    let start = (250, 250);
    let mut row = |name: &str, ours: &dyn Fn() -> usize, theirs: &dyn Fn() -> usize| {
        table.row(
            &format!("choosing: {name}"),
            &|| ours() as u64,
            &[("`bfs_reach`", &|| theirs() as u64)],
        );
    };
    fn len<R: MoveSet>(rules: &R, start: R::State) -> usize {
        bfs(rules, start).distances().unwrap().len()
    }
    let board = map.board(&FOUR);
    row("offsets", &|| len(&board, cell(start)), &|| {
        peer::bfs_reach(start, |&at| map.neighbours(at, FOUR)).count()
    });

    let can_climb = |from: Xy, to: Xy| hills.cells[map.at(to)] <= hills.cells[map.at(from)] + 1;
    let slopes =
        board.clone().allow(|from, _, to| can_climb((from.x, from.y), (to.x, to.y))).unwrap();
    let climbs = |&at: &Xy| map.neighbours(at, FOUR).filter(move |&to| can_climb(at, to));
    row("`allow`", &|| len(&slopes, cell(start)), &|| peer::bfs_reach(start, climbs).count());

    let turns = |facing: u8| [0, 1, 3].map(|turn| (facing + turn) % 4);
    let drives = |&(at, facing): &(Xy, u8)| {
        turns(facing)
            .into_iter()
            .map(move |next| (ahead(at, next), next))
            .filter(|state| map.is_open(state.0))
    };
    let steering = from_fn(|&facing, out| {
        out.extend(turns(facing).map(|next| (Step::by(heading(next)), next)))
    });
    let modal = || ModalBoard::new(board.grid().clone(), &steering, [0]).unwrap();
    let theirs = || peer::bfs_reach((start, 0), drives).count();
    row("modes", &|| len(&modal(), (cell(start), 0)), &theirs);
    let closure = from_fn(|state, out| drives(state).for_each(|next| out.push((), next)));
    row("the same as a closure", &|| len(&closure, (start, 0)), &theirs);
}

pub fn rows(table: &mut Table) {
    for runs in [[1, 3], [4, 10]] {
        cart(table, "city", &inputs::city(141, seed()), runs);
        cart(table, "digits", &inputs::digits(141, 141, seed()), runs);
    }
    cart(table, "digits", &inputs::digits(20, 20, seed()), [1, 3]);
    cart(table, "digits", &inputs::digits(500, 500, seed()), [2, 5]);
    turns(table, 141, 1000);
    turns(table, 501, 7);
    turns_on_terrain(table, 300, 5);
    blizzards(table, [120, 25, 600], 1);
    blizzards(table, [120, 25, 600], 3);
    voxels(table, 128, 64);
    voxels(table, 20, 20);
    non_reversing(table, 300, 300);
    keys(table, 60, 10);
    slides(table);
    ways_to_say(table);
}
