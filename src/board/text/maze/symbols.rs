//! Looking up the symbols of a legend.
//!
//! A symbol is a grapheme cluster. Variation selectors choose only how it is drawn, and editors add and
//! drop them freely, so they are ignored.

use unicode_segmentation::UnicodeSegmentation;

use super::legend::Role;
use crate::board::text::values::number;
use crate::{Error, Result};

/// A symbol as one byte. That of ASCII is the byte itself, so most rows are read without a copy.
pub type Code = u8;

/// The codes of walls, floor and blank floor outside ASCII. UTF-8 has none of these bytes.
pub const WALL: Code = 0xff;
pub const FLOOR: Code = 0xfe;
const BLANK: Code = 0xfd;

/// So many cells are tested together for any that is not a common wall or floor.
const STRETCH: usize = 1024;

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
    named: Vec<(Named, Code)>,
    meanings: [Option<Symbol>; 256],
    /// Two walls and two floors, with which the compiler compares many cells at once.
    common: [Code; 4],
    /// Whether a space, or any other blank, is floor.
    pub has_blank_floor: bool,
    pub are_single_chars: bool,
}

impl Symbols {
    pub fn new(named: Vec<Named>, text: &str) -> Result<Self> {
        let mut meanings = [None; 256];
        let mut spare = 0x80..BLANK;
        let mut coded = Vec::with_capacity(named.len());
        for named in named {
            let code = match (named.spelling.as_bytes(), named.symbol.role) {
                (&[ascii], _) => ascii,
                _ if named.symbol.is_blank() => BLANK,
                (_, Role::Wall) => WALL,
                (_, Role::Floor) => FLOOR,
                _ => spare.next().ok_or_else(|| {
                    Error::Invalid("the legend has more than 125 starts, ends and kept symbols outside ASCII; use `CellMap::from_chars`".into())
                })?,
            };
            meanings[usize::from(code)] = Some(named.symbol);
            coded.push((named, code));
        }
        for (padding, role) in [(WALL, Role::Wall), (FLOOR, Role::Floor)] {
            meanings[usize::from(padding)] = Some(Symbol { first: '?', role, is_kept: false });
        }
        fold_case(&mut meanings[..0x80], text);
        let common = [
            (Role::Wall, 0, WALL),
            (Role::Wall, 1, WALL),
            (Role::Floor, 0, FLOOR),
            (Role::Floor, 1, FLOOR),
        ];
        let common = common.map(|(role, rank, padding)| {
            let mut own = coded.iter().filter(|(named, _)| named.symbol.role == role);
            own.nth(rank).map_or(padding, |&(_, code)| code)
        });
        let has_blank_floor = coded.iter().any(|(named, _)| named.symbol.is_blank());
        let are_single_chars = coded.iter().all(|(named, _)| named.spelling.chars().count() == 1);
        Ok(Self { named: coded, meanings, common, has_blank_floor, are_single_chars })
    }

    #[inline]
    pub fn meaning(&self, code: Code) -> Symbol {
        self.meanings[usize::from(code)].expect("each code has a meaning")
    }

    #[inline]
    pub fn has(&self, symbol: char) -> bool {
        self.code(symbol.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The code of one cell of text.
    #[inline]
    pub fn code(&self, cell: &str) -> Option<Code> {
        match *cell.as_bytes() {
            [ascii] => self.meanings[usize::from(ascii)].map(|_| ascii),
            _ => self.exactly(cell),
        }
    }

    /// The same, without folding case.
    pub fn exactly(&self, cell: &str) -> Option<Code> {
        let as_spelt = self.named.iter().find(|(named, _)| named.spelling == cell);
        let is_alike =
            |(named, _): &&(Named, _)| without_selectors(cell).eq(named.spelling.chars());
        as_spelt.or_else(|| self.named.iter().find(is_alike)).map(|&(_, code)| code)
    }

    /// The code of a field, in which a digit may be written as a float.
    #[inline]
    pub fn code_of_field(&self, field: &str) -> Option<Code> {
        self.code(field).or_else(|| {
            let float =
                Some(field.replace(',', ".")).filter(|float| float.contains(['.', 'e', 'E']))?;
            self.code(&number::<u8>(&float).filter(|&digit| digit < 10)?.to_string())
        })
    }

    /// The symbol that is `cell` in either case.
    pub fn in_any_case(&self, cell: &str) -> Option<&str> {
        let mut spellings = self.named.iter().map(|(named, _)| named.spelling.as_str());
        spellings.find(|spelling| spelling.eq_ignore_ascii_case(cell))
    }

    pub fn space_is_floor(&self) -> bool {
        self.meanings[usize::from(b' ')].is_some_and(Symbol::is_blank)
    }

    /// Whether each byte of `text` is the code of a symbol.
    pub fn spells_codes(&self, text: &str) -> bool {
        let is_code = |byte: u8| byte.is_ascii() && self.meanings[usize::from(byte)].is_some();
        let mut stretches = text.as_bytes().chunks(STRETCH);
        stretches
            .all(|stretch| !self.has_uncommon(stretch) || stretch.iter().all(|&byte| is_code(byte)))
    }

    /// The codes of a row, with their columns, but for the common walls and floors.
    pub fn uncommon(&self, codes: &[Code]) -> impl Iterator<Item = (usize, Code)> {
        let stretches = codes.chunks(STRETCH).zip((0..).step_by(STRETCH));
        stretches
            .filter(|(stretch, _)| self.has_uncommon(stretch))
            .flat_map(|(stretch, first)| (first..).zip(stretch.iter().copied()))
            .filter(|&(_, code)| self.has_uncommon(&[code]))
    }

    #[inline(always)]
    fn has_uncommon(&self, codes: &[Code]) -> bool {
        let [a, b, c, d] = self.common;
        // A code is 0 away from a common one only if it is that one.
        let distance = |code: Code| (code ^ a).min(code ^ b).min(code ^ c).min(code ^ d);
        codes.iter().fold(0, |any, &code| any | distance(code)) != 0
    }

    /// Writes 0 for each common wall of a row, and 1 for any other cell.
    pub fn flag_open(&self, codes: &[Code], flags: &mut [u8]) {
        let [a, b, ..] = self.common;
        for (flag, &code) in flags.iter_mut().zip(codes) {
            *flag = u8::from((code != a) & (code != b));
        }
    }

    /// The symbols of one role, or of all, for a message.
    pub fn list(&self, role: Option<Role>) -> String {
        let all = self.named.iter().map(|(named, _)| named);
        let listed = all.filter(|own| role.is_none_or(|role| role == own.symbol.role));
        listed.map(|named| shown(&named.spelling)).collect::<Vec<_>>().join(" ")
    }
}

/// The cells of `text`, known or not.
pub fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true)
}

/// Lets each letter stand for its other case, where that is unlikely to be another symbol.
fn fold_case(ascii: &mut [Option<Symbol>], text: &str) {
    let named = ascii.to_vec();
    let other_case = |letter: char| letter as usize ^ 0x20;
    let letters = || named.iter().copied().flatten().filter(|own| own.first.is_ascii_alphabetic());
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

/// A symbol in a message. Clusters that look alike can differ, so their code points are given.
pub fn shown(cell: &str) -> String {
    const MOST_CHARS: usize = 12;
    if let Ok(only) = cell.parse::<char>() {
        return format!("{only:?}");
    }
    let cell: String = cell.chars().take(MOST_CHARS).collect();
    let codes: Vec<_> = cell.chars().map(|part| format!("U+{:04X}", u32::from(part))).collect();
    format!("'{cell}' ({})", codes.join(" "))
}
