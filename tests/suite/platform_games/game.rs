//! Plays a game one frame at a time, and reads and replaces the pictures of its level.

use crate::support::Folder;
use nbasic::{Pc8001, Stop};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;
use std::time::Duration;

/// 256 lines of 250 ticks, at 3.9936 MHz. A game's frame is two of these: 31.2 a second.
pub const VIDEO_FRAME: Duration = Duration::from_nanos(16_025_641);

/// The line that gives a level's size. Its pictures follow, to the end of the listing.
const LEVEL: &str = "8990 DATA";

/// The keys that are held, by name.
pub type Keys = &'static [&'static str];

/// A running game, stopped between two of its frames.
#[derive(Clone)]
pub struct Game {
    pub machine: Pc8001,
    held: Keys,
    frames: f64,
}

impl Game {
    /// Runs `listing` until it has shown its first frame.
    pub fn start(listing: &str) -> Self {
        let machine = Pc8001::load(listing.as_bytes()).unwrap();
        let mut game = Self { machine, held: &[], frames: 0.0 };
        game.find_next_frame();
        assert!(game.machine.elapsed() < Duration::from_millis(300), "a slow start");
        game
    }

    /// Plays one frame with `keys` held, which must take exactly two frames of the video.
    pub fn frame(&mut self, keys: Keys) {
        self.hold(keys);
        self.run(2 * VIDEO_FRAME);
        self.frames += 1.0;
        assert_eq!(self.get("FC"), self.frames, "a frame was dropped");
    }

    pub fn play(&mut self, keys: Keys, frames: usize) {
        (0..frames).for_each(|_| self.frame(keys));
    }

    /// Taps space for a new game, whose level may take more than a frame to read.
    pub fn play_again(&mut self) {
        self.frame(&[]);
        self.hold(&["space"]);
        self.find_next_frame();
    }

    pub fn run(&mut self, duration: Duration) {
        assert_eq!(self.machine.run(duration), Stop::Time);
    }

    pub fn get(&mut self, expression: &str) -> f64 {
        self.machine.number(expression).unwrap()
    }

    pub fn set(&mut self, variable: &str, value: f64) {
        self.machine.assign(&format!("{variable}={value}")).unwrap();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.machine.screen().iter().any(|row| row.contains(text))
    }

    fn hold(&mut self, keys: Keys) {
        self.held.iter().for_each(|key| self.machine.release(key).unwrap());
        keys.iter().for_each(|key| self.machine.press(key).unwrap());
        self.held = keys;
    }

    fn find_next_frame(&mut self) {
        let found = (0..60).any(|_| {
            self.run(VIDEO_FRAME);
            self.get("FC") > self.frames
        });
        assert!(found, "no frame in a second");
        self.frames += 1.0;
        self.run(VIDEO_FRAME);
    }
}

/// The rows of a listing's level, from the top, with its parts joined side by side.
pub fn level(listing: &str, height: usize) -> Vec<String> {
    let (_, pictures) = listing.split_once(LEVEL).unwrap();
    let rows: Vec<&str> = pictures.lines().filter_map(|line| line.split('"').nth(1)).collect();
    let joined = |top| rows.iter().skip(top).step_by(height).map(|row| format!("{row:.<64}"));
    (0..height).map(|top| joined(top).collect()).collect()
}

/// `listing` as a reader would edit it, with a level of their own.
pub fn with_level(listing: &str, size: &str, rows: &[&str]) -> String {
    let (program, _) = listing.split_once(LEVEL).unwrap();
    let data = (9000..).zip(rows).map(|(number, row)| format!("{number} DATA \"{row}\"\n"));
    format!("{program}{LEVEL} {size}\n{}", data.collect::<String>())
}

/// Keys for `frames` frames, each of `choices` held for up to 15. They are the same in every run.
pub fn random_keys(choices: &'static [Keys], frames: usize) -> Vec<Keys> {
    let holds = prop::collection::vec((prop::sample::select(choices), 1..16_usize), frames);
    let holds = holds.new_tree(&mut TestRunner::deterministic()).unwrap().current();
    holds.into_iter().flat_map(|(keys, length)| vec![keys; length]).take(frames).collect()
}

/// The variables of a built-in game after `seconds` of a key script, through the real binary.
pub fn after_script(name: &str, script: &str, seconds: u32) -> Value {
    let arguments = [name, "--keys", "@keys", "--seconds", &seconds.to_string()];
    let dump = Folder::with("keys", script).dump(&arguments);
    assert_eq!(dump["stop"], "time");
    let frames = dump["variables"]["FC!"].as_f64().unwrap();
    assert!((30.0..31.25).contains(&(frames / f64::from(seconds))), "{frames} frames");
    dump["variables"].clone()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 1e-3, "{value} is not {expected}");
}
