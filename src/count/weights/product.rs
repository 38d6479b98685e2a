//! The starts, times a power of the matrix of weights, summed at the goals.

use std::ops::Range;

use num_traits::{One, Zero};

use crate::Result;
use crate::count::network::Network;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::store::{Id, NONE};

const ADVICE: &str = "take fewer steps or fewer states";

pub trait Semiring: Zero + One + Clone {}

impl<T: Zero + One + Clone> Semiring for T {}

/// The shape of the product. Its weights are given apart, one for each edge in order.
pub struct Product {
    /// The nodes that matter, in breadth-first order.
    graph: Digraph,
    starts: Vec<(Id, u64)>,
    goals: Vec<Id>,
    pub steps: u64,
    period: u64,
    /// Whole periods after which no walk is at a transient node.
    lead: u64,
    /// If the matrix is to be squared, the nodes that walks are on then, and after each further period.
    class: Option<Vec<Id>>,
    most_fan_in: usize,
    /// The multiplications that it takes, if that is known.
    multiplications: f64,
}

impl Product {
    /// `None` if no walk has this length.
    pub fn new(network: &mut Network, steps: u64, budget: &mut Budget) -> Result<Option<Self>> {
        let period = u64::from(network.period);
        if steps >= network.order.len() as u64 {
            network.find_transients(budget)?;
        }
        if !network.may_end_after(steps) {
            return Ok(None);
        }
        let is_long = steps >= network.order.len() as u64;

        budget.add_memory(network.out.bytes() + 12 * network.out.nodes() as u64)?;
        let mut places = vec![NONE; network.out.nodes()];
        network.order.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
        let place = |node: Id| places[node as usize];
        let mut graph = Digraph::with_capacity(network.order.len(), network.edges);
        let mut most_fan_in = 0;
        for &node in &network.order {
            graph.push_row(network.out.neighbours(node).map(place));
            most_fan_in = most_fan_in.max(network.into.row(node).len());
            budget.spend(1)?;
        }

        let lead = network.transient_steps().unwrap_or(0).next_multiple_of(period.max(1));
        let in_class = network.recurrent().filter(|&node| network.phase_of(node) == 0);
        let class: Vec<Id> = in_class.map(place).collect();
        let one_period = (graph.nodes() + graph.edges()) as f64;
        let periods = steps as f64 / network.phases() as f64;
        let stepping = periods * one_period;
        let side = class.len() as f64;
        let squaring = (side + 1.0) * one_period + side.powi(3) * periods.log2().max(1.0);
        Ok(Some(Self {
            most_fan_in,
            starts: network.starts.iter().map(|&(start, times)| (place(start), times)).collect(),
            goals: network.goals.iter().copied().map(place).collect(),
            class: (period > 0 && lead <= steps && squaring < stepping).then_some(class),
            lead,
            // Short walks touch only a part of the graph at each step.
            multiplications: if is_long { stepping.min(squaring) } else { 0.0 },
            graph,
            steps,
            period,
        }))
    }

    /// The weights of the moves out of each node.
    pub fn rows<'w, T>(&self, weights: &'w [T]) -> impl Iterator<Item = &'w [T]> {
        (0..self.graph.nodes() as Id).map(move |node| &weights[self.graph.edge_numbers(node)])
    }

    /// The most roundings that any one walk's weight goes through, if each operation rounds.
    pub fn roundings(&self) -> f64 {
        let in_a_step = self.most_fan_in as f64 + 1.0;
        // Half of the factors go through the first squaring, a quarter through the next, and so on.
        let in_squarings = self.class.as_ref().map_or(0.0, |class| 2.0 * (class.len() + 1) as f64);
        self.steps as f64 * (in_a_step + in_squarings) + (self.goals.len() + 128) as f64
    }

    /// An operation of `T` takes `effort` times as long as one of `f64`.
    pub fn sum<T: Semiring>(&self, weights: &[T], effort: u64, budget: &mut Budget) -> Result<T> {
        let side = self.class.as_ref().map_or(0, Vec::len) as f64;
        let values = 2.0 * (side * side + self.graph.nodes() as f64) + self.goals.len() as f64;
        let work = effort as f64 * self.multiplications / 2.0;
        budget.check_estimate(work, values * size_of::<T>() as f64, ADVICE)?;

        let mut layer = Layer::new(&self.graph, weights, effort);
        layer.start(self.starts.iter().map(|&(start, times)| (start, multiple_of_one(times))));
        let mut steps = self.steps;
        if let Some(class) = &self.class {
            layer.advance(self.lead, budget)?;
            steps -= self.lead;
            let mut vector = layer.take(class);
            let mut matrix = Vec::with_capacity(class.len().pow(2));
            for &node in class {
                layer.start([(node, T::one())].into_iter());
                layer.advance(self.period, budget)?;
                matrix.extend(layer.take(class));
            }
            vector = times_power(vector, matrix, steps / self.period, effort, budget)?;
            layer.start(class.iter().copied().zip(vector));
            steps %= self.period;
        }
        layer.advance(steps, budget)?;
        Ok(layer.take(&self.goals).into_iter().fold(T::zero(), |total, sum| total + sum))
    }
}

