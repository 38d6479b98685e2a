//! The leaps between planes, as they move a page of 4×4 tiles.
//!
//! The leaps of a plane that share a target plane and a guard are a *bundle*. Most planes have the same
//! offsets, so bundles share their *shapes*.

use fearless_simd::Simd;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::page::{Cells, Page};
use super::spread::{images, parts};
use crate::stencil::{Bitboard, Direction, Leap, Pattern, Vector};

#[derive(Clone, Debug)]
pub struct Bundle {
    pub to: usize,
    /// Its guard, unless that asks only for the [mask](Bundles::mask_of) of the target plane.
    pub guard: Option<u32>,
    shape: usize,
}

/// What the leaps of a bundle bring to one page.
#[derive(Clone, Debug, Default)]
pub struct Landing {
    /// From corner to corner.
    pub jump: Vector,
    /// The cells from which any leap lands there.
    pub sources: Page,
    pub parts: Vec<Part>,
}

/// A shift of each tile, into another lane.
#[derive(Clone, Debug)]
pub struct Part {
    /// Where the source of the first lane lies, counted from one page before the sources.
    first: usize,
    up: u64,
    down: u64,
    targets: Page,
}

impl Landing {
    /// The cells reached from the middle one of three pages. What the others hold does not matter.
    #[inline(always)]
    pub fn reached<S: Simd>(&self, simd: S, pages: &[u64; 48]) -> Cells<S> {
        let mut reached = Cells::none(simd);
        for part in &self.parts {
            let moved =
                Cells::load(simd, &pages[part.first % 32..]).shifted(simd, part.up, part.down);
            reached = reached.or(moved.and(part.targets.load(simd)));
        }
        reached
    }
}

#[derive(Clone, Debug)]
pub struct Bundles {
    shapes: Vec<Vec<Landing>>,
    list: Vec<Bundle>,
    /// Where the bundles of each plane begin, and where the last end.
    firsts: Vec<usize>,
    masks: Vec<Option<u32>>,
}

impl Bundles {
    /// About the memory for a pattern whose planes share their shapes.
    pub fn bytes(pattern: &Pattern) -> u64 {
        (pattern.leaps().len() * size_of::<Bundle>() + 16 * pattern.leaps.planes) as u64
    }

    pub fn new(field: &Bitboard, pattern: &Pattern) -> Self {
        let masks =
            Vec::from_iter((0..pattern.leaps.planes).map(|plane| shared_mask(pattern, plane)));
        let mut shapes = IndexSet::<Vec<Vector>, RandomState>::default();
        let (mut list, mut firsts) = (Vec::<Bundle>::new(), vec![0]);
        let (mut leaps, mut offsets) = (Vec::<&Leap>::new(), Vec::new());
        for plane in 0..pattern.leaps.planes {
            let numbers = pattern.exits(Direction::Forwards).of(plane);
            leaps.clear();
            leaps.extend(numbers.iter().map(|&number| &pattern.leaps()[number as usize]));
            leaps.sort_by_cached_key(|leap| {
                (leap.target_plane() as u64) << 32 | u64::from(leap.guard)
            });
            for bundle in leaps.chunk_by(|a, b| (a.offset.z, a.guard) == (b.offset.z, b.guard)) {
                offsets.clear();
                offsets.extend(bundle.iter().map(|leap| leap.offset.on(0)));
                let latest =
                    list.last().map(|last| last.shape).filter(|&shape| shapes[shape] == offsets);
                let known = latest.or_else(|| shapes.get_index_of(&offsets));
                let shape = known.unwrap_or_else(|| shapes.insert_full(offsets.clone()).0);
                let (to, guard) = (bundle[0].target_plane(), pattern.leaps.guard(bundle[0]));
                let asks_more = !(guard.leaving.is_empty() && guard.ways.is_empty())
                    || guard.onto.len() > usize::from(masks[to].is_some());
                list.push(Bundle { to, guard: asks_more.then_some(bundle[0].guard), shape });
            }
            firsts.push(list.len());
        }
        Self {
            shapes: shapes.iter().map(|offsets| landings(field, offsets)).collect(),
            list,
            firsts,
            masks,
        }
    }

    /// A mask that every leap onto `plane` needs, such as the walls of a floor.
    #[inline(always)]
    pub fn mask_of(&self, plane: usize) -> Option<u32> {
        self.masks[plane]
    }

    #[inline(always)]
    pub fn of(&self, plane: usize) -> impl Iterator<Item = (&Bundle, &[Landing])> {
        self.list[self.firsts[plane]..self.firsts[plane + 1]]
            .iter()
            .map(|bundle| (bundle, &self.shapes[bundle.shape][..]))
    }
}

fn shared_mask(pattern: &Pattern, plane: usize) -> Option<u32> {
    let entries = pattern.exits(Direction::Backwards).of(plane);
    let onto = |&number: &u32| &pattern.leaps.guard(&pattern.leaps()[number as usize]).onto;
    let is_shared = |mask: &u32| entries.iter().all(|entry| onto(entry).contains(mask));
    onto(entries.first()?).iter().copied().find(is_shared)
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
            landing.jump = Vector::new(32 * across, 32 * down);
            let (lanes, mut targets) = (4 * rows + columns, Page::default());
            for lane in 0..16 {
                if (0..4).contains(&(lane % 4 + columns)) && (0..4).contains(&(lane / 4 + rows)) {
                    landing.sources.0[lane as usize] |= shift.landing << shift.down >> shift.up;
                    targets.0[(lane + lanes) as usize] = shift.landing;
                }
            }
            landing.parts.push(Part {
                first: (16 - lanes) as usize,
                up: shift.up,
                down: shift.down,
                targets,
            });
        }
    }
    landings.into_values().collect()
}
