//! Checks of the core.
