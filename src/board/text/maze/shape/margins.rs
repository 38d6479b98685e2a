//! Where a maze ends when blanks are floor.
//!
//! Nobody can see the blanks around a maze, and as floor they would open a way round it. So they are
//! dropped, unless a header counts them. Where they look deliberate and lie beside an open cell,
//! either reading may be the wrong one, and that is an error.

use std::ops::Range;

use super::{CellMap, Code, Fault, Header, Read, Row, Symbols, ensure, pad};
use crate::board::text::maze::{Role, header::Size, is_layout, symbols::FLOOR};

/// Some rows, and the lines and columns of them that can be seen.
struct Seen<'a> {
    rows: &'a [Row<'a>],
    lines: Range<usize>,
    columns: Range<usize>,
}

/// The part of the rows that is the maze.
pub fn frame(rows: &[Row], header: Option<&Header>, symbols: &Symbols) -> Read<CellMap<Code>> {
    check_separators(rows)?;
    let lines = span(rows, Row::is_visible).or(span(rows, Row::has_cells)).unwrap_or_default();
    let visible = || rows.iter().filter(|row| row.is_visible()).map(|row| &row.visible);
    let left = visible().map(|columns| columns.start).min().unwrap_or(0);
    let right = visible().map(|columns| columns.end).max().unwrap_or(0);
    let within = Vec::from_iter(&rows[lines.clone()]);
    let seen = Seen { rows, lines, columns: left..right };

    if let Some(header) = header {
        let fit = |size: &Size| seen.fit_rows(size.height).zip(seen.fit_columns(header, size));
        let exact = header.sizes.iter().filter(|size| size.is_exactly(rows));
        let misfit =
            || header.misfit(right - left, within.iter().filter(|row| row.has_cells()).count());
        let (rows, columns) = exact.chain(&header.sizes).find_map(fit).ok_or_else(misfit)?;
        return cut(&rows, columns);
    }
    let problem = "this empty line may be a row of floor, only spacing, or the gap between two mazes; \
        give each maze the header `rows columns`";
    for row in &within {
        ensure(row.is_visible() || row.len() >= right, row.line, problem)?;
    }
    let map = cut(&within, left..right)?;
    seen.check_edges(&map, symbols).map(|()| map)
}

/// From the first row that passes `test` to the last.
fn span<'t>(rows: &[Row<'t>], test: fn(&Row<'t>) -> bool) -> Option<Range<usize>> {
    Some(rows.iter().position(test)?..rows.iter().rposition(test)? + 1)
}

fn cut(rows: &[&Row], Range { start, end }: Range<usize>) -> Read<CellMap<Code>> {
    let cells = rows.iter().map(|row| (0, &row.cells[start.min(row.len())..end.min(row.len())]));
    pad(rows[0].line, &Vec::from_iter(cells), end - start, FLOOR)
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

impl<'a> Seen<'a> {
    /// Takes in as many blank lines as make `height` rows, if there is a plain way to.
    fn fit_rows(&self, height: usize) -> Option<Vec<&'a Row<'a>>> {
        let filled = span(self.rows, Row::has_cells)?;
        let may_trim = filled.start == self.lines.start;
        for lines in [self.lines.clone(), filled] {
            let all = self.rows[lines].iter();
            for rows in [Vec::from_iter(all.clone()), all.filter(|row| row.has_cells()).collect()] {
                let last_visible = rows.iter().rposition(|row| row.is_visible()).unwrap_or(0);
                let least = if may_trim { last_visible + 1 } else { rows.len() };
                if (least..=rows.len()).contains(&height) {
                    return Some(rows[..height].into());
                }
            }
        }
        None
    }

    /// Takes in as many blank columns as make the width of `size`.
    fn fit_columns(&self, header: &Header, size: &Size) -> Option<Range<usize>> {
        // An indent that the header shares is not floor.
        let indent = header.line.bytes().take_while(|&byte| byte == b' ').count();
        let left = if indent <= self.columns.start { indent } else { 0 };
        // Editors trim the floor from the ends of lines. The text bounds how much.
        let bytes: usize = self.rows.iter().map(|row| row.line.len() + 1).sum();
        match size.width {
            width if (self.columns.end - left..=bytes).contains(&width) => Some(left..left + width),
            width => (width == self.columns.len()).then(|| self.columns.clone()),
        }
    }

    /// Refuses dropped blanks that may have been meant as a way along the edge of `map`.
    fn check_edges(&self, map: &CellMap<Code>, symbols: &Symbols) -> Read<()> {
        let (Self { rows, lines, columns }, top) = (self, &self.rows[self.lines.start]);
        let is_open = |&code: &Code| symbols.meaning(code).role != Role::Wall;
        let is_even = rows.iter().all(|row| !row.is_visible() || row.len() == top.len());
        let above = rows[..lines.start].iter().rfind(|row| row.has_cells()).zip(map.rows().next());
        let below = rows[lines.end..].iter().find(|row| row.has_cells()).zip(map.rows().last());
        for (blank, edge) in above.into_iter().chain(below) {
            let is_way = is_even && blank.len() == top.len() && edge.iter().any(is_open);
            check_no_way(is_way, blank.line, "this line of blanks may be a row")?;
        }
        let is_way = columns.start > 0 && map.rows().flat_map(<[_]>::first).any(is_open);
        check_no_way(is_way, top.line, "the blanks that indent every row may be a column")?;
        let is_way =
            is_even && top.len() > columns.end && map.rows().flat_map(<[_]>::last).any(is_open);
        let trailing = &top.line[top.line.trim_end_matches(is_layout).len()..];
        check_no_way(is_way, trailing, "the trailing blanks of every row may be a column")
    }
}

fn check_no_way(is_way: bool, blanks: &str, what: &str) -> Read<()> {
    let hint = "remove the blanks, or add the header `rows columns`";
    ensure(!is_way, blanks, format_args!("{what} of floor, with a way round the maze; {hint}"))
}
