//! `runner`. Every frame is compared with the rules; the figures here are arithmetic.

use super::RUNNER;
use super::game::{Keys, after_script, assert_near, random_keys, with_level};
use super::runner_rules::{Ball, Checked, HIGHEST, RADIUS, THICKNESS};

const NONE: Keys = &[];
const SPACE: Keys = &["space"];
const LONG: &str = "========================================";

fn with_rows(rows: [&str; 7]) -> Checked {
    Checked::start(&with_level(RUNNER, "1", &rows))
}

fn top_of_row(row: u8) -> f64 {
    HIGHEST + f64::from(row) * THICKNESS
}

fn highest(flight: &[Ball]) -> f64 {
    flight.iter().map(Ball::bottom).fold(f64::INFINITY, f64::min)
}

#[test]
fn five_seconds_are_level_then_the_first_hole_ends_the_game_and_a_tap_starts_another() {
    let mut game = Checked::start(RUNNER);
    let ground = game.ball.y;
    assert!(game.play(NONE, 156).iter().all(|ball| ball.stands && ball.y == ground));
    assert!((0..200).any(|_| game.frame(NONE).y > ground && game.is_lost()));
    let distance = (game.ball.x / 10.0).floor();
    assert!(game.game.shows("S P L A S H") && game.game.shows(&format!("DISTANCE {distance} ")));
    game.play_again();
    assert_eq!(game.frame(SPACE).y, ground);
    assert_eq!(["SC", "HS"].map(|name| game.game.get(name)), [1.0, distance]);
}

#[test]
fn holding_space_is_one_jump() {
    let mut game = Checked::start(RUNNER);
    let ground = game.ball.bottom();
    let flight = game.play(SPACE, 60);
    // 5 + 4.9 + ... + 0.1
    assert!((ground - highest(&flight) - 127.5).abs() < 0.01);
    assert!(flight[52..].iter().all(|ball| ball.stands));
}

#[test]
fn there_is_a_second_jump_but_no_third() {
    let mut game = Checked::start(RUNNER);
    let taps = [SPACE, NONE, SPACE, NONE, SPACE].map(|keys| game.frame(keys));
    assert_eq!(taps.map(|ball| ball.jumps), [1, 1, 2, 2, 2]);
    for (ball, speed) in taps.iter().zip([-4.8, -4.6, -9.4, -9.2, -9.0]) {
        assert_near(ball.vy, speed);
    }
    assert!((0..110).any(|_| game.frame(NONE).stands));
    assert_near(game.frame(SPACE).vy, -4.8);
}

#[test]
fn the_highest_double_jump_stays_on_the_screen_and_lands_on_the_lowest_row() {
    let mut game = with_rows(["======", "", "", "", "", "", &format!(".{LONG}")]);
    game.play(SPACE, 1);
    game.play(NONE, 1);
    // 5 + 4.9 + 4.8 + 4.7, then 9.6 + 9.5 + ... + 0.1
    assert!((HIGHEST - highest(&game.play(SPACE, 48)) - 485.0).abs() < 0.01);
    assert!(game.ball.y - RADIUS >= 0.0);
    let ball_cells = |row: &str| row.chars().skip(12).take(4).filter(|&cell| cell != ' ').count();
    assert!(game.game.machine.screen()[1..3].iter().all(|row| ball_cells(row) >= 3));
    assert!((0..70).any(|_| game.frame(NONE).stands));
    assert_eq!(game.ball.bottom(), top_of_row(6));
}

#[test]
fn a_platform_is_not_landed_on_from_below() {
    // A jump of 127.5 brings the ball into a platform 160 up, but not to its middle.
    let mut game = with_rows(["", "", &format!(".{LONG}"), "", "", "", LONG]);
    let flight = game.play(SPACE, 52);
    assert!((top_of_row(2) + THICKNESS / 2.0..top_of_row(3)).contains(&highest(&flight)));
    assert!(flight[..49].iter().all(|ball| !ball.stands));
    assert_eq!(game.ball.bottom(), top_of_row(6));
}

#[test]
fn the_ball_rides_a_lift_up_and_down_and_jumps_from_it() {
    let mut game = with_rows(["", "", "", "", "", "", &"^".repeat(40)]);
    for (frame, ball) in (2..).zip(game.play(NONE, 59)) {
        assert_eq!((ball.bottom(), ball.vy), (top_of_row(6) - f64::from(2 * frame), 0.0));
    }
    // The lift sinks by 1 a step, and the ball by 0, 0.1, 0.2 ... so it lags by at most 5.5.
    for (frame, ball) in (1..).zip(game.play(NONE, 55)) {
        let lag = top_of_row(3) + f64::from(2 * frame) - ball.bottom();
        assert!((0.0..5.51).contains(&lag) && ball.jumps == 0, "{ball:?}");
    }
    assert!(game.frame(SPACE).vy < -2.5);
}

#[test]
fn a_key_script_runs_for_a_minute() {
    let variables = after_script("runner", include_str!("runner.keys"), 60);
    // Two steps of 5 in every frame, with no loss and no new start.
    assert_eq!(variables["X!"], variables["FC!"].as_f64().unwrap() * 10.0);
    assert_eq!(variables["SC!"], variables["FC!"]);
}

#[test]
fn each_lap_is_faster() {
    let mut game = with_rows(["", "", "", "", "", "", &"=".repeat(64)]).game;
    game.set("X", 64.0 * 80.0 - 15.0);
    game.play(NONE, 62);
    assert_eq!(["ST", "LP", "X"].map(|name| game.get(name)), [0.0, 2.0, 5125.0 + 60.0 * 12.0]);
}

#[test]
fn random_taps_follow_the_rules() {
    let rows = [
        "...........vvvv.........................===.........vv..........",
        "........................====...................................",
        "......===.........................vvvvv.................===.....",
        "..............^^^^...........===..............^^^...............",
        "======..............====.................====...................",
        "................................^^^^^^...........=====..........",
        "......^^^^..=====.........^^^^..........======............======",
    ];
    let mut game = with_rows(rows);
    for keys in random_keys(&[NONE, NONE, NONE, SPACE], 700) {
        game.frame(keys);
        if game.ball.x > 56.0 * 80.0 {
            game.game.set("ST", 2.0);
        }
        if game.is_lost() {
            game.play_again();
        }
    }
}
