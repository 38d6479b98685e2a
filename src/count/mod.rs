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

/// Starts a query that counts the walks from `start`.
///
/// A *walk* is any sequence of moves: it may revisit states and pass through its goal. Two different moves between
/// the same states make two walks. A count is never rounded or wrapped.
///
/// # Errors
/// This call cannot fail, but each question can: as for [`bfs`](crate::bfs), and with
/// - [`CountOverflow`](crate::Error::CountOverflow) if the answer itself does not fit its type; large intermediate
///   counts do no harm,
/// - [`ZeroModulus`](crate::Error::ZeroModulus) if a modulus is 0.
///
/// A count that is far beyond its limits is usually [`Refused`](crate::Error::Refused) before the work begins.
///
/// # Complexity
/// Each question gives its own, in these letters: k is `steps`, n the number of states within k moves of the starts,
/// and m the number of moves out of them. The bounds count arithmetic operations, which take constant time under a
/// modulus and otherwise grow with the digits of the counts. Memory is O(n + m) numbers unless a question says
/// otherwise.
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

    /// Starts a query from a population, given as pairs of a state and how many there are of it. The walks from each
    /// state count that many times, and the numbers of a repeated state add up.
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

    /// Lists the moves on several threads, as [`Bfs::parallel`](crate::Bfs::parallel) does. The counts stay the same.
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
    /// As for [`walks`](crate::walks), such as when the answer does not fit `T`.
    ///
    /// # Complexity
    /// At most O(k·m) additions; see [`walks`](crate::walks). For large k it uses a linear recurrence instead, where
    /// that is cheaper.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, walks};
    ///
    /// // Each cell of a 2×2 board has two moves.
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(walks(&board, Cell::new(0, 0)).count::<u64>(10)?, 1024);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    #[inline]
    pub fn count<T: Count>(&self, steps: u64) -> Result<T> {
        self.total(steps, Question::Exactly, Arithmetic::of::<T>())
    }

    /// The number of walks of exactly `steps` moves, modulo `modulus`, which need not be prime. On a finite move set
    /// the time grows only with the logarithm of `steps`.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks), such as when `modulus` is 0.
    ///
    /// # Complexity
    /// O(min(k·m, n·m + n² log k)); see [`walks`](crate::walks).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, walks};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// // There are 2ᵏ walks, and 2 to an even power is 1 modulo 3.
    /// assert_eq!(walks(&board, Cell::new(0, 0)).count_mod(10u64.pow(18), 3)?, 1);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        self.total(steps, Question::Exactly, Arithmetic::modulo(modulus)?)
    }

    /// The number of walks of at most `steps` moves, the walk of no moves included.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    ///
    /// # Complexity
    /// As for [`count`](Self::count).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, walks};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(walks(&board, Cell::new(0, 0)).count_at_most::<u64>(3)?, 1 + 2 + 4 + 8);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_at_most<T: Count>(&self, steps: u64) -> Result<T> {
        self.total(steps, Question::AtMost, Arithmetic::of::<T>())
    }

    /// [`count_at_most`](Self::count_at_most) modulo `modulus`.
    ///
    /// # Errors
    /// As for [`count_mod`](Self::count_mod).
    ///
    /// # Complexity
    /// As for [`count_mod`](Self::count_mod).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, walks};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(walks(&board, Cell::new(0, 0)).count_at_most_mod(3, 10)?, (1 + 2 + 4 + 8) % 10);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_at_most_mod(&self, steps: u64, modulus: u64) -> Result<u64> {
        self.total(steps, Question::AtMost, Arithmetic::modulo(modulus)?)
    }

    /// The counts for 0, 1, …, `steps` moves, in one pass.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks), such as when any of the counts does not fit `T`.
    ///
    /// # Complexity
    /// O(k·m) additions, and memory for k more numbers; see [`walks`](crate::walks).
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
    ///
    /// # Errors
    /// As for [`count_mod`](Self::count_mod).
    ///
    /// # Complexity
    /// O(k·m), as for [`counts`](Self::counts).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, walks};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// assert_eq!(walks(&board, Cell::new(0, 0)).counts_mod(4, 5)?, [1, 2, 4, 8 % 5, 16 % 5]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn counts_mod(&self, steps: u64, modulus: u64) -> Result<Vec<u64>> {
        self.series(steps, Arithmetic::modulo(modulus)?)
    }

    /// For each state, the number of walks of exactly `steps` moves that end there. States where none ends are left
    /// out. If the query has goals, only those are listed.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks), such as when any of the counts does not fit `T`.
    ///
    /// # Complexity
    /// O(k·m) additions; see [`walks`](crate::walks). If that is beyond the limits and walks can end in at most 512
    /// states, it runs one [`count`](Self::count) for each.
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

    /// [`table`](Self::table) modulo `modulus`. States whose remainder is 0 are left out too.
    ///
    /// # Errors
    /// As for [`count_mod`](Self::count_mod).
    ///
    /// # Complexity
    /// O(k·m), as for [`table`](Self::table).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, walks};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// // Half of the 16 walks end where they began.
    /// assert_eq!(walks(&board, Cell::new(0, 0)).table_mod(4, 5)?.get(&Cell::new(0, 0)), Some(&(8 % 5)));
    /// # Ok::<(), moveset::Error>(())
    /// ```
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
