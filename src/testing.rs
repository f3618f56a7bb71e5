//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

use crate::basic::Program;
use crate::media::listing;

/// Settings under which a property test tries the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8001), failure_persistence: None, ..Config::default() }
}

/// The program that a listing holds.
pub fn program(text: &str) -> Program {
    listing::read("test.bas", text.as_bytes(), None).unwrap().source.program()
}
