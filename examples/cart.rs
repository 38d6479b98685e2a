//! A cart crosses rough ground, paying each cell's digit on entry and one more for each turn. It cannot
//! reverse, or go more than three cells straight, so its mode is its heading and its run.

use moveset::{Cell, CellMap, ModalBoard, Offset, Picture, Step, astar, from_fn};

const GROUND: &str = "
    11111199
    19999119
    11099919
    91119111
    99911111";

fn main() -> moveset::Result<()> {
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
