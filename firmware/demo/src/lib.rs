//! The firmware, for any board. It tests the engine on boot, and then it is a game, except while a
//! host is sending it a replay.

#![no_std]
#![warn(missing_docs)]

mod app;
mod crash;
mod game;
mod gauge;
mod log;
pub mod self_test;

pub use app::{App, Board, run};
pub use crash::Crash;
pub use game::{Buttons, Game, RULESET};
pub use gauge::Gauge;
pub use strafix::link::BAUD_RATE;

/// The course, as the build baked it. It is read in place, from flash.
pub static COURSE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/course.world"));
