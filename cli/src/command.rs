//! What every subcommand gives back: an exit code, and perhaps a report as JSON.

use std::io::Write;

use anyhow::Result;

/// How a command that could read its input ended. An error is bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Success = 0,
    FailedCheck = 1,
    /// For a command that reports bad input itself, and goes on.
    BadInput = 2,
}

/// Writes a report as indented JSON.
pub(crate) fn print_json(out: &mut dyn Write, report: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(report)?)?)
}
