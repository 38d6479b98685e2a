//! Two puzzles whose state is a cell and a little more, its mode: a heading, and the time.

use moveset::{Cell, CellMap, Grid, Maze, ModalBoard, Offset, Picture, Step, astar, bfs, from_fn};

const GROUND: &str = "
    11111199
    19999119
    11099919
    91119111
    99911111";

/// A cart crosses rough ground, paying each cell's digit on entry and one more for each turn. It cannot
/// reverse, or go more than three cells straight, so its mode is its heading and its run.
fn cart() -> moveset::Result<()> {
    let driving = from_fn(|&(heading, run): &(Offset, u8), out| {
        if run < 3 {
            out.push(Step::by(heading), (heading, run + 1));
        }
        for turned in [heading.turn_left(), heading.turn_right()] {
            out.push(Step::by(turned).toll(1), (turned, 1));
        }
    });
    let digits = CellMap::from_digits(GROUND)?;
    let ground = digits.to_grid(|&digit| (digit > 0).then_some(digit));
    let parked = (Offset::RIGHT, 0);
    let cart = ModalBoard::new(ground, &driving, [parked])?;

    let ends = cart.at(digits.last_cell());
    let route =
        astar(&cart, (Cell::new(0, 0), parked)).path_to_any(&ends)?.expect("there is a way");
    println!("{}cost {}", Picture::of(cart.grid())?.path(route.path()), route.cost());
    Ok(())
}

const HALL: &str = "
    ##.#.##
    S.....E
    ##.#.##";
const ROUND: usize = 4;

fn guards(time: usize) -> [Cell; 2] {
    let row = |time: usize| [0, 1, 2, 1][time % ROUND];
    [Cell::new(2, row(time + 1)), Cell::new(4, row(time))]
}

/// Two guards pace across a corridor, and you must not meet them. They repeat their rounds, so the
/// mode is the time within a round; waiting is a step like any other.
fn patrols() -> moveset::Result<()> {
    let maze: Maze = HALL.parse()?;
    let clock = from_fn(|&time: &usize, out| {
        let (before, after) = (guards(time), guards(time + 1));
        for way in Offset::ORTHOGONAL.into_iter().chain([Offset::new(0, 0)]) {
            let meets = |to, n: usize| after[n] == to || (before[n], after[n]) == (to, to - way);
            let safe =
                Grid::from_fn(7, 3, |to| !meets(to, 0) && !meets(to, 1)).expect("it is small");
            out.push(Step::by(way).onto(&safe), (time + 1) % ROUND);
        }
    });
    let hall = ModalBoard::new(maze.grid().clone(), &clock, [0])?;

    let path = bfs(&hall, (maze.start()?, 0)).path_to_any(&hall.at(maze.ends()[0]))?;
    for (cell, _) in path.expect("the guards leave a gap").states() {
        println!("{cell}");
    }
    Ok(())
}

fn main() -> moveset::Result<()> {
    cart()?;
    patrols()
}
