use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use moveset::{
    Astar, Bfs, Board, Cell, CostDelegate, Delegate, Error, Grid, MoveSet, MoveSetExt, Moves,
    Offset, PathSet, Rule, UpTo, Walks, Weighted, astar, audit, bfs, dfs, from_fn, ida_star,
    simple_paths, tours, walks,
};
use num_bigint::BigUint;

use super::{multigraph, total};
use crate::oracle::{self, assert_legal};
use crate::random::{Edges, for_seeds};

/// Three copies of a multigraph, whose edges lead from each copy to some other. Node `3c + i` is in class `c`.
fn covering(rng: &mut Rng) -> (Edges<u32>, u8) {
    let (classes, nodes) = multigraph(rng, 9);
    let mut edges = Vec::new();
    for (from, to, cost) in classes.0 {
        edges.extend((0..3).map(|copy| (3 * from + copy, 3 * to + rng.u8(..3), cost)));
    }
    rng.shuffle(&mut edges);
    (Edges(edges), 3 * nodes)
}

fn canonical(node: &u8) -> u8 {
    node / 3 * 3 + 1
}

fn listed(set: &PathSet<u8, usize>) -> Vec<(Vec<u8>, Vec<usize>)> {
    let mut paths = Vec::from_iter(set.iter().take(3000).map(moveset::Path::into_parts));
    paths.sort();
    paths
}

#[test]
fn searches_by_class_give_real_paths() {
    for_seeds(1500, |rng| {
        let (graph, nodes) = covering(rng);
        let (starts, goal) = ([rng.u8(..nodes), rng.u8(..nodes)], rng.u8(..nodes));
        let is_goal = |node: &u8| node / 3 == goal / 3;
        let backward = Edges(graph.0.iter().map(|&(from, to, cost)| (to, from, cost)).collect());
        let hashed = (&graph).up_to(canonical);
        let indexed = hashed.indexed(nodes.into(), |&node| node.into());
        let rules: &dyn Weighted<State = u8, Move = usize, Cost = u32> =
            if rng.bool() { &hashed } else { &indexed };
        assert!(audit(rules, starts[0], 99).is_ok());

        let (distances, costs) =
            (oracle::distances(&graph, &starts), oracle::costs(&graph, &starts));
        let distance = |class: u8| {
            distances
                .iter()
                .filter(|(node, _)| *node / 3 == class / 3)
                .map(|(_, &value)| value)
                .min()
        };
        let cost = |class: u8| {
            costs.iter().filter(|(node, _)| *node / 3 == class / 3).map(|(_, &value)| value).min()
        };
        let (by_moves, by_cost) =
            (Bfs::from_starts(rules, starts).unwrap(), Astar::from_starts(rules, starts).unwrap());
        let (map, priced) = (by_moves.distances().unwrap(), by_cost.costs().unwrap());
        let classes = distances.keys().map(canonical).collect::<HashSet<_>>().len();
        assert_eq!(
            [map.len(), priced.len(), by_moves.layer_sizes().unwrap().iter().sum::<u64>() as usize],
            [classes; 3]
        );
        let table = Astar::from_starts(&indexed, starts).unwrap().table::<u32>().unwrap();
        let depths = Bfs::from_starts(&indexed, starts).unwrap().table::<u64>().unwrap();
        for node in 0..nodes {
            assert_eq!((map.get(&node), priced.get(&node)), (distance(node), cost(node)));
            let is_canonical = node == canonical(&node);
            assert_eq!(table.get(node.into()), cost(node).filter(|_| is_canonical));
            assert_eq!(depths.get(node.into()), distance(node).filter(|_| is_canonical));
        }

        let check = |path: &moveset::Path<u8, usize>| {
            assert_legal(&graph, path, &starts, path.end());
            assert!(is_goal(path.end()));
        };
        for path in [by_moves.path_to(&goal), by_moves.path_where(is_goal), map.path_to(&goal)] {
            assert_eq!(path.unwrap().inspect(check).map(|path| path.steps()), distance(goal));
        }
        let deepening = ida_star(rules, starts[0]).also_from([starts[1]]);
        for route in [by_cost.path_to(&goal), priced.path_to(&goal), deepening.path_to(&goal)] {
            let route = route.unwrap().inspect(|route| check(route.path()));
            assert_eq!(
                route.map(|route| [route.cost(), total(&graph, route.path().moves())]),
                cost(goal).map(|cost| [cost; 2])
            );
        }
        let backtracking = dfs(rules, starts[0]).also_from([starts[1]]);
        assert_eq!(
            backtracking.path_to(&goal).unwrap().inspect(check).is_some(),
            cost(goal).is_some()
        );
        let short = |search: moveset::Dfs<_>| search.within(3).count_to::<u64>(&goal);
        assert_eq!(
            short(dfs(rules, starts[0])),
            dfs(&graph, starts[0]).within(3).count_where(is_goal)
        );

        // The classes of a node's sources need not be those of its class, so only a true symmetry is searched from both ends.
        if (0..nodes).all(|node| {
            let sources =
                |node| BTreeSet::from_iter(backward.moves_from(&node).map(|(_, from)| from / 3));
            sources(node) == sources(canonical(&node))
        }) {
            let two_way = hashed.with_backward(&backward);
            let path = Bfs::from_starts(&two_way, starts).unwrap().path_to(&goal).unwrap();
            assert_eq!(path.inspect(check).map(|path| path.steps()), distance(goal));
        }
    });
}

