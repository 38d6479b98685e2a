//! What blank lines mean where no header says. They may be only spacing, or may divide the rows into
//! blocks that are separate mazes or the levels of one. Joining those would make ways that do not exist.

use super::legend::Role;
use super::row::Row;
use super::symbols::Symbols;
use crate::board::text::fault::{Fault, Read};

const MARKS: [Role; 2] = [Role::Start, Role::End];

/// The runs of rows that pass `is_filled`. Blank lines that follow every row are only spacing.
pub fn split<'a, 't>(rows: &'a [Row<'t>], is_filled: fn(&Row<'t>) -> bool) -> Vec<&'a [Row<'t>]> {
    let filled = Vec::from_iter((0..rows.len()).filter(|&at| is_filled(&rows[at])));
    let spacing = filled.windows(2).map(|pair| pair[1] - pair[0]).min();
    let runs = filled.chunk_by(|above, below| Some(below - above) == spacing);
    runs.map(|run| &rows[run[0]..=run[run.len() - 1]]).collect()
}

pub fn height(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row.is_visible()).count()
}

fn count(rows: &[Row], role: Role, symbols: &Symbols) -> usize {
    let codes = rows.iter().flat_map(|row| symbols.uncommon(&row.cells));
    codes.filter(|&(_, code)| symbols.meaning(code).role == role).count()
}

/// Whether `test` holds for starts and for ends, of which there must be one or the other.
pub fn marks_are(rows: &[Row], symbols: &Symbols, test: impl Fn(Role, usize) -> bool) -> bool {
    let counts = MARKS.map(|role| (role, count(rows, role, symbols)));
    let mut present = counts.into_iter().filter(|&(_, count)| count > 0).peekable();
    present.peek().is_some() && present.all(|(role, count)| test(role, count))
}

/// Whether `part` has a start and an end, as far as `rows` have.
pub fn has_all_marks_of(part: &[Row], rows: &[Row], symbols: &Symbols) -> bool {
    MARKS.iter().all(|&role| count(part, role, symbols) > 0 || count(rows, role, symbols) == 0)
}

pub fn is_a_maze_a_row(rows: &[Row], symbols: &Symbols) -> bool {
    let has = |row, role| count(std::slice::from_ref(row), role, symbols) > 0;
    let visible = rows.iter().filter(|row| row.is_visible());
    marks_are(rows, symbols, |role, _| visible.clone().all(|row| has(row, role)))
}

/// Refuses blank lines that may separate mazes or levels.
pub fn check_gaps(rows: &[Row], symbols: &Symbols) -> Read<()> {
    let blocks = split(rows, Row::is_visible);
    let gap = match blocks[..] {
        [only] if only.len() > height(only) => {
            let may_be_floor = symbols.has_blank_floor && height(only) > 2;
            (may_be_floor || is_a_maze_a_row(only, symbols)).then(|| &only[1])
        }
        [first, _, ..] => {
            let are_equal = blocks.iter().all(|block| height(block) == height(first));
            let is_undivided =
                |role, all| blocks.iter().any(|block| count(block, role, symbols) == all);
            let above = rows.iter().take_while(|row| !row.is_visible()).count();
            (are_equal || !marks_are(rows, symbols, is_undivided))
                .then(|| &rows[above + first.len()])
        }
        _ => None,
    };
    let problem = "this blank line may separate two mazes, or the levels of a 3-D one; above them, write \
        the number of mazes, or the header `rows columns` or `levels rows columns`";
    gap.map_or(Ok(()), |gap| Err(Fault::at(gap.line, problem)))
}
