//! Sorting lines into sections: the lines that are no rows, and the rows below them.

use std::mem::take;

use super::titles::{is_closing, numbers, wrap_line};
use super::{Header, Row, Symbols};
use crate::board::maze::Walls;

#[derive(Default)]
pub struct Section<'t> {
    pub titles: Vec<&'t str>,
    pub header: Option<Header<'t>>,
    pub wraps: [bool; 2],
    /// With the blank lines among and around them.
    pub rows: Vec<Row<'t>>,
    /// Whether brackets or posts show where each row ends.
    pub has_bounds: bool,
    pub walls: Option<Walls>,
}

impl<'t> Section<'t> {
    /// The header is the first title with two numbers, or else with three.
    pub fn new(titles: Vec<&'t str>, rows: Vec<Row<'t>>) -> Self {
        let with = |len| titles.iter().find(|title| numbers(title).len() == len);
        let header = with(2).or_else(|| with(3)).map(|title| Header::of(title, &numbers(title)));
        let wraps = |axis: usize| titles.iter().flat_map(|line| wrap_line(line)).any(|on| on[axis]);
        Self { header, wraps: [0, 1].map(wraps), titles, rows, ..Self::default() }
    }

    /// The titles below any header.
    pub fn subtitles(&self) -> &[&'t str] {
        let header = self.header.as_ref().map(|header| header.line.as_ptr());
        &self.titles[self.titles.partition_point(|title| Some(title.as_ptr()) <= header)..]
    }

    /// The titles that are one number.
    pub fn singles(&self) -> Vec<(&'t str, usize)> {
        let single = |&title| Some((title, numbers(title).as_array::<1>()?[0]));
        self.titles.iter().filter_map(single).collect()
    }

    pub fn filled(&self) -> Vec<&Row<'t>> {
        self.rows.iter().filter(|row| row.has_cells()).collect()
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
    let (mut sections, mut titles, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    let (mut above, mut header) = (None, Vec::new());
    while let Some(line) = lines.next() {
        let is_row = |row: &Row| match above {
            Some(form) if form == row.form() => true,
            None if header.contains(&row.len()) => true,
            _ => !is_header(row, above.is_none(), lines.clone(), symbols),
        };
        if let Some(row) = Row::read(line, symbols).ok().filter(is_row) {
            above = row.is_visible().then_some(row.form()).or(above);
            rows.push(row);
            continue;
        }
        if above.take().is_some() {
            sections.push(Section::new(take(&mut titles), take(&mut rows)));
            header.clear();
        }
        if header.is_empty() && numbers(line).len() > 1 {
            header = numbers(line);
        }
        rows.clear();
        titles.push(line);
    }
    sections.push(Section::new(titles, rows));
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
    if sizes.is_empty() || symbols.has_blank_floor() && (sizes.len() == 1 || !is_first) {
        return false;
    }
    let may_count = is_first && sizes.len() == 1 && !row.line.trim_start().starts_with('0');
    let mut below = below
        .map(|line| (numbers(line), Row::read(line, symbols).ok()))
        .filter(|(own, next)| next.as_ref().map_or(!own.is_empty(), Row::is_visible))
        .peekable();
    let Some((_, next)) = below.peek() else { return !is_first && is_closing(row.line) };
    if may_count && next.as_ref().map(Row::form) != Some(row.form()) {
        return true;
    }
    for ((own, next), passed) in below.zip(0..MOST_LINES_OF_NUMBERS) {
        let is_body = |next: &Row| {
            if passed == 0 { next.form() != row.form() } else { next.len() > row.len() }
        };
        if next.as_ref().is_some_and(|next| is_body(next) && sizes.contains(&next.len())) {
            return true;
        } else if !matches!(own.len(), 1 | 2) || next.is_some_and(|next| next.len() > 2) {
            break;
        }
        sizes.extend(own);
    }
    false
}
