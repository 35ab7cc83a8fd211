//! Builds worlds. The same level gives the same bytes on every platform.
//!
//! Geometry is worked out in `f64` with only the operations that IEEE 754 defines exactly, and
//! nothing depends on the order of a hash table.

mod bevel;
mod builder;
mod error;
mod faces;
mod filing;
mod hull;
mod merge;
mod mesh;
pub(crate) mod point;
mod polytope;
mod sheet;
pub(crate) mod solid;
mod tree;
mod weld;
mod write;

pub use builder::Builder;
pub use error::{BakeError, Flaw};
pub use faces::faces;
