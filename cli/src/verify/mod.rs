//! `strafix verify`: simulates replays again, and gives a time to those that earn one.

mod device;
mod verdict;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use device::Device;
use rayon::prelude::*;
pub(crate) use verdict::Verdict;

use crate::command::{Outcome, print_json};
use crate::files;
use crate::level::{Level, LevelChoice};
use crate::rules::{self, Choice};

#[derive(clap::Args)]
#[command(after_help = "A run gets a time only if it starts at rest on a spawn, under an \
    unchanged preset or under exactly the rules given.")]
pub(crate) struct Args {
    /// The replays to check
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    #[command(flatten)]
    level: LevelChoice,
    #[command(flatten)]
    rules: Choice,
    /// Also have the board on this serial port verify them; --map then defaults to the course
    #[arg(long, value_name = "PORT")]
    device: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    passed: bool,
    replays: Vec<Verdict>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let chosen = args.rules.rules.is_some() || !args.rules.set.is_empty();
    let required = chosen.then(|| args.rules.resolve(rules::DEFAULT)).transpose()?;
    let built_in = if args.device.is_some() { Level::course } else { Level::flat };
    let level = args.level.load_or(built_in)?;
    let world = level.world()?;
    let check = |path: &PathBuf| Verdict::of_file(path, &world, required.as_deref());
    let mut replays: Vec<_> = args.replays.par_iter().map(check).collect();
    if let Some(port) = &args.device {
        let mut device = Device::open(port)?;
        for (path, verdict) in args.replays.iter().zip(&mut replays) {
            if verdict.outcome() != Outcome::BadInput {
                verdict.compare(device.verify(files::open(path)?)?);
            }
        }
    }
    let outcome = replays.iter().map(Verdict::outcome).max().unwrap_or(Outcome::Success);
    if args.json {
        print_json(out, &Report { passed: outcome == Outcome::Success, replays })?;
    } else {
        replays.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))?;
    }
    Ok(outcome)
}
