//! The leaps between planes, grouped as a sweep takes them.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::ground::FEWEST_EXITS;
use crate::stencil::cost::CostSearch;
use crate::stencil::{Bitboard, Direction};

/// An inflow reads all of its sources when one has changed, so it has no more than these.
pub const MOST_SOURCES: usize = 16;

/// The leaps into one plane that differ only in the plane that they leave.
#[derive(Clone)]
pub struct Inflow {
    /// One of the leaps.
    pub leap: usize,
    /// The same for all inflows that have the same weights.
    pub class: usize,
    pub sources: Vec<u32>,
    /// Whether it is the only leap into its plane, which then follows its source.
    pub is_sole: bool,
}

#[derive(Clone)]
pub struct Inflows {
    pub list: Vec<Inflow>,
    /// The inflows that each plane is a source of.
    pub fed_by: Vec<Vec<u32>>,
    pub is_corridors: bool,
}

impl Inflows {
    /// `None` if some leap goes farther than to a neighbour.
    pub fn new(search: CostSearch) -> Option<Self> {
        let (leaps, tariff) = (search.stencil.leaps(), search.tariff);
        if leaps.iter().any(|leap| leap.offset.x.abs().max(leap.offset.y.abs()) > 1) {
            return None;
        }
        let mut classes = IndexSet::<_, RandomState>::default();
        let (mut list, mut fed_by) = (Vec::new(), vec![Vec::new(); search.planes()]);
        for plane in 0..search.planes() {
            let classify = |&number: &u32| {
                let (number, leap) = (number as usize, leaps[number as usize]);
                let terms =
                    (leap.offset.on(0), leap.guard, tariff.prices[number], tariff.toll(number));
                (classes.insert_full(terms).0, number)
            };
            let entries = search.stencil.pattern.exits(Direction::Backwards).of(plane);
            let mut entries = Vec::from_iter(entries.iter().map(classify));
            entries.sort_unstable();
            for alike in
                entries.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(MOST_SOURCES))
            {
                let sources = Vec::from_iter(alike.iter().map(|&(_, number)| leaps[number].plane));
                sources.iter().for_each(|&source| fed_by[source as usize].push(list.len() as u32));
                let (class, leap) = alike[0];
                list.push(Inflow { leap, class, sources, is_sole: entries.len() == 1 });
            }
        }
        Some(Self { list, fed_by, is_corridors: is_corridors(search.field) })
    }
}

/// Whether the open cells have few open cells beside them.
fn is_corridors(field: &Bitboard) -> bool {
    let sides = |corner| {
        let [_, north, _, west, here, ..] = field.neighbourhood(corner);
        2 * u64::from((here & north).count_ones() + (here & west).count_ones())
    };
    (field.corners().map(sides).sum::<u64>() as f64) < FEWEST_EXITS * field.count() as f64
}
