//! Reading a value for each cell: characters, digits or separated numbers.

use std::str::FromStr;

use super::fields::{is_separator, read_fields};
use super::{Line, missing};
use crate::{CellMap, Error, Grid, Result};

impl CellMap<char> {
    /// Reads each `char` as a cell, exactly as it stands. Empty lines above and below are skipped.
    ///
    /// # Errors
    /// [`Error::Parse`] if the rows differ in length, or an empty line lies between them.
    pub fn from_chars(text: &str) -> Result<Self> {
        let mut rows = Rows::default();
        for line in Line::all(text) {
            rows.values.extend(line.text.chars());
            rows.end_row(line)?;
        }
        rows.finish(text)
    }
}

impl CellMap<u16> {
    /// Reads each digit as a cell. Blanks around the rows are skipped.
    ///
    /// # Errors
    /// As [`from_chars`](CellMap::from_chars), and at anything but a digit.
    pub fn from_digits(text: &str) -> Result<Self> {
        let mut rows = Rows::default();
        for line in Line::all(text) {
            let digits = line.text.trim();
            for (at, symbol) in digits.char_indices() {
                let hint = if is_separator(symbol) {
                    "; use `from_numbers` if they are separated"
                } else {
                    ""
                };
                let unknown = || {
                    line.error(
                        &digits[at..],
                        format!("found {symbol:?} where a digit was expected{hint}"),
                    )
                };
                rows.values.push(symbol.to_digit(10).ok_or_else(unknown)? as u16);
            }
            rows.end_row(line)?;
        }
        rows.finish(text)
    }
}

impl<T: FromStr> CellMap<T> {
    /// Reads numbers that are separated by blanks, commas or semicolons. A row is a line, or an inner
    /// list as Python and NumPy print them. A whole number may be written as a float, such as `1.0`.
    ///
    /// # Errors
    /// As [`from_chars`](CellMap::from_chars), at an empty field or one that is no `T`, and where a
    /// row has two kinds of separator, as decimal commas and marks for thousands make it seem.
    ///
    /// ```
    /// use moveset::{Cell, CellMap};
    ///
    /// let heights = CellMap::<i32>::from_numbers("[[1.0, 20.0], [-3.0, 4.0]]")?;
    /// assert_eq!(heights[Cell::new(0, 1)], -3);
    /// assert_eq!(CellMap::from_numbers("1 20\n-3 4"), Ok(heights));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn from_numbers(text: &str) -> Result<Self> {
        let expected = || format!("a number of type `{}`", std::any::type_name::<T>());
        read_fields(text, 0, |word| number(word).ok_or_else(expected))
    }
}

pub fn number<T: FromStr>(word: &str) -> Option<T> {
    let whole = || {
        // Past this size a float may stand for another whole number than was written.
        let float = word.parse::<f64>().ok().filter(|float| float.abs() < 2f64.powi(53))?;
        (float.fract() == 0.0).then(|| (float as i64).to_string().parse().ok())?
    };
    word.parse().ok().or_else(whole)
}

/// The values so far, which must come in rows of one length.
pub struct Rows<T> {
    pub values: Vec<T>,
    width: usize,
    height: usize,
    /// The first empty line below a row.
    gap: Option<usize>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { values: Vec::new(), width: 0, height: 0, gap: None }
    }
}

impl<T> Rows<T> {
    pub fn end_list(&mut self, line: Line) -> Result<()> {
        self.end_row(line).inspect(|()| self.gap = None)
    }

    pub fn end_row(&mut self, line: Line) -> Result<()> {
        let len = self.values.len() - self.width * self.height;
        if len == 0 {
            self.gap = self.gap.or((self.height > 0).then_some(line.number));
            return Ok(());
        }
        if let Some(line) = self.gap {
            let problem =
                "this empty line may separate two maps; remove it, or split the text".into();
            return Err(Error::Parse { line, column: 1, problem });
        }
        if self.height > 0 && len != self.width {
            return Err(
                line.error_at_end(format!("{len} cells where the rows above have {}", self.width))
            );
        }
        self.width = len;
        self.height += 1;
        Grid::check_size(len as u64, self.height as u64)
            .map_err(|error| line.error(line.text, error.to_string()))
    }

    pub fn finish(self, text: &str) -> Result<CellMap<T>> {
        match self.height {
            0 => Err(missing(text, "empty input, where rows were expected")),
            _ => Ok(CellMap::of(self.width as u32, self.values)),
        }
    }
}
