//! Blanks as floor and as indents.

use moveset::Legend;

use super::{assert_refused, rows};
use crate::random::{for_seeds, pick};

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
fn a_space_is_floor_in_lists_and_under_a_header_with_the_width_first() {
    let spaces = Legend::default().floor(" ");
    assert_eq!(rows("[['S', ' ', 'E'], [\"#\",\"#\",\" \"]]", &spaces).unwrap(), ".../##.");
    assert_refused("[[S, #,  ], [E, #,  ]]", &spaces, (1, 2), "may end in a space");
    assert_refused("[['S', ' '], ['E']]", &spaces, (1, 19), "1 cells where 2");
    assert_refused("[\"S#\" \"  , \"E \"]", &spaces, (1, 17), "not closed");
    assert_eq!(rows("['S(', ' E']", &spaces.clone().wall("(")).unwrap(), ".#/..");
    assert_eq!(rows("3 4\n   \n##S\n###\n##E", &spaces).unwrap(), ".../##./###/##.");
    assert_eq!(rows("3\n  S\n   \n #E", &spaces).unwrap(), ".../.../.#.");
    assert_eq!(rows("wrap x\n[['S', 'E']]", &spaces).unwrap(), "wrap x/..");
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
fn tabs_separate_empty_fields_as_commas_do() {
    let spaces = Legend::default().floor(" ").optional_marks();
    for_seeds(500, |rng| {
        let (width, height) = (rng.usize(2..6), rng.usize(1..6));
        let mut row = || Vec::from_iter((0..width).map(|_| pick(rng, &["", "", "#"]))).join(",");
        let lines = Vec::from_iter((0..height).map(|_| row())).join("\n");
        let text = format!("{height},{width}\n{lines}\n");
        let by_commas = rows(&text, &spaces).unwrap();
        assert_eq!(by_commas.len(), (width + 1) * height - 1);
        assert_eq!(rows(&text.replace(',', "\t"), &spaces), Ok(by_commas), "{text}");
    });
}
