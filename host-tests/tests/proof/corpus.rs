//! The fuzz targets' checks, on their seeds, on what they once found, and on damaged files.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use strafix_host_tests::check::{differential, invariants, readers, texts};

use crate::seeded;

const MADE_BY_PEOPLE: [&str; 4] = ["script", "map", "obj", "gltf"];

/// The committed files of a target whose names start with `prefix`.
fn committed(target: &str, prefix: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/corpus").join(target);
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(Result::unwrap).collect();
    entries.retain(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    entries.sort_by_key(fs::DirEntry::file_name);
    entries.iter().map(|entry| fs::read(entry.path()).unwrap()).collect()
}

/// Returns whether a reader accepted the bytes.
fn check(target: &str, bytes: &[u8]) -> bool {
    match target {
        "replay" => return readers::replay(bytes),
        "world" => return readers::world(bytes),
        "state" => return readers::state(bytes),
        "script" => return texts::script(bytes),
        "map" | "obj" | "gltf" => return texts::level(target, bytes),
        "invariants" => invariants::play(bytes),
        _ => differential::play(bytes),
    }
    true
}

/// Files that each reader accepts.
fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let typed = |target| committed(target, "seed-").into_iter().map(move |bytes| (target, bytes));
    readers::samples().into_iter().chain(MADE_BY_PEOPLE.into_iter().flat_map(typed)).collect()
}

#[test]
fn every_sample_is_accepted() {
    for (index, (target, bytes)) in samples().iter().enumerate() {
        assert!(check(target, bytes), "sample {index}, of {target}");
    }
}

#[test]
fn every_seed_and_past_finding_passes() {
    for target in
        ["differential", "invariants", "replay", "world", "state"].into_iter().chain(MADE_BY_PEOPLE)
    {
        for bytes in ["seed-", "found-"].iter().flat_map(|prefix| committed(target, prefix)) {
            check(target, &bytes);
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_file_is_refused_or_plays(
        (target, mut bytes) in select(samples()),
        changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4),
        cut in prop::option::weighted(0.1, any::<Index>()),
    ) {
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        check(target, &bytes[..cut.map_or(bytes.len(), |cut| cut.index(bytes.len()))]);
    }
}
