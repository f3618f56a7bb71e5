//! `jump` and `dash`. Every frame is compared with the rules; the figures here are arithmetic.

use super::game::{Keys, after_script, assert_near, random_keys, with_level};
use super::tile_rules::{Checked, GAP, HALF_HEIGHT, Player, TILE};
use super::{DASH, JUMP};

const NONE: Keys = &[];
const LEFT: Keys = &["left"];
const RIGHT: Keys = &["right"];
const UP: Keys = &["up"];
const DASH_RIGHT: Keys = &["right", "space"];

fn both() -> [Checked; 2] {
    [JUMP, DASH].map(Checked::start)
}

fn with_rows(listing: &str, rows: &[&str]) -> Checked {
    Checked::start(&with_level(listing, &format!("64,{}", rows.len()), rows))
}

/// Checks the speed after each frame, counted from 1.
#[track_caller]
fn assert_speeds(frames: &[Player], speed: impl Fn(f64) -> f64) {
    (1..).zip(frames).for_each(|(frame, player)| assert_near(player.vx, speed(frame.into())));
}

#[test]
fn walking_tops_out_at_6_and_friction_stops_it() {
    for mut game in both() {
        assert_speeds(&game.play(RIGHT, 33), |frame| (0.2 * frame).min(6.0));
        assert_speeds(&game.play(&["left", "right"], 15), |frame| 6.0 * 0.82_f64.powf(frame));
    }
}

#[test]
fn dashing_tops_out_at_10_eases_back_to_6_and_skids() {
    for mut game in both() {
        assert_speeds(&game.play(DASH_RIGHT, 44), |frame| (0.24 * frame).min(10.0));
        assert_speeds(&game.play(RIGHT, 5), |frame| (10.0 * 0.82_f64.powf(frame)).max(6.0));
        assert_speeds(&game.play(DASH_RIGHT, 2), |frame| 6.0 + 0.24 * frame);
        assert_speeds(&game.play(LEFT, 11), |frame| 6.48 - 0.6 * frame);
        assert_speeds(&game.play(LEFT, 3), |frame| -0.12 - 0.2 * frame);
    }
}

#[test]
fn ice_halves_each_gain_and_keeps_97_percent() {
    let mut game = with_rows(DASH, &["..@", &"~".repeat(64)]);
    game.player.underfoot = Some('~');
    assert_speeds(&game.play(RIGHT, 10), |frame| 0.1 * frame);
    assert_speeds(&game.play(DASH_RIGHT, 77), |frame| (1.0 + 0.12 * frame).min(10.0));
    assert_speeds(&game.play(LEFT, 5), |frame| 10.0 - 0.3 * frame);
    assert_speeds(&game.play(RIGHT, 3), |frame| 8.5 * 0.97_f64.powf(frame));
    assert_speeds(&game.play(NONE, 5), |frame| 8.5 * 0.97_f64.powf(frame + 3.0));
}

#[test]
fn a_jump_is_as_high_as_up_is_long_and_a_fall_no_faster_than_22() {
    for mut game in both() {
        let ground = game.player.y;
        // Each frame of lift is 12, and 10 + 8 + 6 + 4 + 2 follow. There are at most 1 + 10.
        for (held, height) in [(1, 42.0), (4, 78.0), (20, 162.0)] {
            let mut flight = game.play(UP, held);
            flight.extend(game.play(NONE, 16));
            assert_eq!(flight.iter().map(|at| at.y - ground).reduce(f64::max), Some(height));
            assert_eq!((game.player.y, game.player.vy), (ground, 0.0));
            assert_eq!(flight.iter().filter(|at| at.vy == -22.0).count(), 2 * (held / 20));
        }
    }
}

#[test]
fn letting_go_of_up_ends_the_lift_for_good() {
    for mut game in both() {
        let speeds = [UP, UP, NONE, UP, UP].map(|keys| game.frame(keys).vy);
        assert_eq!(speeds, [12.0, 12.0, 10.0, 8.0, 6.0]);
    }
}

