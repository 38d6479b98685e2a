//! No text makes a reader panic, and what is read prints and reads back.
#![no_main]

use moveset::{CellMap, Dungeon, Error, Grid, Legend, Rule, moving_ai};

fn check(text: &str, read: moveset::Result<Grid>) {
    match read {
        Ok(grid) => assert_eq!(grid.to_string().parse(), Ok(grid)),
        Err(Error::Parse { line, column, .. }) => {
            assert!((1..=text.len() + 1).contains(&line) && (1..=text.len() + 1).contains(&column));
        }
        Err(error) => assert!(matches!(error, Error::Invalid(_)), "{error}"),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (symbols, rest) = text.split_once('\u{1}').unwrap_or(("", text));
    for legend in [
        Legend::default(),
        Legend::default().floor(" .").keep("é,"),
        Legend::default().floor("0").wall("1█").start("2").end("3"),
        Legend::default().floor(" ⬜\u{fe0f}").wall("🇩🇪#").start("").end("").keep("ab1\u{20e3}"),
        Legend::default().wall(symbols).end(""),
        Legend::default().floor(symbols).start("").end(""),
        Legend::default().optional_marks().thin_walls(),
        Legend::default().optional_marks().hexes().digit_costs(),
    ] {
        let dungeons = match Dungeon::parse_all(rest, &legend) {
            Ok(dungeons) => dungeons,
            Err(error) => {
                check(rest, Err(error));
                continue;
            }
        };
        for maze in dungeons.iter().flat_map(Dungeon::floors) {
            assert!(maze.starts().iter().chain(maze.ends()).all(|&cell| maze.grid().is_open(cell)));
            _ = maze.board(Rule::orthogonal());
            check(rest, Ok(maze.grid().clone()));
        }
    }
    check(text, format!("costs\n{text}").parse::<Grid>().or(Ok(Grid::unbounded())));
    check(text, CellMap::<u16>::from_numbers(text).map(|map| map.to_grid(|&cost| Some(cost))));
    check(text, CellMap::from_digits(text).map(|map| map.to_grid(|&cost| cost.checked_sub(1))));
    check(text, moving_ai::read_map(text));
    check(text, moving_ai::read_water(text));
    check(text, moving_ai::read_scenarios(text).map(|_| Grid::unbounded()));
});
