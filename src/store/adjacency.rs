//! A graph of state numbers, in compressed rows.

use super::{Id, NONE};

/// Each node's targets, in the order that its moves were listed. A target of [`NONE`] holds the
/// place of a move that is left out.
#[derive(Clone, Debug)]
pub struct Adjacency {
    /// Where each node's row begins, and where the last one ends.
    bounds: Vec<usize>,
    targets: Vec<Id>,
}

impl Default for Adjacency {
    fn default() -> Self {
        Self { bounds: vec![0], targets: Vec::new() }
    }
}

impl Adjacency {
    #[inline]
    pub fn nodes(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn edges(&self) -> usize {
        self.targets.len()
    }

    pub fn bytes(&self) -> u64 {
        (self.bounds.capacity() * size_of::<usize>() + self.targets.capacity() * size_of::<Id>())
            as u64
    }

    /// Adds a target to the row that is being written.
    #[inline]
    pub fn push(&mut self, target: Id) {
        self.targets.push(target);
    }

    /// Ends rows until there are `nodes`.
    #[inline]
    pub fn end_rows(&mut self, nodes: usize) {
        while self.nodes() < nodes {
            self.bounds.push(self.targets.len());
        }
    }

    pub fn push_row(&mut self, targets: impl IntoIterator<Item = Id>) {
        self.targets.extend(targets);
        self.bounds.push(self.targets.len());
    }

    #[inline]
    pub fn row(&self, node: Id) -> &[Id] {
        &self.targets[self.edge_numbers(node)]
    }

    /// Where a node's row lies among all the moves.
    #[inline]
    pub fn edge_numbers(&self, node: Id) -> std::ops::Range<usize> {
        self.bounds[node as usize]..self.bounds[node as usize + 1]
    }

    /// The targets that are not left out.
    #[inline]
    pub fn neighbours(&self, node: Id) -> impl Iterator<Item = Id> + Clone {
        self.row(node).iter().copied().filter(|&target| target != NONE)
    }

    /// Every move that is not left out, by source.
    pub fn pairs(&self) -> impl Iterator<Item = (Id, Id)> {
        (0..self.nodes() as Id).flat_map(|from| self.neighbours(from).map(move |to| (from, to)))
    }

    /// Leaves out the moves for which `keep` fails.
    pub fn retain(&mut self, keep: impl Fn(Id, Id) -> bool) {
        for (from, bounds) in self.bounds.windows(2).enumerate() {
            for target in &mut self.targets[bounds[0]..bounds[1]] {
                if *target != NONE && !keep(from as Id, *target) {
                    *target = NONE;
                }
            }
        }
    }

    /// The graph with every move turned around.
    pub fn reversed(&self) -> Self {
        // Shifted by one place, the counts serve first as cursors and then as the bounds.
        let mut bounds = vec![0; self.nodes() + 2];
        self.targets.iter().filter(|&&to| to != NONE).for_each(|&to| bounds[to as usize + 2] += 1);
        (2..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        let mut targets = vec![0; bounds.pop().unwrap_or_default()];
        self.pairs().for_each(|(from, to)| {
            targets[bounds[to as usize + 1]] = from;
            bounds[to as usize + 1] += 1;
        });
        Self { bounds, targets }
    }

    /// The nodes that `roots` lead to in breadth-first order, and each node's depth or [`NONE`].
    pub fn breadth_first(&self, roots: impl IntoIterator<Item = Id>) -> (Vec<Id>, Vec<u32>) {
        let (mut order, mut depths) = (Vec::from_iter(roots), vec![NONE; self.nodes()]);
        order.iter().for_each(|&root| depths[root as usize] = 0);
        let mut next = 0;
        while let Some(&from) = order.get(next) {
            for to in self.neighbours(from) {
                if depths[to as usize] == NONE {
                    depths[to as usize] = depths[from as usize] + 1;
                    order.push(to);
                }
            }
            next += 1;
        }
        (order, depths)
    }

    /// The nodes that lie between the first `roots` nodes and an end, each before its targets.
    /// Moves to other nodes are left out from then on.
    ///
    /// # Errors
    /// A cycle among those nodes, with its first node repeated at the end.
    pub fn order_between(
        &mut self,
        roots: Id,
        is_end: impl Fn(Id) -> bool,
    ) -> Result<Vec<Id>, Vec<Id>> {
        if self.pairs().all(|(from, to)| from < to) {
            // Layers are in order as they are.
            let mut is_useful = vec![false; self.nodes()];
            for node in (0..self.nodes() as Id).rev() {
                is_useful[node as usize] = self
                    .neighbours(node)
                    .fold(is_end(node), |any, to| any | is_useful[to as usize]);
            }
            self.retain(|_, to| is_useful[to as usize]);
            let mut is_reached = vec![false; self.nodes()];
            let reach = |&node: &Id| {
                let is_kept =
                    is_useful[node as usize] && (node < roots || is_reached[node as usize]);
                self.neighbours(node)
                    .filter(|_| is_kept)
                    .for_each(|to| is_reached[to as usize] = true);
                is_kept
            };
            return Ok((0..self.nodes() as Id).filter(reach).collect());
        }
        let (_, to_end) =
            self.reversed().breadth_first((0..self.nodes() as Id).filter(|&node| is_end(node)));
        let is_useful = |node: Id| to_end[node as usize] != NONE;
        self.retain(|_, to| is_useful(to));

        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Not,
            Underway,
            Done,
        }
        let (mut visits, mut finished) = (vec![Visit::Not; self.nodes()], Vec::new());
        let mut trail = Vec::new();
        for root in (0..roots).filter(|&root| is_useful(root)) {
            let mut next = Some(root);
            loop {
                match next.map(|node| (node, visits[node as usize])) {
                    Some((node, Visit::Not)) => {
                        visits[node as usize] = Visit::Underway;
                        trail.push((node, self.neighbours(node)));
                    }
                    Some((node, Visit::Underway)) => {
                        let cycle = trail
                            .iter()
                            .map(|(on_trail, _)| *on_trail)
                            .skip_while(|&other| other != node);
                        return Err(cycle.chain([node]).collect());
                    }
                    Some((_, Visit::Done)) => {}
                    None => {
                        let (node, _) =
                            trail.pop().expect("only a node on the trail runs out of moves");
                        visits[node as usize] = Visit::Done;
                        finished.push(node);
                    }
                }
                let Some((_, targets)) = trail.last_mut() else { break };
                next = targets.next();
            }
        }
        finished.reverse();
        Ok(finished)
    }
}
