//! Two guards pace across a corridor, and you must not meet them. They repeat their rounds, so the
//! state is a cell and the time within a round; waiting is a move like any other.

use moveset::{Cell, Fields, Maze, MoveSetExt, bfs, from_fn};

const HALL: &str = "
    ##.#.##
    S.....E
    ##.#.##";

const ROUND: i32 = 4;

fn guards(time: i32) -> [Cell; 2] {
    let row = |time: i32| [0, 1, 2, 1][(time % ROUND) as usize];
    [Cell::new(2, row(time + 1)), Cell::new(4, row(time))]
}

fn main() -> moveset::Result<()> {
    let maze: Maze = HALL.parse()?;
    let numbering = Fields::new([7, 3, ROUND as usize])?;

    let hall = from_fn(|&(cell, time): &(Cell, i32), out| {
        let (before, after) = (guards(time), guards(time + 1));
        for (name, dx, dy) in
            [("right", 1, 0), ("wait", 0, 0), ("left", -1, 0), ("up", 0, -1), ("down", 0, 1)]
        {
            let next = Cell::new(cell.x + dx, cell.y + dy);
            let is_caught =
                before.iter().zip(after).any(|(&was, is)| is == next || (was, is) == (next, cell));
            if maze.grid().is_open(next) && !is_caught {
                out.push(name, (next, (time + 1) % ROUND));
            }
        }
    })
    .indexed(numbering.index_len(), |&(cell, time)| numbering.index([cell.x, cell.y, time]));

    let path = bfs(&hall, (maze.start()?, 0)).path_where(|(cell, _)| maze.ends().contains(cell))?;
    println!("{}", path.expect("the guards leave a gap").moves().join(" "));
    Ok(())
}
