//! `strafix bake`, and the baking behind every `--map`.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use strafix::import::{self, Baked, Conventions, MAX_FILE_BYTES, Options, Surroundings, Up};

use crate::command::Outcome;
use crate::files;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .map, .obj, .gltf or .glb file
    level: PathBuf,
    /// Where to write the world
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Units for each of the file's [default: 1 for a .map; 39.37 for a mesh, which is in metres]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The axis that points up in a mesh [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Axis>,
    /// A TOML file that says what your own classes and textures are
    #[arg(long, value_name = "FILE")]
    conventions: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Axis {
    Y,
    Z,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let mut workplace = Workplace::new(&args.level);
    let Baked { bytes, report } = workplace.bake(&args.options()?)?;
    let inputs = [&args.level].into_iter().chain(&args.conventions).chain(&workplace.also_read);
    files::ensure_distinct(&inputs.map(PathBuf::as_path).collect::<Vec<_>>(), &[&args.output])?;
    files::write_atomically(&args.output, &bytes)?;
    writeln!(out, "{report}\nwrote    {}, {} bytes", args.output.display(), bytes.len())?;
    Ok(Outcome::Success)
}

/// A level's world under the default options. Faults in the file become warnings.
pub(crate) fn load(level: &Path) -> Result<Vec<u8>> {
    let Baked { bytes, report } = Workplace::new(level).bake(&Options::default())?;
    for fault in report.faults() {
        eprintln!("warning: {}: {fault}", level.display());
    }
    Ok(bytes)
}

impl Args {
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

/// Reads one byte past the limit at most, which baking then refuses.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = files::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// The level's folder, and standard error for progress.
struct Workplace<'a> {
    level: &'a Path,
    also_read: Vec<PathBuf>,
    next_progress: Instant,
    /// The terminal shows a line of progress that the next will replace.
    line_is_open: bool,
}

impl<'a> Workplace<'a> {
    fn new(level: &'a Path) -> Self {
        let next_progress = Instant::now() + Duration::from_secs(1);
        Self { level, also_read: Vec::new(), next_progress, line_is_open: false }
    }

    fn bake(&mut self, options: &Options) -> Result<Baked> {
        let (name, bytes) = (self.level.display().to_string(), read(self.level)?);
        let baked = import::bake_level_in(self, &name, &bytes, options);
        if self.line_is_open {
            eprint!("\r{:40}\r", "");
        }
        Ok(baked?)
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
            eprint!("\r{line:40}");
        } else {
            eprintln!("{line}");
        }
        self.next_progress =
            now + Duration::from_millis(if self.line_is_open { 100 } else { 1000 });
    }

    fn read_beside(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.level.with_file_name(path);
        let bytes = read(&path).map_err(|error| io::Error::other(error.root_cause().to_string()));
        self.also_read.push(path);
        bytes
    }
}
