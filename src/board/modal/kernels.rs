//! What a modal board tells the engines beyond its moves: its stencil, and its exact costs.

use std::hash::Hash;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::ModalBoard;
use super::folded::Folded;
use super::table::Terms;
use crate::move_set::sealed::{Layout, Metric, Shortcut};
use crate::number::{Price, Scale};
use crate::stencil::{CostSearch, Direction, Point, Stencil, Tariff, Terrain};
use crate::{Cell, Offset};

/// Up to this many steps of a mode are scanned for a move.
const FEW_STEPS: usize = 32;

/// Its two planes and its label.
type Move = (usize, usize, Offset);

/// Made by the first query about costs.
#[derive(Clone)]
pub struct Prices {
    scale: Scale,
    counts_moves: bool,
    tariff: Tariff,
    folded: Option<Folded>,
    /// The first leap of each move, in the modes that have many.
    moves: OnceLock<HashMap<Move, usize>>,
}

impl<M: Clone + Eq + Hash> ModalBoard<M> {
    #[inline]
    fn terrain(&self) -> Option<&Terrain> {
        let ground = self.floor_costs.as_ref().unwrap_or(&self.grid);
        ground.terrain().filter(|_| !ground.is_plain())
    }

    #[inline]
    fn cost_range(&self) -> [u64; 2] {
        self.terrain().map_or([1; 2], |terrain| terrain.range().map(u64::from))
    }

    #[inline]
    fn prices(&self) -> &Prices {
        self.prices.get_or_init(|| {
            let has_root = self.terms.iter().any(|terms| terms.price == Price::RootTwo);
            let scale = if has_root { Scale::Seventieths } else { Scale::Whole };
            let (field, leaps) = (self.grid.field(), self.pattern.leaps());
            // A toll that does not fit is past what the kernels take, and still bounds a cost from below.
            let short =
                |&terms| in_units(terms, scale).map(|units| units.min(u32::MAX.into()) as u32);
            let short = Vec::from_iter(self.terms.iter().map(short));
            let mut tariff = match short.iter().all(|&[_, toll]| toll == 0) {
                true => Tariff::new(field, leaps, short.iter().map(|&[price, _]| price).collect()),
                false => Tariff::with_tolls(field, leaps, &short, self.cost_range()),
            };
            tariff.paid_end = self.terrain().map(|_| Direction::Forwards);
            let counts_moves = self.terrain().is_none()
                && !has_root
                && short.iter().all(|&[price, toll]| price.checked_add(toll) == Some(1));
            let mut folded = field
                .filter(|_| self.pattern.has_planes())
                .and_then(|field| Folded::new(field, &self.pattern, &short, self.cost_range()));
            folded.iter_mut().for_each(|folded| folded.tariff.paid_end = tariff.paid_end);
            Prices { scale, counts_moves, tariff, folded, moves: OnceLock::new() }
        })
    }

    /// The number of the first leap that makes a move.
    fn first_leap(&self, wanted: Move) -> Option<usize> {
        let (leaps, exits) = (self.pattern.leaps(), self.pattern.exits(Direction::Forwards));
        let key = |number: usize| {
            (leaps[number].source_plane(), leaps[number].target_plane(), self.terms[number].label)
        };
        if exits.of(wanted.0).len() <= FEW_STEPS {
            return exits
                .of(wanted.0)
                .iter()
                .map(|&number| number as usize)
                .find(|&number| key(number) == wanted);
        }
        let is_listed = |&number: &usize| {
            !leaps[number].is_alternative && exits.of(key(number).0).len() > FEW_STEPS
        };
        let list =
            || (0..leaps.len()).filter(is_listed).map(|number| (key(number), number)).collect();
        self.prices().moves.get_or_init(list).get(&wanted).copied()
    }

