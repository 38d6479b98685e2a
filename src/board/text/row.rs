//! Finding the cells in one line.
//!
//! What the legend names is a cell. Spaces, quotes and separators that it does not name are only
//! layout, but a row must be laid out evenly: an uneven gap may be a cell that the legend lacks.

use std::borrow::Cow;

use super::Line;
use super::legend::Symbols;
use crate::Result;
use crate::stencil::bits;

/// The tab comes last, since beside another separator it is only padding.
const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

pub fn is_layout(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '"' || SEPARATORS.contains(&symbol)
}

pub struct Row<'t> {
    /// The symbols alone.
    pub symbols: Cow<'t, str>,
    pub len: usize,
    /// For a row of separated fields, the number of empty ones before the first cell.
    pub empty_fields: Option<usize>,
}

impl<'t> Row<'t> {
    pub fn read(line: Line<'t>, legend: &Symbols) -> Result<Self> {
        let is_padding =
            |symbol: char| (symbol.is_whitespace() || symbol == '"') && !legend.has(symbol);
        let bare = line.text.trim_matches(is_padding);
        // Where spaces are cells, nobody can say how many a tab beside the others stands for.
        if legend.space_is_floor()
            && !legend.has('\t')
            && !bare.is_empty()
            && line.text.starts_with('\t')
            && !bare.contains('\t')
        {
            return Err(
                line.error(line.text, "found a tab where spaces are cells; replace it with spaces")
            );
        }
        let is_cell = |byte: u8| byte.is_ascii() && legend.has(byte.into());
        if legend.scan(bare, |first, _, others| {
            bits(others).all(|bit| is_cell(bare.as_bytes()[first + bit]))
        }) {
            return Ok(Self { symbols: bare.into(), len: bare.len(), empty_fields: None });
        }
        let Some(separator) = SEPARATORS
            .into_iter()
            .find(|&separator| !legend.has(separator) && bare.contains(separator))
        else {
            return Self::unseparated(line, bare, legend);
        };

        // Inside a field a space is a cell only if it stands alone.
        let content =
            |field: &'t str| field.trim_matches(|symbol| symbol == ' ' || is_padding(symbol));
        let mut fields: Vec<&str> = line.text.split(separator).map(content).collect();
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        if let Some(only) =
            fields.iter().find(|field| field.chars().nth(1).is_some()).filter(|_| filled == 1)
        {
            return Self::unseparated(line, only, legend);
        }
        let mut empty_fields = 0;
        if !legend.has(' ') {
            fields.truncate(
                fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1),
            );
            empty_fields = fields.iter().take_while(|field| field.is_empty()).count();
        }
        let mut symbols = String::new();
        for &field in &fields[empty_fields..] {
            match field.char_indices().nth(1) {
                _ if field.is_empty() && legend.has(' ') => symbols.push(' '),
                _ if field.is_empty() => {
                    return Err(line.error(
                        field,
                        format!("an empty field where a cell was expected; {IF_FLOOR}"),
                    ));
                }
                None => symbols.push_str(known(line, field, legend)?),
                Some(_) => {
                    return Err(line.error(
                        field,
                        format!("found {} where one symbol was expected", quoted(field)),
                    ));
                }
            }
        }
        Ok(Self {
            len: fields.len() - empty_fields,
            symbols: symbols.into(),
            empty_fields: Some(empty_fields).filter(|_| filled > 1),
        })
    }

    /// Cells side by side, or all with the same gap between them.
    fn unseparated(line: Line<'t>, bare: &'t str, legend: &Symbols) -> Result<Self> {
        let is_gap = |symbol: char| symbol.is_whitespace() && !legend.has(symbol);
        let (mut symbols, mut len, mut first_gap) = (String::new(), 0, None::<&str>);
        let stray_space =
            |gap| line.error(gap, format!("found a space where a cell was expected; {IF_FLOOR}"));
        let mut rest = bare;
        while let Some(symbol) = rest.chars().next() {
            let (cell, after) = rest.split_at(symbol.len_utf8());
            symbols.push_str(known(line, cell, legend)?);
            rest = after.trim_start_matches(is_gap);
            let gap = &after[..after.len() - rest.len()];
            let first = *first_gap.get_or_insert(gap);
            if !rest.is_empty() && gap.chars().count() != first.chars().count() {
                return Err(stray_space(if gap.len() > first.len() { gap } else { first }));
            }
            len += 1;
        }
        // One gap alone cannot show that it is even.
        if let Some(wide) = first_gap.filter(|gap| len == 2 && gap.chars().count() > 1) {
            return Err(stray_space(wide));
        }
        Ok(Self { symbols: symbols.into(), len, empty_fields: None })
    }
}

const IF_FLOOR: &str = "if blanks are open ground, add ' ' to the floor symbols";

fn known<'t>(line: Line, cell: &'t str, legend: &Symbols) -> Result<&'t str> {
    match cell.chars().find(|&symbol| !legend.has(symbol)) {
        None => Ok(cell),
        Some(symbol) => Err(line.error(
            cell,
            format!("found {symbol:?} where one of {} was expected", legend.list(None)),
        )),
    }
}

/// A piece of a file, short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
