//! Maps and scenarios.

use moveset::{Cell, moving_ai};

use super::problem;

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
    assert!(
        problem(moving_ai::read_map("height 2\nwidth 2\nmap\n.."))
            .contains("2 rows of 2, the maze has 1 rows of 2")
    );
    assert!(
        problem(moving_ai::read_map("height 1\nwidth 3\nmap\n####\n.T."))
            .starts_with("line 4, column 1: found '#'")
    );
    assert!(
        problem(moving_ai::read_map("height 1\nwidth 3\nmap\n.."))
            .contains("1 rows of 3, the maze has 1 rows of 2")
    );
    assert!(
        problem(moving_ai::read_scenarios("version 1\n0 a.map 9 9 0 0 2 0 4 1"))
            .contains("10 fields")
    );

    assert!(problem(moving_ai::read_map("height 1\nwidth 3\nmap")).contains("has 0 rows"));
    let gapped = moving_ai::read_map("height 3\nwidth 2\nmap\n.T\n\n..\nT.").unwrap();
    assert_eq!(gapped.to_string(), ".#\n..\n#.\n");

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
