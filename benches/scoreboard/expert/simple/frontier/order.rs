//! The order in which the vertices are taken.
//!
//! An order's cost is a guess at its states, summed over its steps. The guess for one step is a
//! product over the frontier: about 4 for a vertex with two edges or more both behind and ahead, 3
//! if one side has a single edge, and 1 if nothing is ahead. The cheap candidates come first: row
//! by row, column by column and Cuthill–McKee, each both ways. On a plain grid the rows win, with
//! a fifth of the states of the diagonals.
//!
//! For as long as the best of them looks dearer than a search would be, a beam search runs, four
//! times wider each time. It grows prefixes a vertex at a time, merges those with the same set of
//! vertices, and keeps the ones with the least log(states now) + 0.3 log(cost so far). That is what
//! finds the good orders for knights and for boards with holes.

use super::super::{WordMap, mix};
use super::network::Network;

/// A beam is worth running if the cost is above this much for each of its prefixes.
const EFFORT: f64 = 4000.0;
/// The widest beam.
const WIDEST: usize = 4096;
/// How much a prefix's past counts beside its frontier.
const PAST_WEIGHT: f32 = 0.3;
/// Up to this many vertices, a prefix may grow by any vertex, and not only by one on its frontier.
const SMALL: usize = 100;
/// In place of the count of a vertex's taken neighbours, once it is taken itself.
const TAKEN: u8 = u8::MAX;

/// The cheapest order found.
pub fn choose(network: &Network, is_tour: bool) -> Vec<usize> {
    let model = Model { network, is_tour };
    let mut best = (f64::INFINITY, Vec::new());
    let offer = |best: &mut (f64, Vec<usize>), order: Vec<usize>| {
        let backward = order.iter().rev().copied().collect();
        for order in [order, backward] {
            let cost = model.cost(&order);
            if cost < best.0 || best.1.is_empty() {
                *best = (cost, order);
            }
        }
    };
    let farthest = |from| cuthill_mckee(network, from)[network.len() - 1];
    offer(&mut best, cuthill_mckee(network, farthest(farthest(network.start))));
    let mut order: Vec<_> = (0..network.len()).collect();
    offer(&mut best, order.clone());
    if !network.places.is_empty() {
        order.sort_by_key(|&vertex| network.places[vertex]);
        offer(&mut best, order);
    }
    let mut width = 4;
    while width <= WIDEST && best.0 > (width * network.len()) as f64 * EFFORT {
        offer(&mut best, model.beam(width));
        width *= 4;
    }
    best.1
}

/// Breadth first from `root`, with the neighbours of lower degree first.
fn cuthill_mckee(network: &Network, root: usize) -> Vec<usize> {
    let (mut seen, mut order, mut next) = (vec![false; network.len()], Vec::new(), 0);
    let mut is_new = |vertex: &usize| !std::mem::replace(&mut seen[*vertex], true);
    for root in std::iter::once(root).chain(0..network.len()) {
        order.extend(Some(root).filter(&mut is_new));
        while let Some(&vertex) = order.get(next) {
            let first = order.len();
            order.extend(network.neighbours[vertex].iter().copied().filter(&mut is_new));
            order[first..].sort_by_key(|&vertex| network.degree(vertex));
            next += 1;
        }
    }
    order
}

/// The beginning of an order.
#[derive(Clone)]
struct Prefix {
    /// For each vertex, how many of its neighbours are taken, or [`TAKEN`].
    behind: Vec<u8>,
    frontier: Vec<u32>,
    log_states: f32,
    cost: f64,
    /// A hash of the set of taken vertices.
    set: u64,
}

/// A prefix and one vertex more, not yet built.
#[derive(Clone, Copy)]
struct Growth {
    prefix: u32,
    vertex: u32,
    log_states: f32,
    rank: f32,
    cost: f64,
    set: u64,
}

/// The guess at the number of states.
struct Model<'n> {
    network: &'n Network,
    is_tour: bool,
}

