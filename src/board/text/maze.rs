//! The maze format: an optional title, an optional line `rows columns`, and the rows.

use std::str::FromStr;

use super::legend::{Role, Symbols};
use super::row::{Row, is_layout};
use super::sheet::{Header, Sheet};
use super::{Legend, Line, missing};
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
    /// [`Error::Parse`] with the line, the column and what was expected there.
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Self> {
        let symbols = legend.compile()?;
        let Preamble { titles, header, lines } = Preamble::read(text, &symbols)?;
        let sheet = Sheet::measure(Line::all(text).skip(lines), header, &symbols)?;
        let sheet = sheet
            .ok_or_else(|| missing(text, "empty input, where the rows of a maze were expected"))?;
        let (width, cells) = (sheet.width as usize, sheet.width as usize * sheet.height as usize);

        let mut wraps = [false; 2];
        for title in titles {
            if let Some([x, y]) = wrap_line(title) {
                wraps = [wraps[0] || x, wraps[1] || y];
            } else if header.is_none() && !is_plainly_a_title(title, width, &symbols) {
                Row::read(title, &symbols)?;
            }
        }

        let (mut starts, mut ends, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        let field = sheet.read(|cell, symbol, role| {
            match role {
                Role::Start => starts.push(cell),
                Role::End => ends.push(cell),
                _ => {}
            }
            if role == Role::Kept || legend.keeps(symbol) {
                kept.resize(cells, None);
                kept[cell.y as usize * width + cell.x as usize] = Some(symbol);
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
        Ok(Self { grid: Grid(Some(field.wrapping(wraps[0], wraps[1]))), starts, ends, kept })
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

    /// The symbol at `cell`, if it is one that the legend [keeps](Legend::keep).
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

/// Reads a maze with the default legend, which need have no start or end.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim() == UNBOUNDED {
            return Ok(Self::unbounded());
        }
        Maze::parse_with(text, &Legend::default().floor(".SE").start("").end(""))
            .map(|maze| maze.grid)
    }
}

/// What stands above the rows.
struct Preamble<'t> {
    titles: Vec<Line<'t>>,
    header: Option<Header<'t>>,
    /// How many lines it takes.
    lines: usize,
}

/// More lines than this that are no rows are a maze with the wrong legend, not a title.
const MOST_TITLES: usize = 100;

impl<'t> Preamble<'t> {
    fn read(text: &'t str, symbols: &Symbols) -> Result<Self> {
        let (mut titles, mut first_error) = (Vec::new(), None::<(Error, bool)>);
        let len = |line| Row::read(line, symbols).map(|row| row.len);
        for line in Line::all(text) {
            let cells = len(line);
            if let Some(header) = header(line) {
                let is_passed_over = |line: &Line<'t>| match len(*line) {
                    Ok(cells) => cells == 0 && !symbols.space_is_floor(),
                    Err(_) => is_plainly_a_title(*line, header.columns as usize, symbols),
                };
                let lines = line.number
                    + Line::all(text).skip(line.number).take_while(is_passed_over).count();
                // Two digits of the legend are cells, unless the rows below are of another length.
                let below = Line::all(text)
                    .skip(lines)
                    .map_while(|line| len(line).ok())
                    .find(|&len| len > 0);
                let is_outweighed = |&cells: &usize| {
                    below.is_some_and(|below| below != cells && below as u64 == header.columns)
                };
                if cells.as_ref().ok().is_none_or(is_outweighed) {
                    // With no row left, the lines were a maze in another legend.
                    let lines = if below.is_some() { lines } else { line.number };
                    titles.extend(Line::all(text).take(lines).skip(line.number));
                    return Ok(Self { titles, header: Some(header), lines });
                }
            }
            match cells {
                Ok(0) => {}
                Ok(_) => return Ok(Self { titles, header: None, lines: line.number - 1 }),
                Err(_) if titles.len() == MOST_TITLES => break,
                Err(error) => {
                    // Of the errors, the first that is not about a title is the one to tell.
                    let is_title = is_plainly_a_title(line, 0, symbols);
                    first_error = first_error
                        .filter(|&(_, was_title)| is_title || !was_title)
                        .or(Some((error, is_title)));
                    titles.push(line);
                }
            }
        }
        first_error.map_or(Ok(Self { titles, header: None, lines: 0 }), |(error, _)| Err(error))
    }
}

/// The axes that a line such as `wrap x y` names.
fn wrap_line(line: Line) -> Option<[bool; 2]> {
    let letters = line.text.replace(is_layout, "").to_ascii_lowercase();
    let axes = letters.strip_prefix("wrap").filter(|axes| ["x", "y", "xy", "yx"].contains(axes))?;
    Some([axes.contains('x'), axes.contains('y')])
}

/// A line of exactly two numbers.
fn header(line: Line) -> Option<Header> {
    let mut words = line.text.split(is_layout).filter(|word| !word.is_empty());
    let mut number = || {
        words
            .next()
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            .map(|word| word.parse().unwrap_or(u64::MAX))
    };
    let (rows, columns) = (number()?, number()?);
    words.next().is_none().then_some(Header { line, rows, columns })
}

/// Unless it is above the header, a line is passed over only if it cannot be a damaged row:
/// it is mostly symbols that the legend lacks, and is either made of words or of another length.
fn is_plainly_a_title(line: Line, width: usize, symbols: &Symbols) -> bool {
    let marks = || line.text.chars().filter(|&symbol| !is_layout(symbol));
    let (all, unknown) =
        (marks().count(), marks().filter(|&symbol| symbols.exactly(symbol).is_none()).count());
    let is_word = |word: &str| {
        word.chars()
            .filter(|symbol| symbol.is_alphabetic())
            .collect::<std::collections::HashSet<_>>()
            .len()
            > 2
    };
    2 * unknown > all && (all != width || line.text.split(is_layout).any(is_word))
}
