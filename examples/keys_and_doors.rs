//! Each door `A`, `B`, `C` opens only once its key `a`, `b`, `c` has been picked up. The mode is the
//! key ring, and a grid says onto which cells a step leads from one ring to the next.

use moveset::{Grid, Legend, Maze, ModalBoard, Offset, Picture, Step, bfs, from_fn};

const DUNGEON: &str = "
    ###########
    #b.A.S...a#
    #####B#####
    #c....C..E#
    ###########";

fn main() -> moveset::Result<()> {
    let maze = Maze::parse_with(DUNGEON, &Legend::default().keep("abcABC"))?;
    let bit = |letter: char| 1 << (letter.to_ascii_lowercase() as u8 - b'a');
    let ring_at = |cell, ring: u8| match maze.symbol_at(cell) {
        Some(door @ 'A'..='C') if ring & bit(door) == 0 => None,
        Some(key @ 'a'..='c') => Some(ring | bit(key)),
        _ => Some(ring),
    };
    let rings = from_fn(|&ring: &u8, out| {
        for next in [ring, ring | 1, ring | 2, ring | 4] {
            let cells = Grid::from_fn(11, 5, |cell| ring_at(cell, ring) == Some(next))
                .expect("it is small");
            out.extend(Offset::ORTHOGONAL.map(|way| (Step::by(way).onto(&cells), next)));
        }
    });
    let dungeon = ModalBoard::new(maze.grid().clone(), &rings, [0])?;

    let path = bfs(&dungeon, (maze.start()?, 0)).path_to_any(&dungeon.at(maze.ends()[0]))?;
    let path = path.expect("every key can be had");
    println!("{}{} steps", Picture::of(maze.grid())?.path(&path), path.steps());
    Ok(())
}
