//! Which rows belong to which maze.
//!
//! A file is one maze, or several: each under its own header or title, or all under their number with blank
//! lines between them. A line of zeros may close it. No line is passed over that could be a damaged row.

use super::blocks::{self, height, is_a_maze_a_row, kinds, marks};
use super::titles::{has_damaged_field, is_closing, is_title, not_a_row, numbers, wrap_line};
use super::{Fault, Header, Read, Row, Section, Symbols, ensure, header::Size};

/// A section for each maze. Each has a row with cells.
pub fn find<'t>(
    mut all: Vec<Section<'t>>,
    text: &str,
    symbols: &Symbols,
) -> Read<Vec<Section<'t>>> {
    if all.len() > 1 && all[0].titles.iter().any(|title| !numbers(title).is_empty()) {
        all.pop_if(|last| last.width() == 0 && matches!(last.titles[..], [end] if is_closing(end)));
    }
    check_later_titles(&all, symbols)?;
    all.iter().try_for_each(|section| check_has_rows(text, section, symbols))?;

    let singles = all[0].singles();
    if let Some(&(line, count)) = singles.first() {
        if let [only @ Section { header: None, .. }] = &mut all[..] {
            let others = blocks::divide(only, count, symbols);
            all.extend(others);
        }
        // A number that the other mazes lack counts them.
        if all.get(1).is_some_and(|second| second.singles().len() < singles.len()) {
            let problem = format!("this line says {count} mazes, but there are {}", all.len());
            ensure(count == all.len(), line.trim_start(), problem)?;
            all[0].titles.retain(|title| !std::ptr::eq(*title, line));
        } else if let [Section { header: None, rows, .. }] = &all[..] {
            check_nothing_counts(&singles, rows, symbols)?;
        }
    }
    // Where one maze has levels, a third number is never a contest's own.
    let is_deep = |size: Size, rows| size.rows < size.height && size.is_exactly(rows);
    if all.iter().any(|own| own.header.iter().any(|header| is_deep(header.sizes[0], &own.rows))) {
        let headers = all.iter_mut().flat_map(|own| &mut own.header);
        headers.filter(|own| own.sizes.len() == 3).for_each(|own| own.sizes.truncate(1));
    }
    all.iter_mut().try_for_each(|section| check_titles(section, symbols)).map(|()| all)
}

/// A line below rows must begin another maze, in the way that the first began.
fn check_later_titles(all: &[Section], symbols: &Symbols) -> Read<()> {
    let (has_header, width) = (all[0].header.is_some(), all[0].width());
    let hint = "only another maze may follow the rows, and each then needs a header or a title";
    for (later, line) in all[1..].iter().filter_map(|own| Some((own, own.titles.first()?))) {
        ensure(!has_header || !is_closing(line), line, "this closes the file, but more follows")?;
        if numbers(line).is_empty() && !is_title(line, width, symbols) {
            return Err(not_a_row(line, symbols));
        } else if all[0].titles.is_empty() || later.header.is_some() != has_header {
            return Err(not_a_row(line, symbols).with_hint(hint));
        }
    }
    Ok(())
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
fn check_nothing_counts(singles: &[(&str, usize)], rows: &[Row], symbols: &Symbols) -> Read<()> {
    let (height, marks) = (height(rows), marks(rows, symbols));
    // Rows and columns may each have a line.
    let is_size = singles.len() > 1 && singles.iter().any(|&(_, size)| size == height);
    let has_several = marks != [0; 2] && !marks.contains(&1);
    let may_count = |&&(_, count): &&(&str, usize)| match count {
        _ if is_size || count < 2 => false,
        _ if count == height => is_a_maze_a_row(rows, symbols),
        _ => count < height && (height.is_multiple_of(count) || has_several),
    };
    let Some((line, _)) = singles.iter().find(may_count) else { return Ok(()) };
    let problem = "this number may count several mazes or levels; put a blank line between mazes, or \
        write the header `rows columns` or `levels rows columns`";
    Err(Fault::at(line.trim_start(), problem))
}

/// Checks that the titles, from any header on, are no damaged rows and give no other size. One number just
/// above a square of that side becomes its header.
fn check_titles(section: &mut Section, symbols: &Symbols) -> Read<()> {
    let Section { titles, header, rows, .. } = &*section;
    let (width, height) = (rows.iter().map(Row::len).max().unwrap_or(0), height(rows));
    if let Some(Header { line, .. }) = header.as_ref().filter(|own| own.fit(width, height).is_err())
    {
        has_damaged_field(line, width, symbols).then(|| Row::read(line, symbols)).transpose()?;
    }
    let side = titles.last().filter(|last| numbers(last) == [width]);
    let square =
        side.map(|side| Header::of(side, &[width])).filter(|own| own.sizes[0].is_exactly(rows));
    let has_header = header.is_some() || square.is_some();
    let has_height = has_header || section.singles().iter().any(|&(_, size)| size == height);
    let is_shifted = |line: &str| line.starts_with([',', ';']);
    for title in section.subtitles() {
        match numbers(title)[..] {
            [side] if side == width && side > 1 && !has_height => {
                return Err(Header::of(title, &[side]).misfit(width, height));
            }
            [_] if is_shifted(title) && !is_shifted(rows[0].line) => {
                return Err(not_a_row(title, symbols));
            }
            [size] if [1, width, height].contains(&size) => {}
            // Contests give a start and an end below the header.
            [_, _] if width != 2 => {}
            _ if wrap_line(title).is_some() || is_title(title, width, symbols) => {}
            _ => return Err(not_a_row(title, symbols)),
        }
    }
    if !has_height {
        check_first_row(rows, symbols)?;
    }
    section.header = section.header.take().or(square);
    if has_header { Ok(()) } else { blocks::check_gaps(&section.rows, symbols) }
}

/// Refuses a first row of digits that is also the header of a whole maze below it.
fn check_first_row(rows: &[Row], symbols: &Symbols) -> Read<()> {
    let visible = Vec::from_iter((0..rows.len()).filter(|&at| rows[at].is_visible()));
    let (first, sizes) = (&rows[visible[0]], numbers(rows[visible[0]].line));
    let is_header = |line| is_closing(line) || numbers(line).contains(&first.len());
    let heads_a_maze = |&Size { width, height, .. }: &Size| {
        width == first.len()
            && (1..visible.len()).contains(&height)
            && visible.get(height + 1).is_none_or(|&next| is_header(rows[next].line))
            && kinds(&rows[visible[1]..=visible[height]], symbols) == kinds(rows, symbols)
    };
    let may_head = sizes.len() > 1 && Header::of(first.line, &sizes).sizes.iter().any(heads_a_maze);
    let problem = "these digits may be a row or a header; write the rows without gaps";
    ensure(!may_head, first.line.trim_start(), problem)
}
