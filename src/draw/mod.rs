//! Pictures of a board with its results, as text and as SVG.

#[cfg(feature = "svg")]
mod svg;
mod text;

use std::fmt::{self, Display};

use num_traits::ToPrimitive;

use crate::{
    Cell, Costs, CountTable, Distances, Error, FlowField, Grid, MoveSet, Offset, Path, Result,
    Weighted,
};

/// A grid with its terrain, and a path, distances, costs, counts or a flow on it. It prints as text, lined up for a terminal.
///
/// ```
/// use moveset::{Board, Cell, Grid, Picture, Rule, bfs};
///
/// let board = Board::new(".#.\n...".parse()?, Rule::orthogonal());
/// let search = bfs(&board, Cell::new(0, 0));
/// let path = search.path_to(&Cell::new(2, 0))?.unwrap();
/// assert_eq!(Picture::of(board.grid())?.path(&path).to_string(), "S#E\n***\n");
/// assert_eq!(Picture::of(board.grid())?.distances(&search.distances()?).to_string(), "0 # 4\n1 2 3\n");
/// # Ok::<(), moveset::Error>(())
/// ```
#[must_use]
pub struct Picture<'a> {
    grid: &'a Grid,
    width: u32,
    height: u32,
    path: Vec<Cell>,
    /// For each stop of the path, whether it is in another mode than the one drawn. It may be empty.
    is_hidden: Vec<bool>,
    /// The starts and goals that are marked besides those of the path.
    marks: Vec<(Cell, &'static str)>,
    heat: Option<Heat<'a>>,
    flow: Option<&'a FlowField>,
    title: String,
    y_is_up: bool,
}

/// A state that is at some cell. Users cannot name this.
pub trait Place {
    fn cell(&self) -> Cell;
}

impl Place for Cell {
    fn cell(&self) -> Cell {
        *self
    }
}

impl<M> Place for (Cell, M) {
    fn cell(&self) -> Cell {
        self.0
    }
}

/// A number for some of the cells.
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
struct Heat<'a> {
    name: &'static str,
    digits: Box<dyn Fn(Cell) -> Option<String> + 'a>,
    /// Where a cell lies on the colour scale: its number, or the base-10 logarithm of that.
    level: Box<dyn Fn(Cell) -> Option<f64> + 'a>,
    palette: Palette,
}

#[derive(Clone, Copy, PartialEq)]
enum Palette {
    Linear,
    Logarithmic,
    Earth,
}

impl<'a> Heat<'a> {
    fn of(
        name: &'static str,
        palette: Palette,
        value: impl Fn(Cell) -> Option<f64> + Copy + 'a,
    ) -> Self {
        let digits = Box::new(move |cell| value(cell).map(rounded));
        Self { name, digits, level: Box::new(value), palette }
    }
}

/// To one decimal, if it has any.
fn rounded(value: f64) -> String {
    if value.fract() == 0.0 { value.to_string() } else { format!("{value:.1}") }
}

impl<'a> Picture<'a> {
    /// A picture of the grid, with the cost of each cell unless all cost 1.
    ///
    /// # Errors
    /// On the endless plane.
    pub fn of(grid: &'a Grid) -> Result<Self> {
        let (width, height) = grid.size().ok_or(Error::Unbounded { what: "a picture" })?;
        let terrain =
            Heat::of("cost of a cell", Palette::Earth, |cell| grid.cost(cell).map(f64::from));
        Ok(Self {
            grid,
            width,
            height,
            path: Vec::new(),
            is_hidden: Vec::new(),
            marks: Vec::new(),
            heat: (!grid.is_plain()).then_some(terrain),
            flow: None,
            title: String::new(),
            y_is_up: false,
        })
    }

    /// Draws a path on a board, or on a [`ModalBoard`](crate::ModalBoard) whatever its modes. If it jumps
    /// over cells, its stops are numbered.
    pub fn path<M>(self, path: &Path<impl Place, M>) -> Self {
        Self {
            path: path.states().iter().map(Place::cell).collect(),
            is_hidden: Vec::new(),
            ..self
        }
    }

    /// Draws the parts of a path on a [`ModalBoard`](crate::ModalBoard) that are in one `mode`, such as a floor.
    ///
    /// ```
    /// use moveset::{Cell, Grid, ModalBoard, Picture, Rule, bfs};
    ///
    /// let floors: [Grid; 2] = ["..#..".parse()?, "#...#".parse()?];
    /// let house = ModalBoard::stack(&floors, &Rule::orthogonal())?;
    /// let path = bfs(&house, (Cell::new(0, 0), 0)).path_to(&(Cell::new(4, 0), 0))?.unwrap();
    /// assert_eq!(Picture::of(&floors[0])?.path_in(&path, &0).to_string(), "S*#*E\n");
    /// assert_eq!(Picture::of(&floors[1])?.path_in(&path, &1).to_string(), "#***#\n");
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn path_in<M: PartialEq, L>(self, path: &Path<(Cell, M), L>, mode: &M) -> Self {
        Self {
            is_hidden: path.states().iter().map(|(_, own)| own != mode).collect(),
            ..self.path(path)
        }
    }

