//! A census by distance, which keeps no parents and forgets the layers that it can.

use std::ops::Range;

use super::Bfs;
use super::on_stencil::LayoutOf;
use crate::limits::Budget;
use crate::stencil::{Keep, Wave};
use crate::store::{Id, Lookup, Sweep, opaque_debug};
use crate::{MoveSet, Result};

impl<'r, R: MoveSet + ?Sized> Bfs<'r, R> {
    /// The states at distance 0, 1, 2 and so on, each layer worked out when it is asked for.
    /// An error is the last item.
    ///
    /// ```
    /// use moveset::{Board, Cell, Grid, Rule, bfs};
    ///
    /// let plane = Board::new(Grid::unbounded(), Rule::knight());
    /// let two_jumps_away = bfs(&plane, Cell::new(0, 0)).layers().nth(2).unwrap()?;
    /// assert_eq!(two_jumps_away.len(), 32);
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn layers(&self) -> Layers<'r, R> {
        Layers(Some(Census::new(self)))
    }

    /// How many states lie at each distance.
    ///
    /// A reversible move set keeps only the last few layers in memory, and an indexed one keeps two
    /// layers and one bit for each index.
    pub fn layer_sizes(&self) -> Result<Vec<u64>> {
        let (mut census, mut sizes) = (Census::new(self)?, Vec::new());
        while let size @ 1.. = census.advance()? {
            sizes.push(size);
            census.budget.add_memory(2 * size_of::<u64>() as u64)?;
        }
        Ok(sizes)
    }
}

#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each query, and a box would slow tiny ones"
)]
enum Front<'r, R: MoveSet + ?Sized> {
    Stencil(Wave<'r>, LayoutOf<'r, R>),
    Store { sweep: Sweep<'r, R>, previous: Id, layer: Range<Id> },
}

struct Census<'r, R: MoveSet + ?Sized> {
    front: Front<'r, R>,
    budget: Budget,
    next_depth: u64,
    within: u64,
}

impl<'r, R: MoveSet + ?Sized> Census<'r, R> {
    fn new(bfs: &Bfs<'r, R>) -> Result<Self> {
        let mut budget = bfs.query.begin(&[])?;
        let front = match bfs.wave(Keep::Seen, &budget) {
            Some((wave, layout)) => Front::Stencil(wave, layout),
            None => {
                let sweep = Sweep::new(&bfs.query, Lookup::Membership, false, &mut budget)?;
                Front::Store { sweep, previous: 0, layer: 0..0 }
            }
        };
        Ok(Self { front, budget, next_depth: 0, within: bfs.within })
    }

    /// Moves on to the next layer, and gives its size.
    fn advance(&mut self) -> Result<u64> {
        let depth = self.next_depth;
        if depth > self.within {
            return Ok(0);
        }
        self.next_depth += 1;
        match &mut self.front {
            Front::Stencil(wave, _) => {
                let before = wave.reached();
                wave.run(depth, &mut self.budget)?;
                Ok(wave.reached() - before)
            }
            Front::Store { sweep, previous, layer } => {
                let dropped = sweep.forget_behind(*previous, layer);
                let expanded = layer.start - dropped..layer.end - dropped;
                self.budget.set_depth(depth);
                sweep.expand(expanded.clone(), &mut (), &mut self.budget)?;
                (*previous, *layer) = (expanded.start, expanded.end..sweep.store.len() as Id);
                Ok(layer.len() as u64)
            }
        }
    }

    fn states(&self) -> Vec<R::State> {
        match &self.front {
            Front::Stencil(wave, layout) => wave.front().map(|point| layout.state(point)).collect(),
            Front::Store { sweep, layer, .. } => {
                sweep.store.states()[layer.start as usize..].to_vec()
            }
        }
    }
}

/// The states at each distance in turn; see [`Bfs::layers`].
#[must_use = "iterators are lazy"]
pub struct Layers<'r, R: MoveSet + ?Sized>(Option<Result<Census<'r, R>>>);

impl<R: MoveSet + ?Sized> Iterator for Layers<'_, R> {
    type Item = Result<Vec<R::State>>;

    fn next(&mut self) -> Option<Self::Item> {
        let last = match self.0.as_mut()? {
            Ok(census) => match census.advance() {
                Ok(1..) => return Some(Ok(census.states())),
                ended => ended.err(),
            },
            Err(error) => Some(error.clone()),
        };
        self.0 = None;
        last.map(Err)
    }
}

impl<R: MoveSet + ?Sized> std::iter::FusedIterator for Layers<'_, R> {}

opaque_debug!(Layers);
