//! Why a file cannot be baked.

use alloc::string::{String, ToString};
use core::fmt;

use crate::level::bake::BakeError;

/// Why a file cannot be baked. It displays as `file:line: cause; remedy`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportError {
    /// The name that the file was given by.
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// The cause, and the remedy.
    pub message: String,
}

impl ImportError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self { file: String::new(), line: None, message: message.to_string() }
    }

    pub(super) fn at(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(super) fn in_file(self, file: &str) -> Self {
        Self { file: file.into(), ..self }
    }
}

impl From<BakeError> for ImportError {
    fn from(error: BakeError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}: {}", self.file, self.message),
            None => write!(out, "{}: {}", self.file, self.message),
        }
    }
}

impl core::error::Error for ImportError {}

/// A piece of a user's file, made fit for a message: short, and with no control characters.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let cut = text.chars().nth(LONGEST).map(|_| '…');
    ['`'].into_iter().chain(shown).chain(cut).chain(['`']).collect()
}
