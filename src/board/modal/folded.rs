//! Steps on the spot, folded into the step after them.
//!
//! A piece that may turn where it stands is in every mode at every cell, though few of those lead
//! anywhere. If the goal is a cell in any mode, a search can do with the modes in which pieces arrive.
//! Nor need it follow an arrival that costs more than another there and a turn.

use crate::stencil::{Bitboard, Direction, Leap, Leaps, Pattern, Tariff, Vector};

/// Folding may multiply the steps by the modes.
const MOST_PLANES: usize = 16;
const MOST_LEAPS: usize = 256;

#[derive(Clone)]
pub struct Folded {
    pub pattern: Pattern,
    pub tariff: Tariff,
    /// The leaps that each stands for.
    pub parts: Vec<Vec<u32>>,
}

impl Folded {
    /// `terms` has the price and the toll of each leap. `None` if nothing is gained.
    pub fn new(
        field: &Bitboard,
        pattern: &Pattern,
        terms: &[[u32; 2]],
        costs: [u64; 2],
    ) -> Option<Self> {
        let (leaps, planes) = (pattern.leaps(), pattern.leaps.planes);
        // What a step on the spot costs, if that is the same everywhere.
        let spot_cost = |number: usize| {
            let ([price, toll], leap) = (terms[number], &leaps[number]);
            let is_fixed = leap.offset.on(0) == Vector::default()
                && leap.is_free()
                && (price == 0 || costs[0] == costs[1]);
            is_fixed.then(|| u64::from(price) * costs[0] + u64::from(toll))
        };
        if planes > MOST_PLANES
            || leaps.len() > MOST_LEAPS
            || !(0..leaps.len()).any(|number| spot_cost(number).is_some())
        {
            return None;
        }
        let (mut list, mut folded_terms, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        let mut costliest_turn = 0;
        for plane in 0..planes {
            // Dijkstra's search among the modes, with the steps that lead to each.
            let mut open = vec![(0, plane, Vec::new())];
            let mut is_done = [false; MOST_PLANES];
            while let Some(least) = (0..open.len()).min_by_key(|&at| open[at].0) {
                let (cost, mode, turns) = open.remove(least);
                if std::mem::replace(&mut is_done[mode], true) {
                    continue;
                }
                costliest_turn = cost.max(costliest_turn);
                for &number in pattern.exits(Direction::Forwards).of(mode) {
                    let (leap, [price, toll]) = (leaps[number as usize], terms[number as usize]);
                    let steps = [&turns[..], &[number]].concat();
                    if let Some(more) = spot_cost(number as usize) {
                        open.push((cost + more, leap.target_plane(), steps));
                        continue;
                    }
                    let offset =
                        Vector { z: leap.target_plane() as i64 - plane as i64, ..leap.offset };
                    list.push(Leap { offset, plane: plane as u32, ..leap });
                    folded_terms.push([price, u32::try_from(cost + u64::from(toll)).ok()?]);
                    parts.push(steps);
                }
            }
            if is_done[..planes].contains(&false) {
                costliest_turn = u64::MAX;
            }
        }
        (list.len() <= 2 * leaps.len()).then(|| {
            let mut tariff = Tariff::with_tolls(Some(field), &list, &folded_terms, costs);
            tariff.costliest_turn = costliest_turn.try_into().ok();
            Self {
                pattern: Pattern::new(Some(field), Leaps { list, ..pattern.leaps.clone() }, false),
                tariff,
                parts,
            }
        })
    }
}
