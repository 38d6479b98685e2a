//! A modal puzzle as plain lists, and random ones.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;
use moveset::{
    Cell, CellMap, Grid, ModalBoard, MoveSet, MoveSetExt, Moves, Offset, Rule, Step, Weighted,
    from_fn,
};

use crate::random::pick;

pub type State = (Cell, usize);

#[derive(Clone, Debug, Default)]
struct PlainStep {
    offset: Offset,
    next: usize,
    price: u16,
    toll: u32,
    /// Numbers of masks.
    leaving: Vec<usize>,
    onto: Vec<usize>,
    through: Vec<Offset>,
}

#[derive(Debug)]
pub struct Model {
    /// One for each mode, or one for all.
    floors: Vec<CellMap<Option<u16>>>,
    wraps: [bool; 2],
    masks: Vec<CellMap<bool>>,
    /// Those of each mode.
    steps: Vec<Vec<PlainStep>>,
}

impl Model {
    /// A random model of at most about so many states, and the board that should equal it.
    pub fn random(rng: &mut Rng, states: u32) -> (Self, ModalBoard<usize>) {
        let modes = pick(rng, &[1, 2, 3, 4, 4, 6, 12, 17, 40, 70]);
        let longest = (states / modes).isqrt().max(3);
        let [width, height] = [(); 2].map(|()| match rng.u8(..8) {
            0 => rng.u32(1..12).min(longest),
            1 | 2 => pick(rng, &[12, 31, 32, 33, 64, 65]).min(longest),
            _ => rng.u32(longest / 3..=longest),
        });
        let palettes: [&[u16]; 9] =
            [&[1], &[1], &[1], &[2], &[1, 2, 5], &[1, 4, 9], &[0, 1, 4], &[1, 1, 900], &[2, 65535]];
        let (palette, walls) = (pick(rng, &palettes), pick(rng, &[0, 5, 20, 35, 100]));
        let floor = |rng: &mut Rng| {
            let is_open = |rng: &mut Rng, Cell { x, y }| match walls {
                100 => x % 2 + y % 2 == 0 || (x + y) % 2 == 1 && rng.u8(..100) < 65,
                _ => x + y == 0 || rng.u8(..100) >= walls,
            };
            CellMap::from_fn(width, height, |cell| is_open(rng, cell).then(|| pick(rng, palette)))
                .unwrap()
        };
        let wraps = [rng.u8(..5) == 0, rng.u8(..5) == 0];
        let mut model =
            Self { floors: vec![floor(rng)], wraps, masks: Vec::new(), steps: Vec::new() };
        if rng.u8(..6) == 0 {
            model.floors.extend((1..modes).map(|_| floor(rng)));
            let stack = model.stack(rng);
            return (model, stack);
        }
        for _ in 0..pick(rng, &[0, 0, 2, 5]) {
            let percent = pick(rng, &[3, 50, 90, 90]);
            model.masks.push(CellMap::from_fn(width, height, |_| rng.u8(..100) < percent).unwrap());
        }
        model.steps = random_steps(rng, modes as usize, model.masks.len());
        let board = model.board();
        (model, board)
    }

    fn grid(&self, floor: usize) -> Grid {
        let grid = self.floors[floor].to_grid(|&cost| cost);
        let grid = if self.wraps[0] { grid.wrap_x() } else { grid };
        if self.wraps[1] { grid.wrap_y() } else { grid }
    }

    fn board(&self) -> ModalBoard<usize> {
        let masks =
            Vec::from_iter(self.masks.iter().map(|mask| mask.to_grid(|open| open.then_some(1))));
        let modes = from_fn(|&mode: &usize, out| {
            for plain in &self.steps[mode] {
                let step = Step::by(plain.offset).price(plain.price).toll(plain.toll);
                let step =
                    plain.leaving.iter().fold(step, |step, &mask| step.leaving(&masks[mask]));
                let step = plain.onto.iter().fold(step, |step, &mask| step.onto(&masks[mask]));
                out.push(step.through(plain.through.clone()), plain.next);
            }
        });
        ModalBoard::new(self.grid(0), &modes, (0..self.steps.len()).rev()).unwrap()
    }

