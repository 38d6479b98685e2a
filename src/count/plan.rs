//! The choice of method for a count.

use dashu_int::UBig;

use super::estimate::{self, Estimate};
use super::growth::{self, Growth};
use super::recurrence::{exact, modular};
use super::stepping::{Ends, Transfer};
use super::survey::{OnBoard, Survey};
use super::{Arithmetic, Goal, Lengths, Walks};
use crate::limits::Budget;
use crate::number::Cap;
use crate::stencil::Frame;
use crate::{MoveSet, Result};

/// From this many steps, two passes over numbers half as long beat one pass.
const MEET_FROM: u64 = 256;

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'r, R, F> {
    #[inline]
    pub(super) fn answer(
        &self,
        steps: u64,
        lengths: Lengths,
        arithmetic: Arithmetic,
    ) -> Result<UBig> {
        let budget = &mut self.begin()?;
        if let Some(cap) = arithmetic.cap() {
            self.probe_overflow(steps, lengths, budget, &|walks, shorter, budget| {
                Cap::check(Some(cap), &walks.plan(shorter, lengths, arithmetic, budget)?)
            })?;
        }
        self.plan(steps, lengths, arithmetic, budget).map(|count| arithmetic.reduce(count))
    }

    #[inline]
    fn plan(
        &self,
        mut steps: u64,
        lengths: Lengths,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<UBig> {
        let mut survey = self.glance(steps);
        if lengths == Lengths::Exactly
            && survey.board.as_ref().is_some_and(OnBoard::is_on_wrong_colour)
        {
            return Ok(UBig::ZERO);
        }
        self.complete(&mut survey, steps, arithmetic, budget)?;
        if let Some((network, _)) = survey.graph.as_deref()
            && steps >= network.order.len() as u64
        {
            match network.longest_walk() {
                Some(_) if lengths == Lengths::Exactly => return Ok(UBig::ZERO),
                Some(longest) => steps = longest,
                None => {
                    if let Some(count) =
                        self.by_recurrence(&mut survey, steps, lengths, arithmetic, budget)?
                    {
                        return Ok(count);
                    }
                }
            }
        }
        let board = survey.choose(steps, arithmetic, budget)?;
        let transfer = self.transfer(&survey, board);
        if lengths == Lengths::AtMost {
            let mut total = UBig::ZERO;
            transfer.each_count(steps, arithmetic, budget, &mut |count| {
                total += count;
                Cap::check(arithmetic.cap(), &total)
            })?;
            return Ok(total);
        }
        if self.meets_in_the_middle(steps, lengths, arithmetic) {
            let Some(board) = board else {
                return transfer.meet(
                    &Transfer::on_network(&survey.network().backwards(steps)),
                    steps,
                    budget,
                );
            };
            if let Some(goal) = board.goal
                && let Some(frame) =
                    Frame::backwards(board.layout.stencil(), &board.starts, goal, steps)
            {
                return transfer.meet(
                    &Transfer::on_board(&frame, &[goal], Ends::Anywhere),
                    steps,
                    budget,
                );
            }
        }
        transfer.count(steps, arithmetic, budget)
    }

    fn meets_in_the_middle(&self, steps: u64, lengths: Lengths, arithmetic: Arithmetic) -> bool {
        matches!(
            (arithmetic, lengths, &self.goal, steps),
            (Arithmetic::Exact { cap: None }, Lengths::Exactly, Goal::At(_), MEET_FROM..)
        )
    }

    /// The count, unless stepping is cheaper. The network must have a cycle.
    #[inline(never)]
    fn by_recurrence(
        &self,
        survey: &mut Survey<'r, R>,
        steps: u64,
        lengths: Lengths,
        mut arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<Option<UBig>> {
        let mut bits = steps as f64 * survey.network().size().growth;
        if let (Arithmetic::Exact { cap }, Some((network, _))) =
            (arithmetic, survey.graph.as_deref_mut())
        {
            let nodes = network.order.len();
            match (growth::analyse(network, steps, lengths, budget)?, cap) {
                (Growth::Exponential, Some(cap))
                    if growth::proved_bits(network, steps) >= cap.bits as u128 =>
                {
                    return Err(cap.overflow());
                }
                (Growth::Exponential, _) => {}
                (Growth::Polynomial(degree), _) => {
                    bits = (degree + 1) as f64 * (steps as f64).log2()
                }
            }
            if network.order.len() < nodes {
                // The board still has the tangles that were cut.
                survey.board = None;
            }
        }
        // Only the terms in step with `steps` are needed, and they depend on one class of nodes.
        let network = survey.network();
        let stride = u64::from(network.period.max(1));
        let (first, index) = (steps % stride, steps / stride);
        let in_class =
            |&&node: &&u32| network.period == 0 || network.phase_of(node) == first as usize;
        let order =
            network.order.iter().filter(in_class).count() + usize::from(lengths == Lengths::AtMost);
        if lengths == Lengths::Exactly && !network.goals.iter().any(|goal| in_class(&goal)) {
            return Ok(Some(UBig::ZERO));
        }
        let last = first + 2 * order as u64 * stride;

        let mut stepping = survey.cheaper(steps, arithmetic, budget).1;
        if self.meets_in_the_middle(steps, lengths, arithmetic) {
            stepping.work /= 2.0;
        }
        if let Arithmetic::Exact { cap } = &mut arithmetic {
            *cap = None;
        }
        let growth = (network.size().growth * stride as f64).min(bits / order.max(1) as f64);
        let jumping = survey
            .cheaper(last, arithmetic, budget)
            .1
            .plus(estimate::recurrence(order, growth, index, bits, arithmetic));
        if last >= steps || stepping.rank(budget) < jumping.rank(budget) {
            return Ok(None);
        }
        jumping.check(arithmetic, budget)?;

        let (mut terms, mut total, mut step) = (Vec::new(), UBig::ZERO, 0);
        self.transfer(survey, survey.choose(last, arithmetic, budget)?).each_count(
            last,
            arithmetic,
            budget,
            &mut |count| {
                total = if lengths == Lengths::AtMost { count + &total } else { count };
                if step % stride == first {
                    terms.push(total.clone());
                }
                step += 1;
                Ok(())
            },
        )?;
        match arithmetic {
            Arithmetic::Modulo(modulus) => {
                modular::far_term(&terms, index, modulus, budget).map(UBig::from)
            }
            Arithmetic::Exact { .. } => {
                exact::far_term(&exact::shortest(&terms, budget)?, &terms, index, budget)
            }
        }
        .map(Some)
    }

    pub(super) fn series(&self, steps: u64, arithmetic: Arithmetic) -> Result<Vec<UBig>> {
        let budget = &mut self.begin()?;
        if arithmetic.cap().is_some() {
            self.probe_overflow(steps, Lengths::AtMost, budget, &|walks, shorter, budget| {
                walks.step_series(shorter, arithmetic, budget).map(drop)
            })?;
        }
        self.step_series(steps, arithmetic, budget)
    }

    fn step_series(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
        budget: &mut Budget,
    ) -> Result<Vec<UBig>> {
        let mut kept = Estimate {
            work: steps as f64,
            bytes: (steps as f64 + 1.0) * 2.0 * size_of::<UBig>() as f64,
        };
        kept.check(arithmetic, budget)?;
        let mut survey = self.glance(steps);
        self.complete(&mut survey, steps, arithmetic, budget)?;
        if let Arithmetic::Exact { cap: None } = arithmetic {
            kept.bytes += (steps as f64).powi(2) * survey.growth() / 16.0;
        }
        kept.check(arithmetic, budget)?;
        let mut counts = Vec::with_capacity(steps as usize + 1);
        let transfer = self.transfer(&survey, survey.choose(steps, arithmetic, budget)?);
        transfer.each_count(steps, arithmetic, budget, &mut |count| {
            Cap::check(arithmetic.cap(), &count)?;
            counts.push(arithmetic.reduce(count));
            Ok(())
        })?;
        Ok(counts)
    }
}
