//! A count for each state of a layer, in one word while it fits.

use dashu_int::UBig;

use crate::Result;
use crate::count::run::heap_bytes;
use crate::limits::Budget;
use crate::number::Arithmetic;

/// A word from this one on is the place of a count among the large ones.
const LARGE: u64 = 1 << 63;

pub struct Tallies {
    words: Vec<u64>,
    large: Vec<UBig>,
    arithmetic: Arithmetic,
    /// The modulus if the sum of two residues fits a word, and otherwise 0.
    modulus: u64,
    /// The words that the large counts have been added in, and the bytes that they own.
    work: u64,
    heap: u64,
    paid_for: u64,
}

impl Tallies {
    pub fn new(arithmetic: Arithmetic) -> Self {
        let modulus = match arithmetic {
            Arithmetic::Modulo(modulus) if modulus.get() <= LARGE => modulus.get(),
            _ => 0,
        };
        Self {
            words: Vec::new(),
            large: Vec::new(),
            arithmetic,
            modulus,
            work: 0,
            heap: 0,
            paid_for: 0,
        }
    }

    /// Makes room for `more` counts, and pays for the large ones so far.
    #[inline]
    pub fn reserve(&mut self, more: usize, budget: &mut Budget) -> Result<()> {
        if self.work > 0 {
            let bytes = self.heap + (self.large.capacity() * size_of::<UBig>()) as u64;
            budget.add_memory(bytes.saturating_sub(self.paid_for))?;
            self.paid_for = self.paid_for.max(bytes);
            budget.spend(std::mem::take(&mut self.work))?;
        }
        budget.reserve(&mut self.words, more)
    }

    pub fn bytes(&self) -> u64 {
        (8 * self.words.capacity() + size_of::<UBig>() * self.large.capacity()) as u64 + self.heap
    }

    #[inline(always)]
    pub fn push_zero(&mut self) {
        self.words.push(0);
    }

    pub fn swap_remove(&mut self, place: usize) {
        self.words.swap_remove(place);
    }

    pub fn get(&self, place: usize) -> UBig {
        let word = self.words[place];
        word.checked_sub(LARGE).map_or(word.into(), |number| self.large[number as usize].clone())
    }

    /// Adds the count at `from` in `source` to that at `to`.
    #[inline(always)]
    pub fn add_from(&mut self, to: usize, source: &Self, from: usize) {
        let (known, more) = (self.words[to], source.words[from]);
        let sum = known.wrapping_add(more);
        let sum = sum.min(sum.wrapping_sub(self.modulus));
        if known | more | sum < LARGE {
            self.words[to] = sum;
        } else if let Some(number) = more.checked_sub(LARGE) {
            self.add(to, &source.large[number as usize]);
        } else {
            self.add(to, &more.into());
        }
    }

    #[inline(never)]
    pub fn add(&mut self, to: usize, more: &UBig) {
        let word = self.words[to];
        let place = word.checked_sub(LARGE).map(|number| number as usize);
        let known = place.map_or(word.into(), |place| std::mem::take(&mut self.large[place]));
        self.heap -= heap_bytes(&known);
        let mut sum = self.arithmetic.reduce(known + more);
        // A count past the cap only needs to stay past it.
        if let Some(cap) = self.arithmetic.cap()
            && sum.as_words().len() > 2 + cap.bits / 32
        {
            sum = UBig::ONE << cap.bits;
        }
        self.heap += heap_bytes(&sum);
        self.work += 1 + sum.as_words().len() as u64 / 8;
        match (place, u64::try_from(&sum)) {
            (Some(place), _) => self.large[place] = sum,
            (None, Ok(word @ ..LARGE)) => self.words[to] = word,
            (None, _) => {
                self.words[to] = LARGE + self.large.len() as u64;
                self.large.push(sum);
            }
        }
    }
}
