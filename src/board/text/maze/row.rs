//! Finding the cells in one line.
//!
//! What the legend names is a cell. Spaces, quotes and separators that it does not name are only
//! layout, but a row must be laid out evenly: an uneven gap may be a cell that the legend lacks.

use std::borrow::Cow;
use std::ops::Range;

use super::symbols::{Code, Symbols, cells, shown};
use super::thin_walls::is_line_of_posts;
use crate::board::text::fault::{Fault, Read, quoted};
use crate::board::text::offset;

/// A comma may be a decimal one, and beside another separator a tab is only padding.
pub const SEPARATORS: [char; 4] = [';', ',', '|', '\t'];

const IF_FLOOR: &str = "if blanks are open ground, add ' ' to the floor symbols";

pub fn is_layout(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '"' || SEPARATORS.contains(&symbol)
}

/// Whether `symbol` is a blank that is no cell.
fn is_gap(symbol: char, symbols: &Symbols) -> bool {
    symbol.is_whitespace() && !symbols.has(symbol)
}

fn is_padding(symbol: char, symbols: &Symbols) -> bool {
    (symbol.is_whitespace() || symbol == '"') && !symbols.has(symbol)
}

#[derive(Default)]
pub struct Row<'t> {
    pub line: &'t str,
    pub cells: Cow<'t, [Code]>,
    /// The columns from the first cell that is not blank to the last.
    pub visible: Range<usize>,
    /// The layout before the first cell.
    pub indent: &'t str,
    /// How many blanks stand between two cells, if nothing else does.
    pub gap: usize,
    /// The separator, if it tells in which column a cell is.
    pub separator: Option<char>,
    /// For a row of separated fields, the number of empty ones before the first cell.
    pub empty_fields: Option<usize>,
}

impl<'t> Row<'t> {
    pub fn read(line: &'t str, symbols: &Symbols) -> Read<Self> {
        let bare = unpadded(line, symbols);
        let separates = |&separator: &char| !symbols.has(separator) && bare.contains(separator);
        let is_float = |(word, _): (&str, _)| {
            word.len() > 1 && word.is_ascii() && symbols.code_of_field(word).is_some()
        };
        let row = if symbols.spells_codes(bare) {
            Self {
                cells: bare.as_bytes().into(),
                indent: indent(line, bare, symbols)?,
                ..Self::default()
            }
        } else if let Some(separator) = SEPARATORS.into_iter().find(separates) {
            Self::separated(line, separator, symbols)?
        } else if !symbols.has(' ') && bare.split_once(' ').is_some_and(is_float) {
            Self::separated(line, ' ', symbols)?
        } else {
            Self::unseparated(line, bare, symbols)?
        };
        let is_visible = |&code: &Code| !symbols.meaning(code).is_blank();
        let end = row.cells.iter().rposition(is_visible).map_or(0, |last| last + 1);
        Ok(Self { line, visible: row.cells.iter().position(is_visible).unwrap_or(0)..end, ..row })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The number of cells and what separates them, in which the rows of one maze are mostly alike.
    pub fn form(&self) -> (usize, Option<char>) {
        (self.len(), self.separator.or((self.gap > 0).then_some(' ')).filter(|_| self.len() > 1))
    }

    pub fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn is_visible(&self) -> bool {
        !self.visible.is_empty()
    }

    /// A cell in each field, or all of them in one.
    fn separated(line: &'t str, separator: char, symbols: &Symbols) -> Read<Self> {
        // Inside a field a space is a cell only if it stands alone.
        let content = |field: &'t str| {
            field.trim_matches(|symbol| symbol == ' ' || is_padding(symbol, symbols))
        };
        let is_long = |field: &str| cells(field).nth(1).is_some();
        let mut fields: Vec<&str> = line.split([separator]).map(content).collect();
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        if filled == 1
            && let Some(only) = line.split(separator).find(|field| is_long(content(field)))
        {
            let only = match symbols.space_is_floor() {
                true if only.trim_start().starts_with('"') => unpadded(only.trim(), symbols),
                true => unpadded(only, symbols),
                false => content(only),
            };
            return Self::unseparated(line, only, symbols);
        }

        let space = symbols.code(" ");
        let mut empty_fields = 0;
        if space.is_none() {
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            empty_fields = fields.iter().take_while(|field| field.is_empty()).count();
        }
        let code = |&field: &&str| {
            let code = if field.is_empty() { space } else { symbols.code_of_field(field) };
            code.ok_or_else(|| match field {
                "" => {
                    Fault::at(field, "an empty field where a cell was expected").with_hint(IF_FLOOR)
                }
                _ if is_long(field) => Fault::at(
                    field,
                    format!(
                        "found {} where one of {} was expected",
                        quoted(field),
                        symbols.list(None)
                    ),
                ),
                _ => unknown(line, field, symbols),
            })
        };
        let first = fields.iter().find(|field| !field.is_empty());
        let indent = &line[..first.map_or(0, |first| offset(line, first))];
        Ok(Self {
            cells: fields[empty_fields..].iter().map(code).collect::<Read<_>>()?,
            indent,
            separator: (filled > 1 || indent.contains([' ', separator])).then_some(separator),
            empty_fields: (filled > 1).then_some(empty_fields),
            ..Self::default()
        })
    }