#[test]
fn counts_by_class_are_of_real_paths() {
    for_seeds(1000, |rng| {
        let (graph, nodes) = covering(rng);
        let (starts, goal, steps) =
            ([(); 3].map(|()| rng.u8(..nodes)), rng.u8(..nodes), rng.u64(..5));
        let is_goal = |node: &u8| node / 3 == goal / 3;
        let rules = (&graph).up_to(canonical);
        let population = starts.map(|start| (start, 1 + u64::from(start % 2)));
        let by_class = Walks::from_multiset(&rules, population).unwrap().to(&goal);
        let real = Walks::from_multiset(&graph, population).unwrap().to_where(is_goal);
        assert_eq!(by_class.counts::<BigUint>(30), real.counts::<BigUint>(30));
        assert_eq!(by_class.count_mod(1 << 40, 97), real.count_mod(1 << 40, 97));
        assert_eq!(by_class.count_paths::<u64>().ok(), real.count_paths::<u64>().ok());
        let weight = |_: &u8, &label: &usize, &to: &u8| label as u64 + u64::from(to);
        assert_eq!(by_class.weighted_sum(steps, weight), real.weighted_sum(steps, weight));
        let distinct = Walks::from_starts(&rules, starts).unwrap().count::<BigUint>(steps).unwrap();
        assert_eq!(
            distinct,
            oracle::walk_table(&graph, &starts, steps)[steps as usize].values().sum()
        );

        let same = |ours: Option<PathSet<u8, usize>>, real: Option<PathSet<u8, usize>>| {
            assert_eq!(
                ours.as_ref().map(PathSet::count::<u64>),
                real.as_ref().map(PathSet::count::<u64>)
            );
            if let Some((ours, real)) =
                ours.zip(real).filter(|(set, _)| set.count::<u64>().unwrap() < 3000)
            {
                assert_eq!(
                    (listed(&ours), ours.cost::<u64>()),
                    (listed(&real), real.cost::<u64>())
                );
            }
        };
        same(by_class.paths(steps).ok(), real.paths(steps).ok());
        same(
            Bfs::from_starts(&rules, starts).unwrap().all_paths_to(&goal).unwrap(),
            Bfs::from_starts(&graph, starts).unwrap().all_paths_where(is_goal).unwrap(),
        );
        same(
            Astar::from_starts(&rules, starts).unwrap().all_paths_to(&goal).ok().flatten(),
            Astar::from_starts(&graph, starts).unwrap().all_paths_where(is_goal).ok().flatten(),
        );
    });
}

