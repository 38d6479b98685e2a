//! Times `moveset` beside its peers, and prints one Markdown table.
//!
//! `cargo bench --bench scoreboard -- WORD…` runs the rows whose names hold any of the words. Rows
//! named `long` run only when asked for. `MOVESET_DATA` adds the real maps and Korf's instances, and
//! `MOVESET_SEED` changes every generated input.

mod baselines;
mod boards;
mod calls;
mod closures;
mod costs;
mod counting;
mod expert;
mod harness;
mod inputs;
mod modes;
mod oracles;
mod puzzles;
mod routes;
mod rules;
mod simple;
mod terrain;
mod tools;

fn main() {
    let mut table = harness::Table::from_args();
    boards::rows(&mut table);
    puzzles::rows(&mut table);
    closures::rows(&mut table);
    counting::rows(&mut table);
    costs::rows(&mut table);
    terrain::rows(&mut table);
    modes::rows(&mut table);
    simple::rows(&mut table);
    tools::rows(&mut table);
    calls::rows(&mut table);
}
