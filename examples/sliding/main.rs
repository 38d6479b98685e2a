//! Numbered tiles slide into the one empty square of a frame. Put them in order, with the empty square
//! first, in the fewest moves; or count the positions at each distance from that.

mod support;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use moveset::{Limits, MoveSet, MoveSetExt, Moves, Permutations, bfs, ida_star};

/// Solves a sliding-tile puzzle of up to 16 squares. Moves name the way that the empty square goes.
#[derive(clap::Parser)]
struct Args {
    /// The tiles row by row, with 0 for the empty square [default: a hardest 8-puzzle]
    #[arg(value_delimiter = ' ')]
    tiles: Vec<u8>,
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

struct Frame {
    width: usize,
    squares: usize,
}

/// The tile on each square, in four bits each.
type Tiles = u64;

fn pack(tiles: impl DoubleEndedIterator<Item = u8>) -> Tiles {
    tiles.rev().fold(0, |packed, tile| packed << 4 | Tiles::from(tile))
}

fn unpack(tiles: Tiles) -> [u8; 16] {
    std::array::from_fn(|square| (tiles >> (4 * square)) as u8 & 15)
}

impl MoveSet for Frame {
    type State = Tiles;
    type Move = &'static str;

    fn moves(&self, &tiles: &Tiles, out: &mut Moves<&'static str, Tiles>) {
        let occupied = tiles | tiles >> 1 | tiles >> 2 | tiles >> 3;
        let empty = (!occupied & (Tiles::MAX / 15)).trailing_zeros() as usize / 4;
        let mut slide = |name, square: usize| {
            let tile = tiles >> (4 * square) & 15;
            out.push(name, tiles ^ tile << (4 * square) ^ tile << (4 * empty));
        };
        if empty >= self.width {
            slide("up", empty - self.width);
        }
        if !empty.is_multiple_of(self.width) {
            slide("left", empty - 1);
        }
        if !(empty + 1).is_multiple_of(self.width) {
            slide("right", empty + 1);
        }
        if empty + self.width < self.squares {
            slide("down", empty + self.width);
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Frame {
    fn gap(&self, a: usize, b: usize) -> u32 {
        ((a % self.width).abs_diff(b % self.width) + (a / self.width).abs_diff(b / self.width))
            as u32
    }

    /// Each move swaps two squares and moves the empty one, so these two parities change together.
    fn is_solvable(&self, tiles: &[u8]) -> bool {
        let inversions: usize = (0..tiles.len())
            .map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count())
            .sum();
        tiles
            .iter()
            .position(|&tile| tile == 0)
            .is_some_and(|empty| inversions % 2 == self.gap(empty, 0) as usize % 2)
    }
}

fn census(frame: Frame, goal: Tiles, depth: u64) -> Result<()> {
    let (squares, orders) = (frame.squares, Permutations::of(frame.squares)?);
    let bar = support::progress_bar(orders.index_len() as u64 / 2);
    let shown = bar.clone();
    let limits = Limits::default().on_progress(move |progress| shown.set_position(progress.states));
    let indexed =
        frame.indexed(orders.index_len(), |&tiles| orders.index(&unpack(tiles)[..squares]));
    let sizes = bfs(&indexed, goal).within(depth).parallel().limits(limits).layer_sizes()?;
    bar.finish_and_clear();
    sizes.iter().enumerate().for_each(|(distance, size)| println!("{distance} {size}"));
    println!("{} positions", sizes.iter().sum::<u64>());
    Ok(())
}

fn solve(frame: Frame, tiles: &[u8], goal: Tiles) -> Result<()> {
    let is_ordering = Permutations::of(frame.squares)?.index(tiles) != usize::MAX;
    ensure!(is_ordering, "expected each of the tiles 0 to {} once", frame.squares - 1);
    ensure!(frame.is_solvable(tiles), "this position cannot be solved");

    // Each tile needs at least as many moves as it is far from home.
    let from_home: Vec<[u32; 16]> = (0..frame.squares)
        .map(|square| {
            std::array::from_fn(|tile| if tile == 0 { 0 } else { frame.gap(square, tile) })
        })
        .collect();
    let estimate = |&tiles: &Tiles| {
        from_home.iter().zip(unpack(tiles)).map(|(gaps, tile)| gaps[usize::from(tile)]).sum()
    };
    let puzzle = frame.with_cost(|_, _, _| 1u32);
    let route = ida_star(&puzzle, pack(tiles.iter().copied())).estimate(estimate).path_to(&goal)?;
    let path = route.context("this position cannot be solved")?.into_path();
    println!("{}\n{} moves", path.moves().join(" "), path.steps());
    Ok(())
}

fn sliding(args: Args) -> Result<()> {
    let tiles = if args.tiles.is_empty() { vec![8, 0, 6, 5, 4, 7, 2, 3, 1] } else { args.tiles };
    let side = tiles.len().isqrt() as u32;
    let (width, height) = args.size.unwrap_or((side, side));
    let frame = Frame { width: width as usize, squares: width as usize * height as usize };
    ensure!((1..=16).contains(&frame.squares), "the frame must have from 1 to 16 squares");
    let goal = pack(0..frame.squares as u8);
    if args.census {
        census(frame, goal, args.depth.unwrap_or(u64::MAX))
    } else {
        solve(frame, &tiles, goal)
    }
}

fn main() -> ExitCode {
    support::run(sliding)
}
