//! Real puzzles. The figures are from the OEIS, under the numbers given.

use moveset::{
    Error, Fields, Limits, MoveSet, MoveSetExt, Moves, Permutations, Resource, Rule, bfs, from_fn,
    walks,
};
use num_bigint::BigUint;

use crate::oracle::{self, assert_legal};
use crate::search::{ORIGIN, open};
use crate::threads::{Watched, in_pool};

pub struct Sliding<const N: usize> {
    pub width: usize,
}

impl<const N: usize> Sliding<N> {
    pub fn solved() -> [u8; N] {
        std::array::from_fn(|square| square as u8)
    }

    pub fn gap(&self, a: usize, b: usize) -> usize {
        (a % self.width).abs_diff(b % self.width) + (a / self.width).abs_diff(b / self.width)
    }
}

impl<const N: usize> MoveSet for Sliding<N> {
    type State = [u8; N];
    type Move = u8;

    fn moves(&self, tiles: &[u8; N], out: &mut Moves<u8, [u8; N]>) {
        let empty = tiles.iter().position(|&tile| tile == 0).unwrap();
        for square in
            [empty.wrapping_sub(self.width), empty.wrapping_sub(1), empty + 1, empty + self.width]
        {
            if square < N && self.gap(square, empty) == 1 {
                let mut next = *tiles;
                next.swap(empty, square);
                out.push(tiles[square], next);
            }
        }
    }
}

/// Two bits a disc, for its peg.
pub fn hanoi(discs: u32) -> impl MoveSet<State = u32, Move = ()> {
    from_fn(move |&state: &u32, out| {
        let mut taken = 0;
        for shift in (0..discs).map(|disc| 2 * disc) {
            let from = state >> shift & 3;
            if taken >> from & 1 == 0 {
                taken |= 1 << from;
                out.extend(
                    (0..4)
                        .filter(|to| taken >> to & 1 == 0)
                        .map(|to| ((), state ^ (from ^ to) << shift)),
                );
            }
        }
    })
    .indexed(1 << (2 * discs), |&state| state as usize)
    .reversible()
}

/// A089473
const EIGHT_PUZZLE: [u64; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

#[test]
fn the_eight_puzzle_under_every_promise() {
    let (puzzle, solved, orders) =
        (Sliding::<9> { width: 3 }, Sliding::solved(), Permutations::of(9).unwrap());
    let indexed = (&puzzle).indexed(orders.index_len(), |tiles| orders.index(tiles));
    let promises: [&(dyn MoveSet<State = [u8; 9], Move = u8> + Sync); 4] =
        [&puzzle, &(&puzzle).reversible(), &indexed, &indexed.reversible()];
    for rules in promises {
        let hardest = [8, 0, 6, 5, 4, 7, 2, 3, 1];
        let alone = bfs(rules, solved);
        assert_eq!(alone.layer_sizes().unwrap(), EIGHT_PUZZLE);
        let layer = alone.layers().nth(25).unwrap().unwrap();
        assert_eq!(layer.len() as u64, EIGHT_PUZZLE[25]);
        let path = alone.path_to(&hardest).unwrap().unwrap();
        assert_legal(rules, &path, &[solved], &hardest);
        assert_eq!(path.steps(), 31);

        in_pool(|| {
            let rules = Watched::new(rules);
            let together = bfs(&rules, solved).parallel();
            assert_eq!(together.layer_sizes().unwrap(), EIGHT_PUZZLE);
            rules.assert_shared();
            assert_eq!(together.layers().nth(25), Some(Ok(layer)));
            rules.assert_shared();
            assert_eq!(together.path_to(&hardest), Ok(Some(path)));
            // From both ends, the layers stay about too small to share.
            if !rules.is_reversible() {
                rules.assert_shared();
            }
        });
    }
}

#[test]
fn threads_change_no_path_found_from_both_ends() {
    let rules = hanoi(10);
    let goal = (1 << 20) - 1;
    let path = bfs(&rules, 0).path_to(&goal).unwrap().unwrap();
    // A007664
    assert_eq!(path.steps(), 49);
    in_pool(|| {
        let rules = Watched::new(&rules);
        assert_eq!(bfs(&rules, 0).parallel().path_to(&goal), Ok(Some(path)));
        rules.assert_shared();
    });
}

#[test]
fn the_eight_puzzle_has_the_walks_of_its_empty_square() {
    let table = oracle::walk_table(&open(3, 3, Rule::orthogonal()), &[ORIGIN], 40);
    let expected: BigUint = table[40].values().sum();
    let puzzle = Sliding::<9> { width: 3 };
    assert_eq!(walks(&puzzle, Sliding::solved()).count(40), Ok(expected.clone()));
    in_pool(|| {
        let puzzle = Watched::new(&puzzle);
        assert_eq!(walks(&puzzle, Sliding::solved()).parallel().count(40), Ok(expected));
        puzzle.assert_shared();
    });
}

#[test]
fn a_reversible_census_forgets() {
    let plane = from_fn(|&(x, y): &(i32, i32), out| {
        out.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| ((), to)))
    });
    let limits = Limits::default().max_memory(1 << 20);
    assert_eq!(
        bfs(&plane.reversible(), (0, 0)).within(500).limits(limits.clone()).layer_sizes().unwrap()
            [500],
        2_000
    );
    assert!(matches!(
        bfs(&plane, (0, 0)).within(500).limits(limits).layer_sizes(),
        Err(Error::Limit { resource: Resource::Memory, .. })
    ));
}

