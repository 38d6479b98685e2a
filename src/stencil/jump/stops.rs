//! For each straight direction, a bit at every cell where a run must stop: a wall, or a cell just
//! past the corner of one. A run is then one load and one count of zeros for every 56 cells.

use std::fmt;

use crate::stencil::tile::transpose;
use crate::stencil::{Field, Point, Vector};

/// East, south, west and north. The odd ones run along columns, and the last two backwards.
pub const STRAIGHT: [Vector; 4] = [Vector::new(1, 0), Vector::new(0, 1), Vector::new(-1, 0), Vector::new(0, -1)];

/// Cells that one unaligned load is sure to cover.
const STRETCH: u32 = 56;

/// Runs are cut off here, so that a short query on open ground does not scan to the far edge.
pub const LONGEST_RUN: u32 = 6 * STRETCH;

/// Bits before the first line and after the last, so that no load runs off the ends.
const SLACK: usize = 64;

/// A cell's bit number in the planes that are laid out by rows, and in those by columns.
pub type Place = [u32; 2];

#[derive(Clone)]
pub struct Stops {
    /// The bits in a row, and in a column, with a blocked border of one tile.
    pub pitch: [u32; 2],
    open: Vec<u8>,
    stops: [Vec<u8>; 4],
}

impl Stops {
    pub fn new(field: &Field) -> Self {
        let pitch = [field.width, field.height].map(|len| (len as u32).next_multiple_of(8) + 8);
        let bytes = ((pitch[0] as usize + 8) * (pitch[1] as usize + 8) + 2 * SLACK) / 8;
        let mut stops = Self { pitch, open: vec![0; bytes], stops: std::array::from_fn(|_| vec![!0; bytes]) };
        for y in (0..field.height).step_by(8) {
            for x in (0..field.width).step_by(8) {
                stops.write_tile(field, Point::new(x, y));
            }
        }
        stops
    }

    pub fn refresh(&mut self, field: &Field, changed: Point) {
        for near in [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| changed + Vector::new(x, y)) {
            let (x, y) = (near.x.clamp(0, field.width - 1), near.y.clamp(0, field.height - 1));
            self.write_tile(field, Point::new(x & !7, y & !7));
        }
    }

    #[inline]
    fn write_tile(&mut self, field: &Field, corner: Point) {
        let around = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| field.block(corner + Vector::new(x, y))));
        let open = |by: Vector| around[(by.y + 1) as usize][(by.x + 1) as usize];
        let (place, pitch) = (self.place(corner), self.pitch);
        let write = |plane: &mut [u8], axis: usize, tile: u64| {
            let lines = if axis == 0 { tile } else { transpose(tile) }.to_le_bytes();
            for (line, byte) in (0..).zip(lines) {
                plane[((place[axis] + line * pitch[axis]) / 8) as usize] = byte;
            }
        };
        let here = open(Vector::default());
        write(&mut self.open, 0, here);
        for (direction, ahead) in STRAIGHT.into_iter().enumerate() {
            let side = STRAIGHT[(direction + 1) % 4];
            let corners = open(side) & !open(side - ahead) | open(-side) & !open(-side - ahead);
            write(&mut self.stops[direction], direction % 2, !here | corners);
        }
    }

    /// The bits in a plane.
    pub fn len(&self) -> usize {
        8 * self.open.len()
    }

    #[inline(always)]
    pub fn place(&self, point: Point) -> Place {
        let (x, y) = (point.x as u32 + 8, point.y as u32 + 8);
        [SLACK as u32 + y * self.pitch[0] + x, SLACK as u32 + x * self.pitch[1] + y]
    }

    #[inline(always)]
    pub fn is_open(&self, by_rows: u32) -> bool {
        self.open[by_rows as usize / 8] >> (by_rows % 8) & 1 != 0
    }

    /// The 3×3 cells around one, as bit `3y + x`.
    #[inline(always)]
    pub fn around(&self, by_rows: u32) -> u32 {
        let first = by_rows - self.pitch[0] - 1;
        let row = |y: u32| (load(&self.open, first + y * self.pitch[0]) >> (first % 8)) as u32 & 7;
        row(0) | row(1) << 3 | row(2) << 6
    }

    /// The number of steps to the next stop, or [`LONGEST_RUN`].
    #[inline(always)]
    pub fn run(&self, direction: usize, from: Place) -> u32 {
        let (plane, from) = (&self.stops[direction], from[direction % 2]);
        let mut passed = 0;
        loop {
            let clear = if direction < 2 {
                let next = from + passed + 1;
                (load(plane, next) >> (next % 8)).trailing_zeros()
            } else {
                let next = from - passed - 1;
                (load(plane, next - STRETCH) << (7 - next % 8)).leading_zeros()
            };
            if clear < STRETCH {
                return passed + clear + 1;
            }
            passed += STRETCH;
            if passed == LONGEST_RUN {
                return passed;
            }
        }
    }
}

/// The eight bytes from the one that holds `bit`.
#[inline(always)]
fn load(plane: &[u8], bit: u32) -> u64 {
    let first = bit as usize / 8;
    u64::from_le_bytes(plane[first..first + 8].try_into().expect("eight bytes"))
}

impl fmt::Debug for Stops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stops")
    }
}
