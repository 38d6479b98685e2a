//! Runs the queries of a Moving AI scenario file on its map, and checks each cheapest route against the
//! published length.

mod support;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use moveset::{Board, Rule, astar, moving_ai};

/// Published lengths are rounded to as few as two decimals.
const TOLERANCE: f64 = 0.0051;

/// Checks octile routes against a Moving AI benchmark.
#[derive(clap::Parser)]
struct Args {
    /// The .scen file
    scenarios: PathBuf,
    /// The .map file [default: the scenario file's name without .scen]
    #[arg(long)]
    map: Option<PathBuf>,
}

fn routes(args: Args) -> Result<()> {
    let scenarios = moving_ai::read_scenarios(&support::read_text(Some(&args.scenarios))?);
    let scenarios = scenarios.with_context(|| args.scenarios.display().to_string())?;
    let map = args.map.unwrap_or_else(|| args.scenarios.with_extension("").with_extension("map"));
    let grid = moving_ai::read_map(&support::read_text(Some(&map))?)
        .with_context(|| map.display().to_string())?;

    let (started, bar) = (Instant::now(), support::progress_bar(scenarios.len() as u64));
    let (board, mut agreed) = (Board::new(grid, Rule::octile()), 0);
    for scenario in bar.wrap_iter(scenarios.iter()) {
        ensure!(
            board.grid().size() == Some(scenario.size),
            "the scenarios are for a map of size {:?}",
            scenario.size
        );
        match astar(&board, scenario.start).path_to(&scenario.goal)?.map(|route| route.cost()) {
            Some(cost) if (cost - scenario.length).abs() <= TOLERANCE => agreed += 1,
            found => bar.suspend(|| {
                println!(
                    "{} to {}: found {found:?}, published {}",
                    scenario.start, scenario.goal, scenario.length
                )
            }),
        }
    }
    bar.finish_and_clear();
    println!("{agreed} of {} routes agree with the published lengths", scenarios.len());
    eprintln!("{:.1?}", started.elapsed());
    ensure!(agreed == scenarios.len(), "some routes disagree");
    Ok(())
}

fn main() -> ExitCode {
    support::run(routes)
}
