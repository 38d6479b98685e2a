//! A picture for a terminal.

use std::collections::HashMap;
use std::fmt;

use super::Picture;
use crate::Cell;

const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]];

impl Picture<'_> {
    /// The arrow or the number of a cell.
    fn label(&self, cell: Cell) -> Option<String> {
        let place = |by: i32| (by.signum() + 1) as usize;
        match self.step(cell) {
            Some(step) => Some(ARROWS[place(step.dy)][place(step.dx)].into()),
            None if self.flow.is_some() => self.is_goal_of_flow(cell).then(|| "E".into()),
            None => (self.heat.as_ref()?.digits)(cell),
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.title.is_empty() {
            writeln!(f, "{}", self.title)?;
        }
        // A cell that the path passes twice shows its first visit.
        let stops: HashMap<Cell, usize> =
            self.stops().rev().map(|(step, cell)| (cell, step)).collect();
        let end = self.path.last().copied().filter(|_| self.is_shown(self.path.len() - 1));
        let is_numbered = self.has_jumps();
        let marks: HashMap<Cell, &str> = self.marks.iter().rev().copied().collect();
        let symbol = |cell: Cell| match (self.label(cell), stops.get(&cell)) {
            (label, None) if let Some(mark) = marks.get(&cell) => {
                format!("{mark}{}", label.unwrap_or_default())
            }
            (Some(digits), Some(_)) => format!("*{digits}"),
            (Some(digits), None) => digits,
            (None, Some(step)) if is_numbered && self.heat.is_none() => step.to_string(),
            (None, Some(0)) => "S".into(),
            (None, Some(_)) => if end == Some(cell) { "E" } else { "*" }.into(),
            (None, None) => if self.grid.is_open(cell) { "." } else { "#" }.into(),
        };
        let row =
            |y: i32| (0..self.width as i32).map(move |x| symbol(self.flipped(Cell::new(x, y))));
        let (column, gap) = match is_numbered || self.heat.is_some() {
            true => (
                (0..self.height as i32)
                    .flat_map(row)
                    .map(|symbol| symbol.chars().count())
                    .max()
                    .unwrap_or(1),
                " ",
            ),
            false => (1, ""),
        };
        for y in 0..self.height as i32 {
            // A format width stops at 65,535, and a count does not.
            let padded: Vec<String> = row(y)
                .map(|symbol| " ".repeat(column - symbol.chars().count()) + &symbol)
                .collect();
            writeln!(f, "{}", padded.join(gap))?;
        }
        Ok(())
    }
}
