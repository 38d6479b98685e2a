//! Every public query, on a tiny and a large input and on each tier, with rules that nothing was
//! tuned on. The peer is `pathfinding` where it has the call, and otherwise a loop over an `FxHashMap`.

use std::hint::black_box;

use moveset::{
    Board, Cell, Grid, MoveSet, MoveSetExt, Offset, Rule, astar, bfs, from_fn, ida_star, walks,
};
use num_bigint::BigUint;
use pathfinding::prelude as peer;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::boards::{distance, peer_path};
use crate::counting::one_thread;
use crate::harness::Table;
use crate::inputs::{FOUR, KING, KNIGHT, Map, Xy, cell, rng};

const HEX: [Xy; 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];
const WIDE_MODULUS: u64 = u64::MAX - 58;

/// Steps a map of counts, and calls `look` after each step.
fn dp<T: Clone + Default>(
    map: &Map,
    from: Xy,
    steps: u64,
    one: T,
    add: impl Fn(&mut T, &T),
    mut look: impl FnMut(&FxHashMap<Xy, T>),
) -> FxHashMap<Xy, T> {
    let (mut now, mut next) = (FxHashMap::from_iter([(from, one)]), FxHashMap::default());
    for _ in 0..steps {
        for (at, count) in now.drain() {
            map.neighbours(at, HEX).for_each(|to| add(next.entry(to).or_default(), &count));
        }
        std::mem::swap(&mut now, &mut next);
        look(&now);
    }
    now
}

fn add_wide(sum: &mut u64, count: &u64) {
    *sum = if *sum >= WIDE_MODULUS - count { *sum - (WIDE_MODULUS - count) } else { *sum + count };
}

