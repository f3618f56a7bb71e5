//! Expected values come from real tapes, a real machine's output, an integer model or the host.

mod arithmetic;
mod functions;
mod text;
mod using;

use super::{Number, Single, format, parse};
use crate::testing::seeded;

/// Reads a literal, all of it.
fn number(text: &str) -> Number {
    let (number, length) = parse(text.as_bytes()).unwrap();
    assert_eq!(length, text.len(), "{text}");
    number
}

fn single(text: &str) -> Single {
    number(text).to_single().unwrap()
}

fn printed(number: Number) -> String {
    String::from_utf8(format(number).to_vec()).unwrap()
}
