//! Runs the queries of a Moving AI scenario file on its map, and checks each cheapest route against the
//! published length.

mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use moveset::moving_ai::Scenario;
use moveset::{Board, Rule, astar, moving_ai};

/// Published lengths are rounded to as few as two decimals.
const TOLERANCE: f64 = 0.0051;

/// Checks octile routes against a Moving AI benchmark.
#[derive(clap::Parser)]
struct Args {
    /// The .scen file
    scenarios: PathBuf,
    /// The .map file [default: the scenario file's name without .scen, or else the map that it names]
    #[arg(long)]
    map: Option<PathBuf>,
}

/// The map beside the scenario file.
fn find_map(file: &Path, scenarios: &[Scenario]) -> PathBuf {
    let namesake = file.with_extension("").with_extension("map");
    // The folders in a map's name are those of the benchmark's author.
    let name = scenarios.first().and_then(|scenario| scenario.map.rsplit(['/', '\\']).next());
    match name {
        Some(name) if !namesake.exists() => file.with_file_name(name),
        _ => namesake,
    }
}

/// The cost of the cheapest route, on whichever board holds both of its ends.
fn cheapest(boards: &[Board], scenario: &Scenario) -> Result<Option<f64>> {
    for board in boards {
        if board.grid().is_open(scenario.start) && board.grid().is_open(scenario.goal) {
            return Ok(astar(board, scenario.start)
                .path_to(&scenario.goal)?
                .map(|route| route.cost()));
        }
    }
    Ok(None)
}

fn routes(args: Args) -> Result<()> {
    let scenarios = moving_ai::read_scenarios(&support::read_text(Some(&args.scenarios))?);
    let scenarios = scenarios.with_context(|| args.scenarios.display().to_string())?;
    let map = args.map.unwrap_or_else(|| find_map(&args.scenarios, &scenarios));
    let text = support::read_text(Some(&map))?;
    let land = moving_ai::read_map(&text).with_context(|| map.display().to_string())?;
    if let Some(other) = scenarios.iter().find(|scenario| land.size() != Some(scenario.size)) {
        bail!("the scenarios are for a map of size {:?}", other.size);
    }
    let needs_water = scenarios.iter().any(|scenario| !land.is_open(scenario.start));
    let water = needs_water.then(|| moving_ai::read_water(&text)).transpose()?;

    let started = Instant::now();
    let bar = support::progress_bar(scenarios.len() as u64);
    let grids = std::iter::once(land).chain(water);
    let boards: Vec<Board> = grids.map(|grid| Board::new(grid, Rule::octile())).collect();
    let mut agreed = 0;
    for scenario in bar.wrap_iter(scenarios.iter()) {
        let cost = cheapest(&boards, scenario)?;
        // The files give a length of 0 where there is no route.
        if (cost.unwrap_or(0.0) - scenario.length).abs() <= TOLERANCE {
            agreed += 1;
        } else {
            let Scenario { start, goal, length, .. } = scenario;
            let found = cost.map_or("no route".into(), |cost| cost.to_string());
            bar.suspend(|| println!("{start} to {goal}: found {found}, published {length}"));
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
