//! Which rows belong to which maze.
//!
//! A file is one maze, or several: each under its own header or title, or all under their number with blank
//! lines between them. A line of zeros may close it. No line is passed over that could be a damaged row.

use super::blocks::{self, height, is_a_maze_a_row, marks_are};
use super::header::Header;
use super::row::Row;
use super::sections::Section;
use super::symbols::Symbols;
use super::titles::{has_damaged_field, is_title, not_a_row, numbers, wrap_line};
use crate::board::text::fault::{Fault, Read};

/// The text of one maze.
pub struct Case<'a, 't> {
    pub header: Option<Header<'t>>,
    pub wraps: [bool; 2],
    /// One at least has cells.
    pub rows: &'a [Row<'t>],
}

pub fn find<'a, 't>(
    text: &str,
    mut sections: &'a [Section<'t>],
    symbols: &Symbols,
) -> Read<Vec<Case<'a, 't>>> {
    if let [first, .., last] = sections
        && let ([closing], 0) = (&last.titles[..], last.width())
        && is_closing(closing)
        && first.titles.iter().any(|title| !numbers(title).is_empty())
    {
        sections = &sections[..sections.len() - 1];
    }
    let first = &sections[0];
    for later in &sections[1..] {
        check_begins_a_maze(first, later, symbols)?;
    }
    for section in sections {
        check_has_rows(text, section, symbols)?;
    }

    let single_numbers = |section: &Section<'t>| {
        let single =
            |&title: &&'t str| Some((title, <[u64; 1]>::try_from(numbers(title)).ok()?[0]));
        Vec::from_iter(section.titles.iter().filter_map(single))
    };
    let singles = single_numbers(first);
    let parts = match (sections, singles.first()) {
        ([only], Some(&(_, count))) if only.header().is_none() => divide(only, count, symbols),
        _ => sections.iter().map(|section| (section, &section.rows[..])).collect(),
    };
    // A number that the other mazes lack counts them.
    let is_counted = sections
        .get(1)
        .map_or(parts.len() > 1, |second| singles.len() > single_numbers(second).len());
    let count = singles.first().filter(|_| is_counted);
    if let Some(&(line, count)) = count.filter(|&&(_, count)| count != parts.len() as u64) {
        let problem =
            format!("this line says that there are {count} mazes, but there are {}", parts.len());
        return Err(Fault::at(line.trim_start(), problem));
    }
    if parts.len() == 1 && first.header().is_none() {
        singles
            .iter()
            .try_for_each(|&single| check_counts_nothing(single, &first.rows, symbols))?;
    }
    let count = count.map(|&(line, _)| line);
    parts.into_iter().map(|(section, rows)| Case::new(section, rows, count, symbols)).collect()
}

impl<'a, 't> Case<'a, 't> {
    fn new(
        section: &Section<'t>,
        rows: &'a [Row<'t>],
        count: Option<&str>,
        symbols: &Symbols,
    ) -> Read<Self> {
        let (header_at, header) = section.header().unzip();
        let (width, height) = (rows.iter().map(Row::len).max().unwrap_or(0), height(rows));
        let mut wraps = [false; 2];
        for (at, &title) in section.titles.iter().enumerate() {
            let is_number = count == Some(title)
                || [[1], [height as u64]].iter().any(|own| numbers(title) == own);
            if let Some([x, y]) = wrap_line(title) {
                wraps = [wraps[0] || x, wraps[1] || y];
            } else if Some(at) > header_at && !is_number && !is_title(title, width, symbols) {
                return Err(not_a_row(title, symbols));
            }
        }
        match &header {
            None => {
                blocks::check_gaps(rows, symbols).and_then(|()| check_first_row(rows, symbols))?
            }
            Some(header)
                if header.fit(width, height).is_err()
                    && has_damaged_field(header.line, width, symbols) =>
            {
                Row::read(header.line, symbols).map(drop)?;
            }
            Some(_) => {}
        }
        Ok(Self { header, wraps, rows })
    }
}

