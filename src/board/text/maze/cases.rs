//! Which rows belong to which maze.
//!
//! A file is one maze, or several: each under its own header or title, or all under their number with blank
//! lines between them. A line of zeros may close it. No line is passed over that could be a damaged row.

use super::blocks::{self, height, is_a_maze_a_row, marks};
use super::titles::{has_damaged_field, is_closing, is_title, not_a_row, numbers, wrap_line};
use super::{Fault, Header, Read, Row, Section, Symbols, ensure, header::Size};

/// A section for each maze. Each has a row with cells.
pub fn find<'t>(
    text: &str,
    mut sections: Vec<Section<'t>>,
    symbols: &Symbols,
) -> Read<Vec<Section<'t>>> {
    let has_numbers = sections[0].titles.iter().any(|title| !numbers(title).is_empty());
    if has_numbers && sections.len() > 1 {
        sections.pop_if(|last| {
            last.width() == 0 && last.titles.len() == 1 && is_closing(last.titles[0])
        });
    }
    sections[1..].iter().try_for_each(|later| check_is_another(&sections[0], later, symbols))?;
    sections.iter().try_for_each(|section| check_has_rows(text, section, symbols))?;

    let singles = sections[0].singles();
    if let Some(&(line, count)) = singles.first() {
        if let [only @ Section { header: None, .. }] = &mut sections[..] {
            let others = blocks::divide(only, count, symbols);
            sections.extend(others);
        }
        // A number that the other mazes lack counts them.
        if sections.get(1).is_some_and(|second| second.singles().len() < singles.len()) {
            let mazes = sections.len();
            let problem =
                format!("this line says that there are {count} mazes, but there are {mazes}");
            ensure(count == mazes as u64, line.trim_start(), problem)?;
            sections[0].titles.retain(|title| !std::ptr::eq(*title, line));
        } else if let [only @ Section { header: None, .. }] = &sections[..] {
            check_nothing_counts(only, symbols)?;
        }
    }
    for section in &mut sections {
        check_titles(section, symbols)?;
        if section.header.is_none() {
            blocks::check_gaps(&section.rows, symbols)?;
        }
    }
    Ok(sections)
}

/// A line below rows must begin another maze, in the way that the `first` began.
fn check_is_another(first: &Section, later: &Section, symbols: &Symbols) -> Read<()> {
    let (Some(line), has_header) = (later.titles.first(), first.header.is_some()) else {
        return Ok(());
    };
    ensure(!(is_closing(line) && has_header), line, "this line closes the file, but more follows")?;
    let hint =
        "below the rows may come only another maze, and each then needs a header, or each a title";
    if numbers(line).is_empty() && !is_title(line, first.width(), symbols) {
        Err(not_a_row(line, symbols))
    } else if first.titles.is_empty() || later.header.is_some() != has_header {
        Err(not_a_row(line, symbols).with_hint(hint))
    } else {
        Ok(())
    }
}

fn check_has_rows(text: &str, section: &Section, symbols: &Symbols) -> Read<()> {
    if section.width() > 0 || section.header.is_some() && !section.filled().is_empty() {
        return Ok(());
    }
    // The titles may be a maze in another legend.
    let below = section.subtitles();
    let blamed = below.iter().find(|line| !is_title(line, 0, symbols)).or(below.last());
    Err(match (blamed, &section.header) {
        (Some(line), _) => not_a_row(line, symbols),
        (None, Some(header)) => header.misfit(0, 0),
        (None, None) => Fault::after(text, "empty input, where the rows of a maze were expected"),
    })
}

/// Refuses a number above one maze, if the rows could be that many mazes or levels.
fn check_nothing_counts(section: &Section, symbols: &Symbols) -> Read<()> {
    let (singles, height) = (section.singles(), height(&section.rows) as u64);
    // Rows and columns may each have a line.
    let is_size = singles.len() > 1 && singles.iter().any(|&(_, size)| size == height);
    let marks = marks(&section.rows, symbols);
    let has_several = marks != [0; 2] && !marks.contains(&1);
    let may_count = |&(_, count): &(&str, u64)| match count {
        _ if is_size || count < 2 => false,
        _ if count == height => is_a_maze_a_row(&section.rows, symbols),
        _ => count < height && (height.is_multiple_of(count) || has_several),
    };
    let problem = "this number may count several mazes or levels; put a blank line between mazes, or \
        write the header `rows columns` or `levels rows columns`";
    let count = singles.into_iter().find(may_count);
    count.map_or(Ok(()), |(line, _)| Err(Fault::at(line.trim_start(), problem)))
}

/// Checks that the titles, from any header on, are no damaged rows and give no other size. One number just
/// above a square of that side becomes its header.
fn check_titles(section: &mut Section, symbols: &Symbols) -> Read<()> {
    let width = section.rows.iter().map(Row::len).max().unwrap_or(0);
    let height = height(&section.rows);
    if let Some(header) = &section.header
        && header.fit(width, height).is_err()
        && has_damaged_field(header.line, width, symbols)
    {
        Row::read(header.line, symbols)?;
    }
    let last = section.titles.last().filter(|last| numbers(last) == [width as u64]);
    let square = last.map(|last| Header::exactly(last, width as u64, width as u64));
    let square = square.filter(|square| square.sizes[0].is_exactly(&section.rows));
    let has_height = section.header.is_some()
        || square.is_some()
        || section.singles().iter().any(|&(_, size)| size == height as u64);
    for title in section.subtitles() {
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
    section.header = section.header.take().or(square);
    if has_height { Ok(()) } else { check_first_row(&section.rows, symbols) }
}

/// Refuses a first row of digits that is also the header of a whole maze below it.
fn check_first_row(rows: &[Row], symbols: &Symbols) -> Read<()> {
    let visible = Vec::from_iter((0..rows.len()).filter(|&at| rows[at].is_visible()));
    let (first, width) = (&rows[visible[0]], rows[visible[0]].len() as u64);
    let kinds = |rows| marks(rows, symbols).map(|count| count > 0);
    let heads_a_maze = |size: &Size| {
        let height = size.height().min(visible.len() as u64) as usize;
        let next = visible.get(height + 1).map(|&at| rows[at].line);
        size.columns == width
            && (1..visible.len()).contains(&height)
            && next.is_none_or(|next| is_closing(next) || numbers(next).contains(&width))
            && kinds(&rows[visible[1]..=visible[height]]) == kinds(rows)
    };
    let is_header = Header::read(first.line).is_some_and(|own| own.sizes.iter().any(heads_a_maze));
    let problem = "these digits may be a row or a header; write the rows without gaps";
    ensure(!is_header, first.line.trim_start(), problem)
}
