//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

/// Settings under which a property test tries the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8001), failure_persistence: None, ..Config::default() }
}
