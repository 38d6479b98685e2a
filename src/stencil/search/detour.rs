//! The distance between two cells by unit steps, by levels of detour (Hadlock's algorithm).
//!
//! Each unit step goes one toward the goal or one away, so a path is the taxicab distance plus
//! twice its steps away. Steps toward the goal are therefore free: a tile floods with them to a
//! fixed point, and only steps away wait for the next level.

use super::marks::{Marks, NOTE, SEEN, WAITING};
use crate::Result;
use crate::limits::Budget;
use crate::simd::dispatch;
use crate::stencil::scratch::{Lease, Pool};
use crate::stencil::tile::{COLUMN, columns_before, rows_before};
use crate::stencil::{Bitboard, Pattern, Point, Stencil};

const LAST_COLUMN: u64 = COLUMN << 7;

/// Tiles visited between two reports to the budget.
const BATCH: u64 = 256;

pub struct Detour<'a> {
    field: &'a Bitboard,
    pattern: &'a Pattern,
    marks: Lease<Marks, &'a Pool<Marks>>,
    start: Point,
    goal: Point,
}

impl<'a> Detour<'a> {
    /// The search, if the leaps are the unit steps and the budget has room for the marks.
    #[inline]
    pub fn new(
        stencil: Stencil<'a>,
        start: Point,
        goal: Point,
        budget: &mut Budget,
    ) -> Option<Self> {
        let (field, pattern) = (stencil.field?, stencil.pattern);
        (pattern.taxicab && budget.add_memory(Marks::bytes(field)).is_ok()).then(|| Self {
            field,
            pattern,
            marks: Lease::new(&*pattern.marks, || Marks::new(field, 1)),
            start,
            goal,
        })
    }

    /// The search knows nothing of wrapping, but no path across a seam is shorter than this.
    /// It is `None` if there is no seam.
    ///
    /// Such a path takes steps along one axis that cross its seam, and along the other at least the
    /// fewest that will do, across the seam or not.
    pub fn horizon(&self) -> Option<u64> {
        let (field, start, goal) = (self.field, self.start, self.goal);
        let across_x = field.wrap_x.then(|| steps_across_seam(start.x, goal.x, field.width));
        let across_y = field.wrap_y.then(|| steps_across_seam(start.y, goal.y, field.height));
        let fewest = field.shortest_way(goal - start);
        let by_x = across_x.map(|steps| steps + fewest.y.unsigned_abs());
        let by_y = across_y.map(|steps| steps + fewest.x.unsigned_abs());
        by_x.into_iter().chain(by_y).min()
    }

    /// The distance, if it is at most `most`.
    pub fn distance(&mut self, most: u64, budget: &mut Budget) -> Result<Option<u64>> {
        let direct = taxicab(self.start, self.goal);
        let Some(spare) = most.checked_sub(direct) else { return Ok(None) };
        let detours = dispatch!(_ => self.detours(spare / 2, budget))?;
        Ok(detours.map(|detours| direct + 2 * detours))
    }

