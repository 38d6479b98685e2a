//! Counting the paths through an acyclic graph.

use dashu_int::UBig;

use crate::Result;
use crate::limits::Budget;

/// The number of paths from `roots` to the ends. `order` has each node before its targets.
///
/// A node's count is dropped once it is passed on, so only the front holds large numbers.
pub fn count_through<I: Iterator<Item = usize>>(
    nodes: usize,
    roots: impl Iterator<Item = usize>,
    order: impl Iterator<Item = usize>,
    targets: impl Fn(usize) -> I,
    is_end: impl Fn(usize) -> bool,
    budget: &mut Budget,
) -> Result<UBig> {
    budget.keep((nodes * size_of::<UBig>()) as u64)?;
    let (mut arrivals, mut total) = (vec![UBig::ZERO; nodes], UBig::ZERO);
    let spilled = |count: &UBig| Some(size_of_val(count.as_words())).filter(|&bytes| bytes > 16).unwrap_or(0) as u64;
    let mut front_bytes = 0;
    roots.for_each(|root| arrivals[root] = UBig::ONE);
    for node in order {
        let here = std::mem::take(&mut arrivals[node]);
        for target in targets(node) {
            front_bytes -= spilled(&arrivals[target]);
            arrivals[target] += &here;
            front_bytes += spilled(&arrivals[target]);
            budget.spend(1 + spilled(&here) / 64)?;
        }
        budget.hold(front_bytes)?;
        front_bytes -= spilled(&here);
        if is_end(node) {
            total += here;
        }
    }
    Ok(total)
}
