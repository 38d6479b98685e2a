use moveset::{Limits, MoveSetExt, from_fn, ida_star};

use super::{multigraph, repriced, total};
use crate::oracle::{self, assert_legal};
use crate::random::{Edges, for_seeds};

#[test]
fn deepening_counts_moves_where_there_are_no_costs() {
    for_seeds(1000, |rng| {
        let (graph, nodes) = multigraph(rng, 60);
        let (costless, goal) = (repriced(&graph, |_| ()), rng.u8(..nodes));
        let route = ida_star(&(&costless).unit_costs(), 0).path_to(&goal).unwrap();
        assert_eq!(
            route.as_ref().map(|route| u64::from(route.cost())),
            oracle::distances(&graph, &[0]).get(&goal).copied()
        );
        route.inspect(|route| assert_legal(&graph, route.path(), &[0], &goal));
    });
}

#[test]
fn the_table_of_entered_states_hides_no_cheaper_route() {
    for_seeds(1000, |rng| {
        let (graph, nodes) = multigraph(rng, 25);
        let goal = rng.u8(..nodes);
        let to_goal = |node| oracle::costs(&graph, &[node]).get(&goal).copied();
        let guesses = Vec::from_iter((0..nodes).map(|node| rng.u32(..=to_goal(node).unwrap_or(9))));
        let route = ida_star(&graph, 0)
            .estimate(|&node| guesses[usize::from(node)])
            .path_to(&goal)
            .unwrap();
        assert_eq!(
            route.map(|route| [route.cost(), total(&graph, route.path().moves())]),
            to_goal(0).map(|cost| [cost; 2])
        );
    });
    // Without the table there are 2⁴⁰ paths to try.
    let lattice =
        from_fn(|&(x, y): &(u8, u8), out| out.extend([((), (x + 1, y)), ((), (x, y + 1))]));
    assert_eq!(
        ida_star(&lattice, (0, 0)).limits(Limits::default().max_work(1 << 22)).cost_to(&(20, 20)),
        Ok(Some(40))
    );
}

#[test]
fn the_route_is_the_cheapest_of_those_that_are_not_skipped() {
    for_seeds(1000, |rng| {
        let (graph, nodes) = multigraph(rng, 8);
        let graph = repriced(&graph, |cost| cost % 3);
        let (goal, salt) = (rng.u8(..nodes), rng.usize(..5));
        let skip = |previous: &usize, next: &usize| {
            (previous * 3 + next + salt).is_multiple_of(3 + salt % 2)
        };
        let with_last_move = from_fn(|&(node, last): &(u8, Option<usize>), out| {
            let allowed = graph
                .moves_from(&node)
                .filter(|(label, _)| !last.is_some_and(|last| skip(&last, label)));
            out.extend(allowed.map(|(label, to)| (label, (to, Some(label)))));
        });
        let costs =
            oracle::costs(&with_last_move.with_cost(|_, &label, _| graph.0[label].2), &[(0, None)]);
        let cheapest =
            costs.iter().filter(|((node, _), _)| *node == goal).map(|(_, &cost)| cost).min();
        let route = ida_star(&graph, 0).skip_after(skip).path_to(&goal).unwrap();
        assert_eq!(
            route.as_ref().map(|route| [route.cost(), total(&graph, route.path().moves())]),
            cheapest.map(|cost| [cost; 2])
        );
        assert!(route.is_none_or(|route| {
            !route.path().moves().array_windows().any(|[previous, next]| skip(previous, next))
        }));
    });
}

#[test]
fn a_free_cycle_of_classes_ends() {
    let parity = from_fn(|&n: &u64, out| out.extend([(0, n + 2), (1, n + 1)]))
        .with_cost(|_, &cost, _| cost)
        .up_to(|n| n % 2);
    assert_eq!(ida_star(&parity, 0).cost_to(&1), Ok(Some(1)));
}

#[test]
fn cheap_cycles_are_not_gone_round_for_long() {
    let limits = Limits::default().max_work(20_000);
    let laps = Edges(vec![(9, 0, 0), (0, 1, 0), (1, 2, 0), (2, 0, 1), (0, 3, 1_000_000u32)]);
    let search = ida_star(&laps, 9)
        .estimate(|&node| if node == 9 { 1_000_000 } else { 0 })
        .limits(limits.clone());
    assert_eq!(search.cost_to(&3), Ok(Some(1_000_000)));

    let tie_breaks = Edges(vec![(0, 1, (0u8, 1u8)), (1, 0, (0, 1)), (1, 2, (1, 0))]);
    assert_eq!(
        ida_star(&tie_breaks, 0).skip_after(usize::eq).limits(limits.clone()).cost_to(&2),
        Ok(Some((1, 1)))
    );

    let clique =
        Edges((0..36).map(|pair| (pair / 6, pair % 6, 0)).chain([(0, 99, 1u32)]).collect());
    assert_eq!(ida_star(&clique, 0).skip_after(usize::eq).limits(limits).cost_to(&99), Ok(Some(1)));
}
