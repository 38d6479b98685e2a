//! petgraph, both ways.

use moveset::petgraph::csr::Csr;
use moveset::petgraph::graph::NodeIndex;
use moveset::petgraph::graphmap::DiGraphMap;
use moveset::petgraph::stable_graph::StableDiGraph;
use moveset::petgraph::{Graph, Undirected};
use moveset::{Weighted, astar, audit, bfs, from_fn, walks};

use crate::random::{self, Edges, for_seeds};

/// The distance, the cost and the walks of five steps.
fn answers<R: Weighted<Cost = u32>>(
    rules: &R,
    from: R::State,
    to: R::State,
) -> (Option<u64>, Option<u32>, u64) {
    let cost = astar(rules, from.clone()).path_to(&to).unwrap().map(|route| route.cost());
    (
        bfs(rules, from.clone()).distance_to(&to).unwrap(),
        cost,
        walks(rules, from).to(&to).count(5).unwrap(),
    )
}

#[test]
fn every_kind_of_graph_is_a_move_set() {
    for_seeds(100, |rng| {
        let mut edges = random::edges(rng, 9, |rng| rng.u32(..9));
        edges.0.extend([(0, 0, 1), (8, 8, 1)]);
        let wide = |edges: &Edges<u32>| {
            Vec::from_iter(
                edges.0.iter().map(|&(from, to, cost)| (u32::from(from), u32::from(to), cost)),
            )
        };
        let (first, last) = (NodeIndex::new(0), NodeIndex::new(8));
        assert_eq!(
            answers(&Graph::<(), u32>::from_edges(wide(&edges)), first, last),
            answers(&edges, 0, 8)
        );
        assert_eq!(
            answers(&StableDiGraph::<(), u32>::from_edges(wide(&edges)), first, last),
            answers(&edges, 0, 8)
        );

        let undirected = Graph::<(), u32, Undirected>::from_edges(wide(&edges));
        let turned = edges
            .0
            .iter()
            .filter(|edge| edge.0 != edge.1)
            .map(|&(from, to, cost)| (to, from, cost));
        assert_eq!(
            answers(&undirected, first, last),
            answers(&Edges(turned.chain(edges.0.clone()).collect()), 0, 8)
        );
        audit(&undirected, first, 9).unwrap();

        edges.0.sort_unstable();
        edges.0.dedup_by_key(|edge| (edge.0, edge.1));
        assert_eq!(
            answers(&DiGraphMap::<u32, u32>::from_edges(wide(&edges)), 0, 8),
            answers(&edges, 0, 8)
        );
        assert_eq!(
            answers(&Csr::<(), u32>::from_sorted_edges(&wide(&edges)).unwrap(), 0, 8),
            answers(&edges, 0, 8)
        );

        let exported = bfs(&edges, 0).to_graph().unwrap();
        let again = exported.node(&8).map(|last| {
            bfs(exported.graph(), exported.node(&0).unwrap()).distance_to(&last).unwrap().unwrap()
        });
        assert_eq!(again, answers(&edges, 0, 8).0);
        assert!(
            exported
                .graph()
                .raw_edges()
                .iter()
                .all(|edge| edges.0[edge.weight].1 == exported.graph()[edge.target()])
        );
    });
}

#[test]
fn a_missing_node_is_an_error() {
    let mut graph = StableDiGraph::<(), ()>::from_edges([(0, 2)]);
    graph.remove_node(NodeIndex::new(1));
    assert_eq!(
        bfs(&graph, NodeIndex::new(1)).reachable().unwrap_err().to_string(),
        "node 1 is not in the graph"
    );
    for error in [
        bfs(&DiGraphMap::<u8, ()>::new(), 3).reachable().unwrap_err(),
        bfs(&Csr::<(), ()>::new(), 3).reachable().unwrap_err(),
    ] {
        assert_eq!(error.to_string(), "node 3 is not in the graph");
    }
}

#[test]
fn dot_labels_keep_tabs_and_line_ends() {
    let still = from_fn(|_: &(), out| out.push((), ()));
    let dot =
        bfs(&still, ()).to_graph().unwrap().to_dot(|_| "a\tb\r\nc\rd".into(), |_| String::new());
    assert!(dot.contains("\"a\tb\\lc\\ld\""), "{dot}");
}

#[test]
fn dot_labels_stay_text() {
    let rules = from_fn(|&n: &u8, out| out.push("\"] <b>&lt;\\N\0", n));
    let dot = bfs(&rules, 0)
        .within(0)
        .to_graph()
        .unwrap()
        .to_dot(u8::to_string, |label| label.to_string());
    assert!(dot.contains("0 -> 0 [ label = \"\\\"] <b>&amp;lt;\\\\N\u{fffd}\" ]"), "{dot}");
}
