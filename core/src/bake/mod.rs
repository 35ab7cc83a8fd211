//! Builds worlds. The same level gives the same bytes on every platform.

mod tree;
mod write;