    /// The units of the cheapest step that is allowed to make a move.
    fn cheapest_step(&self, from: &(Cell, M), label: Offset, to: &(Cell, M)) -> Option<u64> {
        let (leaps, scale) = (self.pattern.leaps(), &self.prices().scale);
        let (source, target) = (self.modes.get_index_of(&from.1)?, self.modes.get_index_of(&to.1)?);
        let first = self.first_leap((source, target, label))?;
        let alternatives = leaps[first + 1..].iter().take_while(|leap| leap.is_alternative).count();
        let ground = u64::from(self.floor(target).cost(to.0)?);
        let is_allowed = |&number: &usize| {
            alternatives == 0 || Layout::stencil(self).lets_through(&leaps[number], from.0.point())
        };
        let terms = (first..=first + alternatives)
            .filter(is_allowed)
            .map(|number| in_units(self.terms[number], *scale));
        terms.map(|[price, toll]| price * ground + toll).min()
    }
}

/// The price and the toll.
#[inline]
fn in_units(terms: Terms, scale: Scale) -> [u64; 2] {
    [scale.units(terms.price), scale.units(Price::One) * u64::from(terms.toll)]
}

impl<M: Clone + Eq + Hash> Layout<(Cell, M), Offset> for ModalBoard<M> {
    #[inline]
    fn stencil(&self) -> Stencil<'_> {
        Stencil {
            field: self.grid.field(),
            terrain: self.terrain(),
            masks: &self.masks,
            pattern: &self.pattern,
        }
    }

    /// A mode that the board does not have is off the field.
    #[inline]
    fn point(&self, (cell, mode): &(Cell, M)) -> Point {
        self.modes.get_index_of(mode).map_or(Point::new(-1, -1), |plane| cell.point().on(plane))
    }

    #[inline]
    fn state(&self, point: Point) -> (Cell, M) {
        (Cell::at(point), self.modes[point.plane()].clone())
    }

    fn follow(&self, start: Point, leaps: &[u32]) -> (Vec<(Cell, M)>, Vec<Offset>) {
        let mut here = start;
        let onward = leaps.iter().map(|&leap| {
            here = here + self.pattern.leaps()[leap as usize].offset;
            here = self.grid.field().map_or(here, |field| field.wrap(here));
            here
        });
        let states = std::iter::once(start).chain(onward).map(|point| self.state(point));
        (states.collect(), leaps.iter().map(|&leap| self.terms[leap as usize].label).collect())
    }
}

impl<M: Clone + Eq + Hash> Metric<(Cell, M), Offset> for ModalBoard<M> {
    #[inline]
    fn scale(&self) -> Scale {
        self.prices().scale
    }

    #[inline]
    fn counts_moves(&self) -> bool {
        self.prices().counts_moves
    }

    #[inline]
    fn units(&self, from: &(Cell, M), &label: &Offset, to: &(Cell, M)) -> u64 {
        self.cheapest_step(from, label, to).unwrap_or(u64::MAX)
    }

    #[inline]
    fn lower_bound(&self, from: &(Cell, M), to: &(Cell, M)) -> u64 {
        let (tariff, way) =
            (&self.prices().tariff, Layout::stencil(self).way(from.0.point(), to.0.point()));
        tariff.norm.measure(way).saturating_mul(tariff.norm_factor(self.cost_range()[0]))
    }

    fn shortcut(&self, stencil: Stencil, goals: &[(Cell, M)]) -> Option<Shortcut<'_>> {
        let folded = self
            .prices()
            .folded
            .as_ref()
            .filter(|_| std::ptr::eq(stencil.pattern, &self.pattern))?;
        let is_any_mode = |goals: &[(Cell, M)]| {
            goals
                .iter()
                .map(|(cell, mode)| (*cell, mode))
                .eq(self.modes.iter().map(|mode| (goals[0].0, mode)))
        };
        let stencil = Stencil { pattern: &folded.pattern, ..Layout::stencil(self) };
        let search = CostSearch::new(stencil, &folded.tariff, Direction::Forwards)?;
        goals.chunks(self.modes.len()).all(is_any_mode).then_some((search, &folded.parts))
    }

    #[inline]
    fn cost_search(&self, stencil: Stencil) -> Option<CostSearch<'_>> {
        CostSearch::new(Layout::stencil(self), &self.prices().tariff, Direction::Forwards)
            .filter(|_| std::ptr::eq(stencil.pattern, &self.pattern))
    }
}
