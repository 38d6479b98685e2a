//! You have a tap, a five-litre jug and a three-litre jug. Measure out exactly four litres.
//!
//! With `--dot` it prints the graph of the puzzle instead: `cargo run --example jugs -- --dot | dot -Tsvg`

use moveset::petgraph::algo::kosaraju_scc;
use moveset::{bfs, from_fn};

fn main() -> moveset::Result<()> {
    let jugs = from_fn(|&(big, small): &(u8, u8), out| {
        let (into_small, into_big) = (big.min(3 - small), small.min(5 - big));
        out.push("fill the big jug", (5, small));
        out.push("fill the small jug", (big, 3));
        out.push("empty the big jug", (0, small));
        out.push("empty the small jug", (big, 0));
        out.push("pour big into small", (big - into_small, small + into_small));
        out.push("pour small into big", (big + into_big, small - into_big));
    });

    if std::env::args().any(|arg| arg == "--dot") {
        let states = bfs(&jugs, (0, 0)).to_graph()?;
        println!("// strongly connected parts: {}", kosaraju_scc(states.graph()).len());
        print!(
            "{}",
            states.to_dot(|(big, small)| format!("{big}, {small}"), |action| action.to_string())
        );
        return Ok(());
    }

    let path = bfs(&jugs, (0, 0)).path_where(|&(big, _)| big == 4)?.expect("it can be done");
    for (action, (big, small)) in path.moves().iter().zip(&path.states()[1..]) {
        println!("{action:<20} {big} {small}");
    }
    Ok(())
}
