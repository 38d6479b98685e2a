//! Counting slides in time linear in the cells.
//!
//! Along a line of open cells, the slides to a cell come from all the cells before it: a running sum.

use super::Window;
use crate::Result;
use crate::limits::Budget;
use crate::number::Adder;
use crate::stencil::{Bitboard, Point, Vector, bits};

/// A part of a line that crosses no seam.
struct Run {
    first: usize,
    len: u32,
    starts_line: bool,
    /// Whether its line goes round a wrapping board to its own first cell.
    is_ring: bool,
}

/// The lines along one ray.
pub struct Lines {
    /// From one position of a run to the next.
    distance: isize,
    runs: Vec<Run>,
}

impl Lines {
    /// The window must cover the field.
    pub fn new(
        window: &Window,
        field: &Bitboard,
        ray: Vector,
        budget: &mut Budget,
    ) -> Result<Self> {
        let distance = (ray.y * window.frame.stride + ray.x) as isize;
        let mut lines = Self { distance, runs: Vec::new() };
        let mut left = field.clone();
        // What the lines that have a first cell leave over is rings.
        for is_ring in [false, true].into_iter().take(1 + usize::from(field.wraps())) {
            for corner in field.corners() {
                let behind = if is_ring { 0 } else { field.block(corner - ray) };
                for bit in bits(left.flat_block(corner) & !behind) {
                    let first = corner + Vector::new(bit as i64 % 8, bit as i64 / 8);
                    lines.follow(window, &mut left, (first, ray), is_ring, budget)?;
                }
            }
        }
        Ok(lines)
    }

    /// Adds the line from `here` on, and takes its cells from those that are `left`.
    fn follow(
        &mut self,
        window: &Window,
        left: &mut Bitboard,
        (mut here, ray): (Point, Vector),
        is_ring: bool,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut starts_line = true;
        while left.is_open(here) {
            let mut run = Run { first: window.flat(here) as usize, len: 0, starts_line, is_ring };
            while left.is_open(here) {
                left.set_open(here, false);
                here = here + ray;
                run.len += 1;
            }
            here = left.wrap(here);
            budget.spend(run.len.into())?;
            if run.len > 1 || !starts_line || left.is_open(here) {
                budget.reserve(&mut self.runs, 1)?;
                self.runs.push(run);
            }
            starts_line = false;
        }
        Ok(())
    }

    /// Adds the slides from the counts of `now` to those of `next`.
    pub fn add<A: Adder>(&self, adder: A, now: &[A::Word], next: &mut [A::Word]) {
        let mut pass = |sum, position: usize| {
            next[position] = adder.add(next[position], sum);
            adder.add(sum, now[position])
        };
        for line in self.runs.chunk_by(|_, run| !run.starts_line) {
            let positions = line.iter().flat_map(|run| {
                (0..run.len as isize).map(|at| run.first.wrapping_add_signed(at * self.distance))
            });
            positions.clone().fold(A::Word::default(), &mut pass);
            if line[0].is_ring {
                positions.rfold(A::Word::default(), &mut pass);
            }
        }
    }
}
