//! A walker moves four ways over heights, and may drop any way down but climb at most one.

use super::{Map, Plane, UNREACHED, Xy};

/// Too high to climb onto: the rim, and every cell that has been met.
const CLIFF: u8 = u8::MAX;

/// Heights that are ready for queries, with the buffers that they reuse.
pub struct Hills {
    heights: Plane<u8>,
    unmet: Vec<u8>,
    layers: [Vec<u32>; 2],
}

impl Hills {
    /// Prepares a plane of heights below 254.
    pub fn new(heights: &Plane<u8>) -> Self {
        let heights = heights.with_rim(CLIFF);
        Self { unmet: heights.cells.clone(), layers: [vec![0], vec![0]], heights }
    }

    /// The fewest moves to each cell, by a breadth-first search with no branch on the heights: a
    /// neighbour is always written down, and counted only if it is new and low enough.
    pub fn distances(&mut self, start: Xy) -> Map {
        let Plane { width, height, cells: ref heights } = self.heights;
        let (unmet, [layer, next_layer]) = (&mut self.unmet[..], &mut self.layers);
        unmet.copy_from_slice(heights);
        let mut cells = vec![UNREACHED; heights.len()];
        layer[0] = self.heights.inside_rim(start) as u32;
        unmet[layer[0] as usize] = CLIFF;
        let (mut depth, mut count) = (0, 1);
        while count > 0 {
            if next_layer.len() < 4 * count {
                next_layer.resize(8 * count, 0);
            }
            let met = &mut next_layer[..];
            for &at in &layer[..std::mem::take(&mut count)] {
                let at = at as usize;
                cells[at] = depth;
                let reach = heights[at] + 1;
                for next in [at + 1, at - 1, at + width, at - width] {
                    let is_new = u8::from(unmet[next] <= reach);
                    unmet[next] |= is_new.wrapping_neg();
                    met[count] = next as u32;
                    count += usize::from(is_new);
                }
            }
            std::mem::swap(layer, next_layer);
            depth += 1;
        }
        Map(Plane { width, height, cells })
    }
}
