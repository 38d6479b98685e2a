//! Yen's method on a bare graph, with Lawler's partition, and lazily.
//!
//! The routes that are not yet found fall into branches: each follows a found route up to some *spur*, and there
//! takes none of some edges. The costs to the sink give a branch a lower bound at a glance. Only when that is the
//! least of all is the branch searched, by an A* that those costs lead nearly straight to the sink.

use crate::digraph::Digraph;
use crate::limits::Budget;
use crate::number::Ranked;
use crate::query::Query;
use crate::store::{Id, NONE};
use crate::traverse::{BestFirst, Pricing, Queue};
use crate::{MoveSetExt, Resource, Result, from_fn};

type EdgeId = u32;

/// Routes with their costs, cheapest first, and whether any sum on the way did not fit its type.
pub struct Ranking<P, C> {
    pub routes: Vec<(P, C)>,
    pub has_overflowed: bool,
}

/// Priced edges between the states, then a source that leads to the starts, and a sink after the goals.
pub struct Network<C> {
    graph: Digraph,
    prices: Vec<C>,
    source: Id,
}

/// The routes that share the first `spur` edges of the route numbered `parent`, and go on by none of `banned`.
struct Branch<C> {
    parent: usize,
    spur: usize,
    /// In rising order.
    banned: Vec<EdgeId>,
    /// What the shared edges cost, and at least what a whole route does.
    spent: C,
    bound: C,
    /// The rest of its cheapest route, once that has been searched for.
    rest: Option<Vec<EdgeId>>,
}

/// Edges as labels, at their prices, with the costs to the sink as the estimate if they are given.
struct ByEdge<'a, C> {
    prices: &'a [C],
    to_sink: Option<&'a [Option<C>]>,
}

impl<C: Ranked> Pricing<Id, EdgeId> for ByEdge<'_, C> {
    type Sum = C;

    #[inline]
    fn price(&self, _: &Id, _: usize, &edge: &EdgeId, _: &Id) -> Result<Option<C>> {
        Ok(Some(self.prices[edge as usize]))
    }

    #[inline]
    fn guess(&self, &node: &Id) -> Result<Option<C>> {
        Ok(self.to_sink.map_or(Some(C::FREE), |to_sink| to_sink[node as usize]))
    }
}

impl<C: Ranked> Network<C> {
    pub fn new(states: Id) -> Self {
        Self { graph: Digraph::default(), prices: Vec::new(), source: states }
    }

    pub fn sink(&self) -> Id {
        self.source + 1
    }

    pub fn target(&self, edge: EdgeId) -> Id {
        self.graph.targets()[edge as usize]
    }

    /// Adds an edge out of the first node whose row has not ended.
    pub fn add(&mut self, to: Id, price: C, budget: &mut Budget) -> Result<()> {
        if self.prices.len() >= NONE as usize {
            return Err(budget.exceeded(Resource::States));
        }
        budget.reserve(&mut self.prices, 1)?;
        self.prices.push(price);
        self.graph.push_target(to, budget)
    }

    pub fn end_row(&mut self, budget: &mut Budget) -> Result<()> {
        self.graph.end_rows(self.graph.nodes() + 1, budget)
    }

    /// Up to `k` routes from the first `starts` nodes, that cost at most `most`. Every state's row must have ended.
    pub fn rank(
        &mut self,
        starts: Id,
        k: usize,
        most: Option<C>,
        budget: &mut Budget,
    ) -> Result<Ranking<Vec<EdgeId>, C>> {
        (0..starts).try_for_each(|start| self.add(start, C::FREE, budget))?;
        self.graph.end_rows(self.sink() as usize + 1, budget)?;
        budget.add_array::<(Option<C>, u32)>(self.graph.nodes())?;
        let (to_sink, has_overflowed) = budget.scoped(|budget| self.costs_to_sink(budget))?;
        let mut yen = Yen {
            network: self,
            to_sink,
            places: vec![NONE; self.graph.nodes()],
            marked: None,
            branches: Vec::new(),
            queue: Queue::new(),
            found: Ranking { routes: Vec::new(), has_overflowed },
        };
        yen.add_branch((0, 0), Vec::new(), C::FREE, budget)?;
        while yen.found.routes.len() < k
            && let Some(next) = yen.queue.pop()
        {
            if most.is_some_and(|most| yen.branches[next as usize].bound > most) {
                break;
            }
            match yen.branches[next as usize].rest.take() {
                None => yen.solve(next, budget)?,
                Some(rest) => yen.split(next, rest, budget)?,
            }
        }
        Ok(yen.found)
    }

