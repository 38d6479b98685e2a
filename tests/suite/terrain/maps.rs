//! Reading values for cells, and arithmetic on cells.

use moveset::{Cell, CellMap, Grid, Offset};

#[test]
fn numbers_are_read_as_people_save_them() {
    let expected =
        CellMap::from_fn(3, 2, |cell| [[1, 20, -3], [0, 5, 600]][cell.y as usize][cell.x as usize]);
    for text in [
        "1 20 -3\n0 5 600",
        "\u{feff}1,20,-3\r\n0,5,600\r\n\r\n",
        "\n\t1;\t20; -3;\n\t0; 5; 600;\n",
        "\"1\"\t\"20\"\t\"-3\"\t\r\"0\"\t\"5\"\t\"600\"\t\r",
        "1,20,-3,,\n0,5,600,,\n,,,,\n",
        "\"1\",\" 20\",\"-3\",\"\"\n0,5,600,\"\"\n",
        "[[1, 20, -3], [0, 5, 600]]",
        "[1.0, 20.0, -3.0]\n[0.0, 5.0, 600.0]",
        "[[  1.  20.\n  -3.]\n [  0.   5. 600.]]",
        "array([[1, 20, -3],\n       [0, 5, 600]], dtype=int32)",
        "((1, 20, -3), (0, 5, 600))",
        "(1, 20, -3)\n(0, 5, 600)",
        "[(1, 20, -3), (0, 5, 600)]",
        "([1, 20, -3], [0, 5, 600],)",
        "[['1', '20', '-3'],\n\t['0', '5',\n\t'600']]",
        "[array([1, 20, -3]), [np.int64(0), np.int64(5), np.int64(600)]]",
        "[ 1 20\n -3]\n[0 5\n 600]",
        "\t1\t20\t-3\n\t0 \t5\t 600",
        "1.000e+00 2.0e1 -3e0\n-0.0 +5 6e2",
    ] {
        assert_eq!(CellMap::<i16>::from_numbers(text), expected, "{text:?}");
    }
    assert_eq!(CellMap::<f32>::from_numbers("0.5 inf").unwrap()[Cell::new(0, 0)], 0.5);
}

#[test]
fn doubtful_text_is_refused_with_its_place() {
    for (text, cause) in [
        ("", "empty input"),
        ("1 2\n3", "line 2, column 2: 1 cells where the rows above have 2"),
        ("1 2\n\n3 4", "line 2, column 1: this empty line may separate two maps"),
        ("1,,2\n3,4", "line 1, column 3: this field is empty"),
        ("1\t\t2\n3\t4", "this field is empty"),
        ("1,5;2,5", "one kind of separator"),
        ("1,5\t2,25\n3,5\t4,75", "one kind of separator"),
        ("1 000;2 000", "one kind of separator"),
        ("[1 2; 3 4]", "one kind of separator"),
        ("\"1,000\",\"2,000\"", "line 1, column 2: this field has two values"),
        ("1'000,2", "this field has two values"),
        ("[1 2\n 3 4]", "one row or many"),
        ("\t1\t2\n3\t4\t", "line 2, column 1: a first field is empty"),
        ("[[1,,2],[3,,4]]", "line 1, column 5: this field is empty"),
        (",1\n,2", "this field is empty"),
        ("1 2.5", "line 1, column 3: found \"2.5\" where a number of type `u8`"),
        ("1 256", "found \"256\""),
        ("[['1', ''], ['2', '']]", "this field is empty"),
        ("\t2\n3\t", "a first field is empty"),
        ("(1),(2)", "negative"),
        ("[[1,2],[3,4)]", "closes no list"),
        ("[[[1]]]", "three deep"),
        ("[[1, 2], [3, 4]", "not closed"),
        ("[[1, 2], [], [3, 4]]", "empty"),
        ("[[1, 2], 3, [4]]", "line 1, column 10: this stands outside the rows"),
        ("[[1]]\n[[2]]", "two maps"),
        ("[[1, ..., 2]]", "abridged"),
        ("x = [[1]]", "outside the rows"),
    ] {
        let error = CellMap::<u8>::from_numbers(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
    let error = CellMap::from_digits("12\n3 4").unwrap_err().to_string();
    assert!(error.contains("line 2, column 2") && error.contains("from_numbers"), "{error}");
    let error = "costs\n1 2\n3 70000".parse::<Grid>().unwrap_err().to_string();
    assert!(error.contains("line 3, column 3"), "{error}");
}

#[test]
fn characters_and_digits_are_cells() {
    let map = CellMap::from_chars("\r\n aé\r\nA#a\r\n").unwrap();
    assert_eq!(
        (map.size(), map[Cell::new(0, 0)], map.find(&'a')),
        ((3, 2), ' ', Some(Cell::new(1, 0)))
    );
    assert_eq!(
        (map.get(Cell::new(3, 0)), map.get(Cell::new(-1, 1)), map.find(&'z')),
        (None, None, None)
    );
    assert_eq!(CellMap::from_digits("\n  09 \n  12\n"), CellMap::from_numbers("0 9\n1 2"));
}

#[test]
fn a_maze_may_be_titled_costs() {
    assert_eq!("costs\n#.\n..".parse::<Grid>(), "#.\n..".parse());
    assert_eq!("costs\n###\n###".parse::<Grid>(), "###\n###".parse());
}

#[test]
fn cells_and_offsets_add_up() {
    let (mut here, there) = (Cell::new(2, 3), Cell::new(-1, 7));
    assert_eq!(
        (there - here, here.taxicab_distance(there), here.king_distance(there)),
        (Offset::new(-3, 4), 7, 4)
    );
    here += Offset::UP * 2 - -Offset::RIGHT;
    assert_eq!(here, Cell::new(3, 1));
    for (turns, heading) in Offset::ORTHOGONAL.into_iter().enumerate() {
        assert_eq!(heading.turn_right(), Offset::ORTHOGONAL[(turns + 1) % 4]);
        assert_eq!(heading.turn_left(), -heading.turn_right());
    }
    let (least, most) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    assert_eq!(
        (-(least - most), least.taxicab_distance(most)),
        (most - Cell::new(0, 0), (1 << 33) - 2)
    );
    assert_eq!(
        Vec::from_iter(Grid::open(1, 2).unwrap().cells()),
        [Cell::new(0, 0), Cell::new(0, 1)]
    );
}
