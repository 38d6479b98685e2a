//! Reading a wave: the cells that it has reached, their depths, and the paths to them.

use either::Either::{Left, Right};

use super::Wave;
use super::marks::SEEN;
use super::planes::Planes;
use super::wave::block_of;
use crate::stencil::bitboard::Spot;
use crate::stencil::tile::bits;
use crate::stencil::{Direction, Point, Vector, straight_on_first};

impl Wave<'_> {
    /// Whether the front has run out of cells.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.marks.planes.as_ref().map_or(self.marks.front.len == 0, Planes::is_spent)
    }

    /// The depth of the last level that had any cells.
    pub fn depth(&self) -> u64 {
        self.levels.saturating_sub(1)
    }

    /// How many cells have been reached.
    pub fn reached(&self) -> u64 {
        self.reached
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.seen_spot(point).is_some()
    }

    #[inline(always)]
    fn seen_spot(&self, point: Point) -> Option<Spot> {
        let spot = self.field.contains(point).then(|| self.field.spot(point))?;
        if let Some(planes) = &self.marks.planes {
            return planes.seen_spot(self.field, point);
        }
        (self.marks.tiles[spot.tile][SEEN] & spot.mask() != 0).then_some(spot)
    }

    /// Needs [`Keep::Depths`](super::Keep::Depths).
    #[inline(always)]
    pub fn depth_of(&self, point: Point) -> Option<u64> {
        let spot = self.seen_spot(point)?;
        Some(self.depths.get(block_of(&self.marks.tiles, spot.tile), spot.bit))
    }

    #[inline]
    fn points(&self, tile: u32, cells: u64) -> impl Iterator<Item = Point> + use<> {
        let corner = self.marks.planes.as_ref().map_or_else(
            || self.field.corner(tile as usize),
            |planes| planes.corner(tile as usize),
        );
        bits(cells).map(move |bit| corner + Vector::new(bit as i64 % 8, bit as i64 / 8))
    }

    /// The cells of the latest level, a tile at a time.
    #[inline]
    pub fn front(&self) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        let tiles = match &self.marks.planes {
            Some(planes) => Left(planes.front()),
            None => Right(self.marks.front.as_slice().iter().copied()),
        };
        tiles.map(|(tile, cells)| self.points(tile, cells))
    }

    /// Every cell reached.
    #[inline]
    pub fn seen(&self) -> impl Iterator<Item = Point> {
        let seen = |&tile: &u32| (tile, self.marks.tiles[tile as usize][SEEN]);
        let tiles = match &self.marks.planes {
            Some(planes) => Left(planes.seen()),
            None => Right(self.marks.touched.as_slice().iter().map(seen)),
        };
        tiles.flat_map(|(tile, cells)| self.points(tile, cells))
    }

    /// A start, and the leaps from it to `end`, which lies at `depth`. Needs more than
    /// [`Keep::Seen`](super::Keep::Seen).
    pub fn trace(&self, end: Point, depth: u64) -> (Point, Vec<u32>) {
        let (mut here, mut taken) = (end, Vec::with_capacity(depth as usize));
        let (entries, mut last) = (self.stencil.pattern.exits(Direction::Backwards), 0);
        for depth in (0..depth).rev() {
            let back = |number: usize| {
                let leap = &self.stencil.leaps()[number];
                let from = self.field.wrap(here - leap.offset);
                let fits = from.plane() == leap.source_plane() && self.lies_at(from, depth);
                (fits && self.stencil.lets_through(leap, from)).then_some((from, number))
            };
            if let Some(step) = straight_on_first(last, entries.of(here.plane()), back) {
                (here, last) = step;
                taken.push(last as u32);
            } else {
                here = self
                    .slide_back(here, depth, &mut taken)
                    .expect("each cell was reached from the level before");
            }
        }
        taken.reverse();
        (here, taken)
    }

    /// Whether a cell was reached at `depth`, as far as the trail tells.
    #[inline(always)]
    pub(super) fn lies_at(&self, point: Point, depth: u64) -> bool {
        let Some(spot) = self.seen_spot(point) else { return false };
        self.depths.matches(block_of(&self.marks.tiles, spot.tile), spot.bit, depth)
    }
}