    fn costs_to_sink(&self, budget: &mut Budget) -> Result<(Vec<Option<C>>, bool)> {
        let nodes = self.graph.nodes();
        let sources = self.graph.reversed(budget)?;
        budget.add_array::<Id>(self.graph.edges())?;
        let edges = Digraph::positions(self.graph.targets().to_vec(), nodes, budget)?;
        let backward =
            from_fn(|&to: &Id, out| out.extend(edges.neighbours(to).zip(sources.neighbours(to))));
        let backward = backward.indexed(nodes, |&node| node as usize);
        let pricing = ByEdge { prices: &self.prices, to_sink: None };
        let mut search = BestFirst::new(&Query::new(&backward, self.sink()), &pricing, budget)?;
        search.run(None, None, budget)?;
        let mut to_sink = vec![None; nodes];
        for (&node, id) in search.tree.states().iter().zip(0..) {
            to_sink[node as usize] = Some(search.frontier.cost(id));
        }
        Ok((to_sink, search.frontier.has_overflowed))
    }
}

struct Yen<'a, C: Ranked> {
    network: &'a Network<C>,
    to_sink: Vec<Option<C>>,
    /// For each node on the route numbered `marked`, the place there of the edge into it, and otherwise [`NONE`].
    places: Vec<u32>,
    marked: Option<usize>,
    branches: Vec<Branch<C>>,
    queue: Queue<C>,
    found: Ranking<Vec<EdgeId>, C>,
}

