//! Reading mazes and maps.

use moveset::{Cell, Dungeon, Error, Grid, Legend, Maze, MoveSetExt, Rule, moving_ai};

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
fn ragged_blanks_around_a_maze_are_dropped() {
    let spaces = Legend::default().floor(" ");
    for text in [
        "#S#E \n# #\n####",
        "#S#E  \n# #   \n#### ",
        " \n#S#E\n# # \n####\n  \n",
        "    \n#S#E\n# #\n####\n    ",
        "#S#E\t \n# # \u{a0} \n####\n\t\n\u{a0}",
        "\n    #S#E\n    # #\n    ####\n    ",
        "  \nA title\n \n#S#E\n# #\n####",
        "#,S,#,E,,\n#,,#\n#,#,#,#\n,,,",
        "\"#S#E\",\n\"# # \",\n####,",
    ] {
        assert_eq!(rows(text, &spaces).as_deref(), Ok("#.#./#.#./####"), "{text:?}");
    }
    assert_eq!(rows("    \n### \nSE# ", &spaces).unwrap(), "###/..#");
    assert_eq!(rows("\"  S#\",\n\"E###\",", &spaces).unwrap(), "...#/.###");
}

#[test]
fn a_header_says_which_blanks_are_floor() {
    for (text, grid) in [
        ("1 3\nS#E \n    ", ".#."),
        ("2 4\nS#E\n###", ".#../###."),
        ("1 3\n  S#E", ".#."),
        ("1 4\n S#E", "..#."),
        ("  1 5\n  S#E", ".#..."),
        (" \n1 3\n   \nS#E", ".#."),
        ("2 3\n \nS#E", ".../.#."),
        ("2 3\nS#E\n \n ", ".#./..."),
        ("3 2\nS#\n\n#E\n ", ".#/../#."),
    ] {
        assert_eq!(rows(text, &Legend::default().floor(" ")).as_deref(), Ok(grid), "{text:?}");
    }
}

#[test]
fn blanks_that_may_be_a_way_are_named() {
    let spaces = Legend::default().floor(" ");
    for (text, place, cause) in [
        ("#S#\n   \n# #\n   \n#E#", (2, 1), "blank line"),
        ("#####\n#S#E#\n     ", (3, 1), "line of blanks"),
        ("     \n#S#E#\n#####", (1, 1), "line of blanks"),
        ("#S \n## \n#E ", (1, 3), "trailing blanks"),
        ("#,S,\n#,#,\n#,E,", (1, 4), "trailing blanks"),
        ("#,#,#\nS,#,E\n,,", (3, 1), "line of blanks"),
        ("  S#\n  ##\n  E#", (1, 1), "indent every row"),
        ("S##\n \n##E", (2, 1), "this empty line"),
        ("S#E\n\u{a0}##", (2, 1), "no-break space"),
        ("S#E\n#\u{a0}#", (2, 2), "no-break space"),
        ("S#E\n \t##", (2, 2), "a tab"),
        ("S#######E\n#\t#", (2, 2), "separator '\\t'"),
        ("XX XX\n#S E#", (1, 1), "found 'X'"),
        ("2 3\n   \nS#E\n   ", (1, 1), "the header says"),
    ] {
        assert_refused(text, &spaces, place, cause);
    }
    let wide = Legend::default().floor("\u{3000}");
    assert_refused("#S\u{3000}\n#E\u{3000}", &wide, (1, 3), "trailing blanks");
    assert_eq!(rows("S#\n  \n#E", &spaces).unwrap(), ".#/../#.");
}

