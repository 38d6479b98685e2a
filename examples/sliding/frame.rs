//! The rules, for the whole puzzle or for a few of its tiles.

use moveset::{MoveSet, Moves};

/// The square of each piece, in four bits each. The first piece is the empty square.
pub type Position = u64;

/// The lowest bit of each piece.
const ONES: Position = Position::MAX / 15;

pub fn pack(squares: impl DoubleEndedIterator<Item = u8>) -> Position {
    squares.rev().fold(0, |packed, square| packed << 4 | Position::from(square))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Up,
    Left,
    Right,
    Down,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub width: u8,
    pub squares: u8,
    /// A bit for each square of the first column.
    first_column: u32,
    /// The lowest bit of each piece that a position has. Any other tiles slide unseen.
    pieces: Position,
}

impl Frame {
    pub fn new(width: u8, squares: u8) -> Self {
        let first_column = (0..=squares).step_by(width.into()).map(|square| 1 << square).sum();
        Self { width, squares, first_column, pieces: 0 }.with_pieces(squares.into())
    }

    pub fn with_pieces(self, pieces: usize) -> Self {
        Self { pieces: ONES >> (64 - 4 * pieces), ..self }
    }

    /// The position after the empty square has gone to `square`.
    #[inline]
    fn slide(&self, position: Position, square: u8) -> Position {
        let gaps = position ^ (ONES * Position::from(square));
        let on_square = !(gaps | gaps >> 1 | gaps >> 2 | gaps >> 3) & self.pieces;
        position ^ ((on_square | 1) * (gaps & 15))
    }
}

impl MoveSet for Frame {
    type State = Position;
    type Move = Way;

    #[inline]
    fn moves(&self, &position: &Position, out: &mut Moves<Way, Position>) {
        let empty = position as u8 & 15;
        if empty >= self.width {
            out.push(Way::Up, self.slide(position, empty - self.width));
        }
        if self.first_column >> empty & 1 == 0 {
            out.push(Way::Left, self.slide(position, empty - 1));
        }
        if self.first_column >> (empty + 1) & 1 == 0 {
            out.push(Way::Right, self.slide(position, empty + 1));
        }
        if empty + self.width < self.squares {
            out.push(Way::Down, self.slide(position, empty + self.width));
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }
}
