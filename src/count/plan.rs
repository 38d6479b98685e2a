//! The choice of method for a count. It runs nothing.

use dashu_int::UBig;

use super::estimate::{self, Estimate};
use super::growth::{self, Growth};
use super::network::Network;
use super::survey::Survey;
use crate::Result;
use crate::limits::Budget;
use crate::number::Arithmetic;

/// From this many steps, two passes over numbers half as long beat one pass.
const MEET_FROM: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// The walks of one length.
    Exactly,
    AtMost,
    /// The walks of each length.
    Series,
    /// The walks of one length to each state.
    Table,
}

#[derive(Clone, Copy)]
pub struct Job {
    pub steps: u64,
    pub question: Question,
    pub arithmetic: Arithmetic,
}

/// What steps are taken on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Board,
    Network,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// No walk is counted.
    Zero,
    /// One pass over an acyclic network counts all of its walks.
    Topological,
    /// Step from each layer of states to the next, and keep no graph.
    Layers,
    Step(View),
    MeetInTheMiddle(View),
    /// Step for some terms, find their recurrence, and jump along it.
    Recurrence(View, Terms),
}

/// The counts at `first`, `first + stride`, … obey a recurrence of at most `order`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub first: u64,
    pub stride: u64,
    pub order: usize,
}

impl Terms {
    /// Only the terms in step with the length are needed. Once the walks have left the transient nodes,
    /// those depend on the other nodes of one phase.
    fn of(network: &Network, job: Job) -> Option<Self> {
        let (transient_steps, stride) = (network.transient_steps()?, u64::from(network.period));
        let first =
            transient_steps + job.steps.checked_sub(transient_steps)?.checked_rem(stride)?;
        let phase = (job.steps % stride) as usize;
        let nodes = network.recurrent().filter(|&node| network.phase_of(node) == phase).count();
        let terms =
            Self { first, stride, order: nodes + usize::from(job.question == Question::AtMost) };
        (terms.last() < job.steps).then_some(terms)
    }

    /// The length of the last term that it takes to prove the recurrence.
    pub fn last(self) -> u64 {
        self.first + 2 * self.order as u64 * self.stride
    }
}

/// The cheapest plan.
///
/// # Errors
/// If none is within the budget, or the count is sure to overflow.
#[inline]
pub fn choose(survey: &Survey, job: Job, budget: &Budget) -> Result<Plan> {
    let Job { steps, question, arithmetic } = job;
    if question == Question::Series {
        let results = steps as f64 + 1.0;
        Estimate { work: results, bytes: results * size_of::<UBig>() as f64 }
            .check(arithmetic, budget)?;
    }
    let meets = arithmetic.is_unbounded()
        && question == Question::Exactly
        && survey.has_listed_goals
        && steps >= MEET_FROM;
    let stepping = if meets { Plan::MeetInTheMiddle } else { Plan::Step };
    match &survey.network {
        _ if survey.is_ruled_out => return Ok(Plan::Zero),
        None if survey.is_graded => return Ok(Plan::Layers),
        None if survey.is_affordable => return Ok(stepping(View::Board)),
        None => {}
        Some(network) => {
            if let Some(plan) = shortcut(survey, network, job)? {
                return Ok(plan);
            }
        }
    }
    let (view, mut cost) = survey.cheaper(steps, arithmetic, budget);
    cost.work /= if meets { 2.0 } else { 1.0 };
    let (plan, cost) = match by_recurrence(survey, job, budget) {
        Some((plan, jumping)) if jumping.rank(budget) <= cost.rank(budget) => (plan, jumping),
        _ => (stepping(view), cost),
    };
    cost.check(arithmetic, budget).map(|()| plan)
}

