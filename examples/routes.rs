//! Runs the queries of a Moving AI scenario file on its map, and checks each cheapest route against the
//! published length.

mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use moveset::moving_ai::Scenario;
use moveset::{Board, Rule, astar, moving_ai};

/// Published lengths are rounded to as few as two decimals.
const TOLERANCE: f64 = 0.0051;

/// Checks octile routes against a Moving AI benchmark.
#[derive(clap::Parser)]
struct Args {
    /// The .scen file
    scenarios: PathBuf,
    /// The .map file [default: the map that each query names, or else the scenario file's name without .scen]
    #[arg(long)]
    map: Option<PathBuf>,
}

/// The map that a query names: where its name leads from the scenario file, beside that file, or in a folder
/// `maps` beside the file's own. Failing those, the one that is named as the file is.
fn find_map(file: &Path, scenario: &Scenario) -> Result<PathBuf> {
    let path = scenario.map.replace('\\', "/");
    // The folders in a map's name are mostly those of the benchmark's author.
    let name = path.rsplit('/').next().unwrap_or_default();
    let named = [&path, name, &format!("../{path}"), &format!("../maps/{name}")]
        .map(|way| file.with_file_name(way));
    let namesakes = [file.with_extension("map"), file.with_extension("")];
    let mut places = named.into_iter().chain(namesakes).filter(|place| place != file);
    places
        .find(|place| place.is_file())
        .with_context(|| format!("cannot find the map {path}; give --map"))
}

/// The land of a map and, if a query starts off it, the water.
fn boards(map: &Path, scenarios: &[Scenario]) -> Result<Vec<Board>> {
    let text = support::read_text(Some(map))?;
    let land = moving_ai::read_map(&text).with_context(|| map.display().to_string())?;
    let needs_water = scenarios.iter().any(|scenario| !land.is_open(scenario.start));
    let water = needs_water.then(|| moving_ai::read_water(&text)).transpose()?;
    Ok(std::iter::once(land).chain(water).map(|grid| Board::new(grid, Rule::octile())).collect())
}

/// The cost of the cheapest route, on whichever board holds both of its ends.
fn cheapest(boards: &[Board], scenario: &Scenario) -> Result<Option<f64>> {
    let (width, height) = scenario.size;
    ensure!(
        boards[0].grid().size() == Some(scenario.size),
        "it is for a map of {width}×{height}, which this is not"
    );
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
    let started = Instant::now();
    let bar = support::progress_bar(scenarios.len() as u64);
    let (mut number, mut agreed) = (0, 0);
    for on_one_map in scenarios.chunk_by(|a, b| args.map.is_some() || a.map == b.map) {
        let first = format!("query {}", number + 1);
        let map = args
            .map
            .clone()
            .map_or_else(|| find_map(&args.scenarios, &on_one_map[0]), Ok)
            .context(first.clone())?;
        let boards = boards(&map, on_one_map).context(first)?;
        for scenario @ Scenario { start, goal, length, .. } in bar.wrap_iter(on_one_map.iter()) {
            number += 1;
            let query = || format!("query {number}, {start} to {goal} on {}", map.display());
            let cost = cheapest(&boards, scenario).with_context(query)?;
            // The files give a length of 0 where there is no route.
            if (cost.unwrap_or(0.0) - length).abs() <= TOLERANCE {
                agreed += 1;
            } else {
                let found = cost.map_or("no route".into(), |cost| cost.to_string());
                bar.suspend(|| println!("{}: found {found}, published {length}", query()));
            }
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
