//! Reading a value for each cell: characters, digits or separated numbers.

use std::str::FromStr;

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
    /// As [`from_chars`](CellMap::from_chars), and at an empty field or one that is no `T`.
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

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';')
}

/// Reads the fields below the first `skipped` lines. `value` says what it expected where it fails.
pub fn read_fields<T>(
    text: &str,
    skipped: usize,
    value: impl Fn(&str) -> Result<T, String>,
) -> Result<CellMap<T>> {
    let ends_word = |symbol| is_separator(symbol) || "[]()\"'".contains(symbol);
    let brackets = if text.contains('[') { ['[', ']'] } else { ['(', ')'] };
    let has_lists = text.contains(brackets[0]);
    let (mut rows, mut lists) = (Rows::default(), Lists::default());
    for line in Line::all(text).skip(skipped) {
        let mut fields = Fields::default();
        let mut rest = line.text;
        while let Some(symbol) = rest.chars().next() {
            let word = &rest[..rest.find(ends_word).unwrap_or(rest.len()).max(symbol.len_utf8())];
            let here = |problem: &str| line.error(rest, problem);
            if symbol == brackets[0] {
                lists.open().map_err(here)?;
            } else if symbol == brackets[1] {
                lists.close().map_err(here)?;
                rows.end_list(line)?;
            } else if matches!(symbol, ',' | ';' | '\t') && !has_lists {
                fields.separate(line, rest, symbol)?;
            } else if word == "..." {
                return Err(here("the rows are abridged; print them in full"));
            } else if !(ends_word(symbol) || has_lists && is_numpy_word(word)) {
                fields.add(line)?;
                if has_lists {
                    lists.add().map_err(here)?;
                }
                let unknown =
                    |expected| here(&format!("found {word:?} where {expected} was expected"));
                rows.values.push(value(word).map_err(unknown)?);
            }
            rest = &rest[word.len()..];
        }
        if !has_lists {
            rows.end_row(line)?;
        }
    }
    if lists.depth > 0 {
        return Err(missing(text, "a list is not closed"));
    }
    rows.finish(text)
}

/// The brackets so far. Each method says what is wrong, if anything is.
#[derive(Default)]
struct Lists {
    depth: u8,
    /// The depth of the values, once there is one.
    rows_at: Option<u8>,
    is_empty: bool,
}

impl Lists {
    fn open(&mut self) -> Result<(), &'static str> {
        self.depth += 1;
        self.is_empty = true;
        match (self.depth, self.rows_at) {
            (3.., _) => Err("lists lie three deep, but a map has two dimensions"),
            (1, Some(2)) => Err("this list may begin the second of two maps; split the text"),
            _ => Ok(()),
        }
    }

    fn close(&mut self) -> Result<(), &'static str> {
        self.depth = self.depth.checked_sub(1).ok_or("this bracket closes no list")?;
        if self.is_empty { Err("this list is empty") } else { Ok(()) }
    }

    fn add(&mut self) -> Result<(), &'static str> {
        self.is_empty = false;
        match self.depth {
            0 => Err("this stands outside the lists"),
            depth if depth != *self.rows_at.get_or_insert(depth) => {
                Err("a number stands beside lists")
            }
            _ => Ok(()),
        }
    }
}

/// What NumPy prints around an array.
fn is_numpy_word(word: &str) -> bool {
    matches!(word, "array" | "np.array") || word.starts_with("dtype=")
}

/// The separators of one line.
#[derive(Default)]
struct Fields<'t> {
    separator: Option<char>,
    has_value: bool,
    /// An empty field, which does no harm at the end of a line.
    gap: Option<&'t str>,
    is_open: bool,
}

impl<'t> Fields<'t> {
    fn separate(&mut self, line: Line<'t>, at: &'t str, symbol: char) -> Result<()> {
        // Tabs also indent, and pad other separators.
        if symbol == '\t' && (!self.has_value || self.separator.is_some_and(|other| other != '\t'))
        {
            return Ok(());
        }
        if *self.separator.get_or_insert(symbol) != symbol {
            return Err(
                line.error(at, "the row has two kinds of separator; write decimals with a point")
            );
        }
        if !std::mem::take(&mut self.is_open) {
            self.gap.get_or_insert(at);
        }
        Ok(())
    }

    fn add(&mut self, line: Line<'t>) -> Result<()> {
        (self.has_value, self.is_open) = (true, true);
        self.gap.map_or(Ok(()), |gap| Err(line.error(gap, "this field is empty")))
    }
}

/// The values so far, which must come in rows of one length.
struct Rows<T> {
    values: Vec<T>,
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
    fn end_list(&mut self, line: Line) -> Result<()> {
        self.end_row(line).inspect(|()| self.gap = None)
    }

    fn end_row(&mut self, line: Line) -> Result<()> {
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

    fn finish(self, text: &str) -> Result<CellMap<T>> {
        match self.height {
            0 => Err(missing(text, "empty input, where rows were expected")),
            _ => Ok(CellMap::of(self.width as u32, self.values)),
        }
    }
}