#[cfg(feature = "threads")]
#[test]
#[should_panic = "the user's own"]
fn a_panic_on_a_thread_reaches_the_caller() {
    in_pool(|| {
        let caller = std::thread::current().id();
        let tree = from_fn(|&n: &u32, out| {
            assert!(std::thread::current().id() == caller, "the user's own");
            out.extend([((), 2 * n), ((), 2 * n + 1)]);
        });
        _ = bfs(&Watched::new(tree), 1).parallel().within(17).layer_sizes();
    });
}

#[test]
fn four_peg_hanoi() {
    // A007664
    let moves = [1, 2, 3, 4, 5, 6, 7, 8].map(|discs| {
        bfs(&hanoi(discs), 0).distance_to(&((1 << (2 * discs)) - 1)).unwrap().unwrap()
    });
    assert_eq!(moves, [1, 3, 5, 9, 13, 17, 25, 33]);
}

#[test]
fn numberings_are_one_to_one() {
    let swaps = from_fn(|order: &[u8; 6], out| {
        out.extend((1..6).map(|at| {
            (
                (),
                std::array::from_fn(|i| {
                    order[if i == 0 {
                        at
                    } else if i == at {
                        0
                    } else {
                        i
                    }]
                }),
            )
        }));
    });
    let (orders, mut all) = (
        Permutations::of(6).unwrap(),
        Vec::from_iter(bfs(&swaps, [0, 1, 2, 3, 4, 5]).reachable().unwrap().iter()),
    );
    all.sort_unstable();
    assert!(all.iter().map(|order| orders.index(order)).eq(0..720));
    for items in [0, 1, 12, 16, 17, 20].into_iter().filter(|&items| usize::BITS > 32 || items <= 12)
    {
        let orders = Permutations::of(items).unwrap();
        assert_eq!(orders.index(&Vec::from_iter(0..items)), 0);
        assert_eq!(orders.index(&Vec::from_iter((0..items).rev())), orders.index_len() - 1);
    }
    for bad in [&[0, 0, 1, 2, 3, 4][..], &[0, 1, 2, 3, 4, 37], &[-1, 1, 2, 3, 4, 5], &[0, 1]] {
        assert_eq!(orders.index(bad), usize::MAX);
    }
    assert!(matches!(Permutations::of(21), Err(Error::NumberingTooLarge)));
    assert!(matches!(Fields::new([usize::MAX, 2]), Err(Error::NumberingTooLarge)));
    let fields = Fields::new([2, 3]).unwrap();
    assert_eq!(
        [[1, 2], [0, 3], [1, -1]].map(|values| fields.index(values)),
        [5, usize::MAX, usize::MAX]
    );
}
