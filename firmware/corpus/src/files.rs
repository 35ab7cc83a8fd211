//! The corpus on disk.

use std::boxed::Box;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{format, fs, vec};

use strafix::Preset;

use crate::pack::pack;
use crate::playground;

/// Where the tour under `preset` is kept.
pub fn replay_path(preset: &Preset) -> PathBuf {
    folder().join(format!("{}.replay", preset.name))
}

/// Where the [`Digest`](crate::Digest) that every platform must reach is kept.
pub fn digest_path() -> PathBuf {
    folder().join("expected.txt")
}

/// Bakes the playground and packs it with every replay, for [`play`](crate::play).
pub fn corpus() -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let mut files = vec![playground::bake()?];
    for preset in Preset::ALL {
        let path = replay_path(preset);
        files.push(fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?);
    }
    Ok(pack(files))
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("replays")
}
