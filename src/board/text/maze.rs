//! The maze format: an optional title, an optional line `rows columns`, and the rows.

use std::str::FromStr;

use super::legend::Role;
use super::preamble::{Preamble, is_plainly_a_title, wrap_line};
use super::row::Row;
use super::sheet::{Extent, Sheet};
use super::{Legend, Line, blocks, costs, missing};
use crate::board::grid::UNBOUNDED;
use crate::board::{Cell, Grid};
use crate::{Error, Result};

/// A grid read from text, with its starts, ends and kept symbols.
///
/// ```
/// use moveset::{Board, Maze, Rule, bfs};
///
/// let maze: Maze = "2 3\nS#E\n...".parse()?;
/// let board = Board::new(maze.grid().clone(), Rule::orthogonal());
/// assert_eq!(bfs(&board, maze.start()?).distance_to_any(maze.ends())?, Some(4));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    grid: Grid,
    starts: Vec<Cell>,
    ends: Vec<Cell>,
    /// The kept symbol of each cell, or empty if there is none at all.
    kept: Vec<Option<char>>,
}

impl Maze {
    /// Reads a maze whose symbols are those of `legend`. `str::parse` uses the default one.
    ///
    /// # Errors
    /// [`Error::Parse`] with the line, the column and what was expected there. Text that can be read
    /// in two ways, such as several mazes or staggered rows, is an error too.
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Self> {
        let symbols = legend.compile(text)?;
        let Preamble { titles, header, lines } = Preamble::read(text, &symbols)?;
        let sheet = Sheet::measure(Line::all(text).skip(lines), header, &symbols)?;
        let sheet = sheet
            .ok_or_else(|| missing(text, "empty input, where the rows of a maze were expected"))?;
        let Extent { width, height, .. } = sheet.frame;

        let mut wraps = [false; 2];
        for &title in &titles {
            if let Some([x, y]) = wrap_line(title) {
                wraps = [wraps[0] || x, wraps[1] || y];
            } else if header.is_none() {
                // Three digits, mostly of the legend, above rows of three are a damaged row.
                if width != 3 || is_plainly_a_title(title, 0, &symbols) {
                    blocks::check_levels(title, width, height)?;
                }
                if !is_plainly_a_title(title, width as usize, &symbols) {
                    Row::read(title, &symbols)?;
                }
            }
        }

        let (mut starts, mut ends, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        let field = sheet.read(|cell, symbol| {
            match symbol.role {
                Role::Start => starts.push(cell),
                Role::End => ends.push(cell),
                _ => {}
            }
            if symbol.is_kept {
                kept.resize((width * height) as usize, None);
                kept[cell.y as usize * width as usize + cell.x as usize] = Some(symbol.first);
            }
        })?;
        for (role, name, found) in [(Role::Start, "start", &starts), (Role::End, "end", &ends)] {
            if found.is_empty() && legend.expects(role) {
                return Err(missing(
                    text,
                    match symbols.list(Some(role)) {
                        listed if listed.is_empty() => {
                            format!("no {name}: the legend gives its symbol another role")
                        }
                        listed => format!("no {name}: expected {listed} somewhere in the maze"),
                    },
                ));
            }
        }
        if header.is_none() {
            let marks: Vec<&[Cell]> =
                [&starts[..], &ends].into_iter().filter(|cells| !cells.is_empty()).collect();
            sheet.blocks.check_gaps(&marks)?;
            titles.iter().try_for_each(|&title| blocks::check_count(title, height, &marks))?;
        }
        Ok(Self { grid: Grid::of(field.wrapping(wraps[0], wraps[1])), starts, ends, kept })
    }

    /// The open and blocked cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The first start in reading order.
    ///
    /// # Errors
    /// If the legend has no start symbol.
    pub fn start(&self) -> Result<Cell> {
        self.starts.first().copied().ok_or_else(|| Error::Invalid("the maze has no start".into()))
    }

    /// Every start, in reading order.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// Every end, in reading order.
    pub fn ends(&self) -> &[Cell] {
        &self.ends
    }

    /// The symbol at `cell`, if it is one that the legend [keeps](Legend::keep). Of a symbol of
    /// several `char`s, the first.
    #[inline]
    pub fn symbol_at(&self, cell: Cell) -> Option<char> {
        *self.kept.get(self.grid.number(cell)?)?
    }

    /// The cells with a kept `symbol`, in reading order.
    pub fn cells_with(&self, symbol: char) -> impl Iterator<Item = Cell> {
        let width = self.grid.size().map_or(1, |(width, _)| width as i32);
        self.kept
            .iter()
            .zip(0..)
            .filter(move |(kept, _)| **kept == Some(symbol))
            .map(move |(_, at)| Cell::new(at % width, at / width))
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Legend::default())
    }
}

/// Reads what a grid prints, or a maze with the default legend, which need have no start or end.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim() == UNBOUNDED {
            return Ok(Self::unbounded());
        }
        if let Some(terrain) = costs::read(text) {
            return terrain;
        }
        Maze::parse_with(text, &Legend::default().floor(".SE").start("").end(""))
            .map(|maze| maze.grid)
    }
}
