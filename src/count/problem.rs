//! From a move set's states to the numbers that counting works on, and back.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::layers::{Reason, or_by_layers};
use super::plan::{self, Job, Plan, Question};
use super::run::{Answer, heap_bytes, run};
use super::stepping::Place;
use super::survey::{Exploring, OnBoard, Survey};
use crate::digraph::{Explorer, no_data};
use crate::limits::{Allowance, Budget};
use crate::query::{Goal, Query};
use crate::stencil::{Frame, Point};
use crate::store::HeapEstimate;
use crate::traverse::Threads;
use crate::{Error, MoveSet, Result};

/// A graph of so many states and moves, a few milliseconds of exploring, may be worth doing without.
pub const LARGE_GRAPH: usize = 1 << 17;
/// A count that is refused is tried from each start alone, if they are no more than these.
const FEW_STARTS: usize = 16;

/// A table that is refused is tried to each end alone, if they are no more than these.
const FEW_ENDS: usize = 512;

pub struct Problem<'a, R: MoveSet + ?Sized> {
    pub query: &'a Query<'a, R>,
    /// Those of the first starts, which are distinct.
    pub multiplicities: &'a [u64],
    pub goal: Goal<'a, R::State>,
    pub threads: Threads<R>,
}

/// Whether a count may do without its graph.
#[derive(Clone, Copy, PartialEq)]
pub enum Forgetting {
    Allowed,
    Never,
}

type Starts<S> = Vec<(S, u64)>;

