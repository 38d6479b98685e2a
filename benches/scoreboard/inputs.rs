//! Seeded boards, and the real maps.

use std::path::PathBuf;

use fastrand::Rng;
use moveset::{Board, Cell, Grid, Rule, moving_ai};

use crate::baselines::Padded;

pub type Xy = (i32, i32);
type Queries = Vec<(Xy, Xy)>;

pub const FOUR: [Xy; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub const KING: [Xy; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
pub const HEX: [Xy; 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];
pub const KNIGHT: [Xy; 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (-1, -2), (-2, -1), (1, -2), (2, -1)];

pub fn seed() -> u64 {
    std::env::var("MOVESET_SEED").map_or(1, |seed| seed.parse().unwrap())
}

pub fn rng() -> Rng {
    Rng::with_seed(seed())
}

pub fn cell((x, y): Xy) -> Cell {
    Cell::new(x, y)
}

pub fn xy(cell: Cell) -> Xy {
    (cell.x, cell.y)
}

/// A board as a peer's user would hold it.
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub open: Vec<bool>,
}

impl Map {
    pub fn from_fn(width: i32, height: i32, mut is_open: impl FnMut(i32, i32) -> bool) -> Self {
        Self {
            width,
            height,
            open: (0..width * height).map(|at| is_open(at % width, at / width)).collect(),
        }
    }

    /// Random walls, clear of two opposite corners and of the centre.
    pub fn scattered(width: i32, height: i32, percent: u8) -> Self {
        let (mut rng, spots) = (rng(), [(0, 0), (width / 2, height / 2), (width - 1, height - 1)]);
        Self::from_fn(width, height, |x, y| {
            rng.u8(..100) >= percent
                || spots.iter().any(|spot| (x - spot.0).abs().max((y - spot.1).abs()) < 3)
        })
    }

    /// A maze with one way between any two rooms, dug depth first. The rooms have even coordinates,
    /// so the side should be odd.
    pub fn maze(side: i32) -> Self {
        let mut rng = rng();
        let mut map = Self::from_fn(side, side, |x, y| (x, y) == (0, 0));
        let mut trail = vec![(0, 0)];
        while let Some(&(x, y)) = trail.last() {
            let rooms = FOUR.into_iter().map(|(dx, dy)| (x + 2 * dx, y + 2 * dy));
            let inside = rooms.filter(|(x, y)| (0..side).contains(x) && (0..side).contains(y));
            let undug: Vec<Xy> = inside.filter(|&room| !map.is_open(room)).collect();
            let Some(room) = rng.choice(undug) else {
                trail.pop();
                continue;
            };
            let door = ((x + room.0) / 2, (y + room.1) / 2);
            for at in [map.at(door), map.at(room)] {
                map.open[at] = true;
            }
            trail.push(room);
        }
        map
    }

    /// One corridor that winds in to the centre. The side should be one more than a multiple of 4.
    pub fn spiral(side: i32) -> Self {
        Self::from_fn(side, side, |x, y| {
            let ring = x.min(y).min(side - 1 - x).min(side - 1 - y);
            (ring % 2 == 0) != (x == ring && y == ring + 1)
        })
    }

    pub fn far_corner(&self) -> Xy {
        (self.width - 1, self.height - 1)
    }

    #[inline]
    pub fn at(&self, (x, y): Xy) -> usize {
        (y * self.width + x) as usize
    }

    #[inline]
    pub fn is_open(&self, (x, y): Xy) -> bool {
        (x as u32) < self.width as u32
            && (y as u32) < self.height as u32
            && self.open[self.at((x, y))]
    }

    #[inline]
    pub fn neighbours<const N: usize>(
        &self,
        (x, y): Xy,
        offsets: [Xy; N],
    ) -> impl Iterator<Item = Xy> + use<'_, N> {
        offsets.into_iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(|&to| self.is_open(to))
    }

    pub fn neighbours_on_torus(&self, (x, y): Xy, offsets: &[Xy]) -> Vec<Xy> {
        let wrap =
            |&(dx, dy): &Xy| ((x + dx).rem_euclid(self.width), (y + dy).rem_euclid(self.height));
        offsets.iter().map(wrap).filter(|&to| self.is_open(to)).collect()
    }

    pub fn grid(&self) -> Grid {
        Grid::from_fn(self.width as u32, self.height as u32, |cell| {
            self.open[self.at((cell.x, cell.y))]
        })
        .unwrap()
    }

    pub fn board(&self, offsets: &[Xy]) -> Board {
        Board::new(self.grid(), Rule::offsets(offsets.iter().copied()))
    }

    pub fn padded(&self) -> Padded {
        Padded::new(self.width as usize, self.height as usize, |x, y| {
            self.open[y * self.width as usize + x]
        })
    }
}

pub fn data() -> Option<PathBuf> {
    std::env::var_os("MOVESET_DATA").map(PathBuf::from)
}

/// Each real map with about `MOVESET_QUERIES` of its queries (200 by default), evenly spaced.
pub fn real_maps() -> Vec<(String, Map, Queries)> {
    let Some(folder) = data() else { return Vec::new() };
    let wanted: usize =
        std::env::var("MOVESET_QUERIES").map_or(200, |wanted| wanted.parse().unwrap());
    let mut paths: Vec<_> = std::fs::read_dir(folder.join("maps"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    let load = |path: PathBuf| {
        let grid = moving_ai::read_map(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let scenarios = moving_ai::read_scenarios(
            &std::fs::read_to_string(path.with_extension("map.scen")).unwrap(),
        )
        .unwrap();
        let (width, height) = grid.size().unwrap();
        let queries = scenarios
            .iter()
            .step_by(scenarios.len().div_ceil(wanted))
            .map(|query| ((query.start.x, query.start.y), (query.goal.x, query.goal.y)));
        let map = Map::from_fn(width as i32, height as i32, |x, y| grid.is_open(Cell::new(x, y)));
        (path.file_stem().unwrap().display().to_string(), map, queries.collect())
    };
    paths.into_iter().map(load).collect()
}

/// Korf's hundred 15-puzzles, each with its fewest moves, if the data is there.
pub fn korf() -> Option<Vec<([u8; 16], u64)>> {
    let text = std::fs::read_to_string(data()?.join("korf100.txt")).unwrap();
    let instance = |line: &str| {
        let numbers =
            Vec::from_iter(line.split_whitespace().map(|number| number.parse::<u8>().unwrap()));
        (numbers[1..17].try_into().unwrap(), numbers[17].into())
    };
    Some(text.lines().map(instance).collect())
}

/// The tiles of those that take under a second with the Manhattan distance.
pub fn quick_korf() -> Option<[[u8; 16]; 17]> {
    let numbers = [9, 12, 19, 30, 31, 42, 47, 48, 55, 73, 74, 79, 85, 86, 93, 94, 97];
    korf().map(|instances| numbers.map(|number| instances[number - 1].0))
}
