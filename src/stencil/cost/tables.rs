//! Where each leap is legal, laid out as each kernel reads it.
//!
//! A table is made when it is first needed, is shared by clones, and follows each edit in place.
//! It leaves out the leaps across a wrapping edge, which the kernels try one by one.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

use super::buckets::Cells;
use super::sweep::{CostWindows, ExitWindows, Ground, Inflows, Windows};
use super::{CostSearch, Direction};
use crate::derive::fieldwise;
use crate::simd::dispatch;
use crate::stencil::scratch::Pool;
use crate::stencil::{Bitboard, Leap, Point, Vector};

/// With more leaps than this, no table is kept.
const MOST_LEAPS: usize = 64;

/// On a board with a shorter side, a window would be mostly empty.
const SHORTEST_SIDE: i64 = 12;

/// The offsets to the eight neighbours. The opposite of the d-th is the d-th from the end.
pub const AROUND: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

type Table<T> = OnceLock<Arc<T>>;

#[derive(Clone, Default)]
pub struct Tables {
    /// The leap to each cell [`AROUND`], if those are all that move.
    pub(super) neighbours: Option<[Option<usize>; 8]>,
    /// For each direction, each eight leaps of a plane and each plane, a byte of exits for each cell.
    flat: [Table<Vec<u8>>; 2],
    exits: [Table<ExitWindows>; 2],
    costs: Table<CostWindows>,
    /// With several planes, the leaps as sweeps take them, if they can.
    inflows: OnceLock<Option<Inflows>>,
    pub(super) cells: Arc<Pool<Cells>>,
    pub(super) narrow: Arc<Pool<Windows<u16>>>,
    pub(super) wide: Arc<Pool<Windows<u32>>>,
    pub(super) seeds: Arc<Pool<Vec<Point>>>,
}

fieldwise!(impl[] Debug for Tables {});

fn has_windows(field: &Bitboard) -> bool {
    field.width.min(field.height) >= SHORTEST_SIDE
}

impl Tables {
    pub fn new(field: Option<&Bitboard>, leaps: &[Leap]) -> Self {
        let is_roomy = field.is_some_and(has_windows);
        let neighbours = is_roomy.then(|| {
            AROUND.map(|(x, y)| leaps.iter().position(|leap| leap.offset == Vector::new(x, y)))
        });
        let moving = leaps.iter().filter(|leap| leap.offset != Vector::default()).count();
        let neighbours = neighbours
            .filter(|found| found.iter().flatten().count() == moving && leaps.len() <= MOST_LEAPS);
        Self { neighbours, ..Self::default() }
    }

    pub fn has_exits(&self) -> bool {
        self.flat.iter().any(|table| table.get().is_some())
            || self.exits.iter().any(|table| table.get().is_some())
    }

    /// Records whether a leap is legal between its two `ends`, the source first. Each has its place among
    /// `len` in the flat table, and the leap's rank there.
    pub fn set_exit(
        &mut self,
        leap: usize,
        ends: [Point; 2],
        (places, len): ([(usize, usize); 2], usize),
        is_legal: bool,
    ) {
        let heading =
            self.neighbours.and_then(|found| found.iter().position(|&other| other == Some(leap)));
        for (direction, cell) in ends.into_iter().enumerate() {
            let (place, rank) = places[direction];
            let (at, bit) = (rank / 8 * len + place, 1 << (rank % 8));
            if let Some(flat) =
                self.flat[direction].get_mut().filter(|flat| (flat[at] & bit != 0) != is_legal)
            {
                Arc::make_mut(flat)[at] ^= bit;
            }
            if let Some((windows, heading)) = self.exits[direction].get_mut().zip(heading)
                && let heading = [heading, 7 - heading][direction]
                && windows.has(cell, heading) != is_legal
            {
                Arc::make_mut(windows).flip(cell, heading);
            }
        }
    }

    pub fn set_cost(&mut self, field: &Bitboard, cell: Point, cost: u16) {
        if let Some(windows) = self.costs.get_mut() {
            Arc::make_mut(windows).set(field, cell, cost);
        }
    }
}

