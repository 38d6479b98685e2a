//! The cheapest route: A*, Dijkstra and IDA*.

mod all_paths;
mod astar;
mod audit;
mod costs;
mod deepening;
mod ida_star;
mod k_paths;
mod legs;
mod on_board;
mod pricing;
mod table;
mod toward;
mod yen;

pub use astar::{Astar, astar};
pub use costs::Costs;
pub(crate) use costs::check_range;
pub use ida_star::{IdaStar, ida_star};
pub(crate) use legs::{Legs, legs};

use crate::limits::Budget;
use crate::move_set::{check_class, has_symmetry};
use crate::path::{PathOf, RouteOf};
use crate::query::{Goal, Query};
use crate::store::{Id, Needs, Tree};
use crate::traverse::{BreadthFirst, Pricing, Threads};
use crate::{Error, MoveSet, MoveSetExt, Result, Route, Weighted};

type MoveTest<'a, S, M> = &'a dyn Fn(&S, &M, &S) -> bool;

/// The type of the estimate of a query that has none.
type NoEstimate<R> = fn(&<R as MoveSet>::State) -> <R as Weighted>::Cost;

fn cost_overflow<R: Weighted + ?Sized>() -> Error {
    Error::CostOverflow { type_name: std::any::type_name::<R::Cost>() }
}

/// The route to `end`, by the cheapest move between each two of its states.
fn route<R: Weighted + ?Sized>(
    tree: &Tree<R>,
    end: Id,
    cost: R::Cost,
    budget: &mut Budget,
) -> Result<RouteOf<R>> {
    let path = tree.path(end, None, |from, label, to| tree.rules.cost(from, label, to), budget)?;
    check_real_costs(tree.rules, &path, budget)?;
    Ok(Route { path, cost })
}

/// Checks that the real moves of `path` cost what those of its classes did.
#[inline]
fn check_real_costs<R: Weighted + ?Sized>(
    rules: &R,
    path: &PathOf<R>,
    budget: &mut Budget,
) -> Result<()> {
    for state in path.states()[..path.moves().len()].iter().take_while(|_| has_symmetry(rules)) {
        check_class(
            rules,
            state,
            |from, label, to| rules.cost(from, label, to),
            |state| rules.describe(state),
        )?;
        budget.spend(1)?;
    }
    Ok(())
}

/// Whether a move is not forbidden, and its target not hopeless.
fn is_passable<S, M>(pricing: &impl Pricing<S, M>, from: &S, label: &M, to: &S) -> bool {
    !matches!(pricing.price(from, 0, label, to), Ok(None)) && !matches!(pricing.guess(to), Ok(None))
}

/// Whether a goal can be reached at any cost, by moves that are passable.
#[cold]
fn is_reachable<R: Weighted + ?Sized>(
    query: &Query<R>,
    pricing: &impl Pricing<R::State, R::Move>,
    goal: Goal<R::State>,
    budget: &mut Budget,
) -> Result<bool> {
    // As a `dyn`, this makes one search for all pricings.
    let is_passable: MoveTest<R::State, R::Move> =
        &|from, label, to| is_passable(pricing, from, label, to);
    let rules = &query.rules.filter_moves(is_passable);
    let query = query.with_rules(rules);
    budget.scoped(|budget| {
        let mut search = BreadthFirst::new(&query, Needs::Membership, Threads::ONE, budget)?;
        Ok(search.find(goal, u64::MAX, budget)?.is_some())
    })
}

/// Ends a search that found no goal. If it dropped sums that did not fit their type, the goal may be
/// absent or too costly.
fn not_found<R: Weighted + ?Sized, T>(
    query: &Query<R>,
    (pricing, has_overflowed): (&impl Pricing<R::State, R::Move>, bool),
    goal: Goal<R::State>,
    budget: &mut Budget,
) -> Result<Option<T>> {
    if has_overflowed && is_reachable(query, pricing, goal, budget)? {
        Err(cost_overflow::<R>())
    } else {
        Ok(None)
    }
}

