//! The tables behind a closure, on states that fit a box well, badly or only seem to.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use moveset::{Error, Limits, MoveSetExt, astar, bfs, from_fn, walks};

use crate::oracle;
use crate::random::{for_seeds, pick};

/// Hashes only a part of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Partial(i64, i64, i64);

impl Hash for Partial {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, self.1).hash(hasher);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mixed {
    Flat(i64, i64),
    Deep(i64, i64, i64),
}

/// Searches a random box whose points are written as `encode` says.
fn check<S: Clone + Eq + Hash + Debug>(rng: &mut fastrand::Rng, encode: impl Fn([i64; 3]) -> S) {
    let sides = pick(rng, &[[2000, 1, 1], [50, 50, 1], [14, 14, 14], [3, 300, 2]]);
    let (stride, origin) = (pick(rng, &[1, 1, 1, 2, 10, 4096]), pick(rng, &[0, -25, 120, 32_700]));
    let points = (0..sides[0])
        .flat_map(|x| (0..sides[1]).flat_map(move |y| (0..sides[2]).map(move |z| [x, y, z])));
    let state = |[x, y, z]: [i64; 3]| encode([origin + stride * x, y - origin, z]);
    let open: HashMap<S, [i64; 3]> =
        points.filter(|_| sides[1] == 1 || rng.u8(..8) > 0).map(|at| (state(at), at)).collect();
    let steps = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1], [7, 3, 0]];
    let rules = from_fn(|from: &S, out| {
        let onward = steps.map(|step| state([0, 1, 2].map(|axis| open[from][axis] + step[axis])));
        out.extend(onward.into_iter().filter(|to| open.contains_key(to)).map(|to| ((), to)));
    });
    let start = state(
        *open
            .values()
            .min_by_key(|at| (at[0] - sides[0] / 2).abs() * 1000 + at[1] * 20 + at[2])
            .unwrap(),
    );
    let expected = oracle::distances(&rules, std::slice::from_ref(&start));
    let distances = bfs(&rules, start.clone()).distances().unwrap();
    assert_eq!(HashMap::from_iter(&distances), expected);
    assert!(expected.iter().all(|(state, &distance)| distances.get(state) == Some(distance)));
    assert_eq!(distances.get(&state([0, sides[1] + 64, 0])), None);
    assert_eq!(
        HashMap::from_iter(astar(&(&rules).with_cost(|_, _, _| 1), start.clone()).costs().unwrap()),
        expected
    );
    assert_eq!(
        bfs(&rules, start.clone()).layer_sizes().unwrap().iter().sum::<u64>(),
        expected.len() as u64
    );
    let total = oracle::walk_table(&rules, std::slice::from_ref(&start), 9)
        .remove(9)
        .into_values()
        .sum::<num_bigint::BigUint>();
    assert_eq!(walks(&rules, start).count(9), Ok(total));
}

#[test]
fn any_kind_of_state_is_found_again() {
    for_seeds(25, |rng| {
        check(rng, |[x, y, z]| (x as i32, y as u16, z as u8));
        check(rng, |at| at.map(|value| value as i32));
        check(rng, |[x, y, z]| Partial(x, y, z));
        check(rng, |[x, y, z]| if z == 0 { Mixed::Flat(x, y) } else { Mixed::Deep(x, y, z) });
        check(rng, |at| at.to_vec());
    });
}

/// How many states of a chain fit in 4 MiB, over how many would if each took `true_bytes`.
fn fit<S: Clone + Eq + Hash>(true_bytes: f64, state: impl Fn(u32) -> S) -> f64 {
    let chain = from_fn(|&(n, _): &(u32, S), out| out.push((), (n + 1, state(n))));
    match bfs(&chain, (0, state(0))).limits(Limits::default().max_memory(4 << 20)).reachable() {
        Err(Error::Limit { progress, .. }) => {
            progress.states as f64 * true_bytes / f64::from(4 << 20)
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn owned_memory_is_estimated_within_a_factor_of_two() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Tile {
        Floor,
        Crate,
    }
    let shares = [
        fit(1000.0, |n| vec![if n % 2 == 0 { Tile::Floor } else { Tile::Crate }; 900]),
        fit(1700.0, |_| Vec::from_iter((0..100).map(|n| (n == 50).then_some(7u64)))),
        fit(1700.0, |_| vec![(3usize, 4usize); 100]),
        fit(1700.0, |_| vec![(3isize, 4isize); 100]),
        fit(1700.0, |_| vec![(3usize, 4u8); 100]),
        fit(1200.0, |_| vec![vec![255u8; 20]; 20]),
        fit(1200.0, |_| vec![String::from("a few words"); 20]),
        fit(1200.0, |_| vec![vec![Tile::Crate; 20]; 20]),
        fit(300.0, |_| vec![(255u8, 255u8); 100]),
    ];
    assert!(shares.iter().all(|share| (0.5..2.0).contains(share)), "{shares:?}");
}
