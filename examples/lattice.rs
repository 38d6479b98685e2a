//! Four famous sequences count lattice walks, and each is a few offsets and a region.

use moveset::{BigCount, Board, Cell, Grid, ModalBoard, Rule, walks};

const TERMS: u32 = 12;

fn show(name: &str, terms: impl IntoIterator<Item = BigCount>) {
    let terms: Vec<String> = terms.into_iter().map(|term| term.to_string()).collect();
    println!("{name}: {}", terms.join(", "));
}

fn main() -> moveset::Result<()> {
    let origin = Cell::new(0, 0);
    // No walk that comes back gets as far as the other edges, so this stands for the quadrant.
    let quadrant = Grid::open(TERMS, TERMS)?;
    let excursions = |offsets: &[(i32, i32)]| {
        let board = Board::new(quadrant.clone(), Rule::offsets(offsets.iter().copied()));
        let counts = walks(&board, origin).to(&origin).counts(2 * u64::from(TERMS - 1));
        counts.map(|counts| counts.into_iter().step_by(2))
    };
    show("Catalan", excursions(&[(1, 0), (-1, 0)])?);
    show("Gessel", excursions(&[(1, 0), (-1, 0), (1, 1), (-1, -1)])?);

    // These paths have many lengths, and none can loop.
    let board = Board::new(quadrant.clone(), Rule::offsets([(1, 0), (0, 1), (1, 1)]));
    let to_diagonal = |n| walks(&board, origin).to(&Cell::new(n, n)).count_paths();
    show("Delannoy", (0..TERMS as i32).map(to_diagonal).collect::<Result<Vec<_>, _>>()?);

    // Pólya's walks in three dimensions that come home. Each floor of the stack is a mode.
    let floors = vec![Grid::open(2 * TERMS, 2 * TERMS)?; 2 * TERMS as usize];
    let space = ModalBoard::stack(floors, &Rule::orthogonal())?;
    let home = (Cell::new(TERMS as i32, TERMS as i32), TERMS as usize);
    let returns = walks(&space, home).to(&home).counts(2 * u64::from(TERMS - 1))?;
    show("Pólya", returns.into_iter().step_by(2));
    Ok(())
}
