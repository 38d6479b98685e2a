//! Where a maze ends when blanks are floor.
//!
//! Nobody can see the blanks around a maze, and as floor they would open a way round it. So they are
//! dropped, unless a header counts them. Where they look deliberate and lie beside an open cell,
//! either reading may be the wrong one, and that is an error.

use std::ops::Range;

use super::Line;
use super::blocks::SPLIT_THEM;
use super::row::{Row, is_layout};
use super::sheet::{Extent, Header};
use crate::board::Cell;
use crate::stencil::Bitboard;
use crate::{Error, Result};

/// A line and its number of cells.
type Measured<'t> = (Line<'t>, usize);

/// Consecutive lines with nothing to see.
#[derive(Default)]
struct Run<'t> {
    /// How many have cells, and the first and last of those.
    rows: u64,
    first: Option<Measured<'t>>,
    last: Option<Measured<'t>>,
    /// The one with the fewest cells, which may be none.
    shortest: Option<Measured<'t>>,
}

/// The smallest rectangle around the cells that can be seen.
struct Bounds<'t> {
    top: Line<'t>,
    bottom: Line<'t>,
    columns: Range<usize>,
    /// Its lines that have cells.
    rows: u64,
    /// The length of every visible row, if they agree.
    len: Option<usize>,
    shortest_blank: Option<Measured<'t>>,
}

#[derive(Default)]
pub struct Margins<'t> {
    above: Run<'t>,
    bounds: Option<Bounds<'t>>,
    below: Run<'t>,
    bytes: u64,
    /// The first row of separated fields, and its separator.
    separated: Option<(Line<'t>, char)>,
    has_unseparated: bool,
}

fn shorter<'t>(a: Option<Measured<'t>>, b: Option<Measured<'t>>) -> Option<Measured<'t>> {
    a.into_iter().chain(b).min_by_key(|&(_, len)| len)
}

impl<'t> Margins<'t> {
    pub fn add(&mut self, line: Line<'t>, row: &Row, visible: Option<Range<usize>>) {
        let len = row.len();
        self.bytes += line.text.len() as u64;
        let Some(visible) = visible else {
            self.below.shortest = shorter(self.below.shortest, Some((line, len)));
            if len > 0 {
                self.below.rows += 1;
                self.below.first.get_or_insert((line, len));
                self.below.last = Some((line, len));
            }
            return;
        };
        match row.separator {
            Some(separator) => _ = self.separated.get_or_insert((line, separator)),
            None => self.has_unseparated |= visible.end > 1,
        }
        let run = std::mem::take(&mut self.below);
        let Some(bounds) = &mut self.bounds else {
            self.above = run;
            self.bounds = Some(Bounds {
                top: line,
                bottom: line,
                columns: visible,
                rows: 1,
                len: Some(len),
                shortest_blank: None,
            });
            return;
        };
        bounds.bottom = line;
        bounds.columns.start = bounds.columns.start.min(visible.start);
        bounds.columns.end = bounds.columns.end.max(visible.end);
        bounds.rows += run.rows + 1;
        bounds.len = bounds.len.filter(|&common| common == len);
        bounds.shortest_blank = shorter(bounds.shortest_blank, run.shortest);
    }

    /// The part of the text that is the maze.
    pub fn frame(&self, header: Option<Header>) -> Result<Extent> {
        // Rows may be short here, so their lengths would not show that a tab stands for spaces.
        if let Some((line, separator)) = self.separated.filter(|_| self.has_unseparated) {
            let at = line.text.find(separator).unwrap_or(0);
            let problem = format!(
                "found the separator {separator:?}, which other rows lack; replace it with spaces, or add it to the legend"
            );
            return Err(line.error(&line.text[at..], problem));
        }
        let Some(bounds) = &self.bounds else {
            return Ok(header.map_or_else(Extent::default, |header| self.blank_frame(header)));
        };
        let frame = Extent {
            first_line: bounds.top.number,
            left: bounds.columns.start,
            width: bounds.columns.len() as u64,
            height: bounds.rows,
            keeps_empty_lines: false,
        };
        match (header, bounds.shortest_blank) {
            (Some(header), _) => {
                let frame = self.fit_rows(frame, bounds, header.rows).unwrap_or(frame);
                Ok(self.fit_columns(frame, bounds, header))
            }
            (None, Some((line, len))) if len < bounds.columns.end => {
                let problem = format!(
                    "this empty line may be a row of floor, only spacing, or the gap between two mazes; add the header `rows columns`, or {SPLIT_THEM}"
                );
                Err(line.error(line.text, problem))
            }
            (None, _) => Ok(frame),
        }
    }

