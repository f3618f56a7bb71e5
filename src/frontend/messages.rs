//! Messages on standard error: one line each, harmless whatever names they quote.

use super::files::printable;
use std::io::{self, Write};

/// Says each message in our own name.
pub fn tell(messages: impl IntoIterator<Item = impl AsRef<str>>) {
    messages.into_iter().for_each(|message| tell_at("", message.as_ref()));
}

/// Says `PLACE: message`, the form that editors jump to. With no place, we name ourselves.
pub fn tell_at(place: &str, message: &str) {
    let place = if place.is_empty() { "nbasic" } else { place };
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(&format!("{place}: {message}")));
}
