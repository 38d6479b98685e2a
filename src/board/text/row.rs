//! Finding the cells in one line.
//!
//! What the legend names is a cell. Spaces, quotes and separators that it does not name are only
//! layout, but a row must be laid out evenly: an uneven gap may be a cell that the legend lacks.

use std::ops::Range;

use super::Line;
use super::symbols::{Symbol, Symbols, shown};
use crate::stencil::bits;
use crate::{Error, Result};

/// The tab comes last, since beside another separator it is only padding.
pub const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

pub fn is_layout(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '"' || SEPARATORS.contains(&symbol)
}

/// Whether `symbol` is a blank that is no cell.
fn is_gap(symbol: char, legend: &Symbols) -> bool {
    symbol.is_whitespace() && !legend.has(symbol)
}

fn is_padding(symbol: char, legend: &Symbols) -> bool {
    (symbol.is_whitespace() || symbol == '"') && !legend.has(symbol)
}

pub enum Cells<'t> {
    /// One byte of the line for each cell.
    Ascii(&'t str),
    Decoded(Vec<Symbol>),
}

pub struct Row<'t> {
    pub cells: Cells<'t>,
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
    pub fn read(line: Line<'t>, legend: &Symbols) -> Result<Self> {
        let bare = unpadded(line.text, legend);
        let is_cell = |byte: u8| byte.is_ascii() && legend.has(byte.into());
        if legend.scan(bare, |first, _, others| {
            bits(others).all(|bit| is_cell(bare.as_bytes()[first + bit]))
        }) {
            let indent = indent(line, bare, legend)?;
            let cells = Cells::Ascii(bare);
            return Ok(Self { cells, indent, gap: 0, separator: None, empty_fields: None });
        }
        let separates = |&separator: &char| !legend.has(separator) && bare.contains(separator);
        match SEPARATORS.into_iter().find(separates) {
            Some(separator) => Self::separated(line, separator, legend),
            None => Self::unseparated(line, bare, legend),
        }
    }

    pub fn len(&self) -> usize {
        match &self.cells {
            Cells::Ascii(text) => text.len(),
            Cells::Decoded(symbols) => symbols.len(),
        }
    }

    /// The columns from the first cell that is not blank to the last, if there is one.
    pub fn visible(&self, legend: &Symbols) -> Option<Range<usize>> {
        let is_visible = |&x: &usize| match &self.cells {
            Cells::Ascii(text) => {
                !legend.look_up(text.as_bytes()[x].into()).is_some_and(Symbol::is_blank)
            }
            Cells::Decoded(symbols) => !symbols[x].is_blank(),
        };
        Some((0..self.len()).find(is_visible)?..(0..self.len()).rfind(is_visible)? + 1)
    }

    /// A cell in each field, or all of them in one.
    fn separated(line: Line<'t>, separator: char, legend: &Symbols) -> Result<Self> {
        // Inside a field a space is a cell only if it stands alone.
        let content = |field: &'t str| {
            field.trim_matches(|symbol| symbol == ' ' || is_padding(symbol, legend))
        };
        let is_long = |field: &str| field.len() > 1 && legend.cells(field).nth(1).is_some();
        let mut fields: Vec<&str> = line.text.split(separator).map(content).collect();
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        if filled == 1
            && let Some(only) = line.text.split(separator).find(|field| is_long(content(field)))
        {
            let only = match legend.space_is_floor() {
                true if only.trim_start().starts_with('"') => unpadded(only.trim(), legend),
                true => unpadded(only, legend),
                false => content(only),
            };
            return Self::unseparated(line, only, legend);
        }

        let space = legend.look_up(' ');
        let mut empty_fields = 0;
        if space.is_none() {
            fields.truncate(
                fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1),
            );
            empty_fields = fields.iter().take_while(|field| field.is_empty()).count();
        }
        let fields = &fields[empty_fields..];
        let mut symbols = Vec::with_capacity(fields.len());
        for &field in fields {
            if is_long(field) {
                let problem = format!("found {} where one symbol was expected", quoted(field));
                return Err(line.error(field, problem));
            }
            let empty = || {
                line.error(field, format!("an empty field where a cell was expected; {IF_FLOOR}"))
            };
            symbols.push(match field {
                "" => space.ok_or_else(empty)?,
                _ => known(line, field, legend)?,
            });
        }
        let indent =
            fields.iter().find(|field| !field.is_empty()).map_or("", |first| line.before(first));
        let places_a_cell = filled > 1 || indent.contains([' ', separator]);
        Ok(Self {
            cells: Cells::Decoded(symbols),
            indent,
            gap: 0,
            separator: places_a_cell.then_some(separator),
            empty_fields: (filled > 1).then_some(empty_fields),
        })
    }

    /// Cells side by side, or all with the same gap between them.
    fn unseparated(line: Line<'t>, bare: &'t str, legend: &Symbols) -> Result<Self> {
        let indent = indent(line, bare, legend)?;
        let stray_space =
            |gap| line.error(gap, format!("found a space where a cell was expected; {IF_FLOOR}"));
        let mut symbols = Vec::new();
        let mut first_gap = None::<&str>;
        let mut rest = bare;
        while let Some((cell, after)) = legend.split_first(rest) {
            symbols.push(known(line, cell, legend)?);
            rest = after.trim_start_matches(|symbol| is_gap(symbol, legend));
            let gap = &after[..after.len() - rest.len()];
            if !gap.is_empty() && legend.space_is_floor() {
                return Err(foreign_blank(line, gap));
            }
            let first = *first_gap.get_or_insert(gap);
            if !rest.is_empty() && gap.chars().count() != first.chars().count() {
                return Err(stray_space(if gap.len() > first.len() { gap } else { first }));
            }
        }
        let first_gap = first_gap.unwrap_or(bare);
        let gap = first_gap.chars().count();
        // One gap alone cannot show that it is even.
        if symbols.len() == 2 && gap > 1 {
            return Err(stray_space(first_gap));
        }
        Ok(Self {
            cells: Cells::Decoded(symbols),
            indent,
            gap,
            separator: None,
            empty_fields: None,
        })
    }
}

