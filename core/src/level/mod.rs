//! Levels: reading a baked world in place, baking one, and importing other formats.

#[cfg(feature = "bake")]
pub mod bake;
#[cfg(feature = "import")]
pub mod import;
pub(crate) mod world;
