//! Sorting lines into sections: the lines that are no rows, and the rows below them.

use super::header::Header;
use super::row::Row;
use super::symbols::Symbols;
use super::titles::{is_closing, numbers};

#[derive(Default)]
pub struct Section<'t> {
    pub titles: Vec<&'t str>,
    /// With the blank lines among and around them.
    pub rows: Vec<Row<'t>>,
}

impl<'t> Section<'t> {
    pub fn header(&self) -> Option<(usize, Header<'t>)> {
        Header::among(&self.titles)
    }

    /// The last title, if it is one number and exactly the side of the rows, blanks included.
    pub fn side(&self) -> Option<Header<'t>> {
        let title = *self.titles.last()?;
        let lens = Vec::from_iter(self.rows.iter().map(Row::len).filter(|&len| len > 0));
        let side = lens.len() as u64;
        let is_square = numbers(title) == [side] && lens.iter().all(|&len| len == lens.len());
        is_square.then(|| Header::exactly(title, side, side))
    }

    /// The length of the first row, or 0 if there is none.
    pub fn width(&self) -> usize {
        self.rows.iter().find(|row| row.is_visible()).map_or(0, Row::len)
    }
}

/// There is at least one section, and each but the last has rows.
pub fn split<'t>(
    mut lines: impl Iterator<Item = &'t str> + Clone,
    symbols: &Symbols,
) -> Vec<Section<'t>> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let (mut above, mut header) = (None, Vec::new());
    while let Some(line) = lines.next() {
        let is_row = |row: &Row| match above {
            Some(form) if form == row.form() => true,
            None if header.contains(&(row.len() as u64)) => true,
            _ => !is_header(row, above.is_none(), lines.clone(), symbols),
        };
        if let Some(row) = Row::read(line, symbols).ok().filter(is_row) {
            above = row.is_visible().then_some(row.form()).or(above);
            section.rows.push(row);
            continue;
        }
        if above.take().is_some() {
            sections.push(std::mem::take(&mut section));
            header.clear();
        }
        if header.len() < 2 {
            header = Some(numbers(line)).filter(|numbers| numbers.len() > 1).unwrap_or_default();
        }
        section.rows.clear();
        section.titles.push(line);
    }
    sections.push(section);
    sections
}

/// A count, the rows, the columns and two cells may each have a line.
const MOST_LINES_OF_NUMBERS: usize = 5;

/// Where digits are symbols, a line of numbers also reads as a row. It is none if it closes the file, or if it
/// begins a few such lines that give the length of a row `below` them, which has another form.
fn is_header<'t>(
    row: &Row,
    is_first: bool,
    below: impl Iterator<Item = &'t str>,
    symbols: &Symbols,
) -> bool {
    let mut sizes = numbers(row.line);
    if sizes.is_empty() || symbols.has_blank_floor && (sizes.len() == 1 || !is_first) {
        return false;
    }
    let may_count = is_first && sizes.len() == 1 && !row.line.trim_start().starts_with('0');
    let below = below.map(|line| (numbers(line), Row::read(line, symbols).ok()));
    let mut below = below
        .filter(|(own, next)| next.as_ref().map_or(!own.is_empty(), Row::is_visible))
        .peekable();
    match below.peek() {
        None => return !is_first && is_closing(row.line),
        Some((_, next)) if may_count && next.as_ref().map(Row::form) != Some(row.form()) => {
            return true;
        }
        Some(_) => {}
    }
    for ((own, next), passed) in below.zip(0..MOST_LINES_OF_NUMBERS) {
        let is_body = |next: &Row| {
            if passed == 0 { next.form() != row.form() } else { next.len() > row.len() }
        };
        if next.as_ref().is_some_and(|next| is_body(next) && sizes.contains(&(next.len() as u64))) {
            return true;
        } else if !matches!(own.len(), 1 | 2) || next.is_some_and(|next| next.len() > 2) {
            break;
        }
        sizes.extend(own);
    }
    false
}
