//! A baked level, read in place from bytes that may be in flash.

mod check;
pub(crate) mod format;
mod tree;
mod view;

pub use check::WorldError;
pub use format::Keyframe;
pub use view::World;
