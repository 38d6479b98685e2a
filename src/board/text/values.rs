//! Reading a value for each cell: characters, digits or separated numbers.

use std::str::FromStr;

use super::fault::{Fault, Read, check_size};
use super::fields::{is_separator, read_fields};
use super::lines;
use crate::derive::fieldwise;
use crate::{CellMap, Result};

impl CellMap<char> {
    /// Reads each `char` as a cell, exactly as it stands. Empty lines above and below are skipped.
    ///
    /// # Errors
    /// [`Error::Parse`](crate::Error::Parse) if the rows differ in length, or an empty line lies between them.
    pub fn from_chars(text: &str) -> Result<Self> {
        read_lines(text, |line, values| {
            values.extend(line.chars());
            Ok(())
        })
    }
}

impl CellMap<u16> {
    /// Reads each digit as a cell. Blanks around the rows are skipped.
    ///
    /// # Errors
    /// As [`from_chars`](CellMap::from_chars), and at anything but a digit.
    pub fn from_digits(text: &str) -> Result<Self> {
        read_lines(text, |line, values| {
            let digits = line.trim();
            // With no early exit, the compiler tests many bytes at once.
            if digits.bytes().fold(true, |all, byte| all & byte.is_ascii_digit()) {
                values.extend(digits.bytes().map(|digit| u16::from(digit - b'0')));
                return Ok(());
            }
            let rest = digits.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let symbol = rest.chars().next().unwrap_or_default();
            let fault = Fault::at(rest, format!("found {symbol:?} where a digit was expected"));
            let hint = "use `from_numbers` if they are separated";
            Err(if is_separator(symbol) { fault.with_hint(hint) } else { fault })
        })
    }
}

fn read_lines<T>(text: &str, read: impl Fn(&str, &mut Vec<T>) -> Read<()>) -> Result<CellMap<T>> {
    let mut rows = Rows::default();
    let all = lines(text)
        .try_for_each(|line| read(line, &mut rows.values).and_then(|()| rows.end_row(line)));
    all.and_then(|()| rows.finish(text)).map_err(|fault| fault.locate(text))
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
        read_fields(text, |word| number(word).ok_or_else(expected))
            .map_err(|fault| fault.locate(text))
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
pub struct Rows<'t, T> {
    pub values: Vec<T>,
    width: usize,
    height: usize,
    /// The first empty line below a row.
    gap: Option<&'t str>,
}

fieldwise!(impl[T] Default for Rows<'_, T> { values, width, height, gap });

impl<'t, T> Rows<'t, T> {
    pub fn end_list(&mut self, list: &'t str) -> Read<()> {
        self.end_row(list).inspect(|()| self.gap = None)
    }

    pub fn end_row(&mut self, line: &'t str) -> Read<()> {
        let len = self.values.len() - self.width * self.height;
        if len == 0 {
            self.gap = self.gap.or((self.height > 0).then_some(line));
            return Ok(());
        }
        if let Some(gap) = self.gap {
            let problem = "this empty line may separate two maps; remove it, or split the text";
            return Err(Fault::at(gap, problem));
        }
        if self.height > 0 && len != self.width {
            let problem = format!("{len} cells where the rows above have {}", self.width);
            return Err(Fault::after(line, problem));
        }
        self.width = len;
        self.height += 1;
        check_size(line, len as u64, self.height as u64)
    }

    pub fn finish(self, text: &str) -> Read<CellMap<T>> {
        match self.height {
            0 => Err(Fault::after(text, "empty input, where rows were expected")),
            _ => Ok(CellMap::of(self.width as u32, self.values)),
        }
    }
}
