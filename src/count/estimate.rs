//! What each method would cost, in the units of `Limits::max_work` and in bytes.
//!
//! A unit is a few nanoseconds: one block of 64 lane additions, or four additions along edges.

use crate::Result;
use crate::limits::Budget;
use crate::number::{Arithmetic, NARROW};
use crate::stencil::Frame;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub work: f64,
    pub bytes: f64,
}

impl Estimate {
    pub fn plus(self, other: Self) -> Self {
        Self { work: self.work + other.work, bytes: self.bytes + other.bytes }
    }

    /// For choosing: what does not fit in memory comes last.
    pub fn rank(self, budget: &Budget) -> f64 {
        if budget.has_room_for(self.bytes as u64) { self.work } else { f64::MAX }
    }

    #[inline]
    pub fn check(self, arithmetic: Arithmetic, budget: &Budget) -> Result<()> {
        let advice = match arithmetic {
            Arithmetic::Exact { .. } => "use `count_mod`, take fewer steps",
            Arithmetic::Modulo(_) => "take fewer steps or fewer states",
        };
        budget.check_estimate(self.work, self.bytes, advice)
    }
}

/// The size of one step of a transfer.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// Words in a layer.
    pub words: f64,
    /// The work of a step in 32-bit words, and in 64-bit words.
    pub work: [f64; 2],
    /// How many limbs of an unbounded count one step serves.
    pub limb_lanes: f64,
    /// Bits that the counts gain each step.
    pub growth: f64,
    pub table_bytes: f64,
}

/// The work of a step that has nothing to add.
const STEP_OVERHEAD: f64 = 3.0;

impl Size {
    #[inline]
    pub fn of_frame(frame: &Frame) -> Self {
        let (words, fan_in) = (frame.words(), frame.fan_in().max(1));
        let work = frame.additions() / 64.0;
        let growth = fan_in.next_power_of_two().ilog2().into();
        Self {
            words,
            work: [work, 2.0 * work],
            limb_lanes: 1.0,
            growth,
            table_bytes: frame.table_bytes(),
        }
    }

    /// A graph in which each step covers one of `phases` classes of nodes.
    pub fn of_graph(nodes: usize, edges: usize, phases: f64) -> Self {
        let (nodes, edges) = (nodes as f64, edges as f64);
        let growth = (edges / nodes.max(1.0)).log2().max(0.01);
        Self {
            words: nodes,
            work: [(nodes + edges) / phases / 4.0; 2],
            limb_lanes: 8.0,
            growth,
            table_bytes: 4.0 * edges + 24.0 * nodes,
        }
    }

    #[inline]
    pub fn stepping(self, steps: u64, arithmetic: Arithmetic) -> Estimate {
        let steps = steps as f64;
        let (is_wide, planes, mean_planes) = match arithmetic {
            Arithmetic::Modulo(modulus) => (modulus.get() > u32::MAX.into(), 1.0, 1.0),
            Arithmetic::Exact { cap } => {
                let limbs = steps * self.growth / 48.0;
                match cap.map(|cap| (cap.bits / 48) as f64) {
                    Some(most) => (true, 1.0 + limbs.min(most), 1.0 + (limbs / 2.0).min(most)),
                    None => (true, self.limb_lanes + limbs, 1.0 + limbs / 2.0 / self.limb_lanes),
                }
            }
        };
        Estimate {
            work: steps * mean_planes * (self.work[usize::from(is_wide)] + STEP_OVERHEAD),
            bytes: planes * (self.words + 32.0) * if is_wide { 16.0 } else { 8.0 }
                + self.table_bytes,
        }
    }
}

/// Finding a recurrence of at most `order` from its terms, and jumping to the term at `index`, whose
/// exact value has `bits`. The terms gain `growth` bits each.
pub fn recurrence(
    order: usize,
    growth: f64,
    index: u64,
    bits: f64,
    arithmetic: Arithmetic,
) -> Estimate {
    let (order, doublings) = (order as f64 + 1.0, f64::from(index.max(1).ilog2() + 1));
    match arithmetic {
        Arithmetic::Modulo(modulus) => {
            let product = if modulus.get() <= NARROW { 1.0 / 24.0 } else { 1.0 / 4.0 };
            Estimate {
                work: (doublings + 4.0) * order * (order * product + 8.0),
                bytes: 2048.0 * order,
            }
        }
        Arithmetic::Exact { .. } => {
            let (term_words, words) = (1.0 + order * growth / 32.0, 1.0 + bits / 64.0);
            let pairs = order * order;
            let proof = pairs * (20.0 + term_words * term_words / 128.0);
            let jump =
                pairs * (16.0 * doublings + words * term_words / 64.0) + 20.0 * order * words;
            Estimate { work: proof + jump, bytes: order * (16.0 * term_words + 64.0 * words) }
        }
    }
}
