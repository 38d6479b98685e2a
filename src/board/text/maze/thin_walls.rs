//! Mazes whose walls stand between the cells. Lines of posts and lines of cells take turns:
//!
//! ```text
//! +---+---+
//! | S | E |
//! +   +---+
//! ```

use super::titles::{numbers, wrap_line};
use super::{Read, Row, Section, Symbols, ensure, row::unknown, symbols::FLOOR};
use crate::{CellMap, board::text::filled_lines};

const EXPECTED: &str = "expected a line of posts and walls, such as `+---+   +`";
const POSTS: [char; 2] = ['+', 'o'];

pub fn is_line_of_posts(line: &str) -> bool {
    let bare = line.trim();
    bare.len() > 2
        && bare.starts_with(POSTS)
        && bare.ends_with(POSTS)
        && bare.chars().all(|symbol| POSTS.contains(&symbol) || "- ".contains(symbol))
}

/// A section for each drawing. Between two stands a title, unless their number stands above the first.
pub fn split<'t>(text: &'t str, symbols: &Symbols) -> Read<Vec<Section<'t>>> {
    let mut lines = filled_lines(text).peekable();
    let is_counted = lines.peek().is_some_and(|first| numbers(first).len() == 1);
    let (mut sections, mut titles) = (Vec::new(), Vec::new());
    let is_drawn = |line: &&str| {
        let is_cell = |symbol| symbol == ' ' || symbols.has(symbol);
        line.contains('|') || line.contains(' ') && line.chars().all(is_cell)
    };
    while let Some(top) = lines.next() {
        if !is_line_of_posts(top) {
            let has_posts = top.trim_start().starts_with(POSTS) && top.contains('-');
            ensure(!(top.contains('|') || has_posts || wrap_line(top).is_some()), top, EXPECTED)?;
            titles.push(top);
            continue;
        }
        let problem = "a line of cells may be missing; above several mazes, write their number";
        ensure(sections.is_empty() || !titles.is_empty() || is_counted, top, problem)?;
        let column = |(at, symbol)| POSTS.contains(&symbol).then_some(at);
        let posts = Vec::from_iter(top.chars().enumerate().filter_map(column));
        let has_room = posts.array_windows().all(|&[left, right]| left + 1 < right);
        ensure(has_room, top, "two of these posts have no room for a cell between them")?;
        let (mut rows, mut walls) = (Vec::new(), Vec::new());
        while let Some(cells) = lines.next_if(is_drawn) {
            let below = lines.next().unwrap_or(&cells[cells.len()..]);
            ensure(is_line_of_posts(below), below, EXPECTED)?;
            let [sides, insides] = divide(cells, &posts, &["|"])?;
            let code = |inside: &str| match inside.trim() {
                "" => Ok(FLOOR),
                cell => symbols.code(cell).ok_or_else(|| unknown(cells, cell, symbols)),
            };
            rows.push(Row::of(cells, insides.into_iter().map(code).collect::<Read<_>>()?));
            let [_, bottoms] = divide(below, &posts, &["+", "o", "-"])?;
            for (&side, bottom) in sides[1..].iter().zip(bottoms) {
                walls.push([side == "|", is_wall(bottom)?]);
            }
            let is_whole = below.trim_end().chars().count() > posts[posts.len() - 1];
            ensure(is_whole, below, "this line of posts is shorter than the first")?;
        }
        ensure(!rows.is_empty(), top, "expected a line of cells below these posts")?;
        let walls = Some(CellMap::of(posts.len() as u32 - 1, walls));
        let section = Section::new(std::mem::take(&mut titles), rows);
        sections.push(Section { walls, has_bounds: true, ..section });
    }
    ensure(!sections.is_empty(), titles.first().unwrap_or(&text), EXPECTED)?;
    sections.extend((!titles.is_empty()).then(|| Section::new(titles, Vec::new())));
    Ok(sections)
}

fn is_wall(between: &str) -> Read<bool> {
    let is_wall = between.contains('-');
    let is_whole = between.chars().all(|symbol| symbol == if is_wall { '-' } else { ' ' });
    ensure(is_whole, between, "this is neither a whole wall nor a whole opening").map(|()| is_wall)
}

/// What a line has in the columns of the `posts`, which must be blank or `expected`, and between them.
fn divide<'t>(line: &'t str, posts: &[usize], expected: &[&str]) -> Read<[Vec<&'t str>; 2]> {
    let starts = Vec::from_iter(line.char_indices().map(|(at, _)| at));
    let byte = |column: usize| starts.get(column).copied().unwrap_or(line.len());
    let part = |from, to| &line[byte(from)..byte(to)];
    let at_posts = Vec::from_iter(posts.iter().map(|&post| part(post, post + 1)));
    let outside = [part(0, posts[0]), part(posts[posts.len() - 1] + 1, usize::MAX)];
    for other in at_posts.iter().filter(|part| !expected.contains(part)).chain(&outside) {
        let problem = "this does not line up with the posts of the first line";
        ensure(other.trim().is_empty(), other.trim_start(), problem)?;
    }
    Ok([at_posts, posts.array_windows().map(|&[left, right]| part(left + 1, right)).collect()])
}
