//! A knight stands in the corner of a 9×10 board. In how many ways can it reach (7,7) in exactly ten
//! jumps, if it may revisit cells?

mod support;

use std::process::ExitCode;

use anyhow::{Context, Result};
use moveset::{BigCount, Board, Cell, Grid, Picture, Rule, bfs, simple_paths, walks};

/// Counts the walks of a piece between two cells. Cells are x,y from 0,0 at the lower left.
#[derive(clap::Parser)]
struct Args {
    /// Width and height of the board
    #[arg(long, default_value = "9x10", value_parser = support::size)]
    size: (u32, u32),
    /// Where the walks start
    #[arg(long, default_value = "0,0", allow_hyphen_values = true)]
    from: Cell,
    /// Where they end, or `any`
    #[arg(long, default_value = "7,7", allow_hyphen_values = true)]
    to: String,
    /// The exact number of moves
    #[arg(long, default_value_t = 10, allow_negative_numbers = true)]
    steps: u64,
    /// Count modulo this, which allows any number of steps
    #[arg(long, allow_negative_numbers = true)]
    modulus: Option<u64>,
    /// orthogonal, king, octile, knight, horse, rook, bishop, queen or hex
    #[arg(long, default_value = "knight")]
    piece: Rule,
    /// Your own jumps, taken as given, as in "1,3 -3,1"
    #[arg(long, conflicts_with = "piece", allow_hyphen_values = true)]
    leaps: Option<String>,
    /// Cells that cannot be landed on, as in "1,2 4,4"
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    blocked: String,
    /// Count only the walks that never revisit a cell
    #[arg(long, conflicts_with_all = ["shortest", "show", "svg"])]
    simple: bool,
    /// Print the fewest moves, or -1, in place of a count
    #[arg(long, conflicts_with_all = ["steps", "modulus"])]
    shortest: bool,
    #[command(flatten)]
    pictures: support::Pictures,
}

fn knight(args: Args) -> Result<()> {
    let mut grid = Grid::open(args.size.0, args.size.1)?;
    for cell in support::cells(&args.blocked).context("--blocked")? {
        grid.set_open(cell, false).context("--blocked")?;
    }
    let rule = match &args.leaps {
        Some(leaps) => Rule::offsets(
            support::cells(leaps).context("--leaps")?.iter().map(|leap| (leap.x, leap.y)),
        ),
        None => args.piece,
    };
    let board = Board::new(grid, rule);
    let goal: Option<Cell> =
        (args.to != "any").then(|| args.to.parse()).transpose().context("--to")?;
    let picture = Picture::of(board.grid())?.origin_at_bottom();

    if args.shortest {
        let path =
            bfs(&board, args.from).path_to(&goal.context("--shortest needs a cell for --to")?)?;
        println!("{}", path.as_ref().map_or(-1, |path| path.steps() as i64));
        return args.pictures.draw(&match &path {
            Some(path) => picture.path(path),
            None => picture,
        });
    }

    if args.simple {
        let paths = match &goal {
            Some(goal) => simple_paths(&board, args.from).to(goal),
            None => simple_paths(&board, args.from),
        };
        match args.modulus {
            Some(modulus) => println!("{}", paths.count_mod(args.steps, modulus)?),
            None => println!("{}", paths.count::<BigCount>(args.steps)?),
        }
        return Ok(());
    }

    let picture = goal.into_iter().fold(picture.start(args.from), Picture::goal);
    let anywhere = walks(&board, args.from);
    let to_goal = match &goal {
        Some(goal) => anywhere.clone().to(goal),
        None => anywhere.clone(),
    };
    match args.modulus {
        Some(modulus) => println!("{}", to_goal.count_mod(args.steps, modulus)?),
        None => println!("{}", to_goal.count::<BigCount>(args.steps)?),
    }
    match args.modulus {
        _ if !args.pictures.are_wanted() => Ok(()),
        Some(modulus) => args.pictures.draw(
            &picture.counts(&anywhere.table_mod(args.steps, modulus).context("the picture")?),
        ),
        None => args
            .pictures
            .draw(&picture.counts(&anywhere.table::<BigCount>(args.steps).context("the picture")?)),
    }
}

fn main() -> ExitCode {
    support::run(knight)
}
