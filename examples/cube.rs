//! Solves a 2×2×2 cube in the fewest turns. One corner stays put, so only the up, right and front faces turn.
//! Two small tables, for where the corners are and for how they are twisted, guide IDA*.

mod support;

use std::process::ExitCode;

use anyhow::{Context, Result};
use moveset::{Fields, MoveSetExt, Permutations, bfs, from_fn, ida_star};

/// Solves a 2×2×2 cube. A half turn counts as one.
#[derive(clap::Parser)]
struct Args {
    /// The turns that scrambled it, each U, R or F, then 2 for a half turn or ' for one back
    #[arg(default_value = "F U F' R2 F U' R F2 U R' U2 F R U'")]
    scramble: Vec<String>,
}

/// The corner in each of the seven places that move, and its twist in thirds of a turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cube {
    corners: [u8; 7],
    twists: [u8; 7],
}

const SOLVED: Cube = Cube { corners: [0, 1, 2, 3, 4, 5, 6], twists: [0; 7] };
/// What a quarter turn of each face makes of the solved cube.
const QUARTER_TURNS: [Cube; 3] = [
    Cube { corners: [3, 0, 1, 2, 4, 5, 6], twists: [0; 7] },
    Cube { corners: [4, 1, 2, 0, 6, 5, 3], twists: [2, 0, 0, 1, 1, 0, 2] },
    Cube { corners: [1, 5, 2, 3, 0, 4, 6], twists: [1, 2, 0, 0, 2, 1, 0] },
];
const NAMES: [&str; 9] = ["U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"];

impl Cube {
    fn then(self, turn: Self) -> Self {
        let source = turn.corners.map(usize::from);
        Self {
            corners: source.map(|from| self.corners[from]),
            twists: std::array::from_fn(|place| {
                (self.twists[source[place]] + turn.twists[place]) % 3
            }),
        }
    }
}

fn cube(args: Args) -> Result<()> {
    let turns: [Cube; 9] = std::array::from_fn(|turn| {
        (0..=turn % 3).fold(SOLVED, |cube, _| cube.then(QUARTER_TURNS[turn / 3]))
    });
    let mut scrambled = SOLVED;
    for name in args.scramble.iter().flat_map(|words| words.split_whitespace()) {
        let turn = NAMES
            .iter()
            .position(|&known| known == name.replace(['’', '′'], "'").replace("2'", "2"));
        let turn =
            turn.with_context(|| format!("{name:?} is none of the turns {}", NAMES.join(" ")))?;
        scrambled = scrambled.then(turns[turn]);
    }
    let rules = from_fn(|cube: &Cube, out| {
        out.extend(turns.iter().map(|&turn| cube.then(turn)).enumerate())
    });

    // Cubes that differ only in what a table leaves out are one class.
    let (orders, digits) = (Permutations::of(7)?, Fields::new([3; 7])?);
    let (place, twist) =
        (|cube: &Cube| orders.index(&cube.corners), |cube: &Cube| digits.index(cube.twists));
    let placing = rules
        .up_to(|&cube| Cube { twists: SOLVED.twists, ..cube })
        .indexed(orders.index_len(), place);
    let twisting = rules
        .up_to(|&cube| Cube { corners: SOLVED.corners, ..cube })
        .indexed(digits.index_len(), twist);
    let (to_place, to_twist) =
        (bfs(&placing, SOLVED).table::<u8>()?, bfs(&twisting, SOLVED).table::<u8>()?);

    let route = ida_star(&rules, scrambled)
        .estimate(|cube| {
            to_place.get(place(cube)).max(to_twist.get(twist(cube))).map_or(0, u32::from)
        })
        .skip_after(|previous, next| previous / 3 == next / 3)
        .path_to(&SOLVED)?
        .context("this cube cannot be solved")?;
    let names = Vec::from_iter(route.path().moves().iter().map(|&turn| NAMES[turn]));
    println!("{}\n{} turns", names.join(" "), route.cost());
    Ok(())
}

fn main() -> ExitCode {
    support::run(cube)
}
