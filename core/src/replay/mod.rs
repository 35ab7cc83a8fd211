//! Runs as bytes: recorded, played back and verified as streams, with no allocation.
//!
//! ```
//! use strafix::replay::{Header, Recorder, Verifier};
//! use strafix::{Floor, Input, Player, Ruleset, Vec3};
//!
//! let rules = Ruleset::HL2.validate()?;
//! let level_id = 7; // `World::hash`, or any number that stands for your own level
//! let mut player = Player::at(Vec3::whole(0, 0, 1));
//!
//! let mut file = Vec::new();
//! let header = Header::new(&rules, level_id, &player);
//! let mut recorder = Recorder::new(&header, |bytes| file.extend(bytes));
//! for _ in 0..1000 {
//!     let input = Input::IDLE.forward();
//!     player.step(input, &rules, &Floor);
//!     recorder.record(input, &player, |bytes| file.extend(bytes));
//! }
//! recorder.finish(&player, |bytes| file.extend(bytes));
//!
//! let mut verifier = Verifier::new(level_id);
//! for chunk in file.chunks(16) {
//!     verifier.feed(chunk, &Floor, |_input, _player, _events| {})?;
//! }
//! assert_eq!(verifier.finish()?.player, player);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod block;
mod decode;
mod error;
mod header;
mod inputs;
#[cfg(feature = "link")]
pub mod link;
mod record;
mod verify;

pub use decode::{Decoder, Item, Playback};
pub use error::ReplayError;
pub use header::Header;
pub use record::Recorder;
pub use verify::{NotARecord, Verified, Verifier, verify};

/// The bytes that every replay starts with.
pub const MAGIC: [u8; 4] = *b"\x89SXR";

/// The format version that [`Recorder`] writes, in the byte after [`MAGIC`].
pub const FORMAT_VERSION: u8 = 1;

/// The most ticks between two checksums of the player.
pub const CHECKSUM_INTERVAL: u8 = 128;
