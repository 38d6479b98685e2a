//! The fewest moves through floors of voxels, six ways.

use super::{Plane, Xy};

/// Voxels that are ready for queries, with the buffers that they reuse.
pub struct Cave {
    /// The voxels in a row and in a floor, with a solid rim on every side.
    row: usize,
    floor: usize,
    open: Vec<u8>,
    unmet: Vec<u8>,
    layers: [Vec<u32>; 2],
}

/// The distance of each voxel from a start.
pub struct Depths {
    row: usize,
    floor: usize,
    depths: Vec<u16>,
    /// The number of voxels reached.
    pub reached: usize,
}

impl Depths {
    /// The distance of a cell of floor `z`, if it was reached.
    pub fn get(&self, (x, y): Xy, z: usize) -> Option<u32> {
        let depth = self.depths[(z + 1) * self.floor + (y + 1) * self.row + x + 1];
        (depth != u16::MAX).then_some(depth.into())
    }
}

impl Cave {
    /// Prepares one or more floors of the same size, in which `true` is open.
    pub fn new(floors: &[Plane<bool>]) -> Self {
        let row = floors[0].width + 2;
        let floor = row * (floors[0].height + 2);
        let mut open = vec![0; floor];
        open.extend(floors.iter().flat_map(|plane| plane.with_rim(false).cells).map(u8::from));
        open.resize(open.len() + floor, 0);
        Self { row, floor, unmet: open.clone(), open, layers: [vec![0], vec![0]] }
    }

    /// A breadth-first search with no branch on the voxels, as in [`climb`](super::climb). No
    /// distance may pass 65,534.
    pub fn distances(&mut self, (x, y): Xy, z: usize) -> Depths {
        let (row, floor) = (self.row, self.floor);
        let (unmet, [layer, next_layer]) = (&mut self.unmet[..], &mut self.layers);
        unmet.copy_from_slice(&self.open);
        let mut depths = vec![u16::MAX; unmet.len()];
        layer[0] = ((z + 1) * floor + (y + 1) * row + x + 1) as u32;
        unmet[layer[0] as usize] = 0;
        let (mut depth, mut count, mut reached) = (0, 1, 0);
        while count > 0 {
            reached += count;
            if next_layer.len() < 6 * count {
                next_layer.resize(12 * count, 0);
            }
            let met = &mut next_layer[..];
            for &at in &layer[..std::mem::take(&mut count)] {
                let at = at as usize;
                depths[at] = depth;
                for next in [at + 1, at - 1, at + row, at - row, at + floor, at - floor] {
                    met[count] = next as u32;
                    count += usize::from(std::mem::take(&mut unmet[next]));
                }
            }
            std::mem::swap(layer, next_layer);
            depth += 1;
        }
        Depths { row, floor, depths, reached }
    }
}
