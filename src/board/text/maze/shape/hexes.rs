//! Hexes, drawn with each row half a cell off the one above.

use super::{Code, Read, Row, pad};
use crate::{CellMap, Stagger, board::text::maze::symbols::WALL};

/// The rows in the columns where they are drawn, with walls beside those that are short. `None` if they are
/// not drawn so, or are a rhombus that leans right, which is in axial coordinates as it stands.
pub fn staggered(rows: &[&Row]) -> Option<Read<(CellMap<Code>, Stagger)>> {
    let indents = Vec::from_iter(rows.iter().map(|row| row.indent.len()));
    let are_spaces = rows.iter().all(|row| row.indent.bytes().all(|byte| byte == b' '));
    let half = indents[0].abs_diff(*indents.get(1)?);
    let widest_gap = rows.iter().map(|row| row.gap).max()?;
    let is_rhombus = indents.is_sorted() && rows.iter().all(|row| row.len() == rows[0].len());
    let is_even = indents.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == half);
    if !are_spaces || is_rhombus || !is_even || !(1..=widest_gap.max(1)).contains(&half) {
        return None;
    }

    let least = *indents.iter().min()?;
    let halves = |indent: usize| (indent - least) / half;
    let placed = Vec::from_iter(rows.iter().map(|row| (halves(row.indent.len()) / 2, &*row.cells)));
    let width = placed.iter().map(|(column, cells)| column + cells.len()).max()?;
    let stagger = if halves(indents[0]) % 2 == 0 { Stagger::OddRows } else { Stagger::EvenRows };
    Some(pad(rows[0].line, &placed, width, WALL).map(|map| (map, stagger)))
}
