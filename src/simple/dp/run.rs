//! How many steps blocks take between two deals, and how states are dealt for them.

use super::links::hash;
use super::{Machine, Pattern};

/// The words that a block aims at. Unit tests deal even small layers.
pub const BLOCK_WORDS: usize = if cfg!(test) { 1 << 5 } else { 1 << 16 };
/// Enough for threads to share them evenly.
const FEWEST_BLOCKS: f32 = 16.0;
const MOST_BLOCKS: usize = 1 << 12;

/// What is expected of the layers after a step.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub step: usize,
    pub words: f32,
    /// The growth in each of the latest steps.
    pub rate: f32,
}

impl Forecast {
    /// Layers often outgrow the machine's guess, and small blocks cost less than large ones.
    fn words_before(&self, step: usize, machine: &dyn Machine) -> f32 {
        let trend = if self.rate > 1.0 {
            self.rate.powf(((step - self.step) as f32).powf(0.85))
        } else {
            0.0
        };
        self.words * trend.max(growth(machine, self.step, step))
    }
}

/// By the machine's guess.
pub fn growth(machine: &dyn Machine, from: usize, to: usize) -> f32 {
    (machine.log_states(to) - machine.log_states(from)).exp()
}

#[derive(Clone, Copy)]
pub struct Run {
    pub first: usize,
    pub end: usize,
    still: Pattern,
    pub blocks: usize,
}

impl Run {
    /// The longest run from `first` that leaves enough bits alone to tell its blocks apart.
    pub fn new(machine: &dyn Machine, first: usize, forecast: Forecast) -> Self {
        // The last step is left to a single block, which merges the complete paths of all.
        if first + 1 == machine.steps() {
            return Self { first, end: first, still: 0, blocks: 1 };
        }
        let wanted =
            |step| (forecast.words_before(step, machine) / BLOCK_WORDS as f32).max(FEWEST_BLOCKS);
        let (mut end, mut still) = (first + 1, machine.still_bits(first));
        let mut blocks = wanted(first).max(wanted(end));
        while end < (machine.steps() - 1).min(first + machine.longest_run()) {
            let (fewer, more) = (still & machine.still_bits(end), blocks.max(wanted(end + 1)));
            // A slot of two bits takes two or three values, and some far more often than others.
            if 2f32.powi(fewer.count_ones() as i32 / 2) < 2.0 * more {
                break;
            }
            (end, still, blocks) = (end + 1, fewer, more);
        }
        Self { first, end, still, blocks: (blocks as usize).min(MOST_BLOCKS) }
    }

    #[inline]
    pub fn block_of(&self, pattern: Pattern) -> usize {
        ((u128::from(hash(pattern & self.still)) * self.blocks as u128) >> 64) as usize
    }
}
