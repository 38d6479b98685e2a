//! Two ways to make your own rules: a new piece from offsets, and a new kind of board from a `MoveSet`.

use moveset::{Board, Cell, Grid, Legend, Maze, MoveSet, Moves, Rule, bfs};

/// An arrow can be left only the way that it points, and each `T` leads to every other.
const FACTORY: &str = "
    S<...#..E
    .#.#.#.#^
    .>.#T#T..";

struct Factory(Maze);

impl MoveSet for Factory {
    type State = Cell;
    type Move = &'static str;

    fn moves(&self, &from: &Cell, out: &mut Moves<&'static str, Cell>) {
        let here = self.0.symbol_at(from);
        for (name, arrow, dx, dy) in
            [("right", '>', 1, 0), ("down", 'v', 0, 1), ("left", '<', -1, 0), ("up", '^', 0, -1)]
        {
            let to = Cell::new(from.x + dx, from.y + dy);
            if self.0.grid().is_open(to)
                && here.is_none_or(|symbol| symbol == arrow || symbol == 'T')
            {
                out.push(name, to);
            }
        }
        if here == Some('T') {
            out.extend(
                self.0.cells_with('T').filter(|&pad| pad != from).map(|pad| ("teleport", pad)),
            );
        }
    }
}

fn main() -> moveset::Result<()> {
    let gnu = Rule::knight().join(Rule::leaper(1, 3));
    let board = Board::new(Grid::open(8, 8)?, gnu);
    let path =
        bfs(&board, Cell::new(0, 0)).path_to(&Cell::new(7, 7))?.expect("a gnu gets everywhere");
    println!("gnu: {}", path.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));

    let factory = Factory(Maze::parse_with(FACTORY, &Legend::default().keep("<>^vT"))?);
    let path = bfs(&factory, factory.0.start()?).path_to_any(factory.0.ends())?;
    println!("factory: {}", path.map_or("no way through".into(), |path| path.moves().join(" ")));
    Ok(())
}
