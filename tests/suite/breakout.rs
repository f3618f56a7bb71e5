//! The two breakouts, followed move by move.

use crate::support::Folder;
use nbasic::{Pc8001, Stop};
use std::time::Duration;

const BLOCK3: &str = include_str!("../../programs/block3.bas");
const BREAKOUT: &str = include_str!("../../programs/breakout.bas");

/// The line in which breakout waits for the next frame, with nothing half drawn.
const FRAME_WAIT: u16 = 1710;

struct Game(Pc8001);

impl Game {
    fn start(listing: &str) -> Self {
        Self(Pc8001::load(listing.as_bytes()).unwrap())
    }

    /// Breakout's title screen, with `stage` as the first. An added line counts the ball's
    /// moves in `MV`, and stops the game if one ends in a taken cell.
    fn title(stage: usize) -> Self {
        let listing = BREAKOUT.replace(":ST=1\n", &format!(":ST={stage}\n"));
        let mut game = Self::start(&format!("{listing}1215 MV=MV+1:IF MP(BX,BY) THEN STOP"));
        game.play(0.5);
        game
    }

    /// With the ball on the paddle.
    fn ready(stage: usize) -> Self {
        let mut game = Self::title(stage);
        game.hold("space", 0.05);
        game.play(0.9);
        game
    }

    /// Serves, and then puts the ball where a test wants it.
    fn serve(&mut self, assignments: &str) {
        self.hold("space", 0.05);
        assignments.split(':').for_each(|assignment| self.0.assign(assignment).unwrap());
    }

    /// Runs breakout for `seconds`, and on to the end of a frame's work.
    #[track_caller]
    fn play(&mut self, seconds: f64) {
        assert_eq!(self.0.run(Duration::from_secs_f64(seconds)), Stop::Time);
        while self.0.line() != Some(FRAME_WAIT) {
            assert_eq!(self.0.run(Duration::from_millis(1)), Stop::Time);
        }
    }

    fn hold(&mut self, key: &str, seconds: f64) {
        self.0.press(key).unwrap();
        assert_eq!(self.0.run(Duration::from_secs_f64(seconds)), Stop::Time);
        self.0.release(key).unwrap();
    }

    fn get(&mut self, expression: &str) -> i32 {
        self.0.number(expression).unwrap() as i32
    }

    fn ball(&mut self) -> (i32, i32) {
        let both = self.get("BX*100+BY");
        (both / 100, both % 100)
    }

    fn next_move(&mut self) -> (i32, i32) {
        let from = self.ball();
        while self.ball() == from {
            self.play(0.02);
        }
        self.ball()
    }

    fn shows(&self, text: &str) -> bool {
        self.0.screen().iter().any(|row| row.contains(text))
    }

    /// Inside the walls, the screen must show the ball, what is on the map, and nothing else.
    #[track_caller]
    fn assert_screen_agrees_with_map(&mut self) {
        let ball = self.ball();
        for (y, row) in (0..=23).zip(self.0.screen()).skip(1) {
            let taken = |x| format!("CHR$(MP({x},{y})+48)");
            let halves = [0..15, 15..30].map(|half| Vec::from_iter(half.map(taken)).join("+"));
            let map: String = halves.iter().map(|half| self.0.string(half).unwrap()).collect();
            for ((x, cell), shown) in (0..).zip(map.chars()).zip(row.chars().skip(1)) {
                assert_eq!(shown == '●', (x, y) == ball, "{x},{y}");
                assert_eq!(!matches!(shown, ' ' | '●'), cell != '0', "{x},{y}");
            }
        }
    }
}

fn stages() -> std::ops::RangeInclusive<usize> {
    1..=BREAKOUT.matches("DATA \"-\"").count()
}

#[test]
fn block3_is_cleared_in_860_moves_with_screen_and_map_agreeing() {
    let pause_at_each_block = "2245 IF BC<>OB OR MP(BX,BY) THEN OB=BC:K$=INPUT$(1)";
    let mut game = Game::start(&format!("{BLOCK3}{pause_at_each_block}"));
    while game.0.run(Duration::from_secs(600)) == Stop::Input {
        game.assert_screen_agrees_with_map();
        game.0.type_text(" ").unwrap();
    }
    assert_eq!(["MV", "BC", "SC"].map(|name| game.get(name)), [860, 0, 320]);
}

#[test]
fn without_the_corner_rule_the_ball_of_block3_enters_a_taken_cell_seven_times() {
    let is_kept = |line: &&str| !["2070", "2080", "2090"].iter().any(|&n| line.starts_with(n));
    let lines = BLOCK3.lines().filter(is_kept).chain(["2245 IF MP(BX,BY) THEN EC=EC+1"]);
    let mut game = Game::start(&Vec::from_iter(lines).join("\n"));
    assert_eq!(game.0.run(Duration::from_secs(600)), Stop::Ended);
    assert_eq!(game.get("EC"), 7);
}

#[test]
fn the_tape_of_block3_is_its_listing_and_runs_the_same() {
    let folder = Folder::with("kept.cmt", include_bytes!("../../programs/BLOCK3.cmt"));
    folder.run(&["convert", "block3", "block3.cmt"]).success();
    assert!(
        folder.read("block3.cmt") == folder.read("kept.cmt"),
        "run: nbasic convert block3 programs/BLOCK3.cmt --force"
    );
    let dump = folder.dump(&["block3"]);
    assert_eq!(dump["stop"], "end");
    assert_eq!(dump, folder.dump(&["kept.cmt"]));
}

