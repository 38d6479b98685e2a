//! The leaps between planes, as they move a page of 4×4 tiles.
//!
//! The leaps of a plane that share a target plane and a guard are a *bundle*. Most planes have the same
//! offsets, so bundles share their *shapes*.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::planes::Page;
use super::spread::{images, parts};
use crate::stencil::tile::Shift;
use crate::stencil::{Bitboard, Direction, Leap, Pattern, Vector};

#[derive(Clone, Debug)]
pub struct Bundle {
    pub to: usize,
    pub guard: usize,
    shape: usize,
}

/// What the leaps of a bundle bring to one page.
#[derive(Clone, Debug, Default)]
pub struct Landing {
    /// From page to page.
    pub jump: [i64; 2],
    /// The cells from which any leap lands there.
    pub sources: Page,
    /// Each shift, and how many columns and rows of tiles it moves on, which is less than four.
    pub parts: Vec<(Shift, [i64; 2])>,
}

#[derive(Clone, Debug)]
pub struct Bundles {
    shapes: Vec<Vec<Landing>>,
    list: Vec<Bundle>,
    /// Where the bundles of each plane begin, and where the last end.
    firsts: Vec<usize>,
}

impl Bundles {
    pub fn new(field: &Bitboard, pattern: &Pattern) -> Self {
        let mut shapes = IndexSet::<Vec<Vector>, RandomState>::default();
        let (mut list, mut firsts) = (Vec::<Bundle>::new(), vec![0]);
        let (mut leaps, mut offsets) = (Vec::<&Leap>::new(), Vec::new());
        for plane in 0..pattern.leaps.planes {
            let numbers = pattern.exits(Direction::Forwards).of(plane);
            leaps.clear();
            leaps.extend(numbers.iter().map(|&number| &pattern.leaps()[number as usize]));
            leaps.sort_by_key(|leap| (leap.offset.z, leap.guard));
            for bundle in leaps.chunk_by(|a, b| (a.offset.z, a.guard) == (b.offset.z, b.guard)) {
                offsets.clear();
                offsets.extend(bundle.iter().map(|leap| leap.offset.on(0)));
                let latest =
                    list.last().map(|last| last.shape).filter(|&shape| shapes[shape] == offsets);
                let known = latest.or_else(|| shapes.get_index_of(&offsets));
                let shape = known.unwrap_or_else(|| shapes.insert_full(offsets.clone()).0);
                list.push(Bundle {
                    to: bundle[0].target_plane(),
                    guard: bundle[0].guard as usize,
                    shape,
                });
            }
            firsts.push(list.len());
        }
        Self {
            shapes: shapes.iter().map(|offsets| landings(field, offsets)).collect(),
            list,
            firsts,
        }
    }

    #[inline(always)]
    pub fn of(&self, plane: usize) -> impl Iterator<Item = (&Bundle, &[Landing])> {
        self.list[self.firsts[plane]..self.firsts[plane + 1]]
            .iter()
            .map(|bundle| (bundle, &self.shapes[bundle.shape][..]))
    }
}

fn landings(field: &Bitboard, offsets: &[Vector]) -> Vec<Landing> {
    // A jump of some tiles is whole pages and a rest, in one or two ways.
    let along = |tiles: i64| {
        [(tiles >> 2, tiles & 3), ((tiles >> 2) + 1, (tiles & 3) - 4)]
            .into_iter()
            .filter(|&(_, rest)| rest > -4)
    };
    let mut landings = IndexMap::<_, Landing, RandomState>::default();
    for (jump, shift) in offsets
        .iter()
        .flat_map(|&offset| images(field, offset))
        .flat_map(|image| parts(field, image))
    {
        for ((across, columns), (down, rows)) in
            along(jump.x / 8).flat_map(|x| along(jump.y / 8).map(move |y| (x, y)))
        {
            let landing = landings.entry([across, down]).or_default();
            landing.jump = [across, down];
            landing.parts.push((shift, [columns, rows]));
            for (sources, tile) in landing.sources.as_flattened_mut().iter_mut().zip(0..) {
                if (0..4).contains(&(tile % 4 + columns)) && (0..4).contains(&(tile / 4 + rows)) {
                    *sources |= shift.landing << shift.down >> shift.up;
                }
            }
        }
    }
    landings.into_values().collect()
}