/// The questions that `astar` and `ida_star` share, given a function `route` from a goal.
macro_rules! route_questions {
    () => {
        /// A cheapest route to `goal`, or `None` if it cannot be reached.
        ///
        /// # Errors
        /// As for [`astar`](crate::astar) or [`ida_star`](crate::ida_star).
        ///
        /// # Complexity
        /// One search: O((n + m) log n) for [`astar`](crate::astar), and O(r·bᵈ) for [`ida_star`](crate::ida_star).
        ///
        /// ```
        /// use moveset::{Board, Cell, CellMap, Rule, astar, ida_star};
        ///
        /// // A move pays for the cell that it enters, so the route goes round the 9.
        /// let ground = CellMap::from_digits("191\n111")?.to_grid(|&cost| Some(cost));
        /// let board = Board::new(ground, Rule::orthogonal());
        /// let (start, goal) = (Cell::new(0, 0), Cell::new(2, 0));
        /// assert_eq!(astar(&board, start).path_to(&goal)?.unwrap().path().steps(), 4);
        /// assert_eq!(ida_star(&board, start).path_to(&goal)?.unwrap().path().steps(), 4);
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn path_to(&self, goal: &R::State) -> Result<Option<RouteOf<R>>> {
            self.route(Goal::at(goal))
        }

        /// A cheapest route to whichever of `goals` is cheapest to reach.
        ///
        /// # Errors
        /// As for [`path_to`](Self::path_to).
        ///
        /// # Complexity
        /// One search for all the goals, as for [`path_to`](Self::path_to).
        ///
        /// ```
        /// # use moveset::{Board, Cell, Grid, Rule, astar, ida_star};
        /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
        /// let (start, goals) = (Cell::new(0, 0), [Cell::new(2, 2), Cell::new(0, 2)]);
        /// assert_eq!(astar(&board, start).path_to_any(&goals)?.unwrap().path().end(), &goals[1]);
        /// assert_eq!(ida_star(&board, start).path_to_any(&goals)?.unwrap().path().end(), &goals[1]);
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn path_to_any(&self, goals: &[R::State]) -> Result<Option<RouteOf<R>>> {
            self.route(Goal::AnyOf(goals))
        }

        /// A cheapest route to any state for which `is_goal` holds.
        ///
        /// # Errors
        /// As for [`path_to`](Self::path_to).
        ///
        /// # Complexity
        /// As for [`path_to`](Self::path_to).
        ///
        /// ```
        /// # use moveset::{Board, Cell, Grid, Rule, astar, ida_star};
        /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
        /// let (start, is_goal) = (Cell::new(0, 0), |cell: &Cell| cell.x == 2);
        /// assert_eq!(astar(&board, start).path_where(is_goal)?.unwrap().path().end(), &Cell::new(2, 0));
        /// assert_eq!(ida_star(&board, start).path_where(is_goal)?.unwrap().path().end(), &Cell::new(2, 0));
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn path_where(
            &self,
            is_goal: impl FnMut(&R::State) -> bool,
        ) -> Result<Option<RouteOf<R>>> {
            self.route(Goal::Where(&$crate::query::shared(is_goal)))
        }

        /// The cost of a cheapest route to `goal`, or `None` if it cannot be reached.
        ///
        /// # Errors
        /// As for [`path_to`](Self::path_to).
        ///
        /// # Complexity
        /// As for [`path_to`](Self::path_to).
        ///
        /// ```
        /// use moveset::{Board, Cell, CellMap, Rule, astar, ida_star};
        ///
        /// // Four moves round the 9 cost less than two through it.
        /// let ground = CellMap::from_digits("191\n111")?.to_grid(|&cost| Some(cost));
        /// let board = Board::new(ground, Rule::orthogonal());
        /// assert_eq!(astar(&board, Cell::new(0, 0)).cost_to(&Cell::new(2, 0))?, Some(4.0));
        /// assert_eq!(ida_star(&board, Cell::new(0, 0)).cost_to(&Cell::new(2, 0))?, Some(4.0));
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn cost_to(&self, goal: &R::State) -> Result<Option<R::Cost>> {
            Ok(self.path_to(goal)?.map(|route| route.cost))
        }

        /// The cheapest cost to any of `goals`.
        ///
        /// # Errors
        /// As for [`path_to`](Self::path_to).
        ///
        /// # Complexity
        /// As for [`path_to_any`](Self::path_to_any).
        ///
        /// ```
        /// # use moveset::{Board, Cell, Grid, Rule, astar, ida_star};
        /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
        /// let goals = [Cell::new(2, 2), Cell::new(0, 2)];
        /// assert_eq!(astar(&board, Cell::new(0, 0)).cost_to_any(&goals)?, Some(2.0));
        /// assert_eq!(ida_star(&board, Cell::new(0, 0)).cost_to_any(&goals)?, Some(2.0));
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn cost_to_any(&self, goals: &[R::State]) -> Result<Option<R::Cost>> {
            Ok(self.path_to_any(goals)?.map(|route| route.cost))
        }

        /// The cheapest cost to any state for which `is_goal` holds.
        ///
        /// # Errors
        /// As for [`path_to`](Self::path_to).
        ///
        /// # Complexity
        /// As for [`path_to`](Self::path_to).
        ///
        /// ```
        /// # use moveset::{Board, Cell, Grid, Rule, astar, ida_star};
        /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
        /// assert_eq!(astar(&board, Cell::new(0, 0)).cost_where(|cell| cell.x == 2)?, Some(2.0));
        /// assert_eq!(ida_star(&board, Cell::new(0, 0)).cost_where(|cell| cell.x == 2)?, Some(2.0));
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn cost_where(
            &self,
            is_goal: impl FnMut(&R::State) -> bool,
        ) -> Result<Option<R::Cost>> {
            Ok(self.path_where(is_goal)?.map(|route| route.cost))
        }

        /// Checks the cost of every move, and that no estimate is above the true cost to a goal, for use in your
        /// tests. Gives the number of states checked: all that can be reached, or the nearest `most_states`. If it
        /// stops early, it can miss an overestimate that only a route through farther states would show.
        ///
        /// # Errors
        /// [`BadCost`](crate::Error::BadCost), [`BadEstimate`](crate::Error::BadEstimate),
        /// [`Overestimate`](crate::Error::Overestimate) or [`NotSymmetric`](crate::Error::NotSymmetric), each with
        /// its state. Otherwise as for [`bfs`](crate::bfs).
        ///
        /// # Complexity
        /// O((n + m) log m) time and O(n + m) memory, for n states met and m moves out of them.
        /// [`ida_star`](crate::ida_star) stores them too.
        ///
        /// ```
        /// use moveset::{Board, Cell, Grid, Rule, astar, ida_star};
        ///
        /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
        /// let (start, is_goal) = (Cell::new(0, 0), |cell: &Cell| cell.x == 2);
        /// let columns_left = |cell: &Cell| f64::from(2 - cell.x);
        /// assert_eq!(astar(&board, start).estimate(columns_left).audit(is_goal, 100)?, 9);
        /// assert!(ida_star(&board, start).estimate(|_| 5.0).audit(is_goal, 100).is_err());
        /// # Ok::<(), moveset::Error>(())
        /// ```
        pub fn audit(
            &self,
            is_goal: impl FnMut(&R::State) -> bool,
            most_states: usize,
        ) -> Result<usize>
        where
            R::State: std::fmt::Debug,
        {
            $crate::weighted::audit::audit(
                &self.query,
                self.given(),
                &$crate::query::shared(is_goal),
                most_states,
            )
        }

        pub(super) fn given(&self) -> AsGiven<'_, R, H> {
            AsGiven { rules: self.query.rules, estimate: self.estimate.as_ref() }
        }
    };
}
use route_questions;
