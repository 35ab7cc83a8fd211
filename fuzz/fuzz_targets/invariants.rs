//! The step's invariants, on any rules, state and level.

#![no_main]

use strafix_host_tests::check::invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| invariants::play(bytes));
