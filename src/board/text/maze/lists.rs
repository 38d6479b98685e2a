//! Mazes as programs print them: a list of lists of symbols, or a list of strings.

use super::row::Row;
use super::symbols::{Code, Symbols};
use crate::CellMap;
use crate::board::text::fault::Read;
use crate::board::text::fields::read_fields;
use crate::board::text::filled_lines;

/// The brackets that end the text and what they hold, unless rows stand above them.
pub fn find<'t>(text: &'t str, symbols: &Symbols) -> Option<&'t str> {
    let last_line = text.trim_end().rsplit(['\n', '\r']).next()?;
    if symbols.has('[') || symbols.has(']') || !last_line.contains(']') {
        return None;
    }
    let (start, end) = (text.find('[')?, text.rfind(']')?);
    let has_rows_above = filled_lines(&text[..start]).any(|line| Row::read(line, symbols).is_ok());
    text.get(start..=end).filter(|_| !has_rows_above)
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
