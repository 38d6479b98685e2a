//! From rows of text to a grid.
//!
//! The rows are measured and checked before the grid is allocated, and then read again.

use super::Line;
use super::blocks::{Blocks, SPLIT_THEM};
use super::indents::Indents;
use super::legend::Role;
use super::margins::Margins;
use super::preamble::{is_plainly_a_title, numbers};
use super::row::{Cells, Row};
use super::symbols::{Symbol, Symbols};
use crate::board::{Cell, Grid};
use crate::stencil::{Bitboard, bits};
use crate::{Error, Result};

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

    fn check_fit(self, frame: Extent) -> Result<()> {
        let Self { line, rows, columns } = self;
        let Extent { width, height, .. } = frame;
        if (rows, columns) == (height, width) {
            return Ok(());
        }
        let problem = format!(
            "the header says {rows} rows of {columns}, the maze has {height} rows of {width}"
        );
        let error = line.error(line.text.trim_start(), problem);
        let may_be_several = columns == width && height > rows + 1;
        Err(if may_be_several { suggest_several(error) } else { error })
    }
}

/// The part of the text that is the maze.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub first_line: usize,
    /// How many blank cells to drop from the start of each row.
    pub left: usize,
    pub width: u64,
    pub height: u64,
    /// Whether empty lines between the rows are rows of floor.
    pub keeps_empty_lines: bool,
}

pub struct Sheet<'a, 't, L> {
    lines: L,
    legend: &'a Symbols,
    pub frame: Extent,
    pub blocks: Blocks,
    /// The blanks that were dropped, if no header said to.
    margins: Option<Margins<'t>>,
}

impl<'a, 't, L: Iterator<Item = Line<'t>> + Clone> Sheet<'a, 't, L> {
    /// `None` if there is neither a row nor a header.
    pub fn measure(lines: L, header: Option<Header>, legend: &'a Symbols) -> Result<Option<Self>> {
        header.map(Header::check_limit).transpose()?;
        let mut blocks = Blocks::new(legend.has_blank_floor());
        let mut margins = None;
        let frame = if legend.has_blank_floor() {
            let margins = margins.insert(Margins::default());
            for line in lines.clone() {
                let row = read_row(line, legend)?;
                let visible = row.visible(legend);
                if visible.is_some() {
                    blocks.add(line);
                }
                margins.add(line, &row, visible);
            }
            margins.frame(header)?
        } else {
            measure_rectangle(lines.clone(), header, legend, &mut blocks)?
        };
        header.map(|header| header.check_fit(frame)).transpose()?;
        if frame.height == 0 {
            return Ok(None);
        }
        Grid::check_size(frame.width, frame.height).map_err(|error| Error::Parse {
            line: frame.first_line,
            column: 1,
            problem: error.to_string(),
        })?;
        let margins = margins.filter(|_| header.is_none());
        Ok(Some(Self { lines, legend, frame, blocks, margins }))
    }

    /// Makes the grid, and calls `note` for each cell that is more than wall or floor.
    pub fn read(&self, mut note: impl FnMut(Cell, Symbol)) -> Result<Bitboard> {
        let Extent { first_line, left, keeps_empty_lines, .. } = self.frame;
        let (width, height) = (self.frame.width as u32, self.frame.height as u32);
        let mut field = Bitboard::blocked(width, height);
        let mut open = vec![[0; 8]; width.div_ceil(64) as usize];
        let mut y = 0;
        for line in self.lines.clone().skip_while(|line| line.number < first_line) {
            let row = Row::read(line, self.legend)?;
            if y == height || row.len() == 0 && !keeps_empty_lines {
                continue;
            }
            let columns = left.min(row.len())..(left + width as usize).min(row.len());
            let mut visit = |x: usize, symbol| note(Cell::new(x as i32, y as i32), symbol);
            open.fill([!0; 8]);
            match &row.cells {
                Cells::Ascii(text) => {
                    let text = &text[columns];
                    self.legend.scan(text, |first, walls, others| {
                        open[first / 64] = (!walls).to_le_bytes();
                        for x in bits(others).map(|bit| first + bit) {
                            if let Some(symbol) = self.legend.look_up(text.as_bytes()[x].into()) {
                                visit(x, symbol);
                            }
                        }
                        true
                    });
                }
                Cells::Decoded(symbols) => {
                    for (x, &symbol) in symbols[columns].iter().enumerate() {
                        let is_wall = symbol.role == Role::Wall;
                        open.as_flattened_mut()[x / 8] &= !(u8::from(is_wall) << (x % 8));
                        if !matches!(symbol.role, Role::Wall | Role::Floor) {
                            visit(x, symbol);
                        }
                    }
                }
            }
            let octets = &mut open.as_flattened_mut()[..width.div_ceil(8) as usize];
            octets[octets.len() - 1] &= u8::MAX >> (width.wrapping_neg() % 8);
            field.open_row(y, octets.iter().copied());
            y += 1;
        }
        self.margins.as_ref().map(|margins| margins.check_edges(&field)).transpose()?;
        Ok(field)
    }
}

