//! A set of leaps, with the tables and working memory to apply them to one field.

use std::sync::{Arc, OnceLock};

use super::cost::{Direction, Tables, Tariff};
use super::scratch::Pool;
use super::search::{Bundles, Marks, Spread};
use super::window::Outline;
use super::{Bitboard, Jumps, Leap, Leaps, Point, Stencil, Vector, thinned};

#[derive(Clone, Debug)]
pub struct Pattern {
    /// Each by its shortest way, if the field wraps.
    pub leaps: Leaps,
    /// The leaps that leave each plane, and those that arrive there.
    by_plane: [ByPlane; 2],
    /// Whether every leap can be undone, whatever is blocked.
    pub is_reversible: bool,
    /// The first so many planes hold states. Any others only carry slides.
    pub(super) state_planes: usize,
    /// Whether the leaps are the four unit steps, so that each changes the taxicab distance by one.
    pub(super) taxicab: bool,
    /// Whether each leap changes the colour of a chessboard.
    pub(super) changes_colour: bool,
    /// Each leap at a price of one, whatever the terrain.
    pub(super) moves: Tariff,
    /// What waves apply: to one plane, along each ray, and between several planes.
    pub(super) spread: Spread,
    pub(super) slides: Vec<Spread>,
    pub(super) bundles: OnceLock<Bundles>,
    pub(super) outline: Outline,
    pub(super) marks: Arc<Pool<Marks>>,
    pub(super) jumps: Option<Jumps>,
    pub(super) tables: Tables,
}

/// The numbers of the leaps, in a list for each plane.
#[derive(Clone, Debug)]
pub struct ByPlane {
    firsts: Vec<u32>,
    numbers: Vec<u32>,
    /// Each leap's place in its list.
    pub ranks: Vec<u32>,
    pub longest: usize,
}

impl ByPlane {
    fn new(leaps: &Leaps, plane: impl Fn(&Leap) -> usize) -> Self {
        let mut firsts = vec![0; leaps.planes + 1];
        let rank = |leap| {
            firsts[plane(leap) + 1] += 1;
            firsts[plane(leap) + 1] - 1
        };
        let ranks: Vec<u32> = leaps.list.iter().map(rank).collect();
        let longest = firsts.iter().max().map_or(0, |&longest| longest as usize);
        (1..firsts.len()).for_each(|plane| firsts[plane] += firsts[plane - 1]);
        let mut numbers = vec![0; ranks.len()];
        for ((leap, rank), number) in leaps.list.iter().zip(&ranks).zip(0..) {
            numbers[(firsts[plane(leap)] + rank) as usize] = number;
        }
        Self { firsts, numbers, ranks, longest }
    }

    #[inline(always)]
    pub fn of(&self, plane: usize) -> &[u32] {
        &self.numbers[self.firsts[plane] as usize..self.firsts[plane + 1] as usize]
    }
}

impl Pattern {
    pub fn new(field: Option<&Bitboard>, mut leaps: Leaps, is_reversible: bool) -> Self {
        if let Some(field) = field.filter(|field| field.wraps()) {
            let offsets = leaps.list.iter_mut().map(|leap| &mut leap.offset).chain(&mut leaps.rays);
            offsets.for_each(|offset| *offset = field.shortest_way(*offset));
        }
        let list = &leaps.list[..];
        let offsets = thinned(list.iter().map(|leap| leap.offset.on(0)));
        let is_flat = leaps.planes == 1 && leaps.rays.is_empty();
        let is_unit =
            |leap: &Leap| leap.offset.x.abs() + leap.offset.y.abs() == 1 && leap.is_free();
        let is_odd = |offset: &Vector| (offset.x ^ offset.y) & 1 == 1;
        let one_plane = field.filter(|_| leaps.planes == 1);
        Self {
            by_plane: [
                ByPlane::new(&leaps, Leap::source_plane),
                ByPlane::new(&leaps, Leap::target_plane),
            ],
            is_reversible,
            state_planes: leaps.planes,
            taxicab: is_flat && [list.len(), offsets.len()] == [4; 2] && list.iter().all(is_unit),
            changes_colour: !field.is_some_and(Bitboard::wraps) && offsets.iter().all(is_odd),
            moves: Tariff::of_moves(field, &offsets, list.len()),
            spread: one_plane.map(|field| Spread::guarded(field, &leaps)).unwrap_or_default(),
            slides: leaps
                .rays
                .iter()
                .filter_map(|&ray| Some(Spread::free(field?, &[ray])))
                .collect(),
            bundles: OnceLock::new(),
            outline: Outline::of(field, &offsets, list),
            marks: Arc::default(),
            jumps: None,
            tables: Tables::new(field.filter(|_| is_flat), list),
            leaps,
        }
    }

