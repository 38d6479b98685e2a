//! Finding every mode, and writing its steps down as leaps.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Step;
use super::masks::Masks;
use crate::number::Price;
use crate::stencil::{Bitboard, Leap, Leaps, Vector};
use crate::{Error, MoveSet, Moves, Offset, Result};

pub const MOST_MODES: usize = 1 << 16;
const MOST_STEPS: usize = 1 << 24;

/// Up to this many steps of one mode are compared in pairs.
const FEW_STEPS: usize = 12;

/// What a leap lacks of its step.
#[derive(Clone, Copy)]
pub struct Terms {
    pub label: Offset,
    pub price: Price,
    pub toll: u32,
}

/// A mode's number is its plane.
pub struct Table<M> {
    pub modes: IndexSet<M, RandomState>,
    pub leaps: Leaps,
    pub terms: Vec<Terms>,
    pub masks: Vec<Arc<Bitboard>>,
}

impl<M: Clone + Eq + Hash> Table<M> {
    pub fn explore<R>(
        field: Option<&Bitboard>,
        rules: &R,
        first: impl Iterator<Item = M>,
    ) -> Result<Self>
    where
        R: MoveSet<State = M, Move = Step> + ?Sized,
    {
        let mut table = Self {
            modes: IndexSet::default(),
            leaps: Leaps::of([]),
            terms: Vec::new(),
            masks: Vec::new(),
        };
        for mode in first {
            rules.check_state(&mode)?;
            table.plane(&mode)?;
        }
        if table.modes.is_empty() {
            return Err(Error::Invalid("a modal board needs at least one mode".into()));
        }
        let (mut masks, mut moves) = (Masks::new(field), Moves::new());
        let mut plane = 0;
        while let Some(mode) = table.modes.get_index(plane) {
            let steps = moves.refill(rules, mode)?;
            table.add(plane, steps, &mut masks)?;
            plane += 1;
        }
        table.leaps.planes = plane;
        table.masks = masks.distinct.into_iter().collect();
        Ok(table)
    }

    fn plane(&mut self, mode: &M) -> Result<usize> {
        match self.modes.insert_full(mode.clone()) {
            (MOST_MODES.., _) => Err(Error::TooManyModes { limit: MOST_MODES, what: "modes" }),
            (plane, _) => Ok(plane),
        }
    }

    fn add(&mut self, plane: usize, steps: &[(Step, M)], masks: &mut Masks) -> Result<()> {
        let first = self.terms.len();
        if first + steps.len() > MOST_STEPS {
            return Err(Error::TooManyModes {
                limit: MOST_STEPS,
                what: "steps in all of its modes",
            });
        }
        // Steps in a row mostly share their next mode and their guard.
        let (mut to, mut guard) = (0, 0);
        for (at, (step, next)) in steps.iter().enumerate() {
            let last = steps.get(at.wrapping_sub(1));
            if last.is_none_or(|(_, last)| last != next) {
                to = self.plane(next)?;
            }
            if last.is_none_or(|(last, _)| !last.has_guard_of(step)) {
                guard = self.leaps.number(masks.guard(step)?);
            }
            let offset = Vector { z: to as i64 - plane as i64, ..step.offset.vector() };
            self.leaps.list.push(Leap {
                offset,
                plane: plane as u32,
                guard,
                is_alternative: false,
            });
            self.terms.push(Terms { label: step.offset, price: step.price, toll: step.toll });
        }
        join_alternatives(&mut self.leaps.list[first..], &mut self.terms[first..]);
        Ok(())
    }
}

/// Puts each leap that repeats an offset just after the first with it, as its alternative.
fn join_alternatives(leaps: &mut [Leap], terms: &mut [Terms]) {
    let is_new = |at: usize| leaps[..at].iter().all(|leap| leap.offset != leaps[at].offset);
    if leaps.len() <= FEW_STEPS && (1..leaps.len()).all(is_new) {
        return;
    }
    let mut firsts = HashMap::default();
    let ranked = leaps.iter().zip(&*terms).enumerate();
    let mut ranked = Vec::from_iter(ranked.map(|(at, (&leap, &terms))| {
        let first = *firsts.entry(leap.offset).or_insert(at);
        (first, Leap { is_alternative: first != at, ..leap }, terms)
    }));
    ranked.sort_by_cached_key(|&(first, ..)| first as u64);
    for (at, (_, leap, own)) in ranked.into_iter().enumerate() {
        (leaps[at], terms[at]) = (leap, own);
    }
}
