//! Peak memory, as a Markdown table. It is apart from the scoreboard because counting bytes takes time.

#[path = "scoreboard/expert/puzzles/mod.rs"]
#[allow(dead_code, reason = "IDA* is not measured here")]
mod puzzles;
#[path = "scoreboard/rules.rs"]
mod rules;
#[path = "scoreboard/expert/simple/mod.rs"]
#[allow(dead_code, reason = "only the frontier method is measured here")]
mod simple;

use moveset::{
    Board, Cell, Grid, Limits, Maze, MoveSetExt, Permutations, Rule, astar, bfs, dfs, from_fn,
    simple_paths, tours, walks,
};
use peak_alloc::PeakAlloc;
use puzzles::{fifteen, pegs};
use rules::{slide, sliding, solved};
use simple::frontier::{Limbs, closed_tours, paths};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The most bytes that `work` holds at once.
fn peak<T>(work: impl FnOnce() -> T) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    std::hint::black_box(work());
    (HEAP.peak_usage() - before) as f64
}

fn exhaust<const WIDTH: usize, const N: usize>(is_ours: bool) {
    if is_ours {
        assert_eq!(bfs(&sliding::<WIDTH, N>(), solved()).path_to(&[0; N]), Ok(None));
    } else {
        assert_eq!(
            pathfinding::prelude::bfs(&solved(), theirs!([u8; N], slide::<WIDTH, N>), |_| false),
            None
        );
    }
}

/// A 5-tile database, indexed by the pattern's bits or, if it `is_dense`, by `Permutations`.
fn database(is_additive: bool, is_dense: bool, is_ours: bool) {
    let (tiles, placings) = ([1, 2, 3, 6, 7], Permutations::choose(6, 16).unwrap());
    let index = |&pattern: &u32| match is_dense {
        true => placings.index(&[0, 4, 8, 12, 16, 20].map(|shift| pattern >> shift & 15)),
        false => pattern as usize,
    };
    let pattern =
        from_fn(|&pattern: &u32, out| fifteen::slides(pattern, |price, to| out.push(price, to)))
            .with_cost(|_, &price, _| price)
            .indexed(if is_dense { placings.index_len() } else { 1 << 24 }, index);
    let goal = fifteen::goal_pattern(tiles);
    std::hint::black_box(match (is_ours, is_additive) {
        (true, false) => bfs(&pattern, goal).table::<u8>().unwrap().into_vec(),
        (true, true) => astar(&pattern, goal).table::<u8>().unwrap().into_vec(),
        (false, false) => fifteen::plain_database(tiles),
        (false, true) => fifteen::additive_database(tiles),
    });
}

fn peg_solitaire(is_ours: bool) {
    let game = from_fn(|&position: &u64, out| {
        pegs::jumps(position, |holes| out.push((), position ^ holes))
    })
    .up_to(|&position| pegs::least_image(position));
    let games = walks(&game, pegs::HOLES ^ pegs::CENTRE).to(&pegs::CENTRE);
    let count = if is_ours { games.count_paths().unwrap() } else { pegs::central_games() };
    assert_eq!(count, 40_861_647_040_079_968);
}

/// A name, the peer, and the work of our side or of the peer's.
type Job = (&'static str, &'static str, fn(bool));

/// Large hash tables are mapped past the allocator, so each side of these runs in a process of its own, which
/// reports the most that it had resident.
const IN_PROCESSES: [Job; 7] = [
    ("Exhaust the 3×3 puzzle", "`bfs`", exhaust::<3, 9>),
    ("Exhaust the 2×5 puzzle", "`bfs`", exhaust::<5, 10>),
    ("A 5-tile database, indexed by its bits", "the expert", |is_ours| {
        database(false, false, is_ours)
    }),
    ("A 5-tile database, by `Permutations`", "the expert", |is_ours| {
        database(false, true, is_ours)
    }),
    ("An additive one, indexed by its bits", "the expert", |is_ours| {
        database(true, false, is_ours)
    }),
    ("An additive one, by `Permutations`", "the expert", |is_ours| database(true, true, is_ours)),
    ("Peg solitaire", "the expert", peg_solitaire),
];

