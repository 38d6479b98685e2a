//! Collect every key `a` to `z` in the fewest steps from `@`. A door `A` to `Z` opens once its key has been
//! picked up. The maze is first cut down to the routes between keys and doors, and the search hops along those.

mod support;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use moveset::petgraph::graph::NodeIndex;
use moveset::petgraph::visit::EdgeRef;
use moveset::{Board, Legend, Maze, MoveSetExt, Picture, Rule, astar, bfs, from_fn};

/// Collects up to 26 keys, and prints their order and the steps, or -1 if one cannot be had.
#[derive(clap::Parser)]
struct Args {
    /// The maze, or - for standard input [default: a small one]
    file: Option<PathBuf>,
    /// The symbols of plain floor
    #[arg(long, default_value = ".")]
    floor: String,
    #[command(flatten)]
    pictures: support::Pictures,
}

const DUNGEON: &str = "
    ###########
    #b.A.@...a#
    #####B#####
    #c....C..d#
    ###########";

/// A bit for each key.
type Ring = u32;

fn keys_and_doors(args: Args) -> Result<()> {
    let text =
        args.file.as_deref().map_or(Ok(DUNGEON.into()), |file| support::read_text(Some(file)))?;
    let letters = String::from_iter(('a'..='z').chain('A'..='Z'));
    let maze = Maze::parse_with(
        &text,
        &Legend::default().floor(&args.floor).start("@").end("").keep(&letters),
    )?;
    ensure!(
        maze.starts().len() == 1,
        "the maze has {} starts, and must have one",
        maze.starts().len()
    );
    let board = Board::new(maze.grid().clone(), Rule::orthogonal());
    let points = letters.chars().flat_map(|letter| maze.cells_with(letter));
    let routes = bfs(&board, maze.start()?).also_from(points).route_graph()?;

    let graph = routes.graph();
    let symbols =
        Vec::from_iter(graph.node_weights().map(|&cell| maze.symbol_at(cell).unwrap_or('@')));
    let key =
        |symbol: char| if symbol.is_ascii_lowercase() { 1 << (symbol as u8 - b'a') } else { 0 };
    let all_keys: Ring = symbols.iter().fold(0, |ring, &symbol| ring | key(symbol));
    let hops = from_fn(|&(node, ring): &(NodeIndex, Ring), out| {
        for edge in graph.edges(node) {
            let symbol = symbols[edge.target().index()];
            let ring = ring | key(symbol);
            if key(symbol.to_ascii_lowercase()) & !ring == 0 {
                out.push(edge.id(), (edge.target(), ring));
            }
        }
    })
    .with_cost(|_, &edge, _| graph[edge]);

    let Some(route) =
        astar(&hops, (NodeIndex::new(0), 0)).path_where(|&(_, ring)| ring == all_keys)?
    else {
        println!("-1");
        return Ok(());
    };
    if args.pictures.are_wanted() {
        let legs = route.path().moves().iter().filter_map(|&edge| routes.path(edge));
        let cells =
            std::iter::once(maze.start()?).chain(legs.flat_map(|leg| leg.into_iter().skip(1)));
        let path = moveset::Path::through(&board, cells.collect())?;
        args.pictures.draw(&Picture::of(maze.grid())?.path(&path))?;
    }
    let pickups = route.path().states().windows(2).filter(|hop| hop[0].1 != hop[1].1);
    println!("{}", String::from_iter(pickups.map(|hop| symbols[hop[1].0.index()])));
    println!("{} steps", route.cost());
    Ok(())
}

fn main() -> ExitCode {
    support::run(keys_and_doors)
}
