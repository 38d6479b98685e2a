//! In how many ways: counting walks.
//!
//! `problem` turns a query into a `survey` of its moves, `plan` names a method from the costs in `estimate`,
//! and `run` carries it out, by `stepping` or along a `recurrence`. Past `problem` there are no states,
//! only numbers. Where a graph would not fit or not pay, `layers` counts on the states themselves.

mod any_length;
mod estimate;
mod explore;
mod growth;
mod layers;
mod listing;
mod network;
mod overflow;
mod plan;
mod problem;
mod recurrence;
mod run;
mod stepping;
mod survey;
mod weights;

pub use recurrence::Recurrence;

use dashu_int::UBig;
use foldhash::{HashMap, HashSet};

use crate::derive::fieldwise;
use crate::limits::Budget;
use crate::move_set::{class_of, has_symmetry};
use crate::number::{Arithmetic, to_count};
use crate::query::{Goals, Query, query_face};
use crate::store::HeapEstimate;
use crate::traverse::Threads;
use crate::{Count, Error, MoveSet, Result, StateMap};
use plan::{Job, Question};
use problem::Problem;
use run::Answer;

/// The number of walks `T` that end in each state `S`, where that is not zero; see [`Walks::table`].
pub type CountTable<S, T> = StateMap<S, T>;

/// Starts a query about the walks from `start`.
///
/// A walk may revisit states and pass through its goal. Two moves to one state are two walks.
/// A count is exact or an error, and fails only when the answer itself does not fit its type.
///
/// ```
/// use moveset::{Board, Cell, Grid, Rule, walks};
///
/// let board = Board::new(Grid::open(9, 10)?, Rule::knight());
/// let to_goal = walks(&board, Cell::new(0, 0)).to(&Cell::new(7, 7));
/// assert_eq!(to_goal.count::<u64>(10)?, 515_813);
/// assert_eq!(to_goal.count_mod(10u64.pow(18), 1_000_000_007)?, 278_479_614);
/// # Ok::<(), moveset::Error>(())
/// ```
#[inline]
pub fn walks<R: MoveSet + ?Sized>(rules: &R, start: R::State) -> Walks<'_, R> {
    Walks::of(Query::new(rules, start))
}

/// A counting query; see [`walks`]. It can be asked more than one question.
#[must_use = "a query does nothing until it is asked a question"]
pub struct Walks<'r, R: MoveSet + ?Sized, F = fn(&<R as MoveSet>::State) -> bool> {
    query: Query<'r, R>,
    /// How many times each of the first starts counts. Any later one counts once.
    multiplicities: Vec<u64>,
    goals: Goals<R::State, F>,
    threads: Threads<R>,
}

fieldwise!(impl[R: MoveSet + ?Sized, F: Clone] Clone for Walks<'_, R, F> { query, multiplicities, goals, threads });

query_face!(Walks: MoveSet, F);

impl<'r, R: MoveSet + ?Sized> Walks<'r, R> {
    #[inline]
    fn of(query: Query<'r, R>) -> Self {
        Self { query, multiplicities: Vec::new(), goals: Goals::Anywhere, threads: Threads::ONE }
    }

    /// Starts a query from a population: the walks from each state count as many times as its number
    /// says, and the numbers of a repeated state add up.
    ///
    /// # Errors
    /// If no number is above zero, or those of one state add up past `u64`.
    ///
    /// ```
    /// use moveset::{Walks, from_fn};
    ///
    /// let fish = from_fn(|&timer: &u8, out| match timer {
    ///     0 => out.extend([((), 6), ((), 8)]),
    ///     _ => out.push((), timer - 1),
    /// });
    /// let school = Walks::from_multiset(&fish, [3, 4, 3, 1, 2].map(|timer| (timer, 1)))?;
    /// assert_eq!(school.count::<u64>(80)?, 5934);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn from_multiset(
        rules: &'r R,
        starts: impl IntoIterator<Item = (R::State, u64)>,
    ) -> Result<Self> {
        let mut places = HashMap::default();
        let (mut distinct, mut multiplicities) = (Vec::new(), Vec::<u64>::new());
        for (start, times) in starts.into_iter().filter(|&(_, times)| times > 0) {
            let place = *places.entry(start.clone()).or_insert(distinct.len());
            if place == distinct.len() {
                distinct.push(start);
                multiplicities.push(0);
            }
            let overflow =
                || Error::Invalid("the multiplicity of a start does not fit `u64`".into());
            multiplicities[place] =
                multiplicities[place].checked_add(times).ok_or_else(overflow)?;
        }
        Ok(Self { multiplicities, ..Self::of(Query::from_starts(rules, distinct.into_iter())?) })
    }
}

