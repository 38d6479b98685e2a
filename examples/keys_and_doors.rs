//! Each door `A`, `B`, `C` opens only once its key `a`, `b`, `c` has been picked up. The state is a cell
//! and a key ring, and the board supplies the steps.

use moveset::{Board, Cell, Legend, Maze, MoveSetExt, Offset, Rule, bfs, from_fn};

const DUNGEON: &str = "
    ###########
    #b.A.S...a#
    #####B#####
    #c....C..E#
    ###########";

fn main() -> moveset::Result<()> {
    let maze = Maze::parse_with(DUNGEON, &Legend::default().keep("abcABC"))?;
    let board = Board::new(maze.grid().clone(), Rule::orthogonal());
    let bit = |letter: char| 1 << (letter.to_ascii_lowercase() as u8 - b'a');

    let dungeon = from_fn(|&(cell, keys): &(Cell, u8), out| {
        let steps = match board.try_moves_from(&cell) {
            Ok(steps) => steps,
            Err(error) => return out.fail(error),
        };
        for (step, next) in steps {
            match maze.symbol_at(next) {
                Some(door @ 'A'..='Z') if keys & bit(door) == 0 => {}
                Some(key @ 'a'..='z') => out.push(step, (next, keys | bit(key))),
                _ => out.push(step, (next, keys)),
            }
        }
    });

    let path =
        bfs(&dungeon, (maze.start()?, 0)).path_where(|(cell, _)| maze.ends().contains(cell))?;
    let path = path.expect("every key can be had");
    for run in path.moves().chunk_by(|a, b| a == b) {
        let way = match run[0] {
            Offset { dx: 1, .. } => "right",
            Offset { dx: -1, .. } => "left",
            Offset { dy: 1, .. } => "down",
            _ => "up",
        };
        println!("{way} {}", run.len());
    }
    println!("{} steps", path.steps());
    Ok(())
}
