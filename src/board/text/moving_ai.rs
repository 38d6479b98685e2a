//! The `.map` and `.scen` files of the Moving AI pathfinding benchmarks.
//!
//! A route keeps to land or to water: no step leads from one to the other, and a diagonal needs both
//! cells beside it to be of its own kind. So a map is two grids, [`read_map`] and [`read_water`].
//!
//! ```
//! use moveset::{Board, Rule, astar, moving_ai};
//!
//! let grid = moving_ai::read_map("type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n")?;
//! let board = Board::new(grid, Rule::octile());
//! for scenario in moving_ai::read_scenarios("version 1\n0 tiny.map 3 2 0 0 2 0 4.00\n")? {
//!     let route = astar(&board, scenario.start).path_to(&scenario.goal)?.unwrap();
//!     assert_eq!(route.cost(), scenario.length);
//! }
//! # Ok::<(), moveset::Error>(())
//! ```

use std::str::FromStr;

use super::row::quoted;
use super::sheet::{Header, Sheet};
use super::{Legend, Line, missing};
use crate::Result;
use crate::board::{Cell, Grid};

/// One query of a `.scen` file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of queries of about the same length.
    pub bucket: u32,
    /// The map's name as the file gives it, which is seldom a usable path.
    pub map: String,
    /// The width and height of the map.
    pub size: (u32, u32),
    /// Where the route starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published octile length, rounded to as few as two decimals. Between two different cells,
    /// 0 means that there is no route, and either cell may then be blocked.
    pub length: f64,
}

/// Reads the land of a `.map` file. `.`, `G` and `S` are open; `@`, `O`, `T` and the water `W` are blocked.
///
/// # Errors
/// [`Error::Parse`](crate::Error::Parse) with the line, the column and what was expected there.
pub fn read_map(text: &str) -> Result<Grid> {
    read_grid(text, ".GS", "@OTW")
}

/// Reads the water of a `.map` file, for routes that start on it. `W` is open and the rest is blocked.
///
/// # Errors
/// As [`read_map`].
///
/// ```
/// let water = moveset::moving_ai::read_water("type octile\nheight 1\nwidth 4\nmap\n.WWT\n")?;
/// assert_eq!(water.to_string(), "#..#\n");
/// # Ok::<(), moveset::Error>(())
/// ```
pub fn read_water(text: &str) -> Result<Grid> {
    read_grid(text, "W", ".GS@OT")
}

fn read_grid(text: &str, open: &str, blocked: &str) -> Result<Grid> {
    let mut lines = filled_lines(text);
    let (mut height, mut width) = (None, None);
    let last = loop {
        let line =
            lines.next().ok_or_else(|| missing(text, "expected a line `map` before the rows"))?;
        let words: Vec<&str> = line.text.split_whitespace().take(3).collect();
        match (words[0].to_ascii_lowercase().as_str(), &words[1..]) {
            ("type", [kind]) if kind.eq_ignore_ascii_case("octile") => {}
            ("height", [rows]) => height = Some((line, number(line, rows, "the height")?)),
            ("width", [columns]) => width = Some(number(line, columns, "the width")?),
            ("map", []) => break line,
            _ => {
                return Err(line.error(
                    words[0],
                    format!(
                        "found {} where `type octile`, `height`, `width` or `map` was expected",
                        quoted(line.text.trim())
                    ),
                ));
            }
        }
    };
    let ((line, rows), columns) = height
        .zip(width)
        .ok_or_else(|| last.error(last.text, "expected `height` and `width` before `map`"))?;
    let symbols = Legend::default().floor(open).wall(blocked).start("").end("").compile(text)?;
    let sheet = Sheet::measure(lines, Some(Header { line, rows, columns }), &symbols)?;
    Ok(Grid::of(
        sheet.ok_or_else(|| missing(text, "expected the rows of the map"))?.read(|_, _| {})?,
    ))
}

/// Reads a `.scen` file.
///
/// # Errors
/// [`Error::Parse`](crate::Error::Parse) with the line, the column and what was expected there.
pub fn read_scenarios(text: &str) -> Result<Vec<Scenario>> {
    let mut lines = filled_lines(text);
    let first =
        lines.next().ok_or_else(|| missing(text, "empty input, where `version 1` was expected"))?;
    match first.text.split_whitespace().collect::<Vec<_>>()[..] {
        [word, "1" | "1.0"] if word.eq_ignore_ascii_case("version") => {
            lines.map(scenario).collect()
        }
        _ => Err(first.error(
            first.text,
            format!("found {} where `version 1` was expected", quoted(first.text)),
        )),
    }
}

fn scenario(line: Line) -> Result<Scenario> {
    // The name may hold spaces, so the numbers are counted from the end.
    let words: Vec<&str> = line.text.split_whitespace().collect();
    let [bucket, ref name @ .., width, height, start_x, start_y, goal_x, goal_y, length] =
        words[..]
    else {
        return Err(too_few(line, words.len()));
    };
    if name.is_empty() {
        return Err(too_few(line, words.len()));
    }
    let size = (number(line, width, "the width")?, number(line, height, "the height")?);
    let coordinate = |word, len: u32| match number(line, word, "a coordinate")? {
        at @ 0.. if (at as u32) < len => Ok(at),
        _ => Err(line.error(
            word,
            format!("found {word} where a coordinate from 0 to below {len} was expected"),
        )),
    };
    Ok(Scenario {
        bucket: number(line, bucket, "the bucket")?,
        map: name.join(" "),
        size,
        start: Cell::new(coordinate(start_x, size.0)?, coordinate(start_y, size.1)?),
        goal: Cell::new(coordinate(goal_x, size.0)?, coordinate(goal_y, size.1)?),
        length: match number(line, length, "the length")? {
            valid @ 0.0..f64::INFINITY => valid,
            _ => {
                return Err(line.error(
                    length,
                    format!("found {} where the length was expected", quoted(length)),
                ));
            }
        },
    })
}

fn too_few(line: Line, fields: usize) -> crate::Error {
    line.error_at_end(format!("{fields} fields where 9 were expected"))
}

fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    Line::all(text).filter(|line| !line.text.trim().is_empty())
}

fn number<T: FromStr>(line: Line, word: &str, what: &str) -> Result<T> {
    word.parse()
        .map_err(|_| line.error(word, format!("found {} where {what} was expected", quoted(word))))
}
