//! The checks that the tests and the fuzz targets share. Each panics on a fault.

pub mod differential;
pub mod invariants;
pub mod readers;
pub mod reading;
pub mod rides;
pub mod seams;
pub mod texts;
