use moveset::{Astar, Bfs, Error, Limits, MoveSet, MoveSetExt, astar, bfs, from_fn};

use super::{multigraph, repriced};
use crate::oracle;
use crate::random::{case, for_seeds, pick};

#[test]
fn tables_hold_the_distances_and_costs() {
    for_seeds(600, |rng| {
        let (graph, nodes) = multigraph(rng, 60);
        let (starts, stride) = ([rng.u8(..nodes), rng.u8(..nodes)], pick(rng, &[1, 100, 5000]));
        let index = |&node: &u8| usize::from(node) * stride;
        let rules = (&graph).indexed(usize::from(nodes) * stride, index);
        let (distances, costs) =
            (oracle::distances(&graph, &starts), oracle::costs(&graph, &starts));
        let (depth, most) = (pick(rng, &[0, 2, u64::MAX]), pick(rng, &[0, 4, 90, u32::MAX]));
        let by_moves =
            Bfs::from_starts(&rules, starts).unwrap().within(depth).table::<u8>().unwrap();
        let by_cost =
            Astar::from_starts(&rules, starts).unwrap().table_within::<u16>(most).unwrap();
        let halves = repriced(&graph, |cost| f64::from(cost) / 2.0)
            .indexed(usize::from(nodes) * stride, index);
        let by_float = Astar::from_starts(&halves, starts).unwrap().table::<f32>().unwrap();
        for node in 0..nodes {
            let (distance, cost) = (distances.get(&node).copied(), costs.get(&node).copied());
            assert_eq!(
                by_moves.get(index(&node)).map(u64::from),
                distance.filter(|&distance| distance <= depth)
            );
            assert_eq!(by_cost.get(index(&node)).map(u32::from), cost.filter(|&cost| cost <= most));
            assert_eq!(by_float.get(index(&node)), cost.map(|cost| cost as f32 / 2.0));
        }
        assert_eq!(
            (by_moves.len(), by_cost.len()),
            (by_moves.iter().count(), by_cost.iter().count())
        );

        let dear =
            repriced(&graph, |cost| (5 * cost) as u8).indexed(usize::from(nodes) * stride, index);
        let greatest = 5 * costs.values().max().unwrap();
        match Astar::from_starts(&dear, starts).unwrap().table::<u8>() {
            Ok(table) => assert_eq!((u32::from(table.max()), table.len()), (greatest, costs.len())),
            Err(Error::TableOverflow { .. } | Error::CostOverflow { .. }) => {
                assert!(greatest >= 255)
            }
            Err(error) => panic!("{error}"),
        }
    });
}

#[test]
fn tables_of_boards_agree_with_their_maps() {
    for_seeds(150, |rng| {
        let case = case(rng, 30);
        let (board, start) = (&case.board, case.starts[0]);
        let (by_moves, by_cost) = (
            bfs(board, start).table::<u16>().unwrap(),
            astar(board, start).table::<f64>().unwrap(),
        );
        let general = astar(&board.filter_moves(|_, _, _| true), start).table::<f64>().unwrap();
        let (distances, costs) =
            (oracle::distances(board, &[start]), astar(board, start).costs().unwrap());
        assert_eq!([by_moves.len(), by_cost.len(), general.len()], [distances.len(); 3]);
        for (cell, distance) in distances {
            let index = board.index(&cell);
            assert_eq!(by_moves.get(index).map(u64::from), Some(distance));
            assert_eq!([by_cost.get(index), general.get(index)], [costs.get(&cell); 2]);
        }
    });
}

#[test]
fn a_table_says_what_does_not_fit() {
    let line = from_fn(|&at: &usize, out| out.extend((at < 255).then_some(((), at + 1))));
    assert!(bfs(&line, 0).table::<u8>().unwrap_err().to_string().contains("needs an index"));
    let indexed = line.indexed(256, |&at| at);
    assert_eq!(bfs(&indexed, 1).table::<u8>().unwrap().max(), 254);
    let overflow =
        Error::TableOverflow { state: "255".into(), value: "255".into(), type_name: "u8" };
    assert_eq!(
        [bfs(&indexed, 0).table::<u8>(), astar(&indexed, 0).table()],
        [Err(overflow.clone()), Err(overflow)]
    );
    assert!(
        astar(&indexed.with_cost(|_, _, _| 0.5), 0)
            .table::<u8>()
            .unwrap_err()
            .to_string()
            .contains("not whole")
    );
    assert!(astar(&indexed.with_cost(|_, _, _| (1, 1)), 0).table::<u8>().is_err());
    let short = line.indexed(9, |&at| at);
    assert!(matches!(bfs(&short, 0).table::<u8>(), Err(Error::IndexOutOfRange { .. })));
    assert!(matches!(astar(&short, 0).table::<u8>(), Err(Error::IndexOutOfRange { .. })));
    assert!(matches!(
        bfs(&line.indexed(usize::MAX, |&at| at), 0).table::<u64>(),
        Err(Error::Refused { .. })
    ));
    let vast = line.indexed(usize::MAX / 4, |&at| at);
    assert!(
        usize::BITS == 32
            || bfs(&vast, 0)
                .limits(Limits::default().max_memory(u64::MAX))
                .table::<u8>()
                .unwrap_err()
                .to_string()
                .contains("no room")
    );
    let few = Limits::default().max_states(100);
    assert!(matches!(astar(&indexed, 0).limits(few).table::<u16>(), Err(Error::Limit { .. })));
}

#[test]
fn a_table_of_a_dense_graph_takes_memory_for_its_states() {
    for_seeds(3, |rng| {
        let (salt, dearest) = (rng.usize(..999), pick(rng, &[300, 1_000_000]));
        let complete = from_fn(|_: &usize, out| out.extend((0..400).map(|to| ((), to))))
            .with_cost(|from, _, to| {
                (((from * 401 + to + salt) as u64).pow(2) * 7919 % dearest) as u32
            })
            .indexed(400, |&node| node);
        let table = astar(&complete, 0)
            .limits(Limits::default().max_memory(1 << 20))
            .table::<u32>()
            .unwrap();
        assert_eq!(
            table.iter().collect::<std::collections::HashMap<_, _>>(),
            oracle::costs(&complete, &[0])
        );
    });
}
