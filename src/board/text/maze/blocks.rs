//! What blank lines mean where no header says. They may be only spacing, or may divide the rows into
//! blocks that are separate mazes or the levels of one. Joining those would make ways that do not exist.

use super::{Fault, Read, Role, Row, Section, Symbols};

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

/// The numbers of starts and of ends.
pub fn marks(rows: &[Row], symbols: &Symbols) -> [usize; 2] {
    let codes = || rows.iter().flat_map(|row| symbols.uncommon(&row.cells));
    let count = |role| codes().filter(|&(_, code)| symbols.meaning(code).role == role).count();
    [Role::Start, Role::End].map(count)
}

/// Whether there are starts, and ends.
pub fn kinds(rows: &[Row], symbols: &Symbols) -> [bool; 2] {
    marks(rows, symbols).map(|count| count > 0)
}

pub fn is_a_maze_a_row(rows: &[Row], symbols: &Symbols) -> bool {
    let (all, mut each) = (kinds(rows, symbols), rows.chunks(1).filter(|row| row[0].is_visible()));
    all != [false; 2] && each.all(|row| kinds(row, symbols) == all)
}

/// If blank lines make `count` mazes of a section, leaves it the first and gives the others.
pub fn divide<'t>(section: &mut Section<'t>, count: usize, symbols: &Symbols) -> Vec<Section<'t>> {
    let mut blocks = split(&section.rows, Row::has_cells);
    if let [only] = blocks[..]
        && only.len() > height(only)
        && is_a_maze_a_row(only, symbols)
    {
        blocks = only.chunks(1).filter(|row| row[0].has_cells()).collect();
    }
    if count < 2 || blocks.len() != count || blocks.iter().any(|rows| height(rows) == 0) {
        return Vec::new();
    }
    let own = |rows: &[_]| Section { wraps: section.wraps, ..Section::new(vec![], rows.into()) };
    let mut sections = Vec::from_iter(blocks.into_iter().map(own));
    section.rows = sections.remove(0).rows;
    sections
}

/// Refuses blank lines that may separate mazes or levels.
pub fn check_gaps(rows: &[Row], symbols: &Symbols) -> Read<()> {
    let blocks = split(rows, Row::is_visible);
    let gap = match blocks[..] {
        [only] if only.len() > height(only) => {
            let may_be_floor = symbols.has_blank_floor() && height(only) > 2;
            (may_be_floor || is_a_maze_a_row(only, symbols)).then(|| &only[1])
        }
        [first, _, ..] => {
            let are_equal = blocks.iter().all(|block| height(block) == height(first));
            let all = marks(rows, symbols);
            let holds = |at: usize| blocks.iter().any(|rows| marks(rows, symbols)[at] == all[at]);
            let are_marks_whole = all != [0; 2] && holds(0) && holds(1);
            let above = rows.iter().take_while(|row| !row.is_visible()).count();
            (are_equal || !are_marks_whole).then(|| &rows[above + first.len()])
        }
        _ => None,
    };
    let problem = "this blank line may separate two mazes, or the levels of a 3-D one; above them, write \
        the number of mazes, or the header `rows columns` or `levels rows columns`";
    gap.map_or(Ok(()), |gap| Err(Fault::at(gap.line, problem)))
}
