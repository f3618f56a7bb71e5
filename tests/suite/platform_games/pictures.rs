//! What the games show and sound.

use super::game::{Game, VIDEO_FRAME};
use super::{DASH, JUMP, RUNNER};
use crate::support::Folder;
use nbasic::Pc8001;
use std::time::Duration;

const WHITE: u8 = 7;

/// The colour of a semigraphic dot, counted from below the score's row.
fn dot(pixels: &[u8], x: usize, y: usize) -> u8 {
    pixels[(y + 4) * 2 * Pc8001::WIDTH + x * 4]
}

#[test]
fn at_any_moment_the_screen_holds_one_whole_frame_of_23_rows() {
    for listing in [JUMP, DASH, RUNNER] {
        let mut game = Game::start(listing);
        game.play(&["right", "space", "up"], 5);
        let mut seen = vec![game.machine.screen()];
        let (end, mut line) = (game.machine.elapsed() + 2 * VIDEO_FRAME, None);
        while game.machine.elapsed() < end {
            game.run(Duration::from_micros(10));
            if line != game.machine.line() {
                line = game.machine.line();
                seen.push(game.machine.screen());
            }
        }
        assert!(seen.len() > 20);
        seen.dedup();
        assert_eq!(seen.len(), 2);
        assert!(seen[1][23..].iter().all(|row| row.trim().is_empty()));
    }
}

#[test]
fn the_figure_stands_on_the_ground_and_faces_the_way_it_last_went() {
    for listing in [JUMP, DASH] {
        let mut game = Game::start(listing);
        let mut figure = |keys| {
            game.frame(keys);
            let (left, pixels) =
                ((game.get("X") / 4.0).round() as usize - 4, game.machine.pixels());
            // The ground is two tiles of 8 dots, at the foot of 88.
            let row = |y| (left..left + 8).map(|x| dot(&pixels, x, y) == WHITE).collect();
            (72 - 13..72).map(row).collect::<Vec<Vec<bool>>>()
        };
        let (right, mut mirrored) = (figure(&[]), figure(&["left"]));
        assert!(right.iter().all(|row| row.contains(&true)) && right != mirrored);
        mirrored.iter_mut().for_each(|row| row.reverse());
        assert_eq!(right, mirrored);
    }
}

#[test]
fn the_camera_follows_the_player_dot_by_dot() {
    for (listing, place) in [(JUMP, 64), (DASH, 44)] {
        let mut game = Game::start(listing);
        for x in 100..104 {
            game.set("X", f64::from(4 * x as u16));
            game.frame(&[]);
            // The last of each tile's 8 dots is a gap.
            let pixels = game.machine.pixels();
            for across in 0..160 {
                assert_eq!(dot(&pixels, across, 72) == 0, (x - place + across) % 8 == 7);
            }
        }
    }
}

#[test]
fn a_jump_makes_a_sound_that_ends() {
    for name in ["jump", "dash", "runner"] {
        let folder = Folder::new();
        let keys = "0.5:up, 0.5:space";
        folder.run(&[name, "--keys", keys, "--seconds", "1", "--audio", "a.wav"]).success();
        let sound = hound::WavReader::open(folder.path("a.wav")).unwrap();
        let samples: Vec<i16> = sound.into_samples().map(Result::unwrap).collect();
        let loud = |part: &[i16]| part.iter().any(|sample| sample.unsigned_abs() > 500);
        let quarters: Vec<bool> = samples.chunks_exact(samples.len() / 4).map(loud).collect();
        assert_eq!(quarters, [false, false, true, false], "{name}");
    }
}
