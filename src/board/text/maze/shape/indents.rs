//! Whether the indents of rows are only layout.
//!
//! Hexagons are drawn with each row half a cell off the one above. Dropping those indents leaves
//! axial coordinates if every row moves to the right, and otherwise joins the wrong cells.

use super::{Read, Row, ensure};

pub fn check(rows: &[&Row]) -> Read<()> {
    let column = |row: &&Row| Some(row.indent.matches(row.form().1.and(row.separator)?).count());
    let first = rows.iter().find_map(column);
    for row in rows {
        let is_aligned = column(row).is_none_or(|own| Some(own) == first);
        ensure(is_aligned, row.line, "this row starts in another column than the rows above")?;
    }
    let shifts = Vec::from_iter(rows.array_windows().map(|[above, row]| shift(above, row)));
    let Some(moved) = shifts.iter().position(|&shift| shift != Some(0)) else { return Ok(()) };
    let later = shifts.len() - 1;
    let moves = shifts.iter().filter(|&&shift| shift != Some(0)).count();
    // A string literal may begin with its first row, from which the others then hang.
    let hangs = rows[0].indent.is_empty() && shifts[0] > Some(rows[1].gap + 1);
    let only_first_differs = moved == 0 && moves == 1 && (later > 0 || hangs);
    let slants = |at: usize| (Some(1)..=Some(rows[at + 1].gap)).contains(&shifts[at]);
    let is_rhombus = (1..=later).all(slants) && (slants(0) || hangs && later > 1);
    // One row pushed aside moves twice. Without gaps it cannot be by half a cell.
    let is_slip = rows.iter().all(|row| row.gap == 0) && moves <= later.min(2);
    let problem = "this row has another indent than the one above; indent all rows alike or, for hexes \
        that are staggered by spaces of half a cell, use `Legend::hexes`";
    let Row { line, indent, .. } = rows[moved + 1];
    ensure(only_first_differs || is_rhombus || is_slip, &line[indent.len()..], problem)
}

/// The columns that a row adds to the indent of the one `above`, if it has all of that.
fn shift(above: &Row, row: &Row) -> Option<usize> {
    let mut blanks = row.indent.matches(char::is_whitespace);
    let has_all = above.indent.matches(char::is_whitespace).all(|own| blanks.next() == Some(own));
    has_all.then(|| blanks.map(|blank| if blank == "\t" { 8 } else { 1 }).sum())
}