    /// Marks a cell with `S`, as a start.
    pub fn start(mut self, cell: Cell) -> Self {
        self.marks.push((cell, "S"));
        self
    }

    /// Marks a cell with `E`, as a goal.
    pub fn goal(mut self, cell: Cell) -> Self {
        self.marks.push((cell, "E"));
        self
    }

    /// Shows each cell's distance, in place of any other numbers.
    pub fn distances<R: MoveSet<State = Cell> + ?Sized>(self, distances: &'a Distances<R>) -> Self {
        let distance = |cell| distances.get(&cell).map(|distance| distance as f64);
        Self { heat: Some(Heat::of("moves", Palette::Linear, distance)), ..self }
    }

    /// Shows what it costs to reach each cell, in place of any other numbers.
    pub fn costs<R: Weighted<State = Cell, Cost: ToPrimitive> + ?Sized>(
        self,
        costs: &'a Costs<R>,
    ) -> Self {
        let cost = |cell| costs.get(&cell)?.to_f64();
        Self { heat: Some(Heat::of("cost", Palette::Linear, cost)), ..self }
    }

    /// Shows an arrow for each step of a flow, and then no numbers. On a plain grid the colours are its costs.
    ///
    /// ```
    /// use moveset::{Board, Cell, Picture, Rule};
    ///
    /// let board = Board::new(".#.\n...".parse()?, Rule::orthogonal());
    /// let flow = board.flow_to([Cell::new(2, 0)])?;
    /// assert_eq!(Picture::of(board.grid())?.flow(&flow).to_string(), "↓ # E\n→ → ↑\n");
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn flow(self, flow: &'a FlowField) -> Self {
        let costs = || Some(Heat::of("cost to a goal", Palette::Linear, |cell| flow.cost(cell)));
        Self { heat: self.heat.or_else(costs), flow: Some(flow), ..self }
    }

    /// Shows each cell's count, in place of any other numbers.
    pub fn counts<T: Display + ToPrimitive>(self, counts: &'a CountTable<Cell, T>) -> Self {
        let digits = Box::new(|cell| counts.get(&cell).map(T::to_string));
        let level = Box::new(|cell| counts.get(&cell).map(log10));
        Self {
            heat: Some(Heat { name: "walks", digits, level, palette: Palette::Logarithmic }),
            ..self
        }
    }

    /// Puts a line of text above the board.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Draws (0, 0) at the lower left, as on a chessboard, and not at the upper left, as in a file.
    pub fn origin_at_bottom(self) -> Self {
        Self { y_is_up: true, ..self }
    }

    /// The stops of the path that are drawn, with their numbers.
    fn stops(&self) -> impl DoubleEndedIterator<Item = (usize, Cell)> {
        self.path.iter().copied().enumerate().filter(|&(step, _)| self.is_shown(step))
    }

    fn is_shown(&self, step: usize) -> bool {
        self.is_hidden.get(step) != Some(&true)
    }

    /// Turns a cell into its column and its row from the top, and back.
    fn flipped(&self, cell: Cell) -> Cell {
        Cell::new(
            cell.x,
            if self.y_is_up { (self.height as i32 - 1).saturating_sub(cell.y) } else { cell.y },
        )
    }

    /// The step of the flow from `cell`, as it is drawn: the short way round, and with rows from the top.
    fn step(&self, cell: Cell) -> Option<Offset> {
        let Offset { dx, dy } = self.flipped(self.flow?.next(cell)?) - self.flipped(cell);
        let short = |by: i32, len: u32, wraps: bool| match wraps && by.unsigned_abs() > len / 2 {
            true => by - by.signum() * len as i32,
            false => by,
        };
        let [wrap_x, wrap_y] = self.grid.wraps();
        Some(Offset::new(short(dx, self.width, wrap_x), short(dy, self.height, wrap_y)))
    }

    fn is_goal_of_flow(&self, cell: Cell) -> bool {
        self.flow.is_some_and(|flow| flow.cost(cell).is_some() && flow.next(cell).is_none())
    }

    /// Whether the path ever passes over a cell. A step across a wrapping edge does not.
    fn has_jumps(&self) -> bool {
        let [wrap_x, wrap_y] = self.grid.wraps();
        let is_far = |a: i32, b: i32, len: u32, wraps: bool| {
            a.abs_diff(b) > 1 && !(wraps && a.abs_diff(b) == len - 1)
        };
        self.path.windows(2).any(|step| {
            is_far(step[0].x, step[1].x, self.width, wrap_x)
                || is_far(step[0].y, step[1].y, self.height, wrap_y)
        })
    }
}

/// Past the range of `f64`, the number of digits is close enough.
fn log10<T: Display + ToPrimitive>(count: &T) -> f64 {
    count
        .to_f64()
        .filter(|count| count.is_finite())
        .map_or_else(|| count.to_string().len() as f64 - 1.0, f64::log10)
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("grid", self.grid)
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}
