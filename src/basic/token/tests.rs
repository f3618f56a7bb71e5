//! The expected bytes are those of the token tables and of programs saved by real machines.

use super::*;
use crate::basic::Error;
use crate::testing::seeded;
use proptest::prelude::*;

fn relisted(text: &str) -> String {
    String::from_utf8(list(&tokenise(text.as_bytes()))).unwrap()
}

#[test]
fn constants_take_their_stored_forms() {
    assert_eq!(tokenise(b"0,9,10,255,256"), b"\x11,\x1A,\x0F\x0A,\x0F\xFF,\x1C\x00\x01");
    assert_eq!(tokenise(b"&H1234,&o17,&17"), b"\x0C\x34\x12,\x0B\x0F\x00,\x0B\x0F\x00");
    assert_eq!(tokenise(b"3.14,.55"), b"\x1D\xC2\xF5\x48\x82,\x1D\xCD\xCC\x0C\x80");
    assert_eq!(tokenise(b"-1#"), b"\xF4\x1F\0\0\0\0\0\0\0\x81");
}

#[test]
fn keywords_are_found_inside_names() {
    assert_eq!(tokenise(b"fortran=atok5"), b"\x82\x54RAN\xF1A\xD7K5");
    assert_eq!(tokenise(b"SCORE"), b"SC\xF9E");
    assert_eq!(tokenise(b"DEFUSR0"), [DEF, USR, ZERO]);
    assert_eq!(tokenise(b"INPUT$(1)"), b"\x85$(\x12)");
    assert_eq!(tokenise(b"?INP(0)"), b"\x91\xFF\x90(\x11)");
}

#[test]
fn every_keyword_tokenises_to_itself() {
    for &(code, word) in keywords::WORDS {
        assert_eq!(tokenise(word.as_bytes()).last(), Some(&code), "{word}");
        assert_eq!(relisted(word), word);
    }
    for &(code, word) in function::WORDS {
        assert_eq!(tokenise(word.as_bytes()), [PREFIX, code], "{word}");
        assert_eq!(relisted(word), word);
    }
}

#[test]
fn else_and_apostrophe_hide_a_colon() {
    assert_eq!(tokenise(b"A=1ELSE5'x"), b"A\xF1\x12:\xA1\x0E\x05\0:\x8F\xE4x");
    assert_eq!(relisted("A=1 ELSE B=1EQV2:ELSE:'it's"), "A=1 ELSE B=1EQV2:ELSE:'it's");
    assert_eq!(relisted("A=58ELSE"), "A=58ELSE", "58 is the code of a colon");
}

#[test]
fn line_numbers_follow_jumps_lists_ranges_and_erl() {
    let targets = |text: &str| -> Vec<u16> {
        Scanner::new(&tokenise(text.as_bytes()))
            .filter_map(|(_, piece)| match piece {
                Piece::LineNumber(number) => Some(number),
                _ => None,
            })
            .collect()
    };
    assert_eq!(targets("ON 1 GO TO 10, 20,,65529:A=4"), [10, 20, 65529]);
    assert_eq!(targets("IF ERL<>30 AND 1 THEN ?2 ELSE 40"), [30, 40]);
    assert_eq!(targets("LIST.-50:PRINT ERL,3:GOTO 65530"), [50]);
}

#[test]
fn text_is_kept_as_typed() {
    assert_eq!(
        relisted("?\"if 1\":data a,\"b:c\":rem 1.0"),
        "PRINT\"if 1\":DATA a,\"b:c\":REM 1.0"
    );
    assert_eq!(tokenise(b"\"\xB1\x0F"), b"\"\xB1\x0F");
    assert_eq!(tokenise(b"A\xB1\x0F"), b"A ");
}

#[test]
fn constants_list_with_their_types() {
    assert_eq!(
        relisted("1.0,32768,1.50,1e6,2#,1d20,&h0ff,&17"),
        "1!,32768!,1.5,1E+06,2#,1D+20,&HFF,&O17"
    );
    assert_eq!(relisted("&HFFFF AND &HF AND 1 0"), "&HFFFF AND &HF AND 10");
}

#[test]
fn a_seventh_digit_shows_only_in_an_exact_listing() {
    let tokens = tokenise(b"3.141593,1234567,1.5");
    assert_eq!(list(&tokens), b"3.14159,1.23457E+06,1.5");
    assert_eq!(list_exactly(&tokens), b"3.141593,1234567!,1.5");
}

#[test]
fn any_seven_digits_list_as_the_same_constant() {
    for digits in (1_000_001..10_000_000).step_by(3989).chain([7_041_489, 9_574_683]) {
        for point in 0..=7 {
            let mut text = digits.to_string();
            text.insert(point, '.');
            let tokens = tokenise(text.as_bytes());
            assert_eq!(tokenise(&list_exactly(&tokens)), tokens, "{text}");
        }
    }
}

#[test]
fn a_number_too_big_stays_as_digits() {
    assert_eq!(tokenise(b"1e+99+&H12345"), b"1E+99\xF3&H12345");
}

#[test]
fn sources_point_at_what_was_typed() {
    assert_eq!(tokenise_with_sources(b"IF 300\"a\"").1, [0, 2, 3, 3, 3, 6, 7, 8]);
}

#[test]
fn a_line_number_is_split_off_with_one_space() {
    assert_eq!(split_line_number(b" 10  END"), Ok(Some((10, &b" END"[..]))));
    assert_eq!(split_line_number(b"END"), Ok(None));
    assert_eq!(split_line_number(b"65530 END"), Err(Error::SYNTAX));
}

#[test]
fn the_scanner_steps_over_operands() {
    assert_eq!(Scanner::new(b"\x1C\x00\x22\x0F\x3A\0rest").end(), 5);
    assert_eq!(Scanner::new(b"\x1D\0\0").end(), 3);
}

/// A body as `LIST` would spell it, with commas where neighbours could run together.
fn listed_body() -> impl Strategy<Value = String> {
    let words = keywords::WORDS.iter().chain(function::WORDS).map(|&(_, word)| word.to_owned());
    let words: Vec<_> = words.filter(|word| !["REM", "'", "DATA"].contains(&&**word)).collect();
    let piece = prop_oneof![
        prop::sample::select(words),
        (0..=i16::MAX).prop_map(|value| value.to_string()),
        any::<u16>().prop_map(|value| format!("&H{value:X}")),
        "\\([1-9][0-9]{0,2}\\.[0-9]?[1-9]#?\\)",
        "[A-Z][0-9]?[$%!#]?",
        "\"[ !#-~]{0,8}\"",
        "DATA[ a-z0-9,]{0,8}:",
    ];
    (prop::collection::vec(piece, 0..12), "(:REM |')[ -~]{0,12}|")
        .prop_map(|(pieces, remark)| pieces.join(",") + &remark)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn listing_undoes_tokenising(text in listed_body()) {
        prop_assert_eq!(relisted(&text), text);
    }

    #[test]
    fn any_text_tokenises_to_one_whole_line(text in prop::collection::vec(any::<u8>(), 0..40)) {
        let (mut tokens, sources) = tokenise_with_sources(&text);
        prop_assert_eq!(sources.len(), tokens.len());
        tokens.push(0);
        prop_assert_eq!(Scanner::new(&tokens).end(), sources.len());
    }
}
