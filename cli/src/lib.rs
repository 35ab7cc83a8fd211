//! The code of the `strafix` command. What is public here is for this repository's tests and fuzz
//! targets, and may change in any release; programs should use the `strafix` crate.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bake;
mod bench;
mod command;
mod compare;
mod console;
mod demo;
mod dispatch;
mod files;
pub mod level;
mod message;
pub mod rules;
mod run;
pub mod script;
mod timing;
pub mod trace;
mod verify;

pub use dispatch::main;
