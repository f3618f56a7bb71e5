//! Playing in a window, under Xvfb with xdotool. Where those are not installed, nothing is tested.

use crate::dap::Editor;
use crate::pty::{Pty, eventually};
use crate::support::Folder;
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// An X server of the test's own, whose one screen is a file.
struct Desktop {
    server: Child,
    display: String,
    folder: Folder,
}

/// Just large enough for a window at its smallest scale, which then fills it.
const WIDTH: usize = 640;
const HEIGHT: usize = 432;

impl Desktop {
    fn start() -> Option<Self> {
        let folder = Folder::new();
        Command::new("xdotool").arg("version").output().ok()?;
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
            .arg(format!("{WIDTH}x{HEIGHT}x24"))
            .arg("-fbdir")
            .arg(folder.root())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Some(Self { server, display: format!(":{}", number.trim()), folder })
    }

    /// Starts `nbasic`, and gives the focus to its window, which must be called `title`.
    fn open(&self, title: &str, arguments: &[&str]) -> Pty {
        let pty = Pty::start_with(self.folder.root(), arguments, (80, 24), Some(&self.display));
        self.focus(title);
        pty
    }

    fn focus(&self, title: &str) {
        let focus = ["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"];
        eventually(|| self.xdotool(&focus).then_some(())).expect("no window");
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        let mut command = Command::new("xdotool");
        command.args(arguments).env("DISPLAY", &self.display).output().unwrap().status.success()
    }

    /// The screen, line by line, as 0xRRGGBB.
    fn pixels(&self) -> Vec<u32> {
        let file = self.folder.read("Xvfb_screen0");
        let pixels = file[file.len() - 4 * WIDTH * HEIGHT..].chunks_exact(4);
        pixels.map(|pixel| u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0])).collect()
    }

    /// Waits until the pixel in the middle of the machine's screen has `colour`.
    #[track_caller]
    fn wait_for_colour(&self, colour: u32) {
        let shown = || (self.pixels()[200 * WIDTH + WIDTH / 2] == colour).then_some(());
        assert!(eventually(shown).is_some(), "never saw {colour:06X}");
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked politely, the server removes its lock file and its socket.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}

/// A patch in the middle is blue, then green while space is down, then red.
const TRAFFIC_LIGHT: &str = r#"
10 WIDTH 80,25:CONSOLE ,,0,1:PRINT CHR$(12)
20 C=1:GOSUB 60:WAIT 9,64,64
30 C=4:GOSUB 60:WAIT 9,64
40 C=2:GOSUB 60
50 GOTO 50
60 LINE(78,48)-(83,51),PSET,C,BF:RETURN
"#;

#[test]
fn breakout_is_served_steered_and_left() {
    let Some(desktop) = Desktop::start() else { return };
    let mut pty = desktop.open("breakout", &["breakout"]);
    // A cell is 16 dots square, and column 0 is the second on the screen.
    let wait_for = |what: &str, colour: u32, columns: std::ops::Range<usize>, row: usize| {
        let shown = || {
            let pixels = desktop.pixels();
            columns
                .clone()
                .find(|column| pixels[(row * 16 + 6) * WIDTH + column * 16 + 24] == colour)
        };
        assert!(eventually(shown).is_some(), "never saw {what}");
    };
    wait_for("the title", 0xFF0000, 4..5, 4);
    desktop.xdotool(&["key", "space"]);
    wait_for("the ball", 0xFFFFFF, 14..15, 21);
    desktop.xdotool(&["key", "space"]);
    wait_for("the first block gone", 0x000000, 26..27, 8);
    desktop.xdotool(&["keydown", "Left"]);
    wait_for("the paddle at the wall", 0xFFFF00, 2..3, 22);
    desktop.xdotool(&["keyup", "Left", "key", "ctrl+q"]);
    assert_eq!(pty.wait_for_exit(), 0);
}

#[test]
fn a_tap_shorter_than_a_frame_is_seen() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.folder.write("light.bas", TRAFFIC_LIGHT);
    let _pty = desktop.open("light", &["light.bas"]);
    desktop.wait_for_colour(0x0000FF);
    desktop.xdotool(&["key", "--delay", "0", "space"]);
    desktop.wait_for_colour(0xFF0000);
}

#[test]
fn keys_are_released_when_the_focus_goes() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.folder.write("light.bas", TRAFFIC_LIGHT);
    let _pty = desktop.open("light", &["light.bas", "--window"]);
    desktop.wait_for_colour(0x0000FF);
    desktop.xdotool(&["keydown", "space"]);
    desktop.wait_for_colour(0x00FF00);
    desktop.xdotool(&["windowfocus", "0"]);
    desktop.wait_for_colour(0xFF0000);
}

