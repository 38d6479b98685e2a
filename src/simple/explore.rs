//! From a move set's states to a [`Problem`].

use std::hash::{Hash, Hasher};

use super::plan::{Question, check_part};
use super::problem::{Addition, Place, Problem, Shape};
use crate::digraph::{Digraph, Explorer};
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::move_set::{Absorbing, refuse_symmetry};
use crate::query::{Goal, Query};
use crate::store::Id;
use crate::traverse::Threads;
use crate::{Error, MoveSet, Result};

/// States and moves explored, in a fraction of a second, before asking whether the end is in reach.
const FIRST_CHECKPOINT: usize = 3 << 20;

pub struct Explored<S, E> {
    pub states: Vec<S>,
    pub problem: Problem,
    /// What was made of each move.
    pub data: Vec<E>,
}

/// Lists the moves that a path of this `shape` may take, or gives `None` if there is plainly no such path.
pub fn explore<R: MoveSet + ?Sized, E>(
    query: &Query<R>,
    (goal, shape): (Goal<R::State>, Shape),
    question: Question,
    describe: impl FnMut(&R::State, R::Move, &R::State) -> E,
    budget: &mut Budget,
) -> Result<Option<Explored<R::State, E>>> {
    refuse_symmetry(query.rules, "a path that never revisits")?;
    if query.rules_out(goal) {
        return Ok(None);
    }
    let plane =
        query.layout().map(|layout| layout.stencil()).filter(|stencil| stencil.field.is_none());
    check_bounded(query, shape)?;

    // No path goes on from its only goal, so whatever lies behind that may be endless.
    let last =
        goal.listed().filter(|goals| goals.len() == 1 && !shape.is_tour()).map(|goals| &goals[0]);
    let rules = Absorbing { rules: query.rules, is_absorbing: &|state| Some(state) == last };
    let is_goal = goal.test(query.rules, budget)?;
    let mut explorer = Explorer::new(&query.with_rules(&rules), Threads::ONE, describe, budget)?;
    let depth = shape.most_moves().unwrap_or(u64::MAX);
    // The colours can prove that a large board has no tour, and the heuristic can find one on any.
    let mut checkpoint = match question {
        Question::Best if shape.is_tour() => usize::MAX,
        _ if shape.is_tour() => 8 * FIRST_CHECKPOINT,
        _ => FIRST_CHECKPOINT,
    };
    loop {
        explorer.explore(depth, checkpoint, budget)?;
        let tree = &explorer.search.tree;
        let before = budget.memory_left();

        let mut problem = Problem {
            shape,
            graph: Digraph::default(),
            starts: explorer.starts,
            goals: tree.select(0..tree.len() as Id, &is_goal, budget)?,
            depths: explorer.layers(budget)?.1,
            places: budget.collect(tree.states().iter().map(place))?,
            gains: Vec::new(),
            addition: Addition::Whole,
            is_reversible: query.rules.is_reversible(),
            offsets: plane.map(|stencil| stencil.leaps().iter().map(|leap| leap.offset).collect()),
        };
        if !explorer.search.is_short_of(depth) {
            let (states, graph, data) = explorer.finish(budget)?;
            problem.graph = graph;
            let misses_some =
                shape.is_tour() && query.rules.state_count(Token) > Some(states.len());
            return Ok((!misses_some).then_some(Explored { states, problem, data }));
        }
        problem.graph = explorer.record.graph.copy(tree.len(), budget)?;
        check_part(problem, budget)?;
        budget.release_memory(before - budget.memory_left());
        checkpoint = checkpoint.saturating_mul(8);
    }
}

/// Only paths of a limited length are finitely many on the endless plane.
pub fn check_bounded<R: MoveSet + ?Sized>(query: &Query<R>, shape: Shape) -> Result<()> {
    if query.layout().is_none_or(|layout| layout.stencil().field.is_some())
        || shape.most_moves().is_some()
    {
        return Ok(());
    }
    Err(Error::Unbounded {
        what: if shape.is_tour() { "a tour" } else { "a simple path of any length" },
    })
}

/// The first integers that a state hashes, which for most puzzles are its coordinates.
fn place(state: &impl Hash) -> Place {
    #[derive(Default)]
    struct Fields(Place, usize);

    impl Hasher for Fields {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            if let Some(field) = self.0.get_mut(self.1) {
                *field = match *bytes {
                    [a] => a.into(),
                    [a, b] => i16::from_le_bytes([a, b]).into(),
                    [a, b, c, d, ..] => i32::from_le_bytes([a, b, c, d]),
                    _ => 0,
                };
            }
            self.1 += 1;
        }

        fn finish(&self) -> u64 {
            0
        }
    }

    let mut fields = Fields::default();
    state.hash(&mut fields);
    fields.0
}
