//! Estimating the memory that a state owns, from its `Hash`.
//!
//! The standard library hashes a collection as its length, a `usize`, and then its items; a slice of
//! integers in one piece; a string as its bytes and 0xff; and an enum as an `isize` and then its fields.

use std::hash::{Hash, Hasher};

/// What an allocator adds to a block, and what the block's owner takes in its own parent.
const BLOCK_OVERHEAD: u64 = 40;
const SMALLEST_BLOCK: u64 = 32;

/// What has been learnt about one type of state.
#[derive(Clone, Copy, Default)]
pub struct HeapEstimate {
    /// The bytes of the largest enum seen in a collection. Its smaller variants take as many.
    widest_item: u64,
    /// Whether some `isize` has been too large for the tag of an enum.
    has_wide_isize: bool,
}

impl HeapEstimate {
    pub fn for_type<S>() -> Self {
        let has_wide_isize =
            std::mem::needs_drop::<S>() && std::any::type_name::<S>().contains("isize");
        Self { widest_item: 1, has_wide_isize }
    }

    /// The bytes that `state` owns.
    #[inline]
    pub fn of<S: Hash>(&mut self, state: &S) -> u64 {
        if !std::mem::needs_drop::<S>() {
            return 0;
        }
        let mut tally = Tally { learnt: *self, ..Tally::default() };
        state.hash(&mut tally);
        *self = tally.learnt;
        tally.finish().saturating_sub(size_of::<S>() as u64).max(SMALLEST_BLOCK)
    }

    /// The bytes of `len` states such as `sample`, inline and owned.
    pub fn of_many<S: Hash>(sample: &S, len: usize) -> u64 {
        (size_of::<S>() as u64 + Self::for_type::<S>().of(sample)).saturating_mul(len as u64)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Other,
    Usize,
    Bytes,
}

#[derive(Default)]
struct Tally {
    learnt: HeapEstimate,
    bytes: u64,
    last: Last,
    /// The enums in collections, and the tags that the latest collection may still have.
    items: u64,
    items_left: usize,
    /// The bytes and the alignment of the fields since such a tag, if the last tag was one.
    fields: Option<(u64, u64)>,
}

impl Tally {
    #[inline]
    fn integer(&mut self, bytes: u64) {
        // A `usize` before it may be a field or a length, so it counts as something between.
        self.bytes += bytes + if std::mem::take(&mut self.last) == Last::Usize { 8 } else { 0 };
        self.fields = self.fields.map(|(size, alignment)| (size + bytes, alignment.max(bytes)));
    }
}

macro_rules! integers {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {
            self.integer(size_of::<$integer>() as u64);
        }
    )*};
}

impl Hasher for Tally {
    integers!(write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        let ends_string = byte == 0xff && self.last == Last::Bytes;
        self.integer(if ends_string { BLOCK_OVERHEAD } else { 1 });
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes +=
            bytes.len() as u64 + if self.last == Last::Usize { BLOCK_OVERHEAD - 8 } else { 0 };
        self.last = Last::Bytes;
        self.fields = None;
    }

    #[inline]
    fn write_usize(&mut self, len: usize) {
        self.bytes += 8;
        self.last = Last::Usize;
        self.items_left = len;
        self.fields = None;
    }

    #[inline]
    fn write_isize(&mut self, tag: isize) {
        self.learnt.has_wide_isize |= !(0..16).contains(&tag);
        let fields = self.fields.take();
        self.integer(if self.learnt.has_wide_isize { 8 } else { 1 });
        if self.items_left > 0 && !self.learnt.has_wide_isize {
            if let Some((size, alignment)) = fields {
                self.learnt.widest_item =
                    self.learnt.widest_item.max((1 + size).next_multiple_of(alignment));
                self.bytes -= 1 + size;
                self.items += 1;
            }
            self.items_left -= 1;
            self.fields = Some((0, 1));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.bytes + self.items * self.learnt.widest_item
    }
}