impl<'r, R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'r, R, F> {
    /// Counts only the walks that end at `goal`. With no goal a walk may end anywhere.
    #[inline]
    pub fn to(mut self, goal: &R::State) -> Self {
        self.goals = Goals::AnyOf([goal.clone()].into());
        self
    }

    /// Counts only the walks that end at any of `goals`. A repeated goal counts once.
    pub fn to_any(self, goals: &[R::State]) -> Self {
        Self { goals: Goals::AnyOf(goals.into()), ..self }
    }

    /// Counts only the walks that end where `is_goal` holds.
    pub fn to_where<G: Fn(&R::State) -> bool>(self, is_goal: G) -> Walks<'r, R, G> {
        let Self { query, multiplicities, threads, .. } = self;
        Walks { query, multiplicities, goals: Goals::Where(is_goal), threads }
    }

    /// As [`Bfs::parallel`](crate::Bfs::parallel), while the moves are explored.
    pub fn parallel(self) -> Self
    where
        R: Sync,
        R::State: Send + Sync,
        R::Move: Send,
    {
        Self { threads: Threads::many(), ..self }
    }

    /// The number of walks of exactly `steps` moves.
    ///
    /// # Errors
    /// If the answer does not fit `T`, or is past the limits, which is mostly known at once.
    #[inline]
    pub fn count<T: Count>(&self, steps: u64) -> Result<T> {
        self.total(steps, Question::Exactly, Arithmetic::of::<T>())
    }

    /// The number of walks of exactly `steps` moves, modulo any `modulus` but 0. On a finite move
    /// set the time grows only with the logarithm of `steps`.
    pub fn count_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        self.total(steps, Question::Exactly, Arithmetic::modulo(modulus)?)
    }

    /// The number of walks of at most `steps` moves, the walk of no moves included.
    pub fn count_at_most<T: Count>(&self, steps: u64) -> Result<T> {
        self.total(steps, Question::AtMost, Arithmetic::of::<T>())
    }

    /// [`count_at_most`](Self::count_at_most) modulo `modulus`.
    pub fn count_at_most_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        self.total(steps, Question::AtMost, Arithmetic::modulo(modulus)?)
    }

    /// The counts for 0, 1, …, `steps` moves, in one pass.
    ///
    /// ```
    /// use moveset::{from_fn, walks};
    ///
    /// let tightrope = from_fn(|&x: &u32, out| {
    ///     out.push("up", x + 1);
    ///     out.extend(x.checked_sub(1).map(|lower| ("down", lower)));
    /// });
    /// assert_eq!(walks(&tightrope, 0).to(&0).counts::<u32>(8)?, [1, 0, 1, 0, 2, 0, 5, 0, 14]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn counts<T: Count>(&self, steps: u64) -> Result<Vec<T>> {
        self.series(steps, Arithmetic::of::<T>())
    }

    /// [`counts`](Self::counts) modulo `modulus`.
    pub fn counts_mod(&self, steps: u64, modulus: u64) -> Result<Vec<u64>> {
        self.series(steps, Arithmetic::modulo(modulus)?)
    }

    /// For each state, or each goal if there are any, the walks of exactly `steps` moves that end
    /// there. Its time is linear in `steps`, unless those are too many and the ends are few.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, walks};
    ///
    /// let board = Board::new(Grid::open(8, 8)?, Rule::king());
    /// let table = walks(&board, Cell::new(0, 0)).table::<u32>(2)?;
    /// assert_eq!((table.len(), table.get(&Cell::new(0, 0))), (9, Some(&3)));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn table<T: Count>(&self, steps: u64) -> Result<CountTable<R::State, T>> {
        self.tabulate(steps, Arithmetic::of::<T>())
    }

    /// [`table`](Self::table) modulo `modulus`.
    pub fn table_mod(&self, steps: u64, modulus: u64) -> Result<CountTable<R::State, u64>> {
        self.tabulate(steps, Arithmetic::modulo(modulus)?)
    }

    /// Asks one question, with one budget.
    #[inline]
    fn ask<T>(&self, question: impl FnOnce(Problem<R>, &mut Budget) -> Result<T>) -> Result<T> {
        let goal = self.goals.goal();
        self.query.run(goal, |budget| {
            let classes =
                has_symmetry(self.query.rules).then(|| self.classes(budget)).transpose()?;
            let (query, multiplicities) = match &classes {
                Some(classes) => (&classes.query, &classes.multiplicities[..]),
                None => (&self.query, &self.multiplicities[..]),
            };
            question(Problem { query, multiplicities, goal, threads: self.threads }, budget)
        })
    }

    /// The starts with their multiplicities. One that is repeated counts only the first time.
    fn weighted_starts(&self) -> impl Iterator<Item = (&R::State, u64)> {
        let mut seen = HashSet::default();
        let distinct = self.query.starts.iter().filter(move |&start| seen.insert(start));
        distinct.zip(self.multiplicities.iter().copied().chain(std::iter::repeat(1)))
    }

    /// The classes of the starts, each as often as its members together.
    fn classes(&self, budget: &mut Budget) -> Result<Walks<'r, R>> {
        let Query { rules, starts, .. } = &self.query;
        budget.add_memory(3 * HeapEstimate::of_many(&starts[0], starts.len()))?;
        let class = |(start, times)| (class_of(*rules, start).into_owned(), times);
        Walks::from_multiset(*rules, self.weighted_starts().map(class))
    }

    #[inline]
    fn total<T: Count>(&self, steps: u64, question: Question, arithmetic: Arithmetic) -> Result<T> {
        let answer =
            self.ask(|problem, budget| problem.solve(Job { steps, question, arithmetic }, budget))?;
        to_count(arithmetic.reduce(answer.total))
    }

    fn series<T: Count>(&self, steps: u64, arithmetic: Arithmetic) -> Result<Vec<T>> {
        self.ask(|problem, budget| {
            let Answer { series, .. } =
                problem.solve(Job { steps, question: Question::Series, arithmetic }, budget)?;
            budget.add_array::<T>(series.len())?;
            let mut counts = Vec::with_capacity(series.len());
            for count in series {
                counts.push(convert(count, arithmetic, budget)?);
            }
            Ok(counts)
        })
    }

    fn tabulate<T: Count>(
        &self,
        steps: u64,
        arithmetic: Arithmetic,
    ) -> Result<CountTable<R::State, T>> {
        self.ask(|problem, budget| {
            let Answer { table, .. } =
                problem.solve(Job { steps, question: Question::Table, arithmetic }, budget)?;
            budget.add_array::<(R::State, T)>(table.len())?;
            let mut entries = Vec::with_capacity(table.len());
            for (state, count) in table {
                entries.push((state, convert(count, arithmetic, budget)?));
            }
            Ok(StateMap::new(entries))
        })
    }
}

#[inline]
fn convert<T: Count>(count: UBig, arithmetic: Arithmetic, budget: &mut Budget) -> Result<T> {
    budget.spend(count.as_words().len() as u64)?;
    to_count(arithmetic.reduce(count))
}
