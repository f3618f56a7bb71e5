//! The games in a terminal that reports no key releases and repeats only the last key.
//!
//! Lines added to a game report each flight in the score's row, and change none of its variables.

use super::game::with_level;
use super::{DASH, JUMP, RUNNER};
use crate::pty::{Pty, RIGHT, UP};
use crate::terminal::playing;
use std::thread::sleep;
use std::time::Duration;

/// Z1 counts the landings. Z2 is the last flight's height and Z3 its length; Z4 is its most jumps.
const REPORTER: &str = r#"
221 IF GR<>0 THEN 224
222 IF ABS(Y-ZY)>ZH THEN ZH=ABS(Y-ZY)
223 ZJ=JC:GOTO 226
224 IF ZH>0 THEN Z1=Z1+1:Z2=INT(ZH):Z3=INT(X-ZX):Z4=ZJ:ZH=0
225 ZX=X:ZY=Y
226 MID$(R$(0),30)="<"+STR$(Z1)+STR$(Z2)+STR$(Z3)+STR$(Z4)+STR$(INT(VX*100))+STR$(INT(X))+">"
"#;

#[derive(Clone, Copy, Debug)]
struct Report {
    landings: u32,
    height: u32,
    length: u32,
    jumps: u32,
    /// In hundredths.
    speed: u32,
    x: u32,
}

#[track_caller]
fn report(pty: &Pty, wanted: impl Fn(Report) -> bool) -> Report {
    pty.wait("the report", |screen| {
        let text = screen.contents();
        let (words, _) = text.split_once('<')?.1.split_once('>')?;
        let numbers: Option<Vec<u32>> =
            words.split_whitespace().map(|word| word.parse().ok()).collect();
        let [landings, height, length, jumps, speed, x] = numbers?.try_into().ok()?;
        Some(Report { landings, height, length, jumps, speed, x }).filter(|&seen| wanted(seen))
    })
}

fn landing(pty: &Pty) -> Report {
    report(pty, |seen| seen.landings > 0)
}

/// `runner` with no holes, so that however late a tap comes, it ends in a landing.
fn level_runner() -> String {
    with_level(RUNNER, "1", &["", "", "", "", "", "", &"=".repeat(64)])
}

/// A busy host can hold up keys until they mean something else, so a move gets several goes.
#[track_caller]
fn can_be_done(listing: &str, play: impl Fn(&mut Pty) -> Report, is_done: impl Fn(Report) -> bool) {
    let (before, after) = listing.split_once("\n230 ").unwrap();
    let listing = format!("{before}{REPORTER}230 {after}");
    let mut failures = Vec::new();
    while failures.len() < 10 {
        let (_folder, mut pty) = playing(&listing, &["--mute"]);
        report(&pty, |_| true);
        match play(&mut pty) {
            seen if is_done(seen) => return,
            seen => failures.push(seen),
        }
    }
    panic!("{failures:#?}");
}

#[test]
fn a_running_jump_keeps_its_speed_after_right_stops_repeating() {
    let play = |pty: &mut Pty| {
        pty.hold(RIGHT, Duration::from_millis(1600));
        pty.hold(UP, Duration::from_millis(400));
        landing(pty)
    };
    // A full jump is 162 high and 30 frames long, at 6 a frame.
    can_be_done(DASH, play, |seen| (seen.height, seen.length) == (162, 180));
}

#[test]
fn a_jump_in_the_pause_before_the_first_repeat_goes_forward() {
    let play = |pty: &mut Pty| {
        pty.hold(RIGHT, Duration::from_millis(300));
        pty.send(UP);
        landing(pty)
    };
    // 0.2 + 0.4 + ... + 6 is 93.
    can_be_done(JUMP, play, |seen| seen.height == 162 && seen.length >= 90);
}

#[test]
fn space_right_and_up_together_are_a_dashing_jump() {
    let play = |pty: &mut Pty| {
        pty.hold(" ", Duration::from_millis(100));
        pty.hold(RIGHT, Duration::from_millis(1400));
        pty.send(UP);
        landing(pty)
    };
    can_be_done(DASH, play, |seen| (seen.height, seen.speed) == (162, 1000));
}

#[test]
fn a_tap_of_up_is_a_short_hop() {
    let play = |pty: &mut Pty| {
        pty.send(UP);
        landing(pty)
    };
    can_be_done(JUMP, play, |seen| seen.height <= 90 && seen.length == 0);
}

#[test]
fn letting_go_of_right_stops_within_two_tiles() {
    let play = |pty: &mut Pty| {
        pty.hold(RIGHT, Duration::from_millis(1600));
        let running = report(pty, |_| true);
        let stopped = report(pty, |seen| seen.speed == 0);
        Report { length: stopped.x - running.x, ..running }
    };
    can_be_done(JUMP, play, |seen| seen.speed == 600 && seen.length <= 64);
}

#[test]
fn two_taps_of_space_are_a_double_jump() {
    let play = |pty: &mut Pty| {
        pty.send(" ");
        sleep(Duration::from_millis(400));
        pty.send(" ");
        landing(pty)
    };
    can_be_done(&level_runner(), play, |seen| seen.jumps == 2 && seen.height > 200);
}

#[test]
fn holding_space_is_one_jump() {
    let play = |pty: &mut Pty| {
        pty.hold(" ", Duration::from_millis(1200));
        landing(pty)
    };
    can_be_done(&level_runner(), play, |seen| (seen.jumps, seen.height) == (1, 127));
}
