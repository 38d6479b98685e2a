//! Every simple path, by plain recursion.

use moveset::{MoveSet, MoveSetExt, Path};

pub type PathOf<R> = Path<<R as MoveSet>::State, <R as MoveSet>::Move>;

/// The simple paths from `starts` in the order of the moves, each before those that go on from it. None
/// goes on from a state that `stops`.
pub fn all_paths<R: MoveSet + ?Sized>(
    rules: &R,
    starts: &[R::State],
    stops: &dyn Fn(&PathOf<R>) -> bool,
) -> Vec<PathOf<R>> {
    fn visit<R: MoveSet + ?Sized>(
        rules: &R,
        path: PathOf<R>,
        stops: &dyn Fn(&PathOf<R>) -> bool,
        all: &mut Vec<PathOf<R>>,
    ) {
        all.push(path.clone());
        for (label, next) in rules.moves_from(path.end()).filter(|_| !stops(&path)) {
            if !path.states().contains(&next) {
                visit(rules, extended(&path, label, next), stops, all);
            }
        }
    }

    let mut all = Vec::new();
    for (position, start) in starts.iter().enumerate() {
        if !starts[..position].contains(start) {
            visit(rules, Path::new(vec![start.clone()], Vec::new()).unwrap(), stops, &mut all);
        }
    }
    all
}

pub fn extended<S: Clone, M: Clone>(path: &Path<S, M>, label: M, state: S) -> Path<S, M> {
    Path::new([path.states(), &[state]].concat(), [path.moves(), &[label]].concat()).unwrap()
}
