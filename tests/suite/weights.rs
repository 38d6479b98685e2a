//! Weighted sums: exact, right to their digits, or an error.

use moveset::{Board, Error, Grid, MoveSetExt, Rule, from_fn, walks};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::random::{self, Edges, for_seeds, pick};
use crate::search::{ORIGIN, open};

const FAR: u64 = 10u64.pow(18);

#[test]
fn weights_multiply_in_order_in_any_semiring() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct MinPlus(u64);
    impl std::ops::Add for MinPlus {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            Self(self.0.min(other.0))
        }
    }
    impl std::ops::Mul for MinPlus {
        type Output = Self;
        fn mul(self, other: Self) -> Self {
            Self(self.0.saturating_add(other.0))
        }
    }
    impl num_traits::Zero for MinPlus {
        fn zero() -> Self {
            Self(u64::MAX)
        }
        fn is_zero(&self) -> bool {
            self.0 == u64::MAX
        }
    }
    impl num_traits::One for MinPlus {
        fn one() -> Self {
            Self(0)
        }
    }
    let graph = Edges(vec![(0, 0, 3), (0, 1, 10), (1, 1, 2), (1, 0, 10)]);
    let cheapest = |steps| {
        walks(&graph, 0).to(&0).weighted_sum(steps, |_, &label, _| MinPlus(graph.0[label].2))
    };
    assert_eq!([cheapest(4), cheapest(FAR)], [Ok(MinPlus(12)), Ok(MinPlus(2 * FAR + 16))]);

    for_seeds(100, |rng| {
        let (graph, steps) =
            (random::edges(rng, 8, |rng| rng.usize(..4)), pick(rng, &[0, 1, 5, 20, 300]));
        let repeated = from_fn(|from, out| {
            graph
                .moves_from(from)
                .for_each(|(label, to)| out.extend(vec![((), to); graph.0[label].2]))
        });
        let weighted = walks(&graph, 0)
            .to_where(|node| node % 2 == 0)
            .weighted_sum(steps, |_, &label, _| BigUint::from(graph.0[label].2));
        assert_eq!(
            weighted.unwrap(),
            walks(&repeated, 0).to_where(|node| node % 2 == 0).count(steps).unwrap()
        );
    });
}

/// The sum at `goal`, one step at a time.
fn by_table(graph: &Edges<i64>, goal: u8, steps: u64) -> BigInt {
    let mut sums = vec![BigInt::ZERO; 256];
    sums[0] = 1.into();
    for _ in 0..steps {
        let mut next = vec![BigInt::ZERO; 256];
        for &(from, to, weight) in &graph.0 {
            next[usize::from(to)] += &sums[usize::from(from)] * weight;
        }
        sums = next;
    }
    sums.swap_remove(goal.into())
}

fn sum<T: num_traits::Num + Clone>(
    graph: &Edges<i64>,
    goal: u8,
    steps: u64,
    weight: impl Fn(i64) -> T,
) -> moveset::Result<T> {
    walks(graph, 0).to(&goal).weighted_sum(steps, |_, &label, _| weight(graph.0[label].2))
}

fn fitted<T: TryFrom<BigInt>>(exact: &BigInt) -> moveset::Result<T> {
    let type_name = std::any::type_name::<T>();
    exact.clone().try_into().map_err(|_| Error::CountOverflow { type_name })
}

#[test]
fn integer_sums_are_exact_or_overflow() {
    for_seeds(600, |rng| {
        let range = pick(rng, &[0..=1, 0..=3, -1..=1, -3..=3, -100..=100]);
        let nodes = rng.u8(1..8);
        let graph = random::edges(rng, nodes, |rng| rng.i64(range.clone()));
        let (goal, steps) = (rng.u8(..nodes), rng.u64(..) % pick(rng, &[8, 70, 400]));
        let exact = by_table(&graph, goal, steps);
        assert_eq!(sum(&graph, goal, steps, |weight| weight as i8), fitted(&exact));
        assert_eq!(sum(&graph, goal, steps, |weight| weight), fitted(&exact));
        assert_eq!(sum(&graph, goal, steps, i128::from), fitted(&exact));
        if *range.start() == 0 {
            assert_eq!(sum(&graph, goal, steps, |weight| weight as u32), fitted(&exact));
            assert_eq!(sum(&graph, goal, steps, |weight| weight as u128), fitted(&exact));
        }
    });
}

#[test]
fn only_the_sum_itself_must_fit() {
    let side_branch = Edges(vec![(0, 0, 1), (0, 1, 1), (1, 1, 2)]);
    assert_eq!(sum(&side_branch, 0, FAR, |weight| weight as u8), Ok(1));
    assert_eq!(sum(&side_branch, 0, 5_000, |weight| weight as f64), Ok(1.0));
    assert_eq!(sum(&side_branch, 1, 128, |weight| weight as u128), Ok(u128::MAX));
    let cancelling = Edges(vec![(0, 1, 1), (0, 2, -1), (1, 1, 3), (2, 2, 3), (1, 3, 1), (2, 3, 1)]);
    assert_eq!(sum(&cancelling, 3, 1_000, |weight| weight as i8), Ok(0));
    let (board, type_name) = (open(8, 8, Rule::knight()), "u64");
    for steps in [30, FAR] {
        let sum = walks(&board, ORIGIN).weighted_sum(steps, |_, _, _| 1u64);
        assert_eq!(sum, Err(Error::CountOverflow { type_name }));
    }
    let wrapped = walks(&board, ORIGIN).weighted_sum(30, |_, _, _| std::num::Wrapping(1u32));
    assert_eq!(wrapped.unwrap().0, walks(&board, ORIGIN).count_mod(30, 1 << 32).unwrap() as u32);
}