fn on_tier<R: MoveSet<State = Cell, Move = Offset>>(
    table: &mut Table,
    tier: &str,
    rules: &R,
    map: &Map,
    steps: u64,
) {
    let (from, to) = (black_box((map.width / 2, map.height / 2)), map.far_corner());
    let name = |call: &str| format!("call `{call}`, hex {}², {tier}", map.width);
    let (search, next) = (|| bfs(rules, cell(from)), |&at: &Xy| map.neighbours(at, HEX));
    let unit = |at: &Xy| next(at).map(|to| (to, 1u32));

    let by_bfs = [("`bfs`", &(|| peer_path(map, HEX, from, to)) as &dyn Fn() -> u64)];
    table.row(&name("distance_to"), &|| search().distance_to(&cell(to)).unwrap().unwrap(), &by_bfs);
    table.row(&name("path_to"), &|| search().path_to(&cell(to)).unwrap().unwrap().steps(), &by_bfs);
    table.row(
        &name("path_where"),
        &|| search().path_where(|&at| at == cell(to)).unwrap().unwrap().steps(),
        &by_bfs,
    );
    let by_reach =
        [("`bfs_reach`", &(|| peer::bfs_reach(from, next).count() as u64) as &dyn Fn() -> u64)];
    table.row(&name("reachable"), &|| search().reachable().unwrap().len() as u64, &by_reach);
    table.row(&name("layer_sizes"), &|| search().layer_sizes().unwrap().iter().sum(), &by_reach);
    table.row(
        &name("layers"),
        &|| search().layers().map(|layer| layer.unwrap().len() as u64).sum(),
        &by_reach,
    );
    let by_all =
        || peer::dijkstra_all(&from, unit).values().map(|&(_, cost)| u64::from(cost)).sum();
    table.row(
        &name("distances"),
        &|| search().distances().unwrap().iter().map(|(_, distance)| distance).sum(),
        &[("`dijkstra_all`", &by_all)],
    );
    let by_bag = || {
        peer::astar_bag(&from, unit, |_| 0, |&at| at == to).unwrap().0.next().unwrap().len() as u64
            - 1
    };
    table.row(
        &name("all_paths_to"),
        &|| search().all_paths_to(&cell(to)).unwrap().unwrap().iter().next().unwrap().steps(),
        &[("`astar_bag`", &by_bag)],
    );
    let by_sets = || {
        (0..steps)
            .fold(FxHashSet::from_iter([from]), |now, _| now.iter().flat_map(next).collect())
            .len() as u64
    };
    table.row(
        &name("reachable_in_exactly"),
        &|| search().reachable_in_exactly(steps).unwrap().len() as u64,
        &[("sets", &by_sets)],
    );
    let by_export = || {
        let mut graph = moveset::petgraph::Graph::<Xy, ()>::new();
        let nodes: FxHashMap<_, _> =
            peer::bfs_reach(from, next).map(|at| (at, graph.add_node(at))).collect();
        nodes.iter().for_each(|(at, &node)| {
            next(at).for_each(|to| _ = graph.add_edge(node, nodes[&to], ()))
        });
        graph.edge_count() as u64
    };
    table.row(
        &name("to_graph"),
        &|| search().to_graph().unwrap().graph().edge_count() as u64,
        &[("`bfs_reach` and a map", &by_export)],
    );

    let anywhere = || walks(rules, cell(from)).limits(one_thread());
    let home = || anywhere().to(&cell(from));
    let by_dp =
        [("map DP", &(|| dp(map, from, steps, 1, add_wide, |_| {})[&from]) as &dyn Fn() -> u64)];
    table.row(&name("count_mod"), &|| home().count_mod(steps, WIDE_MODULUS).unwrap(), &by_dp);
    table.row(
        &name("counts_mod"),
        &|| home().counts_mod(steps, WIDE_MODULUS).unwrap()[steps as usize],
        &by_dp,
    );
    table.row(
        &name("table_mod"),
        &|| *anywhere().table_mod(steps, WIDE_MODULUS).unwrap().get(&cell(from)).unwrap(),
        &by_dp,
    );
    let by_total = || {
        let mut total = 1;
        dp(map, from, steps, 1, add_wide, |layer| {
            add_wide(&mut total, layer.get(&from).unwrap_or(&0))
        });
        total
    };
    table.row(
        &name("count_at_most_mod"),
        &|| home().count_at_most_mod(steps, WIDE_MODULUS).unwrap(),
        &[("map DP", &by_total)],
    );
    let by_big = || {
        dp(map, from, steps, BigUint::from(1u8), |sum, count| *sum += count, |_| {})[&from].bits()
    };
    table.row(
        &name("count::<BigUint>"),
        &|| home().count::<BigUint>(steps).unwrap().bits(),
        &[("map DP", &by_big)],
    );
    let by_floats = || {
        (dp(map, from, steps, 1.0, |sum, chance| *sum += chance / 6.0, |_| {})[&from] * 1e9) as u64
    };
    table.row(
        &name("weighted_sum"),
        &|| (home().weighted_sum(steps, |_, _, _| 1.0 / 6.0).unwrap() * 1e9) as u64,
        &[("map DP", &by_floats)],
    );
    let by_count =
        || dp(map, from, steps.min(40), 1u128, |sum, count| *sum += count, |_| {})[&from] as u64;
    table.row(
        &name("paths"),
        &|| home().paths(steps.min(40)).unwrap().count::<u128>().unwrap() as u64,
        &[("map DP, counting only", &by_count)],
    );

    let toll = |x: i32, y: i32| 1 + (x * 7 + y * 13) as u32 % 9;
    let (tolled, priced) = (rules.with_cost(|_, _, to| toll(to.x, to.y)), |at: &Xy| {
        next(at).map(|(x, y)| ((x, y), toll(x, y)))
    });
    let guess = |x: i32, y: i32| (to.0 - x + to.1 - y) as u32;
    let by_astar =
        || peer::astar(&from, priced, |&(x, y)| guess(x, y), |&at| at == to).unwrap().1.into();
    let guided = || astar(&tolled, cell(from)).estimate(|at| guess(at.x, at.y));
    table.row(
        &name("astar.path_to"),
        &|| guided().path_to(&cell(to)).unwrap().unwrap().cost().into(),
        &[("`astar`", &by_astar)],
    );
    let by_bag =
        || peer::astar_bag(&from, priced, |&(x, y)| guess(x, y), |&at| at == to).map_or(0, |_| 1);
    table.row(
        &name("astar.all_paths_to"),
        &|| guided().all_paths_to(&cell(to)).unwrap().map_or(0, |_| 1),
        &[("`astar_bag`", &by_bag)],
    );
    let by_all = || peer::dijkstra_all(&from, priced).len() as u64 + 1;
    table.row(
        &name("costs"),
        &|| guided().costs().unwrap().len() as u64,
        &[("`dijkstra_all`", &by_all)],
    );
    let by_reach = || {
        peer::dijkstra_reach(&from, priced).take_while(|item| item.total_cost <= 30).count() as u64
    };
    table.row(
        &name("costs_within"),
        &|| guided().costs_within(30).unwrap().len() as u64,
        &[("`dijkstra_reach`", &by_reach)],
    );
}

