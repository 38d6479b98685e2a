use std::time::Duration;

use moveset::{CustomCost, Error, MoveSetExt, astar, from_fn, ida_star};

use super::{multigraph, repriced};
use crate::oracle;
use crate::random::{Edges, for_seeds};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Fuel(u32);

impl CustomCost for Fuel {
    const ZERO: Self = Self(0);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

#[test]
fn other_cost_types_agree_with_integers() {
    for_seeds(600, |rng| {
        let (graph, nodes) = multigraph(rng, 14);
        let goal = rng.u8(..nodes);
        let cheapest = oracle::costs(&graph, &[0]).get(&goal).copied();
        let (timed, fuelled) =
            (repriced(&graph, |cost| Duration::from_nanos(cost.into())), repriced(&graph, Fuel));
        assert_eq!(
            astar(&timed, 0).cost_to(&goal),
            Ok(cheapest.map(|cost| Duration::from_nanos(cost.into())))
        );
        assert_eq!(
            [astar(&fuelled, 0).cost_to(&goal), ida_star(&fuelled, 0).cost_to(&goal)],
            [Ok(cheapest.map(Fuel)), Ok(cheapest.map(Fuel))]
        );

        let (pairs, packed) =
            (repriced(&graph, |cost| (cost, 1u8)), repriced(&graph, |cost| 1000 * cost + 1));
        let pack = |(cost, steps): (u32, u8)| 1000 * cost + u32::from(steps);
        let costs = astar(&pairs, 0).costs().unwrap();
        assert_eq!(
            costs
                .iter()
                .map(|(node, cost)| (node, pack(cost)))
                .collect::<std::collections::HashMap<_, _>>(),
            oracle::costs(&packed, &[0])
        );
        let ties = astar(&pairs, 0)
            .all_paths_to(&goal)
            .unwrap()
            .map(|set| (set.count::<u64>(), set.cost().map(pack)));
        assert_eq!(
            ties,
            astar(&packed, 0).all_paths_to(&goal).unwrap().map(|set| (set.count(), set.cost()))
        );
        let ranked = astar(&pairs, 0)
            .k_paths_to(&goal, 9)
            .unwrap()
            .into_iter()
            .map(|route| pack(route.cost()));
        assert!(
            ranked.eq(astar(&packed, 0)
                .k_paths_to(&goal, 9)
                .unwrap()
                .iter()
                .map(moveset::Route::cost))
        );
    });
}

#[test]
fn a_long_queue_keeps_other_cost_types_in_order() {
    let grid = from_fn(|&(x, y): &(u32, u32), out| {
        out.extend([((), ((x + 1) % 90, y)), ((), (x, (y + 1) % 90))])
    });
    let toll = |&(x, y): &(u32, u32)| (x * x + 7 * y * x + y) % 23;
    let expected = astar(&grid.with_cost(|_, _, to| 10_000 * (toll(to) % 2) + toll(to)), (0, 0))
        .costs()
        .unwrap()
        .into_owned();
    let pairs = grid.with_cost(|_, _, to| (toll(to) % 2, Fuel(toll(to))));
    let fuelled = grid.with_cost(|_, _, to| Fuel(10_000 * (toll(to) % 2) + toll(to)));
    assert!(
        astar(&pairs, (0, 0))
            .costs()
            .unwrap()
            .iter()
            .all(|(at, cost)| expected.get(&at) == Some(&(10_000 * cost.0 + cost.1.0)))
    );
    assert!(
        astar(&fuelled, (0, 0))
            .costs()
            .unwrap()
            .iter()
            .all(|(at, cost)| expected.get(&at) == Some(&cost.0))
    );
}

#[test]
fn bad_costs_of_other_types_are_errors() {
    let line = from_fn(|&at: &u8, out| out.extend((at < 3).then_some(((), at + 1))));
    let cost_of = |cost: (f64, f32)| astar(&line.with_cost(|_, _, _| cost), 0).cost_to(&3);
    assert_eq!(
        [cost_of((1.0, -2.0)), cost_of((1.0, f32::INFINITY))],
        [Ok(Some((3.0, -6.0))), Ok(None)]
    );
    assert!(cost_of((0.0, -2.0)).unwrap_err().to_string().contains("costs (0.0, -2.0)"));
    assert!(matches!(cost_of((1.0, f32::NAN)), Err(Error::BadCost { .. })));
    assert!(matches!(
        astar(&line.with_cost(|_, _, _| Duration::MAX), 0).cost_to(&3),
        Err(Error::CostOverflow { .. })
    ));
    let set = astar(&line.with_cost(|_, _, _| Fuel(2)), 0).all_paths_to(&3).unwrap().unwrap();
    assert!(
        set.cost() == Ok(Fuel(6)) && set.cost::<u32>().is_err() && set.cost::<Duration>().is_err()
    );
}

#[test]
fn a_tie_break_that_overflows_hides_no_cheaper_route() {
    let graph = Edges(vec![(0, 1, (1u8, 200u8)), (1, 2, (1, 200)), (0, 2, (50, 0))]);
    let (search, overflow) =
        (astar(&graph, 0), Some(Error::CostOverflow { type_name: "(u8, u8)" }));
    assert_eq!(search.cost_to(&2).err(), overflow);
    assert_eq!(search.k_paths_to(&2, 1).err(), overflow);
    assert_eq!(search.costs().err(), overflow);
    assert_eq!(ida_star(&graph, 0).cost_to(&2).err(), overflow);
    let first_part = Edges(vec![(0, 1, (20u8, 0u8)), (1, 2, (250, 0)), (0, 2, (50, 0))]);
    assert_eq!(astar(&first_part, 0).cost_to(&2), Ok(Some((50, 0))));
}

#[test]
fn floats_in_tuples_may_round() {
    let absorbed =
        Edges(vec![(0, 1, (1.0, 0i8)), (1, 2, (1e-17, -1)), (2, 1, (1e-17, -1)), (2, 3, (1.0, 0))]);
    assert!(astar(&absorbed, 0).cost_to(&3).unwrap_err().to_string().contains("lowers"));
    let chain = Edges(vec![(0, 1, (0.1, 0i8)), (1, 2, (0.2, 0)), (2, 3, (0.3, 0))]);
    let audit = |guess| {
        astar(&chain, 0)
            .estimate(|&node| if node == 0 { guess } else { (0.0, 0) })
            .audit(|&node| node == 3, 9)
    };
    assert_eq!(audit((0.1 + 0.2 + 0.3, 0)), Ok(4));
    assert!(audit((0.6, 1)).is_err() && audit((0.61, 0)).is_err());
}
