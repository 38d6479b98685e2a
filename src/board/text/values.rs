//! Reading a value for each cell: characters, digits or separated numbers.

use std::str::FromStr;

use super::fault::{Fault, Read, check_size, ensure};
use super::{fields, filled_lines, lines, lists};
use crate::{CellMap, Result};

impl CellMap<char> {
    /// Reads each `char` as a cell, exactly as it stands. Empty lines above and below are skipped.
    ///
    /// # Errors
    /// [`Error::Parse`](crate::Error::Parse) if the rows differ in length, or an empty line lies between them.
    pub fn from_chars(text: &str) -> Result<Self> {
        let read = |line: &str, values: &mut Vec<_>| {
            values.extend(line.chars());
            Ok(())
        };
        rectangle(text, lines(text), read).map_err(|fault| fault.locate(text))
    }
}

impl CellMap<u16> {
    /// Reads each digit as a cell. Blanks around the rows are skipped.
    ///
    /// # Errors
    /// As [`from_chars`](CellMap::from_chars), and at anything but a digit.
    pub fn from_digits(text: &str) -> Result<Self> {
        let read = |line: &str, values: &mut Vec<_>| {
            let digits = line.trim();
            // With no early exit, the compiler tests many bytes at once.
            if digits.bytes().fold(true, |all, byte| all & byte.is_ascii_digit()) {
                values.extend(digits.bytes().map(|digit| u16::from(digit - b'0')));
                return Ok(());
            }
            let other = digits.matches(|symbol: char| !symbol.is_ascii_digit()).next();
            let hint = "if they are separated, use `from_numbers`";
            Err(Fault::unexpected(other.unwrap_or(digits), "a digit").with_hint(hint))
        };
        rectangle(text, lines(text), read).map_err(|fault| fault.locate(text))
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
        let expected = format!("a number of type `{}`", std::any::type_name::<T>());
        read_fields(text, &expected, number).map_err(|fault| fault.locate(text))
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

/// Reads the `value` of each field, in lines or in lists.
pub fn read_fields<T>(
    text: &str,
    expected: &str,
    value: impl Fn(&str) -> Option<T>,
) -> Read<CellMap<T>> {
    let read = |row: &str, values: &mut Vec<T>| {
        for field in fields::split(row) {
            let value = value(field).or_else(|| value(field.trim()));
            values.push(value.ok_or_else(|| fields::fault(field, expected))?);
        }
        Ok(())
    };
    if text.contains('[') || text.contains('(') {
        let rows = lists::rows(text)?;
        let is_only = rows.len() == 1 && text.matches('[').count() < 2;
        return rectangle(text, rows, |row, values| read(lists::inside(row, is_only)?, values));
    }
    // Tabs may indent every row, but before some they are empty fields.
    let is_tabbed = |line: &&str| line.contains('\t') && !line.contains([',', ';']);
    let indent = |line: &str| line.bytes().take_while(|&byte| byte == b'\t').count();
    for [above, line] in Vec::from_iter(filled_lines(text).filter(is_tabbed)).array_windows() {
        let problem = "a first field is empty, or the indents differ";
        ensure(indent(above) == indent(line), line, problem)?;
    }
    // Some spreadsheets quote even the empty fields that end a line.
    let unpadded = |line| str::trim_end_matches(line, r#","""#).trim_end_matches(r#";"""#);
    rectangle(text, lines(text).map(unpadded), read)
}

/// The values that `read` finds in each row, which must be as many in all.
fn rectangle<'t, T>(
    text: &str,
    rows: impl IntoIterator<Item = &'t str>,
    read: impl Fn(&str, &mut Vec<T>) -> Read<()>,
) -> Read<CellMap<T>> {
    let (mut values, mut width, mut height, mut gap) = (Vec::new(), 0, 0, None);
    for row in rows {
        read(row, &mut values)?;
        let len = values.len() - width * height;
        if len == 0 {
            gap = gap.or((height > 0).then_some(row));
        } else if let Some(gap) = gap {
            let problem = "this empty line may separate two maps; remove it, or split the text";
            return Err(Fault::at(gap, problem));
        } else if height > 0 && len != width {
            let problem = format!("{len} cells where the rows above have {width}");
            return Err(Fault::after(row, problem));
        } else {
            (width, height) = (len, height + 1);
            check_size(row, width, height)?;
        }
    }
    ensure(height > 0, text, "empty input, where rows were expected")?;
    Ok(CellMap::of(width as u32, values))
}
