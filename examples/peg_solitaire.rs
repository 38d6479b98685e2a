//! A peg jumps over its neighbour into a hole, and the neighbour is taken. Leave one peg, in the centre.
//! The board has eight symmetries, and no position comes twice, so counting keeps two layers of classes.

mod support;

use std::process::ExitCode;

use anyhow::{Context, Result};
use moveset::{MoveSetExt, dfs, from_fn, walks};

/// Shows one solution of English peg solitaire, and counts them all.
#[derive(clap::Parser)]
struct Args {
    /// The pegs at the start
    #[arg(value_enum, default_value = "full")]
    start: Start,
}

#[derive(Clone, clap::ValueEnum)]
enum Start {
    /// Every hole but the centre
    Full,
    /// Sixteen pegs
    Pyramid,
    /// Six pegs
    Cross,
}

/// A row in each byte, from the top.
type Pegs = u64;

const HOLES: Pegs = Pegs::from_le_bytes([0x1c, 0x1c, 0x7f, 0x7f, 0x7f, 0x1c, 0x1c, 0]);
const CENTRE: Pegs = 1 << 27;

fn flip(pegs: Pegs) -> Pegs {
    pegs.swap_bytes() >> 8
}

/// Mirrors the board in its diagonal, by swapping ever smaller quarters.
fn transpose(mut pegs: Pegs) -> Pegs {
    for (distance, mask) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differing = (pegs ^ pegs >> distance) & mask;
        pegs ^= differing | differing << distance;
    }
    pegs
}

/// The least of the eight turns and reflections.
fn least_image(&pegs: &Pegs) -> Pegs {
    let turn = |pegs| transpose(flip(pegs));
    let turns = [pegs, turn(pegs), turn(turn(pegs)), flip(transpose(pegs))];
    turns.into_iter().fold(pegs, |least, image| least.min(image).min(flip(image)))
}

fn peg_solitaire(args: Args) -> Result<()> {
    let jumps = from_fn(|&pegs: &Pegs, out| {
        let empty = HOLES & !pegs;
        for step in [1, 8] {
            // The first of each three holes in a line that has a peg in the middle and at just one end.
            let mut firsts =
                pegs >> step & (pegs & empty >> (2 * step) | empty & pegs >> (2 * step));
            while firsts != 0 {
                let first = firsts.isolate_lowest_one();
                firsts ^= first;
                out.push((), pegs ^ (first | first << step | first << (2 * step)));
            }
        }
    });
    let game = jumps.up_to(least_image);
    let start = match args.start {
        Start::Full => HOLES ^ CENTRE,
        Start::Pyramid => Pegs::from_le_bytes([0, 0x08, 0x1c, 0x3e, 0x7f, 0, 0, 0]),
        Start::Cross => Pegs::from_le_bytes([0, 0x08, 0x1c, 0x08, 0x08, 0, 0, 0]),
    };

    let solution = dfs(&game, start).path_to(&CENTRE)?.context("there is no solution")?;
    let name = |hole: Pegs| {
        format!("{}{}", char::from(b'a' + hole.ilog2() as u8 % 8), 1 + hole.ilog2() / 8)
    };
    let jump = |pair: &[Pegs]| {
        let (to, changed) = (pair[1] & !pair[0], pair[0] ^ pair[1]);
        let from = if to == 1 << changed.ilog2() { 1 << changed.trailing_zeros() } else { changed };
        format!("{}-{}", name(from), name(to))
    };
    println!("{}", Vec::from_iter(solution.states().windows(2).map(jump)).join(" "));
    println!("{} solutions", walks(&game, start).to(&CENTRE).count_paths::<u64>()?);
    Ok(())
}

fn main() -> ExitCode {
    support::run(peg_solitaire)
}
