use moveset::{BigCount, Error, Limits, MoveSetExt, Walks, from_fn, walks};
use num_bigint::BigUint;

use crate::oracle::{self, unless_overflow};
use crate::random::{for_seeds, pick};
use crate::threads::in_pool;

#[test]
fn counts_that_forget_agree_with_the_table() {
    for_seeds(24, |rng| {
        // Rows of states, with moves to the next row and, near the end of some graphs, past it or back.
        let (width, rows, salt) = (pick(rng, &[40, 700]), rng.u32(60..90), rng.u32(..));
        let (far, far_from) = (pick(rng, &[1, 1, 2, -3]), rows - rng.u32(4..8));
        let rules = from_fn(|&(row, column): &(u32, u32), out| {
            let mix = |turn: u32| {
                (column * 8 + turn + (row << 16) + salt % 999)
                    .wrapping_mul(0x9e37_79b9)
                    .rotate_left(13)
                    .wrapping_mul(0x85eb_ca6b)
                    >> 8
            };
            for turn in (0..2 + mix(7) % 4).filter(|_| row < rows) {
                let rise = if turn == 0 && row >= far_from { far } else { 1 };
                out.push((), (row.saturating_add_signed(rise), mix(turn) % width));
            }
        });
        let (starts, steps) = ([(0, 0), (0, 1)], u64::from(rng.u32(rows - 6..rows)));
        let is_goal = |&(row, column): &(u32, u32)| (row + column).is_multiple_of(29);
        let table = oracle::walk_table(&rules, &starts, steps);
        let at_goals = |layer: &std::collections::HashMap<_, BigUint>| {
            layer.iter().filter(|(at, _)| is_goal(at)).map(|(_, count)| count).sum()
        };
        let series: Vec<BigUint> = table.iter().map(at_goals).collect();
        let last = &series[steps as usize];

        // The graph does not fit the smaller memory, and two layers do.
        for memory in [u64::from(width) * if far == 1 { 700 } else { 2500 }, 1 << 30] {
            let query = Walks::from_starts(&rules, starts)
                .unwrap()
                .to_where(is_goal)
                .limits(Limits::default().max_memory(memory + 40_000));
            assert_eq!(query.count::<BigUint>(steps).as_ref(), Ok(last));
            assert_eq!(unless_overflow(query.count::<u128>(steps)), last.try_into().ok());
            assert_eq!(unless_overflow(query.count::<u64>(steps)), last.try_into().ok());
            assert_eq!(query.counts::<BigUint>(steps).as_ref(), Ok(&series));
            assert_eq!(query.count_at_most::<BigUint>(steps), Ok(series.iter().sum()));
            let modulus = pick(rng, &[1, 97, (1 << 62) + 1, 1 << 63, (1 << 63) + 1, u64::MAX]);
            assert_eq!(query.count_mod(steps, modulus).map(BigUint::from), Ok(last % modulus));
            let ends = query.table::<BigUint>(steps).unwrap();
            assert!(
                table[steps as usize]
                    .iter()
                    .all(|(at, count)| ends.get(at) == is_goal(at).then_some(count))
            );
            if far == 1 {
                let stopping = rules.filter_moves(|from, _, _| from.0 == 0 || !is_goal(from));
                let arrivals = oracle::walk_table(&stopping, &starts[1..], rows.into());
                let paths = arrivals.iter().map(at_goals).sum::<BigUint>() + 1u8;
                assert_eq!(query.count_paths::<BigUint>(), Ok(paths));
            }
        }
    });
}

#[test]
fn a_large_graded_count_holds_two_layers() {
    // The orders in which 18 things can be taken, whose graph has 2.4 million moves.
    let taking = from_fn(|&left: &u32, out| {
        out.extend(
            (0..18).filter(|thing| left >> thing & 1 == 1).map(|thing| ((), left ^ 1 << thing)),
        )
    });
    let orders = (1..=18).product::<u64>();
    let query = walks(&taking, (1 << 18) - 1).to(&0).limits(Limits::default().max_memory(6 << 20));
    assert_eq!(
        [query.count(18), query.count_paths(), query.count_at_most(u64::MAX)],
        [orders; 3].map(Ok)
    );
    assert_eq!(
        in_pool(|| query.clone().limits(Limits::default()).parallel().count(18)),
        Ok(orders)
    );
    assert!(matches!(query.count::<u32>(18), Err(Error::CountOverflow { .. })));
    let tight = query.limits(Limits::default().max_memory(1 << 18));
    assert!(matches!(tight.count::<u64>(18), Err(Error::Limit { .. })));
}

#[test]
fn layers_give_way_to_the_graph_where_states_come_again() {
    let torus = from_fn(|&(x, y): &(u32, u32), out| {
        out.extend([((), ((x + 1) % 330, y)), ((), (x, (y + 1) % 330))])
    });
    let query = walks(&torus, (0, 0)).limits(Limits::default().max_work(100_000_000));
    assert_eq!(
        query.count::<BigCount>(700).unwrap().to_string(),
        (BigUint::from(1u8) << 700u32).to_string()
    );
    assert!(matches!(query.to(&(329, 329)).count_paths::<BigCount>(), Err(Error::Cycle { .. })));
}

#[test]
fn a_long_thin_count_takes_no_memory_for_its_length() {
    let line = from_fn(|&n: &u64, out| out.push((), n + 1));
    assert_eq!(
        walks(&line, 0).limits(Limits::default().max_memory(1 << 16)).count::<u64>(100_000),
        Ok(1)
    );
}
