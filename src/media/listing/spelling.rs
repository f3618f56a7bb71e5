//! Between the machine's codes and the Unicode characters that people write for them.

use crate::machine::charset;
use unicode_normalization::UnicodeNormalization;

/// Any code can be written as `???[0xE9]???`, the spelling of other PC-8001 tools.
const ESCAPE_START: &str = "???[0x";
const ESCAPE_END: &str = "]???";
const ESCAPE_SIZE: usize = ESCAPE_START.len() + 2 + ESCAPE_END.len();

/// Spells `codes` so that [`Encoded::new`] gives every one of them back.
pub fn spell(codes: &[u8]) -> String {
    let mut text = String::with_capacity(codes.len());
    for (index, &code) in codes.iter().enumerate() {
        if escaped_code(&codes[index..]).is_some() {
            text += &escape(code);
        } else {
            push_code(&mut text, code);
        }
    }
    text
}

/// Appends the character for `code`, or its escape if it has no shape.
pub fn push_code(text: &mut String, code: u8) {
    match charset::to_char(code) {
        ' ' if matches!(code, b' ' | b'`') => text.push(code.into()),
        ' ' => *text += &escape(code),
        likeness => text.push(likeness),
    }
}

pub fn escape(code: u8) -> String {
    format!("{ESCAPE_START}{code:02X}{ESCAPE_END}")
}

/// The code named by the escape that `text` starts with, if it starts with one.
fn escaped_code(text: &[u8]) -> Option<u8> {
    let (&digits, rest) = text.strip_prefix(ESCAPE_START.as_bytes())?.split_first_chunk()?;
    let [high, low] = digits.map(|digit| char::from(digit).to_digit(16));
    rest.starts_with(ESCAPE_END.as_bytes()).then_some((high? << 4 | low?) as u8)
}

/// A row of text in the machine's codes.
#[derive(Default)]
pub struct Encoded {
    pub codes: Vec<u8>,
    /// For each code, the column that it was typed in, from 1.
    pub columns: Vec<usize>,
    /// The characters that the machine lacks, each with the index of the `?` that stands in for it.
    pub lacking: Vec<(usize, char)>,
}

impl Encoded {
    pub fn new(text: &str) -> Self {
        let mut encoded = Self::default();
        let mut characters = text.char_indices().zip(1..);
        while let Some(((offset, character), column)) = characters.next() {
            let found = match escaped_code(&text.as_bytes()[offset..]) {
                Some(code) => {
                    characters.nth(ESCAPE_SIZE - 2);
                    Some(vec![code])
                }
                None => codes_for(character),
            };
            // A zero would end the line.
            match found.filter(|codes| !codes.contains(&0)) {
                Some(codes) => encoded.codes.extend(codes),
                None => {
                    let lacking = if character == '?' { '\0' } else { character };
                    encoded.lacking.push((encoded.codes.len(), lacking));
                    encoded.codes.push(b'?');
                }
            }
            encoded.columns.resize(encoded.codes.len(), column);
        }
        encoded
    }
}

pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '″' | '〝' | '〟')
}

/// The codes that a person who wrote `character` meant: none for the invisible, two for `ガ`.
fn codes_for(character: char) -> Option<Vec<u8>> {
    if character.is_ascii() {
        return Some(vec![character as u8]);
    }
    if let Some(code) = charset::from_char(stand_in(character)) {
        return Some(vec![code]);
    }
    match character {
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => {
            Some(Vec::new())
        }
        // Only changes of width are taken. Other decompositions change the meaning: X² is not X2.
        '…' | '\u{3001}'..='\u{30FF}' | '\u{FF01}'..='\u{FFEE}' => {
            character.nfkd().map(narrow).collect()
        }
        _ => None,
    }
}

/// The machine's character for one that keyboards, word processors and converters put in its place.
fn stand_in(character: char) -> char {
    match character {
        _ if is_curly_quote(character) => '"',
        _ if character.is_whitespace() => ' ',
        '‘' | '’' | '′' => '\'',
        '‐' | '‑' | '‒' | '–' | '—' | '―' | '−' => '-',
        '〜' | '‾' | '￣' => '~',
        '゛' => 'ﾞ',
        '゜' => 'ﾟ',
        '■' | '￭' => '█',
        '•' => '●',
        '◯' | '〇' => '○',
        '◆' => '♦',
        '━' => '─',
        '┃' => '│',
        '┏' => '┌',
        '┓' => '┐',
        '┗' => '└',
        '┛' => '┘',
        '┣' => '├',
        '┫' => '┤',
        '┳' => '┬',
        '┻' => '┴',
        '╋' => '┼',
        _ => character,
    }
}

/// The code of a decomposed character, or of the half-width kana that decomposes to it.
fn narrow(character: char) -> Option<u8> {
    let half_width = ('｡'..='ﾟ').find(|kana| kana.nfkd().eq([character]));
    charset::from_char(half_width.unwrap_or(character))
}
