//! The number of paths to a goal, whatever their length, by one depth-first pass.
//!
//! A move back to a state on the current path closes a cycle. The cycle is on the way to a goal
//! exactly if that state turns out to have paths of its own.

use std::fmt::Debug;
use std::ops::AddAssign;

use dashu_int::UBig;

use super::Walks;
use super::layers::{Reason, or_by_layers};
use super::problem::{LARGE_GRAPH, Problem};
use super::run::heap_bytes;
use crate::limits::{Allowance, Budget};
use crate::move_set::describe_or_debug;
use crate::number::{Cap, to_count};
use crate::query::{Goal, Test};
use crate::store::{Edge, Id, NONE, Needs, Nodes, Tree, Visitor};
use crate::traverse::{Children, Control, DepthFirst, Descent};
use crate::{Count, Error, MoveSet, Moves, Result};

impl<R: MoveSet + ?Sized, F: Fn(&R::State) -> bool> Walks<'_, R, F> {
    /// The number of paths of any length that end on first reaching a goal. With no goal, the number of walks of all
    /// lengths. Only finitely many states may be reachable without passing a goal.
    ///
    /// # Errors
    /// As for [`walks`](crate::walks), and [`Error::Cycle`] if a cycle lies on the way to a goal, which makes the
    /// paths infinitely many. A cycle from which no goal can be reached does no harm.
    ///
    /// # Complexity
    /// O(n + m) additions, for the n states that can be reached without passing a goal and the m moves out of them.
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
        let cap = Cap::of::<T>();
        to_count(self.ask(|problem, budget| {
            let outcome = budget.scoped(|budget| match cap {
                _ if problem.query.rules_out(problem.goal) => Ok(UBig::ZERO),
                Some(Cap { bits: 1..=64, .. }) => count::<R, u128>(&problem, cap, budget),
                _ => count::<R, UBig>(&problem, cap, budget),
            });
            or_by_layers(outcome, || problem.count_paths_by_layers(cap, Reason::Memory, budget))
        })?)
    }
}

/// A count that may grow past its cap by the moves of one state.
trait PathCount:
    Clone + Default + PartialEq + From<u8> + Into<UBig> + for<'a> AddAssign<&'a Self>
{
    fn fits(&self, cap: Option<Cap>) -> bool;

    /// Spends on a count that is final.
    #[inline(always)]
    fn charge(&self, _: &mut Budget) -> Result<()> {
        Ok(())
    }
}

impl PathCount for u128 {
    #[inline(always)]
    fn fits(&self, cap: Option<Cap>) -> bool {
        u64::try_from(*self)
            .is_ok_and(|word| cap.is_none_or(|cap| word <= u64::MAX >> (64 - cap.bits)))
    }
}

impl PathCount for UBig {
    fn fits(&self, cap: Option<Cap>) -> bool {
        Cap::check(cap, self).is_ok()
    }

    fn charge(&self, budget: &mut Budget) -> Result<()> {
        budget.add_memory(heap_bytes(self))?;
        budget.spend(self.as_words().len() as u64 / 4)
    }
}

fn count<R, T: PathCount>(
    problem: &Problem<R>,
    cap: Option<Cap>,
    budget: &mut Budget,
) -> Result<UBig>
where
    R: MoveSet<State: Debug> + ?Sized,
{
    let tree = Tree::new(problem.query, Needs::Ids, budget)?;
    let starts = tree.len() as Id;
    let mut search = DepthFirst::new();
    (0..starts).for_each(|start| search.start(start));
    let mut counter = Counter {
        nodes: vec![Entry::<T>::default(); tree.len()],
        tree,
        is_goal: problem.goal.test(problem.query.rules, budget)?,
        ends_at_goal: !matches!(problem.goal, Goal::Anywhere),
        moves: Moves::for_one_state(),
        pause_at: LARGE_GRAPH,
        cap,
        budget,
    };
    if search.run(&mut counter)?.is_some() {
        let by_layers = |side: &mut Budget| {
            side.scoped(|side| problem.count_paths_by_layers(cap, Reason::Speed, side))
        };
        if let Ok(Some(count)) = counter.budget.probe(Allowance::ALL, by_layers)? {
            return Ok(count);
        }
        counter.pause_at = usize::MAX;
        search.run(&mut counter)?;
    }
    let paths = counter.nodes.into_iter().take(starts as usize).map(|node| node.paths.into());
    Ok(problem.weighted(paths).into_iter().map(|(paths, times): (UBig, _)| paths * times).sum())
}

#[derive(Clone, Default)]
struct Entry<T> {
    paths: T,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Waiting,
    /// With a state below it whose move leads back to it, or [`NONE`].
    OnPath(Id),
    Done,
}

