//! A board as plain lists, with the textbook's Dijkstra, and random ones.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use fastrand::Rng;
use moveset::{Board, Cell, CellMap, Grid, Offset, Rule};

use crate::random::pick;

#[derive(Clone, Debug)]
pub struct Step {
    pub offset: Offset,
    /// `None` is √2.
    pub price: Option<u16>,
    pub needs_open: Vec<Offset>,
    pub slides: bool,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub costs: CellMap<u16>,
    pub is_open: CellMap<bool>,
    pub wraps: [bool; 2],
    pub steps: Vec<Step>,
    pub forbidden: HashSet<(Cell, Offset)>,
}

/// The moves out of each cell, with their costs.
pub type Graph = CellMap<Vec<(Offset, Cell, f64)>>;

impl Model {
    /// A random model, and the board that should equal it.
    pub fn random(rng: &mut Rng, longest: u32) -> (Self, Board) {
        let side = |rng: &mut Rng| match rng.u8(..8) {
            0 => rng.u32(1..12),
            1 | 2 => pick(rng, &[12, 31, 32, 33, 63, 64, 65]).min(longest),
            _ => rng.u32(12..=longest),
        };
        let (width, height, walls) = (side(rng), side(rng), pick(rng, &[0, 5, 20, 35]));
        let palettes: [&[u16]; 9] = [
            &[1],
            &[1],
            &[2],
            &[1, 2, 5],
            &[1, 3, 5, 7, 9],
            &[0, 1, 1, 4],
            &[1, 1, 900],
            &[3000, 9000],
            &[2, 65535],
        ];
        let palette = pick(rng, &palettes);
        let costs = CellMap::from_fn(width, height, |_| pick(rng, palette)).unwrap();
        let has_corridors = rng.u8(..8) == 0;
        let is_open = CellMap::from_fn(width, height, |Cell { x, y }| match has_corridors {
            true => x % 2 + y % 2 == 0 || (x + y) % 2 == 1 && rng.u8(..100) < 55,
            false => rng.u8(..100) >= walls,
        });
        let wraps = [rng.u8(..5) == 0, rng.u8(..5) == 0];
        let (steps, rule) = random_rule(rng);
        let mut model =
            Self { costs, is_open: is_open.unwrap(), wraps, steps, forbidden: HashSet::new() };
        // A wall of `from_costs` has never had a cost.
        model
            .is_open
            .iter()
            .filter(|(_, is_open)| !**is_open)
            .for_each(|(cell, _)| model.costs[cell] = 1);

        let mut grid = Grid::from_costs(width, height, |cell| model.cost(cell)).unwrap();
        grid = if wraps[0] { grid.wrap_x() } else { grid };
        grid = if wraps[1] { grid.wrap_y() } else { grid };
        let mut board = Board::new(grid, rule);
        for _ in 0..if model.slides() { 0 } else { pick(rng, &[0, 0, 0, 1, 2]) } {
            let (percent, is_symmetric) = (pick(rng, &[3, 20]), rng.bool());
            let salt = rng.u64(..);
            let mut ask = |from: Cell, step, to: Cell| {
                assert_eq!(model.on_board(from, step), Some(to));
                let ends = if is_symmetric { [from.min(to), from.max(to)] } else { [from, to] };
                let seed = ends
                    .iter()
                    .fold(salt, |seed, end| seed.rotate_left(24) ^ (end.x * 4099 + end.y) as u64);
                Rng::with_seed(seed).u8(..100) >= percent || {
                    model.forbidden.insert((from, step));
                    false
                }
            };
            board = board.allow(&mut ask).unwrap();
        }
        (model, board)
    }

    pub fn slides(&self) -> bool {
        self.steps.iter().any(|step| step.slides)
    }

    pub fn cost(&self, cell: Cell) -> Option<u16> {
        self.is_open[cell].then(|| self.costs[cell])
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        let last = self.costs.last_cell();
        Cell::new(rng.i32(0..=last.x), rng.i32(0..=last.y))
    }

    /// A cell that is opened if need be.
    pub fn open_cell(&mut self, rng: &mut Rng, board: &mut Board) -> Cell {
        let cell = self.any_cell(rng);
        self.is_open[cell] = true;
        board.set_open(cell, true).unwrap();
        cell
    }

    /// Makes one random change to both.
    pub fn edit(&mut self, rng: &mut Rng, board: &mut Board) {
        let (cell, step) = (self.any_cell(rng), pick(rng, &self.steps).offset);
        match rng.u8(..4) {
            0 => {
                self.is_open[cell] = rng.bool();
                board.set_open(cell, self.is_open[cell]).unwrap();
            }
            1 if !self.slides() && self.on_board(cell, step).is_some() => {
                let was_forbidden = self.forbidden.remove(&(cell, step));
                if !was_forbidden {
                    self.forbidden.insert((cell, step));
                }
                board.set_allowed(cell, step, was_forbidden).unwrap();
            }
            2 => {
                let cost = self.costs[self.any_cell(rng)] / 2 + rng.u16(..3);
                (self.costs[cell], self.is_open[cell]) = (cost, true);
                board.set_cost(cell, Some(cost)).unwrap();
            }
            _ => {
                self.is_open[cell] = false;
                board.set_cost(cell, None).unwrap();
            }
        }
    }

    pub fn on_board(&self, from: Cell, by: Offset) -> Option<Cell> {
        let (width, height) = self.costs.size();
        let along = |at: i32, by: i32, len: u32, wraps: bool| {
            let at = i64::from(at) + i64::from(by);
            let at = if wraps { at.rem_euclid(len.into()) } else { at };
            (0..len.into()).contains(&at).then_some(at as i32)
        };
        Some(Cell::new(
            along(from.x, by.dx, width, self.wraps[0])?,
            along(from.y, by.dy, height, self.wraps[1])?,
        ))
    }

