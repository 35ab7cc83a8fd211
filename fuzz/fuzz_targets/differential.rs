//! The core against the float reference.

#![no_main]

use strafix_host_tests::check::differential;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| differential::play(bytes));
