//! The machine as a filter: its output, its input, key scripts, the dump and how a run stops.

use crate::support::{Folder, Run, assert_refused, dumped, printed, screen};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};

/// A run that is still going, with standard input left open.
struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = folder.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn line(&mut self) -> String {
        self.lines.next().unwrap().unwrap()
    }

    #[cfg(unix)]
    fn interrupt(mut self) -> Option<i32> {
        let kill = format!("kill -INT {}", self.child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        let _open = self.child.stdin.take();
        self.child.wait().unwrap().code()
    }
}

/// The run of a listing, and its dump.
fn filter(listing: &str, options: &[&str], input: &str) -> (Run, Value) {
    let folder = Folder::with("p.bas", listing);
    let run = folder.run_with_input(&[&["p.bas", "--dump", "d"], options].concat(), input);
    (run, serde_json::from_slice(&folder.read("d")).unwrap())
}

#[test]
fn output_is_unwrapped_text_without_control_codes() {
    let listing = "10 PRINT CHR$(12)CHR$(27)\"[2J\"CHR$(7)STRING$(100,233):LOCATE 0,0:PRINT \"A\";";
    assert_eq!(printed(listing), format!("[2J{}\nA", "♥".repeat(100)));
}

#[test]
fn comma_zones_follow_the_width() {
    let lines = |width| printed(&format!("10 WIDTH {width}:PRINT 1,2,3,4")).lines().count();
    assert_eq!([40, 80].map(lines), [2, 1]);
}

#[test]
fn each_way_of_stopping_has_its_reason_and_status() {
    for (listing, stop, status, line) in [
        ("10 END", "end", 0, 10),
        ("10 A=1\n20 STOP", "break", 0, 20),
        ("10 GOTO 10", "time", 0, 10),
        ("10 INPUT A", "input", 0, 10),
        ("10 A=\n20 END", "error", 1, 10),
        ("10 DEF USR=&H1234:A=USR(0)", "error", 1, 10),
    ] {
        let (run, dump) = filter(listing, &["--seconds", "2"], "");
        assert_eq!(
            (&dump["stop"], run.status, &dump["line"]),
            (&json!(stop), status, &json!(line))
        );
        assert_eq!(dump["error"].is_string(), status == 1);
    }
}

#[test]
fn an_error_names_the_row_of_the_file() {
    let (run, dump) = filter("\n20 PRINT 1;2+)\n10 REM", &[], "");
    assert_eq!(run.stdout, " 1 ");
    assert_eq!(run.stderr.lines().next(), Some("p.bas:2: Syntax error in 20"));
    assert_eq!(dump["error"], "Syntax error in 20");
}

#[test]
fn a_missing_routine_is_dumped_as_the_screen_shows_it() {
    for (call, caller) in
        [("&H1234", ""), ("&HD000:POKE &HD000,&HC3:POKE &HD001,&H34:POKE &HD002,&H12", " for D000")]
    {
        let (run, dump) = filter(&format!("10 DEF USR={call}\n20 A=USR(0)"), &[], "");
        let message = format!("No ROM routine at 1234{caller} in 20");
        assert_eq!((screen(&dump)[0], dump["error"].as_str()), (&*message, Some(&*message)));
        assert_eq!(run.failure(1), format!("p.bas:2: {message}\n"));
    }
}

#[test]
fn a_program_too_big_to_load_is_called_so() {
    let listing: String = (1..3000).map(|line| format!("{line} PRINT \"HELLO\"\n")).collect();
    assert_refused(Folder::with("p.bas", listing).run(&["p.bas"]), "the program is too big");
}

