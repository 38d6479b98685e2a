//! A flat maze.

use super::{Code, Legend, Role, Symbols, Wanted, read, thin_walls::Walls};
use crate::stencil::Bitboard;
use crate::{Board, Cell, CellMap, Error, Grid, Offset, Result, Rule, Stagger};

/// A grid read from text, with its starts, ends and kept symbols.
///
/// ```
/// use moveset::{Maze, Rule, bfs};
///
/// let maze: Maze = "2 3\nS#E\n...".parse()?;
/// let board = maze.board(Rule::orthogonal())?;
/// assert_eq!(bfs(&board, maze.start()?).distance_to_any(maze.ends())?, Some(4));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(in crate::board) grid: Grid,
    pub(super) starts: Vec<Cell>,
    pub(super) ends: Vec<Cell>,
    /// For each cell, 0 or one more than the place of its symbol in the alphabet.
    pub(super) kept: Option<CellMap<u8>>,
    pub(super) alphabet: Vec<char>,
    pub(super) thin_walls: Option<Walls>,
    pub(super) stagger: Option<Stagger>,
}

impl Maze {
    /// Reads a maze whose symbols are those of `legend`. `str::parse` uses the default one.
    ///
    /// # Errors
    /// [`Error::Parse`] with the line, the column and what was expected there. Text that can be read
    /// in two ways is an error too, and so are several mazes and a 3-D one.
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Self> {
        Ok(read(text, legend, Wanted::OneMaze)?.remove(0).remove(0))
    }

    /// Reads one maze or several, as contests give them: each under its own header or title, or all under
    /// their number with blank lines between them. A line `0 0` may close the text.
    ///
    /// # Errors
    /// As [`parse_with`](Self::parse_with), but for several mazes.
    ///
    /// ```
    /// use moveset::{Legend, Maze};
    ///
    /// let mazes = Maze::parse_all("2 3\nS#E\n...\n1 2\nSE\n0 0", &Legend::default())?;
    /// assert_eq!((mazes.len(), mazes[1].grid().size()), (2, Some((2, 1))));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn parse_all(text: &str, legend: &Legend) -> Result<Vec<Self>> {
        Ok(read(text, legend, Wanted::Mazes)?.into_iter().flatten().collect())
    }

    /// There must be a row, and all of one length.
    pub(super) fn of(rows: &[&[Code]], wraps: [bool; 2], symbols: &Symbols) -> Self {
        let (width, height) = (rows[0].len(), rows.len());
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        let (mut kept, mut alphabet, mut letters) = (Vec::new(), Vec::new(), [0; 256]);
        let field = Bitboard::from_rows(width as u32, height as u32, |y, flags| {
            let row = rows[y as usize];
            symbols.flag_open(row, flags);
            symbols.uncommon(row).for_each(|(x, code)| {
                let symbol = symbols.meaning(code);
                match symbol.role {
                    Role::Wall => flags[x] = 0,
                    Role::Start => starts.push(Cell::new(x as i32, y)),
                    Role::End => ends.push(Cell::new(x as i32, y)),
                    Role::Floor | Role::Kept => {}
                }
                if symbol.is_kept {
                    let letter = &mut letters[usize::from(code)];
                    if *letter == 0 {
                        alphabet.push(symbol.first);
                        *letter = alphabet.len() as u8;
                        kept.resize(width * height, 0);
                    }
                    kept[y as usize * width + x] = *letter;
                }
            });
        });
        let cost = |cell: Cell| match symbols.meaning(rows[cell.y as usize][cell.x as usize]) {
            own if own.role == Role::Kept => Some(own.first.to_digit(10).unwrap_or(1) as u16),
            own => (own.role != Role::Wall).then_some(1),
        };
        let grid = match symbols.legend.has_costs {
            true => Grid::of_costs(width as u32, height as u32, cost).wrapping(wraps),
            false => Grid::of(field).wrapping(wraps),
        };
        let kept = (!kept.is_empty()).then(|| CellMap::of(width as u32, kept));
        Self { grid, starts, ends, kept, alphabet, thin_walls: None, stagger: None }
    }

    /// The open and blocked cells, with their costs. It knows nothing of thin walls or staggered rows.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A piece on this maze, which obeys its thin walls and its staggered rows.
    ///
    /// # Errors
    /// Unless the rule is [`Rule::hex`] on staggered rows, and has only steps up, down, left and right among
    /// thin walls.
    ///
    /// ```
    /// use moveset::{Legend, Maze, Rule, bfs};
    ///
    /// let drawing = "+---+---+\n| S | E |\n+   +   +\n|       |\n+---+---+";
    /// let maze = Maze::parse_with(drawing, &Legend::default().thin_walls())?;
    /// let board = maze.board(Rule::orthogonal())?;
    /// assert_eq!(bfs(&board, maze.start()?).distance_to_any(maze.ends())?, Some(3));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn board(&self, rule: Rule) -> Result<Board> {
        let grid = self.grid.clone();
        let is_orthogonal = || {
            let is_unit = |step: &crate::Step| Offset::ORTHOGONAL.contains(&step.offset());
            rule.steps().is_ok_and(|steps| steps.iter().all(is_unit))
        };
        match (self.stagger, &self.thin_walls) {
            (None, None) => Ok(Board::new(grid, rule)),
            (Some(stagger), _) if rule == Rule::hex() => Board::staggered(grid, stagger),
            (Some(_), _) => Err(Error::Invalid("on staggered rows the piece must be `hex`".into())),
            (_, Some(walls)) if is_orthogonal() => Board::new(grid, rule)
                .allow(|from, step, to| !walls[from.min(to)][usize::from(step.dx == 0)]),
            _ => {
                Err(Error::Invalid("among thin walls each move must be one orthogonal step".into()))
            }
        }
    }

    /// The first start in reading order.
    ///
    /// # Errors
    /// If the legend let the maze have none.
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
        self.alphabet.get(usize::from(*self.kept.as_ref()?.get(cell)?).wrapping_sub(1)).copied()
    }

    /// The cells with a kept `symbol`, in reading order.
    pub fn cells_with(&self, symbol: char) -> impl Iterator<Item = Cell> {
        let letter = self.alphabet.iter().position(|&kept| kept == symbol).map(|at| at as u8 + 1);
        let kept = self.kept.iter().filter(move |_| letter.is_some()).flat_map(CellMap::iter);
        kept.filter(move |&(_, &own)| Some(own) == letter).map(|(cell, _)| cell)
    }
}

impl std::str::FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Legend::default())
    }
}
