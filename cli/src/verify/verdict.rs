//! What one replay turns out to be.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::Result;
use strafix::replay::{NotARecord, ReplayError, Verified, Verifier};
use strafix::{Ruleset, World};

use super::device::Answer;
use crate::command::Outcome;
use crate::files;
use crate::rules::describe;
use crate::timing::{Stopwatch, Timing};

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

fn simulate(
    verifier: &mut Verifier,
    mut source: impl BufRead,
    world: &World<'_>,
) -> Result<(Verified, Option<Timing>)> {
    let mut stopwatch = Stopwatch::default();
    while let chunk @ [_, ..] = source.fill_buf()? {
        let length = chunk.len();
        verifier.feed(chunk, world, |_, _, events| stopwatch.add(events))?;
        source.consume(length);
    }
    let run = verifier.finish()?;
    Ok((*run, stopwatch.best(&run.rules)))
}

impl Verdict {
    pub(super) fn of_file(path: &Path, world: &World<'_>, required: Option<&Ruleset>) -> Self {
        let name = path.display().to_string();
        match files::open(path) {
            Ok(file) => Self::of(name, BufReader::new(file), world, required),
            Err(error) => Self::refusal(name, &error),
        }
    }

    pub fn of(
        file: String,
        replay: impl BufRead,
        world: &World<'_>,
        required: Option<&Ruleset>,
    ) -> Self {
        let mut verifier = Verifier::new(world.hash());
        let (run, timing) = match simulate(&mut verifier, replay, world) {
            Ok(result) => result,
            Err(error) => {
                return Self { desync_tick: verifier.desync_tick(), ..Self::refusal(file, &error) };
            }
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
        let mut remedy = "";
        let status = match error.downcast_ref() {
            None | Some(ReplayError::NotAReplay | ReplayError::Format(_)) => Status::Unreadable,
            Some(ReplayError::Desync { .. }) => Status::Desync,
            Some(ReplayError::World { .. }) => {
                remedy = "; give its level with --map";
                Status::OtherWorld
            }
            Some(ReplayError::Physics(_) | ReplayError::UnknownRules) => Status::OtherPhysics,
            Some(_) => Status::Damaged,
        };
        Self { file, status, message: Some(format!("{error:#}{remedy}")), ..Self::default() }
    }

    /// Adds a device's answer. A run that it does not reproduce gets no time.
    pub(super) fn compare(&mut self, answer: Answer) {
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

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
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
