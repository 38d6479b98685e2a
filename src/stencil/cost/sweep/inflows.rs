//! The leaps between planes, grouped as a sweep takes them.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::stencil::cost::CostSearch;
use crate::stencil::cost::tables::AROUND;
use crate::stencil::{Bitboard, Direction, Leap, Vector};

/// With fewer open cells than this beside each, a window is entered too often for sweeps to pay.
const FEWEST_EXITS: f64 = 2.5;

/// An inflow reads all of its sources when one has changed, so it has no more than these.
pub const MOST_SOURCES: usize = 16;

/// A leap, and a number that all those with the same weights share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    pub number: usize,
    pub leap: usize,
}

#[derive(Clone)]
pub struct Inflow {
    pub plane: usize,
    pub kind: Kind,
    /// Whether it is taken as soon as it is due: it is its plane's own, or the only leap into that.
    pub is_urgent: bool,
}

#[derive(Clone)]
pub enum Kind {
    /// The leaps into the plane that differ only in the plane that they leave.
    Between(Class, Vec<u32>),
    /// A leap to each cell [`AROUND`] that stays on the plane.
    Within(Box<[Option<Class>; 8]>),
}

#[derive(Clone)]
pub struct Inflows {
    pub list: Vec<Inflow>,
    /// The inflows that each plane is a source of.
    pub fed_by: Vec<Vec<u32>>,
    pub is_corridors: bool,
}

impl Inflows {
    /// About the memory for so many leaps.
    pub fn bytes(leaps: usize) -> u64 {
        (leaps * (2 * size_of::<Inflow>() + 64)) as u64
    }

    /// `None` if some leap goes farther than to a neighbour.
    pub fn new(search: CostSearch) -> Option<Self> {
        let (leaps, tariff) = (search.stencil.leaps(), search.tariff);
        if leaps.iter().any(|leap| leap.offset.x.abs().max(leap.offset.y.abs()) > 1) {
            return None;
        }
        let mut classes = IndexSet::<_, RandomState>::default();
        let (mut list, mut fed_by) = (Vec::new(), vec![Vec::new(); search.planes()]);
        for plane in 0..search.planes() {
            let entries = search.stencil.pattern.exits(Direction::Backwards).of(plane);
            let (mut within, mut between) = ([None; 8], Vec::new());
            for number in entries.iter().map(|&number| number as usize) {
                let Leap { offset, guard, .. } = leaps[number];
                let terms = (offset.on(0), guard, tariff.prices[number], tariff.toll(number));
                let class = Class { number: classes.insert_full(terms).0, leap: number };
                match AROUND.iter().position(|&(x, y)| offset == Vector::new(x, y)) {
                    Some(heading) if within[heading].is_none() => within[heading] = Some(class),
                    _ if offset == Vector::default() => {}
                    _ => between.push(class),
                }
            }
            if within != [None; 8] {
                fed_by[plane].push(list.len() as u32);
                list.push(Inflow { plane, kind: Kind::Within(within.into()), is_urgent: true });
            }
            between.sort_unstable();
            for alike in between
                .chunk_by(|a, b| a.number == b.number)
                .flat_map(|alike| alike.chunks(MOST_SOURCES))
            {
                let sources = Vec::from_iter(alike.iter().map(|class| leaps[class.leap].plane));
                sources.iter().for_each(|&source| fed_by[source as usize].push(list.len() as u32));
                list.push(Inflow {
                    plane,
                    kind: Kind::Between(alike[0], sources),
                    is_urgent: entries.len() == 1,
                });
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
