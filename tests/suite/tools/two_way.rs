use moveset::{Bfs, Error, MoveSetExt, audit, bfs, from_fn};

use super::multigraph;
use crate::oracle::{self, assert_legal};
use crate::random::{Edges, for_seeds, pick};

#[test]
fn backward_moves_change_no_distance() {
    for_seeds(3000, |rng| {
        let (graph, nodes) = multigraph(rng, 120);
        let backward = Edges(graph.0.iter().map(|&(from, to, _)| (to, from, ())).collect());
        let (starts, goals) =
            ([rng.u8(..nodes), rng.u8(..nodes)], [rng.u8(..nodes), rng.u8(..nodes)]);
        let (rules, depth) =
            ((&graph).with_backward(&backward), pick(rng, &[1, 3, u64::MAX, u64::MAX]));
        let distances = oracle::distances(&graph, &starts);
        let nearest = goals
            .iter()
            .filter_map(|goal| distances.get(goal).copied())
            .min()
            .filter(|&nearest| nearest <= depth);
        let indexed = rules.indexed(nodes.into(), |&node| node.into());
        let paths = [
            Bfs::from_starts(&rules, starts).unwrap().within(depth).path_to_any(&goals),
            Bfs::from_starts(&indexed, starts).unwrap().within(depth).path_to_any(&goals),
        ];
        for path in paths.map(Result::unwrap) {
            assert_eq!(path.as_ref().map(moveset::Path::steps), nearest);
            path.inspect(|path| {
                assert_legal(
                    &graph,
                    path,
                    &starts,
                    goals.iter().find(|&goal| goal == path.end()).unwrap(),
                )
            });
        }
        assert!(audit(&rules, starts[0], 200).is_ok());
    });
}

#[test]
fn false_backward_moves_are_named() {
    let forward = from_fn(|&n: &i32, out| out.extend([((), n + 2), ((), n + 3)]));
    let too_many = forward.with_backward(from_fn(|&n: &i32, out| {
        out.extend([2, 3, 50].map(|less| ("back", n - less)))
    }));
    let invented = |from: i32| Error::FalseBackwardMove {
        from: from.to_string(),
        to: (from + 50).to_string(),
    };
    assert_eq!(bfs(&too_many, 0).path_to(&52), Err(invented(2)));
    assert_eq!(audit(&too_many, 0, 9), Err(invented(-50)));
    assert_eq!(bfs(&too_many.filter_moves(|_, _, _| true), 0).distance_to(&52), Ok(Some(18)));

    let too_few = forward.with_backward(from_fn(|_: &i32, _: &mut moveset::Moves<(), _>| {}));
    let missing = Error::MissingBackwardMove { from: "0".into(), to: "2".into() };
    assert_eq!(
        [bfs(&too_few, 0).distance_to(&9).unwrap_err(), audit(&too_few, 0, 9).unwrap_err()],
        [missing.clone(), missing]
    );

    let slow = forward.with_backward(from_fn(|&n: &i32, out| out.push((), n - 2)));
    assert_eq!(
        bfs(&slow, 0).distance_to(&60),
        Err(Error::MissingBackwardMove { from: "0".into(), to: "3".into() })
    );

    let failing = forward.with_backward(from_fn(|_: &i32, out: &mut moveset::Moves<(), _>| {
        out.fail(Error::ZeroModulus)
    }));
    assert_eq!(bfs(&failing, 0).distance_to(&9), Err(Error::ZeroModulus));
}
