//! Carrying out a plan.

use dashu_int::UBig;

use super::plan::{Job, Plan, Question, Terms, View};
use super::recurrence::{exact, modular};
use super::stepping::{Place, Transfer};
use super::survey::Survey;
use crate::Result;
use crate::limits::Budget;
use crate::number::{Arithmetic, Cap};
use crate::path::count_acyclic;
use crate::query::Goal;
use crate::stencil::{Frame, Stencil, Window};

/// A question fills in its own part. Modular counts may be left for the caller to reduce.
pub struct Answer<S> {
    pub total: UBig,
    pub series: Vec<UBig>,
    pub table: Vec<(S, UBig)>,
}

impl<S> Answer<S> {
    #[inline]
    fn of(total: UBig) -> Self {
        Self { total, series: Vec::new(), table: Vec::new() }
    }

    pub fn counts(&self) -> impl Iterator<Item = &UBig> {
        self.series.iter().chain(self.table.iter().map(|(_, count)| count)).chain([&self.total])
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.series[..]) + size_of_val(&self.table[..])) as u64
            + self.counts().map(heap_bytes).sum::<u64>()
    }
}

impl<S> Default for Answer<S> {
    fn default() -> Self {
        Self::of(UBig::ZERO)
    }
}

/// Two words fit in a `UBig`, and any more are on the heap.
#[inline]
pub fn heap_bytes(count: &UBig) -> u64 {
    match count.as_words().len() as u64 {
        0..=2 => 0,
        words => 9 * words + 32,
    }
}

#[inline]
pub fn run(plan: Plan, survey: &Survey, job: Job, budget: &mut Budget) -> Result<Answer<Place>> {
    let Job { steps, question, arithmetic } = job;
    match plan {
        Plan::Zero if question == Question::Series => {
            budget.add_array::<UBig>(steps as usize + 1)?;
            Ok(Answer { series: vec![UBig::ZERO; steps as usize + 1], ..Answer::default() })
        }
        Plan::Zero => Ok(Answer::default()),
        Plan::Layers => unreachable!("layers are made of states, which only the problem has"),
        Plan::Topological => {
            let network = survey.network.as_ref().expect("the plan came from this survey");
            let is_goal = |node| network.goals.binary_search(&node).is_ok();
            let order = network
                .transients
                .iter()
                .map(|&node| (node, is_goal(node), network.out.neighbours(node)));
            count_acyclic(network.out.nodes(), &network.starts, order, arithmetic, budget)
                .map(Answer::of)
        }
        Plan::Step(view) => {
            with_transfer(survey, view, budget, |transfer, budget| step(transfer, job, budget))
        }
        Plan::MeetInTheMiddle(view) => with_transfer(survey, view, budget, |forwards, budget| {
            meet(forwards, survey, view, job, budget).map(Answer::of)
        }),
        Plan::Recurrence(view, terms) => with_transfer(survey, view, budget, |transfer, budget| {
            jump(transfer, terms, job, budget).map(Answer::of)
        }),
    }
}

/// A window is large, and moving it would slow the shortest counts.
#[inline(always)]
fn with_transfer<T>(
    survey: &Survey,
    view: View,
    budget: &mut Budget,
    then: impl FnOnce(&Transfer, &mut Budget) -> Result<T>,
) -> Result<T> {
    let (View::Board, Some(board)) = (view, &survey.board) else {
        let network = survey.network.as_ref().expect("the plan came from this survey");
        return then(&Transfer::on_network(network, budget)?, budget);
    };
    budget.set_states(board.frame.cells() as u64)?;
    let mut window = Window::new(&board.frame, board.starts[0]);
    window.lay_out(budget)?;
    let transfer =
        Transfer::on_board(&window, board.starts, board.multiplicities, board.goal, budget);
    then(&transfer?, budget)
}

#[inline]
fn step(transfer: &Transfer, job: Job, budget: &mut Budget) -> Result<Answer<Place>> {
    let Job { steps, question, arithmetic } = job;
    let mut answer = Answer::default();
    match question {
        Question::Exactly => answer.total = transfer.count(steps, arithmetic, budget)?,
        Question::Table => answer.table = transfer.table(steps, arithmetic, true, budget)?,
        Question::AtMost => transfer.each_count(steps, arithmetic, budget, &mut |count, _| {
            answer.total += count;
            Cap::check(arithmetic.cap(), &answer.total)
        })?,
        Question::Series => {
            budget.reserve(&mut answer.series, steps as usize + 1)?;
            transfer.each_count(steps, arithmetic, budget, &mut |count, budget| {
                Cap::check(arithmetic.cap(), &count)?;
                budget.add_memory(heap_bytes(&count))?;
                answer.series.push(count);
                Ok(())
            })?;
        }
    }
    Ok(answer)
}

fn meet(
    forwards: &Transfer,
    survey: &Survey,
    view: View,
    job: Job,
    budget: &mut Budget,
) -> Result<UBig> {
    if let (View::Network, Some(network)) = (view, &survey.network) {
        let backwards = Transfer::on_network(&network.backwards(job.steps, budget)?, budget)?;
        return forwards.meet(&backwards, job.steps, budget);
    }
    if let Some(board) = &survey.board
        && let Some(goals) = board.goal.listed()
        && let pattern = board.stencil.pattern.reversed(board.stencil.field)
        && let stencil = (Stencil { pattern: &pattern, ..board.stencil })
        && let Some(frame) = Frame::new(stencil, goals, Some(board.starts), job.steps)
    {
        let mut window = Window::new(&frame, goals[0]);
        window.lay_out(budget)?;
        let backwards = Transfer::on_board(&window, goals, &[], Goal::Anywhere, budget)?;
        return forwards.meet(&backwards, job.steps, budget);
    }
    forwards.count(job.steps, job.arithmetic, budget)
}

fn jump(transfer: &Transfer, terms: Terms, job: Job, budget: &mut Budget) -> Result<UBig> {
    let mut values = Vec::new();
    let (mut total, mut step) = (UBig::ZERO, 0);
    let arithmetic = job.arithmetic.uncapped();
    transfer.each_count(terms.last(), arithmetic, budget, &mut |count, budget| {
        total = if job.question == Question::AtMost { count + &total } else { count };
        if step == terms.first + values.len() as u64 * terms.stride {
            budget.add_memory(2 * size_of::<UBig>() as u64 + heap_bytes(&total))?;
            values.push(total.clone());
        }
        step += 1;
        Ok(())
    })?;
    let index = (job.steps - terms.first) / terms.stride;
    match job.arithmetic {
        Arithmetic::Modulo(modulus) => {
            modular::far_term(&values, index, modulus, budget).map(UBig::from)
        }
        Arithmetic::Exact { .. } => {
            exact::far_term(&exact::shortest(&values, budget)?, &values, index, budget)
        }
    }
}
