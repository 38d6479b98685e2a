//! The label of a move between modes.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::derive::fieldwise;
use crate::number::Price;
use crate::stencil::{Bitboard, Guard, Vector};
use crate::{Error, Grid, Offset, Result, Rule};

/// What a move from one mode to another does on the grid of a [`ModalBoard`](crate::ModalBoard): how far
/// it goes, where it is allowed, and what it costs.
///
/// It costs its price times the cost of the cell that it enters, plus its toll.
///
/// ```
/// use moveset::{Grid, Offset, Step};
///
/// let ice: Grid = "..#".parse()?;
/// let turn_on_the_spot = Step::by(Offset::new(0, 0)).price(0).toll(1000);
/// let skid = Step::by(Offset::RIGHT * 2).leaving(&ice).through([Offset::RIGHT]);
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct Step {
    pub(super) offset: Offset,
    pub(super) price: Price,
    pub(super) toll: u32,
    /// The cells of each grid that it names, where `None` is the endless plane.
    pub(super) grids: SmallVec<(Role, Option<Arc<Bitboard>>), 1>,
    /// As [`Guard::ways`].
    pub(super) ways: Vec<Vec<Vector>>,
}

fieldwise!(impl[] Debug for Step { offset, price, toll });

/// Which cells of a step a grid must have open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Leaving,
    Onto,
    Through,
}

impl Step {
    /// A step by `offset`, between any open cells, at a price of 1 and no toll.
    #[inline]
    pub fn by(offset: Offset) -> Self {
        Self { offset, price: Price::One, toll: 0, grids: SmallVec::new(), ways: Vec::new() }
    }

    /// Sets the factor by which the cost of the cell entered is multiplied. A step with an offset of (0, 0) counts as
    /// entering the cell that it stands on.
    #[inline]
    pub fn price(mut self, price: u16) -> Self {
        self.price = price.into();
        self
    }

    /// Sets a fixed amount that is added to the cost, whatever the cell.
    #[inline]
    pub fn toll(mut self, toll: u32) -> Self {
        self.toll = toll;
        self
    }

    /// Allows the step only from the open cells of `grid`, which must have the size of the board. After several
    /// calls, the cell must be open in every grid given.
    #[inline]
    pub fn leaving(self, grid: &Grid) -> Self {
        self.naming(Role::Leaving, grid)
    }

    /// Allows the step only onto the open cells of `grid`, which must have the size of the board. After several
    /// calls, the cell must be open in every grid given.
    #[inline]
    pub fn onto(self, grid: &Grid) -> Self {
        self.naming(Role::Onto, grid)
    }

    /// Allows the step only where the board is open at each of `cells`, which are offsets from where it starts, as
    /// [`Rule::guarded`] does. After several calls, all the cells given must be open.
    pub fn through(mut self, cells: impl IntoIterator<Item = Offset>) -> Self {
        let cells = Vec::from_iter(cells.into_iter().map(Offset::vector));
        self.ways.resize(self.ways.len().max(usize::from(!cells.is_empty())), Vec::new());
        for way in &mut self.ways {
            way.extend(&cells);
            way.sort_unstable();
            way.dedup();
        }
        self
    }

    /// How far it goes.
    #[inline]
    pub fn offset(&self) -> Offset {
        self.offset
    }

    /// Whether it names the very same grids and cells.
    #[inline]
    pub(super) fn has_guard_of(&self, other: &Self) -> bool {
        let address =
            |(role, grid): &(Role, Option<Arc<Bitboard>>)| (*role, grid.as_ref().map(Arc::as_ptr));
        self.grids.iter().map(address).eq(other.grids.iter().map(address))
            && self.ways == other.ways
    }

    #[inline]
    pub(super) fn naming(mut self, role: Role, grid: &Grid) -> Self {
        self.grids.push((role, grid.shared_field().cloned()));
        self
    }
}

impl Rule {
    /// The rule's moves as steps for a [`ModalBoard`](crate::ModalBoard), each with its price and the cells that it
    /// needs open. A diagonal price of √2 becomes 99/70, as it does on a grid with costs.
    ///
    /// # Errors
    /// If the rule slides, as a rook does.
    ///
    /// ```
    /// use moveset::{Cell, Grid, ModalBoard, Rule, bfs, from_fn};
    ///
    /// // A piece that is a knight and a king by turns.
    /// let steps = [Rule::knight().steps()?, Rule::king().steps()?];
    /// let turns = from_fn(|&turn: &usize, out| out.extend(steps[turn].iter().map(|step| (step.clone(), 1 - turn))));
    /// let board = ModalBoard::new(Grid::open(8, 8)?, &turns, [0])?;
    /// assert_eq!(bfs(&board, (Cell::new(0, 0), 0)).distance_to_any(&board.at(Cell::new(7, 7)))?, Some(6));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn steps(&self) -> Result<Vec<Step>> {
        if !self.rays().is_empty() {
            return Err(Error::Invalid(
                "a slide is no step; write it as a mode that runs on at a price of 0, or as a closure".into(),
            ));
        }
        let step = |(offset, guard): (Vector, Guard)| {
            let offset = Offset::of(offset)?;
            Some(Step { price: self.price(offset)?, ways: guard.ways, ..Step::by(offset) })
        };
        Ok(self.leaps().into_iter().filter_map(step).collect())
    }
}
