//! From rows of text to a grid.
//!
//! The rows are measured and checked before anything is allocated, and then read again.

use super::Line;
use super::legend::{Role, Symbols};
use super::row::Row;
use crate::Result;
use crate::board::{Cell, Grid};
use crate::stencil::{Field, bits};

/// The size that a file claims, and where.
#[derive(Clone, Copy)]
pub struct Header<'t> {
    pub line: Line<'t>,
    pub rows: u64,
    pub columns: u64,
}

impl Header<'_> {
    fn check_limit(self) -> Result<()> {
        Grid::check_size(self.columns, self.rows)
            .map_err(|error| self.line.error(self.line.text.trim_start(), error.to_string()))
    }
}

pub struct Sheet<'a, 't, L> {
    lines: L,
    legend: &'a Symbols,
    pub width: u32,
    pub height: u32,
    /// Whether empty lines between the rows are rows of floor.
    keeps_empty_lines: bool,
    first: Option<Line<'t>>,
}

impl<'a, 't, L: Iterator<Item = Line<'t>> + Clone> Sheet<'a, 't, L> {
    /// `None` if there is neither a row nor a header.
    pub fn measure(lines: L, header: Option<Header>, legend: &'a Symbols) -> Result<Option<Self>> {
        header.map(Header::check_limit).transpose()?;
        let (mut rows, mut width, mut bytes) = (0, 0, 0);
        let (mut first, mut last, mut first_empty) = (None::<(Line, usize)>, 0, None);
        let (mut indent, mut misfit) = (None, None);
        for line in lines.clone() {
            let row = Row::read(line, legend)?;
            if row.len == 0 {
                first_empty = first_empty.or(first.map(|_| line));
                continue;
            }
            if row.empty_fields.is_some_and(|empty| empty != *indent.get_or_insert(empty)) {
                return Err(
                    line.error(line.text, "this row starts in another column than the rows above")
                );
            }
            let (first_line, first_len) = *first.get_or_insert((line, row.len));
            if row.len != first_len && !legend.space_is_floor() {
                // A header that agrees with this row puts the blame on the first.
                let first_is_wrong = header.is_some_and(|header| header.columns == row.len as u64);
                let (line, found, expected) = if first_is_wrong {
                    (first_line, first_len, row.len)
                } else {
                    (line, row.len, first_len)
                };
                misfit.get_or_insert_with(|| {
                    line.error_at_end(format!("{found} cells where {expected} were expected"))
                });
            }
            (rows, width, last, bytes) =
                (rows + 1, width.max(row.len as u64), line.number, bytes + line.text.len() as u64);
            if misfit.is_none() {
                Grid::check_size(width, rows)
                    .map_err(|error| line.error(line.text, error.to_string()))?;
            }
        }
        misfit.map_or(Ok(()), Err)?;

        let first = first.map(|(line, _)| line);
        let spanned = first.map_or(0, |first| (last + 1 - first.number) as u64);
        let mut keeps_empty_lines = false;
        if legend.space_is_floor() {
            match (header, first_empty.filter(|_| spanned > rows)) {
                (Some(header), _) => {
                    keeps_empty_lines = header.rows == spanned;
                    // Editors trim the floor from the ends of lines. The text bounds how much.
                    width = if (width..=bytes).contains(&header.columns) {
                        header.columns
                    } else {
                        width
                    };
                }
                (None, Some(line)) => {
                    let problem = "this empty line may be a row of floor or only spacing; add the header `rows columns`, or fill the row with spaces";
                    return Err(line.error(line.text, problem));
                }
                (None, None) => {}
            }
        }
        let height = if keeps_empty_lines { spanned } else { rows };
        if let Some(Header { line, rows, columns }) =
            header.filter(|header| (header.rows, header.columns) != (height, width))
        {
            let problem = format!(
                "the header says {rows} rows of {columns}, the maze has {height} rows of {width}"
            );
            return Err(line.error(line.text.trim_start(), problem));
        }
        Ok((height > 0).then_some(Self {
            lines,
            legend,
            width: width as u32,
            height: height as u32,
            keeps_empty_lines,
            first,
        }))
    }

    /// Makes the grid, and calls `note` for at least each cell that is more than wall or floor.
    pub fn read(self, mut note: impl FnMut(Cell, char, Role)) -> Result<Field> {
        let (legend, first) = (self.legend, self.first.map_or(0, |line| line.number));
        let (mut field, mut y) = (Field::blocked(self.width, self.height), 0);
        let mut open = vec![[0; 8]; self.width.div_ceil(64) as usize];
        for line in self.lines.skip_while(|line| line.number < first) {
            let row = Row::read(line, legend)?;
            if y == self.height || row.len == 0 && !self.keeps_empty_lines {
                continue;
            }
            let mut visit = |x: usize, symbol: char| match legend.look_up(symbol) {
                Some((_, Role::Wall)) => false,
                found => {
                    found.into_iter().for_each(|(symbol, role)| {
                        note(Cell::new(x as i32, y as i32), symbol, role)
                    });
                    true
                }
            };
            open.fill([!0; 8]);
            if row.symbols.len() == row.len {
                legend.scan(&row.symbols, |first, walls, others| {
                    open[first / 64] = (!walls).to_le_bytes();
                    bits(others)
                        .all(|bit| visit(first + bit, row.symbols.as_bytes()[first + bit].into()))
                });
            } else {
                let walls =
                    row.symbols.chars().enumerate().filter(|&(x, symbol)| !visit(x, symbol));
                walls.for_each(|(x, _)| open.as_flattened_mut()[x / 8] &= !(1 << (x % 8)));
            }
            let octets = &mut open.as_flattened_mut()[..self.width.div_ceil(8) as usize];
            octets[octets.len() - 1] &= u8::MAX >> (self.width.wrapping_neg() % 8);
            field.open_row(y, octets.iter().copied());
            y += 1;
        }
        Ok(field)
    }
}
