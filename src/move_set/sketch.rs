//! Showing a state through its `Hash`, the only view of it that engines have.

use std::hash::{Hash, Hasher};

/// A state as the values that it hashes, for error messages.
#[cold]
pub fn sketch<S: Hash>(state: &S) -> String {
    let mut values = Values(Vec::new());
    state.hash(&mut values);
    match &values.0[..] {
        [only] => only.clone(),
        several => format!("({})", several.join(", ")),
    }
}

struct Values(Vec<String>);

macro_rules! numbers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method(&mut self, value: $number) {
            self.0.push(value.to_string());
        }
    )*};
}

impl Hasher for Values {
    numbers!(write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_usize: usize);
    numbers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128);
    numbers!(write_isize: isize);

    fn write_u8(&mut self, value: u8) {
        let ends_text = value == 0xff && self.0.last().is_some_and(|last| last.starts_with('"'));
        if !ends_text {
            self.0.push(value.to_string());
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.push(match str::from_utf8(bytes) {
            Ok(text) if !text.contains(char::is_control) => format!("{text:?}"),
            _ => format!("{bytes:?}"),
        });
    }

    fn finish(&self) -> u64 {
        0
    }
}
