//! The optional features `serde`, `mint` and `glam`.

#[path = "../suite/random.rs"]
#[expect(dead_code, reason = "the main suite uses the rest")]
mod random;
mod stored;

use moveset::{Cell, Offset};

#[test]
fn vectors_keep_their_axes() {
    let (cell, offset) = (Cell::new(3, -4), Offset::new(3, -4));
    let vector = glam::IVec2::new(3, -4);
    assert_eq!((vector.into(), vector.into()), (cell, offset));
    assert_eq!((cell.into(), offset.into()), (vector, vector));
    let (point, vector) = (mint::Point2 { x: 3, y: -4 }, mint::Vector2 { x: 3, y: -4 });
    assert_eq!((point.into(), vector.into(), vector.into()), (cell, cell, offset));
    assert_eq!((cell.into(), cell.into(), offset.into()), (point, vector, vector));
}
