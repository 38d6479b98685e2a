//! What the symbols of a maze mean.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Wall,
    Floor,
    Start,
    End,
    Kept,
}

const DEFAULTS: [(Role, &str); 4] =
    [(Role::Wall, "#!"), (Role::Floor, "."), (Role::Start, "S"), (Role::End, "E")];

/// The symbols of a maze. By default `#` and `!` are walls, `.` is floor, `S` a start and `E` an end.
///
/// Each setter takes a set of characters, and replaces that role's default. A symbol that you name is
/// always a cell, even a space, a comma or a digit. A letter also stands for its other case, unless
/// that has a role of its own.
///
/// ```
/// use moveset::{Cell, Legend, Maze};
///
/// let maze = Maze::parse_with("A 9\n##B", &Legend::default().floor(" ").start("A").end("B").keep("123456789"))?;
/// assert_eq!(maze.symbol_at(Cell::new(2, 0)), Some('9'));
/// # Ok::<(), moveset::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Legend {
    /// What has been set, by [`Role`].
    chosen: [Option<String>; 5],
}

impl Legend {
    /// The blocked cells.
    pub fn wall(self, symbols: &str) -> Self {
        self.with(Role::Wall, symbols)
    }

    /// The plain open cells. If a space is one, short rows end in floor.
    pub fn floor(self, symbols: &str) -> Self {
        self.with(Role::Floor, symbols)
    }

    /// The starts. A maze must have one, unless this is empty.
    pub fn start(self, symbols: &str) -> Self {
        self.with(Role::Start, symbols)
    }

    /// The ends. A maze must have one, unless this is empty.
    pub fn end(self, symbols: &str) -> Self {
        self.with(Role::End, symbols)
    }

    /// Open cells whose symbols the maze remembers, such as keys, doors or digits for costs. A symbol
    /// named as a start or an end may be kept too.
    pub fn keep(self, symbols: &str) -> Self {
        self.with(Role::Kept, symbols)
    }

    fn with(mut self, role: Role, symbols: &str) -> Self {
        self.chosen[role as usize] = Some(symbols.to_owned());
        self
    }

    pub(super) fn keeps(&self, symbol: char) -> bool {
        self.chosen[Role::Kept as usize].as_ref().is_some_and(|kept| kept.contains(symbol))
    }

    /// Whether the text must have a symbol of this role.
    pub(super) fn expects(&self, role: Role) -> bool {
        self.chosen[role as usize].as_ref().is_none_or(|symbols| !symbols.is_empty())
    }

    pub(super) fn compile(&self) -> Result<Symbols> {
        let mut symbols = Symbols {
            named: Vec::new(),
            ascii: [None; 128],
            walls: Vec::new(),
            floors: Vec::new(),
        };
        for (role, chosen) in [Role::Wall, Role::Floor, Role::Start, Role::End, Role::Kept]
            .into_iter()
            .zip(&self.chosen)
        {
            for symbol in chosen.iter().flat_map(|chosen| chosen.chars()) {
                match symbols.exactly(symbol) {
                    None => symbols.named.push((symbol, role)),
                    Some(other) if other == role => {}
                    Some(Role::Start | Role::End) if role == Role::Kept => {}
                    Some(other) => {
                        let roles = format!("{other:?} and {role:?}").to_lowercase();
                        return Err(Error::Invalid(format!(
                            "the legend has {symbol:?} as both {roles}"
                        )));
                    }
                }
            }
        }
        for (role, default) in
            DEFAULTS.into_iter().filter(|&(role, _)| self.chosen[role as usize].is_none())
        {
            let free: Vec<_> =
                default.chars().filter(|&symbol| symbols.exactly(symbol).is_none()).collect();
            symbols.named.extend(free.into_iter().map(|symbol| (symbol, role)));
        }
        for byte in 0..128 {
            symbols.ascii[usize::from(byte)] = symbols.find(byte.into());
            match symbols.ascii[usize::from(byte)] {
                Some((_, Role::Wall)) => symbols.walls.push(byte),
                Some((_, Role::Floor)) => symbols.floors.push(byte),
                _ => {}
            }
        }
        Ok(symbols)
    }
}

/// A legend, ready for look-ups.
pub struct Symbols {
    named: Vec<(char, Role)>,
    ascii: [Option<(char, Role)>; 128],
    walls: Vec<u8>,
    floors: Vec<u8>,
}

impl Symbols {
    pub fn exactly(&self, symbol: char) -> Option<Role> {
        self.named.iter().find(|(named, _)| *named == symbol).map(|&(_, role)| role)
    }

    fn find(&self, symbol: char) -> Option<(char, Role)> {
        let other_case =
            || self.named.iter().copied().find(|(named, _)| named.eq_ignore_ascii_case(&symbol));
        self.exactly(symbol).map(|role| (symbol, role)).or_else(other_case)
    }

    /// The symbol as the legend spells it, and its role.
    #[inline]
    pub fn look_up(&self, symbol: char) -> Option<(char, Role)> {
        self.ascii.get(symbol as usize).copied().unwrap_or_else(|| self.find(symbol))
    }

    #[inline]
    pub fn has(&self, symbol: char) -> bool {
        self.look_up(symbol).is_some()
    }

    pub fn space_is_floor(&self) -> bool {
        self.exactly(' ') == Some(Role::Floor)
    }

    /// For each 64 bytes of `text`, tells `take` where they begin, which are walls, and which are
    /// neither wall nor floor. Stops when that says no, and says whether it got to the end.
    #[inline]
    pub fn scan(&self, text: &str, mut take: impl FnMut(usize, u64, u64) -> bool) -> bool {
        let (whole, rest) = text.as_bytes().as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        dispatch!(Level::new(), simd => {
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
        let listed = self.named.iter().filter(|(_, own)| role.is_none_or(|role| role == *own));
        listed.map(|(symbol, _)| format!("{symbol:?}")).collect::<Vec<_>>().join(" ")
    }
}
