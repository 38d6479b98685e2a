//! Rows in brackets, as JSON, Python and NumPy print them.

use super::fault::{Fault, Read, ensure};
use super::fields::{self, is_separator, unquoted};

/// The innermost lists, with their brackets. They stand side by side, or all in one outer list.
pub fn rows(text: &str) -> Read<Vec<&str>> {
    let (mut rows, mut open) = (Vec::new(), Vec::new());
    let (mut depth, mut row_depth, mut end) = (0, None, 0);
    for (at, bracket) in text.match_indices(unquoted(|symbol| "[]()".contains(symbol))) {
        let opens = matches!(bracket, "[" | "(");
        let is_call = if opens {
            let is_call = bracket == "(" && text[..at].ends_with(char::is_alphanumeric);
            open.push_mut((if bracket == "(" { ")" } else { "]" }, is_call)).1
        } else {
            let partner = open.pop().filter(|&(closer, _)| closer == bracket);
            partner.ok_or_else(|| Fault::at(bracket, "this bracket closes no list"))?.1
        };
        if is_call {
            continue;
        } else if !opens && text[..end].ends_with(['[', '(']) {
            ensure(!text[end..at].chars().all(is_separator), bracket, "this list is empty")?;
            ensure(*row_depth.get_or_insert(depth) == depth, bracket, "a row stands beside lists")?;
            rows.push(&text[end - 1..=at]);
        } else {
            check_between(&text[end..at])?;
        }
        let is_second = opens && depth == 0 && row_depth == Some(2);
        ensure(!is_second, bracket, "this list may begin the second of two maps; split the text")?;
        (depth, end) = (if opens { depth + 1 } else { depth - 1 }, at + 1);
        ensure(depth < 3, bracket, "lists lie three deep, but a map has two dimensions")?;
    }
    ensure(open.is_empty(), &text[text.trim_end().len()..], "a list or quote is not closed")?;
    check_between(&text[end..]).map(|()| rows)
}

/// What a row has between its brackets. Lines in the `only` list may be one row or many.
pub fn inside(row: &str, is_only: bool) -> Read<&str> {
    let inside = &row[1..row.len() - 1];
    let is_list = row.starts_with('[') || inside.contains(is_separator);
    ensure(is_list, row, "this may be a negative number or a row; write -1 or [1]")?;
    let problem = "one list over several lines may be one row or many; give each row its brackets";
    ensure(!(is_only && inside.trim().contains(['\n', '\r'])), row, problem).map(|()| inside)
}

/// Between rows may stand only separators, and what NumPy prints around an array.
fn check_between(text: &str) -> Read<()> {
    let is_numpy = |word: &str| matches!(word, "array" | "np.array") || word.starts_with("dtype=");
    let mut words = text.split(|symbol| is_separator(symbol) || "()\u{feff}".contains(symbol));
    match words.find(|word| !word.is_empty() && !is_numpy(word)) {
        Some(word @ "...") => Err(fields::fault(word, "")),
        stray => stray.map_or(Ok(()), |word| Err(Fault::at(word, "this stands outside the rows"))),
    }
}
