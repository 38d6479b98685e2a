//! Breadth-first search over puzzles that are no boards.

use std::cell::{LazyCell, RefCell};
use std::hash::Hash;
use std::hint::black_box;

use moveset::petgraph::Graph;
use moveset::petgraph::visit::{Bfs, Walker};
use moveset::{MoveSet, MoveSetExt, Permutations, bfs, from_fn};
use pathfinding::prelude as peer;
use rustc_hash::FxHashSet;

use crate::harness::Table;
use crate::rules::{DISCS, hanoi, jugs, slide, slide_text, sliding, solved};
use crate::{oracles, ours, theirs};

fn census<R: MoveSet + ?Sized>(search: moveset::Bfs<R>) -> u64 {
    search.layer_sizes().unwrap().iter().sum()
}

/// A checksum of the size of each layer, for two sides that both know them.
fn profile<R: MoveSet + ?Sized>(search: moveset::Bfs<R>) -> u64 {
    search.layer_sizes().unwrap().into_iter().fold(0, |sum: u64, size| sum.rotate_left(7) ^ size)
}

fn has_layers<R: MoveSet + ?Sized>(search: moveset::Bfs<R>, layers: Vec<Vec<R::State>>) -> bool {
    search.layer_sizes().unwrap().into_iter().eq(layers.iter().map(|layer| layer.len() as u64))
}

/// Whether a search for an `absent` state expands just the states of the peer's, in the same order.
fn expands_all<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    absent: S,
    successors: impl Fn(&S) -> I,
) -> bool {
    let expanded = RefCell::new(Vec::new());
    let rules = from_fn(|state: &S, out| {
        expanded.borrow_mut().push(state.clone());
        out.extend(successors(state).into_iter().map(|next| ((), next)));
    });
    let found = bfs(&rules, start.clone()).path_to(&absent).unwrap();
    found.is_none() && peer::bfs_reach(start, &successors).eq(expanded.take())
}

fn exhaust<const WIDTH: usize, const N: usize>(table: &mut Table, name: &str) {
    let name = format!("exhaust the {name}, plain closure");
    let never = black_box([0; N]);
    let successors = theirs!([u8; N], slide::<WIDTH, N>);
    table.check(&name, || expands_all(solved(), never, successors));
    table.row(
        &name,
        &|| bfs(&sliding::<WIDTH, N>(), solved()).path_to(&never).unwrap().is_some().into(),
        &[("`bfs`", &|| {
            peer::bfs(&solved(), successors, |tiles| *tiles == never).is_some().into()
        })],
    );
}

