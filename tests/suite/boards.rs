//! Grids, rules and regions.

use moveset::{Board, Cell, Error, Grid, MoveSet, MoveSetExt, Rule, astar, bfs, from_fn, walks};

use crate::oracle;
use crate::random::{self, for_seeds};
use crate::search::{ORIGIN, open};

#[test]
fn bad_cells_are_named_through_adaptors() {
    let board = Board::new(".#".parse().unwrap(), Rule::king());
    let adapted =
        Box::new((&board).filter_moves(|_, _, _| true).reversible().with_cost(|_, _, _| 1));
    assert_eq!(bfs(&adapted, ORIGIN).path_to(&Cell::new(1, 0)), Err(Error::Blocked { x: 1, y: 0 }));
    assert_eq!(
        walks(&adapted, Cell::new(-1, 0)).count::<u8>(1),
        Err(Error::OffBoard { x: -1, y: 0, width: 2, height: 1 })
    );
    assert_eq!(
        astar(&adapted, ORIGIN).also_from([Cell::new(1, 0)]).path_to(&ORIGIN),
        Err(Error::Blocked { x: 1, y: 0 })
    );
    assert_eq!(board.moves_from(&Cell::new(1, 0)).count(), 0);
    assert_eq!(bfs(&adapted, ORIGIN).distances().unwrap().get(&Cell::new(i32::MIN, 7)), None);
}

#[test]
fn impossible_grids_are_refused() {
    assert_eq!(Grid::open(0, 5), Err(Error::GridSize { width: 0, height: 5 }));
    assert!(matches!(
        Grid::from_fn(u32::MAX, u32::MAX, |_| unreachable!()),
        Err(Error::GridSize { .. })
    ));
    assert!(matches!(Grid::open(1 << 15, (1 << 15) + 1), Err(Error::GridSize { .. })));
    assert!(matches!(Grid::unbounded().set_open(ORIGIN, false), Err(Error::Unbounded { .. })));
}

#[test]
fn the_plane_ends_at_the_edge_of_i32() {
    let (plane, edge) = (Board::new(Grid::unbounded(), Rule::knight()), Cell::new(i32::MAX - 2, 0));
    assert_eq!(bfs(&plane, ORIGIN).distance_to(&Cell::new(100, -100)), Ok(Some(68)));
    assert_eq!(walks(&plane, edge).count(1), Ok(8u8));
    assert!(matches!(walks(&plane, edge).count::<u8>(2), Err(Error::PlaneEdge { .. })));
    assert!(matches!(bfs(&plane, edge).within(2).reachable(), Err(Error::PlaneEdge { .. })));
    assert!(matches!(
        bfs(&Board::new(Grid::unbounded(), Rule::rook()), ORIGIN).distance_to(&ORIGIN),
        Err(Error::Unbounded { .. })
    ));
    assert_eq!(
        walks(&Board::new(Grid::unbounded(), Rule::leaper(0, 1_000_000)), ORIGIN)
            .to(&ORIGIN)
            .count(20),
        Ok(184_756u64.pow(2))
    );
}

#[test]
fn repeated_offsets_count_once() {
    let moves = |rule: Rule| open(9, 9, rule).moves_from(&ORIGIN).count();
    assert_eq!(moves(Rule::offsets([(1, 0), (1, 0), (0, 0)])), 2);
    assert_eq!(moves(Rule::rook().join(Rule::king())), 17);
    assert_eq!(moves(Rule::rider([(1, 0), (2, 0), (0, 0)])), 9);
    assert_eq!(Rule::horse().join(Rule::knight()), Rule::knight());
    assert_eq!(Rule::octile().join(Rule::king()), Rule::king());
    assert_eq!(
        Board::new(Grid::open(5, 1).unwrap().wrap_x(), Rule::rook()).moves_from(&ORIGIN).count(),
        8
    );
}

#[test]
fn rules_are_equal_in_any_order() {
    let same = [
        (Rule::leaper(1, 2), Rule::leaper(-2, 1)),
        (Rule::king(), Rule::leaper(1, 1).join(Rule::leaper(0, 1))),
        (Rule::queen(), Rule::bishop().join(Rule::rook())),
        (Rule::offsets([(2, 0)]), Rule::guarded((2, 0), [(0, 0), (2, 0)])),
    ];
    for (a, b) in same {
        assert_eq!(std::collections::HashSet::from([a, b]).len(), 1);
    }
    assert_ne!(Rule::king(), Rule::octile());
}

