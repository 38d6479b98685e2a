//! The states after one vertex, from those before it.
//!
//! A key has `BITS` bits for each slot: 0 is bare, 1 is inner, and 2 + j is the end of a fragment
//! whose other end is in slot j. A fragment that runs to an end of the whole path names its own
//! slot, and a fixed end joins the frontier as such a fragment. In a directed graph the top bit
//! marks the fragment's head, which needs a move out.
//!
//! An inner vertex takes no edge. A fragment's end takes one. A bare vertex takes two, or none if
//! this is no tour. While a free end is to spare, either may take one edge fewer. Each choice
//! joins two far ends into one fragment. If both are ends of the whole path, the path is complete,
//! and counts if no other fragment is left. If they are each other, it is a cycle.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::super::{GOLDEN, mix};
use super::plan::{NO_SLOT, Step};
use super::table::Table;
use super::{Shape, Tally};

/// The code of a vertex with no edge yet.
const BARE: u32 = 0;
/// The code of a vertex that can take no more edges.
const INNER: u32 = 1;
/// The far end of a fragment that runs to an end of the whole path.
const PATH_END: u32 = 255;

/// A word that holds a frontier.
pub trait Key:
    Copy
    + Eq
    + From<u32>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Every slot bare.
    const ZERO: Self;

    /// The lowest bits.
    fn low(self) -> u32;

    /// With its lowest set bit cleared.
    fn without_lowest_bit(self) -> Self;

    /// A hash whose high bits are the best.
    fn hashed(self) -> u64;

    /// The lowest bit of each of `slots`.
    fn ones_at(slots: &[u32], bits: u32) -> Self {
        slots.iter().fold(Self::ZERO, |ones, slot| ones | Self::from(1) << (slot * bits))
    }

    /// A word whose lowest bit in each slot says whether that is the end of a fragment.
    #[inline(always)]
    fn fragment_ends(self, bits: u32) -> Self {
        (1..bits).fold(Self::ZERO, |ends, bit| ends | self >> bit)
    }
}

impl Key for u64 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn low(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn hashed(self) -> u64 {
        mix(self)
    }
}

impl Key for u128 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn low(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn hashed(self) -> u64 {
        mix(self as u64 ^ ((self >> 64) as u64).wrapping_mul(GOLDEN))
    }
}

/// An edge that a bare vertex can take.
#[derive(Clone, Copy)]
struct Usable<K> {
    slot: u32,
    /// The far end of the fragment that it leads into.
    far: u32,
    length: u32,
    is_outward: bool,
    /// What taking it flips in the key.
    flip: K,
}

/// A step with its masks worked out.
pub struct Stepper<'s, K, const BITS: u32, const DIRECTED: bool> {
    step: &'s Step,
    shape: Shape,
    /// The key with every live slot inner.
    all_inner: K,
    /// The bits that only the end of a fragment sets.
    end_bits: K,
    /// Each vertex at risk: its slot, its neighbours beyond, and a mask of those on the frontier.
    at_risk: Vec<(u32, u32, K)>,
}

/// One state on its way through a step, and where its successors go.
struct Flow<'f, K, T> {
    tally: &'f T,
    out: &'f mut Table<K, T>,
    total: &'f mut T,
}

impl<'s, K: Key, const BITS: u32, const DIRECTED: bool> Stepper<'s, K, BITS, DIRECTED> {
    /// The bits of one slot.
    const FIELD: u32 = (1 << BITS) - 1;
    /// The bit that marks a fragment's head.
    const HEAD: u32 = if DIRECTED { 1 << (BITS - 1) } else { 0 };

    /// Works out the masks.
    pub fn new(step: &'s Step, shape: Shape) -> Self {
        let all_inner = K::ones_at(&step.live, BITS);
        let end_bits = (1..BITS).fold(K::ZERO, |bits, bit| bits | all_inner << bit);
        let at_risk = step.at_risk.iter();
        let at_risk = at_risk.map(|at| (at.slot, at.beyond, K::ones_at(&at.beside, BITS)));
        Self { step, shape, all_inner, end_bits, at_risk: at_risk.collect() }
    }

