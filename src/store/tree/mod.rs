//! The search tree: each state once, in the order met, with its parent.

mod growth;

use super::nodes::{Canonical, Unfit};
use super::slots::Slots;
use super::table::{Entry, Keying, Lookup, Needs, Table, with_lookup};
use super::{Arrival, Edge, HeapEstimate, Id, NONE, Nodes, Visitor, VisitorOf};
use crate::limits::Budget;
use crate::move_set::sealed::Token;
use crate::move_set::{check_index, class_of, has_symmetry};
use crate::query::{Query, Test};
use crate::{MoveSet, Moves, Path, Result};
use growth::most_keys;

/// An array this small is taken at once.
const SMALL_ARRAY: u64 = 4096;

/// The buffers for this many moves are too small to count.
const FEW_MOVES: usize = 1024;

pub struct Tree<'r, R: MoveSet + ?Sized> {
    pub rules: &'r R,
    pub nodes: Nodes<R::State>,
    /// Under a symmetry, the first start in the class of each root.
    real_starts: Vec<R::State>,
    table: Table,
    needs: Needs,
    index_len: Option<usize>,
    /// The number of states that fit without growing anything.
    room: usize,
    /// The longest list of moves that has been paid for.
    most_moves: usize,
}

impl<'r, R: MoveSet + ?Sized> Tree<'r, R> {
    /// A tree whose roots are the starts.
    #[inline]
    pub fn new(query: &Query<'r, R>, needs: Needs, budget: &mut Budget) -> Result<Self> {
        let mut tree = Self::empty(query.rules, needs, budget)?;
        for start in &query.starts {
            let roots = tree.len();
            tree.add_root(start, budget)?;
            if has_symmetry(tree.rules) && tree.len() > roots {
                budget.add_memory(HeapEstimate::of_many(start, 2))?;
                tree.real_starts.push(start.clone());
            }
        }
        Ok(tree)
    }

    #[inline]
    pub fn empty(rules: &'r R, needs: Needs, budget: &mut Budget) -> Result<Self> {
        let index_len = rules.index_len();
        let table = match index_len.filter(|&len| Table::index_bytes(needs, len) <= SMALL_ARRAY) {
            Some(len) => Table::indexed(rules, &[], needs, len)?,
            None => Table::Hashed(Slots::new()),
        };
        budget.add_memory(table.bytes())?;
        let nodes = Nodes {
            states: Vec::new(),
            parents: Vec::new(),
            // A hashed search uses them to skip the move back.
            keeps_parents: needs >= Needs::Parents || table.keying() == Keying::Hash,
            heap: HeapEstimate::for_type::<R::State>(),
            heap_bytes: 0,
        };
        let real_starts = Vec::new();
        Ok(Self {
            rules,
            nodes,
            real_starts,
            table,
            needs,
            index_len,
            room: 0,
            most_moves: FEW_MOVES,
        })
    }

    #[inline]
    pub fn states(&self) -> &[R::State] {
        &self.nodes.states
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.states.len()
    }

    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The number of a state that has been met; [`NONE`] if only bits are kept.
    #[inline]
    pub fn find(&self, state: &R::State) -> Option<Id> {
        // What is no state of the puzzle may make the user's function panic.
        if has_symmetry(self.rules) && self.rules.check_state(state).is_err() {
            return None;
        }
        self.table.find(self.rules, self.states(), &class_of(self.rules, state))
    }

    /// Those of `ids` whose states pass `test`.
    pub fn select(
        &self,
        ids: impl Iterator<Item = Id>,
        test: &Test<R::State>,
        budget: &mut Budget,
    ) -> Result<Vec<Id>> {
        let mut selected = Vec::new();
        for id in ids {
            if test.passes(&self.states()[id as usize]) {
                budget.reserve(&mut selected, 1)?;
                selected.push(id);
            }
            budget.spend(0)?;
        }
        Ok(selected)
    }

    /// Stores a state with no parent, unless it is known, and gives its number.
    pub fn add_root(&mut self, state: &R::State, budget: &mut Budget) -> Result<Id> {
        self.reserve(1, budget)?;
        let (id, _) = self.insert(class_of(self.rules, state).into_owned(), NONE, budget)?;
        budget.set_states(self.len() as u64)?;
        budget.spend(0).map(|()| id)
    }

