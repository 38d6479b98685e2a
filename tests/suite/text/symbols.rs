//! What a legend names.

use moveset::{Cell, Legend, Maze};

use super::{assert_refused, problem, rows};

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
fn a_start_may_be_kept() {
    let maze = Maze::parse_with("+.E", &Legend::default().start("+").keep("+")).unwrap();
    assert_eq!(maze.cells_with('+').collect::<Vec<_>>(), maze.starts());
}
