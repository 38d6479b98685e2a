//! Dropping the patterns that can lead to no path, and merging those whose futures are the same.

use super::{Pattern, Slots, halves, in_both_halves};

/// A vertex, on the frontier or beside it, that a tour may be about to cut off.
#[derive(Clone, Copy)]
pub struct Watched {
    /// Its slot, if it has one.
    pub slot: Slots,
    /// Its neighbours on the frontier, and the number of those beyond: 0 or 1.
    pub beside: Slots,
    pub beyond: u32,
}

/// What is known of the frontier after a step.
#[derive(Default)]
pub struct Lookahead {
    pub live: Slots,
    /// The vertices that can get no more moves in, and no more out.
    pub no_in: Slots,
    pub no_out: Slots,
    /// Those that no path can pass through, unless it is there already.
    pub impassable: Slots,
    pub is_tour: bool,
    /// Whether every vertex is now taken or on the frontier.
    pub has_met_all: bool,
    pub watched: Vec<Watched>,
}

impl Lookahead {
    /// The pattern, with each vertex that can no longer be used as if it had been. `None` if an end is stuck.
    #[inline(always)]
    pub fn settle(&self, pattern: Pattern) -> Option<Pattern> {
        let [has_in, has_out] = halves(pattern);
        let missed = self.impassable & !(has_in | has_out);
        let stuck = has_in & !has_out & self.no_out | has_out & !has_in & self.no_in;
        (stuck | if self.is_tour { missed } else { 0 } == 0)
            .then(|| pattern | in_both_halves(missed))
    }

    /// Whether a pattern with no ends is that of a complete path.
    #[inline(always)]
    pub fn may_finish(&self, pattern: Pattern) -> bool {
        !self.is_tour || self.has_met_all && pattern == in_both_halves(self.live)
    }

    /// Whether each watched vertex can still get its edges. One with no neighbour to spare claims them all,
    /// and a neighbour can meet only as many claims as it needs edges.
    #[inline(always)]
    pub fn is_viable(&self, pattern: Pattern) -> bool {
        let [has_in, has_out] = halves(pattern);
        let (bare, open) = (!(has_in | has_out), !(has_in & has_out));
        let needs = |watched: &Watched| {
            u32::from(!open & watched.slot == 0) + u32::from(!bare & watched.slot == 0)
        };
        let has = |watched: &Watched, offers: Slots| {
            watched.beyond + (offers & watched.beside).count_ones()
        };
        let (mut once, mut twice, mut excess) = (0, 0, 0);
        for watched in &self.watched {
            let claims =
                if has(watched, open) <= needs(watched) { open & watched.beside } else { 0 };
            excess |= twice & claims | Slots::from(has(watched, open) < needs(watched));
            twice |= once & claims;
            once |= claims;
        }
        if excess | twice & !bare != 0 {
            return false;
        }
        let unclaimed = open & !(twice | once & !bare);
        let is_short = |watched| {
            (has(watched, open) > needs(watched)) & (has(watched, unclaimed) < needs(watched))
        };
        !self.watched.iter().fold(false, |any, watched| any | is_short(watched))
    }
}
