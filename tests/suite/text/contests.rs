//! Files with several mazes, levels, lists and digits.

use moveset::{Legend, Maze};

use super::{all_rows, assert_refused, problem, rows};
use crate::random::{for_seeds, pick};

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
        ("a = ['213']\nb = ['203']", &digits, "one closed list"),
        ("a = [2, 1]\nb = [0, 3]", &digits, "one closed list"),
        ("2 2 2\nS#\n#E\n2 1 2\nS#\n.E", &Legend::default(), "2 levels of 2 rows"),
        ("inf inf 1\n2 0 3", &digits, "found 'i'"),
        ("#N/A,#N/A,#N/A\nS,#,E", &Legend::default(), "\"#N/A\""),
        ("…\nS#E", &Legend::default(), "found '…'"),
        (",1,\n2,0,3", &digits, "line 1"),
        ("1 12 3\n4 5 6", &Legend::default().digit_costs(), "one digit"),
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
        "start = [0,0]\ngrid = [[2,1,3],[0,0,0]]",
        "{\n \"maze\": [\n  \"213\",\n  \"000\"\n ]\n}\n",
        "213\r\n000\r\n\u{1a}",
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
