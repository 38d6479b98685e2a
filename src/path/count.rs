//! Counting the paths of an acyclic graph, in one pass.

use dashu_int::UBig;

use crate::Result;
use crate::limits::Budget;
use crate::number::{Arithmetic, Cap};
use crate::store::Id;

/// The paths from `roots`, each as many times as it says, to the ends. `order` gives each node before
/// its targets, and whether it is an end. Every node must lie on some path.
pub fn count_acyclic<T: Iterator<Item = Id>>(
    nodes: usize,
    roots: &[(Id, u64)],
    order: impl Iterator<Item = (Id, bool, T)>,
    arithmetic: Arithmetic,
    budget: &mut Budget,
) -> Result<UBig> {
    budget.add_array::<UBig>(nodes)?;
    let mut arrivals = vec![UBig::ZERO; nodes];
    roots.iter().for_each(|&(root, times)| arrivals[root as usize] = times.into());
    // A count is dropped once it is passed on, so only the front holds large numbers.
    let mut front = roots.len() as u64;
    let mut total = UBig::ZERO;
    for (node, is_end, targets) in order {
        let here = arithmetic.reduce(std::mem::take(&mut arrivals[node as usize]));
        Cap::check(arithmetic.cap(), &here)?;
        let words = here.as_words().len() as u64;
        let mut work = 0;
        for to in targets {
            front += u64::from(arrivals[to as usize].is_zero());
            arrivals[to as usize] += &here;
            work += 1 + words / 8;
        }
        if words > 2 {
            budget.check_memory(9 * words * front)?;
        }
        budget.spend(work)?;
        front = front.saturating_sub(1);
        if is_end {
            total += here;
        }
    }
    Ok(total)
}
