//! Mazes: grids with marks, as `text` reads them.

mod dungeon;

pub use dungeon::Dungeon;

use crate::{Board, Cell, CellMap, Error, Grid, Offset, Result, Rule, Stagger};

/// Whether a cell has a wall to its right, and one below.
pub type Walls = CellMap<[bool; 2]>;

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
    pub(super) grid: Grid,
    pub(super) starts: Vec<Cell>,
    pub(super) ends: Vec<Cell>,
    /// For each cell, 0 or one more than the place of its symbol in the alphabet.
    pub(super) kept: Option<CellMap<u8>>,
    pub(super) alphabet: Vec<char>,
    pub(super) thin_walls: Option<Walls>,
    pub(super) stagger: Option<Stagger>,
}

impl Maze {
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

    /// The symbol at `cell`, if it is one that the legend [keeps](crate::Legend::keep). Of a symbol of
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
