//! Room for the parts of many planes, taken only where a search has been.
//!
//! Each kernel cuts a plane into pages of its own size. A page gets a place when it is first touched,
//! and a plane gets its directory of places with its first page.

use derive_where::derive_where;

use super::scratch::Scratch;

#[derive_where(Default)]
pub struct Pages<T> {
    per_plane: usize,
    /// Where each plane's directory begins. The planes that have none share the first, which is empty.
    directories: Vec<usize>,
    touched_planes: Vec<u32>,
    /// For each page, one more than its place, or 0.
    entries: Vec<u32>,
    /// What the kernel keeps about the page at each place.
    pub pages: Vec<T>,
}

impl<T> Pages<T> {
    pub fn new(planes: usize, per_plane: usize) -> Self {
        Self {
            per_plane,
            directories: vec![0; planes],
            touched_planes: Vec::new(),
            entries: vec![0; per_plane],
            pages: Vec::new(),
        }
    }

    /// The place of a page, or `u32::MAX`.
    #[inline(always)]
    pub fn place(&self, plane: usize, page: usize) -> usize {
        self.entries[self.directories[plane] + page].wrapping_sub(1) as usize
    }

    /// The place of a page, if it has one.
    #[inline(always)]
    pub fn get(&self, plane: usize, page: usize) -> Option<usize> {
        Some(self.place(plane, page)).filter(|&place| place != u32::MAX as usize)
    }

    /// Gives the next place to a page that has none.
    #[inline]
    pub fn insert(&mut self, plane: usize, page: usize, value: T) -> usize {
        if self.directories[plane] == 0 {
            self.directories[plane] = self.entries.len();
            self.touched_planes.push(plane as u32);
            self.entries.resize(self.entries.len() + self.per_plane, 0);
        }
        self.pages.push(value);
        self.entries[self.directories[plane] + page] = self.pages.len() as u32;
        self.pages.len() - 1
    }

    /// The memory in use, if each page takes `page_bytes` elsewhere.
    #[inline]
    pub fn bytes(&self, page_bytes: usize) -> u64 {
        (size_of_val(&self.entries[..]) + self.pages.len() * (size_of::<T>() + page_bytes)) as u64
    }

    /// Frees every place, given each page's plane and number. The directories stay.
    pub fn clear_each(&mut self, address: impl Fn(T) -> (usize, usize)) {
        for (plane, page) in self.pages.drain(..).map(address) {
            self.entries[self.directories[plane] + page] = 0;
        }
    }
}

impl<T> Scratch for Pages<T> {
    fn clean(&mut self) {
        self.touched_planes.drain(..).for_each(|plane| self.directories[plane as usize] = 0);
        self.entries.truncate(self.per_plane);
        self.pages.clear();
    }
}
