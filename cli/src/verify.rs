//! `strafix verify`: simulates replays again, and gives a time to those that earn one.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use strafix::replay::{NotARecord, ReplayError, Verified, Verifier};
use strafix::{Ruleset, World};

use crate::command::{Outcome, print_json};
use crate::device::{Answer, Device};
use crate::files;
use crate::level::Level;
use crate::rules::{self, Choice, describe};
use crate::timing::{Stopwatch, Timing};

#[derive(clap::Args)]
#[command(after_help = "A run gets a time only if it starts at rest on a spawn, under an \
    unchanged preset or under exactly the rules given.")]
pub(crate) struct Args {
    /// The replays to check
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    /// The level that they were recorded in [default: a flat floor, or with --device the course]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    #[command(flatten)]
    rules: Choice,
    /// Also have the board on this serial port verify them, and require it to agree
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

/// Every field is always there, so that a reader of the JSON need not test for it.
#[derive(Default, serde::Serialize)]
pub(crate) struct Verdict {
    file: String,
    status: Status,
    /// What is wrong, or else why there is no time.
    message: Option<String>,
    rules: Option<String>,
    ticks: Option<u64>,
    checksum: Option<String>,
    /// The tick of the first checksum that differs.
    desync_tick: Option<u64>,
    time: Option<f64>,
    splits: Vec<f64>,
    /// What the board said, if one was asked.
    device: Option<Answer>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Verified,
    Desync,
    Damaged,
    OtherWorld,
    OtherPhysics,
    OtherRules,
    DeviceDiffers,
    #[default]
    Unreadable,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let chosen = args.rules.rules.is_some() || !args.rules.set.is_empty();
    let required = chosen.then(|| args.rules.resolve(rules::DEFAULT)).transpose()?;
    let level = match (&args.map, &args.device) {
        (None, Some(_)) => Level::course()?,
        (map, _) => Level::load_or_flat(map.as_deref())?,
    };
    let world = level.world()?;
    let check = |path: &PathBuf| check_file(path, &world, required.as_deref());
    let mut replays: Vec<_> = args.replays.par_iter().map(check).collect();
    if let Some(port) = &args.device {
        let mut device = Device::open(port)?;
        for (path, verdict) in args.replays.iter().zip(&mut replays) {
            if verdict.status != Status::Unreadable {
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

fn check_file(path: &Path, world: &World<'_>, required: Option<&Ruleset>) -> Verdict {
    let name = path.display().to_string();
    match files::open(path) {
        Ok(file) => Verdict::of(name, BufReader::new(file), world, required),
        Err(error) => Verdict::refusal(name, &error),
    }
}

fn simulate(mut source: impl BufRead, world: &World<'_>) -> Result<(Verified, Option<Timing>)> {
    let (mut verifier, mut stopwatch) = (Verifier::new(world.hash()), Stopwatch::default());
    while let chunk @ [_, ..] = source.fill_buf()? {
        let length = chunk.len();
        verifier.feed(chunk, world, |_, _, events| stopwatch.add(events))?;
        source.consume(length);
    }
    let run = verifier.finish()?;
    Ok((*run, stopwatch.best(&run.rules)))
}

impl Verdict {
    pub fn of(
        file: String,
        replay: impl BufRead,
        world: &World<'_>,
        required: Option<&Ruleset>,
    ) -> Self {
        let (run, timing) = match simulate(replay, world) {
            Ok(result) => result,
            Err(error) => return Self::refusal(file, &error),
        };
        let mut verdict = Self {
            file,
            status: Status::Verified,
            rules: Some(describe(&run.rules)),
            ticks: Some(run.ticks),
            checksum: Some(format!("{:016x}", run.player.checksum())),
            ..Self::default()
        };
        match (run.check_record(world, required), timing) {
            (Err(reason @ NotARecord::OtherRules), _) => {
                verdict.status = Status::OtherRules;
                verdict.message = required.map(|wanted| format!("{reason}, {}", describe(wanted)));
            }
            (Err(reason), _) => verdict.message = Some(reason.to_string()),
            (Ok(()), None) => verdict.message = Some("it finishes no course".into()),
            (Ok(()), Some(Timing { time, splits })) => {
                (verdict.time, verdict.splits) = (Some(time), splits);
            }
        }
        verdict
    }

    fn refusal(file: String, error: &anyhow::Error) -> Self {
        let mut verdict = Self { file, ..Self::default() };
        let mut remedy = "";
        verdict.status = match error.downcast_ref() {
            None | Some(ReplayError::NotAReplay | ReplayError::Format(_)) => Status::Unreadable,
            Some(&ReplayError::Desync { tick, .. }) => {
                verdict.desync_tick = Some(tick);
                Status::Desync
            }
            Some(ReplayError::World { .. }) => {
                remedy = "; give its level with --map";
                Status::OtherWorld
            }
            Some(ReplayError::Physics(_) | ReplayError::UnknownRules) => Status::OtherPhysics,
            Some(_) => Status::Damaged,
        };
        Self { message: Some(format!("{error:#}{remedy}")), ..verdict }
    }

    /// Adds a device's answer. A run that it does not reproduce gets no time.
    fn compare(&mut self, answer: Answer) {
        let ours = self.ticks.zip(self.checksum.clone());
        let agrees =
            ours.is_some_and(|(ticks, checksum)| answer == Answer::Verified { ticks, checksum });
        if self.status == Status::Verified && !agrees {
            (self.status, self.time, self.splits) = (Status::DeviceDiffers, None, Vec::new());
            self.message = Some("the device did not reproduce it".into());
        }
        self.device = Some(answer);
    }

    pub fn outcome(&self) -> Outcome {
        match self.status {
            Status::Verified => Outcome::Success,
            Status::Unreadable => Outcome::BadInput,
            _ => Outcome::FailedCheck,
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let word = if self.status == Status::Verified { "verified" } else { "FAILED" };
        write!(out, "{}: {word}", self.file)?;
        if let (Some(rules), Some(ticks), Some(checksum)) =
            (&self.rules, self.ticks, &self.checksum)
        {
            let label = if self.time.is_some() { "time" } else { "no time" };
            write!(out, ", {ticks} ticks under {rules}, checksum {checksum}\n  {label}")?;
        }
        match self.time {
            Some(time) => write!(out, ": {}", Timing { time, splits: self.splits.clone() }),
            None => write!(out, ": {}", self.message.as_deref().unwrap_or_default()),
        }?;
        self.device.iter().try_for_each(|answer| write!(out, "\n  device: {answer}"))
    }
}
