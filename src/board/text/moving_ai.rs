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

use super::fault::{Fault, Read};
use super::maze::{Header, Size, Symbols, read_rows};
use super::{filled_lines, offset};
use crate::{Cell, Grid, Legend, Result};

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
    let legend = Legend::default().floor(open).wall(blocked).start("").end("");
    let (mut lines, symbols) = (filled_lines(text), Symbols::new(&legend, text)?);
    let grid = header(text, &mut lines).and_then(|header| read_rows(lines, header, &symbols));
    grid.map_err(|fault| fault.locate(text))
}

fn header<'t>(text: &str, lines: impl Iterator<Item = &'t str>) -> Read<Header<'t>> {
    let (mut height, mut width) = (None, None);
    for line in lines {
        let words: Vec<&str> = line.split_whitespace().take(3).collect();
        match (words[0].to_ascii_lowercase().as_str(), &words[1..]) {
            ("type", [kind]) if kind.eq_ignore_ascii_case("octile") => {}
            ("height", [rows]) => height = Some(number(rows, "the height")?),
            ("width", [columns]) => width = Some(number(columns, "the width")?),
            ("map", []) => {
                let lacking = || Fault::at(line, "expected `height` and `width` before `map`");
                let (height, width) = height.zip(width).ok_or_else(lacking)?;
                return Ok(Header { line, sizes: vec![Size { width, height, rows: height }] });
            }
            _ => return Err(Fault::unexpected(line, "`type octile`, `height`, `width` or `map`")),
        }
    }
    Err(Fault::after(text, "expected a line `map` before the rows"))
}

/// Reads a `.scen` file.
///
/// # Errors
/// [`Error::Parse`](crate::Error::Parse) with the line, the column and what was expected there.
pub fn read_scenarios(text: &str) -> Result<Vec<Scenario>> {
    scenarios(text).map_err(|fault| fault.locate(text))
}

fn scenarios(text: &str) -> Read<Vec<Scenario>> {
    let mut lines = filled_lines(text);
    let empty = || Fault::after(text, "empty input, where `version 1` was expected");
    let first = lines.next().ok_or_else(empty)?;
    match Vec::from_iter(first.to_ascii_lowercase().split_whitespace())[..] {
        ["version", "1" | "1.0"] => lines.map(scenario).collect(),
        _ => Err(Fault::unexpected(first, "`version 1`")),
    }
}

fn scenario(line: &str) -> Read<Scenario> {
    // The name may hold spaces, so the numbers are counted from the end.
    let words: Vec<&str> = line.split_whitespace().collect();
    let miscount = || Fault::after(line, format!("{} fields where 9 were expected", words.len()));
    let (head, numbers) = words.split_last_chunk().ok_or_else(miscount)?;
    let [bucket, name @ .., _] = head else { return Err(miscount()) };
    name.iter().all(|word| !word.ends_with(".map")).ok_or_else(miscount)?;
    let [width, height, start_x, start_y, goal_x, goal_y, length] = *numbers;
    let size = (number(width, "the width")?, number(height, "the height")?);
    let coordinate = |word, len: u32| match number(word, "a coordinate")? {
        at @ 0.. if (at as u32) < len => Ok(at),
        _ => Err(Fault::unexpected(word, &format!("a coordinate from 0 to below {len}"))),
    };
    Ok(Scenario {
        bucket: number(bucket, "the bucket")?,
        map: line[offset(line, words[1])..offset(line, width)].trim_end().into(),
        size,
        start: Cell::new(coordinate(start_x, size.0)?, coordinate(start_y, size.1)?),
        goal: Cell::new(coordinate(goal_x, size.0)?, coordinate(goal_y, size.1)?),
        length: match number(length, "the length")? {
            valid @ 0.0..f64::INFINITY => valid,
            _ => return Err(Fault::unexpected(length, "the length")),
        },
    })
}

fn number<T: FromStr>(word: &str, what: &str) -> Read<T> {
    word.parse().map_err(|_| Fault::unexpected(word, what))
}
