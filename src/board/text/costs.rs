//! The text of a grid with costs: any `wrap` line, the line `costs`, and rows of numbers with `#` for a wall.

use super::maze::{is_layout, wrap_line};
use super::values::{number, read_fields};
use super::{lines, offset};
use crate::board::grid::COSTS;
use crate::{Grid, Result};

/// `None` if the text is not of this kind.
pub fn read(text: &str) -> Option<Result<Grid>> {
    let mut lines = lines(text).filter(|line| !line.trim_matches(is_layout).is_empty());
    let first = lines.next()?;
    let (wraps, title) = match wrap_line(first) {
        Some(axes) => (axes, lines.next()?),
        None => ([false; 2], first),
    };
    // A maze may have the same title, but no digits.
    let has_digit = |line: &str| line.contains(|symbol: char| symbol.is_ascii_digit());
    let has_floor = |line: &str| {
        line.split(is_layout).any(|word| word.contains('.') && number::<f64>(word).is_none())
    };
    let is_titled = title.trim_matches(is_layout).eq_ignore_ascii_case(COSTS);
    if !(is_titled && lines.clone().any(has_digit)) || lines.any(has_floor) {
        return None;
    }
    let cost = |word: &str| if word == "#" { Some(None) } else { number(word).map(Some) };
    let rows = &text[offset(text, title) + title.len()..];
    let costs = read_fields(rows, "`#` or a whole number from 0 to 65535", cost);
    let grid = costs.map(|costs| costs.to_grid(|&cost| cost).wrapping(wraps));
    Some(grid.map_err(|fault| fault.locate(text)))
}