/// By doubling and adding.
fn multiple_of_one<T: Semiring>(times: u64) -> T {
    (0..times.ilog2()).rev().fold(T::one(), |half, bit| {
        let double = half.clone() + half;
        if times >> bit & 1 == 1 { double + T::one() } else { double }
    })
}

/// Numbers on the heap can grow without bound, so with those the clock is looked at after each product.
#[inline(always)]
fn pay_for_product<T>(budget: &mut Budget) -> Result<()> {
    if std::mem::needs_drop::<T>() { budget.spend_on_growing(4) } else { Ok(()) }
}

#[inline(always)]
fn add_product<T: Semiring>(sum: &mut T, a: &T, b: &T) {
    *sum = std::mem::replace(sum, T::zero()) + a.clone() * b.clone();
}

/// The sum at each node after some steps.
struct Layer<'a, T> {
    graph: &'a Digraph,
    weights: &'a [T],
    effort: u64,
    now: Vec<T>,
    next: Vec<T>,
    /// Nodes are in breadth-first order, so those that are not zero lie within a window.
    window: Range<usize>,
}

impl<'a, T: Semiring> Layer<'a, T> {
    fn new(graph: &'a Digraph, weights: &'a [T], effort: u64) -> Self {
        let zeros = || vec![T::zero(); graph.nodes()];
        Self { graph, weights, effort, now: zeros(), next: zeros(), window: 0..0 }
    }

    /// Sets some sums of a layer of zeros, given in the order of their nodes.
    fn start(&mut self, sums: impl Iterator<Item = (Id, T)>) {
        self.window = self.now.len()..0;
        for (node, sum) in sums.map(|(node, sum)| (node as usize, sum)) {
            self.now[node] = sum;
            self.window = self.window.start.min(node)..node + 1;
        }
    }

    fn take(&mut self, nodes: &[Id]) -> Vec<T> {
        let take = |&node: &Id| std::mem::replace(&mut self.now[node as usize], T::zero());
        nodes.iter().map(take).collect()
    }

    fn advance(&mut self, steps: u64, budget: &mut Budget) -> Result<()> {
        for step in 0..steps {
            if self.window.is_empty() {
                break;
            }
            let (mut lowest, mut highest) = (Id::MAX, 0);
            let mut work = self.window.len();
            for from in self.window.clone() {
                if work > 1 << 16 {
                    budget.spend(self.effort * std::mem::take(&mut work) as u64 / 2)?;
                }
                let here = std::mem::replace(&mut self.now[from], T::zero());
                if !here.is_zero() {
                    let weights = &self.weights[self.graph.edge_numbers(from as Id)];
                    work += weights.len();
                    for (&to, weight) in self.graph.row(from as Id).iter().zip(weights) {
                        add_product(&mut self.next[to as usize], &here, weight);
                        pay_for_product::<T>(budget)?;
                        (lowest, highest) = (lowest.min(to), highest.max(to));
                    }
                }
            }
            std::mem::swap(&mut self.now, &mut self.next);
            self.window = lowest as usize..highest as usize + 1;
            budget.set_depth(step);
            budget.spend(1 + self.effort * work as u64 / 2)?;
        }
        Ok(())
    }
}

/// By repeated squaring.
fn times_power<T: Semiring>(
    mut vector: Vec<T>,
    mut matrix: Vec<T>,
    mut exponent: u64,
    effort: u64,
    budget: &mut Budget,
) -> Result<Vec<T>> {
    let side = vector.len();
    let mut times = |rows: &[T], matrix: &[T]| -> Result<Vec<T>> {
        let mut product = vec![T::zero(); rows.len()];
        for (row, out) in rows.chunks(side).zip(product.chunks_mut(side)) {
            for (factor, onward) in row.iter().zip(matrix.chunks(side)) {
                if !factor.is_zero() {
                    for (sum, by) in out.iter_mut().zip(onward) {
                        add_product(sum, factor, by);
                        pay_for_product::<T>(budget)?;
                    }
                    budget.spend(1 + effort * side as u64 / 2)?;
                }
            }
        }
        Ok(product)
    };
    while exponent > 0 {
        if exponent % 2 == 1 {
            vector = times(&vector, &matrix)?;
        }
        exponent /= 2;
        if exponent > 0 {
            matrix = times(&matrix, &matrix)?;
        }
    }
    Ok(vector)
}
