//! A runner starts in the bottom left corner of a walled maze, facing east, and makes for the top
//! right corner. A step ahead costs 1, and a quarter turn on the spot costs a toll, usually 1000.
//!
//! A turn is always followed by a step, so there are two costs of move and a sorted queue for each
//! takes the place of a heap. Turning back never pays, so a cost is kept only for each axis.

use std::collections::VecDeque;

use super::{Plane, UNREACHED};

/// The cheapest cost through a maze from [`inputs::maze`](super::inputs::maze).
pub fn cheapest(maze: &Plane<u8>, toll: u32) -> Option<u32> {
    let width = maze.width;
    let (start, goal) = ((maze.height - 2) * width + 1, 2 * width - 2);
    let offsets = [1, width as isize, -1, -(width as isize)];
    // A wall holds 0, so nothing improves on it.
    let mut best: Vec<[u32; 2]> =
        maze.cells.iter().map(|&cell| [if cell == 0 { 0 } else { UNREACHED }; 2]).collect();
    // Each entry is a cost and `4 * cell + heading`.
    let (mut ahead, mut turned) = (VecDeque::from([(0, 4 * start as u32)]), VecDeque::new());
    best[start][0] = 0;
    loop {
        let (spent, state) = match (ahead.front(), turned.front()) {
            (Some((a, _)), Some((b, _))) if b < a => turned.pop_front(),
            (Some(_), _) => ahead.pop_front(),
            (None, _) => turned.pop_front(),
        }?;
        let (at, heading) = (state as usize / 4, state as usize % 4);
        if at == goal {
            return Some(spent);
        }
        if spent > best[at][heading % 2] {
            continue;
        }
        let mut go = |heading: usize, cost: u32, queue: &mut VecDeque<(u32, u32)>| {
            let next = at.wrapping_add_signed(offsets[heading]);
            if cost < best[next][heading % 2] {
                best[next][heading % 2] = cost;
                queue.push_back((cost, (4 * next + heading) as u32));
            }
        };
        go(heading, spent + 1, &mut ahead);
        go((heading + 1) % 4, spent + toll + 1, &mut turned);
        go((heading + 3) % 4, spent + toll + 1, &mut turned);
    }
}
