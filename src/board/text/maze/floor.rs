//! From a rectangle of codes to a flat maze.

use super::{Code, Role, Symbols};
use crate::stencil::Bitboard;
use crate::{Cell, CellMap, Grid, Maze};

impl Maze {
    /// There must be a row, and all of one length.
    pub(super) fn of(rows: &[&[Code]], wraps: [bool; 2], symbols: &Symbols) -> Self {
        let (width, height) = (rows[0].len(), rows.len());
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        let (mut kept, mut alphabet, mut letters) = (Vec::new(), Vec::new(), [0; 256]);
        let field = Bitboard::from_rows(width as u32, height as u32, |y, flags| {
            let row = rows[y as usize];
            symbols.flag_open(row, flags);
            symbols.uncommon(row).for_each(|(x, code)| {
                let symbol = symbols.meaning(code);
                match symbol.role {
                    Role::Wall => flags[x] = 0,
                    Role::Start => starts.push(Cell::new(x as i32, y)),
                    Role::End => ends.push(Cell::new(x as i32, y)),
                    Role::Floor | Role::Kept => {}
                }
                if symbol.is_kept {
                    let letter = &mut letters[usize::from(code)];
                    if *letter == 0 {
                        alphabet.push(symbol.first);
                        *letter = alphabet.len() as u8;
                        kept.resize(width * height, 0);
                    }
                    kept[y as usize * width + x] = *letter;
                }
            });
        });
        let cost = |cell: Cell| match symbols.meaning(rows[cell.y as usize][cell.x as usize]) {
            own if own.role == Role::Kept => Some(own.first.to_digit(10).unwrap_or(1) as u16),
            own => (own.role != Role::Wall).then_some(1),
        };
        let grid = match symbols.legend.has_costs {
            true => Grid::of_costs(width as u32, height as u32, cost).wrapping(wraps),
            false => Grid::of(field).wrapping(wraps),
        };
        let kept = (!kept.is_empty()).then(|| CellMap::of(width as u32, kept));
        Self { grid, starts, ends, kept, alphabet, thin_walls: None, stagger: None }
    }
}
