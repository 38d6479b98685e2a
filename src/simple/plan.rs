//! Choosing a method by its estimated cost, and falling back on the next where the estimate was wrong.

use super::backtrack;
use super::dp::{Order, OrderSearch, Subsets};
use super::network::Network;
use super::problem::{Problem, Shape};
use crate::limits::{Allowance, Budget};
use crate::number::Arithmetic;
use crate::{Error, Resource, Result};

pub const ADVICE: &str = "ask about shorter paths or a narrower board or graph";
/// The work, of under a second, that is risked on a plan whose estimate is past the limits.
const TRIAL: u64 = 150_000_000;
/// A plan is dropped without a trial if its estimate is this many times that.
const HOPELESS: f64 = 1e9;
/// Fewer states in a layer than this are no sign of an explosion.
const NARROW: u64 = 4_000;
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
    /// An exact count has so many `words`.
    fn of(question: Question, network: &Network, words: usize) -> Self {
        let lengths =
            network.shape.most_moves().map_or(1.0, |moves| 1.0 + moves.min(network.moves()) as f64);
        let (words, kept_bytes) = match question {
            Question::Count(Arithmetic::Exact { .. }) => (lengths * words as f64, 0.0),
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
    let mut prices = Prices::of(question, network, 1 + network.edges() / EDGES_PER_WORD);
    let frontier_work = |order: &Order, prices: &Prices| {
        TRANSITIONS_PER_STATE * prices.work * order.states + 100.0 * size
    };
    let orders = OrderSearch::new(network, budget)?;

    let moves = network
        .shape
        .most_moves()
        .filter(|&moves| moves >= 2 && matches!(question, Question::Count(_)));
    // A tree of paths need only be measured for as long as it might beat the frontier.
    let to_beat =
        if orders.best.is_too_wide { ENOUGH } else { frontier_work(&orders.best, &prices) };
    let enough = (to_beat * if moves.is_some() { 4.0 * PATHS_PER_UNIT } else { 4.0 }).min(ENOUGH);
    let prefixes = backtrack::estimate(network, question, enough, budget)?;
    if prefixes <= enough.min(u64::MAX as f64) {
        prices = Prices::of(question, network, 1);
    }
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
    let order = orders.finish(TRANSITIONS_PER_STATE * prices.work, rival, budget)?;
    let bytes = order.peak * (4.0 + prices.row_bytes) + 2.0 * order.states * prices.kept_bytes;
    let work = frontier_work(&order, &prices);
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
    let mut queue =
        Vec::from_iter(estimates.iter().filter_map(|estimate| Attempt::first(estimate, budget)));
    while let Some(next) =
        (0..queue.len()).min_by(|&a, &b| queue[a].turn(budget).total_cmp(&queue[b].turn(budget)))
    {
        let attempt = queue.remove(next);
        let rival = queue.iter().map(|other| other.turn(budget)).reduce(f64::min);
        // A side question gets half of the work that is left at most, so a plan that needs more gets no second try.
        let work = match rival {
            _ if attempt.is_trial => TRIAL as f64,
            Some(rival) if 4.0 * attempt.work < budget.work_left() as f64 => {
                rival.max(PATIENCE * attempt.work)
            }
            _ => return budget.scoped(|budget| run(attempt.plan, budget)),
        };
        let allowance = Allowance { work: work as u64, ..Allowance::ALL };
        match budget.probe(allowance, |side| side.scoped(|side| run(attempt.plan, side)))? {
            Err(Error::Limit { resource: Resource::Work, progress, .. }) => {
                // A trial that is still narrow after so much work is only long, and its estimate was wrong.
                let is_narrow =
                    matches!(attempt.plan, Plan::Frontier(_)) && progress.states < NARROW;
                let has_work_left = 2.0 * work < budget.work_left() as f64;
                let goes_on = !attempt.is_trial || is_narrow && has_work_left;
                queue.extend(goes_on.then_some(Attempt {
                    work: 2.0 * work,
                    is_trial: false,
                    ..attempt
                }));
            }
            Err(limit @ (Error::Limit { .. } | Error::Refused { .. })) => {
                // The allocator may keep what was freed, so no second plan gets to fill the memory.
                queue.retain(|other| {
                    matches!(other.plan, Plan::Backtrack | Plan::MeetInTheMiddle { .. })
                });
                failure = if attempt.is_trial { failure } else { Some(limit) };
            }
            answer => return answer,
        }
    }
    Err(failure.unwrap_or_else(|| budget.exceeded(Resource::Work)))
}

/// A plan that waits for its turn.
struct Attempt<'a> {
    plan: &'a Plan<'a>,
    work: f64,
    /// Whether its estimate is past the limits, so that it is only tried in case that is far too high.
    is_trial: bool,
}

impl<'a> Attempt<'a> {
    fn first(estimate: &'a Estimate, budget: &Budget) -> Option<Self> {
        let (plan, work) = (estimate.plan.as_ref()?, estimate.work);
        (work < HOPELESS * TRIAL as f64 || estimate.check(budget).is_ok()).then(|| Self {
            plan,
            work,
            is_trial: estimate.check(budget).is_err(),
        })
    }

    /// A trial comes before a plan beside which it costs little, or that might leave no work for it.
    fn turn(&self, budget: &Budget) -> f64 {
        let trials = (PATIENCE * TRIAL as f64).min(budget.work_left() as f64 / (4.0 * PATIENCE));
        if self.is_trial { trials + self.work.ln() } else { self.work }
    }
}

/// Refuses a problem if this part of it is hopeless already. A tour is taken to be as hard as any path.
pub fn check_part(mut part: Problem, budget: &mut Budget) -> Result<()> {
    let mut question = Question::Count(Arithmetic::modulo(2)?);
    if part.shape.most_moves().is_none() {
        (part.shape, question) = (Shape::AnyLength, Question::Best);
    }
    let Some(network) = Network::of(&part, budget)? else { return Ok(()) };
    let cheapest = rank(&network, question, budget)?.swap_remove(0);
    if cheapest.work > HOPELESS * TRIAL as f64 { cheapest.check(budget) } else { Ok(()) }
}
