//! The lines that are no rows: titles, numbers and `wrap` lines.

use std::collections::HashSet;

use super::row::{SEPARATORS, is_layout};
use super::{Fault, Row, Symbols, symbols::cells};

/// Markdown's, around a block of code.
const FENCE: &str = "```";

pub fn without_closing_fence<'t>(text: &'t str, symbols: &Symbols) -> &'t str {
    let is_open = |above: &&str| above.contains(FENCE) && above.ends_with(char::is_whitespace);
    let above = text.trim_end().strip_suffix(FENCE).filter(is_open);
    above.filter(|_| !symbols.has('`')).unwrap_or(text)
}

/// The axes that a line such as `wrap x y` names.
pub fn wrap_line(line: &str) -> Option<[bool; 2]> {
    let letters =
        line.to_ascii_lowercase().replace("and", "").replace(is_layout, "").replace([':', '='], "");
    let axes = letters.strip_prefix("wrap").filter(|axes| ["x", "y", "xy", "yx"].contains(axes))?;
    Some([axes.contains('x'), axes.contains('y')])
}

/// The numbers of a line that is at most three numbers, and otherwise none.
pub fn numbers(line: &str) -> Vec<usize> {
    let is_numeric = line.chars().all(|symbol| symbol.is_ascii_digit() || is_layout(symbol));
    let words = line.split(is_layout).take_while(|_| is_numeric).filter(|word| !word.is_empty());
    let numbers = Vec::from_iter(words.take(4).map(|word| word.parse().unwrap_or(usize::MAX)));
    if numbers.len() <= 3 { numbers } else { Vec::new() }
}

/// Whether the line is zeros, or -1 in their place.
pub fn is_closing(line: &str) -> bool {
    numbers(&line.replace("-1", "0")).iter().max() == Some(&0)
}

/// Whether a line cannot be a damaged row of `width` cells: it is mostly symbols that the legend lacks,
/// and is either made of words or of another length.
pub fn is_title(line: &str, width: usize, symbols: &Symbols) -> bool {
    let marks = || cells(line).filter(|cell| !cell.starts_with(is_layout));
    let all = marks().count();
    let unknown = marks().filter(|cell| symbols.exactly(cell).is_none()).count();
    let is_word = |word| HashSet::<_>::from_iter(str::matches(word, char::is_alphabetic)).len() > 2;
    let is_cell = |own: &str| !own.contains(char::is_alphanumeric) && symbols.code(own).is_some();
    let is_one_word_with_cells = !line.trim().contains(' ') && marks().any(is_cell);
    let is_prose = line.split(is_layout).any(is_word) && !is_one_word_with_cells;
    // An editor may have made an ellipsis of three cells of floor.
    let fits = all == width
        || line.contains('…')
        || symbols.space_is_floor() && cells(line).count() == width;
    2 * unknown > all
        && !marks().all(|cell| symbols.in_any_case(cell).is_some())
        && !has_damaged_field(line, width, symbols)
        && (!fits || is_prose || line.trim_start().starts_with(FENCE))
}

/// Whether the line has `width` fields, at least half of them symbols or failed sums, such as `#N/A` and `nan`.
pub fn has_damaged_field(line: &str, width: usize, symbols: &Symbols) -> bool {
    let is_separator = |symbol: char| SEPARATORS.contains(&symbol);
    let is_cell = |field: &&str| {
        matches!(field.as_bytes(), [b'#', b'A'..=b'Z', ..])
            || field.parse::<f64>().is_ok_and(|value| !value.is_finite())
            || symbols.code_of_field(field).is_some()
    };
    [is_separator, is_layout].into_iter().any(|splits| {
        let fields = line.split(splits).map(|field| field.trim_matches(is_layout));
        let fields = fields.filter(|field| !field.is_empty());
        let known = fields.clone().filter(is_cell).count();
        fields.count() == width && 2 * known >= width
    })
}

/// What is wrong with a line that had to be a row.
pub fn not_a_row(line: &str, symbols: &Symbols) -> Fault {
    let misfit = || Fault::at(line, "this line fits the rest neither as a row nor as a header");
    Row::read(line, symbols).err().unwrap_or_else(misfit)
}
