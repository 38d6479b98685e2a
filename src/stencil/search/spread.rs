//! Applying every leap to one tile.
//!
//! A leap sends a tile's cells to at most four tiles, and each part is a shift and a mask. Leaps of
//! up to eight cells reach only the eight neighbours, which are the lanes of one SIMD vector. Longer
//! ones go through a list with bounds tests. A leap across a wrapping edge is one more long leap,
//! which lands off the board from everywhere but that edge.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};
use foldhash::HashMap;

use crate::stencil::tile::Shift;
use crate::stencil::{Bitboard, Leap, Leaps, Point, Stencil, Vector};

/// The [`Shift`]s of one short leap.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Near {
    up: [u64; 8],
    down: [u64; 8],
    landing: [u64; 8],
    inside: Shift,
    guard: usize,
}

/// The parts of the long leaps that land in one tile.
#[derive(Clone, Debug)]
struct Far {
    /// From corner to corner, in cells.
    jump: Vector,
    tiles: isize,
    /// Each with its guard.
    shifts: Vec<(Shift, usize)>,
}

#[derive(Clone, Debug, Default)]
pub struct Spread {
    near: Vec<Near>,
    /// How far the tile of each lane is, in tiles.
    neighbours: Vec<isize>,
    far: Vec<Far>,
    far_parts: usize,
    /// The tile corners from which no long leap lands on the board.
    quiet: [Range<i64>; 2],
    /// A leap for each distinct condition. They count from 1, since 0 is that of a free leap.
    guards: Vec<Leap>,
}

impl Spread {
    /// The leaps of one plane, with their guards.
    pub fn guarded(field: &Bitboard, leaps: &Leaps) -> Self {
        let mut guards = Vec::new();
        let mut numbers = HashMap::default();
        let mut number_of_guard = |leap: &Leap| {
            let target = (!leaps.guard(leap).onto.is_empty()).then_some(leap.offset);
            *numbers.entry((leap.guard, target)).or_insert_with(|| {
                guards.push(*leap);
                guards.len()
            })
        };
        let guarded =
            |leap: &Leap| (leap.offset, if leap.is_free() { 0 } else { number_of_guard(leap) });
        let spread = Self::new(field, leaps.list.iter().map(guarded));
        Self { guards, ..spread }
    }

    pub fn free(field: &Bitboard, offsets: &[Vector]) -> Self {
        Self::new(field, offsets.iter().map(|&offset| (offset, 0)))
    }

    fn new(field: &Bitboard, leaps: impl Iterator<Item = (Vector, usize)>) -> Self {
        let mut spread = Self { quiet: [0..field.width, 0..field.height], ..Self::default() };
        for (offset, guard) in leaps {
            images(field, offset).for_each(|image| spread.add(field, image, guard));
        }
        spread.far_parts = spread.far.len();
        spread.far.sort_by_key(|far| far.jump);
        spread.far.dedup_by(|next, far| {
            next.jump == far.jump && {
                far.shifts.append(&mut next.shifts);
                true
            }
        });
        spread
    }

    fn add(&mut self, field: &Bitboard, offset: Vector, guard: usize) {
        let is_near = offset.x.abs() <= 8 && offset.y.abs() <= 8;
        let mut near = Near { guard, ..Near::default() };
        for (jump, shift) in parts(field, offset) {
            let tiles = (jump.y / 8) as isize * field.stride as isize + (jump.x / 8) as isize;
            if !is_near {
                self.narrow_quiet(field, jump);
                self.far.push(Far { jump, tiles, shifts: vec![(shift, guard)] });
            } else if jump == Vector::default() {
                near.inside = shift;
            } else {
                let known = self.neighbours.iter().position(|&other| other == tiles);
                let lane = known.unwrap_or_else(|| {
                    self.neighbours.push(tiles);
                    self.neighbours.len() - 1
                });
                (near.up[lane], near.down[lane]) = (shift.up, shift.down);
                near.landing[lane] = shift.landing;
            }
        }
        if is_near {
            self.near.push(near);
        }
    }

    fn narrow_quiet(&mut self, field: &Bitboard, jump: Vector) {
        let mostly_across = jump.x.abs() * field.height >= jump.y.abs() * field.width;
        let (quiet, by, len) = match mostly_across {
            true => (&mut self.quiet[0], jump.x, field.width),
            false => (&mut self.quiet[1], jump.y, field.height),
        };
        if by > 0 {
            quiet.start = quiet.start.max(len - by);
        } else {
            quiet.end = quiet.end.min(-by);
        }
    }

