//! IDA* with additive pattern databases.
//!
//! A database has the fewest slides of one group of tiles, where the others slide for free. No slide is paid for
//! in two groups, so the sum over the groups is never too high. A square frame mirrored in its diagonal needs
//! just as many slides, which gives a second sum.

use moveset::{MoveSetExt, Path, Result, astar, ida_star};

use super::frame::{Frame, Position, Way, pack};

const GROUP: usize = 5;

pub struct Solver {
    frame: Frame,
    /// The tile that each piece of a position is: the empty square, and then group after group.
    tiles: Vec<u8>,
    /// For each group, by the squares of its tiles.
    databases: Vec<Vec<u8>>,
    /// For each two pieces, by their squares, their part of the mirrored position. Empty if the frame is no square.
    mirrors: Vec<[Position; 256]>,
}

impl Solver {
    pub fn new(frame: Frame) -> Result<Self> {
        // Tiles that lie together get in each other's way most, which is what a database knows of.
        let tiles = match (frame.width, frame.squares) {
            (4, 16) => vec![0, 1, 4, 5, 8, 12, 2, 3, 6, 7, 11, 9, 10, 13, 14, 15],
            _ => Vec::from_iter(0..frame.squares),
        };
        let databases =
            tiles[1..].chunks(GROUP).map(|group| database(frame, group)).collect::<Result<_>>()?;
        let mirrors = if frame.squares / frame.width == frame.width {
            mirrors(frame, &tiles)
        } else {
            Vec::new()
        };
        Ok(Self { frame, tiles, databases, mirrors })
    }

    /// The fewest moves from having `tile_on[square]` on each square to having each tile on its own.
    pub fn solve(&self, tile_on: &[u8]) -> Result<Option<Path<Position, Way>>> {
        let square_of = |tile| tile_on.iter().position(|other| other == tile).unwrap_or(0) as u8;
        let (start, goal) =
            (pack(self.tiles.iter().map(square_of)), pack(self.tiles.iter().copied()));
        let estimate = |&position: &Position| {
            let parts = self.mirrors.iter().zip(position.to_le_bytes());
            let mirrored =
                parts.map(|(mirror, squares)| mirror[usize::from(squares)]).reduce(|a, b| a | b);
            self.slides(position).max(mirrored.map_or(0, |mirrored| self.slides(mirrored)))
        };
        let rules = (&self.frame).unit_costs();
        let route = ida_star(&rules, start).estimate(estimate).path_to(&goal)?;
        Ok(route.map(|route| route.into_path()))
    }

    #[inline]
    fn slides(&self, position: Position) -> u32 {
        let squares =
            |group: usize| (position >> (4 + 4 * GROUP * group)) as usize % (1 << (4 * GROUP));
        self.databases
            .iter()
            .enumerate()
            .map(|(group, database)| u32::from(database[squares(group)]))
            .sum()
    }
}

fn mirrors(frame: Frame, tiles: &[u8]) -> Vec<[Position; 256]> {
    let mirror = |square: u8| square % frame.width * frame.width + square / frame.width;
    let image = |tile: u8, square: u8| {
        let piece = tiles.iter().position(|&other| other == mirror(tile)).unwrap_or(0);
        Position::from(mirror(square)) << (4 * piece)
    };
    let of_pair = |pair: &[u8]| {
        std::array::from_fn(|squares| {
            pair.iter()
                .zip([squares as u8 & 15, squares as u8 >> 4])
                .map(|(&tile, square)| image(tile, square))
                .fold(0, |a, b| a | b)
        })
    };
    tiles.chunks(2).map(of_pair).collect()
}

fn database(frame: Frame, group: &[u8]) -> Result<Vec<u8>> {
    let pieces = 1 + group.len();
    let pattern = frame
        .with_pieces(pieces)
        .with_cost(|from, _, to| u8::from(from >> 4 != to >> 4))
        .indexed(1 << (4 * pieces), |&position| position as usize);
    let slides = astar(&pattern, pack(group.iter().copied()) << 4).table::<u8>()?.into_vec();
    // The least over the empty square's places makes a table that fits the cache.
    Ok(slides
        .as_chunks::<16>()
        .0
        .iter()
        .map(|places| places.iter().copied().fold(u8::MAX, u8::min))
        .collect())
}
