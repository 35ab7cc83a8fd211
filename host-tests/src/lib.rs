//! Checks of strafix against a float reference, an exact overlap test and its own laws.
//!
//! The tests in `tests/`, the long runs in `examples/` and the targets in `../fuzz` all call these.

pub mod check;
pub mod exact;
pub mod generate;
pub mod reference;
pub mod sim;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
