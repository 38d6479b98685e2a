//! The number of paths to a goal, whatever their length, by one depth-first pass.
//!
//! A move back to a state on the current trail closes a cycle. The cycle is on the way to a goal
//! exactly if that state turns out to have paths of its own.

use std::fmt::Debug;

use dashu_int::UBig;

use super::{Goal, Walks};
use crate::limits::Budget;
use crate::number::{Cap, to_count};
use crate::store::{Id, Lookup, NONE, Store};
use crate::{Count, Error, MoveSet, Moves, Result};

#[derive(Clone, Default)]
struct Node {
    paths: UBig,
    parent: Id,
    /// A state below it whose move leads back to it.
    closer: Option<Id>,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Waiting,
    OnTrail,
    Done,
}

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The number of paths of any length that end on first reaching a goal. With no goal, the number
    /// of all walks. The states before the goal must be finitely many.
    ///
    /// # Errors
    /// [`Error::Cycle`] if a cycle lies on the way to a goal. One in a dead end does no harm.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, walks};
    ///
    /// let board = Board::new(Grid::open(4, 4)?, Rule::offsets([(1, 0), (0, 1), (1, 1)]));
    /// assert_eq!(walks(&board, Cell::new(0, 0)).to(&Cell::new(3, 3)).count_paths::<u32>()?, 63);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn count_paths<T: Count>(&self) -> Result<T>
    where
        R::State: Debug,
    {
        let (rules, budget) = (self.query.rules, &mut self.begin()?);
        let mut store = Store::new(rules, Lookup::Id, size_of::<Node>());
        // The moves yet to be followed. `NONE` marks where those of the state on top of the trail end.
        let mut pending = Vec::with_capacity(64);
        for start in &self.query.starts {
            if let (id, true) = store.insert(rules, start.clone(), budget)? {
                pending.push(id);
            }
        }
        let (mut nodes, mut moves) = (Vec::with_capacity(64), Moves::new());
        nodes.resize(store.len(), Node::default());
        let (mut tip, mut depth, mut total) = (NONE, 0, UBig::ZERO);
        while let Some(next) = pending.pop() {
            let finished = match nodes.get_mut(next as usize) {
                None => {
                    let node = &mut nodes[tip as usize];
                    (node.stage, depth) = (Stage::Done, depth - 1);
                    if let Some(closer) = node.closer.filter(|_| !node.paths.is_zero()) {
                        return Err(cycle(store.states(), &nodes, tip, closer));
                    }
                    if let Err(overflow) = Cap::check(Cap::of::<T>(), &node.paths) {
                        // Every state on the trail has these paths too, so a cycle there is the cause.
                        let mut trail = trail(&nodes, tip);
                        let closed = trail.find_map(|id| Some((id, nodes[id as usize].closer?)));
                        let cycle = |(first, last)| cycle(store.states(), &nodes, first, last);
                        return Err(closed.map_or(overflow, cycle));
                    }
                    account_for(&node.paths, budget)?;
                    std::mem::replace(&mut tip, node.parent)
                }
                Some(Node { stage: Stage::Done, .. }) => next,
                Some(Node { stage: Stage::OnTrail, closer, .. }) => {
                    *closer = Some(tip);
                    continue;
                }
                Some(node) => {
                    let is_goal = self.is_goal(&store.states()[next as usize]);
                    *node = Node {
                        paths: u8::from(is_goal).into(),
                        parent: tip,
                        closer: None,
                        stage: Stage::OnTrail,
                    };
                    (tip, depth) = (next, depth + 1);
                    pending.push(NONE);
                    if !is_goal || matches!(self.goal, Goal::Anywhere) {
                        store.adapt(rules, budget)?;
                        moves.refill(rules, &store.states()[next as usize])?;
                        let (count, keying) = (moves.list.len(), store.keying());
                        store.reserve(count, budget)?;
                        moves.try_drain(|_, state| {
                            keying
                                .key(rules, &state)
                                .map(|key| pending.push(store.intern(key, state).0))
                        })?;
                        nodes.resize_with(store.len(), Node::default);
                        budget.set_depth(depth);
                        budget.set_states(store.len() as u64)?;
                        budget.check_memory(
                            store.bytes() + (pending.capacity() * size_of::<Id>()) as u64,
                        )?;
                        budget.spend(count as u64)?;
                    }
                    continue;
                }
            };
            match nodes.get_disjoint_mut([tip as usize, finished as usize]) {
                Ok([parent, child]) => parent.paths += &child.paths,
                Err(_) => total += &nodes[finished as usize].paths,
            }
        }
        to_count(total)
    }
}

/// Two words fit in a node, and any more are on the heap.
#[inline]
fn account_for(paths: &UBig, budget: &mut Budget) -> Result<()> {
    match paths.as_words().len() as u64 {
        0..=2 => Ok(()),
        words => budget.add_memory(9 * words + 32).and(budget.spend(words / 4)),
    }
}

/// The states from `tip` back to a start.
fn trail(nodes: &[Node], tip: Id) -> impl Iterator<Item = Id> {
    std::iter::successors(Some(tip), |&id| Some(nodes[id as usize].parent).filter(|&id| id != NONE))
}

#[cold]
fn cycle<S: Debug>(states: &[S], nodes: &[Node], first: Id, last: Id) -> Error {
    let between = trail(nodes, last).take_while(|&id| id != first);
    let backwards = [first].into_iter().chain(between).chain([first]);
    let mut states: Vec<_> = backwards.map(|id| format!("{:?}", states[id as usize])).collect();
    states.reverse();
    Error::Cycle { states }
}