#[test]
fn joining_keeps_the_order_of_moves_whichever_rule_is_larger() {
    let leap = |dx| Rule::offsets([(dx, 0)]);
    let rule = leap(3).join(leap(1).join(leap(2).join(leap(3)))).join(leap(1)).join(leap(4));
    let moves: Vec<_> = open(9, 1, rule).moves_from(&ORIGIN).map(|(step, _)| step.dx).collect();
    assert_eq!(moves, [3, 1, 2, 4]);
}

#[test]
fn a_slide_past_the_range_of_its_label_is_still_a_move() {
    let rule = Rule::rider([(1 << 30, 0)]).join(Rule::offsets([(1, 0)]));
    let ring = Board::new(Grid::open(11, 1).unwrap().wrap_x(), rule);
    let moves: std::collections::HashSet<_> = ring.moves_from(&ORIGIN).collect();
    assert_eq!(moves.len(), 11);
    assert!(moves.iter().all(|(label, to)| label.dx.rem_euclid(11) == to.x));
}

#[test]
fn a_board_is_reversible_only_if_it_is() {
    assert!(
        ["orthogonal", "octile", "knight", "queen", "hex"].iter().all(|name| open(
            3,
            3,
            name.parse().unwrap()
        )
        .is_reversible())
    );
    assert!(!open(3, 3, Rule::horse()).is_reversible());
    for_seeds(100, |rng| {
        let case = random::case(rng, 9);
        assert_eq!(
            moveset::audit(&case.board, case.goal, usize::MAX),
            Ok(oracle::distances(&case.board, &[case.goal]).len())
        );
    });
}

#[test]
fn regions_are_what_moves_join() {
    for_seeds(100, |rng| {
        let random::Case { board, goal, .. } = random::case(rng, 10);
        let cells = || (0..100).map(|n| Cell::new(n % 10, n / 10));
        let undirected = from_fn(|&from: &Cell, out| {
            out.extend(board.moves_from(&from).map(|(_, to)| ((), to)));
            out.extend(
                cells()
                    .filter(|cell| board.moves_from(cell).any(|(_, to)| to == from))
                    .map(|cell| ((), cell)),
            );
        });
        let (joined, regions) = (oracle::distances(&undirected, &[goal]), board.regions().unwrap());
        assert!(
            cells()
                .all(|cell| (regions.get(cell) == regions.get(goal)) == joined.contains_key(&cell))
        );
        assert_eq!(regions.sizes()[regions.get(goal).unwrap()] as usize, joined.len());
    });
}

#[test]
fn public_types_cross_threads() {
    fn is_shared<T: Send + Sync + std::fmt::Debug>() {}
    is_shared::<(
        Board,
        Rule,
        Error,
        moveset::Limits,
        moveset::Maze,
        moveset::Regions,
        moveset::Recurrence,
    )>();
    is_shared::<(
        moveset::Bfs<Board>,
        moveset::Walks<Board>,
        moveset::Astar<Board>,
        moveset::IdaStar<Board>,
    )>();
    is_shared::<(
        moveset::Distances<Board>,
        moveset::Reachable<Board>,
        moveset::Layers<Board>,
        moveset::Costs<Board>,
    )>();
    is_shared::<(
        moveset::PathSet<u8, u8>,
        moveset::CountTable<u8, moveset::BigCount>,
        moveset::StateGraph<u8, u8>,
    )>();
    let board = open(50, 50, Rule::orthogonal());
    std::thread::scope(|scope| {
        for x in 0..8 {
            let board = &board;
            scope.spawn(move || {
                assert_eq!(
                    bfs(board, ORIGIN).distance_to(&Cell::new(x, 49)),
                    Ok(Some(49 + x as u64))
                )
            });
        }
    });
}

#[test]
fn a_goal_off_the_lattice_of_the_plane_is_absent() {
    for_seeds(200, |rng| {
        let offsets: Vec<_> =
            (0..rng.usize(..4)).map(|_| (rng.i32(-3..=3), rng.i32(-3..=3))).collect();
        let rule = Rule::offsets(offsets.iter().flat_map(|&(dx, dy)| [(dx, dy), (-dx, -dy)]));
        let (centre, way) =
            (Cell::new(30, 30), moveset::Offset::new(rng.i32(-3..=3), rng.i32(-3..=3)));
        let expected = bfs(&open(61, 61, rule.clone()), centre).distance_to(&(centre + way));
        let plane = Board::new(Grid::unbounded(), rule);
        assert_eq!(bfs(&plane, centre).distance_to(&(centre + way)), expected);
        assert_eq!(
            astar(&plane, centre).path_to(&(centre + way)).map(|route| Some(route?.path().steps())),
            expected
        );
    });
}
