//! The `strafix` command line, and the readers behind it: scripts, traces and rules files.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bake;
mod bench;
mod command;
pub mod compare;
mod demo;
mod device;
mod files;
pub mod level;
pub mod rules;
mod run;
pub mod script;
mod timing;
pub mod trace;
mod verify;

pub use command::main;
