//! What is wrong with a text, and where. A slice knows its own place, so no reader counts lines.

use unicode_segmentation::UnicodeSegmentation;

use super::lines;
use crate::{Error, Grid, Result};

pub type Read<T> = Result<T, Fault>;

pub struct Fault {
    address: usize,
    problem: String,
}

impl Fault {
    /// A fault at the start of `part`, which is a slice of the text.
    pub fn at(part: &str, problem: impl ToString) -> Self {
        Self { address: part.as_ptr().addr(), problem: problem.to_string() }
    }

    /// A fault just past the last that can be seen of `part`, where something is missing.
    pub fn after(part: &str, problem: impl ToString) -> Self {
        Self::at(&part[part.trim_end().len()..], problem)
    }

    pub fn unexpected(part: &str, expected: &str) -> Self {
        Self::at(part, format!("found {} where {expected} was expected", shown(part)))
    }

    pub fn with_hint(self, hint: &str) -> Self {
        Self { problem: format!("{}; {hint}", self.problem), ..self }
    }

    pub fn locate(self, text: &str) -> Error {
        let is_binary = |symbol: char| symbol.is_control() && !symbol.is_whitespace();
        let control = lines(text).find_map(|line| line.matches(is_binary).next());
        let Self { address, problem } = control.map_or(self, |control| {
            Self::at(control, format!("this is not plain text: it has {}", shown(control)))
        });
        let before = lines(&text[..address - text.as_ptr().addr()]);
        let (last, line) = before.zip(1..).last().unwrap_or(("", 1));
        Error::Parse { line, column: last.chars().count() + 1, problem }
    }
}

/// A fault at `place`, unless the text `is_right`.
pub fn ensure(is_right: bool, place: &str, problem: impl ToString) -> Read<()> {
    if is_right { Ok(()) } else { Err(Fault::at(place, problem)) }
}

/// Refuses a grid that is too large, at `place`.
pub fn check_size(place: &str, width: usize, height: usize) -> Read<()> {
    Grid::check_size(width as u64, height as u64).map_err(|error| Fault::at(place, error))
}

/// A piece of text, short enough for a message. Clusters that look alike can differ, so they get code points.
pub fn shown(text: &str) -> String {
    let short = &text[..text.char_indices().nth(24).map_or(text.len(), |(cut, _)| cut)];
    let codes = || Vec::from_iter(short.chars().map(|part| format!("U+{:04X}", u32::from(part))));
    match short.parse::<char>() {
        Ok(only) => format!("{only:?}"),
        _ if short.graphemes(true).count() == 1 => format!("'{short}' ({})", codes().join(" ")),
        _ => format!("{short:?}{}", if short == text { "" } else { "…" }),
    }
}