/// What the shape of the network settles.
fn shortcut(survey: &Survey, network: &Network, job: Job) -> Result<Option<Plan>> {
    let has_one_length = matches!(job.question, Question::Exactly | Question::Table);
    if network.order.is_empty() || has_one_length && !network.may_end_after(job.steps) {
        return Ok(Some(Plan::Zero));
    }
    if job.question == Question::AtMost
        && network.longest_walk().is_some_and(|longest| longest <= job.steps)
    {
        return Ok(Some(Plan::Topological));
    }
    match (job.question, job.arithmetic.cap(), &survey.growth) {
        (Question::Exactly | Question::AtMost, Some(cap), Some(Growth::Exponential))
            if growth::proved_bits(network, job.steps) >= cap.bits as u128 =>
        {
            Err(cap.overflow())
        }
        _ => Ok(None),
    }
}

fn by_recurrence(survey: &Survey, job: Job, budget: &Budget) -> Option<(Plan, Estimate)> {
    let is_one_count = matches!(job.question, Question::Exactly | Question::AtMost);
    let terms = Terms::of(survey.network.as_ref().filter(|_| is_one_count)?, job)?;
    let arithmetic = job.arithmetic.uncapped();
    let (view, stepping) = survey.cheaper(terms.last(), arithmetic, budget);
    let growth = survey.bits_per_step(terms.last().max(1))? * terms.stride as f64;
    let bits = survey.bits_per_step(job.steps)? * job.steps as f64;
    let jumping =
        estimate::recurrence(terms.order, growth, job.steps / terms.stride, bits, arithmetic);
    Some((Plan::Recurrence(view, terms), stepping.plus(jumping)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::problem::Forgetting;
    use crate::{Board, Cell, Grid, Rule, from_fn, walks};

    #[test]
    fn only_a_large_graded_graph_is_forgotten() {
        let plan = |steps, moves: &[(i32, i32)]| {
            let rules = from_fn(|&(x, y): &(i32, i32), out| {
                out.extend(moves.iter().map(|(dx, dy)| ((), (x + dx, y + dy))))
            });
            let job = Job {
                steps,
                question: Question::Exactly,
                arithmetic: Arithmetic::modulo(97).unwrap(),
            };
            walks(&rules, (0, 0)).ask(|problem, budget| {
                problem.with_survey(job, Forgetting::Allowed, budget, |survey, _, budget| {
                    choose(survey, job, budget)
                })
            })
        };
        assert_eq!(plan(500, &[(1, 0), (0, 1)]), Ok(Plan::Layers));
        assert_eq!(plan(50, &[(1, 0), (0, 1)]), Ok(Plan::Step(View::Network)));
        assert_eq!(plan(500, &[(1, 0), (0, 1), (1, 1)]), Ok(Plan::Step(View::Network)));
    }

    #[test]
    fn each_plan_is_chosen_where_it_is_best() {
        let plan = |side, rule, steps, question, arithmetic| {
            let board = Board::new(Grid::open(side, side).unwrap(), rule);
            let job = Job { steps, question, arithmetic };
            let to_goal = walks(&board, Cell::new(0, 0)).to(&Cell::new(7, 7));
            to_goal.ask(|problem, budget| {
                problem.with_survey(job, Forgetting::Never, budget, |survey, _, budget| {
                    choose(survey, job, budget)
                })
            })
        };
        let (modular, exact) = (Arithmetic::modulo(97).unwrap(), Arithmetic::UNBOUNDED);
        let knight = |side, steps, arithmetic| {
            plan(side, Rule::knight(), steps, Question::Exactly, arithmetic)
        };
        assert_eq!(knight(9, 10, exact), Ok(Plan::Step(View::Board)));
        assert_eq!(knight(9, 11, exact), Ok(Plan::Zero));
        assert_eq!(knight(100, 1000, exact), Ok(Plan::MeetInTheMiddle(View::Board)));
        let terms = Terms { first: 0, stride: 2, order: 41 };
        assert_eq!(knight(9, 1 << 60, modular), Ok(Plan::Recurrence(View::Board, terms)));
        let diagonal =
            plan(800, Rule::offsets([(1, 1), (-1, -1)]), 4000, Question::Series, modular);
        assert_eq!(diagonal, Ok(Plan::Step(View::Network)));
        let onward = Rule::offsets([(1, 0), (0, 1), (1, 1)]);
        assert_eq!(plan(9, onward, 1 << 60, Question::AtMost, exact), Ok(Plan::Topological));
    }
}
