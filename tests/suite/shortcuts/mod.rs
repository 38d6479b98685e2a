//! Each argument that lets an engine skip work, against an oracle that skips none.
//!
//! A flaw in such an argument may show on one board in thousands, so each is tried on every tiny
//! input and on many small ones. `MOVESET_ROUNDS` multiplies the seeds, and each fourfold increase
//! adds a cell to the tiny boards. With `--nocapture`, each test says how much it tried.

mod colours;
mod cones;
mod detours;
mod growth;
mod inputs;
mod jumps;
mod lattices;
mod lower_bounds;
mod parity;
mod probes;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use crate::random::{for_seeds, rounds};

/// Runs `check` on each input. It gives the number of cases that it tried there.
fn exhaustively<T>(inputs: impl IntoIterator<Item = T>, check: impl Fn(&T) -> usize) {
    let mut checked = 0;
    let mut cases = 0;
    for input in inputs {
        checked += 1;
        cases += check(&input);
    }
    report(checked, cases);
}

/// Runs `check` for each seed. It gives the number of cases that it tried on the input that it drew.
fn randomly(seeds: u64, check: impl Fn(&mut Rng) -> usize + std::panic::RefUnwindSafe) {
    let cases = AtomicUsize::new(0);
    for_seeds(seeds, |rng| _ = cases.fetch_add(check(rng), Ordering::Relaxed));
    report(seeds * rounds(), cases.into_inner());
}

fn report(inputs: u64, cases: usize) {
    println!("{cases} cases on {inputs} inputs");
    assert!(inputs > 0 && cases as u64 >= inputs, "most inputs were skipped");
}
