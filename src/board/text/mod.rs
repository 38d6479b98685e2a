//! Reading boards from text.
//!
//! `maze` reads symbols by a legend, and `moving_ai` the files of those benchmarks. `values` reads a value
//! for each cell, from lines or `lists` of `fields`, and `costs` is the terrain that a grid prints.

mod costs;
mod fault;
mod fields;
mod lists;
mod maze;
pub mod moving_ai;
mod values;

pub use maze::Legend;

/// The lines of `text`, without their endings, a byte order mark, or the mark with which DOS ends a file.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let ending = if text.contains('\n') { b'\n' } else { b'\r' };
    let ends = memchr::memchr_iter(ending, text.as_bytes()).chain([text.len()]);
    ends.scan(0, move |start, end| {
        Some(text[std::mem::replace(start, end + 1)..end].trim_end_matches('\r'))
    })
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).filter(|line| !line.trim().is_empty())
}

/// Where `part`, which is a slice of `text`, begins in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
