//! Splitting text into rows of fields, which stand in lines or in lists.

use super::fault::{Fault, Read, quoted};
use super::lines;
use super::values::Rows;
use crate::CellMap;

#[inline]
pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';')
}

/// `value` says what it expected where it fails.
pub fn read_fields<T>(text: &str, value: impl Fn(&str) -> Result<T, String>) -> Read<CellMap<T>> {
    let ends_word =
        |symbol| is_separator(symbol) || matches!(symbol, '[' | ']' | '(' | ')' | '"' | '\'');
    let has_lists = text.contains(['[', '(']);
    let (mut rows, mut lists, mut row) = (Rows::default(), Lists::default(), Row::default());
    let mut first_indent = None;
    for line in lines(text) {
        let mut rest = line;
        while let Some(symbol) = rest.chars().next() {
            let len = rest.find(ends_word).unwrap_or(rest.len()).max(symbol.len_utf8());
            let (mut word, mut after) = rest.split_at(len);
            // In a list, a quoted blank or comma is a value.
            let is_quoted_mark = match *rest.as_bytes() {
                [open @ (b'"' | b'\''), b' ' | b',', close, ..] => {
                    has_lists && open == close && row.quoted.is_none()
                }
                _ => false,
            };
            if is_quoted_mark {
                (word, after) = (&rest[1..2], &rest[3..]);
            }
            let here = |problem: &str| Fault::at(rest, problem);
            match symbol {
                '[' | '(' => {
                    lists.open().map_err(here)?;
                    row = Row::default();
                }
                ']' | ')' if lists.ends_call() => {}
                ']' | ')' => {
                    lists.close().map_err(here)?;
                    rows.end_list(&line[..line.len() - rest.len()])?;
                }
                '"' | '\'' if !is_quoted_mark => row.quote(),
                '\t' if has_lists => row.separate(' ', rest),
                _ if is_separator(symbol) => row.separate(symbol, rest),
                _ if word == "..." => {
                    return Err(here("the rows are abridged; print them in full"));
                }
                _ if is_numpy_call(word) && after.starts_with('(') => {
                    lists.calls.push(lists.depth);
                    after = &after[1..];
                }
                _ if has_lists && word.starts_with("dtype=") => {}
                _ => {
                    if has_lists {
                        lists.add(line).map_err(here)?;
                    }
                    row.add(rest)?;
                    let unknown = |expected| {
                        here(&format!("found {} where {expected} was expected", quoted(word)))
                    };
                    rows.values.push(value(word).map_err(unknown)?);
                }
            }
            rest = after;
        }
        if has_lists {
            row.separate(' ', rest);
            continue;
        }
        // Tabs may indent every row, but before some they are empty fields.
        let indent = line.bytes().take_while(|&byte| byte == b'\t').count();
        if row.separator == Some('\t') && *first_indent.get_or_insert(indent) != indent {
            return Err(Fault::at(line, "a first field is empty, or the indents differ"));
        }
        rows.end_row(line)?;
        row = Row::default();
    }
    lists.finish().map_err(|problem| Fault::after(text, problem))?;
    rows.finish(text)
}

/// What NumPy prints around an array or a number.
#[inline]
fn is_numpy_call(word: &str) -> bool {
    word == "array" || word.starts_with("np.")
}

/// The brackets so far. Each method says what is wrong, if anything is.
#[derive(Default)]
struct Lists {
    depth: u8,
    /// The depth of each call that is open.
    calls: Vec<u8>,
    opened: usize,
    /// The depth and the line of the first value.
    first: Option<(u8, *const u8)>,
    spans_lines: bool,
    is_empty: bool,
}

impl Lists {
    fn open(&mut self) -> Result<(), &'static str> {
        self.depth += 1;
        self.opened += 1;
        self.is_empty = true;
        match (self.depth, self.first) {
            (3.., _) => Err("lists lie three deep, but a map has two dimensions"),
            (1, Some((2, _))) => Err("this list may begin the second of two maps; split the text"),
            _ => Ok(()),
        }
    }

    fn ends_call(&mut self) -> bool {
        self.calls.pop_if(|depth| *depth == self.depth).is_some()
    }

    fn close(&mut self) -> Result<(), &'static str> {
        self.depth = self.depth.checked_sub(1).ok_or("this bracket closes no list")?;
        if self.is_empty { Err("this list is empty") } else { Ok(()) }
    }

    fn add(&mut self, line: &str) -> Result<(), &'static str> {
        let (first_depth, first_line) = *self.first.get_or_insert((self.depth, line.as_ptr()));
        self.spans_lines |= line.as_ptr() != first_line;
        self.is_empty = false;
        match self.depth {
            0 => Err("this stands outside the lists"),
            depth if depth != first_depth => Err("a number stands beside lists"),
            _ => Ok(()),
        }
    }

    fn finish(self) -> Result<(), &'static str> {
        if self.depth > 0 || !self.calls.is_empty() {
            Err("a list is not closed")
        } else if self.opened == 1 && self.spans_lines {
            Err("one list over several lines may be one row or many; give each row its brackets")
        } else {
            Ok(())
        }
    }
}

/// The separators of one row. They must be all alike, or a number such as `1,5` or `1 000` would be two.
#[derive(Default)]
struct Row<'t> {
    separator: Option<char>,
    has_value: bool,
    /// What separates the last value from the next. Blanks and tabs may pad the others.
    pending: Option<char>,
    /// An empty field, which does no harm at the end of a row.
    gap: Option<&'t str>,
    /// Within quotes, whether they hold a value yet.
    quoted: Option<bool>,
}

impl<'t> Row<'t> {
    fn quote(&mut self) {
        self.quoted = self.quoted.xor(Some(false));
    }

    #[inline]
    fn separate(&mut self, symbol: char, place: &'t str) {
        let is_mark = |symbol| matches!(symbol, ',' | ';');
        let ends_field = self.has_value && !self.pending.is_some_and(is_mark);
        match (symbol, self.pending) {
            (',' | ';', _) if ends_field => self.pending = Some(symbol),
            (',' | ';', _) | ('\t', Some('\t')) => _ = self.gap.get_or_insert(place),
            ('\t', _) if ends_field => self.pending = Some(symbol),
            _ => _ = self.pending.get_or_insert(' '),
        }
    }

    #[inline]
    fn add(&mut self, place: &str) -> Read<()> {
        let error = |at, problem| Err(Fault::at(at, problem));
        let pending = self.pending.take();
        if let Some(gap) = self.gap {
            return error(gap, "this field is empty");
        }
        if self.has_value {
            let Some(separator) = pending.filter(|_| self.quoted != Some(true)) else {
                return error(place, "one field has two numbers; write no marks for thousands");
            };
            if *self.separator.get_or_insert(separator) != separator {
                return error(place, "the row has two kinds of separator; write numbers as 1000.5");
            }
        }
        self.has_value = true;
        self.quoted = self.quoted.map(|_| true);
        Ok(())
    }
}
