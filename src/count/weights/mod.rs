//! Sums over walks of the products of their moves' weights.
//!
//! `product` does the work in any semiring. Primitive numbers are none, since they overflow and
//! round, so `integer` and `float` run it in types that notice.

mod float;
mod integer;
mod product;

use castaway::cast;
use num_traits::{One, Zero};

use super::Walks;
use super::explore::Explored;
use super::problem::Problem;
use crate::limits::Budget;
use crate::move_set::has_symmetry;
use crate::query::{Goal, Query};
use crate::store::NONE;
use crate::traverse::Threads;
use crate::{Error, MoveSet, Result, from_fn};
use product::Product;

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The total weight of the walks of exactly `steps` moves. A walk weighs the product of
    /// `weight(&from, &label, &to)` over its moves, in order.
    ///
    /// `T` is any *semiring*, a type whose `*` distributes over its `+`: `f64` for probabilities, or a modular or
    /// min-plus type of your own, whose arithmetic is used as it is.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks). A sum of primitive integers is exact, or else [`Error::CountOverflow`]. A sum
    /// of `f64` is right to six digits and one of `f32` to three, or else [`Error::Imprecise`].
    ///
    /// # Complexity
    /// O(min(k·m, n³ log k)) operations on `T`; see [`walks`](crate::walks).
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, walks};
    ///
    /// // The chance that a random knight is still on a 3×3 board after two jumps.
    /// let board = Board::new(Grid::open(3, 3)?, Rule::knight());
    /// assert_eq!(walks(&board, Cell::new(0, 0)).weighted_sum(2, |_, _, _| 1.0 / 8.0)?, 0.0625);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn weighted_sum<T: Zero + One + Clone>(
        &self,
        steps: u64,
        mut weight: impl FnMut(&R::State, &R::Move, &R::State) -> T,
    ) -> Result<T> {
        self.ask(|problem, budget| {
            if problem.query.rules_out(problem.goal) {
                return Ok(T::zero());
            }
            let describe = |from: &_, label, to: &_| weight(from, &label, to);
            let (_, mut network, all) = match has_symmetry(self.query.rules) {
                true => self.explore_real_states(steps, describe, budget)?,
                false => problem.explore(steps, describe, budget)?,
            };
            let Some(product) = Product::new(&mut network, steps, budget)? else {
                return Ok(T::zero());
            };
            budget.add_array::<T>(network.edges)?;
            let mut weights = Vec::with_capacity(network.edges);
            for &node in &network.order {
                let moves = network.out.row(node).iter().zip(&all[network.out.edge_numbers(node)]);
                weights
                    .extend(moves.filter(|&(&to, _)| to != NONE).map(|(_, weight)| weight.clone()));
                budget.spend(1)?;
            }
            sum(&product, weights, budget)
        })
    }

    /// Weights may differ within a class, and cannot be compared to find out.
    fn explore_real_states<E>(
        &self,
        steps: u64,
        describe: impl FnMut(&R::State, R::Move, &R::State) -> E,
        budget: &mut Budget,
    ) -> Result<Explored<R::State, E>> {
        let rules = self.query.rules;
        let test = self.goals.goal().test(rules, budget)?;
        let real: &dyn MoveSet<State = _, Move = _> = &from_fn(|from, out| rules.moves(from, out));
        let query = &Query {
            rules: real,
            starts: self.query.starts.clone(),
            limits: self.query.limits.clone(),
        };
        let goal = Goal::Where(&|state| test.passes_member(rules, state));
        Problem { query, multiplicities: &self.multiplicities, goal, threads: Threads::ONE }
            .explore(steps, describe, budget)
    }
}

/// Picks the arithmetic that suits `T`.
fn sum<T: Zero + One + Clone>(
    product: &Product,
    weights: Vec<T>,
    budget: &mut Budget,
) -> Result<T> {
    let overflow = Error::CountOverflow { type_name: std::any::type_name::<T>() };
    let mut answer = T::zero();
    macro_rules! primitives {
        ($($number:ty),* => |$weights:ident| $sum:expr) => {$(
            if let (Ok($weights), Ok(slot)) =
                (cast!(&weights, &Vec<$number>), cast!(&mut answer, &mut $number))
            {
                *slot = $sum;
                return Ok(answer);
            }
        )*};
    }
    primitives!(f64 => |weights| float::sum(product, weights, 6, budget)?);
    primitives!(f32 => |weights| float::sum(product, weights, 3, budget)?);
    primitives!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => |weights| {
        let exact = integer::sum(product, weights, budget)?;
        exact.and_then(|exact| exact.try_into().ok()).ok_or(overflow)?
    });
    product.sum(&weights, 1, budget)
}
