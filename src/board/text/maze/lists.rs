//! Mazes as programs print them: a list of lists of symbols, or a list of strings.

use super::row::Row;
use super::symbols::{Code, Symbols};
use super::titles::numbers;
use crate::CellMap;
use crate::board::text::fault::Read;
use crate::board::text::fields::read_fields;
use crate::board::text::filled_lines;

/// The lines above the brackets that end the text, and those brackets with what they hold.
pub fn find<'t>(text: &'t str, symbols: &Symbols) -> Option<(Vec<&'t str>, &'t str)> {
    let last_line = text.trim_end().rsplit(['\n', '\r']).next()?;
    if symbols.has('[') || symbols.has(']') || !last_line.contains(']') {
        return None;
    }
    let (above, rest) = text.split_at(text.find('[')?);
    // Other arguments may follow, as in `entrance = [1, 2]`.
    let argument = rest.split(|symbol| symbol == '=' && !symbols.has('=')).next()?;
    let titles = Vec::from_iter(filled_lines(&above[..above.rfind(['\n', '\r']).unwrap_or(0)]));
    let is_row = |line: &&str| numbers(line).len() != 2 && Row::read(line, symbols).is_ok();
    let has_rows_above = filled_lines(above).any(|line| is_row(&line));
    (!has_rows_above).then_some((titles, &argument[..=argument.rfind(']')?]))
}

/// The rows of a list of strings.
pub fn strings<'t>(list: &'t str, symbols: &Symbols) -> Option<Vec<&'t str>> {
    let quote = list.matches(['"', '\'']).next().filter(|_| list.rfind('[') == Some(0))?;
    let strings = Vec::from_iter(list.split(quote).skip(1).step_by(2));
    let mut between = list.split(quote).step_by(2).flat_map(str::chars);
    let is_plain = between.all(|symbol| symbol.is_whitespace() || "[],".contains(symbol));
    (is_plain && strings.iter().any(|string| symbols.code(string).is_none())).then_some(strings)
}

pub fn read(list: &str, symbols: &Symbols) -> Read<CellMap<Code>> {
    read_fields(list, |word| {
        symbols.code_of_field(word).ok_or_else(|| format!("one of {}", symbols.list(None)))
    })
}
