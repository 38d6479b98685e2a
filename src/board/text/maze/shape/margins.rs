//! Where a maze ends when blanks are floor.
//!
//! Nobody can see the blanks around a maze, and as floor they would open a way round it. So they are
//! dropped, unless a header counts them. Where they look deliberate and lie beside an open cell,
//! either reading may be the wrong one, and that is an error.

use super::pad;
use crate::CellMap;
use crate::board::text::fault::{Fault, Read};
use crate::board::text::maze::header::{Header, Size};
use crate::board::text::maze::legend::Role;
use crate::board::text::maze::row::{Row, is_layout};
use crate::board::text::maze::symbols::{Code, FLOOR, Symbols};

/// The part of some rows that can be seen.
struct Bounds<'a, 't> {
    rows: &'a [Row<'t>],
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

/// The part of the rows that is the maze.
pub fn frame(rows: &[Row], header: Option<&Header>, symbols: &Symbols) -> Read<CellMap<Code>> {
    check_separators(rows)?;
    let (top, bottom) =
        span(rows, Row::is_visible).or(span(rows, Row::has_cells)).unwrap_or_default();
    let visible = || rows.iter().filter(|row| row.is_visible()).map(|row| &row.visible);
    let left = visible().map(|columns| columns.start).min().unwrap_or(0);
    let right = visible().map(|columns| columns.end).max().unwrap_or(0);
    let bounds = Bounds { rows, top, bottom, left, right };
    let within = &rows[top..bottom];

    if let Some(header) = header {
        let fitted = |&size: &Size| {
            Some((bounds.fit_rows(size.height())?, bounds.fit_columns(header, size.columns)?))
        };
        let misfit =
            || header.misfit(right - left, within.iter().filter(|row| row.has_cells()).count());
        // A size that needs no blank to be added or dropped comes first.
        let lens = Vec::from_iter(rows.iter().map(Row::len).filter(|&len| len > 0));
        let is_exact = |size: &&Size| {
            lens.len() as u64 == size.height() && lens.iter().all(|&len| len as u64 == size.columns)
        };
        let (rows, columns) = header
            .sizes
            .iter()
            .filter(is_exact)
            .chain(&header.sizes)
            .find_map(fitted)
            .ok_or_else(misfit)?;
        return cut(&rows, columns);
    }
    if let Some(short) = within.iter().find(|row| !row.is_visible() && row.len() < right) {
        let problem = "this empty line may be a row of floor, only spacing, or the gap between two mazes; \
            give each maze the header `rows columns`";
        return Err(Fault::at(short.line, problem));
    }
    let map = cut(&Vec::from_iter(within), (left, right))?;
    bounds.check_edges(&map, symbols).map(|()| map)
}

/// From the first row that passes `test` to just past the last.
fn span<'t>(rows: &[Row<'t>], test: fn(&Row<'t>) -> bool) -> Option<(usize, usize)> {
    Some((rows.iter().position(test)?, rows.iter().rposition(test)? + 1))
}

fn cut(rows: &[&Row], (left, right): (usize, usize)) -> Read<CellMap<Code>> {
    let cells = rows.iter().map(|row| (0, &row.cells[left.min(row.len())..right.min(row.len())]));
    pad(rows[0].line, &Vec::from_iter(cells), right - left, FLOOR)
}

/// Rows may be short here, so their lengths would not show that a tab stands for spaces.
fn check_separators(rows: &[Row]) -> Read<()> {
    let has_unseparated = rows.iter().any(|row| row.separator.is_none() && row.visible.end > 1);
    let mut separated = rows.iter().filter(|row| row.is_visible() && has_unseparated);
    let Some((line, separator)) = separated.find_map(|row| Some((row.line, row.separator?))) else {
        return Ok(());
    };
    let problem = format!("found the separator {separator:?}, which other rows lack");
    let fault = Fault::at(&line[line.find(separator).unwrap_or(0)..], problem);
    Err(fault.with_hint("replace it with spaces, or add it to the legend"))
}

impl<'a, 't> Bounds<'a, 't> {
    /// Takes in as many blank lines as make `height` rows, if there is a plain way to.
    fn fit_rows(&self, height: u64) -> Option<Vec<&'a Row<'t>>> {
        let (first, end) = span(self.rows, Row::has_cells)?;
        let readings = [self.top..self.bottom, first..end].into_iter().flat_map(|lines| {
            let all = self.rows[lines].iter();
            [Vec::from_iter(all.clone()), Vec::from_iter(all.filter(|row| row.has_cells()))]
        });
        let mut readings = readings.map(|mut rows| {
            while first == self.top
                && rows.len() as u64 > height
                && rows.pop_if(|row| !row.is_visible()).is_some()
            {}
            rows
        });
        readings.find(|rows| height > 0 && rows.len() as u64 == height)
    }

    /// Takes in as many blank columns as make `width`.
    fn fit_columns(&self, header: &Header, width: u64) -> Option<(usize, usize)> {
        // An indent that the header shares is not floor.
        let indent = header.line.bytes().take_while(|&byte| byte == b' ').count();
        let left = if indent <= self.left { indent } else { 0 };
        // Editors trim the floor from the ends of lines. The text bounds how much.
        let bytes: usize = self.rows.iter().map(|row| row.line.len()).sum();
        match usize::try_from(width).ok()? {
            width if (self.right - left..=bytes).contains(&width) => Some((left, left + width)),
            width => (width == self.right - self.left).then_some((self.left, self.right)),
        }
    }

    /// Refuses dropped blanks that may have been meant as a way along the edge of `map`.
    fn check_edges(&self, map: &CellMap<Code>, symbols: &Symbols) -> Read<()> {
        let is_open = |&code: &Code| symbols.meaning(code).role != Role::Wall;
        let top = &self.rows[self.top];
        let is_even = self.rows.iter().all(|row| !row.is_visible() || row.len() == top.len());
        let above = self.rows[..self.top].iter().rfind(|row| row.has_cells());
        let below = self.rows[self.bottom..].iter().find(|row| row.has_cells());
        for (blank, edge) in
            [above.zip(map.rows().next()), below.zip(map.rows().last())].into_iter().flatten()
        {
            if is_even && blank.len() == top.len() && edge.iter().any(is_open) {
                return Err(ambiguous(blank.line, "this line of blanks may be a row"));
            }
        }
        if self.left > 0 && map.rows().any(|row| is_open(&row[0])) {
            return Err(ambiguous(top.line, "the blanks that indent every row may be a column"));
        }
        if is_even && top.len() > self.right && map.rows().any(|row| is_open(&row[row.len() - 1])) {
            let trailing = &top.line[top.line.trim_end_matches(is_layout).len()..];
            return Err(ambiguous(trailing, "the trailing blanks of every row may be a column"));
        }
        Ok(())
    }
}

fn ambiguous(blanks: &str, what: &str) -> Fault {
    let fault = Fault::at(blanks, format!("{what} of floor, with a way round the maze"));
    fault.with_hint("remove the blanks, or add the header `rows columns`")
}
