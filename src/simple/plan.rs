//! Choosing a method by its estimated cost, and falling back on the next where the estimate was wrong.

use super::backtrack;
use super::dp::{Order, OrderSearch, Subsets};
use super::network::Network;
use super::problem::{Problem, Shape};
use crate::limits::{Allowance, Budget};
use crate::number::Arithmetic;
use crate::{Error, Resource, Result};

pub const ADVICE: &str = "take fewer moves or a narrower board";
/// The work, of under a second, that is risked on a plan whose estimate is past the limits.
const TRIAL: u64 = 150_000_000;
/// A plan is dropped without a trial if its estimate is this many times that.
const HOPELESS: f64 = 1e9;
/// A plan that has a rival is cut short at this many times its estimate.
const PATIENCE: f64 = 8.0;
/// About the tails from one junction that keep their bits in the cache.
const TAILS: f64 = 1e5;
/// What meeting in the middle counts for one unit of work.
const PATHS_PER_UNIT: f64 = 1000.0;
const TRANSITIONS_PER_STATE: f64 = 2.5;
/// A count of paths grows by about a word for so many edges.
const EDGES_PER_WORD: usize = 200;
/// No budget is this large, so nothing past it needs to be known.
const ENOUGH: f64 = 1e24;

#[derive(Clone, Copy)]
pub enum Question {
    Count(Arithmetic),
    Best,
    List,
}

pub enum Plan<'a> {
    Backtrack,
    /// Only for counts by length. The tail has so many moves.
    MeetInTheMiddle {
        tail: usize,
    },
    Frontier(Order),
    Subsets(Subsets<'a>),
}

pub struct Estimate<'a> {
    /// `None` where the method cannot be run, and the estimate only says why.
    pub plan: Option<Plan<'a>>,
    pub work: f64,
    bytes: f64,
}

impl Estimate<'_> {
    /// Estimates are rough, so only one well past the limits is refused.
    fn check(&self, budget: &Budget) -> Result<()> {
        budget.check_estimate(self.work / 2.0, self.bytes / 2.0, ADVICE)
    }
}

/// What a state and a transition of a dynamic programme cost, for the rows that a question needs.
struct Prices {
    work: f64,
    row_bytes: f64,
    /// What stays in a diagram.
    kept_bytes: f64,
}

impl Prices {
    fn of(question: Question, network: &Network) -> Self {
        let lengths =
            network.shape.most_moves().map_or(1.0, |moves| 1.0 + moves.min(network.moves()) as f64);
        let (words, kept_bytes) = match question {
            Question::Count(Arithmetic::Exact { .. }) => {
                (lengths * (1 + network.edges() / EDGES_PER_WORD) as f64, 0.0)
            }
            Question::Count(_) => (lengths, 0.0),
            Question::List => (lengths, 8.0 * lengths),
            Question::Best => (4.0, 0.0),
        };
        Self { work: 1.0 + words / 4.0, row_bytes: 8.0 * words, kept_bytes }
    }
}

/// The plans that are worth a thought, cheapest first.
pub fn rank<'a>(
    network: &'a Network,
    question: Question,
    budget: &mut Budget,
) -> Result<Vec<Estimate<'a>>> {
    let size = (network.len() + 2 * network.edges()) as f64;
    let prices = Prices::of(question, network);
    let per_state = TRANSITIONS_PER_STATE * prices.work;
    let frontier_work = |order: &Order| per_state * order.states + 100.0 * size;
    let orders = OrderSearch::new(network, budget)?;

    let moves = network
        .shape
        .most_moves()
        .filter(|&moves| moves >= 2 && matches!(question, Question::Count(_)));
    // A tree of paths need only be measured for as long as it might beat the frontier.
    let to_beat = if orders.best.is_too_wide { ENOUGH } else { frontier_work(&orders.best) };
    let enough = (to_beat * if moves.is_some() { 4.0 * PATHS_PER_UNIT } else { 4.0 }).min(ENOUGH);
    let prefixes = backtrack::estimate(network, question, enough, budget)?;
    let mut estimates = Vec::new();
    if prefixes <= enough || enough == ENOUGH {
        let bytes = if let Question::List = question { 16.0 * prefixes } else { 0.0 };
        let work = prefixes * (2.0 + size / network.len() as f64);
        estimates.push(Estimate { plan: Some(Plan::Backtrack), work, bytes });
        estimates.extend(moves.map(|moves| meeting(moves as f64, prefixes, size)));
    }
    if let Some(subsets) = Subsets::new(network, budget)? {
        let bytes =
            subsets.peak * (16.0 + prices.row_bytes) + subsets.transitions * prices.kept_bytes;
        let work = subsets.transitions * (8.0 + prices.work) + 20.0 * size;
        estimates.push(Estimate { plan: Some(Plan::Subsets(subsets)), work, bytes });
    }
    let rival =
        estimates.iter().map(|estimate| estimate.work).fold(budget.work_left() as f64, f64::min);
    let order = orders.finish(per_state, rival, budget)?;
    let bytes = order.peak * (4.0 + prices.row_bytes) + 2.0 * order.states * prices.kept_bytes;
    let work = frontier_work(&order);
    estimates.push(Estimate {
        plan: (!order.is_too_wide).then_some(Plan::Frontier(order)),
        work,
        bytes,
    });

    estimates.sort_by(|a, b| a.work.total_cmp(&b.work));
    Ok(estimates)
}

