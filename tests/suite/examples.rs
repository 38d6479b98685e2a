//! The example programs, run as users run them.

use std::io::Write;
use std::process::{Command, Stdio};

/// Standard output if the program succeeds, and otherwise its one line of error.
fn run(example: &str, args: &[&str], input: &str) -> Result<String, String> {
    // `cargo test` builds the examples in the profile's folder, somewhere above this program.
    let tests = std::env::current_exe().unwrap();
    let folder =
        tests.ancestors().map(|folder| folder.join("examples")).find(|folder| folder.is_dir());
    let program = folder.unwrap().join(example);
    let mut command = Command::new(program);
    command.args(args).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mazes"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("run `cargo build --examples` first");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned());
    assert!(
        output.status.success()
            || out.is_empty() && error.starts_with("error: ") && !error.contains('\n'),
        "{error}"
    );
    if output.status.success() { Ok(out) } else { Err(error) }
}

#[test]
fn knight() {
    let knight = |args: &[&str]| run("knight", args, "");
    assert_eq!(knight(&[]).unwrap(), "515813");
    assert_eq!(knight(&["--steps", "1000"]).unwrap().len(), 809);
    assert_eq!(
        knight(&["--steps", "1000000000000000000", "--modulus", "1000000007"]).unwrap(),
        "278479614"
    );
    assert_eq!(knight(&["--size", "8x8", "--to", "any", "--steps", "3", "--show"]).unwrap(), "64");
    assert_eq!(
        knight(&["--leaps", "-3,1 1,3", "--from", "3,0", "--to", "1,4", "--steps", "2"]).unwrap(),
        "2"
    );
    assert_eq!(knight(&["--simple", "--size", "3x3", "--to", "any", "--steps", "7"]).unwrap(), "2");
    assert_eq!(knight(&["--simple", "--steps", "16", "--modulus", "1000"]).unwrap(), "951");
    assert_eq!(knight(&["--shortest"]).unwrap(), "6");
    assert_eq!(knight(&["--shortest", "--blocked", "1,2 2,1"]).unwrap(), "-1");
    assert_eq!(knight(&["--shortest", "--piece", "queen"]).unwrap(), "1");
    assert!(knight(&["--help"]).unwrap().contains("--blocked"));
    for (args, cause) in [
        (["--to", "9,0"], "(9, 0) is off"),
        (["--size", "9"], "9x10"),
        (["--modulus", "0"], "modulus"),
        (["--piece", "x"], "queen"),
        (["--steps", "-1"], "--steps"),
    ] {
        assert!(knight(&args).unwrap_err().contains(cause), "{args:?}");
    }
}

#[test]
fn maze() {
    assert_eq!(
        run("maze", &[], "5 5\n\n#####\n\n#S..#\n\n#.!.#\n\n#.#E#\n\n#####\n").unwrap(),
        "4"
    );
    assert_eq!(run("maze", &["--piece", "king"], "S#\n#E").unwrap(), "1");
    assert_eq!(run("maze", &[], "S...E.S\nE######").unwrap(), "1");
    assert_eq!(
        run("maze", &["spaces-as-floor.txt", "--floor", " ", "--start", "A", "--end", "B"], "")
            .unwrap(),
        "8"
    );
    assert_eq!(
        run(
            "maze",
            &["zeros-and-ones.csv", "--floor", "0", "--wall", "1", "--start", "2", "--end", "3"],
            ""
        )
        .unwrap(),
        "4"
    );
    let expected =
        include_str!("../mazes/expected.tsv").lines().filter_map(|line| line.split_once('\t'));
    let plain: Vec<_> = expected.filter(|(_, answer)| answer.parse::<i32>().is_ok()).collect();
    assert_eq!(plain.len(), 15);
    plain.into_iter().for_each(|(file, answer)| {
        assert_eq!(run("maze", &[file], "").as_deref(), Ok(answer), "{file}")
    });
    for (file, cause) in [
        ("bad-short-row.txt", "line 4, column 7: 6 cells where 7 were expected"),
        ("bad-symbol.txt", "line 4, column 3: found '?'"),
        ("hex-staggered.txt", "--piece hex"),
        ("thin-walls.txt", "--thin-walls"),
        ("no-marks.txt", "--from"),
        ("../interop/format-1/board.postcard", "not plain text"),
        ("bad-no-start.txt", "no start"),
        ("bad-huge-header.txt", "is not possible"),
        ("bad-empty.txt", "empty input"),
        ("absent.txt", "cannot read absent.txt"),
    ] {
        assert!(run("maze", &[file], "").unwrap_err().contains(cause), "{file}");
    }
}