    #[inline(always)]
    fn detours(&mut self, most: u64, budget: &mut Budget) -> Result<Option<u64>> {
        let (start, goal) = (self.field.spot(self.start), self.field.spot(self.goal));
        let (open, stride) = (&self.field.tiles[..], self.field.stride);
        let Marks { tiles, touched, woken, .. } = &mut *self.marks;
        let tiles = &mut tiles[..open.len()];

        // The cells from which each direction leads toward the goal, for a tile before the goal's,
        // level with it, and past it.
        let (x, y) = (self.goal.x & 7, self.goal.y & 7);
        let across = [(!0, 0), (columns_before(x), !columns_before(x + 1)), (0, !0)];
        let along = [(!0, 0), (rows_before(y), !rows_before(y + 1)), (0, !0)];
        let goal_column = (self.goal.x >> 3) as u64;
        let goal_row = goal.tile - goal_column as usize;

        // An entry is a tile, and in the high half its column.
        const NEXT_COLUMN: u64 = 1 << 32 | 1;
        woken[0].reserve(1);
        woken[0].push_if(true, ((self.start.x >> 3) as u64) << 32 | start.tile as u64);
        tiles[start.tile][WAITING] = start.mask();

        let (mut visits, mut reached) = (0, 0);
        for level in 0..=most {
            let odd = (level & 1) as usize;
            let [now, later] = woken.get_disjoint_mut([odd, 1 - odd]).expect("two buffers");
            let (waiting_now, waiting_later) = (WAITING + odd, WAITING + 1 - odd);
            if now.len == 0 {
                break;
            }
            while now.len > 0 {
                now.len -= 1;
                let entry = now.slots[now.len];
                let (tile, column) = (entry as u32 as usize, entry >> 32);
                let mark = &mut tiles[tile];
                let free = open[tile] & !mark[SEEN];
                let mut cells = std::mem::take(&mut mark[waiting_now]) & free;
                if cells == 0 {
                    continue;
                }
                let (east, west) =
                    across[usize::from(column >= goal_column) + usize::from(column > goal_column)];
                let (south, north) =
                    along[usize::from(tile >= goal_row) + usize::from(tile >= goal_row + stride)];
                let (from_west, from_east) =
                    ((east & !LAST_COLUMN) << 1 & free, (west & !COLUMN) >> 1 & free);
                let (from_north, from_south) = (south << 8 & free, north >> 8 & free);
                loop {
                    let before = cells;
                    cells |= cells << 1 & from_west | cells >> 1 & from_east;
                    cells |= cells << 8 & from_north | cells >> 8 & from_south;
                    if cells == before {
                        break;
                    }
                }
                touched.reserve(1);
                touched.push_if(mark[SEEN] == 0, tile as u32);
                mark[SEEN] |= cells;
                mark[NOTE] |= cells & (odd as u64).wrapping_neg();
                reached += u64::from(cells.count_ones());
                if tile == goal.tile && cells & goal.mask() != 0 {
                    budget.set_states(reached)?;
                    return Ok(Some(level));
                }

                now.reserve(4);
                later.reserve(5);
                let beside =
                    (cells & !LAST_COLUMN) << 1 | (cells & !COLUMN) >> 1 | cells << 8 | cells >> 8;
                let away = beside & free & !cells;
                later.push_if((mark[waiting_later] == 0) & (away != 0), entry);
                mark[waiting_later] |= away;

                // Crossing one edge of a tile is toward the goal for all of its cells or for none.
                let crossings = [
                    (
                        entry.wrapping_add(NEXT_COLUMN),
                        (cells & LAST_COLUMN) >> 7,
                        east & LAST_COLUMN,
                    ),
                    (entry.wrapping_sub(NEXT_COLUMN), (cells & COLUMN) << 7, west & COLUMN),
                    (entry + stride as u64, cells >> 56, south >> 56),
                    (entry - stride as u64, cells << 56, north << 56),
                ];
                for (entry, cells, toward) in crossings {
                    let tile = entry as u32 as usize;
                    let mark = &mut tiles[tile];
                    let cells = cells & open[tile] & !mark[SEEN];
                    if cells != 0 {
                        let (buffer, waiting) = if toward != 0 {
                            (&mut *now, waiting_now)
                        } else {
                            (&mut *later, waiting_later)
                        };
                        buffer.push_if(mark[waiting] == 0, entry);
                        mark[waiting] |= cells;
                    }
                }
                visits += 1;
                if visits % BATCH == 0 {
                    budget.set_depth(taxicab(self.start, self.goal) + 2 * level);
                    budget.set_states(reached)?;
                    budget.spend(4 * BATCH)?;
                }
            }
        }
        budget.set_states(reached).map(|()| None)
    }

    /// The leaps from the start to the goal, once their number is known.
    ///
    /// A reached neighbour is one step nearer the start or one farther, and the parity of its level
    /// tells which: a step toward the goal stays on its level, and a step away goes up one.
    pub fn trace(&self, distance: u64) -> Vec<u32> {
        let offsets: [_; 4] = std::array::from_fn(|leap| self.pattern.leaps()[leap].offset);
        let (mut here, mut taken) = (self.goal, vec![0; distance as usize]);
        let mut leap = 0;
        for (depth, taken) in taken.iter_mut().enumerate().rev() {
            let direct = taxicab(self.start, self.goal);
            // Paths mostly run straight, so the last leap is the best first guess.
            here = loop {
                let from = here - offsets[leap % 4];
                let level = (depth as u64 + taxicab(from, self.goal)).wrapping_sub(direct) / 2;
                let spot = self.field.spot(from);
                let mark = &self.marks.tiles[spot.tile];
                if mark[SEEN] & !(mark[NOTE] ^ (level & 1).wrapping_neg()) & spot.mask() != 0 {
                    break from;
                }
                leap += 1;
            };
            *taken = (leap % 4) as u32;
        }
        taken
    }
}

#[inline(always)]
fn taxicab(a: Point, b: Point) -> u64 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// The fewest steps from `a` to `b` on a ring of `len` cells that cross its seam: once, the long way
/// round, or out and back at either end.
fn steps_across_seam(a: i64, b: i64, len: i64) -> u64 {
    let round = len - (a - b).abs();
    let out_and_back = (a + b + 2).min(2 * len - a - b);
    round.min(out_and_back) as u64
}