const IF_FLOOR: &str = "if blanks are open ground, add ' ' to the floor symbols";

/// `text` without the blanks and quotes around its cells.
fn unpadded<'t>(text: &'t str, legend: &Symbols) -> &'t str {
    let bare = text.trim_matches(|symbol| is_padding(symbol, legend));
    if !legend.space_is_floor() {
        return bare;
    }
    // Spaces beyond a trailing tab are in no known column.
    let visible = bare.trim_end().len();
    let cut = bare[visible..].find(|symbol| is_gap(symbol, legend));
    cut.map_or(bare, |cut| &bare[..visible + cut])
}

/// What stands before the cells `bare`, which must not shift them by an unknown number of columns.
fn indent<'t>(line: Line<'t>, bare: &str, legend: &Symbols) -> Result<&'t str> {
    let indent = line.before(bare);
    if legend.space_is_floor()
        && let Some(at) = indent.find(|symbol| is_gap(symbol, legend))
        && !bare.trim().is_empty()
    {
        return Err(foreign_blank(line, &indent[at..]));
    }
    Ok(indent)
}

/// Where spaces are cells, nobody can say how many another blank stands for.
fn foreign_blank(line: Line, blanks: &str) -> Error {
    let name = match blanks.chars().next().unwrap_or_default() {
        '\t' => "a tab".into(),
        '\u{a0}' => "a no-break space".into(),
        other => format!("the blank {other:?}"),
    };
    line.error(blanks, format!("found {name} where spaces are cells; replace it with spaces"))
}

#[inline]
fn known(line: Line, cell: &str, legend: &Symbols) -> Result<Symbol> {
    legend.decode(cell).ok_or_else(|| unknown(line, cell, legend))
}

#[cold]
fn unknown(line: Line, cell: &str, legend: &Symbols) -> Error {
    let mut problem =
        format!("found {} where one of {} was expected", shown(cell), legend.list(None));
    if let Some(other) = legend.in_any_case(cell) {
        problem += &format!("; case matters here, so add it to the legend or write '{other}'");
    }
    line.error(cell, problem)
}

/// A piece of a file, short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
