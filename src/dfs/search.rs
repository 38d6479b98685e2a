//! A move set as a tree of paths, for the depth-first loop.

use foldhash::HashSet;

use super::Dfs;
use super::dead::{DeadStates, Met};
use crate::limits::Budget;
use crate::store::{HeapEstimate, OnPath, hash};
use crate::traverse::{Children, Control, DepthFirst, Descent};
use crate::{MoveSet, Moves, Path, Result};

/// A state, and the label of the move to it unless it is a start.
pub struct Step<S, M> {
    state: S,
    label: Option<M>,
}

type StepOf<R> = Step<<R as MoveSet>::State, <R as MoveSet>::Move>;

impl<R: MoveSet + ?Sized> Dfs<'_, R> {
    /// Shows `visit` each path and its end, and gives the one at which it breaks.
    #[inline(never)]
    pub(super) fn search(
        &self,
        dead: Option<DeadStates<R>>,
        budget: &mut Budget,
        visit: impl FnMut(&[StepOf<R>], &R::State) -> Result<Control>,
    ) -> Result<Option<Vec<StepOf<R>>>> {
        let mut search = Search {
            rules: self.query.rules,
            within: self.within,
            is_acyclic: self.is_acyclic,
            on_path: OnPath::default(),
            dead,
            moves: Moves::for_one_state(),
            visits: 0,
            longest: 0,
            visit,
            budget,
        };
        let mut depth_first = DepthFirst::new();
        let mut tried = HashSet::default();
        for start in &self.query.starts {
            if self.query.starts.len() == 1 || tried.insert(start) {
                depth_first.start(Step { state: start.clone(), label: None });
                if depth_first.run(&mut search)?.is_some() {
                    return Ok(Some(depth_first.path));
                }
            }
        }
        Ok(None)
    }
}

struct Search<'a, R: MoveSet + ?Sized, V> {
    rules: &'a R,
    within: u64,
    is_acyclic: bool,
    /// Those of its states that `dead` does not remember.
    on_path: OnPath,
    dead: Option<DeadStates<'a, R>>,
    moves: Moves<R::Move, R::State>,
    visits: u64,
    /// The states of the longest path that has been paid for.
    longest: usize,
    visit: V,
    budget: &'a mut Budget,
}

impl<R: MoveSet + ?Sized, V> Search<'_, R, V> {
    /// Pays for a longer path, with its snapshot and with what the states that wait may own.
    #[cold]
    fn lengthen(&mut self, here: &R::State) -> Result<()> {
        let more = 1 + self.longest / 8;
        self.longest += more;
        self.budget.add_array::<StepOf<R>>(3 * more)?;
        let states = more * (2 + self.moves.list.capacity() / 4);
        self.budget
            .add_memory(HeapEstimate::for_type::<R::State>().of(here).saturating_mul(states as u64))
    }
}

impl<R, V> Descent for Search<'_, R, V>
where
    R: MoveSet + ?Sized,
    V: FnMut(&[StepOf<R>], &R::State) -> Result<Control>,
{
    type Node = StepOf<R>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn discover(
        &mut self,
        path: &[Self::Node],
        children: &mut Children<Self::Node>,
    ) -> Result<Control> {
        let depth = path.len() - 1;
        let here = &path[depth].state;
        if depth == self.longest {
            self.lengthen(here)?;
        }
        let met = match &mut self.dead {
            Some(dead) => dead.meet(here, depth, self.budget)?,
            None => Met::Forgotten,
        };
        let key = (met == Met::Forgotten && !self.is_acyclic).then(|| hash(here) as u32);
        if met == Met::Before
            || key.is_some_and(|key| self.on_path.contains(key, |at| path[at].state == *here))
        {
            return Ok(Control::Prune);
        }
        self.visits += 1;
        self.budget.set_depth(depth as u64);
        self.budget.set_states(self.visits)?;
        match (self.visit)(path, here)? {
            Control::Continue => {}
            ending => return self.budget.spend(1).map(|()| ending),
        }
        if depth as u64 == self.within {
            if let Some(dead) = &mut self.dead {
                dead.heeds_depth = true;
            }
            return self.budget.spend(1).map(|()| Control::Prune);
        }

        self.moves.fill(self.rules, here)?;
        let count = self.moves.list.len();
        self.budget.spend(1 + count as u64)?;
        if count == 0 {
            return Ok(Control::Prune);
        }
        children.reserve(count, self.budget)?;
        while let Some((label, state)) = self.moves.list.pop() {
            children.push(Step { state, label: Some(label) });
        }
        if let Some(key) = key {
            self.on_path.push(key, depth, self.budget)?;
        }
        Ok(Control::Continue)
    }

    #[inline(always)]
    fn finish(&mut self, _: Self::Node, path: &[Self::Node]) -> Result<()> {
        self.on_path.pop(path.len());
        Ok(())
    }
}

/// A copy of the path as it once was. Taking another copies only what has changed since.
pub struct Snapshot<S, M> {
    pub path: Path<S, M>,
    /// How many of its states are still on the search's path.
    shared: usize,
}

impl<S: Clone, M: Clone> Snapshot<S, M> {
    pub fn new(start: &S) -> Self {
        Self { path: Path::at(start.clone()), shared: 0 }
    }

    /// Must be shown every path.
    #[inline]
    pub fn note(&mut self, path: &[Step<S, M>]) {
        self.shared = self.shared.min(path.len() - 1);
    }

    pub fn take(&mut self, path: &[Step<S, M>]) {
        self.path.truncate(self.shared.saturating_sub(1));
        for Step { state, label } in &path[self.shared..] {
            match label {
                Some(label) => self.path.push(label.clone(), state.clone()),
                None => self.path = Path::at(state.clone()),
            }
        }
        self.shared = path.len();
    }
}
