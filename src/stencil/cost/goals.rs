//! Where a search may stop, and a lower bound on the cost of getting there.

use super::CostSearch;
use crate::stencil::{Bitboard, Norm, Point, Vector};

/// Up to this many goals may each have a bound of their own.
const FEW: usize = 16;

#[derive(Clone, Copy)]
pub struct Goals<'a> {
    points: &'a [Point],
    /// The field, if it wraps.
    torus: Option<&'a Bitboard>,
    norm: Norm,
    least_cost: u64,
    /// A ball that holds them all. Its radius is in prices.
    centre: Point,
    radius: u64,
}

impl<'a> Goals<'a> {
    #[inline]
    pub fn new(search: CostSearch<'a>, points: &'a [Point]) -> Self {
        let CostSearch { field, tariff, least_cost, .. } = search;
        let centre = points.first().copied().unwrap_or_default();
        let torus = field.wraps().then_some(field);
        let mut goals = Self { points, torus, norm: tariff.norm, least_cost, centre, radius: 0 };
        if points.len() > 1 {
            let sum = points.iter().fold(Vector::default(), |sum, &point| sum + point);
            let count = points.len() as i64;
            goals.centre = Point::new(sum.x / count, sum.y / count);
            let prices = points.iter().map(|&goal| goals.price(goal, goals.centre));
            goals.radius = prices.max().unwrap_or(0);
        }
        goals
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Whether the bounds can be above zero.
    #[inline]
    pub fn guides(&self) -> bool {
        !self.points.is_empty() && self.least_cost > 0
    }

    /// The bound to the ball, which is consistent and takes constant time.
    #[inline(always)]
    pub fn bound(&self, from: Point) -> u64 {
        self.price(from, self.centre).saturating_sub(self.radius) * self.least_cost
    }

    /// A bound that holds for each cell within `slack` of `from`, and also guides among a few
    /// scattered goals.
    #[inline(always)]
    pub fn bound_near(&self, from: Point, slack: Vector) -> u64 {
        let bound = match self.points.len() {
            0 => return 0,
            2..=FEW if self.radius > 0 => {
                let prices = self.points.iter().map(|&goal| self.price(from, goal));
                prices.min().unwrap_or(0) * self.least_cost
            }
            _ => self.bound(from),
        };
        bound.saturating_sub(self.norm.measure(slack) * self.least_cost)
    }

    /// A bound that holds for each cell of the square with this `corner` and `side`.
    pub fn bound_within(&self, corner: Point, side: i64) -> u64 {
        let [across, down] = [Vector::new(side / 2, 0), Vector::new(0, side / 2)];
        let bound = self.bound_near(corner + across + down, across);
        bound.saturating_sub(self.norm.measure(down) * self.least_cost)
    }

    /// The first of the cheapest goals, if it costs at most `most`.
    pub fn cheapest(&self, most: u64, cost: impl Fn(Point) -> u32) -> Option<Point> {
        let costs = self.points.iter().map(|&goal| (cost(goal), goal));
        let (cost, goal) = costs.min_by_key(|&(cost, _)| cost)?;
        (u64::from(cost) <= most).then_some(goal)
    }

    #[inline(always)]
    fn price(&self, from: Point, to: Point) -> u64 {
        self.norm.measure(self.torus.map_or(to - from, |field| field.shortest_way(to - from)))
    }
}