pub fn rows(table: &mut Table) {
    for (side, steps) in [(8, 8), (400, 100)] {
        let map = Map::scattered(side, side, 15);
        let board = map.board(&HEX);
        let closure = from_fn(|at: &Cell, out| {
            map.neighbours((at.x, at.y), HEX).for_each(|to| out.push(Offset::default(), cell(to)))
        });
        on_tier(table, "stencil", &board, &map, steps);
        on_tier(
            table,
            "indexed",
            &closure.indexed(map.open.len(), |at| map.at((at.x, at.y))),
            &map,
            steps,
        );
        on_tier(table, "hashed", &closure, &map, steps);

        let cells: Vec<Xy> = (0..side * side)
            .map(|at| (at % side, at / side))
            .filter(|&at| map.is_open(at))
            .collect();
        let by_components =
            || peer::connected_components(&cells, |&at| map.neighbours(at, HEX)).len() as u64;
        table.row(
            &format!("call `regions`, hex {side}²"),
            &|| board.regions().unwrap().sizes().len() as u64,
            &[("`connected_components`", &by_components)],
        );
    }
    for side in [5, 30] {
        let (map, to) = (Map::scattered(side, side, 10), (side - 1, side - 1));
        let (onward, four) = (map.board(&FOUR[..2]), map.board(&FOUR));
        let by_peer = || {
            peer::count_paths((0, 0), |&at| map.neighbours(at, [FOUR[0], FOUR[1]]), |&at| at == to)
                as u64
        };
        table.row(
            &format!("call `count_paths`, {side}²"),
            &|| walks(&onward, cell((0, 0))).to(&cell(to)).count_paths().unwrap(),
            &[("`count_paths`", &by_peer)],
        );
        let by_peer = || {
            peer::idastar(
                &(0, 0),
                |&at| map.neighbours(at, FOUR).map(|to| (to, 1)),
                |&(x, y)| 2 * side - 2 - x - y,
                |&at| at == to,
            )
            .unwrap()
            .1 as u64
        };
        table.row(
            &format!("call `ida_star.path_to`, {side}²"),
            &|| ida_star(&four, cell((0, 0))).path_to(&cell(to)).unwrap().unwrap().cost() as u64,
            &[("`idastar`", &by_peer)],
        );
        let knight = map.board(&KNIGHT);
        table.row(
            &format!("call `recurrence`, knight {side}²"),
            &|| walks(&knight, cell((0, 0))).recurrence().unwrap().order() as u64,
            &[],
        );
    }
    unusual_boards(table);
}

fn unusual_boards(table: &mut Table) {
    const LEAPER: [Xy; 8] =
        [(1, 7), (7, 1), (-1, 7), (-7, 1), (-1, -7), (-7, -1), (1, -7), (7, -1)];
    const LONG_LEAPER: [Xy; 8] =
        [(2, 17), (17, 2), (-2, 17), (-17, 2), (-2, -17), (-17, -2), (2, -17), (17, -2)];
    let (map, from, to) = (Map::scattered(600, 600, 20), (0, 0), (599, 599));
    let (leaper, long_leaper) = (map.board(&LEAPER), map.board(&LONG_LEAPER));
    table.row(
        "unusual: (1,7) leaper, 600²",
        &|| distance(&leaper, from, to),
        &[("`bfs`", &|| peer_path(&map, LEAPER, from, to))],
    );
    table.row(
        "unusual: (2,17) leaper, 600²",
        &|| distance(&long_leaper, from, to),
        &[("`bfs`", &|| peer_path(&map, LONG_LEAPER, from, to))],
    );

    let (map, horse, queen) =
        (&map, Board::new(map.grid(), Rule::horse()), Board::new(map.grid(), Rule::queen()));
    let trot = |&(x, y): &Xy| {
        map.neighbours((x, y), KNIGHT)
            .filter(move |to| map.is_open((x + (to.0 - x) / 2, y + (to.1 - y) / 2)))
    };
    table.row(
        "unusual: horse, 600²",
        &|| distance(&horse, from, to),
        &[("`bfs`", &|| peer::bfs(&from, trot, |&at| at == to).unwrap().len() as u64 - 1)],
    );
    let glide = |&(x, y): &Xy| {
        KING.into_iter().flat_map(move |(dx, dy)| {
            (1..).map(move |far| (x + far * dx, y + far * dy)).take_while(|&to| map.is_open(to))
        })
    };
    table.row(
        "unusual: queen, 600²",
        &|| distance(&queen, from, to),
        &[("`bfs_bidirectional`", &|| {
            peer::bfs_bidirectional(&from, &to, glide, glide).unwrap().len() as u64 - 1
        })],
    );

    let (mut rng, four) = (rng(), map.board(&FOUR));
    let starts: Vec<Xy> = std::iter::repeat_with(|| (rng.i32(0..300), rng.i32(0..600)))
        .filter(|&at| map.is_open(at))
        .take(1000)
        .collect();
    let by_peer = || {
        peer::bfs(
            pathfinding::NodeRefs::from_iter(&starts),
            |&at| map.neighbours(at, FOUR),
            |&at| at == to,
        )
        .unwrap()
        .len() as u64
            - 1
    };
    let ours = || {
        bfs(&four, cell(starts[0]))
            .also_from(starts.iter().map(|&at| cell(at)))
            .path_to(&cell(to))
            .unwrap()
            .unwrap()
            .steps()
    };
    table.row("unusual: four-way from 1000 starts, 600²", &ours, &[("`bfs`", &by_peer)]);

    let (plane, jump) = (Board::new(Grid::unbounded(), Rule::knight()), |&(x, y): &Xy| {
        KNIGHT.map(|(dx, dy)| (x + dx, y + dy))
    });
    let by_peer =
        || peer::bfs_bidirectional(&from, &(200, 150), jump, jump).unwrap().len() as u64 - 1;
    table.row(
        "unusual: knight on the endless plane",
        &|| distance(&plane, from, (200, 150)),
        &[("`bfs_bidirectional`", &by_peer)],
    );
}
