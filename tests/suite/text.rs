//! Reading mazes and maps.

use moveset::{Cell, Error, Grid, Legend, Maze, moving_ai};

use crate::random::{self, for_seeds, pick};

#[track_caller]
fn problem<T: std::fmt::Debug>(read: moveset::Result<T>) -> String {
    let error = read.unwrap_err();
    assert!(matches!(error, Error::Parse { .. }), "{error}");
    error.to_string()
}

#[test]
fn every_mix_of_forms_reads_as_the_clean_maze() {
    for_seeds(2_000, |rng| {
        let (width, height) = (rng.usize(3..20), rng.usize(1..6));
        let mut cells: Vec<Vec<usize>> =
            (0..height).map(|_| (0..width).map(|_| rng.usize(..2)).collect()).collect();
        (cells[0][1], cells[height - 1][2]) = (2, 3);
        let spell = |symbols: [&str; 4], gap: &str| -> Vec<String> {
            cells
                .iter()
                .map(|row| row.iter().map(|&cell| symbols[cell]).collect::<Vec<_>>().join(gap))
                .collect()
        };
        let clean: Maze = spell([".", "#", "S", "E"], "").join("\n").parse().unwrap();

        let symbols = pick(
            rng,
            &[
                [".", "#", "S", "E"],
                [".", "!", "s", "e"],
                ["0", "1", "2", "3"],
                ["·", "█", "🐭", "🧀"],
            ],
        );
        let legend = if symbols[0] == "." {
            Legend::default()
        } else {
            Legend::default().floor(symbols[0]).wall(symbols[1]).start(symbols[2]).end(symbols[3])
        };
        let (gap, before, after) = pick(
            rng,
            &[
                ("", "", ""),
                ("", "  ", " \t"),
                (" ", "\t", " "),
                (",", "", ","),
                ("; ", ";", ""),
                ("\t", "", "\t"),
                ("\",\"", "\"", "\""),
                ("", "\"", "\",,"),
            ],
        );
        let mut lines = spell(symbols, gap);
        if rng.bool() {
            lines.insert(0, format!("{height}{}{width}", if gap.is_empty() { " " } else { gap }));
        }
        let mut lines: Vec<String> =
            lines.iter().map(|line| format!("{before}{line}{after}")).collect();
        if rng.bool() {
            let place = rng.usize(..=lines.len() - height);
            lines.insert(place, pick(rng, &["Level 3: the foundry", "sep=;", "My maze,,,"]).into());
        }
        let ending = pick(rng, &["\n", "\r\n", "\r", "\n\n", "\r\n,,\r\n"]);
        let text =
            [pick(rng, &["", "\u{feff}", ending]), &lines.join(ending), pick(rng, &["", ending])]
                .concat();
        assert_eq!(Maze::parse_with(&text, &legend), Ok(clean), "{text}");
    });
}

#[test]
fn ambiguity_is_named() {
    let read = |text: &str| problem(text.parse::<Maze>());
    assert!(read("S# #E\n## ##").starts_with("line 1, column 3: found a space"));
    assert!(read("S,,E\n#,,#").starts_with("line 1, column 3: an empty field"));
    assert!(read(",S,E\n#,#,").starts_with("line 2, column 1: this row starts in another column"));
    assert!(read("S,..,E").starts_with("line 1, column 3: found \"..\""));
    assert!(read("XXX\nS.E").starts_with("line 1, column 1: found 'X'"));
    assert!(read("#?##\nS.E").starts_with("line 1, column 2: found '?'"));
    assert!(read("A title\nS?E").starts_with("line 2, column 2: found '?'"));
    assert!(read("2 3\nS.\n..E").starts_with("line 2, column 3: 2 cells where 3"));
    assert!(read("S   E\n#   #").starts_with("line 1, column 2: found a space"));
    assert!(read("S**#\n..E").starts_with("line 1, column 2: found '*'"));
    assert!(
        problem(Maze::parse_with("S#E\n\t#", &Legend::default().floor(" ")))
            .starts_with("line 2, column 1: found a tab")
    );
    assert!(read("S..").contains("no end"));
    assert!(read("30000 30000\nSE").contains("the maze has 1 rows of 2"));
    assert!(
        Maze::parse_with("S", &Legend::default().wall("x").floor("x"))
            .unwrap_err()
            .to_string()
            .contains("both wall and floor")
    );
}