fn is_closing(line: &str) -> bool {
    numbers(line).iter().max() == Some(&0)
}

/// A line below rows must begin another maze, in the way that the first began.
fn check_begins_a_maze(first: &Section, later: &Section, symbols: &Symbols) -> Read<()> {
    let line = later.titles[0];
    if is_closing(line) && first.header().is_some() {
        return Err(Fault::at(line, "these zeros close the file, but more text follows"));
    }
    if numbers(line).is_empty() && !is_title(line, first.width(), symbols) {
        return Err(not_a_row(line, symbols));
    }
    let is_alike = !first.titles.is_empty() && first.header().is_some() == later.header().is_some();
    let hint = "if the text has several mazes, give each a header, or each a title";
    if is_alike { Ok(()) } else { Err(not_a_row(line, symbols).with_hint(hint)) }
}

fn check_has_rows(text: &str, section: &Section, symbols: &Symbols) -> Read<()> {
    let header = section.header();
    if section.width() > 0 || header.is_some() && section.rows.iter().any(Row::has_cells) {
        return Ok(());
    }
    // The titles may be a maze in another legend.
    let below = &section.titles[header.as_ref().map_or(0, |&(at, _)| at + 1)..];
    let blamed = below.iter().find(|line| !is_title(line, 0, symbols)).or(below.last());
    Err(match (blamed, header) {
        (Some(line), _) => not_a_row(line, symbols),
        (None, Some((_, header))) => header.misfit(0, 0),
        (None, None) => Fault::after(text, "empty input, where the rows of a maze were expected"),
    })
}

/// The mazes that `count` counts, if blank lines make so many, and otherwise the one.
fn divide<'a, 't>(
    section: &'a Section<'t>,
    count: u64,
    symbols: &Symbols,
) -> Vec<(&'a Section<'t>, &'a [Row<'t>])> {
    let mut blocks = blocks::split(&section.rows, Row::has_cells);
    if let [only] = blocks[..]
        && only.len() > height(only)
        && is_a_maze_a_row(only, symbols)
    {
        blocks = only.chunks(1).filter(|row| row[0].has_cells()).collect();
    }
    let is_count =
        count > 1 && blocks.len() as u64 == count && blocks.iter().all(|block| height(block) > 0);
    if !is_count {
        blocks = vec![&section.rows];
    }
    blocks.into_iter().map(|rows| (section, rows)).collect()
}

/// Refuses a number above one maze, if the rows could be that many mazes or levels.
fn check_counts_nothing((line, count): (&str, u64), rows: &[Row], symbols: &Symbols) -> Read<()> {
    let height = height(rows) as u64;
    let has_several = || marks_are(rows, symbols, |_, marks| marks > 1);
    let may_count = match count {
        0 | 1 => false,
        _ if count == height => is_a_maze_a_row(rows, symbols),
        _ => count < height && (height.is_multiple_of(count) || has_several()),
    };
    let problem = "this number may count several mazes or levels; put a blank line between mazes, or \
        write the header `rows columns` or `levels rows columns`";
    if may_count { Err(Fault::at(line.trim_start(), problem)) } else { Ok(()) }
}

/// Refuses a first row of digits that is also the header of a whole maze below it.
fn check_first_row(rows: &[Row], symbols: &Symbols) -> Read<()> {
    let Some(at) = rows.iter().position(Row::is_visible) else { return Ok(()) };
    let (first, rest) = (&rows[at], &rows[at + 1..]);
    let fits = |header: Header| header.fit(first.len(), height(rest)).is_ok();
    if Header::read(first.line).is_some_and(fits) && blocks::has_all_marks_of(rest, rows, symbols) {
        let problem = "these digits may be a row or a header; write the rows without gaps";
        return Err(Fault::at(first.line.trim_start(), problem));
    }
    Ok(())
}
