//! Reading boards from text.
//!
//! `legend` says what symbols mean, `symbols` looks them up, `row` finds them in one line, and `sheet`
//! turns lines into a grid. `maze` and `moving_ai` are the two formats, and `preamble` is what stands
//! above a maze. `margins`, `indents` and `blocks` refuse layout that can be read in two ways.
//! `values` reads a value for each cell, `fields` separates them, and `costs` the terrain that a grid prints.

mod blocks;
mod costs;
mod fields;
mod indents;
mod legend;
mod margins;
mod maze;
pub mod moving_ai;
mod preamble;
mod row;
mod sheet;
mod symbols;
mod values;

pub use legend::Legend;
pub use maze::Maze;

use crate::Error;

/// One line of a file, without its ending.
#[derive(Clone, Copy)]
struct Line<'t> {
    number: usize,
    text: &'t str,
}

impl<'t> Line<'t> {
    fn all(text: &'t str) -> impl Iterator<Item = Self> + Clone {
        let text = text.trim_start_matches('\u{feff}');
        let ending = if text.contains('\n') { b'\n' } else { b'\r' };
        let ends = memchr::memchr_iter(ending, text.as_bytes()).chain([text.len()]);
        ends.zip(1..).scan(0, move |start, (end, number)| {
            Some(Self {
                number,
                text: text[std::mem::replace(start, end + 1)..end].trim_end_matches('\r'),
            })
        })
    }

    /// The text before `part`, which is a slice of this line.
    fn before(self, part: &str) -> &'t str {
        &self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()]
    }

    /// An error at `part`, which is a slice of this line.
    fn error(self, part: &str, problem: impl Into<String>) -> Error {
        Error::Parse {
            line: self.number,
            column: self.before(part).chars().count() + 1,
            problem: problem.into(),
        }
    }

    /// An error just past the last character.
    fn error_at_end(self, problem: impl Into<String>) -> Error {
        self.error(&self.text[self.text.trim_end().len()..], problem)
    }
}

/// An error at the end of `text`, where something is missing.
fn missing(text: &str, problem: impl Into<String>) -> Error {
    let last = Line::all(text).filter(|line| !line.text.trim().is_empty()).last();
    last.unwrap_or(Line { number: 1, text: "" }).error_at_end(problem)
}
