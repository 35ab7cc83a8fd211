//! The replay reader and verifier.

#![no_main]

use strafix_host_tests::check::readers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    readers::replay(bytes);
});