fn resident(name: &str, side: &str) -> String {
    let output =
        std::process::Command::new(std::env::current_exe().unwrap()).args([name, side]).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

fn paths_that_never_revisit() {
    let orthogonal = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let king = [orthogonal, [(1, 1), (-1, 1), (-1, -1), (1, -1)]].concat();
    let knight = [(1, 2), (2, 1), (-1, 2), (-2, 1), (-1, -2), (-2, -1), (1, -2), (2, -1)];
    let (corner, one_thread) = (Cell::new(0, 0), || Limits::default().max_threads(1));
    let inputs = |width: i32, height: i32, offsets: &[(i32, i32)]| {
        let grid = Grid::open(width as u32, height as u32).unwrap();
        let graph = simple::Graph::of_board(width, height, |_, _| true, offsets);
        (Board::new(grid, Rule::offsets(offsets.iter().copied())), graph)
    };
    let print = |name: &str, ours: f64, theirs: f64| {
        println!(
            "| {name} | {:.1} MB, against {:.1} MB for the frontier DP |",
            ours / 1e6,
            theirs / 1e6
        );
    };
    for (name, side, offsets) in [
        ("grid", 14, &orthogonal[..]),
        ("king", 9, &king),
        ("one-way", 14, &[(1, 0), (0, 1), (-1, -1)]),
    ] {
        let (board, graph) = inputs(side, side, offsets);
        let query =
            simple_paths(&board, corner).to(&Cell::new(side - 1, side - 1)).limits(one_thread());
        let last = Some(graph.vertices - 1);
        let theirs = match name {
            "grid" => peak(|| paths::<Limbs<3>>(&graph, 0, last)),
            _ => peak(|| paths::<Limbs<2>>(&graph, 0, last)),
        };
        print(
            &format!("Simple paths, {side}² {name}"),
            peak(|| query.count_all::<moveset::BigCount>()),
            theirs,
        );
    }
    let (board, graph) = inputs(7, 8, &knight);
    let ours = peak(|| tours(&board, corner).closed().limits(one_thread()).count::<u64>());
    print("Closed tours, 7×8 knight", ours, peak(|| closed_tours::<Limbs<1>>(&graph)));

    let queens = from_fn(|&(columns, left, right): &(u32, u32, u32), out| {
        let free =
            (0..13).map(|column| 1 << column).filter(|queen| (columns | left | right) & queen == 0);
        out.extend(
            free.map(|queen| ((), (columns | queen, (left | queen) << 1, (right | queen) >> 1))),
        );
    });
    let count = || dfs(&queens, (0, 0, 0)).count_where::<u64>(|state| state.0.count_ones() == 13);
    println!("| 13 queens, `dfs` | {:.1} kB |", peak(count) / 1e3);
}

fn main() {
    if let [name, side] = &std::env::args().collect::<Vec<_>>()[1..]
        && let Some((.., work)) = IN_PROCESSES.iter().find(|job| job.0 == name)
    {
        work(side == "ours");
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        return print!(
            "{}",
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim()
        );
    }
    println!("| Work | Peak memory |\n|---|---|");
    let (mut rng, from, to, cells) =
        (fastrand::Rng::with_seed(1), Cell::new(0, 0), Cell::new(4095, 4095), 4096.0 * 4096.0);
    let grid = Grid::from_fn(4096, 4096, |cell| {
        rng.u8(..4) > 0 || !(9..8182).contains(&(cell.x + cell.y))
    })
    .unwrap();
    let ground = Grid::from_costs(1000, 1000, |_| Some(rng.u16(1..=9))).unwrap();
    let terrain = || Board::new(ground.clone(), Rule::octile());
    let (board, warm) = (peak(terrain), terrain());
    let [first, later] = [(); 2].map(|()| peak(|| warm.flow_to([from])));
    let [board, first, later] = [board, first, later].map(|bytes| bytes / 1e6);
    println!(
        "| Octile terrain, 1000² | the board {board:.2} beyond its grid, the first `flow_to` {first:.2} and later ones {later:.2} bytes a cell |"
    );
    for name in ["orthogonal", "knight", "horse"] {
        let fresh = || Board::new(grid.clone(), name.parse().unwrap());
        let (distance, path) = (
            peak(|| bfs(&fresh(), from).distance_to(&to)),
            peak(|| bfs(&fresh(), from).path_to(&to)),
        );
        println!(
            "| {name}, 4096², with the board | `distance_to` {:.2} and `path_to` {:.2} bytes a cell |",
            distance / cells,
            path / cells
        );
    }
    let text = format!("SE{}", &grid.to_string()[2..]);
    println!(
        "| Reading a 4096² maze | {:.2} bytes a cell beyond the text |",
        peak(|| text.parse::<Maze>().unwrap()) / cells
    );
    let knight = Board::new(Grid::open(300, 300).unwrap(), Rule::knight());
    for steps in [1_000, 10_000] {
        println!(
            "| Knight, 300², {steps} steps mod 10⁹+7 | {:.2} MB |",
            peak(|| walks(&knight, from).count_mod(steps, 1_000_000_007)) / 1e6
        );
    }
    paths_that_never_revisit();
    for (name, peer, _) in IN_PROCESSES {
        let (ours, theirs) = (resident(name, "ours"), resident(name, "theirs"));
        println!("| {name}, whole process | {ours}, against {theirs} for {peer} |");
    }
}
