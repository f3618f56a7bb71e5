//! Numbers as `PRINT`, `STR$` and `LIST` spell them.

use super::Number;
use super::decimal::Decimal;
use std::ops::Deref;

/// The longest spelling is that of `-1.234567890123456D-30`.
const LONGEST: usize = 22;

/// A number's text, held without allocating.
#[derive(Clone, Copy, Default)]
pub struct Digits {
    bytes: [u8; LONGEST],
    length: usize,
}

/// Spells `number` as `STR$` does: a space or a minus, then up to 6 digits, or 16 for a double.
pub fn format(number: Number) -> Digits {
    let mut text = Digits::default();
    if let Some(whole) = small_whole(number) {
        text.push_sign(whole < 0);
        text.extend(&Digits::of(whole.unsigned_abs().into()));
        return text;
    }

    let decimal = Decimal::new(number);
    let magnitude = decimal.magnitude();
    let digits = Digits::of(decimal.round_at(magnitude - decimal.precision()).0);
    text.push_sign(decimal.negative);
    if (-1..=decimal.precision()).contains(&magnitude) {
        let (whole, fraction) = digits.split_at(magnitude.max(0) as usize);
        text.extend(whole);
        text.push_fraction(if magnitude < 0 { b".0" } else { b"." }, fraction);
    } else {
        text.extend(&digits[..1]);
        text.push_fraction(b".", &digits[1..]);
        text.extend(&exponent(decimal, magnitude - 1));
    }
    text
}

/// An exponent such as `E+06`. Every exponent that the format can reach has two digits.
pub(super) fn exponent(decimal: Decimal, power: i32) -> [u8; 4] {
    let (sign, size) = (if power < 0 { b'-' } else { b'+' }, power.unsigned_abs() as u8);
    [decimal.exponent_letter(), sign, b'0' + size / 10, b'0' + size % 10]
}

/// Most numbers that get printed are whole and short, and scaling those would change nothing.
fn small_whole(number: Number) -> Option<i32> {
    let value = match number {
        Number::Integer(value) => return Some(value.into()),
        Number::Single(value) => value.to_f64(),
        Number::Double(value) => return (value.signum() == 0).then_some(0),
    };
    (value.abs() < 1e6 && f64::from(value as i32) == value).then_some(value as i32)
}

impl Digits {
    fn of(mut whole: u64) -> Self {
        let length = whole.checked_ilog10().unwrap_or(0) as usize + 1;
        let mut bytes = [0; LONGEST];
        for byte in bytes[..length].iter_mut().rev() {
            *byte = b'0' + (whole % 10) as u8;
            whole /= 10;
        }
        Self { bytes, length }
    }

    fn push_sign(&mut self, negative: bool) {
        self.extend(if negative { b"-" } else { b" " });
    }

    /// Leaves out trailing zeros, and the point too if nothing else follows it.
    fn push_fraction(&mut self, point: &[u8], digits: &[u8]) {
        if let Some(last) = digits.iter().rposition(|&digit| digit != b'0') {
            self.extend(point);
            self.extend(&digits[..=last]);
        }
    }

    fn extend(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

impl Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}
