//! The level that a command runs in.

use std::path::Path;

use anyhow::Result;
use strafix::bake::Builder;
use strafix::import::bake_level;
use strafix::{Floor, Spawn, Surface, World};

/// A baked level's bytes, from which a [`World`] is borrowed.
pub struct Level {
    bytes: Vec<u8>,
}

impl Level {
    /// Reads a baked world, or bakes a level file with the default options.
    pub fn load(path: &Path) -> Result<Self> {
        Ok(Self { bytes: crate::bake::load(path)? })
    }

    pub(crate) fn load_or_flat(path: Option<&Path>) -> Result<Self> {
        path.map_or_else(Self::flat, Self::load)
    }

    /// The built-in level: an endless floor at z = 0, with a spawn at the origin.
    pub fn flat() -> Result<Self> {
        let mut builder = Builder::new();
        builder.add_box(Floor::BOUNDS, Surface::SOLID);
        builder.add_spawn(Spawn::default());
        Ok(Self { bytes: builder.bake()? })
    }

    /// The shipped course, which the firmware holds too.
    pub(crate) fn course() -> Result<Self> {
        let map = include_bytes!("../levels/course.map");
        Ok(Self { bytes: bake_level("course.map", map, &Default::default())?.bytes })
    }

    /// The level as movement sees it.
    pub fn world(&self) -> Result<World<'_>> {
        Ok(World::from_bytes(&self.bytes)?)
    }
}
