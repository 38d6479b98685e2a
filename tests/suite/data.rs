//! Outside data with known answers, read from the folder that `MOVESET_DATA` names.

use std::path::PathBuf;

use moveset::{
    BigCount, Board, Cell, Grid, MoveSetExt, Permutations, Rule, astar, bfs, from_fn, ida_star,
    moving_ai, walks,
};
use serde_json::Value;

use crate::oracle::unless_overflow;
use crate::puzzles::{Sliding, hanoi};
use crate::random::tiers;
use crate::search::{ORIGIN, open};
use crate::threads::{Watched, in_pool};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var("MOVESET_DATA").expect("MOVESET_DATA names the data folder"))
        .join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn json(name: &str) -> Vec<Value> {
    serde_json::from_str(&read(name)).unwrap()
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn board_cases() {
    for case in json("board-cases.json") {
        let rows: Vec<&str> =
            case["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let pair =
            |pair: &Value| (pair[0].as_i64().unwrap() as i32, pair[1].as_i64().unwrap() as i32);
        let rule = case["rule"].as_array().map_or_else(
            || case["rule"].as_str().unwrap().parse().unwrap(),
            |offsets| Rule::offsets(offsets.iter().map(pair)),
        );
        let board = Board::new(rows.join("\n").parse().unwrap(), rule);
        let [from, to] =
            ["from", "to"].map(|key| Cell::new(pair(&case[key]).0, pair(&case[key]).1));
        let (text, why, steps) = (
            |key: &str| case[key].as_str().unwrap(),
            &case["why"],
            case["steps"].as_u64().unwrap(),
        );
        for rules in tiers(&board) {
            assert_eq!(
                bfs(&rules, from).distance_to(&to).unwrap(),
                case["distance"].as_u64(),
                "{why}"
            );
            let shortest = bfs(&rules, from)
                .all_paths_to(&to)
                .unwrap()
                .map_or(BigCount::default(), |paths| paths.count().unwrap());
            assert_eq!(shortest.to_string(), text("shortest_paths"), "{why}");
            let to_goal = walks(&rules, from).to(&to);
            assert_eq!(
                to_goal.count::<BigCount>(steps).unwrap().to_string(),
                text("walks"),
                "{why}"
            );
            assert_eq!(
                unless_overflow(to_goal.count::<u128>(steps)),
                text("walks").parse().ok(),
                "{why}"
            );
            let far = to_goal
                .count_mod(text("far_steps").parse().unwrap(), text("modulus").parse().unwrap());
            assert_eq!(far.unwrap().to_string(), text("far_walks_mod"), "{why}");
        }
    }
}

/// Checks `found` against the first terms of a sequence.
#[track_caller]
fn starts_as<T: ToString>(id: &str, found: impl IntoIterator<Item = T>) {
    let sequence =
        json("sequences.json").into_iter().find(|sequence| sequence["id"] == id).unwrap();
    let (found, terms): (Vec<_>, _) = (
        found.into_iter().map(|term| term.to_string()).collect(),
        sequence["terms"].as_array().unwrap(),
    );
    assert!(found.len() > 10);
    assert_eq!(found, terms[..found.len()], "{id}");
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn walk_sequences() {
    let (chess, plane) =
        (open(8, 8, Rule::knight()), Board::new(Grid::unbounded(), Rule::knight()));
    let returns = |board: &Board, terms: u64| {
        walks(board, ORIGIN)
            .to(&ORIGIN)
            .counts::<BigCount>(2 * terms - 2)
            .unwrap()
            .into_iter()
            .step_by(2)
    };
    starts_as("A025599", walks(&chess, ORIGIN).counts::<u64>(22).unwrap());
    starts_as("A025601", walks(&chess, ORIGIN).to(&Cell::new(7, 7)).counts::<u128>(31).unwrap());
    starts_as("A254129", returns(&plane, 17));
    starts_as("A000108", returns(&open(40, 1, Rule::orthogonal()), 31));
    starts_as(
        "A135404",
        returns(&open(40, 40, Rule::offsets([(1, 0), (-1, 0), (1, 1), (-1, -1)])), 22),
    );
    let keypad = Board::new("...\n...\n...\n#.#".parse().unwrap(), Rule::knight());
    starts_as(
        "A327692",
        walks(&keypad, Cell::new(1, 3))
            .also_from((0..9).map(|key| Cell::new(key % 3, key / 3)))
            .counts::<u64>(26)
            .unwrap(),
    );
    for (id, rule) in [
        ("A051708", Rule::rider([(1, 0), (0, 1)])),
        ("A001850", Rule::offsets([(1, 0), (0, 1), (1, 1)])),
    ] {
        let board = open(22, 22, rule);
        starts_as(
            id,
            (0..22)
                .map(|n| walks(&board, ORIGIN).to(&Cell::new(n, n)).count_paths::<u64>().unwrap()),
        );
    }
    let space = from_fn(|at: &[i8; 3], out| {
        out.extend((0..6).map(|way| {
            (
                (),
                std::array::from_fn(|axis| {
                    at[axis] + i8::from(way == axis) - i8::from(way == axis + 3)
                }),
            )
        }));
    });
    starts_as(
        "A002896",
        walks(&space, [0; 3]).to(&[0; 3]).counts::<u128>(34).unwrap().into_iter().step_by(2),
    );
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn knight_distances() {
    let plane = Board::new(Grid::unbounded(), Rule::knight());
    starts_as("A018842", bfs(&plane, ORIGIN).within(42).layer_sizes().unwrap());
    let antidiagonals = (0..14).flat_map(|sum| (0..=sum).map(move |x| Cell::new(x, sum - x)));
    starts_as(
        "A065775",
        antidiagonals.map(|cell| bfs(&plane, ORIGIN).distance_to(&cell).unwrap().unwrap()),
    );
    let shortest = |n: u32| {
        bfs(&open(n, n, Rule::knight()), ORIGIN)
            .all_paths_to(&Cell::new(n as i32 - 1, n as i32 - 1))
            .unwrap()
    };
    starts_as("A120399", (1..40).map(|n| shortest(n).map_or(0u64, |paths| paths.count().unwrap())));
    let diameter = |n: u32| {
        let board = open(n, n, Rule::knight());
        let maps = (0..n * n).map(|at| {
            bfs(&board, Cell::new((at % n) as i32, (at / n) as i32)).distances().unwrap()
        });
        maps.map(|map| (map.len() == (n * n) as usize).then(|| map.max() as i64))
            .try_fold(0, |most, far| Some(far?.max(most)))
    };
    starts_as("A232007", (1..25).map(|n| diameter(n).unwrap_or(-1)));
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn censuses() {
    starts_as("A090034", bfs(&Sliding::<6> { width: 3 }, Sliding::solved()).layer_sizes().unwrap());
    starts_as(
        "A090036",
        bfs(&Sliding::<10> { width: 5 }.reversible(), Sliding::solved()).layer_sizes().unwrap(),
    );
    starts_as(
        "A089484",
        bfs(&Sliding::<16> { width: 4 }.reversible(), Sliding::solved())
            .within(20)
            .layer_sizes()
            .unwrap(),
    );
    starts_as(
        "A007664",
        (0..=12).map(|discs| {
            bfs(&hanoi(discs), 0).distance_to(&((1 << (2 * discs)) - 1)).unwrap().unwrap()
        }),
    );

    // Seven corners move. A face takes four round, and twists them.
    const FACES: [([usize; 4], [u8; 4]); 3] =
        [([0, 3, 2, 1], [0; 4]), ([0, 4, 6, 3], [2, 1, 2, 1]), ([0, 1, 5, 4], [1, 2, 1, 2])];
    let cube = from_fn(|&state: &([u8; 7], [u8; 7]), out| {
        for (ring, twists) in FACES {
            let mut turned = state;
            for _ in 0..3 {
                let before = turned;
                for (at, twist) in twists.into_iter().enumerate() {
                    let (to, from) = (ring[at], ring[(at + 1) % 4]);
                    (turned.0[to], turned.1[to]) = (before.0[from], (before.1[from] + twist) % 3);
                }
                out.push((), turned);
            }
        }
    });
    let orders = Permutations::of(7).unwrap();
    let cube = cube.indexed(5040 * 729, |(places, twists)| {
        twists[..6]
            .iter()
            .fold(orders.index(places), |index, &twist| 3 * index + usize::from(twist))
    });
    in_pool(|| {
        let cube = Watched::new(&cube);
        let census = bfs(&cube, (Sliding::solved(), [0; 7])).parallel().layer_sizes();
        starts_as("A079761", census.unwrap());
        cube.assert_shared();
    });
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn real_maps() {
    let names = std::fs::read_dir(path("maps"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let maps: Vec<_> = names.filter(|name| name.ends_with(".map")).collect();
    assert_eq!(maps.len(), 10);
    for name in maps {
        let board = Board::new(
            moving_ai::read_map(&read(&format!("maps/{name}"))).unwrap(),
            Rule::octile(),
        );
        let scenarios = moving_ai::read_scenarios(&read(&format!("maps/{name}.scen"))).unwrap();
        assert!(scenarios.len() >= 100, "{name}");
        for scenario in scenarios {
            let route = astar(&board, scenario.start).path_to(&scenario.goal).unwrap().unwrap();
            assert!(
                (route.cost() - scenario.length).abs() <= 0.0051,
                "{scenario:?}: {}",
                route.cost()
            );
        }
    }
}

#[test]
#[ignore = "needs MOVESET_DATA"]
fn korfs_quick_instances() {
    let (frame, mut solved) = (Sliding::<16> { width: 4 }, 0);
    let gaps: [[u8; 16]; 16] = std::array::from_fn(|square| {
        std::array::from_fn(|tile| if tile == 0 { 0 } else { frame.gap(square, tile) as u8 })
    });
    let puzzle = frame.with_cost(|_, _, _| 1);
    for line in read("korf100.txt").lines() {
        let numbers: Vec<u8> =
            line.split_whitespace().map(|number| number.parse().unwrap()).collect();
        if [9, 12, 19, 30, 31, 42, 47, 48, 55, 73, 74, 79, 85, 86, 93, 94, 97].contains(&numbers[0])
        {
            let estimate = |tiles: &[u8; 16]| {
                gaps.iter().zip(tiles).map(|(gaps, &tile)| gaps[usize::from(tile)]).sum::<u8>()
            };
            let route = ida_star(&puzzle, numbers[1..17].try_into().unwrap())
                .estimate(estimate)
                .path_to(&Sliding::solved());
            assert_eq!(route.unwrap().unwrap().cost(), numbers[17]);
            solved += 1;
        }
    }
    assert_eq!(solved, 17);
}
