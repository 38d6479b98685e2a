//! Finding the cells in one line.
//!
//! What the legend names is a cell. Spaces, quotes and separators that it does not name are only
//! layout, but a row must be laid out evenly: an uneven gap may be a cell that the legend lacks.

use std::borrow::Cow;
use std::ops::Range;

use super::{Code, Fault, Read, Symbols, symbols::cells, thin_walls::is_line_of_posts};
use crate::board::text::offset;

/// A comma may be a decimal one, and beside another separator a tab is only padding.
pub const SEPARATORS: [char; 4] = [';', ',', '|', '\t'];

const IF_FLOOR: &str = "if blanks are open ground, add ' ' to the floor symbols";
const IF_COSTS: &str = "each cost is one digit; read larger ones with `CellMap::from_numbers`";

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

#[derive(Clone, Default)]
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
}

impl<'t> Row<'t> {
    /// A row whose `cells` are known, and all count.
    pub fn of(line: &'t str, cells: Vec<Code>) -> Self {
        Self { line, visible: 0..cells.len(), cells: cells.into(), ..Self::default() }
    }

    pub fn read(line: &'t str, symbols: &Symbols) -> Read<Self> {
        let bare = unpadded(line, symbols);
        let inner = if symbols.has_tabbed_floor { line } else { bare };
        let separates = |&separator: &char| !symbols.has(separator) && inner.contains(separator);
        let is_float = |(word, _): (&str, _)| {
            word.len() > 1 && word.is_ascii() && symbols.code_of_field(word).is_some()
        };
        let row = if symbols.spells_codes(inner) {
            let indent = indent(line, bare, symbols)?;
            Self { cells: bare.as_bytes().into(), indent, ..Self::default() }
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

        let first = fields.iter().find(|field| !field.is_empty());
        let indent = &line[..first.map_or(0, |first| offset(line, first))];
        if !symbols.has(' ') {
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            fields.drain(..fields.iter().take_while(|field| field.is_empty()).count());
        }
        let code = |&field: &&str| {
            let code = symbols.code_of_field(if field.is_empty() { " " } else { field });
            code.ok_or_else(|| unknown(line, field, symbols))
        };
        let cells = fields.iter().map(code).collect::<Read<_>>()?;
        let separator = (filled > 1 || indent.contains([' ', separator])).then_some(separator);
        Ok(Self { cells, indent, separator, ..Self::default() })
    }

    /// Cells side by side, or all with the same gap between them.
    fn unseparated(line: &'t str, bare: &'t str, symbols: &Symbols) -> Read<Self> {
        let indent = indent(line, bare, symbols)?;
        if let Some(cells) = symbols.code_chars(bare) {
            return Ok(Self { indent, ..Self::of(line, cells) });
        }
        let is_mark = |cell: &&str| !cell.chars().all(|symbol| is_gap(symbol, symbols));
        let marks = Vec::from_iter(cells(bare).filter(is_mark));
        let code = |&cell: &&str| symbols.code(cell).ok_or_else(|| unknown(line, cell, symbols));
        let cells = marks.iter().map(code).collect::<Read<_>>()?;

        let between = |&[a, b]: &[&str; 2]| &line[offset(line, a) + a.len()..offset(line, b)];
        let mut gaps = Vec::from_iter(marks.array_windows().map(between));
        gaps.dedup_by(|later, gap| later.bytes().eq(gap.bytes()));
        let widest = gaps.iter().rev().max_by_key(|gap| gap.chars().count()).unwrap_or(&"");
        let gap = widest.chars().count();
        if gap > 0 && symbols.space_is_floor() {
            return Err(foreign_blank(widest));
        }
        // One gap alone cannot show that it is even.
        if marks.len() == 2 && gap > 1 || gaps.iter().any(|other| other.chars().count() != gap) {
            let problem = "found a space where a cell was expected";
            let hint = if symbols.legend.has_costs { IF_COSTS } else { IF_FLOOR };
            return Err(Fault::at(widest, problem).with_hint(hint));
        }
        Ok(Self { cells, indent, gap, ..Self::default() })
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
    let fault = Fault::unexpected(cell, &format!("one of {}", symbols.list(None)));
    if cell.is_empty() {
        Fault::at(cell, "an empty field where a cell was expected").with_hint(IF_FLOOR)
    } else if let Some(other) = symbols.in_any_case(cell) {
        fault.with_hint(&format!("case matters here, so add it to the legend or write '{other}'"))
    } else if is_line_of_posts(line) {
        fault.with_hint("if these are thin walls, use `Legend::thin_walls`")
    } else if matches!(cell.as_bytes(), [b'0'..=b'9']) {
        fault.with_hint("add it to the legend or, if digits are costs, use `Legend::digit_costs`")
    } else if cell == "\u{fffd}" {
        fault.with_hint("save the file as UTF-8")
    } else {
        fault
    }
}