    /// Gives the model the steps of a random stack of its floors.
    fn stack(&mut self, rng: &mut Rng) -> ModalBoard<usize> {
        let ((width, height), len) = (self.floors[0].size(), self.floors.len());
        let (percent, is_horse) = (pick(rng, &[100, 100, 2, 30]), rng.u8(..3) == 0);
        self.masks.resize_with(len - 1, || {
            CellMap::from_fn(width, height, |_| rng.u8(..100) < percent).unwrap()
        });
        let on_floor = |next| {
            let step = |offset, through| PlainStep {
                offset,
                next,
                price: 1,
                through,
                ..PlainStep::default()
            };
            let leaps = Offset::ORTHOGONAL.into_iter().flat_map(|leg| {
                [leg.turn_left(), leg.turn_right()].map(|side| step(leg * 2 + side, vec![leg]))
            });
            match is_horse {
                true => Vec::from_iter(leaps),
                false => Vec::from(Offset::ORTHOGONAL.map(|offset| step(offset, Vec::new()))),
            }
        };
        self.steps = (0..len).map(on_floor).collect();
        for lower in 0..len - 1 {
            let climb =
                |next| PlainStep { next, price: 1, leaving: vec![lower], ..PlainStep::default() };
            self.steps[lower].push(climb(lower + 1));
            self.steps[lower + 1].push(climb(lower));
        }
        let floors = (0..len).map(|floor| self.grid(floor));
        let rule = if is_horse { Rule::horse() } else { Rule::orthogonal() };
        let is_open = |&(cell, floor): &State| {
            self.floors[floor][cell].and(self.floors[floor + 1][cell]).is_some()
        };
        let stairs = self.masks.iter().zip(0..).flat_map(|(mask, floor)| {
            mask.iter().filter(|(_, has)| **has).map(move |(cell, _)| (cell, floor))
        });
        match percent {
            100 => ModalBoard::stack(floors, &rule).unwrap(),
            _ => ModalBoard::stack_with_stairs(floors, &rule, stairs.filter(is_open)).unwrap(),
        }
    }

    fn ground(&self, (cell, mode): State) -> Option<u16> {
        self.floors[mode % self.floors.len()][cell]
    }

    fn on_board(&self, from: Cell, by: Offset) -> Option<Cell> {
        let (width, height) = self.floors[0].size();
        let along = |at: i32, by: i32, len: u32, wraps: bool| {
            let at = i64::from(at) + i64::from(by);
            let at = if wraps { at.rem_euclid(len.into()) } else { at };
            (0..len.into()).contains(&at).then_some(at as i32)
        };
        let x = along(from.x, by.dx, width, self.wraps[0])?;
        Some(Cell::new(x, along(from.y, by.dy, height, self.wraps[1])?))
    }

    /// Each step that is allowed, with its cost. Several may be one move.
    fn allowed(&self, (cell, mode): State) -> impl Iterator<Item = (Offset, State, u64)> {
        self.steps[mode].iter().filter_map(move |step| {
            let to = (self.on_board(cell, step.offset)?, step.next);
            let is_open = |&by: &Offset| {
                self.on_board(cell, by).and_then(|at| self.ground((at, mode))).is_some()
            };
            let is_allowed = step.leaving.iter().all(|&mask| self.masks[mask][cell])
                && step.onto.iter().all(|&mask| self.masks[mask][to.0])
                && step.through.iter().all(is_open);
            let cost = u64::from(step.price) * u64::from(self.ground(to)?) + u64::from(step.toll);
            is_allowed.then_some((step.offset, to, cost))
        })
    }

    pub fn any_state(&self, rng: &mut Rng) -> State {
        let last = self.floors[0].last_cell();
        let mut any =
            || (Cell::new(rng.i32(0..=last.x), rng.i32(0..=last.y)), rng.usize(..self.steps.len()));
        (0..50).map(|_| any()).find(|&state| self.ground(state).is_some()).unwrap_or_default()
    }

