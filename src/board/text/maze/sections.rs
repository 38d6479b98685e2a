//! Sorting lines into sections: the lines that are no rows, and the rows below them.

use super::header::Header;
use super::row::Row;
use super::symbols::Symbols;
use super::titles::numbers;

#[derive(Default)]
pub struct Section<'t> {
    pub titles: Vec<&'t str>,
    /// With the blank lines among and around them.
    pub rows: Vec<Row<'t>>,
}

impl<'t> Section<'t> {
    /// The first title of two numbers, or else of three, and its place among the titles.
    pub fn header(&self) -> Option<(usize, Header<'t>)> {
        let with = |len| self.titles.iter().position(|title| numbers(title).len() == len);
        let place = with(2).or_else(|| with(3))?;
        Some((place, Header::read(self.titles[place])?))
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
    let mut above = None;
    while let Some(line) = lines.next() {
        let follows_header = || {
            above.is_none() && section.titles.last().is_some_and(|title| numbers(title).len() > 1)
        };
        let is_row = |row: &Row| {
            above == Some(row.len())
                || follows_header()
                || !is_header(row, above, lines.clone(), symbols)
        };
        if let Some(row) = Row::read(line, symbols).ok().filter(is_row) {
            above = row.is_visible().then_some(row.len()).or(above);
            section.rows.push(row);
        } else {
            if above.take().is_some() {
                sections.push(std::mem::take(&mut section));
            }
            section.rows.clear();
            section.titles.push(line);
        }
    }
    sections.push(section);
    sections
}

/// Where digits are symbols, a header or a count also reads as a row. It is none if it is unlike the rows
/// `above` and `below` it, and says what stands below.
fn is_header<'t>(
    row: &Row,
    above: Option<usize>,
    below: impl Iterator<Item = &'t str>,
    symbols: &Symbols,
) -> bool {
    let own = numbers(row.line);
    if own.is_empty() || symbols.has_blank_floor && (own.len() == 1 || above.is_some()) {
        return false;
    }
    let mut below = below.map(|line| (line, Row::read(line, symbols).ok()));
    let Some((line, next)) =
        below.find(|(line, row)| row.as_ref().map_or(!numbers(line).is_empty(), Row::is_visible))
    else {
        return above.is_some() && own.iter().all(|&number| number == 0);
    };
    let is_count = above.is_none() && own.len() == 1 && !row.line.trim_start().starts_with('0');
    match next.map(|next| next.len()) {
        Some(len) if len != row.len() => is_count || own.len() > 1 && own.contains(&(len as u64)),
        Some(_) => is_count && numbers(line).len() > 1,
        None => is_count,
    }
}