/// Measures rows whose every cell can be seen, and which must therefore be of one length.
fn measure_rectangle<'t>(
    lines: impl Iterator<Item = Line<'t>>,
    header: Option<Header>,
    legend: &Symbols,
    blocks: &mut Blocks,
) -> Result<Extent> {
    let mut frame = Extent::default();
    let mut first = None;
    let mut empty_fields = None;
    let mut indents = Indents::default();
    // An unknown symbol further down explains more than a row of the wrong length.
    let mut misfit = None;
    for line in lines {
        let row = read_row(line, legend)?;
        if row.len() == 0 {
            continue;
        }
        if row.empty_fields.is_some_and(|empty| empty != *empty_fields.get_or_insert(empty)) {
            return Err(
                line.error(line.text, "this row starts in another column than the rows above")
            );
        }
        let (first_line, first_len) = *first.get_or_insert((line, row.len()));
        if row.len() != first_len && misfit.is_none() {
            // A header that agrees with this row puts the blame on the first.
            let first_is_wrong = header.is_some_and(|header| header.columns == row.len() as u64);
            let (blamed, found, expected) = match first_is_wrong {
                true => (first_line, first_len, row.len()),
                false => (line, row.len(), first_len),
            };
            let error =
                blamed.error_at_end(format!("{found} cells where {expected} were expected"));
            let may_be_several = blocks.begins_block(line) || numbers(line).len() == 2;
            misfit = Some(if may_be_several { suggest_several(error) } else { error });
        }
        // Where a space is a cell, nothing before a row's first symbol is an indent.
        if !legend.has(' ') {
            indents.add(line, &row);
        }
        blocks.add(line);
        frame.width = first_len as u64;
        frame.height += 1;
        if misfit.is_none() {
            Grid::check_size(frame.width, frame.height)
                .map_err(|error| line.error(line.text, error.to_string()))?;
        }
    }
    misfit.map_or(Ok(()), Err)?;
    indents.check()?;
    Ok(frame)
}

/// Reads a row, and adds the likely cause to an error about a line that is none.
fn read_row<'t>(line: Line<'t>, legend: &Symbols) -> Result<Row<'t>> {
    Row::read(line, legend).map_err(|error| {
        let bare = line.text.trim();
        if bare.starts_with('+') && bare.ends_with('+') && !legend.has('+') {
            with_hint(error, "thin walls between cells are not read, so draw each wall as a cell")
        } else if is_plainly_a_title(line, 0, legend) || matches!(numbers(line).len(), 1 | 2) {
            suggest_several(error)
        } else {
            error
        }
    })
}

fn suggest_several(error: Error) -> Error {
    with_hint(error, &format!("if the text has several mazes or levels, {SPLIT_THEM}"))
}

fn with_hint(mut error: Error, hint: &str) -> Error {
    if let Error::Parse { problem, .. } = &mut error {
        *problem += &format!("; {hint}");
    }
    error
}
