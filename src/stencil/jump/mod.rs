//! Cheapest octile routes by jump point search.
//!
//! Among equally cheap routes it follows only those that take their diagonals first. Such a route
//! turns only beside the corner of a wall, so a straight run can skip to the next corner.

mod onward;
mod search;
mod stops;

use std::sync::Arc;

use super::scratch::Pool;
use super::{Bitboard, Point};
use search::Trail;
use stops::Stops;

#[derive(Clone, Debug)]
pub struct Jumps {
    stops: Arc<Stops>,
    trails: Pool<Trail>,
}

impl Jumps {
    /// `None` if the field wraps, or is so thin that its borders would outweigh it.
    pub(super) fn new(field: &Bitboard) -> Option<Self> {
        let is_served = !field.wraps() && field.tiles.len() <= 1 << 25;
        is_served.then(|| Self { stops: Stops::new(field).into(), trails: Pool::default() })
    }

    pub(super) fn refresh(&mut self, field: &Bitboard, changed: Point) {
        Arc::make_mut(&mut self.stops).refresh(field, changed);
    }
}
