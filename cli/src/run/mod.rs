//! `strafix run`: plays a script, a replay or a trace, and writes what was asked for.

mod outputs;
mod plot;
mod series;
mod source;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outputs::Outputs;
use source::Source;

use crate::command::Outcome;
use crate::console::{Lenient, tell};
use crate::files;
use crate::level::{Level, LevelChoice};
use crate::rules::{self, Choice};

#[derive(clap::Args)]
#[command(after_help = include_str!("help.txt"))]
pub(crate) struct Args {
    /// A script, a replay, or a .csv trace
    input: PathBuf,
    #[command(flatten)]
    level: LevelChoice,
    #[command(flatten)]
    rules: Choice,
    /// Write every tick as a trace; - is standard output
    #[arg(long, value_name = "FILE|-")]
    csv: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Plot the speed over time and the path from above
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Args {
    fn csv_to_stdout(&self) -> bool {
        self.csv.as_deref() == Some(Path::new("-"))
    }

    fn check_paths(&self, level: &Level) -> Result<()> {
        ensure!(
            [&self.record, &self.plot].into_iter().flatten().all(|path| path != Path::new("-")),
            "only --csv can write to standard output; name a file"
        );
        let is_picture =
            |path| ["png", "jpg", "pdf"].iter().any(|it| files::has_extension(path, it));
        ensure!(!self.plot.as_deref().is_some_and(is_picture), "plots are SVG; name a .svg file");
        let rules = self.rules.rules.as_deref().map(Path::new).filter(|path| path.is_file());
        let inputs = level.sources().chain([&*self.input]).chain(rules);
        let outputs = [&self.csv, &self.record, &self.plot].map(Option::as_deref);
        files::ensure_distinct(inputs, outputs.into_iter().flatten())
    }
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let name = || args.input.display().to_string();
    let file = files::open(&args.input)?;
    let level = args.level.load_or(Level::flat)?;
    args.check_paths(&level)?;
    let world = level.world()?;
    let source = Source::read(file, args, &world).with_context(name)?;
    let rules = args.rules.resolve(source.rules().unwrap_or(rules::DEFAULT))?;

    let (input, start) = source.start(&rules, &world);
    let mut outputs = Outputs::new(args, &rules, &world, input, &start)?;
    let failure = source
        .play(&rules, &world, &mut |input, player, events| outputs.add(input, player, events))
        .with_context(name)?;
    // A run that went wrong is written too, since its path shows why.
    let summary = outputs.commit()?;
    let mut stderr = Lenient(io::stderr());
    summary.write(if args.csv_to_stdout() { &mut stderr } else { out })?;
    let Some(failure) = failure else { return Ok(Outcome::Success) };
    tell(format_args!("error: {}: {failure}\n", name()));
    Ok(Outcome::FailedCheck)
}
