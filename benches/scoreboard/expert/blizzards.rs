//! Each minute every blizzard in a valley moves one cell along its heading, and wraps round. A
//! walker steps four ways or waits, and must never end a minute in a blizzard's cell. There is a
//! sheltered door above the top left cell and another below the bottom right one.
//!
//! A row is one `u128`, so a few shifts move every blizzard and every place the walker could be.

use super::Plane;

/// Whether no blizzard is in a cell at that minute: the plain rule, for building other models.
pub fn is_clear(valley: &Plane<Option<u8>>, (x, y): super::Xy, minute: usize) -> bool {
    let (width, height) = (valley.width, valley.height);
    let (across, down) = (minute % width, minute % height);
    valley.at(((x + width - across) % width, y)) != Some(0)
        && valley.at((x, (y + height - down) % height)) != Some(1)
        && valley.at(((x + across) % width, y)) != Some(2)
        && valley.at((x, (y + down) % height)) != Some(3)
}

/// The blizzards at minute 0, as rows of bits for each heading.
pub struct Valley {
    width: usize,
    rows: [Vec<u128>; 4],
}

impl Valley {
    /// Prepares a valley from [`inputs::valley`](super::inputs::valley), at most 128 wide.
    pub fn new(valley: &Plane<Option<u8>>) -> Self {
        assert!(valley.width <= 128, "a row must fit a u128");
        let rows = [0, 1, 2, 3].map(|heading| {
            let bit = |(x, &cell): (usize, &Option<u8>)| u128::from(cell == Some(heading)) << x;
            let rows = valley.cells.chunks(valley.width);
            rows.map(|row| row.iter().enumerate().map(bit).sum()).collect()
        });
        Self { width: valley.width, rows }
    }

    /// The minute at which the last of `trips` trips ends: from the top door to the bottom one,
    /// then back, and so on. It gives up on a trip that takes more minutes than there are cells.
    pub fn minutes(&self, trips: usize) -> Option<usize> {
        let [mut east, mut south, mut west, mut north] = self.rows.clone();
        let (last, height) = (self.width - 1, east.len());
        let inside = u128::MAX >> (127 - last);
        // The row and the bit of the cell at each door. `reached` has a row for each door.
        let (mut entry, mut exit, mut minute) = ((0, 1), (height + 1, 1 << last), 0);
        for _ in 0..trips {
            let (mut reached, deadline) = (vec![0; height + 2], minute + self.width * height);
            reached[entry.0] = entry.1;
            let mut is_out = false;
            while !is_out {
                minute += 1;
                if minute > deadline {
                    return None;
                }
                is_out = reached[exit.0.clamp(1, height)] & exit.1 != 0;
                south.rotate_right(1);
                north.rotate_left(1);
                let mut above = reached[0];
                for y in 0..height {
                    east[y] = east[y] << 1 & inside | east[y] >> last;
                    west[y] = west[y] >> 1 | (west[y] & 1) << last;
                    let row = reached[y + 1];
                    let near = above | row | row << 1 | row >> 1 | reached[y + 2];
                    reached[y + 1] = near & inside & !(east[y] | south[y] | west[y] | north[y]);
                    above = row;
                }
            }
            (entry, exit) = (exit, entry);
        }
        Some(minute)
    }
}
