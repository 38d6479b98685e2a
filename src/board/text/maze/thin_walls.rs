//! Mazes whose walls stand between the cells. Lines of posts and lines of cells take turns:
//!
//! ```text
//! +---+---+
//! | S | E |
//! +   +---+
//! ```

use super::row::unknown;
use super::symbols::{Code, FLOOR, Symbols};
use super::titles::{numbers, wrap_line};
use crate::CellMap;
use crate::board::text::fault::{Fault, Read, check_size};
use crate::board::text::filled_lines;

const POSTS: [char; 2] = ['+', 'o'];

/// Whether a cell has a wall to its right, and one below.
pub type Walls = CellMap<[bool; 2]>;

pub fn is_line_of_posts(line: &str) -> bool {
    let bare = line.trim();
    bare.len() > 2
        && bare.starts_with(POSTS)
        && bare.ends_with(POSTS)
        && bare.chars().all(|symbol| POSTS.contains(&symbol) || "- ".contains(symbol))
}

/// The lines of one maze, and the titles above them.
pub struct Drawing<'t> {
    pub titles: Vec<&'t str>,
    pub lines: Vec<&'t str>,
}

/// Between two mazes stands a title, unless their number stands above the first.
pub fn drawings<'t>(text: &'t str, symbols: &Symbols) -> Read<Vec<Drawing<'t>>> {
    let mut lines = filled_lines(text).peekable();
    let count =
        lines.peek().map(|&first| (first, numbers(first))).filter(|(_, count)| count.len() == 1);
    let (mut drawings, mut titles) = (Vec::new(), Vec::new());
    let is_drawn = |line: &&str| {
        line.contains('|')
            || line.contains(' ') && line.chars().all(|symbol| symbol == ' ' || symbols.has(symbol))
    };
    while let Some(top) = lines.next() {
        if !is_line_of_posts(top) {
            let is_damaged =
                top.contains('|') || top.trim_start().starts_with(POSTS) && top.contains('-');
            if is_damaged || wrap_line(top).is_some() {
                return Err(expected_posts(top));
            }
            titles.push(top);
            continue;
        }
        if !drawings.is_empty() && titles.is_empty() && count.is_none() {
            let problem = "a line of cells may be missing here, or this may be another maze; above several, write their number";
            return Err(Fault::at(top, problem));
        }
        let mut drawing = vec![top];
        while let Some(cells) = lines.next_if(is_drawn) {
            let posts = lines.next().unwrap_or(&cells[cells.len()..]);
            drawing.extend([
                cells,
                Some(posts)
                    .filter(|posts| is_line_of_posts(posts))
                    .ok_or_else(|| expected_posts(posts))?,
            ]);
        }
        if drawing.len() == 1 {
            return Err(Fault::after(top, "expected a line of cells below these posts"));
        }
        drawings.push(Drawing { titles: std::mem::take(&mut titles), lines: drawing });
    }
    match count {
        _ if drawings.is_empty() => Err(expected_posts(filled_lines(text).next().unwrap_or(text))),
        Some((line, count)) if drawings.len() > 1 && count != [drawings.len() as u64] => {
            Err(Fault::at(
                line,
                format!(
                    "this line says that there are {} mazes, but there are {}",
                    count[0],
                    drawings.len()
                ),
            ))
        }
        _ => Ok(drawings),
    }
}

fn expected_posts(line: &str) -> Fault {
    Fault::at(line, "expected a line of posts and walls, such as `+---+   +`")
}

pub fn read(drawing: &[&str], symbols: &Symbols) -> Read<(CellMap<Code>, Walls)> {
    let posts = Vec::from_iter(
        drawing[0].chars().zip(0..).filter(|(symbol, _)| POSTS.contains(symbol)).map(|(_, at)| at),
    );
    if let Some(at) = posts.windows(2).position(|pair| pair[0] + 1 == pair[1]) {
        return Err(Fault::at(
            drawing[0],
            format!("there is no room for a cell after post {}", at + 1),
        ));
    }
    let width = posts.len() - 1;
    check_size(drawing[0], width as u64, drawing.len() as u64 / 2)?;
    let (mut codes, mut walls) = (Vec::new(), Vec::new());
    for &[cells, below] in drawing[1..].as_chunks().0 {
        let (sides, insides) = divide(cells, &posts, &["|"])?;
        let (_, bottoms) = divide(below, &posts, &["+", "o", "-"])?;
        for ((inside, side), bottom) in insides.into_iter().zip(&sides[1..]).zip(bottoms) {
            codes.push(match inside.trim() {
                "" => FLOOR,
                cell => symbols.code(cell).ok_or_else(|| unknown(cells, cell, symbols))?,
            });
            let is_wall = !bottom.trim().is_empty();
            if is_wall && bottom.contains(|symbol| symbol != '-') {
                return Err(Fault::at(bottom, "this is neither a whole wall nor a whole opening"));
            }
            walls.push([*side == "|", is_wall]);
        }
    }
    Ok((CellMap::of(width as u32, codes), CellMap::of(width as u32, walls)))
}

/// What a line has in the columns of the `posts`, which must be blank or `expected`, and between them.
fn divide<'t>(
    line: &'t str,
    posts: &[usize],
    expected: &[&str],
) -> Read<(Vec<&'t str>, Vec<&'t str>)> {
    let starts = Vec::from_iter(line.char_indices().map(|(at, _)| at));
    let byte = |column: usize| starts.get(column).copied().unwrap_or(line.len());
    let part = |from, to| &line[byte(from)..byte(to)];
    let at_posts = Vec::from_iter(posts.iter().map(|&post| part(post, post + 1)));
    let outside = [part(0, posts[0]), part(posts[posts.len() - 1] + 1, usize::MAX)];
    let mut strays = at_posts.iter().filter(|part| !expected.contains(part)).chain(&outside);
    if let Some(stray) = strays.find(|part| !part.trim().is_empty()) {
        return Err(Fault::at(
            stray.trim_start(),
            "this does not line up with the posts of the first line",
        ));
    }
    Ok((at_posts, posts.windows(2).map(|pair| part(pair[0] + 1, pair[1])).collect()))
}