impl<C: Ranked> Yen<'_, C> {
    /// The edges out of `node` that a branch of the marked route may take, with their targets.
    fn exits(
        &self,
        node: Id,
        spur: usize,
        banned: &[EdgeId],
    ) -> impl Iterator<Item = (EdgeId, Id)> {
        let graph = &self.network.graph;
        let edges = graph.edge_numbers(node).map(|edge| edge as EdgeId).zip(graph.neighbours(node));
        edges.filter(move |&(edge, to)| {
            self.places[to as usize] as usize >= spur && banned.binary_search(&edge).is_err()
        })
    }

    /// The node that the first `spur` edges of a route lead to.
    fn spur_node(&self, route: usize, spur: usize) -> Id {
        spur.checked_sub(1).map_or(self.network.source, |last| {
            self.network.target(self.found.routes[route].0[last])
        })
    }

    /// Marks a route, unless it is marked already.
    fn mark(&mut self, route: usize, budget: &mut Budget) -> Result<()> {
        if self.marked == Some(route) || route == self.found.routes.len() {
            return Ok(());
        }
        let nodes = |route: usize| {
            self.found.routes[route].0.iter().map(|&edge| self.network.target(edge) as usize)
        };
        self.marked
            .replace(route)
            .into_iter()
            .flat_map(nodes)
            .for_each(|node| self.places[node] = NONE);
        nodes(route).zip(0..).for_each(|(node, place)| self.places[node] = place);
        budget.spend(nodes(route).len() as u64 / 2)
    }

    /// Queues the branch that leaves the marked route, its parent, unless it is plainly empty.
    fn add_branch(
        &mut self,
        (parent, spur): (usize, usize),
        banned: Vec<EdgeId>,
        spent: C,
        budget: &mut Budget,
    ) -> Result<()> {
        let (mut least, mut has_overflowed) = (None, false);
        let node = self.spur_node(parent, spur);
        for (edge, to) in self.exits(node, spur, &banned) {
            let Some(rest) = self.to_sink[to as usize] else { continue };
            let sum = spent.plus_or_drop(self.network.prices[edge as usize])?;
            match sum.map_or(Ok(None), |sum| sum.plus_or_drop(rest))? {
                Some(bound) => least = least.filter(|&least| least <= bound).or(Some(bound)),
                None => has_overflowed = true,
            }
        }
        self.found.has_overflowed |= has_overflowed;
        budget.spend(1 + self.network.graph.row(node).len() as u64)?;
        let Some(bound) = least else { return Ok(()) };
        budget.reserve(&mut self.branches, 1)?;
        budget.add_array::<[EdgeId; 8]>(1)?;
        self.queue.reserve(1, budget)?;
        self.queue.push(self.branches.len() as Id, bound, spent);
        self.branches.push(Branch { parent, spur, banned, spent, bound, rest: None });
        Ok(())
    }

    /// Finds the cheapest route of a branch, and queues it again at that cost.
    fn solve(&mut self, number: Id, budget: &mut Budget) -> Result<()> {
        let Branch { parent, spur, spent, .. } = self.branches[number as usize];
        self.mark(parent, budget)?;
        let (prices, sink) = (&self.network.prices, self.network.sink());
        let (rest, has_overflowed) = budget.scoped(|budget| {
            let banned = &self.branches[number as usize].banned;
            let allowed = from_fn(|&from: &Id, out| out.extend(self.exits(from, spur, banned)));
            let allowed = allowed.indexed(self.to_sink.len(), |&node| node as usize);
            let pricing = ByEdge { prices, to_sink: Some(&self.to_sink) };
            let mut search = BestFirst::new(
                &Query::new(&allowed, self.spur_node(parent, spur)),
                &pricing,
                budget,
            )?;
            let end = search.run(None, Some(&mut |&node, _| node == sink), budget)?;
            let path =
                |end| search.tree.path(end, None, |_, &edge, _| prices[edge as usize], budget);
            Result::<_>::Ok((end.map(path).transpose()?, search.frontier.has_overflowed))
        })?;
        self.found.has_overflowed |= has_overflowed;
        let Some((_, rest)) = rest.map(|path| path.into_parts()) else { return Ok(()) };
        let mut cost = spent;
        for &edge in &rest {
            let Some(sum) = cost.plus_or_drop(prices[edge as usize])? else {
                self.found.has_overflowed = true;
                return Ok(());
            };
            cost = sum;
        }
        budget.add_array::<EdgeId>(rest.capacity())?;
        let branch = &mut self.branches[number as usize];
        (branch.bound, branch.rest) = (cost, Some(rest));
        self.queue.push(number, cost, cost);
        Ok(())
    }

    /// Takes the route of a branch, which ends in `rest`, and adds a branch for each of those edges.
    fn split(&mut self, number: Id, rest: Vec<EdgeId>, budget: &mut Budget) -> Result<()> {
        let Branch { parent, spur, mut spent, bound: cost, .. } = self.branches[number as usize];
        let mut banned = std::mem::take(&mut self.branches[number as usize].banned);
        let route = self.found.routes.len();
        budget.reserve(&mut self.found.routes, 1)?;
        budget.add_array::<EdgeId>(spur)?;
        let shared = self.found.routes.get(parent).map_or(&[][..], |(edges, _)| &edges[..spur]);
        self.found.routes.push(([shared, &rest].concat(), cost));
        self.mark(route, budget)?;
        for (edge, spur) in rest.into_iter().zip(spur..) {
            banned.insert(banned.partition_point(|&other| other < edge), edge);
            self.add_branch((route, spur), std::mem::take(&mut banned), spent, budget)?;
            spent = spent.plus(self.network.prices[edge as usize]).unwrap_or(cost);
        }
        Ok(())
    }
}
