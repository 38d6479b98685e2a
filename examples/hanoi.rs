//! Carry a tower of discs from the first peg to the last, one disc at a time, never putting a disc on
//! a smaller one. With four pegs or more, the best method is far from obvious.

mod support;

use std::process::ExitCode;

use anyhow::{Context, Result};
use moveset::{MoveSet, Moves, bfs};

/// Solves the Tower of Hanoi in the fewest moves.
#[derive(clap::Parser)]
struct Args {
    /// The number of discs
    #[arg(long, default_value_t = 5)]
    discs: u32,
    /// The number of pegs
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(2..=26))]
    pegs: u8,
}

struct Hanoi {
    pegs: usize,
    discs: u32,
}

impl MoveSet for Hanoi {
    /// The peg of each disc, as one digit in base `pegs`. The smallest disc is the lowest digit.
    type State = usize;
    /// The disc, and the pegs that it goes from and to.
    type Move = (u32, usize, usize);

    fn moves(&self, &state: &usize, out: &mut Moves<Self::Move, usize>) {
        // Going from small to large, a disc is free if its peg is, and may go to any free peg.
        let (mut taken, mut place) = (0u32, 1);
        for disc in 0..self.discs {
            let from = state / place % self.pegs;
            if taken >> from & 1 == 0 {
                taken |= 1 << from;
                for to in (0..self.pegs).filter(|to| taken >> to & 1 == 0) {
                    out.push((disc, from, to), state - from * place + to * place);
                }
            }
            place *= self.pegs;
        }
    }

    fn index_len(&self) -> Option<usize> {
        self.pegs.checked_pow(self.discs)
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

fn hanoi(args: Args) -> Result<()> {
    let hanoi = Hanoi { pegs: args.pegs.into(), discs: args.discs };
    let all_on_last_peg = hanoi.index_len().context("too many discs to number the states")? - 1;
    let path =
        bfs(&hanoi, 0).path_to(&all_on_last_peg)?.context("it cannot be done with two pegs")?;
    let name = |peg: usize| char::from(b'A' + peg as u8);
    for &(disc, from, to) in path.moves() {
        println!("disc {} from {} to {}", disc + 1, name(from), name(to));
    }
    println!("{} moves", path.steps());
    Ok(())
}

fn main() -> ExitCode {
    support::run(hanoi)
}
