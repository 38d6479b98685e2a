use moveset::{Bfs, Error, Limits, MoveSet, MoveSetExt, bfs, sequence};

use super::multigraph;
use crate::oracle::{self, assert_legal};
use crate::random::{case, for_seeds, pick, tiers};

fn shortest_cycle<R: MoveSet + ?Sized>(rules: &R, start: &R::State) -> Option<u64> {
    let targets = Vec::from_iter(rules.moves_from(start).map(|(_, to)| to));
    oracle::distances(rules, &targets).get(start).map(|distance| distance + 1)
}

#[test]
fn the_shortest_cycle_is_found() {
    for_seeds(1500, |rng| {
        let (graph, nodes) = multigraph(rng, 30);
        let (starts, depth) = ([rng.u8(..nodes), rng.u8(..nodes)], pick(rng, &[0, 1, 3, u64::MAX]));
        let expected = starts.iter().filter_map(|start| shortest_cycle(&graph, start)).min();
        let cycle =
            Bfs::from_starts(&graph, starts).unwrap().within(depth).shortest_cycle().unwrap();
        assert_eq!(
            cycle.as_ref().map(moveset::Path::steps),
            expected.filter(|&steps| steps <= depth)
        );
        cycle.inspect(|cycle| assert_legal(&graph, cycle, &starts, cycle.start()));
    });
    for_seeds(200, |rng| {
        let case = case(rng, 20);
        for rules in tiers(&case.board) {
            let cycle = bfs(&rules, case.goal).shortest_cycle().unwrap();
            assert_eq!(
                cycle.as_ref().map(moveset::Path::steps),
                shortest_cycle(&rules, &case.goal)
            );
            cycle.inspect(|cycle| assert_legal(&rules, cycle, &[case.goal], &case.goal));
        }
    });
}

#[test]
fn a_sequence_has_the_tail_and_period_of_its_list() {
    for_seeds(1500, |rng| {
        let len = rng.usize(1..200);
        let next = Vec::from_iter((0..len).map(|_| rng.usize(..len)));
        let mut terms = vec![0];
        while !terms.contains(&next[terms[terms.len() - 1]]) {
            terms.push(next[terms[terms.len() - 1]]);
        }
        let tail =
            terms.iter().position(|&term| term == next[terms[terms.len() - 1]]).unwrap() as u64;
        let period = terms.len() as u64 - tail;
        let query = sequence(0, |&term| next[term]);
        let cycle = query.cycle().unwrap();
        assert_eq!(
            (cycle.tail(), cycle.period(), *cycle.first()),
            (tail, period, terms[tail as usize])
        );
        for steps in [0, rng.u64(..50), rng.u64(..), u64::MAX] {
            let position = steps.checked_sub(tail).map_or(steps, |rest| tail + rest % period);
            assert_eq!(query.nth(steps), Ok(terms[position as usize]));
        }
    });
    let endless = sequence(0u64, |n| n + 1).limits(Limits::default().max_work(10_000));
    assert!(matches!(endless.cycle(), Err(Error::Limit { .. })));
    assert_eq!(endless.nth(500), Ok(500));
}