#[test]
fn several_mazes_are_not_joined() {
    let plain = Legend::default();
    let spaces = Legend::default().floor(" ");
    let digits = Legend::default().floor("0").wall("1").start("2").end("3");
    for (text, legend, place, cause) in [
        ("S#E\n.#.\n\n...\nS#E", &plain, (3, 1), "two mazes"),
        ("S#E\n\n...\nS#E", &plain, (2, 1), "two mazes"),
        ("S#E\n\nS.E", &plain, (2, 1), "two mazes"),
        ("S#E\n\n.#.\n\n\n...\n\nS#E", &plain, (4, 1), "two mazes"),
        ("S,#,E\n.,#,.\n,,\n.,.,.\nS,#,E", &plain, (3, 1), "two mazes"),
        ("S..\n...\n\nE..\n...", &plain, (3, 1), "levels"),
        ("S#E\n\nS..E", &plain, (2, 1), "two mazes"),
        ("Maze 1\nS#E\nMaze 2\nS.E", &plain, (4, 1), "several mazes"),
        ("1 3\nS#E\n1 3\nS.E", &plain, (4, 1), "several mazes"),
        ("2 3\nS#E\n.#.\n\n...\nS#E", &plain, (1, 1), "several mazes"),
        ("2\nS#E\n.#.\n...\nS#E\n###", &plain, (1, 1), "several mazes"),
        ("2\nS#E\nS.E", &plain, (1, 1), "several mazes"),
        ("2 2 3\nS..\n...\nE..\n...", &plain, (2, 1), "3-D"),
        ("S#E\n # \n\n # \nS E", &spaces, (3, 1), "two mazes"),
        ("S#E\n # \n   \n # \nS E", &spaces, (3, 1), "two mazes"),
        ("2\n2 1 3\n2 0 3", &digits, (1, 1), "several mazes"),
        ("2 1 2\n2 0\n3 0", &digits, (2, 1), "3-D"),
        ("1 3\n2 1 3\n1 3\n2 0 3", &digits, (4, 1), "several mazes"),
    ] {
        assert_refused(text, legend, place, cause);
    }
    for text in [
        "S..\n\n.#.\n\n..E",
        "S..\n\n.#.\n..E",
        "3 3\nS..\n\n\n.#.\n\n..E",
        "1\nS..\n.#.\n..E",
        "3\nS..\n.#.\n..E",
        "2024\nS..\n.#.\n..E",
        "3 3 10\nS..\n.#.\n..E",
    ] {
        assert_eq!(rows(text, &plain).as_deref(), Ok(".../.#./..."), "{text:?}");
    }
    assert_eq!(rows("###\n\nS.E\n###", &plain).unwrap(), "###/.../###");
}

/// The rows of each floor of each maze, with `|` between floors and blanks between mazes.
fn all_rows(text: &str, legend: &Legend) -> moveset::Result<String> {
    let rows = |floor: &Maze| floor.grid().to_string().trim_end().replace('\n', "/");
    let floors = |dungeon: &Dungeon| Vec::from_iter(dungeon.floors().iter().map(rows)).join("|");
    Ok(Vec::from_iter(Dungeon::parse_all(text, legend)?.iter().map(floors)).join(" "))
}

#[test]
fn contest_files_read_as_their_mazes() {
    for_seeds(3_000, |rng| {
        let symbols = pick(rng, &[[".", "#", "S", "E"], ["0", "1", "2", "3"]]);
        let legend =
            Legend::default().floor(symbols[0]).wall(symbols[1]).start(symbols[2]).end(symbols[3]);
        let (gap, mazes) = (pick(rng, &["", " ", ","]), rng.usize(1..14));
        let (has_headers, has_levels) = pick(rng, &[(true, true), (true, false), (false, false)]);
        let (mut lines, mut expected) = (Vec::new(), Vec::new());
        lines.extend((!has_headers || rng.bool()).then(|| mazes.to_string()));
        for _ in 0..mazes {
            let (width, height) =
                (rng.usize(if gap == " " || !has_headers { 4 } else { 2 }..12), rng.usize(2..5));
            let levels = if has_levels { rng.usize(1..4) } else { 1 };
            lines.extend(has_headers.then(|| match has_levels {
                true => format!("{levels} {height} {width}"),
                false if rng.bool() => format!("{height} {width}"),
                false => format!("{width} {height}"),
            }));
            let mut cells = Vec::from_iter((0..levels * height * width).map(|_| rng.usize(..2)));
            (cells[0], cells[levels * height * width - 1]) = (2, 3);
            let is_spaced = !has_headers || rng.bool();
            let mut floors = Vec::new();
            for floor in cells.chunks(height * width) {
                let spell = |symbols: [&'static str; 4], gap| {
                    floor.chunks(width).map(move |row| {
                        Vec::from_iter(row.iter().map(|&cell| symbols[cell])).join(gap)
                    })
                };
                lines.extend(spell(symbols, gap).chain(is_spaced.then(String::new)));
                floors.push(Vec::from_iter(spell([".", "#", ".", "."], "")).join("/"));
            }
            expected.push(floors.join("|"));
        }
        lines.extend(
            (has_headers && rng.bool()).then(|| if has_levels { "0 0 0" } else { "0 0" }.into()),
        );
        let text = lines.join(pick(rng, &["\n", "\r\n"]));
        assert_eq!(all_rows(&text, &legend), Ok(expected.join(" ")), "{text}");
    });
}

