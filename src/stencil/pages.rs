//! Room for the parts of many planes, taken only where a search has been.
//!
//! Each kernel cuts a plane into pages of its own size. A page gets a place when it is first touched.

use foldhash::HashMap;

use super::scratch::Scratch;
use crate::derive::fieldwise;

/// With more pages than this in several planes, a list of them all might dwarf those that are touched.
const MOST_LISTED: usize = 1 << 18;

pub struct Pages<T> {
    per_plane: usize,
    /// One more than the place of each page, or 0. If the list is empty, the map has the places.
    listed: Vec<u32>,
    mapped: HashMap<(u32, u32), u32>,
    /// The number among all of each listed page that has a place.
    touched: Vec<u32>,
    /// What the kernel keeps about the page at each place.
    pub pages: Vec<T>,
}

fieldwise!(impl[T] Default for Pages<T> { per_plane, listed, mapped, touched, pages });

impl<T> Pages<T> {
    pub fn new(planes: usize, per_plane: usize) -> Self {
        let is_listed = planes == 1 || planes.saturating_mul(per_plane) <= MOST_LISTED;
        Self {
            per_plane,
            listed: vec![0; if is_listed { planes * per_plane } else { 0 }],
            ..Self::default()
        }
    }

    /// The place of a page, or `u32::MAX`.
    #[inline(always)]
    pub fn place(&self, plane: usize, page: usize) -> usize {
        match self.listed.get(self.number(plane, page)) {
            Some(entry) => entry.wrapping_sub(1) as usize,
            None => self.mapped_place(plane, page) as usize,
        }
    }

    /// This means nothing unless the pages are listed.
    #[inline(always)]
    fn number(&self, plane: usize, page: usize) -> usize {
        plane.wrapping_mul(self.per_plane).wrapping_add(page)
    }

    #[inline(never)]
    fn mapped_place(&self, plane: usize, page: usize) -> u32 {
        self.mapped.get(&(plane as u32, page as u32)).map_or(u32::MAX, |&place| place)
    }

    /// The place of a page, if it has one.
    #[inline(always)]
    pub fn get(&self, plane: usize, page: usize) -> Option<usize> {
        Some(self.place(plane, page)).filter(|&place| place != u32::MAX as usize)
    }

    /// Gives the next place to a page that has none.
    #[inline]
    pub fn insert(&mut self, plane: usize, page: usize, value: T) -> usize {
        let (number, place) = (self.number(plane, page), self.pages.len());
        if let Some(entry) = self.listed.get_mut(number) {
            *entry = place as u32 + 1;
            self.touched.push(number as u32);
        } else {
            self.mapped.insert((plane as u32, page as u32), place as u32);
        }
        self.pages.push(value);
        place
    }

    /// The memory in use, if each page takes `page_bytes` elsewhere.
    #[inline]
    pub fn bytes(&self, page_bytes: usize) -> u64 {
        const ENTRY: usize = 32;
        let listed = size_of_val(&self.listed[..]).min(4096 * self.pages.len());
        (listed + self.pages.len() * (ENTRY + size_of::<T>() + page_bytes)) as u64
    }
}

impl<T> Scratch for Pages<T> {
    fn clean(&mut self) {
        self.touched.drain(..).for_each(|number| self.listed[number as usize] = 0);
        if !self.mapped.is_empty() {
            self.mapped = HashMap::default();
        }
        self.pages.clear();
    }
}
