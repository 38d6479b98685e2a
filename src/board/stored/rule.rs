use serde::{Deserialize, Serialize};

use crate::number::Price;
use crate::stencil::Vector;
use crate::stored::{Version, stored_as};
use crate::{Error, Offset, Result, Rule};

/// The moves are in the order of listing.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rule", deny_unknown_fields)]
struct Form {
    version: Version,
    leaps: Vec<Leap>,
    slides: Vec<Slide>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Leap {
    offset: Offset,
    price: LeapPrice,
    /// If there are any, all the cells of one must be open. They count from where the leap starts.
    ways: Vec<Vec<(i64, i64)>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LeapPrice {
    Whole(u16),
    RootTwo,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Slide {
    direction: Offset,
    price: u16,
}

stored_as!(Rule, Form);

fn whole(price: Price) -> Option<u16> {
    match price {
        Price::Free => Some(0),
        Price::One => Some(1),
        Price::RootTwo => None,
        Price::Several(price) => Some(price),
    }
}

impl Form {
    fn of(rule: &Rule) -> Self {
        let leaps = rule.leaps().into_iter().filter_map(|(offset, guard)| {
            let way = |way: &Vec<Vector>| way.iter().map(|cell| (cell.x, cell.y)).collect();
            let price =
                whole(rule.price_of_leap(offset)?).map_or(LeapPrice::RootTwo, LeapPrice::Whole);
            Some(Leap {
                offset: Offset::of(offset)?,
                price,
                ways: guard.ways.iter().map(way).collect(),
            })
        });
        let slides = rule.rays().into_iter().filter_map(|ray| {
            let direction = Offset::of(ray)?;
            Some(Slide { direction, price: whole(rule.price_of_slide(direction)?)? })
        });
        Self { version: Version, leaps: leaps.collect(), slides: slides.collect() }
    }

    fn restore(self) -> Result<Rule> {
        let slides = self.slides.into_iter().map(|Slide { direction, price }| {
            Ok(Rule::rider([(direction.dx, direction.dy)]).priced(|_| price))
        });
        let mut moves = self.leaps.into_iter().map(Leap::restore).chain(slides);
        moves.try_fold(Rule::default(), |all, one| Ok(all.join(one?)))
    }
}

impl Leap {
    fn restore(self) -> Result<Rule> {
        let Self { offset: offset @ Offset { dx, dy }, price, mut ways } = self;
        let price = match price {
            LeapPrice::Whole(price) => price.into(),
            LeapPrice::RootTwo if dx.unsigned_abs() == 1 && dy.unsigned_abs() == 1 => {
                Price::RootTwo
            }
            LeapPrice::RootTwo => {
                return Err(Error::Invalid(format!(
                    "the leap {offset} is no diagonal step, so its price cannot be √2"
                )));
            }
        };
        // A rule that has been reversed counts its cells from the other end.
        let is_near = |&(x, y): &(i64, i64), end: Offset| {
            Offset::of(Vector::new(
                x.saturating_sub(end.dx.into()),
                y.saturating_sub(end.dy.into()),
            ))
            .is_some()
        };
        if ways
            .iter()
            .flatten()
            .any(|cell| !is_near(cell, Offset::default()) && !is_near(cell, offset))
        {
            return Err(Error::Invalid(format!(
                "the leap {offset} needs a cell past the range of `i32`"
            )));
        }
        ways.resize(ways.len().max(1), Vec::new());
        let one_way = |way: Vec<_>| {
            Rule::leap((dx, dy), way.into_iter().map(|(x, y)| Vector::new(x, y)), price)
        };
        Ok(ways.into_iter().map(one_way).fold(Rule::default(), Rule::join))
    }
}
