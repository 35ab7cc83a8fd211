//! strafix under [`ggrs`]. A game needs only what is in [`game`]; the rest stands in for two
//! people and the internet between them.

pub mod game;
pub mod level;
pub mod link;
pub mod peers;

/// Any failure of the example.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
