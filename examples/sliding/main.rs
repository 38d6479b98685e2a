//! Numbered tiles slide into the one empty square of a frame. Put them in order, with the empty square
//! first, in the fewest moves; or count the positions at each distance from that.

mod frame;
mod solver;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use frame::{Frame, Position, pack};
use moveset::{Limits, MoveSetExt, Permutations, bfs};
use solver::Solver;

/// Solves a sliding-tile puzzle of up to 16 squares. The goal is 0 1 2 …, with the empty square first.
/// Moves name the way that the empty square goes.
#[derive(clap::Parser)]
struct Args {
    /// The tiles row by row, with 0 for the empty square
    #[arg(default_value = "8 0 6 5 4 7 2 3 1")]
    tiles: Vec<String>,
    /// Width and height [default: the square that the tiles fill]
    #[arg(long, value_parser = support::size)]
    size: Option<(u32, u32)>,
    /// Count the positions at each distance from the goal
    #[arg(long, conflicts_with = "tiles")]
    census: bool,
    /// Stop the census at this distance
    #[arg(long, requires = "census")]
    depth: Option<u64>,
}

/// Each move swaps two squares and moves the empty one, so these two parities change together. In a single
/// row or column no tile can pass another.
fn is_solvable(frame: Frame, tiles: &[u8]) -> bool {
    if frame.width == 1 || frame.width == frame.squares {
        return tiles.iter().filter(|&&tile| tile != 0).is_sorted();
    }
    let inversions: usize = (0..tiles.len())
        .map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count())
        .sum();
    let (empty, width) =
        (tiles.iter().position(|&tile| tile == 0).unwrap_or(0), usize::from(frame.width));
    (inversions + empty % width + empty / width).is_multiple_of(2)
}

fn census(frame: Frame, depth: u64) -> Result<()> {
    let squares = usize::from(frame.squares);
    let orders = Permutations::of(squares)?;
    let unpack =
        |position: Position| std::array::from_fn::<_, 16, _>(|piece| position >> (4 * piece) & 15);
    let bar = support::progress_bar(orders.index_len() as u64 / 2);
    let shown = bar.clone();
    let limits = Limits::default().on_progress(move |progress| shown.set_position(progress.states));
    let indexed =
        frame.indexed(orders.index_len(), |&position| orders.index(&unpack(position)[..squares]));
    let sizes = bfs(&indexed, pack(0..frame.squares))
        .within(depth)
        .parallel()
        .limits(limits)
        .layer_sizes()?;
    bar.finish_and_clear();
    sizes.iter().enumerate().for_each(|(distance, size)| println!("{distance} {size}"));
    println!("{} positions", sizes.iter().sum::<u64>());
    Ok(())
}

fn solve(frame: Frame, tiles: &[u8]) -> Result<()> {
    let is_ordering = Permutations::of(frame.squares.into())?.index(tiles) != usize::MAX;
    ensure!(is_ordering, "expected each of the tiles 0 to {} once", frame.squares - 1);
    ensure!(
        is_solvable(frame, tiles),
        "this position cannot be solved: the goal has the empty square first"
    );
    let path = Solver::new(frame)?.solve(tiles)?.context("this position cannot be solved")?;
    let ways = Vec::from_iter(path.moves().iter().map(|way| format!("{way:?}").to_lowercase()));
    println!("{}\n{} moves", ways.join(" "), path.steps());
    Ok(())
}

fn sliding(args: Args) -> Result<()> {
    let text = args.tiles.join(" ").replace(',', " ");
    let tile = |word: &str| word.parse().with_context(|| format!("{word:?} is no tile"));
    let tiles: Vec<u8> = text.split_whitespace().map(tile).collect::<Result<_>>()?;
    let side = tiles.len().isqrt() as u32;
    ensure!(
        args.size.is_some() || side.pow(2) as usize == tiles.len(),
        "{} tiles fill no square; give --size",
        tiles.len()
    );
    let (width, height) = args.size.unwrap_or((side, side));
    let squares = width.saturating_mul(height);
    ensure!((1..=16).contains(&squares), "the frame must have from 1 to 16 squares");
    let frame = Frame::new(width as u8, squares as u8);
    if args.census { census(frame, args.depth.unwrap_or(u64::MAX)) } else { solve(frame, &tiles) }
}

fn main() -> ExitCode {
    support::run(sliding)
}
