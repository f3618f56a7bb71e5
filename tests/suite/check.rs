//! `nbasic check`, and the explanation that follows an error in a run.

use crate::support::Folder;
use serde_json::{Value, json};
use std::fs;

#[test]
fn the_programs_that_we_ship_have_no_findings() {
    let programs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap();
    let paths: Vec<_> = programs.map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 3);
    let output = Folder::new().command(&["check"]).args(paths).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!((said.as_str(), output.status.code()), ("", Some(0)));
}

#[test]
fn a_finding_shows_the_row_as_typed_with_a_mark_and_advice() {
    let folder = Folder::with("a.bas", "\r\n  20 ?\"ガ\":\tscore=0\r\n10 END\r\n10 REM\r\n");
    let run = folder.run(&["check", "a.bas"]);
    let expected = r#"a.bas:2:12: error: Syntax error: the name SCORE contains the keyword OR
    20 ?"ガ": score=0
              ^^^^^
  N-BASIC finds keywords even inside names, and reads SC OR E. Rename it.
a.bas:3:1: warning: line number 10 is repeated in row 4, so this line is lost
  10 END
  ^^
"#;
    assert!(run.stdout.starts_with(expected), "{}", run.stdout);
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
}

#[test]
fn a_long_row_is_cut_around_the_mark_and_control_codes_are_harmless() {
    let listing = format!("10 PRINT\"\x1B[2J\"{0}:A=){0}", ":B=1".repeat(25));
    let report = Folder::with("a.bas", listing).run(&["check", "a.bas"]).stdout;
    let [heading, row, mark, _] = report.lines().collect::<Vec<_>>()[..] else {
        panic!("{report}")
    };
    assert!(heading.starts_with("a.bas:1:118: error"), "{heading}");
    assert!(row.starts_with("  ...") && row.ends_with("...") && row.len() <= 80, "{row}");
    assert_eq!(row.find(')'), mark.find('^'));
    let report = Folder::with("a.bas", "10 PRINT\"\x1B[2J\")").run(&["check", "a.bas"]).stdout;
    assert!(report.contains("␛[2J") && !report.contains('\x1B'), "{report}");
}

#[test]
fn json_keeps_a_file_s_name_without_its_raw_control_codes() {
    let name = "a\u{9B}.bas";
    let json = Folder::with(name, "10 A=").run(&["check", "--json", name]).stdout;
    assert!(json.contains(r#""a\u009b.bas""#), "{json}");
}

#[test]
fn warnings_alone_succeed_and_a_missing_file_does_not_hide_the_others() {
    let folder = Folder::with("a.bas", "10 PRINT O");
    assert!(folder.run(&["check", "a.bas"]).success().starts_with("a.bas:1:10: warning: O is"));
    let run = folder.run(&["check", "--json", "missing.bas", "a.bas"]);
    assert_eq!((run.status, run.stderr.as_str()), (2, "nbasic: missing.bas: no such file\n"));
    assert_eq!(
        serde_json::from_str::<Value>(&run.stdout).unwrap(),
        json!([{
            "file": "a.bas", "row": 1, "column": 10, "end_column": 11, "line": 10,
            "severity": "warning", "message": "O is read but never set",
            "advice": "It is always 0. Did you mean the number 0?",
        }])
    );
    assert_eq!(folder.run(&["check", "--json", "block3"]).success(), "[]\n");
}

#[test]
fn columns_count_characters_in_any_encoding_and_a_tape_is_its_listing() {
    let folder = Folder::with("a.bas", b"10 REM \x93\xFA\x96\x7B\n20 ?\"\x83\x41\":GOTO 5");
    let heading =
        |arguments: &[&str]| folder.run(arguments).stdout.split(' ').next().map(String::from);
    assert_eq!(heading(&["check", "a.bas", "--encoding", "shift_jis"]).unwrap(), "a.bas:2:14:");
    folder.run(&["convert", "a.bas", "a.cmt", "--encoding", "shift_jis"]).success();
    assert_eq!(heading(&["check", "a.cmt"]).unwrap(), "a.cmt:2:18:");
}

#[test]
fn a_run_that_fails_is_explained_below_the_machines_own_message() {
    let run = Folder::with("a.bas", "10 PRINT 1\n20 CLS\n30 )").run(&["a.bas"]);
    assert_eq!(run.stdout, " 1 \n");
    let expected = "\
a.bas:2: Syntax error in 20
  20 CLS
     ^^^
  CLS is from a later BASIC; N-BASIC lacks it. Clear the screen with PRINT CHR$(12);
";
    assert_eq!(run.failure(1), expected);
}

#[test]
fn only_what_caused_the_error_is_offered_as_its_cause() {
    let stderr = Folder::with("a.bas", "10 PRINT 1/0:CLS").run(&["a.bas"]).failure(1);
    assert_eq!(stderr, "a.bas:1: Division by zero in 10\n");
    let typed = Folder::new().run_with_input(&["--headless"], "10 goto 5\nrun\n").stderr;
    assert!(typed.contains("  10 GOTO 5\n          ^\n  There is no line 5."), "{typed}");
}

#[cfg(unix)]
#[test]
fn in_play_the_explanation_stands_below_the_machines_screen() {
    let folder = Folder::with("a.bas", "10 GOTO 5");
    let pty = crate::pty::Pty::start(folder.root(), &["a.bas", "--terminal"]);
    pty.wait_for("Undefined line number in 10. There is no line 5.");
}