    /// Lists the moves from each state that `next` gives, and stores their targets. `next` is told the work
    /// of the state before, which is yet to be spent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand<V: VisitorOf<R>>(
        &mut self,
        moves: &mut Moves<R::Move, R::State>,
        visitor: &mut V,
        budget: &mut Budget,
        mut next: impl FnMut(&Nodes<R::State>, &mut V, u64, &mut Budget) -> Result<Option<Id>>,
    ) -> Result<()> {
        let mut work = 0;
        loop {
            let (rules, nodes) = (self.rules, &mut self.nodes);
            let representative: Canonical<_> = &|state| rules.representative(state, Token);
            let canonical = has_symmetry(rules).then_some(representative);
            // This loop keeps to one table, and leaves to the code below whatever would change that.
            let (from, unfit) = with_lookup!(&mut self.table, rules, |lookup| loop {
                let Some(from) = next(nodes, visitor, work, budget)? else { return Ok(()) };
                moves.fill(rules, &nodes.states[from as usize])?;
                let count = moves.list.len();
                work = count as u64 + 1;
                if count > self.most_moves || nodes.states.len() + count > self.room {
                    break (from, None);
                }
                let mut arrivals =
                    moves.list.drain(..).map(|(label, state)| Arrival { from, label, state });
                if let Some(unfit) =
                    nodes.admit(canonical, &mut arrivals, &[], &mut lookup, visitor, budget)?
                {
                    let rest =
                        Vec::from_iter(arrivals.map(|arrival| (arrival.label, arrival.state)));
                    moves.list = rest;
                    break (from, Some(unfit));
                }
            });
            self.expand_rest(from, unfit, moves, visitor, budget)?;
        }
    }

    /// Stores the target of a move that was `unfit`, and those of the `moves` that are left.
    #[inline(never)]
    fn expand_rest<V: VisitorOf<R>>(
        &mut self,
        from: Id,
        unfit: Option<Unfit<V::Offer, R::State>>,
        moves: &mut Moves<R::Move, R::State>,
        visitor: &mut V,
        budget: &mut Budget,
    ) -> Result<()> {
        self.pay_for_buffers(moves.list.len(), budget)?;
        if let Some(unfit) = unfit {
            self.admit_unfit(unfit, moves.list.len(), visitor, budget)?;
        }
        let arrivals = moves.list.drain(..).map(|(label, state)| Arrival { from, label, state });
        self.admit(arrivals, (Keying::OnArrival, &[]), visitor, budget)
    }

    /// A long list of moves may be held in its buffer and in a batch, on each of two threads.
    #[inline(always)]
    pub fn pay_for_buffers(&mut self, moves: usize, budget: &mut Budget) -> Result<()> {
        if moves > self.most_moves {
            let more = moves - std::mem::replace(&mut self.most_moves, moves);
            budget.add_array::<[(Arrival<R::Move, R::State>, u64); 4]>(more)?;
        }
        Ok(())
    }

    /// Stores the targets of `arrivals`, whose `keys` were made by `keying`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admit<M, V: Visitor<R::State, M>>(
        &mut self,
        mut arrivals: impl ExactSizeIterator<Item = Arrival<M, R::State>>,
        (keying, keys): (Keying, &[u64]),
        visitor: &mut V,
        budget: &mut Budget,
    ) -> Result<()> {
        self.reserve(arrivals.len(), budget)?;
        loop {
            let has_keys = keying != Keying::OnArrival && keying == self.table.keying();
            let keys = if has_keys { &keys[keys.len() - arrivals.len()..] } else { &[] };
            let (rules, nodes) = (self.rules, &mut self.nodes);
            let representative: Canonical<_> = &|state| rules.representative(state, Token);
            let canonical = has_symmetry(rules).then_some(representative);
            let unfit = with_lookup!(&mut self.table, rules, |lookup| {
                nodes.admit(canonical, &mut arrivals, keys, &mut lookup, visitor, budget)?
            });
            let Some(unfit) = unfit else { return Ok(()) };
            self.admit_unfit(unfit, arrivals.len(), visitor, budget)?;
        }
    }

    #[cold]
    #[inline(never)]
    fn admit_unfit<M, V: Visitor<R::State, M>>(
        &mut self,
        Unfit { from, offer, state }: Unfit<V::Offer, R::State>,
        still_to_come: usize,
        visitor: &mut V,
        budget: &mut Budget,
    ) -> Result<()> {
        let (to, is_new) = self.insert(state, from, budget)?;
        self.reserve(still_to_come, budget)?;
        visitor.arrive(&mut self.nodes, Edge { from, to, is_new }, offer)
    }

    /// Stores one state, off the hot path. Gives its number, and whether it is new.
    fn insert(&mut self, state: R::State, parent: Id, budget: &mut Budget) -> Result<(Id, bool)> {
        loop {
            let states = &self.nodes.states;
            let entry = with_lookup!(&mut self.table, self.rules, |lookup| {
                lookup.enter(states, &state, lookup.key(&state))
            });
            match entry {
                Entry::Known(id) => return Ok((id, false)),
                Entry::New => return Ok((self.nodes.push(state, parent, budget)?, true)),
                Entry::Unfit => {}
            }
            if let Table::Packed(packing, ids) = &self.table {
                let rival = &states[ids[packing.key(&state)] as usize - 1];
                let wider = packing.widened(rival, &state, most_keys(self.len()));
                self.replace_table(1, wider, budget)?;
            } else {
                check_index(self.rules, &state, self.index_len.unwrap_or(0))?;
            }
        }
    }

    /// The path from a root to `end` and on to the root of `beyond`, if that is given. Of several moves
    /// between two states it takes the first with the least `price`.
    pub fn path<P: PartialOrd>(
        &self,
        end: Id,
        beyond: Option<Id>,
        price: impl Fn(&R::State, &R::Move, &R::State) -> P,
        budget: &mut Budget,
    ) -> Result<Path<R::State, R::Move>> {
        let state = |id: Id| self.states()[id as usize].clone();
        let back = self.nodes.ancestry(end);
        let onward = beyond.into_iter().flat_map(|id| self.nodes.ancestry(id));
        let len = back.clone().count() + onward.clone().count();
        budget.add_array::<R::State>(len)?;
        budget
            .add_memory((self.nodes.heap_bytes / self.len() as u64).saturating_mul(len as u64))?;
        let mut states = Vec::with_capacity(len);
        states.extend(back.map(state));
        states.reverse();
        states.extend(onward.map(state));
        if has_symmetry(self.rules)
            && let Some(root) = self.nodes.ancestry(end).last()
        {
            states[0] = self.real_starts[root as usize].clone();
        }
        Path::replay(self.rules, states, price, budget)
    }

    /// Frees all but the states.
    pub fn into_states(self, budget: &mut Budget) -> Vec<R::State> {
        budget.release_memory(self.table.bytes() + 4 * self.nodes.parents.capacity() as u64);
        self.nodes.states
    }
}
