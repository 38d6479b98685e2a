//! For each pattern after a step, the patterns before it that lead there.

use super::Pattern;
use super::layer::Span;
use super::splice::Splice;
use crate::store::NONE;

#[derive(Clone, Copy)]
pub struct Link {
    pub states: Span,
    pub choice: u32,
    pub splice: Splice,
    earlier: u32,
}

#[derive(Default)]
pub struct Links {
    /// Each with its latest link.
    targets: Vec<(Pattern, u32)>,
    links: Vec<Link>,
    /// A hash table of the targets' numbers.
    slots: Vec<u32>,
}

/// Its high bits are the best.
#[inline(always)]
pub fn hash(pattern: Pattern) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = pattern.wrapping_mul(ODD);
    (mixed ^ mixed >> 32).wrapping_mul(ODD)
}

impl Links {
    pub fn reset(&mut self, expected_targets: usize) {
        self.targets.clear();
        self.links.clear();
        self.rehash(expected_targets);
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn bytes(&self) -> usize {
        16 * self.targets.capacity()
            + size_of::<Link>() * self.links.capacity()
            + 4 * self.slots.capacity()
    }

    #[inline(always)]
    pub fn add(&mut self, states: Span, choice: u32, splice: Splice, target: Pattern) {
        let slot = self.slot(target);
        let latest = self.links.len() as u32;
        let mut earlier = NONE;
        if let Some(known) = self.targets.get_mut(self.slots[slot] as usize) {
            earlier = std::mem::replace(&mut known.1, latest);
        } else {
            self.slots[slot] = self.targets.len() as u32;
            self.targets.push((target, latest));
            if 2 * self.targets.len() > self.slots.len() {
                self.rehash(self.targets.len());
            }
        }
        self.links.push(Link { states, choice, splice, earlier });
    }

    /// Keeps the targets that pass a `test`. No link may be added after that.
    #[inline(always)]
    pub fn retain(&mut self, test: impl Fn(Pattern) -> bool) {
        let mut kept = 0;
        for number in 0..self.targets.len() {
            self.targets[kept] = self.targets[number];
            kept += usize::from(test(self.targets[number].0));
        }
        self.targets.truncate(kept);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Pattern, impl Iterator<Item = &Link>)> {
        let link = |number: u32| self.links.get(number as usize);
        let list =
            move |latest| std::iter::successors(link(latest), move |later| link(later.earlier));
        self.targets.iter().map(move |&(pattern, latest)| (pattern, list(latest)))
    }

    /// The slot that has `pattern`, or the empty one where it would go.
    #[inline(always)]
    fn slot(&self, pattern: Pattern) -> usize {
        let mut slot = (hash(pattern) >> 32) as usize & (self.slots.len() - 1);
        while self.targets.get(self.slots[slot] as usize).is_some_and(|known| known.0 != pattern) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline(never)]
    fn rehash(&mut self, targets: usize) {
        // A small table is cheap to clear, and a sparse one has few collisions to mispredict.
        let slots_per_target = if targets < 1 << 14 { 8 } else { 3 };
        self.slots.clear();
        self.slots.resize((slots_per_target * (targets + 1)).next_power_of_two(), NONE);
        for number in 0..self.targets.len() {
            let slot = self.slot(self.targets[number].0);
            self.slots[slot] = number as u32;
        }
    }
}
