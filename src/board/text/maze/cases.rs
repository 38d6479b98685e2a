//! Which rows belong to which maze.
//!
//! A file is one maze, or several: each under its own header or title, or all under their number with blank
//! lines between them. A line of zeros may close it. No line is passed over that could be a damaged row.

use super::blocks::{self, height, is_a_maze_a_row, marks_are};
use super::header::{Header, Size};
use super::row::Row;
use super::sections::Section;
use super::symbols::Symbols;
use super::titles::{
    has_damaged_field, is_closing, is_title, not_a_row, numbers, wrap_line, wraps,
};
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
    check_later_titles(sections, symbols)?;
    for section in sections {
        check_has_rows(text, section, symbols)?;
    }

    let single_numbers = |section: &Section<'t>| {
        let single =
            |&title: &&'t str| Some((title, <[u64; 1]>::try_from(numbers(title)).ok()?[0]));
        Vec::from_iter(section.titles.iter().filter_map(single))
    };
    let singles = single_numbers(first);
    let blocks = match (sections, singles.first()) {
        ([only], Some(&(_, count))) if only.header().is_none() => {
            divide(&only.rows, count, symbols)
        }
        _ => None,
    };
    let mazes = blocks.as_ref().map_or(sections.len(), Vec::len);
    // A number that the other mazes lack counts them.
    let is_counted =
        sections.get(1).map_or(mazes > 1, |second| singles.len() > single_numbers(second).len());
    let count = singles.first().filter(|_| is_counted);
    if let Some(&(line, count)) = count.filter(|&&(_, count)| count != mazes as u64) {
        let problem =
            format!("this line says that there are {count} mazes, but there are {}", mazes);
        return Err(Fault::at(line.trim_start(), problem));
    }
    // Rows and columns may each have a line.
    let first_height = height(&first.rows) as u64;
    let has_size = singles.len() > 1 && singles.iter().any(|&(_, size)| size == first_height);
    if mazes == 1 && first.header().is_none() && !has_size {
        singles
            .iter()
            .try_for_each(|&single| check_counts_nothing(single, &first.rows, symbols))?;
    }
    let count = count.map(|&(line, _)| line);
    let Some(blocks) = blocks else {
        let case = |section: &'a Section<'t>| {
            check_titles(section, &section.rows, count, symbols)?;
            Case::new(
                section.header().map(|(_, header)| header).or_else(|| section.side()),
                wraps(&section.titles),
                &section.rows,
                symbols,
            )
        };
        return sections.iter().map(case).collect();
    };
    check_titles(first, blocks[0], count, symbols)?;
    let wraps = wraps(&first.titles);
    blocks.into_iter().map(|rows| Case::new(None, wraps, rows, symbols)).collect()
}

impl<'a, 't> Case<'a, 't> {
    fn new(
        header: Option<Header<'t>>,
        wraps: [bool; 2],
        rows: &'a [Row<'t>],
        symbols: &Symbols,
    ) -> Read<Self> {
        if header.is_none() {
            blocks::check_gaps(rows, symbols)?;
        }
        Ok(Self { header, wraps, rows })
    }
}

/// Checks that the titles, from any header on, are no damaged rows and give no other size.
fn check_titles(
    section: &Section,
    rows: &[Row],
    count: Option<&str>,
    symbols: &Symbols,
) -> Read<()> {
    let (width, height) = (rows.iter().map(Row::len).max().unwrap_or(0), height(rows));
    let titles = match section.header() {
        Some((at, header)) => {
            if header.fit(width, height).is_err() && has_damaged_field(header.line, width, symbols)
            {
                Row::read(header.line, symbols)?;
            }
            &section.titles[at + 1..]
        }
        None => &section.titles,
    };
    let has_height = titles.len() < section.titles.len()
        || section.side().is_some()
        || titles.iter().any(|title| numbers(title) == [height as u64]);
    for &title in
        titles.iter().filter(|title| !count.is_some_and(|count| std::ptr::eq(count, **title)))
    {
        match numbers(title)[..] {
            [1] => {}
            [side] if side == width as u64 && !has_height => {
                return Err(Header::exactly(title, side, side).misfit(width, height));
            }
            [size] if size == width as u64 || size == height as u64 => {}
            // Contests give a start and an end below the header.
            [_, _] if width != 2 => {}
            _ if wrap_line(title).is_some() || is_title(title, width, symbols) => {}
            _ => return Err(not_a_row(title, symbols)),
        }
    }
    if has_height { Ok(()) } else { check_first_row(rows, symbols) }
}

/// A line below rows must begin another maze, in the way that the first began.
fn check_later_titles(sections: &[Section], symbols: &Symbols) -> Read<()> {
    let (has_header, width) = (sections[0].header().is_some(), sections[0].width());
    for later in &sections[1..] {
        let line = later.titles[0];
        if is_closing(line) && has_header {
            return Err(Fault::at(line, "this line closes the file, but more text follows"));
        } else if numbers(line).is_empty() && !is_title(line, width, symbols) {
            return Err(not_a_row(line, symbols));
        } else if sections[0].titles.is_empty() || later.header().is_some() != has_header {
            let hint = "below the rows may come only another maze, and each then needs a header, or each a title";
            return Err(not_a_row(line, symbols).with_hint(hint));
        }
    }
    Ok(())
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

/// The mazes that `count` counts, if blank lines make so many.
fn divide<'a, 't>(
    rows: &'a [Row<'t>],
    count: u64,
    symbols: &Symbols,
) -> Option<Vec<&'a [Row<'t>]>> {
    let mut blocks = blocks::split(rows, Row::has_cells);
    if let [only] = blocks[..]
        && only.len() > height(only)
        && is_a_maze_a_row(only, symbols)
    {
        blocks = only.chunks(1).filter(|row| row[0].has_cells()).collect();
    }
    let is_count =
        count > 1 && blocks.len() as u64 == count && blocks.iter().all(|block| height(block) > 0);
    is_count.then_some(blocks)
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
    let Some(first) = rows.iter().find(|row| row.is_visible()) else { return Ok(()) };
    let mut visible = (0..rows.len()).filter(|&at| rows[at].is_visible());
    let (top, width) = (visible.next().unwrap_or(0) + 1, first.len() as u64);
    let heads_a_maze = |size: &Size| {
        let mut below = visible.clone();
        let last = usize::try_from(size.height())
            .ok()
            .and_then(|height| below.nth(height.checked_sub(1)?));
        let next = below.next().map(|at| rows[at].line);
        size.columns == width
            && next.is_none_or(|next| is_closing(next) || numbers(next).contains(&width))
            && last.is_some_and(|last| blocks::has_all_marks_of(&rows[top..=last], rows, symbols))
    };
    if Header::read(first.line).is_some_and(|header| header.sizes.iter().any(heads_a_maze)) {
        let problem = "these digits may be a row or a header; write the rows without gaps";
        return Err(Fault::at(first.line.trim_start(), problem));
    }
    Ok(())
}
