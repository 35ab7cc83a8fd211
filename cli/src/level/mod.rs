//! The level that a command runs in.

mod choice;
mod reading;
mod workplace;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub(crate) use choice::LevelChoice;
pub(crate) use reading::Reading;
use strafix::bake::Builder;
use strafix::import::bake_level;
use strafix::{Floor, Spawn, Surface, World};

/// A baked level's bytes, from which a [`World`] is borrowed.
pub struct Level {
    bytes: Vec<u8>,
    sources: Vec<PathBuf>,
}

impl Level {
    /// Reads a baked world, or bakes a level file with the default options.
    pub fn load(path: &Path) -> Result<Self> {
        Reading::default().load(path)
    }

    /// The built-in level: an endless floor at z = 0, with a spawn at the origin.
    pub(crate) fn flat() -> Result<Self> {
        let mut builder = Builder::new();
        builder.add_box(Floor::BOUNDS, Surface::SOLID);
        builder.add_spawn(Spawn::default());
        Ok(Self { bytes: builder.bake()?, sources: Vec::new() })
    }

    /// The shipped course, which the firmware holds too.
    pub(crate) fn course() -> Result<Self> {
        Self::shipped("course.map", include_bytes!("../../levels/course.map"))
    }

    /// The shipped surf run.
    pub(crate) fn surf() -> Result<Self> {
        Self::shipped("surf.map", include_bytes!("../../levels/surf.map"))
    }

    fn shipped(name: &str, map: &[u8]) -> Result<Self> {
        Ok(Self { bytes: bake_level(name, map, &Default::default())?.bytes, sources: Vec::new() })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The files that it was made from, which no output may replace.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(PathBuf::as_path)
    }

    /// The level as movement sees it.
    pub fn world(&self) -> Result<World<'_>> {
        Ok(World::from_bytes(&self.bytes)?)
    }
}