#[test]
fn waiting_takes_the_script_and_then_standard_input() {
    let listing = "10 INPUT A$:INPUT B$:C$=INPUT$(2):D$=INKEY$:LINE INPUT E$:INPUT F$";
    let (run, dump) = filter(listing, &["--keys", r#"3:"one\n""#], "ｱ\r\nxylast");
    assert_eq!(run.success(), "? one\n? ｱ\nlast\n? ");
    let expected = json!({"A$": "one", "B$": "ｱ", "C$": "xy", "D$": "", "E$": "last"});
    assert_eq!((&dump["variables"], &dump["stop"]), (&expected, &json!("input")));
    assert!((3.0..3.2).contains(&dump["seconds"].as_f64().unwrap()), "{dump}");
}

#[test]
fn with_no_program_lines_are_typed_at_the_prompt() {
    let run = Folder::new().run_with_input(&[], "10 ?6*7\nRUN\n?1/0\n?2\n");
    assert_eq!(run.stdout, "10 ?6*7\nRUN\n 42 \n?1/0\n?2\n 2 \n");
    assert_eq!(run.failure(1), "nbasic: Division by zero\n");
    let (run, _) = filter("10 PRINT 1", &["--no-run"], "LIST\n");
    assert_eq!(run.success(), "LIST\n10 PRINT 1\n");
}

#[test]
fn keys_are_down_from_their_press_to_their_release() {
    // Counts frames while keypad 4, which the left arrow holds, and the space bar are down.
    let listing = "10 WAIT 64,32:WAIT 64,32,32:L=L-(INP(0)=239):S=S-(INP(9)=191):N=N+1:GOTO 10";
    let keys = "0.5:space, 1:+left, 1.8:-left";
    let dump = dumped(listing, &["--keys", keys, "--seconds", "2", "--turbo", "50"]);
    let frames = |name: &str| dump["variables"][name].as_f64().unwrap();
    assert!((frames("L!") - 0.4 * frames("N!")).abs() <= 1.5, "{dump}");
    assert!((frames("S!") - 0.05 * frames("N!")).abs() <= 1.5, "{dump}");
}

#[test]
fn polling_in_vain_is_given_up_unless_there_is_a_deadline() {
    let listing = "10 WAIT 9,64,64";
    let (run, dump) = filter(listing, &["--keys", "4.9:a"], " \n");
    assert!(run.failure(0).contains("still polling the keyboard 600 emulated seconds"));
    assert_eq!(
        (&dump["stop"], dump["seconds"].as_f64().unwrap().round()),
        (&json!("input"), 605.0)
    );
    assert_eq!(dumped(listing, &["--seconds", "700"])["seconds"], 700.0);
    assert_eq!(dumped("10 A$=INKEY$:FOR I=1 TO 1400:BEEP:NEXT", &[])["stop"], "end");
}

#[test]
fn the_dump_has_the_screen_and_the_variables() {
    let dump = dumped(
        "10 WIDTH 40,25:CONSOLE 0,25,0,1:PRINT CHR$(12):COLOR 2:LOCATE 0,3:PRINT \"●ｱ\"\n\
         20 SCALE%=10:X=.1:D#=-1.5:A$=\"HI\":DIM MP%(1,2),N$(1):MP%(1,2)=5:N$(1)=\"Z\":GOTO 30\n\
         30 GOTO 30",
        &["--seconds", "1.5"],
    );
    assert_eq!(dump["variables"], json!({"SC%": 10, "X!": 0.1, "D#": -1.5, "A$": "HI"}));
    assert_eq!(dump["arrays"], json!({"MP%": [[0, 0, 0], [0, 0, 5]], "N$": ["", "Z"]}));
    assert_eq!((screen(&dump)[3], &dump["seconds"]), (" ●ｱ", &json!(1.5)));
    assert_eq!(&dump["colours"][3].as_str().unwrap()[1..3], "22");
    for field in ["screen", "colours"] {
        let rows = dump[field].as_array().unwrap().iter();
        let widths: Vec<_> = rows.map(|row| row.as_str().unwrap().chars().count()).collect();
        assert_eq!(widths, [40; 25]);
    }
}

#[test]
fn turbo_speeds_the_cpu_alone_and_the_option_wins_over_the_remark() {
    let count = |remark, options: &[&str]| {
        let listing = format!("10 REM {remark}\n20 N=N+1:T$=TIME$:GOTO 20");
        let dump = dumped(&listing, &[&["--seconds", "2.5"], options].concat());
        assert_eq!(dump["variables"]["T$"], "00:00:02");
        dump["variables"]["N!"].as_f64().unwrap()
    };
    let plain = count("", &[]);
    assert_eq!((count("nbasic: turbo=4", &[]) / plain).round(), 4.0);
    assert_eq!((count("nbasic: turbo=4", &["--turbo", "2"]) / plain).round(), 2.0);
}

#[test]
fn speed_changes_no_result() {
    let folder = Folder::with("p.bas", "10 PRINT RND(1);INKEY$;TIME$;DATE$:BEEP 1:BEEP 0:GOTO 10");
    let results = |speed| {
        let outputs = ["--dump", "d", "--record", "g", "--audio", "w"];
        let call = ["p.bas", "--keys", "0.1:a", "--seconds", "0.3", "--speed", speed];
        (folder.run(&[&call[..], &outputs].concat()), ["d", "g", "w"].map(|name| folder.read(name)))
    };
    assert!(results("1.5") == results("max"));
}

#[test]
fn the_printer_goes_to_a_file_or_is_pointed_out() {
    let folder = Folder::with("p.bas", "10 LPRINT \"A\":BEEP:LPRINT \"B\"");
    assert_eq!(folder.run(&["p.bas"]).failure(0).matches("--printer FILE").count(), 1);
    assert_eq!(folder.run(&["p.bas", "--printer", "paper"]).failure(0), "");
    assert_eq!(folder.read("paper"), b"A\nB\n");
}

#[cfg(unix)]
#[test]
fn an_interrupt_stops_a_loop_or_a_wait_and_writes_the_outputs() {
    for rest in ["GOTO 20", "INPUT B"] {
        let folder = Folder::with("p.bas", format!("10 A=7:PRINT\n20 {rest}"));
        let mut running = Running::start(&folder, &["p.bas", "--dump", "d"]);
        running.line();
        assert_eq!(running.interrupt(), Some(0));
        let dump: Value = serde_json::from_slice(&folder.read("d")).unwrap();
        assert_eq!((&dump["stop"], &dump["variables"]["A!"]), (&json!("break"), &json!(7.0)));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let long: String = (1..4000).map(|line| format!("{line} REM {:100}X\n", "")).collect();
    for (command, listing) in [("run", "10 PRINT 1:GOTO 10"), ("list", &long)] {
        let folder = Folder::with("p.bas", listing);
        let mut running = Running::start(&folder, &[command, "p.bas"]);
        running.line();
        drop(running.lines);
        let output = running.child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[cfg(unix)]
#[test]
fn watching_runs_each_saved_version_that_loads() {
    let folder = Folder::with("p.bas", "10 PRINT 1");
    let mut running = Running::start(&folder, &["p.bas", "--watch"]);
    let mut messages = BufReader::new(running.child.stderr.take().unwrap()).lines();
    assert_eq!(running.line(), " 1 ");
    folder.write("p.bas", "10 PRINT 22:A$=INPUT$(1)");
    assert_eq!(running.line(), " 22 ");
    folder.write("p.bas", "10 END\nPRINT");
    assert!(messages.any(|message| message.unwrap().contains("p.bas:2: this line has no")));
    folder.write("p.bas", "10 PRINT 333");
    assert_eq!(running.line(), " 333 ");
    assert_eq!(running.interrupt(), Some(0));
}

#[test]
fn keys_that_were_taken_singly_leave_no_line_to_end() {
    let folder = Folder::with("p.bas", "10 B$=INPUT$(2):INPUT C:PRINT \"WENT ON\"");
    assert!(!folder.run_with_input(&["p.bas"], "AB").success().contains("WENT ON"));
}
