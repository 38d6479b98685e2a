//! Reading mazes and maps.

mod blanks;
mod contests;
mod drawings;
mod moving_ai;
mod symbols;

use moveset::{Dungeon, Error, Grid, Legend, Maze};

use crate::random::{self, for_seeds, pick};

#[track_caller]
fn problem<T: std::fmt::Debug>(read: moveset::Result<T>) -> String {
    let error = read.unwrap_err();
    assert!(matches!(error, Error::Parse { .. }), "{error}");
    error.to_string()
}

/// The rows of the grid, with `/` between them.
fn rows(text: &str, legend: &Legend) -> moveset::Result<String> {
    let maze = Maze::parse_with(text, legend)?;
    Ok(maze.grid().to_string().trim_end().replace('\n', "/"))
}

#[track_caller]
fn assert_refused(text: &str, legend: &Legend, place: (usize, usize), cause: &str) {
    let message = problem(rows(text, legend));
    let place = format!("line {}, column {}:", place.0, place.1);
    assert!(message.starts_with(&place) && message.contains(cause), "{text:?}: {message}");
}

/// The rows of each floor of each maze, with `|` between floors and blanks between mazes.
fn all_rows(text: &str, legend: &Legend) -> moveset::Result<String> {
    let rows = |floor: &Maze| floor.grid().to_string().trim_end().replace('\n', "/");
    let floors = |dungeon: &Dungeon| Vec::from_iter(dungeon.floors().iter().map(rows)).join("|");
    Ok(Vec::from_iter(Dungeon::parse_all(text, legend)?.iter().map(floors)).join(" "))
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
                ["⬜\u{fe0f}", "#\u{fe0f}\u{20e3}", "👩🏽\u{200d}🚀", "🇳🇴"],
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
    assert!(read("+-+-+\n|S|E|\n+-+-+").contains("thin walls"));
    assert!(read("error,.,#\nS,.,E").starts_with("line 1, column 1: found \"error\""));
    assert!(read("S..").contains("no end"));
    assert!(read("8000 8000\nSE").contains("the maze has 1 rows of 2"));
    assert!(
        Maze::parse_with("S", &Legend::default().wall("x").floor("x"))
            .unwrap_err()
            .to_string()
            .contains("both wall and floor")
    );
}

#[test]
fn no_text_panics() {
    let pieces = [
        "S", "E", "#", ".", " ", " ", "\n", "\n", "\n", "\r", "\t", ",", "\"", "1", "2", "3",
        "2 2\n", "\u{a0}", "\u{fe0f}", "\u{200d}", "\u{301}", "⬜", "🇩", "a", "wrap x\n", "[", "]",
        "'", "+-+", "|", "0", "1.0", "0 0\n",
    ];
    let legends = [
        Legend::default(),
        Legend::default().floor(" ").start("").end(""),
        Legend::default().floor(" \u{a0}⬜\u{fe0f}.").keep("a🇩🇩").start("").end(""),
        Legend::default().floor("1\t").wall("2 ").start("3").end(""),
        Legend::default().optional_marks().hexes().digit_costs(),
        Legend::default().optional_marks().thin_walls(),
    ];
    for_seeds(20_000, |rng| {
        let text: String = (0..rng.usize(..12)).map(|_| pick(rng, &pieces)).collect();
        let dungeons =
            legends.iter().flat_map(|legend| Dungeon::parse_all(&text, legend)).flatten();
        for maze in dungeons.flat_map(|dungeon| dungeon.floors().to_vec()) {
            assert_eq!(maze.grid().to_string().parse().as_ref(), Ok(maze.grid()), "{text:?}");
        }
    });
}

#[test]
fn wrap_lines_add_up_however_they_are_typed() {
    for title in ["wrap x\nwrap y", "Wrap  Y X", "wrap: x and y", "wrap xy,,", "1 3\nwrap x y"] {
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
fn markdown_fences_are_skipped() {
    for text in ["```\nS#E\n```\n", "Level 1\n```text\n1 3\nS#E\n```", "```json\n[\"S#E\"]\n```"] {
        assert_eq!(rows(text, &Legend::default()).as_deref(), Ok(".#."), "{text:?}");
    }
    assert_eq!(rows("```\nS.E\n```", &Legend::default().wall("`")).unwrap(), "###/.../###");
    assert_refused("S#E\n```", &Legend::default(), (2, 1), "found '`'");
}