impl<'a> CostSearch<'a> {
    /// The flat table if it has been made, or else nothing.
    #[inline]
    pub(super) fn ready_exits(self) -> &'a [u8] {
        self.tables().flat[self.direction as usize].get().map_or(&[], |table| table)
    }

    /// The flat table, or nothing if there are too many leaps or planes.
    pub(super) fn flat_exits(self) -> &'a [u8] {
        let Ok(exits) = self.polled_exits::<Infallible>(|| Ok(()));
        exits
    }

    /// The same, but `poll` may stop the making of it after any plane.
    pub(super) fn polled_exits<E>(
        self,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<&'a [u8], E> {
        if self.flat_bytes() == 0 || !self.ready_exits().is_empty() {
            return Ok(self.ready_exits());
        }
        let mut table = vec![0; self.flat_bytes() as usize];
        for (number, part) in table.chunks_mut(self.field.cells()).enumerate() {
            poll()?;
            self.write_part(number, part);
        }
        Ok(self.tables().flat[self.direction as usize].get_or_init(|| table.into()))
    }

    /// Writes the exits by some eight leaps of one plane.
    fn write_part(self, number: usize, part: &mut [u8]) {
        let (exits, first) = (self.exits().of(number % self.planes()), number / self.planes() * 8);
        let eight = std::array::from_fn(|bit| exits.get(first + bit).map(|&leap| leap as usize));
        dispatch!(simd => self.write_exits(simd, eight, part));
    }

    /// Writes a byte for each cell, row by row.
    #[inline(always)]
    fn write_exits<S: Simd>(self, simd: S, eight: [Option<usize>; 8], table: &mut [u8]) {
        let field = self.field;
        for corner in field.corners() {
            let (len, exits) =
                ((field.width - corner.x).min(8) as usize, self.exits_of_tile(simd, corner, eight));
            for (row, y) in exits.as_chunks::<8>().0.iter().zip(corner.y..field.height) {
                let cells = &mut table[field.number(Point::new(corner.x, y))..];
                match cells.first_chunk_mut().filter(|_| len == 8) {
                    Some(whole) => *whole = *row,
                    None => cells[..len].copy_from_slice(&row[..len]),
                }
            }
        }
    }

    pub(super) fn flat_bytes(self) -> u64 {
        let is_kept =
            self.exits().longest <= MOST_LEAPS && self.stencil.pattern.is_dense(self.field);
        if is_kept {
            (self.exits().longest.div_ceil(8) * self.field.cells() * self.planes()) as u64
        } else {
            0
        }
    }

    /// The leap by which this search steps to each cell [`AROUND`].
    #[inline]
    pub(super) fn headings(self) -> [Option<usize>; 8] {
        let mut leaps = self.tables().neighbours.unwrap_or_default();
        if self.direction == Direction::Backwards {
            leaps.reverse();
        }
        leaps
    }

    /// The tables of the sweeps on one plane, which must suit the leaps.
    pub(super) fn ground(self) -> Ground<'a> {
        Ground { exits: self.exit_windows(), costs: self.cost_windows() }
    }

    pub(super) fn exit_windows(self) -> &'a ExitWindows {
        self.tables().exits[self.direction as usize].get_or_init(|| {
            let headings = self.headings();
            dispatch!(simd => {
                ExitWindows::new(self.field, #[inline(always)] |corner| self.exits_of_tile(simd, corner, headings))
            }).into()
        })
    }

    pub(super) fn cost_windows(self) -> Option<&'a CostWindows> {
        let make = || CostWindows::new(self.field, self.costs).into();
        (!self.costs.is_empty()).then(|| &**self.tables().costs.get_or_init(make))
    }

    pub(super) fn has_windows(self) -> bool {
        has_windows(self.field)
    }

    /// A pattern with several planes has one tariff that sweeps serve, and goes only forwards on them.
    pub(super) fn inflows(self) -> Option<&'a Inflows> {
        let make = || (!self.has_free_moves()).then(|| Inflows::new(self))?;
        self.tables().inflows.get_or_init(make).as_ref()
    }

    pub(super) fn ground_bytes(self) -> u64 {
        let inflows =
            if self.planes() == 1 { 0 } else { Inflows::bytes(self.stencil.leaps().len()) };
        Ground::bytes(self.field, !self.costs.is_empty()) + inflows
    }

    /// For each cell of a tile, a bit for each of eight leaps by which this search may leave it.
    #[inline(always)]
    fn exits_of_tile<S: Simd>(self, simd: S, corner: Point, leaps: [Option<usize>; 8]) -> [u8; 64] {
        let open = self.field.tiles[self.field.spot(corner).tile];
        let mut exits = u8x64::splat(simd, 0);
        for (bit, leap) in leaps.into_iter().enumerate().filter(|_| open != 0) {
            let Some(leap) = leap.map(|leap| &self.stencil.leaps()[leap]) else { continue };
            let far = corner + self.direction.offset(leap);
            let source = if self.direction == Direction::Forwards { corner } else { far };
            let legal = open & self.field.flat_block(far) & self.stencil.clear(leap, source);
            exits = mask8x64::from_bitmask(simd, legal).select(exits | 1u8 << bit, exits);
        }
        exits.to_array()
    }
}
