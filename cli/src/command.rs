//! The subcommands, and the exit codes that they share.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::{bake, bench, compare, demo, rules, run, verify};

/// Quake and Source player movement in fixed point. With no command, shows a demo.
#[derive(Parser)]
#[command(name = "strafix", version)]
#[command(after_help = "Exit codes: 0 for success, 1 for a failed check, 2 for bad input.")]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a script, a replay or a trace
    Run(run::Args),
    /// Simulate replays again, and time the runs in them
    Verify(verify::Args),
    /// Measure agreement with recorded traces
    Compare(compare::Args),
    /// Turn a .map, OBJ or glTF level into a world
    Bake(bake::Args),
    /// List the presets, or print one as a TOML file
    Rules(rules::Args),
    /// Time one pass of the benchmark's workload
    Bench(bench::Args),
}

/// How a command that could read its input ended. An error is bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Success = 0,
    FailedCheck = 1,
    /// For a command that reports bad input itself, and goes on.
    BadInput = 2,
}

/// Runs the command line that this process was given.
pub fn main() -> ExitCode {
    let outcome = dispatch(CommandLine::parse().command, &mut io::stdout());
    ExitCode::from(outcome.unwrap_or_else(report) as u8)
}

fn dispatch(command: Option<Command>, out: &mut dyn Write) -> Result<Outcome> {
    match command {
        None => demo::run(out),
        Some(Command::Run(args)) => run::run(&args, out),
        Some(Command::Verify(args)) => verify::run(&args, out),
        Some(Command::Bake(args)) => bake::run(&args, out),
        Some(Command::Bench(args)) => bench::run(&args, out),
        Some(Command::Compare(args)) => compare::run(&args, out),
        Some(Command::Rules(args)) => rules::run(&args, out),
    }
}

fn report(error: anyhow::Error) -> Outcome {
    // A reader such as `head` that has seen enough needs no message.
    let cause = error.root_cause().downcast_ref::<io::Error>();
    if cause.is_none_or(|cause| cause.kind() != ErrorKind::BrokenPipe) {
        eprintln!("error: {error:#}");
    }
    Outcome::BadInput
}

/// Writes a report as indented JSON.
pub(crate) fn print_json(out: &mut dyn Write, report: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(report)?)?)
}

/// The end of a message about an unknown word: the most similar known one, if any is close.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let likeness = |name: &str| {
        let last_part = name.rsplit('.').next().unwrap_or(name);
        strsim::jaro(&word, name).max(0.99 * strsim::jaro(&word, last_part))
    };
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let close = best.filter(|name| likeness(name) > 0.8);
    close.map(|name| format!(" (did you mean `{name}`?)")).unwrap_or_default()
}

/// Users' text as part of a message: short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let visible = |letter: char| if letter.is_control() { '?' } else { letter };
    let start: String = text.chars().take(LONGEST).map(visible).collect();
    format!("`{start}{}`", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}
