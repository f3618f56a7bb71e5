//! Turns tokens back into text, as `LIST` shows it.

use super::*;
use crate::basic::number;

/// The text of a line's body, in the machine's codes.
pub fn list(tokens: &[u8]) -> Vec<u8> {
    list_with(tokens, spell_constant)
}

/// As [`list`], but a single typed with seven digits keeps them all, where `LIST` shows six.
pub fn list_exactly(tokens: &[u8]) -> Vec<u8> {
    list_with(tokens, |code, number| {
        let listed = spell_constant(code, number);
        let Number::Single(value) = number else { return listed };
        let reads_back = |text: &[u8]| number::parse(text).is_ok_and(|(read, _)| read == number);
        if reads_back(&listed) {
            return listed;
        }
        // Reading rounds at each step, so what was typed need not be the nearest spelling.
        let mut spellings = [0, 1, -1, 2, -2].into_iter().filter_map(|it| seven_digits(value, it));
        spellings.find(|text| reads_back(text)).unwrap_or(listed)
    })
}

fn list_with(tokens: &[u8], spell_constant: impl Fn(u8, Number) -> Vec<u8>) -> Vec<u8> {
    let mut text = Vec::with_capacity(2 * tokens.len());
    let mut scanner = Scanner::new(tokens);
    let mut after_colon = false;
    while let Some((start, piece)) = scanner.next() {
        let stored = &tokens[start..scanner.offset()];
        let hides_colon =
            after_colon && matches!(piece, Piece::Keyword(ELSE) | Piece::Remark([APOSTROPHE, ..]));
        if hides_colon {
            text.pop();
        }
        match piece {
            Piece::Remark([_, remark @ ..]) if hides_colon => text.extend([b"'", remark].concat()),
            Piece::Remark(remark) => text.extend([b"REM", remark].concat()),
            Piece::Data(items) => text.extend([b"DATA", items].concat()),
            Piece::Keyword(code) => text.extend(spelling(code).map_or(stored, str::as_bytes)),
            Piece::Function(code) => {
                text.extend(function_spelling(code).map_or(stored, str::as_bytes));
            }
            Piece::Constant(number) => text.extend(spell_constant(stored[0], number)),
            Piece::LineNumber(number) | Piece::LinePointer(number) => {
                text.extend(number.to_string().bytes());
            }
            Piece::Text(_) | Piece::Character(_) => text.extend(stored),
        }
        after_colon = piece == Piece::Character(b':');
    }
    text
}

/// Spells a constant so that it reads back with the same type.
fn spell_constant(code: u8, number: Number) -> Vec<u8> {
    let mut digits = number::format(number).trim_ascii_start().to_vec();
    match number {
        Number::Integer(value) if code == HEX => return format!("&H{value:X}").into_bytes(),
        Number::Integer(value) if code == OCTAL => return format!("&O{value:o}").into_bytes(),
        Number::Single(_) if !digits.contains(&b'.') && !digits.contains(&b'E') => {
            digits.push(b'!')
        }
        Number::Double(_) if !digits.contains(&b'D') => digits.push(b'#'),
        _ => {}
    }
    digits
}

/// Spells `value` with seven digits and `nudge` added to the seventh, unless that is then 0.
fn seven_digits(value: Single, nudge: i8) -> Option<Vec<u8>> {
    let unit = 10_f64.powf(value.to_f64().log10().floor() - 6.0);
    let value = value.to_f64() + f64::from(nudge) * unit;
    let scientific = format!("{value:.6E}");
    let (digits, exponent) =
        scientific.split_once('E').filter(|(digits, _)| !digits.ends_with('0'))?;
    let text = match exponent.parse::<i32>().ok()? {
        6 => format!("{value:.0}!"),
        exponent @ -2..=5 => format!("{:.*}", (6 - exponent) as usize, value),
        exponent => format!("{digits}E{exponent:+03}"),
    };
    Some(text.trim_start_matches('0').into())
}
