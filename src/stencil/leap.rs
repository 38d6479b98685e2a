//! Moves from a plane to a plane, and the conditions on them.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use smallvec::SmallVec;

use super::Vector;

/// A move by a fixed offset between two open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    pub offset: Vector,
    /// The plane that it leaves.
    pub plane: u32,
    /// The number of its [`Guard`]. The first lets everything through.
    pub guard: u32,
    /// Whether it is the same move as the leap before, under another guard. A walk counts it once.
    pub is_alternative: bool,
}

impl Leap {
    #[inline]
    pub fn is_free(&self) -> bool {
        self.guard == 0
    }

    #[inline]
    pub fn source_plane(&self) -> usize {
        self.plane as usize
    }

    #[inline]
    pub fn target_plane(&self) -> usize {
        (i64::from(self.plane) + self.offset.z) as usize
    }
}

/// What a leap needs, besides open ends. Its lists are sorted, so equal guards compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guard {
    /// The numbers of the masks that must have its source, and of those that must have its target.
    pub leaving: SmallVec<u32, 4>,
    pub onto: SmallVec<u32, 4>,
    /// Lists of cells, relative to the source, of which one list must be wholly open. With no
    /// lists any way will do.
    pub ways: Vec<Vec<Vector>>,
    /// The mask in which the ways must be open, in place of the field.
    pub ways_mask: Option<u32>,
}

impl Guard {
    /// The same conditions, for the leap that undoes one by `offset`.
    pub fn reversed(&self, offset: Vector) -> Self {
        let shift = |way: &Vec<Vector>| way.iter().map(|&cell| cell - offset.on(0)).collect();
        Self {
            leaving: self.onto.clone(),
            onto: self.leaving.clone(),
            ways: self.ways.iter().map(shift).collect(),
            ways_mask: self.ways_mask,
        }
    }
}

/// The moves of a stencil.
#[derive(Clone, Debug)]
pub struct Leaps {
    pub planes: usize,
    pub list: Vec<Leap>,
    pub guards: IndexSet<Guard, RandomState>,
    /// The directions in which a move may slide any distance. With these there is one plane.
    pub rays: Vec<Vector>,
    /// Whether a slide can be the same move as another slide, or as a leap.
    pub has_overlaps: bool,
}

impl Leaps {
    /// One plane, with these leaps.
    pub fn of(leaps: impl IntoIterator<Item = (Vector, Guard)>) -> Self {
        let guards = IndexSet::from_iter([Guard::default()]);
        let mut all =
            Self { planes: 1, list: Vec::new(), guards, rays: Vec::new(), has_overlaps: false };
        for (offset, guard) in leaps {
            let guard = all.number(guard);
            all.list.push(Leap { offset, plane: 0, guard, is_alternative: false });
        }
        all
    }

    /// The number of a guard, which is added if it is new.
    pub fn number(&mut self, guard: Guard) -> u32 {
        self.guards.insert_full(guard).0 as u32
    }

    #[inline(always)]
    pub fn guard(&self, leap: &Leap) -> &Guard {
        &self.guards[leap.guard as usize]
    }

    /// The moves that undo these, in the same order.
    pub fn reversed(&self) -> Self {
        let rays = self.rays.iter().map(|&ray| -ray).collect();
        let mut reversed =
            Self { planes: self.planes, rays, has_overlaps: self.has_overlaps, ..Self::of([]) };
        for leap in &self.list {
            let guard = reversed.number(self.guard(leap).reversed(leap.offset));
            let plane = leap.target_plane() as u32;
            reversed.list.push(Leap { offset: -leap.offset, plane, guard, ..*leap });
        }
        reversed
    }

    /// The same moves without rays. Each has a plane instead, on which a slide runs on from cell to cell.
    /// Its three leaps follow the others, in the order of [`Slide`].
    pub fn unrolled(&self) -> Self {
        let mut list = self.list.clone();
        for (&ray, plane) in self.rays.iter().zip(1..) {
            let landing = -Vector::default().on(plane);
            for (plane, offset) in
                [(0, ray.on(plane)), (plane as u32, ray), (plane as u32, landing)]
            {
                list.push(Leap { offset, plane, guard: 0, is_alternative: false });
            }
        }
        Self { planes: 1 + self.rays.len(), list, rays: Vec::new(), ..self.clone() }
    }

    /// The number that a part of a slide has among the [`unrolled`](Self::unrolled) leaps.
    pub fn number_of(&self, ray: usize, part: Slide) -> u32 {
        (self.list.len() + 3 * ray + part as usize) as u32
    }

    /// The ray and the part of a slide that an unrolled leap stands for, if it is no leap here.
    #[inline]
    pub fn slide(&self, number: u32) -> Option<(usize, Slide)> {
        let past = (number as usize).checked_sub(self.list.len())?;
        Some((past / 3, [Slide::Start, Slide::RunOn, Slide::Stop][past % 3]))
    }
}

/// The parts of a slide: its first step, each further step, and staying where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slide {
    Start,
    RunOn,
    Stop,
}
