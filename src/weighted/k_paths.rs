//! The k cheapest routes that repeat no state.
//!
//! A* goes on past its first goal, and `yen` ranks the routes among the states met. Any other route costs at
//! least the priority at which A* has stopped, so those up to there are final. Until they are enough, A* doubles
//! its states. The move set may therefore be endless.

use std::cmp::Ordering;

use super::pricing::{PricingOf, with_pricing};
use super::yen::{Network, Ranking};
use super::{Astar, Route, RouteOf, cost_overflow};
use crate::limits::Budget;
use crate::move_set::{Absorbing, refuse_symmetry};
use crate::number::Ranked;
use crate::query::{Goal, Query};
use crate::store::{HeapEstimate, Id, Tree};
use crate::traverse::{BestFirst, Pricing};
use crate::{Error, MoveSet, Moves, Path, Result, Weighted};

impl<R: Weighted + ?Sized, H: Fn(&R::State) -> R::Cost> Astar<'_, R, H> {
    /// The `k` cheapest routes to `goal` that repeat no state, cheapest first, or all of them if there are fewer. Two
    /// different moves between the same states make two routes.
    ///
    /// # Errors
    /// As for [`astar`](crate::astar); if the cost of any of the routes does not fit its type; and always if the move
    /// set uses [`up_to`](crate::MoveSetExt::up_to).
    ///
    /// # Complexity
    /// At worst O(k·d·(n + m) log n) for routes of up to d moves: one [`astar`](crate::astar) search for each move of
    /// each route. Usually it is near one search plus O(k·d). The search covers the states that could lie on the
    /// costliest route.
    ///
    /// ```
    /// use moveset::{astar, petgraph::Graph};
    ///
    /// let roads = Graph::<(), u32>::from_edges([(0, 1, 1), (1, 2, 1), (0, 2, 3), (1, 0, 0)]);
    /// let routes = astar(&roads, 0.into()).k_paths_to(&2.into(), 5)?;
    /// assert_eq!(routes.iter().map(|route| route.cost()).collect::<Vec<_>>(), [2, 3]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn k_paths_to(&self, goal: &R::State, k: usize) -> Result<Vec<RouteOf<R>>> {
        self.k_paths(Goal::at(goal), k)
    }

    /// As [`k_paths_to`](Self::k_paths_to). Each route ends at the first of `goals` that it meets.
    ///
    /// # Errors
    /// As for [`k_paths_to`](Self::k_paths_to).
    ///
    /// # Complexity
    /// As for [`k_paths_to`](Self::k_paths_to).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, astar};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let routes = astar(&board, Cell::new(0, 0)).k_paths_to_any(&[Cell::new(1, 0), Cell::new(1, 1)], 5)?;
    /// assert_eq!(routes.iter().map(|route| route.cost()).collect::<Vec<_>>(), [1.0, 2.0]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn k_paths_to_any(&self, goals: &[R::State], k: usize) -> Result<Vec<RouteOf<R>>> {
        self.k_paths(Goal::AnyOf(goals), k)
    }

    /// As [`k_paths_to`](Self::k_paths_to). Each route ends at the first state for which `is_goal` holds.
    ///
    /// # Errors
    /// As for [`k_paths_to`](Self::k_paths_to).
    ///
    /// # Complexity
    /// As for [`k_paths_to`](Self::k_paths_to).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, astar};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let routes = astar(&board, Cell::new(0, 0)).k_paths_where(|cell| cell.x == 1, 5)?;
    /// assert_eq!(routes.iter().map(|route| route.cost()).collect::<Vec<_>>(), [1.0, 2.0]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn k_paths_where(
        &self,
        is_goal: impl Fn(&R::State) -> bool,
        k: usize,
    ) -> Result<Vec<RouteOf<R>>> {
        self.k_paths(Goal::Where(&is_goal), k)
    }

    fn k_paths(&self, goal: Goal<R::State>, k: usize) -> Result<Vec<RouteOf<R>>> {
        refuse_symmetry(self.query.rules, "a route that repeats no state")?;
        let found = self.query.find(goal, |budget| {
            let is_goal = goal.test(self.query.rules, budget)?;
            let rules =
                Absorbing { rules: self.query.rules, is_absorbing: &|state| is_goal.passes(state) };
            let query = self.query.with_rules(&rules);
            with_pricing!(self.given(), goal, |pricing| routes(&query, &pricing, k, budget)
                .map(Some))
        })?;
        Ok(found.unwrap_or_default())
    }
}

/// The goals are the states that absorb.
fn routes<R: Weighted + ?Sized, P: PricingOf<R>>(
    query: &Query<Absorbing<R>>,
    pricing: &P,
    k: usize,
    budget: &mut Budget,
) -> Result<Vec<RouteOf<R>>> {
    let rank = |is_free, k, budget: &mut Budget| {
        budget.scoped(|budget| cheapest(query, &Waiver { pricing, is_free }, k, budget))
    };
    let Ranking { routes, has_overflowed } = rank(false, k, budget)?;
    if routes.len() < k
        && has_overflowed
        && rank(true, routes.len() + 1, budget)?.routes.len() > routes.len()
    {
        return Err(cost_overflow::<R>());
    }
    routes.into_iter().map(|(path, sum)| Ok(Route { path, cost: pricing.to_cost(sum)? })).collect()
}

