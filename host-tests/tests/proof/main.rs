//! Every host test, in one binary because each costs a link.

mod agreement;
mod corners;
mod corpus;
mod laws;
mod maths;
mod properties;
mod recordings;
mod rule_values;
mod scenarios;

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed};
use strafix_host_tests::generate::Case;

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
fn seeded(cases: u32) -> Config {
    let default = Config::default();
    let rng_seed = match default.rng_seed {
        RngSeed::Random => RngSeed::Fixed(1),
        asked => asked,
    };
    let max_shrink_iters = default.max_shrink_iters.min(256);
    Config { cases, rng_seed, max_shrink_iters, failure_persistence: None, ..default }
}

/// The bytes that a generated case is drawn from. They shrink towards the plainest case.
fn case_bytes() -> impl Strategy<Value = Bytes> {
    proptest::collection::vec(any::<u8>(), Case::BYTES).prop_map(Bytes)
}

/// Shown in hexadecimal, which `xxd -r -p` turns into an input for a fuzz target.
struct Bytes(Vec<u8>);

impl std::fmt::Debug for Bytes {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}
