//! Sums over walks of the products of their moves' weights.

use num_traits::{One, Zero};

use super::Walks;
use crate::limits::Budget;
use crate::store::{Adjacency, Explored, Id};
use crate::{MoveSet, Moves, Result};

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The sum, over the walks of exactly `steps` moves, of the product of `weight(&from, &label, &to)`
    /// along each, in order. `T` is any semiring: `f64` for probabilities, or your own modular or
    /// min-plus type. Overflow is `T`'s own affair.
    ///
    /// # Complexity
    /// The lesser of `steps` times the moves, and the cube of the states times the log of `steps`.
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
        let budget = &mut self.begin()?;
        let Explored { store, graph, starts } = self.explore_all(steps, budget)?;
        let (states, word) = (store.states(), size_of::<T>() as f64);
        budget.keep(((graph.edges() + 2 * states.len()) * size_of::<T>()) as u64)?;
        let (mut weights, mut moves) = (Vec::with_capacity(graph.edges()), Moves::new());
        for (from, row) in
            states.iter().zip((0..).map(|node| graph.row(node))).filter(|(_, row)| !row.is_empty())
        {
            moves.refill_again(self.query.rules, from, row.len())?;
            weights.extend(moves.list.iter().map(|(label, to)| weight(from, label, to)));
        }

        let mut sums = vec![T::zero(); states.len()];
        sums[..starts as usize].fill(T::one());
        let n = states.len() as f64;
        let (stepping, powering) =
            (steps as f64 * (n + graph.edges() as f64), n.powi(3) * (steps as f64).log2().max(1.0));
        let sums = if powering < stepping {
            budget.afford(
                powering / 2.0,
                2.0 * n * n * word,
                "take fewer steps or fewer states",
            )?;
            by_powering(&graph, weights, sums, steps, budget)?
        } else {
            if steps > states.len() as u64 {
                budget.afford(stepping / 4.0, 0.0, "take fewer steps or fewer states")?;
            }
            by_stepping(&graph, &weights, sums, steps, budget)?
        };
        Ok(sums
            .into_iter()
            .zip(states)
            .filter(|(_, state)| self.is_goal(state))
            .fold(T::zero(), |total, (sum, _)| total + sum))
    }
}

#[inline]
fn add_product<T: Zero + One + Clone>(sum: &mut T, a: &T, b: &T) {
    *sum = std::mem::replace(sum, T::zero()) + a.clone() * b.clone();
}

fn by_stepping<T: Zero + One + Clone>(
    graph: &Adjacency,
    weights: &[T],
    mut now: Vec<T>,
    steps: u64,
    budget: &mut Budget,
) -> Result<Vec<T>> {
    let mut next = vec![T::zero(); now.len()];
    // States are in breadth-first order, so the walks so far lie within a window of them.
    let mut window = 0..now.len();
    for step in 0..steps {
        let (mut lowest, mut highest, mut work) = (Id::MAX, 0, window.len());
        for from in window {
            let here = std::mem::replace(&mut now[from], T::zero());
            if !here.is_zero() {
                let edges = graph.edge_numbers(from as Id);
                work += edges.len();
                for (&to, weight) in graph.row(from as Id).iter().zip(&weights[edges]) {
                    add_product(&mut next[to as usize], &here, weight);
                    (lowest, highest) = (lowest.min(to), highest.max(to));
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
        window = lowest as usize..highest as usize + 1;
        if window.is_empty() {
            break;
        }
        budget.set_depth(step);
        budget.spend(1 + work as u64 / 2)?;
    }
    Ok(now)
}

fn by_powering<T: Zero + One + Clone>(
    graph: &Adjacency,
    weights: Vec<T>,
    mut sums: Vec<T>,
    mut steps: u64,
    budget: &mut Budget,
) -> Result<Vec<T>> {
    let n = sums.len();
    let mut matrix = vec![T::zero(); n * n];
    for ((from, to), weight) in graph.pairs().zip(weights) {
        add_product(&mut matrix[from as usize * n + to as usize], &T::one(), &weight);
    }
    let mut times = |rows: &[T], matrix: &[T]| -> Result<Vec<T>> {
        let mut product = vec![T::zero(); rows.len()];
        for (row, out) in rows.chunks(n).zip(product.chunks_mut(n)) {
            for (factor, onward) in
                row.iter().zip(matrix.chunks(n)).filter(|(factor, _)| !factor.is_zero())
            {
                out.iter_mut()
                    .zip(onward)
                    .for_each(|(sum, weight)| add_product(sum, factor, weight));
            }
            budget.spend((n * n / 2) as u64)?;
        }
        Ok(product)
    };
    while steps > 0 {
        if steps % 2 == 1 {
            sums = times(&sums, &matrix)?;
        }
        steps /= 2;
        if steps > 0 {
            matrix = times(&matrix, &matrix)?;
        }
    }
    Ok(sums)
}
