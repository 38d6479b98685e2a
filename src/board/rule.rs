//! How a piece moves.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::Offset;
use crate::Error;
use crate::stencil::{Leap, Vector};

const ORTHOGONAL: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [(i32, i32); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// How a piece moves: leaps by fixed offsets, and slides along rays.
///
/// Every rule is plain data for the same kernels, so your own is as fast as a built-in one.
/// A repeated offset counts once, and `(0, 0)` is a move that waits. Rules are equal if they have the
/// same leaps and slides, in whatever order.
///
/// ```
/// use moveset::Rule;
///
/// let amazon = Rule::queen().join(Rule::knight());
/// let elephant_up_right = Rule::guarded((2, 2), [(1, 1)]);
/// assert_eq!("knight".parse(), Ok(Rule::leaper(1, 2)));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Rule {
    pub(super) leaps: Vec<Leap>,
    pub(super) rays: Vec<Offset>,
    /// The leaps that cost √2.
    pub(super) long: Vec<Offset>,
}

impl Rule {
    /// One step up, down, left or right.
    pub fn orthogonal() -> Self {
        Self::offsets(ORTHOGONAL)
    }

    /// One step in any of the eight directions, each of cost 1.
    pub fn king() -> Self {
        Self::offsets(ORTHOGONAL.into_iter().chain(DIAGONAL))
    }

    /// The king without corner cutting: a diagonal needs both cells beside it open, and costs √2.
    pub fn octile() -> Self {
        let diagonals = DIAGONAL.map(|(dx, dy)| Self::guarded((dx, dy), [(dx, 0), (0, dy)]));
        let long = DIAGONAL.map(|(dx, dy)| Offset::new(dx, dy)).into();
        Self { long, ..diagonals.into_iter().fold(Self::orthogonal(), Self::join) }
    }

    /// The chess knight.
    pub fn knight() -> Self {
        Self::leaper(1, 2)
    }

    /// The xiangqi horse: a knight that needs the first cell of its long leg open.
    pub fn horse() -> Self {
        mirrored(1, 2)
            .map(|(dx, dy)| Self::guarded((dx, dy), [(dx / 2, dy / 2)]))
            .fold(Self::default(), Self::join)
    }

    /// The chess rook.
    pub fn rook() -> Self {
        Self::rider(ORTHOGONAL)
    }

    /// The chess bishop.
    pub fn bishop() -> Self {
        Self::rider(DIAGONAL)
    }

    /// The chess queen.
    pub fn queen() -> Self {
        Self::rook().join(Self::bishop())
    }

    /// The six neighbours in axial coordinates: the orthogonal ones, (1, −1) and (−1, 1).
    pub fn hex() -> Self {
        Self::offsets(ORTHOGONAL.into_iter().chain([(1, -1), (-1, 1)]))
    }

    /// A jump of `a` along one axis and `b` along the other, mirrored every way.
    pub fn leaper(a: i32, b: i32) -> Self {
        Self::offsets(mirrored(a, b))
    }

    /// Jumps by exactly these `(dx, dy)`.
    pub fn offsets(offsets: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let leaps = offsets.into_iter().map(|(dx, dy)| Leap::free(Offset::new(dx, dy).vector()));
        Self::default().join(Self { leaps: leaps.collect(), ..Self::default() })
    }

    /// A jump by `offset` that needs the cells at `open`, counted from where it starts, to be open.
    pub fn guarded(offset: (i32, i32), open: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let vector = |(dx, dy)| Offset::new(dx, dy).vector();
        let mut way: Vec<Vector> = open.into_iter().map(vector).collect();
        // The two ends of any move are open.
        way.retain(|&cell| cell != Vector::default() && cell != vector(offset));
        way.sort_unstable();
        way.dedup();
        let leap =
            Leap { offset: vector(offset), ways: Vec::from_iter((!way.is_empty()).then_some(way)) };
        Self { leaps: vec![leap], ..Self::default() }
    }

    /// Slides by any multiple of exactly these `(dx, dy)`, up to a blocked cell or the edge. On a
    /// wrapping board a slide stops short of its own start.
    pub fn rider(directions: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let (waits, rays): (Vec<_>, Vec<_>) =
            directions.into_iter().partition(|&direction| direction == (0, 0));
        let rays = rays.into_iter().map(|(dx, dy)| Offset::new(dx, dy)).collect();
        Self::offsets(waits).join(Self { rays, ..Self::default() })
    }

