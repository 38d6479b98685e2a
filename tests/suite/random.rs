//! Seeded boards, rules and graphs.

use fastrand::Rng;
use moveset::{Board, Cell, Grid, MoveSet, MoveSetExt, Moves, Offset, Rule, Weighted, from_fn};

/// How many times the usual effort to make: `MOVESET_ROUNDS`, or 1.
pub fn rounds() -> u64 {
    std::env::var("MOVESET_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Runs `check` once for each seed of each round, and names the seed that fails.
pub fn for_seeds(seeds: u64, check: impl Fn(&mut Rng) + std::panic::RefUnwindSafe) {
    for seed in 0..seeds * rounds() {
        assert!(
            std::panic::catch_unwind(|| check(&mut Rng::with_seed(seed))).is_ok(),
            "seed {seed} fails"
        );
    }
}

pub fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())].clone()
}

pub fn grid(rng: &mut Rng, longest: u32) -> Grid {
    let side = |rng: &mut Rng| {
        if rng.bool() {
            pick(rng, &[1, 2, 7, 8, 9, 16, 63, 64, 65]).min(longest)
        } else {
            rng.u32(1..=longest)
        }
    };
    let (width, height, walls) = (side(rng), side(rng), pick(rng, &[0, 0, 3, 10, 25, 40]));
    let grid = Grid::from_fn(width, height, |_| rng.u8(..100) >= walls).unwrap();
    match rng.u8(..10) {
        0 => grid.wrap_x(),
        1 => grid.wrap_y(),
        2 => grid.wrap_x().wrap_y(),
        _ => grid,
    }
}

pub fn rule(rng: &mut Rng) -> Rule {
    let reach = pick(rng, &[1, 2, 3, 9, 20]);
    let offset = |rng: &mut Rng| (rng.i32(-reach..=reach), rng.i32(-reach..=reach));
    match rng.u8(..16) {
        0..3 => Rule::orthogonal(),
        3..6 => pick(rng, &["king", "octile", "knight", "horse", "hex"]).parse().unwrap(),
        6 => pick(rng, &["rook", "bishop", "queen"]).parse().unwrap(),
        7 => Rule::leaper(rng.i32(0..=reach), rng.i32(0..=reach)),
        8 => Rule::rider([offset(rng), offset(rng)]).join(rule(rng)),
        9..11 => (0..6).fold(Rule::offsets([offset(rng)]), |rule, _| {
            rule.join(Rule::guarded(offset(rng), [offset(rng)]))
        }),
        11 => rule(rng).join(Rule::offsets([(i32::MIN, 0), (1, i32::MAX), (0, 0)])),
        12 => Rule::octile().join(Rule::offsets([offset(rng)])),
        _ => Rule::offsets((0..rng.usize(..11)).map(|_| offset(rng))),
    }
}

/// A cell of the board, which is opened if need be.
pub fn cell(rng: &mut Rng, board: &mut Board) -> Cell {
    let (width, height) = board.grid().size().unwrap();
    let cell = Cell::new(rng.i32(0..width as i32), rng.i32(0..height as i32));
    board.set_open(cell, true).unwrap();
    cell
}

pub struct Case {
    pub board: Board,
    pub starts: Vec<Cell>,
    pub goal: Cell,
}

pub fn case(rng: &mut Rng, longest: u32) -> Case {
    let mut board = Board::new(grid(rng, longest), rule(rng));
    let starts = (0..pick(rng, &[1, 1, 1, 2, 4])).map(|_| cell(rng, &mut board)).collect();
    Case { goal: cell(rng, &mut board), starts, board }
}

pub type Tier<'b> = Box<dyn MoveSet<State = Cell, Move = Offset> + 'b>;

/// The same moves as a stencil, indexed and hashed, and with the promise to be reversible if it holds.
pub fn tiers(board: &Board) -> Vec<Tier<'_>> {
    let (indexed, hashed) =
        (board.filter_moves(|_, _, _| true), from_fn(|from, out| board.moves(from, out)));
    let mut tiers: Vec<Tier> = vec![Box::new(board), Box::new(indexed), Box::new(hashed)];
    if board.is_reversible() {
        tiers.extend([Box::new(indexed.reversible()) as Tier, Box::new(hashed.reversible())]);
    }
    tiers
}

/// Edges as source, target and cost. A move's label is its place in the list.
pub struct Edges<C>(pub Vec<(u8, u8, C)>);

impl<C> MoveSet for Edges<C> {
    type State = u8;
    type Move = usize;

    fn moves(&self, &from: &u8, out: &mut Moves<usize, u8>) {
        out.extend(
            self.0
                .iter()
                .enumerate()
                .filter(|(_, edge)| edge.0 == from)
                .map(|(label, edge)| (label, edge.1)),
        );
    }
}

impl<C: moveset::Cost> Weighted for Edges<C> {
    type Cost = C;

    fn cost(&self, _: &u8, &label: &usize, _: &u8) -> C {
        self.0[label].2
    }
}

/// A graph on `nodes` nodes: any, acyclic but for a few loops, or with a period.
pub fn edges<C>(rng: &mut Rng, nodes: u8, cost: impl Fn(&mut Rng) -> C) -> Edges<C> {
    let (kind, period, count) = (rng.u8(..3), rng.u8(2..5), rng.usize(..=4 * usize::from(nodes)));
    let pairs: Vec<_> = (0..count).map(|_| (rng.u8(..nodes), rng.u8(..nodes))).collect();
    let keep = |&(from, to): &(u8, u8)| match kind {
        0 => true,
        1 => from <= to,
        _ => (from + 1) % period == to % period || from + 5 < to,
    };
    Edges(pairs.into_iter().filter(keep).map(|(from, to)| (from, to, cost(rng))).collect())
}
