//! The connected parts of a board.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Board, Cell, CellMap};
use crate::stencil::{Guard, Keep, Leaps, Pattern, Stencil, Wave};
use crate::{Error, Limits, Resource, Result};

/// Cells scanned or labelled between two reports to the budget.
const STRETCH: u64 = 4096;

/// The connected regions of a board; see [`Board::regions`]. They are numbered from 0 in the order of their first
/// cells, row by row from the top left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    /// Each cell's region plus one, or 0 if it is blocked.
    labels: CellMap<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// The region of `cell`, unless it is blocked or off the board.
    pub fn get(&self, cell: Cell) -> Option<usize> {
        (*self.labels.get(cell)? as usize).checked_sub(1)
    }

    /// The number of cells in each region. Its length is the number of regions.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }
}

impl Board {
    /// Splits the open cells into the regions that moves join, in either direction. No route leads from one region to
    /// another.
    ///
    /// # Errors
    /// [`Error::Unbounded`] on the endless plane, and if the default [`Limits`] run out.
    ///
    /// # Complexity
    /// O(c·b) time for c cells and b offsets in the rule, and four bytes a cell.
    ///
    /// ```
    /// use moveset::{Board, Grid, Rule};
    ///
    /// let regions = Board::new(Grid::open(3, 3)?, Rule::knight()).regions()?;
    /// assert_eq!(regions.sizes(), [8, 1]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn regions(&self) -> Result<Regions> {
        self.regions_with(Limits::default())
    }

    /// As [`regions`](Self::regions), within `limits`.
    ///
    /// # Errors
    /// As for [`regions`](Self::regions), and if `limits` run out.
    ///
    /// # Complexity
    /// As for [`regions`](Self::regions).
    ///
    /// ```
    /// # use moveset::{Board, Limits, Rule};
    /// let board = Board::new("..#.".parse()?, Rule::orthogonal());
    /// assert_eq!(board.regions_with(Limits::default().max_memory(1 << 20))?.sizes(), [2, 1]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn regions_with(&self, limits: Limits) -> Result<Regions> {
        let field = self.grid.field().ok_or(Error::Unbounded { what: "finding regions" })?;
        let own = (self.pattern.is_reversible && self.rays.is_empty()).then_some(&self.pattern);
        let pattern = own.map_or_else(|| Cow::Owned(self.steps_both_ways()), Cow::Borrowed);
        let budget = &mut limits.start()?;
        let cells = field.cells();
        budget.add_memory(4 * cells as u64 + cells as u64 / 8)?;
        let (mut labels, mut sizes) = (vec![0; cells], Vec::new());
        let number = |cell: Cell| field.number(cell.point());
        let mut labelled = 0;
        for cell in self.grid.cells() {
            if (number(cell) as u64 + 1).is_multiple_of(STRETCH) {
                budget.spend(STRETCH / 4)?;
            }
            if (labels[number(cell)] == 0) & self.grid.is_open(cell) {
                budget.reserve(&mut sizes, 1)?;
                budget.scoped(|budget| {
                    let wave = Wave::new(
                        Stencil {
                            field: Some(field),
                            masks: &self.masks,
                            terrain: None,
                            pattern: &pattern,
                        },
                        Keep::Seen,
                        budget,
                    );
                    let mut wave = wave.ok_or_else(|| budget.exceeded(Resource::Memory))?;
                    wave.seed(cell.point());
                    wave.flood(budget)?;
                    sizes.push(wave.reached() as u32);
                    labelled += wave.reached();
                    for (member, count) in wave.seen().zip(1u64..) {
                        labels[number(Cell::at(member))] = sizes.len() as u32;
                        if count.is_multiple_of(STRETCH) {
                            budget.spend(STRETCH / 4)?;
                        }
                    }
                    budget.set_states(labelled)
                })?;
            }
        }
        Ok(Regions { labels: CellMap::of(field.width as u32, labels), sizes })
    }

    /// Each leap and its opposite. A slide joins nothing that its single steps do not.
    fn steps_both_ways(&self) -> Pattern {
        let own = &self.pattern.leaps;
        let leaps = own.list.iter().map(|leap| (leap.offset, own.guard(leap).clone()));
        let leaps = leaps.chain(own.rays.iter().map(|&ray| (ray, Guard::default())));
        let both_ways =
            leaps.flat_map(|(offset, guard)| [(-offset, guard.reversed(offset)), (offset, guard)]);
        Pattern::new(self.grid.field(), Leaps::of(BTreeSet::from_iter(both_ways)), true)
    }
}
