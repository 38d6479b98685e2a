//! Every engine against naive oracles and known answers, through the public interface.

mod counting;
mod modes;
mod oracle;
mod random;
mod search;
mod shortcuts;
mod simple;
mod terrain;
mod text;
mod threads;
mod tiers;

// The rest need not be compiled again for each SIMD level.
cfg_select! {
    kernels_only => {}
    _ => {
        mod boards;
        mod budgets;
        mod closures;
        mod costs;
        mod data;
        mod examples;
        mod face;
        mod graphs;
        mod limits;
        mod pictures;
        mod puzzles;
        mod stores;
        mod ties;
        mod tools;
        mod weights;
    }
}