#[test]
fn maze_in_other_legends() {
    let spaces = ["--floor", " "];
    let digits = ["--floor", "0", "--wall", "1", "--start", "2", "--end", "3"];
    let emoji = |wall| ["--wall", wall, "--floor", "⬜\u{fe0f}", "--start", "🟢", "--end", "🔴"];
    for (file, flags, answer) in [
        ("spaces-only-last-line.txt", &spaces[..], "6"),
        ("trailing-space.txt", &spaces, "8"),
        ("size-header-digits.txt", &digits, "6"),
        ("nested-list.txt", &digits, "4"),
        ("whole-floats.csv", &digits, "4"),
        ("several-cases.txt", &[], "4\n-1"),
        ("two-mazes.txt", &[], "-1\n4"),
        ("dungeon-3d.txt", &[], "1"),
        ("dungeon-3d.txt", &["--to", "3,1,1"], "5"),
        ("hex-staggered.txt", &["--piece", "hex"], "2"),
        ("thin-walls.txt", &["--thin-walls"], "3"),
        ("no-marks.txt", &["--from", "0,0", "--to", "2,0"], "4"),
        ("clean.txt", &["--from", "3,3"], "4"),
        ("emoji-one-selector.txt", &emoji("🧱"), "2"),
        ("emoji-selectors.txt", &emoji("⬛\u{fe0f}"), "4"),
    ] {
        assert_eq!(run("maze", &[&[file], flags].concat(), "").as_deref(), Ok(answer), "{file}");
    }
}

#[test]
fn maze_with_costs() {
    assert_eq!(run("maze", &["--costs"], "S9E\n121").unwrap(), "5");
    assert_eq!(
        run("maze", &["--costs", "--from", "0,0", "--to", "2,2"], "116\n138\n213").unwrap(),
        "7"
    );
    assert_eq!(run("maze", &["--costs", "--wall", "0"], "S0E").unwrap(), "-1");
    assert!(run("maze", &[], "S9E\n121").unwrap_err().contains("--costs"));
    let off = run("maze", &["--to", "2,0"], "1 3\nS..\n1 2\nS.").unwrap_err();
    assert!(off.contains("maze 2: cell (2, 0) is off"), "{off}");
}

#[test]
fn routes() {
    let misfit =
        run("routes", &["../scenarios/shore.map.scen", "--map", "../scenarios/named.map"], "");
    assert!(misfit.unwrap_err().contains("query 1, "));
    for (file, queries) in [
        ("water.map.scen", 1),
        ("no-route.map.scen", 1),
        ("named-even-1.scen", 1),
        ("shore.map.scen", 9),
    ] {
        let output = run("routes", &[&format!("../scenarios/{file}")], "").unwrap();
        assert!(output.starts_with(&format!("{queries} of {queries} routes agree")), "{output}");
    }
}

