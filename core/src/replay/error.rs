//! Why a replay is refused.

use core::fmt;

use super::FORMAT_VERSION;
use crate::{PHYSICS_VERSION, RulesError, StateError};

/// Why a replay cannot be read, or is not reproduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not start with [`MAGIC`](super::MAGIC).
    NotAReplay,
    /// It is of this format version, which this release does not read.
    Format(u8),
    /// A block fails its integrity check, or makes no sense.
    Damaged {
        /// Where that block starts.
        offset: u64,
    },
    /// It stops before its last block.
    Truncated,
    /// It is not reproduced, and was recorded under this physics version, not [`PHYSICS_VERSION`].
    Physics(u16),
    /// It is not reproduced, and was recorded in another world.
    World {
        /// The hash that it holds.
        recorded: u64,
        /// The hash of the world that it was checked in.
        given: u64,
    },
    /// It uses rules that a later release added.
    UnknownRules,
    /// Its rules are invalid.
    Rules(RulesError),
    /// Its starting state is invalid.
    Start(StateError),
    /// Its inputs do not give the states that it records.
    Desync {
        /// How many ticks came before the first checksum that differs.
        tick: u64,
        /// How many came before the last that is equal.
        last_good_tick: u64,
    },
}

impl fmt::Display for ReplayError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAReplay => out.write_str("not a strafix replay"),
            Self::Format(version) => write!(
                out,
                "written in replay format {version}, or damaged; this release reads format \
                 {FORMAT_VERSION}"
            ),
            Self::Damaged { offset } => {
                write!(out, "damaged: the block at byte {offset} fails its integrity check")
            }
            Self::Truncated => out.write_str("damaged: it is cut short"),
            Self::Physics(version) => write!(
                out,
                "not reproduced: it was recorded under physics version {version}, and this release \
                 has version {PHYSICS_VERSION}; try the release that recorded it"
            ),
            Self::World { recorded, given } => write!(
                out,
                "not reproduced: it was recorded in another world, whose hash is {recorded:016x}, \
                 and this one's is {given:016x}"
            ),
            Self::UnknownRules => out.write_str("it uses rules that only a later release has"),
            Self::Rules(error) => write!(out, "its rules are invalid: {error}"),
            Self::Start(error) => write!(out, "its start is invalid: {error}"),
            Self::Desync { tick, last_good_tick } => write!(
                out,
                "the checksum at tick {tick} differs; the run was last reproduced at tick \
                 {last_good_tick}"
            ),
        }
    }
}

impl core::error::Error for ReplayError {}
