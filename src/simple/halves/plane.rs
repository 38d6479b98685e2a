//! Halves on the endless plane, which looks the same from every cell, so that one junction stands for all.
//!
//! Where a rotation or a reflection keeps the offsets, one last move of the head stands for its images too.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Meeting, Side};
use crate::Result;
use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::stencil::{Point, Vector};
use crate::store::Id;

/// The walks by `offsets` of a head and a tail of so many moves.
pub fn count(offsets: &[Vector], [head, tail]: [usize; 2], budget: &mut Budget) -> Result<u128> {
    let mut cells = IndexSet::<Point, RandomState>::from_iter([Point::default()]);
    let (mut backwards, mut forwards) = (Digraph::default(), Digraph::default());
    for _ in 0..head {
        for number in forwards.nodes()..cells.len() {
            let cell = cells[number];
            backwards
                .push_row(offsets.iter().map(|&offset| cells.insert_full(cell - offset).0 as Id));
            forwards
                .push_row(offsets.iter().map(|&offset| cells.insert_full(cell + offset).0 as Id));
            budget.add_memory(128 + 16 * offsets.len() as u64)?;
            budget.spend(2 * offsets.len() as u64)?;
        }
    }
    backwards.end_rows(cells.len(), budget)?;
    forwards.end_rows(cells.len(), budget)?;

    let distances = &vec![0; cells.len()];
    let heads = Side { graph: &backwards, distances, moves: head };
    let mut meeting =
        Meeting::new([Side { graph: &forwards, distances, moves: tail }, heads], budget)?;
    meeting.list(0, budget)?;

    let all = HashSet::from_iter(offsets.iter().copied());
    let keeps_offsets =
        |&symmetry: &u8| offsets.iter().all(|&offset| all.contains(&image(offset, symmetry)));
    let symmetries: Vec<u8> =
        (0..8).filter(|_| all.len() == offsets.len()).filter(keeps_offsets).collect();
    let mut paths = 0;
    for (&offset, &last) in offsets.iter().zip(backwards.row(0)) {
        let mut orbit = HashSet::from_iter([offset]);
        orbit.extend(symmetries.iter().map(|&symmetry| image(offset, symmetry)));
        if orbit.iter().all(|&other| offset <= other) {
            paths += orbit.len() as u128 * meeting.count(0, &[last], budget)?;
        }
    }
    Ok(paths)
}

/// The three bits of a symmetry of the square mirror x, mirror y and swap the two.
fn image(Vector { x, y, .. }: Vector, symmetry: u8) -> Vector {
    let x = if symmetry & 1 == 0 { x } else { -x };
    let y = if symmetry & 2 == 0 { y } else { -y };
    if symmetry & 4 == 0 { Vector::new(x, y) } else { Vector::new(y, x) }
}