#[test]
fn float_sums_have_their_digits() {
    for_seeds(600, |rng| {
        let range = pick(rng, &[0..=3, 1..=999, -9..=9]);
        let nodes = rng.u8(1..8);
        let graph = random::edges(rng, nodes, |rng| rng.i64(range.clone()));
        let (goal, steps) = (rng.u8(..nodes), rng.u64(..) % pick(rng, &[8, 70, 900]));
        let divisor = pick(rng, &[1u32, 3, 10, 1000]);
        let above = by_table(&graph, goal, steps);
        let below = BigInt::from(divisor).pow(steps as u32);
        // The exact sum is `mantissa` times two to the `exponent`.
        let exponent = above.bits() as i64 - below.bits() as i64 - 64;
        let mantissa =
            ((above << (-exponent).max(0)) / (below << exponent.max(0))).to_f64().unwrap();
        let log2 = mantissa.abs().log2() + exponent as f64;

        let wide = sum(&graph, goal, steps, |weight| weight as f64 / f64::from(divisor));
        let narrow = sum(&graph, goal, steps, |weight| weight as f32 / divisor as f32);
        for (found, tolerance, range_bits) in
            [(wide, 5e-7, 1021.0), (narrow.map(f64::from), 5e-4, 125.0)]
        {
            match found {
                Ok(found) if mantissa == 0.0 => assert_eq!(found, 0.0),
                Ok(found) => {
                    assert_eq!(found.signum(), mantissa.signum());
                    assert!((found.abs().log2() - log2).abs() < 1.45 * tolerance, "{found}");
                }
                Err(Error::Imprecise { .. }) => {
                    assert!(*range.start() < 0 || mantissa != 0.0 && log2.abs() > range_bits)
                }
                Err(other) => panic!("{other}"),
            }
        }
    });
}

#[test]
fn probabilities_do_not_drift() {
    let torus = |rule| Board::new(Grid::open(5, 5).unwrap().wrap_x().wrap_y(), rule);
    let sixths =
        |steps| walks(&torus(Rule::hex()), ORIGIN).weighted_sum(steps, |_, _, _| 1.0 / 6.0);
    let is_one = |sum: moveset::Result<f64>| (sum.unwrap() - 1.0).abs() < 5e-7;
    assert!(is_one(sixths(1_000_000_000)));
    assert_eq!(
        sixths(FAR).unwrap_err().to_string(),
        "the sum cannot be given to 6 digits in `f64`: \
         the rounding of the weights adds up over so many steps; use an exact type"
    );
    assert!(is_one(
        walks(&torus(Rule::orthogonal()), ORIGIN).weighted_sum(u64::MAX, |_, _, _| 0.25)
    ));

    // The rounded weights stop mattering once the walk is absorbed.
    let ruin = from_fn(|&purse: &u8, out| match purse {
        0 | 3 => out.push(1.0, purse),
        _ => out.extend([(0.1, purse + 1), (0.9, purse - 1)]),
    });
    assert!(is_one(
        walks(&ruin, 1).to(&3).weighted_sum(FAR, |_, &chance, _| chance).map(|won| won * 91.0)
    ));
}

#[test]
fn a_float_sum_may_leave_its_range_on_the_way() {
    for [first, second] in [[1e300, 1e-300], [1e-300, 1e300]] {
        let line = from_fn(|&n: &u8, out| out.push(if n < 5 { first } else { second }, n + 1));
        let sum = |steps| walks(&line, 0).weighted_sum::<f64>(steps, |_, &weight, _| weight);
        assert!((sum(10).unwrap() - 1.0).abs() < 1e-12);
        assert!(sum(5).unwrap_err().to_string().contains("1500, which is out of range"));
    }
    let line = from_fn(|&n: &u8, out| out.push((), n + 1));
    let lost = walks(&line, 0).weighted_sum(2, |_, _, _| f64::NAN);
    assert!(lost.unwrap_err().to_string().ends_with("weighs NaN"));
}

#[test]
fn a_weight_that_rounds_to_a_round_number_is_not_exact() {
    for ways in [601u16, 753] {
        let dice = from_fn(|_: &u8, out| (0..ways).for_each(|_| out.push((), 0)));
        let total = walks(&dice, 0).weighted_sum(1_000_000, |_, _, _| 1.0 / f32::from(ways));
        assert!(matches!(total, Err(Error::Imprecise { .. })), "{total:?}");
    }
}
