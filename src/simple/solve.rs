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
    let guess_tour =
        |attempts, side: &mut Budget| warnsdorff::find(problem, colours.as_ref(), attempts, side);
    if is_tour && let Some(tour) = within(most_work, budget, |side| guess_tour(0..1, side))? {
        return Ok(Some(tour));
    }
    let Some(network) = Network::of(problem, budget)? else { return Ok(None) };
    let estimates = rank(&network, Question::Best, budget)?;
    let work = most_work.min(estimates[0].work / if is_tour { 2.0 } else { 16.0 });
    if problem.gains.is_empty() && work > 20.0 * moves {
        let guess = |side: &mut Budget| match is_tour {
            true => guess_tour(1..usize::MAX, side),
            false => guess_longest(problem, &network, side),
        };
        if let Some(path) = within(work, budget, guess)? {
            return Ok(Some(path));
        }
    }
    let mut arcs = carry_out(estimates, budget, |plan, budget| best_by(plan, &network, budget));
    if let Err(Error::Refused { advice, .. }) = &mut arcs
        && is_tour
    {
        *advice = "the heuristic found no tour, but there may be one; try another start or a smaller board";
    }
    Ok(arcs?.map(|arcs| trace(&network, arcs, 0)))
}

/// What a heuristic finds with so much `work`.
fn within<T>(
    work: f64,
    budget: &mut Budget,
    guess: impl FnOnce(&mut Budget) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let found = budget
        .probe(Allowance { work: work as u64, ..Allowance::ALL }, |side| side.scoped(guess))?;
    Ok(found.ok().flatten())
}

/// A path that is as long as the colours allow in the largest part of the network, which proves it the longest.
pub fn guess_longest(
    problem: &Problem,
    network: &Network,
    budget: &mut Budget,
) -> Result<Option<Vec<Id>>> {
    let (nodes, elsewhere) = network.largest_part(budget)?;
    let part = problem.restricted(&nodes, budget)?;
    if part.starts == 0 || part.goals.is_empty() {
        return Ok(None);
    }
    let colours = Colours::of(&part, budget)?;
    let found = warnsdorff::find(&part, colours.as_ref(), 0..usize::MAX, budget)?;
    let longest = found.filter(|path| path.len() >= elsewhere);
    Ok(longest.map(|path| path.into_iter().map(|node| nodes[node as usize]).collect()))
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
