//! The calls that read mazes and grids.

use std::str::FromStr;

use super::{Legend, Wanted, read};
use crate::board::{grid::UNBOUNDED, text::costs};
use crate::{Dungeon, Error, Grid, Maze, Result};

impl Maze {
    /// Reads a maze whose symbols are those of `legend`. `str::parse` uses the default one.
    ///
    /// # Errors
    /// [`Error::Parse`] with the line, the column and what was expected there. Text that can be read
    /// in two ways is an error too, and so are several mazes and a 3-D one.
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Self> {
        Ok(read(text, legend, Wanted::OneMaze)?.remove(0).remove(0))
    }

    /// Reads one maze or several, as contests give them: each under its own header or title, or all under
    /// their number with blank lines between them. A line `0 0` may close the text.
    ///
    /// # Errors
    /// As [`parse_with`](Self::parse_with), but for several mazes.
    ///
    /// ```
    /// use moveset::{Legend, Maze};
    ///
    /// let mazes = Maze::parse_all("2 3\nS#E\n...\n1 2\nSE\n0 0", &Legend::default())?;
    /// assert_eq!((mazes.len(), mazes[1].grid().size()), (2, Some((2, 1))));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn parse_all(text: &str, legend: &Legend) -> Result<Vec<Self>> {
        Ok(read(text, legend, Wanted::Mazes)?.into_iter().flatten().collect())
    }
}

impl Dungeon {
    /// Reads one dungeon or several.
    ///
    /// # Errors
    /// As [`Maze::parse_all`], but for 3-D mazes.
    pub fn parse_all(text: &str, legend: &Legend) -> Result<Vec<Self>> {
        let dungeons = read(text, legend, Wanted::Dungeons)?;
        Ok(dungeons.into_iter().map(|floors| Self { floors }).collect())
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Legend::default())
    }
}

/// Reads what a grid prints, or a maze with the default legend, which need have no start or end.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim() == UNBOUNDED {
            return Ok(Self::unbounded());
        }
        let legend = Legend::default().floor(".SE").start("").end("");
        costs::read(text).unwrap_or_else(|| Ok(Maze::parse_with(text, &legend)?.grid))
    }
}
