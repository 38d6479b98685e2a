//! Counting: known answers, huge lengths, and the traps.

use moveset::{BigCount, Board, Cell, Error, Grid, Limits, MoveSetExt, Rule, from_fn, walks};
use num_bigint::{BigInt, BigUint};

use crate::oracle;
use crate::random::{self, Edges, for_seeds, pick, tiers};
use crate::search::{ORIGIN, open};
use crate::tiers::MODULI;

const GOAL: Cell = Cell::new(7, 7);
const PRIME: u64 = 1_000_000_007;
const FAR: u64 = 10u64.pow(18);

fn overflows<T>(count: moveset::Result<T>) -> bool {
    matches!(count, Err(Error::CountOverflow { .. }))
}

#[test]
fn the_knight_problem() {
    for rules in tiers(&open(9, 10, Rule::knight())) {
        let to_goal = walks(&rules, ORIGIN).to(&GOAL);
        assert_eq!(
            [10, 16, 26].map(|steps| to_goal.count::<u64>(steps).unwrap()),
            [515_813, 42_877_106_424, 5_616_967_060_580_778_404]
        );
        assert_eq!(to_goal.count(28), Ok(235_320_085_668_187_784_069u128));
        assert!(overflows(to_goal.count::<u64>(28)) && overflows(to_goal.count::<u128>(FAR)));
        assert_eq!([to_goal.count(1_001), to_goal.count(FAR + 1)], [Ok(0u8), Ok(0)]);
        assert_eq!(
            [1_000, 10_000, 1_000_000, FAR].map(|steps| to_goal.count_mod(steps, PRIME).unwrap()),
            [123_315_444, 661_961_862, 832_751_572, 278_479_614]
        );
        assert_eq!(to_goal.count_mod(FAR, 1_000_000_000), Ok(662_539_877));
        for (steps, residue, digits) in [(1_000, 123_315_444, 809), (10_000, 661_961_862, 8_108)] {
            let exact: BigCount = to_goal.count(steps).unwrap();
            assert_eq!((&exact % PRIME, exact.to_string().len()), (residue, digits));
        }
        assert_eq!(to_goal.count_mod(3, 0), Err(Error::ZeroModulus));
        assert!(to_goal.count::<BigCount>(FAR).is_err_and(|error| matches!(
            error,
            Error::Refused { .. }
        )
            && error.to_string().contains("count_mod")));
    }
}

#[test]
fn the_knight_problem_at_scale() {
    let exact: BigCount =
        walks(&open(9, 10, Rule::knight()), ORIGIN).to(&GOAL).count(1_000_000).unwrap();
    assert_eq!(&exact % PRIME, 832_751_572);
    let larger = open(30, 30, Rule::knight());
    assert_eq!(
        [PRIME, 1_000_000_000]
            .map(|modulus| walks(&larger, ORIGIN).to(&GOAL).count_mod(FAR, modulus).unwrap()),
        [215_011_926, 788_012_652]
    );
}

#[test]
fn meeting_in_the_middle_turns_the_horse_around() {
    for_seeds(3, |rng| {
        let mut board =
            Board::new(Grid::from_fn(21, 19, |_| rng.u8(..6) > 0).unwrap(), Rule::horse());
        let start = random::cell(rng, &mut board);
        let table = oracle::walk_table(&board, &[start], 261);
        let Some(&goal) = table[260].keys().max() else { return };
        for (rules, steps) in tiers(&board).iter().flat_map(|rules| [(rules, 260), (rules, 261)]) {
            assert_eq!(
                walks(rules, start).to(&goal).count::<BigUint>(steps).unwrap(),
                table[steps as usize].get(&goal).cloned().unwrap_or_default()
            );
        }
    });
}

#[test]
fn the_largest_value_fits() {
    // 2⁰ + 2¹ + … walks of at most so many steps.
    let coin = from_fn(|_: &(), out| out.extend([(0, ()), (1, ())]));
    assert_eq!(walks(&coin, ()).count_at_most(7), Ok(u8::MAX));
    assert_eq!(walks(&coin, ()).count_at_most(63), Ok(u64::MAX));
    assert_eq!(walks(&coin, ()).count_at_most(126), Ok(i128::MAX));
    assert_eq!(walks(&coin, ()).count_at_most(127), Ok(u128::MAX));
    assert_eq!(walks(&coin, ()).count(32), Ok(1u64 << 32));
    assert!(
        overflows(walks(&coin, ()).count::<u64>(64))
            && overflows(walks(&coin, ()).count::<u128>(128))
    );
}

#[test]
fn a_state_may_have_very_many_ways_in() {
    let die = from_fn(|_: &(), out| out.extend((0..70_000).map(|face| (face, ()))));
    assert_eq!(walks(&die, ()).counts::<BigUint>(9).unwrap()[9], BigUint::from(70_000u32).pow(9));
}