/// Meeting in the middle, where backtracking would extend so many `prefixes` in a network of this `size`.
fn meeting<'a>(moves: f64, prefixes: f64, size: f64) -> Estimate<'a> {
    let tail = (moves * TAILS.ln() / prefixes.max(TAILS).ln()).min(0.45 * moves).round().max(1.0);
    let heads = prefixes.powf(1.0 - tail / moves);
    let listing = (size * prefixes / heads).min(4.0 * prefixes);
    let work = prefixes / PATHS_PER_UNIT + 20.0 * heads + listing + size * moves;
    Estimate { plan: Some(Plan::MeetInTheMiddle { tail: tail as usize }), work, bytes: 0.0 }
}

/// Runs the plans, cheapest first, until one succeeds.
pub fn carry_out<T>(
    estimates: Vec<Estimate>,
    budget: &mut Budget,
    mut run: impl FnMut(&Plan, &mut Budget) -> Result<T>,
) -> Result<T> {
    let mut failure = estimates.iter().find_map(|estimate| estimate.check(budget).err());
    let runnable =
        estimates.iter().filter_map(|estimate| Some((estimate, estimate.plan.as_ref()?)));
    let (affordable, doubtful): (Vec<_>, Vec<_>) =
        runnable.partition(|(estimate, _)| estimate.check(budget).is_ok());
    let mut queue =
        Vec::from_iter(affordable.into_iter().map(|(estimate, plan)| (estimate.work, plan)));
    let mut try_within = |plan, work, budget: &mut Budget| {
        budget
            .probe(Allowance { work, ..Allowance::ALL }, |side| side.scoped(|side| run(plan, side)))
    };
    while queue.len() > 1 {
        let (work, plan) = queue.remove(0);
        let allowance = (PATIENCE * work).max(queue[0].0);
        let is_last_chance = 2.0 * allowance > budget.work_left() as f64;
        if is_last_chance {
            queue = vec![(work, plan)];
            break;
        }
        match try_within(plan, allowance as u64, budget)? {
            Err(Error::Limit { resource: Resource::Work, .. }) => {
                queue.insert(
                    queue.partition_point(|&(other, _)| other <= allowance),
                    (allowance, plan),
                );
            }
            Err(Error::Limit { .. } | Error::Refused { .. }) => {}
            answer => return answer,
        }
    }
    if let [(_, plan)] = queue[..] {
        return budget.scoped(|budget| run(plan, budget));
    }
    for (_, plan) in
        doubtful.into_iter().filter(|(estimate, _)| estimate.work < HOPELESS * TRIAL as f64)
    {
        match try_within(plan, TRIAL, budget)? {
            Err(limit @ Error::Limit { .. }) => failure = failure.or(Some(limit)),
            answer => return answer,
        }
    }
    Err(failure.unwrap_or_else(|| budget.exceeded(Resource::Work)))
}

/// Refuses a problem if this part of it is hopeless already.
pub fn check_part(part: &Problem, budget: &mut Budget) -> Result<()> {
    let Some(network) = Network::of(part, budget)? else { return Ok(()) };
    let question = match part.shape {
        Shape::AnyLength => Question::Best,
        _ => Question::Count(Arithmetic::modulo(2)?),
    };
    let cheapest = rank(&network, question, budget)?.swap_remove(0);
    if cheapest.work > HOPELESS * TRIAL as f64 { cheapest.check(budget) } else { Ok(()) }
}
