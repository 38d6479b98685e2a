//! The size that a file claims. It is checked against the rows, and never sizes an allocation.

use super::{Fault, Read, Row, titles::numbers};

#[derive(Clone, Copy)]
pub struct Size {
    pub levels: u64,
    pub rows: u64,
    pub columns: u64,
}

impl Size {
    /// The rows of all levels.
    pub fn height(self) -> u64 {
        self.levels.saturating_mul(self.rows)
    }

    /// Whether `rows` have this size with no blank added or dropped.
    pub fn is_exactly(self, rows: &[Row]) -> bool {
        let mut lens = rows.iter().map(|row| row.len() as u64).filter(|&len| len > 0);
        lens.clone().count() as u64 == self.height() && lens.all(|len| len == self.columns)
    }
}

pub struct Header<'t> {
    pub line: &'t str,
    /// What it may mean, the likeliest first.
    pub sizes: Vec<Size>,
}

impl<'t> Header<'t> {
    /// Reads `rows columns`, either way round, or `levels rows columns`. A third number may also be a
    /// contest's own.
    pub fn read(line: &'t str) -> Option<Self> {
        let flat = |rows, columns| Size { levels: 1, rows, columns };
        let sizes = match numbers(line)[..] {
            [a, b] => vec![flat(a, b), flat(b, a)],
            [a, b, c] => vec![Size { levels: a, rows: b, columns: c }, flat(a, b), flat(b, a)],
            _ => return None,
        };
        Some(Self { line, sizes })
    }

    pub fn exactly(line: &'t str, rows: u64, columns: u64) -> Self {
        Self { line, sizes: vec![Size { levels: 1, rows, columns }] }
    }

    /// The size that the rows have.
    pub fn fit(&self, width: usize, height: usize) -> Read<Size> {
        let fits = |size: &&Size| (size.columns, size.height()) == (width as u64, height as u64);
        let size = self.sizes.iter().find(fits).filter(|_| height > 0);
        size.copied().ok_or_else(|| self.misfit(width, height))
    }

    pub fn misfit(&self, width: usize, height: usize) -> Fault {
        let size @ Size { levels, rows, columns } = self.sizes[0];
        let levels = if levels == 1 { String::new() } else { format!("{levels} levels of ") };
        let claim = format!("the header says {levels}{rows} rows of {columns}");
        let problem = format!("{claim}, the maze has {height} rows of {width}");
        let fault = Fault::at(self.line.trim_start(), problem);
        match columns == width as u64 && height as u64 > size.height().saturating_add(1) {
            true => fault.with_hint("if these are several mazes, give each its header"),
            false => fault,
        }
    }
}