#[test]
fn coinciding_offsets_on_a_torus_are_two_walks() {
    let torus = Board::new(Grid::open(2, 2).unwrap().wrap_x().wrap_y(), Rule::orthogonal());
    assert!(tiers(&torus).iter().all(|rules| walks(rules, ORIGIN).to(&ORIGIN).count(2) == Ok(8u8)));
}

#[test]
fn a_long_chain_needs_no_stack() {
    let check = || {
        let chain = from_fn(|&n: &u32, out| out.extend((n < 999_999).then_some(((), n + 1))));
        let to_end = walks(&chain, 0).to(&999_999);
        assert_eq!(
            [to_end.count_paths(), to_end.count(999_999), to_end.count(FAR)],
            [Ok(1u8), Ok(1), Ok(0)]
        );
        assert_eq!(
            moveset::bfs(&chain, 0).all_paths_to(&999_999).unwrap().unwrap().iter().count(),
            1
        );
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn slow_growth_is_exact_at_any_length() {
    let drift = open(3, 1, Rule::offsets([(0, 0), (1, 0)]));
    let far = u128::from(FAR);
    assert_eq!(
        [0, 1, 2].map(|x| walks(&drift, ORIGIN).to(&Cell::new(x, 0)).count::<u128>(FAR).unwrap()),
        [1, far, far * (far - 1) / 2]
    );
    assert!(overflows(walks(&drift, ORIGIN).count::<u64>(FAR)));
    assert_eq!(walks(&drift, ORIGIN).to(&ORIGIN).count_at_most(u64::MAX), Ok(1u128 << 64));

    // Even lengths pass a branching component, and odd ones only a plain loop.
    let mixed = Edges(vec![
        (0, 1, ()),
        (1, 2, ()),
        (1, 2, ()),
        (2, 1, ()),
        (1, 9, ()),
        (0, 3, ()),
        (3, 3, ()),
        (3, 9, ()),
    ]);
    assert_eq!(walks(&mixed, 0).to(&9).count(FAR + 1), Ok(1u8));
    assert_eq!(walks(&mixed, 0).to(&9).count(FAR + 1), Ok(BigCount::from(1u8)));
    assert!(overflows(walks(&mixed, 0).to(&9).count::<u128>(FAR)));
}

/// The same count by powers of a matrix.
fn by_matrix(graph: &Edges<()>, goal: u8, mut steps: u64, modulus: u64) -> u64 {
    type Matrix = [[u64; 12]; 12];
    let (modulus, mut power, mut total) =
        (u128::from(modulus), Matrix::default(), Matrix::default());
    let times = |a: &Matrix, b: &Matrix| {
        let entry = |i: usize, j: usize| {
            (0..12).map(|k| u128::from(a[i][k]) * u128::from(b[k][j]) % modulus).sum::<u128>()
                % modulus
        };
        std::array::from_fn(|i| std::array::from_fn(|j| entry(i, j) as u64))
    };
    graph.0.iter().for_each(|&(from, to, ())| power[usize::from(from)][usize::from(to)] += 1);
    total[0][0] = 1;
    while steps > 0 {
        total = if steps % 2 == 1 { times(&total, &power) } else { total };
        (power, steps) = (times(&power, &power), steps / 2);
    }
    (u128::from(total[0][usize::from(goal)]) % modulus) as u64
}

#[test]
fn far_counts_agree_with_matrix_powers() {
    for_seeds(500, |rng| {
        let nodes = rng.u8(1..12);
        let (mut graph, goal) = (random::edges(rng, nodes, |_| ()), rng.u8(..nodes));
        // Repeated edges make the zero divisors that composite moduli are hard for.
        graph.0 = graph
            .0
            .iter()
            .flat_map(|&edge| std::iter::repeat_n(edge, pick(rng, &[1, 1, 1, 2, 4, 6])))
            .collect();
        let smooth = (0..rng.u8(1..14)).map(|_| pick(rng, &[2, 2, 3, 5])).product();
        let (modulus, steps) = (
            if rng.bool() { pick(rng, &MODULI) } else { smooth },
            rng.u64(..) >> pick(rng, &[0, 0, 50]),
        );
        let (to_goal, expected) =
            (walks(&graph, 0).to(&goal), by_matrix(&graph, goal, steps, modulus));
        assert_eq!(to_goal.count_mod(steps, modulus), Ok(expected));
        match to_goal.count::<BigCount>(steps) {
            Ok(exact) => assert_eq!(
                (&exact % modulus, oracle::unless_overflow(to_goal.count::<u128>(steps))),
                (expected, exact.to_string().parse().ok())
            ),
            Err(error) => assert!(
                matches!(error, Error::Refused { .. }) && overflows(to_goal.count::<u128>(steps))
            ),
        }
        // A walk of at most so many steps is one that then waits at the goal.
        let (total, steps) = (to_goal.count_at_most_mod(steps / 2, modulus), steps / 2 + 1);
        graph.0.extend([(goal, 11, ()), (11, 11, ())]);
        assert_eq!(total, Ok(by_matrix(&graph, 11, steps, modulus)));
    });
}

#[test]
fn recurrences_hold_far_past_their_proof() {
    for_seeds(150, |rng| {
        let graph = random::edges(rng, 10, |_| ());
        let to_goal = walks(&graph, 0).to(&rng.u8(..10));
        let (rule, terms) = (to_goal.recurrence().unwrap(), to_goal.counts::<BigInt>(60).unwrap());
        let coefficients = rule.coefficients::<i64>().unwrap();
        assert_eq!(rule.initial_terms(), &to_goal.counts::<BigCount>(60).unwrap()[..rule.order()]);
        for n in rule.order()..=60 {
            assert_eq!(
                terms[n],
                coefficients
                    .iter()
                    .zip(terms[..n].iter().rev())
                    .map(|(c, term)| c * term)
                    .sum::<BigInt>()
            );
        }
    });
    let transient = Edges(vec![(0, 1, ()), (0, 1, ()), (0, 1, ()), (1, 1, ()), (1, 1, ())]);
    assert_eq!(
        walks(&transient, 0).recurrence().unwrap().to_string(),
        "a(n) = 2*a(n-1) for n >= 2, starting 1, 3"
    );
    assert_eq!(
        walks(&transient, 0).to(&7).recurrence().unwrap().to_string(),
        "a(n) = 0 for n >= 0"
    );
    let drift = open(3, 1, Rule::offsets([(0, 0), (1, 0)]));
    assert_eq!(
        walks(&drift, ORIGIN).to(&Cell::new(1, 0)).recurrence().unwrap().to_string(),
        "a(n) = 2*a(n-1) - a(n-2) for n >= 2, starting 0, 1"
    );
}

#[test]
fn only_a_cycle_on_the_way_is_an_error() {
    let graph = Edges(vec![
        (0, 1, ()),
        (0, 1, ()),
        (0, 2, ()),
        (2, 3, ()),
        (3, 2, ()),
        (1, 0, ()),
        (3, 4, ()),
    ]);
    assert_eq!(walks(&graph, 0).to(&1).count_paths(), Ok(2u8));
    assert_eq!(
        walks(&graph, 2).to(&4).count_paths::<u8>().unwrap_err().to_string(),
        "there are infinitely many paths, because of the cycle 2 → 3 → 2"
    );
    assert_eq!(walks(&graph, 2).to(&0).count_paths(), Ok(0u8));
    assert_eq!(walks(&open(3, 1, Rule::offsets([(1, 0)])), ORIGIN).count_paths(), Ok(3u8));
}

#[test]
fn an_endless_move_set_is_explored_only_as_deep_as_asked() {
    let line = from_fn(|&x: &i64, out| {
        assert!(x.abs() < 30);
        out.extend([((), x - 1), ((), x + 1)]);
    });
    assert_eq!(walks(&line, 0).to(&0).count(30), Ok(155_117_520u32));
}

#[test]
fn an_overflow_is_reported_as_soon_as_it_is_certain() {
    let little = || Limits::default().max_work(20_000_000).max_memory(64 << 20);
    let (chess, plane) =
        (open(8, 8, Rule::knight()), Board::new(Grid::unbounded(), Rule::knight()));
    for (board, steps) in [(&chess, 10_000_000), (&chess, FAR), (&plane, 3_000), (&plane, FAR)] {
        let all = walks(board, ORIGIN).limits(little());
        assert!(overflows(all.counts::<u64>(steps)) && overflows(all.table::<u64>(steps)));
        assert!(overflows(all.count::<i64>(steps)) && overflows(all.count_at_most::<u8>(steps)));
    }
    // The start is on no cycle, and no move can be undone.
    let shift = from_fn(|&n: &u32, out| out.extend([0, 1].map(|bit| ((), (2 * n + bit) % 50_001))));
    let entered = from_fn(|&n: &Option<u32>, out| match n {
        None => out.push((), Some(1)),
        Some(n) => out.extend(shift.moves_from(&n).map(|(_, to)| ((), Some(to)))),
    });
    let limits = Limits::default().max_work(100_000_000);
    assert!(overflows(walks(&entered, None).limits(limits).count::<u32>(10_000_000)));

    let doubling = from_fn(|&n: &u32, out| out.extend([((), n + 1), ((), n + 1)]));
    assert!(overflows(walks(&doubling, 0).to(&300_000).limits(little()).count_paths::<u64>()));
    let all = moveset::bfs(&doubling, 0).limits(little()).all_paths_to(&300_000).unwrap().unwrap();
    assert!(overflows(all.count::<u128>()));
    let looping = from_fn(|&n: &u32, out| out.extend([((), n + 1), ((), n + 1), ((), n.min(1))]));
    assert!(matches!(walks(&looping, 1).to(&99).count_paths::<u8>(), Err(Error::Cycle { .. })));
}
