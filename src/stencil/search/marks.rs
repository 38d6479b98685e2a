//! What a search writes on each tile.

use super::planes::Planes;
use crate::stencil::Bitboard;
use crate::stencil::scratch::Scratch;

/// The words kept for one tile. An array, unlike a struct, gets untouched zero pages from `vec!`.
pub type Mark = [u64; 4];

/// The cells that have been reached.
pub const SEEN: usize = 0;
/// The cells that wait to be reached. The word after this one does the same for a second level.
pub const WAITING: usize = 1;
/// A word of the kernel's own, which means something only where `SEEN` is not empty.
pub const NOTE: usize = 3;

/// A wave has one level waiting, so the word for a second holds its goals.
pub const GOALS: usize = WAITING + 1;

/// A stack that takes a value and a yes or no, so that hot loops need no branch.
#[derive(Default)]
pub struct Buffer<T> {
    pub slots: Vec<T>,
    pub len: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// Makes room for `more` calls of `push_if`.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        if self.len + more > self.slots.len() {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let len = self.len + more;
        self.slots.resize(len + len / 2 + 32, T::default());
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, value: T) {
        self.slots[self.len] = value;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

#[derive(Default)]
pub struct Marks {
    pub tiles: Vec<Mark>,
    /// The tiles with cells seen, in the order of their first visit.
    pub touched: Buffer<u32>,
    /// The tiles with cells waiting, for each of the two levels. The high half is the kernel's.
    pub woken: [Buffer<u64>; 2],
    /// The cells of the latest level, by tile.
    pub front: Buffer<(u32, u64)>,
    /// Cells that are yet to slide on, by tile.
    pub sliding: Buffer<(u32, u64)>,
    /// What takes the place of all the above where there are several planes.
    pub planes: Option<Planes>,
}

impl Marks {
    pub fn new(field: &Bitboard, planes: usize) -> Self {
        match planes {
            1 => Self { tiles: vec![[0; 4]; field.tiles.len()], ..Self::default() },
            _ => Self { planes: Some(Planes::new(field, planes)), ..Self::default() },
        }
    }

    pub fn bytes(field: &Bitboard) -> u64 {
        (field.tiles.len() * (size_of::<Mark>() + size_of::<u64>())) as u64
    }
}

impl Scratch for Marks {
    fn clean(&mut self) {
        let woken = self.woken.iter().flat_map(Buffer::as_slice).map(|&entry| entry as u32);
        for tile in self.touched.as_slice().iter().copied().chain(woken) {
            self.tiles[tile as usize] = [0; 4];
        }
        self.planes.iter_mut().for_each(Planes::clean);
        self.sliding.len = 0;
        (self.touched.len, self.woken[0].len, self.woken[1].len, self.front.len) = (0, 0, 0, 0);
    }
}
