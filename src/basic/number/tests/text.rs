//! Reading and printing.

use super::{number, printed, seeded, single};
use crate::basic::Error;
use crate::basic::number::{Double, Number, Single, parse};
use proptest::prelude::*;

#[test]
fn literals_have_the_bytes_that_real_tapes_have() {
    for (text, bytes) in [
        ("3.14", [0xC2, 0xF5, 0x48, 0x82]),
        (".0458", [0xC8, 0x98, 0x3B, 0x7C]),
        (".08333", [0xEB, 0xA8, 0x2A, 0x7D]),
        (".55", [0xCD, 0xCC, 0x0C, 0x80]),
        ("3.1415", [0x56, 0x0E, 0x49, 0x82]),
        ("1234.56", [0xEB, 0x51, 0x1A, 0x8B]),
        ("1.123E+10", [0x0E, 0x57, 0x27, 0xA2]),
        ("1.123E-10", [0x4A, 0xF3, 0x76, 0x5F]),
    ] {
        assert_eq!(single(text).to_bytes(), bytes, "{text}");
        assert_eq!(printed(number(text)).trim(), text);
    }
    for (text, bytes) in [
        ("1.123D+30", [0x2C, 0xFA, 0x10, 0x3F, 0xBD, 0xC9, 0x62, 0xE4]),
        ("1.123D-30", [0x1E, 0xEF, 0x6A, 0x50, 0x98, 0x37, 0x36, 0x1D]),
    ] {
        assert_eq!(number(text).to_double().to_bytes(), bytes, "{text}");
        assert_eq!(printed(number(text)).trim(), text);
    }
}

#[test]
fn pi_prints_as_on_the_real_machine() {
    for lowest in [0xC2, 0xC6] {
        let pi = Double::from_bytes([lowest, 0x68, 0x21, 0xA2, 0xDA, 0x0F, 0x49, 0x82]);
        assert_eq!(printed(Number::Double(pi)), " 3.141592653589793");
    }
}

#[test]
fn spelling_decides_the_type() {
    for text in ["0", "32767", "-32767", "00000000001", "1.9%", "&HFFFF"] {
        assert!(matches!(number(text), Number::Integer(_)), "{text}");
    }
    for text in ["32768", "9999999", "1.", ".", "1!", "1e2", ".00000001", "123456789!"] {
        assert!(matches!(number(text), Number::Single(_)), "{text}");
    }
    for text in ["10000000", "1.0000000", "1#", "1d2"] {
        assert!(matches!(number(text), Number::Double(_)), "{text}");
    }
}

#[test]
fn reading_stops_where_the_number_does() {
    for (text, value, length) in [
        (" - 1 2 X", -12.0, 6),
        ("1ELSE", 1.0, 1),
        ("1 eqv 2", 1.0, 1),
        ("1E+2+3", 100.0, 4),
        ("1.5.5", 1.5, 3),
        ("&HF AND 1", 15.0, 3),
        ("&h8000", -32768.0, 6),
        ("&O178", 15.0, 4),
        ("&17", 15.0, 3),
        ("1E-99999999999", 0.0, 14),
        ("X", 0.0, 0),
        ("", 0.0, 0),
    ] {
        let (number, taken) = parse(text.as_bytes()).unwrap();
        assert_eq!((number.to_f64(), taken), (value, length), "{text}");
    }
}

#[test]
fn too_large_a_literal_is_an_overflow() {
    for text in ["1.8E38", "1D39", "1E99999999999", "&H10000", "32768%", &"9".repeat(40)] {
        assert_eq!(parse(text.as_bytes()), Err(Error::OVERFLOW), "{text}");
    }
}

#[test]
fn printing_chooses_between_plain_and_exponent_forms() {
    for (text, expected) in [
        ("0#", " 0"),
        ("-32768", "-32768"),
        ("0.50", " .5"),
        ("-.01", "-.01"),
        (".001", " 1E-03"),
        ("999999", " 999999"),
        ("999999.5", " 1E+06"),
        ("99999.97", " 100000"),
        ("1234567", " 1.23457E+06"),
        ("1.70141E38", " 1.70141E+38"),
        ("12345678", " 12345678"),
        ("9999999999999999", " 9999999999999999"),
        ("1D16", " 1D+16"),
        (".1#", " .1"),
    ] {
        assert_eq!(printed(number(text)), expected);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn six_digits_survive_reading_and_printing(digits in 1..=999_999, power in -12..=12) {
        let typed = format!("{digits}E{power}");
        prop_assert_eq!(printed(number(&typed)).trim().parse(), typed.parse::<f64>());
    }

    #[test]
    fn any_single_prints_close_to_its_value(bytes: [u8; 4]) {
        let value = Single::from_bytes(bytes);
        let read: f64 = printed(Number::Single(value)).trim().parse().unwrap();
        prop_assert!((read - value.to_f64()).abs() <= value.to_f64().abs() * 6e-6);
    }

    #[test]
    fn any_double_prints_close_to_its_value(bytes: [u8; 8]) {
        let value = Double::from_bytes(bytes);
        let read: f64 = printed(Number::Double(value)).trim().replace('D', "E").parse().unwrap();
        prop_assert!((read - value.to_f64()).abs() <= value.to_f64().abs() * 1e-15);
    }

    #[test]
    fn any_text_is_read_or_overflows(text in "[-+0-9.EDLH&%!# ]{0,50}") {
        match parse(text.as_bytes()) {
            Ok((_, length)) => prop_assert!(length <= text.len()),
            Err(error) => prop_assert_eq!(error, Error::OVERFLOW),
        }
    }
}