    /// Cells side by side, or all with the same gap between them.
    fn unseparated(line: &'t str, bare: &'t str, symbols: &Symbols) -> Read<Self> {
        let indent = indent(line, bare, symbols)?;
        // Segmentation is slow, and needless where each `char` is a symbol.
        if symbols.are_single_chars
            && let Some(cells) = bare.matches(|_| true).map(|cell| symbols.code(cell)).collect()
        {
            return Ok(Self { cells, indent, ..Self::default() });
        }
        let stray_space =
            |gap| Fault::at(gap, "found a space where a cell was expected").with_hint(IF_FLOOR);
        let mut codes = Vec::new();
        let mut first_gap = None::<&str>;
        let mut rest = bare;
        while let Some(cell) = cells(rest).next() {
            codes.push(symbols.code(cell).ok_or_else(|| unknown(line, cell, symbols))?);
            let after = &rest[cell.len()..];
            rest = after.trim_start_matches(|symbol| is_gap(symbol, symbols));
            let gap = &after[..after.len() - rest.len()];
            if !gap.is_empty() && symbols.space_is_floor() {
                return Err(foreign_blank(gap));
            }
            let first = *first_gap.get_or_insert(gap);
            if !rest.is_empty() && gap.chars().count() != first.chars().count() {
                return Err(stray_space(if gap.len() > first.len() { gap } else { first }));
            }
        }
        let first_gap = first_gap.unwrap_or(bare);
        let gap = first_gap.chars().count();
        // One gap alone cannot show that it is even.
        if codes.len() == 2 && gap > 1 {
            return Err(stray_space(first_gap));
        }
        Ok(Self { cells: codes.into(), indent, gap, ..Self::default() })
    }
}

/// `text` without the blanks and quotes around its cells.
fn unpadded<'t>(text: &'t str, symbols: &Symbols) -> &'t str {
    let bare = text.trim_matches(|symbol| is_padding(symbol, symbols));
    if !symbols.space_is_floor() {
        return bare;
    }
    // Spaces beyond a trailing tab are in no known column.
    let visible = bare.trim_end().len();
    let cut = bare[visible..].find(|symbol| is_gap(symbol, symbols));
    cut.map_or(bare, |cut| &bare[..visible + cut])
}

/// What stands before the cells `bare`, which must not shift them by an unknown number of columns.
fn indent<'t>(line: &'t str, bare: &str, symbols: &Symbols) -> Read<&'t str> {
    let indent = &line[..offset(line, bare)];
    match indent.find(|symbol| symbols.space_is_floor() && is_gap(symbol, symbols)) {
        Some(at) if !bare.trim().is_empty() => Err(foreign_blank(&indent[at..])),
        _ => Ok(indent),
    }
}

/// Where spaces are cells, nobody can say how many another blank stands for.
fn foreign_blank(blanks: &str) -> Fault {
    let name = match blanks.chars().next().unwrap_or_default() {
        '\t' => "a tab".into(),
        '\u{a0}' => "a no-break space".into(),
        other => format!("the blank {other:?}"),
    };
    Fault::at(blanks, format!("found {name} where spaces are cells; replace it with spaces"))
}

#[cold]
pub fn unknown(line: &str, cell: &str, symbols: &Symbols) -> Fault {
    let problem = format!("found {} where one of {} was expected", shown(cell), symbols.list(None));
    let fault = Fault::at(cell, problem);
    if let Some(other) = symbols.in_any_case(cell) {
        fault.with_hint(&format!("case matters here, so add it to the legend or write '{other}'"))
    } else if is_line_of_posts(line) {
        fault.with_hint("if these are thin walls, use `Legend::thin_walls`")
    } else if cell.parse::<u8>().is_ok() {
        fault.with_hint("add it to the legend or, if digits are costs, use `Legend::digit_costs`")
    } else if cell == "\u{fffd}" {
        fault.with_hint("save the file as UTF-8")
    } else {
        fault
    }
}
