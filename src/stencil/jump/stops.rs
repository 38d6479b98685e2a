//! For each straight direction, a bit at every cell where a run must stop: a wall, or a cell just
//! past the corner of one.
//!
//! Each direction has its own plane, laid out so that running that way counts upward. A run in any
//! direction is then the same load and count of zeros for every 56 cells, with no branch on which.

use crate::derive::fieldwise;
use crate::stencil::tile::transpose;
use crate::stencil::{Bitboard, Point, Vector};

/// East, south, west and north.
pub const STRAIGHT: [Vector; 4] =
    [Vector::new(1, 0), Vector::new(0, 1), Vector::new(-1, 0), Vector::new(0, -1)];

/// Cells that one unaligned load is sure to cover.
const STRETCH: usize = 56;

/// Runs are cut off here, so that a short query on open ground does not scan to the far edge.
pub const LONGEST_RUN: usize = 5 * STRETCH;

/// Bits after each plane, so that no load runs off the end.
const SLACK: usize = 64;

/// Where cell (x, y) lies in one plane: at bit `origin + x·across + y·down`.
#[derive(Clone, Copy)]
pub struct Plane {
    origin: i64,
    across: i64,
    down: i64,
}

impl Plane {
    #[inline(always)]
    pub fn bit(self, point: Point) -> usize {
        (self.origin + self.distance(point)) as usize
    }

    #[inline(always)]
    pub fn distance(self, by: Vector) -> i64 {
        by.x * self.across + by.y * self.down
    }
}

#[derive(Clone)]
pub struct Stops {
    /// The open cells are laid out as the first plane.
    pub planes: [Plane; 4],
    open: Vec<u8>,
    stops: Vec<u8>,
}

fieldwise!(impl[] Debug for Stops {});

impl Stops {
    pub fn new(field: &Bitboard) -> Self {
        // A blocked border of one tile surrounds the cells.
        let [row, column] = [field.width, field.height].map(|len| (len + 7) / 8 * 8 + 8);
        let len = (row + 8) * (column + 8) + SLACK as i64;
        let planes = std::array::from_fn(|direction| {
            let (across, down) = if direction % 2 == 0 { (1, row) } else { (column, 1) };
            let (first, corner) = (direction as i64 * len, 8 * (across + down));
            match direction {
                0 | 1 => Plane { origin: first + corner, across, down },
                _ => Plane {
                    origin: first + len - SLACK as i64 - 1 - corner,
                    across: -across,
                    down: -down,
                },
            }
        });
        let mut stops =
            Self { planes, open: vec![0; len as usize / 8], stops: vec![!0; len as usize / 2] };
        let has_cells = |&corner: &Point| field.tiles[field.spot(corner).tile] != 0;
        field.corners().filter(has_cells).for_each(|corner| stops.write_tile(field, corner));
        stops
    }

    pub fn refresh(&mut self, field: &Bitboard, changed: Point) {
        for near in [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| changed + Vector::new(x, y)) {
            let (x, y) = (near.x.clamp(0, field.width - 1), near.y.clamp(0, field.height - 1));
            self.write_tile(field, Point::new(x & !7, y & !7));
        }
    }

    #[inline(always)]
    fn write_tile(&mut self, field: &Bitboard, corner: Point) {
        let around = field.neighbourhood(corner);
        let open = |by: Vector| around[(4 + by.x + 3 * by.y) as usize];
        let write = |bytes: &mut [u8], direction: usize, tile: u64| {
            let (plane, tile) = (
                self.planes[direction],
                if direction.is_multiple_of(2) { tile } else { transpose(tile) },
            );
            let lines =
                if direction < 2 { tile } else { tile.reverse_bits().swap_bytes() }.to_le_bytes();
            let (first, pitch) = (
                plane.bit(corner) / 8,
                if direction.is_multiple_of(2) { plane.down } else { plane.across } / 8,
            );
            for (line, byte) in (0..).zip(lines) {
                bytes[first.wrapping_add_signed(line * pitch as isize)] = byte;
            }
        };
        let here = open(Vector::default());
        write(&mut self.open, 0, here);
        for (direction, ahead) in STRAIGHT.into_iter().enumerate() {
            let side = STRAIGHT[(direction + 1) % 4];
            let corners = open(side) & !open(side - ahead) | open(-side) & !open(-side - ahead);
            write(&mut self.stops, direction, !here | corners);
        }
    }

    /// The bits in the first plane.
    pub fn len(&self) -> usize {
        8 * self.open.len()
    }

    #[inline(always)]
    pub fn is_open(&self, bit: usize) -> bool {
        self.open[bit / 8] >> (bit % 8) & 1 != 0
    }

    /// The 3×3 cells around one, as bit `3y + x`.
    #[inline(always)]
    pub fn around(&self, bit: usize) -> usize {
        let pitch = self.planes[0].down as usize;
        let row = |y: usize| {
            (load(&self.open, bit - 1 - pitch + y * pitch) >> ((bit - 1) % 8)) as usize & 7
        };
        row(0) | row(1) << 3 | row(2) << 6
    }

    /// The number of steps from a bit of any plane to the next stop, or [`LONGEST_RUN`].
    #[inline(always)]
    pub fn run(&self, from: usize) -> usize {
        let mut passed = 0;
        loop {
            let next = from + passed + 1;
            let clear = (load(&self.stops, next) >> (next % 8)).trailing_zeros() as usize;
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
fn load(bytes: &[u8], bit: usize) -> u64 {
    u64::from_le_bytes(bytes[bit / 8..bit / 8 + 8].try_into().expect("eight bytes"))
}
