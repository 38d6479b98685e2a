//! Reading mazes, in stages.
//!
//! 1. `legend` and `symbols` give each symbol a code of one byte.
//! 2. `sections` sorts the lines into `titles` and rows of codes, as do `lists` and `thin_walls` for theirs.
//! 3. `cases` makes each section one maze, by its `header` or its `blocks`.
//! 4. `shape` makes a rectangle of its rows, and `floor` a `Maze` of that.

mod blocks;
mod cases;
mod floor;
mod header;
mod legend;
mod lists;
mod parse;
mod row;
mod sections;
mod shape;
mod symbols;
mod thin_walls;
mod titles;

pub use {header::Header, header::Size, legend::Legend};
pub use {row::is_layout, symbols::Symbols, titles::wrap_line};

use super::fault::{Fault, Read, check_size, ensure};
use crate::{Grid, Maze, Result};
use {legend::Role, row::Row, sections::Section, symbols::Code};

/// What a text may hold.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    OneMaze,
    Mazes,
    Dungeons,
}

/// The floors of each maze.
fn read(text: &str, legend: &Legend, wanted: Wanted) -> Result<Vec<Vec<Maze>>> {
    let symbols = Symbols::new(legend, text)?;
    let floors = |(number, case): (usize, Section)| {
        let floors = shape::floors(&case, &symbols)?;
        let rows = case.filled();
        let several = "the text has several mazes; read them with `Maze::parse_all`";
        ensure(number == 0 || wanted != Wanted::OneMaze, rows[0].line, several)?;
        let deep = "this is a 3-D maze; read it with `Dungeon::parse_all`";
        ensure(floors.len() == 1 || wanted == Wanted::Dungeons, rows[0].line, deep)?;
        check_marks(&floors, rows[rows.len() - 1].line, &symbols).map(|()| floors)
    };
    let body = titles::without_closing_fence(text, &symbols);
    let sections = match legend.has_thin_walls {
        true => thin_walls::split(body, &symbols),
        false => lists::split(body, &symbols),
    };
    let cases = sections.and_then(|sections| cases::find(sections, text, &symbols));
    let mazes = cases.and_then(|cases| cases.into_iter().enumerate().map(floors).collect());
    mazes.map_err(|fault| fault.locate(text))
}

fn check_marks(floors: &[Maze], last_line: &str, symbols: &Symbols) -> Read<()> {
    let has_start = floors.iter().any(|floor| !floor.starts.is_empty());
    let has_end = floors.iter().any(|floor| !floor.ends.is_empty());
    let (role, name) = match symbols.legend {
        legend if !has_start && legend.expects(Role::Start) => (Role::Start, "start"),
        legend if !has_end && legend.expects(Role::End) => (Role::End, "end"),
        _ => return Ok(()),
    };
    let problem = match symbols.list(Some(role)).as_str() {
        "" => format!("no {name}: the legend gives its symbol another role"),
        listed => format!("no {name}: expected {listed} somewhere in the maze"),
    };
    Err(Fault::after(last_line, problem))
}

/// The grid of lines that are all rows.
pub fn read_rows<'t>(
    lines: impl Iterator<Item = &'t str>,
    header: Header<'t>,
    symbols: &Symbols,
) -> Read<Grid> {
    let rows: Vec<Row> = lines.map(|line| Row::read(line, symbols)).collect::<Read<_>>()?;
    rows.iter().any(Row::has_cells).ok_or_else(|| header.misfit(0, 0))?;
    let case = Section { header: Some(header), rows, ..Section::default() };
    Ok(shape::floors(&case, symbols)?.remove(0).grid)
}
