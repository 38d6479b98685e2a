//! From the rows of one maze to a rectangle of cells.

mod hexes;
mod indents;
mod margins;

use super::Maze;
use super::blocks;
use super::cases::Case;
use super::header::Header;
use super::legend::Legend;
use super::row::Row;
use super::symbols::{Code, Symbols};
use crate::CellMap;
use crate::board::text::fault::{Fault, Read, check_size};

/// The floors of a maze, of which a flat one has one.
pub fn floors(case: &Case, legend: &Legend, symbols: &Symbols) -> Read<Vec<Maze>> {
    let header = case.header.as_ref();
    let filled = Vec::from_iter(case.rows.iter().filter(|row| row.has_cells()));
    let (map, stagger) = if symbols.has_blank_floor {
        (Some(margins::frame(case.rows, header, symbols)?), None)
    } else {
        legend.has_hexes.then(|| hexes::staggered(&filled)).flatten().transpose()?.unzip()
    };
    // Rows that are a rectangle already need no copy.
    let cells = match &map {
        Some(map) => Vec::from_iter(map.rows()),
        None => rectangle(&filled, header, symbols)?,
    };

    let longest = filled.iter().map(|row| row.len()).max().filter(|_| stagger.is_some());
    let size = header
        .map(|header| header.fit(longest.unwrap_or(cells[0].len()), cells.len()))
        .transpose()?;
    let rows = size.map_or(cells.len(), |size| size.rows as usize);
    if rows < cells.len() {
        check_levels(case.rows, rows)?;
        if stagger.is_some() {
            return Err(Fault::at(filled[0].line, "staggered rows cannot have levels"));
        }
    }
    let floor = |cells| Maze { stagger, ..Maze::of(cells, case.wraps, legend, symbols) };
    Ok(cells.chunks(rows).map(floor).collect())
}

/// The cells of rows that can all be seen, and which must therefore be of one length.
pub fn rectangle<'a>(
    rows: &[&'a Row],
    header: Option<&Header>,
    symbols: &Symbols,
) -> Read<Vec<&'a [Code]>> {
    let first = rows[0];
    let mut columns = rows.iter().filter_map(|row| Some((row.line, row.empty_fields?)));
    if let Some((_, column)) = columns.next()
        && let Some((line, _)) = columns.find(|&(_, other)| other != column)
    {
        return Err(Fault::at(line, "this row starts in another column than the rows above"));
    }
    if let Some(&other) = rows.iter().find(|row| row.len() != first.len()) {
        // A header that agrees with the other row puts the blame on the first.
        let agrees = |header: &Header| header.sizes[0].columns == other.len() as u64;
        let (blamed, right) =
            if header.is_some_and(agrees) { (first, other) } else { (other, first) };
        let problem = format!("{} cells where {} were expected", blamed.len(), right.len());
        return Err(Fault::after(blamed.line, problem));
    }
    check_size(first.line, first.len() as u64, rows.len() as u64)?;
    // Where a space is a cell, nothing before a row's first symbol is an indent.
    if !symbols.has(' ') {
        indents::check(rows)?;
    }
    Ok(rows.iter().map(|row| &*row.cells).collect())
}

/// Blank lines, if there are any, must agree with the header on where the levels end.
fn check_levels(rows: &[Row], height: usize) -> Read<()> {
    let levels = blocks::split(rows, Row::has_cells);
    let filled = |level: &[Row]| level.iter().filter(|row| row.has_cells()).count();
    let Some(level) = levels.iter().find(|level| levels.len() > 1 && filled(level) != height)
    else {
        return Ok(());
    };
    let problem = format!(
        "this level has {} rows, but the header `levels rows columns` says {height}",
        filled(level)
    );
    Err(Fault::at(level[0].line, problem))
}

/// Puts each run of cells at its column of a row of `filler`.
fn pad(place: &str, rows: &[(usize, &[Code])], width: usize, filler: Code) -> Read<CellMap<Code>> {
    check_size(place, width as u64, rows.len() as u64)?;
    let mut codes = vec![filler; width * rows.len()];
    for (row, &(column, cells)) in codes.chunks_mut(width).zip(rows) {
        row[column..][..cells.len()].copy_from_slice(cells);
    }
    Ok(CellMap::of(width as u32, codes))
}