#[test]
fn a_legends_symbols_are_always_cells() {
    let grid = |text: &str, legend: Legend| {
        Maze::parse_with(text, &legend).map(|maze| maze.grid().to_string())
    };
    let (spaces, digits) = (
        || Legend::default().floor(" "),
        || Legend::default().floor("0").wall("1").start("2").end("3"),
    );
    assert_eq!(grid("S,E\n.;.", Legend::default().wall(",;")).unwrap(), ".#.\n.#.\n");
    assert_eq!(grid(" S #\nE", spaces()).unwrap(), "...#\n....\n");
    assert_eq!(grid("S,,#\n#, ,E", spaces()).unwrap(), "..#\n#..\n");
    assert_eq!(grid("3 2\nS#\n\n#E", spaces()).unwrap(), ".#\n..\n#.\n");
    assert_eq!(grid("2 2\nS#\n\n#E", spaces()).unwrap(), ".#\n#.\n");
    assert!(problem(grid("S#\n\n#E", spaces())).starts_with("line 2, column 1: this empty line"));
    assert_eq!(grid("1 2\n3 0", digits()).unwrap(), "#.\n..\n");
    assert_eq!(grid("1 3\n2 1 3", digits()).unwrap(), ".#.\n");
    assert_eq!(grid("S.#E", Legend::default().wall(".").floor("#")).unwrap(), ".#..\n");

    let maze = Maze::parse_with("SesE", &Legend::default().keep("e")).unwrap();
    assert_eq!(
        (maze.starts().len(), maze.ends(), maze.cells_with('e').collect()),
        (2, &[Cell::new(3, 0)][..], vec![Cell::new(1, 0)])
    );
}

#[test]
fn a_start_may_be_kept() {
    let maze = Maze::parse_with("+.E", &Legend::default().start("+").keep("+")).unwrap();
    assert_eq!(maze.cells_with('+').collect::<Vec<_>>(), maze.starts());
}

#[test]
fn wrap_lines_add_up_however_they_are_typed() {
    for title in ["wrap x\nwrap y", "Wrap  Y X", "wrap xy,,", "1 3\nwrap x y"] {
        assert_eq!(
            format!("{title}\nS#E").parse::<Maze>().unwrap().grid().wraps(),
            [true; 2],
            "{title}"
        );
    }
}

#[test]
fn grids_read_back() {
    for_seeds(100, |rng| {
        let grid = random::grid(rng, 20);
        assert_eq!(grid.to_string().parse(), Ok(grid));
    });
    assert_eq!(Grid::unbounded().to_string().parse(), Ok(Grid::unbounded()));
}

#[test]
fn moving_ai_files() {
    let map = moving_ai::read_map(
        "\u{feff}type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GSW\r\n@OT.\r\n\r\n",
    )
    .unwrap();
    assert_eq!(map.to_string(), "...#\n###.\n");
    assert!(
        problem(moving_ai::read_map("type octile\nheight two\n")).starts_with("line 2, column 8")
    );
    assert!(
        problem(moving_ai::read_map("height 1\nwidth 2\nmap\n.x")).starts_with("line 4, column 2")
    );
    assert!(problem(moving_ai::read_map("height 2\nwidth 2\nmap\n..")).contains("has 1 rows of 2"));

    let scenario =
        &moving_ai::read_scenarios("version 1.0\n\n3\tmy maps/a.map\t4 2\t0 1\t3 0\t3.41").unwrap()
            [0];
    assert_eq!(
        (scenario.bucket, &*scenario.map, scenario.start, scenario.goal, scenario.length),
        (3, "my maps/a.map", Cell::new(0, 1), Cell::new(3, 0), 3.41)
    );
    assert!(
        problem(moving_ai::read_scenarios("version 1\n0 a 4 2 0 2 3 0 1"))
            .starts_with("line 2, column 11")
    );
    assert!(problem(moving_ai::read_scenarios("version 1\n0 a 4 2")).contains("4 fields where 9"));
    assert!(problem(moving_ai::read_scenarios("version 2")).contains("`version 1`"));
}
