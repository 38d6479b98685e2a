//! The size that a file claims. It is checked against the rows, and never sizes an allocation.

use super::{Fault, Read, Row, check_size};

#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    /// The rows of all levels, and of one.
    pub height: usize,
    pub rows: usize,
}

impl Size {
    /// Whether `rows` have this size with no blank added or dropped.
    pub fn is_exactly(self, rows: &[Row]) -> bool {
        let mut lens = rows.iter().map(Row::len).filter(|&len| len > 0);
        lens.clone().count() == self.height && lens.all(|len| len == self.width)
    }
}

pub struct Header<'t> {
    pub line: &'t str,
    /// What it may mean, the likeliest first.
    pub sizes: Vec<Size>,
}

impl<'t> Header<'t> {
    /// Reads a square's side, `rows columns` either way round, or `levels rows columns`. A third number may
    /// also be a contest's own. There must be a number.
    pub fn of(line: &'t str, numbers: &[usize]) -> Self {
        let size =
            |levels, rows: usize, width| Size { width, height: rows.saturating_mul(levels), rows };
        let sizes = match *numbers {
            [a, b] => vec![size(1, a, b), size(1, b, a)],
            [a, b, c] => vec![size(a, b, c), size(1, a, b), size(1, b, a)],
            _ => vec![size(1, numbers[0], numbers[0])],
        };
        Self { line, sizes }
    }

    /// The size that the rows have.
    pub fn fit(&self, width: usize, height: usize) -> Read<Size> {
        let size = self.sizes.iter().find(|size| (size.width, size.height) == (width, height));
        size.copied().ok_or_else(|| self.misfit(width, height))
    }

    pub fn misfit(&self, width: usize, height: usize) -> Fault {
        let Size { width: columns, height: all, rows } = self.sizes[0];
        let levels = if all == rows { String::new() } else { format!("{} levels of ", all / rows) };
        let claim = format!("the header says {levels}{rows} rows of {columns}");
        let problem = format!("{claim}, the maze has {height} rows of {width}");
        let too_large = check_size(self.line.trim_start(), columns.max(1), all.max(1)).err();
        let fault = too_large.unwrap_or(Fault::at(self.line.trim_start(), problem));
        match columns == width && height > all.saturating_add(1) {
            true => fault.with_hint("if these are several mazes, give each its header"),
            false => fault,
        }
    }
}