    /// Puts the successors of `states` into `out`, and adds the complete paths to `total`.
    #[inline(never)]
    pub fn advance<T: Tally>(&self, states: &[(K, T)], out: &mut Table<K, T>, total: &mut T) {
        let step = self.step;
        let kept = step.slot.map_or(!K::ZERO, |slot| Self::set(!K::ZERO, slot, BARE));
        let new_ends = step.new_ends.iter().fold(K::ZERO, |key, &(slot, is_start)| {
            Self::set(key, slot, (slot + 2) | if is_start { Self::HEAD } else { 0 })
        });
        let (own_slot, own_field) = step.slot.map_or((0, 0), |slot| (slot, Self::FIELD));
        let unused = Usable { slot: 0, far: 0, length: 0, is_outward: false, flip: K::ZERO };
        let mut usable = [unused; 64];
        for (before, tally) in states {
            let code = Self::get(*before, own_slot) & own_field;
            let key = *before & kept | new_ends;
            let (is_end, far, is_head) = match step.end {
                Some(is_start) => (true, PATH_END, is_start),
                None => (code > INNER, Self::far_end(code, own_slot), code & Self::HEAD != 0),
            };
            let spare = match self.shape.free_ends {
                0 => 0,
                _ if !is_end => self.spare_ends(key),
                _ if far == PATH_END => self.spare_ends(key) - 1,
                _ => self.spare_ends(Self::set(key, far, BARE)),
            };
            let flow = &mut Flow { tally, out, total };
            if code == INNER {
                self.emit(flow, key, 0, spare);
            } else if is_end {
                self.extend(flow, key, far, is_head, spare);
            } else {
                self.pass_through(flow, key, spare, &mut usable);
            }
        }
    }

    /// The code in `slot`.
    #[inline(always)]
    fn get(key: K, slot: u32) -> u32 {
        (key >> (slot * BITS)).low() & Self::FIELD
    }

    /// `key` with `code` in `slot`.
    #[inline(always)]
    fn set(key: K, slot: u32, code: u32) -> K {
        key & !(K::from(Self::FIELD) << (slot * BITS)) | K::from(code) << (slot * BITS)
    }

    /// The other end of the fragment that has `code` in `slot`.
    #[inline(always)]
    fn far_end(code: u32, slot: u32) -> u32 {
        let mate = (code & !Self::HEAD).wrapping_sub(2);
        if mate == slot { PATH_END } else { mate }
    }

    /// The free ends that `key` has yet to place.
    #[inline(always)]
    fn spare_ends(&self, key: K) -> u32 {
        let is_placed = |&&slot: &&u32| Self::get(key, slot) & !Self::HEAD == slot + 2;
        2 - self.step.unmet_ends - self.step.live.iter().filter(is_placed).count() as u32
    }

    /// Whether a vertex with `code` can take an edge that `is_outward` from the one being taken.
    #[inline(always)]
    fn has_room(code: u32, is_outward: bool) -> bool {
        code != INNER && !(DIRECTED && code > INNER && (code & Self::HEAD != 0) == is_outward)
    }

    /// The choices of a vertex that ends a fragment.
    #[inline(always)]
    fn extend<T: Tally>(&self, flow: &mut Flow<K, T>, key: K, far: u32, is_head: bool, spare: u32) {
        let in_order = |other| if !DIRECTED || is_head { (far, other) } else { (other, far) };
        for edge in &self.step.onward {
            if DIRECTED && edge.is_outward != is_head {
                continue;
            }
            let code = Self::get(key, edge.slot);
            if edge.slot == far {
                if self.shape.is_closed {
                    self.finish(flow, Self::set(key, far, INNER), edge.length);
                }
            } else if Self::has_room(code, is_head) {
                let (key, other) = match code {
                    BARE => (key, edge.slot),
                    _ => (Self::set(key, edge.slot, INNER), Self::far_end(code, edge.slot)),
                };
                self.join(flow, key, in_order(other), edge.length, spare);
            }
        }
        if spare > 0 && (!DIRECTED || is_head || self.shape.free_ends == 2) {
            self.join(flow, key, in_order(PATH_END), 0, spare - 1);
        }
    }

