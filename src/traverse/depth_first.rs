//! Depth-first search, on an explicit stack.

use crate::Result;
use crate::limits::Budget;

/// What to do once a node is discovered.
pub enum Control {
    /// Go on to its children, and finish it after them.
    Continue,
    /// Leave it at once, without finishing it. It must have been given no children.
    Prune,
    /// Stop here. Running again goes on to its children.
    Break,
}

/// A tree to be searched, and what to do there.
pub trait Descent {
    type Node;

    /// Meets the last node of `path`, and gives it its children. The last given is tried first.
    fn discover(
        &mut self,
        path: &[Self::Node],
        children: &mut Children<Self::Node>,
    ) -> Result<Control>;

    /// Leaves `node` for its parent, the last of `path`.
    #[inline(always)]
    fn finish(&mut self, _node: Self::Node, _path: &[Self::Node]) -> Result<()> {
        Ok(())
    }
}

/// The nodes that wait to be discovered, each with its depth.
#[derive(Clone, Debug)]
pub struct Children<N> {
    waiting: Vec<(u32, N)>,
    depth: u32,
}

impl<N> Children<N> {
    #[inline(always)]
    pub fn reserve(&mut self, more: usize, budget: &mut Budget) -> Result<()> {
        budget.reserve(&mut self.waiting, more)
    }

    #[inline(always)]
    pub fn push(&mut self, node: N) {
        self.waiting.push((self.depth, node));
    }

    /// As [`push`](Self::push), with no branch on a `wanted` that is hard to predict.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, node: N) {
        let len = self.waiting.len() + usize::from(wanted);
        self.push(node);
        self.waiting.truncate(len);
    }
}

#[derive(Clone, Debug)]
pub struct DepthFirst<N> {
    /// From a root to the latest node.
    pub path: Vec<N>,
    children: Children<N>,
}

impl<N> DepthFirst<N> {
    pub fn new() -> Self {
        Self {
            path: Vec::with_capacity((1024 / size_of::<N>().max(1)).min(64)),
            children: Children { waiting: Vec::new(), depth: 0 },
        }
    }

    /// Adds a root, which is tried before any other node that waits.
    pub fn start(&mut self, root: N) {
        self.children.waiting.push((0, root));
    }

    /// Searches until `descent` breaks, and then gives the path; or until no node waits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(&mut self, descent: &mut impl Descent<Node = N>) -> Result<Option<&[N]>> {
        loop {
            let next = self.children.waiting.pop();
            let depth = next.as_ref().map_or(0, |&(depth, _)| depth);
            while self.path.len() > depth as usize
                && let Some(node) = self.path.pop()
            {
                descent.finish(node, &self.path)?;
            }
            let Some((_, node)) = next else { return Ok(None) };
            self.path.push(node);
            self.children.depth = depth + 1;
            match descent.discover(&self.path, &mut self.children)? {
                Control::Continue => {}
                Control::Prune => _ = self.path.pop(),
                Control::Break => return Ok(Some(&self.path)),
            }
        }
    }
}
