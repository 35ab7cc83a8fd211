//! The glTF reader and the baker.

#![no_main]

use strafix_host_tests::check::texts;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    texts::level("gltf", bytes);
});
