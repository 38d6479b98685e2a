//! Every public query, on a tiny and a large input and on each tier, with rules that nothing was
//! tuned on. The peer is `pathfinding` where it has the call, and otherwise a loop over an `FxHashMap`.
//!
//! On the stencil tier the peer may use what a board knows: an estimate, and the moves backwards. On
//! the others both sides have only the moves. Where the timed sides give just a size or one entry,
//! the whole answer is checked first.

use std::cell::LazyCell;
use std::hint::black_box;

use moveset::{
    Board, Cell, Grid, MoveSet, MoveSetExt, Offset, Rule, astar, bfs, from_fn, ida_star, walks,
};
use num_bigint::BigUint;
use pathfinding::prelude as peer;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::boards::distance;
use crate::counting::one_thread;
use crate::harness::Table;
use crate::inputs::{FOUR, HEX, KING, KNIGHT, Map, Xy, cell, rng, xy};
use crate::routes::{Piece, by_leaps, hex_distance, taxicab};
use crate::{leaper, oracles};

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
    let is_board = tier == "stencil";

    let one_way = || peer::bfs(&from, next, |&at| at == to).unwrap().len() as u64 - 1;
    let by_bfs = [("`bfs`", &one_way as &dyn Fn() -> u64)];
    let mut to_goal = |call: &str, ours: &dyn Fn() -> u64| {
        if is_board {
            leaper!(map, HEX, hex_distance).row(table, &name(call), &[(from, to)], ours, &[]);
        } else {
            table.row(&name(call), ours, &by_bfs);
        }
    };
    to_goal("distance_to", &|| search().distance_to(&cell(to)).unwrap().unwrap());
    to_goal("path_to", &|| search().path_to(&cell(to)).unwrap().unwrap().steps());
    table.row(
        &name("path_where"),
        &|| search().path_where(|&at| at == cell(to)).unwrap().unwrap().steps(),
        &by_bfs,
    );
    let by_reach =
        [("`bfs_reach`", &(|| peer::bfs_reach(from, next).count() as u64) as &dyn Fn() -> u64)];
    let layers = LazyCell::new(|| oracles::layers(from, next));
    let as_set = |cells: &[Xy]| FxHashSet::from_iter(cells.iter().map(|&at| cell(at)));
    table.check(&name("reachable"), || {
        FxHashSet::from_iter(search().reachable().unwrap().iter()) == as_set(&layers.concat())
    });
    table.check(&name("layer_sizes"), || {
        search()
            .layer_sizes()
            .unwrap()
            .into_iter()
            .eq(layers.iter().map(|layer| layer.len() as u64))
    });
    table.check(&name("layers"), || {
        let found = search().layers().map(|layer| FxHashSet::from_iter(layer.unwrap()));
        found.eq(layers.iter().map(|layer| as_set(layer)))
    });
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
    let left = |&(x, y): &Xy| if is_board { hex_distance((to.0 - x, to.1 - y)) } else { 0 };
    let by_bag = || {
        let (mut paths, _) = peer::astar_bag(&from, unit, left, |&at| at == to).unwrap();
        paths.next().unwrap().len() as u64 - 1
    };
    table.check(&name("all_paths_to"), || {
        let paths = search().all_paths_to(&cell(to)).unwrap().unwrap();
        paths.count() == Ok(oracles::cheapest_routes(from, to, unit))
    });
    table.row(
        &name("all_paths_to"),
        &|| search().all_paths_to(&cell(to)).unwrap().unwrap().iter().next().unwrap().steps(),
        &[("`astar_bag`", &by_bag)],
    );
    let by_sets = || {
        (0..steps).fold(FxHashSet::from_iter([from]), |now, _| now.iter().flat_map(next).collect())
    };
    let ends = || search().reachable_in_exactly(steps).unwrap();
    table
        .check(&name("reachable_in_exactly"), || by_sets() == ends().into_iter().map(xy).collect());
    table.row(
        &name("reachable_in_exactly"),
        &|| ends().len() as u64,
        &[("sets", &|| by_sets().len() as u64)],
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
    table.check(&name("to_graph"), || {
        let exported = search().to_graph().unwrap();
        let graph = exported.graph();
        let edges = graph.raw_edges().iter();
        let found = edges.map(|edge| (xy(graph[edge.source()]), xy(graph[edge.target()])));
        let moves = layers.iter().flatten().flat_map(|at| next(at).map(|to| (*at, to)));
        FxHashSet::from_iter(found) == moves.collect()
    });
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
    table.check(&name("counts_mod"), || {
        let mut series = vec![1];
        dp(map, from, steps, 1, add_wide, |layer| series.push(*layer.get(&from).unwrap_or(&0)));
        home().counts_mod(steps, WIDE_MODULUS) == Ok(series)
    });
    table.check(&name("table_mod"), || {
        let found = anywhere().table_mod(steps, WIDE_MODULUS).unwrap();
        let found = FxHashMap::from_iter(found.iter().map(|(&at, &count)| (xy(at), count)));
        found == dp(map, from, steps, 1, add_wide, |_| {})
    });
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
    let residue = |count: &BigUint| u64::try_from(count % WIDE_MODULUS).unwrap();
    let by_big = || {
        residue(
            &dp(map, from, steps, BigUint::from(1u8), |sum, count| *sum += count, |_| {})[&from],
        )
    };
    table.row(
        &name("count::<BigUint>"),
        &|| residue(&home().count(steps).unwrap()),
        &[("map DP", &by_big)],
    );
    let by_floats = || dp(map, from, steps, 1.0, |sum, chance| *sum += chance / 6.0, |_| {})[&from];
    let chance = || -> f64 { home().weighted_sum(steps, |_, _, _| 1.0 / 6.0).unwrap() };
    // The sides add in different orders, so they agree only up to rounding.
    table.check(&name("weighted_sum"), || (chance() / by_floats() - 1.0).abs() < 1e-12);
    table.row(
        &name("weighted_sum"),
        &|| (chance() > 0.0).into(),
        &[("map DP", &|| (by_floats() > 0.0).into())],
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
    let by_bag = || {
        let (mut routes, _) =
            peer::astar_bag(&from, priced, |&(x, y)| guess(x, y), |&at| at == to).unwrap();
        routes.next().unwrap().into_iter().map(|(x, y)| u64::from(toll(x, y))).sum()
    };
    let routes = || guided().all_paths_to(&cell(to)).unwrap().unwrap();
    let first_route = || {
        let route = routes().iter().next().unwrap();
        route.states().iter().map(|at| u64::from(toll(at.x, at.y))).sum()
    };
    table.check(&name("astar.all_paths_to"), || {
        routes().count() == Ok(oracles::cheapest_routes(from, to, priced))
    });
    table.row(&name("astar.all_paths_to"), &first_route, &[("`astar_bag`", &by_bag)]);
    let are_costs = |found: moveset::Costs<_>, most: u32| {
        let mut expected = oracles::costs(from, priced);
        expected.retain(|_, cost| *cost <= most);
        expected == found.iter().map(|(at, cost)| (xy(at), cost)).collect()
    };
    table.check(&name("costs"), || are_costs(guided().costs().unwrap(), u32::MAX));
    table.check(&name("costs_within"), || are_costs(guided().costs_within(30).unwrap(), 30));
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
        let components = || peer::connected_components(&cells, |&at| map.neighbours(at, HEX));
        let name = format!("call `regions`, hex {side}²");
        table.check(&name, || {
            let regions = board.regions().unwrap();
            components().iter().all(|component| {
                let region = regions.get(cell(*component.iter().next().unwrap())).unwrap();
                regions.sizes()[region] as usize == component.len()
                    && component.iter().all(|&at| regions.get(cell(at)) == Some(region))
            })
        });
        table.row(
            &name,
            &|| board.regions().unwrap().sizes().len() as u64,
            &[("`connected_components`", &|| components().len() as u64)],
        );
    }
    for side in [5, 30] {
        let (map, to) = (Map::scattered(side, side, 10), (side - 1, side - 1));
        let (onward, four) = (map.board(&FOUR[..2]), map.board(&FOUR));
        let by_peer = || {
            peer::count_paths((0, 0), |&at| map.neighbours(at, [FOUR[0], FOUR[1]]), |&at| at == to)
                as u64
        };
        let name = format!("call `count_paths`, {side}²");
        table.check(&name, || by_peer() > 0);
        table.row(
            &name,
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
    let leaper = map.board(&LEAPER);
    // A corner has only two leaps, so the cells on which the long ones land are cleared too.
    let cleared =
        Map::from_fn(600, 600, |x, y| map.is_open((x, y)) || x.max(y) < 20 || x.min(y) >= 580);
    let long_leaper = cleared.board(&LONG_LEAPER);
    let query = [(from, to)];
    let ours = || distance(&leaper, from, to);
    let name = "unusual: (1,7) leaper, 600²";
    leaper!(&map, LEAPER, by_leaps::<1, 7>).row(table, name, &query, &ours, &[]);
    let ours = || distance(&long_leaper, from, to);
    let name = "unusual: (2,17) leaper, 600²";
    leaper!(&cleared, LONG_LEAPER, by_leaps::<2, 17>).row(table, name, &query, &ours, &[]);

    let (map, horse, queen) =
        (&map, Board::new(map.grid(), Rule::horse()), Board::new(map.grid(), Rule::queen()));
    // The leg lies beside the cell that the horse leaves, so a move backwards has it at its far end.
    let trot = |(x, y): Xy, is_backwards: bool| {
        map.neighbours((x, y), KNIGHT).filter(move |&other| {
            let (from, to) = if is_backwards { (other, (x, y)) } else { ((x, y), other) };
            map.is_open((from.0 + (to.0 - from.0) / 2, from.1 + (to.1 - from.1) / 2))
        })
    };
    let piece = Piece {
        successors: |&at: &Xy| trot(at, false),
        predecessors: |&at: &Xy| trot(at, true),
        estimate: by_leaps::<1, 2>,
    };
    piece.row(table, "unusual: horse, 600²", &query, &|| distance(&horse, from, to), &[]);
    let glide = |&(x, y): &Xy| {
        KING.into_iter().flat_map(move |(dx, dy)| {
            (1..).map(move |far| (x + far * dx, y + far * dy)).take_while(|&to| map.is_open(to))
        })
    };
    let slides_left = |(dx, dy): Xy| {
        let is_in_line = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        u32::from((dx, dy) != (0, 0)) + u32::from(!is_in_line)
    };
    let piece = Piece { successors: glide, predecessors: glide, estimate: slides_left };
    piece.row(table, "unusual: queen, 600²", &query, &|| distance(&queen, from, to), &[]);

    let (mut rng, four) = (rng(), map.board(&FOUR));
    let starts: Vec<Xy> = std::iter::repeat_with(|| (rng.i32(0..300), rng.i32(0..600)))
        .filter(|&at| map.is_open(at))
        .take(1000)
        .collect();
    let step = |&at: &Xy| map.neighbours(at, FOUR);
    let sources = || pathfinding::NodeRefs::from_iter(&starts);
    let one_way = || peer::bfs(sources(), step, |&at| at == to).unwrap().len() as u64 - 1;
    let two_way = || peer::bfs_bidirectional(sources(), &to, step, step).unwrap().len() as u64 - 1;
    let guided = || {
        // `astar` takes one start, so a cell off the board leads to all of them for nothing.
        const SOURCE: Xy = (-9, -9);
        let moves = |at: &Xy| {
            let free = if *at == SOURCE { &starts[..] } else { &[] };
            free.iter().map(|&start| (start, 0)).chain(step(at).map(|next| (next, 1)))
        };
        let left = |&(x, y): &Xy| taxicab((to.0 - x, to.1 - y));
        peer::astar(&SOURCE, moves, left, |&at| at == to).unwrap().1.into()
    };
    let ours = || {
        bfs(&four, cell(starts[0]))
            .also_from(starts.iter().map(|&at| cell(at)))
            .path_to(&cell(to))
            .unwrap()
            .unwrap()
            .steps()
    };
    table.row_against_best(
        "unusual: four-way from 1000 starts, 600²",
        &ours,
        &[],
        &[("`bfs`", &one_way), ("`astar`", &guided), ("`bfs_bidirectional`", &two_way)],
    );

    let plane = Board::new(Grid::unbounded(), Rule::knight());
    let jump = |&(x, y): &Xy| KNIGHT.map(|(dx, dy)| (x + dx, y + dy));
    let piece = Piece { successors: jump, predecessors: jump, estimate: by_leaps::<1, 2> };
    let to = (200, 150);
    let ours = || distance(&plane, from, to);
    piece.row(table, "unusual: knight on the endless plane", &[(from, to)], &ours, &[]);
}