    /// The moves of both rules. An offset in both is one move, legal if either allows it, at the
    /// lesser cost.
    pub fn join(mut self, other: Self) -> Self {
        let is_short_in = |rule: &Self, offset: &Offset| {
            !rule.long.contains(offset)
                && (rule.rays.contains(offset)
                    || rule.leaps.iter().any(|leap| leap.offset == offset.vector()))
        };
        let long =
            self.long.iter().chain(other.long.iter().filter(|offset| !self.long.contains(offset)));
        self.long = long
            .copied()
            .filter(|offset| !is_short_in(&self, offset) && !is_short_in(&other, offset))
            .collect();

        let mut places: HashMap<Vector, usize> =
            self.leaps.iter().map(|leap| leap.offset).zip(0..).collect();
        for leap in other.leaps {
            let place = *places.entry(leap.offset).or_insert(self.leaps.len());
            match self.leaps.get_mut(place) {
                None => self.leaps.push(leap),
                Some(known) if known.is_free() || leap.is_free() => known.ways.clear(),
                Some(known) => {
                    known.ways.extend(leap.ways);
                    known.ways.sort_unstable();
                    known.ways.dedup();
                }
            }
        }
        let mut rays: HashSet<Offset> = self.rays.iter().copied().collect();
        self.rays.extend(other.rays.into_iter().filter(|&ray| rays.insert(ray)));
        self
    }

    /// Whether every move can be undone, whatever is blocked.
    pub(super) fn is_reversible(&self) -> bool {
        fn is_closed<T: Ord + Clone>(items: &[T], undo: impl Fn(&T) -> Option<T>) -> bool {
            let sorted = sorted(items);
            items
                .iter()
                .all(|item| undo(item).is_some_and(|undone| sorted.binary_search(&&undone).is_ok()))
        }
        is_closed(&self.leaps, |leap| Some(leap.reversed()))
            && is_closed(&self.rays, |ray| Offset::of(-ray.vector()))
    }

    /// Whether a slide can have the offset of another move.
    pub(super) fn has_overlaps(&self) -> bool {
        let direction = |vector: Vector| {
            let length = num_integer::gcd(vector.x, vector.y).max(1);
            (vector.x / length, vector.y / length)
        };
        let mut slides = HashSet::new();
        !self.rays.iter().all(|ray| slides.insert(direction(ray.vector())))
            || !slides.is_empty()
                && self.leaps.iter().any(|leap| slides.contains(&direction(leap.offset)))
    }

    fn sorted_parts(&self) -> (Vec<&Leap>, Vec<&Offset>, Vec<&Offset>) {
        (sorted(&self.leaps), sorted(&self.rays), sorted(&self.long))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.sorted_parts() == other.sorted_parts()
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sorted_parts().hash(state);
    }
}

fn sorted<T: Ord>(items: &[T]) -> Vec<&T> {
    let mut sorted: Vec<&T> = items.iter().collect();
    sorted.sort_unstable();
    sorted
}

fn mirrored(a: i32, b: i32) -> impl Iterator<Item = (i32, i32)> {
    let (a, b) = (i64::from(a), i64::from(b));
    let all = [(a, b), (b, a), (-a, b), (-b, a), (-a, -b), (-b, -a), (a, -b), (b, -a)];
    all.into_iter().filter_map(|(dx, dy)| Some((dx.try_into().ok()?, dy.try_into().ok()?)))
}

/// Reads the name of a built-in rule, such as `knight`.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        type Make = fn() -> Rule;
        const NAMED: [(&str, Make); 9] = [
            ("orthogonal", Rule::orthogonal),
            ("king", Rule::king),
            ("octile", Rule::octile),
            ("knight", Rule::knight),
            ("horse", Rule::horse),
            ("rook", Rule::rook),
            ("bishop", Rule::bishop),
            ("queen", Rule::queen),
            ("hex", Rule::hex),
        ];
        let known = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        known.map(|(_, make)| make()).ok_or_else(|| {
            Error::Invalid(format!(
                "no piece is called {name:?}; there are {}",
                NAMED.map(|(name, _)| name).join(", ")
            ))
        })
    }
}
