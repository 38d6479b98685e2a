//! An engine of your own, for any move set: always go on from the state that looks nearest the goal.
//! That is quick, but the path need not be the shortest.

use std::collections::{BTreeMap, HashMap};

use moveset::{Board, Cell, Grid, Limits, MoveSet, Moves, Path, Result, Rule};

fn greedy<R: MoveSet>(
    rules: &R,
    start: R::State,
    gap: impl Fn(&R::State) -> u32,
    limits: Limits,
) -> Result<Option<Path<R::State, R::Move>>> {
    let mut budget = limits.start()?;
    let mut moves = Moves::new();
    let mut parents = HashMap::from([(start.clone(), None)]);
    let mut open = BTreeMap::from([((gap(&start), 0), start)]);
    while let Some(((left, _), state)) = open.pop_first() {
        if left == 0 {
            let mut states =
                Vec::from_iter(std::iter::successors(Some(state), |state| parents[state].clone()));
            states.reverse();
            return Path::through(rules, states).map(Some);
        }
        for (_, next) in moves.refill(rules, &state)? {
            budget.spend(1)?;
            if !parents.contains_key(next) {
                parents.insert(next.clone(), Some(state.clone()));
                open.insert((gap(next), parents.len()), next.clone());
            }
        }
        budget.set_states(parents.len() as u64)?;
    }
    Ok(None)
}

fn main() -> Result<()> {
    let plane = Board::new(Grid::unbounded(), Rule::knight());
    let gap = |cell: &Cell| cell.x.abs_diff(3000) + cell.y.abs_diff(1000);
    let path = greedy(&plane, Cell::new(0, 0), gap, Limits::default().max_states(100_000))?;
    println!("{} jumps", path.expect("a knight gets everywhere").steps());
    Ok(())
}