/// A pricing whose moves can all be made free, to see whether there are routes that cost too much.
struct Waiver<'p, P> {
    pricing: &'p P,
    is_free: bool,
}

impl<S, M, P: Pricing<S, M>> Pricing<S, M> for Waiver<'_, P> {
    type Sum = P::Sum;

    #[inline]
    fn price(&self, from: &S, position: usize, label: &M, to: &S) -> Result<Option<P::Sum>> {
        let price = self.pricing.price(from, position, label, to)?;
        Ok(price.map(|price| if self.is_free { P::Sum::FREE } else { price }))
    }

    #[inline]
    fn guess(&self, state: &S) -> Result<Option<P::Sum>> {
        Ok(self.pricing.guess(state)?.map(|guess| if self.is_free { P::Sum::FREE } else { guess }))
    }
}

type PathRanking<R, C> = Ranking<Path<<R as MoveSet>::State, <R as MoveSet>::Move>, C>;

fn cheapest<R: MoveSet + ?Sized, P: Pricing<R::State, R::Move>>(
    query: &Query<Absorbing<R>>,
    pricing: &P,
    k: usize,
    budget: &mut Budget,
) -> Result<PathRanking<R, P::Sum>> {
    let mut ranking = Ranking { routes: Vec::new(), has_overflowed: false };
    let mut search = BestFirst::new(query, pricing, budget)?;
    let starts = search.tree.len() as Id;
    let mut next = search.run(
        None,
        Some(&mut |state, _| k == 0 || (query.rules.is_absorbing)(state)),
        budget,
    )?;
    while next.is_some() && ranking.routes.len() < k {
        ranking.routes.clear();
        let mut quota = search.tree.len();
        let is_spent = &mut |_: &_, _| {
            quota -= 1;
            quota == 0
        };
        next = search.run(next, Some(is_spent), budget)?;
        let mut bound = None;
        if let Some(id) = next {
            let guess = pricing.guess(&search.tree.states()[id as usize])?;
            bound = search.frontier.cost(id).plus(guess.unwrap_or(P::Sum::FREE));
        }
        ranking = budget
            .scoped(|budget| rank_among(&search.tree, starts, pricing, (k, bound), budget))?;
    }
    ranking.has_overflowed |= search.frontier.has_overflowed;
    // Floats that are added up in another order may differ by their rounding.
    ranking.routes.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap_or(Ordering::Equal));
    Ok(ranking)
}

/// Up to `k` routes through the states of `tree`, that cost at most `bound`.
fn rank_among<R: MoveSet + ?Sized, P: Pricing<R::State, R::Move>>(
    tree: &Tree<Absorbing<R>>,
    starts: Id,
    pricing: &P,
    (k, bound): (usize, Option<P::Sum>),
    budget: &mut Budget,
) -> Result<PathRanking<R, P::Sum>> {
    let (mut network, mut labels) = (Network::new(tree.len() as Id), Vec::new());
    let mut moves = Moves::for_one_state();
    for from in tree.states() {
        moves.fill(tree.rules, from)?;
        budget.spend(1 + moves.list.len() as u64)?;
        budget.reserve(&mut labels, 1 + moves.list.len())?;
        if moves.list.is_empty() && (tree.rules.is_absorbing)(from) {
            network.add(network.sink(), P::Sum::FREE, budget)?;
            labels.push(None);
        }
        for (position, (label, to)) in moves.drain().enumerate() {
            if let Some(id) = tree.find(&to)
                && let Some(price) = pricing.price(from, position, &label, &to)?
            {
                network.add(id, price, budget)?;
                labels.push(Some(label));
            }
        }
        network.end_row(budget)?;
    }
    let Ranking { routes, has_overflowed } =
        network.rank(starts, k, bound, budget).map_err(|mut error| {
            // Its many small searches go over states that have all been met.
            if let Error::Limit { progress, .. } | Error::Cancelled { progress } = &mut error {
                progress.states = tree.len() as u64;
            }
            error
        })?;
    let mut paths = Vec::with_capacity(routes.len());
    let mut heap = HeapEstimate::for_type::<R::State>();
    for (edges, sum) in routes {
        // The first edge leads to a start, and the last from a goal.
        let edges = &edges[..edges.len() - 1];
        budget.add_array::<(R::State, R::Move)>(edges.len())?;
        let states = edges.iter().map(|&edge| &tree.states()[network.target(edge) as usize]);
        budget.add_memory(states.clone().map(|state| heap.of(state)).sum())?;
        let moves = edges[1..].iter().filter_map(|&edge| labels[edge as usize].clone());
        paths.push((Path::new(states.cloned().collect(), moves.collect())?, sum));
        budget.spend(edges.len() as u64)?;
    }
    Ok(Ranking { routes: paths, has_overflowed })
}