#[test]
fn wide_layers_keep_their_classes() {
    let plane = Board::new(Grid::unbounded(), Rule::knight());
    let folded = (&plane)
        .up_to(|cell| Cell::new(cell.x.abs().max(cell.y.abs()), cell.x.abs().min(cell.y.abs())));
    let (start, goal) = (Cell::new(-1, 2), Cell::new(-300, 901));
    let images = [(300, 901), (901, 300)]
        .into_iter()
        .flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]);
    let images = Vec::from_iter(images.map(|(x, y)| Cell::new(x, y)));
    let fewest = bfs(&plane, start).distance_to_any(&images).unwrap();
    for search in [bfs(&folded, start), bfs(&folded, start).parallel()] {
        for path in [search.path_to(&goal), search.path_where(|cell| images.contains(cell))] {
            let path = path.unwrap().unwrap();
            assert_legal(&plane, &path, &[start], path.end());
            assert_eq!((Some(path.steps()), images.contains(path.end())), (fewest, true));
        }
    }
    let reach =
        |from: &Cell, _: &_, to: &Cell| u64::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y));
    assert_eq!(walks(&folded, start).weighted_sum(13, reach), Ok(24u64.pow(13)));
}

#[test]
fn a_false_symmetry_is_named() {
    let line = from_fn(|&at: &i32, out| {
        out.extend([("down", at - 1), ("up", at + 1)].into_iter().filter(|&(_, to)| to > -24))
    });
    let mirrored = line.up_to(|at| at.abs());
    let differ = |state: &str, canonical: &str, what| Error::NotSymmetric {
        state: state.into(),
        canonical: canonical.into(),
        what,
    };
    assert_eq!(audit(&mirrored, 0, 99), Err(differ("-23", "23", "moves")));
    assert_eq!(bfs(&mirrored, 0).path_to(&29), Err(differ("-23", "23", "moves")));
    assert_eq!(walks(&mirrored, -20).count::<u64>(5), Err(differ("-23", "23", "moves")));
    assert_eq!(bfs(&mirrored, 0).path_where(|&at| at == 2), Err(differ("-2", "2", "goal tests")));
    let uphill = mirrored.with_cost(|_, &label, _| if label == "up" { 2 } else { 1 });
    assert_eq!(astar(&uphill, 0).cost_to(&2), Err(differ("-1", "1", "costs")));
    assert_eq!(audit(&uphill, 0, 3), Err(differ("-1", "1", "costs")));
    let guided = astar(&mirrored, 0).estimate(|&at| u32::from(at == 1));
    assert_eq!(guided.audit(|at| at.abs() == 2, 3), Err(differ("-1", "1", "estimates")));
    assert_eq!(
        bfs(&line.up_to(|at| at + 1), 0).distance_to(&3),
        Err(differ("0", "1", "canonical states"))
    );

    let oblong = Board::new(Grid::open(9, 10).unwrap(), Rule::knight())
        .up_to(|cell| Cell::new(cell.x.max(cell.y), cell.x.min(cell.y)));
    assert!(
        bfs(&oblong, Cell::new(0, 0))
            .reachable()
            .unwrap_err()
            .to_string()
            .contains("`up_to` gives (9, ")
    );

    let refusals = [
        simple_paths(&mirrored, 0).count::<u64>(2).unwrap_err(),
        simple_paths(&mirrored, 0).costliest().unwrap_err(),
        tours(&mirrored, 0).find().unwrap_err(),
        astar(&mirrored, 0).k_paths_to(&1, 2).unwrap_err(),
    ];
    assert!(refusals.iter().all(|error| error.to_string().contains("`up_to`")), "{refusals:?}");
}

#[test]
fn a_board_that_lends_its_costs_keeps_its_estimate_out_of_classes() {
    struct Mirrored(UpTo<Board, fn(&Cell) -> Cell>, Board);

    impl MoveSet for Mirrored {
        type State = Cell;
        type Move = Offset;

        fn moves(&self, from: &Cell, out: &mut Moves<Offset, Cell>) {
            self.1.moves(from, out);
        }

        fn delegate(&self) -> Delegate<'_, Self> {
            Some(&self.0)
        }
    }

    impl Weighted for Mirrored {
        type Cost = f64;

        fn cost(&self, from: &Cell, step: &Offset, to: &Cell) -> f64 {
            self.1.cost(from, step, to)
        }

        fn cost_delegate(&self) -> CostDelegate<'_, Self> {
            Some(&self.1)
        }
    }

    let board = Board::new(Grid::open(8, 1).unwrap(), Rule::orthogonal());
    let rules = Mirrored(board.clone().up_to(|cell| Cell::new(cell.x.min(7 - cell.x), 0)), board);
    assert_eq!(ida_star(&rules, Cell::new(6, 0)).cost_to(&Cell::new(0, 0)), Ok(Some(1.0)));
}
