//! The innermost loop: for each new pattern, merging the states of the patterns that lead to it.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::Shared;
use super::account::{Account, lock_busily};
use super::layer::{Group, Layer};
use super::links::{Link, Links};
use super::matchings::{CYCLE, Matching, Tables};
use super::splice::Splice;
use crate::Result;
use crate::simple::network::Choice;
use crate::store::NONE;

/// The new layer grows by so many words at a time, and the budget hears of it.
const STRIDE: usize = 1 << 11;
/// As a width, says that it is known only at run time.
pub const ANY_WIDTH: usize = 0;

#[derive(Default)]
pub struct Merger {
    pub next: Layer,
    tables: Tables,
    /// The latest state with each matching. States are counted on from one layer to the next, so that this
    /// never has to be cleared.
    latest: Vec<u32>,
    states_before: u32,
    pub paid: usize,
}

impl Merger {
    pub fn of<'a, 'b>(
        &'a mut self,
        layer: &'a Layer,
        links: &'a Links,
        shared: &'a Shared<'a, 'b>,
    ) -> Merge<'a, 'b> {
        Merge { merger: self, layer, links, shared, len: 0, work: 0 }
    }

    pub fn spend(
        &mut self,
        work: usize,
        (layer, links): (&Layer, &Links),
        account: &Account,
    ) -> Result<()> {
        let bytes =
            layer.bytes() + links.bytes() + self.next.bytes() + size_of_val(&self.latest[..]);
        account.spend(work, bytes, &mut self.paid)
    }
}

/// One step that is ready to be taken, given a way to add rows.
pub struct Merge<'a, 'b> {
    merger: &'a mut Merger,
    layer: &'a Layer,
    links: &'a Links,
    pub shared: &'a Shared<'a, 'b>,
    /// The states made so far. The new layer has zeros past them.
    len: usize,
    work: usize,
}

impl<'a> Merge<'a, '_> {
    pub fn width(&self) -> usize {
        self.layer.width
    }

    /// How many times a row will be added to another, at most.
    pub fn transitions(&self) -> usize {
        let links = self.links.iter().flat_map(|(_, links)| links);
        links.map(|link| link.states.range().len()).sum()
    }

    pub fn choices(&self, step: usize) -> &'a [Choice] {
        self.shared.machine.choices(step)
    }

    /// `add(choice, source, target)` adds the paths of one row, extended by a choice, to those of another.
    #[inline(never)]
    pub fn run<const WIDTH: usize>(
        mut self,
        mut add: impl FnMut(usize, &[u64], &mut [u64]),
    ) -> Result<()> {
        let Merger { next, latest, states_before, .. } = &mut *self.merger;
        next.reset(self.layer.width);
        if !(1..1 << 30).contains(states_before) {
            latest.fill(0);
            *states_before = 1;
        }
        for (pattern, links) in self.links.iter() {
            let first = self.len;
            for link in links {
                let mut states = link.states.range();
                self.work += states.len();
                while !states.is_empty() {
                    if self.len == self.merger.next.len() {
                        self.grow()?;
                    }
                    let end = states.end.min(states.start + self.merger.next.len() - self.len);
                    states.start = self.follow::<WIDTH>(link, states.start..end, first, &mut add);
                    if states.start < end {
                        self.learn(link.splice, states.start..end)?;
                    }
                }
            }
            if self.len > first {
                self.merger.next.groups.push(Group::new(pattern, first..self.len));
            }
        }
        self.merger.states_before += self.len as u32;
        self.merger.next.resize(self.len);
        self.spend()
    }

    /// Takes `states` along `link` to a pattern whose states begin at `first`, up to one whose matching is
    /// new to this thread. Gives where it stopped.
    #[inline(always)]
    fn follow<const WIDTH: usize>(
        &mut self,
        link: &Link,
        states: Range<usize>,
        first: usize,
        add: &mut impl FnMut(usize, &[u64], &mut [u64]),
    ) -> usize {
        let Merger { next, tables, latest, states_before, .. } = &mut *self.merger;
        let width = if WIDTH == ANY_WIDTH { self.layer.width } else { WIDTH };
        let (latest, new_matchings, new_rows) =
            (&mut latest[..], &mut next.matchings[..], &mut next.rows[..]);
        let table = tables.get(link.splice);
        let spliced =
            |old: Matching| table.get(old as usize).map_or(NONE, |entry| entry.load(Relaxed));
        let (before, choice) = (*states_before, link.choice as usize);
        let (first, mut fresh) = (before + first as u32, before + self.len as u32);
        let rows = self.layer.rows[states.start * width..states.end * width].chunks_exact(width);
        let sources = self.layer.matchings[states.clone()].iter().zip(rows);
        if (fresh == first) & link.splice.is_one_to_one() {
            // Every state is new.
            let targets = new_matchings[self.len..]
                .iter_mut()
                .zip(new_rows[self.len * width..].chunks_exact_mut(width));
            for ((&old, row), (matching, new_row)) in sources.zip(targets) {
                *matching = spliced(old);
                let Some(latest) = latest.get_mut(*matching as usize) else { break };
                *latest = fresh;
                fresh += 1;
                add(choice, row, new_row);
            }
            self.len = (fresh - before) as usize;
            return states.start + (fresh - first) as usize;
        }
        let mut stop = states.end;
        for ((&old, row), state) in sources.zip(states) {
            let matching = spliced(old);
            let Some(latest) = latest.get_mut(matching as usize) else {
                if matching == CYCLE {
                    continue;
                }
                stop = state;
                break;
            };
            // Whether a state is new is as good as random, so nothing branches on it.
            let is_new = *latest < first;
            *latest = select_unpredictable(is_new, fresh, *latest);
            fresh += u32::from(is_new);
            let target = (*latest - before) as usize;
            new_matchings[target] = matching;
            add(choice, row, &mut new_rows[target * width..][..width]);
        }
        self.len = (fresh - before) as usize;
        stop
    }

    #[inline(never)]
    fn grow(&mut self) -> Result<()> {
        let more = (STRIDE / self.layer.width).min(2 * self.layer.len()) + 1;
        self.merger.next.resize(self.len + more);
        self.spend()
    }

    /// Finds out what `splice` does to these states.
    #[inline(never)]
    fn learn(&mut self, splice: Splice, states: Range<usize>) -> Result<()> {
        let mut matchings = lock_busily(&self.shared.matchings);
        self.work += 4 * states.len();
        *self.merger.tables.entry(splice) = matchings.table(splice, &self.layer.matchings[states]);
        self.merger.latest.resize(matchings.bound(), 0);
        self.shared.account.spend(0, matchings.bytes, &mut matchings.paid)
    }

    fn spend(&mut self) -> Result<()> {
        let work = std::mem::take(&mut self.work) * (4 + self.layer.width) / 4;
        self.merger.spend(work, (self.layer, self.links), &self.shared.account)
    }
}
