//! Two guards pace across a corridor, and you must not meet them. They repeat their rounds, so the
//! mode is the time within a round; waiting is a step like any other.

use moveset::{Cell, Grid, Maze, ModalBoard, Offset, Step, bfs, from_fn};

const HALL: &str = "
    ##.#.##
    S.....E
    ##.#.##";
const ROUND: usize = 4;

fn guards(time: usize) -> [Cell; 2] {
    let row = |time: usize| [0, 1, 2, 1][time % ROUND];
    [Cell::new(2, row(time + 1)), Cell::new(4, row(time))]
}

fn main() -> moveset::Result<()> {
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
