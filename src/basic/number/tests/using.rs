use super::{number, seeded};
use crate::basic::number::using::literal;
use crate::basic::number::{Double, Number};
use crate::basic::{Error, Result};
use proptest::prelude::*;

/// A format with one field, filled with a number or, if `value` is in quotes, a string.
fn using(format: &str, value: &str) -> Result<String> {
    let format = format.replace('¥', "\\").into_bytes();
    let (mut position, mut out) = (0, Vec::new());
    let field = literal(&format, &mut position, &mut out).unwrap();
    out.extend(match value.strip_prefix('\'') {
        Some(text) => field.text(text.trim_end_matches('\'').as_bytes())?,
        None => field.number(number(value))?,
    });
    assert_eq!(literal(&format, &mut position, &mut out), None);
    Ok(String::from_utf8(out).unwrap().replace('\\', "¥"))
}

fn check(cases: &[(&str, &str, &str)]) {
    for &(format, value, expected) in cases {
        assert_eq!(using(format, value).as_deref(), Ok(expected), "{format} with {value}");
    }
}

#[test]
fn digits_are_rounded_and_set_to_the_right() {
    check(&[
        ("###", "0", "  0"),
        ("###", "2.5", "  3"),
        ("##.", "12", "12."),
        ("##.##", ".78", " 0.78"),
        ("##.##", "0", " 0.00"),
        ("#.###", ".004", "0.004"),
        ("#.##", "1E-30", "0.00"),
        ("#.##", "-.5", "-.50"),
        ("###.##", "987.654", "987.65"),
        ("#.########", "1.234567", "1.23457000"),
        ("#.########", "1.234567#", "1.23456700"),
        ("######", "-32768", "-32768"),
        ("####,.##", "1234.5", "1,234.50"),
        ("#,###,###", "123456", "  123,456"),
    ]);
}

#[test]
fn signs_and_fillers_go_where_the_format_puts_them() {
    check(&[
        ("+##.##", "2.4", " +2.40"),
        ("+##.##", "-.9", " -0.90"),
        ("##.##-", "-68.95", "68.95-"),
        ("##.##-", "22.449", "22.45 "),
        ("##+", "7", " 7+"),
        ("**#.#", "12.39", "*12.4"),
        ("**#.#", "-.9", "*-0.9"),
        ("¥¥###.##", "456.78", " ¥456.78"),
        ("¥¥###", "-5", "  -¥5"),
        ("**¥##.##", "2.34", "***¥2.34"),
    ]);
}

#[test]
fn an_exponent_fills_the_field_with_digits() {
    check(&[
        ("##.##^^^^", "234.56", " 2.35E+02"),
        ("##.##^^^^", "9.999", " 1.00E+01"),
        ("##.##^^^^", "0", " 0.00E+00"),
        ("###.#^^^^", "-.001234#", "-12.3D-04"),
        (".####^^^^-", "-888888", ".8889E+06-"),
        ("+.##^^^^", "123", "+.12E+03"),
    ]);
}

#[test]
fn a_number_too_wide_comes_whole() {
    check(&[("##.##", "111.22", "%111.22"), (".##", ".999", "%1.00"), ("##", "1E20", "%1E+20")]);
}

#[test]
fn strings_are_cut_or_padded() {
    check(&[("!", "'ABC'", "A"), ("!", "''", " "), ("&&", "'ABC'", "AB"), ("& &", "'A'", "A  ")]);
}

#[test]
fn anything_else_is_plain_text() {
    check(&[("A+B. *¥ & _##.#, ^^", "1", "A+B. *¥ & _ 1.0, ^^")]);
}

#[test]
fn wrong_values_and_fields_are_errors() {
    assert_eq!(using("##", "'A'"), Err(Error::TYPE_MISMATCH));
    assert_eq!(using("!", "1"), Err(Error::TYPE_MISMATCH));
    assert_eq!(using(&"#".repeat(25), "1"), Err(Error::ILLEGAL_FUNCTION_CALL));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_number_fills_its_field_exactly_or_is_marked(
        format in r"\+?(\*\*|\\\\|\*\*\\|#)[#,]{0,9}(\.#{0,9})?(\^\^\^\^)?",
        bits: u64,
    ) {
        let field = literal(format.as_bytes(), &mut 0, &mut Vec::new()).unwrap();
        let text = field.number(Number::Double(Double::from_bits(bits))).unwrap();
        prop_assert!(text.len() == format.len() || text[0] == b'%');
    }
}
