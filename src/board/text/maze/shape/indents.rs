//! Whether the indents of rows are only layout.
//!
//! Hexagons are drawn with each row half a cell off the one above. Dropping those indents leaves
//! axial coordinates if every row moves to the right, and otherwise joins the wrong cells.

use super::{Fault, Read, Row, ensure};

/// How a row's indent compares with that of the row above.
#[derive(Clone, Copy, PartialEq)]
enum Drift {
    Level,
    /// To the right, by less than the distance between two cells.
    Slant,
    /// From no indent to more than a cell, as where a string literal begins with its first row.
    Hanging,
    Other,
}

pub fn check(rows: &[&Row]) -> Read<()> {
    let column = |row: &&Row| Some(row.indent.matches(row.form().1.and(row.separator)?).count());
    let first = rows.iter().find_map(column);
    for row in rows {
        let is_aligned = column(row).is_none_or(|own| Some(own) == first);
        ensure(is_aligned, row.line, "this row starts in another column than the rows above")?;
    }
    let drifts = Vec::from_iter(rows.windows(2).map(|pair| drift(pair[0].indent, pair[1])));
    let Some(first_shift) = drifts.iter().position(|&drift| drift != Drift::Level) else {
        return Ok(());
    };
    let (second, later) = (drifts[0], &drifts[1..]);
    let later_are = |kind| later.iter().all(|&drift| drift == kind);
    let only_first_differs =
        later_are(Drift::Level) && (!later.is_empty() || second == Drift::Hanging);
    let is_rhombus = later_are(Drift::Slant)
        && (second == Drift::Slant || second == Drift::Hanging && later.len() > 1);
    // One row pushed aside shifts twice. Without gaps it cannot be by half a cell.
    let shifts = drifts.iter().filter(|&&drift| drift != Drift::Level).count();
    let is_slip = rows.iter().all(|row| row.gap == 0) && shifts <= later.len().min(2);
    if only_first_differs || is_rhombus || is_slip {
        return Ok(());
    }
    let row = rows[first_shift + 1];
    let problem = "this row has another indent than the one above; indent all rows alike or, for hexes \
        that are staggered by spaces of half a cell, use `Legend::hexes`";
    Err(Fault::at(&row.line[row.indent.len()..], problem))
}

fn drift(above: &str, row: &Row) -> Drift {
    let mut blanks = row.indent.chars().filter(|symbol| symbol.is_whitespace());
    let mut old = above.chars().filter(|symbol| symbol.is_whitespace());
    if !old.all(|blank| blanks.next() == Some(blank)) {
        return Drift::Other;
    }
    let has_tab = blanks.clone().any(|blank| blank == '\t');
    match blanks.count() {
        0 => Drift::Level,
        added if added <= row.gap && !has_tab => Drift::Slant,
        added if added > row.gap + 1 && above.is_empty() => Drift::Hanging,
        _ => Drift::Other,
    }
}
