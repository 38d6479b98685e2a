//! Conditions on moves, as a mask for each leap.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Board, Cell, Offset};
use crate::stencil::{Bitboard, Leap, Point};
use crate::{Error, Result};

/// The masks of one board take at most this much.
pub const MOST_BYTES: u64 = crate::limits::DEFAULT_MEMORY;

impl Board {
    /// Keeps the moves for which `is_allowed(from, step, to)` holds: slopes, ledges, thin walls. Unlike
    /// [`filter_moves`](crate::MoveSetExt::filter_moves) it gives a `Board`, so the searches made for boards still
    /// apply.
    ///
    /// `is_allowed` is called now, once for each move that stays on the board, even between blocked cells. The
    /// answers therefore still apply if cells are opened later. A second call keeps the moves that both allow.
    ///
    /// # Errors
    /// If the rule slides, as a rook does; on the endless plane; and if the answers, at one bit each, take over 4
    /// GiB.
    ///
    /// # Complexity
    /// O(c·b) for c cells and b offsets in the rule.
    ///
    /// ```
    /// use moveset::{Board, Cell, CellMap, Grid, Rule, bfs};
    ///
    /// let heights = CellMap::from_digits("03\n12")?;
    /// let hills = Board::new(Grid::open(2, 2)?, Rule::orthogonal())
    ///     .allow(|from, _, to| heights[to] <= heights[from] + 1)?;
    /// assert_eq!(bfs(&hills, Cell::new(0, 0)).distance_to(&Cell::new(1, 0))?, Some(3));
    /// assert_eq!(bfs(&hills, Cell::new(1, 0)).distance_to(&Cell::new(0, 0))?, Some(1));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn allow(self, mut is_allowed: impl FnMut(Cell, Offset, Cell) -> bool) -> Result<Self> {
        let field = self.maskable_field()?;
        let mask = |(number, (leap, &label)): (usize, (&Leap, &Offset))| {
            let mask = Bitboard::from_fn(field.width as u32, field.height as u32, |x, y| {
                let from = Cell::new(x, y);
                let to = from.point() + leap.offset;
                let to = if field.wraps() { field.wrap(to) } else { to };
                field.contains(to) && is_allowed(from, label, Cell::at(to))
            });
            let mask = mask.wrapping(field.wrap_x, field.wrap_y);
            Arc::new(match self.masks.get(number) {
                Some(known) => known.map_tiles(|corner| known.block(corner) & mask.block(corner)),
                None => mask,
            })
        };
        let masks = self.pattern.leaps().iter().zip(&self.labels).enumerate().map(mask).collect();
        Ok(Self::assemble(self.grid, self.rule, masks, self.prices.paid_end))
    }

    /// Allows or forbids the one move by `step` from `from`, as a door in a thin wall does. The move in the opposite
    /// direction is not changed.
    ///
    /// # Errors
    /// As for [`allow`](Self::allow), and if the rule has no such step or either end is off the board.
    ///
    /// # Complexity
    /// O(b) for b offsets in the rule. The first change to a board without [`allow`](Self::allow), or after a clone,
    /// takes up to O(c·b) for c cells.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Offset, Rule, bfs};
    ///
    /// let mut board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// board.set_allowed(Cell::new(0, 0), Offset::RIGHT, false)?;
    /// assert_eq!(bfs(&board, Cell::new(0, 0)).distance_to(&Cell::new(1, 0))?, Some(3));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn set_allowed(&mut self, from: Cell, step: Offset, is_allowed: bool) -> Result<()> {
        let to = self.maskable_field()?.wrap(from.point() + step.vector());
        self.grid.check_inside(from)?;
        let Some(number) = self.labels.iter().position(|&label| label == step) else {
            return Err(Error::Invalid(format!("the rule has no step of {step} from cell {from}")));
        };
        if self.grid.field().is_none_or(|field| !field.contains(to)) {
            return Err(Error::Invalid(format!(
                "a step of {step} from cell {from} leaves the board"
            )));
        }
        if self.masks.is_empty() {
            *self = self.clone().allow(|_, _, _| true)?;
        }
        if self.masks[number].is_open(from.point()) != is_allowed {
            self.flip(number, [from.point(), to], is_allowed);
        }
        Ok(())
    }

    fn flip(&mut self, number: usize, [from, to]: [Point; 2], is_allowed: bool) {
        Arc::make_mut(&mut self.masks[number]).set_open(from, is_allowed);
        let back = self.labels.iter().position(|&label| label == -self.labels[number]);
        if let Some((count, back)) =
            self.one_way_moves.as_mut().zip(back.filter(|&back| back != number))
        {
            *count =
                if self.masks[back].is_open(to) == is_allowed { *count - 1 } else { *count + 1 };
            self.pattern.is_reversible = *count == 0;
        }
        if let Some(field) = self.grid.field() {
            self.pattern.refresh_leap(field, &self.masks, number, from);
        }
    }

    fn maskable_field(&self) -> Result<&Bitboard> {
        let field = self.grid.field().ok_or(Error::Unbounded { what: "a condition on moves" })?;
        if !self.rays.is_empty() {
            return Err(Error::Invalid("slides cannot be masked; use `filter_moves`".into()));
        }
        if (self.labels.len() as u64).saturating_mul(field.bytes()) > MOST_BYTES {
            let leaps = self.labels.len();
            return Err(Error::Invalid(format!(
                "masks for {leaps} leaps on this grid pass {} GiB; use `filter_moves`",
                MOST_BYTES >> 30
            )));
        }
        Ok(field)
    }
}

/// The allowed moves whose opposites are not. Each label must have an opposite.
pub fn count_one_way(labels: &[Offset], masks: &[Arc<Bitboard>]) -> u64 {
    let by_label: HashMap<Offset, &Arc<Bitboard>> = labels.iter().copied().zip(masks).collect();
    let one_way = |(&label, mask): (&Offset, &&Arc<Bitboard>)| {
        let back = by_label[&-label];
        mask.map_tiles(|corner| mask.block(corner) & !back.block(corner + label.vector())).count()
    };
    by_label.iter().map(one_way).sum()
}
