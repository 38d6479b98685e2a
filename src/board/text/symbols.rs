//! Looking up the symbols of a legend.
//!
//! A symbol is a grapheme cluster. Variation selectors choose only how it is drawn, and editors add and
//! drop them freely, so they are ignored.

use fearless_simd::{prelude::*, u8x64};
use unicode_segmentation::UnicodeSegmentation;

use super::legend::Role;
use crate::simd::dispatch;

/// What one cell of text means.
#[derive(Clone, Copy)]
pub struct Symbol {
    /// Its first `char`, as the legend spells it.
    pub first: char,
    pub role: Role,
    pub is_kept: bool,
}

impl Symbol {
    /// Whether it is floor that nobody can see.
    pub fn is_blank(self) -> bool {
        self.role == Role::Floor && self.first.is_whitespace()
    }
}

/// A symbol of the legend.
pub struct Named {
    /// Without variation selectors.
    pub spelling: String,
    pub symbol: Symbol,
}

impl Named {
    /// `None` if the cluster is only variation selectors.
    pub fn new(cluster: &str, role: Role) -> Option<Self> {
        let spelling: String = without_selectors(cluster).collect();
        let first = spelling.chars().next()?;
        Some(Self { spelling, symbol: Symbol { first, role, is_kept: role == Role::Kept } })
    }
}

/// A legend, ready for look-ups.
pub struct Symbols {
    named: Vec<Named>,
    ascii: [Option<Symbol>; 128],
    /// The other symbols of one `char`.
    non_ascii: Vec<Symbol>,
    walls: Vec<u8>,
    floors: Vec<u8>,
    /// Whether a symbol has several `char`s.
    has_clusters: bool,
    has_blank_floor: bool,
}

impl Symbols {
    pub fn new(named: Vec<Named>, text: &str) -> Self {
        let mut ascii = [None; 128];
        let mut non_ascii = Vec::new();
        let mut has_clusters = false;
        for Named { spelling, symbol } in &named {
            match only_char(spelling) {
                Some(only) if only.is_ascii() => ascii[only as usize] = Some(*symbol),
                Some(_) => non_ascii.push(*symbol),
                None => has_clusters = true,
            }
        }
        fold_case(&mut ascii, text);
        let bytes_of = |role| {
            let has_role =
                |&byte: &u8| ascii[usize::from(byte)].is_some_and(|own| own.role == role);
            (0..128).filter(has_role).collect()
        };
        Self {
            walls: bytes_of(Role::Wall),
            floors: bytes_of(Role::Floor),
            has_blank_floor: named.iter().any(|named| named.symbol.is_blank()),
            named,
            ascii,
            non_ascii,
            has_clusters,
        }
    }

    /// The meaning of a symbol of one `char`.
    #[inline]
    pub fn look_up(&self, symbol: char) -> Option<Symbol> {
        match self.ascii.get(symbol as usize) {
            Some(&found) => found,
            None => self.non_ascii.iter().copied().find(|own| own.first == symbol),
        }
    }

    #[inline]
    pub fn has(&self, symbol: char) -> bool {
        self.look_up(symbol).is_some()
    }

    /// The meaning of one cell of text.
    #[inline]
    pub fn decode(&self, cell: &str) -> Option<Symbol> {
        let mut chars = without_selectors(cell);
        match (chars.next()?, chars.next()) {
            (only, None) => self.look_up(only),
            _ => self.exactly(cell),
        }
    }

    /// The same, without folding case.
    pub fn exactly(&self, cell: &str) -> Option<Symbol> {
        let is_match = |named: &&Named| without_selectors(cell).eq(named.spelling.chars());
        self.named.iter().find(is_match).map(|named| named.symbol)
    }

    /// The symbol that is `cell` in either case.
    pub fn in_any_case(&self, cell: &str) -> Option<&str> {
        let mut spellings = self.named.iter().map(|named| named.spelling.as_str());
        spellings.find(|spelling| spelling.eq_ignore_ascii_case(cell))
    }