    pub fn graph(&self) -> Graph {
        let is_plain =
            self.costs.iter().all(|(cell, _)| self.cost(cell).is_none_or(|cost| cost == 1));
        let root_two = if is_plain { 2f64.sqrt() } else { 99.0 / 70.0 };
        let open_at = |from, by| self.on_board(from, by).filter(|&cell| self.is_open[cell]);
        let (width, height) = self.costs.size();
        let moves = |from: Cell| {
            let mut moves = Vec::new();
            for step in self.steps.iter().filter(|_| self.is_open[from]) {
                let is_clear = step.needs_open.iter().all(|&by| open_at(from, by).is_some());
                for times in 1..=if step.slides { i32::MAX } else { 1 } {
                    let way = step.offset * times;
                    let Some(to) = open_at(from, way).filter(|&to| !step.slides || to != from)
                    else {
                        break;
                    };
                    if is_clear && !self.forbidden.contains(&(from, way)) {
                        moves.push((
                            way,
                            to,
                            step.price.map_or(root_two, f64::from) * f64::from(self.costs[to]),
                        ));
                    }
                }
            }
            moves
        };
        CellMap::from_fn(width, height, moves).unwrap()
    }
}

fn random_rule(rng: &mut Rng) -> (Vec<Step>, Rule) {
    let leap = |(dx, dy)| Step {
        offset: Offset::new(dx, dy),
        price: Some(1),
        needs_open: Vec::new(),
        slides: false,
    };
    let square =
        |reach: i32| (-reach..=reach).flat_map(move |dx| (-reach..=reach).map(move |dy| (dx, dy)));
    let some = |rng: &mut Rng, reach, percent| {
        let steps = Vec::from_iter(square(reach).filter(|_| rng.u8(..100) < percent).map(leap));
        if steps.is_empty() { vec![leap((1, 0))] } else { steps }
    };
    let around = |keep: fn(i32, i32) -> bool| {
        Vec::from_iter(square(1).filter(|&(x, y)| (x, y) != (0, 0) && keep(x, y)).map(leap))
    };
    let kind = rng.u8(..16);
    let mut steps = match kind {
        0..3 => around(|x, y| x * y == 0),
        3 => around(|x, y| x != y),
        4..9 => around(|_, _| true),
        9..12 => some(rng, 1, 70),
        12 => some(rng, 2, 30),
        13 => {
            let (reach, percent) = pick(rng, &[(3, 50), (5, 70), (9, 80), (40, 0)]);
            [some(rng, reach, percent), vec![leap((i32::MIN, 1)), leap((77, -50))]].concat()
        }
        14 => some(rng, 1, 80),
        _ => Vec::from_iter(
            around(|x, y| x * y == 0).into_iter().map(|step| Step { slides: true, ..step }),
        ),
    };
    let pair = |offset: Offset| (offset.dx, offset.dy);
    for step in &mut steps {
        let Offset { dx, dy } = step.offset;
        if (5..9).contains(&kind) && dx * dy != 0 {
            (step.price, step.needs_open) = (None, vec![Offset::new(dx, 0), Offset::new(0, dy)]);
        } else if kind == 14 {
            step.needs_open = vec![Offset::new(rng.i32(-3..=3), rng.i32(-3..=3))];
        }
    }
    let one = |step: &Step| match step.slides {
        true => Rule::rider([pair(step.offset)]),
        false => Rule::guarded(pair(step.offset), step.needs_open.iter().copied().map(pair)),
    };
    let rule = if (5..9).contains(&kind) {
        Rule::octile()
    } else {
        steps.iter().map(one).fold(Rule::default(), Rule::join)
    };
    if rng.u8(..3) > 0 {
        return (steps, rule);
    }
    let prices: [&[u16]; 5] = [&[5, 7], &[1, 2, 3], &[0, 1, 4], &[1, 300], &[9, 65535]];
    let prices = pick(rng, &prices);
    steps.iter_mut().for_each(|step| step.price = Some(pick(rng, prices)));
    let price = |offset| {
        steps.iter().find(|step| step.offset == offset).and_then(|step| step.price).unwrap()
    };
    let rule = rule.priced(price);
    (steps, rule)
}

pub fn reversed(graph: &Graph) -> Graph {
    let mut reversed = graph.map(|_| Vec::new());
    for (from, moves) in graph {
        moves.iter().for_each(|&(way, to, cost)| reversed[to].push((-way, from, cost)));
    }
    reversed
}

pub fn dijkstra(graph: &Graph, starts: &[Cell]) -> HashMap<Cell, f64> {
    let mut heap = BinaryHeap::from_iter(starts.iter().map(|&start| Reverse((0, start))));
    let mut settled = graph.map(|_| None);
    // Floats that are not negative sort as their bits do.
    while let Some(Reverse((bits, cell))) = heap.pop() {
        if settled[cell].is_none() {
            let cost = *settled[cell].insert(f64::from_bits(bits));
            let onward = graph[cell].iter().filter(|(_, to, _)| settled[*to].is_none());
            heap.extend(onward.map(|&(_, to, step)| Reverse(((cost + step).to_bits(), to))));
        }
    }
    settled.iter().filter_map(|(cell, cost)| Some((cell, (*cost)?))).collect()
}

#[track_caller]
pub fn assert_near(found: Option<f64>, expected: Option<&f64>) {
    let is_near = |(found, expected): (f64, &f64)| (found - expected).abs() <= 1e-11 * expected;
    assert!(
        found.zip(expected).map_or(found.is_none() == expected.is_none(), is_near),
        "{found:?} for {expected:?}"
    );
}
