//! What is wrong with a text, and where. A slice knows its own place, so no reader counts lines.

use super::lines;
use crate::{Error, Grid, Result};

pub type Read<T> = Result<T, Fault>;

pub struct Fault {
    address: usize,
    problem: String,
}

impl Fault {
    /// A fault at the start of `part`, which is a slice of the text.
    pub fn at(part: &str, problem: impl Into<String>) -> Self {
        Self { address: part.as_ptr().addr(), problem: problem.into() }
    }

    /// A fault just past the last that can be seen of `part`, where something is missing.
    pub fn after(part: &str, problem: impl Into<String>) -> Self {
        Self::at(&part[part.trim_end().len()..], problem)
    }

    pub fn with_hint(self, hint: &str) -> Self {
        Self { problem: format!("{}; {hint}", self.problem), ..self }
    }

    pub fn locate(self, text: &str) -> Error {
        let is_binary = |symbol: char| symbol.is_control() && !symbol.is_whitespace();
        let Self { address, problem } = text.matches(is_binary).next().map_or(self, |control| {
            Self::at(
                control,
                format!("this is not plain text: it has the control character {control:?}"),
            )
        });
        let before = lines(&text[..address - text.as_ptr().addr()]);
        let (last, line) = before.zip(1..).last().unwrap_or(("", 1));
        Error::Parse { line, column: last.chars().count() + 1, problem }
    }
}

/// Refuses a grid that is too large, at `place`.
pub fn check_size(place: &str, width: u64, height: u64) -> Read<()> {
    Grid::check_size(width, height).map_err(|error| Fault::at(place, error.to_string()))
}

/// A piece of a file, short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
