//! Whether rows with no header are one maze.
//!
//! Blank lines may be only spacing, or may divide the rows into blocks that are separate mazes, or the
//! levels of one. A line of numbers above the rows may count those. Joining such blocks would make
//! ways that do not exist.

use super::Line;
use super::preamble::numbers;
use crate::board::Cell;
use crate::{Error, Result};

pub const SPLIT_THEM: &str = "put each maze in a file of its own";
const ADD_HEADER: &str = "if this is one flat maze, add the header `rows columns`";

/// Blank lines between two rows.
struct Gap {
    first_line: usize,
    lines: usize,
    /// The y of the row below.
    below: usize,
}

#[derive(Default)]
pub struct Blocks {
    /// Whether blank lines are rows of floor.
    counts_blank_lines: bool,
    gaps: Vec<Gap>,
    has_adjacent_rows: bool,
    last_line: Option<usize>,
    height: usize,
}

impl Blocks {
    pub fn new(counts_blank_lines: bool) -> Self {
        Self { counts_blank_lines, ..Self::default() }
    }

    /// Takes a line with something to see.
    pub fn add(&mut self, line: Line) {
        match self.last_line.replace(line.number).map(|above| line.number - above - 1) {
            None => {}
            Some(0) => self.has_adjacent_rows = true,
            Some(lines) => {
                self.height += if self.counts_blank_lines { lines } else { 0 };
                self.gaps.push(Gap { first_line: line.number - lines, lines, below: self.height });
            }
        }
        self.height += 1;
    }

    /// Whether `line` would be the first row of a block.
    pub fn begins_block(&self, line: Line) -> bool {
        self.gaps.is_empty() && self.last_line.is_some_and(|above| above + 1 < line.number)
    }

    /// `marks` holds the starts and the ends in reading order, if the legend has them.
    pub fn check_gaps(&self, marks: &[&[Cell]]) -> Result<()> {
        let Some(narrowest) = self.gaps.iter().map(|gap| gap.lines).min() else { return Ok(()) };
        let spacing = if self.has_adjacent_rows { 0 } else { narrowest };
        let breaks: Vec<&Gap> = self.gaps.iter().filter(|gap| gap.lines > spacing).collect();
        let is_one_maze = if breaks.is_empty() {
            let may_be_spacing = self.counts_blank_lines && self.gaps.len() > 1;
            !may_be_spacing && !is_a_maze_a_row(marks, self.gaps.len() + 1)
        } else {
            !self.has_equal_blocks(&breaks) && are_undivided(marks, &breaks)
        };
        if is_one_maze {
            return Ok(());
        }
        let line = breaks.first().map_or(self.gaps[0].first_line, |gap| gap.first_line);
        let problem = format!(
            "this blank line may separate two mazes, or the levels of a 3-D one; {SPLIT_THEM} or, {ADD_HEADER}"
        );
        Err(Error::Parse { line, column: 1, problem })
    }

    fn has_equal_blocks(&self, breaks: &[&Gap]) -> bool {
        let blank_rows = |gap: &Gap| if self.counts_blank_lines { gap.lines } else { 0 };
        let bottoms = breaks.iter().map(|gap| gap.below - blank_rows(gap)).chain([self.height]);
        let tops = [0].into_iter().chain(breaks.iter().map(|gap| gap.below));
        let mut heights = bottoms.zip(tops).map(|(bottom, top)| bottom - top);
        let first = heights.next();
        heights.all(|height| Some(height) == first)
    }
}

/// Whether one block has all the starts and one has all the ends, so that there is no second maze.
fn are_undivided(marks: &[&[Cell]], breaks: &[&Gap]) -> bool {
    let block = |cell: &Cell| breaks.partition_point(|gap| gap.below <= cell.y as usize);
    let is_in_one_block = |cells: &&[Cell]| cells.first().map(block) == cells.last().map(block);
    !marks.is_empty() && marks.iter().all(is_in_one_block)
}

fn is_a_maze_a_row(marks: &[&[Cell]], rows: usize) -> bool {
    let is_in_every_row = |cells: &&[Cell]| cells.chunk_by(|a, b| a.y == b.y).count() == rows;
    !marks.is_empty() && marks.iter().all(is_in_every_row)
}

/// Refuses a title of three numbers, unless they are the size of this flat maze.
pub fn check_levels(title: Line, width: u64, height: u64) -> Result<()> {
    match numbers(title)[..] {
        [1, rows, columns] | [rows, columns, _] if (rows, columns) == (height, width) => Ok(()),
        [_, _, _] => Err(levels(title)),
        _ => Ok(()),
    }
}

pub fn levels(title: Line) -> Error {
    let problem = format!(
        "three numbers may be the levels, rows and columns of a 3-D maze, which is not read; {ADD_HEADER}"
    );
    title.error(title.text.trim_start(), problem)
}

/// Refuses a title of one number, if the rows could be that many mazes or levels.
pub fn check_count(title: Line, height: u64, marks: &[&[Cell]]) -> Result<()> {
    let [count @ 2..=u64::MAX] = numbers(title)[..] else { return Ok(()) };
    let has_several = !marks.is_empty() && marks.iter().all(|cells| cells.len() > 1);
    let may_count = match count == height {
        true => is_a_maze_a_row(marks, height as usize),
        false => count < height && (has_several || height.is_multiple_of(count)),
    };
    if may_count { Err(counts(title)) } else { Ok(()) }
}

pub fn counts(title: Line) -> Error {
    let problem =
        format!("this number may count several mazes or levels; {SPLIT_THEM} or, {ADD_HEADER}");
    title.error(title.text.trim_start(), problem)
}
