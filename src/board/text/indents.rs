//! Whether the indents of rows are only layout.
//!
//! Hexagons are drawn with each row half a cell off the one above. Dropping those indents leaves
//! axial coordinates if every row moves to the right, and otherwise joins the wrong cells.

use super::Line;
use super::row::Row;
use crate::Result;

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

#[derive(Default)]
pub struct Indents<'t> {
    previous: Option<&'t str>,
    /// The shift of the second row.
    second: Option<Drift>,
    /// How many rows follow the second, and how many of those are level and slant.
    later: usize,
    level: usize,
    slant: usize,
    has_gaps: bool,
    /// The first shifted row, and its indent.
    shifted: Option<(Line<'t>, &'t str)>,
}

impl<'t> Indents<'t> {
    pub fn add(&mut self, line: Line<'t>, row: &Row<'t>) {
        self.has_gaps |= row.gap > 0;
        let Some(above) = self.previous.replace(row.indent) else { return };
        let shift = shift(above, row);
        if shift != Drift::Level {
            self.shifted.get_or_insert((line, row.indent));
        }
        if self.second.is_none() {
            self.second = Some(shift);
        } else {
            self.later += 1;
            self.level += usize::from(shift == Drift::Level);
            self.slant += usize::from(shift == Drift::Slant);
        }
    }

    pub fn check(&self) -> Result<()> {
        let Some(((line, indent), second)) = self.shifted.zip(self.second) else { return Ok(()) };
        let only_first_differs =
            self.level == self.later && (self.later > 0 || second == Drift::Hanging);
        let is_rhombus = self.slant == self.later
            && (second == Drift::Slant || second == Drift::Hanging && self.later > 1);
        // One row pushed aside shifts twice. Without gaps it cannot be by half a cell.
        let shifts = self.later - self.level + usize::from(second != Drift::Level);
        let is_slip = !self.has_gaps && shifts <= self.later.min(2);
        if only_first_differs || is_rhombus || is_slip {
            return Ok(());
        }
        let problem = "this row has another indent than the one above, and staggered rows are not read; \
            indent all rows alike, and give hexagons in axial coordinates";
        Err(line.error(&line.text[indent.len()..], problem))
    }
}

fn shift(above: &str, row: &Row) -> Drift {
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