#[test]
fn the_debugger_s_window_has_the_keys_and_goes_back_in_time() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.folder.write("light.bas", TRAFFIC_LIGHT);
    let mut pty = desktop.open("light", &["debug", "light.bas", "--window"]);
    pty.wait_for("stopped at 10:1");
    pty.send(":break 40\rcontinue\r");
    desktop.wait_for_colour(0x0000FF);
    desktop.xdotool(&["key", "space"]);
    pty.wait_for("stopped at 40:1");
    desktop.wait_for_colour(0x00FF00);
    pty.send(":break 30\rreverse-continue\r");
    desktop.wait_for_colour(0x0000FF);
}

#[test]
fn f8_in_the_window_opens_the_debugger_in_the_terminal() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.folder.write("light.bas", TRAFFIC_LIGHT);
    let mut pty = desktop.open("light", &["light.bas"]);
    desktop.wait_for_colour(0x0000FF);
    desktop.xdotool(&["key", "F8"]);
    // The patch shows while its statement is still taking its time, so the stop is in 60 or 20.
    pty.wait_for("stopped at");
    pty.send(":why C\r");
    pty.wait_for("changed at 20:1");
    pty.send("q");
    assert!(eventually(|| pty.is_restored().then_some(())).is_some());
    desktop.xdotool(&["key", "space"]);
    desktop.wait_for_colour(0xFF0000);
}

#[test]
fn typed_work_is_recovered_when_the_display_goes() {
    let Some(desktop) = Desktop::start() else { return };
    let mut pty = desktop.open("nbasic", &[]);
    desktop.xdotool(&["type", "10 REM WORK\nCONSOLE,,0,1:LINE(0,0)-(79,70),PSET,4,BF\n"]);
    desktop.wait_for_colour(0x00FF00);
    desktop.xdotool(&["search", "--name", "nbasic", "windowkill"]);
    pty.wait_for("nbasic-recovery.bas");
    pty.wait_for_exit();
    assert_eq!(desktop.folder.read("nbasic-recovery.bas"), b"10 REM WORK\n");
}

#[test]
fn what_is_typed_on_a_us_keyboard_can_be_saved() {
    type_and_save("us");
}

#[test]
fn what_is_typed_on_a_jis_keyboard_can_be_saved() {
    type_and_save("jp");
}

fn type_and_save(layout: &str) {
    let Some(desktop) = Desktop::start() else { return };
    // The server gives xdotool's keyboard its layout when that is first used.
    desktop.xdotool(&["key", "shift"]);
    let Ok(status) =
        Command::new("setxkbmap").args(["-display", &desktop.display, layout]).status()
    else {
        return;
    };
    assert!(status.success());
    let mut pty = desktop.open("nbasic", &["--window"]);
    desktop.xdotool(&[
        "type",
        "10 print \"All: (1+1)*2=4 @[^]\"\nconsole,,,1:width80,25:line(78,48)-(83,51),pset,2,bf\n",
    ]);
    desktop.wait_for_colour(0xFF0000);
    desktop.xdotool(&["key", "ctrl+q", "s", "Return"]);
    assert_eq!(pty.wait_for_exit(), 0);
    assert_eq!(desktop.folder.read("program.bas"), b"10 PRINT \"All: (1+1)*2=4 @[^]\"\n");
}

#[test]
fn a_program_that_an_editor_debugs_is_played_in_a_window() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.folder.write("light.bas", TRAFFIC_LIGHT);
    let mut command = desktop.folder.command(&["dap"]);
    command.env("DISPLAY", &desktop.display);
    let mut editor = Editor::start(command, json!({}));
    let (source, third) = (json!({ "path": "light.bas" }), json!([{ "line": 5 }]));
    editor.ask("setBreakpoints", json!({ "source": source, "breakpoints": third }));
    editor.begin(json!({ "program": "light.bas", "args": ["--mute"] }));
    desktop.focus("light");
    desktop.wait_for_colour(0x0000FF);
    desktop.xdotool(&["keydown", "space"]);
    desktop.wait_for_colour(0x00FF00);
    desktop.xdotool(&["keyup", "space"]);
    assert_eq!(editor.event("stopped")["reason"], "breakpoint");
    editor.console("why C");
    editor.console("there");
    editor.event("stopped");
    desktop.wait_for_colour(0x0000FF);
    desktop.xdotool(&["key", "ctrl+q"]);
    assert_eq!(editor.finish(), 0);
}
