//! Real puzzles. The figures are from the OEIS, under the numbers given.

use moveset::{Fields, Limits, MoveSet, MoveSetExt, Moves, Permutations, bfs, from_fn};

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
        let (alone, hardest) = (bfs(rules, solved), [8, 0, 6, 5, 4, 7, 2, 3, 1]);
        let together = alone.clone().parallel();
        assert_eq!(
            [alone.layer_sizes().unwrap(), together.layer_sizes().unwrap()],
            [EIGHT_PUZZLE; 2]
        );
        assert_eq!(alone.layers().nth(25), together.layers().nth(25));
        let path = alone.path_to(&hardest).unwrap().unwrap();
        crate::oracle::assert_legal(rules, &path, &[solved], &hardest);
        assert_eq!((path.steps(), together.path_to(&hardest)), (31, Ok(Some(path))));
    }
    let [alone, together] =
        [moveset::walks(&puzzle, solved), moveset::walks(&puzzle, solved).parallel()]
            .map(|walks| walks.count_mod(40, 1 << 40));
    assert_eq!(alone, together);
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
    assert!(bfs(&plane, (0, 0)).within(500).limits(limits).layer_sizes().is_err());
}

#[test]
#[should_panic = "the user's own"]
fn a_panic_on_a_thread_reaches_the_caller() {
    let tree = from_fn(|&n: &u32, out| {
        assert!(n != 60_000, "the user's own");
        out.extend([((), 2 * n), ((), 2 * n + 1)]);
    });
    _ = bfs(&tree, 1).parallel().within(17).layer_sizes();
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
    for items in [0, 1, 16, 17, 20] {
        let orders = Permutations::of(items).unwrap();
        assert_eq!(orders.index(&Vec::from_iter(0..items)), 0);
        assert_eq!(orders.index(&Vec::from_iter((0..items).rev())), orders.index_len() - 1);
    }
    for bad in [&[0, 0, 1, 2, 3, 4][..], &[0, 1, 2, 3, 4, 37], &[-1, 1, 2, 3, 4, 5], &[0, 1]] {
        assert_eq!(orders.index(bad), usize::MAX);
    }
    assert!(Permutations::of(21).is_err() && Fields::new([usize::MAX, 2]).is_err());
    let fields = Fields::new([2, 3]).unwrap();
    assert_eq!(
        [[1, 2], [0, 3], [1, -1]].map(|values| fields.index(values)),
        [5, usize::MAX, usize::MAX]
    );
}
