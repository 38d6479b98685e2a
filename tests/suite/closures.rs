//! What users' closures and states may do: fail, nest queries, and be large.

use std::sync::Mutex;

use moveset::{Cell, Error, MoveSet, MoveSetExt, Rule, astar, bfs, from_fn, ida_star, walks};

use crate::search::open;

fn lift() -> impl MoveSet<State = u8, Move = ()> + Sync {
    from_fn(|&floor: &u8, out| match floor {
        0..3 => out.push((), floor + 1),
        _ => out.fail(Error::Invalid("no such floor".into())),
    })
}

#[test]
fn the_fallible_twin_returns_a_failure() {
    let layered = from_fn(|floor, out| out.extend(lift().moves_from(floor)));
    assert_eq!(layered.try_moves_from(&2).unwrap().collect::<Vec<_>>(), [((), 3)]);
    assert_eq!(layered.try_moves_from(&3).unwrap_err(), Error::Invalid("no such floor".into()));
}

#[test]
#[should_panic = "use `try_moves_from`: no such floor"]
fn a_failure_outside_a_query_does_not_vanish() {
    // Nor does a query that has panicked leave the thread listening.
    let broken = from_fn(|_: &u8, _: &mut moveset::Moves<(), u8>| panic!());
    assert!(std::panic::catch_unwind(|| bfs(&broken, 0).distance_to(&1)).is_err());
    lift().moves_from(&3);
}

#[test]
#[should_panic = "a scoped thread panicked"]
fn a_failure_on_another_thread_does_not_vanish() {
    let threaded = from_fn(|floor, out| {
        std::thread::scope(|scope| _ = scope.spawn(|| out.extend(lift().moves_from(floor))))
    });
    _ = bfs(&threaded, 0).distance_to(&9);
}

#[test]
fn parallel_searches_may_count_in_their_closures() {
    let large = open(700, 700, Rule::knight());
    let count = || walks(&large, Cell::new(350, 350)).count_mod(170, 97).unwrap();
    let (expected, cache) = (count(), Mutex::new(()));
    let count_under_lock = || cache.lock().map(|_held| assert_eq!(count(), expected)).unwrap();
    let tree = from_fn(|&n: &u32, out| {
        if n % 100_000 == 0 {
            count_under_lock();
        }
        if n < 1 << 18 {
            out.extend([((), 2 * n), ((), 2 * n + 1)]);
        }
    });
    let is_goal = |&n: &u32| {
        if n == 1 << 18 {
            count_under_lock();
        }
        n == (1 << 19) - 1
    };
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert_eq!(
                    bfs(&tree, 1).parallel().path_where(is_goal).unwrap().unwrap().steps(),
                    18
                )
            });
        }
    });
}

#[test]
fn large_states_fit_an_ordinary_stack() {
    const SIZE: usize = 64 << 10;
    let check = || {
        let counter = from_fn(|state: &[u8; SIZE], out| {
            let mut next = *state;
            next[0] = (next[0] + 1) % 9;
            out.push((), next);
        });
        let priced = counter.with_cost(|_, _, _| 1u32);
        let is_goal = |state: &[u8; SIZE]| state[0] == 8;
        let start = Box::new([0; SIZE]);
        let checks: [&dyn Fn() -> u64; 7] = [
            &|| bfs(&counter, *start).path_where(is_goal).unwrap().unwrap().steps(),
            &|| bfs(&counter, *start).distances().unwrap().max(),
            &|| astar(&priced, *start).path_where(is_goal).unwrap().unwrap().cost().into(),
            &|| ida_star(&priced, *start).path_where(is_goal).unwrap().unwrap().cost().into(),
            &|| walks(&counter, *start).count_at_most(7).unwrap(),
            &|| 8 * walks(&counter, *start).to_where(is_goal).count_paths::<u64>().unwrap(),
            &|| 8 * counter.moves_from(&start).count() as u64,
        ];
        checks.iter().for_each(|check| assert_eq!(check(), 8));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}
