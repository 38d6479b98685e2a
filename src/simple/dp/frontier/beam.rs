//! A beam search for an order. It is what finds good ones for knights, and for boards with holes.
//!
//! Prefixes grow a vertex at a time. Of those with the same vertices only the cheapest is kept, and of the
//! rest those with the fewest states, now and so far.

use foldhash::HashSet;

use super::MOST_SLOTS;
use super::model::{Model, Prefix};
use crate::Result;
use crate::limits::Budget;
use crate::simple::dp::links::hash;
use crate::store::Id;

/// How much the logarithm of a prefix's cost so far counts, beside that of its states now.
const PAST_WEIGHT: f32 = 0.3;
/// In a network up to this size a prefix may grow by any vertex, and not only by one on its frontier.
const SMALL: usize = 100;

/// A prefix and one vertex more.
#[derive(Clone, Copy)]
struct Growth {
    rank: f32,
    prefix: u32,
    vertex: Id,
}

/// The best order of `vertices` that so many prefixes find, unless all of them become too wide.
pub fn search(
    model: &mut Model,
    vertices: &[Id],
    width: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Id>>> {
    budget.add_memory(((8 * vertices.len() + 2048) * width) as u64)?;
    // Each prefix is paired with a hash of its set of vertices.
    let (mut prefixes, mut next) = (vec![(model.empty(), 0)], Vec::new());
    let mut history: Vec<Vec<(u32, Id)>> = Vec::new();
    let (mut growths, mut sets) = (Vec::new(), HashSet::default());
    for _ in vertices {
        growths.clear();
        for ((prefix, _), number) in prefixes.iter().zip(0..) {
            model.in_focus(prefix, |model| grow(model, vertices, (prefix, number), &mut growths));
            budget.spend(16 * prefix.frontier.len() as u64)?;
        }
        let order = |a: &Growth, b: &Growth| a.rank.total_cmp(&b.rank);
        if growths.len() > 4 * width {
            growths.select_nth_unstable_by(4 * width, order);
            growths.truncate(4 * width);
        }
        growths.sort_unstable_by(order);
        sets.clear();
        let set = |growth: &Growth| {
            prefixes[growth.prefix as usize].1 ^ hash(u64::from(growth.vertex) + 1)
        };
        growths.retain(|growth| sets.len() < width && sets.insert(set(growth)));
        next.resize_with(growths.len(), Default::default);
        for (growth, (prefix, own_set)) in growths.iter().zip(&mut next) {
            Prefix::copy_from(prefix, &prefixes[growth.prefix as usize].0);
            model.take(prefix, growth.vertex);
            *own_set = set(growth);
        }
        std::mem::swap(&mut prefixes, &mut next);
        history.push(growths.iter().map(|growth| (growth.prefix, growth.vertex)).collect());
        if growths.is_empty() {
            return Ok(None);
        }
    }
    let mut place = 0;
    let vertex = |layer: &Vec<(u32, Id)>| {
        let (earlier, vertex) = layer[place];
        place = earlier as usize;
        vertex
    };
    let mut order = Vec::from_iter(history.iter().rev().map(vertex));
    order.reverse();
    Ok(Some(order))
}

fn grow(
    model: &Model,
    vertices: &[Id],
    (prefix, number): (&Prefix, u32),
    growths: &mut Vec<Growth>,
) {
    if prefix.frontier.len() > MOST_SLOTS {
        return;
    }

    let past = PAST_WEIGHT * (1.0 + prefix.cost).ln() as f32;
    let growth = |vertex| Growth {
        rank: model.log_states_after(prefix, vertex) + past,
        prefix: number,
        vertex,
    };
    if let Some(enclosed) = prefix.frontier.iter().find(|member| model.is_enclosed(member)) {
        growths.push(growth(enclosed.vertex));
    } else if prefix.frontier.is_empty() || vertices.len() <= SMALL {
        let free = vertices.iter().copied().filter(|&vertex| !prefix.has_taken(vertex));
        growths.extend(free.take(8 * SMALL).map(growth));
    } else {
        growths.extend(prefix.frontier.iter().map(|member| growth(member.vertex)));
    }
}
