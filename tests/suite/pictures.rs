//! Text and SVG pictures.

use moveset::{Cell, Error, Grid, Picture, Rule, bfs, walks};

use crate::search::{ORIGIN, open};

#[test]
fn jumps_are_numbered_and_counts_lined_up() {
    let board = open(4, 3, Rule::knight());
    let path = bfs(&board, ORIGIN).path_to(&Cell::new(3, 1)).unwrap().unwrap();
    assert_eq!(
        Picture::of(board.grid()).unwrap().path(&path).origin_at_bottom().to_string(),
        ". 1 . .\n. . . 2\n0 . . .\n"
    );
    let board = open(3, 2, Rule::king());
    let counts = walks(&board, ORIGIN).table::<u8>(3).unwrap();
    assert_eq!(
        Picture::of(board.grid()).unwrap().counts(&counts).title("three").to_string(),
        "three\n 6 11  6\n 7 11  6\n"
    );
    assert!(matches!(Picture::of(&Grid::unbounded()), Err(Error::Unbounded { .. })));
}

#[test]
fn marks_and_paths_leave_the_numbers_in_sight() {
    let board = open(3, 1, Rule::orthogonal());
    let (search, end) = (bfs(&board, ORIGIN), Cell::new(2, 0));
    let distances = search.distances().unwrap();
    let picture = Picture::of(board.grid()).unwrap().distances(&distances).start(ORIGIN).goal(end);
    assert_eq!(picture.to_string(), "S0  1 E2\n");
    #[cfg(feature = "svg")]
    {
        let svg = picture.path(&search.path_to(&end).unwrap().unwrap()).to_svg();
        let above_the_path = &svg[svg.rfind("stroke-linejoin").unwrap()..];
        assert!(
            ["1", "S", "E"]
                .iter()
                .all(|label| above_the_path.contains(&format!("\n{label}\n</text>")))
        );
    }
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_keeps_text_as_text_and_stays_small() {
    let mut rng = fastrand::Rng::with_seed(3);
    let board = moveset::Board::new(
        Grid::from_fn(1500, 1100, |cell| cell == ORIGIN || rng.u8(..5) > 1).unwrap(),
        Rule::king(),
    );
    let distances = bfs(&board, ORIGIN).distances().unwrap();
    let svg = Picture::of(board.grid())
        .unwrap()
        .distances(&distances)
        .title("<script>a & \"b\"\0</script>")
        .to_svg();
    assert!(
        svg.contains("&lt;script&gt;a &amp; \"b\" &lt;/script&gt;") && !svg.contains("<script")
    );
    assert!(svg.contains(&format!("\n{}\n</text>", distances.max())) && svg.len() < 1 << 20);
}
