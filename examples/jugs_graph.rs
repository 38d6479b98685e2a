//! Which states of the jugs puzzle can lead back to each other, if the small jug cannot be refilled
//! and the big one never emptied? petgraph answers that, and Graphviz draws it:
//!
//! `cargo run --example jugs_graph | dot -Tsvg > jugs.svg`

use moveset::petgraph::algo::kosaraju_scc;
use moveset::{bfs, from_fn};

fn main() -> moveset::Result<()> {
    let jugs = from_fn(|&(big, small): &(u8, u8), out| {
        let poured = big.min(3 - small);
        let moves = [
            ("fill \"big\"", (5, small)),
            ("empty \"small\"", (big, 0)),
            ("big -> small", (big - poured, small + poured)),
        ];
        out.extend(moves.into_iter().filter(|&(_, to)| to != (big, small)));
    });

    let states = bfs(&jugs, (0, 0)).to_graph()?;
    for component in kosaraju_scc(states.graph()) {
        let members: Vec<_> = component.into_iter().map(|node| states.graph()[node]).collect();
        println!("// strongly connected: {members:?}");
    }
    print!(
        "{}",
        states.to_dot(|(big, small)| format!("<{big}, {small}>"), |action| action.to_string())
    );
    Ok(())
}
