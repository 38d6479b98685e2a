//! `dfs`, against plain recursion.

use std::ops::ControlFlow;

use moveset::{Cell, Dfs, Error, Limits, MoveSetExt, Rule, dfs, from_fn};

use super::oracle::all_paths;
use crate::random::{edges, for_seeds, pick};
use crate::search::{ORIGIN, open};

#[test]
fn every_question_agrees_with_recursion() {
    for_seeds(400, |rng| {
        let nodes = rng.u8(1..10);
        let rules = edges(rng, nodes, |_| 0u8);
        let starts = Vec::from_iter((0..pick(rng, &[1, 1, 3])).map(|_| rng.u8(..nodes)));
        let goals = Vec::from_iter((0..rng.usize(..3)).map(|_| rng.u8(..nodes)));
        let within = pick(rng, &[0, 2, 3, 4, 5, u64::MAX, u64::MAX]);
        let search = Dfs::from_starts(&rules, &starts).unwrap().within(within);

        let mut expected = all_paths(&rules, &starts, &|path| {
            goals.contains(path.end()) || path.steps() == within
        });
        expected.retain(|path| goals.contains(path.end()));
        assert_eq!(search.count_to_any(&goals), Ok(expected.len()));
        assert_eq!(search.count_where(|node| goals.contains(node)), Ok(expected.len()));
        assert_eq!(search.path_to_any(&goals).unwrap().as_ref(), expected.first());
        let mut visited = Vec::new();
        search
            .for_each_where(|node| goals.contains(node), |path| visited.push(path.clone()))
            .unwrap();
        assert_eq!(visited, expected);
        let long = |path: &moveset::Path<_, _>| {
            if path.steps() > 2 {
                ControlFlow::Break(path.clone())
            } else {
                ControlFlow::Continue(())
            }
        };
        let first_long = search.try_for_each_where(|node| goals.contains(node), long).unwrap();
        assert_eq!(first_long.as_ref(), expected.iter().find(|path| path.steps() > 2));

        let scores = Vec::from_iter((0..nodes).map(|_| rng.u8(..6)));
        let score = |&node: &u8| scores[usize::from(node)];
        let beyond = |&node: &u8| {
            all_paths(&rules, &[node], &|_| false)
                .iter()
                .map(|path| score(path.end()))
                .max()
                .unwrap()
        };
        let all = all_paths(&rules, &starts, &|path| path.steps() == within);
        let best = all.iter().rev().max_by_key(|path| score(path.end())).unwrap();
        assert_eq!(&search.best_by(score, beyond).unwrap(), best);
        assert_eq!(&search.best_by(score, |_| u8::MAX).unwrap(), best);
    });
}

#[test]
fn the_first_path_is_the_same_however_few_dead_states_fit() {
    for_seeds(60, |rng| {
        // Heavy states soon fill the memory for dead ones.
        let rules = edges(rng, 14, |_| 0u8);
        let heavy = from_fn(|state: &Vec<u8>, out| {
            out.extend(rules.moves_from(&state[0]).map(|(label, to)| (label, vec![to; 20_000])))
        });
        let (goal, within) = (rng.u8(..14), pick(rng, &[4, u64::MAX]));
        let expected = dfs(&rules, 0).within(within).path_to(&goal).unwrap();
        let search = dfs(&heavy, vec![0; 20_000]).within(within);
        for kibibytes in [300, 600, 1200] {
            match search
                .clone()
                .limits(Limits::default().max_memory(kibibytes << 10))
                .path_where(|state| state[0] == goal)
            {
                Err(Error::Limit { .. }) if kibibytes < 1200 || within > 4 => {}
                found => assert_eq!(
                    found.unwrap().map(|path| path.into_parts().1),
                    expected.clone().map(|path| path.into_parts().1)
                ),
            }
        }
    });
}

#[test]
fn a_walled_off_goal_takes_linear_time() {
    let mut board = open(300, 300, Rule::orthogonal());
    for wall in [Cell::new(298, 299), Cell::new(299, 298)] {
        board.set_open(wall, false).unwrap();
    }
    let search = dfs(&board, ORIGIN).limits(Limits::default().max_work(20 * 300 * 300));
    assert_eq!(search.path_to(&Cell::new(299, 299)), Ok(None));
    assert_eq!(search.within(100_000).path_to(&Cell::new(299, 299)), Ok(None));
}

#[test]
fn a_long_path_needs_no_stack_and_is_copied_once() {
    let line = from_fn(|&n: &u32, out| out.extend((n < 300_000).then_some(((), n + 1))));
    assert_eq!(dfs(&line, 0).best_by(|&n| n, |_| u32::MAX).unwrap().steps(), 300_000);
    assert_eq!(dfs(&line, 0).acyclic().count_to(&300_000), Ok(1));
}

#[test]
fn faults_are_errors() {
    let forks = from_fn(|&n: &u64, out| out.extend([((), n + 1), ((), n + 2)]));
    assert!(matches!(
        dfs(&forks, 0).within(20).count_to::<u8>(&20),
        Err(Error::CountOverflow { .. })
    ));
    let small = Limits::default().max_memory(1 << 20);
    assert!(matches!(dfs(&forks, 1).limits(small).path_to(&0), Err(Error::Limit { .. })));
    let not_a_number = dfs(&forks, 0).best_by(|&n| 1.0 - (2.0 - n as f64).sqrt(), |_| 9.0);
    assert_eq!(not_a_number.unwrap_err().to_string(), "the score of 3 is NaN");
}
