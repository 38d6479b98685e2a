//! A cart crosses rough ground, paying each cell's digit on entry and one more for each turn. It cannot
//! reverse, or go more than three cells straight, so its state holds its heading and its run.

use moveset::{Cell, Legend, Maze, MoveSet, Moves, Weighted, astar};

const GROUND: &str = "
    S1111199
    19999119
    11#99919
    91119111
    9991111E";

const HEADINGS: [(&str, i32, i32); 4] =
    [("east", 1, 0), ("south", 0, 1), ("west", -1, 0), ("north", 0, -1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cart {
    cell: Cell,
    heading: usize,
    run: u8,
}

struct Terrain(Maze);

impl MoveSet for Terrain {
    type State = Cart;
    type Move = &'static str;

    fn moves(&self, cart: &Cart, out: &mut Moves<&'static str, Cart>) {
        for turn in [0, 1, 3] {
            let heading = (cart.heading + turn) % 4;
            let (name, dx, dy) = HEADINGS[heading];
            let cell = Cell::new(cart.cell.x + dx, cart.cell.y + dy);
            let run = if turn == 0 { cart.run + 1 } else { 1 };
            if run <= 3 && self.0.grid().is_open(cell) {
                out.push(name, Cart { cell, heading, run });
            }
        }
    }
}

impl Weighted for Terrain {
    type Cost = u32;

    fn cost(&self, from: &Cart, _: &&'static str, to: &Cart) -> u32 {
        let ground = self.0.symbol_at(to.cell).and_then(|digit| digit.to_digit(10)).unwrap_or(1);
        ground + u32::from(from.heading != to.heading)
    }
}

fn main() -> moveset::Result<()> {
    let terrain = Terrain(Maze::parse_with(GROUND, &Legend::default().keep("123456789"))?);
    let (start, end) = (terrain.0.start()?, terrain.0.ends()[0]);
    let route = astar(&terrain, Cart { cell: start, heading: 0, run: 0 })
        .estimate(|cart| cart.cell.x.abs_diff(end.x) + cart.cell.y.abs_diff(end.y))
        .path_where(|cart| cart.cell == end)?
        .expect("there is a way");
    println!("{}\ncost {}", route.path().moves().join(" "), route.cost());
    Ok(())
}
