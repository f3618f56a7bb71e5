//! The rules of `runner`, and a game that is held to them in every frame.

use super::game::{self, Game, Keys};

pub const RADIUS: f64 = 35.0;
pub const THICKNESS: f64 = 40.0;
/// The top of a platform in the picture's first row.
pub const HIGHEST: f64 = 560.0;
const BLOCK: f64 = 80.0;
/// The ball starts this far into the picture.
const RUN_UP: f64 = 4.0 * BLOCK;
const LIFT_TRAVEL: i32 = 120;

struct Platform {
    left: f64,
    right: f64,
    drawn_top: f64,
    /// 1 for a lift that first sinks, -1 for one that first rises, or 0.
    way: f64,
}

impl Platform {
    fn top(&self, step: i32) -> f64 {
        let travelled = LIFT_TRAVEL - (step % (2 * LIFT_TRAVEL) - LIFT_TRAVEL).abs();
        self.drawn_top + self.way * f64::from(travelled)
    }
}

fn platforms(rows: &[String]) -> Vec<Platform> {
    let mut platforms = Vec::new();
    for (row, picture) in (0..).zip(rows) {
        let mut right = -RUN_UP;
        for run in picture.as_bytes().chunk_by(u8::eq) {
            let left = right;
            right += run.len() as f64 * BLOCK;
            let way = match run[0] {
                b'^' => -1.0,
                b'=' => 0.0,
                b'v' => 1.0,
                _ => continue,
            };
            let drawn_top = HIGHEST + f64::from(row) * THICKNESS;
            platforms.push(Platform { left, right, drawn_top, way });
        }
    }
    platforms.sort_by(|one, other| one.left.total_cmp(&other.left));
    platforms
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball {
    pub x: f64,
    pub y: f64,
    pub vy: f64,
    pub jumps: u8,
    pub stands: bool,
    steps: i32,
    space_held: bool,
}

impl Ball {
    pub fn bottom(&self) -> f64 {
        self.y + RADIUS
    }

    fn frame(&mut self, platforms: &[Platform], space: bool) {
        if space && !self.space_held && (self.stands || self.jumps < 2) {
            self.vy -= 5.0;
            self.jumps += 1;
        }
        self.space_held = space;
        self.step(platforms);
        self.step(platforms);
    }

    fn step(&mut self, platforms: &[Platform]) {
        // Touching counts, so the sums are rounded to singles as the program's are.
        let sum = |one: f64, other: f64| f64::from((one + other) as f32);
        (self.x, self.y) = (self.x + 5.0, sum(self.y, self.vy));
        (self.steps, self.stands) = (self.steps + 1, false);
        for platform in platforms {
            let top = platform.top(self.steps);
            let meets = self.x + RADIUS >= platform.left
                && self.x - RADIUS <= platform.right
                && self.bottom() >= top
                && self.y - RADIUS <= top + THICKNESS;
            if meets && self.bottom() <= top + THICKNESS / 2.0 {
                (self.y, self.vy, self.jumps, self.stands) = (top - RADIUS, 0.0, 0, true);
            }
        }
        if !self.stands {
            self.vy = sum(self.vy, 0.1_f32.into());
        }
    }
}

/// The BASIC program and the rules, side by side, for the first lap.
pub struct Checked {
    pub game: Game,
    pub ball: Ball,
    platforms: Vec<Platform>,
}

impl Checked {
    pub fn start(listing: &str) -> Self {
        let platforms = platforms(&game::level(listing, 7));
        let mut checked = Self { game: Game::start(listing), ball: Ball::default(), platforms };
        checked.put_ball_at_start();
        checked.ball.frame(&checked.platforms, false);
        checked
    }

    /// Plays a frame in both, and gives the ball as the program has it.
    pub fn frame(&mut self, keys: Keys) -> Ball {
        self.game.frame(keys);
        self.ball.frame(&self.platforms, keys.contains(&"space"));
        assert_eq!(self.game.get("JC"), f64::from(self.ball.jumps));
        let Ball { x, y, vy, .. } = &mut self.ball;
        for (variable, expected) in [("X", x), ("Y", y), ("VY", vy)] {
            let value = self.game.get(variable);
            game::assert_near(value, *expected);
            *expected = value;
        }
        self.ball
    }

    pub fn play(&mut self, keys: Keys, frames: usize) -> Vec<Ball> {
        (0..frames).map(|_| self.frame(keys)).collect()
    }

    pub fn is_lost(&mut self) -> bool {
        self.game.get("ST") != 0.0
    }

    pub fn play_again(&mut self) {
        self.game.play(&[], 20);
        self.game.play_again();
        self.put_ball_at_start();
        self.ball.space_held = true;
    }

    fn put_ball_at_start(&mut self) {
        self.ball = Ball { y: self.platforms[0].top(0) - RADIUS, stands: true, ..Ball::default() };
    }
}