#[test]
fn the_demo_clears_every_stage_and_the_ball_never_enters_a_taken_cell() {
    let mut game = Game::title(1);
    game.play(10.0);
    for stage in stages() {
        game.play(10.0);
        assert_eq!(game.get("ST"), stage as i32);
        game.assert_screen_agrees_with_map();
        let cleared = (0..600).any(|_| {
            game.play(1.0);
            game.get("BC") == 0
        });
        assert!(cleared, "stage {stage}");
    }
    assert_eq!(["LV", "HS"].map(|name| game.get(name)), [3, 0]);
}

#[test]
fn the_demo_starts_after_ten_seconds_and_a_key_ends_it() {
    let mut game = Game::title(1);
    game.play(9.0);
    assert!(game.shows("PRESS SPACE"));
    game.play(2.0);
    assert!(game.shows("DEMO"));
    game.hold("a", 0.1);
    game.play(0.5);
    assert!(game.shows("PRESS SPACE"));
}

#[test]
fn every_stage_is_drawn_within_a_second_and_in_its_colours() {
    assert!(stages().count() >= 6);
    for (stage, picture) in
        stages().zip(BREAKOUT[BREAKOUT.find("\n9000").unwrap()..].split("\"-\""))
    {
        let game = Game::ready(stage);
        assert!(
            game.shows("SERVES") && game.0.elapsed() < Duration::from_millis(1500),
            "stage {stage}"
        );
        let pixels = game.0.pixels();
        let rows = picture.split('"').skip(3).step_by(2);
        for (y, row) in (3..).zip(rows) {
            for (x, letter) in (0..).zip(format!("#{row}#").chars()) {
                let colour = ".BRMGCYW".find(letter).unwrap_or(5) as u8;
                let line = &pixels[(y * 8 + 4) * Pc8001::WIDTH + (x + 1) * 16..][..16];
                assert_eq!(line.iter().max(), Some(&colour), "stage {stage} at {x},{y}");
            }
        }
    }
}

#[test]
fn the_first_stage_is_the_tutorial_s() {
    let mut game = Game::ready(1);
    let values = ["BC", "MP(3,5)", "MP(18,7)", "MP(26,8)"].map(|name| game.get(name));
    assert_eq!(values, [32, 10, 31, 41]);
}

#[test]
fn the_ball_keeps_its_pace_while_the_paddle_moves_and_blocks_break() {
    for (stage, pace) in [(1, 12), (5, 16)] {
        let mut game = Game::title(stage);
        game.play(12.0);
        let [moves, blocks] = ["MV", "BC"].map(|name| game.get(name));
        game.play(20.0);
        assert!((game.get("MV") - moves - 20 * pace).abs() <= 1);
        assert!(game.get("BC") < blocks);
    }
}

#[test]
fn a_tap_nudges_the_paddle_and_the_walls_stop_it() {
    let mut game = Game::ready(1);
    for (key, seconds, column) in
        [("left", 0.05, 11), ("kp6", 0.09, 13), ("right", 1.0, 24), ("left", 1.0, 1)]
    {
        game.hold(key, seconds);
        game.play(0.1);
        assert_eq!((game.get("PX"), game.ball()), (column, (column + 2, 21)));
    }
    game.assert_screen_agrees_with_map();
}

#[test]
fn where_the_ball_meets_the_paddle_steers_it() {
    let ready = Game::ready(1);
    for (column, drift) in [(12, -4), (13, -2), (15, 2), (16, 4)] {
        let mut game = Game(ready.0.clone());
        game.serve(&format!("BX={column}:BY=21:DX=1:DY=1"));
        let path = [(); 4].map(|()| game.next_move());
        assert_eq!(path[3], (column + drift, 17));
    }
}

#[test]
fn a_ball_that_turns_toward_a_taken_cell_looks_again() {
    // It falls between the wall and the paddle's end, with a wall cell above that end.
    let mut game = Game::ready(1);
    game.serve("BX=1:BY=21:DX=-1:DY=1:MP(2,22)=1:MP(2,20)=1");
    assert_eq!(game.next_move(), (1, 20));
}

#[test]
fn the_paddle_does_not_move_onto_the_ball() {
    let mut game = Game::ready(1);
    game.serve("BX=11:BY=22:TM=-9999");
    game.hold("left", 0.5);
    assert_eq!(game.get("PX"), 12);
}

#[test]
fn a_white_block_takes_two_hits() {
    let mut game = Game::ready(2);
    let [blocks, white] = ["BC", "MP(14,4)"].map(|name| game.get(name));
    for left in [[blocks, white], [blocks - 1, 0]] {
        game.serve("BX=14:BY=3:DY=1:TM=0");
        game.next_move();
        assert_eq!(["BC", "MP(14,4)"].map(|name| game.get(name)), left);
    }
}

#[test]
fn three_misses_end_the_game_and_space_starts_another() {
    let mut game = Game::ready(1);
    for lives in [2, 1, 0] {
        game.serve("BX=3:BY=21:DY=1:SC=7:HS=7");
        game.play(1.0);
        assert_eq!(game.get("LV"), lives);
    }
    game.play(1.0);
    assert!(game.shows("GAME  OVER"));
    game.hold("space", 0.1);
    game.play(1.0);
    assert_eq!(["LV", "SC", "HS", "BC"].map(|name| game.get(name)), [3, 0, 7, 32]);
    assert!(game.shows("SERVES"));
}