    /// The choices of a bare vertex.
    #[inline(always)]
    fn pass_through<T: Tally>(
        &self,
        flow: &mut Flow<K, T>,
        key: K,
        spare: u32,
        usable: &mut [Usable<K>; 64],
    ) {
        if !self.shape.is_tour {
            self.emit(flow, key, 0, spare);
        }
        let mut len = 0;
        for edge in &self.step.onward {
            let (slot, length, is_outward) = (edge.slot, edge.length, edge.is_outward);
            let code = Self::get(key, slot);
            if Self::has_room(code, is_outward) {
                let (far, flip) = match code {
                    BARE => (slot, K::ZERO),
                    _ => (Self::far_end(code, slot), K::from(code ^ INNER) << (slot * BITS)),
                };
                usable[len % 64] = Usable { slot, far, length, is_outward, flip };
                len += 1;
            }
        }
        for (place, a) in usable[..len].iter().enumerate() {
            let in_order =
                |other| if DIRECTED && a.is_outward { (other, a.far) } else { (a.far, other) };
            for b in &usable[place + 1..len] {
                if a.slot == b.slot || DIRECTED && a.is_outward == b.is_outward {
                    continue;
                }
                let (key, length) = (key ^ a.flip ^ b.flip, a.length + b.length);
                if a.far != b.slot {
                    self.join(flow, key, in_order(b.far), length, spare);
                } else if self.shape.is_closed {
                    self.finish(flow, key, length);
                }
            }
            if spare > 0 && (!DIRECTED || !a.is_outward || self.shape.free_ends == 2) {
                self.join(flow, key ^ a.flip, in_order(PATH_END), a.length, spare - 1);
            }
        }
    }

    /// Makes `tail` and `head` the ends of one fragment.
    #[inline(always)]
    fn join<T: Tally>(
        &self,
        flow: &mut Flow<K, T>,
        key: K,
        (tail, head): (u32, u32),
        length: u32,
        spare: u32,
    ) {
        if tail == PATH_END && head == PATH_END {
            return self.finish(flow, key, length);
        }
        let first = if tail == PATH_END { head } else { tail };
        let second = if head == PATH_END { tail } else { head };
        let key = Self::set(key, first, second + 2);
        let key =
            Self::set(key, second, (first + 2) | if head == PATH_END { 0 } else { Self::HEAD });
        self.emit(flow, key, length, spare);
    }

    /// Counts a complete path, unless something is left over.
    #[inline(always)]
    fn finish<T: Tally>(&self, flow: &mut Flow<K, T>, key: K, length: u32) {
        let is_whole = match self.shape.is_tour {
            true => self.step.has_met_all && key == self.all_inner,
            false => key & self.end_bits == K::ZERO && self.step.unmet_ends == 0,
        };
        if is_whole {
            flow.total.add(flow.tally, length);
        }
    }

    /// Keeps a state, unless the look-ahead shows that it is dead.
    #[inline(always)]
    fn emit<T: Tally>(&self, flow: &mut Flow<K, T>, mut key: K, length: u32, mut spare: u32) {
        if self.at_risk.is_empty() {
            for &(slot, edges_left) in &self.step.tight {
                let code = Self::get(key, slot);
                if code > INNER {
                    if edges_left == 0 {
                        if spare == 0 {
                            return;
                        }
                        spare -= 1;
                    }
                } else if code == BARE {
                    if self.shape.is_tour {
                        if spare == 0 || edges_left == 0 {
                            return;
                        }
                        spare -= 1;
                    } else if spare == 0 || edges_left == 0 {
                        // No path can use it now, so it merges with the states where one has.
                        key = key | K::from(INNER) << (slot * BITS);
                    }
                }
            }
        } else if self.missing_edges(key) > spare {
            return;
        }
        flow.out.put(key, flow.tally, length);
    }

    /// How many edges the vertices at risk need and cannot get. A free end makes up for one.
    #[inline(always)]
    fn missing_edges(&self, key: K) -> u32 {
        let with_room = self.all_inner & (key.fragment_ends(BITS) | !key);
        let mut missing = 0;
        for &(slot, beyond, beside) in &self.at_risk {
            let code = if slot == NO_SLOT { BARE } else { Self::get(key, slot) };
            let needed = 2 * u32::from(code == BARE) + u32::from(code > INNER);
            let offers = with_room & beside;
            let after_one = offers.without_lowest_bit();
            let offered = beyond + u32::from(offers != K::ZERO) + u32::from(after_one != K::ZERO);
            missing += needed.saturating_sub(offered);
        }
        missing
    }
}
