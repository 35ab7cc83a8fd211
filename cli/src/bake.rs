//! `strafix bake`: writes a level as a world file.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::command::Outcome;
use crate::files;
use crate::level::Reading;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .map, .obj, .gltf or .glb file
    level: PathBuf,
    /// Where to write the world
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let (level, report) = args.reading.bake(&args.level)?;
    files::ensure_distinct(level.sources(), [&*args.output])?;
    files::write_atomically(&args.output, level.bytes())?;
    writeln!(out, "{report}\nwrote    {}, {} bytes", args.output.display(), level.bytes().len())?;
    Ok(Outcome::Success)
}