    /// The most tiles that one tile can wake.
    pub fn fan_out(&self) -> usize {
        1 + self.neighbours.len() + self.far.len()
    }

    /// The work of one tile, counted in leaps.
    pub fn work(&self) -> u64 {
        (1 + self.near.len() + self.far_parts / 4) as u64
    }

    /// Whether all leaps are short and free, so that `PLAIN` may be set below.
    pub fn is_plain(&self) -> bool {
        self.far.is_empty() && self.guards.is_empty()
    }

    /// A buffer for [`Self::load_guards`].
    pub fn guard_masks(&self) -> Vec<u64> {
        vec![!0; 1 + self.guards.len()]
    }

    /// What stands for those where no leap has a guard.
    pub const UNGUARDED: &[u64] = &[!0];

    /// Finds, for each condition, the cells of the tile at `corner` that meet it.
    #[inline(always)]
    pub fn load_guards(&self, stencil: Stencil, corner: Point, masks: &mut [u64]) {
        for (mask, guard) in masks[1..].iter_mut().zip(&self.guards) {
            *mask = stencil.clear(guard, corner);
        }
    }

    /// The cells that one short leap reaches without leaving the tile.
    #[inline(always)]
    pub fn inside<const PLAIN: bool>(&self, cells: u64, masks: &[u64]) -> u64 {
        let mut reached = 0;
        for near in &self.near {
            reached |= near.inside.apply(if PLAIN { cells } else { cells & masks[near.guard] });
        }
        reached
    }

    /// Calls `wake` with each tile, and the cells there, that one leap from `cells` reaches. The
    /// cells may be none, or blocked.
    #[inline(always)]
    pub fn apply<S: Simd, const PLAIN: bool>(
        &self,
        simd: S,
        field: &Bitboard,
        (tile, cells): (usize, u64),
        masks: &[u64],
        mut wake: impl FnMut(usize, u64),
    ) {
        let (mut inside, mut around) = (0, u64x8::splat(simd, 0));
        for near in &self.near {
            let cells = if PLAIN { cells } else { cells & masks[near.guard] };
            let moved = u64x8::splat(simd, cells) << u64x8::load_array(simd, near.up);
            around |= (moved >> u64x8::load_array(simd, near.down))
                & u64x8::load_array(simd, near.landing);
            inside |= near.inside.apply(cells);
        }
        wake(tile, inside);
        for (&tiles, reached) in self.neighbours.iter().zip(around.to_array()) {
            wake(tile.wrapping_add_signed(tiles), reached);
        }
        if PLAIN || self.far.is_empty() {
            return;
        }
        let corner = field.corner(tile);
        if !(self.quiet[0].contains(&corner.x) && self.quiet[1].contains(&corner.y)) {
            for far in &self.far {
                if field.contains(corner + far.jump) {
                    let part = |&(shift, guard): &(Shift, usize)| shift.apply(cells & masks[guard]);
                    let reached = far.shifts.iter().map(part).fold(0, |all, part| all | part);
                    wake(tile.wrapping_add_signed(far.tiles), reached);
                }
            }
        }
    }
}

/// The plain offsets that a leap can amount to: its own, and those across the edges that wrap.
pub fn images(field: &Bitboard, offset: Vector) -> impl Iterator<Item = Vector> + use<> {
    let along = |distance: i64, len: i64, wraps: bool| {
        let across = (wraps && distance != 0).then(|| distance - distance.signum() * len);
        [Some(distance), across].into_iter().flatten().filter(move |image| image.abs() < len)
    };
    let xs = along(offset.x, field.width, field.wrap_x);
    along(offset.y, field.height, field.wrap_y)
        .flat_map(move |y| xs.clone().map(move |x| Vector::new(x, y)))
}

/// Splits an offset into a jump by whole tiles and a shift, in the up to four ways that move any cells.
pub fn parts(field: &Bitboard, offset: Vector) -> impl Iterator<Item = (Vector, Shift)> + use<> {
    let along = |distance: i64, len: i64| {
        let (whole, rest) = (distance & !7, distance & 7);
        [(whole, rest), (whole + 8, rest - 8)]
            .into_iter()
            .filter(move |&(jump, shift)| shift > -8 && jump.abs() < len)
    };
    let xs = along(offset.x, field.width);
    along(offset.y, field.height).flat_map(move |(y, dy)| {
        xs.clone().map(move |(x, dx)| (Vector::new(x, y), Shift::by(dx, dy)))
    })
}