#[test]
fn a_damaged_contest_file_is_refused() {
    let digits = Legend::default().floor("0").wall("1").start("2").end("3");
    for (text, legend, cause) in [
        ("3\n1 2\nSE\n1 2\nES", &Legend::default(), "3 mazes, but there are 2"),
        ("1 2\nSE\n0 0\n1 2\nES", &Legend::default(), "line 3"),
        ("1 2\nSE\n1 2", &Legend::default(), "has 0 rows"),
        ("SE\n1 2\nES", &Legend::default(), "each then needs a header"),
        ("2 3\nS#E\n.?.\n1 2\nES", &Legend::default(), "line 3, column 2"),
        ("1 2\nSE\n1 2\nS.", &Legend::default(), "line 4, column 3: no end"),
        ("3 2 2\nS.\n..\n..\n\n..\n..\n.E", &Legend::default(), "this level has 3 rows"),
        ("2 2\n2 0\n0 3", &digits, "a row or a header"),
        ("2 2\n2 1\n1 3\n2 2\n2 3\n1 1\n0 0", &digits, "a row or a header"),
        ("2 2\n2,0\n0,3\n0,3", &digits, "has 3 rows"),
        ("3\nS#E\n.#.", &Legend::default(), "has 2 rows"),
        ("ab.cd\nS####\n..E..", &Legend::default(), "found 'a'"),
        ("5 3\n[\"S#E\", \".#.\"]", &Legend::default(), "the header says"),
        ("5 3\n[[2, 1, 3]]", &digits, "the header says"),
        ("2 1 3\n0 0 0\n0 0", &digits, "line 3"),
        ("2 1 5\n2 0 3", &digits, "found '5'"),
        ("[[2, 1], [0, 3, 0]]", &digits, "3 cells where"),
        ("2.0,1.5,3.0", &digits, "\"1.5\""),
        ("\u{89}PNG\r\n\u{1a}\n\0\0", &digits, "not plain text"),
    ] {
        let message = problem(all_rows(text, legend));
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn lists_and_floats_read_as_their_rows() {
    let digits = Legend::default().floor("0").wall("1").start("2").end("3");
    for text in [
        "[[2,1,3],[0,0,0]]",
        "grid = [\n  [2, 1, 3],\n  [0, 0, 0],\n];\n",
        "array([[2., 1., 3.],\n       [0., 0., 0.]], dtype=float32)",
        "[[2 1 3]\n [0 0 0]]",
        "[\"213\", \"000\"]",
        "[['2', '1', '3'], ['0', '0', '0']]",
        "2.0e+00 1.0e+00 3.0e+00\n0.0e+00 0.0e+00 0.0e+00",
        "2,0;1,0;3,0\r\n0,0;0,0;0,0\r\n",
        "2 3\n[[2,1,3],[0,0,0]]",
        "maze = [[2,1,3],[0,0,0]], entrance = [1,2]",
        "1\n2\n3\n2 1 3\n0 0 0",
        "2 3\n213\n000\n-1 -1",
        "[Level one]\n213\n000",
    ] {
        assert_eq!(rows(text, &digits).as_deref(), Ok(".#./..."), "{text:?}");
    }
}

#[test]
fn numbers_above_digits_are_no_rows() {
    let costs = Legend::default().digit_costs().optional_marks();
    let sizes = |text| {
        let mazes = Maze::parse_all(text, &costs).unwrap();
        Vec::from_iter(mazes.iter().flat_map(|maze| maze.grid().size()))
    };
    assert_eq!(sizes("3 2\n19\n15\n11"), [(2, 3)]);
    assert_eq!(sizes("1\n4\n1658\n7861\n8313\n4141"), [(4, 4)]);
    assert_eq!(sizes("2\n2\n4\n0 3 1 2\n7 3 4 9\n1\n6\n0 1 2 3 4 5"), [(4, 2), (6, 1)]);
    assert_eq!(sizes("3\n5 5 4\n3 9 1\n3 2 7\n2\n3 7\n2 8\n0"), [(3, 3), (2, 2)]);
    assert_eq!(sizes("3 3\n1 1\n3 3\n111\n191\n111"), [(3, 3)]);
    assert_eq!(sizes("3\n2 1 3\n0 1 0\n0 0 0\n0"), [(3, 3)]);
    assert_eq!(sizes("12\n34\n56"), [(2, 3)]);
}

#[test]
fn a_space_is_floor_in_lists_and_under_a_header_with_the_width_first() {
    let spaces = Legend::default().floor(" ");
    assert_eq!(rows("[['S', ' ', 'E'], [\"#\",\"#\",\" \"]]", &spaces).unwrap(), ".../##.");
    assert_eq!(rows("3 4\n   \n##S\n###\n##E", &spaces).unwrap(), ".../##./###/##.");
    assert_eq!(rows("3\n  S\n   \n #E", &spaces).unwrap(), ".../.../.#.");
    assert_eq!(rows("wrap x\n[['S', 'E']]", &spaces).unwrap(), "wrap x/..");
}

fn neighbours(maze: &Maze, rule: Rule, cell: Cell) -> Vec<Cell> {
    let mut cells = Vec::from_iter(maze.board(rule).unwrap().moves_from(&cell).map(|(_, to)| to));
    cells.sort();
    cells
}

#[test]
fn thin_walls_stand_where_they_are_drawn() {
    let legend = Legend::default().thin_walls().optional_marks();
    for_seeds(300, |rng| {
        let (width, height, pitch) = (rng.usize(1..6), rng.usize(1..6), rng.usize(2..5));
        let post = pick(rng, &['+', 'o']);
        let mut drawing = vec![vec![' '; width * pitch + 1]; 2 * height + 1];
        for (y, line) in drawing.iter_mut().enumerate() {
            for (x, part) in line.chunks_mut(pitch).enumerate() {
                let is_wall = x == 0 && y % 2 == 1 || rng.bool();
                if y % 2 == 0 {
                    part.fill(if is_wall { '-' } else { ' ' });
                    part[0] = post;
                } else if is_wall {
                    part[0] = '|';
                }
            }
        }
        let lines =
            drawing.iter().map(|line| format!("  {}\r\n", String::from_iter(line).trim_end()));
        let maze = Maze::parse_with(&String::from_iter(lines), &legend).unwrap();
        assert_eq!(maze.grid().size(), Some((width as u32, height as u32)));
        for from in maze.grid().cells() {
            let is_joined = |to: &Cell| {
                let x = if to.x == from.x {
                    from.x as usize * pitch + 1
                } else {
                    from.x.max(to.x) as usize * pitch
                };
                to.taxicab_distance(from) == 1 && drawing[(from.y + to.y + 1) as usize][x] == ' '
            };
            let mut expected = Vec::from_iter(maze.grid().cells().filter(is_joined));
            expected.sort();
            assert_eq!(neighbours(&maze, Rule::orthogonal(), from), expected);
        }
        assert!(maze.board(Rule::king()).is_err());
    });
    for (text, place, cause) in [
        ("+--+--+\n|S | E|\n+--+-+", (3, 5), "neither a whole wall"),
        ("+--+--+\n|S  |E|\n+--+--+", (2, 5), "found"),
        ("+--+--+\n|S |E  |\n+--+--+", (2, 8), "line up"),
        ("+--+-x+\n|S |E |\n+--+--+", (1, 1), "line of posts"),
        ("2 2\n+--+--+\n|S |E |\n+  +  +", (1, 1), "the header says"),
        ("wrap x\n+--+--+\n|S |E |\n+  +  +", (1, 1), "line of posts"),
        ("+--+--+\n|S |E |\n+  +  +\nS     E", (4, 8), "line of posts"),
        ("+--+--+\n|S |E |", (2, 8), "line of posts"),
        ("+-+\n|S|\n+ +\n\n+ +\n|E|\n+-+", (5, 1), "may be missing"),
    ] {
        assert_refused(text, &legend, place, cause);
    }
}

#[test]
fn hexes_touch_as_they_are_drawn() {
    let legend = Legend::default().hexes().optional_marks();
    for_seeds(500, |rng| {
        let mut indents = vec![6];
        (0..rng.usize(1..6))
            .for_each(|y| indents.push(if rng.bool() { indents[y] + 1 } else { indents[y] - 1 }));
        let is_even = rng.bool();
        let lens =
            Vec::from_iter(indents.iter().map(|_| if is_even { 5 } else { rng.usize(3..6) }));
        let lines = indents
            .iter()
            .zip(&lens)
            .map(|(&indent, &len)| " ".repeat(indent) + &". ".repeat(len) + "\n");
        let maze = Maze::parse_with(&String::from_iter(lines), &legend).unwrap();
        let open = Vec::from_iter(maze.grid().cells().filter(|&cell| maze.grid().is_open(cell)));
        assert_eq!(open.len(), lens.iter().sum::<usize>());
        let column = |cell: &Cell| {
            indents[cell.y as usize]
                + 2 * open.iter().filter(|other| other.y == cell.y && other.x < cell.x).count()
        };
        for from in &open {
            let touches = |to: &Cell| {
                matches!(
                    (column(from).abs_diff(column(to)), from.y.abs_diff(to.y)),
                    (2, 0) | (1, 1)
                )
            };
            let mut expected = Vec::from_iter(open.iter().copied().filter(touches));
            expected.sort();
            assert_eq!(neighbours(&maze, Rule::hex(), *from), expected, "{indents:?}");
        }
    });
}

#[test]
fn a_grapheme_cluster_is_one_cell() {
    let (bare, selected) = ("⬛", "⬛\u{fe0f}");
    let family = "👨\u{200d}👩\u{200d}👧";
    let alike = [family, "👍🏽", "🇩🇪", "1\u{fe0f}\u{20e3}", "e\u{301}"].map(|wall| (wall, wall));
    let unlike = [(bare, selected), (selected, bare), ("1\u{20e3}", "1\u{fe0f}\u{20e3}")];
    for (named, typed) in alike.into_iter().chain(unlike) {
        let legend = Legend::default().wall(named);
        for gap in ["", " ", ","] {
            let text = ["S", typed, typed, "E"].join(gap);
            assert_eq!(rows(&text, &legend).as_deref(), Ok(".##."), "{text}");
        }
    }
    assert_refused("S👍🏽E", &Legend::default().wall("👍"), (1, 2), "U+1F44D U+1F3FD");
    assert_refused("S👨E", &Legend::default().wall(family), (1, 2), "found '👨'");
    let damaged = format!("{selected}{selected}❓\u{fe0f}\nS.E");
    assert_refused(&damaged, &Legend::default().wall(bare), (1, 5), "U+2753");

    let legend = Legend::default().keep("1\u{fe0f}\u{20e3}❤\u{fe0f}");
    let maze = Maze::parse_with("S❤1\u{fe0f}\u{20e3}E", &legend).unwrap();
    assert_eq!(maze.symbol_at(Cell::new(2, 0)), Some('1'));
    assert_eq!(maze.cells_with('❤').collect::<Vec<_>>(), [Cell::new(1, 0)]);
    let flags = rows("SE", &Legend::default().keep("🇩🇪🇩🇰")).unwrap_err();
    assert!(flags.to_string().contains("begin with the same"));
}

#[test]
fn indents_are_dropped_only_where_that_moves_no_cell() {
    let plain = Legend::default();
    for (text, place) in [
        ("S # #\n . # #\n# E #", (2, 2)),
        (" S # #\n. # #\n # E #", (2, 1)),
        ("S # #\n\t. # #\n# E #", (2, 2)),
        ("S##\n .##\n#E#", (2, 2)),
        ("S,#,#\n .,#,#\n#,E,#", (2, 2)),
        ("  S # #\n . # #\n# E #", (2, 2)),
        ("S # #\n  . # #\n    # E #", (2, 3)),
        ("S # #\n     . # #\n    # E #", (2, 6)),
        (" S #\n. E", (2, 1)),
        ("3 3\nS # #\n . # #\n# E #", (3, 2)),
    ] {
        assert_refused(text, &plain, place, "staggered");
    }
    for text in [
        "S # #\n . # #\n  # E #",
        "S   #   #\n  .   #   #\n    #   E   #",
        "S##\n    .##\n    #E#",
        "S # #\n\t. # #\n\t# E #",
        "S##\n.##\n #E#",
    ] {
        assert_eq!(rows(text, &plain).as_deref(), Ok(".##/.##/#.#"), "{text:?}");
    }
    assert_eq!(rows("S#\n    .E", &plain).unwrap(), ".#/..");
}

#[test]
fn kept_letters_keep_their_case() {
    let keys = Legend::default().start("@").end("").keep("ab");
    assert_refused("#b.A.@.a#", &keys, (1, 4), "case matters");
    let keys = Legend::default().keep("abcd");
    assert_refused("ABC.\nSa.E", &keys, (1, 1), "case matters");
    assert_refused("S.e.E", &keys, (1, 3), "case matters");
    assert_refused("SxXE", &keys.clone().wall("X"), (1, 2), "case matters");
    assert_refused("SaE", &Legend::default().keep("A"), (1, 2), "case matters");
    assert_eq!(rows("s.a#e", &keys).unwrap(), "...#.");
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
