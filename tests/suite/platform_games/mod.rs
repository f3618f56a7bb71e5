//! The platform games: the listings themselves, against their rules worked out in Rust.

mod game;
mod pictures;
mod runner;
mod runner_rules;
#[cfg(unix)]
mod terminal;
mod tile_rules;
mod tiles;

const JUMP: &str = include_str!("../../../programs/jump.bas");
const DASH: &str = include_str!("../../../programs/dash.bas");
const RUNNER: &str = include_str!("../../../programs/runner.bas");
