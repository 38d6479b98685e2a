//! The fields of one row. Its separators must be all alike, or a number such as `1,5` or `1 000` would be two.

use super::fault::Fault;

pub const QUOTES: [char; 2] = ['"', '\''];

#[inline]
pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';')
}

/// A pattern for the symbols that pass `test` and stand outside quotes. It must see a text from its start.
pub fn unquoted(test: impl Fn(char) -> bool) -> impl FnMut(char) -> bool {
    let mut quote = None;
    move |symbol| {
        if QUOTES.contains(&symbol) && quote.is_none_or(|open| open == symbol) {
            quote = quote.xor(Some(symbol));
        }
        !symbol.is_ascii_digit() && quote.is_none() && test(symbol)
    }
}

/// Empty fields at the end of a row do no harm, and are dropped.
pub fn split(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim_start().trim_end_matches(is_separator);
    let mark = [';', ',', '\t'].into_iter().find(|&mark| row.contains(mark));
    let ends_field = unquoted(move |own| mark.map_or(own.is_whitespace(), |mark| mark == own));
    row.split(ends_field).filter(move |field| mark.is_some() || !field.is_empty()).map(content)
}

/// A field without its blanks, its quotes, or the call that NumPy prints around a number.
#[inline]
fn content(field: &str) -> &str {
    if let [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] = field.as_bytes() {
        return field;
    }
    let bare = field.trim();
    let argument = || Some(bare.strip_prefix("np.")?.strip_suffix(')')?.split_once('(')?.1);
    let quoted = || bare.strip_prefix(QUOTES)?.strip_suffix(QUOTES);
    argument().or_else(quoted).unwrap_or(bare)
}

/// Why a field is not what was `expected`.
pub fn fault(field: &str, expected: &str) -> Fault {
    let is_split = field.trim().contains(|symbol| is_separator(symbol) || symbol == '\'');
    let hint = "use one kind of separator, and write numbers as 1000.5";
    match field {
        "" => Fault::at(field, "this field is empty"),
        "..." => Fault::at(field, "the rows are abridged; print them in full"),
        _ if is_split => Fault::at(field, "this field has two values").with_hint(hint),
        _ => Fault::unexpected(field, expected),
    }
}
