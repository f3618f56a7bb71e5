//! Messages for the user: one line each, harmless whatever names they quote.

use std::io::{self, Write};

/// Says each message on standard error, in our own name.
pub fn tell(messages: impl IntoIterator<Item = impl AsRef<str>>) {
    messages.into_iter().for_each(|message| tell_at("", message.as_ref()));
}

/// Says `PLACE: message`, the form that editors jump to. With no place, we name ourselves.
pub fn tell_at(place: &str, message: &str) {
    let place = if place.is_empty() { "nbasic" } else { place };
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(&format!("{place}: {message}")));
}

/// `text` as one line that cannot act on a terminal. It keeps its number of characters.
pub fn printable(text: &str) -> String {
    let harmless = |character| match character {
        '\t' => ' ',
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('?'),
        // The rest of the controls, and the marks that reverse the direction of text.
        '\x7F'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        _ => character,
    };
    text.chars().map(harmless).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_pictures() {
        assert_eq!(printable("a\x1B[2J\n\u{9B}ｱ"), "a␛[2J␊\u{FFFD}ｱ");
    }
}
