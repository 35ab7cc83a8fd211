//! What baking asks of the command line: files to read, and somewhere to show progress.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use strafix::import::{self, Baked, MAX_FILE_BYTES, Options, Surroundings};

use crate::console::tell;
use crate::files;

/// Reads one byte past the limit at most, which baking then refuses.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = files::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// The level's folder, and standard error for progress.
pub(super) struct Workplace<'a> {
    level: &'a Path,
    files_read: Vec<PathBuf>,
    next_progress: Instant,
    /// The terminal shows a line of progress that the next will replace.
    line_is_open: bool,
}

impl<'a> Workplace<'a> {
    pub fn new(level: &'a Path) -> Self {
        let next_progress = Instant::now() + Duration::from_secs(1);
        Self { level, files_read: vec![level.into()], next_progress, line_is_open: false }
    }

    pub fn bake(&mut self, options: &Options) -> Result<Baked> {
        let (name, bytes) = (self.level.display().to_string(), read(self.level)?);
        let baked = import::bake_level_in(self, &name, &bytes, options);
        if self.line_is_open {
            tell(format_args!("\r{:40}\r", ""));
        }
        Ok(baked?)
    }

    pub fn into_files_read(self) -> Vec<PathBuf> {
        self.files_read
    }
}

impl Surroundings for Workplace<'_> {
    fn progress(&mut self, stage: &'static str, share: f32) {
        let now = Instant::now();
        if now < self.next_progress {
            return;
        }
        let line = format!("{stage}: {:.0}%", share * 100.0);
        self.line_is_open = io::stderr().is_terminal();
        if self.line_is_open {
            tell(format_args!("\r{line:40}"));
        } else {
            tell(format_args!("{line}\n"));
        }
        self.next_progress =
            now + Duration::from_millis(if self.line_is_open { 100 } else { 1000 });
    }

    fn read_beside(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.level.with_file_name(path);
        let bytes = read(&path).map_err(|error| io::Error::other(error.root_cause().to_string()));
        self.files_read.push(path);
        bytes
    }
}
