//! The bound of one round, and the least total past it.

use std::hint::cold_path;

use crate::Result;
use crate::number::Ranked;

pub struct Horizon<C> {
    bound: C,
    next: Option<C>,
    pub has_overflowed: bool,
}

/// How far within the bound a total is.
#[derive(Clone, Copy, PartialEq)]
pub enum Slack {
    Zero,
    Positive,
}

impl<C: Ranked> Horizon<C> {
    pub fn new() -> Self {
        Self { bound: C::FREE, next: Some(C::FREE), has_overflowed: false }
    }

    /// Moves on to the next bound, and says whether there is one.
    pub fn rise(&mut self) -> bool {
        self.next.take().map(|next| self.bound = next).is_some()
    }

    /// `None` if a state of this `cost` and `guess` lies beyond. A cost of `None` has overflowed.
    #[inline(always)]
    pub fn slack(&mut self, cost: Option<C>, guess: Option<C>) -> Result<Option<Slack>> {
        let Some(guess) = guess else { return Ok(None) };
        let Some(total) = cost.map_or(Ok(None), |cost| cost.plus_or_drop(guess))? else {
            cold_path();
            self.has_overflowed = true;
            return Ok(None);
        };
        if total <= self.bound {
            return Ok(Some(if total < self.bound { Slack::Positive } else { Slack::Zero }));
        }
        if self.next.is_none_or(|next| total < next) {
            cold_path();
            self.next = Some(total);
        }
        Ok(None)
    }
}
