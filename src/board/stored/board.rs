use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::grid::Rows;
use crate::stencil::Direction;
use crate::stored::{Version, stored_as};
use crate::{Board, Error, Grid, Offset, Result, Rule};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct Form {
    version: Version,
    grid: Grid,
    rule: Rule,
    /// One for each leap, or none if all are allowed everywhere.
    allowed: Vec<Allowed>,
    pays_for: PaidCell,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Allowed {
    step: Offset,
    from: Rows,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PaidCell {
    Entered,
    Left,
}

stored_as!(Board, Form);

impl Form {
    fn of(board: &Board) -> Self {
        let masks = board.labels.iter().zip(&board.masks);
        Self {
            version: Version,
            grid: board.grid.clone(),
            rule: board.rule.clone(),
            allowed: masks.map(|(&step, mask)| Allowed { step, from: Rows::of(mask) }).collect(),
            pays_for: match board.prices.paid_end {
                Direction::Forwards => PaidCell::Entered,
                Direction::Backwards => PaidCell::Left,
            },
        }
    }

    fn restore(self) -> Result<Board> {
        let paid_end = match self.pays_for {
            PaidCell::Entered => Direction::Forwards,
            PaidCell::Left => Direction::Backwards,
        };
        let board = Board::assemble(self.grid, self.rule, Vec::new(), paid_end);
        if self.allowed.is_empty() {
            return Ok(board);
        }
        let sources =
            self.allowed.iter().map(|Allowed { step, from }| Ok((*step, from.restore()?)));
        let sources: HashMap<Offset, Grid> = sources.collect::<Result<_>>()?;
        let fits = |step| sources.get(step).is_some_and(|from| from.size() == board.grid.size());
        if self.allowed.len() != board.labels.len() || !board.labels.iter().all(fits) {
            return Err(Error::Invalid(
                "`allowed` must have rows of the grid's size for each leap of the rule".into(),
            ));
        }
        board.allow(|from, step, _| sources[&step].is_open(from))
    }
}
