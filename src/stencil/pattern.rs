//! A set of leaps, with the tables and working memory to apply them to one field.

use std::sync::Arc;

use super::cost::{Tables, Tariff};
use super::scratch::Pool;
use super::search::{Marks, Spread};
use super::window::Outline;
use super::{Bitboard, Jumps, Leap, Point, Stencil};

#[derive(Clone, Debug)]
pub struct Pattern {
    pub(super) leaps: Vec<Leap>,
    /// Whether every leap can be undone, whatever is blocked.
    pub is_reversible: bool,
    /// Whether the leaps are the four unit steps, so that each changes the taxicab distance by one.
    pub(super) taxicab: bool,
    /// Whether each leap changes the colour of a chessboard.
    pub(super) changes_colour: bool,
    /// Each leap at a price of one, whatever the terrain.
    pub(super) moves: Tariff,
    pub(super) spread: Spread,
    pub(super) outline: Outline,
    pub(super) marks: Arc<Pool<Marks>>,
    pub(super) jumps: Option<Jumps>,
    pub(super) tables: Tables,
}

impl Pattern {
    pub fn new(field: Option<&Bitboard>, mut leaps: Vec<Leap>, is_reversible: bool) -> Self {
        if let Some(field) = field {
            leaps.iter_mut().for_each(|leap| leap.offset = field.shortest_way(leap.offset));
        }
        let is_unit =
            |leap: &Leap| leap.offset.x.abs() + leap.offset.y.abs() == 1 && leap.is_free();
        let is_new = |at: usize| !leaps[..at].contains(&leaps[at]);
        let is_odd = |leap: &Leap| (leap.offset.x ^ leap.offset.y) & 1 == 1;
        Self {
            is_reversible,
            taxicab: leaps.len() == 4 && leaps.iter().all(is_unit) && (1..4).all(is_new),
            changes_colour: !field.is_some_and(Bitboard::wraps) && leaps.iter().all(is_odd),
            moves: Tariff::new(field, &leaps, vec![1; leaps.len()]),
            spread: field.map(|field| Spread::new(field, &leaps)).unwrap_or_default(),
            outline: Outline::of(field, &leaps),
            marks: Arc::default(),
            jumps: None,
            tables: Tables::new(field, &leaps),
            leaps,
        }
    }

    /// The leaps, each by its shortest way if the field wraps.
    #[inline]
    pub fn leaps(&self) -> &[Leap] {
        &self.leaps
    }

    /// The leaps that undo these, with the same working memory.
    pub fn reversed(&self, field: &Bitboard) -> Self {
        let leaps = self.leaps.iter().map(Leap::reversed).collect();
        Self { marks: self.marks.clone(), ..Self::new(Some(field), leaps, self.is_reversible) }
    }

    /// Declares that cheapest routes on plain ground are octile ones, and prepares to jump along them.
    pub fn with_jumps(self, field: &Bitboard) -> Self {
        Self { jumps: Jumps::new(field), ..self }
    }

    /// Follows the opening or blocking of a cell.
    pub fn refresh_cell(&mut self, field: &Bitboard, masks: &[Bitboard], cell: Point) {
        if let Some(jumps) = &mut self.jumps {
            jumps.refresh(field, cell);
        }
        for number in 0..if self.tables.has_exits() { self.leaps.len() } else { 0 } {
            self.refresh_leap(field, masks, number, cell);
            self.refresh_leap(field, masks, number, cell - self.leaps[number].offset);
            for way in 0..self.leaps[number].ways.len() {
                for passed in 0..self.leaps[number].ways[way].len() {
                    let from = cell - self.leaps[number].ways[way][passed];
                    self.refresh_leap(field, masks, number, from);
                }
            }
        }
    }

    /// Follows a change in whether one leap may be taken from `from`.
    pub fn refresh_leap(
        &mut self,
        field: &Bitboard,
        masks: &[Bitboard],
        number: usize,
        from: Point,
    ) {
        let stencil = Stencil { field: Some(field), masks, terrain: None, pattern: self };
        let (leap, from) = (&self.leaps[number], field.wrap(from));
        let to = from + leap.offset;
        if field.contains(from) && field.contains(to) {
            let is_legal = field.is_open(from) && stencil.target(leap, from).is_some();
            self.tables.set_exit(field, number, [from, to], is_legal);
        }
    }

    /// Follows a change in the cost of a cell.
    pub fn refresh_cost(&mut self, field: &Bitboard, cell: Point, cost: u16) {
        self.tables.set_cost(field, cell, cost);
    }
}