    /// Splits off the first cell of `text`.
    #[inline]
    pub fn split_first<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let mut chars = text.chars();
        let first = chars.next()?;
        // Segmentation is slow, and needless where the next `char` is a symbol by itself.
        let stands_alone = |next: char| next.is_ascii() || !self.has_clusters && self.has(next);
        let len = match chars.next().is_none_or(stands_alone) {
            true => first.len_utf8(),
            false => text.graphemes(true).next()?.len(),
        };
        Some(text.split_at(len))
    }

    /// The cells of `text`, known or not.
    pub fn cells<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let splits =
            std::iter::successors(self.split_first(text), |(_, rest)| self.split_first(rest));
        splits.map(|(cell, _)| cell)
    }

    pub fn space_is_floor(&self) -> bool {
        self.look_up(' ').is_some_and(Symbol::is_blank)
    }

    /// Whether a space, or any other blank, is floor.
    pub fn has_blank_floor(&self) -> bool {
        self.has_blank_floor
    }

    /// For each 64 bytes of `text`, tells `take` where they begin, which are walls, and which are
    /// neither wall nor floor. Stops when that says no, and says whether it got to the end.
    #[inline]
    pub fn scan(&self, text: &str, mut take: impl FnMut(usize, u64, u64) -> bool) -> bool {
        let (whole, rest) = text.as_bytes().as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        dispatch!(simd => {
            for (number, bytes) in whole.iter().chain((!rest.is_empty()).then_some(&last)).enumerate() {
                let (bytes, mut found) = (u8x64::load_array(simd, *bytes), [0; 2]);
                for (found, symbols) in found.iter_mut().zip([&self.walls, &self.floors]) {
                    for &symbol in symbols {
                        *found |= bytes.simd_eq(symbol).to_bitmask();
                    }
                }
                let present = if number < whole.len() { !0 } else { (1 << rest.len()) - 1 };
                if !take(64 * number, found[0] & present, !(found[0] | found[1]) & present) {
                    return false;
                }
            }
            true
        })
    }

    /// The symbols of one role, or of all, for a message.
    pub fn list(&self, role: Option<Role>) -> String {
        let listed =
            self.named.iter().filter(|own| role.is_none_or(|role| role == own.symbol.role));
        listed.map(|named| shown(&named.spelling)).collect::<Vec<_>>().join(" ")
    }
}

/// Lets each letter stand for its other case, where that is unlikely to be another symbol.
fn fold_case(ascii: &mut [Option<Symbol>; 128], text: &str) {
    let named = *ascii;
    let other_case = |letter: char| letter as usize ^ 0x20;
    let letters = || named.into_iter().flatten().filter(|own| own.first.is_ascii_alphabetic());
    // Among keys or doors, an `e` beside the end `E` is likely one that the legend forgot. A letter
    // kept only to tell it from its other case is no sign of such a series.
    let keeps_series = letters()
        .any(|own| own.is_kept && named[other_case(own.first)].is_none_or(|other| other.is_kept));
    for own in letters() {
        let needs_its_case = own.is_kept || keeps_series && text.contains(own.first);
        if !needs_its_case {
            ascii[other_case(own.first)].get_or_insert(own);
        }
    }
}

fn without_selectors(cluster: &str) -> impl Iterator<Item = char> {
    cluster.chars().filter(|part| !matches!(part, '\u{fe00}'..='\u{fe0f}'))
}

fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// A symbol in a message. Clusters that look alike can differ, so their code points are given.
pub fn shown(cell: &str) -> String {
    const MOST_CHARS: usize = 12;
    if let Some(only) = only_char(cell) {
        return format!("{only:?}");
    }
    let cell: String = cell.chars().take(MOST_CHARS).collect();
    let codes: Vec<_> = cell.chars().map(|part| format!("U+{:04X}", u32::from(part))).collect();
    format!("'{cell}' ({})", codes.join(" "))
}
