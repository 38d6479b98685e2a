//! What stands above the rows of a maze: titles, `wrap` lines and the header.

use std::collections::HashSet;

use super::row::{Row, SEPARATORS, is_layout};
use super::sheet::Header;
use super::symbols::Symbols;
use super::{Line, blocks};
use crate::{Error, Result};

pub struct Preamble<'t> {
    pub titles: Vec<Line<'t>>,
    pub header: Option<Header<'t>>,
    /// How many lines it takes.
    pub lines: usize,
}

/// More lines than this that are no rows are a maze with the wrong legend, not a title.
const MOST_TITLES: usize = 100;

impl<'t> Preamble<'t> {
    pub fn read(text: &'t str, symbols: &Symbols) -> Result<Self> {
        let (mut titles, mut first_error) = (Vec::new(), None::<(Error, bool)>);
        let len = |line| {
            Row::read(line, symbols).map(|row| row.visible(symbols).map_or(0, |_| row.len()))
        };
        for line in Line::all(text) {
            let cells = len(line);
            if let Some(header) = header(line) {
                let is_passed_over = |line: &Line<'t>| match len(*line) {
                    Ok(cells) => cells == 0 && !symbols.has_blank_floor(),
                    Err(_) => is_plainly_a_title(*line, header.columns as usize, symbols),
                };
                let lines = line.number
                    + Line::all(text).skip(line.number).take_while(is_passed_over).count();
                // Two digits of the legend are cells, unless the rows below are of another length.
                let below = Line::all(text)
                    .skip(lines)
                    .map_while(|line| len(line).ok())
                    .find(|&len| len > 0);
                let is_outweighed = |&cells: &usize| {
                    below.is_some_and(|below| below != cells && below as u64 == header.columns)
                };
                if cells.as_ref().ok().is_none_or(is_outweighed) {
                    // With no row left, the lines were a maze in another legend.
                    let lines = if below.is_some() { lines } else { line.number };
                    titles.extend(Line::all(text).take(lines).skip(line.number));
                    return Ok(Self { titles, header: Some(header), lines });
                }
            }
            match cells {
                Ok(0) => {}
                Ok(cells) => {
                    let mut below =
                        Line::all(text).skip(line.number).map_while(|line| len(line).ok());
                    // Where rows may be short, another length shows nothing.
                    let below = below.find(|&len| len > 0).filter(|_| !symbols.has_blank_floor());
                    let header = header_in_symbols(line, cells, below)?;
                    // Lines of blanks above the first row are for the sheet to judge.
                    let last = header.map(|header| header.line).or(titles.last().copied());
                    return Ok(Self { titles, header, lines: last.map_or(0, |line| line.number) });
                }
                Err(_) if titles.len() == MOST_TITLES => break,
                Err(error) => {
                    // Of the errors, the first that is not about a title is the one to tell.
                    let is_title = is_plainly_a_title(line, 0, symbols);
                    first_error = first_error
                        .filter(|&(_, was_title)| is_title || !was_title)
                        .or(Some((error, is_title)));
                    titles.push(line);
                }
            }
        }
        first_error.map_or(Ok(Self { titles, header: None, lines: 0 }), |(error, _)| Err(error))
    }
}

/// The axes that a line such as `wrap x y` names.
pub fn wrap_line(line: Line) -> Option<[bool; 2]> {
    let letters = line.text.replace(is_layout, "").to_ascii_lowercase();
    let axes = letters.strip_prefix("wrap").filter(|axes| ["x", "y", "xy", "yx"].contains(axes))?;
    Some([axes.contains('x'), axes.contains('y')])
}

/// The numbers of a line that is at most three numbers, and otherwise none.
pub fn numbers(line: Line) -> Vec<u64> {
    let words = line.text.split(is_layout).filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(u64::MAX))
    };
    let numbers: Option<Vec<u64>> = words.take(4).map(number).collect();
    numbers.filter(|numbers| numbers.len() <= 3).unwrap_or_default()
}

/// A line of exactly two numbers.
fn header(line: Line) -> Option<Header> {
    let [rows, columns] = numbers(line)[..] else { return None };
    Some(Header { line, rows, columns })
}

/// Where digits are symbols, one or three numbers read as a row of `cells`. They are not one if the
/// row below has another length, and they give that length or are a single digit.
fn header_in_symbols(line: Line, cells: usize, below: Option<usize>) -> Result<Option<Header>> {
    let Some(below) = below.filter(|&below| below != cells) else { return Ok(None) };
    match numbers(line)[..] {
        [side] if side == below as u64 => Ok(Some(Header { line, rows: side, columns: side })),
        [2..=9] if cells == 1 => Err(blocks::counts(line)),
        [_, _, columns] if columns == below as u64 => Err(blocks::levels(line)),
        _ => Ok(None),
    }
}

/// Unless it is above the header, a line is passed over only if it cannot be a damaged row:
/// it is mostly symbols that the legend lacks, and is either made of words or of another length.
pub fn is_plainly_a_title(line: Line, width: usize, symbols: &Symbols) -> bool {
    let marks = || symbols.cells(line.text).filter(|cell| !cell.starts_with(is_layout));
    let all = marks().count();
    let unknown = marks().filter(|cell| symbols.exactly(cell).is_none()).count();
    let is_wrong_only_in_case =
        marks().all(|cell| symbols.decode(cell).is_some() || symbols.in_any_case(cell).is_some());
    let is_word = |word: &str| {
        word.chars().filter(|symbol| symbol.is_alphabetic()).collect::<HashSet<_>>().len() > 2
    };
    let with_spaces = symbols.cells(line.text).count();
    let fits = all == width || symbols.space_is_floor() && with_spaces == width;
    2 * unknown > all
        && !is_wrong_only_in_case
        && !has_damaged_field(line, width, symbols)
        && (!fits || line.text.split(is_layout).any(is_word))
}

/// Whether the line has `width` fields, at least half of them symbols. One long field, such as a
/// spreadsheet's `#VALUE!`, can outweigh those in characters.
fn has_damaged_field(line: Line, width: usize, symbols: &Symbols) -> bool {
    let is_separator = |symbol: char| SEPARATORS.contains(&symbol);
    [is_separator, is_layout].into_iter().any(|splits| {
        let fields = line.text.split(splits).map(|field| field.trim_matches(is_layout));
        let fields = fields.filter(|field| !field.is_empty());
        let known = fields.clone().filter(|field| symbols.decode(field).is_some()).count();
        fields.count() == width && 2 * known >= width
    })
}
