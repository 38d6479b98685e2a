//! Thin walls and staggered hexes.

use moveset::{Cell, Legend, Maze, MoveSetExt, Rule};

use super::assert_refused;
use crate::random::{for_seeds, pick};

fn neighbours(maze: &Maze, rule: Rule, cell: Cell) -> Vec<Cell> {
    let mut cells = Vec::from_iter(maze.board(rule).unwrap().moves_from(&cell).map(|(_, to)| to));
    cells.sort();
    cells
}

#[test]
fn thin_walls_stand_where_they_are_drawn() {
    let legend = Legend::default().thin_walls().optional_marks();
    for_seeds(300, |rng| {
        let (width, height, pitch) = (rng.usize(1..6), rng.usize(1..6), rng.usize(2..5));
        let post = pick(rng, &['+', 'o']);
        let mut drawing = vec![vec![' '; width * pitch + 1]; 2 * height + 1];
        for (y, line) in drawing.iter_mut().enumerate() {
            for (x, part) in line.chunks_mut(pitch).enumerate() {
                let is_wall = x == 0 && y % 2 == 1 || rng.bool();
                if y % 2 == 0 {
                    part.fill(if is_wall { '-' } else { ' ' });
                    part[0] = post;
                } else if is_wall {
                    part[0] = '|';
                }
            }
        }
        let lines =
            drawing.iter().map(|line| format!("  {}\r\n", String::from_iter(line).trim_end()));
        let maze = Maze::parse_with(&String::from_iter(lines), &legend).unwrap();
        assert_eq!(maze.grid().size(), Some((width as u32, height as u32)));
        for from in maze.grid().cells() {
            let is_joined = |to: &Cell| {
                let x = if to.x == from.x {
                    from.x as usize * pitch + 1
                } else {
                    from.x.max(to.x) as usize * pitch
                };
                to.taxicab_distance(from) == 1 && drawing[(from.y + to.y + 1) as usize][x] == ' '
            };
            let mut expected = Vec::from_iter(maze.grid().cells().filter(is_joined));
            expected.sort();
            assert_eq!(neighbours(&maze, Rule::orthogonal(), from), expected);
        }
        assert!(maze.board(Rule::king()).is_err());
    });
    for (text, place, cause) in [
        ("+--+--+\n|S | E|\n+--+-+", (3, 5), "neither a whole wall"),
        ("+--+--+\n|S  |E|\n+--+--+", (2, 5), "found"),
        ("+--+--+\n|S |E  |\n+--+--+", (2, 8), "line up"),
        ("+--+-x+\n|S |E |\n+--+--+", (1, 1), "line of posts"),
        ("2 2\n+--+--+\n|S |E |\n+  +  +", (1, 1), "the header says"),
        ("wrap x\n+--+--+\n|S |E |\n+  +  +", (1, 1), "line of posts"),
        ("+--+--+\n|S |E |\n+  +  +\nS     E", (4, 8), "line of posts"),
        ("+--+--+\n|S |E |", (2, 8), "line of posts"),
        ("+-+\n|S|\n+ +\n\n+ +\n|E|\n+-+", (5, 1), "may be missing"),
        ("+--+--+\n|S |E |\n+--+", (3, 1), "shorter than the first"),
        ("3\n+-+\n|S|\n+-+\n+-+\n|E|\n+-+", (1, 1), "3 mazes, but there are 2"),
        ("2 1 1\n+-+\n|S|\n+ +\n|E|\n+-+", (3, 1), "cannot have levels"),
    ] {
        assert_refused(text, &legend, place, cause);
    }
}

#[test]
fn hexes_touch_as_they_are_drawn() {
    let legend = Legend::default().hexes().optional_marks();
    for_seeds(500, |rng| {
        let mut indents = vec![6];
        (0..rng.usize(1..6))
            .for_each(|y| indents.push(if rng.bool() { indents[y] + 1 } else { indents[y] - 1 }));
        let is_even = rng.bool();
        let lens =
            Vec::from_iter(indents.iter().map(|_| if is_even { 5 } else { rng.usize(3..6) }));
        let lines = indents
            .iter()
            .zip(&lens)
            .map(|(&indent, &len)| " ".repeat(indent) + &". ".repeat(len) + "\n");
        let maze = Maze::parse_with(&String::from_iter(lines), &legend).unwrap();
        let open = Vec::from_iter(maze.grid().cells().filter(|&cell| maze.grid().is_open(cell)));
        assert_eq!(open.len(), lens.iter().sum::<usize>());
        let column = |cell: &Cell| {
            indents[cell.y as usize]
                + 2 * open.iter().filter(|other| other.y == cell.y && other.x < cell.x).count()
        };
        for from in &open {
            let touches = |to: &Cell| {
                matches!(
                    (column(from).abs_diff(column(to)), from.y.abs_diff(to.y)),
                    (2, 0) | (1, 1)
                )
            };
            let mut expected = Vec::from_iter(open.iter().copied().filter(touches));
            expected.sort();
            assert_eq!(neighbours(&maze, Rule::hex(), *from), expected, "{indents:?}");
        }
    });
}
