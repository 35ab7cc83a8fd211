//! The strafix command line.