struct Counter<'a, R: MoveSet + ?Sized, T> {
    tree: Tree<'a, R>,
    nodes: Vec<Entry<T>>,
    is_goal: Test<'a, R::State>,
    ends_at_goal: bool,
    moves: Moves<R::Move, R::State>,
    /// At so many states the search breaks, for layers to be tried.
    pause_at: usize,
    cap: Option<Cap>,
    budget: &'a mut Budget,
}

/// Adds the paths of each target that is done, and makes the others children.
struct Targets<'a, T> {
    nodes: &'a mut Vec<Entry<T>>,
    children: &'a mut Children<Id>,
    paths: T,
}

impl<S, M, T: PathCount> Visitor<S, M> for Targets<'_, T> {
    type Offer = ();

    #[inline(always)]
    fn reserve(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        budget.reserve(self.nodes, moves)?;
        self.children.reserve(moves, budget)
    }

    #[inline(always)]
    fn offer(&mut self, _: &Nodes<S>, _: Id, _: M, _: &S) -> Result<Option<()>> {
        Ok(Some(()))
    }

    #[inline(always)]
    fn arrive(&mut self, _: &mut Nodes<S>, Edge { from, to, is_new }: Edge, (): ()) -> Result<()> {
        if is_new {
            self.nodes.push(Entry::default());
        }
        match &mut self.nodes[to as usize] {
            Entry { stage: Stage::Waiting, .. } => self.children.push(to),
            Entry { stage: Stage::OnPath(closer), .. } => *closer = from,
            Entry { stage: Stage::Done, paths } => self.paths += paths,
        }
        Ok(())
    }
}

impl<R: MoveSet<State: Debug> + ?Sized, T: PathCount> Descent for Counter<'_, R, T> {
    type Node = Id;

    #[inline(always)]
    fn discover(&mut self, path: &[Id], children: &mut Children<Id>) -> Result<Control> {
        let (&id, above) = path.split_last().expect("a node is being discovered");
        if self.nodes[id as usize].stage == Stage::Done {
            self.pass_up(id, above);
            return Ok(Control::Prune);
        }
        self.nodes[id as usize].stage = Stage::OnPath(NONE);
        self.tree.nodes.parents[id as usize] = above.last().map_or(NONE, |&parent| parent);
        let is_goal = self.is_goal.passes(&self.tree.states()[id as usize]);
        let mut targets =
            Targets { nodes: &mut self.nodes, children, paths: u8::from(is_goal).into() };
        if !(is_goal && self.ends_at_goal) {
            let (mut only, mut work) = (Some(id), 0);
            self.tree.expand(
                &mut self.moves,
                &mut targets,
                self.budget,
                #[inline(always)]
                |_, _, done, _| {
                    work = done;
                    Ok(only.take())
                },
            )?;
            self.budget.set_depth(path.len() as u64);
            self.budget.set_states(self.tree.len() as u64)?;
            self.budget.spend(work)?;
        }
        self.nodes[id as usize].paths = targets.paths;
        Ok(if self.tree.len() > self.pause_at { Control::Break } else { Control::Continue })
    }

    #[inline(always)]
    fn finish(&mut self, id: Id, above: &[Id]) -> Result<()> {
        let node = &self.nodes[id as usize];
        node.paths.charge(self.budget)?;
        if !node.paths.fits(self.cap)
            || node.stage != Stage::OnPath(NONE) && node.paths != T::default()
        {
            return Err(self.failure(id));
        }
        self.nodes[id as usize].stage = Stage::Done;
        self.pass_up(id, above);
        Ok(())
    }
}

impl<R: MoveSet<State: Debug> + ?Sized, T: PathCount> Counter<'_, R, T> {
    #[inline(always)]
    fn pass_up(&mut self, id: Id, above: &[Id]) {
        if let Some(Ok([parent, child])) =
            above.last().map(|&parent| self.nodes.get_disjoint_mut([parent as usize, id as usize]))
        {
            parent.paths += &child.paths;
        }
    }

    /// Every state on the path has the paths of its last too, so a cycle through any is the cause.
    #[cold]
    fn failure(&self, last: Id) -> Error {
        let closed =
            self.tree.nodes.ancestry(last).find_map(|id| match self.nodes[id as usize].stage {
                Stage::OnPath(closer) if closer != NONE => Some((id, closer)),
                _ => None,
            });
        let Some((first, closer)) = closed else {
            return self.cap.expect("with no cycle, only the cap fails").overflow();
        };
        let between = self.tree.nodes.ancestry(closer).take_while(|&id| id != first);
        let name = |id: Id| describe_or_debug(self.tree.rules, &self.tree.states()[id as usize]);
        let mut states: Vec<_> =
            [first].into_iter().chain(between).chain([first]).map(name).collect();
        states.reverse();
        Error::Cycle { states }
    }
}