    #[inline]
    pub fn leaps(&self) -> &[Leap] {
        &self.leaps.list
    }

    #[inline]
    pub fn has_planes(&self) -> bool {
        self.leaps.planes > 1
    }

    /// Whether there is one plane, and nothing slides.
    #[inline]
    pub fn is_flat(&self) -> bool {
        !self.has_planes() && self.leaps.rays.is_empty()
    }

    /// Whether the planes are so few that the cost kernel keeps each cell of each in one array, by cell.
    #[inline]
    pub fn is_dense(&self, field: &Bitboard) -> bool {
        let planes = self.leaps.planes;
        let most = if self.state_planes == 1 { 1 << 28 } else { 1 << 22 };
        planes == 1 || planes <= 16 && planes.saturating_mul(field.cells()) <= most
    }

    /// The leaps by which a search in this direction leaves each plane.
    #[inline(always)]
    pub fn exits(&self, direction: Direction) -> &ByPlane {
        &self.by_plane[direction as usize]
    }

    /// The leaps that undo these, with the same working memory.
    pub fn reversed(&self, field: Option<&Bitboard>) -> Self {
        Self {
            marks: self.marks.clone(),
            ..Self::new(field, self.leaps.reversed(), self.is_reversible)
        }
    }

    /// The pattern of the [unrolled](Leaps::unrolled) leaps, if any slide.
    pub fn unrolled(&self, field: Option<&Bitboard>) -> Option<Self> {
        let unrolled =
            || Self { state_planes: 1, ..Self::new(field, self.leaps.unrolled(), false) };
        (!self.leaps.rays.is_empty()).then(unrolled)
    }

    /// Declares that cheapest routes on plain ground are octile ones, and prepares to jump along them.
    pub fn with_jumps(self, field: &Bitboard) -> Self {
        Self { jumps: Jumps::new(field), ..self }
    }

    /// Follows the opening or blocking of a cell.
    pub fn refresh_cell(&mut self, field: &Bitboard, masks: &[Arc<Bitboard>], cell: Point) {
        if let Some(jumps) = &mut self.jumps {
            jumps.refresh(field, cell);
        }
        for number in 0..if self.tables.has_exits() { self.leaps().len() } else { 0 } {
            let leap = self.leaps()[number];
            self.refresh_leap(field, masks, number, cell);
            self.refresh_leap(field, masks, number, cell - leap.offset);
            for way in 0..self.leaps.guard(&leap).ways.len() {
                for passed in 0..self.leaps.guard(&leap).ways[way].len() {
                    let from = cell - self.leaps.guard(&leap).ways[way][passed];
                    self.refresh_leap(field, masks, number, from);
                }
            }
        }
    }

    /// Follows a change in whether one leap may be taken from `from`.
    pub fn refresh_leap(
        &mut self,
        field: &Bitboard,
        masks: &[Arc<Bitboard>],
        number: usize,
        from: Point,
    ) {
        let stencil = Stencil { field: Some(field), masks, terrain: None, pattern: self };
        let (leap, from) = (&self.leaps()[number], field.wrap(from));
        let from = from.on(leap.source_plane());
        let to = from + leap.offset;
        if field.contains(from) && field.contains(to) {
            let is_legal = field.is_open(from) && stencil.target(leap, from).is_some();
            let place = |end: usize, at: Point| {
                (
                    at.plane() * field.cells() + field.number(at),
                    self.by_plane[end].ranks[number] as usize,
                )
            };
            let places = [place(0, from), place(1, to)];
            self.tables.set_exit(
                number,
                [from, to],
                (places, field.cells() * self.leaps.planes),
                is_legal,
            );
        }
    }

    /// Follows a change in the cost of a cell.
    pub fn refresh_cost(&mut self, field: &Bitboard, cell: Point, cost: u16) {
        self.tables.set_cost(field, cell, cost);
    }
}