impl Model<'_> {
    /// The log of the ways that a frontier vertex can be, with so many neighbours on each side.
    #[inline]
    fn log_ways(&self, behind: usize, ahead: usize) -> f32 {
        let log = match (behind, ahead) {
            (0, _) => return 0.0,
            (_, 0) => return 0.05,
            (2.., 2..) => 1.386,
            (1, 1) if self.is_tour => 0.693,
            _ => 1.0986,
        };
        log + 0.02 * (behind.min(ahead).min(4) as f32 - 1.0)
    }

    /// The log of the states after `prefix` and then `vertex`.
    #[inline]
    fn log_states_after(&self, prefix: &Prefix, vertex: usize) -> f32 {
        let ways = |at: usize, behind| self.log_ways(behind, self.network.degree(at) - behind);
        let mut log = prefix.log_states - ways(vertex, prefix.behind[vertex].into());
        for &next in &self.network.neighbours[vertex] {
            if prefix.behind[next] != TAKEN {
                let behind = usize::from(prefix.behind[next]);
                log += ways(next, behind + 1) - ways(next, behind);
            }
        }
        log
    }

    /// The prefix of no vertices.
    fn empty(&self) -> Prefix {
        let behind = vec![0; self.network.len()];
        Prefix { behind, frontier: Vec::new(), log_states: 0.0, cost: 0.0, set: 0 }
    }

    /// Moves the frontier of `prefix` past `vertex`.
    fn take(&self, prefix: &mut Prefix, vertex: usize) {
        prefix.behind[vertex] = TAKEN;
        prefix.frontier.retain(|&other| other as usize != vertex);
        for &next in &self.network.neighbours[vertex] {
            if prefix.behind[next] == 0 {
                prefix.frontier.push(next as u32);
            }
            prefix.behind[next] = prefix.behind[next].saturating_add(1);
        }
    }

    /// The states of all steps together.
    fn cost(&self, order: &[usize]) -> f64 {
        let mut prefix = self.empty();
        for &vertex in order {
            prefix.log_states = self.log_states_after(&prefix, vertex);
            prefix.cost += f64::from(prefix.log_states).exp();
            self.take(&mut prefix, vertex);
        }
        prefix.cost
    }

    /// The vertices worth taking next. One with nothing ahead is free, so it is the only choice.
    fn choices(&self, prefix: &Prefix, choices: &mut Vec<u32>) {
        let behind = |vertex: u32| prefix.behind[vertex as usize];
        let is_free = |&&at: &&u32| usize::from(behind(at)) == self.network.degree(at as usize);
        choices.clear();
        if let Some(&free) = prefix.frontier.iter().find(is_free) {
            choices.push(free);
        } else if prefix.frontier.is_empty() || self.network.len() <= SMALL {
            choices.extend((0..self.network.len() as u32).filter(|&at| behind(at) != TAKEN));
        } else {
            choices.extend(&prefix.frontier);
        }
    }

    /// The best order that a beam of `width` prefixes finds.
    fn beam(&self, width: usize) -> Vec<usize> {
        let (mut prefixes, mut history) = (vec![self.empty()], Vec::<Vec<(u32, u32)>>::new());
        let (mut growths, mut choices) = (Vec::<Growth>::new(), Vec::new());
        let mut by_set = WordMap::default();
        for _ in 0..self.network.len() {
            growths.clear();
            by_set.clear();
            for (number, prefix) in (0..).zip(&prefixes) {
                self.choices(prefix, &mut choices);
                for &vertex in &choices {
                    let log_states = self.log_states_after(prefix, vertex as usize);
                    let cost = prefix.cost + f64::from(log_states).exp();
                    let set = prefix.set ^ mix(u64::from(vertex) + 77);
                    let growth =
                        Growth { prefix: number, vertex, log_states, rank: 0.0, cost, set };
                    let place = *by_set.entry(set).or_insert(growths.len());
                    match growths.get_mut(place) {
                        None => growths.push(growth),
                        Some(known) if cost < known.cost => *known = growth,
                        Some(_) => {}
                    }
                }
            }
            if growths.len() > width {
                for growth in &mut growths {
                    growth.rank = growth.log_states + PAST_WEIGHT * growth.cost.ln() as f32;
                }
                growths.select_nth_unstable_by(width, |a, b| a.rank.total_cmp(&b.rank));
                growths.truncate(width);
            }
            history.push(growths.iter().map(|growth| (growth.prefix, growth.vertex)).collect());
            let build = |&Growth { prefix, vertex, log_states, cost, set, .. }: &Growth| {
                let mut grown =
                    Prefix { log_states, cost, set, ..prefixes[prefix as usize].clone() };
                self.take(&mut grown, vertex as usize);
                grown
            };
            prefixes = growths.iter().map(build).collect();
        }
        let (mut order, mut place) = (Vec::new(), 0);
        for layer in history.iter().rev() {
            order.push(layer[place].1 as usize);
            place = layer[place].0 as usize;
        }
        order.reverse();
        order
    }
}
