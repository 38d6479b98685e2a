//! What a search writes on each tile.

use crate::stencil::Bitboard;
use crate::stencil::pages::Pages;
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

/// The tiles in a page of marks.
pub const PAGE: usize = 8;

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
    /// Cells on their way to a plane and a tile of the field, or sliding on from there.
    pub arrivals: Buffer<(u32, u32, u64)>,
    /// With several planes, the plane and the first tile of the field that each page of marks is for.
    pub pages: Option<Pages<(u32, u32)>>,
}

impl Marks {
    pub fn new(field: &Bitboard, planes: usize) -> Self {
        match planes {
            1 => Self { tiles: vec![[0; 4]; field.tiles.len()], ..Self::default() },
            _ => Self {
                pages: Some(Pages::new(planes, field.tiles.len().div_ceil(PAGE))),
                ..Self::default()
            },
        }
    }

    /// Where the mark of a tile of a plane lies, if it has one.
    #[inline(always)]
    pub fn find(&self, plane: usize, tile: usize) -> Option<usize> {
        self.pages
            .as_ref()
            .map_or(Some(tile), |pages| Some(pages.get(plane, tile / PAGE)? * PAGE + tile % PAGE))
    }

    /// The plane and the tile of a mark.
    #[inline(always)]
    pub fn owner(&self, mark: usize) -> (usize, usize) {
        let Some(pages) = &self.pages else { return (0, mark) };
        let (plane, first) = pages.pages[mark / PAGE];
        (plane as usize, first as usize + mark % PAGE)
    }

    /// The memory of the pages so far, in vectors that may be twice as large.
    #[inline]
    pub fn page_bytes(&self) -> u64 {
        self.pages.as_ref().map_or(0, |pages| 2 * pages.bytes(PAGE * size_of::<(Mark, u64)>()))
    }

    /// The memory for one plane.
    pub fn bytes(field: &Bitboard) -> u64 {
        (field.tiles.len() * (size_of::<Mark>() + size_of::<u64>())) as u64
    }
}

impl Scratch for Marks {
    fn clean(&mut self) {
        let woken = self.woken.iter().flat_map(Buffer::as_slice).map(|&entry| entry as u32);
        if let Some(pages) = &mut self.pages {
            pages.clean();
            self.tiles.clear();
        } else {
            for tile in self.touched.as_slice().iter().copied().chain(woken) {
                self.tiles[tile as usize] = [0; 4];
            }
        }
        self.arrivals.len = 0;
        (self.touched.len, self.woken[0].len, self.woken[1].len, self.front.len) = (0, 0, 0, 0);
    }
}
