//! Reads the command line, and runs the subcommand that it names.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::command::Outcome;
use crate::console::{Lenient, tell};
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

/// Runs the command line that this process was given.
pub fn main() -> ExitCode {
    let outcome = dispatch(CommandLine::parse().command, &mut Lenient(io::stdout()));
    let outcome = outcome.inspect_err(|error| tell(format_args!("error: {error:#}\n")));
    ExitCode::from(outcome.unwrap_or(Outcome::BadInput) as u8)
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
