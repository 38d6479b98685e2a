//! The text of a grid with costs: any `wrap` line, the line `costs`, and rows of numbers with `#` for a wall.

use super::Line;
use super::fields::read_fields;
use super::preamble::wrap_line;
use super::row::is_layout;
use super::values::number;
use crate::board::grid::COSTS;
use crate::{Grid, Result};

/// `None` if the text is not of this kind.
pub fn read(text: &str) -> Option<Result<Grid>> {
    let mut wraps = [false; 2];
    let mut lines = Line::all(text).filter(|line| !line.text.trim_matches(is_layout).is_empty());
    let mut title = lines.next()?;
    if let Some(axes) = wrap_line(title) {
        wraps = axes;
        title = lines.next()?;
    }
    // A maze may have the same title, but no digits.
    let has_digit = |line: Line| line.text.contains(|symbol: char| symbol.is_ascii_digit());
    let has_floor = |line: Line| {
        line.text.split(is_layout).any(|word| word.contains('.') && number::<f64>(word).is_none())
    };
    let is_titled = title.text.trim_matches(is_layout).eq_ignore_ascii_case(COSTS);
    if !(is_titled && lines.clone().any(has_digit)) || lines.any(has_floor) {
        return None;
    }
    let cost = |word: &str| match word {
        "#" => Ok(None),
        _ => number(word).map(Some).ok_or("`#` or a whole number from 0 to 65535".into()),
    };
    let costs = read_fields(text, title.number, cost);
    Some(costs.map(|costs| costs.to_grid(|&cost| cost).wrapping(wraps)))
}
