//! The one error type.

use std::fmt;

use crate::limits::{Progress, Resource};

/// The result of a query: `Err` is bad input or a spent budget, never "not found".
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a query has no answer.
///
/// States are shown by [`MoveSet::describe`](crate::MoveSet::describe).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names of the fields say what they are")]
pub enum Error {
    /// The query ran into one of its [`Limits`](crate::Limits).
    Limit { resource: Resource, limit: u64, progress: Progress },

    /// The query was not started, because it is known to need more than its limit.
    Refused { resource: Resource, limit: u64, needed: u64, advice: &'static str },

    /// The query's cancellation flag was set.
    Cancelled { progress: Progress },

    /// The answer is too large for the type that was asked for.
    CountOverflow { type_name: &'static str },

    /// A sum of float weights cannot be given to the digits that its type promises.
    Imprecise { type_name: &'static str, digits: u32, cause: String },

    /// A count was asked for modulo 0.
    ZeroModulus,

    /// A cycle makes the number of paths infinite. Its first state is repeated at the end.
    Cycle { states: Vec<String> },

    /// A move's cost is negative or NaN. `position` counts from 0 among the moves out of `from`.
    BadCost { from: String, to: String, position: usize, cost: String },

    /// An estimate is NaN.
    BadEstimate { state: String },

    /// An audit found an estimate above the cost of a route that exists.
    Overestimate { state: String, estimate: String, cost: String },

    /// The cheapest cost is too large for the cost type, or a sum is that might lead to it.
    CostOverflow { type_name: &'static str },

    /// `index` gave a number that is not below `index_len`.
    IndexOutOfRange { state: String, index: usize, len: usize },

    /// `index` gave two states one number.
    IndexCollision { first: String, second: String, index: usize },

    /// A move set promised to be reversible and is not.
    NotReversible { from: String, to: String },

    /// The promise of [`with_backward`](crate::MoveSetExt::with_backward) lists a move that does not exist.
    FalseBackwardMove { from: String, to: String },

    /// That promise leaves out a move.
    MissingBackwardMove { from: String, to: String },

    /// The function of [`up_to`](crate::MoveSetExt::up_to) joins two states that are not alike.
    NotSymmetric { state: String, canonical: String, what: &'static str },

    /// A distance or cost is too large for an entry of a [`Table`](crate::Table).
    TableOverflow { state: String, value: String, type_name: &'static str },

    /// `moves` or `cost` gave different answers for one state.
    UnstableMoves { state: String },

    /// A numbering has more values than a `usize` can count.
    NumberingTooLarge,

    /// The modes of a [`ModalBoard`](crate::ModalBoard) are too many, or endless.
    TooManyModes { limit: usize, what: &'static str },

    /// A grid is empty or has more than [`Grid::MAX_CELLS`](crate::Grid::MAX_CELLS) cells.
    GridSize { width: u64, height: u64 },

    /// A cell lies outside the grid.
    OffBoard { x: i32, y: i32, width: u32, height: u32 },

    /// A start or goal is blocked.
    Blocked { x: i32, y: i32 },

    /// Something that needs edges was asked of the endless plane.
    Unbounded { what: &'static str },

    /// A move on the endless plane leaves the range of `i32`.
    PlaneEdge { x: i32, y: i32 },

    /// Text could not be read. Lines and columns count characters from 1.
    Parse { line: usize, column: usize, problem: String },

    /// Any other bad input. Your own `check_state` and `Moves::fail` can use this.
    Invalid(String),
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit { resource, limit, progress } => write!(
                f,
                "stopped at the limit of {limit} {}, {progress}; raise it with `Limits::{}`",
                resource.unit(),
                resource.setter()
            ),
            Self::Refused { resource, limit, needed, advice } => write!(
                f,
                "this would need {} {} or more, past the limit of {limit}; {advice}, or raise `Limits::{}`",
                roughly(*needed),
                resource.unit(),
                resource.setter()
            ),
            Self::Cancelled { progress } => write!(f, "cancelled {progress}"),
            Self::CountOverflow { type_name } => write!(
                f,
                "the count does not fit `{type_name}`; ask for `BigCount`, or use `count_mod`"
            ),
            Self::Imprecise { type_name, digits, cause } => {
                write!(f, "the sum cannot be given to {digits} digits in `{type_name}`: {cause}")
            }
            Self::ZeroModulus => write!(f, "the modulus must be at least 1"),
            Self::Cycle { states } => write!(
                f,
                "there are infinitely many paths, because of the cycle {}",
                abridged(states)
            ),
            Self::BadCost { from, to, position, cost } => write!(
                f,
                "move {position} from {from} to {to} costs {cost}; a cost must be a number that is not negative"
            ),
            Self::BadEstimate { state } => write!(f, "the estimate at {state} is NaN"),
            Self::Overestimate { state, estimate, cost } => write!(
                f,
                "the estimate at {state} is {estimate}, but a goal can be reached from there for {cost}"
            ),
            Self::CostOverflow { type_name } => {
                write!(f, "the cost of a route does not fit `{type_name}`; use a wider cost type")
            }
            Self::IndexOutOfRange { state, index, len } => write!(
                f,
                "state {state} has index {index}, which is not below the `index_len` of {len}"
            ),
            Self::IndexCollision { first, second, index } => {
                write!(f, "states {first} and {second} share index {index}")
            }
            Self::NotReversible { from, to } => write!(
                f,
                "the move set claims to be reversible, but a move leads from {from} to {to} and none leads back"
            ),
            Self::FalseBackwardMove { from, to } => write!(
                f,
                "the backward moves say that a move leads from {from} to {to}, but none does"
            ),
            Self::MissingBackwardMove { from, to } => write!(
                f,
                "a move leads from {from} to {to}, but the backward moves from {to} leave it out"
            ),
            Self::NotSymmetric { state, canonical, what } => {
                write!(f, "`up_to` takes {state} to {canonical}, but their {what} differ")
            }
            Self::TableOverflow { state, value, type_name } => write!(
                f,
                "the value {value} of state {state} does not fit a table of `{type_name}`, whose greatest value means that there is none; use a wider type"
            ),
            Self::UnstableMoves { state } => {
                write!(f, "the moves from {state} changed during the query")
            }
            Self::NumberingTooLarge => {
                write!(f, "there are more states to number than fit a `usize`")
            }
            Self::TooManyModes { limit, what } => write!(
                f,
                "a modal board can have at most {limit} {what}; for more, write the puzzle as a closure with `from_fn`"
            ),
            Self::GridSize { width, height } => write!(
                f,
                "a grid of {width}×{height} is not possible: it must have from 1 to 2^{} cells",
                crate::Grid::MAX_CELLS.ilog2()
            ),
            Self::OffBoard { x, y, width, height } => {
                write!(f, "cell ({x}, {y}) is off the {width}×{height} board")
            }
            Self::Blocked { x, y } => write!(f, "cell ({x}, {y}) is blocked"),
            Self::Unbounded { what } => write!(f, "{what} needs a bounded grid"),
            Self::PlaneEdge { x, y } => {
                write!(f, "a move from ({x}, {y}) passes the edge of the `i32` coordinates")
            }
            Self::Parse { line, column, problem } => {
                write!(f, "line {line}, column {column}: {problem}")
            }
            Self::Invalid(problem) => write!(f, "{problem}"),
        }
    }
}

/// An estimate past `u64` is kept as its greatest value, whose digits mean nothing.
fn roughly(needed: u64) -> String {
    if needed == u64::MAX { "1e19".into() } else { format!("some {:.1e}", needed as f64) }
}

/// A cycle can be a million states long, and a message should not be.
fn abridged(states: &[String]) -> String {
    match states {
        [first @ .., last] if first.len() > 20 => {
            format!("{} → … {} more … → {last}", first[..16].join(" → "), first.len() - 16)
        }
        _ => states.join(" → "),
    }
}

impl Error {
    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(
            self,
            Self::Limit { resource: Resource::Memory, .. }
                | Self::Refused { resource: Resource::Memory, .. }
        )
    }
}
