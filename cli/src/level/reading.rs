//! The options by which every command reads a level file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use strafix::import::{Baked, Conventions, Options, Report, Up};

use super::Level;
use super::workplace::{Workplace, read};
use crate::console::tell;

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct Reading {
    /// Units for each of the level's [default: 1 for a .map; 39.37 for a mesh, which is in metres]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The axis that points up in a mesh [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Axis>,
    /// A TOML file that says what your own classes and textures are
    #[arg(long, value_name = "FILE")]
    conventions: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Axis {
    Y,
    Z,
}

impl Reading {
    /// Reads a baked world, or bakes a level file.
    pub fn bake(&self, path: &Path) -> Result<(Level, Report)> {
        let mut workplace = Workplace::new(path);
        let Baked { bytes, report } = workplace.bake(&self.options()?)?;
        let mut sources = workplace.into_files_read();
        sources.extend(self.conventions.clone());
        Ok((Level { bytes, sources }, report))
    }

    /// The same, with the faults in the file as warnings.
    pub fn load(&self, path: &Path) -> Result<Level> {
        let (level, report) = self.bake(path)?;
        for fault in report.faults() {
            tell(format_args!("warning: {}: {fault}\n", path.display()));
        }
        Ok(level)
    }

    fn options(&self) -> Result<Options> {
        let conventions = match &self.conventions {
            Some(path) => Conventions::from_toml(&path.display().to_string(), &read(path)?)?,
            None => Conventions::default(),
        };
        let up = self.up.map(|axis| match axis {
            Axis::Y => Up::Y,
            Axis::Z => Up::Z,
        });
        Ok(Options { scale: self.scale, up, conventions })
    }
}
