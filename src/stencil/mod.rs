//! Boards as plain numbers, and the kernels that work on many cells at once.
//!
//! A stencil is a [`Bitboard`] of open cells and a [`Pattern`] of [`Leap`]s. Walls, a horse's leg,
//! corner cutting and wrapping edges are all data here, so no kernel names a piece.

mod bitboard;
mod jump;
mod lattice;
mod leap;
mod norm;
mod scratch;
mod search;
mod tile;
mod window;

pub use bitboard::Bitboard;
pub use jump::Jumps;
pub use lattice::Lattice;
pub use leap::{Leap, Point, Vector};
pub use norm::Norm;
pub use search::{Detour, Keep, Wave};
pub use tile::bits;
pub use window::{Frame, Window};

use std::sync::Arc;

use scratch::Pool;
use search::{Marks, Spread};
use window::Outline;

/// A set of leaps, with the tables and working memory to apply them to one field.
#[derive(Clone, Debug)]
pub struct Pattern {
    leaps: Vec<Leap>,
    reversible: bool,
    /// Whether the leaps are the four unit steps, so that each changes the taxicab distance by one.
    taxicab: bool,
    /// Bounds the number of leaps on a way.
    moves: Norm,
    /// Whether each leap changes the colour of a chessboard.
    changes_colour: bool,
    spread: Spread,
    outline: Outline,
    marks: Arc<Pool<Marks>>,
    jumps: Option<Jumps>,
}

impl Pattern {
    pub fn new(field: Option<&Bitboard>, mut leaps: Vec<Leap>, reversible: bool) -> Self {
        if let Some(field) = field {
            leaps.iter_mut().for_each(|leap| leap.offset = field.shortest_way(leap.offset));
        }
        let is_unit =
            |leap: &Leap| leap.offset.x.abs() + leap.offset.y.abs() == 1 && leap.is_free();
        let is_new = |at: usize| !leaps[..at].contains(&leaps[at]);
        let wraps = field.is_some_and(Bitboard::wraps);
        let is_odd = |leap: &Leap| (leap.offset.x ^ leap.offset.y) & 1 == 1;
        Self {
            reversible,
            changes_colour: !wraps && leaps.iter().all(is_odd),
            taxicab: leaps.len() == 4 && leaps.iter().all(is_unit) && (1..4).all(is_new),
            moves: Norm::of(leaps.iter().map(|leap| (leap.offset, 1)), wraps),
            spread: field.map(|field| Spread::new(field, &leaps)).unwrap_or_default(),
            outline: Outline::of(field, &leaps),
            marks: Arc::default(),
            jumps: None,
            leaps,
        }
    }

    /// The leaps, each by its shortest way if the field wraps.
    #[inline]
    pub fn leaps(&self) -> &[Leap] {
        &self.leaps
    }

    /// Declares that cheapest routes are octile ones, and prepares to jump along them.
    pub fn with_jumps(self, field: &Bitboard) -> Self {
        Self { jumps: Jumps::new(field), ..self }
    }

    /// Follows a change to one cell of the field.
    pub fn refresh(&mut self, field: &Bitboard, changed: Point) {
        if let Some(jumps) = &mut self.jumps {
            jumps.refresh(field, changed);
        }
    }
}

/// A pattern on a field, or on the endless plane.
#[derive(Clone, Copy, Debug)]
pub struct Stencil<'a> {
    pub field: Option<&'a Bitboard>,
    pub pattern: &'a Pattern,
}

impl<'a> Stencil<'a> {
    #[inline]
    pub fn leaps(self) -> &'a [Leap] {
        self.pattern.leaps()
    }

    /// The shortest vector from one cell to another.
    #[inline(always)]
    pub fn way(self, from: Point, to: Point) -> Vector {
        match self.field {
            Some(field) if field.wraps() => field.shortest_way(to - from),
            _ => to - from,
        }
    }

    /// Where `leap` leads from an open cell, if it may be taken.
    #[inline(always)]
    pub fn target(self, leap: &Leap, from: Point) -> Option<Point> {
        let to = from + leap.offset;
        let Some(field) = self.field else {
            return i32::try_from(to.x).and(i32::try_from(to.y)).is_ok().then_some(to);
        };
        let to = if field.wraps() { field.wrap(to) } else { to };
        (field.is_open(to) && (leap.is_free() || field.lets_through(leap, from))).then_some(to)
    }

    pub fn jumps(self) -> Option<&'a Jumps> {
        self.pattern.jumps.as_ref()
    }
}