#[test]
fn lessons() {
    for (example, args, ending) in [
        ("jugs", &[][..], "pour big into small  4 3"),
        ("jugs", &["--dot"], "}"),
        ("hanoi", &[], "13 moves"),
        ("hanoi", &["--pegs", "3", "--discs", "6"], "63 moves"),
        ("sliding", &[], "31 moves"),
        ("sliding", &["14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"], "45 moves"),
        ("sliding", &["--census", "--size", "3x2"], "21 1\n360 positions"),
        ("sliding", &["--size", "1x3", "1 2 0"], "up up\n2 moves"),
        ("cube", &["R U2", "F'"], "F U2 R'\n3 turns"),
        ("cube", &[""], "0 turns"),
        ("peg_solitaire", &["cross"], "solutions"),
        ("keys_and_doors", &[], "abcd\n30 steps"),
        ("modes", &[], "(5, 1)\n(6, 1)"),
        ("dialer", &[], "406880451"),
        ("lattice", &[], "25989269017140, 813689707488840"),
        ("own_engine", &[], "1750 jumps"),
        ("terrain", &[], "4 steps to the 7, at a cost of 20"),
        ("flow", &[], "stand beside the foe for 27.4"),
        ("custom_rules", &[], "down down teleport right right up up"),
    ] {
        let output = run(example, args, "").unwrap();
        assert!(output.ends_with(ending), "{example}: {output}");
    }
    assert_eq!(
        run("modes", &[], "").unwrap().split_once("cost 22\n").unwrap().1.lines().count(),
        9
    );
    assert!(run("lattice", &[], "").unwrap().contains("8097453, 45046719"));
    assert!(run("sliding", &["0 2 1 3"], "").unwrap_err().contains("cannot be solved"));
}

#[test]
fn tours_queens_and_long_ways() {
    let tour = |args: &[&str]| run("tour", args, "");
    assert_eq!(tour(&["--size", "8x8", "--closed", "--show"]).unwrap().split(' ').count(), 65);
    assert_eq!(tour(&["--size", "3x1", "--piece", "king", "--to", "2,0"]).unwrap(), "0,0 1,0 2,0");
    assert_eq!(tour(&["--size", "5x5", "--closed"]).unwrap(), "no tour");
    assert_eq!(tour(&["--closed", "--count", "--memory", "1"]).unwrap(), "19724");
    assert_eq!(tour(&["--size", "3x3", "--blocked", "1,1", "--count"]).unwrap(), "2");
    assert!(tour(&["--size", "40x40", "--count"]).unwrap_err().contains("would need"));
    assert!(tour(&["--from", "8,0"]).unwrap_err().contains("(8, 0) is off"));

    assert_eq!(run("queens", &[], "").unwrap(), "92");
    assert_eq!(run("queens", &["4", "--first"], "").unwrap(), ".Q..\n...Q\nQ...\n..Q.");
    assert_eq!(run("queens", &["3", "--first"], "").unwrap(), "no solution");

    assert_eq!(run("maze", &["--longest"], "S..\n.#.\nE..\n").unwrap(), "6");
    assert_eq!(run("maze", &["--longest"], "S#E\n").unwrap(), "-1");
}

#[test]
fn keys_and_cubes() {
    // Each key opens the door to the next, which lies at the other end of the corridor.
    let (mut left, mut right) = (String::new(), String::new());
    for (number, key) in ('a'..='z').enumerate() {
        let door = if key == 'a' { '.' } else { char::from(b'A' + number as u8 - 1) };
        if number % 2 == 0 { &mut left } else { &mut right }.extend([door, key]);
    }
    let corridor = format!("{}@{right}", String::from_iter(left.chars().rev()));
    let steps = 2 * (1..=26).sum::<u32>();
    assert_eq!(
        run("keys_and_doors", &["-"], &corridor).unwrap(),
        format!("abcdefghijklmnopqrstuvwxyz\n{steps} steps")
    );
    assert_eq!(run("keys_and_doors", &["-"], "@Aa").unwrap(), "-1");
    assert!(run("keys_and_doors", &["-"], "a.A").unwrap_err().contains("start"));
    assert!(run("keys_and_doors", &["-"], "@a@").unwrap_err().contains("2 starts"));
    assert_eq!(run("sliding", &[" 1, 0,\n2  3"], "").unwrap(), "left\n1 moves");
    assert!(run("cube", &["L"], "").unwrap_err().contains("none of the turns"));
    assert!(
        run("sliding", &["--size", "4x1", "0 2 3 1"], "").unwrap_err().contains("cannot be solved")
    );
}
