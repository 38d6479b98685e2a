//! What a board's moves cost, in the forms that the engines and the kernels need.

use super::{Cell, Grid, Offset, Rule};
use crate::number::{Price, Scale};
use crate::stencil::{Direction, Leap, Norm, Tariff};

/// With more leaps than this, the rule finds a price sooner than a scan does.
const FEW_LEAPS: usize = 16;

#[derive(Clone)]
pub struct Prices {
    pub scale: Scale,
    /// Whether they are for a grid on which every cell costs 1.
    pub is_plain: bool,
    /// The end of a move whose cell is paid for.
    pub paid_end: Direction,
    pub least: Price,
    /// The price of every move, if they are all alike.
    pub common: Option<Price>,
    /// Each leap's price, if they are few and nothing slides.
    few: Vec<(Offset, Price)>,
    /// In the units of the scale.
    pub norm: Norm,
    /// For the leaps and the parts of slides. `None` if a move that two of them make may have either price.
    pub tariff: Option<Tariff>,
}

impl Prices {
    /// `leaps` has those with `labels`, and then the parts of the slides.
    pub fn new(
        grid: &Grid,
        rule: &Rule,
        (leaps, labels): (&[Leap], &[Offset]),
        paid_end: Direction,
    ) -> Self {
        let is_plain = grid.is_plain();
        let scale = match rule.prices().any(|price| price == Price::RootTwo) {
            true if is_plain => Scale::Exact,
            true => Scale::Seventieths,
            false => Scale::Whole,
        };
        let least = rule.prices().min().unwrap_or(Price::One);
        let prices = Vec::from_iter(labels.iter().map(|&label| rule.price(label).unwrap_or(least)));
        let rays = rule.rays();
        let is_few = leaps.len() <= FEW_LEAPS && rays.is_empty();
        let common = rule.prices().all(|price| price == least).then_some(least);
        let parts = rays.iter().flat_map(|&ray| {
            let price = Offset::of(ray).and_then(|ray| rule.price(ray)).unwrap_or(least);
            match paid_end {
                Direction::Forwards => [Price::Free, Price::Free, price],
                Direction::Backwards => [price, Price::Free, Price::Free],
            }
        });
        let short =
            prices.iter().copied().chain(parts).map(|price| scale.short_units(price)).collect();
        let mut tariff = Tariff::new(grid.field(), leaps, short);
        tariff.paid_end = (!is_plain).then_some(paid_end);
        tariff.ceiling = scale.short_ceiling();
        Self {
            scale,
            is_plain,
            paid_end,
            least,
            common,
            norm: Norm::of(
                grid.field(),
                leaps.iter().zip(&prices).map(|(leap, &price)| (leap.offset, scale.units(price))),
            ),
            few: labels.iter().copied().zip(prices).take_while(|_| is_few).collect(),
            tariff: (common.is_some() || !rule.has_overlaps()).then_some(tariff),
        }
    }

    #[inline]
    pub fn of(&self, rule: &Rule, label: Offset) -> Price {
        let listed = || self.few.iter().find(|(known, _)| *known == label).map(|&(_, price)| price);
        self.common.or_else(listed).or_else(|| rule.price(label)).unwrap_or(self.least)
    }

    /// The cost of the cell that a move pays for.
    #[inline]
    pub fn ground(&self, grid: &Grid, from: Cell, to: Cell) -> u16 {
        match self.paid_end {
            _ if self.is_plain => 1,
            Direction::Forwards => grid.last_cost(to),
            Direction::Backwards => grid.last_cost(from),
        }
    }
}