#[test]
fn the_player_is_pushed_out_on_all_four_sides_with_no_gap_and_no_jitter() {
    // The room is far to the right, where a single has the fewest bits to spare. Its left wall
    // stops only the head, and its right wall only the feet.
    let room = ["BBBBBBB", ".......", "B......", "...@..B", "======="];
    let rows = room.map(|row| format!("{row:.>63}"));
    for listing in [JUMP, DASH] {
        let mut game = with_rows(listing, &rows.each_ref().map(String::as_str));
        let floor = TILE + HALF_HEIGHT;
        for (keys, wall) in [(DASH_RIGHT, 62.0 * TILE - GAP), (LEFT, 57.0 * TILE)] {
            for at in &game.play(keys, 48)[44..] {
                assert_eq!((at.x, at.y, at.vx, at.vy), (wall, floor, 0.0, 0.0));
            }
        }
        for at in &game.play(UP, 8)[3..] {
            assert_eq!((at.y + HALF_HEIGHT, at.vy), (4.0 * TILE - GAP, 0.0));
        }
        assert_eq!(game.play(NONE, 8)[7].y, floor);
    }
}

#[test]
fn dash_starts_with_five_seconds_of_level_ground() {
    let mut game = Checked::start(DASH);
    let ground = game.player.y;
    game.play(DASH_RIGHT, 42);
    assert!(game.play(DASH_RIGHT, 156).iter().all(|at| (at.y, at.vx) == (ground, 10.0)));
    assert_eq!(game.frame(&["right", "space", "up"]).vy, 12.0);
    assert_near(game.game.get("TI"), 199.0 / 31.2);
}

#[test]
fn jump_counts_coins_and_lives_and_starts_again() {
    let mut game = with_rows(JUMP, &["....o", ".@.o..F.........F", "========^^======="]);
    for lives in [2.0, 1.0] {
        game.lose(RIGHT);
        assert_eq!((game.game.get("LV"), game.game.get("SC")), (lives, 2.0));
        assert_eq!((game.player.x, game.player.y), (6.5 * TILE, TILE + HALF_HEIGHT));
    }
    game.lose(RIGHT);
    let mut game = game.game;
    assert!(game.shows("G A M E   O V E R") && game.shows("COINS   2/2"));
    game.play_again();
    let fresh = ["ST", "LV", "SC", "HS", "X", "MP(3,1)"].map(|variable| game.get(variable));
    assert_eq!(fresh, [0.0, 3.0, 0.0, 2.0, 1.5 * TILE, 1.0]);
}

#[test]
fn dash_comes_back_from_a_pit_runs_out_of_time_and_starts_again() {
    let mut game = with_rows(DASH, &[".@.F............F", "=====...........="]);
    game.play(NONE, 3);
    assert_eq!(game.game.get("TI"), 0.0);
    game.lose(RIGHT);
    assert_eq!(game.player.x, 3.5 * TILE);
    let mut game = game.game;
    game.set("TI", 44.9);
    game.play(NONE, 35);
    assert!(game.shows("T I M E   U P") && game.shows("TIME 45.0"));
    game.play_again();
    assert_eq!(["ST", "TI", "BT", "X"].map(|name| game.get(name)), [0.0, 0.0, 0.0, 1.5 * TILE]);
}

#[test]
fn a_key_script_finishes_jump() {
    let variables = after_script("jump", include_str!("jump.keys"), 22);
    assert_eq!(["ST!", "LV!"].map(|name| variables[name].as_f64()), [Some(3.0); 2]);
}

#[test]
fn a_key_script_finishes_dash() {
    let variables = after_script("dash", include_str!("dash.keys"), 28);
    assert_eq!(variables["ST!"], 3.0);
    // It is 243 tiles to the line, at no more than 10 units in 1/31.2 s; 29 s wins gold.
    assert!((24.9..29.0).contains(&variables["BT!"].as_f64().unwrap()));
}

/// Random keys from the start and from each flag but the last.
fn follows_the_rules_under_random_keys(listing: &str) {
    const CHOICES: &[Keys] = &[
        NONE,
        LEFT,
        RIGHT,
        UP,
        DASH_RIGHT,
        DASH_RIGHT,
        &["left", "up"],
        &["right", "up"],
        &["right", "space", "up"],
        &["right", "space", "up"],
        &["left", "right", "space"],
    ];
    let mut game = Checked::start(listing);
    let mut starts = [game.world.places('@'), game.world.places('F')].concat();
    starts.pop();
    let keys = random_keys(CHOICES, 700);
    for (&start, keys) in starts.iter().zip(keys.chunks(keys.len() / starts.len())) {
        game.place(start);
        for keys in keys {
            game.frame(keys);
            game.recover();
        }
    }
}

#[test]
fn random_keys_never_put_jump_s_player_in_a_solid_tile() {
    follows_the_rules_under_random_keys(&JUMP.replace("LV=3", "LV=9"));
}

#[test]
fn random_keys_never_put_dash_s_player_in_a_solid_tile() {
    follows_the_rules_under_random_keys(DASH);
}
