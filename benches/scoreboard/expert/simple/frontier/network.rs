//! The graph as adjacency lists, and two ways to shrink it when both ends of the path are fixed.
//!
//! A vertex is on some simple path between the ends only if it shares a biconnected block with an
//! added edge from end to end, so the rest is dropped. Then, if the graph is undirected, each
//! corridor of vertices with two neighbours becomes one long edge. A maze shrinks to its junctions.

use super::super::{Edge, Graph};

/// An edge as one of its vertices sees it.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: usize,
    pub length: u32,
    /// Whether this vertex is the edge's `from`.
    pub is_outward: bool,
}

/// A graph without self-loops, and the ends of the path.
pub struct Network {
    pub links: Vec<Vec<Link>>,
    /// The vertices that `links` lead to, each once.
    pub neighbours: Vec<Vec<usize>>,
    pub places: Vec<(i32, i32)>,
    pub start: usize,
    pub goal: usize,
}

impl Network {
    /// Lists each edge at both of its vertices.
    pub fn of(graph: &Graph, start: usize, goal: usize) -> Self {
        let mut links = vec![Vec::new(); graph.vertices];
        for &Edge { from, to, length } in graph.edges.iter().filter(|edge| edge.from != edge.to) {
            links[from].push(Link { to, length, is_outward: true });
            links[to].push(Link { to: from, length, is_outward: false });
        }
        let distinct = |links: &Vec<Link>| {
            let mut targets: Vec<_> = links.iter().map(|link| link.to).collect();
            targets.sort_unstable();
            targets.dedup();
            targets
        };
        let neighbours = links.iter().map(distinct).collect();
        Self { links, neighbours, places: graph.places.clone(), start, goal }
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// The number of distinct neighbours.
    pub fn degree(&self, vertex: usize) -> usize {
        self.neighbours[vertex].len()
    }

    /// The block that holds an added edge from start to goal, by Tarjan's low points.
    pub fn block_of_ends(&self) -> Self {
        let (start, goal) = (self.start, self.goal);
        let (mut number, mut low) = (vec![0; self.len()], vec![0; self.len()]);
        let mut parent = vec![usize::MAX; self.len()];
        (number[start], number[goal], low[goal], parent[goal]) = (1, 2, 2, start);
        let (mut met, mut stack) = (Vec::new(), vec![(goal, self.neighbours[goal].iter())]);
        while let Some((vertex, untried)) = stack.last_mut() {
            let vertex = *vertex;
            match untried.next() {
                Some(&next) if number[next] == 0 => {
                    met.push(next);
                    number[next] = met.len() + 2;
                    (low[next], parent[next]) = (number[next], vertex);
                    stack.push((next, self.neighbours[next].iter()));
                }
                Some(&next) => low[vertex] = low[vertex].min(number[next]),
                None => {
                    stack.pop();
                    low[parent[vertex]] = low[parent[vertex]].min(low[vertex]);
                }
            }
        }
        let mut kept = vec![false; self.len()];
        (kept[start], kept[goal]) = (true, true);
        for vertex in met {
            kept[vertex] = kept[parent[vertex]] && low[vertex] < number[parent[vertex]];
        }
        let edges = self.links.iter().enumerate().flat_map(|(from, links)| {
            let outward = links.iter().filter(|link| link.is_outward);
            outward.map(move |link| Edge { from, to: link.to, length: link.length })
        });
        self.restricted(edges, &kept)
    }

    /// With each corridor as one edge.
    pub fn contracted(&self) -> Self {
        let is_end = |vertex| vertex == self.start || vertex == self.goal;
        let is_corridor = |vertex: usize| self.links[vertex].len() == 2 && self.degree(vertex) == 2;
        let kept: Vec<_> = (0..self.len()).map(|at| is_end(at) || !is_corridor(at)).collect();
        let mut edges = Vec::new();
        for from in (0..self.len()).filter(|&from| kept[from]) {
            for link in &self.links[from] {
                let (mut behind, mut to, mut length) = (from, link.to, link.length);
                while !kept[to] {
                    let onward = self.links[to][usize::from(self.links[to][0].to == behind)];
                    (behind, to, length) = (to, onward.to, length + onward.length);
                }
                if from < to {
                    edges.push(Edge { from, to, length });
                }
            }
        }
        self.restricted(edges.into_iter(), &kept)
    }

    /// The network of `edges` on the `kept` vertices, which stay in order.
    fn restricted(&self, edges: impl Iterator<Item = Edge>, kept: &[bool]) -> Self {
        let (mut numbers, mut vertices) = (Vec::new(), 0);
        for &is_kept in kept {
            numbers.push(vertices);
            vertices += usize::from(is_kept);
        }
        let edges = edges
            .filter(|edge| kept[edge.from] && kept[edge.to])
            .map(|edge| Edge { from: numbers[edge.from], to: numbers[edge.to], ..edge })
            .collect();
        let places = self.places.iter().zip(kept).filter(|pair| *pair.1).map(|pair| *pair.0);
        let graph = Graph { vertices, edges, places: places.collect(), ..Graph::default() };
        Self::of(&graph, numbers[self.start], numbers[self.goal])
    }
}
