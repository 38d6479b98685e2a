//! A maze in three dimensions.

use super::Maze;
use crate::{Cell, Error, ModalBoard, Result, Rule};

/// Mazes one above the other, read from text under the header `levels rows columns`. A flat maze is a
/// dungeon of one floor.
///
/// ```
/// use moveset::{Bfs, Dungeon, Legend, Rule};
///
/// let dungeon = &Dungeon::parse_all("2 1 3\nS#E\n\n...", &Legend::default())?[0];
/// let board = dungeon.board(&Rule::orthogonal())?;
/// assert_eq!(Bfs::from_starts(&board, dungeon.starts())?.distance_to_any(&dungeon.ends())?, Some(4));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub(in crate::board) floors: Vec<Maze>,
}

impl Dungeon {
    /// The floors, in the order of the text. Each may lack a start or an end.
    pub fn floors(&self) -> &[Maze] {
        &self.floors
    }

    /// Every start, with its floor.
    pub fn starts(&self) -> Vec<(Cell, usize)> {
        self.marks(Maze::starts)
    }

    /// Every end, with its floor.
    pub fn ends(&self) -> Vec<(Cell, usize)> {
        self.marks(Maze::ends)
    }

    /// A piece that moves by `rule` on each floor, and straight up or down.
    ///
    /// # Errors
    /// As [`ModalBoard::stack`], and on thin walls or staggered rows, which need [`Maze::board`].
    pub fn board(&self, rule: &Rule) -> Result<ModalBoard<usize>> {
        if self.floors[0].thin_walls.is_some() || self.floors[0].stagger.is_some() {
            return Err(Error::Invalid("thin walls and staggered rows need `Maze::board`".into()));
        }
        ModalBoard::stack(self.floors.iter().map(Maze::grid), rule)
    }

    fn marks(&self, of: fn(&Maze) -> &[Cell]) -> Vec<(Cell, usize)> {
        let on_floor = |(number, floor)| of(floor).iter().map(move |&cell| (cell, number));
        self.floors.iter().enumerate().flat_map(on_floor).collect()
    }
}
