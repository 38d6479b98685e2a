use std::collections::HashSet;

use moveset::petgraph::visit::EdgeRef;
use moveset::{Astar, Bfs, Board, Cell, Error, Grid, Limits, MoveSetExt, Rule, astar, from_fn};

use super::{multigraph, repriced, total};
use crate::oracle::{self, assert_legal};
use crate::random::{Edges, for_seeds, pick};

/// The cost of each path that goes on from `path`, repeats no node and ends at its first goal.
fn every_cost(graph: &Edges<u32>, path: &mut Vec<u8>, goals: &[u8]) -> Vec<u32> {
    let here = path[path.len() - 1];
    if goals.contains(&here) {
        return vec![0];
    }
    let mut costs = Vec::new();
    for &(from, to, cost) in &graph.0 {
        if from == here && !path.contains(&to) {
            path.push(to);
            costs.extend(every_cost(graph, path, goals).into_iter().map(|rest| cost + rest));
            path.pop();
        }
    }
    costs
}

#[test]
fn the_k_cheapest_paths_are_the_first_of_all() {
    for_seeds(2500, |rng| {
        let (graph, nodes) = multigraph(rng, 10);
        let [starts, goals] =
            [(); 2].map(|()| Vec::from_iter((0..pick(rng, &[1, 1, 2])).map(|_| rng.u8(..nodes))));
        let distinct = HashSet::<&u8>::from_iter(&starts);
        let mut expected = Vec::from_iter(
            distinct.into_iter().flat_map(|&start| every_cost(&graph, &mut vec![start], &goals)),
        );
        let k = pick(rng, &[0, 1, 2, 7, 60, usize::MAX]);
        expected.sort_unstable();
        expected.truncate(k);

        // An estimate that is admissible, and far from consistent.
        let to_goal = |node: u8| {
            goals.iter().filter_map(|goal| oracle::costs(&graph, &[node]).get(goal).copied()).min()
        };
        let guesses =
            Vec::from_iter((0..nodes).map(|node| rng.u32(..=to_goal(node).unwrap_or(99))));
        let search = Astar::from_starts(&graph, &starts).unwrap();
        for routes in [
            search.k_paths_to_any(&goals, k),
            search.estimate(|&node| guesses[usize::from(node)]).k_paths_to_any(&goals, k),
        ] {
            let routes = routes.unwrap();
            assert_eq!(Vec::from_iter(routes.iter().map(moveset::Route::cost)), expected);
            assert_eq!(HashSet::<_>::from_iter(&routes).len(), routes.len());
            for route in &routes {
                let path = route.path();
                assert_legal(&graph, path, &starts, path.end());
                assert_eq!(total(&graph, path.moves()), route.cost());
                assert_eq!(HashSet::<_>::from_iter(path).len(), path.states().len());
                assert_eq!(
                    path.states().iter().position(|node| goals.contains(node)),
                    Some(path.moves().len())
                );
            }
        }

        let narrow = repriced(&graph, |cost| (5 * cost) as u8);
        match Astar::from_starts(&narrow, &starts)
            .unwrap()
            .k_paths_where(|node| goals.contains(node), k)
        {
            Ok(routes) => assert_eq!(
                Vec::from_iter(routes.iter().map(|route| u32::from(route.cost()) / 5)),
                expected
            ),
            Err(error) => assert!(
                matches!(error, Error::CostOverflow { .. })
                    && 5 * expected[expected.len() - 1] > 255
            ),
        }
        let tenths = repriced(&graph, |cost| f64::from(cost) / 10.0);
        let routes =
            Astar::from_starts(&tenths, &starts).unwrap().k_paths_to_any(&goals, k).unwrap();
        assert!(routes.is_sorted_by_key(moveset::Route::cost));
        assert_eq!(
            Vec::from_iter(routes.iter().map(|route| (route.cost() * 10.0).round() as u32)),
            expected
        );
    });
}

