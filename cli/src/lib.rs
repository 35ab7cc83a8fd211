//! The `strafix` command line, and the readers behind it: scripts, traces and rules files.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod command;
pub mod compare;
mod files;
pub mod level;
pub mod rules;
pub mod trace;

pub use command::main;
