//! Making one edge of each corridor, so that a maze shrinks to its junctions.

use super::{Edge, Network};
use crate::Result;
use crate::limits::Budget;
use crate::store::Id;

impl Network {
    pub(super) fn contract(&mut self, budget: &mut Budget) -> Result<()> {
        // A product of parallel moves might not fit an edge.
        let is_single = |&arc: &_| self.times(arc).max(self.times(arc ^ 1)) == 1;
        let is_corridor = |vertex| {
            let arcs = self.around(vertex);
            arcs.len() == 2 && arcs.iter().all(is_single) && !self.is_terminal(vertex)
        };
        let kept: Vec<bool> = (0..self.len() as Id).map(|vertex| !is_corridor(vertex)).collect();
        if !kept.contains(&false) {
            return Ok(());
        }
        let (mut joined, mut corridors) = (Vec::new(), Vec::new());
        let mut is_done = kept.clone();
        for from in (0..self.len() as Id).filter(|&from| kept[from as usize]) {
            for &first in self.around(from) {
                if is_done[self.head(first) as usize] {
                    continue;
                }
                let start = corridors.len() as u32;
                let mut edge = Edge {
                    ends: [from; 2],
                    times: [1; 2],
                    gains: [0; 2],
                    length: 0,
                    corridor: start..start,
                };
                let mut arc = first;
                loop {
                    edge.length += self.length(arc);
                    for (side, way) in [arc, arc ^ 1].into_iter().enumerate() {
                        edge.times[side] *= self.times(way);
                        edge.gains[side] = self.addition.add(edge.gains[side], self.gain(way));
                    }
                    let to = self.head(arc);
                    edge.ends[1] = to;
                    if std::mem::replace(&mut is_done[to as usize], true) {
                        break;
                    }
                    budget.reserve(&mut corridors, 1)?;
                    corridors.push(self.vertices[to as usize].node);
                    arc = self.around(to)[usize::from(self.around(to)[0] == arc ^ 1)];
                    budget.spend(1)?;
                }
                edge.corridor.end = corridors.len() as u32;
                budget.reserve(&mut joined, 1)?;
                joined.push(edge);
            }
        }
        budget.reserve(&mut self.edges, joined.len())?;
        self.edges.append(&mut joined);
        self.corridors = corridors;
        self.retain(&kept, budget)
    }
}
