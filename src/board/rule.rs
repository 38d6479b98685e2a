//! How a piece moves.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::Offset;
use crate::Error;
use crate::number::Price;
use crate::stencil::{Guard, Vector};

const ORTHOGONAL: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [(i32, i32); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// How a piece moves: leaps by fixed offsets, and slides along rays.
///
/// Every rule is plain data for the same kernels, so your own is as fast as a built-in one.
/// A repeated offset counts once, and `(0, 0)` is a move that waits. Rules are equal if they have the
/// same leaps, slides and prices, in whatever order.
///
/// ```
/// use moveset::Rule;
///
/// let amazon = Rule::queen().join(Rule::knight());
/// let elephant_up_right = Rule::guarded((2, 2), [(1, 1)]);
/// assert_eq!("knight".parse(), Ok(Rule::leaper(1, 2)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rule {
    leaps: BTreeMap<Vector, Conditions>,
    rays: BTreeMap<Offset, (Price, Rank)>,
    /// No rank is below the first, or as high as the second.
    ranks: [Rank; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Conditions {
    /// As [`Guard::ways`].
    ways: BTreeSet<Vec<Vector>>,
    price: Price,
    rank: Rank,
}

/// Where a move comes in the order of listing, which equality ignores.
#[derive(Clone, Copy, Debug, Default, Eq)]
struct Rank(i64);

impl PartialEq for Rank {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Rank {
    fn hash<H: Hasher>(&self, _: &mut H) {}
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
        let diagonal =
            |(dx, dy)| Self::leap((dx, dy), [(dx, 0), (0, dy)].map(vector), Price::RootTwo);
        DIAGONAL.map(diagonal).into_iter().fold(Self::orthogonal(), Self::join)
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
        offsets
            .into_iter()
            .map(|offset| Self::guarded(offset, []))
            .fold(Self::default(), Self::join)
    }

    /// A jump by `offset` that needs the cells at `open`, counted from where it starts, to be open.
    pub fn guarded(offset: (i32, i32), open: impl IntoIterator<Item = (i32, i32)>) -> Self {
        Self::leap(offset, open.into_iter().map(vector), Price::One)
    }

    pub(super) fn leap(
        offset: (i32, i32),
        open: impl IntoIterator<Item = Vector>,
        price: Price,
    ) -> Self {
        // The two ends of any move are open.
        let is_between = |&cell: &Vector| cell != Vector::default() && cell != vector(offset);
        let mut way = Vec::from_iter(open.into_iter().filter(is_between));
        way.sort_unstable();
        way.dedup();
        let mut ways = BTreeSet::new();
        ways.extend((!way.is_empty()).then_some(way));
        let leaps = [(vector(offset), Conditions { ways, price, rank: Rank(0) })].into();
        Self { leaps, rays: BTreeMap::new(), ranks: [Rank(0), Rank(1)] }
    }

    /// Slides by any multiple of exactly these `(dx, dy)`, up to a blocked cell or the edge. On a
    /// wrapping board a slide stops short of its own start.
    pub fn rider(directions: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let one = |(dx, dy)| match (dx, dy) {
            (0, 0) => Self::offsets([(0, 0)]),
            _ => Self {
                rays: [(Offset::new(dx, dy), (Price::One, Rank(0)))].into(),
                ranks: [Rank(0), Rank(1)],
                ..Self::default()
            },
        };
        directions.into_iter().map(one).fold(Self::default(), Self::join)
    }

    /// The moves of both rules. An offset in both is one move, legal if either allows it, at the
    /// lesser cost.
    pub fn join(self, other: Self) -> Self {
        // The smaller rule goes into the larger, so that no order of joining is quadratic.
        let len = |rule: &Self| rule.ranks[1].0 - rule.ranks[0].0;
        let (shift, mut large, small) = match len(&self) >= len(&other) {
            true => (self.ranks[1].0 - other.ranks[0].0, self, other),
            false => (other.ranks[0].0 - self.ranks[1].0, other, self),
        };
        large.ranks[0].0 = large.ranks[0].0.min(small.ranks[0].0 + shift);
        large.ranks[1].0 = large.ranks[1].0.max(small.ranks[1].0 + shift);
        for (offset, mut new) in small.leaps {
            new.rank.0 += shift;
            if let Some(known) = large.leaps.remove(&offset) {
                let is_free = known.ways.is_empty() || new.ways.is_empty();
                let added = std::mem::replace(&mut new.ways, known.ways);
                if is_free {
                    new.ways.clear()
                } else {
                    new.ways.extend(added)
                }
                new.price = new.price.min(known.price);
                new.rank.0 = new.rank.0.min(known.rank.0);
            }
            large.leaps.insert(offset, new);
        }
        for (ray, (price, Rank(rank))) in small.rays {
            let known = large.rays.entry(ray).or_insert((price, Rank(i64::MAX)));
            *known = (known.0.min(price), Rank(known.1.0.min(rank + shift)));
        }
        for (dx, dy) in DIAGONAL {
            if let Some(&(price, _)) = large.rays.get(&Offset::new(dx, dy)) {
                large
                    .leaps
                    .entry(vector((dx, dy)))
                    .and_modify(|leap| leap.price = leap.price.min(price));
            }
        }
        large
    }

    /// Gives each move a price in place of 1 or √2. A move then costs its price times the cost of the
    /// cell that it enters. A slide of any length has the price of its first step.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, astar};
    ///
    /// let rule = Rule::octile().priced(|step| if step.dx * step.dy == 0 { 5 } else { 7 });
    /// let board = Board::new(Grid::open(4, 3)?, rule);
    /// assert_eq!(astar(&board, Cell::new(0, 0)).cost_to(&Cell::new(3, 2))?, Some(19.0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn priced(mut self, mut price: impl FnMut(Offset) -> u16) -> Self {
        for (&offset, leap) in &mut self.leaps {
            leap.price = Offset::of(offset).map_or(leap.price, |offset| price(offset).into());
        }
        for (&ray, slide) in &mut self.rays {
            slide.0 = price(ray).into();
        }
        self
    }

    /// The rule whose moves undo these, in the same order, unless an offset has no opposite in `i32`.
    pub(super) fn reversed(&self) -> Option<Self> {
        let leap = |(&offset, leap): (&Vector, &Conditions)| {
            let shift = |way: &Vec<Vector>| way.iter().map(|&cell| cell - offset).collect();
            let ways = leap.ways.iter().map(shift).collect();
            Some((Offset::of(-offset)?.vector(), Conditions { ways, ..*leap }))
        };
        let ray = |(ray, &slide): (&Offset, _)| Some((Offset::of(-ray.vector())?, slide));
        Some(Self {
            leaps: self.leaps.iter().map(leap).collect::<Option<_>>()?,
            rays: self.rays.iter().map(ray).collect::<Option<_>>()?,
            ranks: self.ranks,
        })
    }

    /// The leaps, in the order of listing.
    pub(super) fn leaps(&self) -> Vec<(Vector, Guard)> {
        let mut leaps = Vec::from_iter(&self.leaps);
        leaps.sort_by_cached_key(|(_, leap)| leap.rank.0.abs_diff(i64::MIN));
        let guard = |leap: &Conditions| Guard {
            ways: leap.ways.iter().cloned().collect(),
            ..Guard::default()
        };
        leaps.into_iter().map(|(&offset, leap)| (offset, guard(leap))).collect()
    }

    /// The directions of the slides, in the order of listing.
    pub(super) fn rays(&self) -> Vec<Vector> {
        let mut rays = Vec::from_iter(&self.rays);
        rays.sort_by_cached_key(|(_, (_, rank))| rank.0.abs_diff(i64::MIN));
        rays.into_iter().map(|(ray, _)| ray.vector()).collect()
    }

    /// The price of each leap and of each slide.
    pub(super) fn prices(&self) -> impl Iterator<Item = Price> {
        self.leaps
            .values()
            .map(|leap| leap.price)
            .chain(self.rays.values().map(|&(price, _)| price))
    }

    pub(super) fn price_of_leap(&self, offset: Vector) -> Option<Price> {
        self.leaps.get(&offset).map(|leap| leap.price)
    }

    #[cfg(feature = "serde")]
    pub(super) fn price_of_slide(&self, direction: Offset) -> Option<Price> {
        self.rays.get(&direction).map(|&(price, _)| price)
    }

    /// The least price of the moves that can go so far.
    pub(super) fn price(&self, way: Offset) -> Option<Price> {
        let way = way.vector();
        let leads_there = |ray: Vector| {
            let times = (way.x.checked_div(ray.x)).or(way.y.checked_div(ray.y)).unwrap_or(0);
            times > 0 && (ray.x * times, ray.y * times) == (way.x, way.y)
        };
        let slides = self.rays.iter().filter(|(ray, _)| leads_there(ray.vector()));
        slides.map(|(_, &(price, _))| price).chain(self.price_of_leap(way)).min()
    }

    pub(super) fn is_octile(&self) -> bool {
        self.prices().any(|price| price == Price::RootTwo) && *self == Self::octile()
    }

    /// Whether every move can be undone, whatever is blocked.
    pub(super) fn is_reversible(&self) -> bool {
        let can_be_undone = |(offset, guard): &(Vector, Guard)| {
            self.leaps
                .get(&-*offset)
                .is_some_and(|back| back.ways.iter().eq(&guard.reversed(*offset).ways))
        };
        let has_opposite = |ray: &Offset| {
            Offset::of(-ray.vector()).is_some_and(|back| self.rays.contains_key(&back))
        };
        self.leaps().iter().all(can_be_undone) && self.rays.keys().all(has_opposite)
    }

    /// Whether a slide can have the offset of another move.
    pub(super) fn has_overlaps(&self) -> bool {
        overlap(&self.rays(), self.leaps.keys().copied())
    }
}

/// Whether one of `rays` has the direction of another, or of one of the `leaps`.
pub(super) fn overlap(rays: &[Vector], mut leaps: impl Iterator<Item = Vector>) -> bool {
    let direction = |vector: Vector| {
        let length = num_integer::gcd(vector.x, vector.y).max(1);
        (vector.x / length, vector.y / length)
    };
    let mut slides = BTreeSet::new();
    !rays.iter().all(|&ray| slides.insert(direction(ray)))
        || !slides.is_empty() && leaps.any(|offset| slides.contains(&direction(offset)))
}

fn vector((dx, dy): (i32, i32)) -> Vector {
    Offset::new(dx, dy).vector()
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
