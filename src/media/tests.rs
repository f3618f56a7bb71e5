//! Round trips through the formats, and telling them apart.

use super::listing::Encoding;
use super::*;
use crate::basic::{Line, Program, tape, token};
use crate::testing::{program, seeded};
use proptest::prelude::*;

fn format_of(bytes: &[u8]) -> Result<Format, String> {
    Format::of_content(bytes, false).map_err(|error| error.to_string())
}

fn read_program(bytes: &[u8], encoding: Option<Encoding>) -> Program {
    let choice = Document::read("a", bytes, encoding).unwrap().choose(None).unwrap();
    assert_eq!(choice.damage, None);
    choice.source.unwrap().program()
}

#[test]
fn formats_are_known_by_their_content() {
    let sample = program("10 A=0\n20 END");
    let cmt = Cassette::of_program("A", &sample).bytes;
    assert_eq!(format_of(&cmt), Ok(Format::Cmt));
    assert_eq!(format_of(&[b"junk\n\0", &cmt[..]].concat()), Ok(Format::Cmt));
    let short = Cassette::of_program("X", &program("10 END")).bytes;
    for junk in [0xD3, 0, b':'] {
        assert_eq!(format_of(&[&[junk], &short[..]].concat()), Ok(Format::Cmt));
    }
    assert_eq!(format_of(&tape::data_record(b"1")), Ok(Format::Cmt));
    assert_eq!(format_of(&t88::write(&cmt)), Ok(Format::T88));
    assert_eq!(
        format_of(&[b"10 REM", &[0xD3; 12][..], &[0x9C; 6], b"\r\n"].concat()),
        Ok(Format::Listing)
    );
    assert!(format_of(b"\x7FELF\x02\x01\x01\0\0\0\0").unwrap_err().starts_with("not a program"));
    let chance_header = [&[0; 1000][..], b":\xC0\0\x40:\x01AB"].concat();
    assert!(format_of(&chance_header).unwrap_err().starts_with("not a program"));
    assert!(format_of(b"PK\x03\x04\0").unwrap_err().contains("unpack"));
    for base in [Program::BASE, 0xC021, 0x9A40] {
        assert_eq!(read_program(&[&sample.image(base), &b"junk"[..]].concat(), None), sample);
    }
}

#[test]
fn the_default_file_is_the_newest_version_of_the_first_program() {
    let saved = |name| Cassette::of_program(name, &program("1 END")).bytes;
    let code = tape::code_file(0xC000, &[0]);
    let cassette =
        Cassette::new([code.clone(), saved("ゲーム"), saved("LONGNAME"), saved("ｹﾞｰﾑ")].concat());
    let choose = |name| cassette.choose(name).map_err(|error| error.to_string());
    assert_eq!(
        [None, Some("#2"), Some("LONGNAME")].map(choose),
        [3, 1, 2].map(|index| Ok(Some(index)))
    );
    for name in ["#0", "#5", "longna"] {
        let error = choose(Some(name)).unwrap_err();
        assert!(
            error.ends_with("#1 (machine code), #2 \"ｹﾞｰﾑ\", #3 \"LONGNA\", #4 \"ｹﾞｰﾑ\""),
            "{error}"
        );
    }
    assert_eq!(Cassette::new(code).choose(None).unwrap(), None);
}

/// Programs whose strings, `DATA` and remarks hold any bytes that can stand there.
fn programs() -> impl Strategy<Value = Program> {
    let text = |excluded: &'static [u8]| {
        let part = prop_oneof![
            20 => (1..=u8::MAX).prop_map(|code| vec![code]),
            1 => Just(b"???[0x41]???".to_vec()),
            1 => Just(vec![0xD3; 10]),
        ];
        prop::collection::vec(part, 0..24).prop_map(move |parts| {
            parts.concat().into_iter().filter(|code| !excluded.contains(code)).collect::<Vec<_>>()
        })
    };
    let body = (any::<u16>(), text(b"\""), text(b"\":"), text(b"")).prop_map(
        |(n, string, data, remark)| {
            let start = format!("IFA={n}THEN{}ELSE?\"", n / 2);
            token::tokenise(
                &[start.as_bytes(), &string, b"\":DATA", &data, b":REM ", &remark].concat(),
            )
        },
    );
    prop::collection::btree_map(0..=Line::HIGHEST_NUMBER, body, 1..6).prop_map(|lines| {
        lines.into_iter().map(|(number, tokens)| Line { number, tokens }).collect()
    })
}

/// Tapes with files of every kind, and stray zeros between them.
pub fn tapes() -> impl Strategy<Value = Vec<u8>> {
    let file =
        prop_oneof![
            ("[A-Za-z]{1,6}", programs())
                .prop_map(|(name, program)| Cassette::of_program(&name, &program).bytes),
            (any::<u16>(), prop::collection::vec(any::<u8>(), 1..300))
                .prop_map(|(address, bytes)| [tape::code_file(address, &bytes), vec![0]].concat()),
            "[ -~]{0,20}".prop_map(|text| tape::data_record(text.as_bytes())),
        ];
    prop::collection::vec(file, 1..4).prop_map(|files| files.concat())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_byte_survives_tape_to_listing_to_tape(program in programs()) {
        let cmt = Cassette::of_program("A", &program).bytes;
        let from_tape = read_program(&cmt, None);
        prop_assert_eq!(&read_program(listing::write(&from_tape).as_bytes(), None), &program);
        for label in ["pc8001", "shift_jis", "euc-jp"] {
            let encoding = label.parse().unwrap();
            let file = listing::write_as(&from_tape, encoding).unwrap();
            prop_assert_eq!(&read_program(&file, Some(encoding)), &program, "{}", label);
        }
    }

    #[test]
    fn every_file_survives_a_t88(tape in tapes()) {
        prop_assert_eq!(t88::read(&t88::write(&tape)), (tape, None));
    }
}
