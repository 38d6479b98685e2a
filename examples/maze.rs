//! A maze is rows of `#` rock, `!` magma and `.` road, with a start `S` and an end `E`. What is the
//! fewest steps from one to the other?

mod support;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use moveset::{Board, Legend, Maze, Picture, Rule, SimplePaths, bfs};

/// Prints the fewest steps through a maze, or -1. With several starts or ends, the nearest pair.
#[derive(clap::Parser)]
struct Args {
    /// An optional line `rows columns`, then the rows [default: standard input]
    file: Option<PathBuf>,
    /// orthogonal, king, octile, knight, horse, rook, bishop, queen or hex
    #[arg(long, default_value = "orthogonal")]
    piece: Rule,
    /// The symbols of blocked cells [default: #!]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    wall: Option<String>,
    /// The symbols of open cells [default: .]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    floor: Option<String>,
    /// The symbols of starts [default: S]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    start: Option<String>,
    /// The symbols of ends [default: E]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    end: Option<String>,
    /// Print the most steps that visit no cell twice, in place of the fewest
    #[arg(long)]
    longest: bool,
    /// Colour the picture by distance from the start
    #[arg(long)]
    distances: bool,
    #[command(flatten)]
    pictures: support::Pictures,
}

fn maze(args: Args) -> Result<()> {
    let mut legend = Legend::default();
    if let Some(symbols) = &args.wall {
        legend = legend.wall(symbols);
    }
    if let Some(symbols) = &args.floor {
        legend = legend.floor(symbols);
    }
    if let Some(symbols) = &args.start {
        legend = legend.start(symbols);
    }
    if let Some(symbols) = &args.end {
        legend = legend.end(symbols);
    }
    let maze = Maze::parse_with(&support::read_text(args.file.as_deref())?, &legend)?;

    let board = Board::new(maze.grid().clone(), args.piece);
    let search = bfs(&board, maze.start()?).also_from(maze.starts().iter().skip(1).copied());
    let path = match args.longest {
        true => SimplePaths::from_starts(&board, maze.starts())?.to_any(maze.ends()).longest()?,
        false => search.path_to_any(maze.ends())?,
    };
    println!("{}", path.as_ref().map_or(-1, |path| path.steps() as i64));

    if args.pictures.are_wanted() {
        let distances = args.distances.then(|| search.distances()).transpose()?;
        let mut picture = Picture::of(board.grid())?;
        if let Some(path) = &path {
            picture = picture.path(path);
        }
        if let Some(distances) = &distances {
            picture = picture.distances(distances);
        }
        args.pictures.draw(&picture)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    support::run(maze)
}