    /// The frame of a maze that is all blanks.
    fn blank_frame(&self, header: Header) -> Extent {
        let width = header.columns.min(self.bytes);
        Extent { width, height: self.below.rows, ..Extent::default() }
    }

    /// Takes in as many blank lines as make `rows`, if there is a plain way to.
    fn fit_rows(&self, frame: Extent, bounds: &Bounds, rows: u64) -> Option<Extent> {
        let top = self.above.first.map_or(bounds.top, |(line, _)| line).number;
        let bottom = self.below.last.map_or(bounds.bottom, |(line, _)| line).number;
        // The rows above, within and below the bounds, with and without empty lines.
        let with_empty = [
            bounds.top.number - top,
            bounds.bottom.number + 1 - bounds.top.number,
            bottom - bounds.bottom.number,
        ];
        let readings = [
            (true, with_empty.map(|lines| lines as u64)),
            (false, [self.above.rows, bounds.rows, self.below.rows]),
        ];
        if let Some(&(keeps_empty_lines, _)) =
            readings.iter().find(|(_, [_, within, _])| *within == rows)
        {
            return Some(Extent { height: rows, keeps_empty_lines, ..frame });
        }
        let (keeps_empty_lines, _) =
            readings.into_iter().find(|&(_, [above, within, below])| {
                above + within + below == rows
                    || above == 0 && (within..within + below).contains(&rows)
            })?;
        Some(Extent { first_line: top, height: rows, keeps_empty_lines, ..frame })
    }

    /// Takes in as many blank columns as the header asks for.
    fn fit_columns(&self, frame: Extent, bounds: &Bounds, header: Header) -> Extent {
        // An indent that the header shares is not floor.
        let indent = header.line.text.bytes().take_while(|&byte| byte == b' ').count();
        let left = if indent <= frame.left { indent } else { 0 };
        // Editors trim the floor from the ends of lines. The text bounds how much.
        let widths = (bounds.columns.end - left) as u64..=self.bytes;
        match widths.contains(&header.columns) {
            true => Extent { left, width: header.columns, ..frame },
            false => frame,
        }
    }

    /// Refuses dropped blanks that may have been meant as a way along the edge of `field`.
    pub fn check_edges(&self, field: &Bitboard) -> Result<()> {
        let Some(bounds) = &self.bounds else { return Ok(()) };
        let (width, height) = (field.width as i32, field.height as i32);
        let row_is_open = |y| (0..width).any(|x| field.is_open(Cell::new(x, y).point()));
        let column_is_open = |x| (0..height).any(|y| field.is_open(Cell::new(x, y).point()));
        for (nearest, y) in [(self.above.last, 0), (self.below.first, height - 1)] {
            if let Some((line, len)) = nearest
                && bounds.len == Some(len)
                && row_is_open(y)
            {
                return Err(ambiguous(line, line.text, "this line of blanks may be a row"));
            }
        }
        let top = bounds.top;
        if bounds.columns.start > 0 && column_is_open(0) {
            return Err(ambiguous(
                top,
                top.text,
                "the blanks that indent every row may be a column",
            ));
        }
        if bounds.len.is_some_and(|len| len > bounds.columns.end) && column_is_open(width - 1) {
            let trailing = &top.text[top.text.trim_end_matches(is_layout).len()..];
            return Err(ambiguous(
                top,
                trailing,
                "the trailing blanks of every row may be a column",
            ));
        }
        Ok(())
    }
}

fn ambiguous(line: Line, blanks: &str, what: &str) -> Error {
    let fix = "remove the blanks, or add the header `rows columns`";
    line.error(blanks, format!("{what} of floor, with a way round the maze; {fix}"))
}
