//! What the symbols of a maze mean.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Wall,
    Floor,
    Start,
    End,
    /// Open, and neither plain floor nor a mark.
    Kept,
}

/// The symbols of a maze. By default `#` and `!` are walls, `.` is floor, `S` a start and `E` an end.
///
/// Each setter takes a set of symbols, and replaces that role's default. A symbol is what a reader sees
/// as one character (a grapheme cluster), with or without variation selectors. It may be a space, a
/// comma or a digit.
///
/// An ASCII letter also stands for its other case, unless that has a role of its own. Kept letters do
/// not, and beside them (say the keys `abcd`) a text that has `E` cannot also spell it `e`.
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
    pub(super) has_costs: bool,
    pub(super) has_thin_walls: bool,
    pub(super) has_hexes: bool,
    has_optional_marks: bool,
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
    ///
    /// Kept letters keep their case. A symbol of several `char`s is known by its first, which no other
    /// kept symbol may share. Outside ASCII there may be 125 starts, ends and kept symbols.
    pub fn keep(self, symbols: &str) -> Self {
        self.with(Role::Kept, symbols)
    }

    /// Lets a maze have no start or no end, where those come from elsewhere.
    pub fn optional_marks(self) -> Self {
        Self { has_optional_marks: true, ..self }
    }

    /// Reads each digit that has no other role as the cost of its cell. Other open cells cost 1.
    pub fn digit_costs(self) -> Self {
        Self { has_costs: true, ..self }
    }

    /// Reads walls between the cells, drawn with `|` and `-` between posts of `+` or `o`, as in micromouse
    /// files. `G` is then an end too. Search such a maze through [`Maze::board`](crate::Maze::board).
    pub fn thin_walls(self) -> Self {
        Self { has_thin_walls: true, ..self }
    }

    /// Reads rows that are indented by half a cell as staggered hexes. Search such a maze through
    /// [`Maze::board`](crate::Maze::board).
    pub fn hexes(self) -> Self {
        Self { has_hexes: true, ..self }
    }

    fn with(mut self, role: Role, symbols: &str) -> Self {
        self.chosen[role as usize] = Some(symbols.to_owned());
        self
    }

    /// Whether the text must have a symbol of this role.
    pub(super) fn expects(&self, role: Role) -> bool {
        !self.has_optional_marks
            && self.chosen[role as usize].as_ref().is_none_or(|symbols| !symbols.is_empty())
    }

    /// The symbols of each role, with whether they were set. The defaults come last.
    pub(super) fn roles(&self) -> impl Iterator<Item = (Role, &str, bool)> {
        let roles = [Role::Wall, Role::Floor, Role::Start, Role::End, Role::Kept].into_iter();
        let defaults = ["#!", ".", "S", if self.has_thin_walls { "EG" } else { "E" }];
        let set = roles
            .clone()
            .zip(&self.chosen)
            .flat_map(|(role, own)| Some((role, own.as_deref()?, true)));
        let unset = roles.zip(defaults).filter(|&(role, _)| self.chosen[role as usize].is_none());
        let digits = self.has_costs.then_some((Role::Kept, "0123456789"));
        set.chain(unset.chain(digits).map(|(role, symbols)| (role, symbols, false)))
    }
}
