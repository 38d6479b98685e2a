//! The three questions about a problem: how many paths, which is best, and which there are.

use dashu_int::UBig;

use super::colours::Colours;
use super::diagram::Diagram;
use super::dp::{Frontier, Machine, tally};
use super::network::{Arc, Network};
use super::plan::{Plan, Question, carry_out, rank};
use super::problem::{Problem, Shape, rotate};
use super::{backtrack, halves, warnsdorff};
use crate::limits::{Allowance, Budget};
use crate::number::Arithmetic;
use crate::store::Id;
use crate::{Error, Result};

/// The heuristic is given this much work, of a second or two, and this much more for each move.
const HEURISTIC_WORK: f64 = 3e8;
const HEURISTIC_WORK_PER_MOVE: f64 = 100.0;

/// The number of paths; or for [`Shape::AtMost`] the number of each length, less some zeros at the end.
pub fn count(problem: &Problem, arithmetic: Arithmetic, budget: &mut Budget) -> Result<Vec<UBig>> {
    let Some(network) = network(problem, budget)? else { return Ok(Vec::new()) };
    let estimates = rank(&network, Question::Count(arithmetic), budget)?;
    carry_out(estimates, budget, |plan, budget| {
        count_by(plan, (problem, &network), arithmetic, budget)
    })
}

pub fn count_by(
    plan: &Plan,
    (problem, network): (&Problem, &Network),
    arithmetic: Arithmetic,
    budget: &mut Budget,
) -> Result<Vec<UBig>> {
    let lengths = problem.shape.most_moves().map(|moves| moves.min(network.moves()) as usize + 1);
    let mut counts = match (plan, problem.shape) {
        (Plan::Backtrack, _) => {
            backtrack::count(network, budget)?.into_iter().map(UBig::from).collect()
        }
        (&Plan::MeetInTheMiddle { tail }, shape) => {
            let first = if let Shape::Exactly(moves) = shape { moves as usize } else { 0 };
            let counts = halves::count(problem, first..lengths.unwrap_or(0), tail, budget)?;
            return Ok(counts.into_iter().map(UBig::from).collect());
        }
        _ => with_machine(plan, network, budget, |machine, budget| {
            tally::count(machine, lengths, arithmetic, budget)
        })?,
    };
    Ok(match problem.shape {
        Shape::AtMost(_) => counts,
        Shape::Exactly(moves) => Vec::from_iter(counts.get_mut(moves as usize).map(std::mem::take)),
        Shape::ClosedTour => vec![counts.into_iter().sum::<UBig>() * problem.starts],
        Shape::AnyLength | Shape::OpenTour => vec![counts.into_iter().sum()],
    })
}

/// The nodes of a tour, or of a path with the greatest gain.
pub fn best(problem: &Problem, budget: &mut Budget) -> Result<Option<Vec<Id>>> {
    let colours = Colours::of(problem, budget)?;
    if colours.as_ref().is_some_and(|colours| !colours.allow(problem)) {
        return Ok(None);
    }
    let is_tour = problem.shape.is_tour();
    let moves = (problem.nodes() + problem.graph.edges()) as f64;
    let most_work = HEURISTIC_WORK + HEURISTIC_WORK_PER_MOVE * moves;
    let guess = |attempts, work: f64, budget: &mut Budget| {
        let find = |side: &mut Budget| {
            side.scoped(|side| warnsdorff::find(problem, colours.as_ref(), attempts, side))
        };
        let found =
            budget.probe(Allowance { work: work.min(most_work) as u64, ..Allowance::ALL }, find)?;
        Ok::<_, Error>(found.ok().flatten())
    };
    if is_tour && let Some(tour) = guess(0..1, most_work, budget)? {
        return Ok(Some(tour));
    }
    let Some(network) = Network::of(problem, budget)? else { return Ok(None) };
    let estimates = rank(&network, Question::Best, budget)?;
    let work = estimates[0].work / if is_tour { 2.0 } else { 16.0 };
    if problem.gains.is_empty()
        && work > 20.0 * moves
        && let Some(path) = guess(usize::from(is_tour)..usize::MAX, work, budget)?
    {
        return Ok(Some(path));
    }
    let arcs = carry_out(estimates, budget, |plan, budget| best_by(plan, &network, budget))?;
    Ok(arcs.map(|arcs| trace(&network, arcs, 0)))
}

pub fn best_by(plan: &Plan, network: &Network, budget: &mut Budget) -> Result<Option<Vec<Arc>>> {
    match plan {
        Plan::Backtrack => backtrack::best(network, budget),
        _ => with_machine(plan, network, budget, |machine, budget| {
            tally::best(machine, network.addition, budget)
        }),
    }
}

/// The nodes of the path with these arcs. A closed tour begins at `start`.
pub fn trace(network: &Network, arcs: Vec<Arc>, start: Id) -> Vec<Id> {
    let mut nodes = network.trace(arcs);
    if network.shape == Shape::ClosedTour {
        rotate(&mut nodes, start);
    }
    nodes
}

pub fn list(problem: &Problem, budget: &mut Budget) -> Result<Option<(Network, Diagram)>> {
    let Some(network) = network(problem, budget)? else { return Ok(None) };
    let estimates = rank(&network, Question::List, budget)?;
    let diagram = carry_out(estimates, budget, |plan, budget| list_by(plan, &network, budget))?;
    Ok(diagram.map(|diagram| (network, diagram)))
}

pub fn list_by(plan: &Plan, network: &Network, budget: &mut Budget) -> Result<Option<Diagram>> {
    let length = network.shape.most_moves().map(|moves| moves as usize);
    match plan {
        Plan::Backtrack => backtrack::diagram(network, budget),
        _ => with_machine(plan, network, budget, |machine, budget| {
            tally::diagram(machine, length, budget)
        }),
    }
}

/// The network, unless that or the colours show that there is no path.
pub fn network(problem: &Problem, budget: &mut Budget) -> Result<Option<Network>> {
    let is_too_long =
        matches!(problem.shape, Shape::Exactly(moves) if moves >= problem.nodes() as u64);
    if is_too_long || Colours::of(problem, budget)?.is_some_and(|colours| !colours.allow(problem)) {
        return Ok(None);
    }
    Network::of(problem, budget)
}

fn with_machine<T>(
    plan: &Plan,
    network: &Network,
    budget: &mut Budget,
    run: impl FnOnce(&dyn Machine, &mut Budget) -> Result<T>,
) -> Result<T> {
    match plan {
        Plan::Frontier(order) => run(&Frontier::new(network, order, budget)?, budget),
        Plan::Subsets(subsets) => run(subsets, budget),
        Plan::Backtrack | Plan::MeetInTheMiddle { .. } => {
            unreachable!("these plans have no machine")
        }
    }
}
