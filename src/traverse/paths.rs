//! Listing the paths of a set, depth first.

use std::iter::FusedIterator;

use super::{Children, Control, DepthFirst, Descent};
use crate::derive::fieldwise;
use crate::store::{Id, NONE};
use crate::{Path, PathSet, Result};

/// A node of the set, and the edge that led to it.
type Step = (Id, u32);

impl<S, M> Descent for &PathSet<S, M> {
    type Node = Step;

    fn discover(&mut self, path: &[Step], children: &mut Children<Step>) -> Result<Control> {
        let node = &self.nodes[path[path.len() - 1].0 as usize];
        node.edges
            .clone()
            .rev()
            .for_each(|edge| children.push((self.edges[edge as usize].1, edge)));
        Ok(if node.is_end { Control::Break } else { Control::Continue })
    }
}

#[derive(Clone, Debug)]
struct Cursor {
    search: DepthFirst<Step>,
    /// The root whose paths come next, and how often they have been listed.
    root: usize,
    rounds: u64,
}

impl Cursor {
    fn new() -> Self {
        Self { search: DepthFirst::new(), root: 0, rounds: 0 }
    }

    fn next<S: Clone, M: Clone>(&mut self, mut set: &PathSet<S, M>) -> Option<Path<S, M>> {
        loop {
            if let Some(steps) = self.search.run(&mut set).ok()? {
                return set.path(steps[0].0, steps[1..].iter().map(|&(_, edge)| edge)).ok();
            }
            let &(root, times) = set.roots.get(self.root)?;
            self.search.start((root, NONE));
            self.rounds = (self.rounds + 1) % times;
            self.root += usize::from(self.rounds == 0);
        }
    }
}

/// An iterator over the paths of a [`PathSet`]; see [`PathSet::iter`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Paths<'a, S, M>(&'a PathSet<S, M>, Cursor);

fieldwise!(impl[S, M] Debug for Paths<'_, S, M> {});

impl<S: Clone, M: Clone> Iterator for Paths<'_, S, M> {
    type Item = Path<S, M>;

    fn next(&mut self) -> Option<Path<S, M>> {
        self.1.next(self.0)
    }
}

impl<S: Clone, M: Clone> FusedIterator for Paths<'_, S, M> {}

impl<S: Clone, M: Clone> PathSet<S, M> {
    /// The paths, made one at a time.
    ///
    /// # Complexity
    /// O(d·b) for each path of d moves, with at most b moves from a state.
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule, bfs};
    /// let board = Board::new(Grid::open(2, 2)?, Rule::orthogonal());
    /// let paths = bfs(&board, Cell::new(0, 0)).all_paths_to(&Cell::new(1, 1))?.unwrap();
    /// assert_eq!(paths.iter().map(|path| path.steps()).collect::<Vec<_>>(), [2, 2]);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn iter(&self) -> Paths<'_, S, M> {
        Paths(self, Cursor::new())
    }
}

impl<'a, S: Clone, M: Clone> IntoIterator for &'a PathSet<S, M> {
    type Item = Path<S, M>;
    type IntoIter = Paths<'a, S, M>;

    fn into_iter(self) -> Paths<'a, S, M> {
        self.iter()
    }
}

/// As [`Paths`], owning the set.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoPaths<S, M>(PathSet<S, M>, Cursor);

fieldwise!(impl[S, M] Debug for IntoPaths<S, M> {});

impl<S: Clone, M: Clone> Iterator for IntoPaths<S, M> {
    type Item = Path<S, M>;

    fn next(&mut self) -> Option<Path<S, M>> {
        self.1.next(&self.0)
    }
}

impl<S: Clone, M: Clone> FusedIterator for IntoPaths<S, M> {}

impl<S: Clone, M: Clone> IntoIterator for PathSet<S, M> {
    type Item = Path<S, M>;
    type IntoIter = IntoPaths<S, M>;

    fn into_iter(self) -> IntoPaths<S, M> {
        IntoPaths(self, Cursor::new())
    }
}