    pub fn dijkstra(&self, starts: &[State]) -> HashMap<State, f64> {
        let mut heap = BinaryHeap::from_iter(starts.iter().map(|&start| Reverse((0, start))));
        let mut settled = HashMap::new();
        while let Some(Reverse((cost, state))) = heap.pop() {
            if *settled.entry(state).or_insert(-1.0) < 0.0 {
                settled.insert(state, cost as f64);
                heap.extend(self.allowed(state).map(|(_, to, step)| Reverse((cost + step, to))));
            }
        }
        settled
    }
}

impl MoveSet for Model {
    type State = State;
    type Move = Offset;

    fn moves(&self, &from: &State, out: &mut Moves<Offset, State>) {
        let mut moves = Vec::from_iter(self.allowed(from).map(|(label, to, _)| (label, to)));
        moves.sort_unstable();
        moves.dedup();
        out.extend(moves);
    }
}

impl Weighted for Model {
    type Cost = f64;

    fn cost(&self, &from: &State, &label: &Offset, &to: &State) -> f64 {
        let steps = self.allowed(from).filter(|step| (step.0, step.1) == (label, to));
        steps.map(|(.., cost)| cost).min().unwrap() as f64
    }
}

/// A state that a few random moves lead to.
pub fn wander(rng: &mut Rng, model: &Model, from: State) -> State {
    (0..rng.u8(..12)).fold(from, |at, _| {
        rng.choice(Vec::from_iter(model.moves_from(&at))).map_or(at, |step| step.1)
    })
}

fn random_steps(rng: &mut Rng, modes: usize, masks: usize) -> Vec<Vec<PlainStep>> {
    let (kind, reach) = (rng.u8(..5), pick(rng, &[1, 1, 1, 1, 2, 9, 40]));
    let prices =
        pick::<&[u16]>(rng, &[&[1], &[1], &[1], &[1, 2, 3], &[0, 1, 1], &[1, 300], &[9, 65535]]);
    let tolls = pick::<&[u32]>(
        rng,
        &[&[0], &[0], &[0], &[0, 3], &[0, 0, 1000], &[1, 70_000], &[0, u32::MAX]],
    );
    let (turn, passes) = (pick(rng, &[0, 1, 7, 1000]), rng.u8(..6) == 0);
    let offset = |rng: &mut Rng| Offset::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
    let step = |rng: &mut Rng, by, next| {
        let some =
            |rng: &mut Rng| Vec::from_iter((0..masks).filter(|_| rng.usize(..3 * masks) == 0));
        PlainStep {
            offset: by,
            next,
            price: pick(rng, prices),
            toll: pick(rng, tolls),
            leaving: some(rng),
            onto: some(rng),
            through: (0..if passes { rng.u8(..3) } else { 0 }).map(|_| offset(rng)).collect(),
        }
    };
    let heading = |mode: usize| Offset::ORTHOGONAL[mode % 4];
    let of_mode = |mode: usize| {
        let around = [mode, (mode + 1) % modes, (mode + modes - 1) % modes];
        let mut steps = match kind {
            // It steers, turns on the spot, or follows a clock.
            0 => Vec::from(around.map(|next| step(rng, heading(next), next))),
            1 => {
                let spin = |next| PlainStep { next, toll: turn, ..PlainStep::default() };
                vec![step(rng, heading(mode), mode), spin(around[1]), spin(around[2])]
            }
            2 => (0..4).map(|way| step(rng, heading(way), around[1])).collect(),
            3 => (0..4).map(|way| step(rng, heading(way), mode)).collect(),
            _ => Vec::new(),
        };
        for _ in 0..if kind < 3 { pick(rng, &[0, 0, 0, 1]) } else { pick(rng, &[0, 2, 5, 9, 20]) } {
            let known = rng.choice(&steps).filter(|_| rng.u8(..4) == 0);
            let (by, next) = match known {
                Some(known) => (known.offset, known.next),
                None if rng.u8(..200) == 0 => (Offset::new(i32::MIN, i32::MAX), mode),
                None => (offset(rng), rng.usize(..modes)),
            };
            steps.push(step(rng, by, next));
        }
        steps
    };
    (0..modes).map(of_mode).collect()
}
