//! The rules of `jump` and `dash`, and a game that is held to them in every frame.

use super::game::{self, Game, Keys, assert_near};

pub const TILE: f64 = 32.0;
pub const HALF_HEIGHT: f64 = 27.0;
/// What is left between the player and a wall on the right, or a ceiling.
pub const GAP: f64 = 1.0 / 256.0;

const SOLID: &str = "=#BS^~";
const ICE: char = '~';
const SPIKES: char = '^';

/// A level's picture.
pub struct World(Vec<String>);

impl World {
    /// The feet's place on each tile of this kind, from the left.
    pub fn places(&self, kind: char) -> Vec<(f64, f64)> {
        let rows = (0..).zip(self.0.iter().rev());
        let mut tiles: Vec<(usize, u8)> =
            rows.flat_map(|(y, row)| row.match_indices(kind).map(move |(x, _)| (x, y))).collect();
        tiles.sort_unstable();
        tiles.dedup_by_key(|&mut (x, _)| x);
        tiles.into_iter().map(|(x, y)| ((x as f64 + 0.5) * TILE, f64::from(y) * TILE)).collect()
    }

    /// The height of the first of feet, centre and head that is in a solid tile, and that tile.
    fn hit(&self, x: f64, y: f64) -> Option<(f64, char)> {
        let points = [y - HALF_HEIGHT, y, y + HALF_HEIGHT].map(|y| (y, self.tile(x, y)));
        points.into_iter().find(|&(_, tile)| SOLID.contains(tile))
    }

    /// Beyond the ends is wall, and above is sky.
    fn tile(&self, x: f64, y: f64) -> char {
        if !(0.0..self.0[0].len() as f64 * TILE).contains(&x) {
            return 'B';
        }
        let row = self.0.iter().rev().nth((y / TILE) as usize);
        row.map_or('.', |row| row.as_bytes()[(x / TILE) as usize].into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Player {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub underfoot: Option<char>,
    /// How many more frames of holding up will renew the jump.
    lift: u8,
}

impl Player {
    fn standing(x: f64, y: f64) -> Self {
        Self { x, y, underfoot: Some('='), ..Self::default() }
    }

    fn frame(&mut self, world: &World, keys: Keys) {
        let held = |key| keys.contains(&key);
        self.run(f64::from(held("right")) - f64::from(held("left")), held("space"));
        self.jump(held("up"));

        self.x = f64::from((self.x + self.vx) as f32);
        if world.hit(self.x, self.y).is_some() {
            self.x += push(self.x, self.vx);
            self.vx = 0.0;
        }
        self.y += self.vy;
        self.underfoot = None;
        if let Some((point, tile)) = world.hit(self.x, self.y) {
            self.underfoot = (self.vy < 0.0).then_some(tile);
            self.y += push(point, self.vy);
            self.vy = 0.0;
        }
    }

    fn run(&mut self, direction: f64, dashing: bool) {
        let (grip, friction) = if self.underfoot == Some(ICE) { (0.5, 0.97) } else { (1.0, 0.82) };
        let (gain, top) = if dashing { (0.24, 10.0) } else { (0.2, 6.0) };
        self.vx = match direction * self.vx {
            _ if direction == 0.0 => self.vx * friction,
            ..0.0 => self.vx + direction * 0.6 * grip,
            speed if speed > top => direction * (speed * friction).max(top),
            speed => direction * (speed + gain * grip).min(top),
        };
    }

    fn jump(&mut self, up: bool) {
        match (up, self.underfoot, self.lift) {
            (true, Some(_), _) => (self.vy, self.lift) = (14.0, 10),
            (true, None, 1..) => (self.vy, self.lift) = (14.0, self.lift - 1),
            _ => self.lift = 0,
        }
        self.vy = (self.vy - 2.0).max(-22.0);
    }

    fn is_lost(&self) -> bool {
        self.underfoot == Some(SPIKES) || self.y + HALF_HEIGHT < 0.0
    }
}

/// How far a point must move to leave the tile that it entered at `speed`.
fn push(point: f64, speed: f64) -> f64 {
    if speed < 0.0 { TILE - point.rem_euclid(TILE) } else { -GAP - point.rem_euclid(TILE) }
}

/// The BASIC program and the rules, side by side.
pub struct Checked {
    pub game: Game,
    pub world: World,
    pub player: Player,
}

impl Checked {
    pub fn start(listing: &str) -> Self {
        let mut game = Game::start(listing);
        let world = World(game::level(listing, game.get("H") as usize));
        let (x, feet) = world.places('@')[0];
        Self { game, world, player: Player::standing(x, feet + HALF_HEIGHT) }
    }

    /// Stands the player on plain ground.
    pub fn place(&mut self, (x, feet): (f64, f64)) {
        self.player = Player::standing(x, feet + HALF_HEIGHT);
        let values = [("X", x), ("Y", self.player.y), ("VX", 0.0), ("VY", 0.0), ("GR", 3.0)];
        values.into_iter().for_each(|(variable, value)| self.game.set(variable, value));
    }

    /// Plays a frame in both, and gives the player as the program has it.
    pub fn frame(&mut self, keys: Keys) -> Player {
        self.game.frame(keys);
        self.player.frame(&self.world, keys);
        let Player { x, y, vx, vy, .. } = &mut self.player;
        for (variable, expected) in [("X", x), ("Y", y), ("VX", vx), ("VY", vy)] {
            let value = self.game.get(variable);
            assert_near(value, *expected);
            // Going on from the program's value keeps single precision's errors from adding up.
            *expected = value;
        }
        assert_eq!(self.world.hit(self.player.x, self.player.y), None, "{:?}", self.player);
        assert_eq!(self.game.get("ST") == 1.0, self.player.is_lost(), "{:?}", self.player);
        self.player
    }

    pub fn play(&mut self, keys: Keys, frames: usize) -> Vec<Player> {
        (0..frames).map(|_| self.frame(keys)).collect()
    }

    /// Holds `keys` until the player is lost, and waits for what follows.
    pub fn lose(&mut self, keys: Keys) {
        assert!((0..200).any(|_| self.frame(keys).is_lost()));
        self.recover();
    }

    /// If the player is lost, waits for what follows.
    pub fn recover(&mut self) {
        if self.player.is_lost() {
            assert!((0..40).any(|_| {
                self.game.frame(&[]);
                self.game.get("ST") != 1.0
            }));
            self.player = Player::standing(self.game.get("X"), self.game.get("Y"));
        }
    }
}
