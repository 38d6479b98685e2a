//! Boards with modes: a heading, a floor, a key ring or the minute, each as a plane of the stencil.

mod folded;
mod kernels;
mod masks;
mod moves;
mod stack;
mod step;
mod table;

pub use step::Step;

use std::fmt;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::stencil::{Bitboard, Pattern};
use crate::{Cell, Grid, MoveSet, Result};
use kernels::Prices;
use table::{Table, Terms};

/// A board whose piece has a *mode* besides its cell, such as a heading, a floor or a set of keys. It gets the same
/// fast searches as a [`Board`](crate::Board).
///
/// The modes are a move set of their own, whose labels are [`Step`]s. A state of the board is a cell and a mode, a
/// label is an [`Offset`](crate::Offset), and a cost is an `f64`. Two steps with the same offset and the same next
/// mode count as one move, which costs the least of those that are allowed at that cell.
///
/// ```
/// use moveset::{Cell, CellMap, ModalBoard, Offset, Step, astar, from_fn};
///
/// // A cart cannot reverse, or go more than two cells straight.
/// let driving = from_fn(|&(heading, run): &(Offset, u8), out| {
///     for next in [(heading, run + 1), (heading.turn_left(), 1), (heading.turn_right(), 1)] {
///         out.extend((next.1 <= 2).then(|| (Step::by(next.0), next)));
///     }
/// });
/// let ground = CellMap::from_digits("11111\n99299")?.to_grid(|&digit| Some(digit));
/// let cart = ModalBoard::new(ground, &driving, [(Offset::RIGHT, 0)])?;
/// let start = (Cell::new(0, 0), (Offset::RIGHT, 0));
/// assert_eq!(astar(&cart, start).cost_to_any(&cart.at(Cell::new(4, 0)))?, Some(15.0));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone)]
pub struct ModalBoard<M> {
    grid: Grid,
    /// A mode's number is its plane.
    modes: IndexSet<M, RandomState>,
    pattern: Pattern,
    /// For each of the pattern's leaps.
    terms: Vec<Terms>,
    masks: Vec<Arc<Bitboard>>,
    /// In a stack, the grid of each plane and, unless all are plain, their costs one below the other.
    floors: Vec<Grid>,
    floor_costs: Option<Grid>,
    prices: OnceLock<Prices>,
}

impl<M: Clone + Eq + Hash> ModalBoard<M> {
    /// Puts a piece on `ground`. Its modes are those in `first`, and all that the moves of `modes` lead to from them.
    ///
    /// # Errors
    /// If there are more than 65,536 modes or 2²⁴ steps in all, as when the modes are endless. If `first` is empty, a
    /// step refers to a grid of another size, or the moves of `modes` fail.
    ///
    /// # Complexity
    /// About O(s + g·c), for s steps in all that refer to g different grids of c cells.
    pub fn new<R>(ground: Grid, modes: &R, first: impl IntoIterator<Item = M>) -> Result<Self>
    where
        R: MoveSet<State = M, Move = Step> + ?Sized,
    {
        let Table { modes, mut leaps, terms, masks } =
            Table::explore(ground.field(), modes, first.into_iter())?;
        // Only the kernels for several planes charge tolls.
        if terms.iter().any(|terms| terms.toll > 0) {
            leaps.planes = leaps.planes.max(2);
        }
        let pattern = Pattern::new(ground.field(), leaps, false);
        let (floors, floor_costs, prices) = Default::default();
        Ok(Self { grid: ground, modes, pattern, terms, masks, floors, floor_costs, prices })
    }

    /// The ground. In a [stack](Self::stack), that is an open grid of the size of a floor.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every mode, beginning with the `first` ones given to [`new`](Self::new).
    pub fn modes(&self) -> impl ExactSizeIterator<Item = &M> + Clone {
        self.modes.iter()
    }

    /// The states of `cell` in each mode, for use as goals or starts. In a [stack](Self::stack), only those on the
    /// floors where it is open. If it is off the board or open nowhere, all are kept, so that a query given them
    /// reports the error.
    pub fn at(&self, cell: Cell) -> Vec<(Cell, M)> {
        let is_open = |plane: usize| self.floor(plane).is_open(cell);
        // A cell that is open nowhere stays in the list, for the query to report.
        let is_nowhere = !(0..self.modes.len()).any(is_open);
        let modes =
            self.modes.iter().enumerate().filter(|&(plane, _)| is_nowhere || is_open(plane));
        modes.map(|(_, mode)| (cell, mode.clone())).collect()
    }

    /// The grid that says where a piece may stand on a plane.
    #[inline]
    fn floor(&self, plane: usize) -> &Grid {
        self.floors.get(plane).unwrap_or(&self.grid)
    }
}

impl<M> fmt::Debug for ModalBoard<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grids = if self.floors.is_empty() {
            std::slice::from_ref(&self.grid)
        } else {
            &self.floors[..self.floors.len().min(4)]
        };
        f.debug_struct("ModalBoard")
            .field("grids", &grids)
            .field("modes", &self.modes.len())
            .field("steps", &self.terms.len())
            .finish_non_exhaustive()
    }
}
