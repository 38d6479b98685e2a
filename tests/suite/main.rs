//! Every engine against naive oracles and known answers, through the public interface.

mod boards;
mod budgets;
mod closures;
mod costs;
mod counting;
mod data;
mod examples;
mod face;
mod graphs;
mod limits;
mod modes;
mod oracle;
mod pictures;
mod puzzles;
mod random;
mod search;
mod shortcuts;
mod simple;
mod stores;
mod terrain;
mod text;
mod threads;
mod tiers;
mod ties;
mod weights;
