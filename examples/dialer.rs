//! A knight hops over a phone's keypad, starting on any key. How many numbers of a given length can
//! it dial?

mod support;

use std::process::ExitCode;

use moveset::{Board, Cell, Grid, Rule, walks};

/// Counts the numbers that a knight can dial, modulo 1,000,000,007.
#[derive(clap::Parser)]
struct Args {
    /// The length of the numbers
    #[arg(default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    digits: u64,
    /// Print the recurrence by number of hops, in place of a count
    #[arg(long)]
    recurrence: bool,
}

fn dialer(args: Args) -> anyhow::Result<()> {
    let keypad: Grid = "...\n...\n...\n#.#".parse()?;
    let keys = (0..9).map(|key| Cell::new(key % 3, key / 3));
    let board = Board::new(keypad, Rule::knight());
    let numbers = walks(&board, Cell::new(1, 3)).also_from(keys);
    if args.recurrence {
        println!("{}", numbers.recurrence()?);
    } else {
        println!("{}", numbers.count_mod(args.digits - 1, 1_000_000_007)?);
    }
    Ok(())
}

fn main() -> ExitCode {
    support::run(dialer)
}
