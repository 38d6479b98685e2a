//! Each digit is what it costs to enter its cell. Find the cheapest way from corner to corner, and then
//! to the 7 for a walker who reads the digits as heights and can climb only two at a step.

use moveset::{Board, Cell, CellMap, Picture, Rule, astar};

const DIGITS: &str = "
    11119111
    39919191
    55911191
    67999991
    56543211";

fn main() -> moveset::Result<()> {
    let digits = CellMap::from_digits(DIGITS)?;
    let board = Board::new(digits.to_grid(|&digit| Some(digit)), Rule::orthogonal());
    let (start, end) = (Cell::new(0, 0), digits.last_cell());
    let route = astar(&board, start).path_to(&end)?.expect("nothing is blocked");
    println!("{}cost {}", Picture::of(board.grid())?.path(route.path()), route.cost());

    let hills = board.allow(|from, _, to| digits[to] <= digits[from] + 2)?;
    let summit = digits.find(&7).expect("there is a 7");
    let climb = astar(&hills, start).path_to(&summit)?.expect("there is a slope");
    println!("{} steps to the 7, at a cost of {}", climb.path().steps(), climb.cost());
    Ok(())
}
