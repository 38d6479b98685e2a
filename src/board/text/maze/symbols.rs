//! Looking up the symbols of a legend.
//!
//! A symbol is a grapheme cluster. Variation selectors choose only how it is drawn, and editors add and
//! drop them freely, so they are ignored.

use either::{Left, Right};
use unicode_segmentation::UnicodeSegmentation;

use super::{Legend, Role};
use crate::board::text::{fault::shown, lines, values::number};
use crate::{Error, Result};

/// A symbol as one byte. That of ASCII is the byte itself, so most rows are read without a copy.
pub type Code = u8;

/// The codes of walls, floor and blank floor outside ASCII. UTF-8 has none of these bytes.
pub const WALL: Code = 0xff;
pub const FLOOR: Code = 0xfe;
const BLANK: Code = 0xfd;

/// So many cells are tested together for any that is not a common wall or floor.
const STRETCH: usize = 1024;

const TOO_MANY: &str = "the legend has more than 125 starts, ends and kept symbols outside ASCII";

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

/// A legend, ready for look-ups.
pub struct Symbols<'l> {
    pub legend: &'l Legend,
    /// Without variation selectors.
    spellings: Vec<(String, Code)>,
    meanings: [Option<Symbol>; 256],
    /// Two walls and two floors, with which the compiler compares many cells at once.
    common: [[Code; 2]; 2],
    /// Whether tabs separate fields that may be empty, and so are no padding.
    pub has_tabbed_floor: bool,
}

impl<'l> Symbols<'l> {
    pub fn new(legend: &'l Legend, text: &str) -> Result<Self> {
        let common = [[WALL; 2], [FLOOR; 2]];
        let (spellings, meanings) = (Vec::new(), [None; 256]);
        let mut symbols = Self { legend, spellings, meanings, common, has_tabbed_floor: false };
        for (code, role) in [(WALL, Role::Wall), (FLOOR, Role::Floor)] {
            symbols.meanings[usize::from(code)] = Some(Symbol { first: '?', role, is_kept: false });
        }
        for (role, spelt, is_set) in legend.roles() {
            let add = |cell| symbols.add(cell, role, is_set).map_err(Error::Invalid);
            cells(spelt).try_for_each(add)?;
        }
        fold_case(&mut symbols.meanings[..0x80], text);
        symbols.has_tabbed_floor =
            symbols.space_is_floor() && lines(text).any(|line| line.trim().contains('\t'));
        Ok(symbols)
    }

    /// A default gives way to what is set.
    fn add(&mut self, cell: &str, role: Role, is_set: bool) -> Result<(), String> {
        let spelling = String::from_iter(without_selectors(cell));
        let Some(first) = spelling.chars().next() else { return Ok(()) };
        let new = Symbol { first, role, is_kept: is_set && role == Role::Kept };
        let is_confusable = |(old, code): &&(String, Code)| {
            new.is_kept && self.meaning(*code).is_kept && old.starts_with(first) && *old != spelling
        };
        if let Some((old, _)) = self.spellings.iter().find(is_confusable) {
            return Err(format!("the kept '{old}' and '{cell}' begin with the same `char`"));
        }
        if let Some(Some(old)) = self.exactly(cell).map(|old| &mut self.meanings[old as usize]) {
            old.is_kept |= new.is_kept && matches!(old.role, Role::Start | Role::End);
            let roles = format!("{:?} and {role:?}", old.role).to_lowercase();
            let agrees = !is_set || old.role == role || old.is_kept;
            return agrees.ok_or(format!("the legend has {} as both {roles}", shown(cell)));
        }
        let mut spare = (0x80..BLANK).filter(|&code| self.meanings[usize::from(code)].is_none());
        let code = match (spelling.as_bytes(), role) {
            (&[ascii], _) => ascii,
            _ if new.is_blank() => BLANK,
            (_, Role::Wall) => WALL,
            (_, Role::Floor) => FLOOR,
            _ => spare.next().ok_or(TOO_MANY)?,
        };
        self.meanings[usize::from(code)] = Some(new);
        if let Some(common) = self.common.get_mut(role as usize) {
            *common = [code, common[0]];
        }
        self.spellings.push((spelling, code));
        Ok(())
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
        let as_spelt = self.spellings.iter().find(|(spelling, _)| spelling == cell);
        let is_alike = |(spelling, _): &&(String, _)| without_selectors(cell).eq(spelling.chars());
        as_spelt.or_else(|| self.spellings.iter().find(is_alike)).map(|&(_, code)| code)
    }

    /// The code of a field, in which a digit may be written as a float.
    #[inline]
    pub fn code_of_field(&self, field: &str) -> Option<Code> {
        let float = || field.contains(['.', ',', 'e', 'E']).then(|| field.replace(',', "."));
        self.code(field).or_else(|| self.code(&number::<u8>(&float()?)?.to_string()))
    }

    /// The symbol that is `cell` in either case.
    pub fn in_any_case(&self, cell: &str) -> Option<&str> {
        let mut spellings = self.spellings.iter().map(|(spelling, _)| spelling.as_str());
        spellings.find(|spelling| spelling.eq_ignore_ascii_case(cell))
    }

    /// Whether a space, or any other blank, is floor.
    pub fn has_blank_floor(&self) -> bool {
        self.spellings.iter().any(|&(_, code)| self.meaning(code).is_blank())
    }

    /// The codes of `text`, if each `char` is a symbol and none is part of one. That spares slow segmentation.
    pub fn code_chars(&self, text: &str) -> Option<Vec<Code>> {
        let are_chars = self.spellings.iter().all(|(spelling, _)| spelling.chars().count() == 1);
        are_chars.then(|| text.matches(|_| true).map(|cell| self.code(cell)).collect())?
    }

    pub fn space_is_floor(&self) -> bool {
        self.meanings[usize::from(b' ')].is_some_and(Symbol::is_blank)
    }

    /// Whether each byte of `text` is the code of a symbol.
    pub fn spells_codes(&self, text: &str) -> bool {
        let is_code = |byte: u8| byte.is_ascii() && self.meanings[usize::from(byte)].is_some();
        let mut unusual = text.as_bytes().chunks(STRETCH).filter(|bytes| self.has_uncommon(bytes));
        unusual.all(|bytes| bytes.iter().all(|&byte| is_code(byte)))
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
        let [[a, b], [c, d]] = self.common;
        // A code is 0 away from a common one only if it is that one.
        let distance = |code: Code| (code ^ a).min(code ^ b).min(code ^ c).min(code ^ d);
        codes.iter().fold(0, |any, &code| any | distance(code)) != 0
    }

    /// Writes 0 for each common wall of a row, and 1 for any other cell.
    pub fn flag_open(&self, codes: &[Code], flags: &mut [u8]) {
        let [a, b] = self.common[0];
        for (flag, &code) in flags.iter_mut().zip(codes) {
            *flag = u8::from((code != a) & (code != b));
        }
    }

    /// The symbols of one role, or of all, for a message.
    pub fn list(&self, role: Option<Role>) -> String {
        let has_role = |code| role.is_none_or(|role| role == self.meaning(code).role);
        let listed = self.spellings.iter().filter(|&&(_, code)| has_role(code));
        Vec::from_iter(listed.map(|(spelling, _)| shown(spelling))).join(" ")
    }
}

/// The cells of a line, known or not.
pub fn cells(text: &str) -> impl Iterator<Item = &str> {
    if text.is_ascii() { Left(text.matches(|_| true)) } else { Right(text.graphemes(true)) }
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
