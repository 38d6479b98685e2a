//! The plain table of walks on a board, and each counting call checked against it.

use fastrand::Rng;
use moveset::{BigCount, Board, Cell, MoveSetExt, Walks, walks};
use rustc_hash::FxHashMap;

use super::inputs;
use crate::random::pick;

/// One for each width of addition, and so large that no two counts agree by chance.
const PRIMES: [u64; 3] = [1_000_000_007, (1 << 32) - 5, (1 << 61) - 1];

pub struct Tally<'b> {
    board: &'b Board,
    starts: Vec<Cell>,
    steps: u64,
    modulus: u64,
    /// For each number of steps, the walks to each cell.
    layers: Vec<FxHashMap<Cell, u64>>,
}

impl<'b> Tally<'b> {
    pub fn new(board: &'b Board, starts: Vec<Cell>, steps: u64, modulus: u64) -> Self {
        let mut layers = vec![FxHashMap::from_iter(starts.iter().map(|&start| (start, 1)))];
        for step in 0..steps as usize {
            let mut next = FxHashMap::default();
            for (from, count) in &layers[step] {
                for (_, to) in board.moves_from(from) {
                    let sum = next.entry(to).or_insert(0);
                    *sum = (*sum + count) % modulus;
                }
            }
            layers.push(next);
        }
        Self { board, starts, steps, modulus, layers }
    }

    /// Checks every call, from starts among `cells`. Gives the number of goals tried.
    pub fn check_all(rng: &mut Rng, board: &'b Board, cells: &[Cell], steps: u64) -> usize {
        let tally = Self::new(board, inputs::starts(rng, cells), steps, pick(rng, &PRIMES));
        tally.check_table();
        let goals = tally.goals(rng, cells);
        for goal in &goals {
            tally.check_count(goal, steps);
            tally.check_series(goal);
        }
        goals.len()
    }

    /// Distinct goals: two of `cells`, and ends of walks, those at the rim of the cone among them.
    pub fn goals(&self, rng: &mut Rng, cells: &[Cell]) -> Vec<Cell> {
        let mut goals = inputs::several(rng, cells, 2);
        let last = self.layers.iter().rfind(|layer| !layer.is_empty()).unwrap();
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
            goals.extend(last.keys().max_by_key(|cell| dx * cell.x + dy * cell.y));
        }
        for layer in [last, last, &self.layers[rng.usize(..self.layers.len())]] {
            goals.extend(layer.keys().nth(rng.usize(..layer.len().max(1))));
        }
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    fn walks(&self) -> Walks<'b, Board> {
        walks(self.board, self.starts[0]).also_from(self.starts[1..].iter().copied())
    }

    fn at(&self, goal: &Cell, steps: u64) -> u64 {
        self.layers[steps as usize].get(goal).copied().unwrap_or(0)
    }

    fn sum(&self, counts: impl Iterator<Item = u64>) -> u64 {
        counts.fold(0, |sum, count| (sum + count) % self.modulus)
    }

    pub fn check_count(&self, goal: &Cell, steps: u64) {
        let count: BigCount = self.walks().to(goal).count(steps).unwrap();
        assert_eq!(&count % self.modulus, self.at(goal, steps), "{steps} to {goal:?} in {self}");
    }

    /// The calls that read the goal after every step.
    pub fn check_series(&self, goal: &Cell) {
        let to_goal = self.walks().to(goal);
        let expected: Vec<u64> = (0..=self.steps).map(|steps| self.at(goal, steps)).collect();
        let series = to_goal.counts_mod(self.steps, self.modulus).unwrap();
        assert_eq!(series, expected, "to {goal:?} in {self}");
        let total = to_goal.count_at_most_mod(self.steps, self.modulus).unwrap();
        assert_eq!(total, self.sum(expected.into_iter()), "to {goal:?} in {self}");
    }

    /// The calls that read more than one cell.
    pub fn check_table(&self) {
        let Self { steps, modulus, .. } = *self;
        let last = &self.layers[steps as usize];
        let table = self.walks().table_mod(steps, modulus).unwrap();
        let found = FxHashMap::from_iter(table.iter().map(|(&cell, &count)| (cell, count)));
        assert_eq!((table.len(), &found), (last.len(), last), "{self}");

        let anywhere = self.walks().count_mod(steps, modulus).unwrap();
        assert_eq!(anywhere, self.sum(last.values().copied()), "{self}");

        let is_goal = |cell: &Cell| (cell.x ^ cell.y) % 3 == 0;
        let at_goals = |layer: &FxHashMap<Cell, u64>| {
            self.sum(layer.iter().filter(|(cell, _)| is_goal(cell)).map(|(_, &count)| count))
        };
        let series = self.walks().to_where(is_goal).counts_mod(steps, modulus).unwrap();
        assert_eq!(series, Vec::from_iter(self.layers.iter().map(at_goals)), "{self}");

        if let Some((goal, count)) = last.iter().next() {
            let table = self.walks().to(goal).table_mod(steps, modulus).unwrap();
            assert_eq!(Vec::from_iter(table.iter()), [(goal, count)], "{self}");
        }
    }
}

impl std::fmt::Display for Tally<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} steps from {:?} on {:?}", self.steps, self.starts, self.board)
    }
}
