//! The planes that walks can be on at each step.
//!
//! All walks to a plane have one length modulo some period, so only the planes of one *phase* are in
//! a layer. A clock of 600 minutes has 600 phases of one plane each.

use num_integer::Integer;

use crate::stencil::{Direction, Leap, Pattern, Point};

#[derive(Clone, Debug)]
pub struct Phases {
    /// At 0 there is no cycle, and each phase comes once.
    period: u64,
    /// The planes, by phase.
    pub planes: Vec<usize>,
    /// Where each phase begins among those, and where the last ends.
    firsts: Vec<usize>,
    /// The fewest steps to each plane, and its slot in the layers of its phase.
    places: Vec<Option<(u32, u32)>>,
    steps: u64,
    /// The leaps that walks can take, and the planes of the largest phase.
    pub leaps: usize,
    pub most_slots: usize,
}

impl Phases {
    pub fn new(pattern: &Pattern, starts: &[Point], steps: u64) -> Self {
        let mut places = vec![None; pattern.leaps.planes];
        let mut planes = Vec::from_iter(
            starts
                .iter()
                .map(|start| start.plane())
                .filter(|&plane| places[plane].replace((0, 0)).is_none()),
        );
        let (mut period, mut leaps, mut next) = (0u32, 0, 0);
        while let Some((depth, _)) = planes.get(next).and_then(|&plane| places[plane])
            && u64::from(depth) < steps
        {
            for &number in pattern.exits(Direction::Forwards).of(planes[next]) {
                let to = pattern.leaps()[number as usize].target_plane();
                let (known, _) = *places[to].get_or_insert_with(|| {
                    planes.push(to);
                    (depth + 1, 0)
                });
                period = period.gcd(&(depth + 1 - known));
                leaps += 1;
            }
            next += 1;
        }
        let phase = |place: Option<(u32, u32)>| {
            place.map(|(depth, _)| depth.checked_rem(period).unwrap_or(depth))
        };
        planes.sort_by_cached_key(|&plane| {
            phase(places[plane]).map_or(0, |phase| u64::from(phase) + 1)
        });
        let mut firsts = vec![0];
        for alike in planes.chunk_by(|&a, &b| phase(places[a]) == phase(places[b])) {
            firsts.push(firsts[firsts.len() - 1] + alike.len());
        }
        for ends in firsts.windows(2) {
            for (&plane, slot) in planes[ends[0]..ends[1]].iter().zip(0..) {
                places[plane] = places[plane].map(|(depth, _)| (depth, slot));
            }
        }
        let most_slots = firsts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0);
        Self { period: period.into(), planes, firsts, places, steps, leaps, most_slots }
    }

    pub fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Past the last phase of planes with no period, this is a phase with none.
    #[inline]
    pub fn at(&self, step: u64) -> usize {
        step.checked_rem(self.period).unwrap_or(step).min(self.len() as u64) as usize
    }

    /// Where the planes of a step lie among all.
    #[inline]
    pub fn range(&self, step: u64) -> std::ops::Range<usize> {
        let phase = self.at(step);
        self.firsts[phase]..*self.firsts.get(phase + 1).unwrap_or(&self.planes.len())
    }

    /// The phase and the slot of a plane, if walks reach it.
    pub fn locate(&self, plane: usize) -> Option<(usize, usize)> {
        self.places[plane].map(|(depth, slot)| (self.at(depth.into()), slot as usize))
    }

    /// The slot of the plane that a leap leaves, if walks get there in time to take it.
    pub fn source_slot(&self, leap: &Leap) -> Option<usize> {
        let (depth, slot) = self.places[leap.source_plane()]?;
        (u64::from(depth) < self.steps).then_some(slot as usize)
    }
}
