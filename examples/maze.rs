//! A maze is rows of `#` rock, `!` magma and `.` road, with a start `S` and an end `E`. What is the
//! fewest steps from one to the other?

mod support;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use moveset::{
    Astar, Bfs, Cell, Dungeon, Legend, Maze, MoveSet, Path, Picture, Rule, SimplePaths, Weighted,
};

/// Prints the fewest steps through each maze of a file, or -1. With several starts or ends, the nearest pair.
#[derive(clap::Parser)]
struct Args {
    /// Mazes, each with an optional line `rows columns` or `levels rows columns` [default: standard input]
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
    /// Start at this cell in place of any that is marked; 0,0 is the top left, and a third number the level
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    from: Option<Place>,
    /// End at this cell in place of any that is marked
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    to: Option<Place>,
    /// Read walls between the cells, as in +---+ and |
    #[arg(long)]
    thin_walls: bool,
    /// Read each digit as the cost of entering its cell, and print the least cost
    #[arg(long, visible_alias = "digits", conflicts_with = "longest")]
    costs: bool,
    /// Print the most steps that visit no cell twice, in place of the fewest
    #[arg(long)]
    longest: bool,
    /// Colour the picture by distance from the start
    #[arg(long)]
    distances: bool,
    #[command(flatten)]
    pictures: support::Pictures,
}

/// A cell and its level.
type Place = (Cell, usize);

fn place(text: &str) -> Result<Place> {
    match text.rsplit_once(',').filter(|(cell, _)| cell.contains(',')) {
        Some((cell, level)) => Ok((cell.parse()?, level.trim().parse().context("the level")?)),
        None => Ok((text.parse()?, 0)),
    }
}

type Setter = fn(Legend, &str) -> Legend;

impl Args {
    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        let symbols = [&self.wall, &self.floor, &self.start, &self.end];
        let setters: [Setter; 4] = [Legend::wall, Legend::floor, Legend::start, Legend::end];
        for (symbols, set) in symbols.into_iter().zip(setters) {
            if let Some(symbols) = symbols {
                legend = set(legend, symbols);
            }
        }
        if self.from.or(self.to).is_some() {
            legend = legend.optional_marks();
        }
        if self.thin_walls {
            legend = legend.thin_walls();
        }
        if self.costs {
            legend = legend.digit_costs();
        }
        if self.piece == Rule::hex() { legend.hexes() } else { legend }
    }

    /// What to print, and the path.
    fn solve<R>(
        &self,
        board: &R,
        starts: &[R::State],
        ends: &[R::State],
    ) -> Result<(f64, Option<PathOf<R>>)>
    where
        R: Weighted<Cost = f64>,
    {
        if self.costs {
            let route = Astar::from_starts(board, starts)?.path_to_any(ends)?;
            return Ok(route.map_or((-1.0, None), |route| (route.cost(), Some(route.into_path()))));
        }
        let path = match self.longest {
            true => SimplePaths::from_starts(board, starts)?.to_any(ends).longest()?,
            false => Bfs::from_starts(board, starts)?.path_to_any(ends)?,
        };
        Ok((path.as_ref().map_or(-1.0, |path| path.steps() as f64), path))
    }

    fn flat(&self, maze: &Maze, starts: &[Place], ends: &[Place]) -> Result<f64> {
        ensure!(
            starts.iter().chain(ends).all(|&(_, level)| level == 0),
            "the maze has only level 0"
        );
        let [starts, ends] =
            [starts, ends].map(|places| Vec::from_iter(places.iter().map(|&(cell, _)| cell)));
        let board = maze.board(self.piece.clone())?;
        let (answer, path) = self.solve(&board, &starts, &ends)?;
        if self.pictures.are_wanted() {
            let search = Bfs::from_starts(&board, &starts)?;
            let distances = self.distances.then(|| search.distances()).transpose()?;
            let picture = path.iter().fold(Picture::of(board.grid())?, Picture::path);
            self.pictures.draw(&distances.iter().fold(picture, Picture::distances))?;
        }
        Ok(answer)
    }

    fn answer(&self, dungeon: &Dungeon) -> Result<f64> {
        let starts = self.from.map_or_else(|| dungeon.starts(), |from| vec![from]);
        let ends = self.to.map_or_else(|| dungeon.ends(), |to| vec![to]);
        ensure!(!starts.is_empty(), "no start: mark one, or give --from");
        ensure!(!ends.is_empty(), "no end: mark one, or give --to");
        if let [maze] = dungeon.floors() {
            return self.flat(maze, &starts, &ends);
        }
        Ok(self.solve(&dungeon.board(&self.piece)?, &starts, &ends)?.0)
    }
}

type PathOf<R> = Path<<R as MoveSet>::State, <R as MoveSet>::Move>;

/// Names the flag where the library names its call.
fn with_flags(error: moveset::Error) -> anyhow::Error {
    let message = error.to_string().replace("`Legend::thin_walls`", "--thin-walls");
    let message = message
        .replace("`Legend::digit_costs`", "--costs")
        .replace("`Legend::hexes`", "--piece hex");
    anyhow!(message.replace("somewhere in the maze", "somewhere in the maze, or --from and --to"))
}

fn maze(args: Args) -> Result<()> {
    let text = support::read_text(args.file.as_deref())?;
    let dungeons = Dungeon::parse_all(&text, &args.legend()).map_err(with_flags)?;
    let is_one_flat_maze = matches!(&dungeons[..], [only] if only.floors().len() == 1);
    ensure!(
        is_one_flat_maze || !args.pictures.are_wanted(),
        "a picture needs a file of one flat maze"
    );

    let answer = |(dungeon, number)| match dungeons.len() {
        1 => args.answer(dungeon),
        _ => args.answer(dungeon).with_context(|| format!("maze {number}")),
    };
    let answers = dungeons.iter().zip(1..).map(|case| Ok(format!("{}\n", answer(case)?)));
    print!("{}", answers.collect::<Result<String>>()?);
    Ok(())
}

fn main() -> ExitCode {
    support::run(maze)
}
