//! Times every feature of strafix, small and large, beside Rapier's character controller.
//!
//! Arguments are levels to add to the table of levels. `docs/performance.md` has the commands.

mod command_line;
mod engine;
mod peer;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use strafix::World;
use strafix::import::{Options, bake_level};

/// A level, and how long it took to bake.
struct Level {
    name: String,
    world: World<'static>,
    bake_seconds: f64,
    bytes: usize,
}

impl Level {
    fn bake(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let source = std::fs::read(path).with_context(|| format!("reading {}", path.display()))?;
        let bake = || bake_level(&name, &source, &Options::default());
        let bytes = bake()?.bytes.leak();
        let bake_seconds = best_of(3, bake);
        Ok(Self { name, bake_seconds, bytes: bytes.len(), world: World::from_bytes(bytes)? })
    }
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The shortest of several passes, in seconds: the one that other processes disturbed least.
fn best_of<T>(passes: u32, mut pass: impl FnMut() -> T) -> f64 {
    let timed = (0..passes).map(|_| {
        let start = Instant::now();
        std::hint::black_box(pass());
        start.elapsed().as_secs_f64()
    });
    timed.fold(f64::INFINITY, f64::min)
}

fn table(headings: &[&str]) {
    println!("\n| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len()));
}

fn main() -> Result<()> {
    let shipped =
        ["flat.map", "arena.map"].map(|name| repository().join("host-tests/data/maps").join(name));
    let paths: Vec<PathBuf> =
        shipped.into_iter().chain(std::env::args_os().skip(1).map(PathBuf::from)).collect();
    let levels = paths.iter().map(|path| Level::bake(path)).collect::<Result<Vec<_>>>()?;
    let arena = &levels[1].world;

    engine::levels(&levels)?;
    peer::compare(&levels[..2])?;
    engine::presets(arena)?;
    engine::speeds(arena)?;
    engine::crowds(arena)?;
    engine::services(arena)?;
    command_line::time_commands(&paths[1])
}
