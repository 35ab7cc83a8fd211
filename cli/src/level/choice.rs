//! The options by which every command chooses its level.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Level, Reading};

#[derive(clap::Args)]
pub(crate) struct LevelChoice {
    /// A level file or a baked world [default: a flat floor]
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl LevelChoice {
    /// The level that `--map` names, or else a built-in one.
    pub fn load_or(&self, built_in: fn() -> Result<Level>) -> Result<Level> {
        ensure!(
            self.map.is_some() || self.reading == Reading::default(),
            "--scale, --up and --conventions are for a level file; give one with --map"
        );
        self.map.as_deref().map_or_else(built_in, |path| self.reading.load(path))
    }
}