#[test]
fn the_k_cheapest_paths_need_no_end_to_the_states() {
    let plane = Board::new(Grid::unbounded(), Rule::orthogonal());
    let routes = astar(&plane, Cell::new(0, 0)).k_paths_to(&Cell::new(2, 2), 10).unwrap();
    assert_eq!(
        Vec::from_iter(routes.iter().map(|route| route.cost() as u8)),
        [4, 4, 4, 4, 4, 4, 6, 6, 6, 6]
    );
    let line = from_fn(|&at: &u64, out| out.push((), at + 1));
    assert_eq!(astar(&line, 0).k_paths_to(&5, 9).unwrap().len(), 1);
    let all = astar(&plane, Cell::new(0, 0)).limits(Limits::default().max_memory(1 << 22));
    assert!(matches!(all.k_paths_to(&Cell::new(2, 2), usize::MAX), Err(Error::Limit { .. })));
}

#[test]
fn a_route_graph_has_the_routes_that_pass_no_other_point() {
    for_seeds(1000, |rng| {
        let (graph, nodes) = multigraph(rng, 40);
        let points = Vec::from_iter((0..rng.usize(1..7)).map(|_| rng.u8(..nodes)));
        let (depth, most) = (pick(rng, &[2, u64::MAX]), pick(rng, &[3, u32::MAX]));
        let by_moves =
            Bfs::from_starts(&graph, &points).unwrap().within(depth).route_graph().unwrap();
        let by_cost =
            Astar::from_starts(&graph, &points).unwrap().route_graph_within(most).unwrap();
        assert_eq!(by_cost.graph().node_count(), HashSet::<_>::from_iter(&points).len());
        let mut greatest = 0;
        for &from in &points {
            let onward =
                (&graph).filter_moves(|node, _, _| *node == from || !points.contains(node));
            let (distances, costs) =
                (oracle::distances(&onward, &[from]), oracle::costs(&onward, &[from]));
            for &to in &points {
                let (source, target) = (by_cost.node(&from).unwrap(), by_cost.node(&to).unwrap());
                let legs = by_moves.graph().edges_connecting(source, target).map(|edge| {
                    let path = by_moves.path(edge.id()).unwrap();
                    assert_legal(&onward, &path, &[from], &to);
                    assert_eq!(path.steps(), *edge.weight());
                    edge.weight()
                });
                assert!(
                    legs.eq(distances
                        .get(&to)
                        .filter(|&&distance| from != to && distance <= depth))
                );
                let legs = by_cost.graph().edges_connecting(source, target).map(|edge| {
                    let path = by_cost.path(edge.id()).unwrap();
                    assert_legal(&onward, &path, &[from], &to);
                    assert_eq!(total(&graph, path.moves()), *edge.weight());
                    edge.weight()
                });
                assert!(legs.eq(costs.get(&to).filter(|&&cost| from != to && cost <= most)));
                greatest = greatest.max(5 * costs.get(&to).unwrap_or(&0));
            }
        }
        let narrow = repriced(&graph, |cost| (5 * cost) as u8);
        let overflow = Astar::from_starts(&narrow, &points).unwrap().route_graph().err();
        assert_eq!(overflow, (greatest > 255).then_some(Error::CostOverflow { type_name: "u8" }));
    });
}

#[test]
fn one_budget_covers_the_many_searches() {
    let comb = Board::new(
        Grid::from_fn(20_000, 2, |cell| cell.y == 0 || cell.x % 2 == 0).unwrap(),
        Rule::orthogonal(),
    );
    let linear = astar(&comb, Cell::new(0, 0)).limits(Limits::default().max_work(5_000_000));
    assert_eq!(linear.k_paths_to(&Cell::new(19_999, 0), 2).map(|routes| routes.len()), Ok(1));
    let points =
        Astar::from_starts(&comb, (0..2000).map(|point| Cell::new(10 * point, 0))).unwrap();
    assert!(matches!(
        points.limits(Limits::default().max_states(5000)).route_graph(),
        Err(Error::Limit { .. })
    ));
}

#[test]
fn a_limit_on_the_k_cheapest_paths_reports_the_states_met() {
    let board = Board::new(Grid::open(20, 20).unwrap(), Rule::orthogonal());
    let search = astar(&board, Cell::new(0, 0)).limits(Limits::default().max_work(200_000));
    let error = search.k_paths_to(&Cell::new(19, 19), usize::MAX).unwrap_err();
    assert!(matches!(error, Error::Limit { progress, .. } if progress.states > 100), "{error}");
}
