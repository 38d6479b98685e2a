//! Large tables of zeros, on huge pages where the system offers them.
//!
//! A table is read at random, so with small pages nearly every look-up also misses the cache of
//! address translations, and that miss cannot overlap with others.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub enum Zeroed<T> {
    Heap(Vec<T>),
    /// The mapping, and the bytes of it that are used.
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, std::ops::Range<usize>),
}

impl<T: Pod> Zeroed<T> {
    #[inline]
    pub fn new(len: usize) -> Self {
        #[cfg(target_os = "linux")]
        {
            const HUGE_PAGE: usize = 2 << 20;
            let bytes = len * size_of::<T>();
            if bytes >= HUGE_PAGE
                && let Ok(map) = memmap2::MmapMut::map_anon(bytes + HUGE_PAGE)
            {
                // If the advice is refused, small pages work too.
                _ = map.advise(memmap2::Advice::HugePage);
                let first = map.as_ptr().align_offset(HUGE_PAGE);
                return Self::Mapped(map, first..first + bytes);
            }
        }
        Self::Heap(vec![T::zeroed(); len])
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(values) => values,
            #[cfg(target_os = "linux")]
            Self::Mapped(map, used) => bytemuck::cast_slice(&map[used.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(values) => values,
            #[cfg(target_os = "linux")]
            Self::Mapped(map, used) => bytemuck::cast_slice_mut(&mut map[used.clone()]),
        }
    }
}
