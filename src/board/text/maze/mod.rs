//! Reading mazes, in stages.
//!
//! 1. `legend` and `symbols` give each symbol a code of one byte.
//! 2. `row` turns a line into codes, and `sections` sorts the lines into rows and `titles`.
//! 3. `cases` says which rows belong to which maze, by their `header` or their `blocks`.
//! 4. `shape` makes a rectangle of them. `lists` and `thin_walls` come to theirs straight from the text.
//! 5. `floor` makes a `Maze` of a rectangle.

mod blocks;
mod cases;
mod dungeon;
mod floor;
mod header;
mod legend;
mod lists;
mod row;
mod sections;
mod shape;
mod symbols;
mod thin_walls;
mod titles;

pub use dungeon::Dungeon;
pub use floor::Maze;
pub use header::Header;
pub use legend::Legend;
pub use row::is_layout;
pub use titles::wrap_line;

use std::str::FromStr;

use super::fault::{Fault, Read};
use super::{costs, lines};
use crate::board::grid::UNBOUNDED;
use crate::{CellMap, Error, Grid, Result};
use legend::Role;
use row::Row;
use symbols::{Code, Symbols};
use thin_walls::Drawing;

/// What a text may hold.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    OneMaze,
    Mazes,
    Dungeons,
}

/// The floors of a maze, and its first and last lines.
struct Found<'t> {
    floors: Vec<Maze>,
    lines: [&'t str; 2],
}

/// The floors of each maze.
fn read(text: &str, legend: &Legend, wanted: Wanted) -> Result<Vec<Vec<Maze>>> {
    let symbols = legend.compile(text)?;
    let checked = |(number, found): (usize, Found)| {
        if number > 0 && wanted == Wanted::OneMaze {
            return Err(Fault::at(
                found.lines[0],
                "the text has several mazes; read them with `Maze::parse_all`",
            ));
        }
        if found.floors.len() > 1 && wanted != Wanted::Dungeons {
            return Err(Fault::at(
                found.lines[0],
                "this is a 3-D maze; read it with `Dungeon::parse_all`",
            ));
        }
        check_marks(&found, legend, &symbols).map(|()| found.floors)
    };
    let all = find(text, legend, &symbols)
        .and_then(|all| all.into_iter().enumerate().map(checked).collect());
    all.map_err(|fault| fault.locate(text))
}

fn find<'t>(text: &'t str, legend: &Legend, symbols: &Symbols) -> Read<Vec<Found<'t>>> {
    let flat = |map: CellMap<Code>, titles: &[&str]| {
        let rows = Vec::from_iter(map.rows());
        if let Some((_, header)) = Header::among(titles) {
            let (width, height) = (rows[0].len(), rows.len());
            let is_flat = header.fit(width, height)?.levels == 1;
            is_flat
                .then_some(())
                .ok_or_else(|| Fault::at(header.line, "only plain rows can have levels"))?;
        }
        Read::Ok(Maze::of(&rows, titles::wraps(titles), legend, symbols))
    };
    if legend.has_thin_walls {
        let found = |Drawing { titles, lines }: Drawing<'t>| {
            let (map, walls) = thin_walls::read(&lines, symbols)?;
            let floors = vec![Maze { thin_walls: Some(walls), ..flat(map, &titles)? }];
            Ok(Found { floors, lines: [lines[0], lines[lines.len() - 1]] })
        };
        return thin_walls::drawings(text, symbols)?.into_iter().map(found).collect();
    }
    let sections = match lists::find(text, symbols) {
        None => sections::split(lines(text), symbols),
        Some((titles, list)) if let Some(strings) = lists::strings(list, symbols) => {
            sections::split(titles.into_iter().chain(strings), symbols)
        }
        Some((titles, list)) => {
            let floors = vec![flat(lists::read(list, symbols)?, &titles)?];
            return Ok(vec![Found { floors, lines: [list; 2] }]);
        }
    };
    let found = |case: cases::Case<'_, 't>| {
        let filled = || case.rows.iter().filter(|row| row.has_cells()).map(|row| row.line);
        let lines = [filled().next(), filled().next_back()].map(|line| line.unwrap_or(text));
        Ok(Found { floors: shape::floors(&case, legend, symbols)?, lines })
    };
    cases::find(text, &sections, symbols)?.into_iter().map(found).collect()
}

fn check_marks(found: &Found, legend: &Legend, symbols: &Symbols) -> Read<()> {
    let lacks = |marks: fn(&Maze) -> &[crate::Cell]| {
        found.floors.iter().all(|floor| marks(floor).is_empty())
    };
    for (role, name, is_lacking) in
        [(Role::Start, "start", lacks(Maze::starts)), (Role::End, "end", lacks(Maze::ends))]
    {
        if is_lacking && legend.expects(role) {
            let problem = match symbols.list(Some(role)).as_str() {
                "" => format!("no {name}: the legend gives its symbol another role"),
                listed => format!("no {name}: expected {listed} somewhere in the maze"),
            };
            return Err(Fault::after(found.lines[1], problem));
        }
    }
    Ok(())
}

/// The grid of lines that are all rows.
pub fn read_rows<'t>(
    lines: impl Iterator<Item = &'t str>,
    header: &Header,
    symbols: &Symbols,
) -> Read<Grid> {
    let rows: Vec<Row> = lines.map(|line| Row::read(line, symbols)).collect::<Read<_>>()?;
    let filled = Vec::from_iter(rows.iter().filter(|row| row.has_cells()));
    if filled.is_empty() {
        return Err(header.misfit(0, 0));
    }
    let cells = shape::rectangle(&filled, Some(header), symbols)?;
    header.fit(cells[0].len(), cells.len())?;
    Ok(Maze::of(&cells, [false; 2], &Legend::default(), symbols).grid)
}

/// Reads what a grid prints, or a maze with the default legend, which need have no start or end.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim() == UNBOUNDED {
            return Ok(Self::unbounded());
        }
        let legend = Legend::default().floor(".SE").start("").end("");
        costs::read(text).unwrap_or_else(|| Maze::parse_with(text, &legend).map(|maze| maze.grid))
    }
}
