//! From the rows of one maze to a rectangle of cells.

mod hexes;
mod indents;
mod margins;

use super::{Code, Fault, Header, Maze, Read, Row, Section, Symbols, blocks, check_size, ensure};
use crate::CellMap;

/// The floors of a maze, of which a flat one has one.
pub fn floors(case: &Section, symbols: &Symbols) -> Read<Vec<Maze>> {
    let (header, filled) = (case.header.as_ref(), case.filled());
    let (map, stagger) = if symbols.has_blank_floor() && !case.has_bounds {
        (Some(margins::frame(&case.rows, header, symbols)?), None)
    } else {
        symbols.legend.has_hexes.then(|| hexes::staggered(&filled)).flatten().transpose()?.unzip()
    };
    // Rows that are a rectangle already need no copy.
    let cells = match &map {
        Some(map) => Vec::from_iter(map.rows()),
        None => rectangle(&filled, header, symbols)?,
    };

    let longest = filled.iter().map(|row| row.len()).max().filter(|_| stagger.is_some());
    let size = header.map(|header| header.fit(longest.unwrap_or(cells[0].len()), cells.len()));
    let rows = size.transpose()?.map_or(cells.len(), |size| size.rows);
    if rows < cells.len() {
        let is_plain = stagger.is_none() && case.walls.is_none();
        ensure(is_plain, filled[0].line, "staggered rows and thin walls cannot have levels")?;
        check_levels(&case.rows, rows)?;
    }
    let plain = cells.chunks(rows).map(|cells| Maze::of(cells, case.wraps, symbols));
    Ok(plain.map(|floor| Maze { stagger, thin_walls: case.walls.clone(), ..floor }).collect())
}

/// The cells of rows that can all be seen, and which must therefore be of one length.
fn rectangle<'a>(
    rows: &[&'a Row],
    header: Option<&Header>,
    symbols: &Symbols,
) -> Read<Vec<&'a [Code]>> {
    let first = rows[0];
    if let Some(&other) = rows.iter().find(|row| row.len() != first.len()) {
        // A header that agrees with the other row puts the blame on the first.
        let agrees = header.is_some_and(|header| header.sizes[0].width == other.len());
        let (blamed, right) = if agrees { (first, other) } else { (other, first) };
        let problem = format!("{} cells where {} were expected", blamed.len(), right.len());
        return Err(Fault::after(blamed.line, problem));
    }
    check_size(first.line, first.len(), rows.len())?;
    // Where a space is a cell, nothing before a row's first symbol is an indent.
    if !symbols.has(' ') {
        indents::check(rows)?;
    }
    Ok(rows.iter().map(|row| &*row.cells).collect())
}

/// Blank lines, if there are any, must agree with the header on where the levels end.
fn check_levels(rows: &[Row], height: usize) -> Read<()> {
    let levels = blocks::split(rows, Row::has_cells);
    for level in levels.iter().filter(|_| levels.len() > 1) {
        let own = level.iter().filter(|row| row.has_cells()).count();
        let problem = format_args!("this level has {own} rows, but the header says {height}");
        ensure(own == height, level[0].line, problem)?;
    }
    Ok(())
}

/// Puts each run of cells at its column of a row of `filler`.
fn pad(place: &str, rows: &[(usize, &[Code])], width: usize, filler: Code) -> Read<CellMap<Code>> {
    check_size(place, width, rows.len())?;
    let mut codes = vec![filler; width * rows.len()];
    for (row, &(column, cells)) in codes.chunks_mut(width).zip(rows) {
        row[column..][..cells.len()].copy_from_slice(cells);
    }
    Ok(CellMap::of(width as u32, codes))
}