pub fn rows(table: &mut Table) {
    exhaust::<3, 9>(table, "8-puzzle");
    exhaust::<5, 10>(table, "2×5 puzzle");
    let text = String::from_utf8(solved::<9>().into()).unwrap();
    let name = "exhaust the 8-puzzle, `String` states";
    table.check(name, || expands_all(text.clone(), String::new(), theirs!(String, slide_text)));
    table.row(
        name,
        &|| {
            bfs(&ours!(String, slide_text), text.clone())
                .path_where(String::is_empty)
                .unwrap()
                .is_some()
                .into()
        },
        &[("`bfs`", &|| {
            peer::bfs(&text, theirs!(String, slide_text), String::is_empty).is_some().into()
        })],
    );
    let behind_dyn: &dyn MoveSet<State = [u8; 9], Move = ()> = &sliding::<3, 9>();
    let reach = || peer::bfs_reach(solved(), theirs!([u8; 9], slide::<3, 9>)).count() as u64;
    let name = "census of the 8-puzzle, `dyn MoveSet`";
    table.check(name, || {
        let layers = oracles::layers(solved(), theirs!([u8; 9], slide::<3, 9>));
        has_layers(bfs(behind_dyn, solved()), layers)
    });
    table.row(name, &|| census(bfs(black_box(behind_dyn), solved())), &[("`bfs_reach`", &reach)]);
    let name = "census of four-peg Hanoi, 11 discs, indexed";
    let towers = ours!(u32, hanoi).indexed(1 << (2 * DISCS), |&state| state as usize);
    table.check(name, || has_layers(bfs(&towers, 0), oracles::layers(0, theirs!(u32, hanoi))));
    table.row(
        name,
        &|| census(bfs(&towers, 0)),
        &[("`bfs_reach`", &|| peer::bfs_reach(0, theirs!(u32, hanoi)).count() as u64)],
    );

    let (hardest, orders) = (black_box([8, 0, 6, 5, 4, 7, 2, 3, 1]), Permutations::of(9).unwrap());
    let steps = |rules: &dyn MoveSet<State = [u8; 9], Move = ()>| {
        bfs(rules, hardest).path_to(&solved()).unwrap().unwrap().steps()
    };
    let successors = theirs!([u8; 9], slide::<3, 9>);
    let one_way =
        || peer::bfs(&hardest, successors, |tiles| *tiles == solved()).unwrap().len() as u64 - 1;
    table.row(
        "a hardest 8-puzzle, no promise",
        &|| steps(&sliding::<3, 9>()),
        &[("`bfs`", &one_way)],
    );
    table.row(
        "a hardest 8-puzzle, indexed",
        &|| steps(&sliding::<3, 9>().indexed(orders.index_len(), |tiles| orders.index(tiles))),
        &[("`bfs`", &one_way)],
    );
    table.row(
        "a hardest 8-puzzle, reversible",
        &|| {
            bfs(&sliding::<3, 9>().reversible(), hardest)
                .path_to(&solved())
                .unwrap()
                .unwrap()
                .steps()
        },
        &[("`bfs_bidirectional`", &|| {
            peer::bfs_bidirectional(&hardest, &solved(), successors, successors).unwrap().len()
                as u64
                - 1
        })],
    );
    table.row(
        "jugs of 11 and 7, 36 states",
        &|| {
            bfs(&ours!((u8, u8), jugs), black_box((0, 0)))
                .path_where(|&(big, _)| big == 9)
                .unwrap()
                .unwrap()
                .steps()
        },
        &[("`bfs`", &|| {
            peer::bfs(&black_box((0, 0)), theirs!((u8, u8), jugs), |&(big, _)| big == 9)
                .unwrap()
                .len() as u64
                - 1
        })],
    );

    let (plain, orders) = (sliding::<5, 10>(), Permutations::of(10).unwrap());
    let indexed = plain.indexed(orders.index_len(), |tiles| orders.index(tiles));
    table.row(
        "two threads, 2×5 census, hashed",
        &|| profile(bfs(&plain, solved()).parallel()),
        &[("one thread", &|| profile(bfs(&plain, solved())))],
    );
    let undoable = plain.reversible();
    table.row(
        "two threads, 2×5 census, reversible",
        &|| profile(bfs(&undoable, solved()).parallel()),
        &[("one thread", &|| profile(bfs(&undoable, solved())))],
    );
    table.row(
        "two threads, 2×5 census, indexed",
        &|| profile(bfs(&indexed, solved()).parallel()),
        &[("one thread", &|| profile(bfs(&indexed, solved())))],
    );

    let orders = Permutations::of(12).unwrap();
    let four_by_three = || {
        let puzzle = sliding::<4, 12>().indexed(orders.index_len(), |tiles| orders.index(tiles));
        let sizes = bfs(&puzzle, solved())
            .limits(moveset::Limits::default().max_memory(1 << 30))
            .layer_sizes()
            .unwrap();
        // A090166
        assert_eq!(
            (sizes.iter().sum::<u64>(), sizes.len(), sizes[36], sizes[53]),
            (239_500_800, 54, 21_841_159, 18)
        );
        0
    };
    table.row("long: census of the 4×3 puzzle within 1 GiB", &four_by_three, &[]);

    for nodes in [30, 10_000, 1_000_000] {
        let graph = LazyCell::new(|| {
            let mut rng = crate::inputs::rng();
            Graph::<(), ()>::from_edges((0..5 * nodes).map(|edge| (edge / 5, rng.u32(..nodes))))
        });
        let name = format!("`reachable` on a petgraph `Graph` of {nodes} nodes");
        table.check(&name, || {
            let found = FxHashSet::from_iter(bfs(&*graph, 0.into()).reachable().unwrap().iter());
            found == Bfs::new(&*graph, 0.into()).iter(&*graph).collect()
        });
        table.row(
            &name,
            &|| bfs(&*graph, 0.into()).reachable().unwrap().len() as u64,
            &[("petgraph's `Bfs`", &|| Bfs::new(&*graph, 0.into()).iter(&*graph).count() as u64)],
        );
    }
}