impl<R: MoveSet + ?Sized> Problem<'_, R> {
    #[inline]
    pub fn solve(&self, job: Job, budget: &mut Budget) -> Result<Answer<R::State>> {
        self.probe_overflow(job, budget)?;
        if job.question != Question::Table {
            return self.solve_in_groups(job, budget);
        }
        match attempt(budget, |budget| self.solve_in_groups(job, budget)) {
            Err(refusal @ Error::Refused { .. }) => {
                self.solve_each_end(job, budget)?.ok_or(refusal)
            }
            answer => answer,
        }
    }

    /// A table takes every step, but one count can jump. `None` if too many states may have a count.
    #[cold]
    fn solve_each_end(&self, job: Job, budget: &mut Budget) -> Result<Option<Answer<R::State>>> {
        let find_ends = |budget: &mut Budget| {
            let (states, mut network, _) = self.explore(job.steps, no_data, budget)?;
            network.find_transients(budget)?;
            let ends = network.ends_after(job.steps).take(FEW_ENDS + 1);
            Ok(Vec::from_iter(ends.map(|end| states[end as usize].clone())))
        };
        let allowance = Allowance { states: 1 << 22, ..Allowance::ALL };
        let ends = budget.probe(allowance, |side| side.scoped(find_ends))?;
        let Some(ends) = ends.ok().filter(|ends| ends.len() <= FEW_ENDS) else { return Ok(None) };
        let mut answer = Answer::default();
        for end in ends {
            let to_end = Problem { goal: Goal::at(&end), ..*self };
            let job = Job { question: Question::Exactly, ..job };
            let count = job
                .arithmetic
                .reduce(budget.scoped(|budget| to_end.solve_in_groups(job, budget))?.total);
            budget.add_memory(heap_bytes(&count))?;
            if !count.is_zero() {
                answer.table.push((end, count));
            }
        }
        Ok(Some(answer))
    }

    /// Counts add up over the starts, and apart these may be far easier: distant ones have small frames,
    /// and those on different cycles short recurrences.
    #[inline]
    pub fn solve_in_groups(&self, job: Job, budget: &mut Budget) -> Result<Answer<R::State>> {
        if self.query.starts.len() == 1 {
            return self.solve_together(job, budget);
        }
        if let Some(halves) = self.distant_halves(job.steps) {
            return self.sum(halves, job, budget);
        }
        match attempt(budget, |budget| self.solve_together(job, budget)) {
            Err(Error::Refused { .. }) if self.query.starts.len() <= FEW_STARTS => {
                let alone = self.distinct_starts().into_iter().map(|start| vec![start]);
                self.sum(alone.collect(), job, budget)
            }
            answer => answer,
        }
    }

    #[inline]
    fn solve_together(&self, job: Job, budget: &mut Budget) -> Result<Answer<R::State>> {
        if self.query.layout().is_some() {
            return self
                .solve_by_plan(job, Forgetting::Never, budget)
                .map(Option::unwrap_or_default);
        }
        attempt(budget, |budget| {
            let mut outcome =
                budget.scoped(|budget| self.solve_by_plan(job, Forgetting::Allowed, budget));
            if let Ok(None) = outcome {
                outcome =
                    budget.scoped(|budget| self.solve_by_plan(job, Forgetting::Never, budget));
            }
            or_by_layers(outcome.map(Option::unwrap_or_default), || {
                self.solve_by_layers(job, Reason::Memory, budget)
            })
        })
    }

    /// `None` if the plan was to count by layers, and they gave up.
    #[inline]
    fn solve_by_plan(
        &self,
        job: Job,
        forgetting: Forgetting,
        budget: &mut Budget,
    ) -> Result<Option<Answer<R::State>>> {
        self.with_survey(job, forgetting, budget, |survey, states, budget| {
            let plan = plan::choose(survey, job, budget)?;
            if plan == Plan::Layers {
                return self.solve_by_layers(job, Reason::Speed, budget);
            }
            let Answer { total, series, table } = run(plan, survey, job, budget)?;
            let state = |place| match (place, self.query.layout()) {
                (Place::Node(node), _) => states[node as usize].clone(),
                (Place::Cell(point), layout) => {
                    layout.expect("cells come from a board").state(point)
                }
            };
            if table.is_empty() {
                return Ok(Some(Answer { total, series, table: Vec::new() }));
            }
            let sample = states.last().unwrap_or(&self.query.starts[0]);
            budget.add_memory(HeapEstimate::of_many(sample, table.len()))?;
            budget.add_memory(size_of_val(&table[..]) as u64)?;
            let table = table.into_iter().map(|(place, count)| (state(place), count)).collect();
            Ok(Some(Answer { total, series, table }))
        })
    }

    /// Hands `then` what the moves look like, and the states of its network if it has one.
    #[inline]
    pub fn with_survey<T>(
        &self,
        job: Job,
        forgetting: Forgetting,
        budget: &mut Budget,
        then: impl FnOnce(&Survey, &[R::State], &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let layout = self.query.layout();
        let points = |states: &[R::State]| {
            let mut points = SmallVec::<Point, 1>::new();
            if let Some(layout) = layout {
                states.iter().for_each(|state| points.push(layout.point(state)));
            }
            points
        };
        let (starts, goals) =
            (points(&self.query.starts), points(self.goal.listed().unwrap_or_default()));
        let is_goal = |&point: &Point| match (self.goal, layout) {
            (Goal::Where(is_goal), Some(layout)) => is_goal(&layout.state(point)),
            _ => true,
        };
        let goal = match self.goal {
            Goal::Anywhere => Goal::Anywhere,
            Goal::AnyOf(_) => Goal::AnyOf(&goals[..]),
            Goal::Where(_) => Goal::Where(&is_goal),
        };
        let board = layout.and_then(|layout| {
            OnBoard::new(layout.stencil(), &starts, self.multiplicities, goal, job.steps)
        });
        let mut survey =
            Survey::new(board, goal.listed().is_some(), self.query.rules_out(self.goal));

        let explore = |budget: &mut Budget| self.explore(job.steps, no_data, budget);
        let explored = match survey.exploring(job, budget) {
            Exploring::Needless => return then(&survey, &[], budget),
            Exploring::Required if forgetting == Forgetting::Never => Some(explore(budget)?),
            Exploring::Required => {
                let before = budget.memory_left();
                let mut explorer = Explorer::new(self.query, self.threads, no_data, budget)?;
                explorer.explore(job.steps, LARGE_GRAPH, budget)?;
                survey.is_graded = explorer.search.is_short_of(job.steps) && explorer.is_graded();
                if survey.is_graded {
                    drop(explorer);
                    budget.release_memory(before - budget.memory_left());
                    return then(&survey, &[], budget);
                }
                Some(self.explore_on(explorer, job.steps, budget)?)
            }
            Exploring::Trial(allowance) => match budget.probe(allowance, explore)? {
                Err(Error::Limit { .. } | Error::Refused { .. }) => None,
                explored => Some(explored?),
            },
        };
        let Some((states, network, _)) = explored else { return then(&survey, &[], budget) };
        survey.add_network(network, job, budget)?;
        then(&survey, &states, budget)
    }

    /// Pairs the starts, in their order, with their multiplicities.
    pub fn weighted<T>(&self, starts: impl Iterator<Item = T>) -> Vec<(T, u64)> {
        starts.zip(self.multiplicities.iter().copied().chain(std::iter::repeat(1))).collect()
    }

    fn distinct_starts(&self) -> Starts<R::State> {
        let mut seen = HashSet::default();
        self.weighted(self.query.starts.iter().filter(|&start| seen.insert(start)).cloned())
    }

    /// The starts on the two sides of the middle, if their frames are mostly apart.
    fn distant_halves(&self, steps: u64) -> Option<Vec<Starts<R::State>>> {
        let layout = self.query.layout()?;
        let points: Vec<Point> =
            self.query.starts.iter().map(|start| layout.point(start)).collect();
        let cells = |starts: &[Point]| {
            Frame::new(layout.stencil(), starts, None, steps).map(|frame| frame.cells())
        };
        let range = |axis: fn(&Point) -> i64| {
            Some((points.iter().map(axis).min()?, points.iter().map(axis).max()?))
        };
        let (x, y) = (range(|point| point.x)?, range(|point| point.y)?);
        let is_low = |point: Point| match x.1 - x.0 >= y.1 - y.0 {
            true => 2 * point.x < x.0 + x.1,
            false => 2 * point.y < y.0 + y.1,
        };
        let (low, high): (Vec<_>, Vec<_>) = points.iter().partition(|&&point| is_low(point));
        let alone = points.len() as f64 * (cells(low.get(..1)?)? + 1024.0);
        let apart = alone.min(cells(&low)? + cells(&high)? + 2048.0);
        (2.0 * apart < cells(&points)?).then(|| {
            let starts = self.distinct_starts().into_iter();
            let (low, high) = starts.partition(|(start, _)| is_low(layout.point(start)));
            vec![low, high]
        })
    }

    fn sum(
        &self,
        groups: Vec<Starts<R::State>>,
        job: Job,
        budget: &mut Budget,
    ) -> Result<Answer<R::State>> {
        let (mut sum, mut table) =
            (Answer::<R::State>::default(), HashMap::<_, dashu_int::UBig>::default());
        for group in groups {
            let (starts, multiplicities): (SmallVec<_, 1>, Vec<_>) = group.into_iter().unzip();
            let query = self.query.with_starts(starts);
            let part = Problem { query: &query, multiplicities: &multiplicities, ..*self };
            let part = budget.scoped(|budget| part.solve_in_groups(job, budget))?;
            budget.add_memory(part.bytes() + 2 * size_of_val(&part.table[..]) as u64)?;
            sum.total += part.total;
            sum.series.resize(part.series.len(), Default::default());
            sum.series.iter_mut().zip(part.series).for_each(|(sum, count)| *sum += count);
            for (state, count) in part.table {
                let known = table.entry(state).or_default();
                *known = job.arithmetic.reduce(count + &*known);
            }
        }
        sum.table = table.into_iter().filter(|(_, count)| !count.is_zero()).collect();
        Ok(sum)
    }
}

/// Runs `solve` and keeps only the memory of its answer, so that a refusal leaves room for another way.
fn attempt<S>(
    budget: &mut Budget,
    solve: impl FnOnce(&mut Budget) -> Result<Answer<S>>,
) -> Result<Answer<S>> {
    let answer = budget.scoped(solve)?;
    budget.add_memory(answer.bytes())?;
    Ok(answer)
}
