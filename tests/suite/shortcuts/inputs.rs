//! Every tiny board, and random small ones.

use fastrand::Rng;
use moveset::{Board, Cell, Grid, Rule};

use crate::random::{pick, rounds};

/// The cells that a long run adds to the tiny boards.
pub fn extra_cells() -> u32 {
    rounds().ilog(4)
}

/// Every pattern of walls on every rectangle of at most `cells` with no side below `shortest`.
pub fn flat_grids(shortest: u32, cells: u32) -> impl Iterator<Item = Grid> {
    let shapes = (shortest..=cells)
        .flat_map(move |width| (shortest..=cells / width).map(move |height| (width, height)));
    shapes.flat_map(|(width, height)| {
        (1..1u64 << (width * height)).map(move |open| {
            let is_open = |cell: Cell| open >> (cell.y * width as i32 + cell.x) & 1 == 1;
            Grid::from_fn(width, height, is_open).unwrap()
        })
    })
}

pub fn wrappings(grid: Grid) -> [Grid; 4] {
    [grid.clone(), grid.clone().wrap_x(), grid.clone().wrap_y(), grid.wrap_x().wrap_y()]
}

/// Each rule on each of the [`flat_grids`], in all four wrappings.
pub fn boards(rules: Vec<Rule>, shortest: u32, cells: u32) -> impl Iterator<Item = Board> {
    rules.into_iter().flat_map(move |rule| {
        let grids = flat_grids(shortest, cells).flat_map(wrappings);
        grids.map(move |grid| Board::new(grid, rule.clone()))
    })
}

/// The named rules on every tiny grid, and every pair of short offsets on yet smaller ones.
pub fn tiny_boards() -> impl Iterator<Item = Board> {
    let named = boards(named_rules(), 1, 6 + extra_cells());
    named.chain(boards(offset_pairs(), 1, 2 + extra_cells()))
}

fn named_rules() -> Vec<Rule> {
    let names =
        ["orthogonal", "king", "octile", "knight", "horse", "hex", "rook", "bishop", "queen"];
    names.map(|name| name.parse().unwrap()).into()
}

/// Every set of one or two offsets of at most two cells each way, the wait among them.
fn offset_pairs() -> Vec<Rule> {
    let offset = |number: i32| (number % 5 - 2, number / 5 - 2);
    (0..25).flat_map(|a| (a..25).map(move |b| Rule::offsets([offset(a), offset(b)]))).collect()
}

pub fn open_cells(board: &Board) -> Vec<Cell> {
    let (width, height) = board.grid().size().unwrap();
    let cells = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| Cell::new(x, y)));
    cells.filter(|&cell| board.grid().is_open(cell)).collect()
}

/// Random walls, which leave at least one cell open.
pub fn flat_grid(rng: &mut Rng, width: u32, height: u32) -> Grid {
    let percent = pick(rng, &[0, 5, 15, 25, 35]);
    let spared = Cell::new(rng.i32(0..width as i32), rng.i32(0..height as i32));
    Grid::from_fn(width, height, |cell| cell == spared || rng.u8(..100) >= percent).unwrap()
}

/// A random grid with sides of at most `longest`. Each wrapping is as likely as none.
pub fn grid(rng: &mut Rng, longest: u32) -> Grid {
    let width = rng.u32(1..=longest);
    let height = rng.u32(1..=longest);
    let grids = wrappings(flat_grid(rng, width, height));
    pick(rng, &grids)
}

pub fn offset(rng: &mut Rng, reach: i32) -> (i32, i32) {
    (rng.i32(-reach..=reach), rng.i32(-reach..=reach))
}

pub fn several<T: Clone>(rng: &mut Rng, options: &[T], count: usize) -> Vec<T> {
    (0..count).map(|_| pick(rng, options)).collect()
}

/// One start as often as several, which may repeat.
pub fn starts(rng: &mut Rng, cells: &[Cell]) -> Vec<Cell> {
    let count = pick(rng, &[1, 1, 2, 3]);
    several(rng, cells, count)
}
