//! Mazes as programs print them: a list of lists of symbols, or a list of strings.

use super::{Read, Row, Section, Symbols, ensure, sections, titles::numbers};
use crate::board::text::{fields, filled_lines, lines, lists, offset};

/// The sections of a text that ends in a list, or else of its lines.
pub fn split<'t>(text: &'t str, symbols: &Symbols) -> Read<Vec<Section<'t>>> {
    let Some((titles, arguments)) = find(text, symbols) else {
        return Ok(sections::split(lines(text), symbols));
    };
    let list = only_table(arguments, symbols)?;
    let rows = lists::rows(list)?;
    let is_only = list.rfind('[') == Some(0);
    let items = Vec::from_iter(fields::split(lists::inside(rows[0], false)?));
    let is_string = |item: &&str| {
        let opening = list[..offset(list, item)].chars().next_back();
        opening.is_some_and(|quote| fields::QUOTES.contains(&quote) && !item.contains(quote))
    };
    let has_long = items.iter().any(|item| symbols.code_of_field(item).is_none());
    if is_only && has_long && items.iter().all(is_string) {
        return Ok(sections::split(titles.into_iter().chain(items), symbols));
    }
    let unknown = |field| fields::fault(field, &format!("one of {}", symbols.list(None)));
    let code = |field| symbols.code_of_field(field).ok_or_else(|| unknown(field));
    let row = |row: &'t str| {
        let may_end_in_floor = symbols.has(' ') && row.ends_with(",  ]");
        ensure(!may_end_in_floor, row, "this row may end in a space; put its cells in quotes")?;
        let codes = fields::split(lists::inside(row, is_only)?).map(code);
        Ok(Row::of(row, codes.collect::<Read<_>>()?))
    };
    let rows = rows.into_iter().map(row).collect::<Read<_>>()?;
    Ok(vec![Section { has_bounds: true, ..Section::new(titles, rows) }])
}

/// If the text ends in brackets, the lines above the first of them, and the rest.
fn find<'t>(text: &'t str, symbols: &Symbols) -> Option<(Vec<&'t str>, &'t str)> {
    let last_line =
        text.trim_end_matches(['}', ' ', '\r', '\n']).trim_end().rsplit(['\n', '\r']).next()?;
    if symbols.has('[') || symbols.has(']') || !last_line.contains(']') {
        return None;
    }
    let (above, rest) = text.split_at(text.find('[')?);
    let titles = Vec::from_iter(filled_lines(&above[..above.rfind(['\n', '\r']).unwrap_or(0)]));
    let is_row = |line| numbers(line).len() != 2 && Row::read(line, symbols).is_ok();
    (!filled_lines(above).any(is_row)).then_some((titles, rest))
}

/// The list that is the maze. Flat ones may stand beside it, as in `entrance = [1, 2]`.
fn only_table<'t>(arguments: &'t str, symbols: &Symbols) -> Read<&'t str> {
    let list = |part: &'t str| part.get(part.find('[')?..=part.rfind(']')?);
    let mut lists =
        Vec::from_iter(arguments.split(|own| own == '=' && !symbols.has('=')).filter_map(list));
    if lists.len() > 1 {
        lists.retain(|list| list[1..].contains(['[', '"', '\'']));
    }
    ensure(lists.len() == 1, arguments, "one closed list must be the maze; remove any others")
        .map(|()| lists[0])
}
